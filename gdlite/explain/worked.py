"""A worked problem as a whole document, and its figures."""

from __future__ import annotations

from collections.abc import Sequence

from gdlite.common.language import _, paragraph
from gdlite.common.numerals import factor, in_floats, just_below
from gdlite.exam.landscape import sample_landscape
from gdlite.exam.long_run import LongRun, is_stationary, max_rate
from gdlite.exam.table_problem import TableProblem
from gdlite.exam.worked import Worked, asked_symbols
from gdlite.explain import landscape, notation, steps
from gdlite.explain.backwards import backward_working
from gdlite.explain.equation import EquationWriter
from gdlite.explain.fit import Prediction
from gdlite.explain.gallery import gallery
from gdlite.explain.marks import marking_document
from gdlite.explain.normal import normal_working
from gdlite.fitting.features import term_columns
from gdlite.fitting.fit import make_fit
from gdlite.fitting.stopping import Checkpoint, Run, checkpoint_steps
from gdlite.render.blocks import Document, Gallery, Heading, Lines, Sketch, labelled

MAX_PRODUCTS = 6  # that a prediction's line writes out


def statement(worked: Worked) -> Document:
    """The title, and the problem as it is stated."""
    problem = worked.problem
    title = _("Descent on a function")
    if isinstance(problem, TableProblem):
        method = notation.method_name(problem.options.method)
        title = _("{method} on {rows}", method=method, rows=notation.row_count(problem.options.m))
    return [Heading(title, level=1), labelled(steps.rules(worked))]


def working(worked: Worked) -> Document:
    """All the lines of working."""
    problem = worked.problem
    if worked.equation and isinstance(problem, TableProblem):
        document = normal_working(problem, worked.equation, worked.working.steps[0])
        return document + steps.remarks(problem, worked.working)
    if worked.found:
        check = _("To check it, work forwards from there.")
        return [*backward_working(worked, worked.found), check, *steps.descent_working(worked)]
    return steps.descent_working(worked)


def closing(worked: Worked, verdict: str | None) -> Document:
    """The verdict, the stable rates if this rate is not among them, and the marks."""
    problem = worked.problem
    verdicts = {
        "converges": _("In the long run this descent converges."),
        "diverges": _("In the long run this descent diverges."),
        "oscillates": _("In the long run this descent stays bounded, but never settles."),
    }
    document: Document = []
    if verdict:
        sentences = [verdicts[verdict]]
        limit = None if verdict == "converges" else max_rate(problem)
        if limit:
            sentences.append(
                _("Descent is stable below the rate {limit}.", limit=just_below(limit))
            )
        document.append(paragraph(sentences))
    if worked.marking:
        symbols = asked_symbols(problem, worked.asked)
        document += marking_document(worked.marking, symbols, problem.symbols)
    return document


def table_notes(problem: TableProblem) -> list[str]:
    """How the table was read, and the options that had no effect."""
    return problem.surface.reduced.table.notes + notation.unused_option_notes(problem.options)


def table_results(
    problem: TableProblem, worked: Worked, predictions: Sequence[Prediction]
) -> Document:
    """A scaled θ in the data's units, the predictions, and the notes."""
    last = worked.working.steps[-1]
    hypothesis = problem.hypothesis(last.theta)
    lines = []
    has_result = len(worked.working.steps) > 1 or worked.equation
    if problem.surface.scale != "none" and has_result and last.cost is not None:
        writer = EquationWriter(problem.surface.reduced)
        lines += [_("In the data's units:"), *writer.lines(hypothesis, bool(worked.equation))]
    for point, value in predictions:
        numbers = ""
        if len(last.theta) <= MAX_PRODUCTS and problem.surface.scale != "whiten":
            features = [[hypothesis.terms.number(x)] for x in point]
            row = [column[0] for column in term_columns(hypothesis.terms, features)]
            numbers = " + ".join(f"{factor(t)} × {factor(x)}" for t, x in zip(last.theta, row))
        where = notation.point_text(problem.surface.reduced.table.features, point)
        lines += notation.worked_line(_("At {point}:  h(x)", point=where), numbers, value)
    document: Document = [Lines(lines)] if lines else []
    if table_notes(problem):
        document.append(paragraph(table_notes(problem)))
    return document


def table_gallery(
    problem: TableProblem, worked: Worked, outcome: LongRun, predictions: Sequence[Prediction]
) -> Document:
    """The figures of a fit that took the same path."""
    thetas = [step.theta for step in worked.working.steps if step.cost is not None]
    path = [Checkpoint(k, in_floats(thetas[k])) for k in [0, *checkpoint_steps(len(thetas) - 1)]]
    status = "diverged" if outcome.verdict == "diverges" and len(path) > 1 else "stopped"
    fit = make_fit(problem.surface, problem.options, problem.options, Run(path, status))
    return gallery(fit, predictions)


def function_results(worked: Worked, outcome: LongRun) -> Document:
    """A sketch of the run, and the function around it."""
    problem = worked.problem
    document: Document = [Sketch(landscape.g_by_step(worked.working))]
    if len(problem.symbols) <= 2:
        surroundings = sample_landscape(problem, worked.working, outcome)
        if len(problem.symbols) == 1:
            document = [Sketch(landscape.landscape_figure(problem, worked.working, surroundings))]
        document += landscape.landscape_words(problem, surroundings)
    if is_stationary(problem):
        document.append(
            _("The gradient is 0 at the start, so descent never moves, be it a minimum or not.")
        )
    return document


def function_gallery(worked: Worked, outcome: LongRun) -> Document:
    """The run on its curve or its contours, and g step by step."""
    problem = worked.problem
    figures = {}
    if len(problem.symbols) <= 2:
        surroundings = sample_landscape(problem, worked.working, outcome)
        name = "curve" if len(problem.symbols) == 1 else "contours"
        figures[name] = landscape.landscape_figure(problem, worked.working, surroundings)
    figures["cost"] = landscape.g_by_step(worked.working)
    return [Gallery(figures)]
