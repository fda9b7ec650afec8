"""Find the rows that sum up other rows, and so must not be fitted as data.

The evidence is arithmetic. Each match has a "luck": roughly, the chance that a row of data would
match as well by accident. A label such as Total lowers the bar, but never decides.
"""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

SURE, SURE_IF_LABELLED, WORTH_ASKING = 1e-4, 0.2, 3e-3
MOST_AT_THE_FOOT, LONGEST_GROUP, MOST_COLUMNS = 10, 1000, 20
LABEL = re.compile(
    r"total|\b(sum|mean|average|avg)\b|[合总小][计和]|汇总|总分|平均|均值", re.IGNORECASE
)
MEMBER_LABEL = re.compile(
    r"(max|min)(imum)?\b|median|highest|lowest|最[高低大小]|中位", re.IGNORECASE
)
STATISTICS: dict[str, Callable[[np.ndarray], float]] = {
    "sum": np.sum,
    "mean": np.mean,
    "median": np.median,
    "min": np.min,
    "max": np.max,
    "count": len,
    "sd": lambda column: np.std(column, ddof=1),
    "population sd": np.std,
    "variance": lambda column: np.var(column, ddof=1),
}
MEMBERS = {"median", "min", "max"}  # real rows often hold these, so they are weaker evidence
PLACES = 10.0 ** np.arange(-6, 4)
Found = tuple[list[int], float]  # some rows, and the luck of their all matching


@dataclass(frozen=True)
class Rows:
    numbers: np.ndarray  # a line for each column of numbers
    labels: list[pd.Series]  # the first column, whatever it holds, and every column of text

    def __getitem__(self, rows: slice | np.ndarray) -> "Rows":
        return Rows(self.numbers[:, rows], [column.iloc[rows] for column in self.labels])

    @cached_property
    def sums_and_counts(self) -> tuple[np.ndarray, np.ndarray]:
        sums, counts = self.numbers.sum(axis=1), np.full(len(self.numbers), len(self))
        for n in np.flatnonzero(np.isnan(sums)):
            filled = self.numbers[n][~np.isnan(self.numbers[n])]
            sums[n], counts[n] = filled.sum(), len(filled)
        return sums, counts

    def __len__(self) -> int:
        return len(self.labels[0])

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
        return any(
            column.isin([column.iloc[row]]).sum()
            == column.iloc[rows].isin([column.iloc[row]]).sum()
            for row in rows[:MOST_AT_THE_FOOT]
            for column in self.hints(row)
        )


@np.errstate(all="ignore")  # a huge or infinite number matches nothing
def find_totals(table: Rows) -> tuple[list[int], list[int]]:
    """The places of the rows that surely sum up others, and of those that may."""
    if not table.numbers.size:
        return [], []
    places, sure, doubtful = np.arange(len(table)), [], []
    # Down the table, and then up it, because a total may stand on top of its parts.
    for foot in (MOST_AT_THE_FOOT, 1):
        names = ["sum", "mean"] if foot > 1 or table.hints(len(table) - 1) else ["sum"]
        for find in (_subtotals, _foot, _unexplained):
            if len(table) < 3:
                break
            rows, luck = find(table, foot, names)
            if rows and find is not _unexplained and luck < _bar(table, rows):
                sure += places[rows].tolist()
                kept = np.delete(np.arange(len(table)), rows)
                table, places = table[kept], places[kept]
            elif luck <= WORTH_ASKING:
                doubtful += places[rows].tolist()
        table, places = table[::-1], places[::-1]
    return sorted(sure), sorted(set(doubtful) - set(sure))


def _bar(table: Rows, rows: list[int]) -> float:
    return SURE_IF_LABELLED if table.stand_out(rows) else SURE


def _subtotals(table: Rows, foot: int, names: list[str]) -> Found:
    """A chain of rows, each the sum or the mean of those since the one before."""
    if not any(column.dtype.kind == "O" or column.hasnans for column in table.labels):
        return [], 1
    rows: list[int] = []
    chain, tries, start = 1.0, 10, 0
    while start < len(table):
        group = table.numbers[:, start : start + LONGEST_GROUP]
        near = _is_near(group, *_running(group), means="mean" in names)
        for size in np.flatnonzero(near)[:5].tolist():
            row, hinted = start + size, bool(table.hints(start + size))
            luck = _luck(table, row, group[:, :size], names, fewest=1 if rows and hinted else 2)
            if (luck < 1 if hinted else luck * size < 0.02) and table.has_label(row):
                rows.append(row)
                chain, tries, start = chain * luck, tries * size, row + 1
                break
        else:
            break
    if len(rows) == 1 and (rows[0] >= len(table) - foot or chain * tries > WORTH_ASKING):
        return [], 1  # one row near the end is for `_foot` to judge, and elsewhere must be plain
    # Unless they stand out, any other row of each group might have been the one to match.
    return rows, chain * (1 if table.stand_out(rows) else tries)


