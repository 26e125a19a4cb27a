"""Descent on a function as a problem to work by hand, with its lines of working."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from fractions import Fraction
from numbers import Rational
from typing import Any

from gdlite.exam.calculus import degree, derivative
from gdlite.exam.expression import Tree, Undefined, evaluate, written
from gdlite.exam.problem import Problem, Slip, Step, Theta, describe
from gdlite.formulas import descend
from gdlite.numerals import NUMERAL, Number, brief, equals, factor, listed, show
from gdlite.render.blocks import Document, Heading, Lines


class Function(Problem):
    """A function of named variables. Its subclasses know how to work it out."""

    cost_name = "g"
    quadratic = False

    def __init__(self, symbols: list[str], start: Theta, rate: Number) -> None:
        self.symbols, self.start, self.eta = symbols, start, rate
        self.slope_names = ["g′"] if len(symbols) == 1 else [f"∂g/∂{x}" for x in symbols]

    def rate(self, k: int) -> Number:
        return self.eta

    def slips(self, first: int, count: int) -> list[Slip]:
        def halved(theta: Theta, k: int) -> tuple[Number, Theta]:
            return self.eta, [slope / 2 for slope in self.gradient(theta, k)]

        story = "You lost a factor of 2: a square u² has the slope 2u."
        return [Slip("convention", story, halved)] if self.quadratic else []

    def in_floats(self) -> Iterator[Theta]:
        """Every update, without end."""
        return descend(lambda x: self.gradient(x, 0), list(map(float, self.start)), float(self.eta))

    def definitions(self) -> list[tuple[str, str]]:
        return []

    def put_in(self, theta: Theta, j: int | None = None) -> str:
        """The function, or its slope j, with the numbers put in."""
        return ""

    def rules(self) -> list[tuple[str, str]]:
        x = self.symbols[0]
        rule = f"{x} := {x} − η·g′({x})" if len(self.symbols) == 1 else "v := v − η·∂g/∂v"
        rule += ", for every variable v at once" * (len(self.symbols) > 1)
        rate = [("Rate", f"η = {show(self.eta)}")] if self.eta else []
        start = ("Start", describe(self.symbols, self.start))
        return [*self.definitions(), ("Update", rule), *rate, start]

    def at_start(self, step: Step, alone: bool) -> Document:
        lines = [self._cost_line(step), *(self._slope_lines(step) if alone else [])]
        return [Heading("At the start"), Lines(lines)]

    def update(self, k: int, before: Step, after: Step) -> Document:
        moves = zip(
            self.symbols, self.slope_names, before.theta, before.gradient or (), after.theta
        )
        lines = [
            f"{x} := {x} − η·{name} = {brief(old)} − {factor(self.eta)} × {factor(g)} {equals(new)}"
            for x, name, old, g, new in moves
        ]
        lines = [*self._slope_lines(before), *lines, self._cost_line(after)]
        return [Heading(f"Update {k + 1}"), Lines(lines)]

    def _cost_line(self, step: Step) -> str:
        return f"g{self.put_in(step.theta)} {equals(step.cost)}"

    def _slope_lines(self, step: Step) -> list[str]:
        slopes = enumerate(zip(self.slope_names, step.gradient or ()))
        return [f"{name}{self.put_in(step.theta, j)} {equals(g)}" for j, (name, g) in slopes]


class Formula(Function):
    """A typed formula, differentiated by rule."""

    def __init__(self, tree: Tree, symbols: list[str], start: Theta, rate: Number) -> None:
        super().__init__(symbols, start, rate)
        self.tree, self.slopes = tree, [derivative(tree, x) for x in symbols]
        self.quadratic = all(degree(slope) <= 1 for slope in self.slopes)
        self.cells = 1 + len(str(self.slopes)) // 10

    def cost(self, theta: Theta) -> Number:
        return _number(evaluate(self.tree, dict(zip(self.symbols, theta))), theta)

    def gradient(self, theta: Theta, k: int) -> Theta:
        at = dict(zip(self.symbols, theta))
        return [_number(evaluate(slope, at), theta) for slope in self.slopes]

    def definitions(self) -> list[tuple[str, str]]:
        lines = [("Function", f"g({', '.join(self.symbols)}) = {written(self.tree)}")]
        names = self.slope_names if len(self.symbols) > 1 else [f"g′({self.symbols[0]})"]
        return lines + [("Derivative", f"{n} = {written(g)}") for n, g in zip(names, self.slopes)]

    def put_in(self, theta: Theta, j: int | None = None) -> str:
        text = written(self.tree if j is None else self.slopes[j], dict(zip(self.symbols, theta)))
        return f" = {text}" if len(text) < 60 and not NUMERAL.fullmatch(text.strip("()")) else ""


class Program(Function):
    """A Python function and its gradient. Each takes the variables as its arguments."""

    def __init__(
        self, functions: list[Callable[..., Any]], symbols: list[str], start: Theta, rate: Number
    ) -> None:
        super().__init__(symbols, start, rate)
        self.function, self.derivative = functions

    def cost(self, theta: Theta) -> Number:
        return self._call(self.function, theta)[0]

    def gradient(self, theta: Theta, k: int) -> Theta:
        slopes = self._call(self.derivative, theta)
        if len(slopes) != len(theta):
            raise ValueError(f"the gradient must return {len(theta)} numbers, not {len(slopes)}")
        return slopes

    def _call(self, function: Callable[..., Any], theta: Theta) -> list[Number]:
        try:
            values = listed(function(*theta))
            return [_number(v if isinstance(v, Rational) else float(v), theta) for v in values]
        except (ValueError, ZeroDivisionError) as error:
            raise Undefined(str(error)) from error
        except (TypeError, AttributeError):  # NumPy's functions refuse Fractions
            if isinstance(theta[0], float):
                raise
            return self._call(function, list(map(float, theta)))


def _number(value: Number, theta: Theta) -> Number:
    return (
        float(value) if isinstance(value, float) or isinstance(theta[0], float) else Fraction(value)
    )
