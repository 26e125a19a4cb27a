"""Running the three descents of formulas.py, in floats or in fractions.

Formulas (10), (11) and (12) descend E at a rate η. Every other cost is a multiple of E, so it
needs no descent of its own:

    η = rate × the cost's factor on the rows of the update

With a decay D, the rate in epoch e = 0, 1, … is rate / (1 + D·e).
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice
from typing import NamedTuple

from gdlite.common.numerals import Number
from gdlite.fitting.batches import Batch, batch_sizes, epochs
from gdlite.fitting.options import Options
from gdlite.formulas import Matrix, Vector, batch_descent, minibatch_descent, stochastic_descent


class Rows(NamedTuple):
    """The X and y that a descent runs on."""

    X: Matrix
    y: Vector


def rate_in_epoch(options: Options, epoch: int) -> Number:
    """The rate, in an epoch, counted from 0."""
    rate: Number = options.rate
    if options.decay:
        return rate / (1 + options.decay * epoch)
    return rate


def eta_for(options: Options, epoch: int, batch_size: int) -> float:
    """The η of formulas (10) to (12), for an update on `batch_size` rows."""
    return float(rate_in_epoch(options, epoch) * options.convention.factor(batch_size))


def run_method(
    method: str, theta: Vector, rows: Rows, eta: Number, batches: Iterable[Batch]
) -> Iterator[Vector]:
    """θ after each update of this method, at one η. Batch descent ignores the batches.

    >>> rows = Rows([[1], [2], [3]], [1, 2, 3])
    >>> list(run_method("stochastic", [0], rows, 0.125, [[1], [0]]))
    [[0.5], [0.5625]]
    """
    if method == "stochastic":
        picks = chain.from_iterable(batches)  # joins lists end to end: [1], [0] gives 1, 0
        return stochastic_descent(theta, rows.X, rows.y, eta, picks)
    if method == "minibatch":
        return minibatch_descent(theta, rows.X, rows.y, eta, batches)
    return batch_descent(theta, rows.X, rows.y, eta)


def theta_iterates(options: Options, theta: Vector, rows: Rows) -> Iterator[Vector]:
    """θ after each update, in floats, without end."""
    sizes = batch_sizes(options)
    if options.decay or len(sizes) > 1:
        return updates_with_varying_eta(options, theta, rows)
    batches = chain.from_iterable(epochs(options))
    return run_method(options.method, theta, rows, eta_for(options, 0, sizes[0]), batches)


def updates_with_varying_eta(options: Options, theta: Vector, rows: Rows) -> Iterator[Vector]:
    """The same, starting the formula afresh at each epoch, and at a batch of another size."""
    for epoch, batches in enumerate(epochs(options)):
        for size, alike in groupby(batches, len):  # runs of batches that have one length
            descent = run_method(options.method, theta, rows, eta_for(options, epoch, size), alike)
            if not options.is_stochastic:
                descent = islice(descent, 1)  # batch descent would go on, but its epoch is over
            for new_theta in descent:
                theta = new_theta  # the next formula starts from the last of these
                yield theta


def theta_after(count: int, descent: Iterator[Vector]) -> Vector:
    """θ after `count` more updates.

    >>> theta_after(3, iter([[1], [2], [3], [4]]))
    [3]
    """
    return next(islice(descent, count - 1, None))  # passes over count − 1, and takes the next
