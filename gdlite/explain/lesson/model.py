"""Formulas (1) to (5): what the model predicts, and how wrong it is."""

from __future__ import annotations

from gdlite.common.language import _
from gdlite.common.numerals import decimal, show
from gdlite.explain.lesson import figures
from gdlite.explain.lesson.dragging import draggable_line
from gdlite.explain.lesson.examples import (
    ADS,
    GUESSES,
    HOUSES,
    SLOPES,
    THREE,
    THROUGH_ORIGIN,
    trained,
)
from gdlite.explain.lesson.parts import listed, listing, question, section, shown, warning
from gdlite.formulas import E, J, errors, h, powers
from gdlite.render.blocks import Document, Grid


def line() -> Document:
    """The problem, its words, and formula (1)."""
    theta = trained(ADS)
    return [
        *section("line", _("Both notes open with this. Note 2 writes f for h, and n for m.")),
        _(
            "How many clicks will an advertisement bring, if we spend 200 on it? We know the "
            "spending and the clicks of twenty earlier ones, which are invented for this lesson. "
            "Each is a training example, and m = 20 is their number. What we know, the spending, "
            "is the feature x. What we want, the clicks, is the target y. To predict a number in "
            "this way is called regression."
        ),
        _(
            "The simplest model is a straight line. Its prediction is written h(x), for "
            "hypothesis. It has two parameters: the intercept θ₀, which is its height at x = 0, "
            "and the slope θ₁. Together they are called θ (theta), and to train the model is to "
            "find a good θ."
        ),
        _(
            "The best line for the advertisements has θ₀ = {intercept} and θ₁ = {slope}, so a "
            "spending of 200 should bring {clicks} clicks. (Note 2, on its own data, has about "
            "500.) This lesson shows what makes that line the best, and how to find it.",
            intercept=decimal(theta[0], 4),
            slope=decimal(theta[1], 4),
            clicks=decimal(h(theta, [1, 200]), 3),
        ),
        figures.advertising(),
        _(
            "The code needs one tool, the dot product aᵀb. It multiplies two lists of numbers, or "
            "vectors, place by place, and adds up the results."
        ),
        listing("dot"),
        _(
            "Write a training example as the row [1, x], so that θ₀ has a 1 to multiply. Then the "
            "line is the dot product of θ and that row."
        ),
        listing("h", 1),
        warning(
            _("Note 2 calls θ₀ and θ₁ the slope and the intercept. It is the other way round.")
        ),
    ]


def more_terms() -> Document:
    """Formulas (2) and (3), which only lengthen the row."""
    theta, x = [100, 1.5, 8, 12], [1, 200, 6, 4]
    return [
        *section("polynomial", _("Note 2, under polynomial regression.")),
        _(
            "The clicks rise ever faster with the spending, so a curve would fit better than a "
            "line. Give the model more powers of x, each with its own parameter. The highest power "
            "is its degree."
        ),
        listing("powers", 2),
        _(
            "Only the row has changed: at degree 2, x = 3 becomes {row}, and h is the same dot "
            "product. The model curves in x but is still linear in θ, so this is still linear "
            "regression, and all that follows holds for it.",
            row=powers(3, 2),
        ),
        figures.polynomial(),
        *section("features", _("Note 2, under multiple regression.")),
        _(
            "The clicks may also depend on the advertisement's width and height. Number the "
            "features x₁, x₂, x₃, call the 1 in front x₀, and give each xⱼ a parameter θⱼ. The "
            "letter x now stands for the whole row, and the code is the same as before."
        ),
        listing("h", 3),
        _(
            "With an invented θ = {theta}, a spending of 200, a width of 6 and a height of 4 give "
            "h(x) = 100 + 1.5·200 + 8·6 + 12·4 = {clicks}.",
            theta=theta,
            clicks=show(h(theta, x)),
        ),
    ]


def cost() -> Document:
    """Formulas (4) and (5), on five lines through three points."""
    X = THROUGH_ORIGIN
    rows = []
    for slope in SLOPES:
        costs = shown([J([slope], X, THREE.y), E([slope], X, THREE.y)])
        rows.append([show(slope), listed(errors([slope], X, THREE.y)), *costs])
    return [
        *section(
            "cost",
            _("Note 1 has J and the three points in its summary. Note 2 ends its example with E."),
        ),
        _(
            "To find the best θ, we need one number that says how bad a θ is. Start with the error "
            "on each training example: the prediction minus the truth. x⁽ⁱ⁾ and y⁽ⁱ⁾ belong to "
            "example i; the raised (i) is no power. In the code, X is the list of all the rows, "
            "and common_length counts them and checks that y has as many."
        ),
        listing("errors"),
        _(
            "Square each error, add up the squares, and divide by 2m. That is the cost J, or loss: "
            "half of the mean squared error. Σ means to add up, here over i = 1 to m. To choose "
            "the θ with the lowest cost is called the method of least squares."
        ),
        listing("J", 4),
        _(
            "Some courses halve the sum but take no mean, and call it the objective E. So E = m·J, "
            "and the same θ is best for both. The order of y and h makes no difference once the "
            "error is squared."
        ),
        listing("E", 5),
        _(
            "Try it on the three points (1, 1), (2, 2), (3, 3), with θ₀ held at 0, so that h(x) = "
            "θ₁x. The slope 1 goes through all three, and its cost is 0."
        ),
        Grid(["θ₁", _("errors"), "J", "E"], rows),
        figures.five_lines(),
        question(_("Why square the errors?")),
        _(
            "Otherwise errors of +5 and −5 would cancel, and a bad line could score 0. The "
            "absolute value would prevent that too, but it has a corner at 0, while the square has "
            "a derivative everywhere. The square also weighs one large error above several small "
            "ones, so an outlier pulls hard on the line."
        ),
        question(_("Why the ½, and why divide by m?")),
        _(
            "The derivative of a square has a factor 2, and the ½ is there only to cancel it. "
            "Dividing by m keeps the cost from growing with the number of examples. Neither moves "
            "the lowest point, since both multiply every cost by the same positive number."
        ),
    ]


def contours() -> Document:
    """The cost of two parameters."""
    rows = [shown([*theta, round(HOUSES.cost(theta))]) for theta in GUESSES]
    return [
        *section(
            "contours",
            _("Note 1, at the end of its summary. The three θ are its own, but not the houses."),
        ),
        _(
            "When θ₀ is free too, each line is a point (θ₀, θ₁) on a floor, and its cost is a "
            "height above that point. The heights form a bowl. A function of this shape is called "
            "convex, and its lowest point is the optimum. A contour plot is the bowl seen from "
            "above: each ring joins the θ of equal cost, and the inner rings are the lower ones."
        ),
        _("Here are three lines for the prices of eight invented houses, from their sizes."),
        Grid(["θ₀", "θ₁", "J"], rows),
        *figures.houses(),
        draggable_line(),
    ]
