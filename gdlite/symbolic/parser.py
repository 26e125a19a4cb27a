"""Reading a formula typed as on paper: a tokeniser, and a recursive-descent parser."""

from __future__ import annotations

import re
import unicodedata

from gdlite.common import limits
from gdlite.common.language import _
from gdlite.common.numerals import Number
from gdlite.common.typed import exact, plain
from gdlite.symbolic.tree import Tree, Undefined, apply, evaluate, is_number, variables
from gdlite.symbolic.writing import written

FUNCTIONS = ("abs", "cos", "exp", "lg", "ln", "log", "max", "min", "sin", "sqrt", "tan")
# Functions that gdlite lacks. Run together with their argument, they would pass for variables.
UNSUPPORTED = re.compile(
    r"(?:arc|a)(?:sin|cos|tan|cot)h?|(?:sin|cos|tan|cot|sec|csc)h|cot|sec|csc|ctg|tg"
    r"|sigmoid|relu|softplus|sgn|sign|floor|ceil|cbrt|erf",
    re.IGNORECASE,
)
LETTER = r"[^\W\d_]"
NUMBER = re.compile(r"(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?")
CHUNK = re.compile(rf"{NUMBER.pattern}|(?:{LETTER}+\d*)+|\S")  # a number, a run of letters, a sign
WORD = re.compile(rf"(?i:{'|'.join(FUNCTIONS)})|pi|(?:theta|alpha|beta|lambda|eta|mu|{LETTER})\d*")
LEFT_SIDE = re.compile(r"^[^=+*^-]*=")  # as in "f(x, y) =" and "∂g/∂w ="
SIGNS = {"**": "^", "√": " sqrt ", "×": "*", "·": "*", "⋅": "*", "∗": "*", "÷": "/", "⁄": "/"}
BRACKETS = str.maketrans("[]{}", "()()")
VULGAR_FRACTION = "[¼-¾⅐-⅞]"


def parse(text: str) -> Tree:
    """The tree of a formula.

    >>> written(parse("f(x, y) = 3x² − xy + 1/2(y-1)^2"))
    '3x² − x·y + (y − 1)²/2'
    """
    if len(text) > limits.FORMULA_LENGTH:
        raise ValueError(
            _(
                "the formula's length is past the limit of {limit} characters: shorten it",
                limit=limits.FORMULA_LENGTH,
            )
        )
    parser = Parser(tokenise(text))
    tree = parser.sum()
    if parser.tokens:
        raise parser.syntax_error()
    return tree


def constant(value: object, name: str) -> Number:
    """A number, or a formula with no variable, such as 2*sqrt(2). `name` is where it was typed."""
    if not isinstance(value, str):
        return exact(value, name)
    try:
        tree = parse(value)
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None
    if variables(tree):
        return exact(value, name)  # which refuses it in the usual words
    number = evaluate(tree, {})
    return number if isinstance(number, float) else exact(number, name)


def tokenise(text: str) -> list[str]:
    """The tokens of a formula.

    >>> tokenise("y = 1½x² + xsinx")
    ['(', '1', '+', '1', '/', '2', ')', 'x', '^', '(', '2', ')', '+', 'x', 'sin', 'x']
    """
    chunks = CHUNK.findall(normalised(text))
    tokens = []
    for i, chunk in enumerate(chunks):
        if chunk[0].isalpha():
            is_called = chunks[i + 1 : i + 2] == ["("]
            tokens += words_of(chunk, chunks, is_called)
        else:
            tokens.append(chunk)
    return tokens


def normalised(text: str) -> str:
    """The right side of a formula, with x² as x^(2), ½ as (1/2), × as * and so on."""
    text = re.sub("[⁻⁰¹²³⁴-⁹]+", r"^(\g<0>)", text)
    text = re.sub(rf"(?<![\w./])(\d+) ?({VULGAR_FRACTION})", r"(\1+\2)", text)  # a mixed number
    text = re.sub(rf"(?<!\d\+){VULGAR_FRACTION}|{VULGAR_FRACTION}(?!\))", r"(\g<0>)", text)
    text = plain(unicodedata.normalize("NFKC", text)).translate(BRACKETS)
    for sign, meaning in SIGNS.items():
        text = text.replace(sign, meaning)
    text = re.sub(rf"(?<={LETTER})_(?=\d)", "", text)  # x_1 is x1
    return LEFT_SIDE.sub("", text)


