"""The parts of a document. A plain string is a paragraph."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, Union

from gdlite.render.figure import Figure


class Heading(NamedTuple):
    text: str
    level: int = 2
    new_page: bool = False


class Lines(NamedTuple):
    """Lines of working, which keep their breaks."""

    lines: Sequence[str]


class Grid(NamedTuple):
    header: Sequence[str]  # may be empty
    rows: Sequence[Sequence[str]]
    left: int = 0  # how many columns are aligned left; the others hold numbers


class Gallery(NamedTuple):
    """Named figures side by side. With captions, a slider moves through their frames."""

    figures: dict[str, Figure]
    captions: Sequence[str] = ()


class Sketch(NamedTuple):
    """A figure for plain text alone, where it is plotted in characters."""

    figure: Figure


Block = Union[str, Heading, Lines, Grid, Gallery, Sketch]
Document = list[Block]


def labelled(rows: Sequence[tuple[str, str]]) -> Grid:
    return Grid((), rows, left=2)


def abridged(rows: Sequence[Sequence[str]], most: int) -> list[Sequence[str]]:
    """At most so many rows, with dots for those left out of the middle."""
    if len(rows) <= most:
        return list(rows)
    return [*rows[: most - 3], ["…"] * len(rows[0]), *rows[-2:]]
