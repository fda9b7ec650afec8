"""A sensible y and x for a table, when the learner has not chosen them."""

import re

import numpy as np
import pandas as pd

from linreg_helpers.language import _
from linreg_helpers.own_data.terms import design, term_for

MOST_LEVELS = 50
MOST_CHOSEN = 100  # columns of X
ID_NAME = re.compile(
    r"(?i:(.*[\W_])?id|index|row|no\.?|(serial|sample|case)\W*(no\.?|number)?|#|.*[序编学]号)"
    r"|.*[a-z]I[dD]"
)


def choose_y(columns: dict[str, pd.Series]) -> str:
    """The last column of numbers that varies."""
    for name, values in reversed(columns.items()):
        if values.dtype.kind == "f" and not _unusable(values):
            return name
    raise ValueError(_("No column holds numbers that vary, so there is nothing to predict."))


def choose_x(columns: dict[str, pd.Series], y: str) -> tuple[list[str], dict[str, str]]:
    """The other columns that a fit can use, and the reason for skipping each of the rest."""
    table = pd.DataFrame(columns, copy=False)
    complete = table[y].notna()
    chosen: list[str] = []
    skipped: dict[str, str] = {}
    for name in table.columns.drop(y):
        kept = complete & table[name].notna()
        reason = _unusable(table[name])
        if not reason and table[name].equals(table[y]):
            reason = _("It is a copy of y.")
        if not reason and kept.sum() < table[y].count() / 2:
            reason = _("Its gaps would leave too few rows.")
        if not reason:
            # Trouble in a sample may be bad luck, so it is confirmed on every row.
            rows = np.flatnonzero(kept)
            trial = table[[*chosen, name]]
            sample = trial.iloc[rows[:: len(rows) // 1000 + 1]]
            reason = _clash(sample) and _clash(trial.iloc[rows])
        if reason:
            skipped[name] = reason
        else:
            chosen.append(name)
            complete = kept
    return chosen, skipped


def _unusable(values: pd.Series) -> str:
    distinct = values.nunique() if values.dtype == "category" else 1 + (values.max() > values.min())
    if distinct < 2:
        return _("It never varies.")
    if ID_NAME.fullmatch(values.name):
        return _("It looks like an id.")
    if values.dtype == "category" and distinct > min(MOST_LEVELS, values.count() / 2):
        return _("It is not numbers or dates, and has too many different values for a category.")
    return ""


def _clash(rows: pd.DataFrame) -> str:
    """Why a fit could not take all of these columns at once, if it could not."""
    terms = tuple(term_for(rows[name]) for name in rows)
    size = sum(len(term.columns) for term in terms)
    if size > MOST_CHOSEN or (len(terms) > 1 and size + 2 > len(rows)):
        return _("There are enough columns already for this many rows.")
    X = design(terms, rows).to_numpy()
    spreads = np.ptp(X, axis=0)
    if not all(term.columns for term in terms) or not spreads.all():
        return _("With it, some column would never vary in the rows that are left.")
    if np.linalg.matrix_rank((X - X.mean(axis=0)) / spreads, rtol=1e-8) < size:
        return _("It repeats what earlier columns say.")
    return ""
