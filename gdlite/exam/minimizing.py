"""`minimize`: descent on any formula, written out."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cached_property
from typing import Any

from gdlite import limits
from gdlite.data import default_names
from gdlite.exam.expression import variables
from gdlite.exam.function import Formula, Function, Program
from gdlite.exam.parser import constant, parse
from gdlite.exam.problem import Theta, fate_in_bowl, run_on
from gdlite.exam.survey import Survey
from gdlite.exam.working import Working, answer_list
from gdlite.fitting.algebra import Triangle, curvatures, generic
from gdlite.fitting.descent import checkpoints
from gdlite.formulas import dot, step
from gdlite.numerals import Number, counted, listed, whole
from gdlite.render.blocks import Document, Gallery, Sketch
from gdlite.render.figure import Figure, series


def minimize(
    formula: str | Callable[..., Any],
    gradient: Callable[..., Any] | None = None,
    *,
    start: Any = None,
    rate: Any = None,
    steps: Any = None,
    answer: Any = None,
) -> Minimization:
    """The working of descent on a typed formula, or on a Python function with its gradient.

    >>> minimize("(x - 1)^2", start=3, rate=0.1, steps=2).theta
    [Fraction(57, 25)]
    """
    answers = answer_list(answer)
    count = whole(len(answers) or 1 if steps is None else steps, "--steps", 0, limits.TRACE_STEPS)
    if rate is not None and (rate := constant(rate, "--rate")) < 1e-300:
        raise ValueError("--rate must be above 0, as in --rate 0.1")
    if count and rate is None:
        raise ValueError("an update needs a rate, as in --rate 0.1; --steps 0 shows only the start")
    if callable(formula) and callable(gradient) and start is not None:
        values = [constant(value, "--start") for value in listed(start)]
        functions = [_spread(function, len(values)) for function in (formula, gradient)]
        problem: Function = Program(functions, default_names(len(values) + 1)[:-1], values, rate)
    elif isinstance(formula, str) and gradient is None:
        tree = parse(formula)
        point = _read_start(start, sorted(variables(tree), key=_natural))
        problem = Formula(tree, list(point), list(point.values()), rate)
    else:
        raise ValueError("give a formula as text, or a Python function with its gradient and start")
    limits.check(count * problem.cells, limits.CELLS, "steps × the formula's size", "take fewer")
    return Minimization(problem, count, answers)


def _spread(function: Callable[..., Any], count: int) -> Callable[..., Any]:
    """The function, taking its variables one by one even if it was written for a list."""
    takes_list = (
        count > 1 and getattr(getattr(function, "__code__", None), "co_argcount", 1) < count
    )
    return (lambda *theta: function(list(theta))) if takes_list else function


def _natural(name: str) -> tuple[str, int, str]:
    letters = name.rstrip("0123456789")
    return letters.lower(), int(name[len(letters) :] or -1), name


def _read_start(start: Any, names: list[str]) -> dict[str, Number]:
    if not names:
        raise ValueError("the formula has no variable: write it like (x-1)^2")
    if isinstance(start, Mapping):
        start = [f"{name}={value}" for name, value in start.items()]
    items = [0] * len(names) if start is None else listed(start)
    given = [re.fullmatch(r"(\w+)\s*=(.*)", str(item)) for item in items]
    named = [(parse(match[1]), match[2]) for match in given if match]
    point = dict(named or zip(names, items))
    if len(items) != len(names) or set(point) != set(names):
        wanted = f"{counted(len(names), 'number')}, for {', '.join(names)}"
        raise ValueError(f"--start needs {wanted}, in that order or all named")
    values = [constant(value, "--start") for value in point.values()]
    inexact = any(isinstance(value, float) for value in values)
    return dict(zip(point, map(float, values) if inexact else values))


class Minimization(Working):
    problem: Function
    title = "Descent on a function"

    @cached_property
    def _hessian(self) -> list[Theta]:
        """Of a quadratic: how the gradient changes for a unit step in each variable."""
        n = len(self.theta)
        points = [[Fraction(i == j) for i in range(n)] for j in range(-1, n)]
        origin, *others = (self.problem.gradient(point, 0) for point in points)
        return [list(map(float, step(gradient, 1, origin))) for gradient in others]

    def _bend(self, v: Theta) -> Theta:
        return [dot(row, v) for row in self._hessian]

    @cached_property
    def _bottomless(self) -> bool:
        """Whether a quadratic has a slope that no step can cancel, as x² + y has."""
        gradient = list(map(float, self.trace[0].gradient or ()))
        residual = Triangle([*self._hessian, gradient], 1e-10).residual
        return residual > 1e-20 * dot(gradient, gradient)

    @cached_property
    def max_rate(self) -> float | None:
        if not self.problem.quadratic or self._bottomless:
            return None
        least, greatest = curvatures(self._bend, generic([1] * len(self.theta)))
        return 2 / greatest if greatest > 0 and least > -1e-12 * greatest else None

    @property
    def _stationary(self) -> bool:
        """Whether the start has no slope, but for rounding at a start such as π."""
        noise = 1e-13 * isinstance(self.problem.start[0], float)
        return all(abs(slope) <= noise for slope in self.trace[0].gradient or ())

    @cached_property
    def _long_run(self) -> tuple[str | None, Theta]:
        problem, start = self.problem, list(map(float, self.problem.start))
        if problem.eta is None or self.overflowed:
            return "diverges" if self.overflowed else None, start
        if self._stationary:
            return "converges", start
        most = max(len(self.trace), min(4000, 200_000 // problem.cells))
        return run_on(start, problem.in_floats(), most)

    @property
    def verdict(self) -> str | None:
        if not self.problem.quadratic or self.problem.eta is None:
            return self._long_run[0]
        fate = fate_in_bowl(self._bend, self.trace[0].gradient or (), float(self.problem.eta))
        return "diverges" if self._bottomless else fate

    @cached_property
    def _survey(self) -> Survey | None:
        fate, end = self._long_run
        settled = end if fate == "converges" == self.verdict else None
        return Survey(self.problem, self.trace, settled) if len(self.theta) <= 2 else None

    def conclusion(self) -> Document:
        survey = self._survey
        figure = survey.figure() if survey and len(self.theta) == 1 else self._costs()
        stuck = ["The slope is 0 at the start, so descent never moves, be it a minimum or not."]
        return [Sketch(figure), *(survey.document() if survey else []), *stuck * self._stationary]

    def gallery(self) -> Document:
        name = "curve" if len(self.theta) == 1 else "contours"
        figures = {name: self._survey.figure()} if self._survey else {}
        return [Gallery({**figures, "cost": self._costs()})]

    def _costs(self) -> Figure:
        steps = [0, *checkpoints(len(self.trace) - 1, 1)]
        return series("update", "g", {"": [(k, float(self.trace[k].cost)) for k in steps]})
