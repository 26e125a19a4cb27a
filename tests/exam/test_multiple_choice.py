"""Questions with options: their keys, from nothing but what they show; and their fairness."""

import re
import statistics
from collections import Counter
from functools import cache

import pytest
from support import python

from gdlite import practice, set_language
from gdlite.exam.multiple_choice import wordings
from gdlite.explain.lesson.sections import section_titles

TOPICS = ["rate", "overfitting", "valley", "scaling", "recall", "ideas"]
LANGUAGES = ["en", "zh-Hans", "zh-Hant"]
IDEAS = len(wordings("ideas"))


@cache
def problems(topic):
    return practice(topic=topic, count=3 * IDEAS, seed=5).problems


def numbers(text):
    return [float(number) for number in re.findall(r"-?\d+(?:\.\d+)?(?:e-?\d+)?", text)]


def read(problem):
    """The sentences that ask, the columns of the table, and the right option."""
    ask, *table, options = problem.question.split("\n\n")
    rows = [numbers(line) for part in table for line in part.splitlines()[1:]]
    return " ".join(ask.split()), list(zip(*rows)), problem.choices["ABCD".index(problem.answer)]


def test_a_cost_curve_shows_its_rate_or_its_method():
    for problem in problems("rate"):
        ask, (updates, *curves), right = read(problem)
        if "verdict" in ask:
            (least,), (costs,) = numbers(ask), curves
            left = (costs[-1] - least) / (costs[0] - least)
            verdicts = {"Too small": 0.75 < left < 0.95, "About right": 0 <= left < 0.01}
            verdicts["Too large"] = left > 5
            assert [text for text, holds in verdicts.items() if holds] == [right]
        elif "stochastic" in ask:
            rises = [max(b - a for a, b in zip(costs, costs[1:])) / max(costs) for costs in curves]
            assert rises.pop(int(right[-1]) - 1) > 0.075 and rises[0] <= 0
        else:  # the gap to the least cost is multiplied by (1 − α)² in each update
            rate, costs = numbers(ask)[-1], curves[int(right[-1]) - 1]
            least = min(each[-1] for each in curves)
            expected = least + (costs[0] - least) * (1 - rate) ** 20
            assert costs[-1] == pytest.approx(expected, rel=0.02)
            assert sum(0.7 < each[-1] / expected < 1.4 for each in curves) == 1


def test_the_degree_to_choose_and_the_one_that_overfits_are_clear():
    rights = set()
    for problem in problems("overfitting"):
        ask, (degrees, training, held_out), right = read(problem)
        assert list(training) == sorted(training, reverse=True)
        lowest, second, _ = sorted(held_out)
        assert second > 2.9 * lowest
        if "choose" in ask:
            assert numbers(right) == [degrees[held_out.index(lowest)]]
            continue
        ratios = dict(zip(degrees, (b / a for a, b in zip(training, held_out))))
        assert not any(3.05 < ratio < 5.9 for ratio in ratios.values())
        assert numbers(right) == [degree for degree, ratio in ratios.items() if ratio > 4]
        rights.add(right)
    assert "None of them" in rights and len(rights) > 1


def test_the_valley_is_downhill_and_the_best_point_is_the_lowest():
    for problem in problems("valley"):
        ask, (xs, *columns), right = read(problem)
        if len(columns) > 1:
            points = {text: map(int, numbers(text)) for text in problem.choices}
            costs = {text: columns[b][a] for text, (a, b) in points.items()}
            best = costs.pop(right)
            assert min(costs.values()) > 1.98 * best
            continue
        g, (x,) = dict(zip(xs, columns[0])), numbers(ask)
        assert not g.get(x - 1, 1e9) < g[x] > g.get(x + 1, 1e9), "it starts on the hill"
        while (lowest := min({x - 1, x, x + 1} & set(g), key=g.get)) != x:
            x = lowest
        assert numbers(right) == [x] and ("global" in right) == (g[x] == min(g.values()))


def test_a_scaled_value_is_right_to_two_places():
    for problem in problems("scaling"):
        ask, _, right = read(problem)
        *values, sigma, x = numbers(ask)
        assert sigma == statistics.pstdev(values)
        spread = max(values) - min(values) if "range" in ask else sigma
        z = (x - statistics.mean(values)) / spread
        misses = sorted((abs(numbers(text)[0] - z), text) for text in problem.choices)
        assert misses[0][1] == right and misses[0][0] < 0.005 and misses[1][0] > 0.1


def share_of_lucky_guesses(problems, rank):
    """How a student fares who picks by length alone, as a multiple of how chance would."""
    won = chance = 0
    for problem in problems:
        lengths = [len(text) for text in problem.choices]
        picked = sorted(lengths)[rank]
        won += (lengths["ABCD".index(problem.answer)] == picked) / lengths.count(picked)
        chance += 1 / len(lengths)
    return won / chance


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("topic", TOPICS)
def test_the_right_option_is_not_given_away_by_its_length(topic, language):
    set_language(language)
    for rank in (0, -1):
        assert share_of_lucky_guesses(problems(topic), rank) < 1.3
    if topic == "ideas":
        long_lists = [problem for problem in problems(topic) if len(problem.choices) == 4]
        assert all(0.7 < share_of_lucky_guesses(long_lists, rank) < 1.35 for rank in range(4))


