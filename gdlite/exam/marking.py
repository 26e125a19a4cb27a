"""Marking an answer at the precision typed, and naming the slips that give a wrong one."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import chain
from typing import NamedTuple

from gdlite.common.numerals import Number, Numbers, in_floats, rounded
from gdlite.exam import slips
from gdlite.exam.answers import (
    CANCELLATION_ERROR,
    Answer,
    agrees,
    disagreements,
    is_near,
    last_place,
)
from gdlite.exam.problem import Problem, Working
from gdlite.exam.slips import MAX_WORK, FirstDifference, Replay, Slip, Update
from gdlite.exam.table_problem import TableProblem
from gdlite.fitting.reduction import optimum
from gdlite.fitting.scaling import rescaled_theta
from gdlite.fitting.surface import theta_for

Rounding = Callable[[Numbers], Numbers]
AcceptedValues = Iterable[tuple[str, Numbers]]  # values that count as right, each with its outcome

GUARD_DIGITS = 2  # a student may keep up to this many more places in the working than in the answer
EXACT_STEPS = 10  # of a rounded run. Later ones are in floats, which are many times quicker.
# For runs of 3 or more updates, check if a wrong θ matches another step, up to 10 times as far.
MIN_STEPS_TO_SEARCH = 3
STEP_SEARCH_FACTOR = 10


class Mark(NamedTuple):
    """One answer against the true values.

    The outcome is "right"; "rounded", if it comes of rounding θ on the way; "follows", if it is
    the right update of the student's own last θ; "also", if it is another solution; or "wrong".
    """

    step: int
    answer: Answer
    truth: Numbers
    outcome: str
    wrong: Sequence[int] = ()  # the indices of the numbers that are wrong


class Marking(NamedTuple):
    """The marks, and the slips that give the first wrong answer."""

    marks: list[Mark]
    slips: list[Replay]
    names: str = ""  # for an answer in a and b: "ab" if a was read as θ₀, and "ba" if as θ₁

    @property
    def first_wrong(self) -> Mark | None:
        """The first mark that is wrong, if there is one."""
        return next((mark for mark in self.marks if mark.outcome == "wrong"), None)


def judge(
    step: int, answer: Answer, truth: Numbers, alternatives: AcceptedValues = (), size: Number = 0
) -> Mark:
    """The mark of an answer. `size` is the largest number that the working began with."""
    wrong = list(range(len(answer)))
    for outcome, values in chain([("right", truth)], alternatives):
        wrong = min(wrong, disagreements(answer, values, size), key=len)
        if not wrong:
            return Mark(step, answer, truth, outcome)
    return Mark(step, answer, truth, "wrong", wrong)


def with_slips(mark: Mark, replays: Iterable[Replay]) -> Marking:
    """The marking of a single answer."""
    return Marking([mark], diagnose(mark.answer, [mark.truth], replays) if mark.wrong else [])


def diagnose(answer: Answer, truths: list[Numbers], replays: Iterable[Replay]) -> list[Replay]:
    """The slips that give this wrong answer: one of each name."""
    found = [replay for replay in replays if agrees(answer, replay.values)]
    for truth in truths:
        if agrees(answer, truth[::-1]):
            found.append(Replay(Slip("swapped", "order"), truth))
        wrong = disagreements(answer, truth)
        if all(is_near(answer[j], truth[j]) for j in wrong):
            is_short = any(answer[j].digits < 2 for j in wrong)
            found.append(Replay(Slip("rounding", "short" if is_short else "near"), truth))
    by_name: dict[str, Replay] = {}
    for replay in found:
        by_name.setdefault(replay.slip.name, replay)
    return list(by_name.values())


def asked_values(problem: Problem, theta: Numbers, k: int, asked: str) -> Numbers:
    """What was asked for, at step k."""
    if asked == "cost":
        return [problem.cost(theta)]
    if asked == "gradient":
        return problem.gradient(theta, k)
    if asked == "prediction" and isinstance(problem, TableProblem):
        return problem.predictions(theta)
    return theta


# One answer, at the last step


def mark_last_step(problem: Problem, working: Working, answer: Answer, asked: str) -> Marking:
    """Mark θ, the cost, the gradient or the predictions after the last update."""
    count = len(working.steps) - 1
    theta = working.steps[-1].theta
    truth = asked_values(problem, theta, count, asked)
    size = max(map(abs, asked_values(problem, problem.start, 0, asked)))
    if asked == "cost":  # the cost is a square, so its rounding error grows with √cost
        size = math.sqrt(size) * math.sqrt(abs(truth[0])) + CANCELLATION_ERROR * size
    mark = judge(count, answer, truth, rounded_runs(problem, count, answer, asked), size)
    replays = chain(usual_slips(problem, theta, count, asked), data_slips(problem, count, asked))
    if asked == "theta" and count >= MIN_STEPS_TO_SEARCH:
        replays = chain(other_step_counts(problem, working, answer), replays)
    if asked == "cost":
        replays = chain(replays, row_losses(problem, working))
    marking = with_slips(mark, replays)
    if asked == "theta" and count == 1:
        return marking._replace(slips=flag_truncation(problem, problem.start, mark, marking.slips))
    return marking


def usual_slips(problem: Problem, theta: Numbers, count: int, asked: str) -> Iterator[Replay]:
    """The slips in what was asked for at θ, and in the updates that lead there."""
    if asked == "cost" and isinstance(problem, TableProblem):
        yield from slips.cost_slips(problem, theta)
    if asked == "gradient":
        yield from slips.gradient_slips(problem, theta, count)
    if count > 0:
        for replay in slips.update_slips(problem, problem.start, range(count)):
            with suppress(OverflowError, ValueError):
                yield replay._replace(values=asked_values(problem, replay.values, count, asked))


def data_slips(problem: Problem, count: int, asked: str) -> Iterator[Replay]:
    """What the right method gives if the rows are scaled, ordered or counted wrongly."""
    for slip, other in slips.other_tables(problem, count):
        theta: Numbers = in_floats(other.start)
        with suppress(OverflowError, ValueError):
            if other.options.method == "normal":
                theta = theta_for(other.surface, optimum(other.surface.reduced))
            for k in range(count):
                theta = other.update(theta, k)
            yield Replay(slip, asked_values(other, theta, count, asked))
    if asked == "theta" and count > 0:
        yield from slips.skipped_rows(problem, problem.start, range(count))


def row_losses(problem: Problem, working: Working) -> Iterator[Replay]:
    """The loss on the rows of the last update, before and after it, and on those of the next."""
    if isinstance(problem, TableProblem) and problem.options.is_stochastic:
        last = len(working.steps) - 1
        for step, k in [(last - 1, last - 1), (last, last - 1), (last, last)]:
            if k >= 0:
                theta = working.steps[step].theta
                X, y = problem.rows(theta, problem.batch(k))
                yield Replay(Slip("row-loss"), [problem.options.convention.cost(theta, X, y)])


def other_step_counts(problem: Problem, working: Working, answer: Answer) -> Iterator[Replay]:
    """The optimum, in either units; and the steps at which the descent passes this answer."""
    if isinstance(problem, TableProblem):
        reduced = problem.surface.reduced
        best = optimum(reduced)
        slip = Slip("step-count", "optimum")
        with suppress(OverflowError):
            yield Replay(slip, theta_for(problem.surface, best))
            yield Replay(slip, in_floats(rescaled_theta(best, reduced.raw)))
    matches = []
    for k, theta in enumerate(extended_run(problem, working)):
        if agrees(answer, theta):
            matches.append(k)
        elif matches:
            break
    if matches:
        steps = f"{matches[0]:,}" if len(matches) == 1 else f"{matches[0]:,}–{matches[-1]:,}"
        yield Replay(Slip("step-count", "at", steps), [typed.value for typed in answer])


def extended_run(problem: Problem, working: Working) -> Iterator[Numbers]:
    """θ at each step of the working, and at the steps that would follow it."""
    yield from (step.theta for step in working.steps)
    count = len(working.steps) - 1
    theta: Numbers = in_floats(working.steps[-1].theta)
    with suppress(OverflowError, ValueError):
        for k in range(count, min(STEP_SEARCH_FACTOR * count, count + MAX_WORK // problem.work)):
            theta = problem.update(theta, k)
            yield theta


# Rounding on the way


def half_up(value: Number, unit: Fraction) -> Fraction:
    """The nearest multiple of a unit, with halves rounded away from zero."""
    size = unit * math.floor(abs(Fraction(value)) / unit + Fraction(1, 2))
    return size if value > 0 else -size


def to_places(places: Iterable[int], theta: Numbers) -> Numbers:
    """Each θⱼ rounded to its own number of decimal places."""
    return [half_up(value, Fraction(10) ** -count) for value, count in zip(theta, places)]


def to_even(places: int, theta: Numbers) -> Numbers:
    """θ rounded as Python does it, with halves to the even digit."""
    return [round(Fraction(value), places) for value in theta]


def to_digits(digits: int, theta: Numbers) -> Numbers:
    """θ rounded to significant digits."""
    return [Fraction(rounded(value, digits)) for value in theta]


def roundings(answer: Answer, n: int) -> Iterator[Rounding]:
    """The ways in which a student who types this answer may have rounded n values of θ."""
    typed_places = [typed.places for typed in answer if typed.places is not None]
    if not typed_places:
        return
    most_places = max(typed_places)
    most_digits = max(typed.digits for typed in answer)
    if most_digits < 2:
        most_places = max(2, most_places)
    own_places = [most_places if typed.places is None else typed.places for typed in answer]
    if len(answer) == n and most_digits >= 2 and len(set(own_places)) > 1:
        yield partial(to_places, own_places)
    for more in range(GUARD_DIGITS + 1):
        yield partial(to_places, [most_places + more] * n)
        yield partial(to_digits, max(2, most_digits) + more)
    yield partial(to_even, most_places)
    if most_places == 1:  # 0.2 may be 0.20, and 1.5 may be 1.50
        yield partial(to_even, 2)


def rounded_runs(problem: Problem, count: int, answer: Answer, asked: str) -> AcceptedValues:
    """What `count` updates give, for each way of rounding θ after each of them."""
    if not 0 < count * problem.work <= MAX_WORK / 10:
        return
    for rounding in roundings(answer, len(problem.start)):
        with suppress(OverflowError, ValueError):
            theta = problem.update(problem.start, 0)
            for k in range(1, count):
                kept = rounding(theta)
                theta = problem.update(kept if k < EXACT_STEPS else in_floats(kept), k)
            yield "rounded", asked_values(problem, theta, count, asked)
            if count == 1 and asked == "theta":  # only a guard digit can change this answer
                yield "rounded", rounded_twice(answer, theta)
            else:
                yield "rounded", asked_values(problem, rounding(theta), count, asked)


def rounded_twice(answer: Answer, theta: Numbers) -> Numbers:
    """θ rounded to one more place than the answer has, and then to the answer's places."""
    result = []
    for typed, value in zip(answer, theta):
        unit = 2 * typed.tolerance
        result.append(half_up(half_up(value, unit / 10), unit) if unit else value)
    return result


