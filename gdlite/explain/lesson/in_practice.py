"""The learning rate, scaling, formulas (11) and (12), overfitting, and a whole fit."""

from __future__ import annotations

from gdlite.common.language import _
from gdlite.common.numerals import Numbers, assignments, decimal
from gdlite.explain.lesson import examples, figures
from gdlite.explain.lesson.descent import SYMBOLS
from gdlite.explain.lesson.examples import (
    ADS,
    HELD_OUT,
    SEEN,
    TENTH,
    THREE,
    ZEROS,
    run,
    trained,
)
from gdlite.explain.lesson.parts import code, listing, question, section, shown, warning
from gdlite.formulas import minibatch_descent, stochastic_descent
from gdlite.render.blocks import Document, Formula, Grid, Lines, labelled

PROGRAM = """\
import gdlite
from gdlite.training import train

ads = gdlite.example()
theta, costs = train(ads.x, ads.y, alpha=0.1)
print(theta, costs[-1])"""


def costs_grid(corner: str, runs: figures.Runs, epochs: Numbers = (1, 10, 40)) -> Grid:
    """J after some epochs of each run. In batch descent, an epoch is one update."""
    rows = []
    for label, each in runs.items():
        rows.append([label, *[decimal(cost, 3) for epoch, cost in each.costs if epoch in epochs]])
    return Grid([corner, *shown(epochs)], rows, left=1)


def rate() -> Document:
    """From crawling to diverging."""
    runs = {f"α = {alpha}": run(examples.ADS_IN_HUNDREDS, alpha) for alpha in (0.01, 0.4, 0.6)}
    return [
        *section("rate", _("Note 2, with formula (6).")),
        _(
            "Too small a learning rate crawls. A larger one is faster, until its steps overshoot "
            "the bottom and it zigzags. Past a limit, each step lands higher on the far side than "
            "it began, and the descent diverges. Here is J for the advertisements, from "
            "θ = (0, 0). We count the spending in hundreds, so that 200 becomes x = 2. The lowest "
            "possible J is {lowest}.",
            lowest=decimal(ADS.cost(trained(ADS)), 3),
        ),
        costs_grid(_("J after update"), runs),
        figures.rates(runs),
        question(_("How do you choose the learning rate?")),
        _(
            "Try 0.001, 0.003, 0.01, 0.03 and so on, and plot J against the updates: the cost "
            "curve. In batch descent, J should fall at every update. If it rises, lower the rate. "
            "If it falls slowly and steadily, raise it."
        ),
    ]


def scaling() -> Document:
    """Standardising a feature."""
    runs = {
        _("Unscaled, α = 0.00005"): run(ADS, 0.00005),
        _("Scaled, α = 0.5"): run(examples.SCALED_ADS, 0.5),
    }
    return [
        *section("scaling", _("Neither note has this.")),
        _(
            "We counted x in hundreds for a reason. In its own units, x is far larger than x₀ = "
            "1, and the descent hardly works at all. The usual cure is to standardise each "
            "feature. Take its mean μ (mu), and its standard deviation σ (sigma), which says how "
            "far its values typically lie from the mean."
        ),
        listing("mean_and_deviation"),
        _("Then train on z in place of x. It has the mean 0 and the standard deviation 1."),
        listing("scaled"),
        _(
            "The spending has μ = {mu} and σ = {sigma}. Here is J from θ = (0, 0), without and "
            "with scaling. Unscaled, twice this learning rate would already diverge.",
            mu=decimal(examples.MU, 4),
            sigma=decimal(examples.SIGMA, 4),
        ),
        costs_grid(_("J after update"), runs),
        figures.scaling(runs),
        question(_("Why does scaling save updates?")),
        _(
            "One learning rate serves every θⱼ. A large feature makes the bowl steep along its "
            "own parameter, so the rate must be tiny, and then the other parameters barely move. "
            "Scaling makes the bowl rounder, so that one rate suits all directions. The best line "
            "stays the same."
        ),
        _(
            "The θ that you get is for z. To predict, scale the new x with the same μ and σ, or "
            "turn θ back into the data's own units:"
        ),
        listing("unscale"),
        warning(
            _(
                "Neither note scales x. With x in the hundreds, as in note 2's example, even "
                "α = 0.001 diverges."
            )
        ),
    ]


