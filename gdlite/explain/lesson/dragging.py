"""The point that the reader drags over the contours, and its script."""

from __future__ import annotations

import json

from gdlite.common.language import _
from gdlite.explain.lesson.examples import HOUSES, trained
from gdlite.explain.lesson.figures import cost_plot, houses_figure
from gdlite.formulas import h
from gdlite.render.axes import Axis
from gdlite.render.blocks import Gallery
from gdlite.render.figure import Figure, Mark, draw_legend, plotting_area

START = (360, 0)

# Two sliders hold θ, so the keyboard needs nothing more. Dragging sets the sliders.
SCRIPT = """
const [houses, contours] = gallery.querySelectorAll("svg");
const caption = gallery.querySelector("[data-frame]");
const sliders = [slider("θ₀", contourView.x, 2), slider("θ₁", contourView.y, 0.01)];
const [line, errors] = [".line", ".pairs"].map(kind => clipped(houses, kind, houseView));
const spot = clipped(contours, ".spot", contourView);

function slider(name, [low, high], step) {
  const label = document.createElement("label");
  const input = document.createElement("input");
  const min = (Math.ceil(low / step) * step).toFixed(2);
  Object.assign(input, {type: "range", min, max: high, step, oninput: draw});
  label.append(name, input);
  return input;
}
function clipped(svg, kind, {box: [x, y, width, height]}) {
  const inner = document.createElementNS(svg.namespaceURI, "svg");
  const attributes = {x, y, width, height, viewBox: [x, y, width, height].join(" ")};
  for (const name in attributes) inner.setAttribute(name, attributes[name]);
  svg.append(inner);
  return inner.appendChild(svg.querySelector(kind)).firstChild;
}
function pixel({box: [left, top, width, height], x, y}, a, b) {
  const across = left + width * (a - x[0]) / (x[1] - x[0]);
  const down = top + height * (y[1] - b) / (y[1] - y[0]);
  return `${across} ${down}`;
}
function draw() {
  const [theta0, theta1] = sliders.map(input => input.valueAsNumber);
  const h = x => theta0 + theta1 * x;
  const onLine = x => pixel(houseView, x, h(x));
  const J = examples.reduce((sum, [x, y]) => sum + (h(x) - y) ** 2, 0) / (2 * examples.length);
  const bars = examples.map(([x, y]) => `M${pixel(houseView, x, y)}L${onLine(x)}`);
  line.setAttribute("d", "M" + houseView.x.map(onLine).join("L"));
  errors.setAttribute("d", bars.join(""));
  spot.setAttribute("d", `M${pixel(contourView, theta0, theta1)}h0`);
  caption.textContent = `θ₀ = ${theta0}, θ₁ = ${theta1}, J = ${J.toFixed(1)}`;
}
function drag(event) {
  if (!contours.hasPointerCapture(event.pointerId)) return;
  const toPicture = contours.getScreenCTM().inverse();
  const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(toPicture);
  const {box: [left, top, width, height], x, y} = contourView;
  sliders[0].value = x[0] + (x[1] - x[0]) * (at.x - left) / width;
  sliders[1].value = y[1] - (y[1] - y[0]) * (at.y - top) / height;
  draw();
}
contours.onpointerdown = event => {
  contours.setPointerCapture(event.pointerId);
  drag(event);
};
contours.onpointermove = drag;
contours.style = "cursor: crosshair; touch-action: pinch-zoom; user-select: none";
spot.setAttribute("stroke-width", 18);
caption.after(...sliders.map(input => input.parentElement));
sliders.forEach((input, j) => input.value = start[j]);
draw();
"""


def view(figure: Figure) -> dict[str, object]:
    """A figure's plotting area in pixels, and the ends of its axes."""
    legend, top = draw_legend(figure.marks)
    return {"box": plotting_area(figure, top), "x": figure.x_axis[:2], "y": figure.y_axis[:2]}


def draggable_line() -> Gallery:
    """A line with its errors, beside its point on the contours."""
    ends = []
    for x, y in zip(*HOUSES):
        ends += [(x, y), (x, h(START, [1, x]))]
    errors = Mark("pairs", ends, _("errors"), 1)
    houses = houses_figure({"h(x)": START}, Axis(100, 440)).adding([errors])
    spot = Mark("spot", [START], "(θ₀, θ₁)")
    contours = cost_plot(HOUSES, [START, (120, 0.2)]).figure([spot])
    settings = [list(zip(*HOUSES)), START, view(houses), view(contours)]
    return Gallery(
        {"errors": houses, "point": contours},
        captions=[f"θ₀ = {START[0]}, θ₁ = {START[1]}, J = {HOUSES.cost(START):.1f}"],
        introduction=_(
            "Here is one line for the same houses, with its errors as upright bars, and its point "
            "on the contours. J is half the mean of the squares of those bars. The lowest possible "
            "J is {lowest:.1f}.",
            lowest=HOUSES.cost(trained(HOUSES)),
        ),
        task=_(
            "Try it: drag the point over the contours, or use the sliders, until J is below 300."
        ),
        script=f"const [examples, start, houseView, contourView] = {json.dumps(settings)};{SCRIPT}",
    )
