"""Where the table sits in a file: its header, and what lies above and below it."""

import re
from dataclasses import dataclass
from itertools import zip_longest
from statistics import median_high

import numpy as np
import pandas as pd

from ..language import _
from .cells import GAPS, NUMBER_GAPS, is_value, tidy

Rows = list[list[str]]
SAMPLE_ROWS = 100
UNIT = re.compile(
    r"[(\[].*[)\]]|[kcm]?[gmsl][2²3³]?|[%$€£¥]|[-=]+|°[CF]|USD|EUR|GBP|years|days|units?|"
)
TOTAL = re.compile(r"(grand )?totals?:?|sum:?|[合总][计和]", re.IGNORECASE)


@dataclass(frozen=True)
class Layout:
    header: int | None  # the row of names, counted from 0
    start: int  # the first row of data
    names: list[str]  # "" where a column has none


@dataclass(frozen=True)
class Found:
    """A file's cells, before those that pandas could not read have been given a meaning."""

    table: pd.DataFrame
    names: list[str]
    decimal: str | None  # the mark that the reader asked for, or that the file proves
    usual: str | None  # the mark to expect in such a file, if there is one


class NotATable(ValueError):
    """The file holds something else: a picture, a web page, a letter."""


def extent(row: list[str]) -> int:
    """The length of a row without the empty cells at its end."""
    return max((place + 1 for place, cell in enumerate(row) if cell), default=0)


def find_layout(rows: Rows, header: bool | int | None) -> Layout:
    """Find the names and the data in a file's first rows. `header` is `read_table`'s option."""
    used = [number for number, row in enumerate(rows) if any(row)]
    lower = [rows[number] for number in used[len(used) // 3 :]]
    typical = median_high(sum(map(bool, row)) for row in lower)
    width = median_high(map(extent, lower))
    wide = [n for n in used if 2 * sum(map(bool, rows[n])) > typical or extent(rows[n]) == width]
    grid = np.array(list(zip_longest(*rows, fillvalue="")), dtype=object).T
    values = np.vectorize(is_value)(grid)
    words = ~values & ~np.vectorize((GAPS | NUMBER_GAPS).__contains__)(grid)
    below = used[len(used) // 3 :] if len(used) > 2 else used[-1:]
    numeric = values[below].sum(axis=0) > words[below].sum(axis=0)
    # A name gives itself away by being a word on top of a column of numbers.
    has_words, has_values = words[:, numeric].any(axis=1), values[:, numeric].any(axis=1)
    data = [number for number in wide if has_values[number] and not has_words[number]]
    labels = [number for number in wide if has_words[number] and not has_values[number]]

    top: int | None
    if not isinstance(header, bool | None):
        if header - 1 not in used:
            raise ValueError(
                _(
                    "There are no column names on line {line}. Lines are counted from 1; "
                    "use header=False for a file with no names."
                ).format(line=header)
            )
        top = header - 1
    elif header is False:
        top = None
    elif not data:
        top = wide[0]
    else:
        # Notes such as "Rows, 12" can pass for data, but then an empty line sets the table apart.
        apart = [n for n in labels if data[0] < n < 12 and n - 1 not in used and data[-1] > n]
        first = next(n for n in data if not apart or n > apart[0])
        top = _best_names(rows, [n for n in labels if n < first], width, numeric.sum() > 1)
        if top is None and first > 0 and extent(rows[first - 1]) > 1 and not has_values[first - 1]:
            top = first - 1 if has_words[first - 1] else None  # too few names, rather than a title
        if top is None and (header or _counts_columns(grid[wide[0] :, numeric])):
            top = wide[0]
        elif top is None and any(len(rows[n]) >= len(rows[first]) for n in wide if n < first):
            raise ValueError(
                _(
                    "Line {line} mixes words and numbers, so it could be column names or data. "
                    "Say which: header=True or header=False."
                ).format(line=wide[0] + 1)
            )

    if top is None:
        start = min(data[:1] + [n for n in used if has_values[n] and not has_words[n]] or wide)
        start = min(start, wide[0]) if header is False else start
        return Layout(None, start, [""] * median_high(len(rows[n]) for n in used if n >= start))
    units = top + 1 in labels and all(map(UNIT.fullmatch, rows[top + 1]))
    names = [re.sub(r"^Unnamed: \d+$", "", " ".join(name.split())) for name in rows[top]]
    return Layout(top, top + 1 + units, names)


def _best_names(rows: Rows, candidates: list[int], width: int, several: bool) -> int | None:
    """The row of names, out of titles, group headings, names and units."""
    gaps = [number for number in range(max(candidates, default=0)) if not any(rows[number])]

    def merit(number: int) -> tuple[bool, int, int]:
        row = rows[number]
        # Over a single column of numbers, a lower row of words may be data: "Bob, absent".
        nearness = number if several else -number
        return not all(map(UNIT.fullmatch, row)), min(len(set(row) - {""}), width), nearness

    return max((n for n in candidates if n > max(gaps, default=-1)), key=merit, default=None)


def _counts_columns(grid: np.ndarray) -> bool:
    """Whether the top row is 2021, 2022, … or 0, 1, …, over numbers of quite another kind."""
    numbers = pd.DataFrame(grid).apply(pd.to_numeric, errors="coerce")
    top, rest = numbers.iloc[0].dropna(), numbers.iloc[1:]
    rest, mixed = rest[top.index], bool(len(top) < numbers.shape[1])
    if len(top) < 2 - mixed or rest.empty or not top.is_monotonic_increasing or not top.is_unique:
        return False
    if top.between(1900, 2100).all() and (top % 1 == 0).all():
        return not rest.median().between(1900, 2100).any()
    return top.tolist() == list(range(len(top))) and len(top) > 1 and (rest % 1 > 0).any().all()


def without_footer(table: pd.DataFrame) -> pd.DataFrame:
    """The table without the notes and the row of totals that may follow its data."""
    for _attempt in range(min(len(table) - 1, 10)):
        last, above = table.iloc[-1].dropna(), table.iloc[:-1]
        words = [tidy(cell) for cell in last if isinstance(cell, str) and not is_value(tidy(cell))]
        lone = len(last) == len(words) == 1 < table.shape[1]
        note = lone and re.match(r"[#*`]|.*[:：]|(\S+ ){3}", words[0])
        total = (
            words
            and TOTAL.fullmatch(words[0])
            and not above.tail(999).isin(words[:1]).any(axis=None)
        )
        sums = (
            len(above) > 3
            and 0 < len(last) < table.shape[1]
            and all(table[name].dtype.kind in "if" for name in last.index)
            and np.allclose(above[last.index].sum(), last.astype(float), rtol=1e-6)
            and (above[last.index].max() < last.astype(float)).all()
        )
        if not (note or total or sums):
            break
        table = above
    return table