def _foot(table: Rows, foot: int, names: list[str]) -> Found:
    """The longest run of last rows that each hold a different statistic of the rows above it."""
    for first in _near_misses(table, foot, "mean" in names):
        rows, above = list(range(first, len(table))), table.numbers[:, :first]
        lucks: list[float] = []
        unused = [names, names] + [[name] for name in STATISTICS if name not in names and rows[1:]]
        for row in rows:
            luck, best = min((_luck(table, row, above, option), option) for option in unused)
            if luck > (0.999 if lucks else 0.5):
                break
            lucks.append(luck if best == names or best[0] not in MEMBERS else luck**0.5)
            unused.remove(best)
        else:
            return rows, math.prod(lucks)
    return [], 1


def _unexplained(table: Rows, foot: int, names: list[str]) -> Found:
    """A total with rows after it that we cannot account for, or one that does not quite add up."""
    for row in _near_misses(table, foot, True) if foot > 1 else []:
        if _luck(table, row, table.numbers[:, :row], names) < _bar(table, [row]) / foot:
            return list(range(row, len(table))), 0
    last = len(table) - 1
    if last > 2 and table.stand_out([last]):
        values, above = table.numbers[:, last], np.nan_to_num(table.numbers[:, :last])
        large = (values >= 0.9 * np.abs(above).sum(axis=1)) & (values > 1.5 * above.max(axis=1))
        if 2 * large.sum() > np.isfinite(values).sum() and (large.sum() > 1 or last > 7):
            return [last], 0
    return _extremes(table, foot), 0


def _extremes(table: Rows, foot: int) -> list[int]:
    """Rows that say Max or Median and are so, or a top row of full marks. Either may be data."""
    last = len(table) - 1
    if last < 4 or len(table.numbers) < 2 or not table.has_label(last):
        return []
    for row in range(last - min(foot, 3) + 1, last + 1):
        labelled = any(MEMBER_LABEL.match(str(column.iloc[row])) for column in table.labels[:2])
        if labelled and any(_luck(table, row, table.numbers[:, :row], [n]) < 1 for n in MEMBERS):
            return list(range(row, last + 1))
    filled = np.isfinite(values := table.numbers[:, last])
    if foot == 1 and (values > 5).sum() > 1 and not (values[filled] % 5).any():
        others = table.numbers[filled, :last]
        on_top = (values[filled] >= np.fmax.reduce(others, axis=1)).all()
        if on_top and (others % 5 > 0).any(axis=0).mean() > 0.5:
            return [last]
    return []


def _near_misses(table: Rows, foot: int, means: bool) -> list[int]:
    """A quick sieve: the last rows such that they, or one after, are near a sum or a mean."""
    first = max(len(table) - foot, 2)
    last, (whole, count) = table.numbers[:, first:], table.sums_and_counts
    sums, counts = _running(last)
    sums += (whole - np.nansum(last, axis=1))[:, None]
    counts += (count - np.isfinite(last).sum(axis=1))[:, None]
    near = _is_near(last[:, None, :], sums[:, :, None], counts[:, :, None], means)
    return (first + np.flatnonzero(np.triu(near).any(axis=1))).tolist()


def _running(numbers: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each cell, the sum and the count of the numbers above it."""
    filled = np.isfinite(numbers)
    values = np.where(filled, numbers, 0)
    return values.cumsum(axis=1) - values, filled.cumsum(axis=1) - filled


def _is_near(values: np.ndarray, sums: np.ndarray, counts: np.ndarray, means: bool) -> np.ndarray:
    """Whether a row has a sum in any column, or a mean in most. The first axis is the columns."""
    times = sums / values
    near = ((np.abs(times - 1) < 0.003) | (np.abs(times - 2) < 0.006)).any(axis=0)
    if means:  # a mean rounded to a small whole number tells nothing
        close = np.abs(sums / counts - values) <= 0.5001 * np.minimum(_places(values), 1)
        telling = (close & ((values % 1 > 0) | (np.abs(values) > 7))).any(axis=0)
        near |= telling & (3 * close.sum(axis=0) >= 2 * np.isfinite(values).sum(axis=0))
    return near


def _luck(table: Rows, row: int, above: np.ndarray, names: list[str], fewest: int = 2) -> float:
    """1 if the row's numbers are not these statistics of the columns `above`."""
    lucks, has_a_sum = {}, False
    for value, column in zip(table.numbers[:, row].tolist(), above, strict=True):
        column = column[np.isfinite(column)]
        if (
            math.isfinite(value)
            and len(column) >= fewest
            and (fewest == 1 or (column != value).any())
        ):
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
