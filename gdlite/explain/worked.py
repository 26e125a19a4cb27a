"""A worked problem as a whole document, and its figures."""

from __future__ import annotations

from collections.abc import Sequence

from gdlite.core.features import term_columns
from gdlite.core.fitting import finish
from gdlite.core.stopping import Checkpoint, Run, checkpoints
from gdlite.exam.landscape import explore
from gdlite.exam.long_run import LongRun, is_stationary
from gdlite.exam.table_problem import TableProblem
from gdlite.exam.worked import Worked, asked_symbols
from gdlite.explain import landscape, notation, steps
from gdlite.explain.backwards import backward_working, reach_rule
from gdlite.explain.equation import EquationWriter
from gdlite.explain.fit import Prediction
from gdlite.explain.gallery import gallery
from gdlite.explain.marks import marking_document
from gdlite.explain.normal import normal_working
from gdlite.language import _, paragraph
from gdlite.numerals import factor, in_floats, just_below
from gdlite.render.blocks import Document, Gallery, Heading, Lines, Sketch, labelled

MOST_PRODUCTS = 6  # that a prediction's line writes out


def statement(worked: Worked) -> Document:
    """The title, and the problem as it is stated."""
    problem = worked.problem
    title = _("Descent on a function")
    if isinstance(problem, TableProblem):
        method = notation.method_name(problem.options.method)
        title = _("{method} on {rows}", method=method, rows=notation.row_count(problem.options.m))
    if worked.found:
        rules = [*steps.rules(problem, worked.found.kind), reach_rule(worked, worked.found)]
    else:
        rules = steps.rules(problem)
    return [Heading(title, level=1), labelled(rules)]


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


def closing(worked: Worked, fate: LongRun, limit: float | None) -> Document:
    """The long run, the stable rates, and the marks."""
    options = worked.problem.options
    sentences = []
    has_rate = options.rate is not None or options.line_search
    left_domain = worked.working.ending in ("domain", "derivative")
    if has_rate and options.method != "normal" and not left_domain:
        sentences.append(verdict_text(fate.verdict))
    if options.noisy and fate.verdict == "oscillates":
        sentences.append(
            _("That is usual when an update sees only some rows, and --decay cures it.")
        )
    if limit and not options.line_search:
        sentences.append(_("Descent is stable below the rate {limit}.", limit=just_below(limit)))
    if limit and fate.verdict == "converges" and not options.decay and (options.rate or 0) >= limit:
        sentences.append(_("Only this start keeps it out of the direction that is unstable."))
    document: Document = [paragraph(sentences)] if sentences else []
    if worked.marking:
        document += marking_document(worked.marking, asked_symbols(worked), worked.problem.symbols)
    return document


def verdict_text(verdict: str | None) -> str:
    """The verdict as a sentence."""
    verdicts = {
        "converges": _("In the long run this descent converges."),
        "diverges": _("In the long run this descent diverges."),
        "oscillates": _("In the long run this descent stays bounded, but never settles."),
        None: _("This descent moves too slowly, or too oddly, to tell whether it converges."),
    }
    return verdicts[verdict]


def table_notes(problem: TableProblem) -> list[str]:
    """How the table was read, and the options that had no effect."""
    return problem.surface.condensed.table.notes + notation.idle_notes(problem.options)


def table_results(
    problem: TableProblem, worked: Worked, predictions: Sequence[Prediction]
) -> Document:
    """A scaled θ in the data's units, the predictions, and the notes."""
    last = worked.working.steps[-1]
    hypothesis = problem.hypothesis(last.theta)
    lines = []
    has_result = len(worked.working.steps) > 1 or worked.equation
    if problem.surface.scale != "none" and has_result and last.cost is not None:
        writer = EquationWriter(problem.surface.condensed)
        lines += [_("In the data's units:"), *writer.lines(hypothesis, bool(worked.equation))]
    for point, value in predictions:
        numbers = ""
        if len(last.theta) <= MOST_PRODUCTS and problem.surface.scale != "whiten":
            features = [[hypothesis.terms.number(x)] for x in point]
            row = [column[0] for column in term_columns(hypothesis.terms, features)]
            numbers = " + ".join(f"{factor(t)} × {factor(x)}" for t, x in zip(last.theta, row))
        where = notation.point_text(problem.surface.condensed.table.features, point)
        lines += notation.worked_line(_("At {point}:  h(x)", point=where), numbers, value)
    document: Document = [Lines(lines)] if lines else []
    if table_notes(problem):
        document.append(paragraph(table_notes(problem)))
    return document


def table_gallery(
    problem: TableProblem, worked: Worked, fate: LongRun, predictions: Sequence[Prediction]
) -> Document:
    """The figures of a fit that took the same path."""
    thetas = [step.theta for step in worked.working.steps if step.cost is not None]
    path = [Checkpoint(k, in_floats(thetas[k])) for k in [0, *checkpoints(len(thetas) - 1)]]
    status = "diverged" if fate.verdict == "diverges" and len(path) > 1 else "stopped"
    fit = finish(problem.surface, problem.options, problem.options, Run(path, status))
    return gallery(fit, predictions)


def function_results(worked: Worked, fate: LongRun) -> Document:
    """A sketch of the run, and the land around it."""
    problem = worked.problem
    document: Document = [Sketch(landscape.g_by_step(worked.working))]
    if len(problem.symbols) <= 2:
        land = explore(problem, worked.working, fate)
        if len(problem.symbols) == 1:
            document = [Sketch(landscape.landscape_figure(problem, worked.working, land))]
        document += landscape.landscape_words(problem, land)
    if is_stationary(problem):
        document.append(
            _("The slope is 0 at the start, so descent never moves, be it a minimum or not.")
        )
    return document


def function_gallery(worked: Worked, fate: LongRun) -> Document:
    """The run on its curve or its contours, and g step by step."""
    problem = worked.problem
    figures = {}
    if len(problem.symbols) <= 2:
        land = explore(problem, worked.working, fate)
        name = "curve" if len(problem.symbols) == 1 else "contours"
        figures[name] = landscape.landscape_figure(problem, worked.working, land)
    figures["cost"] = landscape.g_by_step(worked.working)
    return [Gallery(figures)]
