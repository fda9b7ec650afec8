"""Lesson 13: Logs and interactions."""

from typing import Any

import numpy as np

from linreg_helpers.datasets import penguin_arrays
from linreg_helpers.drawing import marks
from linreg_helpers.drawing.colours import DATA, EXTRA, FAINT, FIT, INK
from linreg_helpers.drawing.controls import Control, Menu, slider
from linreg_helpers.drawing.lab import Lab, Panel, View, sets
from linreg_helpers.fit.least_squares import least_squares
from linreg_helpers.language import _
from linreg_helpers.lessons.common import exact, number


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
            *(number(slope, 1) for slope in w),
            loss=number(np.sum(fits[model].residuals ** 2) / 1e6, 1),
            length=exact(length),
            gap=number(heights[2] - heights[0], 0),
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
    return {}
