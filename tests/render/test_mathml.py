"""Formulas as MathML, read back as a tree."""

from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gdlite.render.blocks import Formula, Grid
from gdlite.render.markdown import markdown
from gdlite.render.mathml import mathml
from gdlite.render.pages import html
from gdlite.render.text import text

ARITY = {"mfrac": 2, "msub": 2, "msup": 2, "munder": 2, "msubsup": 3, "munderover": 3}


def outline(element):
    """The text of an element, with each layout written as name[part; part]."""
    parts = [outline(child) for child in element]
    if element.tag in ARITY or element.tag == "msqrt":
        assert len(parts) == ARITY.get(element.tag, 1)
        return f"{element.tag[1:]}[{'; '.join(parts)}]"
    return (element.text or "") + "".join(parts)


def typeset(formula):
    return outline(ElementTree.fromstring(f"<p>{mathml(formula)}</p>"))


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("J(θ) = 1/(2m) · Σ (h(x) − y)²", "J(θ)=frac[1; 2m]·underover[∑; i=1; m]sup[(h(x)−y); 2]"),
        ("α · 1/|K| · Σ e·xⱼ", "α·frac[1; |K|]·under[∑; k∈K]e·sub[x; j]"),
        ("Σ xⱼ⁽ᵏ⁾", "under[∑; k∈K]subsup[x; j; (k)]"),
        ("½ · Σ y⁽ⁱ⁾", "frac[1; 2]·underover[∑; i=1; m]sup[y; (i)]"),
        ("η · Σ (h(x) − y)", "η·∑(h(x)−y)"),  # it does not say over which rows
        ("3x² − x·y + (y − 1)²/2", "3sup[x; 2]−x·y+frac[sup[(y−1); 2]; 2]"),
        ("∂J/∂θⱼ", "frac[∂J; sub[∂θ; j]]"),
        ("z = (x − μ) / σ", "z=frac[x−μ; σ]"),
        ("√(1/m)", "sqrt[frac[1; m]]"),
        ("θᵀx", "sup[θ; T]x"),
        ("1/2m", "1/2m"),
        ("a/b/c", "frac[frac[a; b]; c]"),
        ("sin(x)/2 + e^(-x)/x^y^z", "frac[sin(x); 2]+frac[sup[e; −x]; sup[x; sup[y; z]]]"),
        ("x <b> & (y", "x<b>&(y"),
    ],
)
def test_layout(formula, expected):
    assert typeset(formula) == expected


@given(st.text("xθ12ⱼ²ⁱ()/^√Σ½∂|K −<&代", max_size=12))
def test_any_text_is_well_formed_and_keeps_its_letters(formula):
    shown = typeset(formula)
    assert [c for c in shown if c in "xθ代<&"] == [c for c in formula if c in "xθ代<&"]


def test_a_formula_is_typeset_on_a_page_and_plain_elsewhere():
    plain = "h(x) = θ₀ + θ₁·x"
    marked = [Formula(plain), Grid((), [["h", Formula(plain)]], left=2)]
    unmarked = [plain, Grid((), [["h", plain]], left=2)]
    assert html(marked).count(mathml(plain)) == 2
    assert text(marked) == text(unmarked)
    assert markdown(marked, "a") == markdown(unmarked, "a")
