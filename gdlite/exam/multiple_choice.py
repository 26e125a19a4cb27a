"""Multiple-choice questions. Their wording is data, in the files of gdlite/questions."""

from __future__ import annotations

import json
import pkgutil
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, NamedTuple

from gdlite.common.numerals import Columns, Number, Numbers
from gdlite.exam.topics import Sampler

LETTERS = "ABCD"

Wording = dict[str, Any]  # one entry of a question file; the README beside the files has the format
Placeholders = Mapping[str, Any]  # what fills the {places} of its templates
Option = tuple[str, Placeholders]  # its key among the wording's options, and places of its own


class MultipleChoice(NamedTuple):
    """A question with options, of which one is right."""

    wording: Wording
    places: Placeholders
    options: list[Option]  # in the order shown
    right: str  # the key of the right option
    table: Columns = ()  # the results of the runs that it is about
    function: Callable[[Numbers], Number] | None = None  # of which the table is a sample
    topic: str = ""

    @property
    def answer(self) -> str:
        """The letter of the right option."""
        return LETTERS[[key for key, places in self.options].index(self.right)]

    def slips_of(self, letter: str) -> list[str]:
        """The slips of the catalogue that give this option."""
        key, places = self.options[LETTERS.index(letter)]
        return list(self.wording["options"][key].get("slips", []))

    @property
    def given(self) -> list[Any]:
        """All that it states, which tells it from any other of its topic."""
        return [self.wording["ask"], self.places, self.table, [own for key, own in self.options]]

    def shuffled(self, sampler: Sampler) -> MultipleChoice:
        """The question with its options in a random order, unless its wording fixes their order."""
        if self.wording.get("in_order"):
            return self
        return self._replace(options=sampler.several(self.options, len(self.options)))


@cache
def wordings(file: str) -> dict[str, Wording]:
    """The entries of a question file, by name."""
    return json.loads(pkgutil.get_data("gdlite", f"questions/{file}.json") or b"")


def written_question(wording: Wording, cost: str, sampler: Sampler) -> MultipleChoice:
    """The right option, with as many of the wrong ones as there are letters for."""
    keys = list(wording["options"])
    while len(keys) > len(LETTERS):
        keys.pop(sampler.between(1, len(keys) - 1))  # the right option is written first
    return MultipleChoice(wording, wordings("costs")[cost], [(key, {}) for key in keys], "right")
