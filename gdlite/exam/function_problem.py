"""Descent on a function, as a problem to work by hand."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from numbers import Rational
from typing import Any

from gdlite.common import limits
from gdlite.common.language import _
from gdlite.common.numerals import Columns, Number, Numbers, in_floats, is_exact
from gdlite.common.typed import find_symbol, in_order, listed, names_and_values
from gdlite.exam.problem import FunctionOptions, Problem
from gdlite.fitting.options import read_rate, read_steps
from gdlite.formulas import descend
from gdlite.symbolic.algebra import degree
from gdlite.symbolic.calculus import derivative, slope_at
from gdlite.symbolic.parser import constant
from gdlite.symbolic.tree import Tree, Undefined, evaluate, size, variables
from gdlite.tables.table import default_names

Function = Callable[..., Any]


class FunctionProblem(Problem):
    """A function g of named variables."""

    options: FunctionOptions
    is_quadratic = False
    work = 10

    def apply_formula(self, theta: Numbers, k: int, rate: Number) -> Numbers:
        """One update by formula (6)."""
        return next(descend(lambda x: self.gradient(x, k), theta, rate))

    def hessian(self) -> Columns:
        """The change in the gradient over a step of 1 in each variable."""
        n = len(self.symbols)
        at_origin = self.gradient([Fraction(0)] * n, 0)
        matrix = []
        for j in range(n):
            point = [Fraction(0)] * n
            point[j] = Fraction(1)
            matrix.append([new - old for new, old in zip(self.gradient(point, 0), at_origin)])
        return matrix


class FormulaProblem(FunctionProblem):
    """A typed formula, differentiated by rule."""

    def __init__(self, tree: Tree, start: object, options: FunctionOptions) -> None:
        """Read the start, which also sets the order of the variables if it names them."""
        self.tree = tree
        self.options = options
        self.symbols = variable_order(tree, start)
        self.start = read_point(start, self.symbols, "--start")
        self.derivatives = [derivative(tree, x) for x in self.symbols]
        self.is_quadratic = all(degree(partial) <= 1 for partial in self.derivatives)
        self.work = sum(size(partial) for partial in self.derivatives)

    def cost(self, theta: Numbers) -> Number:
        """g at θ."""
        return as_type_of(theta, evaluate(self.tree, dict(zip(self.symbols, theta))))

    def gradient(self, theta: Numbers, k: int) -> Numbers:
        """The derivatives at θ."""
        at = dict(zip(self.symbols, theta))
        values = [slope_at(tree, at, x) for tree, x in zip(self.derivatives, self.symbols)]
        return [as_type_of(theta, value) for value in values]


class PythonProblem(FunctionProblem):
    """A Python function and its gradient, which take the variables one by one or as one list."""

    def __init__(
        self, function: Function, gradient: Function, start: object, options: FunctionOptions
    ):
        """Name the variables x, or x₁, x₂, …, and find out how each function takes them."""
        self.options = options
        values = listed(start)
        self.symbols = default_names(len(values) + 1)[:-1]  # less the y
        self.start = read_point(values, self.symbols, "--start")
        self.function = with_list_argument(function, self.start)
        self.derivative = with_list_argument(gradient, self.start)

    def cost(self, theta: Numbers) -> Number:
        """The function at θ."""
        return call(self.function, theta)[0]

    def gradient(self, theta: Numbers, k: int) -> Numbers:
        """The gradient function at θ."""
        gradient = call(self.derivative, theta)
        if len(gradient) != len(theta):
            raise ValueError(
                _(
                    "the gradient must return {wanted} numbers, not {count}",
                    wanted=len(theta),
                    count=len(gradient),
                )
            )
        return gradient


def function_options(start: object, rate: Any = None, steps: int | None = None) -> FunctionOptions:
    """The checked options. The rate may be "exact", or a formula such as "2*sqrt(2)"."""
    keywords = {"start": start, "rate": rate, "steps": steps}
    given = {name: value for name, value in keywords.items() if value is not None}
    line_search = str(rate).strip().lower() == "exact"
    value = None
    if rate is not None and not line_search:
        value = constant(rate, "--rate")
        read_rate(value)  # only as a check: an irrational rate stays a float
    count = read_steps(given, 1, limits.TRACE_STEPS)
    return FunctionOptions(value, line_search, count, list(given))


def as_type_of(theta: Numbers, value: Number) -> Number:
    """A value as a fraction if both it and θ are exact, and otherwise as a float."""
    if is_exact([value, *theta]):
        return Fraction(value)
    return float(value)


def natural_order(name: str) -> tuple[str, int, str]:
    """A key that sorts x2 before x10."""
    letters = name.rstrip("0123456789")
    digits = name[len(letters) :]
    return letters.lower(), int(digits or -1), name


def variable_order(tree: Tree, start: object) -> list[str]:
    """The variables as the start names them, or else in natural order."""
    symbols = sorted(variables(tree), key=natural_order)
    if not symbols:
        raise ValueError(_("the formula has no variable: write it like (x-1)^2"))
    names = names_and_values(start)[0]
    as_named = [find_symbol(name, symbols) or "" for name in names]
    return as_named if sorted(as_named) == sorted(symbols) else symbols


def read_point(typed: object, symbols: list[str], flag: str) -> Numbers:
    """A value for each variable: zeros by default. A value may be a formula, such as sqrt(2)."""
    if typed is None:
        return [Fraction(0)] * len(symbols)
    names, values = names_and_values(typed)
    point = [constant(value, flag) for value in in_order(names, values, symbols, flag)]
    return point if is_exact(point) else in_floats(point)


def with_list_argument(function: Function, start: Numbers) -> Function:
    """The function in a form that takes θ as one list, however it was written."""

    def unpacked(theta: Numbers) -> Any:
        return function(*theta)

    try:
        unpacked(in_floats(start))
    except (TypeError, IndexError):
        return lambda theta: function(list(theta))
    except (ArithmeticError, ValueError):
        pass  # it took them one by one, and the working will say what is wrong at the start
    return unpacked


def call(function: Function, theta: Numbers) -> list[Number]:
    """The numbers that a Python function returns at θ."""
    try:
        values = listed(function(theta))
    except (ValueError, ZeroDivisionError) as error:
        raise Undefined from error
    except (TypeError, AttributeError):  # NumPy's functions refuse fractions
        if not is_exact(theta):
            raise
        return call(function, in_floats(theta))
    if any(isinstance(value, complex) for value in values):  # as (-1) ** 0.5 is
        raise Undefined
    return [
        as_type_of(theta, value) if isinstance(value, Rational) else float(value)
        for value in values
    ]
