"""Predictions at points that a user gives."""

from __future__ import annotations

import math
from typing import Any

from gdlite.common.language import _
from gdlite.common.numerals import Columns, Number, in_floats
from gdlite.common.typed import exact
from gdlite.explain.fit import Prediction
from gdlite.fitting.features import Hypothesis, predict
from gdlite.tables.given import as_queries
from gdlite.tables.table import Table, floats


def read_queries(points: Any, table: Table) -> Columns:
    """The checked feature columns of the points, of which there may be none."""
    if points is None:
        return []
    columns = as_queries(points, table)
    for column in columns:
        floats(column, "--predict")
    return columns


def predicted_values(hypothesis: Hypothesis, queries: Columns) -> list[Number]:
    """h at each point: in fractions if the curve is exact, and otherwise in floats."""
    try:
        if hypothesis.terms.number is exact:
            values = predict(hypothesis, queries)
        else:
            values = in_floats(predict(hypothesis, [in_floats(column) for column in queries]))
        if all(math.isfinite(value) for value in values):
            return values
    except OverflowError:
        pass
    raise ValueError(_("--predict is so far from the data that the prediction overflows"))


def predictions_at(hypothesis: Hypothesis, queries: Columns) -> list[Prediction]:
    """Each point with its prediction."""
    if not queries:
        return []
    values = predicted_values(hypothesis, queries)
    return [Prediction(point, value) for point, value in zip(zip(*queries), values)]