# One answer for each update


def mark_each_step(problem: Problem, working: Working, answers: list[Answer]) -> Marking:
    """Mark one θ for each update. A slip is marked once, and not again in the steps after it."""
    thetas = [step.theta for step in working.steps]
    thetas += [thetas[-1]] * len(answers)  # a line search stays at the optimum, once it is there
    marking = Marking([], [])
    own = problem.start
    for k, answer in enumerate(answers):
        has_slipped = marking.first_wrong is not None
        own_updates = follow_through(problem, own, k)
        if has_slipped:
            others = nearest_follow_on(problem, answers[k - 1], answer, k)
        else:
            others = rounded_runs(problem, k + 1, answer, "theta")
        size = max(map(abs, thetas[k]))
        mark = judge(k + 1, answer, thetas[k + 1], chain(own_updates, others), size)
        marking.marks.append(mark)
        if mark.wrong and not has_slipped:
            marking.slips.extend(diagnose_update(problem, mark, [own, thetas[k]]))
        own = [typed.value for typed in answer]
    return marking


def follow_through(problem: Problem, theta: Numbers, k: int) -> AcceptedValues:
    """Update k from this θ, unless it overflows or is undefined."""
    with suppress(OverflowError, ValueError):
        yield "follows", problem.update(theta, k)


