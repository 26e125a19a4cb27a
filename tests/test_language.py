"""Chinese in both scripts: choosing it, showing it, and keeping the numbers the same."""

import json
import re
import shlex

import pytest
from support import ROOT, python

import gdlite
from gdlite.common.language import standard_name
from gdlite.exam.slips import Slip
from gdlite.explain.slips import slip_name

CHINESE = ["zh-Hans", "zh-Hant"]
BUGGY = "def cost(x, y, w, b):\n    return sum(w * u + b - v for u, v in zip(x, y)) ** 2 / len(x)\n"
COMMANDS = [
    "formulas",
    "fit --example --degree 2 --predict 200",
    "fit --example --rate 1",
    "fit --example --method minibatch --steps 3 --scale none",
    "compare --example --method batch,stochastic --epochs 2",
    'trace --points "1,1 2,2 3,3" --rate 0.1 --derive --answer 0.2,0.43',
    'trace --points "1,2 2,3 3,5" --method normal',
    "minimize x^4-3x^2+x --start 2 --rate 0.02 --steps 9",
    "minimize x^2+4y^2 --start 4,1 --rate exact",
    "practice --count 21 --seed 1 --versions 2",
    "check -",
    "fit nowhere.csv",
    "fit --colour",
    "--help",
    "check --help",
]
# Three English words in a row, with one that no name, flag or line of code has.
ENGLISH = re.compile(r"[A-Za-z]+ (the|is|a|of|to|and|at|with) [a-z]+")


@pytest.mark.parametrize(
    "name, language",
    [
        *[(name, "zh-Hans") for name in ["zh", "zh_CN.UTF-8", "zh-hans", "zh-Hans-HK", "zh_SG"]],
        *[(name, "zh-Hant") for name in ["zh_TW", "zh-HK", "ZH-HANT", "zh_TW.Big5"]],
        ("Chinese (Simplified)_China.936", "zh-Hans"),
        ("Chinese (Traditional)_Taiwan.950", "zh-Hant"),
        ("en_GB.UTF-8", "en"),
        ("fr", None),
    ],
)
def test_names_of_languages(name, language):
    assert standard_name(name) == language


@pytest.mark.parametrize("language", CHINESE)
@pytest.mark.parametrize("command", COMMANDS)
def test_no_english_sentence_is_left_and_the_status_is_the_same(cli, command, language):
    english = cli(*shlex.split(command), stdin=BUGGY)
    status, out, err = cli(*shlex.split(command), "--lang", language, stdin=BUGGY)
    assert ENGLISH.search(english[1] + english[2]) or command.startswith("fit --")
    assert status == english[0] and not ENGLISH.search(re.sub("│.*", "", out + err))
    assert re.search("[\u4e00-\u9fff]", out + err)


def without_prose(value):
    if isinstance(value, dict):
        prose = ("notes", "question", "choices", "working")
        return {key: key in prose or without_prose(item) for key, item in value.items()}
    return [without_prose(item) for item in value] if isinstance(value, list) else value


@pytest.mark.parametrize("command", COMMANDS[:11])
def test_json_is_the_same_in_every_language(cli, command):
    results = [
        without_prose(cli(*shlex.split(command), "--json", "--lang", name, stdin=BUGGY)[1])
        for name in ["en", *CHINESE]
    ]
    assert results[0] and results[0] == results[1] == results[2]


@pytest.mark.parametrize(
    "environment, word",
    [
        ({"GDLITE_LANG": "zh", "LANG": "zh_TW"}, "学习率"),
        ({"GDLITE_LANG": "", "LANGUAGE": "", "LC_ALL": "zh_TW.UTF-8"}, "學習率"),
        ({"GDLITE_LANG": "", "LANGUAGE": "", "LC_ALL": "fr_FR.UTF-8"}, "Rate"),
    ],
)
def test_the_environment_chooses_the_language(environment, word):
    assert word in python("-m", "gdlite", "fit", "--example", **environment).stdout.decode()


@pytest.mark.parametrize(
    "language, encoding, word",
    [
        ("zh-Hans", "gbk", "学习率"),
        ("zh-Hant", "gbk", "學習率"),
        ("zh-Hant", "big5", "學習率"),
        ("zh-Hans", "cp1252", "the rate"),
        ("zh-Hant", "ascii", "the rate"),
    ],
)
def test_a_console_gets_what_it_can_show(language, encoding, word):
    run = python("-m", "gdlite", "formulas", "--lang", language, PYTHONIOENCODING=encoding)
    text = run.stdout.decode(encoding)
    assert word in text.lower() and ("θ" in text) == (word != "the rate")
    assert text.count("?") == (11 if word == "the rate" else 0)  # the English lesson's questions


def test_a_report_is_in_chinese_even_where_the_console_is_not(tmp_path):
    command = ["-m", "gdlite", "fit", "--example", "--lang", "zh", "--report", tmp_path / "a.html"]
    assert b"invented" in python(*command, PYTHONIOENCODING="ascii").stdout
    page = (tmp_path / "a.html").read_text("utf-8")
    assert '<html lang="zh-Hans">' in page and "invented" not in page


@pytest.mark.parametrize("folder, encodings", [("zh_Hans", ["gbk"]), ("zh_Hant", ["gbk", "big5"])])
def test_old_consoles_have_every_chinese_character_that_is_used(folder, encodings):
    catalogue = (ROOT / f"gdlite/locale/{folder}/LC_MESSAGES/gdlite.po").read_text("utf-8")
    characters = "".join(set(re.findall("[\u3000-\u9fff\uff00-\uffef]", catalogue)))
    assert len(characters) > 300
    for encoding in encodings:
        assert characters.encode(encoding).decode(encoding) == characters


def test_the_library_speaks_what_it_is_set_to():
    gdlite.set_language("zh_TW")
    model = gdlite.fit(gdlite.example())
    assert "學習率" in model._repr_html_() and json.dumps(model.as_json())
    gdlite.set_language("en")
    assert model.notes == ["The example data is invented."]
    with pytest.raises(ValueError, match="zh-Hans"):
        gdlite.set_language("fr")


@pytest.mark.parametrize("language", CHINESE)
def test_each_slip_has_a_chinese_name_beside_its_key(language):
    sources = "".join(path.read_text("utf-8") for path in (ROOT / "gdlite").rglob("*.py"))
    keys = set(re.findall(r'Slip\("([a-z-]+)"', sources))
    gdlite.set_language(language)
    names = [slip_name(Slip(key)) for key in keys]
    assert (
        len({re.fullmatch(r"[a-z-]+（(.*[\u4e00-\u9fff].*)）", name)[1] for name in names})
        == len(keys)
        > 20
    )
