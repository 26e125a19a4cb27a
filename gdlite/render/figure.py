"""A figure, and its drawing as SVG."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from html import escape
from typing import NamedTuple

from gdlite.common import files
from gdlite.common.language import _, current_language
from gdlite.render.axes import Axis
from gdlite.render.widths import clipped, width, wrapped

Point = tuple[float, float]

# In pixels. The picture is narrow, so that its text can still be read on a phone.
WIDTH = 420
AREA_LEFT, AREA_WIDTH, AREA_HEIGHT = 70, 338, 260  # the plotting area
BELOW_AREA = 50  # for the ticks and the label of x
LETTER = 7.8  # the width allowed for one column of text
LINE = 19  # the height of a line of text
INK = -1  # the colour of the text; the others count from 0
# Okabe and Ito's colours and a grey, safe for colour-blind readers; dashes help in print.
COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#888888"]
DASHES = ["none", "7 4", "2 3", "10 3 2 3", "4 4"]
DOT_SIZES = {"spot": 11.0, "tangent": 9.0, "dots": 6.5, "path": 5.0}
LINE_WIDTHS = {"line": 2.2, "tangent": 2.0, "path": 1.5, "thin": 1.0, "pairs": 1.0}
SYMBOLS = {"cross": "m-5 -5l10 10m0 -10l-10 10", "ring": "m-8 0a8 8 0 0 0 16 0a8 8 0 0 0 -16 0"}
MANY_DOTS = 200  # more than these are drawn at half the size


class Mark(NamedTuple):
    """Points drawn as one kind of: dots, spot, cross, ring, line, thin, pairs, path, tangent, text.

    A spot is a large dot, a path is a line with a dot at each point, pairs are separate thin
    segments, and a tangent is a line of three points with a spot at the middle one.
    """

    kind: str
    points: Sequence[Point]
    label: str = ""  # for the legend; for text, the text itself
    colour: int = 0
    dashed: bool = False  # in the pattern that goes with its colour
    frame: int | None = None  # the one position of a slider at which it shows


class Box(NamedTuple):
    """A rectangle of the picture, in pixels from its top left corner."""

    left: float
    top: float
    width: float
    height: float


class Figure(NamedTuple):
    """A picture that shows itself in a notebook, and that `save` writes as SVG."""

    title: str
    x_label: str
    y_label: str
    marks: Sequence[Mark]
    x_axis: Axis
    y_axis: Axis
    notes: Sequence[str] = ()  # written below it: its units, and whatever it leaves out
    ruled: bool = True  # with ticks and a grid
    opening_frame: int = -1  # which frame shows until a slider is moved; -1 is the last

    def adding(self, marks: Sequence[Mark], notes: Sequence[str] = ()) -> Figure:
        """A copy with more marks on top, and more notes."""
        return self._replace(marks=[*self.marks, *marks], notes=[*self.notes, *notes])

    def place(self, point: Point) -> Point:
        """A point as shares of the two axes, which span the square from (0, 0) to (1, 1)."""
        return self.x_axis.place(point[0]), self.y_axis.place(point[1])

    def save(self, path: files.Path) -> None:
        """Write it as an SVG file."""
        files.write(path, self.svg().encode("utf-8", "replace"))

    def svg(self) -> str:
        """The text of that file."""
        legend, top = draw_legend(self.marks)
        area = plotting_area(self, top)
        parts = [
            text_at(WIDTH / 2, 22, clipped(self.title, 46), 'font-size="16" font-weight="600"')
        ]
        parts.append(legend)
        if self.ruled:
            parts.append(draw_axes(self, area))
        parts.append(draw_marks(self, area))
        height = top + AREA_HEIGHT + BELOW_AREA
        for note in self.notes:
            for line in wrapped(note, 54):
                parts.append(text_at(12, height + 10, line, 'opacity=".75"', "start"))
                height += LINE
        height += 4
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" '
            f'width="{WIDTH}" height="{height}" class="figure" role="img" color="#222" '
            f'xml:lang="{current_language()}" fill="currentColor" font-family="sans-serif" '
            f'font-size="14"><title>{as_xml(self.title)}</title>'
            f'<rect class="paper" width="{WIDTH}" height="{height}" rx="6" fill="#fff"/>'
            f"{''.join(parts)}</svg>"
        )

    def _repr_svg_(self) -> str:
        """What a notebook shows."""
        return self.svg()

    def __repr__(self) -> str:
        """Its title."""
        return f"<Figure: {self.title}>"


def plotting_area(figure: Figure, top: float) -> Box:
    """Where the marks go: narrower if the ticks of y are long, and everywhere if it has none."""
    if not figure.ruled:
        return Box(0, top, WIDTH, AREA_HEIGHT + BELOW_AREA)
    longest = max(map(width, figure.y_axis.ticks().values()), default=0)
    left = max(AREA_LEFT, 32 + round(LETTER * longest))
    return Box(left, top, AREA_LEFT + AREA_WIDTH - left, AREA_HEIGHT)


def in_pixels(place: Point, area: Box) -> Point:
    """From shares of the two axes to the picture, whose y runs downwards."""
    return area.left + area.width * place[0], area.top + area.height * (1 - place[1])


def draw_axes(figure: Figure, area: Box) -> str:
    """The grid, the ticks and the labels."""
    x_axis, y_axis = figure.x_axis, figure.y_axis
    bottom = area.top + area.height
    longest = max(map(width, x_axis.ticks().values()), default=0)
    room_for = max(3, min(7, 40 // (longest + 1)))
    parts = []
    for value, label in x_axis.ticks(room_for).items():
        x = in_pixels((x_axis.place(value), 0), area)[0]
        parts.append(grid_line((x, area.top), (x, bottom)))
        parts.append(text_at(x, bottom + 17, label, 'class="x-tick"'))
    for value, label in y_axis.ticks().items():
        y = in_pixels((0, y_axis.place(value)), area)[1]
        parts.append(grid_line((area.left, y), (area.left + area.width, y)))
        parts.append(text_at(area.left - 6, y + 4, label, 'class="y-tick"', "end"))
    corner = f"M{area.left} {area.top}v{area.height}h{area.width}"
    parts.append(f'<path d="{corner}" fill="none" stroke="currentColor"/>')
    parts.append(
        text_at(area.left + area.width / 2, bottom + 39, axis_label(figure.x_label, x_axis))
    )
    middle = area.top + area.height / 2
    parts.append(
        text_at(-middle, 18, axis_label(figure.y_label, y_axis), 'transform="rotate(-90)"')
    )
    return "".join(parts)


def axis_label(label: str, axis: Axis) -> str:
    """The label of an axis, which says so if the scale is logarithmic."""
    return _("{label} (log scale)", label=label) if axis.log else clipped(label, 36)


def draw_marks(figure: Figure, area: Box) -> str:
    """The parts of the marks that are in view. Nothing is moved to bring it into view."""
    last_frame = max((mark.frame or 0 for mark in figure.marks), default=0)
    opening_frame = figure.opening_frame % (last_frame + 1)
    parts = []
    for mark in figure.marks:
        places = [figure.place(point) for point in mark.points]
        strokes = []
        if mark.kind in LINE_WIDTHS:
            for stroke in strokes_in_view(mark.kind, places):
                strokes.append([in_pixels(place, area) for place in stroke])
        if mark.kind == "tangent":
            places = places[1:2]
        dots = [in_pixels(place, area) for place in places if is_in_view(place)]
        attributes = f'class="{mark.kind}"'
        if mark.frame is not None:
            attributes += f' data-frame="{mark.frame}"'
        if mark.frame not in (None, opening_frame):
            attributes += ' style="display:none"'
        parts.append(f"<g {attributes}>{draw_mark(mark, strokes, dots)}</g>")
    return "".join(parts)


def draw_legend(marks: Sequence[Mark]) -> tuple[str, int]:
    """The legend, which stands above the plotting area, and where that area begins."""
    by_label = {mark.label: mark for mark in marks if mark.label and mark.kind != "text"}
    parts = []
    x, y = 12.0, 43
    for full_label, mark in by_label.items():
        label = clipped(full_label, 46)
        length = 40 + LETTER * width(label)
        if x + length > WIDTH:
            x, y = 12, y + LINE
        parts.append(draw_mark(mark, [[(x, y), (x + 24, y)]], [(x + 12, y)]))
        parts.append(text_at(x + 31, y + 4, label, anchor="start"))
        x += length
    return "".join(parts), y + 16


def draw_mark(mark: Mark, strokes: list[list[Point]], dots: list[Point]) -> str:
    """A mark's lines and dots, whichever its kind has, from points in pixels."""
    colour = "currentColor" if mark.colour == INK else COLOURS[mark.colour % len(COLOURS)]
    if mark.kind == "text":
        return "".join(text_at(x, y + 4, mark.label) for x, y in dots)
    if mark.kind in SYMBOLS:
        return path("".join(f"M{coordinates(dot)}{SYMBOLS[mark.kind]}" for dot in dots), colour, 2)
    drawing = ""
    if mark.kind in LINE_WIDTHS:
        route = "".join("M" + "L".join(map(coordinates, stroke)) for stroke in strokes)
        drawing += path(route, colour, LINE_WIDTHS[mark.kind], line_style(mark))
    if mark.kind in DOT_SIZES:
        size = DOT_SIZES[mark.kind] / 2 if len(dots) > MANY_DOTS else DOT_SIZES[mark.kind]
        route = "".join(f"M{coordinates(dot)}h0" for dot in dots)  # a dot is a line of no length
        style = 'stroke-linecap="round"'
        if mark.kind == "dots" and len(dots) > MANY_DOTS:  # so that a line shows through them
            style += ' opacity=".35"'
        drawing += path(route, colour, size, style)
    return drawing


