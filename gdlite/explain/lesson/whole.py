"""The lesson from its title to its last line."""

from __future__ import annotations

from gdlite.common.language import _
from gdlite.explain.lesson import descent, in_practice, model
from gdlite.explain.lesson.parts import functions, in_symbols
from gdlite.explain.lesson.sections import section_titles
from gdlite.render.blocks import Document, Formula, Grid, Heading, Link, Remark, labelled


def twelve_formulas() -> Grid:
    """Each formula's number, its name as a link to its section, and the formula."""
    names = [
        Link(_("Line"), "line"),
        Link(_("Polynomial"), "polynomial"),
        Link(_("Several features"), "features"),
        Link(_("Cost function"), "cost"),
        Link(_("Objective"), "cost"),
        Link(_("Gradient descent"), "descent"),
        Link(_("Parameter update"), "update"),
        Link(_("Gradient of E"), "gradient"),
        Link(_("Gradient of J"), "gradient"),
        Link(_("Batch descent"), "batch"),
        Link(_("Stochastic descent"), "stochastic"),
        Link(_("Mini-batch descent"), "stochastic"),
    ]
    formulas = {}
    for function in functions().values():
        formulas.update(function.formulas)
    rows = []
    for number, name in enumerate(names, 1):
        rows.append([f"({number})", name, Formula(in_symbols(formulas[number]))])
    return Grid((), rows, left=3)


def lesson_document(is_report: bool) -> Document:
    """The twelve formulas, the sections, and what to do next."""
    next_steps = [
        ("gdlite formulas --report lesson.html", _("see this with its figures")),
        ("gdlite formulas --blank mine.py", _("turn each formula into code yourself")),
        ("gdlite check mine.py", _("have it checked")),
        ("gdlite practice", _("work problems by hand")),
    ]
    return [
        Heading(_("Linear regression and gradient descent, formula by formula"), level=1),
        _(
            "Linear regression predicts a number from other numbers, and gradient descent is how "
            "it learns to do so from examples. Twelve formulas say it all. This lesson explains "
            "each, with the lines of formulas.py that compute it, and its numbers are worked out "
            "by that code. You need only derivatives and a little Python."
        ),
        Remark(
            _(
                "The lesson goes with two Chinese course notes, but you do not need them. For "
                "those who have them, the first line of each section says where to look. The "
                "numbers (1) to (12) are gdlite's own."
            )
        ),
        Heading(_("The twelve formulas")),
        _("This list is for looking things up. Each symbol is explained when we come to it."),
        twelve_formulas(),
        Heading(_("Contents")),
        Grid((), [[Link(title, key)] for key, title in section_titles().items()], left=1),
        *model.line(),
        *model.more_terms(),
        *model.cost(),
        *model.contours(),
        *descent.any_function(),
        *descent.two_valleys(),
        *descent.update(),
        *descent.gradient(),
        *descent.batch(),
        *in_practice.rate(),
        *in_practice.scaling(),
        *in_practice.stochastic(),
        *in_practice.overfitting(),
        *in_practice.normal_equation(),
        *in_practice.training_loop(),
        Heading(_("What next")),
        labelled(next_steps[1:] if is_report else next_steps),
    ]
