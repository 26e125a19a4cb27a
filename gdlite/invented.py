"""The built-in table. It is invented: a gentle curve with some noise."""

from __future__ import annotations

from typing import Any

from gdlite.data import Table
from gdlite.table import parse_table

COST = "cost 20 32 45 58 70 84 95 110 122 138 150 163 175 190 204 218 230 246 262 280"
CLICKS = "clicks 297 272 309 290 333 318 352 341 379 408 395 437 431 489 491 551 546 613 622 690"


def example(*, target: Any = None, features: Any = None) -> Table:
    """Twenty invented advertisements: what each cost, and the clicks that it brought."""
    lines = map(",".join, zip(COST.split(), CLICKS.split()))
    table = parse_table("\n".join(lines), target, features)
    table.notes.append("The example data is invented.")
    return table
