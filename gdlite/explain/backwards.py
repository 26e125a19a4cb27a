"""The working that finds a rate or a start."""

from __future__ import annotations

from gdlite.common.language import _
from gdlite.common.numerals import brief, divided, equals, factor
from gdlite.exam.backwards import BackwardSolution
from gdlite.exam.worked import Worked, rate_letter
from gdlite.explain import notation, steps
from gdlite.render.blocks import Document, Heading, Lines


def backward_working(worked: Worked, found: BackwardSolution) -> Document:
    """How the unknown is found."""
    if found.kind == "rate":
        return rate_working(worked, found)
    return start_working(worked, found)


def rate_working(worked: Worked, found: BackwardSolution) -> Document:
    """The gradient at the start, then one equation in the rate for each variable."""
    problem = worked.problem
    start = worked.working.steps[0]
    gradient = start.gradient or []
    letter = rate_letter(problem)
    lines = []
    for symbol, old, derivative, new in zip(problem.symbols, start.theta, gradient, found.reach):
        lines.append(f"{symbol}:  {brief(new)} = {brief(old)} − {letter} × {factor(derivative)}")
    j = max(range(len(gradient)), key=lambda j: abs(gradient[j]))
    quotient = f"({brief(start.theta[j])} − {factor(found.reach[j])}) ÷ {divided(gradient[j])}"
    lines.append(f"{letter} = {quotient} {equals((start.theta[j] - found.reach[j]) / gradient[j])}")
    document: Document = [
        Heading(_("Finding the rate")),
        *steps.gradient_working(problem, start, 0),
        _("The update must move each variable from the start to the point that it reaches."),
        Lines(lines),
    ]
    if found.is_rounded:
        document.append(
            _(
                "The point to reach is rounded. The simplest rate that gives its digits is {rate}.",
                rate=brief(found.values[0]),
            )
        )
    return document


def start_working(worked: Worked, found: BackwardSolution) -> Document:
    """The end as a linear function of the start, and the start that solves it."""
    symbols = worked.problem.symbols
    lines = []
    for row, shift, new in zip(found.matrix, found.shift, found.reach):
        lines.append(f"{notation.signed_sum([*zip(row, symbols), (shift, '')])} = {brief(new)}")
    solution = [f"{symbol} {equals(value)}" for symbol, value in zip(symbols, found.values)]
    return [
        Heading(_("Finding the start")),
        _(
            "Leave the start unknown, and make {updates}. The result is linear in the start, and "
            "must be the point to reach:",
            updates=notation.update_count(len(worked.working.steps) - 1),
        ),
        Lines(lines),
        _("So the start is:"),
        Lines(solution),
    ]
