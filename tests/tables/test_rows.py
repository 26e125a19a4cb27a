"""Labelled summaries are left out, unlabelled sums are refused, and no real row is lost."""

import random
import re

import pytest

from tests.tables.sheets import CLEAN, CLEAN_FIVE, FIVE, labelled, notes, read, refusal, values

SHOPS = labelled(*"ABCDE", body=FIVE)


@pytest.mark.parametrize(
    "text",
    [
        "name,cost,clicks\nAnn,NA,NA\n" + labelled("Bo", "Cy", "Di") + "Summe,1289,2170.75\n",
        "car,cost,clicks\n" + labelled("saab 99", "2002", "fiat") + "Total,1289,2170.75\n",
    ],
)
def test_a_total_below_a_short_table(text):
    assert values(text) == CLEAN


@pytest.mark.parametrize(
    "foot",
    [
        "Total,19,36\n",
        "Total,3.8,7.2\n",
        "Mean,3.8,7.2\nVar,7.7,24.7\nN,5,5\n",
        "Всего,,36\n",
        "总和,19,36\nAvg,3.8,7.2\n",
        "Total,19,36\nSource: invented,,\n",
        "Total,19,36\nMean,3.8,7.2\nSD,2.77,4.97\n",
        "Sum,19,36\nMean,3.8,7.2\nMin,1,2\nMax,8,15\n",
    ],
)
def test_labelled_summaries_are_left_out_and_noted(foot):
    text = f"shop,x,y\n{SHOPS}{foot}"
    assert values(text) == CLEAN_FIVE
    assert "7" in notes(text)


@pytest.mark.parametrize(
    "text, line, skip",
    [
        (f"shop,x,y\n{SHOPS}Razem,19,36\n", 7, "7"),
        (f"shop,x,y\n{SHOPS}All,19,36\nMax,8,15\nMin,1,2\n", 7, "7,8,9"),
        (f"shop,x,y\n{SHOPS}Razem,19,36\nNajwięcej,8,15\nNajmniej,1,2\n", 7, "7,8,9"),
        (f"shop,x,y\n{SHOPS}Moyenne,3.8,7.2\nEnsemble,19,36\n", 8, "7,8"),
        (f"shop,x,y\n{SHOPS}Min,1,2\nMax,8,15\nMean,3.8,7.2\n", 7, "7,8,9"),
        (f"地区,x,y\n全国,19,36\n{SHOPS}", 2, "2"),
        (f"shop,x,y\nAll,19,36\nMax,8,15\nMin,1,2\n{SHOPS}", 2, "2,3,4"),
        (f"shop,x,y\nAll,19,36\n{SHOPS}Mean,3.8,7.2\n", 2, "2,8"),
        (f"x,y\n{FIVE}19,36\n", 7, "7"),
        ("no,x,y\n" + labelled(1, 2, 3, 4, 5, body=FIVE) + "Σ,19,36\n", 7, "7"),
    ],
)
def test_an_unlabelled_sum_is_refused_with_both_ways_on(text, line, skip):
    assert refusal(text).startswith(f"line {line} ") and f"--skip {skip} " in refusal(text)
    assert values(text, skip=skip) == CLEAN_FIVE
    assert len(read(text, skip=0).y) == text.count("\n") - 1


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n1.1,2.2\n2.3,4.4\n3.3,7.1\n6.8,13.6\n",  # rounded
        "x,y\n" + "".join(f"{i},{i % 7}\n" for i in range(1001)) + "500,3003\n",  # only y is added
    ],
)
def test_a_sum_that_is_rounded_or_in_one_column_is_refused(text):
    assert refusal(text).startswith(f"line {len(text.split())} ")


def test_the_total_of_each_group_is_left_out():
    text = "shop,x,y\nA,1,2\nB,2,4\nTotal,3,6\nC,3,7\nD,5,8\nE,8,15\nTotal,16,30\n"
    assert values(text) == CLEAN_FIVE


