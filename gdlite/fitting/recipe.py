"""A recipe for descent: the cost, the rate, and which rows each update sees."""

from __future__ import annotations

import random
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import chain, count, cycle, groupby, islice
from typing import Any, NamedTuple

from gdlite import formulas, limits
from gdlite.formulas import Matrix, Vector
from gdlite.numerals import Number, exact, listed, show, whole

Batches = Iterable[Sequence[int]]  # the rows of each update

METHODS = {
    "batch": "batch descent",
    "stochastic": "stochastic descent",
    "minibatch": "mini-batch descent",
    "normal": "the normal equation",
}
ORDERS = {
    "listed": "in the order listed",
    "shuffle": "reshuffled each epoch",
    "random": "drawn at random",
}


class Cost(NamedTuple):
    """A convention for the cost. Each is a multiple of E."""

    name: str
    weight: int
    mean: bool
    before_sum: str  # as written in the cost
    before_slope: str  # and in its gradient

    def factor(self, m: int) -> Fraction:
        """This cost, on m rows, divided by E."""
        return Fraction(self.weight, m if self.mean else 1)

    @property
    def letter(self) -> str:
        return "η" if self.name == "E" else "α"

    @property
    def formula(self) -> str:
        return f"{self.name}(θ) = {self.before_sum}Σ (h(x) − y)²"


COSTS = {
    "J": Cost("J", 1, True, "1/2m · ", "1/m · "),
    "E": Cost("E", 1, False, "½ · ", ""),
    "MSE": Cost("MSE", 2, True, "1/m · ", "2/m · "),
    "SSE": Cost("SSE", 2, False, "", "2 · "),
}


