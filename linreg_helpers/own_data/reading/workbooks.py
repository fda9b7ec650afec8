"""Choose a workbook's sheet, and hand over its rows as the lines of a file."""

from bisect import bisect_left, bisect_right
from itertools import islice
from pathlib import Path
from typing import Any

import pandas as pd

from linreg_helpers.fit.wording import listed
from linreg_helpers.language import _
from linreg_helpers.own_data.reading.amounts import Marks
from linreg_helpers.own_data.reading.body import Body
from linreg_helpers.own_data.reading.cells import is_value, proved_mark, tidy
from linreg_helpers.own_data.reading.heading import Heading
from linreg_helpers.own_data.reading.limits import check_width
from linreg_helpers.own_data.reading.options import SAMPLE_LINES, Options
from linreg_helpers.own_data.reading.report import Account, Question
from linreg_helpers.own_data.reading.sheets import Sheet, sheets_of
from linreg_helpers.own_data.reading.survey import Line


class Workbook:
    def __init__(self, path: Path, options: Options, account: Account) -> None:
        sheet = _choose(path, options.sheet, account)
        self.options, self.rows, self.hidden = options, sheet.rows, sorted(sheet.hidden_rows)
        self.account, numbers = account, list(self.rows)
        for column, top, bottom in sheet.merged:  # such a label belongs to every row it covers
            for label in self.rows.get(top, [])[column : column + 1]:
                for n in numbers[bisect_right(numbers, top) : bisect_right(numbers, bottom)]:
                    self.rows[n] += [""] * (column + 1 - len(self.rows[n]))
                    self.rows[n][column] = label
        widest = max(numbers, key=lambda number: len(self.rows[number]))
        self.width = len(self.rows[widest])
        check_width(widest, self.width)
        self._hide([n for n in sorted(sheet.hidden_columns) if n < self.width], account)

        # One empty row stands for each run of them.
        self.numbers = sorted({1, *numbers, *(n + 1 for n in numbers[:-1])})
        near = max(bisect_left(self.numbers, options.near) - SAMPLE_LINES // 3, 0)
        sample = sorted({*self.numbers[:SAMPLE_LINES], *self.numbers[near : near + SAMPLE_LINES]})
        self.lines = [Line(n, _as_text(self._row(n))) for n in sample]

    def body(self, heading: Heading) -> Body:
        rows = (self._row(line.number) for line in self.lines if line.number >= heading.start)
        typed = (tidy(cell) for row in rows for cell in row if isinstance(cell, str))
        marks = Marks(self.options.decimal or proved_mark(typed), ".")
        numbers = [n for n in self.numbers if n >= heading.start and self.options.wants(n)]
        cells = pd.DataFrame(map(self._row, numbers), numbers, range(self.width), dtype=object)
        end = min(self.numbers[-1], (self.options.lines or self.numbers)[-1])
        self.account.set_aside(_("outside the lines asked for"), end + 1, self.numbers[-1])
        return Body(cells.mask(cells == "").infer_objects(), end, marks, hidden=self.hidden)

    def _row(self, number: int) -> list[Any]:
        cells = self.rows.get(number, [])
        return cells if len(cells) == self.width else cells + [""] * (self.width - len(cells))

    def _hide(self, columns: list[int], account: Account) -> None:
        filled = [
            n
            for n in columns
            if any(row[n : n + 1] not in ([], [""]) for row in self.rows.values())
        ]
        if filled:
            letters = ", ".join(map(_letters, filled))
            message = _("Hidden columns were left out: {letters}. To use them, unhide them.")
            account.notes.append(message.format(letters=letters))
            shown = [n for n in range(self.width) if n not in filled]
            self.rows = {n: list(map(self._row(n).__getitem__, shown)) for n in self.rows}
            self.width = len(shown)


def _choose(path: Path, wanted: str | None, account: Account) -> Sheet:
    found = list(sheets_of(path))
    account.sheets = [name for name, _shown, _load in found]
    if wanted is None:
        sheets = {name: load() for name, shown, load in found if shown}
    else:
        names = [wanted] if wanted in account.sheets else [str(wanted).strip("\"'“” ").casefold()]
        sheets = {
            n: load() for n, _shown, load in found if n in names or n.strip().casefold() in names
        }
    tops = {
        name: [_as_text(row) for row in islice(s.rows.values(), 100)] for name, s in sheets.items()
    }
    filled = [name for name, rows in tops.items() if any(map(any, rows))]
    if sheets and not filled:
        raise ValueError(_("{file} is empty.").format(file=path.name))
    tables = [name for name in filled if sum(any(map(is_value, row)) for row in tops[name]) > 1]
    if len(choices := tables or filled) != 1:
        message = _("{file} has these sheets: {sheets}.")
        doubt = message.format(file=path.name, sheets=", ".join(account.sheets))
        raise Question(doubt, *({"sheet": name} for name in choices or account.sheets))
    account.sheet = choices[0]
    account.notes.append(_("The sheet is '{name}'.").format(name=choices[0]))
    if others := [name for name in account.sheets if name != choices[0]]:
        account.notes[-1] += " " + _("Sheets not read: {names}.").format(names=listed(others))
    return sheets[choices[0]]


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column > 25 else "") + chr(ord("A") + column % 26)


def _as_text(row: list[Any]) -> list[str]:
    return [tidy(f"{cell:.15g}" if isinstance(cell, float) else cell) for cell in row]
