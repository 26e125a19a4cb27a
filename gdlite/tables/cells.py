"""Cells and columns of text, and the numbers, missing values, dates and words that they hold."""

from __future__ import annotations

import math
import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from gdlite.common.numerals import Number
from gdlite.common.typed import FRACTION, exact

SAMPLE = 200  # how many rows, or cells, decide the layout of a table, or the type of a column
JOINER = "\0"  # no text file holds this character

MISSING = re.compile(r"|[.?—]|--?|n\.a\.?|#?n/a|nan?|<na>|null|none", re.IGNORECASE)
OTHER_MARK = {".": ",", ",": "."}  # whichever is not the decimal mark groups thousands
SIGNS = "$€£¥￥₩₹₽元円%‰"  # units that a whole column may carry
SIGN = re.compile(f"(?:US|NT|HK|R)?[{SIGNS}]")
SLASHED = re.compile(rf"[+-]?{FRACTION}")
LONGEST_FRACTION = 40  # characters
HUNDREDS = re.compile(r"-?[1-9]\d\d")
THOUSANDS = re.compile(r"-?\d\d?\.\d\d\d")

# A number with a unit or a typing error, such as 50 m2, 3kg, 10² or 9o; but not 1Fam.
MISTYPED = re.compile(
    r"[^\w\s]{0,3}\s?\d[\d.,:/_]*(\s\S+|(?![\d.]*([A-Z][a-z]{2}|st$|nd$|rd$|th$))\S{0,4})|[+-]?inf"
)
DATE_PATTERNS = [
    r"\d{1,4}([-/.])\d\d?\1\d",  # 2024-01-05 and 5/1/24
    r"(19|20)\d\d[-/]\d\d?$",  # 2024/9
    r"\d\d?[-/](19|20)\d\d$",  # 9/2024
    r"\d{4}[- ]?[qwm]\d",  # 2024Q1
    r"(19|20)\d\d(0[1-9]|1[0-2])([0-2]\d|3[01])([t_ ]\d|\d{6}$|$)",  # 20141013T000000
    r"\d\d?:\d\d",  # 9:30
    r"\d+[年月]",
    r"\d+[-. ]+(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)",
]
DATE = re.compile("|".join(DATE_PATTERNS), re.IGNORECASE)


def number_pattern(mark: str) -> re.Pattern[str]:
    """The pattern of a number with this decimal mark."""
    grouped = rf"[1-9]\d?\d?(?:[{OTHER_MARK[mark]} ']\d\d\d)+"
    decimals = rf"[{mark}]\d*"
    digits = rf"(?:{grouped}|\d+)(?:{decimals})?|{decimals}\d"
    return re.compile(rf"[+-]?(?:{digits})(?:[eE][+-]?\d+)?")


NUMBER = {mark: number_pattern(mark) for mark in OTHER_MARK}


def sign_of(cell: str) -> str:
    """The currency or percent sign that a cell has at one end, if it has one.

    >>> sign_of("-$5"), sign_of("2 %"), sign_of("5")
    ('$', '%', '')
    """
    found = SIGN.match(cell.lstrip(" +-")) or SIGN.fullmatch(cell.rstrip()[-1:])
    return found[0] if found else ""


def read(cell: str, mark: str) -> Number | None:
    """The number in a cell, given the decimal mark. Its currency or percent sign is ignored.

    >>> read("$1,204.5", "."), read("1.204,5", ","), read("10²", ".")
    (1204.5, 1204.5, None)
    """
    sign = sign_of(cell)
    if sign:
        cell = re.sub(rf"\s*{re.escape(sign)}\s*", "", cell, count=1)
    cell = cell.strip()
    if NUMBER[mark].fullmatch(cell):
        for grouping in (OTHER_MARK[mark], " ", "'"):
            cell = cell.replace(grouping, "")
        number = float(cell.replace(",", "."))
        return number if math.isfinite(number) else None
    if SLASHED.fullmatch(cell) and len(cell) < LONGEST_FRACTION:
        return exact(cell)
    return None


