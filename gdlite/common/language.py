"""The language that gdlite speaks.

Every sentence is written whole, in English, inside _("…"). That looks it up in the gettext
catalogue of the current language, under locale/, and fills in its named places.
"""

from __future__ import annotations

import gettext
import io
import locale
import os
import pkgutil
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple

# Where a system names its language, in order of precedence.
VARIABLES = ("GDLITE_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
TRADITIONAL = re.compile(r"hant|traditional|taiwan|hong kong|[-_](tw|hk|mo)\b")

_chosen: str | None = None


def set_language(name: str | None) -> None:
    """Speak en, zh-Hans or zh-Hant from now on. None goes back to the system's language."""
    global _chosen
    if name is None:
        _chosen = None
        return
    known = standard_name(name)
    if known is None:
        raise ValueError(_("--lang must be en, zh-Hans or zh-Hant, not {name!r}", name=name))
    _chosen = known


def current_language() -> str:
    """One of en, zh-Hans and zh-Hant."""
    return _chosen or system_language()


@contextmanager
def speaking(name: str | None) -> Iterator[None]:
    """Speak another language for the length of a `with` block."""
    before = _chosen
    set_language(name)
    try:
        yield
    finally:
        set_language(before)


def standard_name(name: str) -> str | None:
    """The name that gdlite has for a language, or None if it does not speak it.

    >>> standard_name("zh_TW.UTF-8"), standard_name("zh"), standard_name("fr")
    ('zh-Hant', 'zh-Hans', None)
    """
    name = name.strip().lower()
    if re.match(r"zh\b|zh_|chinese", name):
        if TRADITIONAL.search(name) and "hans" not in name:
            return "zh-Hant"
        return "zh-Hans"
    if re.match(r"en\b|en_|english", name):
        return "en"
    return None


@cache
def system_language() -> str:
    """The language that the environment asks for, or else English."""
    for variable in VARIABLES:
        if os.environ.get(variable):
            choices = map(standard_name, os.environ[variable].split(":"))  # LANGUAGE is a list
            return next(filter(None, choices), "en")
    return standard_name(locale.setlocale(locale.LC_CTYPE)) or "en"  # as on Windows


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    """The translations into a language. pkgutil finds them in a folder and in a bundle alike."""
    if language == "en":
        return gettext.NullTranslations()
    folder = language.replace("-", "_")
    compiled = pkgutil.get_data("gdlite", f"locale/{folder}/LC_MESSAGES/gdlite.mo")
    return gettext.GNUTranslations(io.BytesIO(compiled or b""))


def _(template: str, /, **places: object) -> str:
    """A sentence in the current language, with its named places filled in."""
    return _catalogue(current_language()).gettext(template).format(**places)


def ngettext(singular: str, plural: str, count: int, /, **places: object) -> str:
    """As _(), for a sentence whose English depends on its {count}."""
    template = _catalogue(current_language()).ngettext(singular, plural, count)
    return template.format(count=count, **places)


class Note(NamedTuple):
    """A sentence that is kept for later, and translated when it is shown."""

    template: str
    places: dict[str, object]

    def __str__(self) -> str:
        """The sentence in the current language."""
        return _(self.template, **self.places)


def note(template: str, /, **places: object) -> Note:
    """As _(), for a sentence that is kept for later."""
    return Note(template, places)


def paragraph(sentences: Iterable[str]) -> str:
    """Whole sentences, one after another. Chinese puts no space between them."""
    if current_language() == "en":
        return " ".join(sentences)
    return "".join(sentences)
