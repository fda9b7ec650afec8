"""Lesson 11: Your own data."""

from typing import Any

import numpy as np

from linreg_helpers.checks.coded import Code
from linreg_helpers.checks.plain import Choice, Number
from linreg_helpers.checks.trials import arguments
from linreg_helpers.fit.least_squares import least_squares
from linreg_helpers.language import _


def _loss_on(X: Any, y: Any, fitted: slice, scored: slice) -> float:
    return np.mean((y[scored] - least_squares(X[fitted], y[fitted]).predict(X[scored])) ** 2)


def _rows(m: int) -> int:
    """Enough for either half to be fitted, and sometimes an odd number."""
    return 2 * m + m // 8


def exercises() -> dict[str, Any]:
    even, odd, every = slice(0, None, 2), slice(1, None, 2), slice(None)
    return {
        "rows-left": Number(
            89,
            {
                92: _("The rows that miss only y are left out too."),
                87: _("The two rows that miss both have been counted twice."),
                11: _("That is how many are left out. How many remain?"),
            },
        ),
        "dummy-count": Number(
            6,
            {
                7: _("Seven dummies add up to the column of ones. That is the dummy trap."),
                1: _("One column of 1 to 7 would claim that y climbs steadily through the week."),
            },
        ),
        "range-holds-zero": Choice(
            "b",
            {
                "a": _(
                    "Zero is possible, but so is 7. The data have not shown that there is no link."
                ),
                "b": _("The range holds both signs. More rows would narrow it."),
                "c": _("2.5 is only the middle of a wide range, and a fit does not show cause."),
            },
        ),
        "holdout-code": Code(
            lambda X, y: _loss_on(X, y, even, odd),
            arguments(
                "X",
                "y",
                X=lambda rng, m: (
                    rng.permutation(_rows(m) * (1 + m // 6)).reshape(_rows(m), -1) * 1.0
                ),
                y=lambda rng, m: rng.integers(0, 9, _rows(m)) * 1.0,
            ),
            {
                lambda X, y: _loss_on(X, y, every, odd): _(
                    "Your fit saw the held-out rows. Fit on the even rows only."
                ),
                lambda X, y: _loss_on(X, y, even, even): _(
                    "That scores the rows that were fitted. Score the odd rows."
                ),
                lambda X, y: _loss_on(X, y, odd, even): _(
                    "The halves are swapped. Positions count from 0, so X[0::2] is the even rows."
                ),
            },
        ),
    }
