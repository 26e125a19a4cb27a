"""Marking an answer at the precision typed, and naming a slip by replaying it."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from gdlite.exam.expression import Undefined
from gdlite.exam.problem import Problem, Slip, Step, Theta
from gdlite.formulas import step
from gdlite.numerals import (
    Number,
    brief,
    counted,
    decimal,
    equals,
    exact,
    factor,
    listed,
    loosely,
    plain,
)
from gdlite.render.blocks import Document, Grid, Heading, Lines, abridged

REPLAYED_CELLS = 3_000_000  # a slip that would take longer to replay is no slip made by hand


class Typed(NamedTuple):
    """A number as a student typed it."""

    text: str
    value: Fraction
    unit: Fraction  # of the last decimal place; 0 for an integer or a fraction
    enough: bool  # two significant digits, or two places

    def within(self, truth: Number, distance: Number) -> bool:
        noise = 1e-11 * max(1, abs(truth)) if isinstance(truth, float) else 0
        return abs(self.value - truth) <= distance + noise

    def matches(self, truth: Number) -> bool:
        return self.within(truth, self.unit / 2 * self.enough)

    def nearly(self, truth: Number) -> bool:
        return self.within(truth, self.unit or Fraction("/" not in self.text, 2))


Answer = list[Typed]


def read_answer(answer: Any, symbols: Sequence[str]) -> Answer:
    """Numbers in order ("0.2, 7/15"), or named ("w=1, b=0")."""
    if isinstance(answer, str):
        answer = re.sub(r"\s*([=/,;])\s*", r"\1", plain(answer).replace("≈", "="))
        answer = re.sub(r"(?<=[\d.])\s+(?=[^\s)\]])", ",", answer)
    names, _, texts = zip(*(str(item).rpartition("=") for item in listed(answer) or [""]))
    if len(texts) != len(symbols):
        raise ValueError(
            f"the answer needs {counted(len(symbols), 'number')}: {', '.join(symbols)}"
        )
    if any(names) and len(names) > 1:
        named = dict(zip(map(_bare, names), texts))
        if set(named) != set(map(_bare, symbols)):
            raise ValueError(f"the answer must name each of {', '.join(symbols)}, or none")
        texts = tuple(named[_bare(symbol)] for symbol in symbols)
    return list(map(_typed, texts))


def _bare(name: str) -> str:
    return loosely(name).replace("theta", "θ")


def _typed(text: str) -> Typed:
    value = exact(text, "the answer")
    if not re.search(r"\.\d|[eE]", text):
        return Typed(text, value, Fraction(0), True)
    _, digits, exponent = Decimal(text).as_tuple()
    places = -int(exponent)
    return Typed(text, value, Fraction(10) ** -places, len(digits) >= 2 or places >= 2)


def agrees(answer: Answer, theta: Theta) -> bool:
    return all(map(Typed.matches, answer, theta))


class Replay(NamedTuple):
    """What a slip leads to, and the lines where it parts from the right working."""

    name: str
    story: str
    theta: Theta
    lines: Sequence[str] = ()


def replays(problem: Problem, theta: Theta, first: int, count: int) -> Iterator[Replay]:
    """Every slip that could be made in `count` updates from θ, which is at step `first`."""
    for slip in _slips(problem, first, count):
        updates = count * slip.stretch
        if updates % 1 == 0 and updates * problem.cells <= REPLAYED_CELLS:
            with suppress(OverflowError, Undefined):
                yield _replay(problem, slip, theta, first, int(updates))


def _slips(problem: Problem, first: int, count: int) -> Iterator[Slip]:
    rate, gradient, places = problem.rate, problem.gradient, list(range(len(problem.start)))

    def one_by_one(order: list[int]) -> Slip:
        def move(theta: Theta, k: int) -> tuple[Number, Theta]:
            theta, slopes = list(theta), list(theta)
            for j in order:
                slopes[j] = gradient(theta, k)[j]
                theta[j] = step(theta, rate(k), slopes)[j]
            return rate(k), slopes

        story = f"You used the new {problem.symbols[order[0]]} to work out the rest. "
        return Slip("sequential", story + "Take every slope at the old values, then update.", move)

    story = "You added the step. The gradient points uphill, so subtract it."
    yield Slip("sign", story, lambda theta, k: (-rate(k), gradient(theta, k)))
    if 1 < len(places) <= 10:
        yield from map(one_by_one, (places, places[::-1]))
    yield from problem.slips(first, count)
    story = "You left out the rate. The step is the rate times the gradient."
    yield Slip("no-rate", story, lambda theta, k: (1, gradient(theta, k)))
    if first + count > 1:
        story = "You used the first gradient again. Work it out afresh for every update."
        stale = gradient(problem.start, 0)
        yield Slip("stale", story, lambda theta, k: (rate(k), stale))
    for made in (count - 1, count + 1):
        story = f"You made {counted(made, 'update')} here, not {count}. The start is step 0."
        yield Slip("step-count", story, problem.move, Fraction(made, count))


def _replay(problem: Problem, slip: Slip, theta: Theta, first: int, count: int) -> Replay:
    lines: list[str] = []
    begin = int(first * slip.stretch) if slip.name == "method" else first
    for k in range(begin, begin + count):
        move = slip.move(theta, k)
        after = problem.moved(theta, k, *move)
        if not lines and slip.move != problem.move:
            right = problem.move(theta, first + k - begin)
            truth = problem.moved(theta, k, *right)
            for j in [j for j in range(len(theta)) if after[j] != truth[j]][:1]:
                lines = [
                    f"yours:  {update_line(problem.symbols[j], theta[j], move, j, after[j])}",
                    f"right:  {update_line(problem.symbols[j], theta[j], right, j, truth[j])}",
                ]
                lines += [f"(in update {first + k - begin + 1})"] * (count > 1)
        theta = after
    return Replay(slip.name, slip.story, theta, lines)


def update_line(symbol: str, old: Number, move: tuple[Number, Theta], j: int, new: Number) -> str:
    rate, slope = move[0], move[1][j]
    product = f"{factor(abs(rate))} × " * (abs(rate) != 1) + factor(slope)
    return f"{symbol} := {brief(old)} {'−' if rate > 0 else '+'} {product} {equals(new)}"


def diagnose(
    answer: Answer, symbols: Sequence[str], truths: Sequence[Theta], slips: Sequence[Replay]
) -> list[Replay]:
    """Each slip that gives this wrong answer."""
    found = [slip for slip in slips if agrees(answer, slip.theta)]
    for truth in truths:
        wrong = [j for j, typed in enumerate(answer) if not typed.matches(truth[j])]
        lines = [f"yours:  {symbols[j]} = {answer[j].text}" for j in wrong[:1]]
        since = ", going on from your last step" * (truth is not truths[-1])
        lines += [f"right:  {symbols[j]} {equals(truth[j])}{since}" for j in wrong[:1]]
        if agrees(answer, truth[::-1]):
            story = f"The numbers are right, but in reverse order. Give {', '.join(symbols)}."
            found.append(Replay("swapped", story, truth[::-1], lines))
        if all(answer[j].nearly(truth[j]) for j in wrong):
            story = "Very near. Keep more digits as you work, and round once at the end."
            short = any(not answer[j].enough or not answer[j].unit for j in wrong)
            story += " Give at least two digits." * short
            found.append(Replay("rounding", story, truth, lines))
    return list({slip.name: slip for slip in reversed(found)}.values())[::-1]


def feedback(slips: Sequence[Replay]) -> Document:
    if not slips:
        return ["None of the usual slips gives your answer. Go through the working line by line."]
    document: Document = ["More than one slip gives your answer."] * (len(slips) > 1)
    for slip in slips:
        document += [f"Slip: {slip.name}. {slip.story}", *[Lines(slip.lines)] * bool(slip.lines)]
    return document


class Marking(NamedTuple):
    marks: list[tuple[int, Answer, Theta, str]]  # step, answer, right θ, and a word on it
    first_wrong_step: int | None
    slips: list[Replay]

    def document(self) -> Document:
        rows = [
            [str(k), ", ".join(t.text for t in answer), ", ".join(map(brief, truth)), word]
            for k, answer, truth, word in self.marks
        ]
        grid = Grid(["step", "yours", "right", ""], abridged(rows, 30), left=4)
        if self.first_wrong_step is None:
            return [Heading("Your answer is right"), grid]
        where = f", first at step {self.first_wrong_step}" * (len(rows) > 1)
        return [Heading(f"Your answer is wrong{where}"), grid, *feedback(self.slips)]


def mark(problem: Problem, trace: list[Step], answers: list[Answer], solved: bool) -> Marking:
    """Mark one answer for the last step, or one for each update."""
    last = len(trace) - 1
    count = last if len(answers) == 1 else 1
    marks, first_wrong, slips, own = [], None, [], problem.start
    for k, answer in enumerate(answers, last - len(answers) + 1):
        before = k - count
        bases, truths = [trace[before].theta], [trace[k].theta]
        if before and own != list(bases[0]):  # one slip is marked once
            with suppress(OverflowError, Undefined):
                truths.insert(0, problem.moved(own, before, *problem.move(own, before)))
                bases.insert(0, own)
        word = "right" if agrees(answer, truths[-1]) else "wrong"
        if word == "wrong" and agrees(answer, truths[0]):
            word = "follows from your last step"
        marks.append((k, answer, truths[-1], word))
        if word == "wrong" and first_wrong is None:
            tried = [] if solved else [r for b in bases for r in replays(problem, b, before, count)]
            first_wrong, slips = k, diagnose(answer, problem.symbols, truths, tried)
            if count == 1 and slips and slips[-1].name == "rounding":
                slips[-1] = _truncation(problem, bases[0], before, answer) or slips[-1]
        own = [typed.value for typed in answer]
    return Marking(marks, first_wrong, slips)


def _truncation(problem: Problem, theta: Theta, k: int, answer: Answer) -> Replay | None:
    """The kind of rounding that note 2 makes: it cuts each step short."""
    move, typed = problem.move(theta, k), answer[0]
    after = problem.moved(theta, k, *move)[0]
    cut = math.trunc((theta[0] - after) / (typed.unit or 1)) * typed.unit
    if not cut or typed.matches(after) or theta[0] - cut != typed.value:
        return None
    story = (
        f"Your method is right, but the step {decimal(theta[0] - after)} was cut short to "
        f"{decimal(cut)}. You are in good company: note 2 does the same to get its 2.6, 2.3, "
        "2.1, 1.9. Keep every digit as you work, and round once at the end."
    )
    symbol = problem.symbols[0]
    yours = f"yours:  {update_line(symbol, theta[0], (1, [cut]), 0, typed.value)}"
    right = f"right:  {update_line(symbol, theta[0], move, 0, after)}"
    return Replay("rounding", story, [typed.value], [yours, right])
