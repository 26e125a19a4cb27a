"""Descent on a table as a problem to work by hand, with its lines of working."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain

from gdlite.exam.problem import EXACT_WORK, Problem, Slip, Step, Theta, describe
from gdlite.fitting.bowl import Bowl
from gdlite.fitting.recipe import COSTS, METHODS, Recipe
from gdlite.formulas import E, Matrix, Vector, dot, errors, gradient_E, h
from gdlite.numerals import Number, brief, counted, equals, exact, factor, show, subscript
from gdlite.render.blocks import Document, Grid, Heading, Lines, abridged

WIDEST = 4  # terms that a table of working has room for


class Regression(Problem):
    def __init__(self, bowl: Bowl, recipe: Recipe, start: Theta) -> None:
        self.bowl, self.recipe, self.cost_name = bowl, recipe, recipe.cost.name
        self.symbols, self.cells = bowl.terms.symbols(), bowl.m * bowl.terms.n
        self.terms, self.start = bowl.terms, list(map(float, start))
        if bowl.scale != "whiten" and self.cells <= EXACT_WORK:
            *features, self.y = bowl.best.table.fractions()
            terms = bowl.best.raw.scaled(features, bowl.scale)._replace(number=exact)
            if not any(isinstance(spread, float) for spread in terms.spreads):
                self.terms, self.start, self.X = terms, start, list(zip(*terms.columns(features)))
        count = len(self.terms.centres)
        letter = "x" if bowl.scale == "none" else "z"
        self.letters = [subscript(letter, j + 1) for j in range(count)] if count > 1 else [letter]
        self.labels = self.terms.labels(self.letters)
        if bowl.scale == "whiten":
            self.labels = [
                "1" if x == "1" else "w" + t[1:] for x, t in zip(self.labels, self.symbols)
            ]
        self._batches: list[Sequence[int]] = []
        self._to_come = chain.from_iterable(recipe.epochs())

    def rows(self, k: int) -> Sequence[int]:
        """The rows of update k."""
        if not self.recipe.noisy:
            return range(self.bowl.m)
        while len(self._batches) <= k:
            self._batches.append(next(self._to_come))
        return self._batches[k]

    def data(self, theta: Theta, rows: Sequence[int]) -> tuple[Matrix, Vector]:
        """These rows, in the kind of number that θ is."""
        X, y = (self.bowl.X, self.bowl.y) if isinstance(theta[0], float) else (self.X, self.y)
        return (X, y) if rows == range(len(y)) else ([X[i] for i in rows], [y[i] for i in rows])

    def cost(self, theta: Theta) -> Number:
        if isinstance(theta[0], float):
            return self.bowl.factorised().height(theta) * self.recipe.cost.factor(self.bowl.m)
        return E(theta, self.X, self.y) * self.recipe.cost.factor(self.bowl.m)

    def gradient(self, theta: Theta, k: int) -> Theta:
        rows, condense = self.rows(k), isinstance(theta[0], float) and not self.recipe.noisy
        X, y = self.bowl.condensed if condense else self.data(theta, rows)
        times = self.recipe.cost.factor(len(rows))
        return [slope * times for slope in gradient_E(theta, X, y)]

    def rate(self, k: int) -> Number:
        return self.recipe.rate and self.recipe.rate_at(k)

    def slips(self, first: int, count: int) -> Iterator[Slip]:
        recipe, cost = self.recipe, self.recipe.cost

        def without_x(theta: Theta, k: int) -> tuple[Number, Theta]:
            error = errors(theta, *self.data(theta, self.rows(k)))
            return self.rate(k), [sum(error) * cost.factor(len(error))] * len(theta)

        def under(story: str, weight: Number, mean: bool) -> Slip:
            def move(theta: Theta, k: int) -> tuple[Number, Theta]:
                m = len(self.rows(k))
                ratio = Fraction(weight, m if mean else 1) / cost.factor(m)
                return self.rate(k), [slope * ratio for slope in self.gradient(theta, k)]

            right = f"The gradient of {cost.name} is {cost.before_slope}Σ error·xⱼ."
            return Slip("convention", f"{story}. {right}", move)

        yield Slip("no-x", "You left xⱼ out. Multiply each error by its xⱼ, then sum.", without_x)
        for other in COSTS.values():
            if other != cost and (recipe.size > 1 or other.weight != cost.weight):
                story = f"You used the factor of {other.name}, {other.before_slope}Σ error·xⱼ"
                yield under(story, other.weight, other.mean)
        if cost.mean and recipe.size < recipe.m:
            story = f"You divided by all {recipe.m} rows, not by the rows of this update"
            yield under(story, Fraction(cost.weight, recipe.m), False)
        if cost.weight == 1:
            yield under("You kept the ½, which the square's 2 cancels", Fraction(1, 2), cost.mean)
        if recipe.m > 1:
            method, size = ("batch", recipe.m) if recipe.noisy else ("stochastic", 1)
            swapped = recipe._replace(method=method, size=size, order="listed")
            story = f"You ran {METHODS[method]}, but this is {METHODS[recipe.method]}."
            move = Regression(self.bowl, swapped, self.start).move
            yield Slip("method", story, move, Fraction(swapped.per_epoch, recipe.per_epoch))
            yield from [Slip("method", story, move)] * recipe.noisy

    def rules(self) -> list[tuple[str, str]]:
        parts = [t if x == "1" else f"{t}·{x}" for t, x in zip(self.symbols, self.labels)]
        model = " + ".join(parts if len(parts) < 8 else [*parts[:3], "…", parts[-1]])
        cost = self.recipe.cost.formula + f", with m = {self.bowl.m}" * self.recipe.cost.mean
        rules = [("Model", f"h(x) = {model}"), *self._scaling(), ("Cost", cost)]
        if self.recipe.method == "normal":
            return rules
        return [*rules, *self.recipe.rules(), ("Start", describe(self.symbols, self.start))]

    def _scaling(self) -> Iterator[tuple[str, str]]:
        terms, table, scale = self.terms, self.bowl.best.table, self.bowl.scale
        centre, spread = ("min", "(max − min)") if scale == "minmax" else ("μ", "σ")
        scales = zip(self.letters, table.features, terms.centres, terms.spreads)
        for letter, name, c, s in list(scales)[:12]:
            if scale != "none" and terms.intercept:
                values = f"{centre} {equals(c)} and {spread.strip('()')} {equals(s)}"
                yield "Scaling", f"{letter} = ({name} − {centre})/{spread}, with {values}"
            elif scale != "none":
                yield (
                    "Scaling",
                    f"{letter} = {name}/{spread}, with {spread.strip('()')} {equals(s)}",
                )
            elif letter != name:
                yield "Feature", f"{letter} is {name}"
        if scale == "whiten":
            yield "Whitening", "wⱼ is term j less its part along earlier terms, with mean square 1"

    def at_start(self, step: Step, alone: bool) -> Document:
        everything = range(self.bowl.m)
        lines = [self.cost_line(step)]
        document: Document = [Heading("At the start")]
        if alone:
            document.append(self.table(step.theta, everything, squares=True))
            for j, (formula, numbers) in enumerate(self._slopes(step.theta, 0)):
                name, slope = f"∂{self.cost_name}/∂{self.symbols[j]}", (step.gradient or ())[j]
                lines.append(f"{name} = {formula} = {numbers} {equals(slope)}")
            if self.recipe.noisy:
                lines.insert(1, f"On {self._rows_in_words(0)}, which the first update uses:")
        return [*document, Lines(lines)]

    def update(self, k: int, before: Step, after: Step) -> Document:
        lines = []
        for j, (formula, numbers) in enumerate(self._slopes(before.theta, k)):
            symbol, letter = self.symbols[j], self.recipe.cost.letter
            put_in = f"{brief(before.theta[j])} − {factor(self.rate(k))} × {numbers}"
            line = f"{symbol} := {symbol} − {letter} · {formula}"
            line += "\n   " * (len(line + put_in + equals(after.theta[j])) > 74)
            lines += f"{line} = {put_in} {equals(after.theta[j])}".split("\n")
        lines += ["…"] * (len(self.symbols) > 12) + [self.cost_line(after)]
        heading = Heading(f"Update {k + 1}, on {self._rows_in_words(k)}")
        return [heading, self.table(before.theta, self.rows(k)), Lines(lines)]

    def table(self, theta: Theta, rows: Sequence[int], squares: bool = False) -> Grid:
        """h(x), the error and error·xⱼ for each row, with their sums."""
        X, y = self.data(theta, rows)
        error = errors(theta, X, y)
        shown = [j for j, label in enumerate(self.labels[:WIDEST]) if label != "1"]
        x_js = [[x[j] for x in X] for j in shown]
        others = [*x_js, *[error] * squares]
        header = ["row", *(self.labels[j] for j in shown), "y", "h(x)", "error"]
        header += [f"error·{self.labels[j]}" for j in shown] + ["error²"] * squares
        body = []
        for i in (i for i in range(len(y)) if i < 12 or i >= len(y) - 2):
            cells = [*(x_j[i] for x_j in x_js), y[i], h(theta, X[i]), error[i]]
            body.append([str(rows[i] + 1), *map(brief, cells + [error[i] * o[i] for o in others])])
        sums = map(brief, [sum(error), *(dot(error, other) for other in others)])
        footer = [["Σ", *[""] * (len(shown) + 2), *sums]] * (len(y) > 1)
        return Grid(header, [*abridged(body, 12), *footer])

    def cost_line(self, step: Step) -> str:
        cost = self.recipe.cost
        times = cost.factor(self.bowl.m) / 2
        squares = factor(step.cost / times)
        if 1 < self.bowl.m <= 6:
            error = errors(step.theta, *self.data(step.theta, range(self.bowl.m)))
            in_full = " + ".join(
                f"({brief(e)})²" if e < 0 or e % 1 else f"{brief(e)}²" for e in error
            )
            squares = f"({in_full})" if len(in_full) <= 32 else squares
        numbers = f" = {times} × {squares}" if times != 1 else f" = {squares}" * ("²" in squares)
        return f"{cost.name} = {cost.before_sum}Σ error²{numbers} {equals(step.cost)}"

    def _slopes(self, theta: Theta, k: int) -> Iterator[tuple[str, str]]:
        """Each slope as a formula, and with its numbers put in."""
        cost, rows = self.recipe.cost, self.rows(k)
        before = f"{cost.before_slope}Σ "
        if self.recipe.method == "stochastic":
            before = "2 · " * (cost.weight - 1)
        times = f"{cost.weight}/{len(rows)}" if "m" in before else "2" * (cost.weight - 1)
        for label, total in zip(self.labels[:12], gradient_E(theta, *self.data(theta, rows))):
            formula = before + ("error" if label == "1" else f"error·{label}")
            yield formula, f"{times} × " * bool(times) + factor(total)

    def _rows_in_words(self, k: int) -> str:
        rows = [show(i + 1) for i in self.rows(k)[:13]]
        if not self.recipe.noisy:
            return "all " * (self.bowl.m > 1) + counted(self.bowl.m, "row")
        if self.recipe.method == "stochastic":
            return f"row {rows[0]}"
        return f"the rows K = {{{', '.join(rows[:12] + ['…'] * (len(rows) > 12))}}}"