@pytest.mark.parametrize("topic", TOPICS)
def test_the_right_option_is_not_given_away_by_its_place(topic):
    for size, count in Counter(len(problem.choices) for problem in problems(topic)).items():
        places = Counter(each.answer for each in problems(topic) if len(each.choices) == size)
        deviation = (count * (size - 1)) ** 0.5 / size  # of a binomial count
        assert all(abs(places[letter] - count / size) < 4 * deviation for letter in "ABCD"[:size])


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("topic", TOPICS)
def test_each_choice_is_told_its_own_reason_and_where_to_read(topic, language):
    def squeezed(value):
        return "".join(str(value).split())

    set_language(language)
    for problem in problems(topic)[:IDEAS]:
        assert len(set(problem.choices)) == len(problem.choices) > 1
        feedback = {letter: problem.check(letter) for letter in "ABCD"[: len(problem.choices)]}
        assert [letter for letter in feedback if feedback[letter].correct] == [problem.answer]
        del feedback[problem.answer]
        for letter, told in feedback.items():
            _, reasons, where = told.document()
            assert reasons.rows[0][0].endswith(letter) and reasons.rows[1][0] == problem.answer
            assert reasons.rows[0][1] != reasons.rows[1][1]
            assert squeezed(reasons.rows[0][1]) in squeezed(problem.working)
            assert section_titles()[problem.data.wording["section"]] in where
        english = re.search(r"[A-Za-z]+ [a-z]+ [a-z]+", problem.question + problem.working)
        assert bool(english) == (language == "en")


def test_an_option_is_typed_as_its_letter_or_its_text():
    for problem in problems("ideas")[:IDEAS]:
        letter, text = problem.answer, read(problem)[2]
        full_width = chr(ord(letter) + 0xFEE0)
        for typed in (letter.lower(), f"({letter})", f" {letter}. ", full_width, text.upper()):
            assert problem.check(typed).correct
        for typed in ("", "E", "A, B", "AB", "ABCD"[len(problem.choices) :][:1], None):
            with pytest.raises(ValueError, match="one of A, B"):
                problem.check(typed)


def test_a_wrong_formula_is_named_as_its_slip():
    named = set()
    for problem in problems("recall"):
        for letter, text in zip("ABCD", problem.choices):
            slips = problem.check(letter).slips
            assert "θⱼ + " not in text or slips == ["sign"]
            assert letter != problem.answer or slips == []
            named.update(slips)
    assert named == {"sign", "no-x", "no-rate", "no-square", "convention", "method"}


def test_no_idea_comes_again_until_all_have_come():
    asks = [read(problem)[0] for problem in problems("ideas")]
    assert len(set(asks[:IDEAS])) == len(set(asks[IDEAS : 2 * IDEAS])) == IDEAS >= 40


@pytest.mark.parametrize("topic", ["rate", "overfitting", "valley"])
def test_the_figure_draws_the_numbers_of_the_table(topic):
    for problem in problems(topic)[:12]:
        _, (xs, *columns), _ = read(problem)
        (figure,) = problem.figures.values()
        assert "<table" not in problem._repr_html_().partition("<svg")[0]
        assert all(map(figure.x_axis.holds, xs))
        if topic != "valley":
            for mark, column in zip(figure.marks, columns):
                assert [y for _, y in mark.points] == pytest.approx(column, rel=0.006)
        elif len(columns) == 1:
            for x, g in zip(xs, columns[0]):
                nearest = min(figure.marks[0].points, key=lambda point: abs(point[0] - x))
                assert nearest[1] == pytest.approx(g, abs=10)
        else:  # each option is a dot on a contour, with its letter beside it
            dots = [mark.points[0] for mark in figure.marks if mark.kind == "dots"]
            assert [list(dot) for dot in dots] == [numbers(text) for text in problem.choices]
            assert [mark.label for mark in figure.marks if mark.kind == "text"] == list("ABCD")
            for (a, b), contour in zip(dots, figure.marks):
                assert min(abs(x - a) + abs(y - b) for x, y in contour.points) < 0.2


def test_json_has_choices_only_where_there_are_options(cli):
    _, data, _ = cli("practice", "--topic", "ideas,cost", "--count", "2", "--seed", "1", "--json")
    idea, calculation = data["problems"]
    assert idea["answer"] in "ABCD"[: len(idea["choices"])] and "choices" not in calculation


def test_a_bundle_carries_the_questions(cli, tmp_path):
    cli("bundle", "gdlite.pyz")
    options = ["practice", "--topic", ",".join(TOPICS), "--count", "6", "--seed", "1", "--json"]
    bundled = python("-I", "-X", "utf8", "gdlite.pyz", *options, cwd=tmp_path).stdout
    assert b"choices" in bundled and bundled == python("-m", "gdlite", *options).stdout
