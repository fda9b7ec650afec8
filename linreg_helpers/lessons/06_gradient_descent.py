"""Lesson 6: Gradient descent."""

from typing import Any

import numpy as np

from linreg_helpers.checks import slips
from linreg_helpers.checks.coded import Code
from linreg_helpers.checks.formulas import Algebra
from linreg_helpers.checks.plain import Choice, Number
from linreg_helpers.checks.trials import arguments
from linreg_helpers.language import _


def _weighted_fit(x: Any, y: Any, weights: Any, centre_by: Any) -> tuple[float, float]:
    x_mean, y_mean = np.average([x, y], axis=1, weights=centre_by)
    w = np.sum(weights * (x - x_mean) * (y - y_mean)) / np.sum(weights * (x - x_mean) ** 2)
    return w, y_mean - w * x_mean


def _gradient(x: Any, y: Any, w: float, b: float) -> np.ndarray:
    residuals = y - w * x - b
    return -2 * np.array([np.mean(x * residuals), np.mean(residuals)])


def _stale_step(x: Any, y: Any, w: float, b: float, rate: float) -> tuple[float, float]:
    w = w - rate * _gradient(x, y, w, b)[0]
    return w, b - rate * _gradient(x, y, w, b)[1]


def exercises() -> dict[str, Any]:
    line = ("x", "y", "w", "b")
    origin, weights = ("r[i] = y[i] - w*x[i]", "E = sum(r[i]^2)"), "k[i] = 1/sigma[i]^2"
    w_alone = _("Carry on until w stands alone on the left.")
    no_cancelling = _("A sum of products is not a product of sums, so xᵢ does not cancel.")
    not_squared = _("Inside the exp, the bell divides by σᵢ², not by σᵢ.")
    no_weights = _("The weights have been lost. They differ from point to point, so they stay.")
    return {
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
        # The capstone
        "origin-slope": Algebra(
            "-2*sum(x[i]*(y[i] - w*x[i]))",
            _("Carry on until no diff is left."),
            {
                "-2*sum(y[i] - w*x[i])": slips.missing_x(),
                "-sum(x[i]*(y[i] - w*x[i]))": slips.lost_two(),
                "-2*sum(x[i]*(y[i] - w*x[i] - b))": _("This model has no b."),
                "sum((y[i] - w*x[i])^2)": _("That is the loss. Now find its slope."),
            },
            where=origin,
        ),
        "origin-solve": Algebra(
            "sum(x[i]*y[i])/sum(x[i]^2)",
            w_alone,
            {
                "sum(y[i])/sum(x[i])": no_cancelling,
                "sum(x[i]*y[i])/sum(x[i])^2": _(
                    "The bottom squares each xᵢ first, and adds afterwards."
                ),
                "cov(x, y)/var(x)": _(
                    "That is the slope when there is an intercept. This model has none."
                ),
            },
            unknown="w",
            where=origin,
        ),
        "origin-code": Code(
            lambda x, y: x @ y / (x @ x),
            arguments("x", "y"),
            {
                lambda x, y: y.sum() / x.sum(): no_cancelling,
                lambda x, y: x @ y / x.sum() ** 2: _(
                    "The bottom squares each xᵢ first, and adds afterwards."
                ),
                lambda x, y: np.polyfit(x, y, 1)[0]: _(
                    "That is the slope when there is an intercept. This model has none."
                ),
            },
        ),
        "weighted-loss": Algebra(
            "sum((y[i] - w*x[i] - b)^2/sigma[i]^2)",
            _("Carry on until no log or exp is left."),
            {
                "sum((y[i] - w*x[i] - b)^2/sigma[i])": not_squared,
                "sum((y[i] - w*x[i] - b)^2/(2*sigma[i]^2))": _(
                    "The ½ is already outside S, so leave it out."
                ),
                "sum((y[i] - w*x[i] - b)^2)/sigma[i]^2": _(
                    "σᵢ cannot move out of the sum: it is different in every term."
                ),
                "sum((y[i] - w*x[i] - b)^2)": no_weights,
            },
            without=("log", "exp", "L"),
            where=(
                "r[i] = y[i] - w*x[i] - b",
                "S = sum(r[i]^2/sigma[i]^2)",
                "L = prod(exp(-r[i]^2/(2*sigma[i]^2))/(sigma[i]*sqrt(2*pi)))",
            ),
        ),
        "weighted-intercept": Algebra(
            "sum(k[i]*(y[i] - w*x[i]))/sum(k[i])",
            _("Carry on until b stands alone on the left."),
            {
                "sum(k[i]*(y[i] - w*x[i]))/m": _(
                    "Σkᵢb is b times the sum of the weights, not m times b."
                ),
                "sum(k[i]*(y[i] - w*x[i]))": _(
                    "Σkᵢb has become b. It is b times the sum of the weights."
                ),
                "ybar - w*xbar": no_weights,
            },
            unknown="b",
            where=(weights, "r[i] = y[i] - w*x[i] - b", "S = sum(k[i]*r[i]^2)"),
        ),
        "weighted-slope": Algebra(
            "sum(k[i]*x[i]*y[i])/sum(k[i]*x[i]^2)",
            w_alone,
            {
                "sum(x[i]*y[i])/sum(x[i]^2)": no_weights,
                "sum(k[i]*y[i])/sum(k[i]*x[i])": slips.missing_x(),
            },
            unknown="w",
            where=(weights, origin[0], "S = sum(k[i]*r[i]^2)"),
        ),
        "weighted-code": Code(
            lambda x, y, sigma: _weighted_fit(x, y, sigma**-2, sigma**-2),
            arguments("x", "y", "sigma", sigma=lambda rng, m: 2.0 ** (rng.permutation(m) % 3)),
            {
                lambda x, y, sigma: _weighted_fit(x, y, sigma**0, None): no_weights,
                lambda x, y, sigma: _weighted_fit(x, y, sigma**-2, None): _(
                    "The means must be weighted too."
                ),
                lambda x, y, sigma: _weighted_fit(x, y, 1 / sigma, 1 / sigma): not_squared,
                lambda x, y, sigma: _weighted_fit(x, y, sigma**2, sigma**2): _(
                    "The weights are upside down. A noisy point should count for less."
                ),
                lambda x, y, sigma: _weighted_fit(x, y, sigma**-2, sigma**-2)[::-1]: _(
                    "The two are swapped. Return the one for w first."
                ),
            },
        ),
    }
