"""The CSS that the HTML pages use, and the one line of script for their sliders."""

# For a report and for a notebook alike, so every rule is within .gdlite.
STYLE = """
.gdlite { max-width: 62rem; margin: auto; line-height: 1.55; overflow-wrap: break-word }
.gdlite h1 { font-size: 1.6em; text-wrap: balance }
.gdlite h2 { font-size: 1.25em; margin-top: 1.8em }
.gdlite h3 { font-size: 1.05em; margin: 1.6em 0 .4em }
.gdlite h1, .gdlite h2, .gdlite h3 { break-after: avoid; line-height: 1.3 }
.gdlite p { max-width: 48rem }
.gdlite .new-page { break-before: page }
.gdlite pre { white-space: pre-wrap; padding: .6em 1em; border-radius: 6px; background: #8881 }
.gdlite .grid { overflow-x: auto; margin: 1em 0 }
.gdlite table { border-collapse: collapse }
.gdlite th, .gdlite td { padding: .15em .6em; text-align: right !important; vertical-align: top;
  white-space: nowrap }
.gdlite th { border-bottom: 1px solid #888 }
.gdlite .left { text-align: left !important }
.gdlite .words { white-space: normal; overflow-wrap: anywhere }
.gdlite .verdict { font-weight: 600; padding: .05em .4em; border-radius: 4px; white-space: nowrap }
.gdlite .verdict.right { background: #009E7338 }
.gdlite .verdict.wrong { background: #E0301E48 }
.gdlite .verdict.unchecked { background: #8883 }
.gdlite .verdict.right::before { content: "✓ " }
.gdlite .verdict.wrong::before { content: "✗ " }
.gdlite .verdict.unchecked::before { content: "? " }
.gdlite .formula { font-size: 1.1em; white-space: normal }
.gdlite math { margin: .15em 0; font-family: "Cambria Math", "STIX Two Math", "Latin Modern Math",
  "Noto Sans Math", "DejaVu Math TeX Gyre", math, serif }
.gdlite mfrac { padding: 0 .1em }
.gdlite .sum { font-size: 1.3em; padding: .1em 0 }
.gdlite tr:has(math) td { vertical-align: baseline }
.gdlite .pictures { display: block !important }
.gdlite .untrusted { display: none }
.gdlite .figures { display: flex; flex-wrap: wrap; gap: 12px; margin: 12px 0; align-items: start }
.gdlite .figure { width: calc(50% - 7px); min-width: min(100%, 350px); height: auto }
.gdlite label { display: flex; gap: 1em; align-items: center; white-space: nowrap }
.gdlite input { flex: 1; min-width: 0; margin: 0; accent-color: #0072B2 }
.gdlite .listing { margin: 1em 0; border: 1px solid #8885;
  border-radius: 8px; overflow: hidden; break-inside: avoid }
.gdlite .maths { padding: .8em 1em; background: #0072B214;
  display: flex; flex-direction: column; gap: .4em }
.gdlite .listing pre { margin: 0; border-radius: 0; font-size: .8rem;
  padding: .9em .6em }
.gdlite .code-line { display: block; padding-left: 6.5em; text-indent: -6.5em }
.gdlite .code-line::before { content: attr(data-line); display: inline-block; width: 2.5em;
  text-indent: 0; opacity: .45 }
.gdlite .keyword { color: #B34700; font-weight: 600 }
.gdlite .comment { opacity: .65; font-style: italic }
.gdlite aside { max-width: 46rem; margin: 1em 0; padding: .5em 1em; border-left: 4px solid #E69F00;
  background: #E69F0018; break-inside: avoid }
.gdlite aside b { display: block }
.gdlite tbody:has(td:only-child a) { display: block; columns: 2 18rem }
.gdlite tr:has(td:only-child a) { display: block }
.gdlite table:has(td:only-child a) { width: 100% }
.gdlite a { color: inherit; text-decoration-color: #3D9FDB; text-underline-offset: .2em }
.gdlite .pictures:has(script) .pairs path { stroke-width: 2.5; opacity: .9 }
.gdlite small { opacity: .75 }
.gdlite .maths:empty { display: none }
.gdlite .task { padding: .5em 1em; border-left: 4px solid #009E73; background: #009E7318 }
.gdlite .task::before { content: "▸ " }
.gdlite [type=range] { height: 2em }
.gdlite .switch { display: flex; flex-wrap: wrap; gap: .4em }
.gdlite .switch .task { flex: 0 0 calc(100% - 2em - 4px); max-width: none; margin: .4em 0 }
.gdlite .switch label { gap: .5em; padding: .5em .9em; border: 1px solid #8888; border-radius: 6px;
  cursor: pointer }
.gdlite .switch label:has(:checked) { border-color: #0072B2; background: #0072B222 }
.gdlite .switch input { flex: none }
.gdlite .switch > div { order: 1; width: 100% }
@media screen {
  .gdlite .switch label:not(:has(:checked)) + div { display: none }
}
.gdlite .exercise { break-inside: avoid; border-top: 1px solid #8886 }
.gdlite .exercise h2 { margin-top: .6em; font-size: 1.1em }
.gdlite .exercise p, .gdlite .exercise .grid { margin: .4em 0 }
.gdlite .exercise .answer { margin: .6em 0 1em; display: flex; gap: .5em }
.gdlite .exercise td { vertical-align: baseline }
.gdlite .exercise:not(.roomy) .answer::after { max-width: 2cm }
.gdlite .roomy .answer { padding-top: 2cm }
.gdlite .page footer { margin: auto 0 2em; text-align: center; font-size: .9em }
.gdlite .answer::after { content: ""; flex: 1; max-width: 9cm; border-bottom: 1px solid }
@media screen and (max-width: 30rem) {
  .gdlite table:has(.verdict) tr { display: flex; flex-wrap: wrap; margin-bottom: .5em }
  .gdlite table:has(.verdict) th { display: none }
  .gdlite .maths .formula, .gdlite .grid { font-size: .92em }
  .gdlite .maths { padding: .6em }
  .gdlite tr:has(a) { display: flex; flex-wrap: wrap; margin-bottom: .5em }
  .gdlite tr:has(a) td { padding: 0 .4em 0 0 }
  .gdlite tr:has(a) td:last-child { width: 100% }
}
@media print {
  .gdlite label, .gdlite .task { display: none }
  .gdlite .switch { display: block }
  .gdlite .pictures p:not([data-frame]), .gdlite p:has(> small) { break-after: avoid;
    break-inside: avoid }
  .gdlite .figure, .gdlite tr, .gdlite .grid:not(:has(tr:nth-child(22))) { break-inside: avoid }
  .gdlite .grid { overflow: visible }
  .gdlite .figure { min-width: 0 }
  .gdlite .page { page: handout; break-after: page; min-height: 99vh }
  .gdlite .page, .gdlite .roomy { display: flex; flex-direction: column }
  .gdlite .page h1 { margin: 0 }
  .gdlite .page > p { margin: .4em 0 }
  .gdlite .page footer { margin-bottom: 0 }
  .gdlite .roomy { flex: 1; max-height: 13cm }
  .gdlite .roomy .answer { margin-top: auto; padding-top: 1cm }
  .gdlite .exercise .pictures { float: right; width: 7.6cm; margin-top: -1.2em }
  .gdlite .exercise .figure { width: 100% }
}
"""

# For a report alone. A table has a shadow at its right edge, which a patch of the background
# covers once its last column is in view.
PAGE_STYLE = """
body { margin: 1.5rem 1rem; font-family: system-ui, sans-serif; color: #222; --paper: #fff;
  background: var(--paper) }
.grid { background: linear-gradient(var(--paper), var(--paper)) right / 2em 100% no-repeat local,
  linear-gradient(to left, #888a, #8880) right / 1.5em calc(100% - 4px) no-repeat }
@page { margin: 16mm; @bottom-center { content: counter(page); font: 9pt sans-serif } }
@page handout { counter-increment: page 0; @bottom-center { content: none } }
@media print { body { margin: 0; font-size: 10pt } .grid { background: none } }
@media screen and (prefers-color-scheme: dark) {
  body { color: #ddd; --paper: #16181c; color-scheme: dark }
  .figure { color: #ddd }
  .paper { fill: #20232a }
  [stroke="#0072B2"] { stroke: #3D9FDB }
  body .gdlite .keyword { color: #F2A65A }
}
"""

SLIDE = (
    "for (const part of this.closest('.pictures').querySelectorAll('[data-frame]'))"
    " part.style.display = part.dataset.frame == this.value ? '' : 'none'"
)
