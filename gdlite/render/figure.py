"""A figure, and its drawing as SVG."""

from __future__ import annotations

import math
import os
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from itertools import groupby
from typing import NamedTuple

from gdlite.numerals import SUPERSCRIPTS, decimal
from gdlite.render import files
from gdlite.render.spelling import clipped, width

Point = tuple[float, float]

WIDTH, LEFT, AREA = 480, 76, (388, 280)  # of the picture, its left margin, and the plotting area
LETTER = 7.2  # the width allowed for one letter
# Okabe and Ito's colours, safe for colour-blind readers; dashes tell them apart in print.
COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9"]
DASHES = ["none", "7 4", "2 3", "10 3 2 3", "4 4"]
INK = -1  # the colour of the text


class Mark(NamedTuple):
    """Points drawn as one kind of: dots, spot, cross, line, thin, pairs, path, tangent, text.

    A spot is a large dot, a path is a line with a dot at each point, and pairs are thin segments.
    """

    kind: str
    points: Sequence[Point]
    label: str = ""  # for the legend; for text, the text itself
    colour: int = 0
    frame: int | None = None  # the one position of a slider at which it shows


class Axis(NamedTuple):
    low: float
    high: float
    log: bool = False

    def place(self, value: float) -> float:
        """From 0 to 1 along the axis. What is far outside is drawn nearer, still out of sight."""
        low, high = self.low, self.high
        if self.log:
            value, low, high = (math.log(max(v, 1e-300)) for v in (value, low, high))
        return min(max((value - low) / (high - low), -200), 200)

    def ticks(self, most: int = 7) -> dict[float, str]:
        """Round values along the axis, with their labels."""
        if self.log:
            first, last = math.ceil(math.log10(self.low)), math.floor(math.log10(self.high))
            if last > first:
                exponents = range(first, last + 1, 1 + (last - first) // most)
                plain = first > -5 and last < 7
                return {
                    10.0**k: decimal(10.0**k) if plain else "10" + str(k).translate(SUPERSCRIPTS)
                    for k in exponents
                }
        power = 10.0 ** math.floor(math.log10((self.high - self.low) / most))
        unit = next(
            power * k for k in (1, 2, 5, 10, 20) if self.high - self.low <= most * k * power
        )
        first, last = math.ceil(self.low / unit), math.floor(self.high / unit)
        digits = len(str(max(abs(first), abs(last)))) + 1
        return {k * unit: _short(k * unit, digits) for k in range(first, last + 1)}


def _short(value: float, digits: int) -> str:
    mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
    scientific = f"{mantissa.rstrip('0').rstrip('.')}e{int(exponent)}"
    usual = decimal(float(f"{mantissa}e{exponent}"), digits)
    return (usual if len(usual) <= max(7, len(scientific)) else scientific).replace("-", "−")


def spanning(values: Sequence[float], margin: float = 0.05, log: bool = False) -> Axis:
    """An axis that holds all these values."""
    low, high = min(values), max(values)
    if log and high > 0:
        low = max(min(value for value in values if value > 0), high * 1e-24)
        ratio = max((high / low) ** margin, 1.05)
        return Axis(low / ratio, high * ratio, log=True)
    pad = max(margin * (high - low), 1e-13 * abs(high)) if high - low > 1e-290 else abs(high) or 1
    return Axis(low - pad, high + pad)


def between(low: float, high: float, count: int = 160) -> list[float]:
    return [low + (high - low) * i / count for i in range(count + 1)]


class Figure(NamedTuple):
    """A picture that shows itself in a notebook, and that `save` writes as SVG."""

    title: str
    x_label: str
    y_label: str
    marks: Sequence[Mark]
    x_axis: Axis | None = None  # by default, whatever holds the marks
    y_axis: Axis | None = None
    ruled: bool = True  # with ticks and a grid

    def axes(self) -> tuple[Axis, Axis]:
        xs, ys = zip(*(point for mark in self.marks for point in mark.points))
        return self.x_axis or spanning(xs), self.y_axis or spanning(ys)

    def save(self, path: str | os.PathLike[str]) -> None:
        files.write(path, self.svg().encode("utf-8", "replace"))

    def svg(self) -> str:
        x_axis, y_axis = self.axes()
        legend, top = _legend(self.marks)
        ticks = y_axis.ticks() if self.ruled else {}
        left = max(LEFT, 36 + round(LETTER * max(map(len, ticks.values()), default=0)))
        left, w, h = (left, LEFT + AREA[0] - left, AREA[1]) if self.ruled else (0, WIDTH, 330)
        parts = [_text(WIDTH / 2, 22, clipped(self.title, 54), 'font-size="15" font-weight="600"')]
        if self.ruled:
            longest = max(map(len, x_axis.ticks().values()))
            for value, label in x_axis.ticks(
                7 if longest < 7 else 4 if longest < 12 else 3
            ).items():
                x = left + w * x_axis.place(value)
                parts += [_rule(x, top, x, top + h), _text(x, top + h + 17, label)]
            for value, label in ticks.items():
                y = top + h - h * y_axis.place(value)
                parts += [_rule(left, y, left + w, y), _text(left - 6, y + 4, label, anchor="end")]
            parts += [
                f'<path d="M{left} {top}v{h}h{w}" fill="none" stroke="currentColor"/>',
                _text(left + w / 2, top + h + 38, clipped(self.x_label, 52)),
                _text(-top - h / 2, 20, clipped(self.y_label, 40), 'transform="rotate(-90)"'),
            ]
        parts.append(f'<svg x="{left}" y="{top}" width="{w}" height="{h}">')  # which clips
        last = max((mark.frame or 0 for mark in self.marks), default=0)
        for mark in self.marks:
            points = [(w * x_axis.place(x), h - h * y_axis.place(y)) for x, y in mark.points]
            shape = _shape(mark, points, self.marks)
            if mark.frame is not None:
                hidden = ' style="display:none"' * (mark.frame != last)
                shape = f'<g data-frame="{mark.frame}"{hidden}>{shape}</g>'
            parts.append(shape)
        height = top + AREA[1] + 50
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" '
            f'width="{WIDTH}" height="{height}" class="figure" role="img" color="#222" '
            f'fill="currentColor" font-family="sans-serif" font-size="13">'
            f"<title>{_escape(self.title)}</title>"
            f'<rect class="paper" width="{WIDTH}" height="{height}" rx="6" fill="#fff"/>'
            f"{legend}{''.join(parts)}</svg></svg>"
        )

    def _repr_svg_(self) -> str:
        return self.svg()

    def __repr__(self) -> str:
        return f"<Figure: {self.title}>"


