"""Descent run backwards: the rate, or the start, from where the updates ended."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from gdlite.common import limits
from gdlite.common.language import _
from gdlite.common.numerals import (
    Columns,
    Number,
    Numbers,
    assignments,
    in_floats,
    is_exact,
    rounded,
)
from gdlite.common.typed import check_at_most
from gdlite.exam.answers import Answer, TypedNumber, agrees
from gdlite.exam.problem import Problem, evaluate_step
from gdlite.exam.slips import Replay, Slip, wrong_gradients
from gdlite.fitting.least_squares import eliminate, gram_matrix, solve, subtract_multiple
from gdlite.formulas import dot, step

ZERO_TOLERANCE = 1e-14  # of a squared length: in floats, a smaller share of it counts as 0


class BackwardSolution(NamedTuple):
    """The rate or the start that was asked for, with the numbers that its working shows."""

    kind: str  # "rate" or "start"
    values: Numbers
    reach: Numbers
    is_rounded: bool = False  # the values reach only what was typed, to its digits
    matrix: Columns = ()  # for a start: the updates take θ to matrix·θ + shift
    shift: Numbers = ()
    typed: Sequence[TypedNumber] = ()  # the point to reach, with its precision


def find_rate(problem: Problem, reach: Answer) -> BackwardSolution:
    """The rate at which one update gets from the start to θ = reach.

    Each θⱼ that moves gives rate = (start − reach) / gradient, and they must all agree.
    """
    gradient = evaluate_step(problem, problem.start, 0)[0].gradient
    target = [typed.value for typed in reach]
    start = assignments(problem.symbols, problem.start)
    if gradient is not None and not any(gradient) and agrees(reach, problem.start):
        raise ValueError(
            _("every rate stays at {start}, since the gradient is 0 there", start=start)
        )
    if gradient is not None and any(gradient):
        for rate in candidate_rates(problem.start, gradient, reach):
            end = step(problem.start, rate, gradient)
            if rate > 0 and agrees(reach, end):
                return BackwardSolution(
                    "rate", [rate], target, is_rounded=list(end) != target, typed=reach
                )
    raise ValueError(
        _(
            "no rate above 0 gets from {start} to {reach}: "
            "an update moves against the gradient, and in proportion to it",
            start=start,
            reach=assignments(problem.symbols, target),
        )
    )


def candidate_rates(start: Numbers, gradient: Numbers, reach: Answer) -> Iterator[Number]:
    """The exact rate if there is one; then, for a rounded θ, the shortest decimals that may do."""
    moving = [j for j, part in enumerate(gradient) if part != 0]
    rates = [(start[j] - reach[j].value) / gradient[j] for j in moving]
    if len(set(rates)) == 1:
        yield rates[0]
    margins = [abs(reach[j].tolerance / gradient[j]) for j in moving]
    low = max(rate - margin for rate, margin in zip(rates, margins))
    high = min(rate + margin for rate, margin in zip(rates, margins))
    for digits in range(1, 16):
        yield Fraction(rounded((low + high) / 2, digits))


def final_theta(problem: Problem, theta: Numbers, count: int, rate_sign: int = 1) -> Numbers:
    """θ after `count` updates, however long its fractions grow."""
    for k in range(count):
        theta = problem.apply_formula(theta, k, rate_sign * problem.rate(theta, k))
    return theta


def find_start(
    problem: Problem, count: int, reach: Numbers, rate_sign: int = 1
) -> BackwardSolution:
    """The start from which `count` updates get to θ = reach.

    On a quadratic, updates take θ to matrix·θ + shift. From 0 they give the shift, and from a 1 in
    each place in turn they give the columns of the matrix. What is left is a linear equation.
    """
    if not problem.is_quadratic:
        raise ValueError(_("--find start needs a quadratic, on which an update can be undone"))
    check_at_most(count, limits.BACKWARD_STEPS, "--steps")
    n = len(reach)
    zero = problem.start[0] * 0  # a fraction or a float, as the problem needs
    shift = final_theta(problem, [zero] * n, count, rate_sign)
    columns = []
    for j in range(n):
        unit = [zero] * n
        unit[j] += 1
        columns.append(subtract_multiple(final_theta(problem, unit, count, rate_sign), 1, shift))
    wanted = subtract_multiple(reach, 1, shift)

    sums = gram_matrix([*columns, wanted])
    share = 0 if is_exact([*shift, *sums[-1]]) else ZERO_TOLERANCE
    factors = eliminate(sums, [share * max(1, sums[j][j]) for j in range(n)])
    point = assignments(problem.symbols, reach)
    if factors.dependent and factors.residual > share * max(1, dot(wanted, wanted)):
        raise ValueError(
            _(
                "no start gets to {reach}: at this rate, the updates bring every start to the "
                "minimum in some direction, and that point is not there",
                reach=point,
            )
        )
    if factors.dependent:
        raise ValueError(
            _(
                "many starts get to {reach}, so none can be singled out: at this rate, the updates "
                "bring every start to the minimum in some direction",
                reach=point,
            )
        )
    start = solve(factors, factors.targets)
    if not all(math.isfinite(value) for value in in_floats(start)):
        raise OverflowError
    return BackwardSolution("start", start, reach, matrix=list(zip(*columns)), shift=shift)


def reaches_target(problem: Problem, found: BackwardSolution, answer: Answer, count: int) -> bool:
    """Whether a typed rate or start reaches the point, to the digits that it was given in."""
    values = [typed.value for typed in answer]
    if found.kind == "rate":
        end = problem.apply_formula(problem.start, 0, values[0])
    else:
        end = final_theta(problem, values if is_exact(problem.start) else in_floats(values), count)
    return agrees(list(found.typed), end)


def backward_slips(problem: Problem, found: BackwardSolution, count: int) -> Iterator[Replay]:
    """The wrong rates or starts that the usual slips lead to."""
    if found.kind == "rate":
        rate = found.values[0]
        gradient = problem.gradient(problem.start, 0)
        yield Replay(Slip("sign", "step"), [-rate])
        for slip, wrong_gradient in wrong_gradients(problem):
            wrong = wrong_gradient(problem.start, 0)
            if slip.name == "convention":  # a multiple of the gradient, so a rate still fits
                yield Replay(slip, [rate * dot(gradient, gradient) / dot(gradient, wrong)])
        return
    with suppress(OverflowError, ValueError):
        yield Replay(Slip("sign", "step"), find_start(problem, count, found.reach, -1).values)
    yield Replay(Slip("new-slope"), final_theta(problem, found.reach, count, -1))
