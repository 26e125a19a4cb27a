"""A fit in words."""

from __future__ import annotations

import re
from collections.abc import Sequence
from fractions import Fraction

from gdlite.fitting.descent import safe_rate
from gdlite.fitting.recipe import METHODS
from gdlite.fitting.run import Run
from gdlite.fitting.terms import Curve, Terms
from gdlite.numerals import Number, counted, decimal, exact, just_below, show
from gdlite.render.blocks import Document, Grid, Heading, Lines, abridged, labelled

WHITENED = (
    "The terms are so alike that descent would crawl, so they were whitened (made uncorrelated). "
    "That did most of the work."
)
SUMMED = "The updates follow E, a sum, since a mean would favour the rows of the short last batch."


def document(run: Run) -> Document:
    recipe, table = run.recipe, run.table
    rules = [("Cost", run.convention.formula + f", with m = {run.rows:,}" * run.convention.mean)]
    rules += [("Solved", "XᵀX·θ = Xᵀy")] if recipe.method == "normal" else recipe.rules()
    if run.max_rate and not run.failure and not recipe.decay:
        rules[-1] = ("Rate", f"{rules[-1][1]} (stable below {just_below(run.max_rate)})")
    rules += [("Repeat", run.flags)] * bool(run.flags)
    title = Heading(f"{table.target} against {listing(table.features)}", level=1)
    if run.failure:
        return [title, failure(run), labelled(rules), *run.notes]
    predicted = [
        f"At {place(table.features, query)}, it predicts {table.target} = {decimal(value)}"
        for query, value in zip(run.queries, run.predictions)
    ]
    result = Lines([*equation(run.curve, run), *predicted])
    notes = [" ".join(run.notes)] * bool(run.notes)
    return [title, result, _outcome(run), _parameters(run), labelled(rules), *notes]


def optimum(run: Run) -> Curve:
    return run.curve if run.recipe.method == "normal" else run.bowl.best.curve


def _outcome(run: Run) -> str:
    text = METHODS[run.recipe.method].capitalize()
    if run.recipe.method == "normal":
        text += f" was solved on {counted(run.rows, 'row')}."
    else:
        text += f" {run.status} after {counted(run.steps, 'update')} on {counted(run.rows, 'row')}"
        text += ", short of the optimum." if run.status == "stopped" else "."
    if run.r_squared is None:
        return f"{text} R² is undefined, as {run.table.target} never varies."
    meaning = f"explains {decimal(100 * run.r_squared, 4)}% of the variation in"
    if run.r_squared < -1e-9:
        meaning = "predicts worse than the plain mean of"
    return f"{text} R² = {decimal(round(run.r_squared, 9), 4)}: it {meaning} {run.table.target}."


def _parameters(run: Run) -> Grid:
    raw, normal = run.bowl.best.raw, run.recipe.method == "normal"
    columns = {"": raw.symbols(), "term": raw.labels(run.features)}
    if not normal:
        columns["descent"] = list(map(decimal, _cleaned(run.theta, raw, run)))
    best = run.theta_of(optimum(run))
    columns["optimum"] = list(map(decimal, _cleaned(best, raw, run)))
    if run.curve.terms.number is exact:
        columns["exactly"] = list(map(show, best))
    elif run.bowl.scale != "none" and not run.flags:
        columns["scaled"] = list(map(decimal, run.scaled_theta))
    costs = {"": run.convention.name, "descent": cost_text(run.cost, run)}
    costs["optimum"] = cost_text(run.lowest_cost, run)
    rows = abridged(list(zip(*columns.values())), 14)
    return Grid(list(columns), [*rows, [costs.get(name, "") for name in columns]], left=2)


def cost_text(cost: float, run: Run) -> str:
    """A cost, or 0 where only rounding is left of it."""
    return decimal(cost if cost > run.cost_noise else 0)


def failure(run: Run) -> str:
    recipe, limit = run.recipe, run.max_rate
    text, rate = METHODS[recipe.method].capitalize(), show(recipe.rate)
    scaling = "scale the features (--scale standard)"
    if run.bowl.scale != "none":
        scaling = "whiten the terms (--scale whiten)"
    if run.failure == "diverged":
        text += f" diverged: at the rate {rate} the updates overshoot by more and more. "
        if limit:
            text += f"The largest stable rate is {just_below(limit)}. "
        else:
            text += f"Every rate below {just_below(safe_rate(run.bowl, recipe))} is stable. "
        return text + (
            f"Lower the rate, {scaling}, or leave out --rate to have one chosen. "
            "To watch it happen, run gdlite trace with the same options."
        )
    text += f" is too slow: at the rate {rate} it is far from done after {run.steps:,} updates. "
    if recipe.noisy:
        return text + "Use --method batch, or drop any --order, --decay, --scale and --start."
    if recipe.decay:
        return text + "The decay shrinks the rate too soon: lower --decay, or leave it out."
    if limit and recipe.rate > 0.999 * limit:
        text += f"At the largest stable rate, {just_below(limit)}, it bounces from side to side. "
    elif limit:
        text += f"The largest stable rate is {just_below(limit)}. "
    return text + f"Change the rate, {scaling}, set --steps, or leave out --rate and --scale."


