"""Descent on a table, as a problem to work by hand."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import chain

from gdlite.core.batches import Batch, epochs
from gdlite.core.condensing import Condensed, condense
from gdlite.core.descent import Rows, rate_in_epoch, run_formula
from gdlite.core.features import Hypothesis, Terms, predict, term_columns, term_count, theta_symbols
from gdlite.core.fitting import cost_at
from gdlite.core.least_squares import products
from gdlite.core.options import Options
from gdlite.core.scaling import scaled_terms
from gdlite.core.surface import hypothesis_at, make_surface, table_rows
from gdlite.exam.problem import Problem
from gdlite.formulas import errors, gradient_E
from gdlite.numerals import Columns, Number, Numbers, in_floats, is_exact
from gdlite.tables.table import Table
from gdlite.typed import exact

EXACT_CELLS = 1000  # rows × terms. Nobody works a larger table by hand, and fractions are slow.


class TableProblem(Problem):
    """A table in fractions while θ is in fractions, and in floats after that."""

    options: Options
    is_quadratic = True

    def __init__(self, condensed: Condensed, options: Options, queries: Columns = ()) -> None:
        """Scale the table, exactly if possible. `queries` are the feature columns to predict at."""
        self.queries = queries
        self.options = options
        self.surface = make_surface(condensed, options.scale or "none")
        self.symbols = theta_symbols(condensed.raw)
        n = term_count(condensed.raw)
        self.work = n * (options.batch_size if options.noisy else n)

        self.terms = self.surface.terms
        self.exact_rows: Rows | None = None
        wants_fractions = n * options.m <= EXACT_CELLS or options.method == "normal"
        if wants_fractions and options.scale != "whiten":
            self.terms, self.exact_rows = in_fractions(condensed, self.terms, self.surface.scale)
        start = options.start or [Fraction(0)] * n
        self.start = start if self.exact_rows else in_floats(start)

        self.float_rows = table_rows(self.surface) if options.noisy else None
        self.batches: list[Batch] = []  # those drawn so far
        self.more_batches = chain.from_iterable(epochs(options))

    def batch(self, k: int) -> Batch:
        """The rows that update k sees."""
        if not self.options.noisy:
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

    def is_condensed(self, theta: Numbers) -> bool:
        """Whether an update from θ can run on the few rows of the condensed table."""
        return not self.options.noisy and not (self.exact_rows and is_exact(theta))

    def cost(self, theta: Numbers) -> Number:
        """The cost on all the rows."""
        convention = self.options.convention
        if self.exact_rows and is_exact(theta):
            return convention.cost(theta, self.exact_rows.X, self.exact_rows.y)
        return cost_at(self.surface, convention, in_floats(theta))

    def gradient(self, theta: Numbers, k: int) -> Numbers:
        """The gradient on the rows of update k."""
        convention = self.options.convention
        if self.is_condensed(theta):
            X, y = self.surface.few_rows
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
        rows = self.surface.few_rows if self.is_condensed(theta) else self.rows(theta, batch)
        eta = rate * self.options.convention.factor(len(batch))
        all_of_them = range(len(rows.y))
        return next(run_formula(self.options.method, theta, rows, eta, [all_of_them]))

    def hessian(self) -> Columns:
        """XᵀX, times the cost's factor."""
        if self.exact_rows:
            matrix: Columns = products(list(zip(*self.exact_rows.X)))
        else:
            matrix = self.surface.curvature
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
        return TableProblem(self.surface.condensed, options, self.queries)

    def with_rows(self, kept: slice) -> TableProblem:
        """The same problem on some of the table's rows, which are scaled afresh."""
        condensed = self.surface.condensed
        columns = [*condensed.table.columns, condensed.table.y]
        table = Table([column[kept] for column in columns])
        m = len(table.y)
        options = self.options._replace(m=m, batch_size=min(m, self.options.batch_size))
        return TableProblem(condense(table, condensed.raw), options, self.queries)


def in_fractions(condensed: Condensed, float_terms: Terms, scale: str) -> tuple[Terms, Rows | None]:
    """The terms and the rows in fractions; or, if some σ is irrational, the float terms alone."""
    features, y = condensed.table.fractions()
    terms = scaled_terms(condensed.raw, features, scale)._replace(number=exact)
    if not is_exact(terms.spreads):
        return float_terms, None
    X = list(zip(*term_columns(terms, features)))
    exact_y: Numbers = y
    return terms, Rows(X, exact_y)