def stochastic() -> Document:
    """Formulas (11) and (12)."""
    updates = stochastic_descent(ZEROS, THREE.rows(), THREE.y, TENTH, picks=[2, 0])
    rows = [(f"k = {k}", assignments(SYMBOLS, theta)) for k, theta in zip((3, 1), updates)]
    theta = next(minibatch_descent(ZEROS, THREE.rows(), THREE.y, TENTH, [[0, 2]]))
    sizes = {_("Batch descent"): 20, _("Stochastic descent"): 1, _("Mini-batch descent"): 5}
    runs = {name: run(examples.SCALED_ADS, 0.2, size, 20) for name, size in sizes.items()}
    return [
        *section("stochastic", _("Note 2 closes with these. There, m is the size of K.")),
        _(
            "With a million examples, batch descent reads a million rows to take one step. "
            "Stochastic gradient descent (SGD) picks one example k at random, and updates θ from "
            "it alone, so there is no Σ. In the code, picks holds the chosen rows, counted from 0."
        ),
        listing("stochastic_descent", 11),
        _(
            "On the three points, from θ = (0, 0) at η = 0.1, say that example 3 is drawn and then "
            "example 1. The second update starts where the first ended."
        ),
        labelled(rows),
        _(
            "Mini-batch gradient descent lies between the two. Each update draws a small set K of "
            "examples, and adds up over those: k ∈ K means each k in K, and |K| is their number."
        ),
        listing("minibatch_descent", 12),
        _(
            "With the same start and rate, K = {{1, 3}} takes both errors at θ = (0, 0), and gives "
            "{theta} in one update. In note 2, K is ten of 100 examples: {{61, 53, 59, 16, 30, 21, "
            "85, 31, 51, 10}}.",
            theta=assignments(SYMBOLS, theta),
        ),
        _(
            "To compare them fairly, count epochs. An epoch is one pass through all m examples: 1 "
            "batch update, m stochastic ones, or m/|K| mini-batch ones. Here is J for the scaled "
            "advertisements, with |K| = 5. Each update takes the mean over its examples, at "
            "α = 0.2."
        ),
        costs_grid(_("J after epoch"), runs, [1, 5, 20]),
        figures.three_descents(runs),
        question(_("Why do stochastic and mini-batch descent jitter?")),
        _(
            "A few examples give the true gradient only on average. Even at the optimum, where the "
            "pulls of all the examples cancel, each one still has an error, and pulls θ its own "
            "way. So at a fixed learning rate θ keeps wandering near the optimum. A larger K or a "
            "falling rate calms it."
        ),
        question(_("When do they win?")),
        _(
            "When there are many examples. A rough direction is enough while the optimum is far "
            "off, so they may be nearly there before batch descent has made its first update. They "
            "need only a few rows in memory at a time. On a function with several valleys, the "
            "jitter can also shake them out of a shallow one."
        ),
    ]


def overfitting() -> Document:
    """Training cost against held-out cost."""
    rows = []
    for degree in examples.DEGREES:
        theta = trained(SEEN, degree)
        rows.append([str(degree), f"{SEEN.cost(theta):.1f}", f"{HELD_OUT.cost(theta):.1f}"])
    return [
        *section("overfitting", _("Note 2 mentions it under polynomial regression.")),
        _(
            "A model is for examples that it has not seen. To test that, hold some examples out of "
            "the training, and work out J on them afterwards. That is the held-out cost, also "
            "called the validation cost. Here we train on five of the advertisements, and hold out "
            "the other fifteen."
        ),
        Grid([_("degree"), _("training {cost}", cost="J"), _("held-out {cost}", cost="J")], rows),
        figures.overfitting(),
        question(_("What does a training cost of 0 not show?")),
        _(
            "That the model predicts well. With five parameters, a curve can pass through any five "
            "points with different x, noise and all. A higher degree never raises the lowest "
            "training cost, so choose the degree by the held-out cost. A low training cost with a "
            "high held-out cost is overfitting: use a lower degree, or more examples. If both are "
            "high, the model is too simple, which is underfitting."
        ),
    ]


def normal_equation() -> Document:
    """The optimum without a descent."""
    return [
        *section("normal", _("Neither note has this.")),
        _(
            "At the optimum, every slope in (8) is 0. That gives one linear equation for each θⱼ, "
            "and solving them gives the best θ with no descent. With X as a matrix, and its "
            "transpose Xᵀ, whose rows are the columns of X, they are written as one:"
        ),
        Formula("XᵀX·θ = Xᵀy"),
        question(_("When should you prefer the normal equation?")),
        _(
            "When there are few features, up to some thousands: it needs no learning rate and no "
            "updates. But for n features its work grows as n³, so gradient descent wins when there "
            "are very many. It has no single solution if one feature is a linear combination of "
            "the others, or if there are fewer examples than parameters. And it solves only least "
            "squares, while gradient descent also trains logistic regression and neural networks."
        ),
    ]


def training_loop() -> Document:
    """training.py."""
    return [
        *section("training", _("Neither note has this.")),
        _(
            "training.py puts it all together. In each epoch it takes every example once, in a "
            "newly shuffled order, and in batches of the size that you choose. Dividing α by that "
            "size turns the sums of (10) to (12) into means, as in J."
        ),
        listing("one_epoch"),
        _(
            "train first checks what it is given. Then it standardises the features, starts from "
            "θ = 0, and runs one epoch after another. It stops when J is no lower than it was ten "
            "epochs ago, or when the epochs run out, and turns θ back into the data's units. If "
            "the descent diverges, it tells you to lower α."
        ),
        code("train", []),
        _(
            "Run it yourself: it finds the line that we began with. Then add batch_size=1 for "
            "stochastic descent, or batch_size=5 for mini-batch descent."
        ),
        Lines(PROGRAM.splitlines()),
    ]
