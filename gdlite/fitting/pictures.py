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
from gdlite.render.figure import INK, Axis, Figure, Mark, Point, between, series, spanning

FRAMES, DOTS = 50, 1500


def gallery(run: Run) -> Document:
    """Every figure of a run. The first two share a slider, if it made any updates."""
    run.bowl.factorised()
    path, n = in_view(run), run.bowl.terms.n
    thetas, frames = [theta for _, theta in path], _frames(run, path) if run.steps else []
    figures = {} if run.failure == "diverged" else {"data": data([run])}
    if run.steps:
        figures["cost"] = cost = cost_by_step([run])
    if n <= 2:
        land, name = Landscape(run, thetas), "parabola" if n == 1 else "contours"
        kind, label = ("path", "the descent") if run.steps else ("spot", "θ")
        track = [Mark(kind, list(map(land.place, thetas)), label, 1)]
        figures[name] = land.figure(track + _in_turn([land.place(at) for _, at in frames]))
        if n == 1:
            figures["tangents"] = land.tangents(thetas[0])
        else:
            figures["bowl"] = land.surface(thetas)
    elif run.steps:
        name, floor = "cost", cost.axes()[1].low
        spots = _in_turn([(step, max(run.cost_at(at), floor)) for step, at in frames])
        figures[name] = cost._replace(marks=[*cost.marks, *spots])
    if not run.steps:
        return [Gallery(figures)]
    moving = [
        _prediction(run, run.bowl.curve(theta), 100)._replace(label="h(x) at this step", frame=i)
        for i, (_, theta) in enumerate(frames)
    ]
    room = 30 if run.failure == "diverged" else 1
    pair = {"steps": _on_data(run, "The fit, step by step", moving, room), name: figures.pop(name)}
    captions = [_caption(run, *frame) for frame in frames]
    return [Heading("The descent"), Gallery(pair, captions), Gallery(figures)]


def in_view(run: Run) -> Path:
    """The path, or as much of a diverging one as leaves its start visible."""
    start = max(run.cost_at(run.path[0][1]), run.lowest_cost)
    wild = [i for i, (_, theta) in enumerate(run.path) if run.cost_at(theta) > 60 * start]
    return run.path[: max(wild[0], 3)] if wild and run.failure == "diverged" else run.path


def data(runs: Sequence[Run], labels: Sequence[str] = ("h(x)",)) -> Figure:
    """The data, and the curve that each run ended on."""
    marks = [
        _prediction(run, run.curve, DOTS // len(runs))._replace(label=label, colour=colour)
        for colour, (run, label) in enumerate(zip(runs, labels))
        if run.failure != "diverged"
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


def _on_data(run: Run, title: str, marks: list[Mark], room: float = 0.5) -> Figure:
    table = run.table
    spots = [point for mark in marks if mark.kind == "spot" for point in mark.points]
    ys = [min(table.y), max(table.y), *(y for _, y in spots)]
    if len(table.features) > 1:
        axis = spanning(ys, 0.15)
        marks = [Mark("thin", [(end, end) for end in axis[:2]], "a perfect fit", INK), *marks]
        labels = f"actual {table.target}", f"predicted {table.target}"
        return Figure(
            "Predicted against actual", *labels, marks, axis, _holding(ys, marks[1:], room)
        )
    dots = [(table.columns[0][i], table.y[i]) for i in _sample(run, DOTS)]
    label = "data" if len(dots) == run.rows else f"{len(dots):,} of {run.rows:,} rows"
    axes = spanning(_span(run)), _holding(ys, marks, room)
    marks = [Mark("dots", dots, label, INK), *marks]
    return Figure(title, table.features[0], table.target, marks, *axes)


def _holding(ys: list[float], marks: list[Mark], room: float) -> Axis:
    """An axis for the data, with room for curves that do not stray too far from it."""
    low, high, _ = spanning(ys, room)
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


def _frames(run: Run, path: Path) -> Path:
    """The stops of a slider: close together at first, and none where nothing more can be seen."""
    unseen = run.bowl.gap(path[0][1]) / 2000
    path = [point for point in path[:-1] if run.bowl.gap(point[1]) >= unseen] + path[-1:]
    count, spare = min(len(path), FRAMES), max(0, len(path) - FRAMES)
    return [path[i + round(spare * (i / (FRAMES - 1)) ** 3)] for i in range(count)]


def _in_turn(points: list[Point]) -> list[Mark]:
    return [Mark("spot", [point], frame=i) for i, point in enumerate(points)]


def _caption(run: Run, step: int, theta: Sequence[float]) -> str:
    values = zip(run.bowl.terms.symbols()[:4], run.bowl.in_data_units(theta))
    parts = [f"{symbol} = {decimal(value, 4)}" for symbol, value in values]
    parts += ["…"] * (len(theta) > 4)
    units = " in the data's units" * (run.bowl.scale != "none")
    cost = f"{run.convention.name} = {cost_text(run.cost_at(theta), run)}"
    return f"Step {step:,} of {run.steps:,}: {cost}, at {', '.join(parts)}{units}"