def line_style(mark: Mark) -> str:
    """The attributes that make a line faint or dashed."""
    if mark.kind in ("thin", "pairs"):
        return 'opacity=".5"'
    dashes = DASHES[mark.colour % len(DASHES)] if mark.dashed else "none"
    return f'stroke-linejoin="round" stroke-dasharray="{dashes}"'


def is_in_view(point: Point) -> bool:
    """Whether a point is in the unit square, which the axes span."""
    return 0 <= point[0] <= 1 and 0 <= point[1] <= 1


def clip_segment(start: Point, end: Point) -> tuple[Point, Point] | None:
    """The part of a segment that is in the unit square, if any is.

    This is Liang–Barsky clipping. It works in fractions, since an end may be 10¹⁰⁰ squares away.

    >>> clip_segment((0.5, 0.5), (2.5, 1.0))
    ((0.5, 0.5), (1.0, 0.625))
    """
    if is_in_view(start) and is_in_view(end):
        return start, end
    for a, b in zip(start, end):
        if max(a, b) < 0 or min(a, b) > 1 or not abs(a) + abs(b) < float("inf"):
            return None
    origin = [Fraction(value) for value in start]
    change = [Fraction(value) - first for value, first in zip(end, origin)]
    enters, leaves = Fraction(0), Fraction(1)  # as shares of the segment
    for first, distance in zip(origin, change):
        if distance != 0:
            crossings = sorted([-first / distance, (1 - first) / distance])
            enters = max(enters, crossings[0])
            leaves = min(leaves, crossings[1])
    if enters > leaves:
        return None

    def at(share: Fraction) -> Point:
        return float(origin[0] + share * change[0]), float(origin[1] + share * change[1])

    return at(enters), at(leaves)


