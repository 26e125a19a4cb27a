"""The story of each slip, and its usual cause in Python."""

from __future__ import annotations

from gdlite.common.language import _, current_language
from gdlite.exam.slips import Slip
from gdlite.explain import notation
from gdlite.fitting.conventions import CONVENTIONS


def slip_name(slip: Slip) -> str:
    """A slip's key and, in Chinese, what the key means."""
    meanings = {
        "sign": _("wrong sign"),
        "sequential": _("not a simultaneous update"),
        "no-x": _("xⱼ left out"),
        "convention": _("another cost's factor"),
        "method": _("another descent"),
        "no-rate": _("learning rate left out"),
        "stale": _("old gradient"),
        "step-count": _("wrong number of updates"),
        "swapped": _("parameters swapped"),
        "sigma": _("the other σ"),
        "rounding": _("rounding error"),
        "order": _("another order of rows"),
        "row-loss": _("one row's loss"),
        "skipped-row": _("row left out"),
        "last-row": _("only the last row"),
        "no-reset": _("sum not reset"),
        "no-square": _("not squared"),
        "divisor": _("wrong divisor"),
        "broadcast": _("broadcasting"),
        "misaligned": _("misaligned"),
        "no-intercept": _("intercept left out"),
        "uncoupled": _("equations solved apart"),
        "new-slope": _("gradient at the new point"),
        "half": _("half the limit"),
        "short-batch": _("short batch left out"),
        "one-epoch": _("only one epoch"),
    }
    return slip.name if current_language() == "en" else f"{slip.name}（{meanings[slip.name]}）"


def story(slip: Slip) -> str:
    """What the student did, and what to do."""
    stories = {**update_stories(slip.detail), **sum_stories(slip.detail), **other_stories()}
    if (slip.name, slip.variant) == ("convention", "other"):
        formula = notation.cost_formula(CONVENTIONS[slip.detail])
        return _("You used the factor of another cost, {formula}.", formula=formula)
    return stories[slip.name, slip.variant]


def update_stories(detail: str) -> dict[tuple[str, str], str]:
    """The slips in making an update."""
    return {
        ("sign", "step"): _("You added the step. The gradient points uphill, so subtract it."),
        ("sequential", ""): _(
            "You used the new {symbol} to work out the rest. Take the whole gradient at the old "
            "values, then update.",
            symbol=detail,
        ),
        ("no-rate", ""): _("You left out the rate. The step is the rate times the gradient."),
        ("stale", ""): _("You used the first gradient again. Work it out afresh for every update."),
        ("step-count", "fewer"): _("You made one update too few. The start is step 0."),
        ("step-count", "more"): _("You made one update too many. The start is step 0."),
        ("step-count", "at"): _(
            "This descent has your θ at step {steps}. Check the number of updates.", steps=detail
        ),
        ("step-count", "optimum"): _(
            "Your θ is the optimum, which the normal equation gives. This descent is not there "
            "after this number of updates."
        ),
        ("order", ""): _("You took the rows in another order: {rows}.", rows=detail),
        ("step-count", "one"): _("Only one update counts. Is a return inside the loop?"),
        ("step-count", "none"): _("No update counts: θ comes back as it went in."),
        ("misaligned", "rows"): _("X is shuffled without y, so the rows lose their own y."),
        ("method", "batch"): _("You used all the rows in each update, as batch descent does."),
        ("method", "stochastic"): _("You updated after each row, as stochastic descent does."),
        ("swapped", "order"): _("The numbers are right, but in reverse order."),
        ("swapped", "slopes"): _("Each parameter moves by the partial derivative of another."),
        ("no-reset", "updates"): _("The sums of one update are carried over into the next."),
        ("new-slope", ""): _("You took the gradient at the new point. It is taken at the old one."),
    }


