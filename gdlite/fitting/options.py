"""All that a user may choose, checked once.

`fit`, `trace` and `compare` pass their keywords here and get one Options record.
No later step has to doubt a value. There is no mathematics in this file: read Options, and go on.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import chain
from typing import Any, NamedTuple, TypedDict, Union

from gdlite.common import limits
from gdlite.common.language import _
from gdlite.common.numerals import Number, Numbers
from gdlite.common.typed import exact, in_order, listed, names_and_values, one_of, plain, whole
from gdlite.fitting.conventions import CONVENTIONS, Convention
from gdlite.fitting.features import Terms, raw_terms, term_count, theta_symbols
from gdlite.fitting.scaling import SCALES, centre_and_spread
from gdlite.tables.table import Table, check_magnitude

METHODS = ("batch", "stochastic", "minibatch", "normal")
ORDERS = ("listed", "shuffle", "random")
USUAL_BATCH_SIZE = 10  # as in note 2
SMALLEST_RATE = 1e-300  # a smaller one would be 0 as a float

NumberInput = Union[float, Fraction, Decimal, str]  # a number, or one as typed: "1/4"
Point = Union[
    NumberInput, Iterable[NumberInput], Mapping[str, NumberInput]
]  # [1, 2], "1, 2" or {"w": 2, "b": 1}


class Keywords(TypedDict, total=False):
    """The keywords that `fit` and `trace` share. Each is the flag of the same name."""

    degree: int
    intercept: bool
    method: str
    cost: str
    rate: NumberInput | None
    decay: NumberInput | None
    start: Point | None
    steps: int | None
    epochs: int | None
    batch_size: int | None
    order: str | Sequence[int]
    seed: int
    scale: str | None


class Options(NamedTuple):
    """A descent, described. None stands for what the user left open."""

    m: int  # the rows of the table
    method: str
    convention: Convention
    rate: Number | None
    line_search: bool  # --rate exact: each update finds its own rate
    decay: Number | None
    start: Numbers | None
    steps: int | None
    batch_size: int  # the rows in an update: m for batch descent, and 1 for stochastic
    order: str | list[int]  # one of ORDERS, or the rows themselves, counted from 0
    seed: int
    scale: str | None
    given: list[str]  # the keywords that the user gave
    start_names: Sequence[str] = ()  # as in --start w=2,b=1

    @property
    def is_stochastic(self) -> bool:
        """Whether an update sees only some rows, and so only estimates the gradient."""
        return self.method in ("stochastic", "minibatch")

    @property
    def updates_per_epoch(self) -> int:
        """An epoch is one pass over the table."""
        return math.ceil(self.m / self.batch_size)


def read_table_options(
    table: Table, keywords: Mapping[str, Any], order: str, most_steps: int
) -> tuple[Terms, Options]:
    """The terms and the descent that these keywords describe. `order` is the default order."""
    degree = whole(keywords.get("degree", 1), "--degree", 0, limits.DEGREE)
    terms = raw_terms(len(table.features), degree, bool(keywords.get("intercept", True)))
    check_terms(table, terms)
    options = read_options(len(table.y), keywords, order, most_steps)
    if keywords.get("start") is None:
        return terms, options
    names, values = names_and_values(keywords["start"])
    start = in_order(names, values, theta_symbols(terms), "--start")
    return terms, options._replace(
        start=[exact(value, "--start") for value in start], start_names=names
    )


def read_options(m: int, keywords: Mapping[str, Any], order: str, most_steps: int) -> Options:
    """The descent that these keywords describe, all but its start."""
    for name in keywords:
        if name not in Keywords.__annotations__:
            raise TypeError(_("there is no keyword {name!r}", name=name))
    given = {name: value for name, value in keywords.items() if value is not None}
    usual_method = "minibatch" if row_sets(given.get("order")) else "batch"  # sets K say so
    method = one_of(str(given.get("method", usual_method)).replace("-", ""), METHODS, "--method")
    batch_size = read_batch_size(given, method, m)
    line_search = str(given.get("rate")).strip().lower() == "exact"
    return Options(
        m=m,
        method=method,
        convention=read_convention(given.get("cost", "J")),
        rate=None if line_search else read_rate(given.get("rate")),
        line_search=line_search,
        decay=read_decay(given.get("decay")),
        start=None,
        steps=read_steps(given, math.ceil(m / batch_size), most_steps),
        batch_size=batch_size,
        order=read_order(given.get("order", order), m),
        seed=whole(given.get("seed", 0), "--seed", 0),
        scale=one_of(given["scale"], SCALES, "--scale") if "scale" in given else None,
        given=list(given),
    )


def read_convention(name: object) -> Convention:
    """The convention that --cost names."""
    return CONVENTIONS[one_of(name, CONVENTIONS, "--cost")]


def read_batch_size(given: Mapping[str, Any], method: str, m: int) -> int:
    """The number of rows in an update."""
    size = whole(given.get("batch_size", USUAL_BATCH_SIZE), "--batch-size", 1)
    if method == "stochastic":
        return 1
    if method != "minibatch":
        return m
    sets = row_sets(given.get("order"))
    if sets and "batch_size" not in given:
        size = len(sets[0])
    if not are_batches_of_size(sets, size):
        raise ValueError(
            _("each set K in --order must have {size} rows, the batch size", size=size)
        )
    return min(size, m)


def are_batches_of_size(sets: list[list[str]], size: int) -> bool:
    """Whether each set has `size` rows. The last may have fewer."""
    if not sets:
        return True
    return all(len(K) == size for K in sets[:-1]) and len(sets[-1]) <= size


def row_sets(order: object) -> list[list[str]]:
    """The sets in an order such as "K={4, 1}, {3, 2}", if it is written with sets."""
    return [listed(rows) for rows in re.findall(r"\{(.*?)\}", plain(str(order)))]


def read_order(order: object, m: int) -> str | list[int]:
    """A way to draw the rows, or the rows themselves."""
    if isinstance(order, str) and order.isalpha():
        return one_of(order, ORDERS, "--order")
    rows = listed(order)
    if row_sets(order):
        rows = list(chain.from_iterable(row_sets(order)))  # the sets, end to end
    if not rows:
        raise ValueError(_("--order needs rows, as in --order 3,1,2"))
    return [whole(row, "--order", 1, m) - 1 for row in rows]


def read_rate(typed: object) -> Number | None:
    """A rate above 0."""
    if typed is None:
        return None
    rate = exact(typed, "--rate")
    if rate < SMALLEST_RATE:
        raise ValueError(_("--rate must be above 0, as in --rate 0.01"))
    return rate


def read_decay(typed: object) -> Number | None:
    """A decay of 0 or more."""
    if typed is None:
        return None
    decay = exact(typed, "--decay")
    if decay < 0:
        raise ValueError(_("--decay must be 0 or more"))
    return decay


def read_steps(given: Mapping[str, Any], updates_per_epoch: int, most: int) -> int | None:
    """The number of updates, from --steps or --epochs."""
    if "steps" in given and "epochs" in given:
        raise ValueError(_("give --steps or --epochs, not both"))
    if "steps" in given:
        return whole(given["steps"], "--steps", 0, most)
    if "epochs" in given:
        epochs = whole(given["epochs"], "--epochs", 0, most // updates_per_epoch)
        return epochs * updates_per_epoch
    return None


def check_terms(table: Table, terms: Terms) -> None:
    """Refuse a model with no terms or too many, or with powers too large for floats."""
    n = term_count(terms)
    if n == 0:
        raise ValueError(_("--degree 0 with --no-intercept leaves nothing to fit"))
    if n > limits.TERMS:
        raise ValueError(
            _(
                "a θ of {count} terms is past the limit of {limit}: "
                "use fewer --features or a lower --degree",
                count=n,
                limit=limits.TERMS,
            )
        )
    if n * len(table.y) > limits.CELLS:
        raise ValueError(
            _(
                "rows × terms is past the limit of {limit:,}: "
                "use fewer rows, fewer --features or a lower --degree",
                limit=limits.CELLS,
            )
        )
    if terms.degree > 1:
        for name, column in zip(table.features, table.columns):
            largest = max(abs(x) for x in column)
            check_magnitude(largest, terms.degree, name)
            spread = centre_and_spread(column, "standard", terms.intercept)[1]
            check_magnitude(largest / spread, terms.degree, name)  # and once it is scaled


def unused_keywords(options: Options) -> list[str]:
    """The keywords that were given, although this method has no use for them."""
    idle = []
    if options.method == "normal":
        idle += ["rate", "decay", "start", "steps", "epochs"]
    if options.method != "minibatch":
        idle.append("batch_size")
    if not options.is_stochastic:
        idle.append("order")
    if not options.is_stochastic or options.order not in ("shuffle", "random"):
        idle.append("seed")
    return [name for name in options.given if name in idle]
