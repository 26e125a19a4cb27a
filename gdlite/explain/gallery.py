"""Every figure of a fit. The first two share a slider, if it made any updates."""

from __future__ import annotations

from collections.abc import Sequence

from gdlite.common.language import _, paragraph
from gdlite.common.numerals import decimal
from gdlite.exam.landscape import path_in_view
from gdlite.explain.cost_figures import CostPlot, with_path
from gdlite.explain.data_figures import DataPlot, cost_by_step, fitted_curves
from gdlite.explain.equation import EquationWriter
from gdlite.explain.fit import Prediction, shown_cost
from gdlite.fitting.fit import Fit
from gdlite.fitting.stopping import Checkpoint
from gdlite.fitting.surface import hypothesis_at
from gdlite.render.blocks import Document, Gallery, Heading
from gdlite.render.figure import Figure, Mark

EARLY_FRAMES = 25  # the slider stops at each of the first steps, and at up to as many later ones
FRAME_DOTS = 100  # rows drawn in each frame, where there are several features
DIVERGING_MARGIN = 30  # around the data for a diverging line, in multiples of y's range
MAX_TERMS_IN_CAPTION = 6


def gallery(fit: Fit, predictions: Sequence[Prediction] = ()) -> Document:
    """The figures, as blocks of a report."""
    figures = {}
    in_view = [theta for step, theta in fit.path]
    if fit.status == "diverged":
        in_view = path_in_view(in_view, [shown_cost(fit, theta) for theta in in_view])
    else:
        figures["data"] = fitted_curves({"h(x)": fit}, predictions)
    if fit.steps:
        figures["cost"] = cost_by_step(fit)

    frames = slider_frames(fit.path[: len(in_view)])
    if len(fit.theta) > 2:
        moving = "cost"
        positions = [(float(step), shown_cost(fit, theta)) for step, theta in frames]
    else:
        plot = CostPlot(fit, in_view)
        path = [plot.place(theta) for step, theta in fit.path]
        positions = [plot.place(theta) for step, theta in frames]
        moving = "parabola" if len(fit.theta) == 1 else "contours"
        figures[moving] = with_path(plot.figure([]), path, fit.steps)
        if len(fit.theta) == 1:
            figures["tangents"] = plot.tangents(in_view[0])
        else:
            figures["bowl"] = plot.bowl(in_view, fit.steps)
    if not fit.steps:
        return [Gallery(figures)]

    rings = [Mark("ring", [point], _("this step"), frame=i) for i, point in enumerate(positions)]
    pair = {"steps": moving_curve(fit, frames), moving: figures.pop(moving).adding(rings)}
    return [Heading(_("The descent")), Gallery(pair, captions(fit, frames)), Gallery(figures)]


def slider_frames(path: list[Checkpoint]) -> list[Checkpoint]:
    """The checkpoints at which the slider stops: the early ones, some later ones, and the last."""
    *before, last = path
    stride = 1 + len(before[EARLY_FRAMES:]) // EARLY_FRAMES
    return [*before[:EARLY_FRAMES], *before[EARLY_FRAMES::stride], last]


def moving_curve(fit: Fit, frames: list[Checkpoint]) -> Figure:
    """The data, with the curve in each frame of the slider."""
    plot = DataPlot(fit)
    curves = []
    for i, (_step, theta) in enumerate(frames):
        curve = plot.curve(hypothesis_at(fit.surface, theta), FRAME_DOTS)
        curves.append(curve._replace(label=_("h(x) at this step"), frame=i))
    margin = DIVERGING_MARGIN if fit.status == "diverged" else 1
    return plot.figure(_("The fit, step by step"), curves, margin)


def captions(fit: Fit, frames: list[Checkpoint]) -> list[str]:
    """The cost and the equation in each frame of the slider."""
    writer = EquationWriter(fit.surface.reduced)
    texts = []
    for step, theta in frames:
        sentences = [
            _(
                "Step {step:,} of {steps:,}: {name} = {cost}.",
                step=step,
                steps=fit.steps,
                name=fit.asked.convention.name,
                cost=decimal(shown_cost(fit, theta)),
            )
        ]
        if len(theta) <= MAX_TERMS_IN_CAPTION:
            is_optimum = fit.status == "converged" and step == fit.steps
            lines = writer.lines(hypothesis_at(fit.surface, theta), is_optimum)
            equation = " ".join(line.strip() for line in lines)
            sentences.append(_("In the data's units, {equation}.", equation=equation))
        texts.append(paragraph(sentences))
    return texts
