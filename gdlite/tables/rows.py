"""The rows that are left out: labelled summaries, and rows with a missing cell.

No row is left out on its numbers alone. One that only looks like a sum is refused, since it may
as well be the largest of the training examples.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from operator import gt
from typing import Any

from gdlite.common.language import Note, _, note
from gdlite.tables.cells import Column
from gdlite.tables.lines import line_list

LABELS = {
    "subtotal": r"sub-?total|小 *[计計]",
    "total": r"(grand )?totaa?l[es]?|sum|s[ou]mm[ae]|gesamt|[合总總] *[计計]|[总總]和",
    "mean": r"mean|average|avg|平均[值分]?|均值",
    "extreme": r"m(in|ax)(imum)?|最[大小高低].?",
    "statistic": r"sd|std.*|var(iance)?|median|count|n|[标標][准準]差",
}
# The name of the group that matches is the kind of label.
LABEL = re.compile(
    "|".join(rf"(?P<{kind}>\s*({words})[:.]?\s*)" for kind, words in LABELS.items()), re.IGNORECASE
)
NOTED_KINDS = ("subtotal", "total", "mean")  # a row that is kept with such a label gets a note
FOOT = 6  # the last rows, which may be a sum with other statistics below it
SUM_TOLERANCE = 0.001  # relative, since a published table may round each addend
MIN_ADDENDS = 3  # the sum of two numbers is too often a third by chance


def summary_labels(columns: Sequence[Column], values: Mapping[int, Any]) -> dict[int, str]:
    """The kind of each label such as Total, by row. `values` has the numeric columns."""
    labels = {}
    for j, column in enumerate(columns[:2]):
        if j not in values or nan_rows(values[j]):
            matches = enumerate(map(LABEL.fullmatch, column))
            labels.update({i: str(match.lastgroup) for i, match in matches if match})
    return labels


def without(column: Any, rows: Iterable[int]) -> Any:
    """A copy of an array or a list, without these rows."""
    kept = column[:0]
    start = 0
    for i in [*sorted(rows), len(column)]:
        kept += column[start:i]
        start = i + 1
    return kept


def nan_rows(column: Sequence[float]) -> list[int]:
    """The rows in which a column has no number."""
    if not math.isnan(sum(column)):  # the fast path
        return []
    return [i for i, value in enumerate(column) if math.isnan(value)]


def present(column: Any, left_out: Iterable[int]) -> Any:
    """The values of a column, without these rows and without NaN."""
    return without(column, {*left_out, *nan_rows(column)})


def summary_rows(labels: Mapping[int, str], columns: Sequence[Any]) -> list[int]:
    """The labelled rows whose numbers and position agree with their label.

    Total may be a brand, average a grade, and Max a pupil.
    """
    if not labels or not columns:
        return []
    foot = len(columns[-1])  # the first of the labelled or incomplete rows that end the table
    while foot and (foot - 1 in labels or math.isnan(columns[-1][foot - 1])):
        foot -= 1
    others = [present(column, labels) or [math.nan] for column in columns]
    totals = [sum(values) for values in others]
    means = [sum(values) / len(values) for values in others]
    maxima = [max(values) for values in others]
    are_grades = list(labels.values()).count("mean") > 1
    rows: list[int] = []
    start = 0  # the row after the latest label
    for i, kind in sorted(labels.items()):
        row = [column[i] for column in columns]
        is_largest = sum(map(gt, row, maxima)) >= len(row) / 2
        is_sum = is_largest or any(x and is_roughly(x, total) for x, total in zip(row, totals))
        is_mean = (i == 0 or i >= foot) and sum(map(is_roughly, row, means)) > len(row) / 2
        group_sums = [sum(column[start:i]) for column in columns]
        is_subtotal = i > start + 1 and sum(map(is_roughly, row, group_sums)) > len(row) / 2
        start = i + 1
        agrees = {
            "subtotal": True,
            "total": is_sum or is_mean or is_subtotal,
            "mean": is_mean and not are_grades,
        }
        # A statistic such as Max or SD counts only at the foot, below another summary.
        if agrees.get(kind, i >= foot and i - 1 in rows):
            rows.append(i)
    return rows


def is_roughly(value: float, wanted: float) -> bool:
    """Whether a value could be another, rounded or a little out of date."""
    return math.isclose(value, wanted, rel_tol=0.05) or value == round(wanted, 0)


def check_no_sums(
    columns: Sequence[Any], lines: Sequence[int], labels: Mapping[int, str], summaries: list[int]
) -> None:
    """Refuse a row at the head or the foot that holds the others' sums, and a Max beside a Min."""
    m = len(lines)
    edges = [i for i in labels if i < FOOT or i >= m - FOOT]
    extremes = [i for i in edges if labels[i] == "extreme" and i not in summaries]
    suspects = [i for i in extremes if i - 1 in extremes or i + 1 in extremes]
    left_out = {*summaries, *suspects}
    addends = [zeroed(column, left_out) for column in columns]
    totals = [sum(column) for column in addends]
    # A candidate is a row, and the rows that it would not add up. A mean may precede a sum.
    candidates = [(0, [0])]
    for i in reversed(range(1, m)[-FOOT:]):
        foot = list(range(i, m))
        candidates += [(i, foot), (i, [i - 1, *foot]), (0, [0, *foot])]
    for i, group in candidates:
        if holds_sums(i, group, addends, totals):
            suspects = [i, *group, *suspects]
            break
    if suspects:
        raise ValueError(
            _(
                "line {line} could be data, or could sum up the other rows: give --skip {lines} "
                "to leave out the summary, or --skip 0 to keep every row",
                line=lines[suspects[0]],
                lines=",".join(str(lines[i]) for i in sorted(left_out.union(suspects))),
            )
        )


