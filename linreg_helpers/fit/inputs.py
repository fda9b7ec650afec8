"""Check X and y and turn them into arrays. Nothing is dropped, guessed or re-paired on the way."""

import sys
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

from linreg_helpers.language import _

SMALLEST, LARGEST = 1e-120, 1e120  # a fit squares the numbers, and the squares must fit in a float


@dataclass(frozen=True, eq=False)
class Data:
    """X as m rows of columns, y as m numbers, and what they are called."""

    X: np.ndarray
    y: np.ndarray
    names: tuple[str, ...]
    y_name: str
    labelled: bool  # whether the names came with X, or were made up here


def as_data(X: Any, y: Any) -> Data:
    """Check shapes, types and row labels: `as_data([1, 2], [3, 7]).X` has shape (2, 1).

    Looking for gaps takes as long as a fit, so the solver asks for that only if its sums are odd.
    """
    columns, names = _as_columns(X, "x")
    target, y_names = _as_columns(y, "y")
    if target.shape[1] != 1:
        message = _("y must be one column, but it has {count}. Give X first and y second.")
        raise ValueError(message.format(count=target.shape[1]))
    if len(columns) != len(target):
        message = _("X has {x_rows} rows but y has {y_rows}. Each row of X needs one value of y.")
        raise ValueError(message.format(x_rows=len(columns), y_rows=len(target)))
    if columns.size == 0:
        message = _("There is nothing to fit: X has {rows} rows and {columns} columns.")
        raise ValueError(message.format(rows=len(columns), columns=columns.shape[1]))
    if _is_pandas(X) and _is_pandas(y) and not X.index.equals(y.index):
        raise ValueError(
            _(
                "X and y have different row labels (their index), or a different order of rows. "
                "Take both from the same table, or line them up with y.loc[X.index]."
            )
        )
    return Data(columns, target[:, 0], names, y_names[0], labelled=bool(_labels(X)))


def as_new_rows(X: Any, names: tuple[str, ...], labelled: bool) -> np.ndarray:
    """Rows to predict for, with their columns in the order of `names`."""
    if isinstance(X, Mapping):
        _require_columns(names, tuple(map(str, X)))
        given = {str(name): values for name, values in X.items()}
        columns = [_as_columns(given[name], name)[0].ravel() for name in names]
        if len({len(column) for column in columns} - {1}) > 1:
            raise ValueError(_("Give each x column a list, all of the same length."))
        X = np.column_stack(np.broadcast_arrays(*columns))
    if labelled and _is_pandas(X):
        if X.ndim == 1 and (len(names) > 1 or names[0] in X.index):
            X = X.to_frame().T  # one row of a table
        if labels := _labels(X):
            _require_columns(names, labels)
            if X.ndim == 2:
                X = X.set_axis(labels, axis=1)[list(names)]
    rows = _as_columns(X, "x")[0]
    if len(names) > 1 and np.ndim(X) == 1:
        rows = rows.T
    if rows.shape[1] != len(names):
        message = _(
            "Each new row needs one number for each of: {names}. Each of these has {count}."
        )
        raise ValueError(message.format(names=", ".join(names), count=rows.shape[1]))
    if not np.isfinite(rows).all():
        for name, column in zip(names, rows.T, strict=True):
            _require_finite(column, name)
    return rows.astype(float, copy=False)


def _require_columns(names: tuple[str, ...], given: tuple[str, ...]) -> None:
    for name in names:
        if name not in given:
            message = _("The new rows have no column '{name}'. The fit needs: {names}.")
            raise ValueError(message.format(name=name, names=", ".join(names)))


def require_usable(column: np.ndarray, name: str) -> None:
    """Refuse a column with a gap, an infinity, or numbers too extreme to square."""
    _require_finite(column, name)
    size = max(float(column.max()), -float(column.min()))
    if size > LARGEST or 0 < size < SMALLEST:
        message = _(
            "The numbers in '{name}' are of size {size:.0e}, and a fit needs sizes from "
            "{low:.0e} to {high:.0e}. Change that column's units."
        )
        raise ValueError(message.format(name=name, size=size, low=SMALLEST, high=LARGEST))


