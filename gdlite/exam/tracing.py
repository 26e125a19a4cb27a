"""`trace`: a regression problem written out as a careful student would."""

from __future__ import annotations

from functools import cached_property
from typing import Any

from gdlite import limits
from gdlite.data import as_queries, as_table
from gdlite.exam.problem import fate_in_bowl, run_on
from gdlite.exam.regression import Regression
from gdlite.exam.working import Working, answer_list
from gdlite.fitting import pictures
from gdlite.fitting.algebra import Triangle, bending, normal_equation
from gdlite.fitting.bowl import Bowl, LeastSquares
from gdlite.fitting.descent import checkpoints, largest_rate, safe_rate
from gdlite.fitting.recipe import METHODS, one_of, read_recipe, unused
from gdlite.fitting.run import Run, predictions
from gdlite.fitting.summary import equation, place
from gdlite.fitting.terms import SCALES, Curve, read_terms
from gdlite.numerals import brief, counted, equals, factor
from gdlite.render.blocks import Document, Grid, Heading, Lines


def trace(
    x: Any,
    y: Any = None,
    *,
    degree: Any = 1,
    intercept: bool = True,
    method: str = "batch",
    cost: str = "J",
    rate: Any = None,
    decay: Any = None,
    start: Any = None,
    steps: Any = None,
    epochs: Any = None,
    batch_size: Any = None,
    order: Any = "listed",
    seed: Any = 0,
    scale: str | None = None,
    predict: Any = None,
    answer: Any = None,
) -> Trace:
    """The working of a descent in exact fractions. The options are fit's; 0.1 means 1/10.

    >>> trace([1, 2, 3], [1, 2, 3], rate=0.1).theta
    [Fraction(1, 5), Fraction(7, 15)]
    """
    table, answers = as_table(x, y), answer_list(answer)
    best = LeastSquares(table, read_terms(table, degree, intercept))
    bowl = Bowl(best, one_of(scale or "none", SCALES, "--scale"))
    options = method, cost, rate, decay, steps, epochs, batch_size, order, seed
    recipe = read_recipe(bowl.m, *options, most_steps=limits.TRACE_STEPS)
    count = (len(answers) or 1) if recipe.steps is None else recipe.steps
    problem = Regression(bowl, recipe, best.raw.read_theta(start))
    if recipe.method == "normal":
        result: Trace = Solution(problem, answers)
    elif count and recipe.rate is None:
        raise ValueError("an update needs a rate, as in --rate 0.1; --steps 0 shows only the start")
    else:
        work = count * recipe.size * bowl.terms.n * recipe.noisy
        limits.check(work, limits.CELLS, "updates × batch size × terms", "use fit")
        result = Trace(problem, count, answers)
    result.notes += unused(recipe, batch_size)
    if predict is not None:
        result.queries = list(zip(*as_queries(predict, table.features)))
        result.predictions = predictions(result.curve, result.queries, table.features)
    return result


