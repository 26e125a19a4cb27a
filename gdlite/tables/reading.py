"""`read_table`: a file through each stage in turn, to a Table or a clear refusal."""

from __future__ import annotations

import math
import re
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, compress, islice
from typing import Any, NamedTuple

from gdlite.common import limits
from gdlite.common.language import Note, _, note
from gdlite.common.typed import listed, one_of, whole
from gdlite.tables import cells, choosing, rows
from gdlite.tables.cells import SAMPLE, Column
from gdlite.tables.choosing import Choice, Wanted
from gdlite.tables.header import Sample, check_first_row, check_not_sideways, find_header
from gdlite.tables.lines import (
    Row,
    Source,
    choose_separator,
    is_ignored,
    line_list,
    split,
    text_lines,
    transposed,
)
from gdlite.tables.table import Table, check_row_count

BLOCK = 500  # rows that are held as separate cells at one time
UNNAMED = ("", "Unnamed: 0")  # what pandas writes above its row labels


class Options(NamedTuple):
    """The keywords of `read_table` that say how to read the rows."""

    target: Choice | None
    features: Wanted | None
    header: int | None
    skip: set[int] | None
    decimal: str | None
    transpose: bool


class Sheet(NamedTuple):
    """A file's cells, before any is parsed as a number."""

    names: list[str]
    has_header: bool
    columns: list[Column]
    lines: Sequence[int]  # the line number of each row
    separator: str
    notes: list[Note]


def read_table(  # noqa: PLR0913 (one keyword for each flag)
    path: Source,
    *,
    target: Choice | None = None,
    features: Wanted | None = None,
    encoding: str = "utf-8",
    header: int | None = None,
    skip: int | str | Iterable[int] | None = None,
    decimal: str | None = None,
    transpose: bool = False,
) -> Table:
    """The table in a text file. Columns go by name or by number, from 1.

    `header` is the line that has the names, or 0 for none. `skip` gives the only lines to leave
    out, such as [8, 9], beside rows with a missing cell; 0 keeps them all. `decimal` is the decimal
    mark, "." or ",". With `transpose`, each variable is a row.
    """
    if header is not None:
        header = whole(header, "--header", 0, limits.ROWS)
    if skip is not None:
        skip = {whole(line, "--skip", 0) for line in listed(skip)} - {0}
    if decimal is not None:
        decimal = one_of(decimal, cells.OTHER_MARK, "--decimal")
    options = Options(target, features, header, skip, decimal, transpose)
    sheet = read_sheet(text_lines(path, encoding), options)
    try:
        return to_table(sheet, options)
    except ValueError as error:
        if not transpose:
            raise
        raise ValueError(
            _("{problem} (under --transpose, a line is a column of the file)", problem=error)
        ) from None


def first_lines(lines: Iterator[str], header: int) -> tuple[list[str], str]:
    """Enough lines to show the layout, and their separator."""
    start = list(islice(lines, header))
    filled = start[-1:]
    for line in lines:
        start.append(line)
        if line.strip() and not is_ignored(line):
            filled.append(line)
        if len(filled) == SAMPLE:
            break
    return start, choose_separator(filled)


def read_sheet(lines: Iterator[str], options: Options) -> Sheet:
    """Split the lines, find the header, and store the rows below it by column."""
    header_line = 0 if options.transpose else options.header or 0
    start, separator = first_lines(lines, header_line)
    ignored: dict[int, str] = {}
    all_rows = split(chain(start, lines), separator, ignored)
    if options.transpose:
        all_rows = transposed(all_rows, separator)
        start = []
    if options.skip:
        all_rows = without_lines(all_rows, options.skip)
    first_rows = list(islice(all_rows, SAMPLE + (options.header or 0)))
    sample = Sample(dict(enumerate(start, 1)), separator, first_rows)
    check_one_variable(ignored)
    header = find_header(sample, options.header)

    notes = []
    if options.skip:
        notes.append(
            note("Left out by --skip: line {lines}.", lines=line_list(sorted(options.skip)))
        )
    titles = [line for line, row in first_rows if header.line != line < header.data[0][0]]
    if titles:
        notes.append(
            note(
                "Passed over as a title or units: line {lines}. --header chooses the names.",
                lines=line_list(titles),
            )
        )
    if options.header is None:
        if options.features is None and not options.transpose:
            check_not_sideways(sample, header)
        notes += check_first_row(header)
    columns, line_numbers = gather(chain(header.data, all_rows), header.width)
    check_one_variable(ignored)
    notes += comment_notes(ignored, separator)

    names = header.names or [""] * header.width
    is_filled = [bool(name) or any(map(str.strip, column)) for name, column in zip(names, columns)]
    if sum(is_filled) < 2:
        raise ValueError(
            _(
                "line {line} has one column, but x and y need one each: "
                "separate them by commas, semicolons, tabs or spaces",
                line=line_numbers[0],
            )
        )
    columns = list(compress(columns, is_filled))  # compress keeps the marked items
    names = list(compress(header.names, is_filled))
    names = names or choosing.names_without_header(len(columns), options.target)
    return Sheet(names, bool(header.names), columns, line_numbers, separator, notes)


