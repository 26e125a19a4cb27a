"""The normal equation as a worked problem and, for a line, the school's formula for it."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

from gdlite.common.numerals import Columns, Number, Numbers, root
from gdlite.exam.answers import Answer, agrees
from gdlite.exam.marking import to_places
from gdlite.exam.slips import Replay, Slip
from gdlite.exam.table_problem import TableProblem
from gdlite.fitting.exact import exact_solution
from gdlite.fitting.least_squares import gram_matrix
from gdlite.fitting.reduction import optimum
from gdlite.fitting.surface import table_rows, theta_for
from gdlite.formulas import dot

MAX_PLACES = 6  # to which a student rounds a solution


class LineSums(NamedTuple):
    """The means and the centred sums from which school exams work out a line."""

    x_mean: Number
    y_mean: Number
    xy: Number  # Σ (x − x̄)(y − ȳ)
    xx: Number  # Σ (x − x̄)²
    yy: Number  # Σ (y − ȳ)²
    r: Number | None  # None if y is constant


class NormalEquation(NamedTuple):
    """XᵀX·θ = Xᵀy, and its solution."""

    sums: Columns  # the products of the columns of X and, last, y
    theta: Numbers
    dependent: list[int]
    line: LineSums | None


def solve_normal(problem: TableProblem) -> NormalEquation:
    """Set up the equation and solve it: in fractions, unless the scaling is irrational."""
    reduced = problem.surface.reduced
    theta: Numbers
    if problem.exact_rows:
        sums, factors, theta = exact_solution(problem.terms, *reduced.table.fractions())
    else:
        X, y = table_rows(problem.surface)
        sums = gram_matrix([*zip(*X), y])
        factors = reduced.factors
        theta = theta_for(problem.surface, optimum(reduced))
    is_line = problem.terms.intercept and len(theta) == 2 and not factors.dependent
    has_line_sums = is_line and problem.surface.scale == "none"
    return NormalEquation(
        sums, theta, factors.dependent, line_sums(sums) if has_line_sums else None
    )


def line_sums(sums: Columns) -> LineSums:
    """The means and the sums about them, from the products of the columns 1, x and y."""
    m, x_sum, y_sum = sums[0]
    xy = sums[1][2] - x_sum * y_sum / m
    xx = sums[1][1] - x_sum * x_sum / m
    yy = sums[2][2] - y_sum * y_sum / m
    r = None
    if yy != 0:
        r = root(xy * xy / (xx * yy)) * int(math.copysign(1, xy))
    return LineSums(x_sum / m, y_sum / m, xy, xx, yy, r)


def solves(equation: NormalEquation, answer: Answer) -> bool:
    """Whether an answer is another solution of a singular equation, or a line as schools work it.

    They round the slope first, and then take the intercept ȳ − slope·x̄.
    """
    theta: Numbers = [typed.value for typed in answer]
    if equation.dependent:
        rows = equation.sums[:-1]
        return all(math.isclose(dot(row[:-1], theta), row[-1], rel_tol=1e-12) for row in rows)
    if equation.line is None:
        return False
    slope = equation.theta[1]
    for rounded in [theta[1], *[round(slope, places) for places in range(2, MAX_PLACES + 1)]]:
        if agrees(answer, [equation.line.y_mean - rounded * equation.line.x_mean, slope]):
            return True
    return False


def rounded_solutions(equation: NormalEquation) -> Iterator[Numbers]:
    """Each θ that a student may go on with, having rounded it, or its slope first."""
    for places in range(1, MAX_PLACES + 1):
        each = [places] * len(equation.theta)
        theta = to_places(each, equation.theta)
        yield theta
        if equation.line:
            theta = [equation.line.y_mean - theta[1] * equation.line.x_mean, theta[1]]
            yield theta
            yield to_places(each, theta)


def normal_equation_slips(equation: NormalEquation) -> Iterator[Replay]:
    """Each equation solved as if the other θⱼ were 0."""
    if not equation.dependent and len(equation.theta) > 1:
        rows = equation.sums[:-1]
        yield Replay(Slip("uncoupled"), [row[-1] / row[j] for j, row in enumerate(rows)])
