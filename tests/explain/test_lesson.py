"""The lesson against the numbers of the two notes, and against independent calculations."""

import re
import statistics
from fractions import Fraction

import pytest
from render.drawings import Drawing
from support import ROOT, least_squares, misses, polynomial_rows, python, updated

from gdlite import example, lesson
from gdlite.common.language import speaking
from gdlite.render.blocks import Aside, Gallery, Grid, Heading, Lines, Listing, Remark, unswitched
from gdlite.render.pages import html_page
from gdlite.render.text import text

SLOPES = [0, 0.5, 1, 1.5, 2]
COSTS = [Fraction(7, 3), Fraction(7, 12), 0, Fraction(7, 12), Fraction(7, 3)]
GUESSES = [(800, -1.5), (360, 0), (220, 0.13)]
K = [61, 53, 59, 16, 30, 21, 85, 31, 51, 10]
THREE_ROWS, THREE_Y = [[1, 1], [1, 2], [1, 3]], [1, 2, 3]
SPENDING, CLICKS = example().columns[0], example().y
MU, SIGMA = statistics.mean(SPENDING), statistics.pstdev(SPENDING)
Z = [(x - MU) / SIGMA for x in SPENDING]


@pytest.fixture(scope="module")
def blocks():
    with speaking("en"):
        return lesson().document()


@pytest.fixture(scope="module")
def words(blocks):
    return " ".join(text(blocks).split())


@pytest.fixture(scope="module")
def drawings():
    with speaking("en"):
        return {name: Drawing(figure) for name, figure in lesson().figures.items()}


def table(blocks, *header):
    (grid,) = [block for block in blocks if isinstance(block, Grid) and (*block.header,) == header]
    return [list(row) for row in grid.rows]


def column(rows, j):
    return [Fraction(row[j]) for row in rows]


def cost(theta, x, y):
    errors = misses(theta, polynomial_rows(x, len(theta) - 1), y)
    return float(sum(error**2 for error in errors)) / (2 * len(y))


def batch_run(x, alpha, count=40):
    """Each θ of batch descent on the advertisements, and its J."""
    path = [(0.0, 0.0)]
    for _ in range(count):
        a, b = path[-1]
        errors = [a + b * u - y for u, y in zip(x, CLICKS)]
        slopes = statistics.mean(errors), statistics.mean(e * u for e, u in zip(errors, x))
        path.append((a - alpha * slopes[0], b - alpha * slopes[1]))
    return path, [cost(theta, x, CLICKS) for theta in path]


def test_the_five_slopes_and_their_costs(blocks, drawings):
    rows = table(blocks, "θ₁", "errors", "J", "E")
    assert (column(rows, 0), column(rows, 2)) == (SLOPES, COSTS)
    assert column(rows, 3) == [3 * J for J in COSTS]
    for slope, row in zip(SLOPES, rows):
        assert [float(error) for error in row[1].split(",")] == [(slope - 1) * x for x in (1, 2, 3)]
    lines, parabola = drawings["candidates"], drawings["parabola"]
    for slope, line in zip(SLOPES, lines.lines("line")):
        assert all(lines.is_on(point, lambda x, slope=slope: slope * x) for point in line)
    assert parabola.dots("spot") == [parabola.at([point]) for point in zip(SLOPES, COSTS)]


def test_the_three_tangents(blocks, drawings):
    slopes = [0, Fraction(7, 3), Fraction(14, 3)]
    (row,) = table(blocks, "θ₁", "0", "0.5", "1", "1.5", "2")
    assert [Fraction(cell) for cell in row[1:]] == [-slopes[2], -slopes[1], *slopes]
    drawing = drawings["tangents"]
    assert drawing.dots("tangent") == [drawing.at([point]) for point in zip(SLOPES[2:], COSTS[2:])]
    drawn = [(y2 - y1) / (x2 - x1) for (x1, y1), *_, (x2, y2) in drawing.lines("tangent")]
    assert drawn == pytest.approx([float(slope) for slope in slopes], rel=0.01)


def test_the_three_points_on_the_contours_have_the_costs_of_the_houses_drawn(blocks, drawings):
    rows = table(blocks, "θ₀", "θ₁", "J")
    assert [(float(a), float(b)) for a, b, cost in rows] == GUESSES
    contours, lines = drawings["contours"], drawings["lines"]
    assert contours.dots("spot") == [contours.at([theta]) for theta in GUESSES]
    (houses,) = lines.dots("dots")
    for (a, b), line, cost in zip(GUESSES, lines.lines("line"), column(rows, 2)):
        assert all(lines.is_on(point, lambda x, a=a, b=b: a + b * x) for point in line)
        squares = [(a + b * size - price) ** 2 for size, price in houses]
        assert sum(squares) / (2 * len(houses)) == pytest.approx(float(cost), rel=0.03)
    assert column(rows, 2) == sorted(column(rows, 2), reverse=True)