def nearest_follow_on(problem: Problem, last: Answer, answer: Answer, k: int) -> AcceptedValues:
    """The update closest to this answer, allowing for rounding in the previous answer."""
    theta = [typed.value for typed in last]
    with suppress(OverflowError, ValueError):
        centre = problem.update(theta, k)
        margins = [typed.tolerance / 10 for typed in answer]  # the guard digit is rounded too
        for j, typed in enumerate(last):
            moved = problem.update([*theta[:j], theta[j] + typed.tolerance, *theta[j + 1 :]], k)
            margins = [margin + abs(a - b) for margin, a, b in zip(margins, moved, centre)]
        nearest = []
        for typed, value, margin in zip(answer, centre, margins):
            nearest.append(max(value - margin, min(typed.value, value + margin)))
        yield "follows", nearest


def diagnose_update(problem: Problem, mark: Mark, starts: list[Numbers]) -> list[Replay]:
    """The slips in one update, whether it began at the student's own θ or at the true one."""
    k = mark.step - 1
    updates = range(k, k + 1)
    replays: list[Replay] = []
    truths = []
    for theta in starts:
        truths += [end for outcome, end in follow_through(problem, theta, k)]
        replays += slips.update_slips(problem, theta, updates)
        replays += slips.skipped_rows(problem, theta, updates)
        for slip, other in slips.other_tables(problem, mark.step):
            replays += slips.replay(other, slip, in_floats(theta), updates)
    return flag_truncation(problem, starts[0], mark, diagnose(mark.answer, truths, replays))


def flag_truncation(
    problem: Problem, theta: Numbers, mark: Mark, found: list[Replay]
) -> list[Replay]:
    """The slips of one update from θ, with note 2's rounding named if the step was truncated."""
    typed = mark.answer[0]
    if not found or found[-1].slip.name != "rounding" or typed.places is None:
        return found
    right = slips.update_rule(problem, problem.gradient)(theta, mark.step - 1)
    full_step = right.rate * right.gradient[0]
    cut_step = math.trunc(full_step / last_place(typed)) * last_place(typed)
    if cut_step in (0, full_step) or theta[0] - cut_step != typed.value:
        return found
    difference = FirstDifference(mark.step, 0, theta[0], Update(1, [cut_step]), right)
    return [*found[:-1], Replay(Slip("rounding", "cut"), found[-1].values, difference)]
