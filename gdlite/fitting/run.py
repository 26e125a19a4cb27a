"""A finished run, and the numbers that follow from it. Each is worked out when first asked for."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from gdlite.data import as_queries, floats
from gdlite.fitting.bowl import Bowl
from gdlite.fitting.descent import Path, largest_rate, tolerance
from gdlite.fitting.recipe import Cost, Recipe
from gdlite.fitting.terms import Curve
from gdlite.formulas import Vector
from gdlite.numerals import Number, exact


class Snapshot(NamedTuple):
    step: int
    theta: list[float]
    cost: float


class Run:
    def __init__(
        self, bowl: Bowl, recipe: Recipe, convention: Cost, path: Path, failure: str | None = None
    ) -> None:
        self.bowl, self.recipe, self.path, self.failure = bowl, recipe, path, failure
        self.convention = convention  # of the costs reported; the updates may follow another
        self.table, self.steps = bowl.best.table, path[-1][0]
        self.features, self.rows = self.table.features, bowl.m
        self.curve = bowl.curve(path[-1][1])
        self.notes = list(self.table.notes)
        self.flags = ""  # the options that repeat what was chosen
        self.queries: list[Sequence[Number]] = []
        self.predictions: list[Number] = []

    @cached_property
    def theta(self) -> list[Number]:
        """Intercept first, in the data's own units."""
        return self.theta_of(self.curve)

    def theta_of(self, curve: Curve) -> list[Number]:
        raw = self.bowl.best.raw
        theta = curve.theta if curve.terms[:4] == raw[:4] else curve.theta_for(raw)
        try:
            return list(map(Fraction if curve.terms.number is exact else float, theta))
        except OverflowError:
            raise ValueError("θ is too large in the data's units: change the units") from None

    @property
    def scaled_theta(self) -> list[float]:
        """θ in the units that the descent used."""
        first, *others = self.path[-1][1]
        return [first + self.bowl.level, *others]

    @cached_property
    def status(self) -> str:
        """One of converged, stopped, diverged and too-slow."""
        if self.failure or self.recipe.method == "normal":
            return self.failure or "converged"
        near = tolerance(self.bowl, self.recipe)
        return "converged" if self.bowl.within(near, self.path[-1][1]) else "stopped"

    @cached_property
    def cost(self) -> float:
        return self.cost_at(self.path[-1][1])

    @property
    def lowest_cost(self) -> float:
        return float(self.bowl.best.triangle.residual) / 2 * self.convention.factor(self.rows)

    @property
    def cost_noise(self) -> float:
        """The cost that rounding alone could leave."""
        size = 1e-13 * self.bowl.best.deviation * self.rows**0.5 + 1e-15 * self.bowl.best.size
        return size**2 * self.convention.factor(self.rows)

    @property
    def r_squared(self) -> float | None:
        """The share of y's variation about its mean that is explained; None if y is constant."""
        variation = self.convention.factor(self.rows) * self.rows * self.bowl.best.deviation**2 / 2
        return max(1 - self.cost / variation, -1e300) if variation else None

    @property
    def max_rate(self) -> float | None:
        return largest_rate(self.bowl, self.recipe)

    @cached_property
    def history(self) -> list[Snapshot]:
        """(step, θ in the data's units, cost): every step at first, thinned on a long run."""
        bowl = self.bowl.factorised() if len(self.path) > self.bowl.terms.n else self.bowl
        return [Snapshot(k, bowl.in_data_units(at), self.cost_at(at)) for k, at in self.path]

    def cost_at(self, theta: Vector) -> float:
        return self.bowl.height(theta) * float(self.convention.factor(self.rows))

    def predict(self, x: Any) -> list[Number]:
        """The prediction for each number, or row of numbers, in the data's own units."""
        if self.failure:
            raise ValueError(f"this fit failed ({self.failure}), so it predicts nothing")
        return predictions(self.curve, x, self.features)


def predictions(curve: Curve, x: Any, features: Sequence[str]) -> list[Number]:
    given = as_queries(x, features)
    checked = [floats(column, "--predict") for column in given]
    try:
        values = curve.at(given if curve.terms.number is exact else checked)
        if all(map(math.isfinite, values)):
            return values if curve.terms.number is exact else list(map(float, values))
    except OverflowError:
        pass
    raise ValueError("--predict is so far from the data that the prediction overflows")
