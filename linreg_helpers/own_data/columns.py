"""Turn a column of text into numbers or dates, by what most of its cells hold."""

import re
import warnings
from collections import Counter
from collections.abc import Iterable
from datetime import date
from typing import Any

import numpy as np
import pandas as pd
from pandas.tseries.api import guess_datetime_format

from linreg_helpers.language import _
from linreg_helpers.own_data.cells import (
    ANY_GAP,
    DAY_AND_MONTH,
    GAPS,
    NUMBER,
    OTHER_MARK,
    PLAIN_DATE,
    SHAPES,
    SIGNS,
    Amount,
    amount,
    kind,
    tidy,
)

ACCOUNTING_ZERO = re.compile(r"[$€£¥￥₹] *-|- *[$€£¥￥₹]")  # how Excel shows a sum of nothing


def convert(
    column: pd.Series, decimal: str | None, usual: str | None, day_first: bool | None
) -> pd.Series:
    """The column as numbers, dates or text. A stray word among numbers or dates stays a word.

    `decimal` is the mark that the reader asked for or that the rest of the file proves, and
    `usual` is the one that this kind of file uses when nothing says otherwise.
    """
    if isinstance(column.dtype, pd.DatetimeTZDtype):
        return column.dt.tz_convert(None)
    if column.dtype.kind != "O":
        return column
    codes, distinct = column.factorize()  # each spelling is worked out only once
    cells = pd.Series(np.asarray(distinct), dtype=object)
    if cells.empty:
        return column.astype(float)
    counts = np.bincount(codes + 1)[1:]
    values = _values(cells, counts, str(column.name), decimal, usual, day_first)
    if values is None:
        values = pd.Series(
            [None if word in GAPS else word for word in map(tidy, cells)], dtype="str"
        )
    every_row = values.array.take(codes, allow_fill=True)
    return pd.Series(every_row, column.index, values.dtype, column.name, copy=False)