def dependence(run: Run, dependent: Sequence[int]) -> list[str]:
    """Notes on the terms whose θ is held at 0."""
    raw = run.bowl.best.raw
    labels, kinds = raw.labels(run.features), {}
    for j in dependent:
        constant = len(set(run.table.columns[(j - raw.intercept) // raw.degree])) == 1
        kinds[labels[j]] = "constant" if constant else "determined by the terms before"
    return [
        f"θ = 0 for {listing([label for label in kinds if kinds[label] == kind])}: {kind}."
        for kind in sorted(set(kinds.values()))
    ]


def flags(run: Run) -> str:
    """The options that, added to those typed, repeat what was chosen."""
    recipe, start = run.recipe, list(run.path[0][1])
    start[0] += run.bowl.level
    options = {
        "cost": recipe.cost != run.convention and recipe.cost.name,
        "scale": run.bowl.scale,
        "rate": show(recipe.rate),
        "decay": recipe.decay and show(recipe.decay),
        "start": any(start) and ",".join(decimal(value, 17) for value in start),
        "steps": str(run.steps),
    }
    return " ".join(f"--{name} {value}" for name, value in options.items() if value)


def equation(curve: Curve, run: Run) -> list[str]:
    """The curve with enough digits to be used as printed: centred, if its terms would cancel."""
    best, names = run.bowl.best, [n if re.fullmatch(r"\w+", n) else f"({n})" for n in run.features]
    terms = best.raw
    if _digits(curve.theta_for(terms), terms, run) > 9 and terms.intercept:
        centres = [
            round(Fraction(centre), 1 - int(f"{spread:e}".partition("e")[2]))
            for centre, spread in zip(best.standard.centres, best.standard.spreads)
        ]
        terms = terms._replace(centres=centres)
        names = [f"({name} {_signed(-c, 20)})" if c else name for name, c in zip(names, centres)]
    theta = _cleaned(curve.theta_for(terms), terms, run)
    digits = _digits(theta, terms, run)
    parts = [
        (_signed(value, digits) if j else decimal(value, digits))
        + f"·{label}" * (j >= terms.intercept)
        for j, (value, label) in enumerate(zip(theta, terms.labels(names)))
    ]
    lines = [f"{run.table.target} = {parts[0]}"]
    for part in parts[1:]:
        if len(lines[-1]) + len(part) > 76:
            lines.append("   ")
        lines[-1] += f" {part}"
    return lines


def _signed(value: Number, digits: int) -> str:
    return f"{'−' if value < 0 else '+'} {decimal(abs(value), digits)}"


def _reaches(theta: Sequence[Number], terms: Terms, run: Run) -> list[Fraction]:
    """The most that each term adds to a prediction."""
    ends = [[max(high - c, c - low)] for (low, high), c in zip(run.table.ranges, terms.centres)]
    peaks = terms._replace(centres=[0] * len(ends)).columns(ends)
    return [abs(Fraction(value) * Fraction(peak)) for value, (peak,) in zip(theta, peaks)]


def _digits(theta: Sequence[Number], terms: Terms, run: Run) -> int:
    """The digits that keep the rounding below a thousandth of y's deviation."""
    unit = Fraction(run.bowl.best.deviation or run.bowl.best.size or 1)
    return max(6, len(str(int(5000 * sum(_reaches(theta, terms, run)) / unit))))


def _cleaned(theta: Sequence[Number], terms: Terms, run: Run) -> list[Number]:
    """θ with 0 for what is only rounding: 2e-17 would puzzle a reader."""
    noise = 1e-13 * (run.bowl.best.deviation or run.bowl.best.size) * (run.status == "converged")
    return [v if reach > noise else 0 for v, reach in zip(theta, _reaches(theta, terms, run))]


def place(names: Sequence[str], values: Sequence[Number]) -> str:
    return ", ".join(f"{name} = {show(exact(value))}" for name, value in zip(names, values))


def listing(names: Sequence[str]) -> str:
    return ", ".join(names if len(names) <= 5 else [*names[:3], f"and {len(names) - 3} more"])
