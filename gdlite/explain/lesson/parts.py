"""The blocks that the lesson's sections are built from."""

from __future__ import annotations

import re
from functools import cache

from gdlite.common import source
from gdlite.common.language import _
from gdlite.common.numerals import Numbers, show
from gdlite.explain.lesson.sections import section_titles
from gdlite.render.blocks import Aside, Document, Heading, Listing, Remark

CLOSING_WORDS = re.compile(r", (?:for|over) .*?(?=k ∈ K|$)")  # as in "…, over all rows i"
ERROR_MESSAGE = re.compile(r'(?<=Error\()f?".*"')


@cache
def functions() -> dict[str, source.Function]:
    """The functions of both files, by name."""
    return {**source.functions(), **source.functions("training.py")}


def in_symbols(formula: str) -> str:
    """A docstring's formula without the English after it, which the lesson says in its own words.

    >>> in_symbols("Σ x, over all rows i"), in_symbols("Σ x, over a random set of rows k ∈ K")
    ('Σ x', 'Σ x, k ∈ K')
    """
    return CLOSING_WORDS.sub(", ", formula).removesuffix(", ")


def code(name: str, formulas: list[str]) -> Listing:
    """A function's lines beside these formulas, without the English of its comments and errors."""
    function = functions()[name]
    lines = [ERROR_MESSAGE.sub("…", line.split("  #")[0]) for line in function.body]
    return Listing(formulas, function.signature, lines, function.first_line)


def listing(name: str, number: int | None = None) -> Listing:
    """A function beside its formula of this number, or else beside all that opens its docstring."""
    function = functions()[name]
    if number is not None:
        return code(name, [f"({number})  {in_symbols(function.formulas[number])}"])
    return code(name, [in_symbols(line) for line in re.split("\n|,  ", function.summary)])


def shown(values: Numbers) -> list[str]:
    """Numbers for a row of a table."""
    return [show(value) for value in values]


def listed(values: Numbers) -> str:
    """Numbers for one cell."""
    return ", ".join(shown(values))


def section(key: str, in_the_notes: str) -> Document:
    """A section's title, and where the notes have it."""
    return [Heading(section_titles()[key], key=key), Remark(in_the_notes)]


def question(text: str) -> Heading:
    """A question that exams ask, which the next paragraph answers."""
    return Heading(text, level=3)


def warning(text: str) -> Aside:
    """A place where the notes mislead."""
    return Aside(_("Where the notes mislead"), text)
