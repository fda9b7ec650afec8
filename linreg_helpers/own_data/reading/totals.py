"""Find the rows that sum up other rows, and so must not be fitted as data.

The evidence is arithmetic. Each match has a "luck": roughly, the chance that a row of data would
match as well by accident. A label such as Total lowers the bar, but never decides.
"""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from linreg_helpers.own_data.reading.columns import Column

SURE, SURE_IF_LABELLED, WORTH_ASKING = 1e-4, 0.2, 3e-3
FOOT, LONGEST_GROUP, MOST_COLUMNS = 10, 1000, 20
LABEL = re.compile(r"(?i)total|\b(sum|mean|average|avg)\b|[合总小][计和]|汇总|总分|平均|均值")
RANK = re.compile(r"(?i)(max|min)(imum)?\b|median|highest|lowest|最[高低大小]|中位")
STATISTICS: dict[str, Callable[[np.ndarray], float]] = {
    "sum": np.sum,
    "mean": np.mean,
    "median": np.median,
    "min": np.min,
    "max": np.max,
    "count": len,
    "sd": lambda column: np.std(column, ddof=1),
}
SUM_OR_MEAN = ("sum", "mean")
RANKS = ("median", "min", "max")  # real rows often hold these, so they are weaker evidence
PLACES = 10.0 ** np.arange(-6, 4)
Found = tuple[list[int], list[int]]  # the rows that surely sum up others, and those that may


@dataclass(frozen=True)
class Rows:
    numbers: np.ndarray  # a line for each column of numbers
    labels: list[pd.Series]  # the first column, whatever it holds, and every column of text

    def __getitem__(self, rows: slice | np.ndarray) -> "Rows":
        return Rows(self.numbers[:, rows], [column.iloc[rows] for column in self.labels])

    def __len__(self) -> int:
        return self.numbers.shape[1]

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

    def verdict(self, rows: list[int], luck: float) -> Found:
        if luck < (SURE_IF_LABELLED if self.stand_out(rows) else SURE):
            return rows, []
        return [], rows if luck <= WORTH_ASKING else []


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


def _subtotals(table: Rows, foot: int) -> Found:
    """A chain of labelled rows, each the sum or the mean of those since the one before."""
    if not any(column.dtype.kind == "O" or column.hasnans for column in table.labels):
        return [], []
    rows: list[int] = []
    chain, tries, start = 1.0, 10, 0
    while start < len(table):
        group = table.numbers[:, start : start + LONGEST_GROUP]
        for size in np.flatnonzero(_is_near(group, *_running(group)))[:5].tolist():
            row, hinted = start + size, bool(table.hints(start + size))
            fewest = 1 if rows and hinted else 2
            luck = _luck(table, row, group[:, :size], SUM_OR_MEAN, fewest)
            if (luck < 1 if hinted else luck * size < 0.02) and table.has_label(row):
                rows.append(row)
                chain, tries, start = chain * luck, tries * size, row + 1
                break
        else:
            break
    if len(rows) == 1 and (rows[0] >= len(table) - foot or chain * tries > WORTH_ASKING):
        return [], []  # one row near the end is for `_foot` to judge, and elsewhere must be plain
    # Unless they stand out, any other row of each group might have been the one to match.
    return table.verdict(rows, chain * (1 if table.stand_out(rows) else tries))


def _foot(table: Rows, foot: int) -> Found:
    """A run of last rows that each hold a different statistic of the rows above it."""
    for first in _near_misses(table, foot):
        rows, above, lucks = list(range(first, len(table))), table.numbers[:, :first], list[float]()
        unused: list[tuple[str, ...]] = [SUM_OR_MEAN] * 2
        unused += [(name,) for name in STATISTICS if name not in SUM_OR_MEAN]
        for row in rows:
            tried = ((_luck(table, row, above, names), names) for names in unused)
            luck, names = next((found for found in tried if found[0] < 1), (1, unused[0]))
            if luck > (0.999 if lucks else 0.5):
                break
            lucks.append(luck**0.5 if names[0] in RANKS else luck)
            unused.remove(names)
        if unused.count(SUM_OR_MEAN) == 2:
            continue
        if len(lucks) == len(rows):
            return table.verdict(rows, math.prod(lucks))
        if table.verdict(rows[: len(lucks)], math.prod(lucks) * foot)[0]:
            return [], rows  # a total, with rows after it that we cannot account for
    return [], []


