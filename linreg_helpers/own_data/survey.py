"""What a table's ordinary rows are like, and how well any one line matches them.

A row has numbers or dates in certain columns. A line of names has words there.
"""

import re
from collections import Counter
from itertools import pairwise
from statistics import median_high

from linreg_helpers.own_data.cells import Kind, amount, is_value, kind
from linreg_helpers.own_data.parts import Line, extent, spread_out

UNIT = re.compile(r"[^\d<>~≤≥](?:.{0,2}|.*[^\w ].*)")  # short, or with a sign in it: kg, (m2), m/s


class Survey:
    def __init__(self, lines: list[Line]) -> None:
        picks = spread_out([line for line in lines if not line.comment] or lines, 24)
        counted = [(line.cells, sum(map(is_value, line.cells))) for line in picks]
        widths: Counter[int] = Counter()
        for cells, values in reversed(counted):  # in a tie, the lower lines are the table
            widths[len(cells)] += 100 * values + 1
        self.width = widths.most_common(1)[0][0]
        counted = [(cells, values) for cells, values in counted if len(cells) == self.width]
        ordinary = median_high([values for _cells, values in counted if values] or [0])
        self.rows = [cells for cells, values in counted if 2 * values >= ordinary]

        lower = self.rows[len(self.rows) > 1 :]  # the top one may be names that look like numbers
        self.used = [n for n, column in enumerate(zip(*lower, strict=True)) if any(column)]
        self.numeric: dict[int, Kind] = {}  # the columns that hold numbers or dates
        self.text: list[int] = []
        for place in self.used:
            kinds = Counter(kind(row[place]) for row in lower)
            del kinds[Kind.GAP]
            if kinds.pop(Kind.WORD, 0) > kinds.total():
                self.text.append(place)
            elif kinds:
                self.numeric[place] = kinds.most_common(1)[0][0]
        self.usual = median_high(sum(is_value(row[n]) for n in self.numeric) for row in lower)

    def match(self, line: Line) -> tuple[int, int]:
        """How many cells suit their columns of numbers or dates, and how many do not."""
        fits = misfits = 0
        for place, wanted in self.numeric.items():
            if place < len(line.cells) and (found := kind(line.cells[place])):
                lenient = place == self.used[0] or (found, wanted) == (Kind.NUMBER, Kind.MEASURE)
                suits = found == wanted or (lenient and found != Kind.WORD)
                fits, misfits = fits + suits, misfits + (not suits)
        return fits, misfits

    def is_even(self, line: Line) -> bool:
        return extent(line.cells) <= self.width and len(line.cells) > self.used[-1]

    def is_one_short(self, line: Line) -> bool:
        return len(line.cells) == self.used[-1]

    def is_row(self, line: Line) -> bool:
        """Whether it is plainly data."""
        fits, misfits = self.match(line)
        long_enough = len(line.cells) > max(self.numeric, default=0)
        return long_enough and not (misfits or line.comment) and 2 * fits >= self.usual > 0

    def may_be_row(self, line: Line) -> bool:
        """Whether it has a number or a date in its place, or starts with a name: Al, absent."""
        fits, misfits = self.match(line)
        if line.comment or (line.prose and misfits):
            return False
        if fits or not self.is_even(line):
            return fits > (0 if self.is_even(line) else misfits)
        words = [line.cells[n] for n in self.numeric if kind(line.cells[n])]
        named = self.used[0] in self.text and kind(line.cells[self.used[0]])
        headings = len(set(words)) == len(words) > 2 or (words and all(map(UNIT.fullmatch, words)))
        return bool(named) and not headings

    def may_be_names(self, line: Line) -> bool:
        if not self._is_worded(line) or self.names_all(line):
            return self.names_all(line)
        if line.comment or line.prose or line.spaced:  # a sentence can be cut into any number
            return not line.comment and self.is_one_short(line)
        return line.filled > 1

    def names_all(self, line: Line) -> bool:
        """Whether it has a word for every column of numbers, but perhaps the first."""
        wanted = [n for n in self.numeric if n != self.used[0]] or self.used[1:2] or self.used
        return self.is_even(line) and all(line.cells[n] for n in wanted) and self._is_worded(line)

    def _is_worded(self, line: Line) -> bool:
        fits, misfits = self.match(line)
        nothing_to_match = not fits and set(self.numeric) <= {self.used[0]}
        is_a_key = "".join(line.cells[:1]).endswith(":")
        return (misfits > fits or nothing_to_match) and any(line.cells) and not is_a_key

    def is_scale(self, line: Line) -> bool | None:
        """Whether its numbers are names, such as 2021, 2022 or 1, 2, 3. None means perhaps."""
        top = self._numbers(line.cells)
        rest = [
            row for cells in self.rows if cells is not line.cells if (row := self._numbers(cells))
        ]
        if not top or not rest:
            return False
        perhaps = None if Kind.WORD in map(kind, line.cells) else False
        for apart in (500, 10):  # over numbers near 2000, only years close together stand out
            if _are_years(top, apart) and 2 * sum(_are_years(r, apart) for r in rest) < len(rest):
                return len(top) > 1 + (apart == 10) or self.match(line)[1] > 0 or perhaps
        if _are_steady(top) and (len(top) == 2 or 2 * sum(map(_are_steady, rest)) < len(rest)):
            fractions = all(any(n % 1 for n in column) for column in zip(*rest, strict=False))
            return len(top) > 4 or (top[:2] == [0, 1] and fractions) or (len(top) > 2 and perhaps)
        return False

    def _numbers(self, cells: list[str]) -> list[float]:
        found = (amount(cells[n]) for n in self.numeric if n < len(cells))
        return [float(n.digits) for n in found if n and re.fullmatch(r"\d+\.?\d*", n.digits)]


def _are_years(numbers: list[float], apart: int) -> bool:
    ordered = sorted(set(numbers)) in (numbers, numbers[::-1])
    ordered &= all(abs(b - a) <= apart for a, b in pairwise(numbers))
    return ordered and all(n % 1 == 0 and 1700 < n < 2200 for n in numbers)


def _are_steady(numbers: list[float]) -> bool:
    steps = {round(b - a, 6) for a, b in pairwise(numbers)}
    return len(steps) == 1 and 0 not in steps
