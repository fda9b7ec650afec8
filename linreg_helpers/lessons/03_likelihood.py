"""Lesson 3: Likelihood."""

from typing import Any

import numpy as np

from linreg_helpers.checks.coded import Code
from linreg_helpers.checks.formulas import Algebra
from linreg_helpers.checks.plain import Choice, Number
from linreg_helpers.checks.trials import arguments
from linreg_helpers.language import _


def _bell(gap: Any, sigma: float) -> Any:
    return np.exp(-(gap**2) / (2 * sigma**2)) / (sigma * np.sqrt(2 * np.pi))


def _log_likelihood(count: int, error: float, sigma: float) -> float:
    return -count * np.log(sigma * np.sqrt(2 * np.pi)) - error / (2 * sigma**2)


def _with_a_wild_point(rng: np.random.Generator, m: int) -> np.ndarray:
    """Small values of y, except that the largest trial has one whose density underflows."""
    return np.where(np.arange(m) == 12, 500.0, rng.integers(0, 9, m))


def exercises() -> dict[str, Any]:
    return {
        "likelihood-by-hand": Number(
            0.399 * 0.242,
            {
                0.641: _("You added the densities. For independent points, they multiply."),
                0: _("You multiplied the residuals. Multiply their densities."),
            },
        ),
        "why-log": Choice(
            "c",
            {
                "a": _("They are far apart: when L is 0.0007, log L is about −7."),
                "b": _("True, and that is why the log is useful. But why does the peak not move?"),
                "c": _("A curve that always rises keeps every pair of numbers in the same order."),
            },
        ),
        "log-likelihood-from-e": Code(
            lambda x, y, w, b, sigma: _log_likelihood(len(x), np.sum((y - w * x - b) ** 2), sigma),
            arguments("x", "y", "w", "b", "sigma", y=_with_a_wild_point),
            {
                lambda x, y, w, b, sigma: np.sum(np.log(_bell(y - w * x - b, sigma))): _(
                    "One wild point made its density underflow to 0. Work from E instead."
                ),
                lambda x, y, w, b, sigma: _log_likelihood(
                    1, np.sum((y - w * x - b) ** 2), sigma
                ): _("The first part has lost its m. That constant is added once for each point."),
                lambda x, y, w, b, sigma: _log_likelihood(
                    len(x), np.mean((y - w * x - b) ** 2), sigma
                ): _("You used J, the mean. The formula has E, the sum."),
                lambda x, y, w, b, sigma: _log_likelihood(
                    len(x), 2 * np.sum((y - w * x - b) ** 2), sigma
                ): _("The 2 under E has been lost. Divide by (2 * sigma**2)."),
                lambda x, y, w, b, sigma: _log_likelihood(
                    len(x), sigma**4 * np.sum((y - w * x - b) ** 2), sigma
                ): _("E / 2 * sigma**2 multiplies by σ². Put the whole bottom in brackets."),
            },
            tolerance=2e-4,  # allows 3.14 for π
        ),
        "estimate-sigma": Number(
            13,
            {
                169: _("That is σ², the variance. Take its square root."),
                26: _("That is the square root of E. Divide E by m first."),
                12: _("That is the mean size of the residuals. Square them first."),
            },
        ),
        "laplace-log": Algebra(
            "-log(2*s) - abs(r[i])/s",
            _("Carry on until no exp is left."),
            {
                "log(2*s) - abs(r[i])/s": _("Check the first sign: log(1/u) is −log u."),
                "-log(2*s) + abs(r[i])/s": _(
                    "Check the second sign: the minus inside exp comes out with it."
                ),
                "log(2*s)*abs(r[i])/s": _("The two logs should be added, not multiplied."),
            },
            without=("exp", "e", "diff"),
        ),
    }
