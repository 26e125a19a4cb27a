"""The lesson's data, and the runs on it. All the arithmetic is in formulas.py and training.py."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from itertools import islice
from typing import NamedTuple

from gdlite import training
from gdlite.common.numerals import Number, Numbers
from gdlite.formulas import J, Matrix, Vector, descend, minibatch_descent, powers
from gdlite.render.figure import Point
from gdlite.tables.inline import example


class Data(NamedTuple):
    """Training examples with one feature."""

    x: Numbers
    y: Numbers

    def rows(self, degree: int = 1) -> Matrix:
        """X, whose rows are 1, x, x², …"""
        return [powers(x, degree) for x in self.x]

    def only(self, rows: Numbers) -> Data:
        """Some of the examples."""
        return Data(tuple(self.x[i] for i in rows), tuple(self.y[i] for i in rows))

    def cost(self, theta: Vector) -> float:
        """J for the polynomial with these parameters."""
        return J(theta, self.rows(len(theta) - 1), self.y)


# Note 1's three points, and the five values of θ₁ that it tries on them.
THREE = Data([1, 2, 3], [1, 2, 3])
THROUGH_ORIGIN = [[x] for x in THREE.x]  # their rows when θ₀ is held at 0
SLOPES: Numbers = [Fraction(k, 2) for k in range(5)]
ZEROS: Numbers = [Fraction(0), Fraction(0)]
TENTH: Number = Fraction(1, 10)
# Note 1's three points on its contour plot. It does not give its houses, so these are invented.
GUESSES = [(800, -1.5), (360, 0), (220, 0.13)]
HOUSES = Data((40, 90, 150, 210, 280, 350, 430, 500), (200, 255, 215, 280, 240, 305, 270, 320))

ADS = Data(tuple(example().columns[0]), tuple(example().y))
ADS_IN_HUNDREDS = Data([x / 100 for x in ADS.x], ADS.y)
MU, SIGMA = training.mean_and_deviation(ADS.x)
SCALED_ADS = Data(training.scaled(ADS.x, MU, SIGMA), ADS.y)
# To show overfitting. Scaled, x is less like its own powers, and the descent is quicker.
SEEN_ROWS = (1, 9, 12, 17, 18)
SEEN = SCALED_ADS.only(SEEN_ROWS)
HELD_OUT = SCALED_ADS.only([i for i in range(20) if i not in SEEN_ROWS])
DEGREES = (1, 2, 4)
UPDATES = 40  # in each run of batch descent


class Run(NamedTuple):
    """A descent on J: θ and J at the start, and after each update."""

    data: Data
    path: list[Point]
    costs: list[Point]  # against the epochs done


def run(data: Data, alpha: float, size: int = 20, epochs: int = UPDATES) -> Run:
    """A line's descent from (0, 0), in batches of `size` rows: all of them, one, or a few."""
    X = data.rows()
    path: list[Vector] = [[0, 0]]
    for order in islice(training.shuffled_orders(len(X), seed=0), epochs):
        batches = training.batches(order, size)
        path += minibatch_descent(path[-1], X, data.y, alpha / size, batches)
    costs = [(i * size / len(X), J(theta, X, data.y)) for i, theta in enumerate(path)]
    return Run(data, [(theta0, theta1) for theta0, theta1 in path], costs)


@cache
def trained(data: Data, degree: int = 1) -> Vector:
    """The θ of the best polynomial of a degree."""
    features = [row[1:] for row in data.rows(degree)]
    theta, costs = training.train(features, data.y, alpha=0.45, epochs=20_000)
    return theta


def steps_down(derivative: Callable[[Number], Number], start: Number, eta: Number) -> Numbers:
    """The start, and x after each update on a function of one number."""
    steps = descend(lambda x: [derivative(x[0])], [start], eta)
    return [start] + [x for (x,) in islice(steps, UPDATES)]


def parabola_steps(start: Number, eta: Number) -> Numbers:
    """The start and four updates on g(x) = (x − 1)²."""
    return steps_down(lambda x: 2 * x - 2, start, eta)[:5]


def valley_steps(start: Number) -> Numbers:
    """A descent on g(x) = x⁴ − 3x² + x."""
    return steps_down(lambda x: 4 * x**3 - 6 * x + 1, start, 0.02)
