"""The findings on a student's program, in words."""

from __future__ import annotations

import linecache
import math
from collections import Counter
from collections.abc import Sequence

from gdlite.checking.candidates import ONES, Column
from gdlite.checking.descents import Descent
from gdlite.checking.findings import Example, Finding, error_note, failing_line, where
from gdlite.checking.review import Findings
from gdlite.checking.watch import OutOfTime
from gdlite.common.language import _, paragraph
from gdlite.common.numerals import decimal, just_below, subscript, superscript
from gdlite.exam.problem import work_out
from gdlite.exam.topics import table_problem
from gdlite.explain import notation, steps
from gdlite.explain.equation import EquationWriter
from gdlite.explain.fit import highest_safe_rate, how_it_ended, shown_optimum
from gdlite.explain.slips import cause_in_python, slip_name, story
from gdlite.fitting.conventions import CONVENTIONS
from gdlite.fitting.fit import Fit, max_rate
from gdlite.fitting.hyperparameters import is_ill_conditioned
from gdlite.fitting.surface import make_surface
from gdlite.formulas import Vector, dot, errors, h, step
from gdlite.render.blocks import Document, Grid, Heading, Lines, Verdict, labelled

MAX_ROWS_WORKED = 8
MAX_VALUES = 8
MAX_ALIKE = 5  # runs of one loop, with one verdict, that are shown in full


def check_document(findings: Findings) -> Document:
    """A line for each descent and function, notes on the whole program, and then the details."""
    own_runs = [each.descent for each in findings.descents]
    listed = findings.descents + [
        each for each in findings.functions if each.descent not in own_runs
    ]
    verdicts = {"right": _("right"), "wrong": _("wrong"), "unchecked": _("unchecked")}
    rows = []
    for finding in listed:
        verdict = Verdict(verdicts[finding.verdict], finding.verdict)
        row = [label(finding), verdict, headline(finding)]
        if row not in rows:  # a loop over learning rates runs one descent many times
            rows.append(row)
    document: Document = [Heading(_("Your code"), level=1)]
    if rows:
        document.append(Grid((), rows, left=3))
    notes: Document = [*program_notes(findings)]
    if findings.error:  # the first note is on it
        notes.insert(1, Lines([failing_line(findings.error)]))
    document += notes
    shown: Counter[tuple[str, str]] = Counter()
    for finding in findings.descents:
        key = place(finding), headline(finding)
        shown[key] += 1
        if shown[key] <= MAX_ALIKE:
            document.append(Heading(_("The descent at {where}", where=place(finding))))
            document += descent_details(finding)
    if any(count > MAX_ALIKE for count in shown.values()):
        document.append(_("More runs with the same verdicts are not shown."))
    for finding in listed[len(findings.descents) :]:
        if evidence(finding) and not finding.blamed and not is_unwritten(finding):
            document += [Heading(finding.name), *evidence(finding)]
    return document + what_next(findings.functions)


def place(finding: Finding) -> str:
    """Where a descent's loop is."""
    assert finding.descent
    return str(where(finding.descent.record.code.co_filename, finding.descent.record.line))


def label(finding: Finding) -> str:
    """A function's name, or the place of a loop that stands in none."""
    return place(finding) if finding.name == "<module>" else finding.name


def program_error(error: BaseException) -> str:
    """What stopped the program."""
    if isinstance(error, OutOfTime):
        return str(error_note(error))
    return paragraph([_("The program did not run cleanly."), str(error_note(error))])


def program_notes(findings: Findings) -> list[str]:
    """Its error, whether a descent was seen, what was left alone, and what it was kept from."""
    notes = [program_error(findings.error)] if findings.error else []
    if not findings.descents and any(each.descent for each in findings.functions):
        notes.append(
            _("No descent was seen in the program's own run, so gdlite called its functions.")
        )
    elif not findings.descents:
        notes.append(_("No descent was seen."))
    loops = [_("the loop at {where}", where=where(*each)) for each in findings.other_loops]
    if findings.left_alone or loops:
        notes.append(_("Left alone: {names}.", names=", ".join(findings.left_alone + loops)))
    if findings.prevented:
        notes.append(
            _(
                "It was kept from writing, deleting or starting these: {names}.",
                names=notation.some_names(findings.prevented),
            )
        )
    return notes


