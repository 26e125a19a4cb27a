"""The manual and the examples say what gdlite really does."""

import doctest
import re
import shlex
import shutil

import pytest
from support import ROOT, python

import gdlite
from gdlite.cli.flags import VALUES
from gdlite.common import limits

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
ENTRIES = gdlite.lesson().as_json()["formulas"]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, kind):
    return re.findall(rf"(?ms)^```{kind}\n(.*?)^```", page.read_text("utf-8"))


def run(command, folder):
    pattern = r'(?:echo "?(.*?)"? \| )?(gdlite|python) (.*)'
    typed, program, arguments = re.fullmatch(pattern, command).groups()
    arguments = shlex.split(arguments)
    if program == "gdlite":
        arguments = ["-m", "gdlite", *arguments]
    result = python(*arguments, cwd=folder, stdin=(typed or "").encode(), PYTHONPATH=str(ROOT))
    return result.stdout.decode().replace("\r\n", "\n"), result.stderr.decode()


def steady(text):
    """Without the count of updates to the last bit, which depends on how a Python sums floats."""
    return re.sub(r"(after|--steps) \d+|\d+ 次更新|\d+\.\d kB", "N", text)


@each_page
def test_commands_print_what_is_shown(page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    for block in blocks(page, "console"):
        for command, shown in re.findall(r"(?ms)^\$ (.*?)\n(.*?)(?=^\$ |\Z)", block):
            parts = re.split(r"(?m)^\.\.\.\n", steady(shown))
            printed = steady("".join(run(command, tmp_path)))
            assert re.fullmatch("(?s:.*)".join(map(re.escape, parts)), printed), (command, printed)
    for command in re.findall(r"`(gdlite [a-z]+[^`]*)`", page.read_text("utf-8")):
        out, err = run(command, tmp_path)
        assert out and not err, command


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
    entries = ENTRIES
    assert rows == [(str(e["number"]), e["formula"], e["function"]) for e in entries]
    assert [entry["number"] for entry in entries] == list(range(1, 13))
    source = (ROOT / "gdlite/formulas.py").read_text("utf-8").splitlines()
    assert all(source[entry["line"] - 1].strip() == entry["code"][0] for entry in entries)


def test_the_readme_quotes_the_real_code():
    quoted = re.findall(r"def (\w+).*\n((?:    .*\n)+)", blocks(PAGES[0], "python")[0])
    code = {entry["function"]: entry["code"] for entry in ENTRIES}
    assert len(quoted) == 3
    for name, body in quoted:
        assert [line[4:] for line in body.splitlines()] == [c.split("  #")[0] for c in code[name]]


def test_the_manual_states_every_limit():
    section = (ROOT / "docs/reference.md").read_text("utf-8").partition("## Limits")[2]
    values = [f"{value:,}" for name, value in vars(limits).items() if name.isupper()]
    assert re.findall(r"\| ([\d,e+]+) \|", section) == values


def test_the_manual_names_every_flag():
    manual = "".join(page.read_text("utf-8") for page in PAGES if "guide" not in page.name)
    assert [flag for flag in VALUES if f"--{flag}" not in manual] == []


@pytest.mark.parametrize("script", ["zh-Hans", "zh-Hant"])
def test_each_guide_has_the_twelve_formulas(script):
    guide = (ROOT / f"docs/guide.{script}.md").read_text("utf-8")
    assert all(entry["formula"].split(", ")[0] in guide for entry in ENTRIES)


@pytest.mark.parametrize(
    "script, words, files",
    [
        ("note1", "3/2  7/12    7/3", 0),
        ("note2", "about 512 clicks", 0),
        ("line", "1.000 + 2.000x", 0),
        ("three_descents", "batch: h(x) = 212.4 + 1.503x", 0),
        ("figures", "three-descents.svg", 29),
    ],
)
def test_the_examples_run_with_nothing_installed(tmp_path, script, words, files):
    result = python("-S", ROOT / f"examples/{script}.py", cwd=tmp_path, PYTHONIOENCODING="ascii")
    assert words in result.stdout.decode() and not result.stderr
    assert len(list(tmp_path.rglob("*.*"))) == files


def test_a_line_needs_only_the_formulas(tmp_path):
    for path in ("gdlite/formulas.py", "examples/line.py"):
        shutil.copy(ROOT / path, tmp_path)
    assert b"h(10) = 21.000" in python("-S", "line.py", cwd=tmp_path).stdout