def zeroed(column: Any, rows: Iterable[int]) -> Any:
    """A column with 0 in these rows and in place of NaN. It is a copy if that changes it."""
    rows = [*rows, *nan_rows(column)]
    values = column[:] if rows else column
    for i in rows:
        values[i] = 0
    return values


def holds_sums(i: int, group: list[int], columns: Sequence[Any], totals: list[float]) -> bool:
    """Whether row i has the sums of the rows outside `group`, in half of the columns."""
    count = 0
    for column, total in zip(columns, totals):
        value = column[i]
        error = abs(total - sum(column[k] for k in group) - value)
        last_place = int(Decimal(str(float(value))).as_tuple().exponent)
        rounding = 0 if value % 1 == 0 else 1.5 * 10**last_place
        if value == 0 or error > max(rounding, SUM_TOLERANCE * abs(value)):
            continue
        addends = [x for x in without(column, group) if x]
        largest = max(map(abs, addends), default=0)
        # A mean, a minimum or a maximum beside the sum is no larger than the largest addend.
        are_statistics = all(column[k] == value or column[k] <= largest for k in group)
        if len(addends) >= MIN_ADDENDS and are_statistics:
            count += 1
            if len(addends) >= 2 * MIN_ADDENDS and error <= rounding and value > largest:
                return True  # so long a sum is no coincidence, even in one column
    return count >= max(2, len(columns) / 2)


def complete_rows(
    columns: list[Any], lines: Sequence[int], labels: Mapping[int, str], summaries: list[int]
) -> tuple[list[Any], list[Note]]:
    """The columns without the summaries and the rows with a missing cell, and notes on those."""
    notes = [
        note("Line {line} sums up the table, so it is left out.", line=lines[i]) for i in summaries
    ]
    missing = {i for column in columns for i in nan_rows(column)}.difference(summaries)
    if len(missing) + len(summaries) == len(lines):
        raise ValueError(
            _("no rows are left, as each has a missing cell: fill them in, or choose --features")
        )
    if missing:
        notes.append(
            note(
                "Rows left out for a missing cell: {count:,} (line {lines}).",
                count=len(missing),
                lines=line_list([lines[i] for i in sorted(missing)]),
            )
        )
    left_out = missing.union(summaries)
    kept = [lines[i] for i in sorted(labels) if labels[i] in NOTED_KINDS and i not in left_out]
    if kept:
        notes.append(
            note(
                "Read as data despite its label: line {lines}. If it is a summary, give --skip.",
                lines=line_list(kept),
            )
        )
    if left_out:
        columns = [without(column, left_out) for column in columns]
    return columns, notes
