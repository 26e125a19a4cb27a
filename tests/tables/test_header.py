"""Which line has the names, and which column each belongs to."""

import pytest

from gdlite.common import limits
from tests.tables.sheets import (
    BODY,
    CLEAN,
    CLEAN_FIVE,
    FIVE,
    labelled,
    names,
    notes,
    read,
    refusal,
    values,
    values_or_with_flag,
)


@pytest.mark.parametrize(
    "above",
    [
        "cost,clicks\n",
        "cost,clicks,\n",
        "Advertising, spring\n\ncost,clicks\n",
        "Year,2024\ncost,clicks\nyuan,count\n",
        "cost,clicks\n$,-\n",
        "# cost,clicks\n",
    ],
)
def test_the_names_are_found_among_titles_and_units(above):
    assert values_or_with_flag(above + BODY, "--header", header=line_of("cost", above)) == CLEAN


def line_of(word, text):
    return text[: text.index(word)].count("\n") + 1


def test_a_row_of_units_does_not_take_the_place_of_the_names():
    text = "y,x\nmetres,seconds\n2,1\n4,2\n7,3\n8,5\n15,8\n"
    assert values_or_with_flag(text, "--header", header=1) == CLEAN_FIVE


def test_a_title_is_noted():
    assert values("Advertising\n" + BODY) == CLEAN
    assert "line 1" in notes("Advertising\n" + BODY)


def test_a_trailing_separator_does_not_shift_the_names():
    assert values("x,y,\n1,2,9\n2,4,7\n3,7,8\n", features="x") == ([[1], [2], [3]], [2, 4, 7])


@pytest.mark.parametrize(
    "text",
    [
        "ad cost  clicks\n" + BODY.replace(",", "    "),
        "  ad cost   clicks\n       25    332.5\n       60      319\n     1204  1519.25\n",
    ],
)
def test_names_with_spaces_land_on_their_columns(text):
    assert (names(text), values(text)) == (["ad cost", "clicks"], CLEAN)


@pytest.mark.parametrize(
    "text",
    [
        ",cost,clicks\n" + labelled(7, 0, 3),
        "Unnamed: 0,cost,clicks\n" + labelled(0, 1, 2),
        '"","cost","clicks"\n' + labelled('"5"', '"30"', '"17"'),
        '"cost" "clicks"\n' + labelled('"1"', '"2"', '"3"').replace(",", " "),
        '"cost" "clicks"\n' + labelled('"5"', '"30"', '"17"').replace(",", " "),
        "    cost   clicks\n51    25   332.50\n7     60   319.00\n103 1204  1519.25\n",
        "    ad cost  clicks\n" + labelled(5, 30, 17).replace(",", "   "),
        "   cost   clicks\n0    25   332.50\n1    60   319.00\n2  1204  1519.25\n",
        "   cost   clicks\n0    25   332.50\n1    60   319.00\n2  1204  1519.25\n"
        "\n[3 rows x 2 columns]\n",
    ],
)
def test_the_row_labels_of_r_and_pandas_are_no_feature(text):
    assert values(text) == CLEAN


@pytest.mark.parametrize(
    "text",
    [
        "cost,clicks\n" + labelled(51, 7, 103),
        ",0,1\n" + labelled(0, 1, 2),
        "      0        1\n0    25   332.50\n1    60   319.00\n2  1204  1519.25\n",
    ],
)
def test_row_labels_under_a_doubtful_header_need_the_flag(text):
    assert "--header 1" in refusal(text)
    assert values(text, header=1) == CLEAN


@pytest.mark.parametrize("top", ["Data: y x", "ad cost clicks"])
def test_a_header_that_does_not_fit_is_not_dropped_as_a_title(top):
    text = f"{top}\n" + BODY.replace(",", " ")
    assert "--header 0" in refusal(text)
    assert values(text, header=0) == CLEAN


@pytest.mark.parametrize("top", ["y x", "y;x"])
def test_default_names_do_not_replace_a_header_with_another_separator(top):
    text = f"{top}\n2,1\n4,2\n7,3\n8,5\n15,8\n"
    assert "line 1" in refusal(text) and "--header 0" in refusal(text)
    assert values(text, header=0, target=1) == CLEAN_FIVE


@pytest.mark.parametrize(
    "above", ["city,2019,2020\n", "city,2019,2023\n", "Sales,by year,USD\ncity,2019,2023\n"]
)
def test_years_are_not_a_row_of_data(above):
    text = above + labelled("A", "B", "C")
    assert values_or_with_flag(text, "--header", header=line_of("city", above)) == CLEAN


