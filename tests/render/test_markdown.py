import re
from html import unescape
from urllib.parse import unquote

from hypothesis import given
from hypothesis import strategies as st

from gdlite import example, fit, lesson, practice
from gdlite.render.blocks import Grid, Lines, named_figures
from gdlite.render.markdown import markdown


def links(path):
    return [unquote(link) for link in re.findall(r"!\[.*\]\((\S+)\)", path.read_text("utf-8"))]


def test_figures_are_files_beside_the_report_and_named_after_it(tmp_path):
    model = fit(example())
    report = tmp_path / "my 报告 (1).md"
    model.save(report)
    expected = {f"my 报告 (1)-{name}.svg": figure.svg() for name, figure in model.figures.items()}
    assert links(report) == list(expected) and "data:" not in report.read_text("utf-8")
    assert {path.name: path.read_text("utf-8") for path in tmp_path.glob("*.svg")} == expected


def test_no_figure_of_the_lesson_overwrites_another(tmp_path):
    lesson().save(tmp_path / "lesson.md")
    files = [(tmp_path / link).read_text("utf-8") for link in links(tmp_path / "lesson.md")]
    assert files == [figure.svg() for name, figure in named_figures(lesson().report())]


def test_markdown_has_no_slider_and_mentions_none(tmp_path):
    fit(example()).save(tmp_path / "report.md")
    assert "slider" not in (tmp_path / "report.md").read_text("utf-8")


def test_a_table_keeps_its_columns_and_their_alignment():
    assert markdown([Grid(["term", "θ"], [["a|b", "1.5"]], left=1)], "").split("\n") == [
        "| term | θ |",
        "| :-- | --: |",
        r"| a\|b | 1.5 |",
        "",
    ]


@given(st.text(r"\`*_[]()<>&|#~$!a", min_size=1))
def test_text_reads_back_as_itself_with_no_sign_left_active(words):
    written = markdown([words], "").strip()
    assert unescape(re.sub(r"\\(.)", r"\1", written)) == words
    assert not set(re.sub(r"\\.", "", written)) & set(r"\`*_[]<>|#~$")


def test_backticks_cannot_close_a_fence():
    assert markdown([Lines(["````", "x"])], "") == "`````\n````\nx\n`````\n"


def test_each_problem_of_a_worksheet_has_a_line_for_its_answer():
    page = markdown(practice(topic="cost,ideas", count=4, versions=2, seed=1).questions(), "")
    answer_lines = re.findall(r"(<br>\n\n)?.*([=:]) (?:\\_){30}\n", page)
    assert answer_lines == [("<br>\n\n", "="), ("", ":")] * 4
    assert page.count("break-before: page") == 4
