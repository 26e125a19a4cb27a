"""Which of several fits is best.

Among rates or methods, the best has the lowest cost. Among degrees it has the lowest held-out
cost, since the highest degree always has the lowest cost on its own rows.
"""

from __future__ import annotations

from typing import NamedTuple

from gdlite.core.features import term_count
from gdlite.core.fitting import Fit, cost_noise
from gdlite.core.validation import held_out_cost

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
            held_out[label] = held_out_cost(fit.surface.condensed, fit.asked.convention)
    scores = {}
    for label, fit in fits.items():
        score = held_out.get(label, fit.cost)
        if score is not None and not fit.failed:
            scores[label] = score
    if not scores:
        return Compared(varied, fits, held_out, None)

    lowest = min(scores.values()) * (1 + TIE)
    tied = [label for label in scores if scores[label] <= lowest + cost_noise(fits[label])]
    best = min(tied, key=lambda label: effort(fits[label]))
    return Compared(varied, fits, held_out, best)


def effort(fit: Fit) -> tuple[int, int]:
    """The terms that a fit has, and the updates that it made."""
    return term_count(fit.surface.terms), fit.steps
