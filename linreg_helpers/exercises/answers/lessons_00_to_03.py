"""Notation, fitting a line, noise and likelihood."""

from typing import Any

import numpy as np

from ...language import _
from .. import slips
from ..coded import Code
from ..formulas import Algebra
from ..trials import arguments
from ..written import Choice, Number


def _bell(gap: Any, sigma: float) -> Any:
    return np.exp(-(gap**2) / (2 * sigma**2)) / (sigma * np.sqrt(2 * np.pi))


def _log_likelihood(count: int, error: float, sigma: float) -> float:
    return -count * np.log(sigma * np.sqrt(2 * np.pi)) - error / (2 * sigma**2)


def _with_a_wild_point(rng: np.random.Generator, m: int) -> np.ndarray:
    """Small values of y, except that the largest trial has one whose density underflows."""
    return np.where(np.arange(m) == 12, 500.0, rng.integers(0, 9, m))


def exercises() -> dict[str, Any]:
    return {
        # Lesson 0
        "sum-by-hand": Number(
            14,
            {
                36: _("You added first and then squared. Square each number, then add."),
                6: _("That is the sum of the numbers. Square each one before adding."),
                12: _("You doubled each number. Squaring multiplies a number by itself."),
            },
        ),
        "split-a-sum": Algebra(
            "sum(y[i]) - m*b",
            _("Carry on until b is outside every sum."),
            {
                "sum(y[i]) - b": slips.sum_of_constant(),
                "sum(y[i]) + m*b": _("The minus sign in front of b has been lost."),
            },
            needs=("m",),
        ),
        "log-of-product": Number(
            2.995,
            {
                2.302: _("That is log 10. There is one more factor of 2 in 20."),
                0.693 * 0.693 * 1.609: _(
                    "You multiplied the logs. When numbers multiply, logs add."
                ),
                1.301: _("That is the log for powers of 10. Ours is for powers of e."),
            },
        ),
        "slope-by-nudge": Code(
            lambda u, h: ((u + h) ** 3 - u**3) / h,
            arguments("u", "h", u=lambda rng, m: m - 1.0, h=lambda rng, m: 0.3 / m),
            {
                lambda u, h: (u + h) ** 3 - u**3: _("That is the rise. Divide it by the run, h."),
                lambda u, h: (u + h) ** 3 - u**3 / h: _(
                    "Put the whole rise in brackets before dividing."
                ),
                lambda u, h: 2 * u + h: _("That measures the curve u². This one is u³."),
                lambda u, h: 3 * u**2: _(
                    "That is the exact derivative. Here, measure it with the nudge h."
                ),
            },
        ),
        # Lesson 1
        "predict-a-penguin": Number(
            4700,
            {
                10500: _("That is w times x. Now add the intercept."),
                16300: _("The intercept is negative, so adding it lowers the prediction."),
                4.7: _("That is in kilograms. Give it in grams."),
            },
        ),
        "residuals-cancel": Choice(
            "b",
            {
                "a": _(
                    "A perfect line does score zero, but so does one that misses by +100 and −100."
                ),
                "b": _(
                    "Misses in opposite directions cancel, so the plain sum is no use as a score."
                ),
                "c": _(
                    "Many lines score zero, and some are terrible. "
                    "Think of misses of +100 and −100."
                ),
            },
        ),
        "loss-by-hand": Number(
            22,
            {
                22 / 3: slips.mean_for_sum(),
                8: _("That is the sum of the residuals. Square each one first."),
                64: _("You added the residuals and then squared. Square each one first."),
                9: _("The intercept has been left out. Each prediction is wx + b."),
                2: _("The intercept is −1, so each prediction is x − 1."),
            },
        ),
        "absolute-loss": Code(
            lambda x, y, w, b: np.mean(np.abs(y - w * x - b)),
            arguments("x", "y", "w", "b"),
            {
                lambda x, y, w, b: np.abs(np.mean(y - w * x - b)): _(
                    "Drop the signs before taking the mean, or the residuals cancel."
                ),
                lambda x, y, w, b: np.mean(y - w * x - b): _(
                    "The residuals still have their signs. Use np.abs."
                ),
                lambda x, y, w, b: np.mean(np.abs(y - w * x + b)): _(
                    "b has the wrong sign. Subtract the whole prediction: y - (w * x + b)."
                ),
                lambda x, y, w, b: np.mean((y - w * x - b) ** 2): _(
                    "That is J, with squares. Use the sizes of the residuals."
                ),
            },
        ),
        "grid-size": Number(
            100**5,
            {
                500: _(
                    "Every value of one number is tried with every value of the others, "
                    "so multiply."
                ),
                100 ^ 5: _("In Python, a power is written ** and not ^."),
                1e8: _("That covers the four slopes. The intercept needs its 100 values too."),
            },
        ),
        # Lesson 2
        "noise-or-residual": Number(
            1.5,
            {
                0.5: _("That is the noise: the gap from the true line. A residual uses our line."),
                18: _("That is our prediction. Subtract it from the measured value."),
            },
        ),
        "tall-bell": Choice(
            "c",
            {
                "a": _(
                    "A narrower bell of the same height would have less area, "
                    "and the area must be 1."
                ),
                "b": _(
                    "The height is not a probability. Only the area is, so the height can pass 1."
                ),
                "c": _("A tenth of the width needs ten times the height, to keep the area at 1."),
            },
        ),
        "strip-area": Number(
            0.0242,
            {
                0.242: _("That is the density. Multiply it by the width of the range."),
                0.0121: _("The range reaches 0.05 on each side, so it is 0.1 wide."),
                2.42: _(
                    "That is a percentage, or a division by the width. A probability is at most 1."
                ),
            },
            tolerance=0.02,
        ),
        "point-density": Code(
            lambda x, y, w, b, sigma: _bell(y - w * x - b, sigma),
            arguments("x", "y", "w", "b", "sigma"),
            {
                lambda x, y, w, b, sigma: _bell(y, sigma): _(
                    "That bell is centred on zero. Give it the gap between y and the line."
                ),
                lambda x, y, w, b, sigma: _bell(w * x + b, sigma): _(
                    "That is the bell at the prediction. Give it y minus the prediction."
                ),
                lambda x, y, w, b, sigma: _bell(y - w * x + b, sigma): _(
                    "b has the wrong sign. Subtract the whole prediction: y - (w * x + b)."
                ),
            },
        ),
        "which-assumption": Choice(
            "b",
            {
                "a": _(
                    "The rich miss both above and below, "
                    "so the line can still run through the middle."
                ),
                "b": _("The spread grows with income. You will see this in real data in lesson 9."),
                "c": _(
                    "Nothing here says that one household's gap depends on another's. "
                    "Look at their sizes."
                ),
            },
        ),
        # Lesson 3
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
            without=("exp", "e"),
        ),
    }
