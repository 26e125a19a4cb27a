"""What every Python must print alike: the doctests' score, a fit, and a set of problems."""

import doctest
import importlib
import pkgutil

import gdlite
from gdlite.cli import main

names = [module.name for module in pkgutil.walk_packages(gdlite.__path__, "gdlite.")]
scores = [doctest.testmod(importlib.import_module(name)) for name in names]
print("doctests failed and run:", *map(sum, zip(*scores)))
print("prediction:", round(gdlite.fit(gdlite.example()).predict(200)[0], 6))
main(["practice", "--count", "48", "--seed", "7", "--json"])
