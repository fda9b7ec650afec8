"""Predict for new rows, given in the table's own columns, in y's own units."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from linreg_helpers.fit.least_squares import Fit
from linreg_helpers.fit.wording import as_typed, listed
from linreg_helpers.language import _
from linreg_helpers.own_data.preparing import Prepared, check_fit
from linreg_helpers.own_data.reading.cells import Kind, kind, spread_out
from linreg_helpers.own_data.terms import Input, as_categories, design, evaluate, typed

BLOCK = 20_000  # rows at a time, so that X is never held whole


def predict_rows(
    fit: Fit, data: Prepared, rows: pd.DataFrame | pd.Series | Mapping[str, Any] | None = None
) -> pd.DataFrame:
    """The rows, each with a prediction, its 95% prediction interval, and a note if it is a stretch.

    >>> predict_rows(fit, data, {"Flipper (mm)": [200, 260], "Species": "Adelie"})
    >>> predict_rows(fit, data, table)  # every row of the file, with all its columns

    With no rows given, it predicts for the rows that were fitted, beside their real y.
    """
    check_fit(fit, data)
    shown = pd.concat([data.inputs, data.observed], axis=1) if rows is None else _as_table(rows)
    if missing := [name for name in data.columns if name not in shown]:
        message = _("The new rows need a value for every x column. Add: {names}.")
        raise ValueError(message.format(names=listed(missing)))
    numbers, notes, usable = _read(shown, data)

    results = np.full((4, len(shown)), np.nan)
    for start in range(0, len(places := np.flatnonzero(usable)), BLOCK):
        some = places[start : start + BLOCK]
        X = design(data.terms, data.columns, {name: v[some] for name, v in numbers.items()})
        results[:, some] = fit.predict(X), *fit.prediction_interval(X), fit._leverage(X)
    unusual = _beyond_the_data(np.where(notes == "", results[3], np.nan), fit, data)
    notes[unusual] = _("Extrapolation: no fitted row has a mix of values like this.")
    if data.target.log:
        with np.errstate(over="ignore"):
            results = np.exp(results)

    names = _("prediction"), _("low"), _("high"), _("note")
    for name, values in zip(names, [*results[:3], [n.strip() for n in notes]], strict=True):
        while name in shown:  # share prices have a "low" and a "high" of their own
            name = _("{name} (fit)").format(name=name)
        shown[name] = values
    return shown


def _as_table(rows: Any) -> pd.DataFrame:
    try:
        if isinstance(rows, pd.Series):
            return rows.to_frame().T.infer_objects().rename(columns=str)
        single = isinstance(rows, Mapping) and not any(map(np.ndim, rows.values()))
        table = rows if isinstance(rows, pd.DataFrame) else pd.DataFrame([rows] if single else rows)
    except (ValueError, TypeError) as error:
        raise ValueError(_("Give each x column a list, all of the same length.")) from error
    return table.rename(columns=str)


def _read(
    shown: pd.DataFrame, data: Prepared
) -> tuple[dict[str, np.ndarray], np.ndarray, np.ndarray]:
    """Each x as numbers, each row's note, and which rows can be predicted.

    A value that cannot be used costs only its own row, unless that leaves nothing to predict.
    """
    numbers, mistakes = {}, []
    notes, usable = np.full(len(shown), "", object), np.ones(len(shown), bool)

    def note(rows: np.ndarray, sentence: str) -> None:
        notes[rows] += f" {sentence}"

    for name, column in data.columns.items():
        given, values = shown[name], _of_the_same_kind(shown[name], column)
        numbers[name], gap = column.encode(values), given.isna().to_numpy()
        note(gap, _("No prediction: '{name}' is missing.").format(name=name))
        if (wrong := np.isnan(numbers[name]) & ~gap).any():
            mistakes.append(_mistake(as_typed(given[wrong].iloc[0]), column))
            note(wrong, _("No prediction: the fit cannot use this '{name}'.").format(name=name))
        elif given.dtype.kind == "O" and not column.levels:
            shown[name] = values
        lost = np.isnan(numbers[name])
        for factor in sorted({f for term in data.terms for f in term if f.column == name}):
            undefined = np.isnan(evaluate(factor, numbers[name])) & ~lost
            note(
                undefined,
                _("No prediction: '{term}' cannot be worked out.").format(term=factor.name),
            )
            lost |= undefined
        usable &= ~lost
        if not column.levels:
            message = _("Extrapolation: '{name}' was only seen from {low} to {high}.")
            low, high = column.decode(column.low), column.decode(column.high)
            beyond = (numbers[name] < column.low) | (numbers[name] > column.high)
            note(beyond & ~lost, message.format(name=name, low=low, high=high))
    if mistakes and not usable.any():
        raise ValueError(mistakes[0])
    return numbers, notes, usable


def _of_the_same_kind(given: pd.Series, column: Input) -> pd.Series:
    """Numbers must be plain, because 20 cm may not be in the unit that was fitted."""
    if column.levels:
        return as_categories(given)
    if given.dtype == "category":
        given = given.astype(object)
    wanted = "f" if column.origin is None else "M"
    if (values := typed(given)).dtype.kind == wanted:
        return values
    # Too many of them are words for the column to be read, so try the others by themselves.
    others = given.where([kind(as_typed(cell)) > Kind.WORD for cell in given])
    if (values := typed(others)).dtype.kind == wanted:
        return values
    return pd.Series(np.nan if column.origin is None else pd.NaT, given.index)


def _mistake(value: str, column: Input) -> str:
    if column.levels:
        message = _("The fit has never seen '{value}' in '{name}'. It knows: {levels}.")
    elif column.origin is None:
        message = _("'{name}' needs a number such as 1234.5, not '{value}'.")
    else:
        message = _("'{name}' needs a date such as 2024-01-31, not '{value}'.")
    return message.format(name=column.name, value=value, levels=", ".join(column.levels))


def _beyond_the_data(leverages: np.ndarray, fit: Fit, data: Prepared) -> np.ndarray:
    """Which rows are further from the data's middle than any fitted row is.

    A few fitted rows usually show that none is, which spares a pass over them all.
    """
    beyond, count = leverages > 0, len(data.inputs)
    blocks = [
        spread_out(range(count), 500),
        *(range(n, min(n + BLOCK, count)) for n in range(0, count, BLOCK)),
    ]
    for block in blocks:
        if not beyond.any():
            break
        X = data.X.iloc[block.start : block.stop : block.step].to_numpy()
        beyond &= leverages > fit._leverage(X).max() * (1 + 1e-9)
    return beyond
