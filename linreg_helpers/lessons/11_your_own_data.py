"""Lesson 11: Your own data."""

from typing import Any

import numpy as np

from linreg_helpers.checks.coded import Code
from linreg_helpers.checks.families import (
    Family,
    choice,
    family,
    number,
)
from linreg_helpers.checks.plain import Choice, Number
from linreg_helpers.checks.questions import Question
from linreg_helpers.checks.trials import arguments
from linreg_helpers.fit.least_squares import least_squares
from linreg_helpers.language import _


def _loss_on(X: Any, y: Any, fitted: slice, scored: slice) -> float:
    return np.mean((y[scored] - least_squares(X[fitted], y[fitted]).predict(X[scored])) ** 2)


def _rows(m: int) -> int:
    """Enough for either half to be fitted, and sometimes an odd number."""
    return 2 * m + m // 8


def rows_left(rows: int, no_y: int, no_x: int, both: int) -> Question:
    lost = no_y + no_x - both
    text = _(
        "A table has {rows} rows. `y` is missing in {no_y} of them, and `x` in {no_x}. Each count "
        "includes the {both} rows that are missing both. How many rows can be used?"
    )
    return number(
        text.format(rows=rows, no_y=no_y, no_x=no_x, both=both),
        rows - lost,
        {
            _("The rows that miss only y are left out too."): rows - no_x,
            _("The rows that miss both have been counted twice."): rows - lost - both,
            _("That is how many are left out. How many remain?"): lost,
        },
        [
            (f"{no_y} + {no_x} - {both} = {lost}", _("rows with a gap; count each only once")),
            (f"{rows} - {lost} = {rows - lost}", _("the rows that remain")),
        ],
    )


def coefficient_count(amounts: int, first: int, second: int) -> Question:
    right = 1 + amounts + (first - 1) + (second - 1)
    text = _(
        "A model has an intercept, {amounts} columns of amounts, a column with {first} categories "
        "and another with {second}. How many coefficients are fitted?"
    )
    return number(
        text.format(amounts=amounts, first=first, second=second),
        right,
        {
            _("A dummy for every category is the dummy trap. Each column has one baseline."): right
            + 2,
            _("The intercept is a coefficient too."): right - 1,
            _("A column of categories becomes several dummies, each with its own slope."): amounts
            + 3,
        },
        [
            (
                f"({first} - 1) + ({second} - 1) = {first + second - 2}",
                _("a dummy for each category, except the baselines"),
            ),
            (
                f"1 + {amounts} + {first + second - 2} = {right}",
                _("the intercept, the amounts and the dummies"),
            ),
        ],
    )


def reading_a_range(centre: int, reach: int) -> Question:
    low, high = centre - reach, centre + reach
    if low <= 0 <= high:
        right, why = (
            2,
            _(
                "The range holds negative and positive slopes, so the sign is in doubt. "
                "That does not show that there is no link."
            ),
        )
    else:
        right, why = (
            int(high < 0),
            _("Both ends have the same sign, so the data point to a slope with that sign."),
        )
    options = [
        _("Larger values of this input go with a larger `y`."),
        _("Larger values of this input go with a smaller `y`."),
        _("These data cannot tell whether the slope is positive or negative."),
        _("This input has no link with `y`."),
    ]
    text = _("A slope's 95% range runs from {low} to {high}. What may you say?")
    return choice(text.format(low=low, high=high), right, dict.fromkeys(options, why))


def families() -> dict[str, Family]:
    return {
        "rows-left": family(
            _("Gaps in a table"),
            rows_left,
            rows=[30, 40, 50, 60],
            no_y=range(5, 10),
            no_x=range(5, 13),
            both=[2, 3, 4],
        ),
        "coefficient-count": family(
            _("Counting dummies"),
            coefficient_count,
            amounts=[2, 3, 4],
            first=range(3, 8),
            second=range(2, 6),
        ),
        "reading-a-range": family(
            _("Reading a range"), reading_a_range, centre=range(-10, 11, 2), reach=[3, 5, 7]
        ),
    }


def exercises() -> dict[str, Any]:
    even, odd, every = slice(0, None, 2), slice(1, None, 2), slice(None)
    return {
        "rows-left": rows_left(100, 5, 8, 2).exercise,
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