class Recipe(NamedTuple):
    m: int
    method: str
    cost: Cost
    rate: Number  # None until one is chosen, as are decay and steps
    decay: Number
    steps: int | None
    size: int  # rows in an update
    order: str | list[int]
    seed: int

    @property
    def per_epoch(self) -> int:
        return -(-self.m // self.size)

    @property
    def noisy(self) -> bool:
        return self.method in ("stochastic", "minibatch")

    def rate_at(self, update: int) -> Number:
        """The rate of an update, counting from 0."""
        if not self.decay:
            return self.rate
        return self.rate / (1 + self.decay * (update // self.per_epoch))

    def rows_visited(self, steps: int) -> int:
        epochs, updates = divmod(steps, self.per_epoch)
        return (
            steps * self.size if self.order == "random" else epochs * self.m + updates * self.size
        )

    def epochs(self) -> Iterator[Batches]:
        """The batches of each epoch."""
        chance, rows, updates = random.Random(self.seed), list(range(self.m)), self.per_epoch
        given = cycle(() if isinstance(self.order, str) else _chunks(self.order, self.size))
        while True:
            if not self.noisy:
                yield [rows]
            elif self.order == "random":
                yield (chance.sample(rows, self.size) for _ in range(updates))
            elif self.order in ("listed", "shuffle"):
                if self.order == "shuffle":
                    chance.shuffle(rows)
                yield _chunks(rows, self.size)
            else:
                yield islice(given, updates)

    def descent(self, theta: Vector, X: Matrix, y: Vector) -> Iterator[Vector]:
        """θ after each update, in floats, without end. A batch run may have condensed rows."""
        rate, decay = float(self.rate), float(self.decay or 0)
        rows = self.m if isinstance(self.order, str) else len(self.order)
        if decay or (self.noisy and rows % self.size and self.cost.mean):
            return self._replace(rate=rate, decay=decay)._by_stretches(theta, X, y)
        return self._steady(theta, X, y, rate, self.size, chain.from_iterable(self.epochs()))

    def _by_stretches(self, theta: Vector, X: Matrix, y: Vector) -> Iterator[Vector]:
        """A descent whose η changes, as one steady descent after another."""
        for update, batches in zip(count(0, self.per_epoch), self.epochs()):
            for size, alike in groupby(batches, len):
                stretch = self._steady(theta, X, y, self.rate_at(update), size, alike)
                for theta in stretch if self.noisy else islice(stretch, 1):
                    yield theta

    def _steady(
        self, theta: Vector, X: Matrix, y: Vector, rate: float, size: int, batches: Batches
    ) -> Iterator[Vector]:
        eta = rate * self.cost.weight / (size if self.cost.mean else 1)
        if not self.noisy:
            return formulas.batch_descent(theta, X, y, eta)
        if size == 1:
            return formulas.stochastic_descent(theta, X, y, eta, chain.from_iterable(batches))
        return formulas.minibatch_descent(theta, X, y, eta, batches)

    def rules(self) -> list[tuple[str, str]]:
        """The update rule and the rate, in words."""
        cost, letter = self.cost, self.cost.letter
        slope = f"{cost.before_slope}Σ (h(x) − y)·xⱼ"
        order = ORDERS[self.order] if isinstance(self.order, str) else "as given"
        if self.method == "stochastic":
            slope = f"{'2 · ' * (cost.weight - 1)}(h(x) − y)·xⱼ, one row at a time, {order}"
        elif self.method == "minibatch":
            slope += f", {'m = ' * cost.mean}{self.size} rows at a time, {order}"
        rate = f"{letter} = {show(self.rate)}" if self.rate else ""
        if rate and self.decay:
            rate += f" / (1 + {show(self.decay)}·e) in epoch e = 0, 1, …"
        return [("Update", f"θⱼ := θⱼ − {letter} · {slope}"), ("Rate", rate)][: 1 + bool(rate)]


def read_recipe(
    m: int,
    method: str,
    cost: str,
    rate: Any,
    decay: Any,
    steps: Any,
    epochs: Any,
    batch_size: Any,
    order: Any,
    seed: Any,
    most_steps: int = limits.STEPS,
) -> Recipe:
    """The recipe that these options describe, checked."""
    method = one_of(str(method).replace("-", ""), METHODS, "--method")
    size = min(m, whole(10 if batch_size is None else batch_size, "--batch-size", 1))
    size = {"stochastic": 1, "minibatch": size}.get(method, m)
    if decay is not None and (decay := exact(decay, "--decay")) < 0:
        raise ValueError("--decay must be 0 or more")
    if epochs is not None:
        if steps is not None:
            raise ValueError("give --steps or --epochs, not both")
        updates = -(-m // size)
        steps = whole(epochs, "--epochs", 0, most_steps // updates) * updates
    elif steps is not None:
        steps = whole(steps, "--steps", 0, most_steps)
    if isinstance(order, str) and order.isalpha():
        order = one_of(order, ORDERS, "--order (unless it lists rows, as in 3,1,2)")
    else:
        order = [whole(row, "the row in --order", 1, m) - 1 for row in listed(order) or [""]]
    convention, seed = COSTS[one_of(cost, COSTS, "--cost")], whole(seed, "--seed", 0)
    return Recipe(m, method, convention, read_rate(rate), decay, steps, size, order, seed)


def read_rate(rate: Any) -> Number:
    if rate is not None and (rate := exact(rate, "--rate")) < 1e-300:
        raise ValueError("--rate must be above 0, as in --rate 0.01")
    return rate


def one_of(value: object, choices: Iterable[str], name: str) -> str:
    for choice in choices:
        if choice.lower() == str(value).strip().lower():
            return choice
    raise ValueError(f"{name} must be one of {', '.join(choices)}, not {value!r}")


def unused(recipe: Recipe, batch_size: Any) -> list[str]:
    """Notes on options that the method has no use for."""
    idle = {
        "--batch-size": batch_size is not None and recipe.method != "minibatch",
        "--order": not recipe.noisy and not isinstance(recipe.order, str),
        "--rate": recipe.rate is not None and recipe.method == "normal",
        "--steps": recipe.steps is not None and recipe.method == "normal",
    }
    return [f"{flag} has no effect on {METHODS[recipe.method]}." for flag in idle if idle[flag]]


def _chunks(rows: list[int], size: int) -> Batches:
    return zip(rows) if size == 1 else (rows[i : i + size] for i in range(0, len(rows), size))
