"""Lesson 9: Checking a fit."""

from itertools import combinations
from typing import Any

import numpy as np

from linreg_helpers.checks.coded import Code
from linreg_helpers.checks.families import (
    Family,
    added,
    family,
    listed,
    number,
)
from linreg_helpers.checks.plain import Choice
from linreg_helpers.checks.questions import Question
from linreg_helpers.checks.trials import arguments
from linreg_helpers.drawing import marks
from linreg_helpers.drawing.colours import EXTRA, INK, TRUTH
from linreg_helpers.drawing.controls import slider
from linreg_helpers.drawing.lab import Lab, Panel, View
from linreg_helpers.fit.least_squares import least_squares
from linreg_helpers.fit.wording import fixed
from linreg_helpers.language import _
from linreg_helpers.lessons.common import bell


def _slope_error(x: Any, y: Any) -> float:
    return least_squares(x, y).std_errors[1]


def resample() -> Lab:
    """Draw sample after sample from one truth, and watch the fitted slopes pile up into a bell."""
    noise = np.random.default_rng(0).normal(size=(200, 200))
    plane = Panel(_("Each sample gives a different line"), "x", "y", (-0.1, 3.1), (0, 33), 400)
    title = _("The formula predicts their spread")
    pile = Panel(title, _("fitted slope w"), _("how often"), (1, 9), (0, 1.6), 400, yticks=[])

    def move(sample: int, m: int, sigma: float) -> View:
        x = np.linspace(0, 3, m)
        gaps, every_y = x - x.mean(), (5 * x + 9)[:, None] + sigma * noise[:m, :sample]
        w = gaps @ every_y / (gaps @ gaps)  # the closed form, for every y at once
        b = every_y.mean(axis=0) - w * x.mean()
        predicted = sigma / np.sqrt(gaps @ gaps)
        on_plane = [
            plane.straight(w[-50:], b[-50:], EXTRA, size=0.8, alpha=0.55),  # more would be a blot
            marks.cloud(x, every_y[:, -1], label=_("latest sample")),
            plane.straight(w[-1], b[-1], label=_("its fit")),
            plane.straight(5, 9, TRUTH, dashed=True, label=_("truth")),
        ]
        # Work in standard errors from the truth, so that the bars suit any width of bell.
        counts, edges = np.histogram((w - 5) / predicted, np.arange(-4.25, 4.5, 0.5))
        heights, z, sides = counts / (0.5 * sample), np.linspace(-4, 4, 49), 5 + edges * predicted
        top = max(0.4, heights.max() / 1.5)
        on_pile = [
            marks.boxes(sides[:-1], sides[1:], 0, heights / top, EXTRA, label=_("all fits")),
            marks.line(5 + z * predicted, bell(z, 1) / top, INK, label=_("formula")),
            pile.dot(w[-1], 0.05),
        ]
        seen = (
            _("The {count} slopes have a spread of {seen}.").format(
                count=sample, seen=fixed(w.std(ddof=1), 3)
            )
            if sample > 1
            else _("One slope has no spread yet.")
        )
        formula = _("The formula σ/√Σ(xᵢ − x̄)² predicts {formula}.")
        return View([on_plane, on_pile], f"{seen} {formula.format(formula=fixed(predicted, 3))}")

    controls = {
        "m": slider(_("points m"), 20, 5, 200),
        "sigma": slider(_("spread σ"), 2, 0.5, 5, 0.5),
        "sample": slider(_("sample number"), 200, 1, 200),
    }
    description = _(
        "Left: the latest sample, the true line, and a fan of the latest fitted lines. Right: a "
        "histogram of every slope under the bell that the standard error formula predicts."
    )
    return Lab(controls, [plane, pile], move, description, play="sample")


LABS = [resample]


def r_squared(total: int, percent: int) -> Question:
    error, left = total * percent // 100, percent / 100
    text = _(
        "Predicting the mean for every point gives `E = {total}`. "
        "The best line gives `E = {error}`. What is `R^2`?"
    )
    return number(
        text.format(total=total, error=error),
        1 - left,
        {
            _("That is the share that is left. R² is the share that was removed."): left,
            _("That is a percentage. Give it as a number from 0 to 1."): 100 - percent,
        },
        [
            (f"{error}/{total} = {left}", _("the share of the loss that is left")),
            (f"R^2 = 1 - {left} = {1 - left}", _("the share that the line removed")),
        ],
    )


