"""A marked answer in words."""

from __future__ import annotations

from collections.abc import Sequence

from gdlite.common.language import _, paragraph
from gdlite.common.numerals import Number, assignments, brief, equals, factor, is_decimal
from gdlite.exam.marking import Marking
from gdlite.exam.slips import FirstDifference, Update
from gdlite.explain.slips import slip_name, story
from gdlite.formulas import step
from gdlite.render.blocks import Document, Grid, Heading, abridged, labelled

MAX_MARKS_LISTED = 30
LONG_RUN = 6  # updates. Nobody goes through more of them line by line.


def marking_document(marking: Marking, symbols: Sequence[str], moved: Sequence[str]) -> Document:
    """The marks, and the slips. `symbols` name the answer's numbers, and `moved` the variables."""
    outcomes = {
        "right": _("right"),
        "rounded": _("right, with θ rounded on the way"),
        "also": _("right too"),
        "follows": _("follows from your last step"),
        "wrong": _("wrong"),
    }
    rows = []
    for mark in marking.marks:
        yours = ", ".join(typed.text for typed in mark.answer)
        truth = ", ".join(map(with_decimal, mark.truth))
        rows.append([str(mark.step), yours, truth, outcomes[mark.outcome]])
    grid = Grid([_("step"), _("yours"), _("true"), ""], abridged(rows, MAX_MARKS_LISTED), left=4)
    marks: Document = [grid, *reading_notes(marking)]
    wrong = marking.first_wrong
    if wrong is None:
        return [Heading(_("Your answer is right")), *marks, *rounding_remark(marking, symbols)]
    heading = _("Your answer is wrong")
    if len(rows) > 1:
        heading = _("Your answer is wrong, first at step {k}", k=wrong.step)
    return [Heading(heading), *marks, *slips_document(marking, symbols, moved)]


def reading_notes(marking: Marking) -> list[str]:
    """For an answer in a and b: which of them was read as the slope."""
    if not marking.names:
        return []
    intercept, slope = list(marking.names)
    return [
        _(
            "Your answer was read as y = {slope}x + {intercept}: {slope} is the slope θ₁, and "
            "{intercept} the intercept θ₀.",
            slope=slope,
            intercept=intercept,
        )
    ]


def with_decimal(value: Number) -> str:
    """A true value, with its decimal too if it is a fraction."""
    if isinstance(value, float) or is_decimal(value):
        return brief(value)
    return equals(value).removeprefix("= ")


def rounding_remark(marking: Marking, symbols: Sequence[str]) -> Document:
    """For an answer that comes of rounding along the way: the value without that."""
    mark = marking.marks[-1]
    if mark.outcome != "rounded":
        return []
    return [
        _(
            "You rounded θ on the way. Unrounded, the result is {values}.",
            values=assignments(symbols, mark.truth),
        )
    ]


def slips_document(marking: Marking, symbols: Sequence[str], moved: Sequence[str]) -> Document:
    """Which numbers of the first wrong answer are right, and each slip that gives it."""
    mark = marking.first_wrong
    assert mark is not None
    sentences = []
    if 0 < len(mark.wrong) < len(symbols):
        right = [symbol for j, symbol in enumerate(symbols) if j not in mark.wrong]
        wrong = [symbols[j] for j in mark.wrong]
        sentences.append(
            _("Right: {right}. Wrong: {wrong}.", right=", ".join(right), wrong=", ".join(wrong))
        )
    if len(marking.slips) > 1:
        sentences.append(_("More than one slip gives your answer."))
    elif not marking.slips and len(marking.marks) == 1 and mark.step > LONG_RUN:
        sentences.append(
            _(
                "None of the usual slips gives your answer. Check the rate, the start and the "
                "scaling, and then have your θ after one update marked, with --steps 1."
            )
        )
    elif not marking.slips:
        sentences.append(
            _("None of the usual slips gives your answer. Go through the working line by line.")
        )
    document: Document = [paragraph(sentences)] if sentences else []
    for replay in marking.slips:
        document.append(
            _("Slip: {name}. {story}", name=slip_name(replay.slip), story=story(replay.slip))
        )
        if replay.difference:
            document.append(difference_grid(replay.difference, moved, mark.step))
    return document


def update_text(difference: FirstDifference, update: Update, symbol: str) -> str:
    """The update of the variable that differs, with its numbers put in."""
    derivative = update.gradient[difference.j]
    new = step([difference.old], update.rate, [derivative])[0]
    sign = "−" if update.rate >= 0 else "+"
    rate = "" if abs(update.rate) == 1 else f"{factor(abs(update.rate))} × "
    return f"{symbol} := {brief(difference.old)} {sign} {rate}{factor(derivative)} {equals(new)}"


def difference_grid(difference: FirstDifference, symbols: Sequence[str], marked_step: int) -> Grid:
    """The first line that the slip makes differently."""
    symbol = symbols[difference.j]
    rows = [
        (_("yours:"), update_text(difference, difference.yours, symbol)),
        (_("right:"), update_text(difference, difference.right, symbol)),
    ]
    if difference.step != marked_step:
        rows.append(("", _("(in update {k})", k=difference.step)))
    return labelled(rows)
