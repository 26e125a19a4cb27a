"""The lines of working for a descent on a table."""

from __future__ import annotations

from gdlite.common.language import _
from gdlite.common.numerals import Number, Numbers, brief, equals, factor, subscript
from gdlite.exam.problem import Step
from gdlite.exam.table_problem import TableProblem
from gdlite.exam.worked import gradient_names
from gdlite.explain import notation
from gdlite.explain.notation import worked_line
from gdlite.formulas import errors, h
from gdlite.render.blocks import Document, Grid, Lines

WIDEST = 4  # terms that a table of working has room for
MAX_LINES = 12  # rows of a table, and θⱼ of an update, that are written out
MAX_SQUARES = 6  # that a cost's line writes out one by one


def feature_letters(problem: TableProblem) -> list[str]:
    """x, or x₁, x₂, …; and z for a feature that is scaled."""
    letter = "x" if problem.surface.scale == "none" else "z"
    count = len(problem.terms.centres)
    if count == 1:
        return [letter]
    return [subscript(letter, j + 1) for j in range(count)]


def labels_of(problem: TableProblem) -> list[str]:
    """The name of each term: 1, x, x², …, or wⱼ once whitened."""
    labels = notation.term_labels(problem.terms, feature_letters(problem))
    if problem.surface.scale != "whiten":
        return labels
    whitened = [symbol.replace("θ", "w") for symbol in problem.symbols]
    if problem.terms.intercept:
        whitened[0] = "1"
    return whitened


def is_intercept(problem: TableProblem, j: int) -> bool:
    """Whether term j is the 1 that θ₀ multiplies."""
    return problem.terms.intercept and j == 0


def model_text(problem: TableProblem) -> str:
    """θ₀ + θ₁·x."""
    parts = []
    for j, (symbol, label) in enumerate(zip(problem.symbols, labels_of(problem))):
        parts.append(symbol if is_intercept(problem, j) else f"{symbol}·{label}")
    if len(parts) >= 8:
        parts = [*parts[:3], "…", parts[-1]]
    return " + ".join(parts)


def model_rules(problem: TableProblem) -> list[tuple[str, str]]:
    """The model, its features and its cost, as labelled lines."""
    rules = [(_("Model"), f"h(x) = {model_text(problem)}")]
    names = problem.surface.reduced.table.features
    letters = feature_letters(problem)
    for j, (letter, name) in enumerate(zip(letters[:MAX_LINES], names)):
        if problem.surface.scale not in ("none", "whiten"):
            rules.append((_("Scaling"), scaling_text(problem, j)))
        elif problem.surface.scale == "none" and letter != name:
            rules.append((_("Feature"), _("{letter} is {name}", letter=letter, name=name)))
    if problem.surface.scale == "whiten":
        text = _("wⱼ is term j less its part along earlier terms, with mean square 1")
        rules.append((_("Scaling"), text))
    return [*rules, notation.cost_rule(problem.options.convention, problem.options.m)]


def scaling_text(problem: TableProblem, j: int) -> str:
    """How feature j is scaled, and by what."""
    letter = feature_letters(problem)[j]
    name = problem.surface.reduced.table.features[j]
    centre = "min" if problem.surface.scale == "minmax" else "μ"
    spread, divisor = "σ", "σ"
    if problem.surface.scale in ("minmax", "mean"):
        spread, divisor = "max − min", "(max − min)"
    formula = f"{letter} = {name}/{divisor}"
    values = f"{spread} {equals(problem.terms.spreads[j])}"
    if problem.terms.intercept:
        formula = f"{letter} = ({name} − {centre})/{divisor}"
        values = f"{centre} {equals(problem.terms.centres[j])}, {values}"
    if problem.surface.scale == "sample":
        return _("{formula}, with {values} (the sample σ)", formula=formula, values=values)
    return _("{formula}, with {values}", formula=formula, values=values)


def times_term(problem: TableProblem, j: int) -> str:
    """error·x for term j, or just error for the intercept."""
    if is_intercept(problem, j):
        return _("error")
    return f"{_('error')}·{labels_of(problem)[j]}"


def sums_of(problem: TableProblem, gradient: Numbers, size: int) -> list[Number]:
    """Σ error·xⱼ for each j: a gradient on `size` rows, without its factor."""
    return [part / problem.options.convention.factor(size) for part in gradient]