def _suspects(table: Rows, foot: int) -> Found:
    """An end row that is too like a summary to pass in silence, though nothing adds up."""
    last = len(table) - 1
    if last < 3 or not table.has_label(last):
        return [], []
    filled = np.isfinite(table.numbers[:, last])
    values, above = table.numbers[filled, last], table.numbers[filled, :last]
    highest = np.fmax.reduce(above, axis=1)
    if table.stand_out([last]):  # a total that includes rows which are not shown
        large = (
            (values >= 0.9 * np.nansum(np.abs(above), axis=1)) & (values > 1.5 * highest)
        ).sum()
        if 2 * large > len(values) and (large > 1 or last > 7):
            return [], [last]
    if last < 4 or len(table.numbers) < 2:
        return [], []
    for row in range(last + 1 - min(foot, 3), last + 1):  # rows that say Max or Median, and are so
        labelled = any(RANK.match(str(column.iloc[row])) for column in table.labels[:2])
        if labelled and any(_luck(table, row, table.numbers[:, :row], (n,)) < 1 for n in RANKS):
            return [], list(range(row, last + 1))
    ceiling = (values > 5).sum() > 1 and not (values % 5).any() and (values >= highest).all()
    full_marks = foot == 1 and ceiling and (above % 5 > 0).any(axis=0).mean() > 0.5
    return [], [last] if full_marks else []


def _near_misses(table: Rows, foot: int) -> list[int]:
    """A quick sieve: the last rows such that they, or one after, are near a sum or a mean."""
    first = max(len(table) - foot, 2)
    last, (sums, counts) = table.numbers[:, first:], _running(table.numbers[:, first:])
    for n, column in enumerate(table.numbers[:, :first]):
        filled = ~np.isnan(column)
        sums[n] += column.sum(where=filled)
        counts[n] += np.count_nonzero(filled)
    near = _is_near(last[:, None, :], sums[:, :, None], counts[:, :, None])
    return (first + np.flatnonzero(np.triu(near).any(axis=1))).tolist()


def _running(numbers: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each cell, the sum and the count of the numbers above it."""
    filled = np.isfinite(numbers)
    values = np.where(filled, numbers, 0)
    return values.cumsum(axis=1) - values, filled.cumsum(axis=1) - filled


def _is_near(values: np.ndarray, sums: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Whether a row has a sum in any column, or a mean in most. The first axis is the columns."""
    times = sums / values
    has_a_sum = ((np.abs(times - 1) < 0.003) | (np.abs(times - 2) < 0.006)).any(axis=0)
    close = np.abs(sums / counts - values) <= 0.5001 * np.minimum(_places(values), 1)
    telling = close & ((values % 1 > 0) | (np.abs(values) > 7))  # a mean of 3 could be anything
    most = 3 * close.sum(axis=0) >= 2 * np.isfinite(values).sum(axis=0)
    return has_a_sum | (telling.any(axis=0) & most)


def _luck(
    table: Rows, row: int, above: np.ndarray, names: tuple[str, ...], fewest: int = 2
) -> float:
    """1 if the row's numbers are not these statistics of the columns `above`."""
    lucks, has_a_sum = {}, False
    for value, column in zip(table.numbers[:, row].tolist(), above, strict=True):
        column = column[np.isfinite(column)]
        telling = len(column) >= fewest and (fewest == 1 or (column != value).any())
        if telling and math.isfinite(value):
            best, name = min((_luck_of(name, value, column), name) for name in names)
            lucks[tuple(np.round(column[:5] / (value or 1), 9))] = best  # y = 2x counts once
            has_a_sum |= name == "sum" and best < 0.1 and len(column) > 2
    # Beside its sums, a labelled row may hold rates that we cannot work out.
    misses = list(lucks.values()).count(1)
    if misses and not (table.has_label(row) and (has_a_sum or 3 * misses <= len(lucks))):
        return 1
    # Columns often go together, so only the best two count, out of all the pairs we might have had.
    return min(math.prod(sorted(lucks.values())[:2]) * len(lucks) ** min(misses, 2), 1)


def _luck_of(name: str, value: float, column: np.ndarray) -> float:
    """How near the value is to this statistic, against how far off it might well have been."""
    exact = float(STATISTICS[name](column)) if len(column) > 1 or name == "sum" else math.nan
    own, usual = float(_places(np.array(value))), float(_places(column[-30:]).min())
    place = min(own, usual)
    if name == "sum":  # if the rows above include their subtotals, they add up to twice as much
        exact = min(exact, exact / 2 if len(column) > 4 else exact, key=lambda s: abs(s - value))
        allowed = min(place * math.sqrt(len(column)) / 2, 0.002 * abs(exact))  # rounded parts
        reach = max(np.ptp(column), abs(exact)) * max(1, abs(exact) / (np.abs(column).max() or 1))
    else:
        allowed, reach = 0.5001 * min(own, 1), np.std(column) * (len(column) if own < usual else 1)
    if not (miss := abs(value - exact)) <= allowed + 1e-9 * abs(value) or not reach:
        return 1
    return min(max(max(2 * miss, place) / reach, np.mean(column == value)), 0.99)


def _places(values: np.ndarray) -> np.ndarray:
    """The size of each number's last digit: 0.01 for 2.25, and 100 for 1200."""
    scaled = np.divide.outer(values, PLACES)
    whole = (np.abs(scaled - np.rint(scaled)) < 1e-5) & (np.abs(scaled) > 0.5)
    return np.where(values == 0, 1, (whole * PLACES).max(axis=-1, initial=1e-9))
