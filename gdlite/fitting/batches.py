"""Which rows each update sees.

A batch is the list of rows for one update: all m of them, one, or a set K. There are four orders
in which stochastic and mini-batch descent can take their rows.

    listed    as the table has them
    shuffle   mixed afresh for each epoch, so that every row comes once in an epoch
    random    drawn afresh for each update, as in note 2: a row may come again or not at all
    a list    the user's own rows, over and over
"""

from __future__ import annotations

import math
import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle, repeat

from gdlite.fitting.options import Options
from gdlite.training import batches, shuffled_orders

Batch = Sequence[int]


def cut(rows: Sequence[int], size: int) -> Iterable[Batch]:
    """The rows in batches of this size. A short last batch is kept."""
    if size == 1:
        return zip(rows)  # the same, without a list for each row
    return batches(rows, size)


def epochs(options: Options) -> Iterator[Iterable[Batch]]:
    """The batches of one epoch, then those of the next, without end."""
    if not options.is_stochastic:
        every_row: Batch = range(options.m)
        return repeat([every_row])  # repeat gives the same epoch, of one batch, for ever
    if options.order == "random":
        return random_epochs(options)
    if isinstance(options.order, list):
        return given_epochs(options)
    orders: Iterator[Sequence[int]] = repeat(range(options.m))
    if options.order == "shuffle":
        orders = shuffled_orders(options.m, options.seed)
    return (cut(order, options.batch_size) for order in orders)


def random_epochs(options: Options) -> Iterator[Iterable[Batch]]:
    """A random set K for each update. No row is twice in one set."""
    generator = random.Random(options.seed)
    rows = range(options.m)
    while True:
        yield (generator.sample(rows, options.batch_size) for _ in range(options.updates_per_epoch))


def given_epochs(options: Options) -> Iterator[Iterable[Batch]]:
    """The user's rows, cut into batches and repeated."""
    rounds = cycle(cut(rows_in_use(options), options.batch_size))
    while True:
        yield [next(rounds) for _ in range(options.updates_per_epoch)]


def rows_in_use(options: Options) -> Sequence[int]:
    """The user's rows if there are any, or else all the rows."""
    if options.is_stochastic and isinstance(options.order, list):
        return options.order
    return range(options.m)


def batch_sizes(options: Options) -> list[int]:
    """The sizes that the batches have: the full size, and that of a short last batch."""
    if options.order == "random":
        return [options.batch_size]
    row_count = len(rows_in_use(options))
    full = min(row_count, options.batch_size)
    left_over = row_count % full
    if left_over:
        return [full, left_over]
    return [full]


def rows_visited(options: Options, steps: int) -> int:
    """How many rows `steps` updates read, counting a row again each time."""
    if options.order == "random":
        return steps * options.batch_size
    row_count = len(rows_in_use(options))
    updates_per_round = math.ceil(row_count / options.batch_size)
    rounds, more_updates = divmod(steps, updates_per_round)
    return rounds * row_count + more_updates * options.batch_size
