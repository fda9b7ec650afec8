"""Cut a text file's lines into cells. The separator " " stands for any run of spaces or tabs."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from linreg_helpers.language import _
from linreg_helpers.own_data.reading.aligned import WORD, Span, find_spans, placed
from linreg_helpers.own_data.reading.cells import is_value, spread_out
from linreg_helpers.own_data.reading.limits import check_width
from linreg_helpers.own_data.reading.survey import COMMENT


@dataclass(frozen=True)
class Splitter:
    separator: str
    width: int  # the usual number of cells
    spans: tuple[Span, ...] = ()  # where each column lies, if they are lined up

    def records(self, lines: Iterable[str], number: int) -> Iterator[tuple[int, list[str], str]]:
        """The number, cells and text of each line. A quoted cell may run over several lines."""
        if self.separator == " ":
            for n, text in enumerate(lines, number):
                yield n, self._between_spaces(n, text.rstrip()), text.rstrip()
            return
        taken: list[str] = []

        def noting() -> Iterator[str]:
            for text in lines:
                taken.append(text)
                yield text

        try:
            for cells in csv.reader(noting(), delimiter=self.separator, skipinitialspace=True):
                check_width(number, len(cells))
                yield number, cells, "".join(taken).removesuffix("\n")
                number += len(taken)
                taken.clear()
        except csv.Error as error:  # a cell of more than 131,072 letters
            raise ValueError(unclosed(number)) from error

    def swallows_rows(self, text: str) -> bool:
        """Whether a cell that runs over several lines has what look like rows inside it."""
        if "\n" not in text:
            return False
        rows = (line.replace('"', "").split(self.separator) for line in text.split("\n"))
        alike = (row for row in rows if len(row) >= self.width > 1)
        return sum(any(is_value(cell.strip()) for cell in row) for row in alike) > 1

    def in_comment(self, text: str) -> list[str]:
        """The cells of a line that starts with #. Wide gaps tell more than single spaces."""
        text = re.sub("[#%]", " ", text, count=1)
        return self._by_place(text) if "  " in text.strip() else words(text)

    def _between_spaces(self, number: int, text: str) -> list[str]:
        check_width(number, len(cells := words(text)))
        return cells if len(cells) == self.width else self._by_place(text)

    def _by_place(self, text: str) -> list[str]:
        wide_gaps = re.split(" {2,}", (text := text.expandtabs()).strip())
        return (
            wide_gaps if len(wide_gaps) == self.width else placed(text, self.spans) or words(text)
        )


def words(text: str) -> list[str]:
    if '"' not in text:
        return text.split()
    return [bare or quoted.replace('""', '"') for quoted, bare in WORD.findall(text)]


def unclosed(line: int) -> str:
    message = _(
        'A quotation mark (") on line {line} seems to swallow the rows after it. '
        "Close it or remove it."
    )
    return message.format(line=line)


@dataclass(frozen=True)
class Trial:
    """How some lines fare with one separator."""

    separator: str
    width: int  # the usual number of cells
    lines: int  # that have that many
    digits: int  # in unbroken numbers and dates
    run_together: bool  # whether most of those lines have several numbers in one cell


def find_splitter(lines: list[str]) -> Splitter:
    """The separator that cuts most lines alike and leaves the most digits in unbroken numbers."""
    lines = [line[:100_000].rstrip("\n") for line in lines if line.strip()]
    lines = [line for line in lines if not COMMENT.match(line)] or lines
    picks = [*lines[:3], *spread_out(lines[3:], 12)]
    trials = [_try(picks, mark) for mark in "\t;|,，" if any(mark in line for line in picks)]
    # In a tie the comma loses, because it may be a decimal mark.
    best = max(trials, key=lambda trial: (trial.digits, trial.lines), default=_try([""], ";"))
    if best.lines == len(picks) and not best.run_together:
        return Splitter(best.separator, best.width)
    spaces = _try(picks, " ")
    neater = spaces.lines > best.lines or best.run_together
    if neater and spaces.digits >= best.digits and (spaces.digits or not best.lines):
        spans = find_spans(lines)
        return Splitter(" ", len(spans) or spaces.width, spans)
    return Splitter(best.separator, best.width) if best.lines else Splitter(";", 1)


def _try(lines: list[str], separator: str) -> Trial:
    if separator == " ":
        rows = list(map(words, lines))
    else:
        rows = [next(csv.reader([t], delimiter=separator, skipinitialspace=True)) for t in lines]
    values = ("".join(cell for cell in row[:30] if is_value(cell.strip())) for row in rows)
    digits = [sum(map(str.isdigit, text)) for text in values]
    weights: Counter[int] = Counter()
    for row, count in zip(rows, digits, strict=True):
        weights[len(row)] += 1 + 3 * count
    width = max(weights, key=lambda cells: (weights[cells], cells), default=0)
    even = [n for n, row in enumerate(rows) if len(row) == width > 1]
    several = sum(any(map(_is_several_numbers, rows[n][:30])) for n in even)
    found = sum(digits[n] for n in even)
    return Trial(separator, width, len(even), found, run_together=2 * several > len(even))


def _is_several_numbers(cell: str) -> bool:
    parts = cell.split()
    return len(parts) > 1 and not is_value(cell.strip()) and all(map(is_value, parts))
