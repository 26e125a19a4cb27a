"""Pages as Chromium shows and prints them. These need Playwright, chromium and pdftotext."""

import re
import shutil
import subprocess

import pytest
from playwright.sync_api import sync_playwright

import gdlite
from gdlite.render.blocks import Grid, Heading, Verdict
from gdlite.render.pages import html_page

PAPERS = ["A4", "Letter"]
PHONE = {"width": 360, "height": 700}


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def show(browser, tmp_path):
    """Open a result's report, or some HTML, from a file."""
    pages = []

    def opened(content, **options):
        path = tmp_path / "report.html"
        if isinstance(content, str):
            path.write_text(content, "utf-8")
        else:
            content.save(path)
        pages.append(browser.new_page(**options))
        pages[-1].goto(path.as_uri())
        return pages[-1]

    yield opened
    for page in pages:
        page.close()


def printed(page, paper):
    """The text on each sheet."""
    command = ["pdftotext", "-layout", "-enc", "UTF-8", "-", "-"]
    return subprocess.check_output(command, input=page.pdf(format=paper)).decode().split("\f")[:-1]


def table_page(columns, digits):
    rows = [[f"{i}{j:0{digits - 1}}" for j in range(columns)] for i in range(1, 5)]
    return rows, html_page([Heading("Table", level=1), Grid(rows[0], rows[1:])])


def wide_trace():
    x = [[101.5, 20.25, 3], [99.75, 31.5, 4], [120.25, 18.75, 9]]
    return gdlite.trace(x, [1234.5, 2345.25, 1999], rate="0.00001", steps=2)


def test_the_slider_moves_the_line_the_point_and_the_caption_together(show):
    def showing(page):
        shapes = page.locator("g[data-frame]:not([style*=none]) path").all()
        caption = page.locator("p[data-frame]:visible").inner_text()
        return [*(shape.get_attribute("d") for shape in shapes), caption]

    model = gdlite.fit([-1, 1], [2, 6], rate=0.5, steps=6)  # each step halves the way to (4, 2)
    page, plain = (show(model, java_script_enabled=on) for on in (True, False))
    last = showing(page)
    assert len(last) == 3 and last[2].startswith("Step 6 of 6") and showing(plain) == last
    assert not plain.locator("input").is_visible()

    slider = page.get_by_label("step")
    slider.press("Home")
    dots = re.findall("M[^M]+", page.locator("g.path path").nth(1).get_attribute("d"))
    lines = set()
    for step in range(4):
        line, spot, caption = showing(page)
        share = 1 - 0.5**step
        assert caption.startswith(f"Step {step} of 6") and spot.split("m")[0] + "h0" == dots[step]
        assert f"y = {4 * share:g} + {2 * share:g}·x" in caption
        lines.add(line)
        slider.press("ArrowRight")
    assert len(lines) == 4


def test_in_a_notebook_each_slider_moves_only_its_own_figures(show):
    cell = gdlite.fit(gdlite.example(), scale="standard", rate=0.3, steps=6)._repr_html_()
    page = show(f'<meta charset="utf-8">{cell}{cell}')
    page.locator("input").first.press("Home")
    captions = page.locator("p[data-frame]:visible").all_inner_texts()
    assert [caption[:6] for caption in captions] == ["Step 0", "Step 6"]


@pytest.mark.parametrize("trusted", [True, False])
def test_an_untrusted_notebook_shows_a_sentence_in_place_of_the_figures(show, trusted):
    cell = gdlite.fit(gdlite.example())._repr_html_()
    if not trusted:
        cell = re.sub("(?s)<style>.*?</style>", "", cell)
    page = show(f'<meta charset="utf-8">{cell}')
    words = page.inner_text("body")
    assert page.locator("svg:visible").count() == (5 if trusted else 0)
    assert ("trust this notebook" in words) != trusted
    assert ("equal cost" in words) == trusted and "210.56" in words


