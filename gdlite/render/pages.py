"""A document as HTML, in one file that needs nothing else."""

from __future__ import annotations

import re
from collections.abc import Sequence
from html import escape

from gdlite.common.language import _, current_language
from gdlite.render import blocks
from gdlite.render.blocks import Block, Document, Gallery, Grid, Heading
from gdlite.render.mathml import mathml
from gdlite.render.styles import PAGE_STYLE, SLIDE, STYLE
from gdlite.render.widths import width

PAPER = 84  # the columns of text that fit across A4 or Letter paper
LONGEST_UNBROKEN = 16  # a longer cell of words may wrap
PYTHON_PARTS = re.compile(r"(#.*)|\b(def|for|if|in|raise|return|while|yield|True)\b")


def html_page(document: Document) -> str:
    """A whole page."""
    title = next(block.text for block in blocks.flattened(document) if isinstance(block, Heading))
    return (
        f'<!doctype html>\n<html lang="{current_language()}">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>{PAGE_STYLE}</style>\n"
        "<noscript><style>body .gdlite .scripted { display: none }</style></noscript>\n"
        f"{html(document)}\n</html>\n"
    )


def html(document: Document) -> str:
    """A part of a page, as a notebook shows it."""
    body = "\n".join(map(block_html, document))
    attributes = f'class="gdlite tex2jax_ignore" lang="{current_language()}"'
    return f"<style>{STYLE}</style>\n<div {attributes}>\n{body}\n</div>"


def block_html(block: Block) -> str:
    """One block. A sketch is for plain text alone."""
    if isinstance(block, str):
        return f"<p>{inline_html(block)}</p>"
    if isinstance(block, Heading):
        kind = ' class="new-page"' if block.new_page else ""
        anchor = f' id="{escape(block.key)}"' if block.key else ""
        return f"<h{block.level}{kind}{anchor}>{escape(block.text)}</h{block.level}>"
    if isinstance(block, blocks.Lines):
        return "<pre>" + escape("\n".join(block.lines)) + "</pre>"
    if isinstance(block, Grid):
        return "".join(grid_html(part) for part in within_paper(block))
    if isinstance(block, blocks.Listing):
        return listing_html(block)
    if isinstance(block, blocks.Aside):
        return f"<aside><b>{escape(block.label)}</b>{escape(block.text)}</aside>"
    if isinstance(block, (Gallery, blocks.Switch)):
        return if_trusted(gallery_html(block) if isinstance(block, Gallery) else switch_html(block))
    if isinstance(block, (blocks.Exercise, blocks.Page)):
        return container_html(block)
    return ""


def container_html(block: blocks.Exercise | blocks.Page) -> str:
    """An exercise with its line to answer on, or a page with its footer."""
    body = "".join(map(block_html, block.blocks))
    if isinstance(block, blocks.Page):
        return f'<div class="page">{body}<footer>{escape(block.footer)}</footer></div>'
    kind = "exercise roomy" if block.needs_room else "exercise"
    return f'<div class="{kind}">{body}<p class="answer">{escape(block.prompt)}</p></div>'


def inline_html(text: str) -> str:
    """The text of a paragraph or a cell, marked up according to its class."""
    if isinstance(text, blocks.Formula):
        return f'<span class="formula">{mathml(text)}</span>'
    if isinstance(text, blocks.Verdict):
        return f'<span class="verdict {text.kind}">{escape(text)}</span>'
    if isinstance(text, blocks.Remark):
        return f"<small>{escape(text)}</small>"
    if isinstance(text, blocks.Link):
        return f'<a href="#{escape(text.key)}">{escape(text)}</a>'
    return escape(text)


def column_widths(grid: Grid) -> list[int]:
    """The least room that each column needs, with its padding."""
    rows = [row for row in (grid.header, *grid.rows) if row]
    widths = []
    for j, column in enumerate(zip(*rows)):
        longest = max(map(width, column))
        widths.append(2 + (min(longest, LONGEST_UNBROKEN) if j < grid.left else longest))
    return widths


def within_paper(grid: Grid) -> list[Grid]:
    """A wide table as several that paper has room for, each with the first column."""
    widths = column_widths(grid)
    groups = [[0]]
    for j in range(1, len(widths)):
        if len(groups[-1]) > 1 and sum(widths[k] for k in groups[-1]) + widths[j] > PAPER:
            groups.append([0])
        groups[-1].append(j)
    parts = []
    for group in groups:
        header = [grid.header[j] for j in group] if grid.header else []
        rows = [[row[j] for j in group] for row in grid.rows]
        parts.append(Grid(header, rows, left=sum(1 for j in group if j < grid.left)))
    return parts


