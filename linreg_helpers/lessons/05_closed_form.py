"""Lesson 5: The closed form."""

from typing import Any

import numpy as np

from linreg_helpers.checks import slips
from linreg_helpers.checks.coded import Code
from linreg_helpers.checks.formulas import Algebra
from linreg_helpers.checks.plain import Choice, Number
from linreg_helpers.checks.trials import arguments
from linreg_helpers.language import _


def exercises() -> dict[str, Any]:
    return {
        "intercept-by-hand": Number(
            -2,
            {
                22: _("The slope times the mean of x is subtracted, not added."),
                -26: _("The two means are swapped. Start from the mean of y."),
            },
        ),
        "slope-by-hand": Number(
            20 / 14,
            {
                14 / 20: _("The fraction is upside down. The variance of x goes underneath."),
                20: _("That is the top. Divide it by the bottom."),
                20 / 42: _("You divided only the top by m. Divide both, or neither."),
                1.6: _("That joins the two end points. The middle point has a say too."),
            },
        ),
        "bottom-is-zero": Choice(
            "b",
            {
                "a": _("Try x = −1, 0, 1. The mean is zero, but the squares add up to 2."),
                "b": _(
                    "The points then stand in one upright stack, "
                    "and no slope is better than another."
                ),
                "c": _(
                    "There is no y in this sum, so it cannot know whether the points lie on a line."
                ),
            },
        ),
        "code-first-form": Code(
            lambda x, y: np.cov(x, y)[0, 1] / np.var(x, ddof=1),
            arguments("x", "y"),
            {
                lambda x, y: (x @ y - x.sum() * y.sum()) / (x @ x - x.sum() ** 2): _(
                    "The 1/m has been lost from the second term, on the top and on the bottom."
                ),
                lambda x, y: (x @ y - x.sum() * y.mean()) / (x @ x - x @ x / len(x)): _(
                    "The last term adds first and squares afterwards: np.sum(x) ** 2."
                ),
            },
        ),
        "pinned-intercept": Algebra(
            "ybar - xbar",
            _("Carry on until b stands alone on the left."),
            {
                "sum(y[i] - x[i])": slips.sum_of_constant(),
                "ybar + xbar": _("The minus sign in front of x has been lost."),
            },
            unknown="b",
            where=("r[i] = y[i] - x[i] - b", "E = sum(r[i]^2)"),
        ),
    }
