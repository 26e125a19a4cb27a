"""Which of several fits is best.

Among rates or methods, the best has the lowest cost. Among degrees it has the lowest held-out cost,
by leave-one-out cross-validation. For least squares that needs no refitting:

    a row's error when it is held out = its error in the full fit / (1 − its leverage)

The leverage is the share that a row has in its own prediction: wᵀw/m, on whitened terms.
"""

from __future__ import annotations

from typing import NamedTuple

from gdlite.fitting.conventions import Convention
from gdlite.fitting.features import term_count
from gdlite.fitting.fit import Fit, cost_rounding_error
from gdlite.fitting.reduction import ReducedTable, optimum
from gdlite.fitting.surface import make_surface, table_rows, theta_for
from gdlite.formulas import dot, errors

TIE = 1e-9  # costs that differ by no more than this share are equal, but for rounding


class Compared(NamedTuple):
    """Fits that differ in one option, by their labels."""

    varied: str  # "degree", "rate" or "method"
    fits: dict[str, Fit]
    held_out_costs: dict[str, float | None]  # only where the degree varies
    best: str | None


def compare_fits(varied: str, fits: dict[str, Fit]) -> Compared:
    """Judge the fits. Of those that tie, the one with fewest terms and then fewest updates wins."""
    held_out = {}
    if varied == "degree":
        for label, fit in fits.items():
            held_out[label] = held_out_cost(fit.surface.reduced, fit.asked.convention)
    scores = {}
    for label, fit in fits.items():
        score = held_out.get(label, fit.cost)
        if score is not None and not fit.failed:
            scores[label] = score
    if not scores:
        return Compared(varied, fits, held_out, None)

    lowest = min(scores.values()) * (1 + TIE)
    tied = [label for label in scores if scores[label] <= lowest + cost_rounding_error(fits[label])]
    best = min(tied, key=lambda label: complexity(fits[label]))
    return Compared(varied, fits, held_out, best)


def complexity(fit: Fit) -> tuple[int, int]:
    """The terms that a fit has, and the updates that it made."""
    return term_count(fit.surface.terms), fit.steps


# If 1 − leverage is below this, rounding makes the row's leave-one-out error meaningless.
LEVERAGE_TOLERANCE = 1e-13


def held_out_cost(reduced: ReducedTable, convention: Convention) -> float | None:
    """The cost of the held-out errors. None if the other rows cannot predict some row."""
    surface = make_surface(reduced, "whiten")
    X, y = table_rows(surface)
    best = theta_for(surface, optimum(reduced))
    m = len(y)
    held_out_errors = []
    for w, error in zip(X, errors(best, X, y)):
        leverage = dot(w, w) / m
        if 1 - leverage < LEVERAGE_TOLERANCE:
            return None
        held_out_errors.append(error / (1 - leverage))
    held_out_E = dot(held_out_errors, held_out_errors) / 2
    return min(held_out_E, 1e300) * convention.factor(m)  # never ∞, which JSON cannot hold
