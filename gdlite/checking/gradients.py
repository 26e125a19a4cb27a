"""The right gradient and each slip's, and which of them some observed numbers follow.

An observed step, gradient or cost follows a formula if it is one multiple of that formula every
time. The multiple is the learning rate times the cost's factor, and need not be known.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import accumulate, product
from typing import NamedTuple

from gdlite.exam.slips import Slip
from gdlite.formulas import Matrix, Vector, dot, errors, gradient_E, step

MIN_FALLING = 8  # updates on one row each: fewer could show a falling rate by chance


class Batch:
    """Some rows, as the sums from which their gradient follows at any θ."""

    def __init__(self, columns: Matrix, dot: Callable[[Vector, Vector], float] = dot) -> None:
        """The last column is y. `dot` may be one that remembers its results."""
        self.columns = columns
        self.size = len(columns[0])
        self.products = [[dot(a, b) for b in columns] for a in columns[:-1]]  # XᵀX beside Xᵀy

    def gradient(self, theta: Vector) -> Vector:
        """Formula (8), as XᵀX·θ − Xᵀy."""
        return [dot(row, [*theta, -1]) for row in self.products]

    def rows(self, chosen: slice = slice(None)) -> tuple[Matrix, Vector]:
        """X and y for some of the rows."""
        *features, y = (column[chosen] for column in self.columns)
        return list(zip(*features)), y

    def totals(self, theta: Vector) -> tuple[Vector, float, float]:
        """Σ xⱼ for each j, Σ h(x) and Σ y."""
        *x_totals, y_total = map(sum, self.columns)
        return x_totals, dot(theta, x_totals), y_total


class Observation(NamedTuple):
    """Numbers that code gave at one θ: a cost, a gradient, or the step that it subtracted."""

    batch: Batch
    theta: Vector
    values: Vector
    tolerance: float
    turn: int = 0  # how many earlier observations come from the same run of a loop


class Match(NamedTuple):
    """What the observations follow: `multiple` times the right formula, but for the slips."""

    multiple: float
    slips: Sequence[Slip] = ()
    is_falling: bool = False


Observations = Sequence[Observation]
Formula = Callable[[int], Vector]  # what a formula gives for the observation with this index


def follows(seen: Observations, formula: Formula, multiple: float, j: int) -> bool:
    """Whether number j of each observation is this multiple of the formula's."""
    for t, each in enumerate(seen):
        if not abs(each.values[j] - multiple * formula(t)[j]) <= each.tolerance:
            return False
    return True


def multiple_of(seen: Observations, formula: Formula, j: int) -> float:
    """Observed ÷ formula for number j, in whichever of the first two has the larger one."""
    t = 0 if abs(seen[0].values[j]) >= abs(seen[:2][-1].values[j]) else 1
    return seen[t].values[j] / (formula(t)[j] or math.nan)


def right_gradient(seen: Observations) -> Formula:
    """Formula (8) for each observation."""
    return cache(lambda t: seen[t].batch.gradient(seen[t].theta))


def match_right(seen: Observations) -> Match | None:
    """The match if every step is against the gradient, at a steady or a falling rate."""
    first_rate = math.nan
    highest = math.inf
    is_falling = False
    for each in seen:
        gradient = each.batch.gradient(each.theta)
        length = math.hypot(*gradient) or math.nan
        rate = min(highest, dot(each.values, gradient) / length / length)
        if not (rate > 0 and math.hypot(*step(each.values, rate, gradient)) <= 4 * each.tolerance):
            return None
        uncertainty = 2 * each.tolerance / length
        if each is seen[0]:
            first_rate, lowest_steady = rate, rate - uncertainty
        is_falling = is_falling or rate + uncertainty < lowest_steady
        highest = min(highest, rate + uncertainty)
    could_be_chance = len(seen[0].values) == 1 or (
        seen[0].batch.size == 1 and len(seen) < MIN_FALLING
    )
    return None if is_falling and could_be_chance else Match(first_rate, (), is_falling)