def is_unwritten(finding: Finding) -> bool:
    """Whether a function has no body yet."""
    return isinstance(finding.error, NotImplementedError)


def what_next(findings: Sequence[Finding]) -> Document:
    """For a file with bodies still to write: the function to turn to."""
    unwritten = [each.name for each in findings if is_unwritten(each)]
    wrong = [each.name for each in findings if each.verdict == "wrong"]
    if unwritten and wrong:
        return [_("Next: mend {wrong}, and then write {name}.", wrong=wrong[0], name=unwritten[0])]
    return [_("Next: write {name}.", name=unwritten[0])] if unwritten else []


def headline(finding: Finding) -> str:
    """A few words on a finding: what the code computes, or what is wrong with it."""
    if is_unwritten(finding):
        return _("not written yet")
    if finding.blamed:
        return notes_on(finding)[0]
    if finding.slips:
        return _("{name}: {story}", name=slip_name(finding.slips[0]), story=story(finding.slips[0]))
    if finding.verdict != "right":
        return _("see below")
    if finding.descent:
        method = notation.method_name(finding.descent.method)
        if finding.fit and finding.fit.status == "diverged":
            return _("{method}, but it diverged", method=method)
        return (
            _("{method} on the cost {cost}", method=method, cost=finding.cost)
            if finding.cost
            else method
        )
    kinds = {
        "cost": _("the cost {cost}", cost=finding.cost),
        "gradient": _("the gradient of {cost}", cost=finding.cost),
    }
    return (
        kinds.get(finding.kind, _("updates on {cost}", cost=finding.cost)) if finding.cost else ""
    )


def notes_on(finding: Finding) -> list[str]:
    """All the notes on a function or a descent."""
    notes = [_("It is wrong because {name} is.", name=finding.blamed)] if finding.blamed else []
    if finding.fit and finding.verdict == "right":
        notes += how_the_run_went(finding.fit)
    return notes + [str(each) for each in finding.notes]


def how_the_run_went(fit: Fit) -> list[str]:
    """For right formulas: why θ is not the optimum, if it is not, and what to change."""
    if fit.status != "diverged":
        return how_it_ended(fit, EquationWriter(fit.surface.reduced), advice)
    diverged = _(
        "The formulas are right, but the learning rate is too large for this data, so the descent "
        "diverged. It is stable below {limit}.",
        limit=just_below(highest_safe_rate(fit)),
    )
    return [diverged, advice(fit)] if needs_scaling(fit) else [diverged]


def needs_scaling(fit: Fit) -> bool:
    """Whether even batch descent would be slow on this table, and not once it is standardised."""
    options = fit.options._replace(method="batch")
    standardised = make_surface(fit.surface.reduced, "standard", drop_dependent=True)
    is_slow = is_ill_conditioned(fit.surface, options)
    return is_slow and not is_ill_conditioned(standardised, options)


def advice(fit: Fit) -> str:
    """What to change in a program whose descent does not reach the optimum."""
    if needs_scaling(fit):
        return _(
            "The features need scaling: replace each x by (x − μ)/σ, and then "
            "take a learning rate such as 0.1 on the cost J."
        )
    if fit.options.is_stochastic:
        return _(
            "Run more epochs. If the cost has stopped falling, lower the learning rate, "
            "so that θ jitters less."
        )
    limit = max_rate(fit.surface, fit.options) or math.inf
    if fit.options.rate and fit.options.rate < limit / 3:
        return _(
            "Run more updates, or raise the learning rate: it is stable below {limit}.",
            limit=just_below(limit),
        )
    return _("Run more updates.")


def column_text(column: Column, descent: Descent) -> str:
    """A column of the table, as Python would name it."""
    array = descent.runs[0].snapshots[0].get(column.name)
    text = column.name
    if column != ONES and array and array.width > 1:
        text += f"[{column.place}]" if column.is_row else f"[i][{column.place}]"
    return superscript(text, column.power) if column.power > 1 else text


