"""A run of gradient descent as the labs of lessons 06 and 08 draw it and describe it."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from linreg_helpers.drawing import marks
from linreg_helpers.drawing.bowl import Bowl
from linreg_helpers.drawing.colours import EXTRA, FIT
from linreg_helpers.drawing.controls import Slider, slider
from linreg_helpers.drawing.lab import Panel
from linreg_helpers.drawing.marks import Mark
from linreg_helpers.fit.descent import Descent, gradient_descent
from linreg_helpers.fit.wording import rounded
from linreg_helpers.language import _

STEPS = 500  # a run that has not arrived by then is called too slow
SEEN = 3  # a move of fewer pixels than this cannot be seen


def descend(x: Any, y: Any, rate: float, start: tuple[float, float], **more: Any) -> Descent:
    w, b = start
    run = gradient_descent(x, y - w * x - b, rate, STEPS, **more)
    return replace(run, path=run.path + [b, w])


def start_sliders(above: Panel, w: float = 0, b: float = 0) -> dict[str, Slider]:
    """Sliders for the starting line, with round steps, that reach across this map."""

    def across(label: str, start: float, low: float, high: float) -> Slider:
        step = float(f"1e{math.floor(math.log10((high - low) / 20))}")
        return slider(label, start, math.ceil(low / step) * step, high // step * step, step)

    return {
        "w": across(_("starting w"), w, *above.xlim),
        "b": across(_("starting b"), b, *above.ylim),
    }


class Walk:
    """A run on its map. If it diverges, it is cut where its loss passes `top`."""

    def __init__(self, run: Descent, ground: Bowl, above: Panel, top: float) -> None:
        self.run, self.ground, self.above = run, ground, above
        gone = np.flatnonzero((run.losses[1:] > top) & (run.status == "diverged"))
        kept = min([run.steps, *gone[:1] + 1]) + 1
        (self.b, self.w), self.losses = run.path[:kept].T, run.losses[:kept]

    def on_map(self, step: int = STEPS, dots: bool = True) -> list[Mark]:
        w, b = self.w[: step + 1], self.b[: step + 1]
        return [
            marks.line(w, b, size=1.5, label=_("descent")),
            *[marks.dots(w, b, FIT, 5)] * dots,
            *marks.handle(w[0], b[0], EXTRA, label=_("start")),
            marks.dots(w[-1], b[-1], FIT, 10),
        ]

    def verdict(self) -> str:
        """What a full-batch run did. It is judged in pixels, so that it agrees with the picture."""
        run, ground = self.run, self.ground
        spots = np.stack(self.above.pixels(self.w, self.b), axis=1)
        moves = np.diff(spots, axis=0)
        turns_back = (np.vecdot(moves[1:], moves[:-1]) < 0) & (np.hypot(*moves[1:].T) > SEEN)
        on_the_star = math.dist(spots[-1], self.above.pixels(ground.w, ground.b)) < 2 * SEEN
        at_the_edge = math.isclose(run.learning_rate or 0, run.largest_safe_rate)
        if run.status == "diverged" and not at_the_edge:
            sentence = _("Diverged: each step overshoots by more than the last.")
        elif run.status == "converged" and turns_back.sum() > 1:
            sentence = _("Zig-zagging: it overshoots, but arrives in {steps} steps.")
        elif run.status == "converged":
            one = run.steps == 1
            sentence = _("Converged in 1 step.") if one else _("Converged in {steps} steps.")
        elif on_the_star:
            sentence = _("Nearly there: after {steps} steps, w or b is off by only {gap}.")
        elif turns_back[-1]:
            sentence = _("Zig-zagging: still bouncing from side to side after {steps} steps.")
        else:
            sentence = _("Too slow: after {steps} steps, w or b is still off by {gap}.")
        gap = rounded(max(abs(self.w[-1] - ground.w), abs(self.b[-1] - ground.b)), 1)
        safe = _("The largest safe rate is about {limit}.").format(
            limit=rounded(run.largest_safe_rate)
        )
        return f"{sentence.format(steps=run.steps, gap=gap)} {safe}"
