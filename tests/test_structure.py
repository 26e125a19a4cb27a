"""Imports stay within the standard library, and point one way."""

import ast
from graphlib import TopologicalSorter

from support import ROOT, python

LAYERS = ["formulas", "ground floor", "fitting", "exam", "", "cli", "__main__"]
TREES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): ast.parse(
        path.read_text("utf-8")
    )
    for path in (ROOT / "gdlite").rglob("*.py")
}


def imports(module):
    for node in ast.walk(TREES[module]):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in TREES else node.module for name in names)


def layer(module):
    name = f"{module}.".split(".")[1]
    return LAYERS.index(name if name in LAYERS else "ground floor")


def test_only_the_standard_library_is_imported():
    outside = {name for module in TREES for name in imports(module)} - set(TREES)
    assert "csv" in outside
    assert python("-I", "-S", "-c", f"import {', '.join(outside)}").stderr == b""


def test_imports_point_one_way_with_no_circle():
    graph = {module: set(imports(module)) & set(TREES) for module in TREES}
    assert len(list(TopologicalSorter(graph).static_order())) == len(graph)
    assert not [(a, b) for a in graph for b in graph[a] if layer(b) > layer(a)]
    assert not graph["gdlite.formulas"]


def test_only_the_console_prints_and_nothing_is_evaluated():
    users = {
        (module, node.id)
        for module, tree in TREES.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Name) and node.id in ("print", "eval", "exec")
    }
    assert users == {("gdlite.cli.console", "print")}
