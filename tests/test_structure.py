"""The rules of the design: imports point one way, numbers know no words, and lines stay plain."""

import ast
from graphlib import TopologicalSorter

import pytest
from support import ROOT, python

PACKAGE = ROOT / "gdlite"
# Each part may import those before it. "" is the package's own __init__.py.
LAYERS = ["formulas", "training", "common", "render", "tables", "symbolic", "fitting", "exam"]
LAYERS += ["checking", "explain", "library", "", "cli", "__main__"]
NUMERIC = ["fitting", "symbolic", "exam", "checking"]
TREES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): ast.parse(
        path.read_text("utf-8")
    )
    for path in PACKAGE.rglob("*.py")
}


def imports(module):
    for node in ast.walk(TREES[module]):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in TREES else node.module for name in names)


def part_of(module):
    return f"{module}.".split(".")[1]


def nodes(kind):
    return [(m, node) for m, tree in TREES.items() for node in ast.walk(tree) if type(node) is kind]


def calls(*names):
    return [(m, call) for m, call in nodes(ast.Call) if getattr(call.func, "id", "") in names]


def test_only_the_standard_library_is_imported():
    outside = {name for module in TREES for name in imports(module)} - set(TREES)
    assert "csv" in outside
    assert python("-I", "-S", "-c", f"import {', '.join(outside)}").stderr == b""


def test_imports_point_one_way_with_no_circle():
    graph = {module: set(imports(module)) & set(TREES) for module in TREES}
    assert len(list(TopologicalSorter(graph).static_order())) == len(graph)
    rank = {module: LAYERS.index(part_of(module)) for module in graph}
    assert not [(a, b) for a in graph for b in graph[a] if rank[b] > rank[a]]
    assert not graph["gdlite.formulas"] and graph["gdlite.training"] == {"gdlite.formulas"}


def test_numbers_know_no_words():
    for module in TREES:
        if part_of(module) in NUMERIC:
            assert not [name for name in imports(module) if ".render" in name], module
    errors = [call for _, call in calls("ValueError", "TypeError")]
    in_errors = {node for call in errors for node in ast.walk(call)}
    worded = [call for module, call in calls("_", "ngettext") if part_of(module) == "fitting"]
    assert worded and set(worded) <= in_errors


def test_the_renderer_knows_no_regression():
    used = {name for m in TREES if part_of(m) == "render" for name in imports(m) if name in TREES}
    assert {part_of(name) for name in used} == {"render", "common"}


def test_only_the_terminal_prints_and_only_check_runs_code():
    users = {(module, call.func.id) for module, call in calls("print", "eval", "exec")}
    assert users == {("gdlite.cli.terminal", "print"), ("gdlite.checking.program", "exec")}


def test_every_sentence_is_one_whole_template():
    for module, call in calls("_", "note", "ngettext"):
        assert isinstance(call.args[0], ast.Constant) or module == "gdlite.common.language", module
    for module, call in calls("ValueError", "TypeError"):
        is_untranslated = isinstance(call.args[0], ast.Constant)
        assert not is_untranslated or module == "gdlite.training", module  # which stands alone


def test_no_value_is_multiplied_by_a_condition():
    for module, product in nodes(ast.BinOp):
        if isinstance(product.op, ast.Mult):
            for side in (product.left, product.right):
                assert not isinstance(side, (ast.Compare, ast.BoolOp)), module
                assert getattr(getattr(side, "func", None), "id", "") != "bool", module


def test_nothing_is_worked_out_on_the_sly():
    assert not [module for module, name in nodes(ast.Name) if name.id == "cached_property"]


def test_the_two_files_to_learn_from_stand_alone_at_the_top():
    names = {path.stem for path in PACKAGE.glob("*.py")}
    assert names == {"__init__", "__main__", "formulas", "training"}


@pytest.mark.parametrize("folder", ["tables", "fitting", "exam", "checking"])
def test_a_large_folder_lists_its_files(folder):
    for path in (PACKAGE / folder).glob("[a-z]*.py"):
        assert path.stem in ast.get_docstring(TREES[f"gdlite.{folder}"])


def test_files_are_short_and_their_lines_are_plain():
    lines = [len(path.read_text("utf-8").splitlines()) for path in PACKAGE.rglob("*.py")]
    node_count = sum(1 for tree in TREES.values() for node in ast.walk(tree))
    assert max(lines) <= 400 and node_count / sum(lines) < 7.5


def test_the_examples_use_only_public_names():
    for path in (ROOT / "examples").glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom):
                assert node.module in (
                    "pathlib",
                    "fractions",
                    "formulas",
                    "gdlite.formulas",
                    "gdlite.training",
                )
