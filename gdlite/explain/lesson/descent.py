"""Formulas (6) to (10): gradient descent, first on any function and then on the cost."""

from __future__ import annotations

from gdlite.common.language import _
from gdlite.common.numerals import assignments, decimal
from gdlite.explain.landscape import signs_grid
from gdlite.explain.lesson import figures
from gdlite.explain.lesson.examples import (
    SLOPES,
    TENTH,
    THREE,
    THROUGH_ORIGIN,
    ZEROS,
    parabola_steps,
    valley_steps,
)
from gdlite.explain.lesson.parts import listed, listing, question, section, shown, warning
from gdlite.formulas import batch_descent, errors, gradient_E, gradient_J, line_step
from gdlite.render.blocks import Document, Formula, Grid, labelled
from gdlite.symbolic.parser import parse
from gdlite.symbolic.signs import sign_table

SYMBOLS = ["θ₀", "θ₁"]


def any_function() -> Document:
    """Formula (6), on g(x) = (x − 1)²."""
    signs = sign_table(parse("(x - 1)^2"))
    assert signs is not None
    rows = [shown(parabola_steps(start, TENTH)) for start in (3, -1)]
    return [
        *section("descent", _("Note 2, under steepest descent.")),
        _(
            "We cannot try every θ. But from any point of the bowl we can feel which way is down, "
            "take a small step, and repeat. See it first on a function of one number, g(x) = "
            "(x − 1)², where x plays the part of θ. Its derivative g′(x) = 2x − 2 is its slope at "
            "x. A table of signs shows where g falls and where it rises."
        ),
        signs_grid("x", signs),
        _(
            "Where g′ is negative, the minimum lies to the right; where it is positive, to the "
            "left. So always move against the derivative. One such move is an update, and := means "
            "that x takes the new value. The learning rate η (eta) is a small positive number that "
            "you choose, and it sets the size of the step."
        ),
        listing("descend", 6),
        _(
            "In the code, theta is x, gradient is g′, and step does the subtraction. yield hands "
            "over each new value, and waits until the next is asked for."
        ),
        _(
            "At η = 0.1, the first update from 3 is 3 − 0.1·(2·3 − 2). Here are four updates from "
            "each side. To close in on one point like this is to converge; to move ever farther "
            "away is to diverge."
        ),
        Grid([_("start"), "1", "2", "3", "4"], rows),
        figures.two_rates(),
        warning(
            _(
                "Note 2 prints 2.6, 2.3, 2.1, 1.9, because it cuts each step off after one "
                "decimal. Rounding would not give those."
            )
        ),
        question(_("Why do the steps shrink, although the learning rate is fixed?")),
        _(
            "A step is the learning rate times the derivative, and the curve flattens towards its "
            "minimum, where the derivative is 0. So the descent slows down by itself. Here each "
            "update multiplies the distance from the minimum by 1 − 2η, which is 0.8."
        ),
    ]


def two_valleys() -> Document:
    """Local minima."""
    return [
        *section("minima", _("Note 2, before stochastic gradient descent.")),
        _(
            "The descent feels only the slope where it stands, so it ends in a valley that need "
            "not be the deepest: a local minimum. On g(x) = x⁴ − 3x² + x at η = 0.02, it ends at "
            "{right} from the start 2. From -2 it ends at {left}, the global minimum. That is why "
            "people try several random starts on such a function.",
            right=decimal(valley_steps(2)[-1], 3),
            left=decimal(valley_steps(-2)[-1], 3),
        ),
        figures.valleys(),
        warning(
            _(
                "Note 2 warns of local minima, but linear regression cannot be caught in one. J "
                "and E are convex: each is one bowl, with no other valley."
            )
        ),
    ]


