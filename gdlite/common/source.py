"""formulas.py and training.py as data, function by function; and copies made from formulas.py."""

from __future__ import annotations

import ast
import pkgutil
import re
from collections.abc import Mapping
from typing import NamedTuple

NUMBERED = re.compile(r"(?m)^ *\((\d+)\) +(.+)")  # a line of a docstring that gives a formula
PLUMBING = "common_length"  # the one function that is no formula


class Function(NamedTuple):
    """One function of formulas.py or training.py."""

    name: str
    summary: str  # the first paragraph of its docstring
    formulas: dict[int, str]  # by number
    signature: str
    body: list[str]  # the lines after its docstring
    first_line: int  # of the body


def source_text(file: str = "formulas.py") -> str:
    """The text of a file of the package, from a folder or from a bundle."""
    content = pkgutil.get_data("gdlite", file) or b""
    return content.decode("utf-8").replace("\r\n", "\n")


def functions(file: str = "formulas.py") -> dict[str, Function]:
    """The functions that compute formulas, in the order of the file."""
    source = source_text(file)
    lines = source.splitlines()
    found = {}
    for node in ast.parse(source).body:
        if isinstance(node, ast.FunctionDef) and node.name != PLUMBING:
            docstring = ast.get_docstring(node) or ""
            numbered = NUMBERED.findall(docstring)
            for argument in node.args.args:
                argument.annotation = None
            first_line = node.body[1].lineno
            found[node.name] = Function(
                name=node.name,
                summary=docstring.split("\n\n")[0],
                formulas={int(number): formula for number, formula in numbered},
                signature=f"def {node.name}({ast.unparse(node.args)}):",
                body=lines[first_line - 1 : node.end_lineno],
                first_line=first_line,
            )
    return found


def blank_source(heading: str, hints: Mapping[str, str]) -> str:
    """formulas.py with its docstrings, and with only a hint in place of each body."""
    lines = source_text().splitlines()
    for function in reversed(functions().values()):
        first = function.first_line - 1
        lines[first : first + len(function.body)] = [
            f"    # {hints[function.name]}",
            "    raise NotImplementedError",
        ]
    return "\n".join([f"# {heading}", *lines]) + "\n"


class ForCalculator(ast.NodeTransformer):
    """Rewrites formulas.py for MicroPython. Each method gives the new form of one kind of node."""

    def visit_Module(self, node: ast.Module) -> ast.Module:
        """Only the functions are kept, and `mul` is defined, where it was imported."""
        mul = ast.parse("def mul(a, b): return a * b").body
        kept = [self.visit(part) for part in node.body if isinstance(part, ast.FunctionDef)]
        return ast.Module([*mul, *kept], [])

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        """A function loses its docstring and its annotations."""
        del node.body[0]
        node.returns = None
        for argument in node.args.args:
            argument.annotation = None
        return self.generic_visit(node)

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        """An f-string becomes "…%s…" % (…)."""
        template = ""
        values = []
        for part in node.values:
            if isinstance(part, ast.FormattedValue):
                template += "%s"
                values.append(part.value)
            else:
                template += ast.literal_eval(part)
        return ast.BinOp(ast.Constant(template), ast.Mod(), ast.Tuple(values, ast.Load()))


def calculator_source() -> str:
    """formulas.py in plain ASCII, with no docstrings, annotations or imports."""
    tree = ForCalculator().visit(ast.parse(source_text()))
    return ast.unparse(tree) + "\n"
