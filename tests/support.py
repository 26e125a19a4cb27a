"""Independent calculations, generated tables, and a way to run gdlite in a process of its own."""

import os
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

from hypothesis import strategies as st

ROOT = Path(__file__).resolve().parents[1]
FACTORS = {"J": (1, True), "E": (1, False), "MSE": (2, True), "SSE": (2, False)}


def python(*arguments, cwd=ROOT, stdin=b"", **environment):
    environment = {**os.environ, "PYTHONIOENCODING": "utf-8", **environment}
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, env=environment, input=stdin, capture_output=True)


def least_squares(X, y):
    """By Gauss–Jordan elimination in fractions. None if the solution is not unique."""
    rows = [[Fraction(str(value)) for value in (*x, target)] for x, target in zip(X, y)]
    n = len(X[0])
    system = [[sum(row[i] * row[j] for row in rows) for j in range(n + 1)] for i in range(n)]
    for i in range(n):
        if not system[i][i]:
            return None
        pivot = [value / system[i][i] for value in system[i]]
        system = [[a - row[i] * b for a, b in zip(row, pivot)] for row in system]
        system[i] = pivot
    return [row[-1] for row in system]


def polynomial_rows(x, degree):
    return [[Fraction(str(value)) ** k for k in range(degree + 1)] for value in x]


def misses(theta, X, y):
    return [sum(t * v for t, v in zip(theta, x)) - target for x, target in zip(X, y)]


def factor(cost, m):
    weight, mean = FACTORS[cost]
    return Fraction(weight, m if mean else 1)


def slopes(theta, X, y, cost="J"):
    errors = misses(theta, X, y)
    sums = [sum(e * x[j] for e, x in zip(errors, X)) for j in range(len(theta))]
    return [factor(cost, len(y)) * total for total in sums]


def updated(theta, X, y, rate, cost="J"):
    return [t - rate * slope for t, slope in zip(theta, slopes(theta, X, y, cost))]


def with_ones(x):
    return [[1, *row] for row in x]


@st.composite
def problems(draw):
    """Small whole numbers: features x that determine θ, a target y, and some θ."""
    n = draw(st.integers(1, 3))
    small = st.integers(-4, 4)
    x = draw(st.lists(st.lists(small, min_size=n, max_size=n), min_size=1, max_size=6))
    x += [[3 * (i == j) for i in range(n)] for j in range(-1, n)]
    y = draw(st.lists(st.integers(-9, 9), min_size=len(x), max_size=len(x)))
    return x, y, [Fraction(draw(small), 2) for _ in range(n + 1)]
