"""Decide which rows of a file's body are kept, and account for each of the others or ask."""

from contextlib import suppress
from typing import Any

import numpy as np

from linreg_helpers.language import _
from linreg_helpers.own_data.reading.body import Body, below_the_table, roles_of, tables_in
from linreg_helpers.own_data.reading.columns import Column, interpret
from linreg_helpers.own_data.reading.heading import Heading
from linreg_helpers.own_data.reading.naming import distinct
from linreg_helpers.own_data.reading.options import Options
from linreg_helpers.own_data.reading.report import Account, Question, named
from linreg_helpers.own_data.reading.survey import Role
from linreg_helpers.own_data.reading.totals import find_totals


class Keeper:
    def __init__(self, body: Body, heading: Heading, options: Options, account: Account) -> None:
        self.body, self.heading, self.options, self.account = body, heading, options, account
        self.lines, self.kept = body.cells.index, np.ones(len(body.cells), bool)

    def columns_of_data(self) -> dict[str, Column]:
        """The kept rows, indexed by line. With none, there are no columns."""
        roles = roles_of(self.body, self.heading)
        if roles.any() or self.body.uneven:
            self._sort(roles)
        if not self.options.lines:
            tables = tables_in(self.body, self.heading, roles)
            uneven = np.flatnonzero((roles == Role.UNEVEN) & self.kept)
            if len(tables) > 1 or len(uneven):
                raise self._question(tables, uneven)

        if self.body.hidden:  # a total may be of every row, or only of those on show
            self._without_totals(ask=False)
            hidden = self.lines.isin(self.body.hidden) & self.kept
            self._set_aside(_("hidden in the sheet"), np.flatnonzero(hidden))
        return self._without_totals(ask=not self.options.lines) if self.kept.any() else {}

    def _sort(self, roles: np.ndarray) -> None:
        below = below_the_table(roles)
        self._set_aside(_("no values"), np.flatnonzero(roles == Role.BLANK), even_if_asked_for=True)
        self._set_aside(_("the names again"), np.flatnonzero(roles == Role.AGAIN))
        self._set_aside(_("a note"), np.flatnonzero((roles == Role.NOTE) & ~below))
        self._set_aside(_("below the table"), np.flatnonzero(below))
        uneven = self.lines.get_indexer(list(self.body.uneven))
        why = _("too many cells or too few, so they were taken from the left")
        self._note(why, uneven[self.kept[uneven]])

    def _set_aside(self, why: str, rows: np.ndarray, even_if_asked_for: bool = False) -> None:
        if self.options.lines and not even_if_asked_for:
            self._note(_("{why}, but kept because of lines=").format(why=why), rows)
        elif len(rows):
            following = self.lines[(rows + 1) % len(self.lines)]
            last = np.where(rows + 1 < len(self.lines), following - 1, self.body.end)
            [example] = self.body.lines(rows[:1])
            self.account.set_aside(why, self.lines[rows], last, str(example))
            self.kept[rows] = False

    def _note(self, why: str, rows: np.ndarray) -> None:
        if len(rows):
            sentence = _("{lines}: {why}.").format(lines=named(self.lines[rows]), why=why)
            self.account.notes.append(sentence)

    def _columns(self, kept: np.ndarray) -> dict[str, Column]:
        top = slice(np.count_nonzero(kept))  # a slice copies nothing
        cells, options = self.body.cells.iloc[top if kept[top].all() else kept], self.options
        return {
            name: interpret(
                cells[n].rename(name), self.body.marks, options.day_first, options.gaps_in(name)
            )
            for n, name in enumerate(distinct(self.heading.names))
        }

    def _totals(self, columns: dict[str, Column]) -> tuple[list[int], list[int]]:
        return find_totals(list(columns.values())[self.heading.survey.used[0] :])

    def _without_totals(self, ask: bool) -> dict[str, Column]:
        columns = self._columns(self.kept)
        sure, doubtful = self._totals(columns)
        if not sure and not doubtful:
            return columns
        rows = np.flatnonzero(self.kept)
        self._set_aside(_("a sum, a mean or the like of other rows"), rows[sure])
        if doubtful and ask:
            row, rest = rows[doubtful[0]], np.delete(rows, sure + doubtful)
            [line] = self.body.lines([row])
            message = _('Line {line} may sum up the other rows, and not be data: "{text}".')
            doubt = message.format(line=line.number, text=line.start)
            if rest[0] < row < rest[-1]:  # no range of lines leaves out only this one
                doubt += " " + _("If so, delete it from the file, or stop before it.")
                rest = rest[rest < row]
            raise Question(doubt, self._option(rest), self._option(np.flatnonzero(self.kept)))
        return self._columns(self.kept)

    def _question(self, tables: list[tuple[int, int]], uneven: np.ndarray) -> Question:
        """`lines=` keeps whatever it is given, so one question must raise both doubts."""
        rows, doubts, parts = np.flatnonzero(self.kept), [], []
        if len(tables) > 1:
            message = _("This file seems to hold several tables: the second starts at line {line}.")
            doubts.append(message.format(line=self.lines[tables[1][0]]))
            parts = [(0, tables[0][1]), *tables[1:4]]
        parts.append((0, tables[-1][1] if parts else rows[-1]))
        if len(uneven) and uneven[0] <= parts[0][1]:
            message = _(
                "The table has {expected} columns, but line {line} has {found}. Write NA for "
                "a missing value, and put quotes round a value that holds the separator. Or keep "
                "such lines, with their cells taken from the left."
            )
            [line], expected = self.body.lines(uneven[:1]), self.heading.survey.needed
            doubts.append(
                message.format(line=line.number, found=len(line.cells), expected=expected)
            )
            if rows[0] < uneven[0] == rows[-len(uneven)]:
                doubts.append(_("Or stop before them."))
                parts.append((0, uneven[0] - 1))
        return Question(" ".join(doubts), *(self._part(*part) for part in parts))

    def _part(self, first: int, last: int) -> dict[str, Any]:
        """The option that reads these rows. It would keep a total, so it stops short of one."""
        kept = np.zeros_like(self.kept)
        kept[first : last + 1] = self.kept[first : last + 1]
        rows = np.flatnonzero(kept)
        with suppress(ValueError):  # any other question can wait
            rows = np.delete(rows, self._totals(self._columns(kept))[0])
        return self._option(rows if len(rows) else np.array([first, last]))

    def _option(self, rows: np.ndarray) -> dict[str, Any]:
        return {"lines": tuple(self.lines[rows[[0, -1]]].tolist())}
