"""Note 2: from one advertisement's clicks to stochastic descent."""

from __future__ import annotations

from fractions import Fraction

from gdlite.core.descent import after
from gdlite.core.validation import held_out_cost
from gdlite.explain.landscape import signs_grid
from gdlite.explain.lesson.parts import THREE_X, THREE_Y, Materials, fitted, warning
from gdlite.formulas import (
    E,
    Vector,
    batch_descent,
    descend,
    h,
    minibatch_descent,
    powers,
    stochastic_descent,
)
from gdlite.language import _
from gdlite.numerals import Number, Numbers, assignments, decimal, show
from gdlite.render.blocks import Document, Grid, Heading, Lines, labelled
from gdlite.symbolic.parser import parse
from gdlite.symbolic.signs import sign_table
from gdlite.tables.inline import example

DEGREES = (1, 2, 14)
K = [61, 53, 59, 16, 30, 21, 85, 31, 51, 10]  # the note's own
TENTH: Number = Fraction(1, 10)
ZEROS: Numbers = [Fraction(0), Fraction(0)]
THREE_ROWS = [[1, x] for x in THREE_X]
SYMBOLS = ["θ₀", "θ₁"]


def note2(materials: Materials) -> Document:
    """The parts of the note, in its order."""
    parts = [
        objective,
        any_function,
        chain_rule,
        polynomials,
        features,
        two_valleys,
        noisy_descents,
    ]
    return [block for part in parts for block in part(materials)]


def objective(materials: Materials) -> Document:
    """The advertising example, and E."""
    table = example()
    line = fitted(table, cost="E").theta
    X = [[1, cost] for cost in table.columns[0]]
    return [
        Heading(_("Note 2: from cost to clicks")),
        _(
            "How many clicks will an advertisement that costs 200 bring? This note writes f for "
            "h, n for m and η for α, and minimises E, which is J without the mean: E = mJ."
        ),
        materials.listing("E", 5),
        _(
            "On twenty invented advertisements, the best line has E = {cost} and predicts "
            "{clicks} clicks, where the note has about 500.",
            cost=decimal(E(line, X, table.y), 4),
            clicks=decimal(h(line, [1, 200]), 3),
        ),
        *materials.figures("advertising"),
        warning(_("It calls θ₀ and θ₁ the slope and the intercept. It is the other way round.")),
    ]


def any_function(materials: Materials) -> Document:
    """Descent on g(x) = (x − 1)²."""
    signs = sign_table(parse("(x - 1)^2"))
    assert signs is not None
    rows = []
    for start in (3, -1):
        descent = descend(lambda x: [2 * x[0] - 2], [start], TENTH)
        rows.append([str(start), *[show(next(descent)[0]) for step in range(4)]])
    return [
        Heading(_("Note 2: descent on any function")),
        _(
            "Take g(x) = (x − 1)², with g′(x) = 2x − 2. Its table of signs shows that, on either "
            "side, moving against the sign of g′ leads down."
        ),
        signs_grid("x", signs),
        materials.listing("descend", 6),
        _("yield hands over each new x, and waits until the next one is asked for."),
        _("Four steps at η = 0.1, from each side. Too large a rate would jump ever farther."),
        Grid([_("start"), "1", "2", "3", "4"], rows),
        *materials.figures("rates"),
        warning(
            _(
                "It prints 2.6, 2.3, 2.1, 1.9, because it cuts each step off after one decimal. "
                "Rounding would not give those."
            )
        ),
    ]


def chain_rule(materials: Materials) -> Document:
    """Where the gradient comes from, and batch descent."""
    first = next(batch_descent(ZEROS, THREE_ROWS, THREE_Y, TENTH / 3))
    return [
        Heading(_("Note 2: the chain rule")),
        _(
            "θⱼ reaches u = E(θ) only through each prediction v = h(x). The square gives a 2, "
            "which is what the ½ is there to cancel."
        ),
        Lines(["∂u/∂v  = ½ · Σ 2(v − y) = Σ (v − y)", "∂v/∂θⱼ = xⱼ"]),
        materials.listing("gradient_E", 8),
        _("zip(*X) gives the columns of X, so each slope is the errors times one column."),
        _("Stepping against that slope, over all the rows, is batch descent."),
        materials.listing("batch_descent", 10),
        _(
            "On note 1's three points, η = 0.1/3 gives {theta}: the same step as α = 0.1 under J.",
            theta=assignments(SYMBOLS, first),
        ),
        *materials.figures("descent"),
        warning(
            _(
                "Neither note scales x. With costs in the hundreds, even α = 0.001 diverges. "
                "Replace x by (x − μ)/σ first."
            )
        ),
    ]


