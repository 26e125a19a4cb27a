"""`lesson`: linear regression and gradient descent, formula by formula."""

from __future__ import annotations

from typing import Any

from gdlite.common import source
from gdlite.explain.lesson.whole import lesson_document
from gdlite.library.result import Result
from gdlite.render.blocks import Document


class Lesson(Result):
    """Each formula with its code and worked examples. A report has the figures too."""

    def document(self) -> Document:
        """The lesson, and how to see its figures."""
        return lesson_document(is_report=False)

    def report(self) -> Document:
        """The lesson with each figure in its place."""
        return lesson_document(is_report=True)

    def as_json(self) -> dict[str, Any]:
        """Each numbered formula, with the lines that compute it."""
        entries = {}
        for function in source.functions().values():
            for number, formula in function.formulas.items():
                entries[number] = {
                    "number": number,
                    "formula": formula,
                    "function": function.name,
                    "line": function.first_line,
                    "code": [line[4:] for line in function.body],
                }
        return {"formulas": [entries[number] for number in sorted(entries)]}


def lesson() -> Lesson:
    """What `gdlite formulas` shows. `lesson().save("lesson.html")` writes it as one page."""
    return Lesson()
