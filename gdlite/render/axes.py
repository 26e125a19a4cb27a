"""An axis: its range, where a value falls on it, and its ticks."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from gdlite.common.numerals import decimal, superscript

TINY = 1e-320  # stands for 0 on a log scale, far below any axis
LOG_RATIO = 30  # values that differ by a greater factor need a log scale


class Axis(NamedTuple):
    """The values from low to high, on a linear or a logarithmic scale."""

    low: float
    high: float
    log: bool = False
    offset: int = 0  # 1 gives the scale log(1 + x), on which a count can start at 0

    def place(self, value: float) -> float:
        """Where a value falls: 0 at the low end, 1 at the high end, and beyond those outside."""
        values = [self.low, self.high, value]
        if self.log:
            values = [math.log(max(x + self.offset, TINY)) for x in values]
        low, high, value = values
        return (value - low) / (high - low)

    def holds(self, value: float) -> bool:
        """Whether a value is on the axis."""
        return self.low <= value <= self.high

    def ticks(self, most: int = 7) -> dict[float, str]:
        """Round values along the axis, with their labels.

        >>> list(Axis(-0.07, 0.31).ticks().values())
        ['0', '0.1', '0.2', '0.3']
        """
        if self.log:
            return self.powers_of_ten(most)
        length = self.high - self.low
        power = 10.0 ** math.floor(math.log10(length / most))
        unit = next(k * power for k in (1, 2, 5, 10, 20) if length <= most * k * power)
        first = math.ceil(self.low / unit)
        last = math.floor(self.high / unit)
        digits = len(str(max(abs(first), abs(last)))) + 1
        return {k * unit: tick_label(k * unit, digits) for k in range(first, last + 1)}

    def powers_of_ten(self, most: int) -> dict[float, str]:
        """The ticks of a logarithmic axis."""
        first = math.ceil(math.log10(max(self.low, self.offset)))
        last = math.floor(math.log10(self.high))
        ticks = {0.0: "0"} if self.offset else {}
        for k in range(first, last + 1, 1 + (last - first) // most):
            is_short = first > -5 and last < 6
            ticks[10.0**k] = decimal(10.0**k) if is_short else superscript("10", k)
        return ticks


def tick_label(value: float, digits: int) -> str:
    """A value in the usual form, or as 2e9 if that is much shorter."""
    mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
    scientific = f"{mantissa.rstrip('0').rstrip('.')}e{int(exponent)}"
    usual = decimal(float(f"{mantissa}e{exponent}"), digits)
    label = usual if len(usual) <= max(7, len(scientific)) else scientific
    return label.replace("-", "−")


def spanning(values: Sequence[float], margin: float = 0.05) -> Axis:
    """A linear axis that holds all these values, with a margin that is a share of its length."""
    low, high = float(min(values)), float(max(values))
    if high - low < 1e-290:  # they are all one value, or too near to draw apart
        padding = abs(high) if abs(high) > 1e-290 else 1.0
    else:
        padding = max(margin * (high - low), 1e-13 * abs(high))
    return Axis(low - padding, high + padding)


def value_axis(values: Sequence[float]) -> Axis:
    """A log axis if the values are positive and differ greatly, or else a linear one with 0."""
    if min(values) <= 0 or max(values) <= LOG_RATIO * min(values):
        return spanning([0, *values])
    low, high = math.log10(min(values)), math.log10(max(values))
    decades = high - low
    padding = max(0.05 * decades, (2 - decades) / 2)  # two decades, at least, hold two ticks
    return Axis(10 ** max(low - padding, -320), 10 ** min(high + padding, 307), log=True)


def between(low: float, high: float, count: int = 160) -> list[float]:
    """The ends of `count` equal parts from low to high."""
    return [low + (high - low) * i / count for i in range(count + 1)]