def _values(
    cells: pd.Series,
    counts: np.ndarray,
    name: str,
    decimal: str | None,
    usual: str | None,
    day_first: bool | None,
) -> pd.Series | None:
    """Each cell's number or date, or None if most rows hold words. `counts` is rows per cell."""
    sample = np.searchsorted(
        counts.cumsum(), np.arange(0, counts.sum(), counts.sum() // 200 + 1), "right"
    )
    kinds = Counter(
        kind(text) for text in map(tidy, cells.to_numpy()[sample]) if text not in ANY_GAP
    )
    if kinds["date"] > kinds.total() / 2:
        values = _dates(cells, name, day_first)
    elif kinds["number"] + kinds["measure"] >= kinds.total() / 2:
        values = _numbers(cells, counts, name, decimal, usual)
    else:
        return None

    words = cells[values.isna()].map(tidy)
    if values.dtype.kind == "f":
        zeros = words.map(ACCOUNTING_ZERO.fullmatch).dropna().index
        values[zeros], words = 0, words.drop(zeros)
    strays = words[~words.isin(ANY_GAP)]
    if counts[strays.index].sum() > counts[values.notna()].sum():
        return None
    if len(strays):
        values = values.astype(object)
        values[strays.index] = strays
    return values


def _numbers(
    cells: pd.Series, counts: np.ndarray, name: str, decimal: str | None, usual: str | None
) -> pd.Series:
    """Each cell's number, or NaN."""
    stored = cells.map(type).isin([int, float])  # a workbook's own numbers have no spelling
    texts = _translated(
        (str(cell).replace("\0", " ") for cell in cells.mask(stored, "1").tolist()), SIGNS
    )
    # A million cells have few shapes, so we study those.
    codes, shapes = pd.factorize(np.array(_translated(texts, SHAPES), object))
    forms = pd.DataFrame([amount(tidy(shape)) or Amount(0, "", "") for shape in shapes])
    forms = forms.assign(shape=shapes, cells=np.bincount(codes), rows=np.bincount(codes, counts))
    forms["example"] = [tidy(texts[first]) for first in np.unique(codes, return_index=True)[1]]
    forms = _in_main_unit(forms[forms["digits"] != ""])
    mark = _decimal_mark(forms, name, decimal, usual)

    places = {
        form.Index: re.search(re.escape(form.digits), form.shape)
        for form in forms[forms["digits"].str.fullmatch(NUMBER[mark])].itertuples()
    }
    digits = (
        text[place.start() : place.end()] if (place := places.get(code)) else "nan"
        for text, code in zip(texts, codes.tolist(), strict=True)
    )
    plain = _translated(digits, str.maketrans(mark, ".", OTHER_MARK[mark] + " '"))
    values = np.array(plain, float) * forms["sign"].reindex(codes).to_numpy(float)
    return cells.where(stored).astype(float).fillna(pd.Series(values))


def _translated(texts: Iterable[str], table: dict[int, Any]) -> list[str]:
    """`str.translate` for many texts, which is far quicker in one call."""
    return "\0".join(texts).translate(table).split("\0")


def _in_main_unit(forms: pd.DataFrame) -> pd.DataFrame:
    """Numbers in any other unit stay words: 300 g must not be read as 300 in a column of kg."""
    units = forms.groupby("unit")["rows"].sum()
    is_money = len(units) == 2 and units.index[0] == "" and units.index[1] in "$€£¥￥₹"
    wanted = units if is_money else units.nlargest(1)
    are_labels = wanted.sum() < 0.8 * units.sum()  # such as 1st, 2nd and 3rd
    return forms[forms["unit"].isin([] if are_labels else wanted.index)]


def _decimal_mark(forms: pd.DataFrame, name: str, decimal: str | None, usual: str | None) -> str:
    """The mark that this column proves, or else the file's. With neither, ask."""
    marked = forms[forms["digits"].str.contains("[.,]")]
    fits = {m: marked["cells"][marked["digits"].str.fullmatch(NUMBER[m])].sum() for m in NUMBER}
    # One slip of the finger must not overrule the rest of the file.
    if abs(fits["."] - fits[","]) > (marked["cells"].sum() / 2 if decimal else 0):
        return max(fits, key=lambda mark: fits[mark])
    if decimal or marked.empty:
        return decimal or "."
    dollars = usual == "." and marked["unit"].isin(list("$£¥￥")).all()  # $1,200 is in no doubt
    if usual and (dollars or OTHER_MARK[usual] not in "".join(marked["digits"])):
        return usual
    raise ValueError(
        _(
            "In column '{name}', {value} could be a decimal or a number in the thousands. "
            'Say which mark this file uses for decimals: decimal="." or decimal=",".'
        ).format(name=name, value=marked["example"].iloc[0])
    )


def _dates(cells: pd.Series, name: str, day_first: bool | None) -> pd.Series:
    """Each cell's date, or NaT. Times that carry a zone become UTC."""
    written = cells.where(cells.map(type).eq(str) | cells.map(lambda c: isinstance(c, date)))
    dates = pd.to_datetime(written, format="ISO8601", errors="coerce", utc=True).dt.as_unit("us")
    bare = cells[dates.notna()].astype(str).str.len() < len("2024-01")  # 2024 alone is no date
    dates[bare.index[bare]] = pd.NaT
    rest = cells[dates.isna()].map(tidy).astype("str")
    plain = rest[rest.str.fullmatch(PLAIN_DATE)].str.replace(r"[年月](?=\d)", "-", regex=True)
    dates[plain.index] = _parse_dates(plain.str.replace("[月日]", "", regex=True), False)
    numeric = rest[rest.str.fullmatch(DAY_AND_MONTH)]
    dates[numeric.index] = _parse_dates(numeric, _day_comes_first(numeric, name, day_first))
    return dates.dt.tz_localize(None)


def _parse_dates(texts: pd.Series, day_first: bool) -> pd.Series:
    """Quickly in the form of the first date, then one by one for any that are written otherwise."""
    # Two-digit years are read as Excel reads them: 00 to 29 are 20xx, and 30 to 99 are 19xx.
    texts = texts.str.replace(
        r"^(\d\d?\W\w+\W+)(\d\d)\b",
        lambda m: m[1] + ("20" if int(m[2]) < 30 else "19") + m[2],
        regex=True,
    )
    # pandas follows POSIX, where GMT+8 is behind Greenwich. People mean ahead.
    texts = texts.str.replace(r"(?:GMT|UTC) ?(?=[-+]\d)", "", regex=True)
    with warnings.catch_warnings(action="ignore"):  # pandas' advice about dayfirst is settled
        form = guess_datetime_format(texts.iloc[0], day_first) if len(texts) else None
    if form is None or form.startswith("%m" if day_first else "%d") and "%m" in form:
        form = "mixed"
    dates = pd.to_datetime(texts, format=form, dayfirst=day_first, errors="coerce", utc=True)
    others = pd.to_datetime(
        texts[dates.isna()], format="mixed", dayfirst=day_first, errors="coerce", utc=True
    )
    return dates.dt.as_unit("us").fillna(others.dt.as_unit("us"))


def _day_comes_first(texts: pd.Series, name: str, day_first: bool | None) -> bool:
    """Whether 03/04 is 3 April, going by the dates that can be read only one way."""
    first, second, third = texts.str.extract(r"(\d+)\D(\d+)\D(\d+)").astype(int).to_numpy().T
    if day_first is None:
        # Years vary less than days do, so 24/01/31 and 24/02/15 probably start with the year.
        if (
            len(texts)
            and third.max() <= 31
            and second.max() <= 12
            and np.ptp(first) < np.ptp(third)
        ):
            raise ValueError(
                _(
                    "In column '{name}', {value} may start with the year. If so, write the years "
                    "in full. If not, say day_first=True or day_first=False."
                ).format(name=name, value=texts.iloc[0])
            )
        day_first = bool((first > 12).any())
        if not day_first and not (second > 12).any() and (first != second).any():
            raise ValueError(
                _(
                    "In column '{name}', {value} could have the day or the month first. "
                    "Say which: day_first=True or day_first=False."
                ).format(name=name, value=texts[first != second].iloc[0])
            )
    impossible = texts[(second if day_first else first) > 12]
    if len(impossible):
        raise ValueError(
            _(
                "In column '{name}', {value} has an impossible month with day_first={choice}. "
                "Change that option, or write all the dates the same way round."
            ).format(name=name, value=impossible.iloc[0], choice=day_first)
        )
    return day_first
