"""Turn the cells of a column of dates into dates."""

import re
import warnings
from datetime import date

import numpy as np
import pandas as pd
from pandas.tseries.api import guess_datetime_format

from linreg_helpers.language import _
from linreg_helpers.own_data.reading.cells import DAY_AND_MONTH, PLAIN_DATE, QUARTER, tidy
from linreg_helpers.own_data.reading.report import Question

ZONE = re.compile(r":\d\d.*(?:Z|GMT|UTC|[-+]\d\d:?\d\d)")


def read_dates(cells: pd.Series, name: str, day_first: bool | None) -> tuple[pd.Series, list[str]]:
    """Each cell's date or NaT, and notes on what was assumed."""
    written = cells.where([isinstance(cell, str | date) for cell in cells.tolist()])
    dates = pd.to_datetime(written, format="ISO8601", errors="coerce", utc=True).dt.as_unit("us")
    years = cells[(dates.dt.day_of_year == 1)].astype(str)
    dates[years.index[years.str.len() < len("2024-01")]] = pd.NaT  # 2024 alone is no date
    rest = cells[dates.isna()].map(tidy).astype("str")
    rest = rest.str.replace(QUARTER, lambda m: f"{m[1]}-{3 * int(m[2]) - 2:02}", regex=True)
    plain = rest[rest.str.fullmatch(PLAIN_DATE)]
    plain = plain.str.replace(r"(?<=\d)(?:[年月]|-?M)(?=\d)", "-", regex=True)
    dates[plain.index] = _parse(plain.str.replace("[月日]", "", regex=True), False)

    notes = []
    if len(numeric := rest[rest.str.fullmatch(DAY_AND_MONTH)]):
        dates[numeric.index] = read = _parse(numeric, _day_comes_first(numeric, name, day_first))
        notes += [example(name, numeric[n], read[n]) for n in read.dropna().index[:1]]
    if any(ZONE.search(str(cell)) for cell in cells[:5]):
        notes.append(_("In '{name}', times were changed to UTC.").format(name=name))
    return dates.dt.tz_localize(None), notes


def are_seasons(texts: list[str]) -> bool:
    """2008-09 to 2011-12 could be months, but hardly when every one names the next year."""
    found = [re.fullmatch(r"(\d{4})[-/](\d\d)", text) for text in texts]
    return all(years and (int(years[1]) + 1) % 100 == int(years[2]) for years in found)


def compact_dates(numbers: pd.Series) -> pd.Series | None:
    """The dates, if every number is one such as 20240131, or every one a month such as 202401."""
    some = numbers.to_numpy()[:50]
    some = some[np.isfinite(some)]
    for size, form in [(10_000, "%Y%m%d"), (100, "%Y%m")]:
        if len(some) and (abs(some / size - 1950) < 150).all():
            codes, found = pd.factorize(numbers)
            if len(found) > 3 and ((found % 1 == 0) & (abs(found / size - 1950) < 150)).all():
                dates = pd.to_datetime(found.astype(int).astype(str), format=form, errors="coerce")
                if not dates.hasnans:
                    return pd.Series(dates.array.take(codes, allow_fill=True), numbers.index)
    return None


def example(name: str, text: str, read: pd.Timestamp) -> str:
    message = _("In '{name}', {value} was read as the date {date} (year-month-day).")
    return message.format(name=name, value=text, date=read.date())


def _parse(texts: pd.Series, day_first: bool) -> pd.Series:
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
    either = {"day_first": True}, {"day_first": False}
    if day_first is None:
        # Years vary less than days do, so 24/01/31 and 24/02/15 probably start with the year.
        if third.max() <= 31 and second.max() <= 12 and np.ptp(first) < np.ptp(third):
            message = _(
                "In column '{name}', {value} may start with the year. If so, write the years in "
                "full. If not, the day or the month comes first."
            )
            raise Question(message.format(name=name, value=texts.iloc[0]), *either)
        day_first = bool((first > 12).any())
        if not day_first and not (second > 12).any() and (first != second).any():
            message = _("In column '{name}', {value} could have the day or the month first.")
            raise Question(message.format(name=name, value=texts[first != second].iloc[0]), *either)
    if len(impossible := texts[(second if day_first else first) > 12]):
        raise ValueError(
            _(
                "In column '{name}', {value} has an impossible month with day_first={choice}. "
                "Change that option, or write all the dates the same way round."
            ).format(name=name, value=impossible.iloc[0], choice=day_first)
        )
    return day_first
