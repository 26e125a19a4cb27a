"""Sets of practice problems: for one student, for a class, and as a quiz."""

import hashlib
import re
from collections import Counter
from fractions import Fraction

import pytest

from gdlite import practice
from gdlite.cli import main
from gdlite.exam.problem_sets import ALL_TOPICS
from gdlite.exam.topics import TOPICS, Question, Sampler


def costs_in(problems):
    return {name for each in problems for name in re.findall(r"Cost +(\w+)\(", each.question)}


@pytest.fixture(scope="module")
def problems():
    return practice(count=36, seed=7).problems


def digest(lines):
    return hashlib.sha256("\n".join(lines).encode("utf-8")).hexdigest()[:12]


def test_a_default_set_is_half_ideas_and_keeps_to_the_lesson(problems):
    counts = Counter(problem.topic for problem in problems)
    assert set(ALL_TOPICS) - set(counts) == {"line-search", "stable-rate", "backwards", "normal"}
    assert counts["batch"] > counts["epoch"] and costs_in(problems) == {"J", "E"}
    assert [bool(problem.choices) for problem in problems] == [False, True] * 18


@pytest.mark.parametrize(
    "options, expected",
    [
        ({"topic": list(TOPICS), "count": 28, "seed": 7}, "5ef7359a8d60"),
        (
            {"topic": list(TOPICS), "count": 14, "seed": 1, "cost": "MSE", "versions": 3},
            "20ffb7eb1e62",
        ),
        ({"topic": "batch", "count": 40, "seed": 0}, "1f93fde669f0"),
    ],
)
def test_a_seed_with_named_calculations_gives_the_released_problems(options, expected):
    made = [problem for version in practice(**options).versions for problem in version]
    assert digest(f"{problem.question}\n{problem.answer}" for problem in made) == expected


def test_with_no_seed_a_set_is_fresh():
    assert len({practice(count=1, topic="epoch").seed for _ in range(5)}) > 1


def test_a_seed_gives_the_same_set_on_every_python(problems):
    assert digest(problem.answer for problem in problems) == "f761cc8b87ea"
    runs = practice(topic="rate,overfitting,valley,scaling", count=24, seed=1)
    shown = [" ".join(re.findall(r"-?[\d.]*\d", problem.question)) for problem in runs]
    assert digest(shown) == "48a9bd8979d4"


def test_the_sampler_reaches_both_ends_and_never_repeats():
    sampler = Sampler(1)
    assert {sampler.between(-1, 2) for _ in range(200)} == {-1, 0, 1, 2}
    assert sorted(sampler.several(range(9), 9)) == list(range(9))


@pytest.mark.parametrize("topic", ["stable-rate", "backwards", "derivative", "rate", "valley"])
def test_no_set_repeats_a_question(topic):
    assert len({problem.question for problem in practice(topic=topic, count=80, seed=1)}) == 80


def test_topics_and_cost_follow_the_course(cli):
    options = "--topic cost,batch --cost mse --count 5 --seed 3 --json"
    status, data, _ = cli("practice", *options.split())
    assert status == 0
    assert [each["topic"] for each in data["problems"]] == ["cost", "batch"] * 2 + ["cost"]
    assert all("MSE(θ) = 1/m" in each["question"] and each["working"] for each in data["problems"])
    assert cli("practice", "--topic", "calculus")[0] == 2


def test_versions_have_the_same_topics_and_other_numbers():
    made = practice(topic="cost,stochastic,stable-rate,derivative", count=7, versions=6, seed=4)
    for same_place in zip(*made.versions):
        assert len({problem.topic for problem in same_place}) == 1
        assert len(costs_in(same_place)) <= 1
        assert len({problem.question for problem in same_place}) == 6
    assert [len(version["problems"]) for version in made.as_json()["versions"]] == [7] * 6


@pytest.mark.parametrize("name", ["sheet.html", "sheet.md"])
def test_a_worksheet_has_its_figures_and_then_its_key(cli, tmp_path, name):
    assert cli("practice", "--count", "12", "--seed", "1", "--report", name)[0] == 0
    questions, key = (tmp_path / name).read_text("utf-8").split("Worked key")
    assert (questions.count("Answer:"), key.count("Answer:")) == (0, 12)
    drawn = re.findall(r"!\[.*?\]\((.*?)\)", questions)
    assert sorted(drawn) == sorted(path.name for path in tmp_path.glob("*.svg"))
    assert drawn or "<svg" in questions


def test_the_key_opens_with_the_answers_alone():
    made = practice(count=7, versions=4, seed=2)
    title, first, second = made.key()[:3]
    assert [*first.header[1:], *second.header[1:]] == list("1234567")
    for n, version in enumerate(made.versions):
        assert first.rows[n][0] == second.rows[n][0] == str(n + 1)
        assert first.rows[n][1:] + second.rows[n][1:] == [problem.answer for problem in version]


