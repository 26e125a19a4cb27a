"""What a cell of a table holds: a number in either style, a gap, a date, or text."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice

from gdlite.numerals import NUMERAL, Number, exact

Cells = Sequence[str]

SAMPLE = 200  # the lines, or cells, that decide what kind of table, or column, this is
MISSING = {"", "?", "na", "n/a", "nan", "#n/a", "<na>"}
GROUPED = r"[+-]?(?=[{point}]?\d)([1-9]\d?\d?([{group} ']\d\d\d)+|\d*)([{point}]\d*)?(e[+-]?\d+)?"
NUMBER = {
    p: re.compile(GROUPED.format(point=p, group=g), re.I) for p, g in [(".", ","), (",", ".")]
}
NUMBER_LIKE = re.compile(r"\W{0,3}\d|[+-]?inf$", re.I)  # such as "50 m2", "$3" and "9o"
YEAR = re.compile(r" *(19|20)\d\d *")
DATE = re.compile(
    r"\d{1,4}([-/.])\d\d?\1\d|\d{4}(-\d\d$|/0\d$|-?[qw]\d)|\d\d?:\d\d|\d+[年月]"
    r"|\d+[-. ]+(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)",
    re.I,
)


def read(cell: str, point: str) -> Number:
    """The number in a cell, given the decimal mark, or None.

    >>> read("1,204.5", "."), read("1.204,5", ","), read("10²", ".")
    (1204.5, 1204.5, None)
    """
    cell = cell.strip()
    if NUMBER[point].fullmatch(cell):
        digits = cell.replace("," if point == "." else ".", "").replace(" ", "").replace("'", "")
        number = float(digits.replace(",", "."))
        return number if math.isfinite(number) else None
    return exact(cell) if "/" in cell and len(cell) < 40 and NUMERAL.fullmatch(cell) else None


def is_number(cell: str) -> bool:
    return read(cell, ".") is not None or read(cell, ",") is not None


def is_missing(cell: str) -> bool:
    return cell.strip().casefold() in MISSING


def has_letters(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not is_missing(cell)


def is_name(cell: str) -> bool:
    return has_letters(cell) and is_unit(cell)


def is_unit(cell: str) -> bool:
    """Whether this could stand in a row of units, being neither a number nor a gap in the data."""
    gap = cell.strip().casefold() in {*MISSING, "null", "none"} - {""}
    return not gap and not NUMBER_LIKE.match(cell)


def heads_by_year(rows: Sequence[Cells]) -> bool:
    """Whether the first row's numbers are successive years, with no others like them below."""
    first, *others = ([int(cell) for cell in row if YEAR.fullmatch(cell)] for row in rows)
    successive = all(abs(a - b) in (1, 5, 10) for a, b in zip(first, first[1:]))
    return 1 < len(first) == sum(map(is_number, rows[0])) and successive and not any(others)


def why_not_numbers(cells: Cells) -> str:
    """Why this is no column of numbers, or nothing. A few slips do not make it text."""
    sample = list(islice((cell.strip() for cell in cells if not is_missing(cell)), SAMPLE))
    if not sample:
        return "is empty"
    if 2 * sum(bool(DATE.match(cell)) for cell in sample) > len(sample):
        return "holds dates"
    words = sum(has_letters(cell) and not NUMBER_LIKE.match(cell) for cell in sample)
    return "holds text" if 2 * words > len(sample) else ""


def counts_rows(cells: Cells) -> bool:
    """Whether these are row numbers: all of them in any order, or most of them in order."""
    if not all(cell.strip().isdecimal() and len(cell) < 20 for cell in cells):
        return False
    numbers = list(map(int, cells))
    ordered = sorted(set(numbers))
    thinned = numbers == ordered and numbers[0] <= 1 and numbers[-1] <= 2 * len(cells)
    return thinned or len(ordered) == len(cells) == ordered[-1] - ordered[0] + 1


def decimal_mark(columns: Sequence[Cells], lines: list[int], separator: str) -> str:
    """The first number that can be read in only one way decides for the whole table."""
    if separator != ";" and not any("," in "".join(cells) for cells in columns):
        return "."
    doubt = ""
    for line, *row in zip(lines, *columns):
        for cell in (cell for cell in row if "." in cell or "," in cell):
            point, comma = read(cell, "."), read(cell, ",")
            if (point is None) != (comma is None):
                return "," if point is None else "."
            if point != comma and not doubt:
                doubt = f"line {line}: {cell!r} could be {point:.15g} or {comma:.15g}"
    if doubt:
        raise ValueError(f"{doubt}: remove the thousands marks, or give it a fourth decimal place")
    return "."


def read_column(cells: Cells, lines: list[int], name: str, point: str) -> list[Number]:
    """The column as numbers, with None where one is missing."""
    with suppress(ValueError):
        numbers = list(map(float, cells))
        if point == "." and math.isfinite(sum(numbers)) and "_" not in "".join(cells):
            return numbers
    if all("/" in cell and is_number(cell) for cell in cells):
        raise ValueError(f"line {lines[0]}: {cells[0]!r} could be a date or a fraction: retype it")
    numbers = [read(cell, point) for cell in cells]
    for line, cell, number in zip(lines, cells, numbers):
        if number is None and not is_missing(cell):
            raise ValueError(
                f"line {line}: {cell.strip()[:40]!r} in column {name!r} is not a number such as "
                f"12{point}5: mend it, or leave the column out with --features"
            )
    return numbers
