"""`minimize`: descent on any formula, written out."""

from __future__ import annotations

from gdlite.common.language import _
from gdlite.exam.function_problem import FormulaProblem, Function, PythonProblem, function_options
from gdlite.exam.problem import Problem
from gdlite.exam.worked import Request, solve_and_mark
from gdlite.fitting.options import NumberInput, Point
from gdlite.library.solution import Solution
from gdlite.library.trace import Answers
from gdlite.symbolic.parser import parse


def minimize(  # noqa: PLR0913 (one keyword for each flag)
    formula: str | Function,
    gradient: Function | None = None,
    *,
    start: Point | None = None,
    rate: NumberInput | None = None,
    steps: int | None = None,
    answer: Answers | None = None,
    ask: str | None = None,
    find: str | None = None,
    reach: Point | None = None,
) -> Solution:
    """The working of descent on a typed formula, or on a Python function with its gradient.

    The keywords are those of `trace`. The start and the rate may be formulas, such as "sqrt(2)".

    >>> minimize("(x - 1)^2", start=3, rate=0.1, steps=2).theta
    [Fraction(57, 25)]
    """
    options = function_options(start, rate, steps)
    problem: Problem
    if isinstance(formula, str) and gradient is None:
        problem = FormulaProblem(parse(formula), start, options)
    elif callable(formula) and callable(gradient) and start is not None:
        problem = PythonProblem(formula, gradient, start, options)
    else:
        raise ValueError(
            _("give a formula as text, or a Python function with its gradient and start")
        )
    return Solution(solve_and_mark(problem, Request(ask, find, reach, answer)))