def strokes_in_view(kind: str, points: Sequence[Point]) -> list[list[Point]]:
    """The unbroken runs of a mark's line that are in view."""
    if kind == "pairs":
        segments = list(zip(points[::2], points[1::2]))
    else:
        segments = list(zip(points, points[1:]))
    strokes: list[list[Point]] = []
    for start, end in segments:
        part = clip_segment(start, end)
        if part and strokes and strokes[-1][-1] == part[0]:
            strokes[-1].append(part[1])
        elif part:
            strokes.append(list(part))
    return strokes


def coordinates(point: Point) -> str:
    """A point as a path writes it."""
    return f"{point[0]:.1f} {point[1]:.1f}"


def path(route: str, colour: str, size: float, style: str = "") -> str:
    """A stroke along a route."""
    return f'<path d="{route}" fill="none" stroke="{colour}" stroke-width="{size}" {style}/>'


def grid_line(start: Point, end: Point) -> str:
    """A faint line across the plotting area."""
    return path(f"M{coordinates(start)}L{coordinates(end)}", "#888", 1, 'opacity=".2"')


def text_at(x: float, y: float, text: str, style: str = "", anchor: str = "middle") -> str:
    """A line of text."""
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" {style}>{as_xml(text)}</text>'


def as_xml(text: str) -> str:
    """Text that stays text: escaped, and without the control characters that XML forbids."""
    return escape("".join(character if character.isprintable() else " " for character in text))
