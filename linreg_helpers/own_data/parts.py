"""What the stages of the reader hand to each other."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from linreg_helpers.language import _

MAX_BYTES = 200_000_000
MAX_COLUMNS = 2000
SAMPLE_LINES = 300  # from which the separator, the names and the kinds of column are worked out

Items = TypeVar("Items", list, range, np.ndarray)


@dataclass(frozen=True)
class Options:
    """`read_table`'s options. None means that the file must settle it."""

    decimal: str | None = None
    day_first: bool | None = None
    header: bool | int | None = None
    sheet: str | None = None
    missing: Any = None
    lines: tuple[int, int] | None = None
    encoding: str | None = None

    def wants(self, number: int) -> bool:
        """Whether this line may hold data."""
        if self.lines:
            return self.lines[0] <= number <= self.lines[1]
        return isinstance(self.header, bool | None) or number > (self.header or 0)

    @property
    def near(self) -> int:
        """A line near which the table is said to start."""
        return self.lines[0] if self.lines else int(self.header or 1)


@dataclass(slots=True)
class Line:
    """A line of a text file, or a row of a sheet, near the top of the table."""

    number: int  # counting from 1
    cells: list[str]
    text: str = ""  # as it stands in a text file
    comment: bool = False
    spaced: bool = False  # cut at its spaces
    prose: bool = False  # spaced as a sentence is, and the data are not
    quoted: bool = False  # its numbers are in quotes, and those of the data are not

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")


@dataclass(frozen=True)
class Heading:
    """Where the data start, and what they are like."""

    names: list[str]  # one for each column, or "" where it has none
    start: int  # the first line of data
    repeats: list[list[str]]  # the lines of names and units, which may come round again
    numeric: list[int]  # the columns that hold numbers or dates
    text: list[int]  # and those that hold words
    usual: int  # how many numbers and dates there are in an ordinary row
    rows: list[list[str]]  # a few ordinary rows

    @cached_property
    def needed(self) -> int:
        """How many cells a line must have, to reach the last column in use."""
        return max(map(extent, [self.names, *self.rows]))

    @property
    def first(self) -> int:
        """The first column in use. A table in a sheet may start at column C."""
        return min([*self.numeric, *self.text], default=0)


@dataclass(frozen=True)
class Body:
    """Every line from the start of the data. A row stands for all the lines up to the next one."""

    cells: pd.DataFrame  # indexed by line
    end: int  # the last line
    uneven: dict[int, list[str]] = field(default_factory=dict)  # too many cells, or too few
    hidden: Sequence[int] = ()


class NotATable(ValueError):
    """The file holds something else: a picture, a web page, a letter."""


def extent(cells: Sequence[Any]) -> int:
    """The length of a row without the empty cells at its end."""
    return next((n for n in range(len(cells), 0, -1) if cells[n - 1] != ""), 0)


def spread_out(items: Items, count: int) -> Items:
    """At most this many, from all along."""
    return items[:: (len(items) - 1) // count + 1] if len(items) else items


def check_width(line: int, count: int) -> None:
    if count > MAX_COLUMNS:
        message = _("Line {line} has {count:,} cells. A table can have at most {most:,} columns.")
        raise ValueError(message.format(line=line, count=count, most=MAX_COLUMNS))


def check_size(file: str, size: int) -> None:
    if size > MAX_BYTES:
        message = _("{file} holds more than the limit of {limit} MB. Save a part of it.")
        raise ValueError(message.format(file=file, limit=MAX_BYTES // 10**6))
