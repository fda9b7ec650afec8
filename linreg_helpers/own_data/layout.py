"""Where the table sits in a file: its header, and what lies above it."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import zip_longest
from statistics import median_high

import pandas as pd

from linreg_helpers.language import _
from linreg_helpers.own_data.cells import ANY_GAP, kind

Rows = list[list[str]]
SAMPLE_ROWS = 100
MAX_COLUMNS = 2000
UNIT = re.compile(
    r"[(\[].*[)\]]|[kcm]?[gmsl][2²3³]?|[%$€£¥]|[-=]+|°[CF]|USD|EUR|GBP|years|days|units?|"
)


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
    survey = Survey(rows)
    if header is False:
        top = None
    elif header is True or header is None:
        top = _find_header(survey, promised=bool(header))
    elif header - 1 in survey.used:
        top = header - 1
    else:
        raise ValueError(
            _(
                "There are no column names on line {line}. Lines are counted from 1; "
                "use header=False for a file with no names."
            ).format(line=header)
        )

    if top is None:
        start = min(survey.all_values + (survey.wide if header is False else []))
        return Layout(None, start, [""] * median_high(len(r) for r in rows[start:] if any(r)))
    units = top + 1 in survey.labels and all(map(UNIT.fullmatch, rows[top + 1]))
    names = [re.sub(r"^Unnamed: \d+$", "", " ".join(name.split())) for name in rows[top]]
    return Layout(top, top + 1 + units, names)


class Survey:
    """What each of the first rows looks like. A name is a word on top of a column of values."""

    def __init__(self, rows: Rows) -> None:
        if max(map(len, rows)) > MAX_COLUMNS:
            raise ValueError(
                _("A table can have at most {most:,} columns.").format(most=MAX_COLUMNS)
            )
        self.rows = rows
        self.used = [n for n, row in enumerate(rows) if any(row)]
        lower = self.used[len(self.used) // 2 :]
        self.width = median_high(extent(rows[n]) for n in lower)
        filled = [sum(map(bool, row)) for row in rows]
        typical = median_high(filled[n] for n in lower)
        # Rows that fill the table, as a title does not.
        self.wide = [
            n for n in self.used if 2 * filled[n] > typical or extent(rows[n]) == self.width
        ]

        self.columns: Rows = []  # those that hold numbers or dates
        has_values, has_words = set(), set()
        for column in zip_longest(*rows, fillvalue=""):
            kinds = {n: kind(cell) for n, cell in enumerate(column) if cell not in ANY_GAP}
            counts = Counter(kinds[n] for n in lower if n in kinds)
            if 2 * counts.pop("word", 0) < sum(n in kinds for n in lower):
                self.columns.append(list(column))
                has_values |= {n for n in kinds if kinds[n] in counts}
                has_words |= {n for n in kinds if kinds[n] not in counts}
        self.all_values = sorted(has_values - has_words)
        self.all_words = sorted(has_words - has_values)
        self.data = [n for n in self.wide if n in self.all_values]
        self.labels = [n for n in self.wide if n in self.all_words]


def _find_header(survey: Survey, promised: bool) -> int | None:
    rows, top = survey.rows, survey.wide[0]
    if not survey.data:
        return top
    first = survey.data[0]
    names = _best_names(survey, [n for n in survey.labels if n < first])
    # Notes such as "Rows, 12" can pass for data, but then an empty line sets the table apart.
    apart = [
        n for n in survey.labels if first < n < min(12, survey.data[-1]) and not any(rows[n - 1])
    ]
    if apart and max(map(extent, rows[: apart[0]])) < extent(rows[apart[0]]):
        return apart[0]
    if apart and (names is None or rows[names] != rows[apart[0]]):
        raise ValueError(
            _(
                "The table could start at the top or on line {line}. Give the line that holds "
                "its column names, such as header={line}, or say header=False."
            ).format(line=apart[0] + 1)
        )
    if names is not None:
        return names
    if first - 1 in survey.all_words and extent(rows[first - 1]) > 1:
        return first - 1  # too few names for the data, which will be refused, and not a title

    numbers_as_names = _counts_columns([column[top:] for column in survey.columns])
    if promised or numbers_as_names:
        return top
    if numbers_as_names is None or any(
        len(rows[n]) >= len(rows[first]) for n in survey.wide if n < first
    ):
        raise ValueError(
            _(
                "Line {line} could be column names or data. Say which: header=True or header=False."
            ).format(line=top + 1)
        )
    return None


def _best_names(survey: Survey, candidates: list[int]) -> int | None:
    """The row of names, out of titles, group headings, names and units."""
    empty = [n for n in range(max(candidates, default=0)) if n not in survey.used]

    def merit(number: int) -> tuple[bool, int, int]:
        row = survey.rows[number]
        names = {cell for cell in row if cell not in ANY_GAP and not re.match(r"[<>~] ?\d", cell)}
        # Over a single column of numbers, a lower row of words may be data: "Bob, absent".
        nearness = number if len(survey.columns) > 1 else -number
        return not all(map(UNIT.fullmatch, row)), min(len(names), survey.width), nearness

    return max((n for n in candidates if n > max(empty, default=-1)), key=merit, default=None)


def _counts_columns(columns: Rows) -> bool | None:
    """Whether the top row is 2021, 2022, … or 0, 1, … over other kinds of number. None: perhaps."""
    numbers = pd.DataFrame(columns).T.apply(pd.to_numeric, errors="coerce")
    top = numbers.iloc[0].dropna()
    rest = numbers.iloc[1:][top.index]
    if top.empty or rest.empty:
        return False
    if top.isin(range(1900, 2101)).all() and not rest.median().between(1850, 2150).any():
        worded = len(top) < len(columns) and kind(columns[0][0]) == "word"
        return worded or (len(top) > 1 and top.diff().abs().iloc[1:].between(1, 10).all()) or None
    counting = len(top) > 1 and top.tolist() == list(range(len(top)))
    return bool(counting and (rest % 1 > 0).any().all())
