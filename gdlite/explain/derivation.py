"""The chain rule at the centre of note 2, for the model and the cost in use."""

from __future__ import annotations

from gdlite.common.language import _
from gdlite.exam.table_problem import TableProblem
from gdlite.explain import notation, table_working
from gdlite.fitting.conventions import Convention
from gdlite.render.blocks import Document, Heading, Lines


def outer_lines(convention: Convention) -> list[str]:
    """∂u/∂v: the square gives a 2, which cancels the ½ if there is one."""
    before = notation.BEFORE_SQUARES[convention.name]
    return [f"∂u/∂v = {before}Σ 2(v − y) = {notation.before_gradient(convention)}(v − y)"]


def derivation(problem: TableProblem) -> Document:
    """From the cost to each θⱼ's update."""
    options = problem.options
    convention = options.convention
    name = convention.name
    letter = convention.rate_letter
    inner = []
    gradient = []
    updates = []
    symbols = problem.symbols[: table_working.MAX_LINES]
    for j, (symbol, label) in enumerate(zip(symbols, table_working.labels_of(problem))):
        product = "(h(x) − y)"
        if not table_working.is_intercept(problem, j):
            product += f"·{label}"
        inner.append(f"∂v/∂{symbol} = {label}")
        on_all_rows = notation.before_gradient(convention) + product
        gradient.append(f"∂{name}/∂{symbol} = ∂u/∂v · ∂v/∂{symbol} = {on_all_rows}")
        on_batch = notation.before_gradient(convention, options.method) + product
        updates.append(f"{symbol} := {symbol} − {letter} · {on_batch}")

    if convention.weight == 1:
        square = _("The square gives a 2, which cancels the ½. That is what the ½ is there for.")
    else:
        square = _("The square gives a 2. This cost has no ½ to cancel it, so the 2 stays.")
    closing = _("θ then moves against this gradient.")
    if options.is_stochastic:
        closing = _("θ then moves against this gradient, taken on the update's rows alone.")
    if options.method == "normal":
        closing = _("At the optimum, this gradient is 0.")
        updates = []
    definitions = [
        f"u = {name}(θ) = {notation.BEFORE_SQUARES[name]}Σ (v − y)²",
        f"v = h(x) = {table_working.model_text(problem)}",
    ]
    document: Document = [
        Heading(_("Where the update comes from")),
        _("θ reaches the cost u only through each row's prediction v, so use the chain rule."),
        Lines(definitions),
        square,
        Lines(outer_lines(convention)),
        _("Each θⱼ is in just one term of v, so ∂v/∂θⱼ is what θⱼ multiplies there."),
        Lines(inner),
        _("Multiply the two, row by row, inside the sum."),
        Lines(gradient),
        closing,
    ]
    if updates:
        document.append(Lines(updates))
    return document