def is_number(cell: str) -> bool:
    """Whether a cell is a number under either decimal mark."""
    return read(cell, ".") is not None or read(cell, ",") is not None


def is_missing(cell: str) -> bool:
    """Whether a cell stands for a missing value."""
    return bool(MISSING.fullmatch(cell.strip()))


def is_word(cell: str) -> bool:
    """Whether a cell is text: neither missing nor a number, not even a mistyped one.

    >>> is_word("1Fam"), is_word("50 m2"), is_word("NA")
    (True, False, False)
    """
    return not (is_missing(cell) or is_number(cell) or MISTYPED.fullmatch(cell.strip()))


class Column:
    """The cells of one column, in blocks. A block is one string, which takes little memory."""

    def __init__(self) -> None:
        """An empty column."""
        self.blocks: list[str] = []

    def __iter__(self) -> Iterator[str]:
        """Each cell in turn."""
        for block in self.blocks:
            yield from block.split(JOINER)

    def contains(self, text: str) -> bool:
        """Whether this text is in any cell."""
        return any(text in block for block in self.blocks)


def first_cells(column: Iterable[str]) -> list[str]:
    """A sample of the cells that are not missing."""
    present = (cell.strip() for cell in column if not is_missing(cell))
    return list(islice(present, SAMPLE))


def column_type(column: Iterable[str]) -> str:
    """One of empty, dates, text and numbers, by the majority of the cells."""
    sample = first_cells(column)
    if not sample:
        return "empty"
    if len(list(filter(DATE.match, sample))) > len(sample) / 2:
        return "dates"
    if sum(map(is_word, sample)) > len(sample) / 2:
        return "text"
    return "numbers"


def may_have_decimal_comma(column: Column) -> bool:
    """Whether a column has a comma, or hundreds such as 861 beside a number such as 1.200."""
    sample = first_cells(column)
    has_hundreds = any(map(HUNDREDS.fullmatch, sample))
    return column.contains(",") or (has_hundreds and any(map(THOUSANDS.fullmatch, sample)))


def readings(columns: Sequence[Column]) -> Iterator[tuple[int, str, Number | None, Number | None]]:
    """Each cell whose value depends on the decimal mark: its row, its text and its two values."""
    for i, row in enumerate(zip(*columns)):
        for cell in row:
            if "." in cell or "," in cell:
                with_point = read(cell, ".")
                with_comma = read(cell, ",")
                if with_point != with_comma:
                    yield i, cell.strip(), with_point, with_comma


def decimal_mark(columns: Sequence[Column]) -> str | None:
    """The decimal mark of the first number that can be read in only one way, if there is one."""
    for _row, _cell, with_point, with_comma in readings(columns):
        if with_point is None:
            return ","
        if with_comma is None:
            return "."
    return None


def unit_of(column: Column) -> str:
    """The currency or percent sign of the first number in a column."""
    return sign_of(next(filter(is_number, column), ""))


def read_numbers(column: Column, mark: str) -> Any:
    """An array of floats, or a list if there are fractions. What is not a number becomes NaN.

    So does a number whose currency or percent sign differs from that of the first.
    """
    unit = unit_of(column)
    values: Any = [] if column.contains("/") else array("d")
    for block in column.blocks:
        numbers = [] if unit else plain_floats(block, mark)
        values.extend(numbers)
        if not numbers:
            for cell in block.split(JOINER):
                number = read(cell, mark) if sign_of(cell) == unit else None
                values.append(math.nan if number is None else number)
    return values


def plain_floats(block: str, mark: str) -> list[float]:
    """The fast path: the numbers of a block if float() reads them all correctly, or else none."""
    if OTHER_MARK[mark] in block or "_" in block:
        return []
    try:
        numbers = list(map(float, block.replace(mark, ".").split(JOINER)))
    except ValueError:
        return []
    return numbers if math.isfinite(sum(numbers)) else []