def without_lines(all_rows: Iterable[Row], skip: set[int]) -> Iterator[Row]:
    """The rows that --skip does not name."""
    line = 0
    for line, row in all_rows:
        if line not in skip:
            yield line, row
    if max(skip) > line:
        raise ValueError(_("the table ends on line {line}: change --skip", line=line))


def gather(data: Iterator[Row], width: int) -> tuple[list[Column], Sequence[int]]:
    """The columns of these rows, and the line number of each row."""
    columns = [Column() for j in range(width)]
    lines = array("q")
    while block := list(islice(data, BLOCK)):
        for line, row in block:
            if len(row) != width and (len(row) < width or "".join(row[width:]).strip()):
                raise ValueError(
                    _(
                        "line {line} ({cells}) should have {width} cells, but has {count}: "
                        "mend it, or name the line in --skip",
                        line=line,
                        cells=" | ".join(row)[:60],
                        width=width,
                        count=len(row),
                    )
                )
        block_lines, block_rows = zip(*block)
        lines.extend(block_lines)
        check_row_count(len(lines))
        for column, block_cells in zip(columns, zip(*block_rows)):
            column.blocks.append(cells.JOINER.join(block_cells))
    return columns, lines


def check_one_variable(comments: Mapping[int, str]) -> None:
    """Refuse a file in which Octave saved several variables, one below another."""
    starts = [line for line, text in comments.items() if text.startswith("# name:")]
    if len(starts) > 1:
        raise ValueError(
            _("line {line} begins a second saved variable: save them as one matrix", line=starts[1])
        )


def comment_notes(comments: Mapping[int, str], separator: str) -> list[Note]:
    """A note on the comments that look like rows of data."""
    two_numbers = re.compile(rf"\d *[{separator}] *-?\d")
    hidden = [line for line, text in comments.items() if two_numbers.search(text)]
    if not hidden:
        return []
    return [note("Passed over as a comment: line {lines}.", lines=line_list(hidden))]


def to_table(sheet: Sheet, options: Options) -> Table:
    """Parse the numbers, choose the columns, and leave out the rows that are not data."""
    names = [name or f"column {j}" for j, name in enumerate(sheet.names, 1)]
    types = [cells.column_type(column) for column in sheet.columns]
    numeric = [j for j, kind in enumerate(types) if kind == "numbers"]
    mark = options.decimal or find_mark(sheet, numeric)
    values = {j: cells.read_numbers(sheet.columns[j], mark or ".") for j in numeric}
    labels = rows.summary_labels(sheet.columns, values)
    labelled = rows.summary_rows(labels, list(values.values()))
    summaries = labelled if options.skip is None else []

    for j in numeric:
        types[j] = choosing.numeric_type(names[j], rows.present(values[j], labelled))
    if sheet.names[0] in UNNAMED and 0 in numeric:
        types[0] = "labels"
    excluded = {j: kind for j, kind in enumerate(types) if kind != "numbers"}
    used = choosing.choose_columns(names, excluded, options.target, options.features)
    if not mark:
        check_no_marks(sheet, used)
    for j in used:
        if j not in values:  # it was asked for, so the error will show what is in it
            values[j] = cells.read_numbers(sheet.columns[j], mark or ".")
        flag = "--target" if j == used[-1] else "--features"
        choice = options.target if j == used[-1] else options.features
        if choice is None:
            check_not_dates(sheet.columns[j], names[j], flag)
        check_cells(sheet, j, names[j], values[j], summaries, flag)

    columns = [values[j] for j in used]
    if options.skip is None:
        rows.check_no_sums(columns, sheet.lines, labels, summaries)
    check_not_counter(sheet, used, rows.present(columns[0], labelled), options)
    columns, row_notes = rows.complete_rows(columns, sheet.lines, labels, summaries)
    notes = sheet.notes + column_notes(sheet, names, excluded, used, options) + row_notes
    table = Table(columns, [with_unit(names[j], sheet.columns[j]) for j in used], notes)
    table.named = sheet.has_header
    return table


