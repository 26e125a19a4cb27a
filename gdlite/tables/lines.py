"""From a file to rows of cells. The encoding is the user's to name: it is never guessed."""

from __future__ import annotations

import codecs
import csv
import io
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import IO, Any, Union

from gdlite.common import limits
from gdlite.common.files import reason_for
from gdlite.common.language import _
from gdlite.common.typed import plain
from gdlite.tables.cells import SAMPLE, is_number, is_word
from gdlite.tables.table import check_row_count

Source = Union[str, "os.PathLike[str]", IO[Any]]
Row = tuple[int, Sequence[str]]  # a line number, from 1, and the cells on that line

WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # the first bytes of .xlsx and of .xls
USUAL_ENCODINGS = ("utf-8", "gbk", "big5", "cp1252", "utf-16", "utf-16-le", "utf-16-be")
MEGABYTE = 1_000_000
HEADING_LINES = 9  # that a file at the limit of rows may have beside them

ALIGNED = "  "  # two or more spaces, so that a cell may hold single ones
SEPARATORS = ("\t", ";", "|", ",", ALIGNED, " ")  # in a tie, the earlier wins
WIDE_GAP = re.compile(r"\s\s+|\t")

# A line that starts with # or %, unless that is the name of a column or an error of Excel's.
COMMENT = re.compile(r"\s*(#(?!#*[,;\t|]|N/A|[A-Z/0]+[!?])|%(?![,;\t|]))")
# A Markdown fence or rule, the size that pandas prints below a table, or an ARFF declaration.
MARKUP = re.compile(
    r"```|(?=.*(--|==))[-=+|: ]*$|\[\d+ rows x \d+ columns\]|@(relation\s|attribute\s|data$)",
    re.IGNORECASE,
)
MARKUP_STARTS = set("#%`[@-=+|: \t")  # testing these first is faster than the patterns
# Beside ordinary commas, a Chinese comma is a separator only if it stands between numbers.
CHINESE_PUNCTUATION = re.compile(r"((?<!\d)[，、]|[，、](?![-\d]))")


def text_lines(source: Source, encoding: str) -> Iterator[str]:
    """The lines of a file, whatever its line endings, with ASCII digits and separators."""
    content = read_content(source, limits.FILE_BYTES)
    if isinstance(content, str):
        content = content.encode("utf-8", "replace")
        encoding = "utf-8"
    if content.startswith(WORKBOOK_STARTS):
        raise ValueError(
            _(
                "the file is a workbook, which gdlite does not read: open it in your spreadsheet "
                "program, choose File > Save As > CSV UTF-8, and give gdlite that file"
            )
        )
    blank_lines = content.count(b"\n\n") + content.count(b"\n\r\n")
    check_row_count(content.count(b"\n") - blank_lines - HEADING_LINES)
    try:
        for line in io.TextIOWrapper(io.BytesIO(content), encoding):
            if "\0" in line:  # as when UTF-16 is taken for another encoding
                raise encoding_error(encoding)
            yield line if line.isascii() else normalised(line)
    except (UnicodeError, LookupError):
        raise encoding_error(encoding) from None


def read_content(source: Source, most_bytes: int) -> bytes | str:
    """All that a file holds, unless that is past the limit."""
    try:
        if isinstance(source, (str, os.PathLike)):
            with open(source, "rb") as file:
                return read_content(file, most_bytes)
        pieces = [source.read(MEGABYTE)]
        size = len(pieces[0])
        while pieces[-1] and size <= most_bytes:
            pieces.append(source.read(MEGABYTE))
            size += len(pieces[-1])
    except OSError as error:
        raise ValueError(
            _("cannot read {path}: {reason}", path=source, reason=reason_for(error))
        ) from None
    except UnicodeError as error:  # the caller opened it as text
        raise encoding_error(getattr(error, "encoding", "utf-8")) from None
    if size > most_bytes:
        raise ValueError(_("the file is past the limit of {limit:,} bytes", limit=most_bytes))
    nothing = pieces[-1]  # "" or b"", as the file is text or bytes
    return nothing.join(pieces)


def encoding_error(failed: str) -> ValueError:
    """The error for a file that is not text in this encoding."""
    try:
        failed_name = codecs.lookup(failed).name.removesuffix("-sig")
    except LookupError:
        names = ", ".join(USUAL_ENCODINGS)
        return ValueError(_("--encoding {name} is unknown: try {names}", name=failed, names=names))
    others = [name for name in USUAL_ENCODINGS if name != failed_name]
    return ValueError(
        _(
            "the file is not text in the encoding that was tried: save it as CSV UTF-8, "
            "or give --encoding with one of {others}",
            others=", ".join(others),
        )
    )


