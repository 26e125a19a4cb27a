"""Reading a table as people save or type it: the clean result, or a message naming the cause."""

from __future__ import annotations

import csv
import math
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import compress, islice
from operator import itemgetter
from typing import Any, BinaryIO

from gdlite import limits
from gdlite.data import Table, default_names
from gdlite.numerals import NUMERAL, Number, counted, exact, listed, plain

Cells = Sequence[str]
Rows = dict[int, Cells]  # by line number

SAMPLE = 200  # the lines, or cells, that decide what kind of table, or column, this is
MISSING = {"", "?", "na", "n/a", "nan", "#n/a", "<na>"}
COMMENT_OR_RULE = re.compile(r"#(?![,;\t|]|N/A|[A-Z/0]+[!?]|#+[,;\t])|(?=.*(--|==))[-=+|: ]*$")
GROUPED = r"[+-]?(?=[{point}]?\d)([1-9]\d?\d?([{group} ']\d\d\d)+|\d*)([{point}]\d*)?(e[+-]?\d+)?"
NUMBER = {
    point: re.compile(GROUPED.format(point=point, group=group), re.I)
    for point, group in (".,", ",.")
}
NUMBER_LIKE = re.compile(r"\W{0,3}\d|\W+$|[+-]?inf$", re.I)  # "50 m2", "$3" or "9o": not plain text
DATE = re.compile(
    r"\d{1,4}([-/.])\d\d?\1\d|\d{4}(-\d\d$|/0\d$|-?[qw]\d)|\d\d?:\d\d|\d+[年月]"
    r"|\d+[-. ]+(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)",
    re.I,
)
ROW_NUMBER_NAMES = {"id", "index", "no", "no.", "#", "序号", "序號"}
TOTAL = re.compile(r"((grand )?totals?|sum|mean|average|合[计計]|[总總][计計]|平均值?):?", re.I)


