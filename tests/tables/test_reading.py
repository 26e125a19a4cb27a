"""All the stages together: random tables in many styles, any text at all, and memory."""

import random
import re
import tracemalloc
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import least_squares, with_ones

from gdlite import fit, read_table
from gdlite.tables.inline import parse_points
from tests.tables.sheets import read, refusal


def test_what_is_left_out_is_noted():
    table = read("id,name,x,y\n1,a,1,2\n\n2,b,?,3\n3,c,4,5\n")
    assert (table.x, table.y) == ([[1], [4]], [2, 5])
    assert " ".join(table.notes).lower().count("left out") == 3 and "line 4" in table.notes[-1]


@pytest.mark.parametrize(
    "text, message",
    [
        ("x,y\n1,\n,2\n", "no rows are left"),
        ("1\n2\n", "one column"),
        ("x,y\n", "empty"),
        ("", "empty"),
    ],
)
def test_files_without_a_table(text, message):
    assert message in refusal(text)


@pytest.mark.parametrize(
    "text, flags",
    [
        ("10,20\n1,3\n2,5\n4,9\n", ["--header", "1"]),
        ("x;y\n1,000;3\n2,000;5\n4,000;9\n", ["--decimal", ","]),
        ("x,y\n1,3\n2,5\n4,9\n;\nrun;\n", ["--skip", "5,6"]),
        ("x 1 2 4\ny 3 5 9\n", ["--transpose"]),
    ],
)
def test_the_flags_reach_the_reader(cli, text, flags):
    status, result, errors = cli("fit", "-", *flags, "--json", stdin=text)
    assert (status, errors, result["rows"]) == (0, "", 3)
    assert result["theta"] == pytest.approx([1, 2])


def random_rows(chance):
    """Rows of features and then y. They have up to three decimals, and determine θ."""
    n = chance.randint(1, 3)
    scales = [10 ** chance.randint(0, 3) for _ in range(n + 1)]
    while True:
        m = chance.randint(n + 4, 10)
        rows = [[chance.randint(-900, 9000) / scale for scale in scales] for _ in range(m)]
        theta = least_squares(with_ones(row[:-1] for row in rows), [row[-1] for row in rows])
        if theta:
            return rows, [float(value) for value in theta]


def spelled(number, mark, grouped):
    text = f"{number:,.10g}" if grouped else f"{number:.10g}"
    return text.translate(str.maketrans(".,", ",.")) if mark == "," else text


def random_cells(chance, rows, mark, has_names):
    """The rows as cells, with some of the things that real tables have beside their numbers."""
    # With no comma anywhere, 1.204 is rightly a decimal, so points group only beside decimals.
    has_decimals = any(x % 1 for row in rows for x in row)
    grouped = chance.random() < 0.3 and (mark == "." or has_decimals)
    forms = [chance.choice(["{}", "{}", "{}", "${}", "{}%"]) for _ in rows[0]]
    has_total = has_names and chance.random() < 0.3
    if has_total:
        rows = [*rows, [sum(column) for column in zip(*rows)]]
    cells = [
        [form.format(spelled(x, mark, grouped)) for form, x in zip(forms, row)] for row in rows
    ]
    if not has_total and chance.random() < 0.3:
        cells.insert(2, [*cells[0][:-1], chance.choice(["NA", "?", "null", "-"])])
    if not has_names:
        return cells
    cells.insert(0, [*chance.sample(["area", "age", "Größe", "面积"], len(forms) - 1), "y"])
    if chance.random() < 0.3:
        cells = [[row[-1], *row[:-1]] for row in cells]
    name, form = chance.choice([("obs", "{}"), ("shop", "S{}"), ("day", "2024-03-{}"), ("", "")])
    if name:
        labels = [name, *(form.format(i) for i in range(1, len(cells)))]
        if has_total:
            labels[-1] = chance.choice(["Total", "Razem", "全部"])
        cells = [[label, *row] for label, row in zip(labels, cells)]
    return cells


