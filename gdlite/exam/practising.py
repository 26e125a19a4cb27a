"""`practice`: a seeded set of problems, each able to mark an answer."""

from __future__ import annotations

import random
import sys
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from typing import Any

from gdlite import limits
from gdlite.exam.marking import agrees, diagnose, feedback, read_answer
from gdlite.exam.problem import Theta, describe
from gdlite.exam.topics import TOPICS, Question
from gdlite.fitting.recipe import one_of
from gdlite.numerals import decimal, show, whole
from gdlite.render.blocks import Document, Heading, labelled
from gdlite.render.result import Result
from gdlite.render.spelling import encoding_of
from gdlite.render.text import text

HOW = "Give numbers in the order asked, as fractions or as decimals of at least two digits."


def practice(*, topic: str | None = None, count: Any = 5, seed: Any = None) -> Practice:
    """A set of problems. With no seed it is a fresh one; the same seed gives the same set.

    >>> problem = practice(topic="batch", seed=1).problems[0]
    >>> problem.check(problem.answer).correct
    True
    """
    seed = random.Random().randrange(1, 10**6) if seed is None else whole(seed, "--seed", 0)
    topic = None if topic is None else one_of(topic, TOPICS, "--topic")
    return Practice(topic, whole(count, "--count", 1, limits.PROBLEMS), seed)


class Feedback(Result):
    """`correct`, and for a wrong answer the names of the `slips` that give it."""

    def __init__(self, question: Question, answer: Any) -> None:
        self.question, typed = question, read_answer(answer, question.symbols)
        self.correct = agrees(typed, question.key)
        found = diagnose(typed, question.symbols, [question.key], list(question.slips))
        self._found = [] if self.correct else found
        self.slips = [slip.name for slip in self._found]

    def as_json(self) -> dict[str, Any]:
        return {"correct": self.correct, "slips": self.slips}

    def document(self) -> Document:
        key = describe(self.question.symbols, self.question.key)
        if self.correct:
            return [f"Right: {key}."]
        return [
            f"Not quite. The answer is {key}.",
            *feedback(self._found),
            *self.question.working(),
        ]


class Exercise:
    """One problem, with its `topic`, its `question` and its `answer` as text."""

    def __init__(self, topic: str, parts: Question) -> None:
        self.topic, self.parts = topic, parts
        self.answer = ", ".join(map(show, parts.key))

    @property
    def question(self) -> str:
        return text(self.statement())

    def statement(self) -> Document:
        ask, given, symbols = self.parts[:3]
        return [ask + f" Give {', '.join(symbols)}." * (len(symbols) > 1), labelled(given)]

    def solution(self) -> Document:
        return [f"Answer: {describe(self.parts.symbols, self.parts.key)}.", *self.parts.working()]

    def check(self, answer: Any) -> Feedback:
        """Mark an answer. One that cannot be read raises ValueError."""
        return Feedback(self.parts, answer)

    def __repr__(self) -> str:
        return text(self.statement(), encoding_of(sys.stdout))


class Practice(Result):
    """`problems` lists the set, and `save` writes it as a worksheet with a worked key."""

    def __init__(self, topic: str | None, count: int, seed: int) -> None:
        self.topic, self.count, self.seed = topic, count, seed
        self.command = f"gdlite practice{f' --topic {topic}' * bool(topic)}"
        self.command += f" --count {count} --seed {seed}"

    def __iter__(self) -> Iterator[Exercise]:
        """The problems, made one at a time. Every topic comes up before any comes again."""
        chance = random.Random(self.seed)
        waiting: list[str] = []
        for _ in range(self.count):
            waiting = waiting or chance.sample(list(TOPICS), len(TOPICS))
            topic = self.topic or waiting.pop()
            yield Exercise(topic, _fair_question(topic, chance))

    @cached_property
    def problems(self) -> list[Exercise]:
        return list(self)

    def as_json(self) -> dict[str, Any]:
        keys = ("topic", "question", "answer")
        problems = [{key: getattr(problem, key) for key in keys} for problem in self.problems]
        return {"seed": self.seed, "problems": problems}

    def document(self) -> Document:
        sheet: Document = [Heading("Practice", level=1), f"{HOW} This set is: {self.command}"]
        key: Document = [Heading("Worked key", level=1, new_page=True)]
        for number, problem in enumerate(self.problems, 1):
            heading = Heading(f"Problem {number}: {problem.topic}")
            sheet += [heading, *problem.statement()]
            key += [heading, *(_demoted(block) for block in problem.solution())]
        return sheet + key


def _demoted(block: Any) -> Any:
    return block._replace(level=3) if isinstance(block, Heading) else block


def _fair_question(topic: str, chance: random.Random) -> Question:
    """A question with a tidy answer that no slip gives, even when rounded."""
    while True:
        question = TOPICS[topic](chance)
        key = question.key
        if all(abs(v) < 500 and (v * 1000 % 1 == 0 or v.denominator < 30) for v in key):
            slips = list(question.slips)
            wrong = [slip.theta for slip in slips] + [key[::-1]] * (len(key) > 1)
            if not any(_mistakable(theta, key) for theta in wrong):
                return question._replace(slips=slips)


def _mistakable(theta: Theta, key: Theta) -> bool:
    return all(
        decimal(a, 2) == decimal(b, 2) or abs(a - b) <= Fraction(1, 100) for a, b in zip(theta, key)
    )
