"""Lesson 12: Is the slope real?"""

from functools import lru_cache
from typing import Any

import numpy as np

from linreg_helpers.datasets import penguin_arrays
from linreg_helpers.drawing import marks
from linreg_helpers.drawing.colours import FAINT, FIT, INK
from linreg_helpers.drawing.controls import Slider, slider
from linreg_helpers.drawing.lab import Lab, Panel, View
from linreg_helpers.language import _
from linreg_helpers.lessons.common import number

SHUFFLES = 1000


def shuffle() -> Lab:
    """Deal the masses out to the wrong birds, again and again, and watch the slopes pile up."""
    birds = penguin_arrays()
    flipper, mass = birds["flipper_length_mm"][:60], birds["body_mass_g"][:60]  # all are Adelies
    title = _("A shuffle breaks any real link")
    plane = Panel(title, _("flipper (mm)"), _("mass (g)"), (170, 202), (2700, 4900), 380)
    title = _("What chance alone can do")
    pile = Panel(title, _("slope (g per mm)"), _("how often"), (-80, 80), (0, 1.1), 420, yticks=[])
    draws = np.random.default_rng(0).random((SHUFFLES, len(mass)))

    @lru_cache(4)
    def shuffled(m: int) -> tuple[np.ndarray, np.ndarray]:
        """The masses and their slope: as they really are, and then after each shuffle."""
        masses = np.vstack([mass[:m], mass[draws[:, :m].argsort(axis=1)]])
        gaps = flipper[:m] - flipper[:m].mean()
        return masses, masses @ gaps / (gaps @ gaps)

    def move(count: int, m: int) -> View:
        masses, slopes = shuffled(m)
        real, chance = slopes[0], slopes[1 : count + 1]
        intercepts = mass[:m].mean() - slopes[[0, count]] * flipper[:m].mean()
        on_plane = [
            marks.dots(flipper[:m], masses[count], size=9, alpha=0.8, label=_("latest shuffle")),
            plane.straight(slopes[count], intercepts[1], INK, label=_("its line")),
            plane.straight(real, intercepts[0], dashed=True, label=_("real slope")),
        ]
        steep, edges = np.abs(chance) >= abs(real), np.linspace(-80, 80, 41)
        every, far = (np.histogram(part, edges)[0] for part in (chance, chance[steep]))
        top, sides = max(10, every.max()), (edges[:-1], edges[1:])
        on_pile = [
            marks.boxes(*sides, far / top, every / top, FAINT, label=_("less steep")),
            marks.boxes(*sides, 0, far / top, FIT, alpha=0.7, label=_("as steep")),
            marks.sticks([-real, real], 0, 1.1, FIT, dashed=True, size=2),
            pile.dot(slopes[count], 0.04, INK),
        ]
        sentence = _(
            "The real slope is {real}. "
            "Shuffles at least as steep, up or down: {steep} of {count:,}."
        )
        return View(
            [on_plane, on_pile],
            sentence.format(real=number(real, 1), steep=sum(steep), count=count),
        )

    counts = [*range(1, 30), *range(30, 100, 5), *range(100, SHUFFLES + 1, 25)]
    controls = {
        "count": Slider(_("shuffles"), 10, counts, decimals=0),
        "m": slider(_("birds m"), 20, 10, 60),
    }
    description = _(
        "Left: the birds' masses, shuffled among their flippers, with the line that this gives and "
        "the real line. Right: a histogram of the shuffles' slopes, with the real slope marked."
    )
    return Lab(controls, [plane, pile], move, description, play="count")


LABS = [shuffle]


def exercises() -> dict[str, Any]:
    return {}
