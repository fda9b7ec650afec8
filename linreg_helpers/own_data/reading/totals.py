"""Find the rows that sum up other rows, and so must not be fitted as data.

The evidence is arithmetic, as luck.py weighs it. A label such as Total lowers the bar, but never
decides.
"""

import math
import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from linreg_helpers.own_data.reading.columns import Column
from linreg_helpers.own_data.reading.luck import (
    OTHERS,
    RANKS,
    SUM_OR_MEAN,
    Statistic,
    luck_of,
    possible_feet,
    possible_subtotals,
)

SURE, SURE_IF_LABELLED, WORTH_ASKING = 1e-4, 0.2, 3e-3
FOOT, LONGEST_GROUP, MOST_COLUMNS, MOST_TRIED = 10, 1000, 20, 5
LABEL = re.compile(r"(?i)total|\b(sum|mean|average|avg)\b|[合总小][计和]|汇总|总分|平均|均值")
RANK = re.compile(r"(?i)(max|min)(imum)?\b|median|highest|lowest|最[高低大小]|中位")
Found = tuple[list[int], list[int]]  # the rows that surely sum up others, and those that may


@dataclass(frozen=True)
class Rows:
    numbers: np.ndarray  # a line for each column of numbers
    labels: list[pd.Series]  # the first column, whatever it holds, and every column of text

    def __getitem__(self, rows: slice | np.ndarray) -> "Rows":
        return Rows(self.numbers[:, rows], [column.iloc[rows] for column in self.labels])

    def __len__(self) -> int:
        return self.numbers.shape[1]

    def luck(self, row: int, start: int, end: int, statistics: list[Statistic]) -> float:
        others = self.numbers[:, start:end]
        return luck_of(self.numbers[:, row], others, statistics, self.has_label(row))

    def has_label(self, row: int) -> bool:
        cells = [column.iloc[row] for column in self.labels]
        return any(isinstance(cell, str) or pd.isna(cell) for cell in cells)

    def hints(self, row: int) -> list[pd.Series]:
        """The columns where it says Total, or has no label, or has a word among dates."""
        first, cell = self.labels[0], self.labels[0].iloc[row]
        odd = pd.isna(cell) or (isinstance(cell, str) and first.dtype == object)
        return [first] * odd + [c for c in self.labels if LABEL.search(str(c.iloc[row]))]

    def stand_out(self, rows: list[int]) -> bool:
        """Whether one of them has a hint that no row outside them shares."""
        shared = (c.isin([c.iloc[row]]) for row in rows[:FOOT] for c in self.hints(row))
        return any(same.sum() == same.iloc[rows].sum() for same in shared)


@np.errstate(all="ignore")  # a huge or infinite number matches nothing
def find_totals(columns: list[Column]) -> Found:
    numbers = [c.values.to_numpy() for c in columns if c.values.dtype.kind in "if"]
    if not numbers:
        return [], []
    labels = [columns[0].with_strays(), *(c.values for c in columns[1:] if c.values.dtype == "str")]
    table = Rows(np.array(numbers[:MOST_COLUMNS], float), labels)
    places, sure, doubtful = np.arange(len(table)), list[int](), list[int]()
    # Down the table, and then up it, because a total may stand on top of its parts.
    for foot in (FOOT, 1):
        for find in (_subtotals, _foot, _suspects):
            found, perhaps = find(table, foot) if len(table) > 2 else ([], [])
            sure, doubtful = sure + places[found].tolist(), doubtful + places[perhaps].tolist()
            if found:
                kept = np.delete(np.arange(len(table)), found)
                table, places = table[kept], places[kept]
        table, places = table[::-1], places[::-1]
    return sorted(sure), sorted(set(doubtful) - set(sure))


def _verdict(rows: list[int], luck: float, labelled: bool) -> Found:
    if luck < (SURE_IF_LABELLED if labelled else SURE):
        return rows, []
    return [], rows if luck <= WORTH_ASKING else []