def words_of(run: str, chunks: list[str], is_called: bool) -> list[str]:
    """A run of letters as a product (xy, xsinx), unless it reads as one name (weight)."""
    if "".join(WORD.findall(run)) != run:
        raise ValueError(
            _("cannot read {word}: write ln(2), or ln(x)/ln(10) for another base", word=run)
        )
    words = [standard_word(word) for word in WORD.findall(run)]
    letters = [word for word in words if word not in (*FUNCTIONS, "π", "e")]
    letters_stand_alone = [letter in chunks for letter in letters]
    is_unknown_call = is_called and len(words) > 1 and words[-1] not in FUNCTIONS
    if is_unsupported_function(run) or (is_unknown_call and not all(letters_stand_alone)):
        raise ValueError(
            _(
                "{word} is not a function that gdlite knows: use {functions}, or write *",
                word=run,
                functions=", ".join(FUNCTIONS),
            )
        )
    if run.lower() == "cost":  # and not cos t
        return [run]
    has_function = any(word in FUNCTIONS for word in words)
    has_digit = any(character.isdigit() for character in run)
    if len(words) > 2 and not (has_function or has_digit or any(letters_stand_alone)):
        return [run]
    return words


def standard_word(word: str) -> str:
    """Functions in lower case, and pi as π."""
    if word.lower() in FUNCTIONS:
        return word.lower()
    return "π" if word == "pi" else word


def is_unsupported_function(run: str) -> bool:
    """Whether a run is a function that gdlite lacks, with at most a variable on either side."""
    around = rf"{LETTER}?(?:{UNSUPPORTED.pattern})\d*(?:theta|{LETTER})?\d*"
    return bool(re.fullmatch(around, run, re.IGNORECASE))


