"""The lesson's sections, for whatever refers to them."""

from gdlite.common.language import _


def section_titles() -> dict[str, str]:
    """Each title under its key, in the lesson's order. A page has the section at #key."""
    return {
        "line": _("The model: a line"),
        "polynomial": _("Polynomial regression"),
        "features": _("Multiple regression"),
        "cost": _("The cost function"),
        "contours": _("The bowl and its contours"),
        "descent": _("Gradient descent"),
        "minima": _("Local minima"),
        "update": _("The simultaneous update"),
        "gradient": _("The gradient of the cost"),
        "batch": _("Batch gradient descent"),
        "rate": _("The learning rate"),
        "scaling": _("Feature scaling"),
        "stochastic": _("Stochastic and mini-batch gradient descent"),
        "overfitting": _("Overfitting"),
        "normal": _("The normal equation"),
        "training": _("The whole training loop"),
    }
