"""Lesson 10: Overfitting and ridge."""

from typing import Any

from linreg_helpers.checks import slips
from linreg_helpers.checks.formulas import Algebra
from linreg_helpers.checks.plain import Choice, Number
from linreg_helpers.language import _


def exercises() -> dict[str, Any]:
    return {
        "lowest-loss": Choice(
            "c",
            {
                "a": _(
                    "J gives no credit for being simple. "
                    "It only measures the misses on these points."
                ),
                "b": _(
                    "J cannot see the truth. It sees only the 15 noisy points, "
                    "and degree 3 misses them."
                ),
                "c": _("Its J is zero, and it is the worst of the three. We need a fairer test."),
            },
        ),
        "held-out-by-hand": Number(
            5,
            {
                10: slips.sum_for_mean(),
                2: _("That is the mean size of the residuals. Square them first."),
                1: _("You took the mean of the residuals and then squared. Square each one first."),
            },
        ),
        "ridge-one-slope": Algebra(
            "sum(x[i]*y[i])/(sum(x[i]^2) + lambda)",
            _("Carry on until w stands alone on the left."),
            {
                "sum(x[i]*y[i])/(sum(x[i]^2) - lambda)": _(
                    "λ has the wrong sign. A penalty should make the bottom bigger."
                ),
                "sum(x[i]*y[i])/(sum(x[i]^2) + m*lambda)": _(
                    "The penalty is outside the sum, so it is counted once, not m times."
                ),
                "sum(x[i]*y[i])/(sum(x[i]^2) + lambda/2)": _(
                    "The penalty's slope has lost its 2: the slope of λw² is 2λw."
                ),
                "sum(x[i]*y[i])/(sum(x[i]^2) + 2*lambda)": _(
                    "When you divide by 2, divide the penalty's term as well."
                ),
            },
            unknown="w",
            where=("r[i] = y[i] - w*x[i]", "L = sum(r[i]^2) + lambda*w^2"),
        ),
        "peeking": Choice(
            "b",
            {
                "a": _(
                    "They did not set the slopes, but they did choose λ, and that is fitting too."
                ),
                "b": _(
                    "The best of 100 tries is partly the luckiest, "
                    "and new birds will not bring that luck."
                ),
                "c": _(
                    "You kept the best of 100 scores. Luck makes that one look better, not worse."
                ),
            },
        ),
        "lasso-by-hand": Number(
            1,
            {
                0.6: _("That is ridge's answer, for 4w². The slope of 4w is 4."),
                5: _("The penalty pulls w towards zero, not away from it."),
                -1: _("The slope of (w − 3)² is 2(w − 3). The 2 has been lost, or a sign has."),
            },
        ),
    }
