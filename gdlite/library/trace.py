"""`trace`: a regression problem written out as a careful student would."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Union

from gdlite.common import limits
from gdlite.exam.table_problem import TableProblem
from gdlite.exam.worked import Request, solve_and_mark
from gdlite.fitting.exact import check_exact_digits, check_exact_size
from gdlite.fitting.options import Keywords, Point, read_table_options
from gdlite.fitting.reduction import reduce_table
from gdlite.library.fit import Data
from gdlite.library.predicting import predictions_at, read_queries
from gdlite.library.solution import Solution
from gdlite.tables.given import as_table

if TYPE_CHECKING:
    from typing import Unpack

Answers = Union[Point, Iterable[Point]]  # one answer, or one for each update


def trace(  # noqa: PLR0913 (one keyword for each flag)
    x: Data,
    y: Iterable[float] | None = None,
    *,
    predict: Data | float | None = None,
    answer: Answers | None = None,
    ask: str | None = None,
    find: str | None = None,
    reach: Point | None = None,
    derive: bool = False,
    **keywords: Unpack[Keywords],
) -> Solution:
    """The working of a descent in exact fractions, in which 0.1 means 1/10.

    `answer` is marked against what `ask` names: "theta", "cost", "gradient" or "prediction".
    `find` is "rate" or "start", given the θ to `reach`. `derive` adds the chain rule. The other
    keywords are fit's, but order is "listed" by default, and rate may be "exact" for a line search.

    >>> trace([1, 2, 3], [1, 2, 3], rate=0.1).theta
    [Fraction(1, 5), Fraction(7, 15)]
    """
    table = as_table(x, y)
    raw, options = read_table_options(table, keywords, "listed", limits.TRACE_STEPS)
    queries = read_queries(predict, table)
    if options.method == "normal":
        check_exact_size(raw, options.m)
        check_exact_digits(raw, table.fractions()[0])
    problem = TableProblem(reduce_table(table, raw), options, queries)
    worked = solve_and_mark(problem, Request(ask, find, reach, answer))
    hypothesis = problem.hypothesis(worked.working.steps[-1].theta)
    return Solution(worked, predictions_at(hypothesis, queries), derive)
