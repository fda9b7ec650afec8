"""Sort the lines under the names into data, and what is not: empty lines, notes, other tables."""

import re
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from linreg_helpers.fit.wording import as_typed
from linreg_helpers.language import _
from linreg_helpers.own_data.cells import Kind, is_value, kind, tidy
from linreg_helpers.own_data.columns import kinds_of
from linreg_helpers.own_data.parts import Body, Heading, extent

SENTENCE = re.compile(r"[#*`]|.*[:：。]|(\S+ ){4}")


@dataclass
class Sorting:
    """Rows are named by their place in the body, counting from 0."""

    blank: np.ndarray = field(default_factory=lambda: np.zeros(0, int))
    not_data: dict[str, np.ndarray] = field(default_factory=dict)  # by reason
    tables: list[tuple[int, int]] = field(default_factory=list)  # first and last, if several
    uneven: list[int] = field(default_factory=list)  # rows whose cells may have slid sideways
    notes: dict[str, list[int]] = field(default_factory=dict)  # about rows that are kept


@dataclass(frozen=True)
class Counts:
    """For each row, how many of its cells are of each sort."""

    filled: np.ndarray
    values: np.ndarray  # numbers and dates
    fits: np.ndarray  # those in the columns for them
    misfits: np.ndarray  # words in those columns
    opens: np.ndarray  # whether the first column is filled


def sort_rows(body: Body, heading: Heading) -> Sorting:
    cells, repeat = body.cells, _repeats(body.cells, heading)
    uneven = np.zeros(len(cells), bool)
    uneven[cells.index.get_indexer(list(body.uneven))] = True
    # Nearly always, pandas has found a number on every line, and that settles it.
    parsed = [pd.isna(cells[n].to_numpy()) for n in heading.numeric if cells[n].dtype.kind != "O"]
    lacking = np.logical_and.reduce(parsed) if parsed else np.ones(len(cells), bool)
    if not (lacking | uneven | repeat).any():
        return Sorting(tables=_periods(cells, heading, ~lacking))

    doubtful = np.logical_or.reduce([*parsed, lacking, uneven])
    doubtful[-1000:] = True  # where notes with numbers in them gather
    count, sorting, uneven = _count(cells, heading, doubtful), Sorting(), uneven & ~repeat
    empty = ~uneven & (
        count.filled == 0 if heading.numeric else cells.isna().all(axis=1).to_numpy()
    )
    note = _notes(body, heading, count, uneven, empty) & ~repeat & ~empty
    for row in np.flatnonzero(uneven & (count.fits > 0) & (count.misfits == 0)).tolist():
        if why := _harmless(body.uneven[cells.index[row]], heading):
            sorting.notes.setdefault(why, []).append(row)
            uneven[row] = False
    full = ~(empty | uneven | repeat | note)
    if heading.numeric:
        full &= (2 * count.fits >= heading.usual) & (count.fits > count.misfits)

    starts = _table_starts(body, heading, count, empty, note, uneven, repeat)
    tables = _stretches(full | ((count.values > 1) & ~note & ~repeat), full, starts)
    sorting.tables = tables if len(tables) > 1 else _periods(cells, heading, full)

    # After the last full row and then an empty line, only a row without stray words is data.
    past = np.cumsum(full[::-1])[::-1] == 0
    below = (np.cumsum(empty & past) > 0) & full.any() & ~(empty | repeat)
    below &= (count.fits == 0) | (count.misfits > 0) | uneven
    sorting.uneven = np.flatnonzero(uneven & ~note & ~below).tolist()
    sorting.blank = np.flatnonzero(empty)
    sorting.not_data = {
        _("the names again"): np.flatnonzero(repeat),
        _("a note"): np.flatnonzero(note & ~below),
        _("below the table"): np.flatnonzero(below),
    }
    return sorting


def _count(cells: pd.DataFrame, heading: Heading, doubtful: np.ndarray) -> Counts:
    """Text is slow to look through, so in the other rows it is taken to be as usual."""
    kinds = np.zeros(cells.shape[::-1], np.int8)
    for n in range(len(kinds)):
        rows = doubtful if cells[n].dtype.kind == "O" else slice(None)
        kinds[n] = Kind.NUMBER if n in heading.numeric else Kind.WORD
        kinds[n, rows] = kinds_of(cells[n][rows])
    filled, numeric = kinds > Kind.GAP, kinds[heading.numeric]
    return Counts(
        filled.sum(axis=0),
        (kinds > Kind.WORD).sum(axis=0),
        (numeric > Kind.WORD).sum(axis=0),
        (numeric == Kind.WORD).sum(axis=0),
        filled[heading.first],
    )


