"""Reading a table as people save or type it: the clean result, or a message naming the cause."""

from __future__ import annotations

import csv
import io
import os
import re
from collections import Counter
from collections.abc import Iterable
from itertools import compress, islice
from operator import itemgetter
from typing import IO, Any

from gdlite import cells, limits
from gdlite.cells import SAMPLE, Cells, is_number
from gdlite.data import COUNTER, Table, choose_columns, default_names
from gdlite.numerals import counted, exact, plain

Rows = dict[int, Cells]  # by line number

# A comment (unlike a column named # or a cell such as #DIV/0!), a Markdown fence, or a rule.
SKIPPED = re.compile(r"#(?!#*[,;\t|]|N/A|[A-Z/0]+[!?])|```|(?=.*(--|==))[-=+|: ]*$")
ROW_NUMBER_NAMES = {"id", "index", "no", "no.", "#", "序号", "序號"}
TOTAL = re.compile(
    r"((grand |sub)?totaa?l[es]?|sum|s[ou]mm[ae]|gesamt|mean|average|[合小总總] *[计計]|平均值?):?",
    re.I,
)


def read_table(
    path: str | os.PathLike[str] | IO[Any],
    *,
    target: str | int | None = None,
    features: Any = None,
    encoding: str = "utf-8",
) -> Table:
    """The table in a text file. Columns go by name or by number, from 1."""
    try:
        if isinstance(path, io.TextIOBase):
            return parse_table(path.read(), target, features)
        if isinstance(path, (str, os.PathLike)):
            with open(path, "rb") as file:
                return read_table(file, target=target, features=features, encoding=encoding)
        megabytes = iter(lambda: path.read(10**6), b"")
        data = b"".join(islice(megabytes, limits.FILE_BYTES // 10**6 + 1))
        limits.check(len(data), limits.FILE_BYTES, "the file's size in bytes", "take a sample")
        text = data.decode(encoding)
    except OSError as error:
        raise ValueError(f"cannot read {path}: {error.strerror}") from None
    except (UnicodeError, LookupError):
        raise ValueError(
            f"the file is not {encoding} text: save it as CSV UTF-8, or name its encoding, "
            "as in --encoding gbk, --encoding cp1252 or --encoding utf-16"
        ) from None
    del data
    return parse_table(text, target, features)


def parse_points(text: str, target: Any = None, features: Any = None) -> Table:
    """A table typed on one line: "1,1 2,2" or "(1, 1), (2, 2)"."""
    text = " ".join(plain(text).split())
    if not re.search(r"\d,[-.\d]", text):  # in "1,2, 2,3" a space still ends a row
        text = re.sub(" ?, ?", ",", text)
    points = [p.strip(",").split(",") for p in re.findall(r"[^ ;()\[\]]+", text) if p != ","]
    if not points or any(len(point) != max(2, len(points[0])) for point in points):
        raise ValueError('--points needs rows of equal length, x then y, as in "1,2 2,3 3,5"')
    names = default_names(len(points[0]))
    used = choose_columns(names, {}, target, features)
    columns = [[exact(point[j], "each of --points") for point in points] for j in used]
    return Table(columns, [names[j] for j in used])


def parse_table(text: str, target: Any = None, features: Any = None) -> Table:
    notes: list[str] = []
    header, columns, lines, separator = _layout(text, notes)
    names = [name or f"column {j}" for j, name in enumerate(header, 1)]
    names = names or default_names(len(columns))
    unfit = {j: reason for j, c in enumerate(columns) if (reason := cells.why_not_numbers(c))}
    signs = (0 in unfit) + (not header)  # names down the side, and none along the top
    sideways = signs and len(lines) < len(columns) - 2 + signs
    if sideways and features is None and not unfit.keys() - {0}:
        raise ValueError("the table seems typed sideways: put each observation on a row of its own")
    for j, name in enumerate(header):
        if j == 0 and name in ("", "Unnamed: 0"):
            unfit[j] = "holds row labels"
        elif name.casefold() in ROW_NUMBER_NAMES and cells.counts_rows(columns[j]):
            unfit[j] = COUNTER
    used = choose_columns(names, unfit, target, features)
    if features is None:
        notes += [f"Left out: {names[j]!r}, which {unfit[j]}." for j in unfit if j not in used]
    if not header and [column[0] for column in columns] == list(map(str, range(len(columns)))):
        doubt = f"{lines[0]} could be data, or the numbers that pandas gives to unnamed columns"
        if len(lines) > 3 and all("." in cell for column in columns for cell in column[1:]):
            raise ValueError(f"line {doubt}: put names above it, or in its place")
        notes.append(f"Line {doubt}. It is read as data.")
    columns, names = [columns[j] for j in used], [names[j] for j in used]
    point = cells.decimal_mark(columns, lines, separator)
    numbers = [cells.read_column(columns.pop(0), lines, name, point) for name in names]
    if any(None in column for column in numbers):
        complete = [None not in row for row in zip(*numbers)]
        if not any(complete):
            raise ValueError("no rows are left, as each has a missing cell: choose --features")
        gaps = [line for line, whole in zip(lines, complete) if not whole]
        notes.append(f"Left out for a missing cell: {counted(len(gaps), 'row')} ({_lines(gaps)}).")
        numbers = [list(compress(column, complete)) for column in numbers]
    return Table(numbers, names, notes)


def _layout(text: str, notes: list[str]) -> tuple[list[str], list[list[str]], list[int], str]:
    """The header if there is one, the columns, the line number of each row, and the separator."""
    if "\0" in text:
        raise ValueError("the file is not plain text: save it as CSV, or try --encoding utf-16-le")
    lines = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").split("\n")
    limits.check(len(lines) - lines.count("") - 9, limits.ROWS, "the row count", "take a sample")
    sample = list(islice(filter(str.strip, map(_cleaned, lines)), SAMPLE))
    separator = max("\t;|, ", key=lambda separator: _merit(sample, separator))
    rows = _split(map(_cleaned, lines), separator)
    header = _take_header(rows, lines, separator, notes)
    hidden = [i for i, line in enumerate(lines, 1) if line[:1] == "#" and i not in rows]
    if hidden := [i for i in hidden if re.search(rf"\d *[{separator}] *-?\d", lines[i - 1])]:
        notes.append(f"Passed over as a comment: {_lines(hidden)}.")
    del lines
    for line in sorted({*islice(rows, 1), *islice(reversed(rows), 3)}):
        if len(rows) > 1 and any(TOTAL.fullmatch(cell.strip()) for cell in rows[line][:2]):
            notes.append(f"Line {line} sums up the table, so it is left out.")
            del rows[line]
    width = len(header) or _usual(len(_trimmed(row)) for row in islice(rows.values(), SAMPLE))
    for line, row in rows.items():
        if len(row) != width and (len(row) < width or any(row[width:])):
            raise ValueError(
                f"line {line} has {counted(len(row), 'cell')} where {width} are expected "
                f"({separator.join(row)[:60]!r}): mend it, or start it with # to leave it out"
            )
    columns = [list(map(itemgetter(j), rows.values())) for j in range(width)]
    kept = [any(column) or any(header[j : j + 1]) for j, column in enumerate(columns)]
    if sum(kept) < 2:
        raise ValueError(
            f"line {min(rows)} has one column, but x and y need one each: "
            "separate them by commas, semicolons, tabs or spaces"
        )
    return list(compress(header, kept)), list(compress(columns, kept)), list(rows), separator


def _cleaned(line: str) -> str:
    if not line.isascii():  # beside ordinary commas, a Chinese one in words is only punctuation
        parts = re.split(r"((?<!\d)[，、]|[，、](?![-\d]))", line) if "," in line else [line]
        parts[::2] = map(plain, parts[::2])
        line = "".join(parts)
    return "" if SKIPPED.match(line.lstrip()) else line.strip(" ")


def _split(lines: Iterable[str], separator: str, strict: bool = True) -> Rows:
    if separator == " ":
        lines = (line.replace("\t", " ").strip() for line in lines)
    padded, closed = f'" {separator}', f'"{separator}'
    lines = (line.replace(padded, closed) + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    rows: Rows = {}
    try:
        rows.update((reader.line_num, tuple(row)) for row in reader if any(row))
    except csv.Error as error:
        line = max(rows, default=0) + 1
        raise ValueError(f"line {line} cannot be read ({error}): check its quotes") from None
    return rows


def _merit(lines: list[str], separator: str) -> tuple[int, int, int]:
    """The right separator gives many rows of one width, and cuts no number in two."""
    rows = [row for row in _split(lines, separator, strict=False).values() if len(row) > 1]
    widths: Counter[int] = Counter()
    digits = 0
    for row in rows:
        numbers = [c for c in row if is_number(c) and (separator != "," or " " not in c.strip())]
        cut = separator == " " and any(re.search(r"[,;|](\d|$)", c) for c in {*row} - {*numbers})
        if numbers and not cut:
            widths[len(row)] += 1
            digits += sum(map(str.isdigit, "".join(numbers)))
    return max(widths.values(), default=0), digits, 0 if widths else len(rows)


def _take_header(rows: Rows, lines: list[str], separator: str, notes: list[str]) -> list[str]:
    """Remove the header and any titles from the rows, and return the names, if there are any."""
    numbers = {line: sum(map(is_number, rows[line])) for line in islice(rows, SAMPLE)}
    data = [line for line in numbers if numbers[line]] or list(numbers)[1:]
    if len(data) > 1 and cells.heads_by_year([rows[line] for line in data]):
        numbers[data.pop(0)] = 0
    if not data:
        raise ValueError("the table is empty: it has no rows of numbers")
    width = _usual(len(_trimmed(rows[line])) for line in data)
    usual = _usual(numbers[line] for line in data)
    first = next(line for line in data if numbers[line] >= usual)  # surely a row of data
    if len(data) > 1 and _trimmed(rows[data[0]]) == ["", *map(str, range(width - 1))]:
        del rows[data[0]]  # the numbers that pandas gives to unnamed columns
        return ["", *default_names(width - 1)]
    labels = [rows[line][0] for line in data]
    surely_labels = cells.why_not_numbers(labels) or cells.counts_rows(labels)

    def names_in(row: Cells, line: str) -> list[str]:
        """The row as a header, if it has the right width. R and pandas do not name row labels."""
        their_style = line[:1] == '"' or (line[:1] == " " != lines[first - 1][:1])
        labelled = surely_labels or (
            their_style and len({*filter(str.isdigit, labels)}) == len(data)
        )
        options = [row]
        if separator == " " and '"' not in line:  # two spaces may part names that hold one
            options.insert(not their_style, re.split(r"  +|\t", plain(line).strip()))
        for names in map(_trimmed, options):
            if width <= len(names) <= max(width, len(rows[first])):
                return names
            if labelled and 1 < len(names) == width - 1:
                return ["", *names]
        return []

    above = [i for i in numbers if i < first and not numbers[i]]
    above = [i for i in above if not all(map(cells.is_missing, rows[i]))]
    fits = {i: names for i in reversed(above) if (names := names_in(rows[i], lines[i - 1]))}
    if not fits and above and len(_trimmed(rows[above[-1]])) > 1 and separator != " ":
        fits = {above[-1]: _trimmed(rows[above[-1]])}  # the rows will prove ragged
    if fits:
        header = max(fits, key=lambda i: len({*filter(cells.is_name, fits[i])}))
        units = [i for i in above if i > header and all(map(cells.is_unit, rows[i]))]
        names, titles = fits[header], [i for i in numbers if i < header] + units
        del rows[header]
    else:  # NumPy writes its header as a comment
        comment = lines[first - 2][1:] if first > 1 and lines[first - 2][:1] == "#" else ""
        row = _split([comment], separator, strict=False).get(1, ())
        names, titles = [] if any(map(is_number, row)) else names_in(row, comment), above
    for line in titles:
        del rows[line]
    if titles:
        notes.append(f"Passed over as a title or units: {_lines(titles)}.")
    return names


def _trimmed(row: Cells) -> list[str]:
    names = [" ".join(cell.split()) for cell in row]
    while names and not names[-1]:
        names.pop()
    return names


def _usual(values: Iterable[int]) -> int:
    """The commonest value, and of equally common ones the greatest."""
    return max(Counter(values).items(), key=lambda item: item[::-1])[0]


def _lines(lines: list[int]) -> str:
    more = f" and {len(lines) - 8:,} more" if len(lines) > 8 else ""
    return f"line{'s' * (len(lines) > 1)} {', '.join(map(str, lines[:8]))}{more}"
