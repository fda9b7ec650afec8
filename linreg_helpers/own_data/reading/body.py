"""The lines under the heading: the part that each plays, and where another table begins."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from linreg_helpers.fit.wording import as_typed
from linreg_helpers.own_data.reading.amounts import Marks
from linreg_helpers.own_data.reading.cells import Kind, is_value, kind, shapes_of, tidy
from linreg_helpers.own_data.reading.heading import Heading
from linreg_helpers.own_data.reading.survey import Line, Role

FOOT = 20  # the last lines, where notes with numbers in them gather


@dataclass(frozen=True)
class Body:
    """Rows are named by their place, from 0. Each stands for all the lines up to the next one."""

    cells: pd.DataFrame  # indexed by line
    end: int  # the last line
    marks: Marks
    uneven: dict[int, list[str]] = field(default_factory=dict)  # by line
    hidden: Sequence[int] = ()

    def lines(self, rows: Any) -> list[Line]:
        some = self.cells.iloc[rows]
        cells = some.to_numpy(object, na_value="").tolist()
        return [
            Line(number, self.uneven.get(number) or [tidy(as_typed(cell)) for cell in row])
            for number, row in zip(some.index.tolist(), cells, strict=True)
        ]


def roles_of(body: Body, heading: Heading) -> np.ndarray:
    """A million lines cannot each be looked at, so most are sorted by which cells are filled."""
    cells, survey, place = body.cells, heading.survey, heading.survey.used[0]
    roles, first = np.zeros(len(cells), np.int8), cells[place]
    odd = cells.index.get_indexer(list(body.uneven)).tolist() if body.uneven else []
    if first.dtype.kind == "O":
        starts = [line.cells[place] for line in heading.lines if any(line.cells[place:][:1])]
        odd += np.flatnonzero(first.isin([*starts, "#", "%"])).tolist()
    if not len(rows := _without_values(cells, list(survey.numeric))) and not odd:
        return roles

    filled = cells.iloc[rows].notna().to_numpy()
    blank = rows[~filled.any(axis=1)]
    alone = rows[(filled.sum(axis=1) == 1) & filled[:, place] & (len(survey.used) > 1)]
    roles[rows] = Role.PARTIAL if survey.numeric else Role.ROW
    roles[blank], roles[alone] = Role.BLANK, Role.LABEL
    odd += rows[filled[:, list(survey.numeric)].any(axis=1)].tolist()
    labels = zip(alone, first.iloc[alone].tolist(), strict=True)
    odd += [row for row, label in labels if not survey.could_open_a_row(tidy(label))]
    odd += [*(blank[blank < len(cells) - 1][:1000] + 1), *range(len(cells))[-FOOT:]]
    odd = sorted(set(odd))
    roles[odd] = [_role(line, heading) for line in body.lines(odd)]
    return roles


def _without_values(cells: pd.DataFrame, numeric: list[int]) -> np.ndarray:
    """The columns that pandas has read come first, and usually leave no text to look through."""
    parsed = [cells[n].isna().to_numpy() for n in numeric if cells[n].dtype.kind != "O"]
    rows = np.flatnonzero(np.logical_and.reduce(parsed)) if parsed else np.arange(len(cells))
    for column in (cells[n] for n in numeric if cells[n].dtype.kind == "O"):
        texts = "\0".join(str(cell).replace("\0", " ") for cell in column.iloc[rows].tolist())
        codes, shapes = pd.factorize(np.array(shapes_of(texts), object))
        rows = rows[np.array([not is_value(tidy(shape)) for shape in shapes])[codes[: len(rows)]]]
    return rows


def _role(line: Line, heading: Heading) -> Role:
    role = heading.survey.role(line)
    for names in heading.lines:
        if str(line) == str(names):
            return Role.AGAIN
        # Names that are years look like a row, unless the first or all the others are the same.
        same = [a == b for a, b in zip(names.cells, line.cells, strict=False) if a]
        if role == Role.ROW and same[1:] and (same[0] or all(same[1:])):
            return Role.NAMES
    has_no_number = role == Role.PARTIAL and not heading.survey.match(line)[0]
    return Role.LABEL if has_no_number else role


def below_the_table(roles: np.ndarray) -> np.ndarray:
    """Whatever follows the first empty line after the last row."""
    below = np.zeros(len(roles), bool)
    if (rows := roles == Role.ROW).any():
        end = len(roles) - np.argmax(rows[::-1])
        below[end:] = np.logical_or.accumulate(roles[end:] == Role.BLANK)
    return below & (roles != Role.AGAIN) & (roles != Role.BLANK)


def tables_in(body: Body, heading: Heading, roles: np.ndarray) -> list[tuple[int, int]]:
    """The first and last row of each table."""
    starts = {*_new_headings(roles, heading), *_new_periods(body, heading, roles)}
    tables = []
    for start, end in pairwise([0, *sorted(starts), len(roles)]):
        rows = roles[start:end] <= Role.UNEVEN
        if np.count_nonzero(rows) > 2 or Role.ROW in roles[start:end]:
            tables.append((start + int(rows.argmax()), end - 1 - int(rows[::-1].argmax())))
    return tables


def _new_headings(roles: np.ndarray, heading: Heading) -> list[int]:
    """Among the rows, one line that is not a row may be a slip. Two together start a table."""
    after = np.flatnonzero(roles[1:] > Role.PARTIAL) + 1
    role, before = roles[after], roles[after - 1]
    starts = (before == Role.BLANK) & (role != Role.BLANK) & (role != Role.AGAIN)
    # In one column of numbers, or after a label, "absent" could pass for names.
    names = (role == Role.NAMES) & (len(heading.survey.numeric) > 1)
    starts |= np.isin(before, [Role.LABEL, Role.NOTE]) & (names | (role == Role.AGAIN))
    starts |= names & (not heading.survey.has_labels)
    return after[starts].tolist()


def _new_periods(body: Body, heading: Heading, roles: np.ndarray) -> list[int]:
    """Years, then quarters, then months, down the first column, are three tables."""
    first = body.cells[heading.survey.used[0]]
    if heading.survey.has_labels or first.dtype.kind != "O":
        return []
    rows = np.flatnonzero(roles == Role.ROW)
    ends = {kind(tidy(cell)) for cell in first.iloc[np.r_[rows[:1], rows[-1:]]]}
    if len(ends & {Kind.NUMBER, Kind.QUARTER, Kind.DATE}) < 2:
        return []
    changes = np.flatnonzero(np.diff([kind(tidy(cell)) for cell in first.iloc[rows]])) + 1
    return rows[changes].tolist() if np.diff([0, *changes, len(rows)]).min() > 2 else []
