"""What the cells of one column mean: numbers, dates, words or gaps."""

import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Iterable
from datetime import date
from functools import lru_cache
from io import BytesIO
from typing import Any

import numpy as np
import pandas as pd
from pandas.tseries.api import guess_datetime_format

from ..language import _

GAPS = {"", "?", "NA", "na", "N/A", "n/a", "NaN", "nan", "NAN", "NULL", "null", "<NA>", "NaT"}
GAPS |= {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?"}
# Among words these can be real answers (Garage: None). Among numbers they are gaps.
ANY_GAP = GAPS | {"-", "--", "–", "—", ".", "..", "None", "none", "missing"}
FORMULA = re.compile(r"['\s]*[-=+@]")  # text that a spreadsheet might run

SIGNS = str.maketrans("−–－＋．％’\u00a0\u202f\u2009", "---+.%'   ")
OTHER_MARK = {".": ",", ",": "."}
# A number by its decimal mark. Groups may be 1,234,567, 1 234 567, 1'234'567 or India's 12,34,567.
NUMBER = {
    mark: re.compile(
        rf"(?:(?:[1-9]\d{{0,2}}(?:(?:,\d\d)*[{other} ']\d{{3}})+|\d+)(?:[{mark}]\d*)?|[{mark}]\d+)"
        r"(?:[eE][-+]?\d+)?"
    )
    for mark, other in OTHER_MARK.items()
}
# A number with what people write around it: -$5, (5), 5-, 5 kg.
AMOUNT = re.compile(
    r"(?P<bracket>\()?(?P<sign>[-+]?)(?P<money>[A-Z]{0,2}[$€£¥￥₹] ?)?(?P<late_sign>-?)"
    r"(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?\.?(?:[eE][-+]?\d+)?)(?P<last_sign>-?)"
    r" ?(?P<unit>(?:[^\W\d]|[%°$€£¥℃㎡/]){0,8})(?(bracket)\))"
)
MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
TIME = r"(?:[ T,]+\d\d?:\d\d.*)?"
DAY_AND_MONTH = re.compile(
    rf"(?:\d\d?([/-])\d\d?\1|\d\d?\.\d\d?\.(?=\d{{4}})|\d\d\.\d\d\.)(?:\d\d){{1,2}}{TIME}"
)
PLAIN_DATE = re.compile(
    rf"(?:\d{{4}}[-/.年]\d\d?[-/.月]\d\d?日?|\d{{4}}[-/](?:0\d|1[012])|\d{{4}}年\d\d?月"
    rf"|\d\d?[ -]{MONTH}[ ,-]+(?:\d\d){{1,2}}|{MONTH}[ -](?:\d\d?,? )?\d{{4}}){TIME}",
    re.IGNORECASE,
)


def tidy(cell: Any) -> str:
    """A cell as text, without padding or the apostrophe that `save_table` puts before a formula."""
    text = unicodedata.normalize("NFC", str(cell)).strip(" \t\r\n\u00a0\u3000\u200b\ufeff\0")
    return text[1:] if text.startswith("'") and FORMULA.match(text) else text


@lru_cache(maxsize=4096)
def kind(text: str) -> str:
    """One of "word", "date" and "number", or "measure" for a number followed by letters."""
    if PLAIN_DATE.fullmatch(text) or DAY_AND_MONTH.fullmatch(text):
        return "date"
    amount = _amount(text)
    return "word" if not amount else "measure" if amount[2][-1:].isalpha() else "number"


def is_value(text: str) -> bool:
    """Whether this is a number or a date, rather than a word."""
    return kind(text) != "word"


def proved_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark that these cells prove: "2,5" proves the comma, "1,234" proves nothing."""
    proved: Counter[str] = Counter()
    for amount in filter(None, (_amount(cell) for cell in cells if "." in cell or "," in cell)):
        possible = [mark for mark in NUMBER if NUMBER[mark].fullmatch(amount[1])]
        if len(possible) == 1:
            proved[possible[0]] += 1
    return max(proved, key=lambda mark: proved[mark], default=None)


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
    name = str(column.name)
    spread = column if column.iloc[:500].hasnans else column.iloc[:: len(column) // 500 + 1]
    spread = spread.dropna()
    sample = [tidy(cell) for cell in spread.iloc[:: len(spread) // 500 + 1]]
    sample = [text for text in sample if text not in ANY_GAP]
    kinds = Counter(map(kind, sample))
    if decimal and set(kinds) == {"number"} and (quick := _grouped(column, decimal)) is not None:
        return quick

    codes, distinct = column.factorize()  # each spelling is worked out only once
    cells = pd.Series(np.asarray(distinct), dtype=object)
    counts = np.bincount(codes + 1)[1:]
    if kinds["date"] > kinds.total() / 2:
        values = _dates(cells, name, day_first)
    elif kinds["number"] + kinds["measure"] >= kinds.total() / 2:
        values = _numbers(cells, counts, name, decimal, usual)
    else:
        values = pd.Series(np.nan, cells.index)

    words = cells[values.isna()].map(tidy)
    strays = words[~words.isin(ANY_GAP)]
    if counts[strays.index].sum() > counts[values.notna()].sum():
        words = cells.map(tidy)
        values = words.mask(words.isin(GAPS)).astype("str")
    elif len(strays):
        values = values.astype(object)
        values[strays.index] = strays
    filled = values.array.take(codes, allow_fill=True)
    return pd.Series(filled, column.index, values.dtype, column.name, copy=False)


def _grouped(column: pd.Series, mark: str) -> pd.Series | None:
    """A quick way through a column with nothing but numbers such as $1,234.5, or else None.

    pandas would also take 1,5 for 15, so the commas are checked first. A million numbers come
    in only a few shapes, and it is enough to check those.
    """
    if column.dtype != "str":
        return None
    joined = "\n".join(column.to_numpy(object, na_value="0").tolist()).encode()
    shapes = joined.translate(bytes.maketrans(b"23456789", b"11111111")).split(b"\n")
    distinct = {shape.decode().removeprefix("-") for shape in set(shapes)}
    symbol = max("$€£¥%", key="".join(distinct).count)
    valid = all(NUMBER[mark].fullmatch(shape.strip(symbol)) for shape in distinct)
    if not valid or len(shapes) != len(column):
        return None
    joined = joined.replace(symbol.encode(), b"")
    plain = joined.translate(bytes.maketrans(mark.encode(), b"."), f"{OTHER_MARK[mark]} '".encode())
    numbers = pd.read_csv(BytesIO(plain), header=None, dtype=float)[0].to_numpy()
    return pd.Series(numbers, column.index, name=column.name).mask(column.isna())


def _amount(text: str) -> tuple[int, str, str] | None:
    """The sign, the digits and the unit of a number as people write it."""
    parts = AMOUNT.fullmatch(text if text.isascii() else text.translate(SIGNS))
    if not parts or not any(number.fullmatch(parts["digits"]) for number in NUMBER.values()):
        return None
    negative = parts["bracket"] or "-" in parts.group("sign", "late_sign", "last_sign")
    return -1 if negative else 1, parts["digits"], (parts["money"] or "").strip() + parts["unit"]


def _numbers(
    cells: pd.Series, counts: np.ndarray, name: str, decimal: str | None, usual: str | None
) -> pd.Series:
    """Each cell's number, or NaN. `counts` says how often each cell comes up in the column."""
    stored = cells.map(type).isin([int, float])  # a workbook's own numbers have no spelling
    values = cells.where(stored).astype(float)
    amounts = {row: a for row, cell in cells[~stored].items() if (a := _amount(tidy(cell)))}
    units = +Counter({"": int(counts[stored].sum())})
    for row, amount in amounts.items():
        units[amount[2]] += counts[row]
    # Numbers in another unit stay words: 300 g must not be read as 300 in a column of kg.
    wanted = {unit for unit, count in units.most_common(1)}
    if len(units) == 2 and "" in units and max(units) in "$€£¥￥₹":
        wanted = set(units)
    if sum(units[unit] for unit in wanted) < 0.8 * units.total():  # labels such as 1st and 2nd
        wanted = set()
    amounts = {row: amount for row, amount in amounts.items() if amount[2] in wanted}

    mark = _decimal_mark([amount[1] for amount in amounts.values()], name, decimal, usual)
    plain = str.maketrans(mark, ".", OTHER_MARK[mark] + " '")
    values[list(amounts)] = [
        sign * float(digits.translate(plain)) if NUMBER[mark].fullmatch(digits) else np.nan
        for sign, digits, unit in amounts.values()
    ]
    return values


def _decimal_mark(numbers: list[str], name: str, decimal: str | None, usual: str | None) -> str:
    """The mark that this column proves, or else the file's. With neither, ask."""
    fits = {mark: sum(map(bool, map(NUMBER[mark].fullmatch, numbers))) for mark in NUMBER}
    doubtful = [digits for digits in numbers if "." in digits or "," in digits]
    # One slip of the finger must not overrule the rest of the file.
    if abs(fits["."] - fits[","]) > (len(doubtful) / 2 if decimal else 0):
        return max(fits, key=lambda mark: fits[mark])
    if decimal or not doubtful:
        return decimal or "."
    if usual and not any(OTHER_MARK[usual] in digits for digits in doubtful):
        return usual
    raise ValueError(
        _(
            "In column '{name}', {value} could be a decimal or a number in the thousands. "
            'Say which mark this file uses for decimals: decimal="." or decimal=",".'
        ).format(name=name, value=doubtful[0])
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
                "In column '{name}', {value} has no such month when read with day_first={choice}. "
                "Change that option, or write all the dates the same way round."
            ).format(name=name, value=impossible.iloc[0], choice=day_first)
        )
    return day_first