def test_a_sum_in_a_transposed_table_is_skipped_by_its_column():
    text = "x,1,2,3,5,8,19\ny,2,4,7,8,15,36\n"
    assert "--skip 7 " in refusal(text, transpose=True)
    assert values(text, transpose=True, skip=7) == CLEAN_FIVE


def test_skip_leaves_out_no_other_row_unless_it_has_a_missing_cell():
    table = read(f"shop,x,y\n{SHOPS}F,?,1\nTotal,19,36\n", skip=[2, 3])
    assert table.y == [7, 8, 15, 36]
    assert table.notes == [
        "Left out by --skip: line 2, 3.",
        "Left out: 'shop', which holds text.",
        "Rows left out for a missing cell: 1 (line 7).",
        "Read as data despite its label: line 8. If it is a summary, give --skip.",
    ]


@pytest.mark.parametrize("skip", [-1, 1.5, "top", "", 6, "1,2,3,4,5,9"])
def test_skip_takes_lines_of_the_table(skip):
    assert "--skip" in refusal(FIVE, skip=skip)


@pytest.mark.parametrize("count", [1, 2, 8, 9, 1200])
def test_the_count_of_rows_left_out_is_right(count):
    gaps = "".join(["a,?,1\n", "b,2,\n", "c,NA,.\n"][i % 3] for i in range(count))
    table = read(f"shop,x,y\n{SHOPS}{gaps}Total,,9999\n")
    assert (table.x, table.y) == CLEAN_FIVE
    found = re.search(r"missing cell: ([\d,]+) \(line (.*)\)", " ".join(table.notes))
    assert found[1] == f"{count:,}"
    assert re.findall(r"\d+", found[2]) == [str(line) for line in range(7, 7 + min(count, 8))]


def test_no_row_of_a_random_table_is_lost():
    chance = random.Random(1)
    refused = 0
    for _ in range(300):
        top = chance.choice([5, 20, 100])
        rows = [[chance.randint(0, top) for j in "xy"] for i in range(chance.randint(4, 9))]
        text = "name,x,y\n" + "".join(f"P{i},{x},{y}\n" for i, (x, y) in enumerate(rows))
        try:
            y = read(text).y
        except ValueError:
            refused += 1
            y = read(text, skip=0).y
        assert y == [row[1] for row in rows]
    assert refused <= 3


@pytest.mark.parametrize(
    "rows",
    [
        "A,1,1 B,2,2 C,3,3",
        "A,1,5 B,2,3 C,3,8",
        "1,2 2,4 3,7 5,8 8,15 3.8,7.2",
        "0,0 1,2 2,4 3,6 4,8 5,10 6,12",
        "1,2 2,4 3,6 6,12 8,16 9,18",
        "1,2 2,4 3,6 5,10 6,12",
        "A,1,2 B,2,4 C,3,7 D,5,8 E,8,15 Moyenne,3.8,7.2",
        "A,1,3 B,2,5 C,4,9 D,5,11 E,3,7",  # on a line, a middling x has a middling y
        "Esso,30,70 Shell,50,90 Tamoil,9,20 Total,20,35",
        "Ann,2,51 Bo,9,71 Cy,5,58 Max,9,79",
        "Y,1,2 Y,3,4 N,5,6 N,3,4",
        "1e-05,2e-05 2e-05,5e-05 3e-05,7e-05 4e-05,8e-05",
        "poor,1,2 average,3,4 good,5,6 average,3,4",
        "0,0 1,1 -1,-1 2,8 -2,-8 3,27 -3,-27",  # the others cancel
        "A,1,1 B,-1,-1 C,2,8 D,-2,-8 E,0,0",
        "A,4,6 B,6,5 C,0,5 D,8,6 E,4,9 F,2,5",
        "average,1,2 good,2,4 poor,3,7 average,5,8 average,8,15",
    ],
)
def test_rows_that_are_summaries_only_by_chance_are_data(rows):
    rows = rows.split()
    header = "name,x,y" if rows[0].count(",") == 2 else "x,y"
    assert read("\n".join([header, *rows])).y == [float(row.split(",")[-1]) for row in rows]