def standard_error(low: int, half: int, sigma: int) -> Question:
    x, gaps = [low, low, low + 2 * half, low + 2 * half], [-half, -half, half, half]
    text = _("The inputs are {x}, and `sigma = {sigma}`. What is the slope's standard error?")
    right = sigma / (2 * half)
    return number(
        text.format(x=listed(x), sigma=sigma),
        right,
        {
            _("You divided by S. Divide by its square root."): right / (2 * half),
            _("That is the slope's variance. Take its square root."): right**2,
            _("Subtract the mean from each x before squaring."): sigma / np.linalg.norm(x),
        },
        [
            (f"xbar = ({added(x)})/4 = {low + half}", _("the mean of x")),
            (
                f"S = {added(gaps, '{}^2')} = {4 * half**2}",
                _("square the gaps from the mean, and add"),
            ),
            (f"sigma/sqrt(S) = {sigma}/sqrt({4 * half**2})", _("the formula")),
            (f"= {sigma}/{2 * half} = {right}", _("take the square root")),
        ],
    )


def noise_estimate(m: int, sigma: int) -> Question:
    error = sigma**2 * (m - 2)
    text = _(
        "A line fitted to {m} points has `E = {error}`. What is `sigma_hat`, our estimate of the "
        "noise's spread?"
    )
    return number(
        text.format(m=m, error=error),
        sigma,
        {
            _("You divided E by m. Two numbers were fitted, so divide by m − 2."): (error / m)
            ** 0.5,
            _("That is σ², the variance. Take its square root."): sigma**2,
        },
        [
            (f"E/(m - 2) = {error}/{m - 2} = {sigma**2}", _("two numbers were fitted")),
            (f"sigma_hat = sqrt({sigma**2}) = {sigma}", _("take the square root")),
        ],
    )


def leverage(x: tuple[int, ...], lift: int) -> Question:
    gaps = [value - sum(x) // 4 for value in x]
    spread = sum(gap**2 for gap in gaps)
    tilt = gaps[-1] ** 2 / spread
    text = _(
        "The inputs are {x}. You raise the last point's `y` by {lift}, and fit the line again. How "
        "far does the line rise at that point's `x`?"
    )
    unit = _("That is the leverage: the rise for each 1. The point was raised by {lift}.")
    return number(
        text.format(x=listed(x), lift=lift),
        lift * (0.25 + tilt),
        {
            unit.format(lift=lift): 0.25 + tilt,
            _("The whole line also rises with the mean. Add the 1/m."): lift * tilt,
            _("That is how far the mean rises. The line tilts as well."): lift / 4,
            _("The other points hold the line back a little. Find the leverage first."): lift,
        },
        [
            (f"xbar = ({added(x)})/4 = {sum(x) // 4}", _("the mean of x")),
            (f"S = {added(gaps, '{}^2')} = {spread}", _("square the gaps from the mean, and add")),
            (
                f"1/m + (x[4] - xbar)^2/S = 1/4 + {gaps[-1]}^2/{spread} = {0.25 + tilt}",
                _("the leverage"),
            ),
            (f"{lift}*{0.25 + tilt} = {lift * (0.25 + tilt)}", _("the line follows by that share")),
        ],
        fair=sum(x) % 4 == 0 and spread in (10, 20, 40, 50),
    )


def families() -> dict[str, Family]:
    return {
        "r-squared": family(
            "R²", r_squared, total=[40, 60, 80, 200, 400, 500], percent=range(5, 100, 5)
        ),
        "standard-error": family(
            _("The slope's standard error"),
            standard_error,
            low=range(4),
            half=[1, 2, 4, 5],
            sigma=range(2, 13),
        ),
        "estimate-the-noise": family(
            _("Estimating the noise"), noise_estimate, m=[4, 5, 6, 7, 10, 12], sigma=range(2, 11)
        ),
        "leverage-by-hand": family(
            _("Leverage"), leverage, x=list(combinations(range(11), 4)), lift=[2, 4, 10, 20]
        ),
    }


def exercises() -> dict[str, Any]:
    return {
        "r-squared": r_squared(200, 25).exercise,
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
        "standard-error": standard_error(0, 2, 6).exercise,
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
        "leverage-by-hand": leverage((0, 1, 2, 9), 10).exercise,
    }
