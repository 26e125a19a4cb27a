import re
from html import unescape

import pytest

from gdlite import fit, lesson, set_language
from gdlite.explain.lesson.sections import section_titles
from gdlite.render import blocks
from gdlite.render.pages import html, html_page

MARKUP = '<u>&lt;"x"</u>'


def cells(table):
    rows = re.findall("<tr>(.*?)</tr>", table)
    return [re.findall("<t[hd][^>]*>(.*?)</t[hd]>", row) for row in rows]


@pytest.mark.parametrize(
    "block, count",
    [
        (MARKUP, 1),
        (blocks.Heading(MARKUP), 1),
        (blocks.Lines([MARKUP]), 1),
        (blocks.Grid([MARKUP], [[MARKUP]]), 2),
        (blocks.Grid([], [[blocks.Verdict(MARKUP, "wrong")]]), 1),
        (blocks.Aside(MARKUP, MARKUP), 2),
        (blocks.Listing([MARKUP], MARKUP, [MARKUP], 1), 2),  # its formula is typeset
        (blocks.Gallery({}, [MARKUP, MARKUP]), 2),
        (blocks.Gallery({}, ["a", "b"], MARKUP, MARKUP, MARKUP), 3),
        (blocks.Switch(MARKUP, {MARKUP: blocks.Gallery({})}), 2),
        (blocks.Remark(MARKUP), 1),
        (blocks.Link(MARKUP, MARKUP), 2),
        (blocks.Formula(MARKUP), 0),  # it is typeset
        (blocks.Exercise([MARKUP], MARKUP), 2),
    ],
    ids=lambda value: type(value).__name__,
)
def test_text_stays_text_in_every_block(block, count):
    page = html_page([blocks.Heading(MARKUP, level=1), block])
    assert "<u>" not in page
    assert unescape(page).count(MARKUP) == count + 2  # with the heading and the title


def test_a_wide_table_is_split_into_parts_that_each_begin_with_its_first_column():
    rows = [[f"row {i}", *[f"{i}.{j:09}" for j in range(20)]] for i in range(3)]
    parts = [cells(table) for table in html([blocks.Grid(rows[0], rows[1:])]).split("<table>")[1:]]
    assert len(parts) > 2
    for i, row in enumerate(rows):
        assert {part[i][0] for part in parts} == {row[0]}
        assert [cell for part in parts for cell in part[i][1:]] == row[1:]


@pytest.mark.parametrize("language", ["en", "zh-Hans", "zh-Hant"])
def test_a_page_declares_its_language_and_its_encoding(language):
    set_language(language)
    page = html_page(fit([1, 2, 3], [1, 2, 4]).report())
    assert set(re.findall(r'lang="(.*?)"', page)) == {language}
    assert '<meta charset="utf-8">' in page[:200]


def test_each_link_of_the_contents_leads_to_its_own_heading():
    page = lesson()._repr_html_()
    links = re.findall('<a href="#(.*?)">(.*?)</a>', page)
    headings = re.findall('<h2 id="(.*?)">(.*?)</h2>', page)
    assert links[12:] == headings == list(section_titles().items())
