"""A document as plain text, with its figures plotted in characters."""

from __future__ import annotations

import math

from gdlite.render import blocks
from gdlite.render.axes import Axis, between
from gdlite.render.blocks import Block, Document, Grid
from gdlite.render.figure import Figure, Point, axis_label, is_in_view, strokes_in_view
from gdlite.render.spelling import Console, spell
from gdlite.render.widths import clipped, padded, width, wrapped

COLUMNS = 80
PLOT_COLUMNS, PLOT_ROWS = 54, 8
INDENT = "  "
ANY_CONSOLE = Console()


def text(document: Document, console: Console = ANY_CONSOLE) -> str:
    """The blocks, with a blank line between them."""
    parts = []
    for block in document:
        lines = block_lines(block, console)
        if lines:
            parts.append("\n".join(line.rstrip() for line in lines))
    return "\n\n".join(parts)


def block_lines(block: Block, console: Console) -> list[str]:
    """The lines of one block. Figures have none, unless they are sketches."""
    if isinstance(block, (str, blocks.Heading)):
        words = block if isinstance(block, str) else block.text
        return wrapped(spell(words, console), COLUMNS)
    if isinstance(block, blocks.Aside):
        body = wrapped(spell(block.text, console), COLUMNS - 4)
        return [f"{INDENT}! {line}" for line in [spell(block.label, console), *body]]
    if isinstance(block, Grid):
        return grid_lines(block, console)
    if isinstance(block, (blocks.Exercise, blocks.Page)):
        return text(block.blocks, console).split("\n")
    return [INDENT + spell(line, console) for line in fixed_lines(block)]


def fixed_lines(block: Block) -> list[str]:
    """The lines of a block that is not wrapped."""
    if isinstance(block, blocks.Lines):
        return list(block.lines)
    if isinstance(block, blocks.Sketch):
        return sketch(block.figure)
    if isinstance(block, blocks.Listing):
        numbered = enumerate(block.code, block.first_line)
        code = [f"{number:3} │ {line}" for number, line in numbered]
        return [*block.formulas, f"    │ {block.signature}", *code]
    return []


def grid_lines(grid: Grid, console: Console) -> list[str]:
    """A table, aligned by display width. A last column of words wraps if it is too long."""
    rows = [[spell(cell, console) for cell in row] for row in (grid.header, *grid.rows) if row]
    widths = [max(map(width, column)) for column in zip(*rows)]
    last_starts_at = sum(len(INDENT) + column for column in widths[:-1]) + len(INDENT)
    wraps = grid.left >= len(widths) and last_starts_at < COLUMNS / 2
    lines = []
    for row in rows:
        last_cell = wrapped(row[-1], COLUMNS - last_starts_at) if wraps else [row[-1]]
        cells = [*row[:-1], last_cell[0]]
        aligned = [padded(cell, widths[j], on_left=j >= grid.left) for j, cell in enumerate(cells)]
        lines.append(INDENT + INDENT.join(aligned))
        lines += [" " * last_starts_at + more for more in last_cell[1:]]
    return lines


def sketch(figure: Figure) -> list[str]:
    """A figure in characters, with its lines as small dots and its points as large ones."""
    y_axis = figure.y_axis
    small: list[Point] = []
    large: list[Point] = []
    for mark in figure.marks:
        places = [figure.place(point) for point in mark.points]
        if mark.kind == "line":
            for stroke in strokes_in_view("line", places):
                small += filled_in(stroke)
        elif mark.kind in ("dots", "path"):
            large += [place for place in places if is_in_view(place)]
    canvas = [[" "] * PLOT_COLUMNS for _ in range(PLOT_ROWS)]
    for symbol, places in ((".", small), ("•", large)):
        for x, y in places:
            canvas[cell(y, PLOT_ROWS)][cell(x, PLOT_COLUMNS)] = symbol

    ticks = y_axis.ticks(PLOT_ROWS // 2)
    labels = {cell(y_axis.place(value), PLOT_ROWS): label for value, label in ticks.items()}
    margin = max(map(len, labels.values()), default=0)
    lines = []
    for row in reversed(range(PLOT_ROWS)):
        lines.append(labels.get(row, "").rjust(margin) + " │" + "".join(canvas[row]))
    lines[0] += " " + clipped(axis_label(figure.y_label, y_axis), 14)
    lines.append(" " * margin + " └" + ruler(figure.x_axis) + " " + clipped(figure.x_label, 14))
    return lines


def cell(place: float, count: int) -> int:
    """Which of `count` cells a place from 0 to 1 falls in."""
    return max(0, min(count - 1, math.floor(place * count)))


def filled_in(stroke: list[Point]) -> list[Point]:
    """Enough points along a line to leave no cell out."""
    count = 1 + 2 * PLOT_COLUMNS // len(stroke)
    points: list[Point] = []
    for (x1, y1), (x2, y2) in zip(stroke, stroke[1:]):
        points += zip(between(x1, x2, count), between(y1, y2, count))
    return points


def ruler(axis: Axis) -> str:
    """The x axis, with as many of its labels as have room."""
    line = ""
    for value, label in axis.ticks(5).items():
        start = int(axis.place(value) * PLOT_COLUMNS) - len(label) // 2
        if start > len(line) or not line:
            line = line.ljust(start, "─") + label
    return line.ljust(PLOT_COLUMNS, "─")
