"""Rows that sum up a table, or comment on it, and so must not be fitted as data."""

import math
import re
from collections.abc import Callable

import pandas as pd

from linreg_helpers.own_data.cells import is_value, tidy

Convert = Callable[[pd.Series], pd.Series]  # gives a column of text its meaning

SUBTOTAL = re.compile(r"sub-? ?totals?:?|.+ total|.*(小计|汇总)", re.IGNORECASE)
TOTAL = re.compile(
    r"(grand )?totals?:?|sum:?"
    r"|[合总][计和]|总分|平均[分数值]|均值|最[高低大小][分值]|标准差|中位数",
    re.IGNORECASE,
)
AVERAGE = re.compile(r"(mean|average|avg|平均):?", re.IGNORECASE)  # but this may be a rating,
STATISTIC = re.compile(r"(median|min|max|count|sd|std|stdev):?", re.IGNORECASE)  # and this a name
NOTE = re.compile(r"[#*`]|.*[:：]|(\S+ ){4}")


def without_totals(table: pd.DataFrame, convert: Convert) -> pd.DataFrame:
    """The table without its subtotals, and the notes, totals and averages that follow its data."""
    data = table
    for _attempt in range(min(len(table) - 1, 10)):
        if not _is_footer(data, convert):
            break
        data = data.iloc[:-1]
    for name, ending in table.iloc[len(data) - 1 :].items():  # the last group has a subtotal too
        if any(_is_subtotal(cell) for cell in ending):
            subtotals = data[name].astype(object).map(_is_subtotal)
            if subtotals.mean() <= 0.5:
                data = data[~subtotals]
    return data


def _is_subtotal(cell: object) -> bool:
    return isinstance(cell, str) and bool(SUBTOTAL.fullmatch(tidy(cell)))


def _is_footer(table: pd.DataFrame, convert: Convert) -> bool:
    last, above = table.iloc[-1].dropna(), table.iloc[:-1]
    words = [
        name for name, cell in last.items() if isinstance(cell, str) and not is_value(tidy(cell))
    ]
    if not words:
        return _holds_the_sums(last, above)
    word, labels = tidy(last[words[0]]), above[words[0]]
    if len(last) == 1 < table.shape[1] and words[0] == table.columns[0] and NOTE.match(word):
        return True

    def follows(*kinds: re.Pattern[str]) -> bool:
        return any(kind.fullmatch(tidy(cell)) for cell in labels.tail(6) for kind in kinds)

    if STATISTIC.fullmatch(word):
        return follows(TOTAL, AVERAGE)
    if AVERAGE.fullmatch(word):
        columns = (convert(table[name]) for name in last.index.drop(words))
        return follows(TOTAL) or any(map(_ends_in_its_mean, columns))
    return bool(TOTAL.fullmatch(word)) and not labels.tail(999).isin([word]).any()


def _holds_the_sums(last: pd.Series, above: pd.DataFrame) -> bool:
    """Totals with no label. If y = 2x, the row 10, 20 may match by chance, so it stays."""
    return (
        len(above) > 3
        and len(last) > (len(last) == above.shape[1])
        and all(
            above[name].dtype.kind in "if"
            and above[name].max() < total
            and math.isclose(above[name].sum(), total, rel_tol=1e-6)
            for name, total in last.items()
        )
        and (len(last) == 1 or (above[last.index] / last).astype(float).std(axis=1).max() > 1e-12)
    )


def _ends_in_its_mean(column: pd.Series) -> bool:
    if column.dtype.kind == "M":
        return False
    numbers = pd.to_numeric(column, errors="coerce")
    rest, last = numbers.iloc[:-1], numbers.iloc[-1]
    miss = abs(rest.mean() - last)
    return bool(miss <= abs(last) / 1000 and miss < rest.std() / 10)