def _notes(
    body: Body, heading: Heading, count: Counts, uneven: np.ndarray, empty: np.ndarray
) -> np.ndarray:
    """Lines with no numbers that are comments or sentences, and uneven lines of mostly words."""
    note, lone = np.zeros(len(uneven), bool), count.filled == 1
    lone &= len(heading.numeric) + len(heading.text) > 1
    rows = np.flatnonzero(count.opens & (count.fits == 0) & ~uneven)
    names_are_long = any(SENTENCE.match(row[heading.first]) for row in heading.rows)
    for row, cell in zip(rows.tolist(), body.cells[heading.first].iloc[rows], strict=True):
        sentence = count.misfits[row] or (SENTENCE.match(str(cell)) and not names_are_long)
        note[row] = str(cell).startswith("# ") or (lone[row] and bool(sentence))
    for row in np.flatnonzero(uneven).tolist():
        kinds = list(map(kind, body.uneven[body.cells.index[row]]))
        values = sum(found > Kind.WORD for found in kinds)
        starts_well = count.fits[row] and not count.misfits[row]
        wordy = values < min(heading.usual, kinds.count(Kind.WORD)) and not starts_well
        note[row] = wordy or (not values and bool(heading.numeric or len(kinds) == 1))
    for row in range(np.flatnonzero(empty)[-1], len(empty))[-20:] if empty.any() else []:
        note[row] |= "".join(_row(body, row)[:1]).endswith((":", "："))  # Date:, 2024-03-01
    return note


def _table_starts(
    body: Body,
    heading: Heading,
    count: Counts,
    empty: np.ndarray,
    note: np.ndarray,
    uneven: np.ndarray,
    repeat: np.ndarray,
) -> np.ndarray:
    """Lines that could open another table: words after an empty line, or names after a title."""
    double_spaced = empty.sum() >= max(4, len(empty) / 3)
    after_empty = np.r_[False, empty[:-1]] & ~empty & (not double_spaced)
    title = note | (count.opens & (count.filled == 1) & (count.fits == 0))
    after_title = np.zeros_like(title)
    after_title[np.flatnonzero(~empty)[1:]] = title[~empty][:-1]
    words = (count.fits == 0) & (count.misfits > 0)
    renamed = _repeats(body.cells, heading, only_first=True)
    starts = after_empty & (words | title | uneven | renamed) & ~repeat
    starts |= after_title & (renamed | (words & (count.misfits > 1)))
    # With nothing before it, a line of names needs a different word in every cell.
    for row in np.flatnonzero(words & (count.misfits == count.filled) & ~note & ~repeat).tolist():
        starts[row] |= len(set(_row(body, row)) - {""}) == len(heading.numeric) > 1
    return starts


def text_of(body: Body, row: int) -> str:
    return " ".join(filter(None, _row(body, row)))


def _row(body: Body, row: int) -> list[str]:
    if uneven := body.uneven.get(body.cells.index[row]):
        return uneven
    return ["" if pd.isna(cell) else tidy(as_typed(cell)) for cell in body.cells.iloc[row]]


def _harmless(line: list[str], heading: Heading) -> str:
    """Why an uneven line is still a row, if every number in it can only be where it is."""
    width, last = len(heading.names), max(heading.numeric)
    if last < len(line) < width:
        return _("stops short, so its last cells are gaps")
    extra = line[width : extent(line)]
    if extra and width - 1 not in heading.text and not is_value(extra[0]):
        return _("has a remark after its last cell, which was left off")
    return ""


def _repeats(cells: pd.DataFrame, heading: Heading, only_first: bool = False) -> np.ndarray:
    """The rows that say again what a line of the heading said, or that start with its word."""
    found = np.zeros(len(cells), bool)
    for line in heading.repeats:
        named = [(n, name) for n, name in enumerate(line[: cells.shape[1]]) if name]
        if only_first:
            named = [(n, name) for n, name in named[:1] if not is_value(name)]
        if not named or any(cells[n].dtype.kind != "O" and not is_value(name) for n, name in named):
            continue  # pandas read a whole column as numbers, so its name is not in it
        rows = np.arange(len(cells))
        for n, name in named:
            spellings = [name, f"{name} ", *([int(name)] if name.isdecimal() else [])]
            rows = rows[cells[n].iloc[rows].isin(spellings)]
        found[rows] = True
    return found


def _stretches(rows: np.ndarray, full: np.ndarray, starts: np.ndarray) -> list[tuple[int, int]]:
    """The first and last row of each table. A lone line with two numbers in it is not one."""
    places = np.flatnonzero(rows)
    groups = np.split(places, np.flatnonzero(np.diff(np.cumsum(starts)[places])) + 1)
    tables = [(group[0], group[-1]) for group in groups if len(group) > 2 or full[group].any()]
    return [(first if n else 0, last) for n, (first, last) in enumerate(tables)]


def _periods(cells: pd.DataFrame, heading: Heading, full: np.ndarray) -> list[tuple[int, int]]:
    """Years, then quarters, then months, down the first column, are three tables."""
    first = cells[0]
    if 0 not in heading.numeric or first.dtype.kind != "O":
        return []
    ends = first.iloc[np.flatnonzero(full)[[0, -1]]] if full.any() else first[:0]
    if len({kind(tidy(cell)) for cell in ends} - {Kind.WORD, Kind.MEASURE, Kind.GAP}) < 2:
        return []
    kinds = kinds_of(first)
    rows = full & (kinds > Kind.WORD)
    starts = np.zeros(len(cells), bool)
    starts[np.flatnonzero(rows)[1:]] = np.diff(kinds[rows]) != 0
    tables = _stretches(rows, np.zeros_like(rows), starts)
    return tables if 1 < len(tables) == starts.sum() + 1 <= 3 else []