def normalised(line: str) -> str:
    """A line without byte-order marks, and with ordinary digits and separators."""
    line = line.replace("\ufeff", "")
    if "," not in line:
        return plain(line)
    parts = CHINESE_PUNCTUATION.split(line)  # text, punctuation, text, …
    parts[::2] = [plain(part) for part in parts[::2]]
    return "".join(parts)


def is_ignored(line: str) -> bool:
    """Whether a line is a comment or markup."""
    return bool(COMMENT.match(line) or MARKUP.match(line.strip()))


def choose_separator(lines: list[str]) -> str:
    """The separator that scores best on these lines."""
    return max(SEPARATORS, key=lambda separator: separator_score(lines, separator))


def separator_score(lines: list[str], separator: str) -> tuple[int, int]:
    """The count of rows of the usual width, and then the count of digits in intact cells."""
    widths = []
    data_widths = []
    digits = 0
    with suppress(ValueError):  # the quotes make no sense under this separator
        for _line, row in split(lines, separator, {}):
            if len(row) > 1:
                widths.append(len(row))
                intact = "".join(cell for cell in row if is_intact(cell, separator))
                digit_count = sum(map(str.isdigit, intact))
                if digit_count:
                    data_widths.append(len(row))
                    digits += digit_count
    if not data_widths:
        return 0, len(widths)
    return widths.count(mode(data_widths)), digits


def mode(values: list[int]) -> int:
    """The commonest value, and of equally common ones the greatest."""
    return max(set(values), key=lambda value: (values.count(value), value))


def is_intact(cell: str, separator: str) -> bool:
    """Whether a cell is one number, or one label such as "Room 12".

    In "1,5 120,5", the "5 120" between the commas is halves of two numbers.
    """
    if " " in cell.strip(" %€元"):
        if cell[0].isalpha():
            return separator != ","
        if separator in (",", ALIGNED):
            return False
    return is_number(cell) and not cell.endswith(",")


def split(lines: Iterable[str], separator: str, ignored: dict[int, str]) -> Iterator[Row]:
    """The rows that are not empty. Comments and markup go into `ignored`, by line number."""
    delimiter = "\t" if separator == ALIGNED else separator
    row_end = 0  # the last line of the latest row

    def prepared_lines() -> Iterator[str]:
        for number, line in enumerate(lines, 1):
            starts_row = number == row_end + 1  # and does not continue a quoted cell
            if starts_row and line[:1] in MARKUP_STARTS and is_ignored(line):
                ignored[number] = line
                line = ""
            if separator == " ":
                line = line.replace("\t", " ").strip()
            elif separator == ALIGNED:
                line = WIDE_GAP.sub("\t", line.strip())
            if '"' in line:  # the csv module allows no space after a closing quote
                line = re.sub(rf'" +(?=[{delimiter}]|$)', '"', line)
            yield line

    reader = csv.reader(prepared_lines(), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for row in reader:
            if any(row):
                yield row_end + 1, row
            row_end = reader.line_num
    except csv.Error:
        raise ValueError(
            _("line {line} cannot be read: check its quotes", line=row_end + 1)
        ) from None


def trimmed(row: Sequence[str]) -> Sequence[str]:
    """A row without the empty cells at its end."""
    end = len(row)
    while end and not row[end - 1].strip():
        end -= 1
    return row[:end]


def transposed(rows: Iterable[Row], separator: str) -> Iterator[Row]:
    """The columns, as rows. A shorter line is a title, unless it holds numbers."""
    variables = {}
    for line, row in rows:
        words = list(takewhile(is_word, row))
        if separator == " " and 0 < len(words) < len(row):  # a name such as "Exam score"
            row = [" ".join(words), *row[len(words) :]]
        variables[line] = [row[0].strip(" :="), *row[1:]]
    longest = max((len(trimmed(row)) for row in variables.values()), default=0)
    for line, row in variables.items():
        if len(row) < longest and sum(map(is_number, row[:SAMPLE])) > 1:
            raise ValueError(
                _(
                    "line {line} has {count} cells, where another has {longest}: "
                    "write NA for each value that is missing",
                    line=line,
                    count=len(row),
                    longest=longest,
                )
            )
    columns = zip(*[row for row in variables.values() if len(row) >= longest])
    return ((place, column) for place, column in enumerate(columns, 1) if any(column))


def line_list(lines: Sequence[int]) -> str:
    """Line numbers for a note, cut off after the first eight."""
    shown = ", ".join(map(str, lines[:8]))
    return f"{shown}, …" if len(lines) > 8 else shown
