"""The checked table that everything else works on."""

from __future__ import annotations

import math
from array import array
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from gdlite.common import limits
from gdlite.common.language import Note, _
from gdlite.common.numerals import Columns, Numbers, subscript, superscript
from gdlite.common.typed import exact


class Table:
    """Features `x` and a target `y`, with their names, and `notes` on how they were read."""

    def __init__(
        self, columns: Columns, names: Sequence[str] | None = None, notes: Sequence[Note] = ()
    ) -> None:
        """The last of the columns, and of the names, is the target."""
        check_row_count(len(columns[-1]))
        self.named = names is not None  # by the user, and not x and y by default
        all_names = default_names(len(columns)) if names is None else list(names)
        self.features = all_names[:-1]
        self.target = all_names[-1]
        checked = [floats(column, name) for column, name in zip(columns, all_names)]
        self.columns = checked[:-1]  # one for each feature
        self.y = list(checked[-1])
        self.remarks = list(notes)
        self._given = columns

    @property
    def x(self) -> list[list[float]]:
        """The features, row by row."""
        return [list(row) for row in zip(*self.columns)]

    @property
    def notes(self) -> list[str]:
        """What was left out, or read in a way that the user should know of."""
        return [str(remark) for remark in self.remarks]

    def fractions(self) -> tuple[list[list[Fraction]], list[Fraction]]:
        """The feature columns and y, exactly as they were typed."""
        columns = [[exact(value) for value in column] for column in self._given]
        return columns[:-1], columns[-1]

    def __repr__(self) -> str:
        """The names and the size."""
        return f"<Table: {', '.join(self.features)} -> {self.target}, m = {len(self.y)}>"


def default_names(count: int) -> list[str]:
    """The names of columns that have none: x and y, or x₁, x₂, … and y."""
    if count == 2:
        return ["x", "y"]
    return [subscript("x", j) for j in range(1, count)] + ["y"]


def check_row_count(count: int) -> None:
    """Refuse a table that is too long."""
    if count > limits.ROWS:
        raise ValueError(
            _("the number of rows is past the limit of {limit:,}: take a sample", limit=limits.ROWS)
        )


def floats(column: Numbers, name: str) -> Sequence[float]:
    """The column as floats whose squares neither overflow nor vanish."""
    try:
        length = math.hypot(*column)  # one quick pass that meets any text, NaN or infinity
    except (TypeError, ValueError, OverflowError):
        length = math.nan
    if not math.isfinite(length):
        check_each_value(column, name)
    numbers = column if isinstance(column, array) else list(map(float, column))
    # The length is at least the largest value, and at most √m times it.
    if not math.sqrt(len(column)) / limits.MAGNITUDE < length < limits.MAGNITUDE:
        check_magnitude(max(abs(x) for x in numbers), 1, name)
    return numbers


def check_each_value(column: Sequence[Any], name: str) -> None:
    """Refuse the first value that is not a finite number."""
    for row, value in enumerate(column, 1):
        try:
            finite = math.isfinite(value)
        except (TypeError, ValueError, OverflowError):
            finite = False
        if not finite:
            raise ValueError(
                _(
                    "row {row} of {name} is {value}, not a finite number",
                    row=row,
                    name=name,
                    value=repr(value)[:40],
                )
            )


def check_magnitude(largest: float, degree: int, name: str) -> None:
    """Refuse a column whose highest power is too large or too small to square."""
    if largest == 0 or abs(math.log10(largest)) * degree <= math.log10(limits.MAGNITUDE):
        return
    term = superscript(name, degree) if degree > 1 else name
    if largest > 1:
        raise ValueError(
            _(
                "{term} is too large to square (the limit is {limit:g}): change its units",
                term=term,
                limit=limits.MAGNITUDE,
            )
        )
    raise ValueError(
        _(
            "{term} is too small to square (the limit is {limit:g}): change its units",
            term=term,
            limit=1 / limits.MAGNITUDE,
        )
    )
