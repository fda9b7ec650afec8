"""Decide whether a column holds numbers, dates or text, by what most of its cells hold."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from linreg_helpers.fit.wording import as_typed, listed
from linreg_helpers.language import _
from linreg_helpers.own_data.reading.amounts import Marks, read_numbers
from linreg_helpers.own_data.reading.cells import GAPS, PADDING, Kind, kind, spread_out, tidy
from linreg_helpers.own_data.reading.dates import are_seasons, read_dates


@dataclass(frozen=True)
class Column:
    values: pd.Series  # numbers, dates or text
    strays: pd.Series | None = None  # the words among numbers or dates, which are gaps in `values`
    notes: list[str] = field(default_factory=list)
    gap_words: list[str] = field(default_factory=list)  # such as NA, in a column of text

    def with_strays(self) -> pd.Series:
        if self.strays is None or self.strays.empty:
            return self.values
        cells = self.values.astype(object)
        cells[self.strays.index] = self.strays
        return cells


def interpret(
    column: pd.Series,
    marks: Marks | None = None,
    day_first: bool | None = None,
    gaps: Collection[str] = (),
) -> Column:
    """What the cells mean. `gaps` are the words that mark a gap even among other words."""
    if isinstance(column.dtype, pd.DatetimeTZDtype):
        return Column(column.dt.tz_convert(None))
    if column.dtype.kind != "O":
        return Column(column)
    name, (codes, cells) = str(column.name), _spellings(column)
    counts = np.bincount(codes + 1, minlength=len(cells) + 1)[1:]
    present = spread_out(codes[codes >= 0], 200)
    sample = Counter(map(tidy, cells[present].tolist()))
    kinds = Counter(kind(text) for text in sample.elements() if text not in gaps)
    if not kinds.pop(Kind.GAP, 0) and not kinds:
        kinds[Kind.WORD] = 1

    values = None
    notes: list[str] = []
    if kinds[Kind.DATE] + kinds[Kind.QUARTER] > kinds.total() / 2:
        if not are_seasons([text for text in sample if kind(text) >= Kind.DATE]):
            values, notes = read_dates(pd.Series(cells, dtype=object), name, day_first)
    elif kinds[Kind.NUMBER] + kinds[Kind.MEASURE] >= kinds.total() / 2:
        values, notes = _numbers(cells, counts, name, marks)
    if values is not None and (read := values.notna().to_numpy()).any():
        words = pd.Series(cells[~read], np.flatnonzero(~read), object).map(tidy)
        is_gap = words.isin(gaps) | (words.map(kind) == Kind.GAP)
        if counts[words.index[~is_gap]].sum() <= counts[read].sum():
            stray = np.isin(codes, words.index[~is_gap])
            strays = pd.Series(words[codes[stray]].array, column.index[stray])
            return Column(
                _every_row(values, codes, column), strays, notes + gap_note(words[is_gap])
            )

    texts = pd.Series(_tidied(cells), dtype="str")
    is_gap = texts.isin(["", *gaps])
    if is_gap.all():
        return Column(pd.Series(np.nan, column.index, name=column.name))
    notes = notes if values is not None and values.isna().all() else []
    if kept := [word for word in sorted(GAPS) if word not in gaps and word in sample]:
        message = _("In '{name}', these count as words, and not as gaps: {words}.")
        notes.append(message.format(name=name, words=listed(kept)))
    used = sorted(set(texts[is_gap]) - {""})
    return Column(_every_row(texts.mask(is_gap), codes, column), None, notes, used)


def gap_note(marks: Collection[str]) -> list[str]:
    message = _("'{mark}' among numbers or dates was read as a gap.")
    return [message.format(mark=mark) for mark in sorted(set(marks) - {""})[:12]]


def _spellings(column: pd.Series) -> tuple[np.ndarray, np.ndarray]:
    """Which cell each row has (or −1), and the cells. Each is worked out only once."""
    if column.dtype == "category":
        codes, used = pd.factorize(column.cat.codes.to_numpy())
        cells = np.append(column.cat.categories.to_numpy(object), "")[used]
        return codes, cells
    codes, cells = pd.factorize(np.asarray(column, object))
    return codes, cells


def _numbers(
    cells: np.ndarray, counts: np.ndarray, name: str, marks: Marks | None
) -> tuple[pd.Series, list[str]]:
    if pd.api.types.infer_dtype(cells) == "string":
        values, notes = read_numbers(cells.tolist(), counts, name, marks)
        return pd.Series(values), notes
    # A workbook's own numbers have no spelling, so they all stand as one plain 1.
    stored = np.array(
        [kind_ in (int, float) or issubclass(kind_, np.number) for kind_ in map(type, cells)], bool
    )
    texts = [*map(str, cells[~stored]), "1"]
    typed, notes = read_numbers(texts, np.r_[counts[~stored], counts[stored].sum()], name, marks)
    values = np.empty(len(cells))
    values[~stored], values[stored] = typed[:-1], cells[stored].astype(float) * typed[-1]
    return pd.Series(values), notes


def _tidied(cells: np.ndarray) -> list[str]:
    """`tidy` for many cells. One look at them all usually shows that there is nothing to do."""
    texts = [cell if isinstance(cell, str) else as_typed(cell) for cell in cells.tolist()]
    joined = "\0".join(["", *texts, ""])
    padded = any(f"\0{space}" in joined or f"{space}\0" in joined for space in PADDING[:4])
    return list(map(tidy, texts)) if padded or "\0'" in joined or not joined.isascii() else texts


def _every_row(values: pd.Series, codes: np.ndarray, column: pd.Series) -> pd.Series:
    cells = values.array.take(codes, allow_fill=True)
    return pd.Series(cells, column.index, values.dtype, column.name, copy=False)
