"""What names mean, for calling a function on the probes. docs/check.md has the table."""

from __future__ import annotations

import re
from collections.abc import Iterable

# Words that say nothing of the role, as in initial_theta, w_in, X_train and current_b.
FILLERS = re.compile(
    r"\b(init|initial|start|starting|cur|curr|current|old|now|in|train|training|the|my|list|"
    r"val|vals|value|values|vec|vector|mat|matrix|arr|array|norm|scaled|true|real)\b"
)
ROLES = {
    "cost": r"(cost|loss|error)(function|func|fn|f)",
    "gradient": r"grad(ient)?(function|func|fn|f)",
    "x": r"t?xs?(data|b|i|bias|batch|1)?|(data|input|batch)x|features?|inputs?|row",
    "y": r"ys?(data|i|batch|actual|1)?|(data|batch)y|targets?|labels?|outputs?|actual",
    "predictions": r"y(hat|preds?|predicted)|preds?|predictions?|predicted|h",
    "points": r"points|data|dataset|samples|df|pairs|examples|train",
    "intercept": r"(theta|θ|t|w|b|beta|a)0|b|c|bias|intercept",
    "slope": r"(theta|θ|t|w|b|beta|a)1|a|k|slope",
    "second slope": r"(theta|θ|t|w|b|beta|a)2",
    "theta": r"thetas?|θ|ws?|weights?|params?|parameters|betas?|coeff?s?|coefficients?",
    "rows": r"m|n|(n|num)(samples|rows|examples|points)",
    "rate": r"alpha|α|η|l|lr|eta|gamma|(l|learn|learning)?rate|step(size|length)?|学习率",
    "steps": r"(n|no|num|number|max|total)?(of)?(iter|itr|epoch|steps|loop|times|round)\w*",
    "batch size": r"(mini)?batch(size)?|bs",
    "tolerance": r"tol|tolerance|eps|epsilon|threshold|precision",
    "zero": r"lambda|lamb?da?|lam|lmbda?|reg|regularization|l[12]|momentum|seed|randomstate",
}
KINDS = {
    "descent": r"desc|decen|\b[bsm]*gd\b|^train$|^fit$|optimi[sz]e$|\blms\b|下降",
    "gradient": r"grad|deriv|\bd ?[je]\b|梯度",
    "cost": r"cost|loss|\b(j|e|mse|sse|rss)\b|代价|损失|"
    r"(squared?|compute|total) error|error func",
    "hypothesis": r"predict|hypo|^[hf]$|forward",
}


def words_in(name: str) -> str:
    """A name as its words in lower case.

    >>> words_in("computeCost"), words_in("least_squares_SGD")
    ('compute cost', 'least squares sgd')
    """
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).replace("_", " ").lower().strip()


def role_of(name: str) -> str | None:
    """The role of a parameter or a global of this name.

    >>> role_of("initial_w"), role_of("num_iters"), role_of("colour")
    ('theta', 'steps', None)
    """
    words = words_in(name)
    core = (FILLERS.sub("", words).strip() or words).replace(" ", "")
    return next((role for role in ROLES if re.fullmatch(ROLES[role], core)), None)


def roles_of(names: Iterable[str]) -> dict[str, str]:
    """The role of each name that has one. Beside a lone intercept, m is the slope of y = mx + b."""
    roles = {name: role for name in names if (role := role_of(name))}
    if "intercept" in roles.values() and not {"slope", "theta"} & set(roles.values()):
        roles.update({name: "slope" for name in roles if "m" in words_in(name).split()})
    return roles


def kind_of(name: str) -> str | None:
    """The kind of function that a name says it is, if it says."""
    if re.search(r"\b(plot|draw|show|print|visuali|anim)", words_in(name)):
        return None
    return next((kind for kind in KINDS if re.search(KINDS[kind], words_in(name))), None)