def update() -> Document:
    """Formula (7)."""
    slopes = [gradient_J([theta1], THROUGH_ORIGIN, THREE.y)[0] for theta1 in SLOPES]
    return [
        *section("update", _("Note 1, under gradient descent.")),
        _(
            "The cost has several parameters, and a slope along each. The partial derivative "
            "∂J/∂θⱼ is how fast J rises as θⱼ grows while the others stand still. The list of all "
            "these slopes is the gradient, and it points the steepest way uphill. On the three "
            "points, with θ₀ held at 0, it is negative left of the optimum, 0 there, and positive "
            "to its right."
        ),
        Grid(["θ₁", *shown(SLOPES)], [[Formula("∂J/∂θ₁"), *shown(slopes)]], left=1),
        figures.tangents(),
        _(
            "So apply (6) to every parameter. The learning rate is written α (alpha) with J, and η "
            "with E. In the code, slope is the gradient."
        ),
        listing("step", 7),
        question(_("Why must all the θⱼ move at once?")),
        _(
            "The gradient is the way uphill from one point, so all its slopes must be taken at "
            "that point. If you change θ₀ first, the slope for θ₁ is taken somewhere else. The "
            "step is then no longer against the gradient, and gives other numbers, as the next "
            "section shows. Work out every slope first, and only then change θ."
        ),
    ]


def gradient() -> Document:
    """Formulas (8) and (9), and one update by hand."""
    X = THREE.rows()
    at_once = line_step(ZEROS[0], ZEROS[1], THREE.x, THREE.y, TENTH)
    late_theta1 = line_step(at_once[0], ZEROS[1], THREE.x, THREE.y, TENTH)[1]
    working = [
        (_("errors"), listed(errors(ZEROS, X, THREE.y))),
        (_("Gradient of E"), listed(gradient_E(ZEROS, X, THREE.y))),
        (_("Gradient of J"), listed(gradient_J(ZEROS, X, THREE.y))),
        (_("At once (right)"), assignments(SYMBOLS, at_once)),
        (_("One by one (wrong)"), assignments(SYMBOLS, [at_once[0], late_theta1])),
    ]
    return [
        *section(
            "gradient",
            _("Note 2 derives (8), with u for E and v for h. Note 1 closes with (9) for a line."),
        ),
        _(
            "It remains to work out the slopes. θⱼ changes a prediction h, and h changes E. The "
            "chain rule says to multiply those two rates of change. One example's share of E is "
            "½·(y − h)², so its derivative is the error. This is where the ½ cancels the 2:"
        ),
        Formula("∂E/∂h = ½ · 2(y − h) · (−1) = h − y"),
        _("In h = θ₀x₀ + θ₁x₁ + …, only one term holds θⱼ, and there it is multiplied by xⱼ:"),
        Formula("∂h/∂θⱼ = xⱼ"),
        _(
            "Multiply the two, and add up the examples. Each slope is the sum of error times "
            "feature. In the code, zip(*X) gives the columns of X, one for each xⱼ."
        ),
        listing("gradient_E", 8),
        _("J is E divided by m, and so is its gradient."),
        listing("gradient_J", 9),
        _(
            "For a line, x₀ = 1 and x₁ = x. Put (9) into (7), and you have the two updates to "
            "know by heart. Only the second has the factor x."
        ),
        listing("line_step"),
        _(
            "Check one update by hand, on the three points, from θ = (0, 0) at α = 0.1. The last "
            "line shows what comes of using the new θ₀ in the slope for θ₁."
        ),
        labelled(working),
    ]


def batch() -> Document:
    """Formula (10)."""
    first = next(batch_descent(ZEROS, THREE.rows(), THREE.y, TENTH / 3))
    return [
        *section("batch", _("Note 2 calls it steepest descent, and note 1 just gradient descent.")),
        _(
            "Repeat that update until the cost stops falling, and the model is trained. This is "
            "batch gradient descent: every update uses the whole batch of m examples. Here it is "
            "for E, with the gradient (8)."
        ),
        listing("batch_descent", 10),
        _(
            "E is m times as steep as J, so η = α/m takes the same steps on E as α does on J. On "
            "the three points, η = 0.1/3 gives {theta} again. In an exam, first see which cost is "
            "meant.",
            theta=assignments(SYMBOLS, first),
        ),
        _(
            "Some books keep the name steepest descent for a variant that works out the best "
            "learning rate anew for each update. That is exact line search. In note 2, and in this "
            "lesson, the learning rate stays fixed."
        ),
    ]
