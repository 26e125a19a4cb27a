"""The working of a descent, step by step, on a table or on a function."""

from __future__ import annotations

from gdlite.common.language import _
from gdlite.common.numerals import (
    Number,
    Numbers,
    assignments,
    brief,
    divided,
    equals,
    factor,
    is_exact,
)
from gdlite.exam.function_problem import FormulaProblem
from gdlite.exam.problem import Problem, Step, Working
from gdlite.exam.table_problem import TableProblem
from gdlite.exam.worked import Worked, cost_name, gradient_names, rate_letter
from gdlite.explain import notation, table_working
from gdlite.explain.notation import worked_line
from gdlite.render.blocks import Document, Grid, Heading, Lines, abridged
from gdlite.symbolic.tree import Operation, Tree, contains, variables
from gdlite.symbolic.writing import written

IN_FULL = 6  # updates. A longer run has only its first few in full.
FIRST_FEW = 3
MAX_STEPS_LISTED = 16
MAX_VALUES_LISTED = table_working.WIDEST
LONGEST_PUT_IN = 60  # characters; a longer formula is not written out with its numbers


def rules(worked: Worked, with_derivatives: bool = True) -> list[tuple[str, str]]:
    """The problem in labelled lines, without the rate or the start if that is what is asked."""
    problem = worked.problem
    if worked.asked == "rate":
        problem = problem.with_rate(None)
    if isinstance(problem, TableProblem):
        lines = table_working.model_rules(problem)
        if worked.equation:
            return lines
        lines += notation.descent_rules(problem.options)
    else:
        lines = []
        if isinstance(problem, FormulaProblem):
            lines.append(function_rule(problem))
            lines += derivative_rules(problem) if with_derivatives else []
        lines += [update_rule(problem), *notation.rate_rule(problem.options, "η")]
    if worked.asked != "start":
        lines.append((_("Start"), assignments(problem.symbols, problem.start)))
    if worked.found:
        lines.append((_("Reach"), assignments(problem.symbols, worked.found.reach)))
    return lines


def cost_lines(problem: Problem, step: Step) -> list[str]:
    """The cost at a step with its numbers put in, if it has a cost."""
    if step.cost is None:
        return []
    if isinstance(problem, TableProblem):
        return table_working.cost_lines(problem, step)
    tree = problem.tree if isinstance(problem, FormulaProblem) else None
    return worked_line("g", put_in(problem, tree, step.theta), step.cost)


def cost_working(problem: Problem, step: Step) -> Document:
    """The cost at a step, in full."""
    lines = Lines(cost_lines(problem, step))
    if isinstance(problem, TableProblem):
        return [table_working.rows_grid(problem, step.theta, None), lines]
    return [lines]


def gradient_working(problem: Problem, step: Step, k: int) -> Document:
    """The gradient at a step, in full."""
    if isinstance(problem, TableProblem):
        return table_working.gradient_working(problem, step, k)
    return [Lines(gradient_lines(problem, step))]


def update_working(problem: Problem, working: Working, k: int) -> Document:
    """Update k in full, and the cost that it leads to."""
    before, after = working.steps[k], working.steps[k + 1]
    heading = _("Update {k}", k=k + 1)
    if isinstance(problem, TableProblem):
        heading = _("Update {k}, on {rows}", k=k + 1, rows=table_working.rows_in_words(problem, k))
    document: Document = []
    lines = []
    if not isinstance(problem, TableProblem):
        lines = gradient_lines(problem, before)
    elif problem.options.line_search:
        document = table_working.gradient_working(problem, before, k)
    else:
        document = [table_working.rows_grid(problem, before.theta, k)]
    if problem.options.line_search:
        lines += line_search_lines(problem, before)
    lines += update_lines(problem, k, before, after) + cost_lines(problem, after)
    return [Heading(heading), *document, Lines(lines)]


def update_lines(problem: Problem, k: int, before: Step, after: Step) -> list[str]:
    """Each variable's update, with its numbers put in."""
    gradient = before.gradient or []
    if isinstance(problem, TableProblem):
        rate_times = f"{rate_letter(problem)} · "
        parts = table_working.gradient_parts(problem, gradient, k)
    else:
        rate_times = "η·"
        parts = list(zip(gradient_names(problem), map(factor, gradient)))
    rate = factor(problem.rate(before.theta, k))
    lines = []
    for j, (formula, numbers) in enumerate(parts):
        x = problem.symbols[j]
        with_numbers = f"{brief(before.theta[j])} − {rate} × {numbers}"
        lines += worked_line(f"{x} := {x} − {rate_times}{formula}", with_numbers, after.theta[j])
    if len(parts) < len(gradient):
        lines.append(_("… and so on; --json has every value."))
    return lines


def line_search_lines(problem: Problem, step: Step) -> list[str]:
    """The function along the step, and the rate at which it is least."""
    letter = rate_letter(problem)
    squared_norm, second_derivative = problem.line_search(step.theta)
    moved = []
    for value, derivative in zip(step.theta[:MAX_VALUES_LISTED], step.gradient or []):
        moved.append(notation.signed_sum([(value, ""), (-derivative, letter)]))
    if len(step.theta) > MAX_VALUES_LISTED:
        moved.append("…")
    phi = notation.signed_sum(
        [(step.cost, ""), (-squared_norm, letter), (second_derivative / 2, f"{letter}²")]
    )
    phi_derivative = notation.signed_sum([(-squared_norm, ""), (second_derivative, letter)])
    quotient = f"{divided(squared_norm)} ÷ {divided(second_derivative)}"
    return [
        f"φ({letter}) = {cost_name(problem)}({', '.join(moved)}) = {phi}",
        f"φ′({letter}) = {phi_derivative} = 0",
        f"{letter} = {quotient} {equals(squared_norm / second_derivative)}",
    ]