def series(x_label: str, y_label: str, lines: Mapping[str, Sequence[Point]]) -> Figure:
    """Labelled lines over a count, on a log scale if their heights differ greatly."""
    xs, ys = zip(*(point for points in lines.values() for point in points))
    log = min(ys) >= 0 and max(ys) > 100 * min((y for y in ys if y), default=0)
    y_axis = spanning(ys if log else [0, *ys], log=log)
    marks = [
        Mark(
            "path" if len(line) < 30 else "line",
            [(x, max(y, y_axis.low)) for x, y in line],
            label,
            i,
        )
        for i, (label, line) in enumerate(lines.items())
        if line
    ]
    title, x_axis = f"{y_label} by {x_label}", spanning([0, *xs, 4], 0.03)
    return Figure(title, x_label, y_label + " (log)" * log, marks, x_axis, y_axis)


def _legend(marks: Sequence[Mark]) -> tuple[str, int]:
    """The legend, which stands above the plotting area, and where that area begins."""
    parts, x, y = [], 24.0, 42
    for label, mark in {m.label: m for m in marks if m.label and m.kind != "text"}.items():
        label = clipped(label, 48)
        length = 44 + LETTER * width(label)
        if x + length > WIDTH:
            x, y = 24, y + 18
        sample = [(x + 16, y)] if mark.kind in ("dots", "spot", "cross") else [(x, y), (x + 24, y)]
        parts += [_shape(mark, sample, marks), _text(x + 31, y + 4, label, anchor="start")]
        x += length
    return "".join(parts), y + 16


def _shape(mark: Mark, points: Sequence[Point], others: Sequence[Mark]) -> str:
    colour = "currentColor" if mark.colour == INK else COLOURS[mark.colour % len(COLOURS)]

    def stroke(path: str, size: float, style: str = "") -> str:
        return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{size}" {style}/>'

    if mark.kind == "text":
        return _text(points[0][0], points[0][1] + 4, mark.label, 'font-size="12"')
    places = [f"{x:.1f} {y:.1f}" for x, y in points]
    line, dots = "M" + "L".join(places), "".join(f"M{place}h0" for place in places)
    round_, many = 'stroke-linecap="round"', len(points) > 400
    if mark.kind == "cross":
        return stroke("".join(f"M{place}m-5 -5l10 10m0 -10l-10 10" for place in places), 2)
    if mark.kind in ("dots", "spot"):
        size = 11 if mark.kind == "spot" else 3.5 if many else 6.5
        return stroke(dots, size, round_ + ' opacity=".55"' * many)
    if mark.kind == "pairs":
        line = "".join(f"M{a}L{b}" for a, b in zip(places[::2], places[1::2]))
    if mark.kind in ("thin", "pairs"):
        return stroke(line, 1, f'opacity=".{4 if mark.colour == INK else 6}"')
    rivals = any(other.kind == mark.kind and other.label != mark.label for other in others)
    pattern = DASHES[max(mark.colour, 0) % len(DASHES) * rivals]
    dashes = f'stroke-linejoin="round" stroke-dasharray="{pattern}"'
    if mark.kind == "tangent":  # three points, of which the middle one touches
        return stroke(line, 2) + stroke(f"M{places[len(places) // 2]}h0", 9, round_)
    if mark.kind == "path":
        return stroke(line, 1.5, dashes) + stroke(dots, 2.5 if len(points) > 150 else 5, round_)
    return stroke(line, 2.2, dashes)


def _rule(*ends: float) -> str:
    return '<path d="M{:.1f} {:.1f}L{:.1f} {:.1f}" stroke="#888" opacity=".2"/>'.format(*ends)


def _text(x: float, y: float, text: str, style: str = "", anchor: str = "middle") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" {style}>{_escape(text)}</text>'


def _escape(text: str) -> str:
    return escape("".join(c if c.isprintable() else " " for c in text))


def stretches(points: Sequence[tuple[float, float | None]]) -> Iterator[list[Point]]:
    """The unbroken parts of a curve that is undefined in places."""
    for defined, part in groupby(points, lambda point: point[1] is not None):
        if defined:
            yield [(x, y or 0.0) for x, y in part]
