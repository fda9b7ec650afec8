"""Lesson 10: Overfitting and ridge."""

from functools import lru_cache
from typing import Any

import numpy as np

from linreg_helpers.checks import slips
from linreg_helpers.checks.formulas import Algebra
from linreg_helpers.checks.plain import Choice, Number
from linreg_helpers.datasets import true_wave, wave
from linreg_helpers.drawing import marks
from linreg_helpers.drawing.colours import DATA, EXTRA, TRUTH
from linreg_helpers.drawing.controls import Slider, slider
from linreg_helpers.drawing.lab import Lab, Panel, View
from linreg_helpers.fit.least_squares import least_squares
from linreg_helpers.language import _

DEGREES = np.arange(1, 15)
PENALTIES = [0, 1e-6, 1e-5, 1e-4, 1e-3, 0.01, 0.1, 1, 10, 100]


def overfitting() -> Lab:
    """Raise a polynomial's degree until it chases the noise, then calm it with a ridge penalty."""
    (x, y), (new_x, new_y), grid = wave(), wave(200, seed=1), np.linspace(-1, 1, 240)
    columns, new_columns, grid_columns = (each[:, None] ** DEGREES for each in (x, new_x, grid))
    plane = Panel(
        _("A bendy curve can chase the noise"),
        "x",
        "y",
        xlim=(-1, 1),
        ylim=(-2.2, 2.2),
        width=400,
        fixed=[marks.line(grid, true_wave(grid), TRUTH, dashed=True, label=_("truth"))],
    )
    losses = Panel(
        _("Held-out points give it away"),
        _("degree"),
        _("loss J"),
        xlim=(0.5, 14.5),
        ylim=(0.005, 20),
        width=400,
        log=True,
        xticks=range(1, 15, 2),
    )

    @lru_cache(50)
    def every_degree(ridge: float) -> list[tuple[np.ndarray, float, float]]:
        """For each degree: its curve, its training J and its held-out J."""
        fits = {d: least_squares(columns[:, :d], y, ridge=ridge) for d in DEGREES}
        return [
            (
                fit.predict(grid_columns[:, :d]),
                np.mean(fit.residuals**2),
                np.mean((new_y - fit.predict(new_columns[:, :d])) ** 2),
            )
            for d, fit in fits.items()
        ]

    for ridge in PENALTIES:  # now, so that no move of the slider waits for 14 fits
        every_degree(ridge)

    def move(degree: int, ridge: float) -> View:
        curves, training, held_out = zip(*every_degree(ridge), strict=True)
        on_plane = [
            marks.line(grid, curves[degree - 1], label=_("fit")),
            marks.cloud(x, y, label=_("training points")),
        ]
        on_losses = [
            marks.line(DEGREES, training, DATA, label=_("training J")),
            marks.line(DEGREES, held_out, EXTRA, dashed=True, label=_("held-out J")),
            losses.dot(degree, training[degree - 1], DATA),
            losses.dot(degree, held_out[degree - 1], EXTRA),
        ]
        sentence = _(
            "Training J is {training:.3f} and held-out J is {held_out:,.3f}. "
            "With this λ, held-out J is least at degree {best}."
        ).format(
            training=training[degree - 1],
            held_out=held_out[degree - 1],
            best=DEGREES[np.argmin(held_out)],
        )
        return View([on_plane, on_losses], sentence)

    controls = {
        "degree": slider(_("degree"), 1, 1, 14),
        "ridge": Slider(_("ridge penalty λ"), 0, PENALTIES),
    }
    description = _(
        "Left: 15 training points, the true wave and a fitted polynomial. Right: the loss against "
        "degree. With no penalty, training loss keeps falling while held-out loss turns upwards."
    )
    return Lab(controls, [plane, losses], move, description)


LABS = [overfitting]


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
        "bias-and-variance": Number(
            14,
            {
                13: _("A new point brings its own noise. Add σ²."),
                6: _("The bias and the two spreads are each squared before they are added."),
                8: _("3 is the spread. The variance is its square."),
                12: _("The bias is squared too."),
            },
        ),
    }
