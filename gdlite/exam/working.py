"""A problem worked through: what `trace` and `minimize` both return."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable
from typing import Any

from gdlite.exam.marking import Marking, mark, read_answer
from gdlite.exam.problem import Problem, Step, describe
from gdlite.numerals import Number, brief, counted, just_below, show
from gdlite.render.blocks import Document, Grid, Heading, abridged, labelled
from gdlite.render.result import Result

VERDICTS = {
    "converges": "In the long run this descent converges.",
    "diverges": "In the long run this descent diverges.",
    "oscillates": "In the long run this descent oscillates: it stays bounded, but never settles.",
    None: "This descent moves too slowly, or too oddly, to tell whether it converges.",
}


def answer_list(answer: Any) -> list[Any]:
    """One answer ("1,2" or [1, 2]), or a list of them (["1,2", "3,4"] or [[1, 2], [3, 4]])."""
    if isinstance(answer, str) or not isinstance(answer, Iterable):
        return [] if answer is None else [answer]
    items = list(answer)
    return items if any(isinstance(item, Iterable) for item in items) else [items]


class Working(Result):
    """`trace` holds θ, the cost and the gradient at each step; `theta` is the last θ."""

    title: str
    solved = False  # directly, with no updates

    def __init__(self, problem: Problem, steps: int, answers: list[Any]) -> None:
        self.problem, self.trace = problem, problem.work(steps)
        self.theta, self.overflowed = list(self.trace[-1].theta), len(self.trace) <= steps
        self.predictions: list[Number] = []
        self.marking: Marking | None = None
        if answers:
            if not steps and not self.solved:
                raise ValueError("--answer checks θ after an update: use --steps 1 or more")
            if len(answers) not in (1, steps):
                raise ValueError(
                    f"give --answer once, or once for each of {counted(steps, 'update')}"
                )
            if self.overflowed:
                raise ValueError(f"no answer can be right: step {len(self.trace)} overflows")
            try:
                typed = [read_answer(answer, problem.symbols) for answer in answers]
            except ValueError as error:
                raise ValueError(
                    f"{error}{'; repeat --answer for each update' * (steps > 1)}"
                ) from None
            self.marking = mark(problem, self.trace, typed, self.solved)

    @property
    @abstractmethod
    def verdict(self) -> str | None:
        """On the long run: converges, diverges, oscillates, or None if that cannot be told."""

    @property
    @abstractmethod
    def max_rate(self) -> float | None: ...

    @abstractmethod
    def conclusion(self) -> Document: ...

    @property
    def exact(self) -> bool:
        return all(map(_exact, self.trace))

    @property
    def correct(self) -> bool | None:
        return self.marking and self.first_wrong_step is None

    @property
    def first_wrong_step(self) -> int | None:
        return self.marking.first_wrong_step if self.marking else None

    @property
    def slips(self) -> list[str]:
        return [slip.name for slip in self.marking.slips] if self.marking else []

    def as_json(self) -> dict[str, Any]:
        def text(value: Number) -> str:
            return repr(value + 0.0) if isinstance(value, float) else show(value)

        marks = {name: getattr(self, name) for name in ("correct", "first_wrong_step", "slips")}
        return {
            "variables": self.problem.symbols,
            "trace": [
                {
                    "theta": list(map(text, step.theta)),
                    "cost": text(step.cost),
                    "gradient": step.gradient and list(map(text, step.gradient)),
                }
                for step in self.trace
            ],
            "exact": self.exact,
            "predictions": self.predictions,
            "max_rate": self.max_rate,
            "verdict": self.verdict,
            **(marks if self.marking else {}),
        }

    def document(self) -> Document:
        ending = [self.verdict_in_words()] * (self.problem.rate(0) is not None and not self.solved)
        if self.max_rate:
            ending.append(f"The largest stable rate is {just_below(self.max_rate)}.")
        return [
            Heading(self.title, level=1),
            labelled(self.problem.rules()),
            *self.lines_of_working(),
            *self.conclusion(),
            *[" ".join(ending)] * bool(ending),
            *(self.marking.document() if self.marking else []),
        ]

    def verdict_in_words(self) -> str:
        return VERDICTS[self.verdict]

    def lines_of_working(self) -> Document:
        """Each update in full or, of a long run, the first three and then a table."""
        problem, trace = self.problem, self.trace
        document = problem.at_start(trace[0], alone=len(trace) == 1)
        for k in range(len(trace) - 1 if len(trace) <= 7 else 3):
            document += problem.update(k, trace[k], trace[k + 1])
        if len(trace) > 2:
            rows = [
                [str(k), *map(brief, trace[k].theta[:4]), brief(trace[k].cost)]
                for k in range(len(trace))
                if k < 20 or k >= len(trace) - 2
            ]
            header = ["step", *problem.symbols[:4], problem.cost_name]
            document += [Heading("Step by step"), Grid(header, abridged(rows, 16))]
        inexact = next((k for k, step in enumerate(trace) if not _exact(step)), None)
        if inexact is not None:
            document.append(
                f"From step {inexact} on, numbers are rounded floats: exact ones would be "
                "irrational, or too long to work with."
            )
        if self.overflowed:
            last = describe(problem.symbols, self.theta)
            document.append(f"The numbers overflow after {last}, so the working ends there.")
        return document


def _exact(step: Step) -> bool:
    return not any(isinstance(v, float) for v in (*step.theta, step.cost, *(step.gradient or ())))
