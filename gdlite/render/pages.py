"""A document as HTML or Markdown, in one file that needs nothing else."""

from __future__ import annotations

import re
from base64 import b64encode
from html import escape

from gdlite.render.blocks import Block, Document, Gallery, Grid, Heading, Lines

STYLE = """
.gdlite { max-width: 62rem; margin: auto; line-height: 1.5; overflow-wrap: break-word }
.gdlite h1 { font-size: 1.5em } .gdlite h2 { font-size: 1.15em; margin-top: 1.6em }
.gdlite h1, .gdlite h2 { break-after: avoid } .gdlite .new-page { break-before: page }
.gdlite pre { white-space: pre-wrap; padding: .6em 1em; border-radius: 6px; background: #8881 }
.gdlite .grid { overflow-x: auto; margin: 1em 0 } .gdlite table { border-collapse: collapse }
.gdlite th, .gdlite td { padding: .15em .7em; text-align: right; vertical-align: top }
.gdlite th { border-bottom: 1px solid #888 } .gdlite .left { text-align: left }
.gdlite .figures { display: flex; flex-wrap: wrap; gap: 12px; margin: 12px 0; align-items: end }
.gdlite .figure { width: calc(50% - 7px); min-width: min(100%, 330px); height: auto }
.gdlite input { width: 100%; margin: 0; accent-color: #0072B2 }
@media print { .gdlite input { display: none } .gdlite .figure, .gdlite tr { break-inside: avoid } }
"""
PAGE_STYLE = """
body { margin: 1.5rem 1rem; font-family: system-ui, sans-serif; color: #222; background: #fff }
@media screen and (prefers-color-scheme: dark) {
  body { color: #ddd; background: #16181c } .figure { color: #ddd } .paper { fill: #20232a }
  [stroke="#0072B2"] { stroke: #3D9FDB }
}
"""
SLIDE = (
    "for (const part of this.parentNode.querySelectorAll('[data-frame]'))"
    " part.style.display = part.dataset.frame == this.value ? '' : 'none'"
)


def html_page(document: Document) -> str:
    title = next(block.text for block in document if isinstance(block, Heading))
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>{PAGE_STYLE}</style>\n"
        "<noscript><style>input { display: none }</style></noscript>\n"
        f"{html(document)}\n</html>\n"
    )


def html(document: Document) -> str:
    body = "\n".join(map(_html, document))
    return f'<style>{STYLE}</style>\n<div class="gdlite tex2jax_ignore">\n{body}\n</div>'


def _html(block: Block) -> str:
    if isinstance(block, Heading):
        kind = ' class="new-page"' * block.new_page
        return f"<h{block.level}{kind}>{escape(block.text)}</h{block.level}>"
    if isinstance(block, Lines):
        return "<pre>" + escape("\n".join(block.lines)) + "</pre>"
    if isinstance(block, Grid):
        rows = [("th", block.header)] * bool(block.header) + [("td", row) for row in block.rows]
        kinds = [' class="left"' * (j < block.left) for j in range(len(rows[0][1]))]
        cells = (
            "".join(f"<{tag}{kind}>{escape(cell)}</{tag}>" for kind, cell in zip(kinds, row))
            for tag, row in rows
        )
        return f'<div class="grid"><table><tr>{"</tr><tr>".join(cells)}</tr></table></div>'
    if isinstance(block, Gallery):
        shown = f'<div class="figures">{"".join(f.svg() for f in block.figures.values())}</div>'
        if (last := len(block.captions) - 1) > 0:
            shown += f'<input type="range" aria-label="step" max="{last}" value="{last}" '
            shown += f'autocomplete="off" oninput="{SLIDE}">'
            for frame, caption in enumerate(block.captions):
                hidden = ' style="display:none"' * (frame != last)
                shown += f'<p data-frame="{frame}"{hidden}>{escape(caption)}</p>'
        return f"<div>{shown}</div>"
    return f"<p>{escape(block)}</p>" if isinstance(block, str) else ""


def markdown(document: Document) -> str:
    return "\n\n".join(filter(None, map(_markdown, document))) + "\n"


def _markdown(block: Block) -> str:
    if isinstance(block, Heading):
        page_break = '<div style="break-before: page"></div>\n\n' * block.new_page
        return f"{page_break}{'#' * block.level} {_literal(block.text)}"
    if isinstance(block, Lines):
        lines = "\n".join(block.lines)
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", lines))])
        return f"{fence}\n{lines}\n{fence}"
    if isinstance(block, Grid):
        rows = [
            list(map(_literal, row)) for row in (block.header or [""] * block.left, *block.rows)
        ]
        rows.insert(1, [":--" if j < block.left else "--:" for j in range(len(rows[0]))])
        return "\n".join(f"| {' | '.join(row)} |" for row in rows)
    if isinstance(block, Gallery):
        return "\n".join(
            f"![{_literal(figure.title)}](data:image/svg+xml;base64,"
            f"{b64encode(figure.svg().encode()).decode()})"
            for figure in block.figures.values()
        )
    return _literal(block) if isinstance(block, str) else ""


def _literal(text: str) -> str:
    return re.sub(r"([\\`*_\[\]|#~$])", r"\\\1", escape(" ".join(text.split()), quote=False))