class Parser:
    """The tokens that are still to be read, with a method for each level of precedence."""

    def __init__(self, tokens: list[str]) -> None:
        """Start at the first token."""
        self.tokens = tokens
        self.depth = 0
        self.open_bars = 0  # as in |x|, where one sign both opens and closes

    def peek(self) -> str:
        """The next token, or "" at the end."""
        return self.tokens[0] if self.tokens else ""

    def take(self, *wanted: str) -> str:
        """Read the next token if it is one of these. Otherwise return ""."""
        if self.peek() in wanted:
            return self.tokens.pop(0)
        return ""

    def factor_follows(self) -> bool:
        """Whether the next token starts a factor with no * before it, as in 2x and 2(x − 1)."""
        token = self.peek()
        return token[:1].isalpha() or token == "(" or (token == "|" and not self.open_bars)

    def sum(self) -> Tree:
        """Products, with + or − between them."""
        terms = [self.product()]
        while self.peek() in ("+", "-"):
            if self.take("-"):
                terms.append(negative(self.product()))
            else:
                self.take("+")
                terms.append(self.product())
        return terms[0] if len(terms) == 1 else checked("+", *terms)

    def product(self) -> Tree:
        """Powers, with *, / or nothing between them."""
        factors = [self.power()]
        while self.peek() in ("*", "/") or self.factor_follows():
            if self.take("/"):
                divisor = self.power()
                is_fraction = is_number(factors[-1]) and is_number(divisor)  # as in 1/2x
                if self.factor_follows() and not is_fraction:
                    raise ValueError(_("a/bc could be read in two ways: write a/(bc) or (a/b)c"))
                factors.append(checked("^", divisor, -1))
            else:
                self.take("*")
                factors.append(self.power())
        return factors[0] if len(factors) == 1 else checked("*", *factors)

    def power(self) -> Tree:
        """An atom, perhaps with a sign before it and an exponent after it."""
        self.depth += 1
        if self.depth > limits.FORMULA_DEPTH:
            raise ValueError(
                _(
                    "the formula's nesting is past the limit of {limit}: simplify it",
                    limit=limits.FORMULA_DEPTH,
                )
            )
        if self.take("-"):
            tree = negative(self.power())
        elif self.take("+"):
            tree = self.power()
        else:
            tree = self.atom()
            if self.take("^"):
                tree = checked("^", tree, self.exponent(tree))
        self.depth -= 1
        return tree

    def exponent(self, base: Tree) -> Tree:
        """An exponent, unless it is not clear where it ends."""
        is_bracketed = self.peek() == "("
        exponent = self.power()
        if not is_bracketed:
            if not variables(base) and is_number(exponent) and self.factor_follows():
                raise ValueError(_("e^2x could be read in two ways: write e^(2x) or e^2*x"))
            if exponent == 1 and self.peek() == "/":
                raise ValueError(_("x^1/2 could be read in two ways: write x^(1/2) or x/2"))
        return exponent

    def atom(self) -> Tree:
        """A number, a name, a function with its argument, or anything in brackets."""
        if self.take("("):
            tree = self.sum()
            self.close(")")
            return tree
        if self.take("|"):
            self.open_bars += 1
            tree = self.sum()
            self.open_bars -= 1
            self.close("|")
            return checked("abs", tree)
        if self.peek() in ("max", "min"):
            return self.max_or_min(self.tokens.pop(0))
        if self.peek() in FUNCTIONS:
            return self.function(self.tokens.pop(0))
        if NUMBER.fullmatch(self.peek()):
            number = exact(self.tokens.pop(0), "FORMULA")
            return int(number) if number.denominator == 1 else number
        if self.peek()[:1].isalpha():
            return self.tokens.pop(0)
        raise self.syntax_error()

    def function(self, name: str) -> Tree:
        """A function of one argument, which needs brackets unless it is plain where it ends."""
        is_bracketed = self.peek() in ("(", "|")
        if self.peek() in (*FUNCTIONS, "^", "-"):
            raise brackets_error(name)
        argument = self.atom()
        is_surd = name == "sqrt" and is_number(argument) and self.peek() == "/"  # as in √2/2
        if not (is_bracketed or is_surd) and (self.factor_follows() or self.peek() in ("^", "/")):
            raise brackets_error(name)
        if name == "lg":
            return checked("*", checked("ln", argument), apply("^", apply("ln", 10), -1))
        return checked("ln" if name == "log" else name, argument)

    def max_or_min(self, name: str) -> Tree:
        """max or min, of two or more arguments. max(a, b, c) is max(max(a, b), c)."""
        tree = self.sum() if self.take("(") else None
        if tree is None or self.peek() != ",":
            raise ValueError(_("{name} needs two arguments, as in {name}(0, 3-x)", name=name))
        while self.take(","):
            tree = checked(name, tree, self.sum())
        self.close(")")
        return tree

    def close(self, bracket: str) -> None:
        """Read a closing bracket."""
        if not self.tokens:
            raise ValueError(_("a bracket is never closed"))
        if not self.take(bracket):
            raise self.syntax_error()

    def syntax_error(self) -> ValueError:
        """The error for a next token that makes no sense."""
        if not self.tokens:
            return ValueError(_("the formula ends too soon: write it like (x-1)^2"))
        if self.peek() == ")":
            return ValueError(_("a closing bracket has no opening one, or nothing before it"))
        return ValueError(
            _("{token!r} is out of place in the formula: write it like 2(x-1)^2", token=self.peek())
        )


def brackets_error(name: str) -> ValueError:
    """The error for a function whose argument has no clear end."""
    return ValueError(_("{name} needs brackets here, as in {name}(2x) or {name}(x)^2", name=name))


def negative(tree: Tree) -> Tree:
    """−tree."""
    return -tree if is_number(tree) else apply("*", -1, tree)


def checked(kind: str, *parts: Tree) -> Tree:
    """A new node of the tree, refused if it is a constant that is undefined or huge."""
    if kind == "^" and not variables(parts[1]) and abs(evaluate(parts[1], {})) > limits.EXPONENT:
        raise ValueError(
            _("an exponent is past the limit of {limit}: use a smaller one", limit=limits.EXPONENT)
        )
    tree = apply(kind, *parts)
    if variables(tree):
        return tree
    try:
        is_too_large = abs(evaluate(tree, {})) > limits.MAGNITUDE
    except Undefined:
        raise ValueError(_("{part} is undefined", part=written(tree))) from None
    except OverflowError:
        is_too_large = True
    if is_too_large:
        raise ValueError(
            _(
                "{part} is too large: the limit is {limit:g}",
                part=written(tree),
                limit=limits.MAGNITUDE,
            )
        )
    return tree
