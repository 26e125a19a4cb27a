"""The command line, on ordinary and on restricted machines."""

import os
import runpy
import shlex
import shutil
import subprocess
import sys
import zipfile

import pytest
from support import ROOT, python

from gdlite.cli import main, terminal
from gdlite.cli.flags import COMMANDS
from gdlite.render.widths import width

EVERY_COMMAND = [
    "fit --example --degree 2 --predict 200",
    "fit --example --rate 1",
    "trace --example --rate 0.1 --scale standard --answer 1,2",
    "trace --example --method normal",
    "minimize x^2+y^2 --start -1,2 --rate 0.1",
    "minimize -x^2+x^4 --start -1/2 --rate 0.1",
    "compare --example --rate 1e-5,1 --steps 9",
    "practice --count 12 --seed 1",
    "formulas",
    "check gdlite/formulas.py",
    "minimize x^2+4y^2 --start 4,1 --rate exact",
    "trace --example --steps 0 --derive",
]
LOCKED = """
import runpy, sys
def guard(event, arguments):
    writes = event == "open" and any(letter in str(arguments[1]) for letter in "wxa+")
    if writes or event.startswith(("socket", "subprocess", "tempfile", "os.mkdir", "os.system")):
        raise SystemError(event)
sys.addaudithook(guard)
runpy.run_module("gdlite", run_name="__main__")
"""


def test_json_has_the_contract_s_keys(cli):
    status, result, err = cli("fit", "-", "--predict", "-1", "--json", stdin="x,y\n1,3\n2,5\n")
    keys = "status theta scaled_theta features rows steps cost r_squared predictions max_rate notes"
    assert (status, err) == (0, "") and set(keys.split()) <= set(result)
    assert result["predictions"] == pytest.approx([-1])
    status, result, _ = cli("fit", "--example", "--rate", "1e100", "--json")
    assert (status, result["status"], result["theta"]) == (1, "diverged", None)
    status, result, _ = cli(
        "trace", "--points", "1,1", "--rate", "1/3", "--answer", "0,0", "--json"
    )
    assert (status, result["trace"][1]["theta"], result["correct"]) == (1, ["1/3", "1/3"], False)


@pytest.mark.parametrize(
    "command, message",
    [
        ("fit", "--example"),
        ("fit nowhere.csv", "nowhere.csv"),
        ("fit --example --points 1,2", "one table"),
        ("fit --example --rate 1e999999999", "--rate"),
        ("fit --example --degree two", "--degree"),
        ("fit --example --predict 1,2", "--predict"),
        ("fit --example --start 1,2,3", "--start"),
        ("fit --example --report out.pdf", ".html"),
        ("fit --example --report nowhere/out.html", "cannot write"),
        ("fit --example --colour", "--help"),
        ("compare --example", "--degree"),
        ("practice --count 1001", "limit"),
        ("practice --topic trees", "hypothesis"),
        ("bundle out.zip", ".pyz"),
        ("fit --example --rate 0.1 --rate 0.2", "twice"),
        ("fit --example --rate", "needs a value"),
        ("fit --example=yes", "takes no value"),
        ("fit a.csv b.csv", "b.csv"),
        ("fit --example --rate exact", "trace"),
        ("fit --example --lang fr", "zh-Hant"),
        ("minimize", "FORMULA"),
        ("plot", "minimize"),
        ("formulas --blank mine.txt", ".py"),
    ],
)
def test_bad_input_gets_one_message(cli, command, message):
    status, out, err = cli(*command.split())
    assert (status, out, err.count("\n")) == (2, "", 1) and message in err


def test_the_summary_fits_one_screen(cli):
    lines = cli("fit", "--example", "--predict", "200")[1].splitlines()
    assert len(lines) <= 30 and max(map(len, lines)) <= 80


def test_tables_stay_aligned_with_chinese_names(cli):
    out = cli("fit", "-", stdin="广告费,点击量\n1,3\n2,5\n4,8\n")[1]
    rows = [line for line in out.splitlines() if line.startswith(("  θ", "  J "))]
    assert len(rows) == 3 and len(set(map(width, rows))) == 1


def test_progress_shows_on_a_terminal_and_ctrl_c_ends_cleanly(cli, monkeypatch):
    clock = iter(range(0, 100, 2))

    def tick():
        if (now := next(clock)) > 50:
            raise KeyboardInterrupt
        return now

    monkeypatch.setattr(terminal, "time", type("Clock", (), {"monotonic": tick}))
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    status, out, err = cli("fit", "--example", "--steps", "1000000")
    assert (status, out) == (130, "") and "of 1,000,000" in err and "interrupted" in err


@pytest.fixture(scope="module")
def copies(tmp_path_factory):
    folder = tmp_path_factory.mktemp("copies")
    shutil.copytree(ROOT / "gdlite", folder / "gdlite")
    assert python("-m", "gdlite", "bundle", folder / "gdlite.pyz").returncode == 0
    return folder