def read_table(
    path: str | os.PathLike[str] | BinaryIO,
    *,
    target: str | int | None = None,
    features: Any = None,
    encoding: str = "utf-8",
) -> Table:
    """The table in a text file. Columns go by name or by number, from 1."""
    try:
        if isinstance(path, (str, os.PathLike)):
            with open(path, "rb") as file:
                return read_table(file, target=target, features=features, encoding=encoding)
        data = b"".join(islice(iter(lambda: path.read(10**6), b""), limits.FILE_BYTES // 10**6 + 1))
        limits.check(len(data), limits.FILE_BYTES, "the file's size in bytes", "take a sample")
        text = data.decode(encoding)
    except OSError as error:
        raise ValueError(f"cannot read {path}: {error.strerror}") from None
    except (UnicodeError, LookupError):
        raise ValueError(
            f"the file is not {encoding} text: save it as CSV UTF-8, or name its encoding, "
            "as in --encoding gbk, --encoding cp1252 or --encoding utf-16"
        ) from None
    return parse_table(text, target, features)


def parse_table(text: str, target: Any = None, features: Any = None) -> Table:
    if "\0" in text:
        raise ValueError("the file is not plain text: save it as CSV, or try --encoding utf-16-le")
    typed = re.split("\r\n?|\n", plain(text.lstrip("\ufeff")))
    lines = ["" if COMMENT_OR_RULE.match(line.lstrip()) else line.strip(" ") for line in typed]
    limits.check(len(lines) - lines.count("") - 9, limits.ROWS, "the row count", "take a sample")
    sample = list(islice(filter(str.strip, lines), SAMPLE))
    separator = max("\t;|, ", key=lambda separator: _merit(sample, separator))
    rows = _split(lines, separator)
    names, notes = _take_header(rows, typed, separator)
    for line in list(rows)[:0:-1][:3]:
        if any(TOTAL.fullmatch(cell.strip()) for cell in rows[line][:2]):
            notes.append(f"Line {line} sums up the table, so it is left out.")
            del rows[line]
    return _select(rows, names, notes, separator, target, features)


def parse_points(text: str, target: Any = None, features: Any = None) -> Table:
    """A table typed on one line: "1,1 2,2" or "(1, 1), (2, 2)"."""
    text = re.sub(" ?, ?", ",", " ".join(plain(text).split()))
    points = [point.strip(",").split(",") for point in re.findall(r"[^ ;()\[\]]+", text)]
    points = [point for point in points if point != [""]]
    if not points or any(len(point) != max(2, len(points[0])) for point in points):
        raise ValueError('--points needs rows of equal length, x then y, as in "1,2 2,3 3,5"')
    names = default_names(len(points[0]))
    used = _choose(names, {}, target, features)
    columns = [[exact(point[j], "each of --points") for point in points] for j in used]
    return Table(columns, [names[j] for j in used])


def _split(lines: Iterable[str], separator: str, strict: bool = True) -> Rows:
    if separator == " ":
        lines = (line.replace("\t", " ").strip() for line in lines)
    lines = (line.replace(f'" {separator}', f'"{separator}') + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    rows: Rows = {}
    try:
        rows.update((reader.line_num, tuple(row)) for row in reader if any(row))
    except csv.Error as error:
        line = max(rows, default=0) + 1
        raise ValueError(f"line {line} cannot be read ({error}): check its quotes") from None
    return rows


def _merit(lines: list[str], separator: str) -> tuple[int, int, int]:
    """The right separator gives many rows of one width, with their digits in whole numbers."""
    rows = [row for row in _split(lines, separator, strict=False).values() if len(row) > 1]
    widths: Counter[int] = Counter()
    digits = 0
    for row in rows:
        numbers = [cell for cell in row if _is_number(cell) and " " not in cell.strip()]
        cut = separator == " " and any(re.search(r"[,;|](\d|$)", c) for c in {*row} - {*numbers})
        if numbers and not cut:
            widths[len(row)] += 1
            digits += sum(map(str.isdigit, "".join(numbers)))
    return max(widths.values(), default=0), digits, len(rows)


def _take_header(rows: Rows, typed: list[str], separator: str) -> tuple[list[str], list[str]]:
    """Remove the titles and the header from the rows. Return the names, if any, and notes."""
    counts = {line: sum(map(_is_number, rows[line])) for line in islice(rows, SAMPLE)}
    data = [line for line in counts if counts[line]] or list(counts)[1:]
    if not data:
        raise ValueError("the table is empty: it has no rows of numbers")
    width = _usual(len(_trimmed(rows[line])) for line in data)
    usual = _usual(counts[line] for line in data)
    first = next(line for line in data if counts[line] >= usual)
    if [cell.strip() for cell in rows[data[0]]] == ["", *map(str, range(width - 1))]:
        del rows[data[0]]  # the numbers that pandas gives to columns without names
        return ["", *default_names(width - 1)], []

    def names_in(line: str, cells: Cells) -> list[str]:
        options = [cells, re.split(r"  +|\t", line.strip())] if separator == " " else [cells]
        for names in map(_trimmed, options):
            if len(names) == width or width < len(names) <= len(rows[first]):
                return names
            if 1 < len(names) == width - 1 and _labels([rows[line][0] for line in data]):
                return ["", *names]  # R and pandas give no name to the column of row labels
        return []

    above = [line for line in counts if line < first and not counts[line] and _wordy(rows[line])]
    headers = {line: names_in(typed[line - 1], rows[line]) for line in above}
    header = max(reversed(above), key=lambda line: _name_count(headers[line]), default=0)
    names = headers.get(header, [])
    if not names and above and len(_trimmed(rows[above[-1]])) > 1 and separator != " ":
        header, names = above[-1], _trimmed(rows[above[-1]])  # its rows will prove ragged
    titles = [line for line in counts if names and line < header]
    titles += [
        line
        for line in above
        if not names or (line > header and not any(map(NUMBER_LIKE.match, rows[line])))
    ]
    for line in [*titles, header] if names else titles:
        del rows[line]
    comment = typed[first - 2].lstrip("# ") if first > 1 and typed[first - 2][:1] == "#" else ""
    cells = _split([comment], separator, strict=False).get(1, ())
    if not names and not any(map(_is_number, cells)):
        names = names_in(comment, cells)  # NumPy writes its header as a comment
    return names, [f"Passed over as a title or units: {_lines(titles)}."] if titles else []


def _select(
    rows: Rows, header: list[str], notes: list[str], separator: str, target: Any, features: Any
) -> Table:
    width = len(header) or _usual(len(_trimmed(row)) for row in islice(rows.values(), SAMPLE))
    for line, row in rows.items():
        if len(row) != width and (len(row) < width or any(row[width:])):
            raise ValueError(
                f"line {line} has {counted(len(row), 'cell')} where {width} are expected "
                f"({separator.join(row)[:60]!r}): mend it, or start it with # to leave it out"
            )
    everything = [list(map(itemgetter(j), rows.values())) for j in range(width)]
    kept = [j for j in range(width) if any(everything[j]) or (header and header[j])]
    columns, lines = [everything[j] for j in kept], list(rows)
    if len(columns) < 2:
        raise ValueError(
            f"line {lines[0]} has one column, but x and y need one each: "
            "separate them by commas, semicolons, tabs or spaces"
        )
    names = [header[j] or f"column {i}" for i, j in enumerate(kept, 1)] if header else []
    names = names or default_names(len(columns))
    unfit = {j: reason for j, cells in enumerate(columns) if (reason := _not_numbers(cells))}
    sideways = len(lines) < len(columns) - 1 and (0 in unfit or not header)
    if sideways and features is None and not unfit.keys() - {0}:
        raise ValueError("the table seems typed sideways: put each observation on a row of its own")
    for j, name in enumerate(names):
        if j == 0 and header and header[kept[0]] in ("", "Unnamed: 0"):
            unfit[j] = "holds row labels"
        elif name.casefold() in ROW_NUMBER_NAMES and _counts_rows(columns[j]):
            unfit[j] = "only counts the rows"
    used = _choose(names, unfit, target, features)
    if features is None:
        notes += [f"Left out: {names[j]!r}, which {unfit[j]}." for j in unfit if j not in used]
    columns, names = [columns[j] for j in used], [names[j] for j in used]
    if not header and [cells[0] for cells in columns] == list(map(str, range(width))):
        doubt = f"{lines[0]} could be data, or the numbers that pandas gives to unnamed columns"
        if len(lines) > 3 and all("." in cell for cells in columns for cell in cells[1:]):
            raise ValueError(f"line {doubt}: put names above it, or in its place")
        notes.append(f"Line {doubt}. It is read as data.")
    point = _decimal_mark(columns, lines, separator)
    numbers = [_numbers(cells, lines, name, point) for cells, name in zip(columns, names)]
    if any(None in column for column in numbers):
        complete = [None not in row for row in zip(*numbers)]
        if not any(complete):
            raise ValueError("no rows are left, as each has a missing cell: choose --features")
        gaps = [line for line, whole in zip(lines, complete) if not whole]
        notes.append(f"Left out for a missing cell: {counted(len(gaps), 'row')} ({_lines(gaps)}).")
        numbers = [list(compress(column, complete)) for column in numbers]
    return Table(numbers, names, notes)


def _choose(names: list[str], unfit: dict[int, str], target: Any, features: Any) -> list[int]:
    """The places of the features, and then of the target."""

    def find(wanted: object) -> int:
        key = plain(str(wanted)).strip()
        places = [j for j, name in enumerate(names) if name == key] or [
            j for j, name in enumerate(names) if _loosely(name) == _loosely(key)
        ]
        if len(places) > 1:
            raise ValueError(f"several columns are named {key!r}: give the number of one")
        places = places or [j for j in range(len(names)) if str(j + 1) == key]
        if not places:
            raise ValueError(f"there is no column {key!r}: choose from {', '.join(names)}")
        return places[0]

    last = len(names) - 1 if target is None else find(target)
    if target is None and last in unfit:
        raise ValueError(
            f"the last column, {names[last]!r}, {unfit[last]}: name the column to predict "
            f"with --target (one of {', '.join(names)})"
        )
    if features is not None:
        used = [*map(find, [features] if features in names else listed(features)), last]
        if len(used) < 2 or len(set(used)) < len(used):
            raise ValueError(f"--features must name columns once each, and not {names[last]!r}")
        return used
    others = [j for j in range(len(names)) if j != last]
    used = [j for j in others if j not in unfit]
    used = used or [j for j in others if unfit[j] == "only counts the rows"][:1]
    if not used:
        reasons = ", and ".join(f"{names[j]!r} {unfit[j]}" for j in others)
        raise ValueError(f"no feature is left, as {reasons}: add a column of numbers")
    return [*used, last]


def _decimal_mark(columns: list[list[str]], lines: list[int], separator: str) -> str:
    """The first number that can be read in only one way decides for the whole table."""
    if separator != ";" and not any("," in "".join(cells) for cells in columns):
        return "."
    doubt = ""
    for line, *row in zip(lines, *columns):
        for cell in row:
            if "." in cell or "," in cell:
                point, comma = _read(cell, "."), _read(cell, ",")
                if (point is None) != (comma is None):
                    return "," if point is None else "."
                if point != comma and not doubt:
                    doubt = f"line {line}: {cell!r} could be {point:.15g} or {comma:.15g}"
    if doubt:
        raise ValueError(f"{doubt}: remove the thousands marks, or give it a fourth decimal place")
    return "."


def _numbers(cells: Cells, lines: list[int], name: str, point: str) -> list[Number]:
    """The column as numbers, with None where one is missing."""
    with suppress(ValueError):
        numbers = list(map(float, cells))
        if point == "." and math.isfinite(sum(numbers)) and "_" not in "".join(cells):
            return numbers
    if all("/" in cell and _is_number(cell) for cell in cells):
        raise ValueError(f"line {lines[0]}: {cells[0]!r} could be a date or a fraction: retype it")
    numbers = [_read(cell, point) for cell in cells]
    for line, cell, number in zip(lines, cells, numbers):
        if number is None and not _missing(cell):
            raise ValueError(
                f"line {line}: {cell.strip()[:40]!r} in column {name!r} is not a number such as "
                f"12{point}5: mend it, or leave the column out with --features"
            )
    return numbers


def _read(cell: str, point: str) -> Number:
    cell = cell.strip()
    if NUMBER[point].fullmatch(cell):
        digits = cell.replace("," if point == "." else ".", "").replace(" ", "").replace("'", "")
        number = float(digits.replace(",", "."))
        return number if math.isfinite(number) else None
    return exact(cell) if "/" in cell and len(cell) < 40 and NUMERAL.fullmatch(cell) else None


def _is_number(cell: str) -> bool:
    return _read(cell, ".") is not None or _read(cell, ",") is not None


def _missing(cell: str) -> bool:
    return cell.strip().casefold() in MISSING


def _wordy(row: Cells) -> bool:
    return any(any(map(str.isalpha, cell)) and not _missing(cell) for cell in row)


def _name_count(names: list[str]) -> int:
    return sum(bool(name) and not NUMBER_LIKE.match(name) for name in names) + bool(names)


def _not_numbers(cells: Cells) -> str:
    """Why this is no column of numbers, or nothing. A few slips do not make it text."""
    sample = list(islice((cell.strip() for cell in cells if not _missing(cell)), SAMPLE))
    if not sample:
        return "is empty"
    if 2 * sum(bool(DATE.match(cell)) for cell in sample) > len(sample):
        return "holds dates"
    return "holds text" if 2 * sum(map(bool, map(NUMBER_LIKE.match, sample))) < len(sample) else ""


def _counts_rows(cells: Cells) -> bool:
    """Whether these are row numbers: all of them in any order, or most of them in order."""
    if not all(cell.strip().isdecimal() and len(cell) < 20 for cell in cells):
        return False
    numbers = list(map(int, cells))
    ordered = sorted(set(numbers))
    thinned = numbers == ordered and numbers[0] <= 1 and numbers[-1] <= 2 * len(cells)
    return thinned or len(ordered) == len(cells) == ordered[-1] - ordered[0] + 1


def _labels(cells: Cells) -> bool:
    return bool(_not_numbers(cells)) or _counts_rows(cells)


def _trimmed(row: Cells) -> list[str]:
    cells = [" ".join(cell.split()) for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _loosely(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def _usual(values: Iterable[int]) -> int:
    """The commonest value, and of equally common ones the greatest."""
    return max(Counter(values).items(), key=lambda item: item[::-1])[0]


def _lines(lines: list[int]) -> str:
    more = f" and {len(lines) - 8:,} more" if len(lines) > 8 else ""
    return f"line{'s' * (len(lines) > 1)} {', '.join(map(str, lines[:8]))}{more}"
