"""`compare`: the same table fitted at several degrees, at several rates or by several methods."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from gdlite.common import limits
from gdlite.common.language import _
from gdlite.common.typed import listed
from gdlite.explain import comparison as words
from gdlite.fitting.comparison import compare_fits
from gdlite.library.fit import Data, DescentError, Model, fit
from gdlite.library.result import Result
from gdlite.render.blocks import Document, Gallery
from gdlite.tables.given import as_table

VARIABLE = ("degree", "rate", "method")


class Comparison(Result):
    """`runs` holds a Model for each label, and `best` is the label that won."""

    def __init__(self, varied: str, runs: dict[str, Model]) -> None:
        """Judge the runs."""
        self.runs = runs
        self.compared = compare_fits(varied, {label: run.fit for label, run in runs.items()})
        self.held_out_costs = self.compared.held_out_costs
        self.best = self.compared.best

    def document(self) -> Document:
        """The runs side by side."""
        predictions = {label: run.predicted for label, run in self.runs.items()}
        return words.document(self.compared, predictions)

    def report(self) -> Document:
        """The words, and then the figures."""
        return [*self.document(), Gallery(words.figures(self.compared))]

    def as_json(self) -> dict[str, Any]:
        """What --json prints."""
        runs = [{"label": label, **run.as_json()} for label, run in self.runs.items()]
        for run, cost in zip(runs, self.held_out_costs.values()):
            run["held_out_cost"] = cost
        return {"runs": runs, "best": self.best}


def compare(x: Data, y: Iterable[float] | None = None, **keywords: Any) -> Comparison:
    """Fit once for each value in a list given as degree, rate or method. The keywords are fit's.

    >>> compare([1, 2, 3, 4, 5], [1, 4, 9, 16, 25], degree=[1, 2, 3]).best
    '2'
    """
    table = as_table(x, y)
    lists = {name: listed(keywords[name]) for name in VARIABLE if keywords.get(name) is not None}
    long_lists = [name for name, values in lists.items() if len(values) > 1]
    if len(long_lists) != 1 or not all(lists.values()):
        raise ValueError(
            _("give a list to one of --degree, --rate and --method, as in --degree 1,2,9")
        )
    varied = long_lists[0]
    if len(lists[varied]) > limits.COMPARED_RUNS:
        raise ValueError(
            _("the list is past the limit of {limit} runs: list fewer", limit=limits.COMPARED_RUNS)
        )
    for name, values in lists.items():
        keywords[name] = values[0]
    runs = {}
    for value in lists[varied]:
        keywords[varied] = value
        try:
            runs[str(value)] = fit(table, **keywords)
        except DescentError as error:
            runs[str(value)] = error.model
    return Comparison(varied, runs)