def descent_working(worked: Worked) -> Document:
    """The start and each update in full or, of a long run, the first few and then a table."""
    problem, working = worked.problem, worked.working
    count = len(working.steps) - 1
    first, last = working.steps[0], working.steps[-1]
    document: Document = [Heading(_("At the start"))]
    if count == 0:
        document += cost_working(problem, first) + gradient_working(problem, first, 0)
    else:
        document.append(Lines(cost_lines(problem, first)))
    for k in range(count if count <= IN_FULL else FIRST_FEW):
        document += update_working(problem, working, k)
    if count > 1:
        document += [Heading(_("Step by step")), steps_grid(problem, working)]
    if count > 0 and worked.asked == "cost" and last.cost is not None:
        document += [Heading(_("The cost at step {k}", k=count)), *cost_working(problem, last)]
    if count > 0 and worked.asked == "gradient" and last.gradient is not None:
        document.append(Heading(_("The gradient at step {k}", k=count)))
        document += gradient_working(problem, last, count)
    return document + remarks(problem, working)


def steps_grid(problem: Problem, working: Working) -> Grid:
    """θ and the cost at each step."""
    header = [_("step"), *problem.symbols[:MAX_VALUES_LISTED], cost_name(problem)]
    count = len(working.steps)
    rows = []
    for k in sorted({*range(min(count, MAX_STEPS_LISTED + 1)), count - 2, count - 1}):
        step = working.steps[k]
        values: list[Number] = [*step.theta[:MAX_VALUES_LISTED], step.cost]
        cells = ["–" if value is None else brief(value) for value in values]
        rows.append([str(k), *cells])
    grid = Grid(header, abridged(rows, MAX_STEPS_LISTED))
    return table_working.with_more(grid, len(problem.symbols))


def first_inexact_step(working: Working) -> int | None:
    """The first step that has a float in it, if any has."""
    for k, step in enumerate(working.steps):
        if not is_exact([*step.theta, step.cost, *(step.gradient or [])]):
            return k
    return None


def remarks(problem: Problem, working: Working) -> Document:
    """Where the working turns to floats, and why it ends early."""
    document: Document = []
    inexact = first_inexact_step(working)
    if inexact is not None:
        document.append(
            _(
                "From step {k} on, numbers are rounded floats: exact ones would be irrational, "
                "or too long or too many to work with.",
                k=inexact,
            )
        )
    if working.ending is None:
        return document
    point = assignments(problem.symbols, working.steps[-1].theta)
    endings = {
        "overflow": _("The numbers overflow at {point}, so the working ends there.", point=point),
        "optimum": _("The gradient is 0 at {point}, so the descent ends there.", point=point),
        "domain": _(
            "The function is undefined at {point}: the run has left its domain, so the working "
            "ends there. Lower the rate, or change the start.",
            point=point,
        ),
        "derivative": _(
            "The function has no derivative at {point}, so the working ends there.", point=point
        ),
    }
    return [*document, endings[working.ending]]


# The lines for a function


def function_rule(problem: FormulaProblem) -> tuple[str, str]:
    """The function as a labelled line."""
    return _("Function"), f"g({', '.join(problem.symbols)}) = {written(problem.tree)}"


def derivative_rules(problem: FormulaProblem) -> list[tuple[str, str]]:
    """The derivatives as labelled lines."""
    names = gradient_names(problem)
    if len(names) == 1:
        names = [f"g′({problem.symbols[0]})"]
    rules = []
    for name, derivative in zip(names, problem.derivatives):
        rules.append((_("Derivative"), f"{name} = {written(derivative)}"))
    if any(contains(derivative, "above") for derivative in problem.derivatives):
        rules.append(("", _("[a > b] is 1 where a is above b, and 0 where it is below")))
    return rules


def update_rule(problem: Problem) -> tuple[str, str]:
    """The update as a labelled line."""
    if len(problem.symbols) > 1:
        return _("Update"), _("v := v − η·∂g/∂v, for every variable v at once")
    x = problem.symbols[0]
    return _("Update"), f"{x} := {x} − η·g′({x})"


def put_in(problem: Problem, tree: Tree, theta: Numbers) -> str:
    """A formula with θ put in; or nothing, if that is too long or is just a number."""
    if not isinstance(tree, Operation) or not variables(tree):
        return ""
    text = written(tree, dict(zip(problem.symbols, theta)))
    return text if len(text) < LONGEST_PUT_IN else ""


def gradient_lines(problem: Problem, step: Step) -> list[str]:
    """Each derivative, with its numbers put in."""
    lines = []
    for j, (name, derivative) in enumerate(zip(gradient_names(problem), step.gradient or [])):
        tree = problem.derivatives[j] if isinstance(problem, FormulaProblem) else None
        lines += worked_line(name, put_in(problem, tree, step.theta), derivative)
    return lines