def test_descent_on_g_from_either_side(blocks, drawings):
    right, left = table(blocks, "start", "1", "2", "3", "4")
    assert right == ["3", "2.6", "2.28", "2.024", "1.8192"]
    assert [Fraction(x) for x in left] == [2 - Fraction(x) for x in right]
    assert table(blocks, "x", "…", "1", "…") == [
        ["g′", "−", "0", "+"],
        ["g", "falls", "0", "rises"],
    ]
    for name, rate in [("small-rate", 0.1), ("large-rate", 1.1)]:
        (dots,) = drawings[name].dots("path")
        gaps = [2 * (1 - 2 * rate) ** k for k in range(len(dots))]
        assert len(dots) == 5 and dots == drawings[name].at((1 + gap, gap**2) for gap in gaps)


def test_the_updates_on_three_points(words):
    rate = Fraction(1, 10)
    theta0, theta1 = updated([0, 0], THREE_ROWS, THREE_Y, rate)
    one_by_one = updated([theta0, 0], THREE_ROWS, THREE_Y, rate)[1]
    assert f"(right) θ₀ = 0.2, θ₁ = {theta1}" in words
    assert f"(wrong) θ₀ = 0.2, θ₁ = {one_by_one}" in words
    theta = [0, 0]
    for k in (3, 1):
        theta = updated(theta, [[1, k]], [k], rate)
        assert f"k = {k} θ₀ = {float(theta[0])}, θ₁ = {float(theta[1])}" in words


def test_the_mini_batch(words):
    theta = updated([0, 0], [[1, 1], [1, 3]], [1, 3], Fraction(1, 10), "E")
    assert f"gives θ₀ = {float(theta[0])}, θ₁ = {theta[1]} in one update" in words
    assert f"{{{', '.join(map(str, K))}}}" in words


def test_the_best_line_for_the_advertisements(words, drawings):
    a, b = map(float, least_squares(polynomial_rows(SPENDING, 1), CLICKS))
    assert f"θ₀ = {a:.4g} and θ₁ = {b:.4g}" in words
    assert abs(a + 200 * b - 500) < 25 and f"bring {round(a + 200 * b)} clicks" in words
    assert f"lowest possible J is {cost([a, b], SPENDING, CLICKS):.0f}" in words
    drawing = drawings["advertising"]
    assert drawing.dots("spot") == [drawing.at([(200, a + 200 * b)])]


def test_the_program_at_the_end_finds_that_line(blocks):
    (program,) = [block for block in blocks if isinstance(block, Lines)]
    printed = python("-c", "\n".join(program.lines), cwd=ROOT).stdout.decode()
    best = [float(value) for value in least_squares(polynomial_rows(SPENDING, 1), CLICKS)]
    numbers = [float(number) for number in re.findall(r"[\d.]+", printed)]
    assert numbers == pytest.approx([*best, cost(best, SPENDING, CLICKS)])


def test_the_tables_of_rates_and_of_scaling(blocks, words):
    rates, scaling = [
        b.rows for b in blocks if isinstance(b, Grid) and "J after update" in b.header
    ]
    hundreds = [x / 100 for x in SPENDING]
    for row, x in zip([*rates, *scaling], [hundreds] * 3 + [SPENDING, Z]):
        path, costs = batch_run(x, float(row[0].split()[-1]))
        assert [int(cell) for cell in row[1:]] == [round(costs[k]) for k in (1, 10, 40)]
    assert f"μ = {MU:.4g} and σ = {SIGMA:.4g}" in words
    for alpha in (0.0001, 0.001):  # which the words say diverge
        path, costs = batch_run(SPENDING, alpha)
        assert costs[-1] > 100 * costs[0]


def test_each_rate_on_the_slider_has_its_own_path_curve_and_caption(blocks, drawings):
    (gallery,) = [b for b in blocks if isinstance(b, Gallery) and "rate" in b.figures]
    contours, curves = drawings["rate"], drawings["rate-cost"]
    diverged = []
    for i, caption in enumerate(gallery.captions):
        alpha, last = map(float, re.findall(r"\d[\d.]*\d", caption))
        path, costs = batch_run([x / 100 for x in SPENDING], alpha)
        assert last == round(costs[-1])
        assert contours.dots("path")[i][:2] == contours.at(path[:2])
        assert curves.dots("path")[i][:9] == curves.at(enumerate(costs[:9]))
        diverged.append(costs[-1] > costs[0])
    assert diverged == [False] * 8 + [True] * 2


@pytest.mark.parametrize(
    "name, x, alpha, count",
    [("unscaled", SPENDING, 0.00005, 40), ("scaled", Z, 0.5, 40), ("batch", Z, 0.2, 20)],
)
def test_a_switch_shows_the_whole_run_that_its_sentence_names(drawings, name, x, alpha, count):
    path, costs = batch_run(x, alpha, count)
    contours, curve = drawings[name], drawings[f"{name}-cost"]
    assert contours.dots("path") == [contours.at(path)]
    assert curve.lines("line") == [curve.at(enumerate(costs))]


