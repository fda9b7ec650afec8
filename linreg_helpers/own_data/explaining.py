"""Put a fit to use in the learner's own terms: say what it found, and predict for new rows."""

import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from linreg_helpers.fit.least_squares import Fit
from linreg_helpers.fit.wording import rounded, rounded_alike
from linreg_helpers.language import _
from linreg_helpers.own_data.columns import convert
from linreg_helpers.own_data.preparing import Prepared, listed
from linreg_helpers.own_data.showing import wrapped
from linreg_helpers.own_data.terms import Term, as_categories, design, typed, written


@dataclass(frozen=True)
class Explanation:
    """Sentences, shown as plain text so that no column name is taken for markup or maths."""

    sentences: tuple[str, ...]

    def __repr__(self) -> str:
        return wrapped(self.sentences)


def explain(fit: Fit, data: Prepared) -> Explanation:
    """What the fit says, in plain sentences.

    >>> explain(least_squares(data.X, data.y), data)
    """
    _check(fit, data)
    y, sentences = data.y.name, []
    if len(data.terms) > 1:
        sentences.append(_("Each comparison is between rows that match in the other x columns."))
    errors, t = fit.std_errors[fit.has_intercept :], fit._t(0.95)
    columns = [(term, level) for term in data.terms for level in term.levels[1:] or [""]]
    for (term, level), slope, error in zip(columns, fit.slopes, errors, strict=True):
        low, high = slope - t * error, slope + t * error
        size, start, end = rounded_alike([abs(slope), low, high], error)
        parts = [_comparison(term, level, y, size, rises=slope >= 0)]
        if not math.isnan(error):
            message = _("The 95% range for this slope is {low} to {high}.")
            parts.append(message.format(low=start, high=end))
            if low <= 0 <= high:
                parts.append(_("That includes 0, so the data cannot tell if there is a link."))
        sentences.append("- " + " ".join(parts))

    if fit.has_intercept and not math.isnan(fit.r_squared):
        message = _("The fit accounts for {share}% of the variation in '{y}' (this is R²).")
        sentences.append(message.format(share=rounded(100 * fit.r_squared, 3), y=y))
    if math.isnan(fit.sigma):
        sentences.append(_("No row is left over to measure the noise, so there are no ranges."))
    else:
        message = _("A prediction of '{y}' typically misses by about {sigma} (this is σ).")
        sentences.append(message.format(y=y, sigma=rounded(fit.sigma, 3)))
    sentences.append(_("All this shows what goes together. It does not show what causes what."))
    return Explanation(tuple(sentences))


def _comparison(term: Term, level: str, y: str, size: str, rises: bool) -> str:
    if term.levels:
        higher = _("Where '{x}' is '{level}', '{y}' is on average {size} higher than for '{base}'.")
        lower = _("Where '{x}' is '{level}', '{y}' is on average {size} lower than for '{base}'.")
    elif term.origin is not None:
        higher = _("Where '{x}' is one day later, '{y}' is on average {size} higher.")
        lower = _("Where '{x}' is one day later, '{y}' is on average {size} lower.")
    else:
        higher = _("Where '{x}' is 1 higher, '{y}' is on average {size} higher.")
        lower = _("Where '{x}' is 1 higher, '{y}' is on average {size} lower.")
    base = "".join(term.levels[:1])
    return (higher if rises else lower).format(x=term.name, y=y, level=level, base=base, size=size)


