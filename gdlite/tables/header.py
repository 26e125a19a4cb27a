"""Which line has the column names, and where the data begins.

The header is the line above the numbers that has a name for each column. Other lines there are
titles or units. A table whose first row could be either names or data is refused.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from gdlite.common import limits
from gdlite.common.language import Note, _, note
from gdlite.tables.cells import SAMPLE, column_type, is_missing, is_number, is_word, read
from gdlite.tables.choosing import named_targets
from gdlite.tables.lines import COMMENT, WIDE_GAP, Row, mode, split, trimmed

YEAR = re.compile(r"(19|20)\d\d")


class Sample(NamedTuple):
    """The start of a file."""

    lines: dict[int, str]  # by line number; empty for a transposed table
    separator: str
    rows: list[Row]


class Header(NamedTuple):
    """The column names, and the rows of the sample below them."""

    names: list[str]  # empty if there is no header
    line: int  # 0 if there is no header
    data: list[Row]
    width: int


def find_header(sample: Sample, line: int | None) -> Header:
    """The header on the line that --header gives, or else the one that fits the data."""
    below = [row for row in sample.rows if row[0] > (line or 0)]
    if line and not below:
        raise ValueError(_("there are no rows below line {line}: change --header", line=line))
    data = data_rows(below)
    length = mode([len(row) for number, row in data])
    width = max(len(trimmed(row)) for number, row in data if len(row) == length)
    header = Header([], 0, data, width)
    if line is None:
        header = choose_header(sample, header)
    elif line:
        names = names_on(line, sample, header, is_given=True)
        if not names:
            raise mismatch_error(line, sample, header)
        header = Header(names, line, data, width)
    if not header.names:
        return header
    # Below the header, only a row of units is ignored. Anything else is data, even if faulty.
    first = next(
        number
        for number, row in below
        if number > header.line and (number == data[0][0] or not is_units(row))
    )
    data = [row for row in below if row[0] >= first]
    return Header(header.names, header.line, data, len(header.names))


def data_rows(rows: list[Row]) -> list[Row]:
    """The rows below the last line of text that precedes the first full row of numbers."""
    counts = [sum(map(is_number, row)) for line, row in rows]
    if not any(counts):
        if len(rows) > 1:
            return rows[1:]  # reading the columns will say why they hold no numbers
        raise ValueError(_("the table is empty: it has no rows of numbers"))
    usual = mode([count for count in counts if count])
    first = next(i for i, count in enumerate(counts) if count >= usual)
    while first > 0 and (counts[first - 1] or all(map(is_missing, rows[first - 1][1]))):
        first -= 1
    return rows[first:]


def is_units(row: Sequence[str]) -> bool:
    """Whether a row could give units: it has a word, and nothing like a number."""
    return any(map(is_word, row)) and all(is_word(cell) or is_missing(cell) for cell in row)


def choose_header(sample: Sample, empty: Header) -> Header:
    """The best line above the data that has a name for each column, or else the `empty` header."""
    first = empty.data[0][0]
    above = {line: trimmed(row) for line, row in sample.rows if line < first}
    names = {line: names_on(line, sample, empty) for line in above}

    def score(line: int) -> tuple[bool, int, bool]:
        words = {name for name in names[line] if any(map(str.isalpha, name))}
        has_line_below = line + 1 in above or line + 1 == first
        return bool(named_targets(names[line])), len(words), has_line_below

    fitting = [line for line in names if names[line]]
    if fitting:
        best = max(fitting, key=score)
        return empty._replace(names=names[best], line=best)
    for line, row in reversed(above.items()):
        if len(row) > 1 or named_targets(re.split(r"[\s,;|]", "".join(row))):
            raise mismatch_error(line, sample, empty)
    # NumPy writes its header as a comment, just above the data.
    line = max((n for n, text in sample.lines.items() if n < first and text.strip()), default=0)
    comment = names_on(line, sample, empty) if line not in above else []
    if comment and not any(map(is_number, comment)):
        return empty._replace(names=comment, line=line)
    return empty


def cells_on(line: int, sample: Sample) -> list[str]:
    """The cells on a line, which may be a comment."""
    row = dict(sample.rows).get(line, [])
    text = sample.lines.get(line, "")
    if COMMENT.match(text):
        rows = split([text.replace('"', "").lstrip("#% ")], sample.separator, {})
        row = dict(rows).get(1, [])
    return [" ".join(cell.split()) for cell in row]


def names_on(line: int, sample: Sample, header: Header, is_given: bool = False) -> list[str]:
    """One name for each column, or none if the line does not fit. Row labels get an empty name."""
    names = cells_on(line, sample)
    first, row = header.data[0]
    text = sample.lines.get(line, "")
    first_text = sample.lines.get(first, "")
    # R and pandas print nothing above their row labels.
    is_indented = text.startswith(" " * (len(row[0]) + 1)) and first_text.startswith(row[0])
    if sample.separator.startswith(" ") and is_indented:
        for choice in (names, WIDE_GAP.split(text.strip())):
            if len(choice) == header.width - 1:
                return ["", *choice]
    count = len(trimmed(names))
    if header.width <= len(names) and count <= max(header.width, len(row)):
        return names[: max(header.width, count)]
    has_labels = is_given or is_word(row[0]) or first_text.startswith('"')
    if has_labels and 1 < len(names) == header.width - 1:
        return ["", *names]
    return []


def mismatch_error(line: int, sample: Sample, header: Header) -> ValueError:
    """The error for a line of names that does not fit the columns."""
    count = len(cells_on(line, sample))
    places = {"line": line, "names": count, "first": header.data[0][0], "width": header.width}
    if 1 < count == header.width - 1:
        return ValueError(
            _(
                "line {line} has {names} names, but line {first} has {width} cells. If the first "
                "cell of each row is its label, give --header {line}; if line {line} is a title, "
                "give --header 0; if commas group thousands, remove them",
                **places,
            )
        )
    return ValueError(
        _(
            "line {line} has {names} names, but line {first} has {width} cells, so it could be a "
            "faulty header or a title: mend it, or give --header 0 and choose columns by number",
            **places,
        )
    )


def check_not_sideways(sample: Sample, header: Header) -> None:
    """Refuse a table with more columns than rows, and with names down its side or none at all."""
    rows = [[cell for cell in row if cell.strip()] or [""] for line, row in header.data]
    width = max(map(len, rows))
    line_count = len(rows) + bool(header.names)
    if len(sample.rows) == SAMPLE or not 1 < line_count < width:
        return
    if header.names and column_type(row[0] for row in rows) != "text":
        return
    if width > limits.TERMS:
        raise ValueError(
            _(
                "{count} columns are past the limit of {limit} terms: choose fewer with "
                "--features, or give --transpose if each row is a variable",
                count=width,
                limit=limits.TERMS,
            )
        )
    raise ValueError(
        _(
            "the table seems typed sideways, from line {line}. If each row is a variable, give "
            "--transpose; if each row is an observation, give --header {header}",
            line=header.data[0][0],
            header=header.line,
        )
    )


def check_first_row(header: Header) -> list[Note]:
    """Refuse a first row of data that could well be names; note one that only might be."""
    line, first = header.data[0]
    first = [cell.strip() for cell in trimmed(first)]
    below = [row for number, row in header.data[1:] if len(row) >= len(first)]
    pairs = [pair for pair in zip(first, zip(*below)) if column_type(pair[1]) == "numbers"]
    if not pairs:
        return []
    is_doubtful = len(pairs) > 1 and all(is_year_above(*pair) for pair in pairs)
    notes = []
    if not header.names:
        filled = list(filter(None, first))
        numbers_columns = len(filled) > 1 and filled == [str(j) for j in range(len(filled))]
        if numbers_columns or len(pairs) < len(first):
            is_doubtful |= len(below) > 2 and all(stands_apart(*pair) for pair in pairs)
            notes.append(
                note(
                    "Line {line} is read as data. If it is names, give --header {line}.", line=line
                )
            )
        is_doubtful |= numbers_columns and len(filled) < header.width  # as pandas prints them
        is_doubtful |= any(is_word(cell) for cell, column in pairs)
    if is_doubtful:
        raise ValueError(
            _(
                "line {line} ({cells}) could be names or data: give --header {line} if it is "
                "names, or --header {other} if it is data",
                line=line,
                cells=", ".join(first)[:60],
                other=header.line,
            )
        )
    return notes


def is_year_above(cell: str, column: Sequence[str]) -> bool:
    """Whether a cell is a year, and most of the cells below it are not."""
    years = list(filter(YEAR.fullmatch, column))
    return bool(YEAR.fullmatch(cell)) and len(years) < len(column) / 2


def stands_apart(cell: str, column: Sequence[str]) -> bool:
    """Whether a cell is an integer above decimals, or is farther from them than their range."""
    numbers = [x for x in (read(other, ".") for other in column) if x is not None]
    if not cell.isdecimal() or not numbers:
        return False
    spread = max(numbers) - min(numbers)
    is_near = min(numbers) - spread <= float(cell) <= max(numbers) + spread
    return not is_near or all("." in other for other in column)