def random_file(chance, rows):
    """The text of the rows in a random style, and the true value of each flag."""
    mark = chance.choice(".,")
    has_names = chance.random() < 0.8
    sideways = chance.random() < 0.2
    cells = random_cells(chance, rows, mark, has_names)
    if sideways:
        cells = list(zip(*cells))
    separator = chance.choice([",", ", ", ";", "\t", " | ", " ", "aligned"])
    if separator == "aligned":
        lines = ["".join(cell.rjust(12) for cell in row) for row in cells]
    else:
        if "," in separator:
            cells = [[f'"{cell}"' if "," in cell else cell for cell in row] for row in cells]
        lines = [separator.join(row) for row in cells]
    above = chance.choice([[], [], ["Survey", ""], ["# taken on 3 May"], ["% Lab 3"]])
    ending = chance.choice(["\n", "\r\n"])
    text = chance.choice(["", "\ufeff"]) + ending.join(above + lines) + chance.choice(["", ending])
    header = 0
    if has_names:
        header = 1 if sideways else len(above) + 1
    return text, {"transpose": sideways, "decimal": mark, "header": header}


def read_as_advised(text, truth):
    """Read as a user would, who gives a flag only once a refusal names it."""
    options = {}
    while True:
        try:
            return read(text, **options), options
        except ValueError as error:
            advised = re.search(r"give --skip ([\d,]+)", str(error))
            truth = {**truth, "skip": advised and advised[1]}
            named = [
                flag for flag in re.findall(r"--(\w+)", str(error)) if truth.get(flag) is not None
            ]
            fresh = [flag for flag in named if flag not in options]
            assert fresh, f"no flag gets past {error} in\n{text}"
            options[fresh[0]] = truth[fresh[0]]


def test_a_table_in_any_style_gives_the_clean_theta_or_names_the_flag_that_does():
    refused = Counter()

    @settings(max_examples=200)
    @given(st.integers(0, 10**9))
    def check(seed):
        chance = random.Random(seed)
        rows, theta = random_rows(chance)
        text, truth = random_file(chance, rows)
        table, options = read_as_advised(text, truth)
        assert [[*x, y] for x, y in zip(table.x, table.y)] == rows, text
        assert fit(table, method="normal").theta == pytest.approx(theta, rel=1e-6, abs=1e-6)
        refused[bool(options.keys() - {"skip"})] += 1

    check()
    assert refused[False] > 2 * refused[True] > 0


PIECES = [*'0123,,;;\t|  \n\n\n."#%$-/ex，', "NA", "id", "1,000", "1e999", "total", "\r"]
SCRAPS = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)
PYTHONS_OWN_WORDS = "values to unpack|empty sequence|could not convert|invalid literal"
OPTIONS = [
    {},
    {},
    {"header": 0},
    {"header": 1},
    {"header": 2},
    {"decimal": ","},
    {"transpose": True},
    {"skip": 2},
]


@st.composite
def damaged_tables(draw):
    text = "1,2\n2,4\n3,7\n5,8\n8,15\n"
    for piece in draw(st.lists(st.sampled_from(PIECES), max_size=3)):
        place = draw(st.integers(0, len(text)))
        text = text[:place] + piece + text[place:]
    return text


@pytest.mark.parametrize(
    "reader", [read, lambda text, **options: parse_points(text)], ids=["file", "points"]
)
def test_any_text_gives_a_table_or_a_value_error(reader):
    accepted = []

    @settings(max_examples=250)
    @given(st.text() | SCRAPS, damaged_tables(), st.sampled_from(OPTIONS))
    def check(noise, damaged, options):
        for text in (noise, damaged):
            try:
                table = reader(text, **options)
            except ValueError as error:
                assert not re.search(PYTHONS_OWN_WORDS, str(error))
                accepted.append(False)
            else:
                assert len(table.x) == len(table.y) > 0
                accepted.append(True)

    check()
    assert sum(accepted) > len(accepted) / 10


def test_a_long_table_is_read_and_fitted_in_little_memory(tmp_path):
    m = 10_000
    chance = random.Random(1)
    lines = ["a,b,c,d,y"]
    for _ in range(m):
        a, b, c, d = (chance.randint(0, 99_999) / 1000 for _ in range(4))
        lines.append(f"{a},{b},{c},{d},{3 + a + 2 * b - c + d:.3f}")
    path = tmp_path / "long.csv"
    path.write_bytes("\n".join(lines).encode("utf-8"))

    tracemalloc.start()
    try:
        model = fit(read_table(path))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert model.theta == pytest.approx([3, 1, 2, -1, 1])
    assert peak / m < 350  # bytes a row; a list of five strings alone takes more
