"""`practice`: a seeded set of problems, each able to mark an answer."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from gdlite.common import limits
from gdlite.common.files import Path, is_same_file
from gdlite.common.language import _
from gdlite.common.typed import check_at_most, listed, one_of, whole
from gdlite.exam.multiple_choice import MultipleChoice
from gdlite.exam.problem_sets import ALL_TOPICS, AnyQuestion, Plan, make_versions, mark_answer
from gdlite.explain import multiple_choice, worksheets
from gdlite.explain import practice as calculation
from gdlite.fitting.options import Point, read_convention
from gdlite.library.result import Result
from gdlite.render.blocks import Document
from gdlite.render.reports import report_suffix, save_report
from gdlite.render.text import text


class Feedback(Result):
    """`correct`, and for a wrong answer the names of the `slips` that give it."""

    def __init__(self, question: AnyQuestion, answer: Point) -> None:
        """Mark an answer."""
        if isinstance(question, MultipleChoice):
            letter = multiple_choice.read_choice(question, answer)
            self.correct = letter == question.answer
            self.slips = question.slips_of(letter)
            self.words = partial(multiple_choice.feedback, question, letter)
        else:
            marking = mark_answer(question, answer)
            self.correct = marking.first_wrong is None
            self.slips = [replay.slip.name for replay in marking.slips]
            self.words = partial(calculation.feedback, question, marking)

    def document(self) -> Document:
        """A word of praise, or the slip and the working."""
        return self.words()

    def as_json(self) -> dict[str, Any]:
        """The mark."""
        return {"correct": self.correct, "slips": self.slips}


class PracticeProblem(Result):
    """One problem, with its `topic`, and its `question`, `choices`, `answer` and `working`."""

    def __init__(self, question: AnyQuestion) -> None:
        """Keep a question."""
        self.data = question
        self.topic = question.topic
        self.answer = worksheets.answer_text(question)

    @property
    def question(self) -> str:
        """What is asked, and what is given."""
        return text(self.document())

    @property
    def choices(self) -> list[str]:
        """The texts of options A, B, …; or none, if the answer is a number or a formula."""
        if isinstance(self.data, MultipleChoice):
            return list(multiple_choice.option_texts(self.data, "text").values())
        return []

    @property
    def working(self) -> str:
        """How the answer is worked out."""
        if isinstance(self.data, MultipleChoice):
            return text(multiple_choice.working(self.data))
        return text(calculation.working(self.data))

    def check(self, answer: Point) -> Feedback:
        """Mark an answer. One that cannot be read raises ValueError."""
        return Feedback(self.data, answer)

    def document(self) -> Document:
        """The question."""
        return worksheets.statement(self.data)

    def report(self) -> Document:
        """The question, with its figure if it has one."""
        return worksheets.statement(self.data, self.topic)

    def as_json(self) -> dict[str, Any]:
        """The problem and its key."""
        result: dict[str, Any] = {
            "topic": self.topic,
            "question": self.question,
            "answer": self.answer,
            "working": self.working,
        }
        if self.choices:
            result["choices"] = self.choices
        return result


class Practice(Result):
    """`problems` lists the set, and `versions` each set. `save` writes a worksheet and its key."""

    def __init__(self, plan: Plan, version_count: int | None) -> None:
        """Make the problems."""
        self.plan = plan
        self.seed = plan.seed
        self.has_versions = version_count is not None
        self.sets = make_versions(plan, version_count or 1)
        self.versions = [
            [PracticeProblem(question) for question in version] for version in self.sets
        ]
        self.problems = self.versions[0]

    def __iter__(self) -> Iterator[PracticeProblem]:
        """The problems of the first version."""
        return iter(self.problems)

    def questions(self, on_paper: bool = False) -> Document:
        """The pages to hand out. On paper they have figures in place of tables."""
        return worksheets.question_pages(self.sets, on_paper)

    def key(self) -> Document:
        """The worked key."""
        return worksheets.key_pages(self.plan, self.sets)

    def document(self) -> Document:
        """The questions, and then the key."""
        return self.questions() + self.key()

    def report(self) -> Document:
        """The same on paper."""
        return self.questions(on_paper=True) + self.key()

    def save(self, path: Path, key: Path | None = None) -> None:
        """Write the worksheet. Its key follows on a new page, unless `key` names a file for it."""
        if key is None:
            save_report(self.report(), path)
            return
        report_suffix(path)
        if is_same_file(path, key):
            raise ValueError(_("the key would overwrite the questions: give it another name"))
        save_report(self.key(), key)
        save_report(self.questions(on_paper=True), path)

    def as_json(self) -> dict[str, Any]:
        """What --json prints."""
        versions = [{"problems": [each.as_json() for each in version]} for version in self.versions]
        result = {"seed": self.seed, **versions[0]}
        if self.has_versions:
            result["versions"] = versions
        return result


def practice(
    *,
    topic: str | Sequence[str] | None = None,
    count: int = 5,
    seed: int | None = None,
    cost: str | None = None,
    versions: int | None = None,
) -> Practice:
    """A set of problems. With no seed it is a fresh one; the same seed gives the same set.

    `topic` is one topic or several, and `cost` the convention. `versions` is a number of sets, with
    the same topics and other numbers.

    >>> problem = practice(topic="batch", seed=1).problems[0]
    >>> problem.check(problem.answer).correct
    True
    """
    plan = Plan(
        topics=[]
        if topic is None
        else [one_of(name, ALL_TOPICS, "--topic") for name in listed(topic)],
        cost=None if cost is None else read_convention(cost).name,
        size=whole(count, "--count", 1, limits.PROBLEMS),
        seed=random.Random().randrange(1, 10**6) if seed is None else whole(seed, "--seed", 0),
    )
    if versions is not None:
        versions = whole(versions, "--versions", 1)
        check_at_most(plan.size * versions, limits.VERSIONED_PROBLEMS, "--count × --versions")
    return Practice(plan, versions)
