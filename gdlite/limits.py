"""Every limit on input. Past one, gdlite refuses at once."""

from __future__ import annotations

from fractions import Fraction

FILE_BYTES = 300_000_000
ROWS = 2_000_000
TERMS = 250  # the length of θ
CELLS = 25_000_000  # rows × terms
DEGREE = 20
MAGNITUDE = 1e140  # of a column or its powers, and 1/MAGNITUDE at the small end: squares must fit
DIGITS = 100  # characters in one typed number
STEPS = 100_000_000
TRACE_STEPS = 100_000
EXACT_TERMS = 30  # for the normal equation in fractions
EXACT_CELLS = 1_000_000
COMPARED_RUNS = 21
PROBLEMS = 1_000
FORMULA_LENGTH = 300
FORMULA_DEPTH = 20
EXPONENT = 100


def check(amount: float | Fraction, limit: float, what: str, remedy: str) -> None:
    if amount > limit:
        raise ValueError(f"{what} is past the limit of {limit:,}: {remedy}")
