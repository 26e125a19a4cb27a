"""A document as plain text."""

from __future__ import annotations

import textwrap

from gdlite.render.blocks import Document, Grid, Heading, Lines, Sketch
from gdlite.render.figure import Figure, between
from gdlite.render.spelling import clipped, spell, width


def text(document: Document, encoding: str = "utf-8") -> str:
    parts = []
    for block in document:
        if isinstance(block, Heading):
            parts.append([spell(block.text, encoding)])
        elif isinstance(block, Lines):
            parts.append(["  " + spell(line, encoding) for line in block.lines])
        elif isinstance(block, Grid):
            parts.append(_aligned(block, encoding))
        elif isinstance(block, Sketch):
            parts.append(["  " + spell(line, encoding) for line in _plot(block.figure)])
        elif isinstance(block, str):
            parts.append(textwrap.wrap(spell(block, encoding), 80, break_on_hyphens=False))
    return "\n\n".join("\n".join(line.rstrip() for line in part) for part in parts)


def _aligned(grid: Grid, encoding: str) -> list[str]:
    rows = [[spell(cell, encoding) for cell in row] for row in (grid.header, *grid.rows) if row]
    widths = [max(map(width, column)) for column in zip(*rows)]

    def padded(cell: str, j: int) -> str:
        space = " " * (widths[j] - width(cell))
        return cell + space if j < grid.left else space + cell

    return ["".join("  " + padded(cell, j) for j, cell in enumerate(row)) for row in rows]


def _plot(figure: Figure, columns: int = 54, rows: int = 8) -> list[str]:
    """The figure in characters: lines as small dots, and points as large ones."""
    x_axis, y_axis = figure.axes()
    cells = {}
    for mark in sorted(figure.marks, key=lambda mark: mark.kind != "line"):
        points = [(x_axis.place(x), y_axis.place(y)) for x, y in mark.points]
        if mark.kind == "line":
            pieces = zip(points, points[1:])
            count = 1 + 2 * columns // len(points)
            points = [p for a, b in pieces for p in zip(*(between(*z, count) for z in zip(a, b)))]
        if mark.kind in ("line", "dots", "path"):
            symbol = "." if mark.kind == "line" else "•"
            cells.update({(x * columns // 1, y * rows // 1): symbol for x, y in points})
    labels = {y_axis.place(v) * rows // 1: label for v, label in y_axis.ticks(rows // 2).items()}
    margin = max(map(len, labels.values()), default=0)
    lines = [
        f"{labels.get(y, ''):>{margin}} │" + "".join(cells.get((x, y), " ") for x in range(columns))
        for y in reversed(range(rows))
    ]
    scale = ""
    for value, label in x_axis.ticks(5).items():
        start = int(x_axis.place(value) * columns) - len(label) // 2
        scale = scale.ljust(start, "─") + label if start > len(scale) or not scale else scale
    lines[0] += f" {clipped(figure.y_label, 14)}"
    return [*lines, f"{'':{margin}} └{scale.ljust(columns, '─')} {clipped(figure.x_label, 14)}"]
