"""A multiple-choice question in words: its table or its figure, its options, and their reasons."""

from __future__ import annotations

from fractions import Fraction
from itertools import product

from gdlite.exam.multiple_choice import LETTERS, MultipleChoice, Places
from gdlite.explain.lesson.sections import section_titles
from gdlite.language import Note, _
from gdlite.numerals import decimal, in_floats
from gdlite.render.axes import between, spanning
from gdlite.render.blocks import Document, Formula, Gallery, Grid, labelled
from gdlite.render.charts import contours, line_chart
from gdlite.render.figure import INK, Figure, Mark
from gdlite.typed import loosely, one_of

DIGITS = 3


def filled_in(template: str, places: Places) -> str:
    """A template of a question file in the current language, with its fractions rounded."""
    texts = {
        name: decimal(value, DIGITS) if isinstance(value, Fraction) else value
        for name, value in places.items()
    }
    return str(Note(template, texts))


def option_texts(question: MultipleChoice, part: str) -> dict[str, str]:
    """The "text" or the "reason" of each option, by its letter."""
    texts = {}
    for letter, (key, places) in zip(LETTERS, question.options):
        template = question.wording["options"][key][part]
        texts[letter] = filled_in(template, {**question.places, **places})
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
        curve = [(x, function(x)) for x in between(xs[0], xs[-1])]
        start = question.places["start"]
        marks = [Mark("line", curve), Mark("spot", [(start, function(start))], _("start"), 1)]
        return Figure(title, "x", "g(x)", marks, spanning(xs), spanning(columns[0], 0.1))
    axis = spanning(xs, 0.25)
    grid = product(between(axis.low, axis.high, 36), repeat=2)
    levels = [float(places["cost"]) for key, places in question.options]
    segments = contours({theta: function(*theta) for theta in grid}, levels)
    marks = [Mark("pairs", ends, _("equal cost")) for ends in segments]
    for letter, (_key, places) in zip(LETTERS, question.options):
        x, y = places["intercept"], places["slope"]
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


def lesson_reference(question: MultipleChoice) -> str:
    """Where the lesson covers it."""
    title = section_titles()[question.wording["section"]]
    return _('See "{title}" in the lesson: gdlite formulas', title=title)


def working(question: MultipleChoice) -> Document:
    """The reason of every option, with the right one first."""
    reasons = option_texts(question, "reason")
    right = reasons.pop(question.answer)
    wrong = [(_("Not {letter}", letter=letter), reason) for letter, reason in reasons.items()]
    return [labelled([(question.answer, right), *wrong]), lesson_reference(question)]


def feedback(question: MultipleChoice, letter: str) -> Document:
    """Why the option chosen is wrong, if it is, and why the right one is right."""
    reasons = option_texts(question, "reason")
    right = question.answer
    if letter == right:
        return [_("Right: {answer}.", answer=right), reasons[right]]
    return [
        _("Not quite. The answer is {answer}.", answer=right),
        labelled([(_("Not {letter}", letter=letter), reasons[letter]), (right, reasons[right])]),
        lesson_reference(question),
    ]
