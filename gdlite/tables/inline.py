"""Tables that need no file: typed points, and the built-in example."""

from __future__ import annotations

import re

from gdlite.common.language import _, note
from gdlite.common.numerals import Columns
from gdlite.common.typed import exact, plain
from gdlite.tables.choosing import Choice, Wanted, choose_columns, names_without_header
from gdlite.tables.table import Table

# Invented: a gentle curve, with some noise.
ADVERTISEMENTS = """
    20,297 32,272 45,309 58,290 70,333 84,318 95,352 110,341 122,379 138,408
    150,395 163,437 175,431 190,489 204,491 218,551 230,546 246,613 262,622 280,690
"""


def example(*, target: Choice | None = None, features: Wanted | None = None) -> Table:
    """Twenty invented advertisements: what each cost, and the clicks that it brought."""
    table = chosen_table(point_columns(ADVERTISEMENTS), ["cost", "clicks"], target, features)
    table.remarks.append(note("The example data is invented."))
    return table


def parse_points(text: str, target: Choice | None = None, features: Wanted | None = None) -> Table:
    """A table typed on one line: "1,1 2,2" or "(1, 1), (2, 2)"."""
    columns = point_columns(text)
    table = chosen_table(columns, names_without_header(len(columns), target), target, features)
    table.named = False
    return table


def point_columns(text: str) -> Columns:
    """The columns of typed points. Spaces, semicolons and brackets separate the rows."""
    text = " ".join(plain(text).split())
    if not re.search(r"\d,[-.\d]", text):  # then commas have spaces beside them within a row
        text = re.sub(" ?, ?", ",", text)
    rows = []
    for point in re.findall(r"[^ ;()\[\]]+", text):
        if point != ",":
            rows.append(point.strip(",").split(","))
    widths = {len(row) for row in rows}
    if len(widths) != 1 or widths == {1}:
        raise ValueError(_('--points needs rows of equal length, x then y, as in "1,2 2,3 3,5"'))
    return [[exact(cell, "--points") for cell in column] for column in zip(*rows)]


def chosen_table(
    columns: Columns, names: list[str], target: Choice | None, features: Wanted | None
) -> Table:
    """The Table of the columns that --target and --features choose."""
    used = choose_columns(names, {}, target, features)
    return Table([columns[j] for j in used], [names[j] for j in used])
