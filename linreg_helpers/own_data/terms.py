"""How the columns of a table become the numbers that a fit can use."""

import math
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from linreg_helpers.fit.wording import as_typed
from linreg_helpers.own_data.formulas import Factor, Term
from linreg_helpers.own_data.reading.cells import spread_out
from linreg_helpers.own_data.reading.columns import interpret

DAY = pd.Timedelta(days=1)


@dataclass(frozen=True)
class Input:
    """An x column of numbers, of dates (which have an `origin`), or of categories (`levels`)."""

    name: str
    levels: tuple[str, ...] = ()  # the first is the baseline
    origin: pd.Timestamp | None = None  # the first date: day 0
    low: float = 0  # these three are of the rows that were fitted, as `encode` gives them
    high: float = 0
    landmarks: tuple[float, float, float] = (0, 0, 0)  # a low value, a middle one and a high one

    def encode(self, values: pd.Series) -> np.ndarray:
        """A number as it is, a date in days, and a category by its place. NaN if it is none."""
        if self.levels:
            places = values.cat.set_categories(self.levels).cat.codes.to_numpy()
            return np.where(places < 0, np.nan, places)
        return (values if self.origin is None else (values - self.origin) / DAY).to_numpy(float)

    def decode(self, number: float) -> str:
        if self.levels:
            return self.levels[int(number)]
        return as_typed(number if self.origin is None else (self.origin + number * DAY).round("s"))


def input_for(values: pd.Series) -> Input:
    """For a column that `typed` has been through, and that has no gaps."""
    if values.dtype == "category":
        return Input(values.name, tuple(values.cat.remove_unused_categories().cat.categories))
    origin = values.min() if values.dtype.kind == "M" else None
    numbers = Input(values.name, origin=origin).encode(values)
    low, high = float(numbers.min()), float(numbers.max())
    sample = spread_out(numbers, 20_000)
    a, middle, b = np.quantile(sample, [0.1, 0.5, 0.9], method="nearest").tolist()
    landmarks = a if a < middle else low, middle, b if b > middle else high
    return Input(values.name, (), origin, low, high, landmarks)


def evaluate(factor: Factor, numbers: np.ndarray) -> np.ndarray:
    """NaN where there is no such log or power."""
    if not factor.log and factor.power == 1:
        return numbers
    with np.errstate(all="ignore"):
        base = np.log(np.where(numbers > 0, numbers, np.nan)) if factor.log else numbers
        values = base**factor.power
    return np.where(np.isfinite(values), values, np.nan)


def column_names(terms: Iterable[Term], inputs: Mapping[str, Input]) -> list[str]:
    """A category's baseline gets no column: that one would repeat the intercept."""

    def names(factor: Factor) -> list[str]:
        levels = inputs[factor.column].levels
        return [f"{factor.column}[{level}]" for level in levels[1:]] if levels else [factor.name]

    return ["*".join(parts) for term in terms for parts in product(*map(names, term))]


def design(
    terms: Iterable[Term], inputs: Mapping[str, Input], numbers: Mapping[str, Any]
) -> np.ndarray:
    """X, from each input's encoded values. Its columns are in the order of `column_names`."""

    def columns(factor: Factor) -> list[np.ndarray]:
        values, levels = np.asarray(numbers[factor.column], float), inputs[factor.column].levels
        return (
            [values == n for n in range(1, len(levels))] if levels else [evaluate(factor, values)]
        )

    parts = (part for term in terms for part in product(*map(columns, term)))
    return np.array([math.prod(rest, start=first) for first, *rest in parts], float).T


def typed(column: pd.Series) -> pd.Series:
    """The column as numbers, dates or categories, by what most of it is. Misfits become gaps."""
    if column.dtype != "category":
        with suppress(ValueError):  # dates that could be read in two ways stay as text
            values = interpret(column.reset_index(drop=True)).values.set_axis(column.index)
            if values.dtype.kind == "M":
                return values
            if values.dtype.kind in "iuf":
                return values.astype(float).replace([np.inf, -np.inf], np.nan)
    return as_categories(column)


def as_categories(column: pd.Series) -> pd.Series:
    """Categories named by text, in alphabetical order unless they have an order already."""
    if column.dtype == "category":
        return column.cat.rename_categories(as_typed)
    named = column.astype("category").map(as_typed, na_action="ignore")
    return named.astype("str").astype("category")
