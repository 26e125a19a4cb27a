"""What `trace` and `minimize` return."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from gdlite.common.numerals import Number, Numbers, in_floats, show
from gdlite.exam import long_run
from gdlite.exam.problem import Problem, Step
from gdlite.exam.table_problem import TableProblem
from gdlite.exam.worked import Worked
from gdlite.explain import worked as words
from gdlite.explain.derivation import derivation
from gdlite.explain.fit import Prediction
from gdlite.explain.marks import reading_notes
from gdlite.explain.steps import first_inexact_step
from gdlite.library.result import Result
from gdlite.render.blocks import Document


class Solution(Result):
    """`trace` holds θ, the cost and the gradient at each step, and `theta` is the last θ."""

    def __init__(
        self, worked: Worked, predicted: Sequence[Prediction] = (), derive: bool = False
    ) -> None:
        """Keep a worked problem, and see where it leads."""
        self.worked = worked
        self.predicted = predicted
        self.derive = derive
        self.trace = worked.working.steps
        self.theta = list(self.trace[-1].theta)
        self.exact = first_inexact_step(worked.working) is None
        self.predictions = [prediction.value for prediction in predicted]
        self.found = list(worked.found.values) if worked.found else None
        self.outcome = long_run.long_run(worked.problem, worked.working)
        self.verdict = self.outcome.verdict

        marking = worked.marking
        wrong = marking.first_wrong if marking else None
        self.correct = wrong is None if marking else None
        self.first_wrong_step = wrong.step if wrong else None
        self.slips = [replay.slip.name for replay in marking.slips] if marking else []
        self.exit_status = 1 if wrong else 0

    @property
    def max_rate(self) -> float | None:
        """The rate below which batch descent is stable, if there is one."""
        return long_run.max_rate(self.worked.problem)

    def document(self) -> Document:
        """The problem, its working, what comes of it, and the marks."""
        problem = self.worked.problem
        document = words.statement(self.worked)
        if isinstance(problem, TableProblem):
            if self.derive:
                document += derivation(problem)
            document += words.working(self.worked)
            document += words.table_results(problem, self.worked, self.predicted)
        else:
            document += words.working(self.worked)
            document += words.function_results(self.worked, self.outcome)
        return document + words.closing(self.worked, self.verdict)

    def report(self) -> Document:
        """The words, and then the figures."""
        problem = self.worked.problem
        if isinstance(problem, TableProblem):
            figures = words.table_gallery(problem, self.worked, self.outcome, self.predicted)
        else:
            figures = words.function_gallery(self.worked, self.outcome)
        return self.document() + figures

    def as_json(self) -> dict[str, Any]:
        """What --json prints. The numbers of the working are strings, so as to stay exact."""
        problem = self.worked.problem
        entries = []
        for step in self.trace:
            entry = {
                "theta": as_strings(step.theta),
                "cost": as_string(step.cost),
                "gradient": as_strings(step.gradient),
            }
            if problem.options.line_search:
                entry["rate"] = as_string(exact_rate(problem, step))
            entries.append(entry)
        result: dict[str, Any] = {
            "variables": problem.symbols,
            "trace": entries,
            "exact": self.exact,
            "predictions": in_floats(self.predictions),
            "max_rate": self.max_rate,
            "verdict": self.verdict,
        }
        if isinstance(problem, TableProblem):
            result["notes"] = words.table_notes(problem)
            if self.worked.marking:
                result["notes"] += reading_notes(self.worked.marking)
        if self.found:
            result["found"] = as_strings(self.found)
        if self.worked.marking:
            result["correct"] = self.correct
            result["first_wrong_step"] = self.first_wrong_step
            result["slips"] = self.slips
        return result


def exact_rate(problem: Problem, step: Step) -> Number | None:
    """The rate that a line search finds from a step, if it finds one."""
    if step.gradient is None or problem.line_search(step.theta).second_derivative <= 0:
        return None
    return problem.rate(step.theta, 0)


def as_string(value: Number | None) -> str | None:
    """A number with all its digits."""
    if value is None:
        return None
    if isinstance(value, float):
        return repr(value + 0.0)  # adding 0.0 turns −0.0 into 0.0
    return show(value)


def as_strings(values: Numbers | None) -> list[str | None] | None:
    """Each number with all its digits."""
    return None if values is None else [as_string(value) for value in values]
