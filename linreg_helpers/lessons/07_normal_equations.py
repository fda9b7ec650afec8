"""Lesson 7: The normal equations."""

from typing import Any

import numpy as np

from linreg_helpers.checks import slips
from linreg_helpers.checks.coded import Code
from linreg_helpers.checks.formulas import Algebra
from linreg_helpers.checks.plain import Choice, Number
from linreg_helpers.checks.trials import arguments
from linreg_helpers.drawing import marks
from linreg_helpers.drawing.colours import FIT, TRUTH
from linreg_helpers.drawing.controls import slider
from linreg_helpers.drawing.lab import Lab, Panel, View
from linreg_helpers.fit.wording import fixed
from linreg_helpers.language import _


def collinearity() -> Lab:
    """Make two columns alike, and watch their slopes become hard to tell apart."""
    rng = np.random.default_rng(0)
    drawn, noise = rng.normal(size=(50, 2)), rng.normal(size=(50, 200))
    # Two columns with mean 0, spread 1 and no correlation at all, so that the slider is exact.
    x1, other = np.linalg.qr(drawn - drawn.mean(axis=0)).Q.T * np.sqrt(50)
    names, limits = (_("first column"), _("second column")), (-3.2, 3.2)
    columns = Panel(_("As the columns grow alike…"), *names, limits, limits, 400)
    title = _("…only the slopes' sum stays steady")
    slopes = Panel(title, _("slope w₁"), _("slope w₂"), (-1, 5), (-2, 4), 400)
    slopes.fixed.append(slopes.straight(-1, 3, TRUTH, size=1.5, dashed=True, label="w₁ + w₂ = 3"))

    def move(correlation: float) -> View:
        x2 = correlation * x1 + np.sqrt(1 - correlation**2) * other
        X, every_y = np.c_[x1, x2], (2 * x1 + x2)[:, None] + noise
        w1, w2 = np.linalg.solve(X.T @ X, X.T @ every_y)  # the normal equations, for every y
        on_slopes = [
            marks.cloud(w1, w2, FIT, label=_("one fit for each redraw of the noise")),
            marks.star(2, 1, TRUTH, label=_("truth")),
        ]
        sentence = _(
            "From fit to fit, w₁ has a spread of {one}, and w₁ + w₂ has a spread of {both}."
        )
        return View(
            [[marks.dots(x1, x2, size=8, alpha=0.7)], on_slopes],
            sentence.format(one=fixed(w1.std(ddof=1)), both=fixed((w1 + w2).std(ddof=1))),
        )

    controls = {"correlation": slider(_("correlation of the columns"), 0, 0, 0.99, 0.01)}
    description = _(
        "Left: two columns plotted against each other. Right: their two slopes, fitted on 200 "
        "redraws of the noise. The cloud stretches along a line as the columns grow alike."
    )
    return Lab(controls, [columns, slopes], move, description)


LABS = [collinearity]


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
