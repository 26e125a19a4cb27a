"""Descent on a table, as a problem to work by hand."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import chain

from gdlite.common.numerals import Columns, Number, Numbers, in_floats, is_exact
from gdlite.common.typed import exact
from gdlite.exam.problem import Problem
from gdlite.fitting.batches import Batch, epochs
from gdlite.fitting.descent import Rows, rate_in_epoch, run_method
from gdlite.fitting.features import (
    Hypothesis,
    Terms,
    predict,
    term_columns,
    term_count,
    theta_symbols,
)
from gdlite.fitting.fit import cost_at
from gdlite.fitting.least_squares import gram_matrix
from gdlite.fitting.options import Options
from gdlite.fitting.reduction import ReducedTable, reduce_table
from gdlite.fitting.scaling import scaled_terms
from gdlite.fitting.surface import hypothesis_at, make_surface, table_rows
from gdlite.formulas import errors, gradient_E
from gdlite.tables.table import Table

EXACT_CELLS = 1000  # rows × terms. Nobody works a larger table by hand, and fractions are slow.


class TableProblem(Problem):
    """A table in fractions while θ is in fractions, and in floats after that."""

    options: Options
    is_quadratic = True

    def __init__(self, reduced: ReducedTable, options: Options, queries: Columns = ()) -> None:
        """Scale the table, exactly if possible. `queries` are the feature columns to predict at."""
        self.queries = queries
        self.options = options
        self.surface = make_surface(reduced, options.scale or "none")
        self.symbols = theta_symbols(reduced.raw)
        n = term_count(reduced.raw)
        self.work = n * (options.batch_size if options.is_stochastic else n)

        self.terms = self.surface.terms
        self.exact_rows: Rows | None = None
        wants_fractions = n * options.m <= EXACT_CELLS or options.method == "normal"
        if wants_fractions and options.scale != "whiten":
            self.terms, self.exact_rows = in_fractions(reduced, self.terms, self.surface.scale)
        start = options.start or [Fraction(0)] * n
        self.start = start if self.exact_rows else in_floats(start)

        self.float_rows = table_rows(self.surface) if options.is_stochastic else None
        self.batches: list[Batch] = []  # those drawn so far
        self.more_batches = chain.from_iterable(epochs(options))

    def batch(self, k: int) -> Batch:
        """The rows that update k sees."""
        if not self.options.is_stochastic:
            return range(self.options.m)
        while len(self.batches) <= k:
            self.batches.append(next(self.more_batches))
        return self.batches[k]

    def rows(self, theta: Numbers, chosen: Sequence[int]) -> Rows:
        """The chosen rows, in the kind of number that θ is."""
        table = self.exact_rows if is_exact(theta) else self.float_rows
        if table is None:
            return table_rows(self.surface, chosen)
        return Rows([table.X[i] for i in chosen], [table.y[i] for i in chosen])

    def is_reduced(self, theta: Numbers) -> bool:
        """Whether an update from θ can run on the reduced table."""
        return not self.options.is_stochastic and not (self.exact_rows and is_exact(theta))

    def cost(self, theta: Numbers) -> Number:
        """The cost on all the rows."""
        convention = self.options.convention
        if self.exact_rows and is_exact(theta):
            return convention.cost(theta, self.exact_rows.X, self.exact_rows.y)
        return cost_at(self.surface, convention, in_floats(theta))

    def gradient(self, theta: Numbers, k: int) -> Numbers:
        """The gradient on the rows of update k."""
        convention = self.options.convention
        if self.is_reduced(theta):
            X, y = self.surface.reduced_rows
            factor = float(convention.factor(self.options.m))
            return [factor * total for total in gradient_E(theta, X, y)]
        X, y = self.rows(theta, self.batch(k))
        return convention.gradient(theta, X, y)

    def rate(self, theta: Numbers, k: int) -> Number:
        """The learning rate of update k, after any decay."""
        if self.options.decay:
            return rate_in_epoch(self.options, k // self.options.updates_per_epoch)
        return super().rate(theta, k)

    def error_sum(self, theta: Numbers, k: int) -> Number:
        """Σ error on the rows of update k."""
        if self.terms.intercept:  # then it is in the gradient already
            return self.gradient(theta, k)[0] / self.options.convention.factor(len(self.batch(k)))
        X, y = self.rows(theta, self.batch(k))
        return sum(errors(theta, X, y))

    def apply_formula(self, theta: Numbers, k: int, rate: Number) -> Numbers:
        """One update by formula (10), (11) or (12)."""
        batch = self.batch(k)
        rows = self.surface.reduced_rows if self.is_reduced(theta) else self.rows(theta, batch)
        eta = rate * self.options.convention.factor(len(batch))
        all_of_them = range(len(rows.y))
        return next(run_method(self.options.method, theta, rows, eta, [all_of_them]))

    def hessian(self) -> Columns:
        """XᵀX, times the cost's factor."""
        if self.exact_rows:
            matrix: Columns = gram_matrix(list(zip(*self.exact_rows.X)))
        else:
            matrix = self.surface.hessian
        factor = self.options.convention.factor(self.options.m)
        return [[factor * entry for entry in row] for row in matrix]

    def hypothesis(self, theta: Numbers) -> Hypothesis:
        """The curve for a θ of this problem."""
        if self.exact_rows and is_exact(theta):
            return Hypothesis(self.terms, theta)
        return hypothesis_at(self.surface, in_floats(theta))

    def predictions(self, theta: Numbers) -> Numbers:
        """h at each of the queries."""
        hypothesis = self.hypothesis(theta)
        if hypothesis.terms.number is exact:
            return predict(hypothesis, self.queries)
        return in_floats(predict(hypothesis, [in_floats(column) for column in self.queries]))

    def changed(self, **changes: object) -> TableProblem:
        """The same table under other options."""
        options = self.options._replace(**changes)  # type: ignore[arg-type]
        return TableProblem(self.surface.reduced, options, self.queries)

    def with_rows(self, kept: slice) -> TableProblem:
        """The same problem on some of the table's rows, which are scaled afresh."""
        reduced = self.surface.reduced
        columns = [*reduced.table.columns, reduced.table.y]
        table = Table([column[kept] for column in columns])
        m = len(table.y)
        options = self.options._replace(m=m, batch_size=min(m, self.options.batch_size))
        return TableProblem(reduce_table(table, reduced.raw), options, self.queries)


def in_fractions(
    reduced: ReducedTable, float_terms: Terms, scale: str
) -> tuple[Terms, Rows | None]:
    """The terms and the rows in fractions; or, if some σ is irrational, the float terms alone."""
    features, y = reduced.table.fractions()
    terms = scaled_terms(reduced.raw, features, scale)._replace(number=exact)
    if not is_exact(terms.spreads):
        return float_terms, None
    X = list(zip(*term_columns(terms, features)))
    exact_y: Numbers = y
    return terms, Rows(X, exact_y)
