"""Reading a figure as a person does: where its ink is, measured against its tick labels."""

import math
import re
import unicodedata
from xml.etree import ElementTree

SVG = "{http://www.w3.org/2000/svg}"
BASELINE = 4  # a label stands this far below the height that it names


def tick_value(label):
    if re.fullmatch("10[⁻⁰¹²³⁴-⁹]+", label):
        label = "1e" + unicodedata.normalize("NFKC", label[2:])
    return float(label.replace("−", "-"))


def strokes_of(path):
    """The runs of pixels in an SVG path. A dot or a cross is a run of one."""
    return [
        [(float(x), float(y)) for x, y in re.findall(r"[ML]([-\d.]+) ([-\d.]+)", run)]
        for run in re.findall("M[^M]+", path.get("d"))
    ]


class Ruler:
    """From pixels to values, by the first and last ticks of an axis."""

    def __init__(self, ticks, log=False):
        self.ticks, self.log = ticks, log
        self.offset = int(log and ticks[0][1] == 0)  # a log scale with a 0 is that of 1 + x
        (self.start, first), *_, (end, last) = ticks
        if log:
            first, last = math.log10(first + self.offset), math.log10(last + self.offset)
        self.first, self.per_pixel = first, (last - first) / (end - self.start)

    def value(self, pixel):
        along = self.first + (pixel - self.start) * self.per_pixel
        return 10**along - self.offset if self.log else along

    def pixel(self, value):
        along = math.log10(value + self.offset) if self.log else float(value)
        return self.start + (along - self.first) / self.per_pixel


class Drawing:
    """A figure's SVG. Its marks are found by kind, and come back in the units of the axes."""

    def __init__(self, figure):
        self.root = ElementTree.fromstring(figure.svg())
        self.words = " ".join(text.text or "" for text in self.root.iter(SVG + "text"))
        if figure.ruled:
            y_label = self.root.find(SVG + "text[@transform]")
            x_label = self.root[list(self.root).index(y_label) - 1]
            self.x = Ruler(self.ticks("x", 0), log="(log scale)" in (x_label.text or ""))
            self.y = Ruler(self.ticks("y", BASELINE), log="(log scale)" in (y_label.text or ""))

    def ticks(self, axis, offset):
        labels = self.root.findall(f"{SVG}text[@class='{axis}-tick']")
        return [(float(label.get(axis)) - offset, tick_value(label.text)) for label in labels]

    def groups(self, kind):
        return self.root.findall(f"{SVG}g[@class='{kind}']")

    def values(self, pixels):
        return [(self.x.value(x), self.y.value(y)) for x, y in pixels]

    def dots(self, kind):
        """For each mark of a kind, its dots."""
        return [self.values(run[0] for run in strokes_of(mark[-1])) for mark in self.groups(kind)]

    def lines(self, kind):
        """For each mark of a kind, the corners of its line."""
        return [self.values(sum(strokes_of(mark[0]), [])) for mark in self.groups(kind)]

    def curves(self):
        """The corners of each line and path, in the order drawn."""
        marks = [g for g in self.root.findall(SVG + "g") if g.get("class") in ("line", "path")]
        return [self.values(sum(strokes_of(mark[0]), [])) for mark in marks]

    def at(self, points):
        """What equals the points that are drawn within half a pixel of these."""
        return [Near(self, point) for point in points]

    def is_on(self, point, curve):
        """Whether the curve y = curve(x) passes within half a pixel of a point."""
        x, y = self.x.pixel(point[0]), self.y.pixel(point[1])
        heights = [self.y.pixel(curve(self.x.value(x + shift))) for shift in (-0.5, 0, 0.5)]
        return min(heights) - 0.5 <= y <= max(heights) + 0.5

    def is_level(self, points, height):
        """Whether one contour of height(x, y) passes within a pixel of all the points."""
        lows, highs = [], []
        for x, y in points:
            across, up = self.x.per_pixel, self.y.per_pixel
            around = [height(x + i * across, y + j * up) for i in (-1, 0, 1) for j in (-1, 0, 1)]
            lows.append(min(around))
            highs.append(max(around))
        return max(lows) <= min(highs)


class Near:
    def __init__(self, drawing, point):
        self.drawing, self.point = drawing, tuple(map(float, point))

    def __eq__(self, other):
        rulers = self.drawing.x, self.drawing.y
        return all(
            abs(r.pixel(a) - r.pixel(b)) <= 0.5 for r, a, b in zip(rulers, self.point, other)
        )

    def __repr__(self):
        return f"about {self.point}"
