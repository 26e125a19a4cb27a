"""The catalogue of slips in answers that are worked by hand.

A slip is named only if making it on purpose gives the student's result. So each one here is a
wrong way to work out a cost, a gradient or an update, which can be replayed on any problem.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import chain, permutations
from typing import NamedTuple

from gdlite.common.numerals import Number, Numbers, in_floats
from gdlite.exam.problem import Problem, floats_if_too_long
from gdlite.exam.table_problem import TableProblem
from gdlite.fitting.conventions import CONVENTIONS
from gdlite.formulas import errors, gradient_E, step

MAX_WORK = 100_000  # multiplications in one replay
EXACT_WORK = 200  # cells visited. A longer replay runs in floats, which are many times quicker.
MAX_SEQUENTIAL = 10  # parameters. Updating more, one by one, takes as many gradients.
MAX_PERMUTED = 4  # batches that are tried in every order
MAX_ROWS_LISTED = 8  # the most rows listed in the explanation of a row-order slip


class Slip(NamedTuple):
    """A slip's name, which kind of it this is, and a symbol or a number that its story needs."""

    name: str
    variant: str = ""
    detail: str = ""


class Update(NamedTuple):
    """θ becomes θ − rate · gradient."""

    rate: Number
    gradient: Numbers


class FirstDifference(NamedTuple):
    """The first θⱼ that a slip updates differently from the right working."""

    step: int  # from 1
    j: int
    old: Number
    yours: Update
    right: Update


class Replay(NamedTuple):
    """A slip, and the result of making it."""

    slip: Slip
    values: Numbers
    difference: FirstDifference | None = None


# Both are functions of θ and of the update's number k.
Gradient = Callable[[Numbers, int], Numbers]
UpdateRule = Callable[[Numbers, int], Update]


# Slips in a cost


def other_conventions(problem: TableProblem, m: int) -> Iterator[tuple[Slip, Fraction]]:
    """Each other cost, and its ratio to this problem's cost on m rows."""
    own = problem.options.convention
    for other in CONVENTIONS.values():
        if other.factor(m) != own.factor(m):
            yield Slip("convention", "other", other.name), other.factor(m) / own.factor(m)


def cost_slips(problem: TableProblem, theta: Numbers) -> Iterator[Replay]:
    """Each wrong cost at θ."""
    m = problem.options.m
    cost = problem.cost(theta)
    for slip, ratio in other_conventions(problem, m):
        yield Replay(slip, [cost * ratio])
    if m * len(theta) <= MAX_WORK:
        total = sum(errors(theta, *problem.rows(theta, range(m))))
        factor = problem.options.convention.factor(m) / 2
        yield Replay(Slip("no-square", "sum"), [factor * total**2])
        yield Replay(Slip("no-square", "errors"), [factor * total])


# Slips in a gradient


def wrong_gradients(problem: Problem) -> Iterator[tuple[Slip, Gradient]]:
    """Each wrong way to work out the gradient."""
    halved = partial(scaled_gradient, problem, Fraction(1, 2))
    if not isinstance(problem, TableProblem):
        if problem.is_quadratic:
            yield Slip("convention", "lost-2"), halved
        return
    options = problem.options
    yield Slip("no-x"), partial(gradient_without_x, problem)
    for slip, _ratio in other_conventions(problem, options.batch_size):
        yield slip, partial(with_factor, problem, CONVENTIONS[slip.detail].factor)
    if options.convention.takes_mean and options.batch_size < options.m:
        all_rows = options.convention.factor(options.m)
        yield Slip("convention", "all-rows"), partial(with_factor, problem, lambda size: all_rows)
    if options.convention.weight == 1:
        yield Slip("convention", "kept-half"), halved


def scaled_gradient(problem: Problem, ratio: Number, theta: Numbers, k: int) -> Numbers:
    """The gradient, times a number."""
    return [ratio * part for part in problem.gradient(theta, k)]


