"""How one column of a table becomes numbers that a fit can use."""

from dataclasses import dataclass
from datetime import date
from typing import Any

import numpy as np
import pandas as pd


@dataclass(frozen=True)
class Term:
    """A column of numbers, of dates (which have an `origin`), or of categories (`levels`)."""

    name: str
    origin: pd.Timestamp | None = None  # the first date: day 0
    levels: tuple[str, ...] = ()  # the first is the baseline

    @property
    def columns(self) -> list[str]:
        """Its columns in X. The baseline gets none: that one would repeat the intercept."""
        if self.levels:
            return [f"{self.name}[{level}]" for level in self.levels[1:]]
        return [self.name]

    def encode(self, values: pd.Series) -> np.ndarray:
        if self.levels:
            codes = values.cat.set_categories(self.levels).cat.codes.to_numpy()
            return (codes[:, None] == np.arange(1, len(self.levels))).astype(float)
        if self.origin is not None:
            values = (values - self.origin) / pd.Timedelta(days=1)
        return values.to_numpy(float)[:, None]


def term_for(values: pd.Series) -> Term:
    """The term for a column that `typed` has been through, and that has no gaps."""
    if values.dtype == "category":
        present = values.cat.remove_unused_categories().cat.categories
        return Term(values.name, levels=tuple(present))
    return Term(values.name, origin=values.min() if values.dtype.kind == "M" else None)


def design(terms: tuple[Term, ...], rows: pd.DataFrame) -> pd.DataFrame:
    """X: the columns of every term, side by side."""
    numbers = np.hstack([term.encode(rows[term.name]) for term in terms])
    names = [name for term in terms for name in term.columns]
    return pd.DataFrame(numbers, rows.index, names, copy=False)


def typed(column: pd.Series) -> pd.Series:
    """The column as numbers, dates or categories, by what most of it is. Misfits become gaps."""
    if column.dtype.kind == "M":
        return column.dt.tz_convert(None) if column.dt.tz else column
    if column.dtype.kind in "iuf":
        return column.astype(float).replace([np.inf, -np.inf], np.nan)
    if column.dtype != "category":
        filled = column.iloc[:: len(column) // 2000 + 1].dropna().astype(object)
        is_date = filled.map(lambda cell: isinstance(cell, date))
        if is_date.sum() > len(filled) / 2:
            dates = column.where(column.map(lambda cell: isinstance(cell, date)))
            return typed(pd.to_datetime(dates, utc=True))
        numbers = pd.to_numeric(filled.astype(str), errors="coerce")
        if len(filled) and numbers.notna().mean() >= 0.5:
            return typed(pd.to_numeric(column, errors="coerce"))
    return as_categories(column)


def as_categories(column: pd.Series) -> pd.Series:
    """Categories named by text, in alphabetical order unless they have an order already."""
    if column.dtype == "category":
        return column.cat.rename_categories(written)
    return (
        column.astype("category").map(written, na_action="ignore").astype("str").astype("category")
    )


def written(value: Any) -> str:
    """A value as a person would write it: 3 and not 3.0, a date without its midnight."""
    if isinstance(value, float):
        return f"{value:.12g}"
    return str(value).removesuffix(" 00:00:00")
