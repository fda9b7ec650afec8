"""Is this line like the rows? A row has numbers or dates in certain columns, and names have words.

This one test serves above, among and below the rows, in a text file and in a sheet.
"""

import re
from collections import Counter
from dataclasses import dataclass
from enum import IntEnum
from statistics import median_high, mode

from linreg_helpers.own_data.reading.cells import Kind, extent, is_value, kind, spread_out

COMMENT = re.compile(r"\s*(#+|%)(\s|$)")
SENTENCE = re.compile(r"[#*`]|.*[:：。]|(\S+ ){4}")


class Role(IntEnum):
    """From the most like data to the least."""

    ROW = 0
    PARTIAL = 1  # a row with stray words or gaps among its numbers
    UNEVEN = 2  # too many cells or too few, so its numbers may have slid sideways
    LABEL = 3  # words alone: a title, or a pupil with no marks
    NAMES = 4  # a different word in each place where a number belongs
    AGAIN = 5  # a line of the heading, once more
    NOTE = 6
    BLANK = 7


@dataclass(slots=True)
class Line:
    """A line of a text file, or a row of a sheet."""

    number: int  # counting from 1
    cells: list[str]
    text: str = ""  # as it stands in a text file
    prose: bool = False  # spaced as a sentence is, when the rows are not

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")

    @property
    def is_comment(self) -> bool:
        return bool(COMMENT.match(self.text or "".join(self.cells[:1])))

    @property
    def is_key(self) -> bool:
        """Such as "Date:" and its value."""
        return [cell.endswith((":", "：")) for cell in self.cells if cell] == [True, False]

    @property
    def start(self) -> str:
        """Enough of it to know it by."""
        return str(self)[:60]

    def __str__(self) -> str:
        return " ".join(filter(None, self.cells))


@dataclass(frozen=True)
class Survey:
    """What the ordinary rows are like."""

    rows: list[list[str]]  # a few of them
    used: list[int]  # the columns that hold anything. A table in a sheet may start at column C
    numeric: dict[int, Kind]  # those that hold numbers or dates
    usual: int  # how many numbers and dates there are in a row
    opening: Kind | None  # what a row's first cell holds. None is a sentence
    needed: int  # the fewest cells that a line may have
    width: int  # and the most, not counting empty ones at its end

    @property
    def has_labels(self) -> bool:
        """Whether each row starts with a word, such as a name."""
        return self.used[0] not in self.numeric

    def match(self, line: Line) -> tuple[int, int]:
        """How many cells suit their columns of numbers or dates, and how many do not."""
        fits = misfits = 0
        for place, wanted in self.numeric.items():
            if place < len(line.cells) and (found := kind(line.cells[place])):
                lenient = place == self.used[0] or (found, wanted) == (Kind.NUMBER, Kind.MEASURE)
                suits = found == wanted or (lenient and found != Kind.WORD)
                fits, misfits = fits + suits, misfits + (not suits)
        return fits, misfits

    def role(self, line: Line) -> Role:
        kinds = [found for found in map(kind, line.cells) if found != Kind.GAP]
        if not (kinds if self.numeric else line.filled):
            return Role.BLANK
        fits, misfits = self.match(line)
        first = "".join(line.cells[self.used[0] :][:1])
        alone = bool(first) and line.filled == 1 < len(self.used)
        is_a_remark = (alone or line.is_key) and not self.could_open_a_row(first)
        if line.is_comment or is_a_remark or (line.prose and misfits):
            return Role.NOTE
        if fits and not misfits:
            return Role.ROW if self._is_in_place(line.cells) else Role.UNEVEN
        if not self.is_even(line.cells):
            words = kinds.count(Kind.WORD)
            is_a_note = alone or len(kinds) - words < min(self.usual, words)
            return Role.NOTE if is_a_note else Role.UNEVEN
        if not self.numeric:
            return Role.ROW
        if alone:
            return Role.LABEL
        different = len({line.cells[n] for n in self.numeric if kind(line.cells[n])})
        are_names = not fits and 0 < misfits == different and self.fills_the_columns(line)
        return Role.NAMES if are_names else Role.PARTIAL

    def is_typical(self, line: Line) -> bool:
        """Whether it is a row beyond doubt."""
        has_most_numbers = 2 * self.match(line)[0] >= self.usual
        return has_most_numbers and self.is_even(line.cells) and self.role(line) == Role.ROW

    def is_even(self, cells: list[str]) -> bool:
        return len(cells) >= self.needed and extent(cells) <= self.width

    def fills_the_columns(self, line: Line) -> bool:
        """Whether it has something in every column of numbers, but perhaps the first."""
        wanted = [n for n in self.numeric if n != self.used[0]] or self.used[1:2] or self.used
        return self.is_even(line.cells) and all(line.cells[n] for n in wanted)

    def could_open_a_row(self, cell: str) -> bool:
        return _opening(cell) == self.opening

    def _is_in_place(self, cells: list[str]) -> bool:
        """A line may lack its last words, or add a remark, if no number can have moved."""
        if not (spare := cells[self.width : extent(cells)]):
            return len(cells) > max(self.numeric)
        cut_in_two = any(kind(row[-1]) == Kind.WORD for row in self.rows)  # as Smith, J would be
        return not (cut_in_two or is_value(spare[0]))


def _opening(cell: str) -> Kind | None:
    return None if SENTENCE.match(cell) and not is_value(cell) else kind(cell)


def survey_of(lines: list[Line]) -> Survey:
    """The ordinary rows are those of the width that holds the most numbers."""
    picks = spread_out([line for line in lines if not line.is_comment] or lines, 24)
    counted = [(line.cells, sum(map(is_value, line.cells))) for line in picks]
    widths: Counter[int] = Counter()
    for cells, values in reversed(counted):  # in a tie, the lower lines are the table
        widths[len(cells)] += 100 * values + 1
    [(width, _weight)] = widths.most_common(1)
    counted = [(cells, values) for cells, values in counted if len(cells) == width]
    rows = [cells for cells, values in counted if values] or [cells for cells, _none in counted]

    lower = rows[1:] or rows  # the top one may be names that look like numbers
    used = [n for n, column in enumerate(zip(*lower, strict=True)) if any(column)]
    numeric = {}
    for place in used:
        kinds = Counter(kind(row[place]) for row in lower)
        del kinds[Kind.GAP]
        if kinds.pop(Kind.WORD, 0) <= kinds.total() > 0:
            numeric[place] = kinds.most_common(1)[0][0]
    usual = median_high(sum(is_value(row[n]) for n in numeric) for row in lower)
    opening = mode(_opening(row[used[0]]) for row in lower if row[used[0]])
    return Survey(rows, used, numeric, usual, opening, used[-1] + 1, width)