def _subtotals(table: Rows, foot: int) -> Found:
    """A chain of labelled rows, each the sum or the mean of those since the one before."""
    if not any(column.dtype.kind == "O" or column.hasnans for column in table.labels):
        return [], []
    rows: list[int] = []
    chain, tries, start = 1.0, 10, 0
    while link := _next_subtotal(table, start):
        row, luck = link
        rows.append(row)
        chain, tries, start = chain * luck, tries * (row - start), row + 1
    # Unless they stand out, any other row of each group might have been the one to match.
    labelled = len(rows) > 1 and table.stand_out(rows)
    sure, doubtful = _verdict(rows, chain if labelled else chain * tries, labelled)
    if len(rows) == 1 and rows[0] >= len(table) - foot:
        return [], sure + doubtful  # left in place, for `_foot` to judge with the rows after it
    return sure, doubtful


def _next_subtotal(table: Rows, start: int) -> tuple[int, float] | None:
    for size in possible_subtotals(table.numbers[:, start : start + LONGEST_GROUP])[:MOST_TRIED]:
        row, hinted = start + size, bool(table.hints(start + size))
        if table.has_label(row) and (size > 1 or (start and hinted)):
            luck = table.luck(row, start, row, SUM_OR_MEAN)
            if luck < (1 if hinted else 0.02 / size):
                return row, luck
    return None


def _foot(table: Rows, foot: int) -> Found:
    """The last rows, if each holds a different statistic of the rows above them all."""
    firsts = possible_feet(table.numbers, max(len(table) - foot, 2))
    if not (runs := {first: lucks for first in firsts if (lucks := _run_from(table, first))}):
        return [], []
    first = min(runs, key=lambda first: math.prod(runs[first]))
    rows, matched = list(range(first, len(table))), len(runs[first])
    luck, labelled = math.prod(runs[first]), table.stand_out(rows[:matched])
    if matched == len(rows):
        return _verdict(rows, luck, labelled)
    # A total, with rows after it that we cannot account for, is asked about.
    return [], _verdict(rows, luck * foot, labelled)[0]


def _run_from(table: Rows, first: int) -> list[float]:
    """The luck of each row for as long as they match. One of them must be a sum or a mean."""
    lucks: list[float] = []
    unused = [SUM_OR_MEAN, SUM_OR_MEAN, *([each] for each in OTHERS)]
    for row in range(first, len(table)):
        tried = ((table.luck(row, 0, first, each), each) for each in unused)
        luck, used = next((found for found in tried if found[0] < 1), (1, unused[0]))
        if luck > (0.999 if lucks else 0.5):
            break
        # Real rows often hold a median or a maximum, so those are weaker evidence.
        lucks.append(luck**0.5 if used[0] in RANKS else luck)
        unused.remove(used)
    return lucks if unused.count(SUM_OR_MEAN) < 2 else []


def _suspects(table: Rows, foot: int) -> Found:
    """End rows that are too like a summary to pass without a question, though nothing adds up."""
    last = len(table) - 1
    if last < 3 or not table.has_label(last):
        return [], []
    for row in range(max(last + 1 - min(foot, 3), 4), last + 1):
        if _is_a_named_rank(table, row):
            return [], list(range(row, last + 1))
    return [], [last] if _is_a_larger_total(table) or (foot == 1 and _is_full_marks(table)) else []


def _is_a_named_rank(table: Rows, row: int) -> bool:
    """Whether it says Max or Median, and is so in several columns."""
    labelled = any(RANK.match(str(column.iloc[row])) for column in table.labels[:2])
    matches = (table.luck(row, 0, row, [rank]) < 1 for rank in RANKS)
    return labelled and len(table.numbers) > 1 and any(matches)


def _is_a_larger_total(table: Rows) -> bool:
    """Whether the last row may be a total that includes rows which are not shown."""
    if not table.stand_out([len(table) - 1]):
        return False
    values, above = table.numbers[:, -1], np.abs(np.nan_to_num(table.numbers[:, :-1]))
    large = ((values >= 0.9 * above.sum(axis=1)) & (values > 1.5 * above.max(axis=1))).sum()
    return bool(2 * large > np.isfinite(values).sum() and (large > 1 or len(table) > 8))


def _is_full_marks(table: Rows) -> bool:
    """Whether the last row holds round numbers that no other row passes."""
    filled = np.isfinite(table.numbers[:, -1])
    values = table.numbers[filled, -1]
    if len(table) < 5 or (values > 5).sum() < 2 or (values % 5).any():
        return False
    above = table.numbers[filled, :-1]
    return not (values < above.T).any() and (above % 5 > 0).any(axis=0).mean() > 0.5