def with_factor(
    problem: TableProblem, factor: Callable[[int], Number], theta: Numbers, k: int
) -> Numbers:
    """The gradient with another factor before its sum, which may depend on the batch's size."""
    size = len(problem.batch(k))
    return scaled_gradient(
        problem, factor(size) / problem.options.convention.factor(size), theta, k
    )


def gradient_without_x(problem: TableProblem, theta: Numbers, k: int) -> Numbers:
    """The gradient with Σ error in place of each Σ error·xⱼ."""
    factor = problem.options.convention.factor(len(problem.batch(k)))
    return [factor * problem.error_sum(theta, k)] * len(theta)


def without_row(problem: TableProblem, row: int, theta: Numbers, k: int) -> Numbers:
    """The batch gradient with one row missing from its sum, which is still divided by m."""
    factor: Number = problem.options.convention.factor(problem.options.m)
    missing = gradient_E(theta, *problem.rows(theta, [row]))
    return step(problem.gradient(theta, k), factor, missing)


def sequential(problem: Problem, order: range, theta: Numbers, k: int) -> Numbers:
    """The gradient, if each θⱼ is updated before the next partial derivative is taken."""
    rate = problem.rate(theta, k)
    theta = list(theta)
    gradient = list(theta)
    for j in order:
        gradient[j] = problem.gradient(theta, k)[j]
        theta[j] -= rate * gradient[j]
    return gradient


def gradient_slips(problem: Problem, theta: Numbers, k: int) -> Iterator[Replay]:
    """Each wrong gradient at θ."""
    variant = "gradient" if isinstance(problem, TableProblem) else "derivative"
    yield Replay(Slip("sign", variant), scaled_gradient(problem, -1, theta, k))
    for slip, gradient in wrong_gradients(problem):
        yield Replay(slip, gradient(theta, k))


# Slips in an update


def update_rule(problem: Problem, gradient: Gradient) -> UpdateRule:
    """Updates at the right rate, with this gradient."""
    return lambda theta, k: Update(problem.rate(theta, k), gradient(theta, k))


def wrong_rules(problem: Problem) -> Iterator[tuple[Slip, UpdateRule]]:
    """Each wrong way to make one update."""

    def added(theta: Numbers, k: int) -> Update:
        return Update(-problem.rate(theta, k), problem.gradient(theta, k))

    yield Slip("sign", "step"), added
    forwards = range(len(problem.symbols))
    if 1 < len(forwards) <= MAX_SEQUENTIAL:
        for order in (forwards, forwards[::-1]):
            slip = Slip("sequential", "", problem.symbols[order[0]])
            yield slip, update_rule(problem, partial(sequential, problem, order))
    for slip, gradient in wrong_gradients(problem):
        yield slip, update_rule(problem, gradient)
    yield Slip("no-rate"), lambda theta, k: Update(1, problem.gradient(theta, k))


def update_slips(problem: Problem, theta: Numbers, updates: range) -> Iterator[Replay]:
    """The slips of arithmetic and method that could be made in these updates, from θ."""
    for slip, rule in wrong_rules(problem):
        yield from replay(problem, slip, theta, updates, rule)
    if updates.stop > 1:
        first = problem.gradient(problem.start, 0)
        stale = update_rule(problem, lambda theta, k: first)
        yield from replay(problem, Slip("stale"), theta, updates, stale)
    for variant, stop in [("fewer", updates.stop - 1), ("more", updates.stop + 1)]:
        yield from replay(problem, Slip("step-count", variant), theta, range(updates.start, stop))
    if isinstance(problem, TableProblem) and not problem.options.line_search:
        yield from method_slips(problem, theta, updates)


