"""A fit in words."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from gdlite.common.language import _, paragraph
from gdlite.common.numerals import Number, Numbers, decimal, is_exact, just_below, show
from gdlite.explain import notation
from gdlite.explain.equation import EquationWriter
from gdlite.fitting import hyperparameters
from gdlite.fitting.descent import eta_for
from gdlite.fitting.features import feature_of, theta_symbols
from gdlite.fitting.fit import (
    Fit,
    cost_at,
    cost_rounding_error,
    in_data_units,
    max_rate,
    minimum_cost,
)
from gdlite.fitting.reduction import optimum
from gdlite.fitting.scaling import is_constant
from gdlite.fitting.stability import convergence, safe_rate
from gdlite.fitting.stopping import stochastic_tolerance
from gdlite.fitting.surface import distance_to_optimum, table_rows
from gdlite.formulas import Vector
from gdlite.render.blocks import Document, Grid, Heading, Lines, abridged, labelled

MAX_TERMS_LISTED = 14
THETA_TOLERANCE = 0.01  # relative: a θⱼ any farther from the optimum's has not reached it
LARGE_X = 10  # a term whose root mean square is larger holds the intercept back
FLOAT_DIGITS = 15
LONGEST_FRACTION = 60  # characters; a longer exact θⱼ goes below the table, on a line of its own


class Prediction(NamedTuple):
    """The features of a point, and h there."""

    point: Numbers
    value: Number


def title(fit: Fit) -> Heading:
    """What is fitted against what."""
    table = fit.table
    features = notation.some_names(table.features)
    return Heading(_("{target} against {features}", target=table.target, features=features), 1)


def summary(fit: Fit, predictions: Sequence[Prediction]) -> Document:
    """Everything below the title and the sketch."""
    table = fit.table
    limit = max_rate(fit.surface, fit.options)
    closing: Document = [labelled(rules(fit, limit))]
    sentences = notes(fit)
    if sentences:
        closing.append(paragraph(sentences))
    if fit.failed:
        return [failure(fit), *closing]

    writer = EquationWriter(fit.surface.reduced)
    lines = writer.lines(fit.hypothesis, is_optimum=fit.status == "converged")
    for point, value in predictions:
        lines.append(
            _(
                "At {point}, it predicts {target} = {value}",
                point=notation.point_text(table.features, point),
                target=table.target,
                value=decimal(value),
            )
        )
    outcome = paragraph([*how_it_ended(fit, writer, why_it_stopped_short), how_well_it_fits(fit)])
    return [Lines(lines), outcome, *parameters(fit, writer), *closing]


def rules(fit: Fit, limit: float | None) -> list[tuple[str, str]]:
    """The cost, the update and the rate, and the flags that repeat the chosen settings."""
    lines = [notation.cost_rule(fit.asked.convention, fit.asked.m)]
    if fit.asked.method == "normal":
        return [*lines, (_("Solved"), "XᵀX·θ = Xᵀy")]
    lines += notation.descent_rules(fit.options)
    if limit and not fit.failed and not fit.options.decay:
        label, rate = lines.pop()
        lines.append(
            (label, _("{rate} (stable below {limit})", rate=rate, limit=just_below(limit)))
        )
    if flags(fit):
        lines.append((_("Repeat"), flags(fit)))
    return lines


def how_it_ended(fit: Fit, writer: EquationWriter, advice: Callable[[Fit], str]) -> list[str]:
    """The status in words and, for a run that stopped short, why, and the advice on what to do."""
    rows = notation.row_count(fit.asked.m)
    if fit.asked.method == "normal":
        return [_("The normal equation was solved on {rows}.", rows=rows)]
    places = {
        "method": notation.method_name(fit.asked.method),
        "updates": notation.update_count(fit.steps),
        "rows": rows,
    }
    converged = _("{method} converged after {updates} on {rows}.", **places)
    if fit.status == "converged" and not fit.options.is_stochastic:
        return [converged]

    # The cost alone can mislead: a θⱼ that hardly changes the predictions may still be far off.
    distance = distance_to_optimum(fit.surface, fit.path[-1].theta)
    is_near = distance <= stochastic_tolerance(fit.surface.reduced)
    lagging = lagging_parameters(fit, writer)
    reasons = []
    if is_near and lagging:
        reasons.append(
            _("The cost is almost at its minimum, but {symbol} is still off.", symbol=lagging[0])
        )
    hessian = fit.surface.hessian
    has_large_x = any(row[j] > LARGE_X**2 * hessian[0][0] for j, row in enumerate(hessian))
    if "θ₀" in lagging and has_large_x:
        reasons.append(
            _(
                "The intercept lags because its gradient multiplies each error by 1, and not by a "
                "large x: a learning rate small enough for x barely moves θ₀."
            )
        )
    if fit.status == "converged":
        return [converged, *reasons]
    if is_near and not lagging:
        return [_("{method} stopped after {updates} on {rows}, very near the optimum.", **places)]
    stopped = _("{method} stopped after {updates} on {rows}, short of the optimum.", **places)
    return [stopped, *reasons, advice(fit)]


def lagging_parameters(fit: Fit, writer: EquationWriter) -> list[str]:
    """The symbols of the θⱼ that have not reached the optimum, if that is unique."""
    reduced = fit.surface.reduced
    if reduced.factors.dependent:
        return []
    best = shown_optimum(fit, writer)
    lagging = []
    for symbol, value, target in zip(theta_symbols(reduced.raw), fit.theta, best):
        size = abs(target) or 1  # nothing is within 1% of 0
        if abs(value - target) > THETA_TOLERANCE * size:
            lagging.append(symbol)
    return lagging


def why_it_stopped_short(fit: Fit) -> str:
    """What holds a run back, and the flags that help."""
    is_slow = hyperparameters.is_ill_conditioned(fit.surface, fit.options)
    if is_slow and fit.surface.scale == "none":
        return _(
            "The cost is a narrow valley, so descent crawls along it: scale the features "
            "(--scale standard), or give it more steps."
        )
    if is_slow:
        return _(
            "The terms are so alike that descent crawls: whiten them (--scale whiten), "
            "or give it more steps."
        )
    if fit.options.is_stochastic and not fit.options.decay:
        return _(
            "Give it more steps. If the cost has stopped falling, the updates jitter around the "
            "optimum: lower the rate, or add --decay 0.1."
        )
    limit = max_rate(fit.surface, fit.options)
    if limit and not fit.options.decay and (fit.options.rate or 0) > 0.95 * limit:
        return _("So near the stable limit it bounces from side to side: lower the rate.")
    return _("It ran out of steps: give it more.")


def how_well_it_fits(fit: Fit) -> str:
    """R² in words."""
    target = fit.table.target
    share = fit.r_squared
    if share is None:
        return _("R² is undefined, as {target} never varies.", target=target)
    share = round(share, 9)
    if share < 0:
        return _(
            "R² = {value}: it predicts worse than the plain mean of {target}.",
            value=decimal(share, 4),
            target=target,
        )
    return _(
        "R² = {value}: it explains {percent}% of the variation in {target}.",
        value=decimal(share, 4),
        percent=decimal(100 * share, 4),
        target=target,
    )


def optimum_theta(fit: Fit) -> list[Number]:
    """The least-squares θ, in the data's units."""
    if fit.asked.method == "normal":
        return fit.theta
    return in_data_units(fit.surface, optimum(fit.surface.reduced))


