"""Which columns are the features and the target.

The target is the column named y or target, or else the last. The features are all the other
columns of data. --target and --features override both.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Union

from gdlite.common.language import Note, _, note
from gdlite.common.typed import listed, loosely, words_in
from gdlite.tables.table import default_names

Choice = Union[str, int]  # a column, by name or by number from 1
Wanted = Union[Choice, Sequence[Choice]]

TARGET_NAMES = ("y", "target")
# Columns that are left out by default have a type other than "numbers".
NOT_NUMERIC = ("empty", "text", "dates")  # naming one of these in --features does not help
FALLBACKS = ("counter", "day numbers")  # one of these is used if there is no other feature

# These are matched against a name in lower case, with spaces between its words.
ID_NAME = re.compile(r"(.* )?id|unnamed: [\d.]+|.*[编編学學][号號]")
COUNTER_NAME = re.compile(
    r"[#№]|(row|s|sl|sr|serial|sample|case)?[ .]*(no|nr|num|number|n°|nº)\.?|(.* )?(idx|index)"
    r"|obs\.?|observation|row|rownames?|case|sample|serial|sn|s/n|[序行][号號]|序|[样樣]本"
)
DATE_NAME = re.compile(r"(.* )?(date|datetime|datum|fecha)( .*)?|.*日期.*")
FIRST_ROW_NUMBERS = (0, 1, 101, 1001)
SHUFFLED_ROWS = 8  # fewer numbers than this are often a permutation of 1, 2, … by chance


def names_without_header(count: int, target: Choice | None) -> list[str]:
    """The default names, with y on the column whose number --target gives.

    >>> names_without_header(3, "1")
    ['y', 'x₁', 'x₂']
    """
    names = default_names(count)
    if loosely(str(target)).isdecimal():
        place = find_column(str(target), names)
        names.insert(place, names.pop())
    return names


def numeric_type(name: str, values: Sequence[float]) -> str:
    """The type of a numeric column: counter or day numbers, if its name and its values agree."""
    words = words_in(name)
    if DATE_NAME.fullmatch(words):
        return "day numbers"
    is_id = ID_NAME.fullmatch(words)
    if (is_id or COUNTER_NAME.fullmatch(words)) and are_distinct_integers(values):
        is_dense = max(values) - min(values) <= 2 * len(values)
        return "counter" if is_id or is_dense else "numbers"
    return "numbers"


def counts_rows(values: Sequence[float], skipped: int) -> bool:
    """Whether values could be row numbers. The `skipped` ones and a tenth more may be absent."""
    m = len(values)
    if m < 3 or min(values) not in FIRST_ROW_NUMBERS:
        return False
    if max(values) - min(values) >= m + m // 10 + skipped:
        return False
    return are_distinct_integers(values) and (m >= SHUFFLED_ROWS or list(values) == sorted(values))


def are_distinct_integers(values: Sequence[float]) -> bool:
    """Whether there are values, and they could identify the rows."""
    return len(set(values)) == len(values) > 0 and all(x % 1 == 0 for x in values)


def is_numbered_series(names: Sequence[str]) -> bool:
    """Whether the first name differs from another only in its digits, as x1 does from x2."""
    stems = [re.sub(r"\d+", "#", loosely(name)) for name in names]
    return "#" in stems[0] and stems[0] in stems[1:]


def counter_error(names: Sequence[str], features: list[int]) -> ValueError:
    """The error for a first feature that may only count the rows."""
    # A name that a shell would need quoted, or that is repeated, goes by its number.
    keys = [
        names[j] if names[j].isalnum() and names.count(names[j]) == 1 else str(j + 1)
        for j in features
    ]
    return ValueError(
        _(
            "{name!r} could be a feature, or could only count the rows: give --features {others} "
            "to leave it out, or --features {every} to use it",
            name=names[features[0]],
            others=",".join(keys[1:]),
            every=",".join(keys),
        )
    )


def find_column(wanted: Choice, names: Sequence[str]) -> int:
    """The index of a column, by its name, by its name in another case, or by its number."""
    key = str(wanted).strip()
    places = [j for j, name in enumerate(names) if name == key]
    if not places:
        places = [j for j, name in enumerate(names) if loosely(name) == loosely(key)]
    if not places:
        places = [j for j in range(len(names)) if str(j + 1) == loosely(key)]
    if len(places) > 1:
        raise ValueError(_("several columns are named {name!r}: give the number of one", name=key))
    if not places:
        raise ValueError(
            _("there is no column {name!r}: choose from {names}", name=key, names=", ".join(names))
        )
    return places[0]


def named_targets(names: Sequence[str]) -> list[int]:
    """The indices of the columns whose name says that they are the target."""
    without_units = [re.sub(r"[(\[].*", "", loosely(name)).strip() for name in names]
    return [j for j, name in enumerate(without_units) if name in TARGET_NAMES]


def choose_columns(
    names: Sequence[str],
    excluded: Mapping[int, str],
    target: Choice | None,
    features: Wanted | None,
) -> list[int]:
    """The indices of the features and the target. `excluded` has the non-data columns' types."""
    named = None if features is None else find_features(features, names)
    if target is None:
        target_place = default_target(names, excluded, named or [])
    else:
        target_place = find_column(target, names)
    if named is None:
        return [*default_features(names, excluded, target_place), target_place]
    if not named or len({*named, target_place}) <= len(named):
        raise ValueError(
            _(
                "--features must name columns once each, and not the target, {target!r}",
                target=names[target_place],
            )
        )
    return [*named, target_place]


