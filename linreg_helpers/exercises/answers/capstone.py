"""Lesson 6's capstone: the line through the origin, then weighted least squares."""

from typing import Any

import numpy as np

from ...language import _
from .. import slips
from ..coded import Code
from ..formulas import Algebra
from ..trials import arguments


def _weighted_fit(x: Any, y: Any, weights: Any, centre_by: Any) -> tuple[float, float]:
    x_mean, y_mean = np.average([x, y], axis=1, weights=centre_by)
    w = np.sum(weights * (x - x_mean) * (y - y_mean)) / np.sum(weights * (x - x_mean) ** 2)
    return w, y_mean - w * x_mean


def exercises() -> dict[str, Any]:
    origin, weights = ("r[i] = y[i] - w*x[i]", "E = sum(r[i]^2)"), "k[i] = 1/sigma[i]^2"
    w_alone = _("Carry on until w stands alone on the left.")
    no_cancelling = _("A sum of products is not a product of sums, so xᵢ does not cancel.")
    not_squared = _("Inside the exp, the bell divides by σᵢ², not by σᵢ.")
    no_weights = _("The weights have been lost. They differ from point to point, so they stay.")
    return {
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
            without=("log", "exp"),
            where=("r[i] = y[i] - w*x[i] - b",),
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
            arguments("x", "y", "sigma", sigma=lambda rng, m: 2.0 ** (np.arange(m) % 3)),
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