def sum_stories(detail: str) -> dict[tuple[str, str], str]:
    """The slips in working out a cost or a gradient."""
    return {
        ("sign", "gradient"): _(
            "Your gradient points downhill. The error is h(x) − y, not y − h(x)."
        ),
        ("sign", "one"): _("One of the partial derivatives has the opposite sign."),
        ("divisor", "each"): _(
            "One parameter's sum has {ratio} times the factor of another's.", ratio=detail
        ),
        ("sign", "derivative"): _("Your derivative has the opposite sign."),
        ("no-x", ""): _("You left xⱼ out. Multiply each error by its xⱼ, then sum."),
        ("no-x", "inner"): _(
            "You left out the inner derivative, by which the chain rule multiplies."
        ),
        ("convention", "lost-2"): _("You lost a factor of 2: a square u² has the derivative 2u."),
        ("convention", "kept-half"): _("You kept the ½, which the square's 2 cancels."),
        ("convention", "all-rows"): _(
            "You divided by all m rows, and not by the rows of this update."
        ),
        ("no-square", "sum"): _("You squared the sum. Square each error, then sum."),
        ("no-square", "errors"): _("You did not square the errors."),
        ("broadcast", ""): _("h − y has become an m × m table, in which every h meets every y."),
        ("skipped-row", "unused"): _("No update ever uses {count} of the rows.", count=detail),
        ("skipped-row", "first"): _("The first row is left out."),
        ("skipped-row", "header"): _(
            "The first row is missing from your table. Was it read as a header? In pandas, give "
            "header=None."
        ),
        ("row-loss", ""): _(
            "That is the loss on the rows of one update. The cost is taken over all m rows."
        ),
        ("skipped-row", "last"): _("The last row is left out."),
        ("skipped-row", "rest"): _("Only the first row counts. Is a return inside the loop?"),
        ("last-row", ""): _("Only the last row counts."),
        ("no-reset", "terms"): _("The sum for one θⱼ is carried over into the next."),
        ("divisor", ""): _(
            "The factor before the sum is {factor}, which is no cost's.", factor=detail
        ),
        ("sigma", "sample"): _(
            "You scaled by the sample σ, which divides by m − 1. That is right if your course "
            "does so: give --scale sample."
        ),
        ("sigma", "standard"): _(
            "You scaled by the population σ, which divides by m. That is right if your course "
            "does so: give --scale standard."
        ),
    }


def other_stories() -> dict[tuple[str, str], str]:
    """The slips in rounding, and in the other kinds of question."""
    return {
        ("rounding", "near"): _("Very near. Keep more digits as you work, and round at the end."),
        ("rounding", "short"): _("Near, but too short to be sure of. Give at least two digits."),
        ("rounding", "cut"): _(
            "Your method is right, but the step was cut short, and not rounded. Note 2 does the "
            "same to get its 2.6, 2.3, 2.1, 1.9. Keep every digit as you work."
        ),
        ("no-intercept", ""): _("You left out θ₀, which counts once."),
        ("misaligned", ""): _("θ₀ goes with x₀ = 1, and θ₁ with x₁."),
        ("uncoupled", ""): _(
            "You solved each equation as if the other θⱼ were 0. Solve them together."
        ),
        ("half", ""): _(
            "That rate lands on the optimum in one update. Rates up to twice it still converge."
        ),
        ("short-batch", ""): _("You dropped the short last batch."),
        ("one-epoch", ""): _("That is the count for one epoch."),
        ("method", "each-row"): _("One update for each row is stochastic descent."),
    }


def cause_in_python(name: str) -> str:
    """How code usually comes to make a slip."""
    causes = {
        "sign": _("Look for += where -= is meant, or y - h where h - y is meant."),
        "sequential": _(
            "temp = theta makes no copy: both names lead to one list or array. Work out the whole "
            "gradient first, or use temp = theta.copy()."
        ),
        "no-x": _("Look for a missing * x[i][j] inside the sum."),
        "convention": _("Look at what the sum is divided by, and at any 2 in front of it."),
        "method": _("Look at the indentation: is the update inside the loop over the rows?"),
        "no-rate": _("Look for a missing alpha * in the update."),
        "stale": _(
            "Look for a gradient that is worked out before the loop, or from the starting values."
        ),
        "step-count": _("range(n) counts n times. range(1, n) and range(n + 1) do not."),
        "swapped": _("Look at the order in which two values are returned and unpacked."),
        "skipped-row": _(
            "range(m) covers every row. "
            "range(1, m), range(m - 1) and NumPy's randint(m - 1) miss one."
        ),
        "last-row": _(
            "Look for = or =+ where += is meant, or a line that belongs inside the loop."
        ),
        "no-reset": _("Set each sum back to 0 inside the loop, just before it is added up."),
        "broadcast": _("One of h and y has the shape (m,), and the other (m, 1): reshape one."),
        "misaligned": _("Shuffle a list of row numbers, and use it for both X and y."),
        "no-square": _("Look for * 2 where ** 2 is meant, or a ** 2 outside the sum's brackets."),
        "divisor": _(
            "/ 2 * m multiplies by m: write / (2 * m). And m is the number of rows, len(y)."
        ),
    }
    return causes[name]
