"""A document as Markdown. Its figures are SVG files beside it, since GitHub shows no others."""

from __future__ import annotations

import re
from collections.abc import Sequence
from html import escape
from urllib.parse import quote

from gdlite.render import blocks
from gdlite.render.blocks import Block, Document, Grid

PAGE_BREAK = '<div style="break-before: page"></div>'
ROOM_TO_WORK = "<br>" * 6
ANSWER_LINE = r"\_" * 30


def figure_file(stem: str, name: str) -> str:
    """The file for a figure: report.md has its figure "cost" in report-cost.svg."""
    return f"{stem}-{name}.svg"


def markdown(document: Document, stem: str) -> str:
    """The text of the file stem.md."""
    parts = [block_markdown(block, stem) for block in blocks.unswitched(document)]
    return "\n\n".join(part for part in parts if part) + "\n"


def block_markdown(block: Block, stem: str) -> str:
    """One block. A sketch is left out."""
    if isinstance(block, str):
        return literal(block)
    if isinstance(block, blocks.Heading):
        heading = f"{'#' * block.level} {literal(block.text)}"
        return f"{PAGE_BREAK}\n\n{heading}" if block.new_page else heading
    if isinstance(block, blocks.Lines):
        return fenced(block.lines)
    if isinstance(block, Grid):
        return grid_markdown(block)
    if isinstance(block, blocks.Listing):
        code = fenced([block.signature, *block.code], "python")
        return f"{fenced(block.formulas)}\n\n{code}" if block.formulas else code
    if isinstance(block, blocks.Aside):
        return f"> **{literal(block.label)}**\n>\n> {literal(block.text)}"
    if isinstance(block, blocks.Gallery):
        images = "\n".join(
            f"![{literal(figure.title)}]({quote(figure_file(stem, name))})"
            for name, figure in block.figures.items()
        )
        return f"{literal(block.introduction)}\n\n{images}".strip()
    if isinstance(block, (blocks.Exercise, blocks.Page)):
        return markdown(block.blocks, stem) + "\n" + ending(block)
    return ""


def ending(block: blocks.Exercise | blocks.Page) -> str:
    """An exercise's line to answer on, or a page's footer."""
    if isinstance(block, blocks.Page):
        return f"{literal(block.footer)}\n\n{PAGE_BREAK}"
    room = f"{ROOM_TO_WORK}\n\n" if block.needs_room else ""
    return f"{room}{literal(block.prompt)} {ANSWER_LINE}"


def fenced(lines: Sequence[str], language: str = "") -> str:
    """Lines in a fence that is longer than any run of backticks among them."""
    body = "\n".join(lines)
    longest_run = max((len(run) for run in re.findall("`+", body)), default=0)
    fence = "`" * max(3, longest_run + 1)
    return f"{fence}{language}\n{body}\n{fence}"


def grid_markdown(grid: Grid) -> str:
    """A table. Markdown needs a header, even an empty one."""
    header = grid.header or [""] * len(grid.rows[0])
    rows = [[literal(cell) for cell in row] for row in (header, *grid.rows)]
    rows.insert(1, [":--" if j < grid.left else "--:" for j in range(len(header))])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def literal(text: str) -> str:
    """Text that stays text, whatever signs it holds."""
    one_line = " ".join(text.split())
    return re.sub(r"([\\`*_\[\]|#~$])", r"\\\1", escape(one_line, quote=False))
