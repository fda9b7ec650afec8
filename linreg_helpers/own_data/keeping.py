"""Decide which rows of a file's body are kept, and account for each of the others or ask."""

from contextlib import suppress
from typing import Any

import numpy as np

from linreg_helpers.language import _
from linreg_helpers.own_data.amounts import Marks
from linreg_helpers.own_data.body import sort_rows, text_of
from linreg_helpers.own_data.columns import Column, interpret
from linreg_helpers.own_data.gap_codes import gap_words
from linreg_helpers.own_data.parts import Body, Heading, Options, extent
from linreg_helpers.own_data.report import Account, Question, named
from linreg_helpers.own_data.totals import MOST_COLUMNS, Rows, find_totals


class Keeper:
    """Rows are named by their place in the body, counting from 0."""

    def __init__(
        self, body: Body, heading: Heading, marks: Marks, options: Options, account: Account
    ) -> None:
        self.body, self.heading, self.marks = body, heading, marks
        self.options, self.account = options, account
        self.lines, self.kept = body.cells.index, np.ones(len(body.cells), bool)
        self.columns: dict[str, Column] = {}

    def columns_of_data(self) -> dict[str, Column]:
        """The kept rows, indexed by line. With none, there are no columns."""
        sorting = sort_rows(self.body, self.heading)
        self._set_aside(_("no values"), sorting.blank, even_if_asked_for=True)
        for why, rows in sorting.not_data.items():
            self._set_aside(why, rows)
        for why, noted in sorting.notes.items():
            self._note(why, noted)
        if not self.kept.any():
            return {}
        if self.options.lines:
            self._note(
                _("too many cells or too few, so they were taken from the left"), sorting.uneven
            )
        else:
            self._ask_about_uneven_lines(sorting.uneven, sorting.tables)
            self._ask_about_tables(sorting.tables)

        self.columns = self._interpreted(self.kept)
        if self.body.hidden:  # a total may be of every row, or only of those on show
            self._drop_totals(ask=False)
            hidden = self.lines.isin(self.body.hidden) & self.kept
            self._set_aside(_("hidden in the sheet"), np.flatnonzero(hidden))
        self._drop_totals(ask=not self.options.lines)
        return self.columns if self.kept.any() else {}

    def _interpreted(self, kept: np.ndarray) -> dict[str, Column]:
        cells, options = self.body.cells if kept.all() else self.body.cells[kept], self.options
        return {
            name: interpret(
                cells[n].rename(name),
                self.marks,
                options.day_first,
                gap_words(options.missing, name),
            )
            for n, name in enumerate(distinct(self.heading.names))
        }

    def _set_aside(self, why: str, rows: Any, even_if_asked_for: bool = False) -> None:
        if self.options.lines and not even_if_asked_for:
            self._note(_("{why}, but kept because of lines=").format(why=why), rows)
        elif len(rows):
            last = np.r_[self.lines[1:] - 1, self.body.end]
            self.account.set_aside(why, self.lines[rows], last[rows], text_of(self.body, rows[0]))
            before, self.kept = self.kept, self.kept.copy()
            self.kept[rows] = False
            self.columns = {name: c.only(self.kept[before]) for name, c in self.columns.items()}

    def _note(self, why: str, rows: Any) -> None:
        if len(rows):
            sentence = _("{lines}: {why}.").format(lines=named(self.lines[rows]), why=why)
            self.account.notes.append(sentence)

    def _totals(self, columns: dict[str, Column]) -> tuple[list[int], list[int]]:
        labels, *others = used = list(columns.values())[self.heading.first :]
        numbers = [c.values.to_numpy() for c in used if c.values.dtype.kind in "if"]
        words = [c.values for c in others if c.values.dtype == "str"]
        return find_totals(
            Rows(np.array(numbers[:MOST_COLUMNS], float), [labels.with_strays(), *words])
        )

    def _drop_totals(self, ask: bool) -> None:
        sure, doubtful = self._totals(self.columns)
        if not sure and not doubtful:
            return
        places = np.flatnonzero(self.kept)
        self._set_aside(_("a sum, a mean or the like of other rows"), places[sure])
        if doubtful and ask:
            row, rest = places[doubtful[0]], np.setdiff1d(places, places[sure + doubtful])
            message = _('Line {line} may sum up the other rows, and not be data: "{text}".')
            doubt = message.format(line=self.lines[row], text=text_of(self.body, row)[:60])
            if rest[0] < row < rest[-1]:  # no range of lines leaves out only this one
                doubt += " " + _("If so, delete it from the file, or stop before it.")
                rest = rest[rest < row]
            raise Question(doubt, self._option(rest), self._option(np.flatnonzero(self.kept)))

    def _ask_about_tables(self, tables: list[tuple[int, int]]) -> None:
        if tables:
            message = _("This file seems to hold several tables: the second starts at line {line}.")
            doubt = message.format(line=self.lines[tables[1][0]])
            parts = [self._part(*table) for table in tables[:4]]
            raise Question(doubt, *parts, self._part(0, tables[-1][1]))

    def _ask_about_uneven_lines(self, rows: list[int], tables: list[tuple[int, int]]) -> None:
        ends = [tables[0][1], tables[-1][1]] if tables else [np.flatnonzero(self.kept)[-1]]
        if not rows or rows[0] > ends[0]:
            return
        message = _(
            "Line {line} has {found} cells, but the table has {expected} columns. Write NA for a "
            "missing value, and put quotes round a value that holds the separator. Or keep such "
            "lines, with their cells taken from the left."
        )
        line, expected = self.lines[rows[0]], extent(self.heading.names) or len(self.heading.names)
        doubt = message.format(line=line, found=len(self.body.uneven[line]), expected=expected)
        answers = [self._part(0, end) for end in ends]
        if rows[0] > 0 and len(rows) == self.kept[rows[0] :].sum():
            doubt += " " + _("Or stop before them.")
            answers.append(self._part(0, rows[0] - 1))
        raise Question(doubt, *answers)

    def _part(self, first: int, last: int) -> dict[str, Any]:
        """The option that reads these rows. It would keep a total, so it stops short of one."""
        kept = np.zeros_like(self.kept)
        kept[first : last + 1] = self.kept[first : last + 1]
        rows = np.flatnonzero(kept)
        with suppress(ValueError):  # any other question can wait
            rows = np.delete(rows, self._totals(self._interpreted(kept))[0])
        return self._option(rows if len(rows) else np.array([first, last]))

    def _option(self, rows: np.ndarray) -> dict[str, Any]:
        return {"lines": tuple(self.lines[rows[[0, -1]]].tolist())}


def distinct(names: list[str]) -> list[str]:
    """A name of its own for every column."""
    taken: dict[str, None] = {}
    for place, name in enumerate(names, start=1):
        label, copy = name or f"column {place}", 1
        while label in taken or (label != name and label in names):
            copy += 1
            label = f"{name or f'column {place}'} ({copy})"
        taken[label] = None
    return list(taken)
