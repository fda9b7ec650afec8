"""A sensible y and x for a table, when the learner has not chosen them."""

import re

import numpy as np
import pandas as pd

from linreg_helpers.fit.wording import listed
from linreg_helpers.language import _
from linreg_helpers.own_data.formulas import Factor
from linreg_helpers.own_data.reading.cells import amount, is_value, spread_out, tidy
from linreg_helpers.own_data.terms import column_names, design, input_for

MOST_LEVELS = 50
MOST_CHOSEN = 100  # columns of X
ID_NAME = re.compile(
    r"(?i:(.*[\W_])?id|index|row|no\.?|(serial|sample|case)\W*(no\.?|number)?|#|.*[序编学]号)"
    r"|.*[a-z]I[dD]"
)
DURATION = re.compile(r"(\d+ days? )?\d+:\d\d.*|(\d+ ?[a-z]+ ?){2,}", re.IGNORECASE)


def choose_y(columns: dict[str, pd.Series]) -> str:
    """The last column of numbers that varies."""
    reasons = {name: why_unusable(values) for name, values in columns.items()}
    for name in reversed(columns):
        if columns[name].dtype.kind == "f" and not reasons[name]:
            return name
    message = _("No column holds numbers that vary, so there is nothing to predict.")
    raise ValueError(" ".join([message, *skipped(reasons)[:12]]))


def choose_x(columns: dict[str, pd.Series], y: str) -> tuple[list[str], dict[str, str]]:
    """The other columns that a fit can use, and the reason for skipping each of the rest."""
    table = pd.DataFrame(columns, copy=False)
    complete = table[y].notna()
    chosen: list[str] = []
    reasons: dict[str, str] = {}
    for name in table.columns.drop(y):
        kept = complete & table[name].notna()
        reason = why_unusable(table[name])
        if not reason and _labels_the_rows(table, name):
            reason = _("It looks like an id.")
        if not reason and table[name].equals(table[y]):
            reason = _("It is a copy of y.")
        if not reason and kept.sum() < table[y].count() / 2:
            reason = _("Its gaps would leave too few rows.")
        if not reason:
            # Trouble in a sample may be bad luck, so it is confirmed on every row.
            rows, trial = np.flatnonzero(kept), table[[*chosen, name]]
            reason = _clash(trial.iloc[spread_out(rows, 1000)]) and _clash(trial.iloc[rows])
        if reason:
            reasons[name] = reason
        else:
            chosen.append(name)
            complete = kept
    return chosen, reasons


def skipped(reasons: dict[str, str]) -> list[str]:
    message = _("Skipped '{name}'. {why}")
    return [message.format(name=name, why=why) for name, why in reasons.items() if why]


def why_unusable(values: pd.Series) -> str:
    if not values.count():
        return _("It is empty.")
    distinct = values.nunique() if values.dtype == "category" else 1 + (values.max() > values.min())
    if distinct < 2:
        return _("It never varies.")
    if ID_NAME.fullmatch(values.name):
        return _("It looks like an id.")
    if values.dtype == "category" and distinct > min(MOST_LEVELS, values.count() / 2):
        return why_not_a_category(values)
    return ""


def why_not_a_category(values: pd.Series) -> str:
    """For text with too many different values. It may be numbers that could not be read."""
    texts = [tidy(text) for text in spread_out(values.dropna().to_numpy(), 200)]
    amounts = [found for found in map(amount, texts) if found]
    units = sorted({found.money + found.unit for found in amounts})
    if 2 * len(amounts) > len(texts) and len(units) > 1:
        message = _("Its numbers are in different units: {units}. Write them all in one unit.")
        return message.format(units=listed(units, 6))
    if 2 * sum(bool(DURATION.fullmatch(text)) for text in texts) > len(texts):
        message = _("It holds times, such as '{value}'. Write each as one number, such as minutes.")
    elif 2 * sum(map(is_value, texts)) > len(texts):
        message = _("It is stored as text, such as '{value}'. Write its values as plain numbers.")
    else:
        message = _(
            "It has {count:,} different words, such as '{value}', which is too many for a "
            "category. If it should hold numbers, correct the file."
        )
    return message.format(value=texts[0][:40], count=values.nunique())


def _labels_the_rows(table: pd.DataFrame, name: str) -> bool:
    """An unnamed first column of different whole numbers, as pandas and R write."""
    if name != "column 1" or "column 2" in table or table.shape[1] < 3:
        return False
    values = table[name]
    return values.dtype.kind == "f" and (values % 1 == 0).all() and values.is_unique


def _clash(rows: pd.DataFrame) -> str:
    """Why a fit could not take all of these columns at once, if it could not."""
    inputs = {name: input_for(rows[name]) for name in rows}
    terms = [(Factor(name),) for name in rows]
    size = len(column_names(terms, inputs))
    if size > MOST_CHOSEN or (len(terms) > 1 and size + 2 > len(rows)):
        return _("There are enough columns already for this many rows.")
    if any(len(column.levels) < 2 and column.low == column.high for column in inputs.values()):
        return _("With it, some column would never vary in the rows that are left.")
    X = design(terms, inputs, {name: inputs[name].encode(rows[name]) for name in rows})
    if np.linalg.matrix_rank((X - X.mean(axis=0)) / np.ptp(X, axis=0), rtol=1e-8) < size:
        return _("It repeats what earlier columns say.")
    return ""
