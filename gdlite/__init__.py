"""Linear regression and gradient descent, formula by formula. Start with gdlite/formulas.py.

>>> import gdlite
>>> model = gdlite.fit([1, 2, 3], [3, 5, 7])
>>> round(model.predict(10)[0], 9)
21.0
"""

from gdlite.data import Table
from gdlite.exam.minimizing import minimize
from gdlite.exam.practising import practice
from gdlite.exam.tracing import trace
from gdlite.fitting.comparison import compare
from gdlite.fitting.model import DescentError, Model, fit
from gdlite.invented import example
from gdlite.table import read_table

__version__ = "1.0.0"
__all__ = [
    "DescentError",
    "Model",
    "Table",
    "compare",
    "example",
    "fit",
    "minimize",
    "practice",
    "read_table",
    "trace",
]
