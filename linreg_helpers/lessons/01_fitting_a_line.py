"""Lesson 1: Fitting a line."""

from typing import Any

import numpy as np

from linreg_helpers.checks import slips
from linreg_helpers.checks.coded import Code
from linreg_helpers.checks.plain import Choice, Number
from linreg_helpers.checks.trials import arguments
from linreg_helpers.language import _


def exercises() -> dict[str, Any]:
    return {
        "predict-a-penguin": Number(
            4700,
            {
                10500: _("That is w times x. Now add the intercept."),
                16300: _("The intercept is negative, so adding it lowers the prediction."),
                4.7: _("That is in kilograms. Give it in grams."),
            },
        ),
        "residuals-cancel": Choice(
            "b",
            {
                "a": _(
                    "A perfect line does score zero, but so does one that misses by +100 and −100."
                ),
                "b": _(
                    "Misses in opposite directions cancel, so the plain sum is no use as a score."
                ),
                "c": _(
                    "Many lines score zero, and some are terrible. "
                    "Think of misses of +100 and −100."
                ),
            },
        ),
        "loss-by-hand": Number(
            22,
            {
                22 / 3: slips.mean_for_sum(),
                8: _("That is the sum of the residuals. Square each one first."),
                64: _("You added the residuals and then squared. Square each one first."),
                9: _("The intercept has been left out. Each prediction is wx + b."),
                2: _("The intercept is −1, so each prediction is x − 1."),
            },
        ),
        "absolute-loss": Code(
            lambda x, y, w, b: np.mean(np.abs(y - w * x - b)),
            arguments("x", "y", "w", "b"),
            {
                lambda x, y, w, b: np.abs(np.mean(y - w * x - b)): _(
                    "Drop the signs before taking the mean, or the residuals cancel."
                ),
                lambda x, y, w, b: np.mean(y - w * x - b): _(
                    "The residuals still have their signs. Use np.abs."
                ),
                lambda x, y, w, b: np.mean(np.abs(y - w * x + b)): _(
                    "b has the wrong sign. Subtract the whole prediction: y - (w * x + b)."
                ),
                lambda x, y, w, b: np.mean((y - w * x - b) ** 2): _(
                    "That is J, with squares. Use the sizes of the residuals."
                ),
            },
        ),
        "grid-size": Number(
            100**5,
            {
                500: _(
                    "Every value of one number is tried with every value of the others, "
                    "so multiply."
                ),
                100 ^ 5: slips.caret(),
                1e8: _("That covers the four slopes. The intercept needs its 100 values too."),
            },
        ),
    }