def test_the_flag_settles_which_line_has_the_names():
    text = "9,9\n\n10,20\n" + FIVE
    assert (names(text, header=3), values(text, header=3)) == (["10", "20"], CLEAN_FIVE)
    assert values(text, header=0)[1] == [9, 20, *CLEAN_FIVE[1]]


@pytest.mark.parametrize("header", [-1, 1.5, "top"])
def test_the_flag_takes_a_line_number(header):
    assert "--header" in refusal(BODY, header=header)


def test_arff_declarations_are_no_header():
    text = "@RELATION ads\n@attribute cost numeric\n@attribute clicks numeric\n@data\n" + BODY
    for table in (text, text.replace(",", " ")):
        assert (names(table), values(table), notes(table)) == (["x", "y"], CLEAN, "")


@pytest.mark.parametrize(
    "first, body",
    [("0,1", "0.5,1.5\n0.7,2.5\n0.1,3.5\n"), ("2019,2023", "5,1.5\n7,2.5\n1,3.5\n")],
)
def test_a_first_row_that_could_be_names_or_data(first, body):
    text = f"{first}\n{body}"
    assert "--header 1" in refusal(text) and "--header 0" in refusal(text)
    assert values(text, header=1)[1] == [1.5, 2.5, 3.5]
    assert values(text, header=0)[1] == [float(first.split(",")[1]), 1.5, 2.5, 3.5]


def test_a_word_beside_a_number_may_be_a_header():
    text = "abc,332.5\n" + FIVE
    assert "line 1" in refusal(text) and "--header 1" in refusal(text)
    assert values(text, header=1) == CLEAN_FIVE


def test_a_first_row_of_numbers_with_a_label_is_noted():
    text = labelled(*"ABCDE", body=FIVE)
    assert values(text) == CLEAN_FIVE
    assert "--header 1" in notes(text)


def test_data_that_looks_like_years_is_not_lost_in_silence():
    text = "2000,2010\n1500,1650\n1200,1400\n2500,2700\n"
    y = values_or_with_flag(text, "--header 0", header=0)[1]
    assert y == [2010, 1650, 1400, 2700] or "--header 0" in notes(text)


@pytest.mark.parametrize("text", ["x,1,2,3\ny,3,5,7\n", "x 1 2\ny 3 5\n", "1,2,3,4\n3,5,7,9\n"])
def test_a_wide_table_may_be_sideways_or_upright(text):
    assert "--transpose" in refusal(text) and "--header 0" in refusal(text)
    assert values(text, transpose=True)[1][:2] == [3, 5]
    assert len(values(text, header=0)[1]) == 2


def wide_table(rows, columns):
    return "".join(
        ",".join(str((i * j) % 7 + 2) for j in range(columns)) + "\n" for i in range(rows)
    )


def test_a_table_past_the_term_limit_is_not_called_sideways(cli):
    columns = limits.TERMS + 10
    status, out, errors = cli("fit", "-", stdin=wide_table(300, columns))
    assert status == 2 and "limit of 250" in errors and "--transpose" not in errors
    short = wide_table(5, columns)
    assert "limit of 250" in refusal(short) and "sideways" not in refusal(short)
    assert len(read(short, features=[1, 2]).y) == 5
    assert len(read(short, transpose=True).y) == columns


def test_a_single_row_is_not_sideways():
    assert values("1,2,3\n") == ([[1, 2]], [3])


def test_a_short_markdown_table_is_upright():
    text = "|   | x | y |\n|--:|--:|--:|\n| 0 | 1 | 2 |\n| 1 | 2 | 4 |\n| 2 | 3 | 7 |\n"
    assert values(text) == ([[1], [2], [3]], [2, 4, 7])


def saved_by_octave(**variables):
    text = "# Created by Octave\n"
    for name, rows in variables.items():
        text += f"# name: {name}\n# type: matrix\n# rows: {len(rows)}\n# columns: {len(rows[0])}\n"
        text += "".join(" " + " ".join(map(str, row)) + "\n" for row in rows) + "\n\n"
    return text


def test_one_matrix_saved_by_octave():
    assert values(saved_by_octave(A=[[1, 3], [2, 5], [4, 9]])) == ([[1], [2], [4]], [3, 5, 9])


@pytest.mark.parametrize("options", [{}, {"header": 0}, {"transpose": True}])
def test_two_matrices_saved_by_octave_are_never_stacked(options):
    text = saved_by_octave(A=[[1, 3], [2, 5], [4, 9]], B=[[7, 1], [8, 2], [9, 4]])
    assert "line 11 begins a second saved variable" in refusal(text, **options)
