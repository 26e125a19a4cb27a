"""Reading a formula typed as on paper. The text is parsed, never run."""

from __future__ import annotations

import re
import unicodedata

from gdlite import limits
from gdlite.exam.expression import Tree, Undefined, evaluate, is_number, variables, written
from gdlite.numerals import Number, exact, plain

FUNCTIONS = ("abs", "cos", "exp", "ln", "log", "sin", "sqrt")
NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?"
WORD = re.compile(rf"(?i:{'|'.join(FUNCTIONS)})|pi|(?:theta|alpha|beta|lambda|eta|mu|[^\W\d_])\d*")
TOKEN = re.compile(rf"{NUMBER}|(?:[^\W\d_]+\d*)+|\S")
SIGNS = {"**": "^", "√": " sqrt ", **dict(zip("×·⋅∗÷⁄[]{}", "****//()()"))}


def parse(text: str) -> Tree:
    """The tree of a formula.

    >>> written(parse("f(x, y) = 3x² − xy + 1/2(y-1)^2"))
    '3x² − x·y + (y − 1)²/2'
    """
    limits.check(len(text), limits.FORMULA_LENGTH, "the formula's length", "shorten it")
    text = re.sub("[⁻⁰¹²³⁴-⁹]+", r"^(\g<0>)", text)
    text = plain(unicodedata.normalize("NFKC", re.sub("[¼-¾⅐-⅞]", r"(\g<0>)", text)))
    for sign, meaning in SIGNS.items():
        text = text.replace(sign, meaning)
    text = re.sub(r"^\s*\w+\s*(\([\w\s,]*\))?\s*=|(?<=[^\W\d_])_(?=\d)", "", text)
    parser = _Parser(_tokens(text))
    tree = parser.sum()
    if parser.tokens:
        raise parser.surprise()
    return tree


def constant(value: object, name: str) -> Number:
    """A number, or a formula with no variable, such as 2*sqrt(2)."""
    if not isinstance(value, str):
        return exact(value, name)
    try:
        tree = parse(value)
        if variables(tree):
            raise ValueError(f"{value.strip()!r} is not a number")
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None
    number = evaluate(tree, {})
    return number if isinstance(number, float) else exact(number, name)


def _tokens(text: str) -> list[str]:
    """A run of letters is a product (xy, xsinx), unless it reads as one name (weight)."""
    runs = TOKEN.findall(text)
    tokens = []
    for run, following in zip(runs, [*runs[1:], ""]):
        words = WORD.findall(run) if run[0].isalpha() else [run]
        words = [w.lower() if w.lower() in FUNCTIONS else "π" if w == "pi" else w for w in words]
        letters = [word for word in words if word not in (*FUNCTIONS, "π", "e")]
        familiar = any(letter in runs for letter in letters) or any(map(str.isdigit, run))
        called = following == "(" and len(words) > 1 and words[-1] not in FUNCTIONS
        if called and not set(letters) <= set(runs):
            raise ValueError(f"{run} is not a function: use {', '.join(FUNCTIONS)}, or write *")
        if "".join(WORD.findall(run)) != run and run[0].isalpha():
            raise ValueError(f"cannot read {run}: write ln(2), or ln(x)/ln(10) for another base")
        one_name = len(words) > 2 and not familiar and not {*words} & {*FUNCTIONS}
        tokens += [run] if one_name or run.lower() == "cost" else words
    return tokens


class _Parser:
    """Recursive descent, with one method for each level of precedence."""

    def __init__(self, tokens: list[str]) -> None:
        self.tokens, self.depth, self.bars = tokens, 0, 0

    @property
    def next(self) -> str:
        return self.tokens[0] if self.tokens else ""

    def take(self, *wanted: str) -> str:
        return self.tokens.pop(0) if self.next in wanted else ""

    def starts_factor(self) -> bool:
        return self.next[:1].isalpha() or self.next == "(" or (self.next == "|" and not self.bars)

    def sum(self) -> Tree:
        terms = [self.product()]
        while sign := self.take("+", "-"):
            terms.append(self.product() if sign == "+" else _negative(self.product()))
        return _node("+", *terms)

    def product(self) -> Tree:
        factors, divisor = [self.power()], None
        while (sign := self.take("*", "/")) or self.starts_factor():
            if not sign and divisor is not None and not all(map(is_number, [factors[-2], divisor])):
                raise ValueError("a/bc could be read in two ways: write a/(bc) or (a/b)c")
            part = self.power()
            divisor = part if sign == "/" else None
            factors.append(_node("^", part, -1) if sign == "/" else part)
        return _node("*", *factors)

    def power(self) -> Tree:
        self.depth += 1
        limits.check(self.depth, limits.FORMULA_DEPTH, "the formula's nesting", "simplify it")
        if sign := self.take("+", "-"):
            tree = self.power() if sign == "+" else _negative(self.power())
        else:
            tree = self.atom()
            if self.take("^"):
                bracketed, exponent = self.next == "(", self.power()
                if (
                    not (bracketed or variables(tree))
                    and is_number(exponent)
                    and self.starts_factor()
                ):
                    raise ValueError("e^2x could be read in two ways: write e^(2x) or e^2*x")
                if exponent == 1 and not bracketed and self.next == "/":
                    raise ValueError("x^1/2 could be read in two ways: write x^(1/2) or x/2")
                tree = _node("^", tree, exponent)
        self.depth -= 1
        return tree

    def atom(self) -> Tree:
        if opening := self.take("(", "|"):
            self.bars += opening == "|"
            tree = self.sum()
            self.bars -= opening == "|"
            if not self.take(")" if opening == "(" else "|"):
                raise self.surprise() if self.tokens else ValueError("a bracket is never closed")
            return tree if opening == "(" else _node("abs", tree)
        if name := self.take(*FUNCTIONS):
            bare = self.next not in ("(", "|")
            argument = None if self.next in (*FUNCTIONS, "^", "-") else self.atom()
            if argument is None or (bare and (self.starts_factor() or self.next in ("^", "/"))):
                raise ValueError(f"{name} needs brackets here, as in {name}(2x) or {name}(x)^2")
            return _node("ln" if name == "log" else name, argument)
        if re.fullmatch(NUMBER, self.next):
            number = exact(self.tokens.pop(0), "a number in the formula")
            return number if number % 1 else int(number)
        if self.next[:1].isalpha():
            return self.tokens.pop(0)
        raise self.surprise()

    def surprise(self) -> ValueError:
        if not self.tokens:
            return ValueError("the formula ends too soon: write it like (x-1)^2")
        if self.next == ")":
            return ValueError("a closing bracket has no opening one, or nothing before it")
        return ValueError(f"{self.next!r} is out of place in the formula: write it like 2(x-1)^2")


def _negative(tree: Tree) -> Tree:
    return -tree if is_number(tree) else ("*", -1, tree)


def _node(kind: str, *parts: Tree) -> Tree:
    """A new branch, refused if it is a constant that is undefined or huge."""
    if kind in "+*" and len(parts) == 1:
        return parts[0]
    if kind == "^" and not variables(parts[1]):
        exponent = abs(evaluate(parts[1], {}))
        limits.check(exponent, limits.EXPONENT, "an exponent", "use a smaller one")
    tree = (kind, *parts)
    try:
        size = 0 if variables(tree) else abs(evaluate(tree, {}))
    except Undefined as error:
        raise ValueError(f"the formula is undefined: {error}") from None
    except OverflowError:
        size = 1e300
    limits.check(size, limits.MAGNITUDE, written(tree) if size else "", "it is too large")
    return tree
