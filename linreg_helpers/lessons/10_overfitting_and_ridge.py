"""Lesson 10: Overfitting and ridge."""

from functools import lru_cache
from typing import Any

import numpy as np

from linreg_helpers.checks import slips
from linreg_helpers.checks.families import (
    Family,
    added,
    family,
    formula,
    lists,
    number,
)
from linreg_helpers.checks.plain import Choice, Number
from linreg_helpers.checks.questions import Question
from linreg_helpers.datasets import true_wave, wave
from linreg_helpers.drawing import marks
from linreg_helpers.drawing.colours import DATA, EXTRA, TRUTH
from linreg_helpers.drawing.controls import Slider, slider
from linreg_helpers.drawing.lab import Lab, Panel, View
from linreg_helpers.fit.least_squares import least_squares
from linreg_helpers.language import _
from linreg_helpers.lessons import working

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


def held_out(predicted: tuple[int, int], real: tuple[int, int]) -> Question:
    r = [y - guess for y, guess in zip(real, predicted, strict=True)]
    total = sum(v**2 for v in r)
    text = _(
        "A model predicts {} and {} for two held-out points. Their real values are {} and {}. "
        "What is the held-out `J`?"
    )
    return number(
        text.format(*predicted, *real),
        total / 2,
        {
            slips.sum_for_mean(): total,
            working.size_for_square(): sum(map(abs, r)) / 2,
            _("You took the mean of the residuals and then squared. Square each one first."): (
                sum(r) / 2
            )
            ** 2,
        },
        [
            *(
                (f"r[{k + 1}] = {real[k]} - {predicted[k]} = {r[k]}", _("measured minus predicted"))
                for k in (0, 1)
            ),
            (f"J = ({added(r, '{}^2')})/2", _("the mean of the squares")),
            (f"= {total}/2 = {total / 2}", _("add, then divide")),
        ],
    )


def bias_and_variance(truth: int, bias: int, spread: int, sigma: int) -> Question:
    text = _(
        "At some `x` the truth is {truth}, and the noise has `sigma = {sigma}`. Over many data "
        "sets, a model's predictions there have a mean of {mean} and a spread of {spread}. What is "
        "its held-out `J` at that `x`, on average?"
    )
    right = bias**2 + spread**2 + sigma**2
    return number(
        text.format(truth=truth, sigma=sigma, mean=truth + bias, spread=spread),
        right,
        {
            _("A new point brings its own noise. Add σ²."): right - sigma**2,
            _("The bias and the two spreads are each squared before they are added."): abs(bias)
            + spread
            + sigma,
            _("{spread} is the spread. The variance is its square.").format(spread=spread): right
            - spread**2
            + spread,
            _("The bias is squared too."): right - bias**2 + abs(bias),
        },
        [
            (
                f"{truth + bias} - {truth} = {bias}",
                _("the bias: the mean prediction minus the truth"),
            ),
            (
                f"J = {added([bias, spread, sigma], '{}^2')}",
                _("bias squared, plus variance, plus σ²"),
            ),
            (f"= {added([bias**2, spread**2, sigma**2])} = {right}", _("add")),
        ],
    )


def ridge_slope(penalty: str, c: int) -> Question:
    y = f"(y[i] - {c})" if c else "y[i]"
    top, r = f"sum(x[i]*{y})", f"{y} - w*x[i]"
    return formula(
        _("The slope of the ridge loss `{loss}` has been set to zero. Solve for `w`.").format(
            loss=f"sum(({r})^2) + {penalty}*w^2"
        ),
        _("Carry on until w stands alone on the left."),
        {
            _(
                "λ has the wrong sign. A penalty should make the bottom bigger."
            ): f"{top}/(sum(x[i]^2) - {penalty})",
            _(
                "The penalty is outside the sum, so it is counted once, not m times."
            ): f"{top}/(sum(x[i]^2) + m*{penalty})",
            _(
                "The penalty's slope has lost its 2: the slope of λw² is 2λw."
            ): f"{top}/(sum(x[i]^2) + {penalty}/2)",
            _(
                "When you divide by 2, divide the penalty's term as well."
            ): f"{top}/(sum(x[i]^2) + 2*{penalty})",
        },
        [
            (f"-2*sum(x[i]*({r})) + 2*{penalty}*w = 0", ""),
            (f"sum(x[i]*({r})) - {penalty}*w = 0", _("divide both sides by −2")),
            (f"{top} - w*sum(x[i]^2) - {penalty}*w = 0", _("multiply out, and split the sum")),
            (
                f"w*sum(x[i]^2) + {penalty}*w = {top}",
                _("take the terms with w to the other side, and swap"),
            ),
            (f"w*(sum(x[i]^2) + {penalty}) = {top}", _("w is a shared factor")),
            (f"w = {top}/(sum(x[i]^2) + {penalty})", _("divide both sides by the bracket")),
        ],
        unknown="w",
        where=(f"r[i] = {r}", f"L = sum(r[i]^2) + {penalty}*w^2"),
    )


def families() -> dict[str, Family]:
    pairs = lists(range(1, 10), 2)
    return {
        "held-out-by-hand": family(_("Held-out loss"), held_out, predicted=pairs, real=pairs),
        "bias-and-variance": family(
            _("Bias and variance"),
            bias_and_variance,
            truth=range(8, 21),
            bias=[-4, -3, -2, 2, 3, 4],
            spread=range(2, 6),
            sigma=[1, 2, 3],
        ),
        "ridge-one-slope": family(
            _("Ridge with one slope"),
            ridge_slope,
            penalty=["lambda", "3", "5", "7"],
            c=[0, 1, 2, 4],
        ),
    }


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
        "held-out-by-hand": held_out((2, 5), (3, 2)).exercise,
        "bias-and-variance": bias_and_variance(10, 2, 3, 1).exercise,
        "ridge-one-slope": ridge_slope("lambda", 0).exercise,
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