@pytest.mark.parametrize("command", EVERY_COMMAND)
def test_every_command_runs_locked_down_and_from_the_bundle(copies, command):
    options = {"cwd": copies, "stdin": b"?\n" * 12, "HOME": "/nowhere", "TMPDIR": "/nowhere"}
    locked = python("-S", "-B", "-c", LOCKED, *command.split(), **options)
    bundled = python("-S", "gdlite.pyz", *command.split(), **options)
    assert locked.stderr == bundled.stderr == b"" and locked.stdout == bundled.stdout != b""


def test_the_bundle_holds_the_whole_source_and_bundles_itself(copies, tmp_path):
    assert python(copies / "gdlite.pyz", "bundle", "again.pyz", cwd=tmp_path).returncode == 0
    with zipfile.ZipFile(tmp_path / "again.pyz") as bundle:
        for path in (ROOT / "gdlite").rglob("*.py"):
            assert bundle.read(path.relative_to(ROOT).as_posix()) == path.read_bytes()
    run = python("-S", "again.pyz", "fit", "--example", "--lang", "zh", cwd=tmp_path)
    assert "学习率" in run.stdout.decode()


@pytest.mark.skipif(os.name == "nt", reason="Windows has no mode for it")
def test_the_bundle_is_executable(copies):
    run = subprocess.run([copies / "gdlite.pyz", "--version"], capture_output=True)
    assert run.stdout.startswith(b"gdlite 3.")


def test_the_calculator_file_is_small_and_computes_the_formulas(cli, tmp_path):
    assert cli("bundle", "calc.py")[0] == 0
    source = (tmp_path / "calc.py").read_bytes()
    assert len(source) <= 4000 and source.isascii()
    assert not [word for word in (b"import", b'"""', b"->", b"Vector", b"f'") if word in source]
    calc = runpy.run_path(str(tmp_path / "calc.py"))
    assert calc["line_step"](0, 0, [1, 2, 3], [1, 2, 3], 0.1) == pytest.approx([1 / 5, 7 / 15])
    with pytest.raises(ValueError, match="3 and 2"):
        calc["J"]([0], [[1], [2], [3]], [1, 2])


@pytest.mark.parametrize("command", ["bundle mine.py", "formulas --blank mine.py"])
def test_code_is_never_overwritten(cli, tmp_path, command):
    (tmp_path / "mine.py").write_text("mine")
    assert cli(*command.split())[0] == 2
    assert (tmp_path / "mine.py").read_text() == "mine"


@pytest.mark.parametrize(
    "options, idle",
    [
        ("--method normal --epochs 3 --start 1,1 --decay 1", ["--decay", "--start", "--epochs"]),
        ("--order shuffle --batch-size 2 --seed 3", ["--order", "--batch-size", "--seed"]),
        ("--method stochastic --order listed --seed 3", ["--seed"]),
        ("--method minibatch --order random --batch-size 2 --seed 3", []),
        ("--encoding gbk --header 1", ["--encoding", "--header"]),
    ],
)
def test_options_with_no_effect_are_named_as_typed(cli, options, idle):
    notes = cli("fit", "--example", *options.split(), "--json")[1]["notes"]
    assert sorted(note.split()[0] for note in notes if "no effect" in note) == sorted(idle)


def test_ascii_spells_every_symbol_whatever_the_console(cli):
    out = cli("trace", "--points", "1,1 2,2", "--rate", "0.1", "--derive", "--ascii")[1]
    assert out.isascii() and "theta1 := theta1 - alpha" in out


@pytest.mark.parametrize("encoding", ["ascii", "gbk"])
def test_plain_consoles_get_readable_ascii(encoding):
    for command in [*EVERY_COMMAND, "trace --help"]:
        run = python("-m", "gdlite", *command.split(), stdin=b"?\n" * 12, PYTHONIOENCODING=encoding)
        text = run.stdout.decode("ascii")
        assert not run.stderr and "\\" not in text
        assert "?" not in text or command.startswith(("practice", "formulas"))  # which ask


@pytest.mark.parametrize("command", COMMANDS)
def test_help_ends_with_an_example_that_runs(cli, tmp_path, command):
    shutil.copy(ROOT / "gdlite/formulas.py", tmp_path / "ex1.py")
    example = cli(command, "--help")[1].splitlines()[-1]
    _, *arguments = shlex.split(example)
    assert arguments[0] == command and cli(*arguments, "--json")[0] == 0


def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "gdlite", "formulas"]
    run = subprocess.run(command, cwd=ROOT, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (run.returncode, run.stderr) == (0, b"")


def test_an_abbreviated_flag_does_what_the_whole_one_does(cli):
    fit = ["fit", "--example"]
    assert cli(*fit, "--la", "zh") == cli(*fit, "--lang", "zh") != cli(*fit)
    assert cli(*fit, "--asc") == cli(*fit, "--ascii") != cli(*fit)


@pytest.mark.parametrize("command", ["fit", "check"])
def test_a_closed_standard_input_is_bad_input(command, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", None)
    assert main([command, "-"]) == 2
    assert "standard input is closed" in capsys.readouterr().err


def test_the_first_known_language_of_a_list_is_spoken():
    run = python("-m", "gdlite", "--help", GDLITE_LANG="", LANGUAGE="fr:zh_TW:en")
    assert "梯度" in run.stdout.decode()
