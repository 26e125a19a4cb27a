"""From bytes to cells: encodings, comments, separators, quotes and transposed tables."""

import io
import re
import zipfile

import pytest

from gdlite import read_table
from gdlite.common import limits
from tests.tables.sheets import BODY, CLEAN, CLEAN_FIVE, labelled, names, read, refusal, values


@pytest.mark.parametrize(
    "text",
    [
        BODY,
        BODY.rstrip(),
        "\ufeff" + BODY.replace("\n", "\r\n"),
        BODY.replace("\n", "\r"),
        "# cost,clicks\n" + BODY + "# the end\n",
        "% Lab 3\n" + BODY.replace(",", " "),
        "% spring\ncost,clicks\n  % checked twice\n" + BODY,
        "```\n| cost | clicks |\n|---|--:|\n|25|332.5|\n|60|319|\n|1204|1519.25|\n```\n",
        "广告费，点击量\n２５，３３２．５\n60,319\n1204，1519.25\n",
    ],
)
def test_endings_comments_and_rules_leave_the_table_as_it_is(text):
    assert values(text) == CLEAN


def test_a_row_behind_a_hash_is_noted():
    table = read("x,y\n#1,2\n2,3\n")
    assert (table.y, table.notes) == ([3], ["Passed over as a comment: line 2."])


@pytest.mark.parametrize("encoding", ["gbk", "big5", "utf-16", "utf-16-le"])
def test_other_encodings_must_be_named(tmp_path, encoding):
    path = tmp_path / "table.csv"
    path.write_bytes(f"費用,點擊\n{BODY}".encode(encoding))
    with pytest.raises(ValueError, match=f"--encoding.*{encoding}"):
        read_table(path)
    table = read_table(path, encoding=encoding)
    assert (table.target, (table.x, table.y)) == ("點擊", CLEAN)


@pytest.mark.parametrize(
    "given, failed", [("UTF8", "utf-8"), ("utf-8-sig", "utf-8"), ("GBK", "gbk"), ("big5", "big5")]
)
def test_the_encoding_that_failed_is_not_offered(given, failed):
    with pytest.raises(ValueError) as caught:
        read_table(io.BytesIO(BODY.encode("utf-16")), encoding=given)
    advice = str(caught.value).partition("--encoding")[2]
    assert "utf-16" in advice and failed not in advice


def test_a_workbook_is_known_by_its_content():
    xlsx = io.BytesIO()
    with zipfile.ZipFile(xlsx, "w") as archive:
        archive.writestr("xl/workbook.xml", "<workbook/>")
    xls = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504)
    for content in [xlsx.getvalue(), xls]:
        with pytest.raises(ValueError, match="workbook.*CSV"):
            read_table(io.BytesIO(content))


def test_text_that_is_only_named_like_a_workbook_is_read(tmp_path):
    path = tmp_path / "export.xls"
    path.write_bytes(BODY.replace(",", "\t").encode("utf-8"))
    assert read_table(path).y == CLEAN[1]


def test_a_file_that_is_not_there(tmp_path):
    with pytest.raises(ValueError, match="absent.csv"):
        read_table(tmp_path / "absent.csv")


def test_too_many_rows():
    assert "limit" in refusal("1,2\n" * (limits.ROWS + 100))


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_the_limit_counts_rows_and_not_lines(monkeypatch, ending):
    monkeypatch.setattr(limits, "ROWS", 20)
    assert len(read(f"x,y{ending}" + f"1,2{ending}" * 20).y) == 20
    assert "limit" in refusal(f"x,y{ending}" + f"1,2{ending}" * 21)


@pytest.mark.parametrize("separator", [*",\t;| ，", " , ", "   "])
def test_separators(separator):
    assert values(f"cost,clicks\n{BODY}".replace(",", separator)) == CLEAN


@pytest.mark.parametrize("separator", "\t; ")
def test_a_decimal_comma_is_no_separator(separator):
    assert values(BODY.replace(",", separator).replace(".", ",")) == CLEAN


@pytest.mark.parametrize(
    "text",
    [
        '"ad\ncost" , "clicks"\n' + BODY,
        ",,,\n,cost,clicks,\n" + labelled("", "", "") + ",,,\n",
        "cost,clicks,\n" + BODY.replace("\n", ",\n"),
        "备注,费用（含税，元）,点击\n" + labelled("好，很好", "差、慢", "“中”等"),
        "note,cost,clicks\n" + labelled("a", '"see\n#2"', "c"),
        "note,cost,clicks\n" + labelled('"up\n% of all\n\n---\nend"', '"a, ""b"""', "c"),
    ],
)
def test_quoted_and_empty_cells(text):
    assert values(text) == CLEAN


@pytest.mark.parametrize("align", [str.ljust, str.rjust])
@pytest.mark.parametrize("towns", [["Ash", "Birch Hollow", "Elm"], ["Ash 1", "Ash 2", "Ash 3"]])
def test_aligned_columns_may_have_single_spaces_in_their_cells(align, towns):
    rows = [line.split(",") for line in ("town,ad cost,y\n" + labelled(*towns)).splitlines()]
    text = "\n".join("".join(align(cell, 14) for cell in row) for row in rows)
    assert (names(text), values(text)) == (["ad cost", "y"], CLEAN)


def test_spaces_within_every_number_do_not_beat_tabs():
    assert read_table(io.StringIO("50\t120 000\n60\t150 000\n")).y == [120_000, 150_000]


@pytest.mark.parametrize(
    "text, message",
    [
        (f"x,y\n{BODY}1,2,3\n", "line 5 .*has 3"),
        (f"25\n{BODY}", "line 1 .*has 1"),
        ("x,y\n25,332,5\n60,319,0\n", "line 2 has 3 cells"),
        ('x,y,z\n1,2,"a\n2,3,b\n', "line 2.*quotes"),
        ('n,x,y\n"a\nb",1,2\nc,2,3\nd,4,5\ne,6\n', "line 6 .*has 2"),
    ],
)
def test_a_row_that_does_not_fit_is_refused_by_its_line(text, message):
    assert re.search(message, refusal(text))


@pytest.mark.parametrize(
    "text",
    [
        "x,1,2,3,5,8\ny,2,4,7,8,15\n",
        "y;2;4;7;8;15\nx;1;2;3;5;8\n",
        "1 2 3 5 8\n2 4 7 8 15\n",
        "x: 1 2 3 5 8\ny: 2 4 7 8 15\n",
        "y: 2 4 7 8 15\nx: 1 2 3 5 8\n",
        "Table 1\nx,1,2,3,5,8\ny,2,4,7,8,15\n",
        "pupil,A,B,C,D,E\nhours,1,2,3,5,8\nscore,2,4,7,8,15\n",
        "x,1,2,3,4,5,8\ny,2,4,7,NA,8,15\n",
        "| x | 1 | 2 | 3 | 5 | 8 |\n|--|--|--|--|--|--|\n| y | 2 | 4 | 7 | 8 | 15 |\n",
        "Hours studied 1 2 3 5 8\nExam score 2 4 7 8 15\n",
    ],
)
def test_a_sideways_table_names_the_flag_that_reads_it(text):
    assert values(text, transpose=True) == CLEAN_FIVE
    assert "--transpose" in refusal(text)


def test_a_sideways_table_keeps_its_names():
    assert names("ad cost\t1\t2\t3\nclicks\t2\t4\t7\n", transpose=True) == ["ad cost", "clicks"]


def test_a_sideways_row_that_lacks_a_value_is_not_paired_by_guess():
    assert "line 2" in refusal("x 1 2 3 5 8\ny 2 4 8 15\n", transpose=True)
