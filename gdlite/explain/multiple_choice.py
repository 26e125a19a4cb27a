"""A multiple-choice question in words: its table or its figure, its options, and their reasons."""

from __future__ import annotations

from fractions import Fraction
from itertools import product

from gdlite.common.language import Note, _
from gdlite.common.numerals import decimal, in_floats
from gdlite.common.typed import loosely, one_of
from gdlite.exam.multiple_choice import LETTERS, MultipleChoice, Placeholders
from gdlite.explain.lesson.sections import section_titles
from gdlite.render.axes import between, spanning
from gdlite.render.blocks import Document, Formula, Gallery, Grid, labelled
from gdlite.render.charts import contours, line_chart
from gdlite.render.figure import INK, Figure, Mark

DIGITS = 3


def filled_in(template: str, places: Placeholders) -> str:
    """A template of a question file in the current language, with its fractions rounded."""
    texts = {
        name: decimal(value, DIGITS) if isinstance(value, Fraction) else value
        for name, value in places.items()
    }
    return str(Note(template, texts))


def option_texts(question: MultipleChoice, part: str) -> dict[str, str]:
    """The "text" or the "reason" of each option, by its letter."""
    texts = {}
    for i, (key, places) in enumerate(question.options):
        template = question.wording["options"][key][part]
        texts[LETTERS[i]] = filled_in(template, {**question.places, **places, "n": i + 1})
    return texts


def statement(question: MultipleChoice, figure_name: str) -> Document:
    """What is asked, the results of any runs, and the options."""
    document: Document = [filled_in(question.wording["ask"], question.places)]
    header = [filled_in(name, {}) for name in question.wording.get("header", [])]
    if question.table and figure_name:
        document.append(Gallery({figure_name: figure(question, header)}))
    elif question.table:
        rows = [[decimal(value, DIGITS) for value in row] for row in zip(*question.table)]
        document.append(Grid(header, rows))
    kind = Formula if question.wording.get("typeset") else str
    options = [(letter, kind(text)) for letter, text in option_texts(question, "text").items()]
    return [*document, labelled(options)]


def figure(question: MultipleChoice, header: list[str]) -> Figure:
    """The table as cost curves, as the curve of a function, or as contours."""
    title = filled_in(question.wording["title"], {})
    xs, *columns = map(in_floats, question.table)
    function = question.function
    if function is None:
        lines = {name: list(zip(xs, column)) for name, column in zip(header[1:], columns)}
        return line_chart(title, header[0], "J", lines)
    if len(columns) == 1:
        curve = [(x, function([x])) for x in between(xs[0], xs[-1])]
        start = question.places["start"]
        marks = [Mark("line", curve), Mark("spot", [(start, function([start]))], _("start"), 1)]
        return Figure(title, "x", "g(x)", marks, spanning(xs), spanning(columns[0], 0.1))
    axis = spanning(xs, 0.25)
    grid = product(between(axis.low, axis.high, 36), repeat=2)
    levels = [float(places["cost"]) for key, places in question.options]
    segments = contours({theta: function(theta) for theta in grid}, levels)
    marks = [Mark("pairs", ends, _("equal cost")) for ends in segments]
    for letter, (_key, places) in zip(LETTERS, question.options):
        x, y = places["theta"]
        marks += [Mark("dots", [(x, y)], colour=INK), Mark("text", [(x + 0.2, y + 0.2)], letter)]
    return Figure(title, "θ₀", "θ₁", marks, axis, axis)


def read_choice(question: MultipleChoice, answer: object) -> str:
    """The letter of the option that was typed, as its letter or as its text."""
    typed = loosely(str(answer))
    texts = option_texts(question, "text")
    for letter, text in texts.items():
        if typed == loosely(text) or typed.strip("().。") == letter.lower():
            return letter
    return one_of(answer, texts, _("your answer"))


def working(question: MultipleChoice, wrong_letters: str = LETTERS) -> Document:
    """Why these wrong options are wrong, why the right one is right, and where to read more."""
    reasons = option_texts(question, "reason")
    right = (question.answer, reasons.pop(question.answer))
    rows = [(_("Not {letter}", letter=k), reasons[k]) for k in reasons if k in wrong_letters]
    title = section_titles()[question.wording["section"]]
    return [
        labelled([*rows, right]),
        _('See "{title}" in the lesson: gdlite formulas', title=title),
    ]


def feedback(question: MultipleChoice, letter: str) -> Document:
    """What a student is told of a choice."""
    if letter == question.answer:
        return [_("Right: {answer}.", answer=letter), option_texts(question, "reason")[letter]]
    verdict = _("Not quite. The answer is {answer}.", answer=question.answer)
    return [verdict, *working(question, letter)]
