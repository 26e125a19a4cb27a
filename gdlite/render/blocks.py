"""The parts of a document. A plain string is a paragraph."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Union

from gdlite.render.figure import Figure


class Heading(NamedTuple):
    """A heading of level 1, 2 or 3."""

    text: str
    level: int = 2
    new_page: bool = False
    key: str = ""  # what a link to it names


class Lines(NamedTuple):
    """Lines of working, which keep their breaks."""

    lines: Sequence[str]


class Verdict(str):
    """The text of a table's cell, which an HTML page gives the colour and the sign of its kind."""

    kind: str  # "right", "wrong" or "unchecked"

    def __new__(cls, text: str, kind: str) -> Verdict:
        """A string that remembers its kind."""
        cell = super().__new__(cls, text)
        cell.kind = kind
        return cell


class Formula(str):
    """A paragraph or a table's cell that an HTML page typesets. Elsewhere it is this text."""


class Remark(str):
    """A paragraph that an HTML page sets in small print."""


class Link(str):
    """The text of a table's cell, which on an HTML page leads to the heading with this key."""

    key: str

    def __new__(cls, text: str, key: str) -> Link:
        """A string that remembers its key."""
        cell = super().__new__(cls, text)
        cell.key = key
        return cell


class Grid(NamedTuple):
    """A table."""

    header: Sequence[str]  # may be empty
    rows: Sequence[Sequence[str]]
    left: int = 0  # how many columns are aligned left; the others hold numbers


class Listing(NamedTuple):
    """Formulas beside the lines of Python that compute them."""

    formulas: Sequence[str]
    signature: str
    code: Sequence[str]
    first_line: int  # of the code


class Aside(NamedTuple):
    """A paragraph that stands out, under a label."""

    label: str
    text: str


class Gallery(NamedTuple):
    """Named figures side by side, on a page. With captions, a slider moves through their frames."""

    figures: dict[str, Figure]
    captions: Sequence[str] = ()
    introduction: str = ""  # a paragraph before the figures, which plain text leaves out with them
    task: str = ""  # something to try with the slider or the script
    slider_label: str = ""
    script: str = ""  # JavaScript of gdlite's own, which finds this block's element in `gallery`


class Switch(NamedTuple):
    """Galleries under buttons that choose one of them. Paper and Markdown show them all."""

    task: str
    galleries: dict[str, Gallery]  # by the label of its button


class Sketch(NamedTuple):
    """A figure for plain text alone, where it is plotted in characters."""

    figure: Figure


class Exercise(NamedTuple):
    """Blocks that stay on one page, with a line to answer on after them."""

    blocks: Document
    prompt: str
    needs_room: bool = True  # to work in, above that line


class Page(NamedTuple):
    """Blocks that have one side of a sheet of paper to themselves."""

    blocks: Document
    footer: str  # in place of the page number


Block = Union[str, Heading, Lines, Grid, Listing, Aside, Gallery, Switch, Sketch, Exercise, Page]
Document = list[Block]


def labelled(rows: Sequence[tuple[str, str]]) -> Grid:
    """Lines that each have a label in front."""
    return Grid((), rows, left=2)


def abridged(rows: Sequence[Sequence[str]], most: int) -> list[Sequence[str]]:
    """At most `most` rows, with dots for those left out of the middle."""
    if len(rows) <= most:
        return list(rows)
    return [*rows[: most - 3], ["…"] * len(rows[0]), *rows[-2:]]


def unswitched(document: Document) -> Iterator[Block]:
    """A document's blocks, with all the galleries of each switch in its place."""
    for block in document:
        yield from block.galleries.values() if isinstance(block, Switch) else [block]


def flattened(document: Document) -> Iterator[Block]:
    """A document's blocks, with the contents of each page, exercise and switch in its place."""
    for block in unswitched(document):
        yield from flattened(block.blocks) if isinstance(block, (Page, Exercise)) else [block]


def named_figures(document: Document) -> Iterator[tuple[str, Figure]]:
    """The figures in a document's galleries, with their names."""
    for block in flattened(document):
        if isinstance(block, Gallery):
            yield from block.figures.items()