def rows_grid(problem: TableProblem, theta: Numbers, k: int | None) -> Grid:
    """h(x), the error and error·xⱼ on the rows of update k; or, with no k, error² on all rows."""
    rows = range(problem.options.m) if k is None else problem.batch(k)
    terms = [j for j in range(min(WIDEST, len(theta))) if not is_intercept(problem, j)]
    header = [_("row"), *[labels_of(problem)[j] for j in terms], "y", "h(x)", _("error")]
    if k is None:
        header.append(f"{_('error')}²")
        totals = [sum_of_squares(problem, problem.cost(theta))]
    else:
        header += [times_term(problem, j) for j in terms]
        sums = sums_of(problem, problem.gradient(theta, k), len(rows))
        totals = [problem.error_sum(theta, k), *[sums[j] for j in terms]]

    shown = rows if len(rows) <= MAX_LINES else [*rows[: MAX_LINES - 3], *rows[-2:]]
    body = []
    for row, x, y in zip(shown, *problem.rows(theta, shown)):
        error = h(theta, x) - y
        products = [error * error] if k is None else [error * x[j] for j in terms]
        values = [*[x[j] for j in terms], y, h(theta, x), error, *products]
        body.append([str(row + 1), *map(brief, values)])
    if len(shown) < len(rows):
        body.insert(-2, ["…"] * len(header))
    if len(rows) > 1:
        blanks = [""] * (len(header) - len(totals) - 1)
        body.append(["Σ", *blanks, *map(brief, totals)])
    return with_more(Grid(header, body), len(theta))


def with_more(grid: Grid, n: int) -> Grid:
    """A table, with a last column of dots if it has no room for all n terms."""
    if n <= WIDEST:
        return grid
    return Grid([*grid.header, "…"], [[*row, "…"] for row in grid.rows])


def sum_of_squares(problem: TableProblem, cost: Number) -> Number:
    """Σ error², from the cost."""
    return 2 * cost / problem.options.convention.factor(problem.options.m)


def cost_lines(problem: TableProblem, step: Step) -> list[str]:
    """The cost, with its numbers put in."""
    convention = problem.options.convention
    m = problem.options.m
    squares = factor(sum_of_squares(problem, step.cost))
    is_written_out = False
    if 1 < m <= MAX_SQUARES:
        X, y = problem.rows(step.theta, range(m))
        in_full = " + ".join(squared(error) for error in errors(step.theta, X, y))
        is_written_out = len(in_full) <= 32
        if is_written_out:
            squares = f"({in_full})"
    multiplier = convention.factor(m) / 2
    if multiplier != 1:
        numbers = f"{multiplier} × {squares}"
    else:
        numbers = squares if is_written_out else ""
    formula = f"{convention.name} = {notation.BEFORE_SQUARES[convention.name]}Σ {_('error')}²"
    return worked_line(formula, numbers, step.cost)


def squared(value: Number) -> str:
    """3² or (-1/3)²."""
    if value >= 0 and value % 1 == 0 and value < 1000:
        return f"{brief(value)}²"
    return f"({brief(value)})²"


def gradient_parts(problem: TableProblem, gradient: Numbers, k: int) -> list[tuple[str, str]]:
    """Each partial derivative of update k as a formula, and with its numbers put in."""
    options = problem.options
    size = len(problem.batch(k))
    multiplier = ""
    if options.convention.takes_mean and options.method != "stochastic":
        multiplier = f"{options.convention.weight}/{size} × "
    elif options.convention.weight == 2:
        multiplier = "2 × "
    before = notation.before_gradient(options.convention, options.method)
    sums = sums_of(problem, gradient[:MAX_LINES], size)
    return [(before + times_term(problem, j), multiplier + factor(s)) for j, s in enumerate(sums)]


def gradient_working(problem: TableProblem, step: Step, k: int) -> Document:
    """The gradient at a step, from its rows."""
    gradient = step.gradient or []
    lines = []
    if problem.options.is_stochastic:
        lines.append(_("On {rows}, which the next update uses:", rows=rows_in_words(problem, k)))
    names = gradient_names(problem)
    for j, (formula, numbers) in enumerate(gradient_parts(problem, gradient, k)):
        lines += worked_line(f"{names[j]} = {formula}", numbers, gradient[j])
    return [rows_grid(problem, step.theta, k), Lines(lines)]


def rows_in_words(problem: TableProblem, k: int) -> str:
    """The rows of update k."""
    batch = problem.batch(k)
    if problem.options.method == "stochastic" or problem.options.m == 1:
        return _("row {row}", row=batch[0] + 1)
    if not problem.options.is_stochastic:
        return _("all {m:,} rows", m=len(batch))
    rows = [str(row + 1) for row in batch[:MAX_LINES]]
    if len(batch) > MAX_LINES:
        rows.append("…")
    return _("the rows K = {set}", set="{" + ", ".join(rows) + "}")
