"""A descent to work by hand: its exact steps, and where they lead in the long run."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from gdlite import formulas
from gdlite.exam.expression import Undefined
from gdlite.fitting.algebra import curvatures
from gdlite.numerals import Number, bits, brief
from gdlite.render.blocks import Document

Theta = Sequence[Number]
Move = Callable[[Theta, int], tuple[Number, Theta]]  # θ, and k from 0 ↦ a rate and a gradient

EXACT_BITS = 133  # 40 digits
EXACT_WORK = 300_000  # cells of a table to visit in fractions


class Step(NamedTuple):
    theta: Theta
    cost: Number
    gradient: Theta | None  # that the next update uses; None where there is none


class Slip(NamedTuple):
    """A mistaken way to make the updates."""

    name: str
    story: str
    move: Move
    stretch: Number = 1  # its updates for each right one


class Problem(ABC):
    symbols: list[str]
    start: Theta
    cost_name: str
    cells = 1  # the work in one cost

    @abstractmethod
    def cost(self, theta: Theta) -> Number: ...

    @abstractmethod
    def gradient(self, theta: Theta, k: int) -> Theta: ...

    @abstractmethod
    def rate(self, k: int) -> Number: ...

    @abstractmethod
    def rules(self) -> list[tuple[str, str]]:
        """The problem as stated, in labelled lines."""

    @abstractmethod
    def at_start(self, step: Step, alone: bool) -> Document:
        """The working for the first cost and, if no update follows, the gradient."""

    @abstractmethod
    def update(self, k: int, before: Step, after: Step) -> Document:
        """The working for one update."""

    def slips(self, first: int, count: int) -> Iterable[Slip]:
        """The slips in these updates that only this kind of problem allows."""
        return ()

    def move(self, theta: Theta, k: int) -> tuple[Number, Theta]:
        return self.rate(k), self.gradient(theta, k)

    def moved(self, theta: Theta, k: int, rate: Number, gradient: Theta) -> Theta:
        """θ after update k, in floats once fractions are too long or too slow."""
        theta = formulas.step(theta, rate, gradient)
        if not all(abs(value) < 1e150 for value in theta):
            raise OverflowError
        long = any(isinstance(value, float) or bits(value) > EXACT_BITS for value in theta)
        return list(map(float, theta)) if long or (k + 2) * self.cells > EXACT_WORK else theta

    def work(self, steps: int) -> list[Step]:
        """The start and each update, as far as the numbers do not overflow."""
        trace: list[Step] = []
        theta = self.start
        for k in range(steps + 1):
            what = self.cost_name
            try:
                if k:
                    theta = self.moved(theta, k - 1, self.rate(k - 1), trace[-1].gradient or ())
                cost = self.cost(theta)
                if not abs(cost) < 1e300:
                    raise OverflowError
                trace.append(Step(theta, cost, None))
                what = f"the derivative of {what}"
                trace[-1] = Step(theta, cost, self.gradient(theta, k))
            except OverflowError:
                if k:
                    break
                raise ValueError(f"{what} is too large at the start: change --start") from None
            except Undefined as error:
                if not 0 < k == steps == len(trace) - 1:  # the last gradient is not needed
                    where = f"step {k}, where {describe(self.symbols, theta)}"
                    remedy = "change --start" + " or lower --rate" * bool(k)
                    raise ValueError(f"{what} is undefined at {where}: {error}; {remedy}") from None
        return trace


def describe(symbols: Sequence[str], theta: Theta) -> str:
    parts = [f"{symbol} = {brief(value)}" for symbol, value in zip(symbols[:6], theta)]
    return ", ".join(parts + ["…"] * (len(theta) > 6)).replace("= ≈", "≈ ")


def fate_in_bowl(bend: Callable[[Theta], Theta], gradient: Theta, rate: float) -> str:
    """Descent on a quadratic multiplies the error along each axis by 1 − rate·curvature."""
    least, greatest = curvatures(bend, list(map(float, gradient)))
    if rate * greatest > 2 + 1e-12 or least < -1e-12 * abs(greatest):
        return "diverges"
    return "oscillates" if rate * greatest > 2 - 1e-12 else "converges"


def run_on(
    start: Theta, updates: Iterator[Theta], most: int, period: int = 1
) -> tuple[str | None, Theta]:
    """The fate of a run in floats, if so many updates tell, and where it got to."""
    recent = deque([start], maxlen=8 * period + 1)
    size = reach = 0.0
    try:
        for k, theta in enumerate(islice(updates, most), 1):
            recent.append(theta)
            size = size or 1 + math.hypot(*start) + math.hypot(*theta)
            if not math.hypot(*theta) < 1e9 * size:
                return "diverges", theta
            if k % (16 * period) == 0:
                moves = [math.dist(theta, earlier) for earlier in reversed(recent)]
                reach = max(reach, math.dist(theta, start))
                jitter = 1e-10 * reach + 1e-14 * math.hypot(*theta)
                if max(moves) <= jitter < 1e-3 * reach:
                    return "converges", theta
                for lag in range(period, len(moves), period):  # has it gone away and come back?
                    if max(moves[:lag]) > max(1e7 * moves[lag], 100 * jitter):
                        return "oscillates", theta
    except OverflowError:
        return "diverges", recent[-1]
    except Undefined:
        pass
    return None, recent[-1]
