"""Tables and calculations that the tests of fitting share."""

import math
import random
import re
from fractions import Fraction

import pytest
from support import misses

from gdlite import DescentError, example, fit
from gdlite.common import limits
from gdlite.fitting.options import read_options

DESCENTS = ["batch", "stochastic", "minibatch"]
YEARS, SALES = list(range(2010, 2022)), [5, 7, 6, 9, 14, 13, 19, 24, 22, 31, 40, 38]
AWKWARD = {  # invented: x, y and the degree
    "years": (YEARS, SALES, 5),
    "timestamps": ([1_700_000_000_000 + 1000 * k for k in range(12)], SALES, 1),
    "tiny x": ([k * 1e-9 for k in range(1, 13)], SALES, 2),
    "y far from 0": (range(12), [10**12 + y for y in SALES], 2),
    "one far row": ([1, 2, 3, 4, 5, 400], [3, 5, 8, 9, 10, 81], 3),
    "powers of ten": ([10**k for k in range(8)], SALES[:8], 6),
    "degree 18": (example().columns[0], example().y, 18),
    "huge": ([1e130, 2e130, 4e130], [1e-130, 3e-130, 4e-130], 1),
}


def failed(*table, **options):
    with pytest.raises(DescentError) as caught:
        fit(*table, **options)
    return caught.value


def noise(m, n):
    chance = random.Random(1)
    x = [[chance.gauss(0, 1) for _ in range(n)] for _ in range(m)]
    return x, [sum(row) + chance.gauss(0, 1) for row in x]


class Frame:
    """As much of a pandas frame, or of its NumPy array, as gdlite uses."""

    def __init__(self, rows, columns):
        self.rows, self.columns = rows, columns

    def to_numpy(self):
        return self

    def tolist(self):
        return self.rows


def options_for(m, **keywords):
    return read_options(m, keywords, "shuffle", limits.STEPS)


def as_keywords(flags):
    return dict(re.findall(r"--(\w+) (\S*[^\s,.])", flags))


def stated_limit(error):
    return float(re.search(r"stable below the rate (\S+)\. ", str(error))[1])


def term_rows(x, degree, intercept=True):
    """For each row of features: 1 if there is an intercept, then each feature's powers."""
    first = [1] if intercept else []
    return [first + [Fraction(str(v)) ** k for v in row for k in range(1, degree + 1)] for row in x]


def exact_r_squared(theta, X, y):
    mean = Fraction(sum(y), len(y))
    return 1 - sum(e**2 for e in misses(theta, X, y)) / sum((v - mean) ** 2 for v in y)


def line_curvatures(x):
    """The least and greatest eigenvalue of XᵀX for a line, by the quadratic formula."""
    a, b, d = len(x), sum(x), sum(v * v for v in x)
    greatest = (a + d + math.hypot(a - d, 2 * b)) / 2
    return (a * d - b * b) / greatest, greatest
