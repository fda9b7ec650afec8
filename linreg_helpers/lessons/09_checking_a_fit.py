"""Lesson 9: Checking a fit."""

from typing import Any

import numpy as np

from linreg_helpers.checks.coded import Code
from linreg_helpers.checks.plain import Choice, Number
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


def exercises() -> dict[str, Any]:
    return {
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
    }