def test_the_three_descents_do_the_same_work_and_only_two_of_them_jitter(blocks, drawings):
    paths = drawings["three-descents"].dots("path")
    assert [len(path) - 1 for path in paths] == [20, 400, 80]
    curves = drawings["three-descents-cost"].lines("line")
    assert [curve[-1][0] for curve in curves] == pytest.approx([20] * 3, abs=0.1)
    rises = [max(b[1] / a[1] for a, b in zip(curve, curve[1:])) for curve in curves]
    assert rises[0] <= 1 < rises[2] < rises[1]
    first_epoch = column(table(blocks, "J after epoch", "1", "5", "20"), 1)
    assert first_epoch[1] < first_epoch[2] < first_epoch[0] == round(batch_run(Z, 0.2)[1][1])


def test_training_and_held_out_costs_are_those_of_exact_least_squares(blocks):
    seen = [(SPENDING[i], CLICKS[i]) for i in (1, 9, 12, 17, 18)]
    others = [point for point in zip(SPENDING, CLICKS) if point not in seen]
    x, y = zip(*seen)
    rows = table(blocks, "degree", "training J", "held-out J")
    for degree, training, held_out in rows:
        theta = least_squares(polynomial_rows(x, int(degree)), y)
        assert [training, held_out] == [
            f"{cost(theta, *zip(*part)):.1f}" for part in (seen, others)
        ]
    assert column(rows, 1)[2] == 0 and min(column(rows, 2)) == column(rows, 2)[1]


@pytest.mark.parametrize("name, start", [("shallow-valley", 2), ("deep-valley", -2)])
def test_the_start_decides_the_valley(words, drawings, name, start):
    x = start
    for _ in range(40):
        x -= 0.02 * (4 * x**3 - 6 * x + 1)
    assert f"at {x:.3g}" in words
    assert drawings[name].dots("path")[0][-1:] == drawings[name].at([(x, x**4 - 3 * x**2 + x)])


@pytest.mark.parametrize(
    "slip", ["2.6, 2.3, 2.1, 1.9", "slope and the intercept", "convex", "0.001"]
)
def test_it_marks_where_the_notes_mislead(blocks, slip):
    assert any(slip in block.text for block in blocks if isinstance(block, Aside))


def test_each_listing_has_the_lines_of_the_real_file(blocks):
    sources = [
        (ROOT / "gdlite" / name).read_text("utf-8") for name in ("formulas.py", "training.py")
    ]
    for listing in (block for block in blocks if isinstance(block, Listing)):
        (source,) = [each for each in sources if listing.signature.split("(")[0] + "(" in each]
        lines = source.split("\n")[listing.first_line - 1 :]
        for shown, line in zip(listing.code, lines):
            assert shown == re.sub(r"(raise ValueError).*", r"\1(…)", line.split("  #")[0])


def test_the_twelve_come_in_order_and_the_opening_list_links_to_each(blocks):
    taught = []
    for block in blocks:
        if isinstance(block, Heading) and block.key:
            key = block.key
        if isinstance(block, Listing):
            taught += [(line, key) for line in block.formulas if re.match(r"\(\d+\)", line)]
    opening = next(block for block in blocks if isinstance(block, Grid))
    assert taught == [(f"{number}  {formula}", name.key) for number, name, formula in opening.rows]
    entries = lesson().as_json()["formulas"]
    assert [entry["number"] for entry in entries] == list(range(1, 13))
    for (line, _), entry in zip(taught, entries):
        assert line.startswith(f"({entry['number']})  {entry['formula'].split(', ')[0]}")
    assert taught[11][0].endswith("k ∈ K")


def test_each_section_says_where_the_notes_have_it_and_each_figure_is_introduced(blocks):
    for block, following in zip(blocks, blocks[1:]):
        if isinstance(block, Heading) and block.key:
            assert isinstance(following, Remark)
    galleries = [block for block in unswitched(blocks) if isinstance(block, Gallery)]
    names = [name for gallery in galleries for name in gallery.figures]
    assert all(gallery.introduction for gallery in galleries) and len(names) == len(set(names))


@pytest.mark.parametrize(
    "language, terms",
    [
        ("en", "gradient stochastic epoch held-out"),
        ("zh-Hans", "最速下降法 多项式回归 多重回归 多元线性回归 增减表 精确线搜索 广告费 点击量"),
        ("zh-Hant", "最速下降法 批次梯度下降 迴歸 最佳解 過度擬合 增減表 精確線搜尋 廣告費 點擊量"),
    ],
)
def test_the_page_is_small_and_has_the_words_of_the_notes_and_of_the_exam(language, terms):
    with speaking(language):
        page = html_page(lesson().report())
    assert len(page.encode()) < 600_000 and "--scale" not in page
    assert [term for term in terms.split() if term not in page] == []