class Trace(Working):
    problem: Regression

    def __init__(self, problem: Regression, steps: int, answers: list[Any]) -> None:
        super().__init__(problem, steps, answers)
        self.bowl, self.recipe = problem.bowl, problem.recipe
        self.title = f"{METHODS[self.recipe.method].capitalize()} on {counted(self.bowl.m, 'row')}"
        self.notes = list(self.bowl.best.table.notes)
        self.queries: list[Any] = []

    @property
    def curve(self) -> Curve:
        floats = isinstance(self.theta[0], float)
        return self.bowl.curve(self.theta) if floats else Curve(self.problem.terms, self.theta)

    @property
    def max_rate(self) -> float | None:
        return largest_rate(self.bowl, self.recipe)

    @cached_property
    def verdict(self) -> str | None:
        bowl, recipe = self.bowl, self.recipe
        if recipe.rate is None or self.solved:
            return None
        if self.overflowed or recipe.decay:  # a rate that decays is stable in the end
            return "diverges" if self.overflowed else "converges"
        if recipe.size == bowl.m and (isinstance(recipe.order, str) or not recipe.noisy):
            eta = float(recipe.rate * recipe.cost.factor(bowl.m))
            return fate_in_bowl(bending(bowl.condensed[0]), self.trace[0].gradient or (), eta)
        if not self.trace[0].cost:
            return "converges"
        rows = recipe.order if isinstance(recipe.order, list) else range(bowl.m)
        start = list(map(float, self.problem.start))
        updates = recipe.descent(start, bowl.X, bowl.y)
        most = 100_000 // (recipe.size + 3) // (len(start) + 2)
        fate = run_on(start, updates, most, -(-len(rows) // recipe.size))[0]
        if fate or recipe.rate >= safe_rate(bowl, recipe):
            return fate
        # It cannot diverge, and it settles only if one θ suits all the rows that it sees.
        X, y = self.problem.data(start, rows)
        used = Triangle([*zip(*X), y], 1e-10) if rows != range(bowl.m) else bowl.best.triangle
        return "oscillates" if used.residual > used.full[-1] / 10**24 else "converges"

    def verdict_in_words(self) -> str:
        usual = " That is usual when each update sees only some rows, and --decay cures it."
        return super().verdict_in_words() + usual * (
            self.recipe.noisy and self.verdict == "oscillates"
        )

    def conclusion(self) -> Document:
        table, lines = self.bowl.best.table, []
        if self.bowl.scale != "none" and (len(self.trace) > 1 or self.solved):
            lines += ["In the data's units,", *equation(self.curve, self._run())]
        for query, value in zip(self.queries, self.predictions):
            terms, theta = self.curve
            row = [x_j for (x_j,) in terms.columns([[terms.number(x)] for x in query])]
            products = [f"{factor(t)} × {factor(x_j)}" for t, x_j in zip(theta, row)]
            put_in = f" = {' + '.join(products)}" * (len(row) < 7 and self.bowl.scale != "whiten")
            lines.append(f"At {place(table.features, query)}:  h(x){put_in} {equals(value)}")
        return [*[Lines(lines)] * bool(lines), *self.notes]

    def gallery(self) -> Document:
        run = self._run()
        run.failure = "diverged" if self.verdict == "diverges" and run.steps else None
        run.queries, run.predictions = self.queries, self.predictions
        return pictures.gallery(run)

    def _run(self) -> Run:
        steps = [0, *checkpoints(len(self.trace) - 1, 1)]
        path = [(k, list(map(float, self.trace[k].theta))) for k in steps]
        return Run(self.bowl, self.recipe, self.recipe.cost, list(path))


class Solution(Trace):
    """The normal equation, written out and solved."""

    solved = True

    def __init__(self, problem: Regression, answers: list[Any]) -> None:
        X, y = problem.data(problem.start, range(problem.bowl.m))
        number = type(problem.start[0])
        XtX, Xty, triangle = normal_equation(list(zip(*X)), y)
        self.system = [list(map(number, (*row, target))) for row, target in zip(XtX, Xty)]
        self.dependent = triangle.dependent
        if number is float:  # rounding hides a dependence from the exact solver
            best = problem.bowl.best
            problem.start, self.dependent = problem.bowl.locate(best.curve), best.triangle.dependent
        else:
            problem.start = list(map(number, triangle.solve()))
        super().__init__(problem, 0, answers)

    def lines_of_working(self) -> Document:
        problem = self.problem
        header = ["XᵀX", *problem.labels[:6], *["…"] * (len(problem.labels) > 6), "Xᵀy"]
        rows = [
            [label, *map(brief, row[:-1][:6]), *["…"] * (len(row) > 7), brief(row[-1])]
            for label, row in zip(problem.labels, self.system)
        ]
        document: Document = [
            "At the optimum every slope is 0, which is to say XᵀX·θ = Xᵀy. Each entry below "
            "sums, over the rows, the product of its two terms.",
            Grid(header, rows, left=1),
        ]
        if len(rows) <= 4:
            sides = [zip(map(factor, row), problem.symbols) for row in self.system]
            lefts = [" + ".join(map("·".join, side)) for side in sides]
            document.append(Lines([f"{left} = {row[-1]}" for left, row in zip(lefts, rows)]))
        if self.dependent:
            terms = ", ".join(problem.labels[j] for j in self.dependent)
            document.append(
                f"XᵀX is singular: on these rows, earlier terms determine {terms}. So it has no "
                "inverse, and many θ fit equally well. This one gives such terms θⱼ = 0."
            )
        lines = [f"{symbol} {equals(value)}" for symbol, value in zip(problem.symbols, self.theta)]
        return [*document, Heading("Solution"), Lines([*lines, problem.cost_line(self.trace[0])])]