def _require_finite(column: np.ndarray, name: str) -> None:
    bad = np.flatnonzero(~np.isfinite(column))
    if len(bad):
        message = _(
            "Row {row} of '{name}' (counting from 0) is {value}: missing or infinite. "
            "Rows like this: {count}. Fill them in, or leave them out of both X and y."
        )
        value = "NaN" if np.isnan(column[bad[0]]) else column[bad[0]]
        raise ValueError(message.format(row=bad[0], name=name, value=value, count=len(bad)))


def _is_pandas(values: Any) -> bool:
    pandas = sys.modules.get("pandas")  # someone who has only arrays need not wait for its import
    return pandas is not None and isinstance(values, (pandas.Series, pandas.DataFrame))


def _labels(values: Any) -> tuple[str, ...]:
    if not _is_pandas(values):
        return ()
    if values.ndim == 1:
        return (values.name,) if isinstance(values.name, str) else ()
    return tuple(map(str, values.columns.tolist()))


def _as_columns(values: Any, letter: str) -> tuple[np.ndarray, tuple[str, ...]]:
    """A two-dimensional array of numbers (the same memory, if it is one already) and its names."""
    names = _labels(values)
    if len(set(names)) < len(names):
        message = _("Two columns are both called '{name}'. Rename or drop one of them.")
        raise ValueError(message.format(name=max(names, key=names.count)))
    if _is_pandas(values):
        if values.ndim == 2 and set(values.dtypes) - {np.dtype(float)}:
            # Taken whole, a table of mixed types would turn into slow Python objects.
            table = np.empty(values.shape, order="F")
            for j, name in enumerate(names):
                table[:, j] = _as_columns(values.iloc[:, j].rename(name), name)[0][:, 0]
            return table, names
        if values.ndim == 1 and values.dtype == "category":
            values = values.astype(str)  # the categories 1, 2 and 3 are not amounts
        values = values.to_numpy()
    if isinstance(values, np.ma.MaskedArray):
        values = np.where(np.ma.getmaskarray(values), np.array(None), values.data)
    try:
        array = np.asarray(values)
    except ValueError:
        message = _("The rows of {name} differ in length. Give every row the same columns.")
        raise ValueError(message.format(name=letter)) from None
    if array.ndim > 2:
        message = _("{name} has shape {shape}. Give one column, or a table of rows and columns.")
        raise ValueError(message.format(name=letter, shape=array.shape))
    if array.dtype.kind in "US":
        array = np.asarray(values, dtype=object)  # NumPy turns the numbers beside a word into text
    if array.ndim < 2:
        array = array.reshape(-1, 1)
    count = array.shape[1]
    names = names or ((letter,) if count == 1 else tuple(f"{letter}{j + 1}" for j in range(count)))
    if array.dtype.kind not in "biuf":
        cells = [_as_float(value, names[j], row) for (row, j), value in np.ndenumerate(array)]
        array = np.reshape(cells, array.shape)
    elif (
        array.dtype.kind != "f" and array.size and max(int(array.max()), -int(array.min())) > 2**53
    ):
        for name, column in zip(names, array.T, strict=True):
            _require_room(column, name)
    return array, names


def _require_room(column: np.ndarray, name: str) -> None:
    """Refuse whole numbers, such as nanoseconds, whose differences a float would round away."""
    low, high = int(column.min()), int(column.max())
    if high - low < 1e-6 * abs(high) and any(float(n) != n for n in column.tolist()):
        message = _(
            "The whole numbers in '{name}' differ only in digits that a fit cannot keep. "
            "Subtract the smallest, {low}, from that column first."
        )
        raise ValueError(message.format(name=name, low=low))


def _as_float(value: Any, name: str, row: int) -> float:
    if isinstance(value, (Real, Decimal, np.bool_)) and not isinstance(value, np.timedelta64):
        return float(value)
    if value is None or str(value) == "<NA>":
        return np.nan
    message = _(
        "Row {row} of '{name}' (counting from 0) holds '{value}', which is not stored as a number. "
        "Drop that column, or turn its text, dates or categories into numbers as in lesson 11."
    )
    raise ValueError(message.format(row=row, name=name, value=str(value)[:40]))
