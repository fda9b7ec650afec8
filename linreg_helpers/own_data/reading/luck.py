"""Does this row sum up those? The answer is a "luck": roughly, the chance that a row of data would
match them as well by accident. It is 1 for a row that does not match.

Arrays of numbers here have a line for each column of the table.
"""

import math
from collections.abc import Callable

import numpy as np

Statistic = Callable[[np.ndarray], float]
PLACES = 10.0 ** np.arange(-6, 4)


def _half_the_sum(column: np.ndarray) -> float:
    """The grand total of rows that have their subtotals among them."""
    return column.sum() / 2 if len(column) > 4 else math.nan


def _deviation(column: np.ndarray) -> float:
    return column.std(ddof=1) if len(column) > 1 else math.nan


SUMS: list[Statistic] = [np.sum, _half_the_sum]
SUM_OR_MEAN: list[Statistic] = [*SUMS, np.mean]
RANKS: list[Statistic] = [np.median, np.min, np.max]
OTHERS: list[Statistic] = [*RANKS, len, _deviation]


def luck_of(row: np.ndarray, others: np.ndarray, statistics: list[Statistic], label: bool) -> float:
    """A row with a `label` need not match in every column."""
    lucks, has_a_sum = {}, False
    for value, column in zip(row.tolist(), others, strict=True):
        column = column[np.isfinite(column)]
        varies = len(column) > 1 and (column != value).any()
        if math.isfinite(value) and (varies or len(column) == others.shape[1] == 1):
            shape = tuple(np.round(column[:5] / (value or 1), 9))  # so that y = 2x counts once
            match = next((each for each in statistics if _matches(value, each, column)), None)
            lucks[shape] = _luck_of_a_cell(value, column) if match else 1
            has_a_sum |= match in SUMS and lucks[shape] < 0.1 and len(column) > 2
    # Beside its sums, a row may hold rates that we cannot work out.
    misses = list(lucks.values()).count(1)
    if misses and not (label and (has_a_sum or 3 * misses <= len(lucks))):
        return 1
    # Columns often go together, so only the best two count, out of all the pairs we might have had.
    return min(math.prod(sorted(lucks.values())[:2]) * len(lucks) ** min(misses, 2), 1)


def _matches(value: float, statistic: Statistic, column: np.ndarray) -> bool:
    """Whether rounding explains the difference: of the value itself or, in a sum, of its parts."""
    if statistic in SUMS:
        allowed = min(_last_digit(column[-30:]).min() * len(column) ** 0.5 / 2, abs(value) / 500)
    else:
        allowed = min(float(_last_digit(np.array(value))), 1) / 2
    return bool(abs(value - statistic(column)) <= allowed + 1e-9 * abs(value))


def _luck_of_a_cell(value: float, column: np.ndarray) -> float:
    """One last digit, out of how far off the value might well have been."""
    digit, usual = float(_last_digit(np.array(value))), float(_last_digit(column[-30:]).min())
    largest, reach = np.abs(column).max() or 1, np.sqrt(np.mean((column - value) ** 2))
    # A row of data seldom outdoes all the others, in size or in decimal places.
    if abs(value) > largest:
        reach = value * value / largest
    elif digit < usual:
        reach *= len(column)
    digit, share = min(digit, usual), np.mean(column == value)  # a common value is no surprise
    return min(max(digit / reach, share), 0.99)


def _last_digit(values: np.ndarray) -> np.ndarray:
    """The size of each number's last digit: 0.01 for 2.25, and 100 for 1200."""
    scaled = np.divide.outer(values, PLACES)
    whole = (np.abs(scaled - np.rint(scaled)) < 1e-5) & (np.abs(scaled) > 0.5)
    return np.where(values == 0, 1, (whole * PLACES).max(axis=-1, initial=1e-9))


# Two quick sieves, so that the luck of only a few rows need be worked out.


def possible_subtotals(numbers: np.ndarray) -> list[int]:
    """The rows that are near a sum or a mean of all those above them."""
    return np.flatnonzero(_is_near(numbers, *_running(numbers))).tolist()


def possible_feet(numbers: np.ndarray, first: int) -> list[int]:
    """The rows from `first` on such that they, or one after, are near a sum or a mean."""
    last, (sums, counts) = numbers[:, first:], _running(numbers[:, first:])
    for n, column in enumerate(numbers[:, :first]):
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
    close = np.abs(sums / counts - values) <= 0.5001 * np.minimum(_last_digit(values), 1)
    telling = close & ((values % 1 > 0) | (np.abs(values) > 7))  # a mean of 3 could be anything
    most = 3 * close.sum(axis=0) >= 2 * np.isfinite(values).sum(axis=0)
    return has_a_sum | (telling.any(axis=0) & most)
