"""Linear regression and gradient descent, formula by formula. Start with gdlite/formulas.py.

>>> import gdlite
>>> model = gdlite.fit([1, 2, 3], [3, 5, 7])
>>> round(model.predict(10)[0], 9)
21.0
"""

import sys

# This comes first, and in words that any Python can read, since the imports below need 3.9.
if sys.version_info < (3, 9):
    sys.exit("gdlite needs Python 3.9 or later, and this is " + sys.version.split()[0])

from importlib import import_module
from typing import TYPE_CHECKING

from gdlite.common.language import set_language
from gdlite.library.fit import DescentError, Model, fit
from gdlite.tables.inline import example
from gdlite.tables.reading import read_table
from gdlite.tables.table import Table

if TYPE_CHECKING:
    from gdlite.library.check import check
    from gdlite.library.compare import compare
    from gdlite.library.lesson import lesson
    from gdlite.library.minimize import minimize
    from gdlite.library.practice import practice
    from gdlite.library.trace import trace

__version__ = "3.0.0"
__all__ = [
    "DescentError",
    "Model",
    "Table",
    "check",
    "compare",
    "example",
    "fit",
    "lesson",
    "minimize",
    "practice",
    "read_table",
    "set_language",
    "trace",
]


def __getattr__(name: str) -> object:
    """Load each of the other commands when it is first used, so that gdlite starts quickly."""
    if name not in __all__:
        raise AttributeError("module 'gdlite' has no attribute " + repr(name))
    return getattr(import_module("gdlite.library." + name), name)


def __dir__() -> "list[str]":
    """The public names, for help() and for completion."""
    return __all__