def predict_rows(
    fit: Fit, data: Prepared, rows: pd.DataFrame | Mapping[str, Any] | None = None
) -> pd.DataFrame:
    """A prediction for each row, its 95% prediction interval, and a note if it is a stretch.

    >>> predict_rows(fit, data, {"Flipper (mm)": [200, 260], "Species": "Adelie"})

    With no rows given, it predicts for the rows that were fitted, beside their real y.
    """
    _check(fit, data)
    if rows is None:
        shown, X, notes = data.inputs.copy(), data.X, np.full(len(data.y), "", object)
        shown[data.y.name] = data.y.to_numpy()
        predicted, (low, high) = fit.predict(X), fit.prediction_interval(X)
    else:
        shown = _new_inputs(rows, data)
        complete = shown.notna().all(axis=1).to_numpy()
        predicted, low, high = np.full((3, len(shown)), np.nan)
        if complete.any():
            X = design(data.terms, shown[complete])
            predicted[complete] = fit.predict(X)
            low[complete], high[complete] = fit.prediction_interval(X)
        # An interval widens with distance from the data, so the fitted rows set a yardstick.
        widest = np.diff(fit.prediction_interval(data.X), axis=0).max()
        notes = _notes(shown, data, unusual=high - low > widest * (1 + 1e-9))

    results = {_("prediction"): predicted, _("low"): low, _("high"): high, _("note"): notes}
    for name, values in results.items():
        while name in shown:  # share prices have a "low" and a "high" of their own
            name = _("{name} (fit)").format(name=name)
        shown[name] = values
    return shown


def _check(fit: Fit, data: Prepared) -> None:
    if not (
        isinstance(fit, Fit)
        and isinstance(data, Prepared)
        and not fit.ridge
        and (fit.names, fit.y_name) == (tuple(data.X.columns), data.y.name)
        and len(fit.residuals) == len(data.y)
    ):
        raise ValueError(
            _("This needs data = prepare(...) and then fit = least_squares(data.X, data.y).")
        )


def _new_inputs(rows: Any, data: Prepared) -> pd.DataFrame:
    """The new rows' x columns, of the same kinds as the fitted ones."""
    try:
        single = isinstance(rows, Mapping) and not any(map(np.ndim, rows.values()))
        table = pd.DataFrame([rows] if single else rows).rename(columns=str)
    except (ValueError, TypeError) as error:
        raise ValueError(_("Give each x column a list, all of the same length.")) from error
    if missing := [term.name for term in data.terms if term.name not in table]:
        message = _("The new rows need a value for every x column. Add: {names}.")
        raise ValueError(message.format(names=listed(missing)))
    columns = {}
    for term in data.terms:
        given = table[term.name]
        if term.levels:
            values = as_categories(given)
            wrong = given.notna() & ~values.isin(term.levels)
            message = _("The fit has never seen '{value}' in '{name}'. It knows: {levels}.")
        else:
            is_date = term.origin is not None
            values = _dates(given) if is_date else _numbers(given)
            wrong = given.notna() & values.isna()
            message = (
                _("'{name}' needs a date such as 2024-01-31, not '{value}'.")
                if is_date
                else _("'{name}' needs a number such as 1234.5, not '{value}'.")
            )
        if wrong.any():
            value, levels = written(given[wrong].iloc[0]), ", ".join(term.levels)
            raise ValueError(message.format(name=term.name, value=value, levels=levels))
        columns[term.name] = values
    return pd.DataFrame(columns)


def _numbers(given: pd.Series) -> pd.Series:
    """Plain numbers only: 20 cm may not be in the unit that was fitted."""
    plain = given if given.dtype.kind in "iuf" else given.astype("str")
    return typed(pd.to_numeric(plain, errors="coerce"))


def _dates(given: pd.Series) -> pd.Series:
    with suppress(ValueError):  # 03/04/2024: with no file round it, there is no telling
        if (dates := typed(convert(given, None, ".", None))).dtype.kind == "M":
            return dates
    return pd.Series(pd.NaT, given.index)


def _notes(inputs: pd.DataFrame, data: Prepared, unusual: np.ndarray) -> np.ndarray:
    notes = np.full(len(inputs), "", object)
    for term in data.terms:
        values, fitted = inputs[term.name], data.inputs[term.name]
        gap = _("No prediction: '{name}' is missing.").format(name=term.name)
        notes[values.isna().to_numpy()] += f" {gap}"
        if not term.levels and values.notna().any():
            low, high = fitted.min(), fitted.max()
            beyond = _("Extrapolation: '{name}' was only seen from {low} to {high}.").format(
                name=term.name, low=written(low), high=written(high)
            )
            notes[((values < low) | (values > high)).to_numpy()] += f" {beyond}"
    notes[unusual & (notes == "")] = _(
        "Extrapolation: no fitted row has a mix of values like this."
    )
    return np.array([note.strip() for note in notes], object)
