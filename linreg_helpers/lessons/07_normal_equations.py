"""Lesson 7: The normal equations."""

from typing import Any

from linreg_helpers.checks import slips
from linreg_helpers.checks.coded import Code
from linreg_helpers.checks.formulas import Algebra
from linreg_helpers.checks.plain import Choice, Number
from linreg_helpers.checks.trials import arguments
from linreg_helpers.language import _


def exercises() -> dict[str, Any]:
    return {
        "dot-product": Number(
            1,
            {
                18: _("You multiplied the two totals. Multiply in pairs first, then add."),
                7: _("The last pair is 3 times −1, which is negative."),
            },
        ),
        "shapes": Choice(
            "b",
            {
                "a": _(
                    "That is the shape of XXᵀ, in the other order. Xᵀ comes first, "
                    "and it has 4 rows."
                ),
                "b": _("There is one row and one column for each coefficient."),
                "c": _(
                    "That is the shape of X. "
                    "A product has the rows of the left and the columns of the right."
                ),
            },
        ),
        "matrix-gradient": Code(
            lambda X, y, theta: 2 / len(y) * X.T @ (X @ theta - y),
            arguments("X", "y", "theta"),
            {
                lambda X, y, theta: 2 / len(y) * (X @ theta - y): _(
                    "Xᵀ is missing from the front. It is the chain rule's xᵢ, and the sum, in one."
                ),
                lambda X, y, theta: 2 / len(y) * X.T * (X @ theta - y): _(
                    "* multiplies entry by entry and does not add up. Use @ after X.T."
                ),
                lambda X, y, theta: (
                    2 / len(y) * X.T @ (X @ theta - y[:, None])
                ): slips.column_against_flat(),
            },
        ),
        "simpson": Choice(
            "b",
            {
                "a": _(
                    "That slope is negative only because it mixes species. "
                    "These birds are the same species."
                ),
                "b": _("Within a species, a deeper bill goes with a heavier bird."),
                "c": _(
                    "Both fits are right. They answer different questions, and one of them is ours."
                ),
            },
        ),
        "gradient-at-zero": Algebra(
            "-(2/m)*X^T*y",
            _("Carry on until no θ is left."),
            {"-2*X^T*y": slips.sum_for_mean(), "-(1/m)*X^T*y": slips.lost_two()},
            without=("diff", "theta"),
            where=("theta = 0*X^T*y",),  # a column of zeros
        ),
    }
