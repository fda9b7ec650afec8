"""Lesson 9: Checking a fit."""

from typing import Any

import numpy as np

from linreg_helpers.checks.coded import Code
from linreg_helpers.checks.plain import Choice, Number
from linreg_helpers.checks.trials import arguments
from linreg_helpers.fit.least_squares import least_squares
from linreg_helpers.language import _


def _slope_error(x: Any, y: Any) -> float:
    return least_squares(x, y).std_errors[1]


def exercises() -> dict[str, Any]:
    return {
        "r-squared": Number(
            0.75,
            {
                0.25: _("That is the share that is left. R² is the share that was removed."),
                75: _("That is a percentage. Give it as a number from 0 to 1."),
            },
        ),
        "same-numbers": Choice(
            "c",
            {
                "a": _(
                    "The numbers match, but they come from a few sums, "
                    "and many shapes share those sums."
                ),
                "b": _(
                    "R² compares the misses with the spread of y. "
                    "It cannot say whether they form a pattern."
                ),
                "c": _("Summary numbers cannot see shape. Always draw the picture."),
            },
        ),
        "standard-error": Number(
            1.5,
            {
                0.375: _("You divided by S. Divide by its square root."),
                2.25: _("That is the slope's variance. Take its square root."),
                6 / 32**0.5: _("Subtract the mean from each x before squaring."),
            },
        ),
        "million-birds": Choice(
            "b",
            {
                "a": _(
                    "Birds with equal flippers still differ by hundreds of grams, "
                    "however many we weigh."
                ),
                "b": _("The prediction band can never be narrower than the noise itself."),
                "c": _(
                    "The standard error falls as points are added, "
                    "so the line becomes better known."
                ),
            },
        ),
        "slope-error-code": Code(
            _slope_error,
            arguments("x", "y"),
            {
                lambda x, y: _slope_error(x, y) * np.sqrt(1 - 2 / len(x)): _(
                    "You divided E by m. Two numbers were fitted, so divide by m − 2."
                ),
                lambda x, y: _slope_error(x, y) ** 2: _(
                    "That is the slope's variance. Take its square root."
                ),
                lambda x, y: _slope_error(x, y) / (np.std(x) * len(x) ** 0.5): _(
                    "You divided by S. Divide by its square root."
                ),
                lambda x, y: least_squares(x, y).sigma: _(
                    "That is the noise's spread. Divide it by the square root of S."
                ),
            },
        ),
        "leverage-by-hand": Number(
            9.7,
            {
                0.97: _("That is the leverage: the rise for each 1. The point was raised by 10."),
                7.2: _("The whole line also rises with the mean. Add the 1/m."),
                2.5: _("That is how far the mean rises. The line tilts as well."),
                10: _("The other points hold the line back a little. Find the leverage first."),
            },
        ),
    }