@pytest.mark.parametrize("paper", PAPERS)
def test_no_problem_is_split_and_each_version_starts_a_page(show, paper):
    worksheet = gdlite.practice(count=7, versions=3, seed=3)
    sheets = printed(show(worksheet), paper)
    key = next(i for i, sheet in enumerate(sheets) if sheet.strip().startswith("Worked key"))
    found = []
    for sheet in sheets[:key]:
        top, *problems = re.split(r"(?=Version \d, problem)", sheet)
        numbers = [tuple(map(int, re.findall(r"\d+", problem)[:2])) for problem in problems]
        version, first = numbers[0]
        assert {each for each, _ in numbers} == {version}
        assert (
            top.strip().startswith(f"Practice, version {version}")
            if first == 1
            else not top.strip()
        )
        for problem in problems:  # its answer line is on the same sheet, after room to work
            assert re.search(r"\n\n\n.*=\s+(\d+\s*)?$", problem)
        assert sheet.split()[-1].isdigit() and "--seed" not in sheet
        found += numbers
    assert found == [(version, number) for version in (1, 2, 3) for number in range(1, 8)]


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("columns, digits", [(40, 3), (20, 10), (9, 24)])
def test_no_column_is_lost_in_print(show, paper, columns, digits):
    rows, html = table_page(columns, digits)
    words = " ".join(printed(show(html), paper))
    assert {cell for row in rows for cell in row} <= set(words.split())


@pytest.mark.parametrize("paper", PAPERS)
def test_every_number_of_a_wide_working_is_printed(show, paper):
    page = show(wide_trace())
    numbers = [
        cell for cell in page.locator("td").all_inner_texts() if re.fullmatch(r"[-\d.]+", cell)
    ]
    assert len(numbers) > 60 and set(numbers) <= set(" ".join(printed(page, paper)).split())


def test_paper_has_no_slider_and_mentions_none(show):
    words = " ".join(printed(show(gdlite.fit(gdlite.example())), "A4"))
    assert "Contours" in words and "Drag" not in words and "slider" not in words


@pytest.mark.parametrize("screen", [360, 768])
def test_a_table_has_a_shadow_at_its_edge_only_if_it_does_not_fit(show, screen):
    grids = [Grid(["12345678"] * count, [["12345678"] * count]) for count in (1, 3, 4, 5, 8)]
    page = show(html_page([Heading("Tables"), *grids]), viewport={"width": screen, "height": 700})
    overflows, shadows = [], []
    for grid in page.locator(".grid").all():
        overflows.append(grid.evaluate("grid => grid.scrollWidth > grid.clientWidth"))
        shadows.append(grid.screenshot() != grid.screenshot(style=".grid { background: none }"))
    assert shadows == overflows and not overflows[0]
    assert screen > 360 or overflows[-1]


def test_on_a_phone_the_text_of_a_figure_can_be_read(show):
    page = show(gdlite.fit(gdlite.example()), viewport=PHONE)
    sizes = page.locator("svg text").evaluate_all(
        """texts => texts.map(text =>
            parseFloat(getComputedStyle(text).fontSize) * text.ownerSVGElement.getScreenCTM().a)"""
    )
    assert min(sizes) > 10.5


def test_verdicts_differ_in_sign_and_colour_and_their_reasons_wrap_on_a_phone(show):
    kinds = ["right", "wrong", "unchecked"]
    rows = [["gradient", Verdict(kind, kind), "It has a long reason. " * 9] for kind in kinds]
    page = show(html_page([Heading("Check"), Grid((), rows, left=3)]), viewport=PHONE)
    looks = page.locator(".verdict").evaluate_all(
        """cells => cells.map(cell =>
            [getComputedStyle(cell).backgroundColor, getComputedStyle(cell, '::before').content])"""
    )
    assert [len(set(column)) for column in zip(*looks)] == [3, 3]
    assert page.locator(".grid").evaluate("grid => grid.scrollWidth == grid.clientWidth")


@pytest.mark.parametrize("make", [wide_trace, gdlite.lesson], ids=["trace", "lesson"])
def test_on_a_phone_only_tables_scroll_sideways(show, make):
    page = show(make(), viewport=PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
