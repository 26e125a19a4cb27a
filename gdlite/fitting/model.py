"""`fit`, and the model that it returns."""

from __future__ import annotations

from typing import Any

from gdlite import numerals
from gdlite.data import as_queries, as_table
from gdlite.fitting import pictures, summary
from gdlite.fitting.algebra import Progress, normal_equation
from gdlite.fitting.bowl import Bowl, LeastSquares
from gdlite.fitting.descent import choose_bowl, choose_rate, descend
from gdlite.fitting.recipe import Recipe, one_of, read_recipe, unused
from gdlite.fitting.run import Run
from gdlite.fitting.terms import SCALES, Curve, read_terms
from gdlite.render.blocks import Document, Sketch
from gdlite.render.result import Result


class Model(Run, Result):
    """A fitted model: see `theta`, `predict`, `status`, `cost`, `r_squared` and `history`."""

    def document(self) -> Document:
        title, *rest = summary.document(self)
        figure = pictures.cost_by_step([self]) if self.failure else pictures.data([self])
        return [title, Sketch(figure), *rest]

    def gallery(self) -> Document:
        return pictures.gallery(self)

    def as_json(self) -> dict[str, Any]:
        fine, finite = not self.failure, self.failure != "diverged"
        return {
            "status": self.status,
            "theta": self.theta if fine else None,
            "scaled_theta": self.scaled_theta if fine else None,
            "optimum": self.theta_of(summary.optimum(self)),
            "features": self.features,
            "target": self.table.target,
            "rows": self.rows,
            "steps": self.steps,
            "cost": self.cost if finite else None,
            "r_squared": self.r_squared if finite else None,
            "predictions": self.predictions,
            "max_rate": self.max_rate,
            "flags": self.flags,
            "notes": self.notes if fine else [summary.failure(self), *self.notes],
        }


class DescentError(ArithmeticError):
    """A descent diverged or was too slow. `model` holds the run so far."""

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self.model = model

    def __str__(self) -> str:
        return summary.failure(self.model)


def fit(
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
    order: Any = "shuffle",
    seed: Any = 0,
    scale: str | None = None,
    exact: bool = False,
    predict: Any = None,
    progress: Progress = len,
) -> Model:
    """Fit y against x, which holds numbers or rows of numbers, or fit a Table.

    With no rate, this chooses a recipe that reaches the least-squares answer. With a rate, it runs
    exactly the recipe given. Bad input raises ValueError, and a failed descent DescentError.
    A long run calls `progress` now and then with a few words.

    >>> model = fit([1, 2, 3], [3, 5, 7])
    >>> [round(value, 9) for value in model.theta + model.predict([10])]
    [1.0, 2.0, 21.0]
    """
    table = as_table(x, y)
    best = LeastSquares(table, read_terms(table, degree, intercept), progress)
    recipe = read_recipe(
        len(table.y), method, cost, rate, decay, steps, epochs, batch_size, order, seed
    )
    scale = None if scale is None else one_of(scale, SCALES, "--scale")
    queries = [] if predict is None else list(zip(*as_queries(predict, table.features)))
    start = None if start is None else best.raw.read_theta(start)
    if recipe.method == "normal":
        model = _solved(best, recipe, scale, exact)
    elif exact:
        raise ValueError("--exact goes with --method normal; trace shows a descent in fractions")
    else:
        model = _descended(best, recipe, scale, start)
    model.notes += unused(recipe, batch_size)
    if model.failure:
        raise DescentError(model)
    model.theta  # noqa: B018 (refuses now a θ that overflows)
    if queries:
        model.queries, model.predictions = list(queries), model.predict(queries)
    return model


def _solved(best: LeastSquares, recipe: Recipe, scale: str | None, exact: bool) -> Model:
    if exact:
        *features, y = best.table.fractions()
        terms = best.raw._replace(number=numerals.exact)
        triangle = normal_equation(terms.columns(features), y)[2]
        curve = Curve(terms, triangle.solve())
    else:
        triangle, curve = best.triangle, best.curve
    bowl = Bowl(best, scale or "none").factorised()
    model = Model(bowl, recipe, recipe.cost, [(0, bowl.locate(curve))])
    model.curve, model.cost = curve, model.lowest_cost
    model.notes += summary.dependence(model, triangle.dependent)
    return model


def _descended(best: LeastSquares, typed: Recipe, scale: str | None, start: Any) -> Model:
    chosen = typed.rate is None
    bowl = choose_bowl(best, typed, scale) if chosen else Bowl(best, scale or "none")
    theta = [0.0] * best.raw.n
    if start is not None and scale is None:
        theta = bowl.locate(Curve(best.raw, start))
    elif start is not None:
        theta = [0.0 if j in bowl.idle else float(value) for j, value in enumerate(start)]
        theta[0] -= bowl.level
    recipe = choose_rate(bowl, typed, theta) if chosen else typed
    if recipe.noisy and recipe.steps is None and not chosen:
        recipe = recipe._replace(steps=100 * recipe.per_epoch)
    model = Model(bowl, recipe, typed.cost, *descend(bowl, recipe, theta))
    model.notes += summary.dependence(model, bowl.idle)
    if scale is None and bowl.scale == "whiten":
        model.notes.append(summary.WHITENED)
    if recipe.cost != typed.cost:
        model.notes.append(summary.SUMMED)
    if chosen and not bowl.overlapping:
        model.flags = summary.flags(model)
    return model
