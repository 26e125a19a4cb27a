"""A whole fit on one page: scale the features, draw the rows, descend, stop, and unscale θ.

    x        all m training examples, each a row of features, without the 1
    X        the same rows, standardised and with x₀ = 1 in front
    epoch    one pass over all m rows
    batch    the rows that one update uses: all m, one, or a set K

Start with `train`, at the end. It needs only formulas.py: keep both in a folder named gdlite.
"""

import math
import random
from collections.abc import Iterator, Sequence
from typing import Optional

from gdlite.formulas import (
    J,
    Matrix,
    Vector,
    batch_descent,
    common_length,
    dot,
    minibatch_descent,
    stochastic_descent,
)

PATIENCE = 10  # epochs without progress, after which training stops
ROUNDING = 1e-12  # a rise in J of less than this times the first J is only rounding


# Scaling. One learning rate serves every θⱼ, so the features must be of one size.


def mean_and_deviation(column: Vector) -> tuple[float, float]:
    """μ = 1/m · Σ x,  σ = √(1/m · Σ (x − μ)²)

    >>> mean_and_deviation([1, 1, 5, 5])
    (3.0, 2.0)
    """
    if all(x == column[0] for x in column):  # all equal: σ must be 0, whatever the rounding
        return column[0], 0
    m = len(column)
    mu = sum(column) / m
    distance = math.dist(column, [mu] * m)  # √Σ (x − μ)²
    return mu, distance / math.sqrt(m)


def scaled(column: Vector, mu: float, sigma: float) -> Vector:
    """z = (x − μ) / σ

    >>> scaled([1, 1, 5, 5], 3, 2)
    [-1.0, -1.0, 1.0, 1.0]
    """
    return [(x - mu) / sigma for x in column]


def standardise(x: Matrix) -> tuple[Matrix, Vector, Vector]:
    """Each row as 1, z₁, z₂, …; and each feature's μ and σ, which `unscale` needs.

    >>> standardise([[10], [30]])
    ([(1.0, -1.0), (1.0, 1.0)], [20.0], [10.0])
    """
    columns: list[Vector] = [[1.0] * len(x)]
    means = []
    deviations = []
    for feature in zip(*x):  # zip(*x): the columns
        mu, sigma = mean_and_deviation(feature)
        if sigma == 0:  # a constant feature: its z is 0 in every row
            sigma = 1
        columns.append(scaled(feature, mu, sigma))
        means.append(mu)
        deviations.append(sigma)
    X = list(zip(*columns))  # the columns, turned back into rows
    return X, means, deviations


def unscale(theta: Vector, means: Vector, deviations: Vector) -> Vector:
    """θ₀ + θ₁ · (x − μ)/σ  =  (θ₀ − θ₁/σ · μ) + θ₁/σ · x

    >>> unscale([5, 30], [20], [10])  # 5 + 30·(x − 20)/10 = −55 + 3x
    [-55.0, 3.0]
    """
    slopes = [theta_j / sigma for theta_j, sigma in zip(theta[1:], deviations)]
    intercept = theta[0] - dot(slopes, means)
    return [intercept] + slopes


# Drawing the rows. An epoch takes every row once, in a new order.


def shuffled_orders(m: int, seed: int) -> Iterator[list[int]]:
    """The row numbers 0, 1, …, m − 1, shuffled afresh for each epoch.

    >>> orders = shuffled_orders(4, seed=0)
    >>> next(orders), next(orders)
    ([2, 0, 1, 3], [2, 0, 3, 1])
    """
    generator = random.Random(seed)  # the same seed gives the same orders
    order = list(range(m))
    while True:
        generator.shuffle(order)
        yield order.copy()  # hands the order over, then waits until next() is called


def batches(order: Sequence[int], size: int) -> list[Sequence[int]]:
    """K = the first `size` rows, then the next `size`, and so on. The last K may be short.

    >>> batches([2, 0, 4, 1, 3], 2)
    [[2, 0], [4, 1], [3]]
    """
    return [order[first : first + size] for first in range(0, len(order), size)]