def polynomials(materials: Materials) -> Document:
    """Curves, and overfitting."""
    rows = []
    for degree in DEGREES:
        fit = fitted(example(), cost="E", degree=degree, method="normal")
        held_out = held_out_cost(fit.surface.condensed, fit.asked.convention)
        rows.append([str(degree), decimal(fit.cost, 4), decimal(held_out, 4)])
    return [
        Heading(_("Note 2: curves, and overfitting")),
        _(
            "A curve needs no new formula: lengthen the row. At degree 2, x = 3 becomes {row}.",
            row=powers(3, 2),
        ),
        materials.listing("powers", 2),
        _(
            "A parabola fits the advertisements better than a line. A high degree fits them better "
            "still, but fails on a row that it has not seen: that is overfitting."
        ),
        Grid([_("degree"), _("training {cost}", cost="E"), _("held-out {cost}", cost="E")], rows),
        *materials.figures("overfitting"),
    ]


def features(materials: Materials) -> Document:
    """Several features, as vectors."""
    theta, x = [100, 1.5, 8, 12], [1, 200, 6, 4]
    return [
        Heading(_("Note 2: several features")),
        _("Clicks may depend on the cost, the width and the height. Then h is a dot product."),
        materials.listing("h", 3),
        _("In dot, sum(map(mul, a, b)) multiplies two lists place by place, and adds up."),
        _(
            "With an invented θ = {theta}, the row x = {x} gives h(x) = {value}.",
            theta=theta,
            x=x,
            value=show(h(theta, x)),
        ),
    ]


def two_valleys(materials: Materials) -> Document:
    """Local minima."""

    def slope(x: Vector) -> Vector:
        return [4 * x[0] ** 3 - 6 * x[0] + 1]

    right, left = (after(200, descend(slope, [start], 0.02))[0] for start in (2, -2))
    return [
        Heading(_("Note 2: two valleys")),
        _(
            "Descent finds a valley, but perhaps not the deepest. On x⁴ − 3x² + x it ends at "
            "{right} from the start 2, and at {left}, which is lower, from −2.",
            right=decimal(right, 3),
            left=decimal(left, 3),
        ),
        *materials.figures("valleys"),
        warning(
            _(
                "This cannot happen in linear regression. J and E are convex: each is one bowl, "
                "with no other valley to be caught in."
            )
        ),
    ]


def noisy_descents(materials: Materials) -> Document:
    """One row at a time, and the set K."""
    updates = stochastic_descent(ZEROS, THREE_ROWS, THREE_Y, TENTH, picks=[2, 0])
    rows = [
        (_("row {row}", row=row), assignments(SYMBOLS, theta))
        for row, theta in zip((3, 1), updates)
    ]
    hundredths: Numbers = [Fraction(i, 100) for i in range(1, 101)]
    X = [[1, x] for x in hundredths]
    theta = next(minibatch_descent(ZEROS, X, hundredths, TENTH, [[k - 1 for k in K]]))
    return [
        Heading(_("Note 2: one row, or a few")),
        _(
            "A batch update reads all m rows. In that time, stochastic descent makes m updates, "
            "each on one random row k."
        ),
        materials.listing("stochastic_descent", 11),
        _("On the three points, from (0, 0) at η = 0.1, with row 3 drawn and then row 1:"),
        labelled(rows),
        _("Mini-batch descent lies between the two: each update adds up a random set of rows K."),
        materials.listing("minibatch_descent", 12),
        _(
            "The note draws K = {set} from 100 rows. If row k is x = y = k/100, that one update "
            "takes (0, 0) to {theta}, at η = 0.1.",
            set="{" + ", ".join(map(str, K)) + "}",
            theta=assignments(SYMBOLS, theta),
        ),
        *materials.figures("three descents"),
    ]
