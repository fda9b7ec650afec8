"""What a table's ordinary rows are like, and so what part any one line plays.

A row has numbers or dates in certain columns. A line of names has words there. This one test serves
above, among and below the rows, in a text file and in a sheet.
"""

import re
from collections import Counter
from dataclasses import dataclass
from enum import IntEnum
from statistics import median_high

from linreg_helpers.own_data.reading.cells import Kind, extent, is_value, kind, spread_out

COMMENT = re.compile(r"\s*(#+|%)(\s|$)")
SENTENCE = re.compile(r"[#*`]|.*[:：。]|(\S+ ){4}")


class Role(IntEnum):
    """From the most like data to the least."""

    ROW = 0
    GAPPY = 1  # a row with most of its numbers missing
    MIXED = 2  # a row with stray words among its numbers, or with words alone
    LOOSE = 3  # too many cells or too few, but every number can only be where it is
    UNEVEN = 4  # too many cells or too few, so its numbers may have slid sideways
    LABEL = 5  # only its first cell is filled: a title, or a pupil with no marks
    WORDS = 6  # words where all the numbers belong: units, or a pupil who was absent
    NAMES = 7  # a different word in each of those places
    AGAIN = 8  # a line of the heading, once more
    NOTE = 9
    BLANK = 10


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
    rows: list[list[str]]  # a few ordinary ones
    used: list[int]  # the columns that hold anything. A table in a sheet may start at column C
    numeric: dict[int, Kind]  # those that hold numbers or dates
    usual: int  # how many numbers and dates there are in an ordinary row
    needed: int  # the fewest cells that a line may have
    width: int  # and the most, not counting empty ones at its end

    @property
    def has_labels(self) -> bool:
        """Whether each row starts with a word, such as a name."""
        return self.used[0] not in self.numeric

    def is_even(self, cells: list[str]) -> bool:
        return len(cells) >= self.needed and extent(cells) <= self.width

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
        kinds: list[Kind] = [found for found in map(kind, line.cells) if found != Kind.GAP]
        if not (kinds if self.numeric else line.filled):
            return Role.BLANK
        fits, misfits = self.match(line)
        first = "".join(line.cells[self.used[0] :][:1])
        if line.is_comment or (line.prose and misfits) or self._is_a_remark(first, line):
            return Role.NOTE
        if not self.is_even(line.cells):
            return self._uneven_role(line, kinds, in_place=fits > 0 == misfits)
        if fits > 0 == misfits or not self.numeric:
            return Role.ROW if 2 * fits >= self.usual else Role.GAPPY
        if not fits and line.filled == 1 < len(self.used) and first:
            return Role.LABEL if self.has_labels else Role.NOTE
        if fits or not misfits:
            return Role.MIXED
        different = len({line.cells[n] for n in self.numeric} - {""})
        return Role.NAMES if different == len(self.numeric) > 1 else Role.WORDS

    def _is_a_remark(self, first: str, line: Line) -> bool:
        """A sentence by itself, or a key and its value, unless ordinary rows start like that."""
        if not (line.filled == 1 < len(self.used) or line.is_key):
            return False
        usual = sum(is_a_sentence(row[self.used[0]]) for row in self.rows)
        return is_a_sentence(first) and 2 * usual < len(self.rows)

    def _uneven_role(self, line: Line, kinds: list[Kind], in_place: bool) -> Role:
        if kinds == [Kind.MEASURE] and Kind.MEASURE not in self.numeric.values():  # (22 rows)
            return Role.NOTE
        if not in_place:
            words = kinds.count(Kind.WORD)
            wordy = len(kinds) - words < min(self.usual, words)
            return Role.NOTE if wordy or len(kinds) == words == 1 else Role.UNEVEN
        if spare := line.cells[self.width : extent(line.cells)]:  # such as "Provisional"
            cut_in_two = any(kind(row[-1]) == Kind.WORD for row in self.rows)  # Smith, J
            harmless = not (cut_in_two or is_value(spare[0]))
        else:
            harmless = len(line.cells) > max(self.numeric)
        return Role.LOOSE if harmless else Role.UNEVEN


def is_a_sentence(cell: str) -> bool:
    return bool(SENTENCE.match(cell)) and not is_value(cell)


def survey_of(lines: list[Line]) -> Survey:
    """The ordinary rows are those of the width that holds the most numbers."""
    picks = spread_out([line for line in lines if not line.is_comment] or lines, 24)
    counted = [(line.cells, sum(map(is_value, line.cells))) for line in picks]
    widths: Counter[int] = Counter()
    for cells, values in reversed(counted):  # in a tie, the lower lines are the table
        widths[len(cells)] += 100 * values + 1
    [(width, _weight)] = widths.most_common(1)
    counted = [(cells, values) for cells, values in counted if len(cells) == width]
    ordinary = median_high([values for _cells, values in counted if values] or [0])
    rows = [cells for cells, values in counted if 2 * values >= ordinary]

    lower = rows[1:] or rows  # the top one may be names that look like numbers
    used = [n for n, column in enumerate(zip(*lower, strict=True)) if any(column)]
    numeric = {}
    for place in used:
        kinds = Counter(kind(row[place]) for row in lower)
        del kinds[Kind.GAP]
        if kinds.pop(Kind.WORD, 0) <= kinds.total() > 0:
            numeric[place] = kinds.most_common(1)[0][0]
    usual = median_high(sum(is_value(row[n]) for n in numeric) for row in lower)
    return Survey(rows, used, numeric, usual, used[-1] + 1, width)
