"""Pages as Chromium shows and prints them. These need Playwright, chromium and pdftotext."""

import re
import shutil
import subprocess

import pytest
from playwright.sync_api import sync_playwright

import gdlite
from gdlite.explain.lesson.examples import HOUSES
from gdlite.formulas import J
from gdlite.render.blocks import Exercise, Grid, Heading, Verdict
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
@pytest.mark.parametrize(
    "topic, count, language",
    [
        (None, 9, "en"),
        (None, 2, "zh-Hant"),
        ("minibatch,ideas,ideas", 12, "en"),  # the fullest pages
        ("rate,ideas,scaling,recall,valley,overfitting", 13, "zh-Hans"),
    ],
)
def test_each_version_has_whole_sheets_and_its_own_page_numbers(
    show, paper, topic, count, language
):
    gdlite.set_language(language)
    worksheet = gdlite.practice(topic=topic, count=count, versions=3, seed=3, cost="J")
    sides = ["".join(side.split()) for side in printed(show(worksheet), paper)]
    pages = worksheet.questions(on_paper=True)
    length = len(pages) // 3
    assert length % 2 == 0
    for i, (side, page) in enumerate(zip(sides, pages)):
        footer = "".join(page.footer.split())
        assert side.endswith(footer) and "--seed" not in side
        assert re.findall(r"\d+", footer) == [
            str(n) for n in (i // length + 1, i % length + 1, length)
        ]
        for exercise in (block for block in page.blocks if isinstance(block, Exercise)):
            assert "".join(exercise.blocks[0].text.split()) in side
    key = sides[len(pages)]
    assert key.startswith("".join(worksheet.key()[0].text.split())) and key.endswith("1")


@pytest.mark.parametrize("paper", PAPERS)
def test_no_small_table_of_a_key_is_split(show, paper):
    key = gdlite.practice(topic="batch,cost", count=30, seed=1).key()
    sides = printed(show(html_page(key)), paper)
    tables = [
        re.findall(r"(?m)^ *row +x +y.*\n((?:\s*\d+(?: +-?[\d./]+){3,}\n)*)", side)
        for side in sides
    ]
    lengths = [
        len(table.strip().replace("\n\n", "\n").splitlines()) for side in tables for table in side
    ]
    assert len(sides) > 5 and len(lengths) >= 30 and set(lengths) == {3}


def test_each_page_of_a_long_grid_of_answers_has_its_header(show):
    key = gdlite.practice(topic="epoch,ideas", count=2, versions=60, seed=1).key()
    for side in printed(show(html_page(key[:2])), "A4"):
        assert re.search(r"version +1 +2", side) and re.search(r"(?m)^ *(1|60) +\d+ +[A-D]$", side)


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


def dragging(page):
    """The figures with the point to drag, in view."""
    gallery = page.locator(".pictures:has(script)")
    gallery.locator(".spot").evaluate("spot => spot.scrollIntoView({block: 'center'})")
    return gallery


def on_screen(figure, x, y):
    """Where a point of a figure is on the screen, by the labels of its axes."""
    pixels = []
    for axis, value, offset in [("x", x, 0), ("y", y, 4)]:
        ticks = figure.locator(f".{axis}-tick").all()
        values = [float(tick.text_content().replace("−", "-")) for tick in ticks]
        places = [float(tick.get_attribute(axis)) - offset for tick in ticks]
        share = (value - values[0]) / (values[-1] - values[0])
        pixels.append(places[0] + share * (places[-1] - places[0]))
    box = figure.bounding_box()
    zoom = box["width"] / float(figure.get_attribute("width"))
    return box["x"] + zoom * pixels[0], box["y"] + zoom * pixels[1]


def corners(figure, kind):
    """The points of a mark, as x, y, x, y, … on the screen."""
    route = figure.locator(f".{kind} path").get_attribute("d")
    numbers = [float(number) for number in re.findall(r"-?[\d.]+", route.removesuffix("h0"))]
    box = figure.bounding_box()
    zoom = box["width"] / float(figure.get_attribute("width"))
    return [box["xy"[i % 2]] + zoom * number for i, number in enumerate(numbers)]


def shown_theta(gallery):
    """θ as the caption has it, after checking J, the point, the line and its errors against it."""
    caption = gallery.locator("p[data-frame]").inner_text()
    *theta, cost = map(float, re.findall(r"= (-?[\d.]+)", caption))
    assert cost == pytest.approx(J(theta, HOUSES.rows(), HOUSES.y), abs=0.051)
    houses, contours = gallery.locator(".figure").all()
    assert corners(contours, "spot") == pytest.approx(on_screen(contours, *theta), abs=1)
    bars = []
    for x, y in zip(*HOUSES):
        bars += [*on_screen(houses, x, y), *on_screen(houses, x, theta[0] + theta[1] * x)]
    assert corners(houses, "pairs") == pytest.approx(bars, abs=1)
    x1, y1, *_, x2, y2 = corners(houses, "line")
    on_line = [y1 + (y2 - y1) * (x - x1) / (x2 - x1) for x in bars[2::4]]
    assert on_line == pytest.approx(bars[3::4], abs=1)
    return theta


def test_the_dragged_point_has_the_cost_that_formulas_py_gives(show):
    page = show(gdlite.lesson())
    gallery = dragging(page)
    contours = gallery.locator(".figure").last
    page.mouse.move(*on_screen(contours, 360, 0))
    page.mouse.down()
    for theta0, theta1 in [(100, 0.5), (400, -0.3), (210, 0.2)]:
        page.mouse.move(*on_screen(contours, theta0, theta1), steps=3)
        assert shown_theta(gallery) == [
            pytest.approx(theta0, abs=2),
            pytest.approx(theta1, abs=0.011),
        ]
    page.mouse.up()
    before = shown_theta(gallery)
    assert J(before, HOUSES.rows(), HOUSES.y) < 300  # the task can be done
    page.mouse.move(*on_screen(contours, 100, 0))
    gallery.get_by_label("θ₀").press("ArrowRight")
    gallery.get_by_label("θ₁").press("ArrowLeft")
    assert shown_theta(gallery) == pytest.approx([before[0] + 2, before[1] - 0.01])


def test_in_a_notebook_each_copy_of_the_lesson_has_its_own_controls(show):
    page = show('<meta charset="utf-8">' + gdlite.lesson()._repr_html_() * 2)
    page.get_by_label("θ₀").first.press("ArrowLeft")
    page.get_by_label("Stochastic descent").first.check()
    assert [shown_theta(each) for each in page.locator(".pictures:has(script)").all()] == [
        [358, 0],
        [360, 0],
    ]
    assert [each.is_checked() for each in page.get_by_label("All three").all()] == [False, True]


def test_an_untrusted_notebook_keeps_the_lesson_s_tables_and_shows_no_dead_control(show):
    cell = re.sub(r"(?s)<(style|script)>.*?</\1>", "", gdlite.lesson()._repr_html_())
    page = show(f'<meta charset="utf-8">{cell}')
    words = page.inner_text("body")
    assert page.locator("input:visible").count() == 0 and "Try it:" not in words
    assert "trust this notebook" in words and "J after epoch" in words


def test_a_finger_drags_the_point_and_not_the_page(show):
    page = show(gdlite.lesson(), viewport=PHONE, has_touch=True, is_mobile=True)
    gallery = dragging(page)
    scrolled = page.evaluate("scrollY")
    screen = page.context.new_cdp_session(page)
    for kind, theta in [("Start", (360, 0)), ("Move", (300, 0.2)), ("Move", (150, 0.5))]:
        x, y = on_screen(gallery.locator(".figure").last, *theta)
        touch = {"type": f"touch{kind}", "touchPoints": [{"x": x, "y": y}]}
        screen.send("Input.dispatchTouchEvent", touch)
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert shown_theta(gallery) == pytest.approx([150, 0.5], rel=0.03)
    assert page.evaluate("scrollY") == scrolled


def test_the_rate_slider_opens_on_the_frame_shown_and_moves_both_figures(show):
    gallery = show(gdlite.lesson()).locator(".pictures:has-text('Learning rate α')")
    slider = gallery.locator("input")
    for key, rate in [("Shift", 0.55), ("Home", 0.003), ("ArrowRight", 0.01), ("End", 0.6)]:
        slider.press(key)
        shown = gallery.locator("[data-frame]:not([style*=none])").all()
        assert [part.get_attribute("data-frame") for part in shown] == [slider.input_value()] * 3
        assert f"α = {rate}," in shown[-1].inner_text()


def test_without_scripts_the_switches_work_and_no_dead_control_shows(show):
    page = show(gdlite.lesson(), java_script_enabled=False)
    assert page.locator("[type=range]:visible").count() == 0
    assert page.locator(".task:visible").count() == 2
    assert shown_theta(page.locator(".pictures:has(script)")) == [360, 0]
    for switch in page.locator(".switch").all():
        for label in switch.locator("label").all()[1:]:
            label.click()
            assert switch.locator("svg:visible").count() == 2
            assert label.inner_text() in switch.locator("svg:visible").first.text_content()


def test_paper_has_every_side_of_each_switch_and_no_task(show):
    words = " ".join(" ".join(printed(show(gdlite.lesson()), "A4")).split())
    for sentence in ["On the unscaled", "On the scaled", "makes 400 updates", "makes 80 updates"]:
        assert sentence in words
    assert "Try it:" not in words and "J = 5698.4" in words