def shown_optimum(fit: Fit, writer: EquationWriter) -> list[Number]:
    """The least-squares θ, with 0 for what is only rounding."""
    best = optimum_theta(fit)
    if is_exact(best):
        return best
    return writer.cleaned(best, fit.surface.reduced.raw, is_optimum=True)


def parameters(fit: Fit, writer: EquationWriter) -> Document:
    """Each θⱼ and the cost: as descent left them, and at the optimum."""
    raw = fit.surface.reduced.raw
    symbols = theta_symbols(raw)
    labels = notation.term_labels(raw, fit.table.features)
    # Each column has a heading, a cell for each θⱼ, and a cell for the cost.
    columns = [["", *symbols, fit.asked.convention.name], [_("term"), *labels, ""]]
    if fit.asked.method != "normal":
        theta = writer.cleaned(fit.theta, raw, is_optimum=fit.status == "converged")
        columns.append([_("descent"), *map(decimal, [*theta, without_rounding(fit, fit.cost)])])
    best = shown_optimum(fit, writer)
    columns.append([_("optimum"), *map(decimal, [*best, without_rounding(fit, minimum_cost(fit))])])

    below: Document = []
    if is_exact(fit.theta):
        fractions = [show(value) for value in fit.theta]
        if max(map(len, fractions)) <= LONGEST_FRACTION:
            columns.append([_("exactly"), *fractions, ""])
        else:
            below.append(Lines([f"{symbol} = {text}" for symbol, text in zip(symbols, fractions)]))
    elif fit.surface.scale != "none" and not flags(fit):
        columns.append([_("scaled"), *map(decimal, fit.path[-1].theta), ""])
    header, *rows, costs = zip(*columns)
    return [Grid(header, [*abridged(rows, MAX_TERMS_LISTED), costs], left=2), *below]


def without_rounding(fit: Fit, cost: float) -> float:
    """A cost, or 0 where only rounding is left of it."""
    return cost if cost > cost_rounding_error(fit) else 0.0


