"""Lesson 13: Logs and interactions."""

from typing import Any

import numpy as np

from linreg_helpers.checks.formulas import Algebra
from linreg_helpers.checks.plain import Choice, Number
from linreg_helpers.datasets import penguin_arrays
from linreg_helpers.drawing import marks
from linreg_helpers.drawing.colours import DATA, EXTRA, FAINT, FIT, INK
from linreg_helpers.drawing.controls import Control, Menu, slider
from linreg_helpers.drawing.lab import Lab, Panel, View, sets
from linreg_helpers.fit.least_squares import least_squares
from linreg_helpers.fit.wording import fixed, short
from linreg_helpers.language import _


def species_lines() -> Lab:
    """Give the three species one line, parallel lines, or a slope each, and compare the fits."""
    birds = penguin_arrays()
    flipper, mass = birds["flipper_length_mm"], birds["body_mass_g"]
    looks = {"Adelie": (DATA, "o"), "Chinstrap": (INK, "s"), "Gentoo": (EXTRA, "^")}
    member = np.array([birds["species"] == name for name in looks])

    def columns(model: int, lengths: np.ndarray, species: np.ndarray) -> np.ndarray:
        dummies = species[1:] * 1.0
        return np.vstack([lengths, *dummies, *(dummies * lengths)])[: 1 + 2 * model].T

    def line_of(model: int, species: int) -> tuple[float, float]:
        who = np.arange(3)[:, None] == [species, species]
        at_zero, at_one = fits[model].predict(columns(model, np.array([0.0, 1]), who))
        return at_one - at_zero, at_zero

    fits = [least_squares(columns(model, flipper, member), mass) for model in range(3)]
    lines = np.array([[line_of(model, species) for species in range(3)] for model in range(3)])
    plane = Panel(
        _("How many lines do three species need?"),
        _("flipper (mm)"),
        _("mass (g)"),
        xlim=(170, 233),
        ylim=(2500, 6500),
        fixed=[
            marks.dots(
                flipper[own],
                mass[own],
                colour,
                7 + 3 * (shape == "^"),
                alpha=0.45,
                shape=shape,
                label=name,
            )
            for own, (name, (colour, shape)) in zip(member, looks.items(), strict=True)
        ],
        grab=sets(x="length"),
    )

    def move(model: int, length: float) -> View:
        w, b = lines[model].T
        heights = w * length + b
        shown = [marks.sticks(length, *plane.ylim, FAINT, size=1.5)]
        for k, (colour, _shape) in enumerate(looks.values()):
            seen = np.array([flipper[member[k]].min(), flipper[member[k]].max()])
            shown += [
                plane.straight(w[k], b[k], colour if model else FIT, size=1, dashed=True),
                marks.line(seen, w[k] * seen + b[k], colour if model else FIT, 4),
            ]
        shown += marks.handle(length, heights[[0, 2]])
        sentence = _(
            "The slopes are {0}, {1} and {2} g per mm, and E is {loss} million. "
            "At {length} mm, the Gentoo line minus the Adelie line is {gap} g."
        ).format(
            *(fixed(slope, 1) for slope in w),
            loss=fixed(np.sum(fits[model].residuals ** 2) / 1e6, 1),
            length=short(length),
            gap=fixed(heights[2] - heights[0], 0),
        )
        return View([shown], sentence)

    controls: dict[str, Control] = {
        "model": Menu(_("model"), [_("one line"), _("parallel lines"), _("a slope for each")]),
        "length": slider(_("flipper (mm)"), 205, 172, 231),
    }
    description = _(
        "The masses and flippers of three species, with a fitted line for each. The lines are "
        "solid where that species has data, and dashed beyond."
    )
    return Lab(controls, [plane], move, description, _("Drag sideways to compare the lines."))


LABS = [species_lines]


def exercises() -> dict[str, Any]:
    return {
        "log-log-ratio": Number(
            2,
            {
                0.5: _("That is the slope. The price is multiplied by 4 to the power of it."),
                2.5: _("The percentage short cut holds only for small changes. Use the power."),
                0.693: _("That is what the log of the price gains. Take its exp."),
                16: _("The power is 0.5, which is a square root and not a square."),
            },
        ),
        "log-y-percent": Number(
            64.9,
            {
                50: _("That is the short cut, which holds only for small slopes."),
                164.9: _(
                    "That is their wage as a percentage of the others'. How much higher is it?"
                ),
                1.649: _("That is the multiplier. Turn it into a percentage rise."),
                0.649: _("Give it as a percentage: multiply by 100."),
            },
            tolerance=0.003,
        ),
        "back-transform": Choice(
            "a",
            {
                "a": _("It adds up medians, and the means are higher."),
                "b": _(
                    "The logs are right on average. But exp stretches the high side more than the"
                    " low side."
                ),
                "c": _("Think of 1, 10 and 100. The prediction is 10, and the mean is 37."),
            },
        ),
        "lines-cross": Number(
            20,
            {
                5: _(
                    "Only the terms that hold g make the gap. The 2x is in both lines, and cancels."
                ),
                10 / 1.5: _(
                    "1.5 is the city's own slope. The gap closes at the difference between the "
                    "slopes."
                ),
                10: _("That is the gap at x = 0. It shrinks by 0.5 each year."),
            },
        ),
        "interaction-slope": Algebra(
            "w + v*z",
            _("Carry on until no diff is left."),
            {
                "w": _("The product holds x too, so it adds to the slope."),
                "w + v": _(
                    "That is the slope only where z is 1. In the product, x is multiplied by vz."
                ),
                "d + v*x": _("That is the slope as z moves. Hold z still, and move x."),
                "w + d + v*z": _("The term dz has no x in it, so it does not move."),
            },
        ),
        "turning-point": Number(
            6,
            {
                12: _("The slope of x² is 2x. That 2 has been lost."),
                38: _("That is the highest yield. Which x gives it?"),
                3: _("Divide w by twice the size of v, which is 1."),
            },
        ),
    }