def find_features(features: Wanted, names: Sequence[str]) -> list[int]:
    """The indices of the columns that --features names."""
    if any(loosely(str(features)) == loosely(name) for name in names):  # it may hold a comma
        return [find_column(str(features), names)]
    return [find_column(feature, names) for feature in listed(features)]


def default_target(names: Sequence[str], excluded: Mapping[int, str], features: list[int]) -> int:
    """The column named y or target, unless it was asked for as a feature; or else the last."""
    candidates = [j for j in named_targets(names) if j not in features] or [len(names) - 1]
    if len(candidates) > 1 or candidates[0] in excluded:
        usable = [name for j, name in enumerate(names) if excluded.get(j) not in NOT_NUMERIC]
        if len(usable) < 2:
            raise no_feature_error(names, excluded)
        raise ValueError(
            _(
                "it is not clear that {name!r} is the column to predict: "
                "name that with --target (one of {names})",
                name=names[candidates[-1]],
                names=", ".join(usable),
            )
        )
    return candidates[0]


def default_features(names: Sequence[str], excluded: Mapping[int, str], target: int) -> list[int]:
    """Every other column of data; failing those, one that counts rows or days."""
    others = [j for j in range(len(names)) if j != target]
    features = [j for j in others if j not in excluded]
    if not features:
        features = [j for j in others if excluded[j] in FALLBACKS][:1]
    if not features:
        raise no_feature_error(names, excluded)
    return features


def no_feature_error(names: Sequence[str], excluded: Mapping[int, str]) -> ValueError:
    """The error for a table with fewer than two columns of data."""
    labels = [names[j] for j in excluded if excluded[j] not in NOT_NUMERIC]
    if labels:
        return ValueError(
            _(
                "no feature is left, as {name!r} seems to hold row labels: "
                "if it is a feature, name it with --features",
                name=labels[0],
            )
        )
    return ValueError(
        _(
            "x and y each need a column of numbers, but there are none in {names}: "
            "write numbers there, or add a column",
            names=", ".join(repr(names[j]) for j in excluded),
        )
    )


def left_out_note(name: str, reason: str) -> Note:
    """Why a column was not used."""
    notes = {
        "empty": note("Left out: {name!r}, which is empty.", name=name),
        "text": note("Left out: {name!r}, which holds text.", name=name),
        "dates": note("Left out: {name!r}, which holds dates.", name=name),
        "labels": note("Left out: {name!r}, which holds row labels.", name=name),
        "counter": note("Left out: {name!r}, which only numbers the rows.", name=name),
        "day numbers": note(
            "Left out: {name!r}, which holds dates as numbers. Name it in --features to use it.",
            name=name,
        ),
    }
    return notes[reason]