def grid_html(grid: Grid) -> str:
    """A table, which scrolls sideways on a screen that is too narrow for it."""
    rows = [row_html("td", row, grid.left) for row in grid.rows]
    if grid.header:
        rows.insert(0, f"<thead>{row_html('th', grid.header, grid.left)}</thead>")
    return f'<div class="grid"><table>{"".join(rows)}</table></div>'


def row_html(tag: str, row: Sequence[str], left: int) -> str:
    """A row of a table, whose first `left` cells are aligned left."""
    cells = ""
    for j, cell in enumerate(row):
        kind = ""
        if j < left:
            kind = ' class="left words"' if width(cell) > LONGEST_UNBROKEN else ' class="left"'
        cells += f"<{tag}{kind}>{inline_html(cell)}</{tag}>"
    return f"<tr>{cells}</tr>"


def listing_html(listing: blocks.Listing) -> str:
    """Formulas, and their code below them."""
    maths = "".join(
        f"<div>{inline_html(blocks.Formula(formula))}</div>" for formula in listing.formulas
    )
    code = ""
    for number, line in [("", listing.signature), *enumerate(listing.code, listing.first_line)]:
        coloured = PYTHON_PARTS.sub(highlighted, escape(line, quote=False))
        code += f'<span class="code-line" data-line="{number}">{coloured}</span>'
    return f'<div class="listing"><div class="maths">{maths}</div><pre>{code}</pre></div>'


def highlighted(match: re.Match[str]) -> str:
    """A comment or a keyword, marked as one."""
    kind = "comment" if match[1] else "keyword"
    return f'<span class="{kind}">{match[0]}</span>'


def gallery_html(gallery: Gallery) -> str:
    """Figures, with the words and the controls that belong to them."""
    shown = block_html(gallery.introduction) if gallery.introduction else ""
    if gallery.task:
        shown += f'<p class="task scripted">{escape(gallery.task)}</p>'
    drawings = "".join(figure.svg() for figure in gallery.figures.values())
    shown += f'<div class="figures">{drawings}</div>'
    if gallery.captions:
        shown += frames_html(gallery)
    if gallery.script:
        call = f"(gallery => {{ {gallery.script} }})(document.currentScript.parentElement)"
        shown += f"<script>{call}</script>"
    return shown


def frames_html(gallery: Gallery) -> str:
    """The caption of each frame, after a slider if there are several."""
    count = len(gallery.captions)
    opening = max((figure.opening_frame for figure in gallery.figures.values()), default=-1) % count
    shown = ""
    if count > 1:
        label = gallery.slider_label or _("Drag to choose a step")
        shown += (
            f'<label class="scripted">{escape(label)}<input type="range" max="{count - 1}" '
            f'value="{opening}" autocomplete="off" oninput="{SLIDE}"></label>'
        )
    for frame, caption in enumerate(gallery.captions):
        hidden = "" if frame == opening else ' style="display:none"'
        shown += f'<p data-frame="{frame}"{hidden}>{escape(caption)}</p>'
    return f'<div aria-live="polite">{shown}</div>'


def switch_html(switch: blocks.Switch) -> str:
    """A radio button before each gallery. The style sheet shows the chosen one, with no script."""
    shown = f'<p class="task">{escape(switch.task)}</p>'
    for i, (label, gallery) in enumerate(switch.galleries.items()):
        checked = " checked" if i == 0 else ""
        shown += f'<label><input type="radio" name="shown"{checked}>{escape(label)}</label>'
        shown += f"<div>{gallery_html(gallery)}</div>"
    return f'<form class="switch" autocomplete="off">{shown}</form>'


def if_trusted(pictures: str) -> str:
    """Pictures, and a sentence that stands in for them.

    An untrusted notebook strips both the drawings and the style sheet. So the pictures are hidden
    until the style sheet shows them, and the sheet hides the sentence.
    """
    stand_in = _("To see the figures, trust this notebook or run this cell again.")
    return (
        f'<div class="pictures" style="display:none">{pictures}</div>'
        f'<p class="untrusted">{escape(stand_in)}</p>'
    )