def descent_details(finding: Finding) -> Document:
    """Which variables were θ, X and y, how it ran and where it ended; and then the evidence."""
    descent, fit = finding.descent, finding.fit
    assert descent
    *features, y = [column_text(column, descent) for column in descent.design]
    size = descent.seen[0].batch.size
    cost = finding.cost or (fit.options.convention.name if fit else "J")
    rate = decimal(descent.match.multiple / CONVENTIONS[cost].factor(size), 4)
    rate_text = _("{rate}, on the cost {cost}", rate=rate, cost=cost)
    if descent.match.is_falling:
        rate_text = _("{rate} at first and then falling, on the cost {cost}", rate=rate, cost=cost)
    method = notation.method_name(descent.method)
    if descent.method == "minibatch":
        method = _("{method}, {rows} at a time", method=method, rows=notation.row_count(size))
    rules = [
        ("θ", ", ".join(descent.names)),
        (
            "X",
            _(
                "{columns} ({rows})",
                columns=notation.some_names(features),
                rows=notation.row_count(descent.table.size),
            ),
        ),
        ("y", y),
        (_("Method"), method),
        (_("Rate"), rate_text),
        (_("Your θ"), values_text(descent.end, descent) if descent.end else _("cut short")),
    ]
    if fit:
        best = shown_optimum(fit, EquationWriter(fit.surface.reduced))
        rules.append((_("Optimum"), values_text(best, descent)))
    introduction = _("These are your own variables. θ goes with X as it is here, scaled or not.")
    loop = linecache.getline(descent.record.code.co_filename, descent.record.line).strip()
    return [Lines([loop]), introduction, labelled(rules), *evidence(finding)]


def values_text(values: Vector, descent: Descent | None = None, first: int = 0) -> str:
    """θ with its symbols. The code's numbers may be infinite, or no number at all."""
    if descent and ONES not in descent.design:
        first = 1
    return ", ".join(
        f"{subscript('θ', j)} = {text}" for j, text in enumerate(numbers_text(values), first)
    )


def numbers_text(values: Vector) -> list[str]:
    """The first few of some numbers."""
    return [decimal(each) if math.isfinite(each) else str(each) for each in values[:MAX_VALUES]]


def evidence(finding: Finding) -> Document:
    """The notes, the call that gdlite made, the numbers that differ, and the slips."""
    document: Document = [paragraph(notes_on(finding))] if notes_on(finding) else []
    if finding.error and failing_line(finding.error):
        document.append(Lines([failing_line(finding.error)]))
    if finding.call:
        document += [_("gdlite called it like this:"), Lines([finding.call])]
    if finding.example:
        document += example_document(finding, finding.example)
        if finding.verdict == "wrong" and not finding.slips:
            document.append(_("None of the usual slips gives its result."))
    for slip in finding.slips:
        told = _("Slip: {name}. {story}", name=slip_name(slip), story=story(slip))
        document.append(paragraph([told, cause_in_python(slip.name)]))
    return document


def example_document(finding: Finding, example: Example) -> Document:
    """What the code gave beside what it should, and on a few rows the right working."""
    batch, theta, got = example.seen[:3]
    X, y = batch.rows()
    right = [example.multiple * each for each in batch.gradient(theta)]
    first = 0 if set(batch.columns[0]) == {1} else 1
    rows = []
    if finding.kind == "hypothesis":
        right = [h(theta, x) for x in X]
    elif finding.kind == "cost":
        right = [example.multiple * dot(errors(theta, X, y), errors(theta, X, y)) / 2]
    if finding.kind in ("hypothesis", "cost", "gradient"):
        results = [", ".join(numbers_text(values)) for values in (got, right)]
    else:
        rows.append(
            (
                _("Update {k}", k=example.number),
                _("from {theta}", theta=values_text(theta, first=first)),
            )
        )
        results = [values_text(step(theta, 1, values), first=first) for values in (got, right)]
    document: Document = [labelled([*rows, (_("yours:"), results[0]), (_("right:"), results[1])])]
    if batch.size > MAX_ROWS_WORKED or finding.kind == "hypothesis" or finding.verdict != "wrong":
        return document

    cost = finding.cost or "J"
    rate = decimal(example.multiple / CONVENTIONS[cost].factor(batch.size))
    start = [decimal(each) for each in theta]
    problem = table_problem(
        batch.columns[1 - first :], intercept=not first, start=start, rate=rate, cost=cost
    )
    working = work_out(problem, 1)
    if finding.kind == "cost":
        return document + steps.cost_working(problem, working.steps[0])
    if finding.kind == "gradient":
        return document + steps.gradient_working(problem, working.steps[0], 0)
    return document + steps.update_working(problem, working, 0)[1:]
