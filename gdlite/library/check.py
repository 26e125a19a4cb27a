"""`check`: find the bug in a student's own code."""

from __future__ import annotations

import inspect
import math
import os
from collections.abc import Callable, Sequence
from typing import IO, Any

from gdlite.checking.findings import Finding
from gdlite.checking.guard import Guard
from gdlite.checking.program import borrow, functions_of, reachable_functions, read_cells, run_file
from gdlite.checking.review import Findings, review
from gdlite.common.files import Path
from gdlite.common.language import _
from gdlite.explain import check as words
from gdlite.fitting.conventions import CONVENTIONS
from gdlite.fitting.options import read_convention
from gdlite.library.result import Result
from gdlite.render.blocks import Document

EXIT_STATUS = {"right": 0, "wrong": 1, "unchecked": 2}


class Review(Result):
    """`correct`, with the verdicts on the `descents` that ran and on the `functions`, by name."""

    def __init__(self, findings: Findings) -> None:
        """`correct` is None if nothing is wrong, but something could not be checked."""
        self.findings = findings
        self.correct = {"right": True, "wrong": False}.get(findings.verdict)
        self.exit_status = EXIT_STATUS[findings.verdict]

    @property
    def functions(self) -> dict[str, dict[str, Any]]:
        """For each name: its kind, verdict, cost, slips and notes."""
        return {
            each.name: {"kind": each.kind, "cost": each.cost, **verdict_json(each)}
            for each in self.findings.functions
        }

    @property
    def descents(self) -> list[dict[str, Any]]:
        """For each descent that the program ran: where it is, what it is, and how it ended."""
        entries = []
        for finding in self.findings.descents:
            descent = finding.descent
            assert descent
            theta = [each if math.isfinite(each) else None for each in descent.end or []]
            entries.append(
                {
                    "line": descent.record.line,
                    "function": None if finding.name == "<module>" else finding.name,
                    "method": descent.method,
                    "rows": descent.table.size,
                    **verdict_json(finding),
                    "theta": theta or None,
                    "status": finding.fit and finding.fit.status,
                }
            )
        return entries

    def document(self) -> Document:
        """The verdicts, and the evidence for each."""
        return words.check_document(self.findings)

    def as_json(self) -> dict[str, Any]:
        """What --json prints."""
        return {
            "correct": self.correct,
            "descents": self.descents,
            "functions": self.functions,
            "notes": words.program_notes(self.findings),
        }


def verdict_json(finding: Finding) -> dict[str, Any]:
    """The keys that descents and functions share."""
    return {
        "verdict": finding.verdict,
        "slips": [slip.name for slip in finding.slips],
        "notes": words.notes_on(finding),
    }


def check(
    what: Path | IO[Any] | Callable[..., Any],
    cost: str | None = None,
    *,
    function: str | None = None,
    arguments: Sequence[str] = (),
) -> Review:
    """Run and check a .py or .ipynb file, a function, a class, or a call: `lambda: train(X, y)`.

    With no `cost`, each of J, E, MSE and SSE is right. `function` names the only one to report on,
    and `arguments` are a script's own.

    >>> def cost(x, y, w, b):
    ...     return sum((w * x[i] + b - y[i]) ** 2 for i in range(1, len(x))) / len(x)
    >>> check(cost).functions["cost"]["slips"]
    ['skipped-row']
    """
    costs = list(CONVENTIONS) if cost is None else [read_convention(cost).name]
    if callable(what):
        with Guard() as guard:
            program = borrow(what, guard)
            things = reachable_functions(what)[1:] if program.watch.roots else []
            definitions = {each.__name__: each for each in things if "." not in each.__qualname__}
            if what.__name__ != "<lambda>" or not program.watch.roots:
                definitions[what.__name__] = what
            return Review(review(program, definitions, costs, what.__name__))

    cells = read_cells(what)
    path = os.path.abspath(what if isinstance(what, (str, os.PathLike)) else "-")
    folders = list(dict.fromkeys([os.getcwd(), os.path.dirname(path)]))
    while True:
        with Guard() as guard:
            program = run_file(cells, path, arguments, guard, folders.pop(0))
            if folders and any(isinstance(each, FileNotFoundError) for each in program.errors):
                continue  # its data may be beside it
            definitions = {
                name: thing
                for name, thing in program.namespace.items()
                if (inspect.isfunction(thing) or inspect.isclass(thing)) and functions_of(thing)
            }
            if function is None:
                return Review(review(program, definitions, costs))
            if function not in definitions:
                raise ValueError(
                    _(
                        "there is no function {name!r}: choose from {names}",
                        name=function,
                        names=", ".join(definitions) or "-",
                    )
                )
            return Review(
                review(program, {function: definitions[function]}, costs, function).only(function)
            )
