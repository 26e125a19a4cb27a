"""A descent to work by hand: the interface of a problem, and its steps in exact fractions."""

from __future__ import annotations

from abc import ABC, abstractmethod
from copy import copy
from typing import NamedTuple

from gdlite.common.language import _
from gdlite.common.numerals import Columns, Number, Numbers, assignments, bits, in_floats, is_exact
from gdlite.fitting.options import Options
from gdlite.formulas import dot
from gdlite.symbolic.tree import LARGEST, Undefined

UNDERFLOW = 1e-250  # a squared gradient below this is 0, as floats would lose its products
EXACT_BITS = 133  # 40 digits: nobody follows a longer fraction


class Step(NamedTuple):
    """θ, its cost, and the gradient that the next update uses. None is a missing value."""

    theta: Numbers
    cost: Number | None
    gradient: Numbers | None


class Working(NamedTuple):
    """The start and each update."""

    steps: list[Step]
    # Why it ends early: "overflow", "optimum", "domain", or "derivative" if only that is undefined.
    ending: str | None


class LineSearch(NamedTuple):
    """A quadratic along its gradient g, where H is its Hessian.

    φ(η) = cost(θ − η·g) = cost(θ) − gᵀg·η + ½·gᵀHg·η²
    """

    squared_norm: Number  # gᵀg
    second_derivative: Number  # gᵀHg


class FunctionOptions(NamedTuple):
    """The options of descent on a function. Each is the same as in a table's Options."""

    rate: Number | None
    line_search: bool
    steps: int | None
    given: list[str]


class Problem(ABC):
    """A cost and its gradient, a start, and the options of the descent. Updates count from 0."""

    symbols: list[str]
    start: Numbers
    options: Options | FunctionOptions
    work: int  # about how many multiplications one gradient takes
    is_quadratic: bool

    @abstractmethod
    def cost(self, theta: Numbers) -> Number:
        """The cost at θ."""

    @abstractmethod
    def gradient(self, theta: Numbers, k: int) -> Numbers:
        """The gradient that update k would use at θ."""

    @abstractmethod
    def apply_formula(self, theta: Numbers, k: int, rate: Number) -> Numbers:
        """θ after update k, made by formulas.py."""

    @abstractmethod
    def hessian(self) -> Columns:
        """The matrix of second derivatives, for a quadratic."""

    def rate(self, theta: Numbers, k: int) -> Number:
        """The learning rate of update k, from θ."""
        if not self.options.line_search:
            return self.options.rate
        squared_norm, second_derivative = self.line_search(theta)
        if squared_norm == 0:  # θ is the optimum
            return 0
        if second_derivative <= 0:
            raise ValueError(
                _(
                    "--rate exact finds no minimum: from {point}, the function falls for ever "
                    "along its gradient",
                    point=assignments(self.symbols, theta),
                )
            )
        return squared_norm / second_derivative  # where φ′(η) = 0

    def line_search(self, theta: Numbers) -> LineSearch:
        """The cost along the line that descent follows from θ."""
        g = self.gradient(theta, 0)
        if dot(g, g) < UNDERFLOW:
            return LineSearch(0, 0)
        Hg = [dot(row, g) for row in self.hessian()]
        return LineSearch(dot(g, g), dot(g, Hg))

    def update(self, theta: Numbers, k: int) -> Numbers:
        """θ after update k."""
        return floats_if_too_long(self.apply_formula(theta, k, self.rate(theta, k)))

    def with_start(self, start: Numbers) -> Problem:
        """A copy of the problem with another start."""
        other = copy(self)
        other.start = start
        return other

    def with_rate(self, rate: Number) -> Problem:
        """A copy of the problem with another learning rate."""
        other = copy(self)
        other.options = self.options._replace(rate=rate)
        return other


def floats_if_too_long(theta: Numbers) -> Numbers:
    """θ, in floats once its fractions are too long. Raises OverflowError if it is too large."""
    if not all(abs(value) < LARGEST for value in theta):
        raise OverflowError
    if is_exact(theta) and all(bits(value) <= EXACT_BITS for value in theta):
        return theta
    return in_floats(theta)


def evaluate_step(problem: Problem, theta: Numbers, k: int) -> tuple[Step, str | None]:
    """The cost and the gradient at step k, as far as they exist."""
    cost = None
    try:
        value = problem.cost(theta)
        if not abs(value) < LARGEST:
            raise OverflowError
        cost = value
        gradient = problem.gradient(theta, k)
        if not all(abs(part) < LARGEST for part in gradient):
            raise OverflowError
    except OverflowError:
        return Step(theta, cost, None), "overflow"
    except Undefined:
        return Step(theta, cost, None), "domain" if cost is None else "derivative"
    return Step(theta, cost, gradient), None


def work_out(problem: Problem, count: int) -> Working:
    """The start and `count` updates, or as many as can be made."""
    steps = []
    theta = problem.start
    for k in range(count + 1):
        step, ending = evaluate_step(problem, theta, k)
        steps.append(step)
        if ending:
            is_complete = k == count > 0 and step.cost is not None  # no gradient is needed
            return Working(steps, None if is_complete else ending)
        if problem.options.line_search and problem.line_search(theta).squared_norm == 0:
            return Working(steps, "optimum")
        if k < count:
            try:
                theta = problem.update(theta, k)
            except OverflowError:
                return Working(steps, "overflow")
    return Working(steps, None)
