"""The manual and the examples say what gdlite really does."""

import doctest
import re
import shlex
import shutil

import pytest
from support import ROOT, python

from gdlite import limits
from gdlite.cli.itself import Formulas

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, kind):
    return re.findall(rf"(?ms)^```{kind}\n(.*?)^```", page.read_text("utf-8"))


def run(command, folder):
    pattern = r'(?:echo "(.*)" \| )?(?:PYTHONIOENCODING=(\w+) )?(gdlite|python) (.*)'
    typed, encoding, program, arguments = re.fullmatch(pattern, command).groups()
    arguments = ["-m", "gdlite"] * (program == "gdlite") + shlex.split(arguments)
    environment = {"PYTHONPATH": str(ROOT), "PYTHONIOENCODING": encoding or "utf-8"}
    return python(*arguments, cwd=folder, stdin=(typed or "").encode(), **environment)


def steady(text):
    """Without the count of updates to the last bit, which depends on how a Python sums floats."""
    return re.sub(r"(after|--steps) \d+", r"\1 N", text)


@each_page
def test_commands_print_what_is_shown(page, tmp_path):
    for block in blocks(page, "console"):
        for command, shown in re.findall(r"(?ms)^\$ (.*?)\n(.*?)(?=^\$ |\Z)", block):
            pattern = "(?s:.*)".join(map(re.escape, re.split(r"(?m)^\.\.\.\n", steady(shown))))
            assert re.fullmatch(pattern, steady(run(command, tmp_path).stdout.decode())), command
    for command in re.findall(r"`(gdlite [a-z]+[^`]*)`", page.read_text("utf-8")):
        result = run(command, tmp_path)
        assert result.stdout and not result.stderr, command


@each_page
def test_snippets_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    test = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page.name, "", 0
    )
    assert doctest.DocTestRunner().run(test).failed == 0


@each_page
def test_links_lead_somewhere(page):
    for target in re.findall(r'(?:\]\(|src=")([^)"#]+)', page.read_text("utf-8")):
        assert (page.parent / target).exists(), target


def test_the_sheet_matches_the_code():
    sheet = (ROOT / "docs/formulas.md").read_text("utf-8")
    rows = re.findall(r"(?m)^\| (\d+) \| .*? \| (.*?) \| `(\w+)`", sheet)
    entries = Formulas().entries
    assert rows == [(str(e["number"]), e["formula"], e["function"]) for e in entries]
    assert [entry["number"] for entry in entries] == list(range(1, 13))
    source = (ROOT / "gdlite/formulas.py").read_text("utf-8").splitlines()
    assert all(source[entry["line"] - 1].strip() == entry["code"][0] for entry in entries)


def test_the_readme_quotes_the_real_code():
    quoted = re.findall(r"def (\w+).*\n((?:    .*\n)+)", blocks(PAGES[0], "python")[0])
    code = {entry["function"]: entry["code"] for entry in Formulas().entries}
    assert len(quoted) == 3
    for name, body in quoted:
        assert [line[4:] for line in body.splitlines()] == [c.split("  #")[0] for c in code[name]]


def test_the_manual_states_every_limit():
    section = (ROOT / "docs/reference.md").read_text("utf-8").partition("## Limits")[2]
    values = [f"{value:,}" for name, value in vars(limits).items() if name.isupper()]
    assert re.findall(r"\| ([\d,e+]+) \|", section) == values


@pytest.mark.parametrize(
    "script, words, figures",
    [("note1", "3/2  7/12    7/3", 6), ("note2", "about 512 clicks", 5), ("line", "2.000x", 0)],
)
def test_the_examples_run_with_nothing_installed(tmp_path, script, words, figures):
    result = python("-S", ROOT / f"examples/{script}.py", cwd=tmp_path, PYTHONIOENCODING="ascii")
    assert words in result.stdout.decode() and not result.stderr
    assert len(list(tmp_path.glob("figures/*.svg"))) == figures


def test_a_line_needs_only_the_formulas(tmp_path):
    for path in ("gdlite/formulas.py", "examples/line.py"):
        shutil.copy(ROOT / path, tmp_path)
    assert b"h(10) = 21.000" in python("-S", "line.py", cwd=tmp_path).stdout