def match_slip(
    seen: Observations, right: Formula, wrong: Iterable[tuple[Slip, Formula]] = ()
) -> Match | None:
    """The first slip, if any is needed, that explains the observations."""
    n = len(seen[0].values)
    largest = max(range(n), key=lambda j: abs(seen[0].values[j]))
    for slips, formula in [([], right), *[([slip], formula) for slip, formula in wrong]]:
        for source in (formula, right):  # code with a line for each θⱼ may slip in only one
            multiple = multiple_of(seen, source, largest)
            if not follows(seen, source, multiple, largest) or not multiple:
                continue
            signs = {sign_of(seen, [right, formula], abs(multiple), j) for j in range(n)}
            if signs == {1}:
                return Match(abs(multiple), slips)
            if 0 not in signs:
                return Match(abs(multiple), [*slips, Slip("sign", "one" if 1 in signs else "step")])
    return None


def sign_of(seen: Observations, formulas: list[Formula], multiple: float, j: int) -> int:
    """1 or −1 if number j follows one of the formulas with that sign, and otherwise 0."""
    for sign, formula in product((1, -1), formulas):
        if follows(seen, formula, sign * multiple, j):
            return sign
    return 0


def own_multiples(seen: Observations, right: Formula) -> list[float | None]:
    """For each θⱼ: the multiple of its own right derivative that it follows, if there is one."""
    multiples = [multiple_of(seen, right, j) for j in range(len(seen[0].values))]
    return [
        each if each and follows(seen, right, each, j) else None for j, each in enumerate(multiples)
    ]


def wrong_gradients(seen: Observations, are_steps: bool) -> Iterator[tuple[Slip, Formula]]:
    """Each slip in a gradient and, for the steps of a descent, each slip in an update."""
    right = right_gradient(seen)
    n = len(seen[0].theta)
    size = seen[0].batch.size

    def without_x(t: int) -> Vector:
        _x_totals, h_total, y_total = seen[t].batch.totals(seen[t].theta)
        return [h_total - y_total] * n

    def on_rows(rows: slice, t: int) -> Vector:
        return gradient_E(seen[t].theta, *seen[t].batch.rows(rows))

    def without_row(row: slice, t: int) -> Vector:
        return step(right(t), 1, on_rows(row, t))

    yield Slip("no-x"), without_x
    yield Slip("swapped", "slopes"), lambda t: right(t)[::-1]
    yield Slip("no-reset", "terms"), lambda t: list(accumulate(right(t)))
    if size > 1:
        first, last = slice(1), slice(-1, None)
        yield Slip("last-row"), partial(on_rows, last)
        yield Slip("skipped-row", "first"), partial(without_row, first)
        yield Slip("skipped-row", "last"), partial(without_row, last)
        yield Slip("skipped-row", "rest"), partial(on_rows, first)
        for averages_y in (True, False):
            yield Slip("broadcast"), partial(broadcast, seen, averages_y)
    if are_steps:
        # The turn at which each θⱼ is updated: in order, in reverse, or θ₀ apart from the rest.
        rest = list(range(1, n))
        for turns in (
            [0, *rest],
            [n, *rest[::-1]],
            [n, *rest],
            [0] + [1] * len(rest),
            [1] + [0] * len(rest),
        ):
            yield (
                Slip("sequential", "", "θ₀" if turns[0] == 0 else "θ₁"),
                partial(in_turn, seen, turns),
            )
        for share in (1, 1 / size):  # the old sum may have been divided by m already
            yield Slip("no-reset", "updates"), partial(never_reset, seen, right, share)
        if n > 1 and size > 1:
            yield Slip("stale"), lambda t: seen[t].batch.gradient(seen[0].theta)


def broadcast(seen: Observations, averages_y: bool, t: int) -> Vector:
    """The gradient if h − y is an m × m table: every h meets every y, so one acts as its mean."""
    batch, theta = seen[t].batch, seen[t].theta
    x_totals, h_total, y_total = batch.totals(theta)
    xy = [row[-1] for row in batch.products]
    if averages_y:
        return step(step(batch.gradient(theta), -1, xy), y_total / batch.size, x_totals)
    return step([h_total / batch.size * total for total in x_totals], 1, xy)