def method_slips(problem: TableProblem, theta: Numbers, updates: range) -> Iterator[Replay]:
    """Batch descent in place of a stochastic method, or the reverse, over the same epochs."""
    options = problem.options
    if options.is_stochastic:
        other = problem.changed(method="batch", batch_size=options.m)
        first, odd_start = divmod(updates.start, options.updates_per_epoch)
        last, odd_end = divmod(updates.stop, options.updates_per_epoch)
        if not odd_start and not odd_end:
            yield from replay(other, Slip("method", "batch"), theta, range(first, last))
        yield from replay(other, Slip("method", "batch"), theta, updates)
    elif 1 < options.m <= EXACT_WORK:
        other = problem.changed(method="stochastic", batch_size=1, order="listed")
        each_row = range(updates.start * options.m, updates.stop * options.m)
        yield from replay(other, Slip("method", "stochastic"), theta, each_row)


def replay(
    problem: Problem, slip: Slip, theta: Numbers, updates: range, rule: UpdateRule | None = None
) -> Iterator[Replay]:
    """The result of these updates, by a wrong rule if one is given; or nothing, if they fail."""
    if len(updates) * problem.work > MAX_WORK:
        return
    rows = problem.options.batch_size if isinstance(problem, TableProblem) else 1
    if len(updates) * rows * len(theta) > EXACT_WORK:
        theta = in_floats(theta)
    right_rule = update_rule(problem, problem.gradient)
    difference = None
    with suppress(OverflowError, ValueError):  # the slip leads out of floats or out of the domain
        for k in updates:
            update = (rule or right_rule)(theta, k)
            if rule and difference is None:
                difference = first_difference(theta, k, update, right_rule(theta, k))
            theta = floats_if_too_long(step(theta, update.rate, update.gradient))
        yield Replay(slip, theta, difference)


def first_difference(
    theta: Numbers, k: int, yours: Update, right: Update
) -> FirstDifference | None:
    """The first θⱼ that two updates change differently, if there is one."""
    for j, old in enumerate(theta):
        if yours.rate * yours.gradient[j] != right.rate * right.gradient[j]:
            return FirstDifference(k + 1, j, old, yours, right)
    return None


# Slips in the data


def skipped_rows(problem: Problem, theta: Numbers, updates: range) -> Iterator[Replay]:
    """Batch descent whose sums miss the first row or the last."""
    if (
        isinstance(problem, TableProblem)
        and not problem.options.is_stochastic
        and problem.options.m > 1
    ):
        for variant, row in [("first", 0), ("last", problem.options.m - 1)]:
            rule = update_rule(problem, partial(without_row, problem, row))
            yield from replay(problem, Slip("skipped-row", variant), theta, updates, rule)


def other_tables(problem: Problem, count: int) -> Iterator[tuple[Slip, TableProblem]]:
    """The problem with the other σ, with a row lost, or with its rows in another order."""
    if not isinstance(problem, TableProblem):
        return
    options = problem.options
    other_scale = {"standard": "sample", "sample": "standard"}.get(problem.surface.scale)
    if other_scale:
        yield Slip("sigma", other_scale), problem.changed(scale=other_scale)
    if options.is_stochastic and 0 < count * problem.work <= MAX_WORK / 10:
        for order in other_orders(problem, count):
            used = order[: count * options.batch_size]
            rows = [str(row + 1) for row in used[:MAX_ROWS_LISTED]]
            if len(used) > MAX_ROWS_LISTED:
                rows.append("…")
            yield Slip("order", "", ", ".join(rows)), problem.changed(order=order)
    if options.m > 1 and isinstance(options.order, str):
        with suppress(ValueError):
            yield Slip("skipped-row", "header"), problem.with_rows(slice(1, None))
            yield Slip("skipped-row", "last"), problem.with_rows(slice(None, -1))


def other_orders(problem: TableProblem, count: int) -> Iterator[list[int]]:
    """The table's order and its reverse; then the first batches in reverse, or in every order."""
    options = problem.options
    listed = list(range(options.m))
    yield listed
    yield listed[::-1]
    rows = options.order if isinstance(options.order, list) else listed
    batch_count = min(math.ceil(len(rows) / options.batch_size), max(count, MAX_PERMUTED))
    batches = [problem.batch(k) for k in range(batch_count)]
    for order in permutations(batches) if batch_count <= MAX_PERMUTED else [batches[::-1]]:
        yield list(chain.from_iterable(order))