def check_not_counter(sheet: Sheet, used: list[int], first: Any, options: Options) -> None:
    """Refuse the first of several features if its values, `first`, may only count the rows."""
    *features, target = used
    if options.features is not None or len(features) == 1 or features[0] > target:
        return
    if sheet.has_header and choosing.is_numbered_series([sheet.names[j] for j in features]):
        return
    if choosing.counts_rows(first, len(options.skip or [])):
        raise choosing.counter_error(sheet.names, features)


def find_mark(sheet: Sheet, numeric: list[int]) -> str | None:
    """The decimal mark of the numeric columns, or None if it is in doubt."""
    columns = [sheet.columns[j] for j in numeric]
    if sheet.separator == ";" or any(map(cells.may_have_decimal_comma, columns)):
        return cells.decimal_mark(columns)
    return "."


def check_no_marks(sheet: Sheet, used: list[int]) -> None:
    """Refuse a number in use whose value depends on the decimal mark."""
    for i, cell, with_point, with_comma in cells.readings([sheet.columns[j] for j in used]):
        if with_point and with_comma:
            raise ValueError(
                _(
                    "line {line}: {cell!r} could be {with_point:.15g} or {with_comma:.15g}: "
                    "give --decimal . for the first, or --decimal , for the second",
                    line=sheet.lines[i],
                    cell=cell,
                    with_point=with_point,
                    with_comma=with_comma,
                )
            )


def check_not_dates(column: Column, name: str, flag: str) -> None:
    """Refuse a column that holds only a/b."""
    sample = cells.first_cells(column)
    if sample and all(map(cells.SLASHED.fullmatch, sample)):
        raise ValueError(
            _(
                "{cell!r} in column {name!r} could be a date or a fraction: name the column in "
                "{flag} to read fractions, or name others there to leave it out",
                cell=sample[0],
                name=name,
                flag=flag,
            )
        )


def check_cells(
    sheet: Sheet, j: int, name: str, values: Any, summaries: list[int], flag: str
) -> None:
    """Refuse the first cell of column j that is neither a number nor missing."""
    if not rows.nan_rows(values):
        return
    for i, cell in compress(enumerate(sheet.columns[j]), map(math.isnan, values)):
        if cells.is_missing(cell) or i in summaries:
            continue
        places = {"line": sheet.lines[i], "cell": cell.strip()[:40], "name": name}
        if cells.is_number(cell) and cells.sign_of(cell) != cells.unit_of(sheet.columns[j]):
            raise ValueError(
                _(
                    "line {line}: {cell!r} in column {name!r} has another unit than the cells "
                    "above it: write them all in one unit",
                    **places,
                )
            )
        raise ValueError(
            _(
                "line {line}: {cell!r} in column {name!r} is not a number: mend it, name the line "
                "in --skip, or choose another column with {flag} if there is one",
                flag=flag,
                **places,
            )
        )


def column_notes(
    sheet: Sheet, names: list[str], excluded: Mapping[int, str], used: list[int], options: Options
) -> list[Note]:
    """Notes on the columns that were left out, and on a target that was not the obvious one."""
    notes = []
    if options.features is None:
        notes = [choosing.left_out_note(names[j], excluded[j]) for j in excluded if j not in used]
    is_obvious = sheet.has_header and choosing.named_targets(names) == [len(names) - 1]
    if options.target is None and len(names) - len(excluded) > 2 and not is_obvious:
        notes.append(
            note(
                "{name!r} is taken as the target. To choose another, give --target.",
                name=names[used[-1]],
            )
        )
    return notes


def with_unit(name: str, column: Column) -> str:
    """A column's name, with the currency or percent sign of its cells."""
    unit = cells.unit_of(column)
    return name if unit in name else f"{name} ({unit})"