def in_turn(seen: Observations, turns: list[int], t: int) -> Vector:
    """The gradient if each θⱼ sees the new values of those that were updated before it."""
    batch, old, moves = seen[t][:3]
    derivatives = []
    for j, row in enumerate(batch.products):
        mixed = [old[i] - moves[i] if turn < turns[j] else old[i] for i, turn in enumerate(turns)]
        derivatives.append(dot(row, [*mixed, -1]))
    return derivatives


def never_reset(seen: Observations, right: Formula, share: float, t: int) -> Vector:
    """The gradient, plus a share of the sum that the last turn left."""
    if seen[t].turn == 0:
        return right(t)
    return step(right(t), -share, never_reset(seen, right, share, t - 1))


def costs(batch: Batch, theta: Vector) -> dict[Slip | None, float]:
    """Σ error² under the key None, and what each slip puts in its place."""
    X, y = batch.rows()
    residuals = errors(theta, X, y)
    squares = [residual * residual for residual in residuals]
    predictions = step(residuals, -1, y)
    own_squares = dot(predictions, predictions) + dot(y, y)
    every_pair = len(y) * own_squares - 2 * sum(predictions) * sum(y)  # Σᵢ Σₖ (hᵢ − yₖ)²
    return {
        None: sum(squares),
        Slip("no-square", "sum"): sum(residuals) * sum(residuals),
        Slip("no-square", "errors"): sum(residuals),
        Slip("skipped-row", "first"): sum(squares[1:]),
        Slip("skipped-row", "last"): sum(squares[:-1]),
        Slip("skipped-row", "rest"): squares[0],
        Slip("last-row"): squares[-1],
        Slip("broadcast"): every_pair,
    }


def match_step(seen: Observations, are_steps: bool) -> Match | None:
    """What some gradients or steps follow, at one steady multiple."""
    right = right_gradient(seen)
    match = match_slip(seen, right, wrong_gradients(seen, are_steps))
    if match:
        return match
    # One sum may have been divided by m and another not. Any other ratio may be two rates.
    multiples = [each for each in own_multiples(seen, right) if each and each > 0]
    m = seen[0].batch.size
    if len(multiples) == len(seen[0].values):
        ratio = max(multiples) / min(multiples)
        slips = [2, m, 2 * m, m / 2, m - 1, (m - 1) * 2, m / max(1, m - 1), 2 * (m - 1) / m]
        if any(math.isclose(ratio, each, rel_tol=1e-5) for each in slips):
            return Match(min(multiples), [Slip("divisor", "each", f"{ratio:.4g}")])
    return None


def match_cost(seen: Observations) -> Match | None:
    """What some costs follow. The multiple is that of E."""
    values = [costs(each.batch, each.theta) for each in seen]
    for slip in values[0]:
        halves = [[each[slip] / 2] for each in values]
        multiple = multiple_of(seen, halves.__getitem__, 0)
        if (multiple > 0 or (slip and multiple)) and follows(seen, halves.__getitem__, multiple, 0):
            return Match(multiple, [slip] if slip else [])
    return None


def is_other_formula(seen: Observations) -> bool:
    """Whether results are those of logistic regression, RMSE or the mean absolute error."""
    formulas = []
    for batch, theta, *_rest in seen:
        X, y = batch.rows()
        residuals = errors(theta, X, y)
        predictions = step(residuals, -1, y)
        sigmoids = [(1 + math.tanh(each / 2)) / 2 for each in predictions]
        log_loss = sum(math.log1p(math.exp(each)) for each in predictions) - dot(predictions, y)
        log_gradient = [dot(step(sigmoids, 1, y), column) for column in zip(*X)]
        measures = [math.hypot(*residuals), sum(map(abs, residuals)), log_loss]
        formulas.append([sigmoids, log_gradient, *[[each] for each in measures]])
    fitting = [each for each in zip(*formulas) if len(each[0]) == len(seen[0].values)]
    return any(match_slip(seen, each.__getitem__) for each in fitting)