def test_a_set_ends_with_the_command_for_the_topics_that_went_wrong(cli):
    options = "practice --topic ideas,cost,rate,epoch --cost E --count 5 --seed 3"
    answers = [each["answer"] for each in cli(*options.split(), "--json")[1]["problems"]]
    assert "went wrong" not in cli(*options.split(), stdin="\n".join(answers))[1]
    answers[1] = "?"
    answers[4] = "B" if answers[4] == "A" else "A"
    last_line = cli(*options.split(), stdin="\n".join(answers))[1].splitlines()[-1]
    assert last_line.strip() == 'gdlite practice --topic "ideas,cost" --cost E'


def test_a_key_apart_has_every_answer_in_order(cli, tmp_path):
    options = "practice --topic epoch --count 2 --versions 3 --seed 9 --report q.md --key"
    assert cli(*options.split(), "key.md")[0] == 0
    questions, key = ((tmp_path / name).read_text("utf-8") for name in ("q.md", "key.md"))
    stated = re.findall(r"(?s)in\s(\d+)\sepochs.*?m = (\d+).*?(\d+); a short", questions)
    expected = [int(epochs) * len(range(0, int(m), int(size))) for epochs, m, size in stated]
    assert len(expected) == 6
    assert [int(n) for n in re.findall(r"Answer: N = (\d+)", key)] == expected
    assert "Answer:" not in questions and "--seed" not in questions and "--seed 9" in key
    assert cli(*options.split(), "q.md")[0] == 2


def test_a_quiz(cli):
    first, second = practice(count=2, seed=3).problems
    options = "practice", "--count", "2", "--seed", "3"
    status, out, _ = cli(*options, stdin=f"dunno\n\n{first.answer}\n{second.answer}\n")
    assert (status, out.count("Try again")) == (0, 2)
    assert "Score: 2 of 2" in out and "gdlite practice --count 2 --seed 3" in out
    status, out, _ = cli(*options, stdin="?\n")
    assert status == 1 and "Answer:" in out and "0 of 1, with 1 not answered" in out
    status, out, _ = cli(*options, stdin=f"{first.answer}\nq\n")
    assert status == 1 and "1 of 1, with 1 not answered" in out


def test_a_wrong_answer_in_a_quiz(cli):
    status, out, _ = cli("practice", "--topic", "epoch", "--count", "1", stdin="1\n")
    assert status == 1 and "Not quite" in out and "Score: 0 of 1" in out


def test_ctrl_c_shows_the_score_and_exits_130(cli, monkeypatch):
    answers = [practice(count=3, seed=3).problems[0].answer]

    def answer_once():
        if not answers:
            raise KeyboardInterrupt
        return answers.pop()

    monkeypatch.setattr("builtins.input", answer_once)
    status, out, _ = cli("practice", "--count", "3", "--seed", "3")
    assert status == 130 and "1 of 1, with 2 not answered" in out


def test_no_set_repeats_a_question_when_a_kind_of_question_runs_out(monkeypatch):
    def one_of_three(sampler, style):
        m = 80 * sampler.between(1, 3) + 1
        return Question(["N"], [Fraction(2 * (m // 8 + 1))], [], [m, 8, 2])

    monkeypatch.setitem(TOPICS, "epoch", one_of_three)
    for version in practice(topic="epoch", count=3, versions=4, seed=1).versions:
        assert sorted(problem.answer for problem in version) == ["22", "42", "62"]
    with pytest.raises(ValueError, match="lower --count"):
        practice(topic="epoch", count=4, seed=1)


def test_no_key_reads_the_same_in_reverse():
    keys = [problem.answer.split(", ") for problem in practice(topic="gradient", count=100, seed=1)]
    assert all(first != second for first, second in keys)


def test_a_line_worked_as_schools_do_is_right():
    unlike_the_key = 0
    for problem in practice(topic="normal", count=60, seed=1):
        x, y = problem.data.given[0]
        intercept, slope = map(Fraction, problem.answer.split(", "))
        from_rounded_slope = (sum(y) - round(slope, 2) * sum(x)) / len(x)
        unlike_the_key += round(from_rounded_slope, 2) != round(intercept, 2)
        assert problem.check(f"{float(from_rounded_slope):.2f}, {float(slope):.2f}").correct
        assert not problem.check(f"{float(intercept + 1):.2f}, {float(slope):.2f}").correct
    assert unlike_the_key > 0


def test_a_closed_standard_input_ends_the_quiz(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", None)
    assert main(["practice", "--count", "2", "--seed", "3"]) == 1
    assert "0 of 0, with 2 not answered" in capsys.readouterr().out
