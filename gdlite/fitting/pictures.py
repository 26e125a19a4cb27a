"""Figures of runs: the data with its curves, the cost by step, and the two moving together."""

from __future__ import annotations

import random
from collections.abc import Sequence

from gdlite.fitting.descent import Path
from gdlite.fitting.landscape import Landscape
from gdlite.fitting.run import Run
from gdlite.fitting.summary import cost_text
from gdlite.fitting.terms import Curve
from gdlite.numerals import decimal
from gdlite.render.blocks import Document, Gallery, Heading
from gdlite.render.figure import INK, Axis, Figure, Mark, between, series, spanning

FRAMES, DOTS = 50, 1500


def gallery(run: Run) -> Document:
    run.bowl.factorised()
    path, n = in_view(run), run.bowl.terms.n
    thetas, frames = [theta for _, theta in path], _thinned(path)
    still = {"data": data([run])} if not run.failure else {}
    still.update({"cost": cost_by_step([run])} if run.steps else {})
    if n <= 2:
        land = Landscape(run, thetas)
        track = [Mark("path", list(map(land.place, thetas)), "the descent", 1)] * bool(run.steps)
        name, beside = "parabola" if n == 1 else "contours", land.figure(track)
        spots = [land.place(theta) for _, theta in frames]
        if n == 1:
            still["tangents"] = land.figure(land.tangents(thetas[:3]) + track)
        else:
            still["bowl"] = land.surface(thetas)
    elif run.steps:
        name, beside = "cost", still.pop("cost")
        spots = [(step, max(run.cost_at(theta), beside.axes()[1].low)) for step, theta in frames]
    else:
        return [Gallery(still)]
    if not run.steps:
        return [Gallery({"data": still.pop("data"), name: beside, **still})]
    spots_in_turn = [Mark("spot", [spot], "", 0, i) for i, spot in enumerate(spots)]
    moving = [
        _prediction(run, run.bowl.curve(theta), 100)._replace(label="h(x) at this step", frame=i)
        for i, (_, theta) in enumerate(frames)
    ]
    pair = {
        "steps": _on_data(run, "The fit, step by step", moving),
        name: beside._replace(marks=[*beside.marks, *spots_in_turn]),
    }
    captions = [_caption(run, *frame) for frame in frames]
    return [Heading("The descent"), Gallery(pair, captions), Gallery(still)]


def in_view(run: Run) -> Path:
    """The path, or as much of a diverging one as leaves its start visible."""
    start = max(run.cost_at(run.path[0][1]), run.lowest_cost)
    wild = [i for i, (_, theta) in enumerate(run.path) if run.cost_at(theta) > 60 * start]
    return run.path[: max(wild[0], 2)] if wild and run.failure == "diverged" else run.path


def data(runs: Sequence[Run], labels: Sequence[str] = ("h(x)",)) -> Figure:
    """The data, and the curve that each run ended on."""
    marks = [
        _prediction(run, run.curve, DOTS // len(runs))._replace(label=label, colour=colour)
        for colour, (run, label) in enumerate(zip(runs, labels))
        if not run.failure
    ]
    run = runs[0]
    if len(run.features) == 1 and run.predictions:
        spots = [(float(x), float(y)) for (x,), y in zip(run.queries, run.predictions)]
        marks.append(Mark("spot", spots, "prediction", 1))
    return _on_data(run, "The data and the fit", marks)


def cost_by_step(runs: Sequence[Run], labels: Sequence[str] = ("",), rows: bool = False) -> Figure:
    lines = {}
    for run, label in zip(runs, labels):
        run.bowl.factorised()
        along = run.recipe.rows_visited if rows else int
        lines[label] = [(along(step), run.cost_at(theta)) for step, theta in run.path]
    return series("rows visited" if rows else "update", f"Cost {runs[0].convention.name}", lines)


def _on_data(run: Run, title: str, marks: list[Mark]) -> Figure:
    table = run.table
    spots = [point for mark in marks if mark.kind == "spot" for point in mark.points]
    ys = [min(table.y), max(table.y), *(y for _, y in spots)]
    if len(table.features) > 1:
        axis = spanning(ys, 0.15)
        marks = [Mark("thin", [(end, end) for end in axis[:2]], "a perfect fit", INK), *marks]
        labels = f"actual {table.target}", f"predicted {table.target}"
        return Figure("Predicted against actual", *labels, marks, axis, _holding(ys, marks[1:]))
    dots = [(table.columns[0][i], table.y[i]) for i in _sample(run, DOTS)]
    label = "data" if len(dots) == run.rows else f"{len(dots):,} of {run.rows:,} rows"
    axes = spanning(_span(run)), _holding(ys, marks)
    marks = [Mark("dots", dots, label, INK), *marks]
    return Figure(title, table.features[0], table.target, marks, *axes)


def _holding(ys: list[float], marks: list[Mark]) -> Axis:
    """An axis for the data, with room for curves that do not stray too far from it."""
    low, high, _ = spanning(ys, 1 if marks and marks[0].frame is not None else 0.4)
    return spanning(ys + [min(max(y, low), high) for mark in marks for _, y in mark.points])


def _prediction(run: Run, curve: Curve, most: int) -> Mark:
    """The curve over x or, for several features, its predictions against the actual values."""
    if len(run.features) > 1:
        rows = _sample(run, most)
        values = curve.at([[column[i] for i in rows] for column in run.table.columns])
        return Mark("dots", [(run.table.y[i], float(value)) for i, value in zip(rows, values)])
    xs = between(*_span(run), 200 if curve.terms.degree > 1 else 8)
    return Mark("line", list(zip(xs, map(float, curve.at([xs])))))


def _span(run: Run) -> tuple[float, float]:
    xs = [*run.table.ranges[0], *(float(x) for (x,) in run.queries)]
    xs += [0.0] * (not run.bowl.terms.intercept)
    return (min(xs), max(xs)) if min(xs) < max(xs) else spanning(xs)[:2]


def _sample(run: Run, most: int) -> Sequence[int]:
    return random.Random(0).sample(range(run.rows), min(run.rows, most))


def _thinned(path: Path) -> Path:
    """The frames of a slider: close together at first, where most happens."""
    if len(path) <= FRAMES:
        return path
    spare = len(path) - FRAMES
    return [path[i + round(spare * (i / (FRAMES - 1)) ** 3)] for i in range(FRAMES)]


def _caption(run: Run, step: int, theta: Sequence[float]) -> str:
    values = zip(run.bowl.terms.symbols()[:4], run.bowl.in_data_units(theta))
    parts = [f"{symbol} = {decimal(value, 4)}" for symbol, value in values]
    parts += ["…"] * (len(theta) > 4)
    units = " in the data's units" * (run.bowl.scale != "none")
    cost = f"{run.convention.name} = {cost_text(run.cost_at(theta), run)}"
    return f"Step {step:,} of {run.steps:,}: {cost}, at {', '.join(parts)}{units}"