def shown_cost(fit: Fit, theta: Vector) -> float:
    """The cost at a θ of the descent, as tables and figures show it."""
    return without_rounding(fit, cost_at(fit.surface, fit.asked.convention, theta))


def failure(fit: Fit) -> str:
    """Why a descent failed, and what would work."""
    options = fit.options
    places = {
        "method": notation.method_name(options.method),
        "rate": show(options.rate),
        "updates": notation.update_count(fit.steps),
    }
    if fit.status == "diverged":
        sentences = [
            _("{method} diverged: at the rate {rate} it overshoots by more and more.", **places),
            stable_rates(fit),
            suggestion(fit),
            _("To watch it diverge, run gdlite trace with the same options."),
        ]
        return paragraph(sentences)
    slow = _(
        "{method} is too slow: at the rate {rate} it is far from done after {updates}.", **places
    )
    eta = eta_for(options, 0, options.m)
    batch_verdict = convergence(fit.surface.eigenvalues.largest, eta)
    if batch_verdict == "oscillates" and not options.is_stochastic:
        slow = _(
            "{method} never settles: at the rate {rate} it bounces from side to side.", **places
        )
    if options.is_stochastic:
        advice = [_("Use --method batch, or drop any --order, --decay, --scale and --start.")]
    elif options.decay:
        advice = [_("The decay shrinks the rate too soon: lower --decay, or leave it out.")]
    elif fit.asked.rate is None:
        advice = [_("Leave out --scale, to have the terms whitened.")]
    else:
        advice = [stable_rates(fit), suggestion(fit)]
    return paragraph([slow, *advice])


def highest_safe_rate(fit: Fit) -> float:
    """The rate below which this descent cannot diverge, whatever its method."""
    limit = max_rate(fit.surface, fit.options)
    if limit is None:
        return safe_rate(table_rows(fit.surface).X, fit.options)
    return limit


def stable_rates(fit: Fit) -> str:
    """That rate in a sentence."""
    return _("Descent is stable below the rate {limit}.", limit=just_below(highest_safe_rate(fit)))


def suggestion(fit: Fit) -> str:
    """Flags that work."""
    better = hyperparameters.suggested_options(fit.surface, fit.asked)
    words = ["--rate", show(better.rate)]
    if better.scale != fit.asked.scale:
        words = ["--scale", str(better.scale), *words]
    if fit.asked.decay:
        words += ["--decay", "0"]
    return _(
        "Try {flags}. With no --rate, --decay or --scale, gdlite chooses for itself.",
        flags=" ".join(words),
    )


def flags(fit: Fit) -> str:
    """The flags that repeat the settings that gdlite chose, in place of any of the same name."""
    options = fit.options
    was_chosen = fit.asked.rate is None and options.method != "normal"
    if not was_chosen or hyperparameters.drops_nonzero_columns(fit.surface):
        return ""
    words = []
    if options.convention != fit.asked.convention:
        words += ["--cost", options.convention.name]
    words += ["--scale", fit.surface.scale, "--rate", show(options.rate)]
    if options.decay:
        words += ["--decay", show(options.decay)]
    start = fit.path[0].theta
    if any(start):
        words += ["--start", ",".join(decimal(value, 17) for value in start)]
    return " ".join([*words, "--steps", str(fit.steps)])


def notes(fit: Fit) -> list[str]:
    """All that the user should know of how the table was read and the settings chosen."""
    sentences = fit.table.notes + dependence_notes(fit)
    reduced = fit.surface.reduced
    if not fit.failed and EquationWriter(reduced).digits(fit.theta, reduced.raw) > FLOAT_DIGITS:
        sentences.append(
            _(
                "The terms cancel so nearly that θ in floats cannot reproduce this fit: "
                "use the printed equation or --predict."
            )
        )
    if fit.asked.scale is None and fit.surface.scale == "whiten":
        sentences.append(
            _("The terms were whitened (made uncorrelated), which did most of the work.")
        )
    if fit.options.convention != fit.asked.convention:
        sentences.append(
            _("The updates follow E, a sum, since a mean would favour the short last batch.")
        )
    return sentences + notation.unused_option_notes(fit.asked)


def dependence_notes(fit: Fit) -> list[str]:
    """Notes on the terms whose θ is held at 0."""
    table, raw = fit.table, fit.surface.reduced.raw
    labels = notation.term_labels(raw, table.features)
    constant = []
    determined = []
    for j in fit.dependent:
        if is_constant(table.columns[feature_of(raw, j)]):
            constant.append(labels[j])
        else:
            determined.append(labels[j])
    sentences = []
    if constant:
        sentences.append(_("θ = 0 for {terms}: constant.", terms=notation.some_names(constant)))
    if determined:
        names = notation.some_names(determined)
        sentences.append(_("θ = 0 for {terms}: determined by the terms before.", terms=names))
    return sentences
