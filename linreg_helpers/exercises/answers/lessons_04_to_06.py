"""Partial derivatives, the closed form and gradient descent."""

from typing import Any

import numpy as np

from ...language import _
from .. import slips
from ..coded import Code
from ..formulas import Algebra
from ..trials import arguments
from ..written import Choice, Number


def _gradient(x: Any, y: Any, w: float, b: float) -> np.ndarray:
    residuals = y - w * x - b
    return -2 * np.array([np.mean(x * residuals), np.mean(residuals)])


def _stale_step(x: Any, y: Any, w: float, b: float, rate: float) -> tuple[float, float]:
    w = w - rate * _gradient(x, y, w, b)[0]
    return w, b - rate * _gradient(x, y, w, b)[1]


def exercises() -> dict[str, Any]:
    line = ("x", "y", "w", "b")
    no_diff = _("Carry on until no diff is left.")
    return {
        # Lesson 4
        "downhill": Choice(
            "a",
            {
                "a": _("The slope is negative, so E falls as b rises."),
                "b": _("That is uphill. A negative slope means that E falls as b rises."),
                "c": _("−10 is how steep the ground is here. It does not say where the bottom is."),
            },
        ),
        "one-point-slope": Number(
            -24,
            {
                -6: slips.missing_x(),
                -12: slips.lost_two(),
                9: _("That is the squared residual. We want its slope."),
            },
        ),
        "derive-tilt": Algebra(
            "-2*sum(x[i]*(y[i] - w*x[i] - b))",
            no_diff,
            {
                "-2*sum(y[i] - w*x[i] - b)": slips.missing_x(),
                "2*sum(y[i] - w*x[i] - b)": _(
                    "That is the outside's slope alone. Multiply by the inside's slope, −xᵢ."
                ),
                "-sum(x[i]*(y[i] - w*x[i] - b))": slips.lost_two(),
                "-2*sum(x[i]*(y[i] - w*x[i] - b))/m": slips.mean_for_sum(),
                "-2*x[i]*sum(y[i] - w*x[i] - b)": _(
                    "xᵢ cannot move out of the sum: it is different in every term."
                ),
                "-2*x[i]*(y[i] - w*x[i] - b)": _(
                    "That is one point's slope. Add it up over all the points."
                ),
            },
            where=("r[i] = y[i] - w*x[i] - b", "E = sum(r[i]^2)"),
        ),
        "gradient-of-j": Code(
            _gradient,
            arguments(*line),
            {
                lambda x, y, w, b: _gradient(x, y, w, b)[[1, 1]]: slips.missing_x(),
                lambda x, y, w, b: _gradient(x, y, w, b)[::-1]: _(
                    "The two are swapped. Return the one for w first."
                ),
            },
        ),
        "curved-model": Algebra(
            "-2*sum(x[i]^2*(y[i] - w*x[i]^2))",
            no_diff,
            {
                "-2*sum(y[i] - w*x[i]^2)": _(
                    "The inside's slope is missing. When w goes up by 1, "
                    "the residual changes by −xᵢ²."
                ),
                "-2*sum(x[i]*(y[i] - w*x[i]^2))": _(
                    "Here w multiplies xᵢ², so the inside's slope is −xᵢ²."
                ),
                "-4*sum(w*x[i]*(y[i] - w*x[i]^2))": _(
                    "You moved x. The data stay still, and only w moves."
                ),
                "-sum(x[i]^2*(y[i] - w*x[i]^2))": slips.lost_two(),
            },
            where=("r[i] = y[i] - w*x[i]^2", "E = sum(r[i]^2)"),
        ),
        # Lesson 5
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
        ),
        # Lesson 6
        "one-step": Number(
            1.5,
            {
                2.5: _("That step went uphill. Subtract the rate times the slope."),
                -3: _("Multiply the slope by the learning rate first."),
                0.5: _("That is the size of the step. Subtract it from w."),
            },
        ),
        "code-a-step": Code(
            lambda x, y, w, b, rate: [w, b] - rate * _gradient(x, y, w, b),
            arguments(*line, "rate"),
            {
                _stale_step: _(
                    "b was moved using the already-updated w. Work out both slopes first, "
                    "then move both."
                ),
                lambda x, y, w, b, rate: [w, b] + rate * _gradient(x, y, w, b): _(
                    "That step went uphill. Subtract the rate times the slope."
                ),
                lambda x, y, w, b, rate: [w, b] - _gradient(x, y, w, b): _(
                    "Multiply the slope by the learning rate first."
                ),
                lambda x, y, w, b, rate: [w, b] - rate * len(x) * _gradient(x, y, w, b): _(
                    "Your step is m times too long: it uses the slopes of E, not of J."
                ),
                lambda x, y, w, b, rate: [b, w] - rate * _gradient(x, y, w, b)[::-1]: _(
                    "The two are swapped. Return the one for w first."
                ),
            },
        ),
        "bigger-rate": Choice(
            "c",
            {
                "a": _(
                    "That holds while steps are short. "
                    "A long step can land on the valley's far side."
                ),
                "b": _(
                    "The walk only rests where the slope is zero, and the bowl has one such place."
                ),
                "c": _("Each step lands higher up the far side. Watch it happen in the lab."),
            },
        ),
        "column-loss": Code(
            lambda x, y, w, b: np.mean((y.ravel() - w * x - b) ** 2),
            arguments(*line, y=lambda rng, m: rng.integers(0, 9, (m, 1)) * 1.0),
            {
                lambda x, y, w, b: np.mean((y - w * x - b) ** 2): slips.column_against_flat(),
                lambda x, y, w, b: (
                    np.sum((y - w * x - b) ** 2) / len(x)
                ): slips.column_against_flat(),
            },
        ),
    }
