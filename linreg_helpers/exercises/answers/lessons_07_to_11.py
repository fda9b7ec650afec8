"""Matrices, faster descent, checking a fit, ridge, and your own data."""

from typing import Any

import numpy as np

from ...fits.least_squares import least_squares
from ...language import _
from .. import slips
from ..coded import Code
from ..formulas import Algebra
from ..trials import arguments
from ..written import Choice, Number


def _slope_error(x: Any, y: Any) -> float:
    return least_squares(x, y).std_errors[1]


def _loss_on(X: Any, y: Any, fitted: slice, scored: slice) -> float:
    return np.mean((y[scored] - least_squares(X[fitted], y[fitted]).predict(X[scored])) ** 2)


def exercises() -> dict[str, Any]:
    even, odd, every = slice(0, None, 2), slice(1, None, 2), slice(None)
    return {
        # Lesson 7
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
            without=("grad", "theta"),
            where=("theta = 0*X^T*y",),  # a column of zeros
        ),
        # Lesson 8
        "multiplier": Number(
            -0.5,
            {
                1.5: _("That is ηλ, the share that a step removes. Subtract it from 1."),
                2.5: _("The step goes downhill, so ηλ is subtracted."),
                4.5: _("Multiply η by λ first, and subtract afterwards."),
            },
        ),
        "safe-rate": Code(
            lambda X: len(X) / np.linalg.eigvalsh(X.T @ X).max(),
            arguments("X"),
            {
                lambda X: len(X) / np.linalg.eigvalsh(X.T @ X).min(): _(
                    "That uses the smallest eigenvalue. The largest one sets the limit."
                ),
                lambda X: 2 / np.linalg.eigvalsh(X.T @ X).max(): _(
                    "H is XᵀX times 2/m. That factor has been lost."
                ),
                lambda X: 1 / np.linalg.eigvalsh(X.T @ X).max(): _(
                    "H has lost its 1/m, so your limit is m times too small."
                ),
                lambda X: 2 * len(X) / np.linalg.eigvalsh(X.T @ X).max(): _(
                    "H has lost its 2, so your limit is twice what it should be."
                ),
                lambda X: len(X) / np.linalg.eigvalsh(X.T @ X).max() / 2: _(
                    "The limit is 2 divided by the largest eigenvalue. That 2 has been lost."
                ),
            },
        ),
        "round-bowl": Choice(
            "b",
            {
                "a": _(
                    "Safe, but the multiplier is 0.8, so each step closes only a fifth of the gap."
                ),
                "b": _("The multiplier is 0, so one step lands on the bottom."),
                "c": _(
                    "The multiplier is −0.98. Each step jumps right across, and barely gets closer."
                ),
            },
        ),
        "standardise-columns": Code(
            lambda table: (table - table.mean(axis=0)) / table.std(axis=0),
            arguments(
                "inputs", inputs=lambda rng, m: rng.permutation(2 * m).reshape(m, 2) * [1.0, 10]
            ),
            {
                lambda table: (table - table.mean()) / table.std(): _(
                    "That uses one mean and one spread for the whole table. Add axis=0."
                ),
                lambda table: (table - table.mean(axis=0)) / table.var(axis=0): _(
                    "That divides by the variance. Divide by the spread, its square root."
                ),
                lambda table: table - table.mean(axis=0) / table.std(axis=0): _(
                    "Put the subtraction in brackets, so that it happens first."
                ),
            },
        ),
        "top-speed": Algebra(
            "c/(1 - beta)",
            _("Carry on until v stands alone on the left."),
            {
                "c/(1 + beta)": _("βv is subtracted from both sides, so the bracket is 1 − β."),
                "c*(1 - beta)": _("v is multiplied by the bracket, so divide both sides by it."),
            },
            unknown="v",
        ),
        # Lesson 9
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
        # Lesson 10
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
        # Lesson 11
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
            arguments(  # twice the rows, so that either half can be fitted
                "X",
                "y",
                X=lambda rng, m: rng.permutation(2 * m)[:, None] * 1.0,
                y=lambda rng, m: rng.integers(0, 9, 2 * m) * 1.0,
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
