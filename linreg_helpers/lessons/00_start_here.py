"""Lesson 0: Start here."""

from typing import Any

from linreg_helpers.checks import slips
from linreg_helpers.checks.coded import Code
from linreg_helpers.checks.formulas import Algebra
from linreg_helpers.checks.plain import Number
from linreg_helpers.checks.trials import arguments
from linreg_helpers.language import _


def exercises() -> dict[str, Any]:
    return {
        "sum-by-hand": Number(
            14,
            {
                36: _("You added first and then squared. Square each number, then add."),
                6: _("That is the sum of the numbers. Square each one before adding."),
                1 ^ 2 + 2 ^ 2 + 3 ^ 2: slips.caret(),
                12: _("You doubled each number. Squaring multiplies a number by itself."),
            },
        ),
        "split-a-sum": Algebra(
            "sum(y[i]) - m*b",
            _("Carry on until b is outside every sum."),
            {
                "sum(y[i]) - b": slips.sum_of_constant(),
                "sum(y[i]) + m*b": _("The minus sign in front of b has been lost."),
            },
            outside=("b",),
        ),
        "log-of-product": Number(
            2.995,
            {
                2.302: _("That is log 10. There is one more factor of 2 in 20."),
                0.693 * 0.693 * 1.609: _(
                    "You multiplied the logs. When numbers multiply, logs add."
                ),
                1.301: _("That is the log for powers of 10. Ours is for powers of e."),
            },
        ),
        "slope-by-nudge": Code(
            lambda u, h: ((u + h) ** 3 - u**3) / h,
            arguments("u", "h", u=lambda rng, m: (1.0 - m) * (-1) ** m, h=lambda rng, m: 0.3 / m),
            {
                lambda u, h: (u + h) ** 3 - u**3: _("That is the rise. Divide it by the run, h."),
                lambda u, h: (u + h) ** 3 - u**3 / h: _(
                    "Put the whole rise in brackets before dividing."
                ),
                lambda u, h: 2 * u + h: _("That measures the curve u². This one is u³."),
                lambda u, h: 3 * u**2: _(
                    "That is the exact derivative. Here, measure it with the nudge h."
                ),
            },
        ),
    }