# Descending. Formulas (10) to (12) add up their rows, so η = α / rows gives the mean, as in J.


def one_epoch(
    theta: Vector, X: Matrix, y: Vector, alpha: float, size: int, order: Sequence[int]
) -> Vector:
    """θⱼ := θⱼ − α · 1/|K| · Σ (h(x⁽ᵏ⁾) − y⁽ᵏ⁾) · xⱼ⁽ᵏ⁾, for each batch K of `size` rows

    |K| is the number of rows in K. Each descent hands over θ after every update.

    >>> one_epoch([0], [[1], [2]], [1, 2], 0.25, size=1, order=[1, 0])
    [1.0]
    """
    m = len(y)
    if size == m:  # (10): one update, which next() takes
        return next(batch_descent(theta, X, y, alpha / m))
    if size == 1:  # (11): m updates, of which we keep the last θ
        for new_theta in stochastic_descent(theta, X, y, alpha, order):
            theta = new_theta
        return theta
    for K in batches(order, size):  # (12): one update for each K
        theta = next(minibatch_descent(theta, X, y, alpha / len(K), [K]))
    return theta


# Stopping. `costs` has J at the start, and then J after each epoch so far.


def has_stopped_falling(costs: Vector) -> bool:
    """J now ≥ J ten epochs ago

    >>> has_stopped_falling([9, 4, 2]), has_stopped_falling([9, 4] + [2] * 11)
    (False, True)
    """
    if len(costs) <= PATIENCE:
        return False
    now = costs[-1]
    earlier = costs[-1 - PATIENCE]
    return now >= earlier


def has_diverged(costs: Vector, uses_all_rows: bool) -> bool:
    """Batch descent: J has risen. The other two jitter, so for them: J > 10 · J at the start.

    >>> has_diverged([9, 4, 5], uses_all_rows=True), has_diverged([9, 4, 5], uses_all_rows=False)
    (True, False)
    """
    if uses_all_rows:
        ceiling = costs[-2] + ROUNDING * costs[0]
    else:
        ceiling = 10 * costs[0]
    return costs[-1] > ceiling or math.isnan(costs[-1])


def train(
    x: Matrix,
    y: Vector,
    alpha: float = 0.1,
    batch_size: Optional[int] = None,
    epochs: int = 10_000,
    seed: int = 0,
) -> tuple[Vector, Vector]:
    """θ in the data's own units, and J after each epoch, of which there are at most `epochs`.

    A `batch_size` of None is batch descent, 1 is stochastic, and any other is mini-batch. Those two
    end near the best θ and not on it, since they stop once their jitter hides their progress.

    >>> theta, costs = train([[100], [200], [300]], [350, 500, 650])
    >>> round(theta[0], 6), round(theta[1], 6)  # y = 200 + 1.5x
    (200.0, 1.5)
    """
    m = common_length(x, y)
    for row in x:
        common_length(row, x[0])  # an error unless all rows are equally long
    size = m if batch_size is None else min(batch_size, m)
    if size < 1 or alpha <= 0:
        raise ValueError(f"alpha and batch_size must be above 0, but are {alpha} and {batch_size}")
    if alpha >= 2:  # each update multiplies the error in θ₀ by 1 − α
        raise ValueError(f"no descent converges at alpha = {alpha}: lower alpha")

    X, means, deviations = standardise(x)
    theta: Vector = [0.0] * len(X[0])
    orders = shuffled_orders(m, seed)
    costs = [J(theta, X, y)]
    if not math.isfinite(costs[0]):
        raise ValueError("x and y must hold only finite numbers")

    uses_all_rows = size == m
    for _ in range(epochs):
        order = range(m) if uses_all_rows else next(orders)
        theta = one_epoch(theta, X, y, alpha, size, order)
        try:
            costs.append(J(theta, X, y))
        except OverflowError:  # an error too large to square
            costs.append(math.inf)
        if has_diverged(costs, uses_all_rows):
            raise ValueError(f"the descent diverged at alpha = {alpha}: lower alpha")
        if has_stopped_falling(costs):
            break
    return unscale(theta, means, deviations), costs[1:]  # without the cost at the start
