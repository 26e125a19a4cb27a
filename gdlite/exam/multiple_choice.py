"""Multiple-choice questions. Their wording is data, in the files of gdlite/questions."""

from __future__ import annotations

import json
import pkgutil
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, NamedTuple

from gdlite.exam.topics import Sampler
from gdlite.numerals import Columns, Number

LETTERS = "ABCD"

Wording = dict[str, Any]  # one entry of a question file; the README beside the files has the format
Places = Mapping[str, Any]  # what fills the {places} of its templates
Option = tuple[Any, Places]  # its key among the wording's options, and places of its own


class MultipleChoice(NamedTuple):
    """A question with options, of which one is right."""

    wording: Wording
    places: Places
    options: list[Option]  # in the order shown
    right: Any  # the key of the right option
    table: Columns = ()  # the results of the runs that it is about
    function: Callable[..., Number] | None = None  # of which the table is a sample
    topic: str = ""

    @property
    def answer(self) -> str:
        """The letter of the right option."""
        return LETTERS[[key for key, places in self.options].index(self.right)]

    def slips_of(self, letter: str) -> list[str]:
        """The slips of the catalogue that give this option."""
        key, places = self.options[LETTERS.index(letter)]
        return list(self.wording["options"][key].get("slips", []))

    def shuffled(self, sampler: Sampler) -> MultipleChoice:
        """The question with its options in a random order."""
        return self._replace(options=sampler.several(self.options, len(self.options)))


@cache
def wordings(file: str) -> dict[str, Wording]:
    """The entries of a question file, by name."""
    return json.loads(pkgutil.get_data("gdlite", f"questions/{file}.json") or b"")


def written_question(wording: Wording, cost: str, sampler: Sampler) -> MultipleChoice:
    """The right option among wrong ones, shuffled. True and False keep their order."""
    right = wording["right"]
    keys = list(range(len(wording["options"])))
    if len(keys) > 2:
        keys.remove(right)
        keys = sampler.several(keys, len(LETTERS) - 1)
        keys.insert(sampler.between(0, len(keys)), right)
    return MultipleChoice(wording, wordings("costs")[cost], [(key, {}) for key in keys], right)
