"""Labs about gradient descent: lessons 06 and 08."""

from functools import lru_cache, partial

import ipywidgets as widgets
import numpy as np
from matplotlib.figure import Figure

from linreg_helpers.datasets import synthetic_line
from linreg_helpers.drawing.plots import line, path, points
from linreg_helpers.drawing.style import FAINT, FIT, INK
from linreg_helpers.fit.descent import Descent, gradient_descent
from linreg_helpers.fit.least_squares import least_squares
from linreg_helpers.labs.controls import as_shown, notched_slider, rate_slider, slider
from linreg_helpers.labs.live import Lab, shown
from linreg_helpers.labs.marks import STAR, contours, dot, number
from linreg_helpers.labs.picture import Move
from linreg_helpers.language import _

STEPS = 500  # a run that has not arrived by then is called too slow
TOP = 3000  # the largest loss in the picture


@shown
def learning_rate() -> Lab:
    """Take gradient descent from crawling to diverging, and replay it one step at a time."""
    controls = {
        "rate": rate_slider(_("learning rate η"), 0.01),
        "step": slider(_("step"), STEPS, 0, STEPS),
    }
    description = _(
        "Three views of one gradient descent: its line among 100 points, its path across the rings "
        "of equal loss towards the best line, and its loss at each step."
    )
    return Lab(controls, _learning_rate, description, play="step")


def _learning_rate(figure: Figure) -> Move:
    plane, above, losses = figure.subplots(1, 3)
    x, y = synthetic_line()
    best = least_squares(x, y)
    plane.set(
        xlim=(0, 3), ylim=(-2, 32), xlabel="x", ylabel="y", title=_("The line seeks the data")
    )
    points(plane, x, y)
    contours(above, x, y, (-4, 18), (-2, 13))
    above.set(xticks=[0, 5, 10, 15], yticks=[0, 4, 8, 12], title=_("Each step heads downhill"))
    losses.set(xlim=(-12, STEPS + 12), yscale="log", ylim=(0.5, TOP), xlabel=_("step"))
    losses.set(ylabel=_("loss J"), title=_("The loss should fall"))
    losses.yaxis.set_major_formatter("{x:g}")
    line(
        losses,
        0,
        np.mean(best.residuals**2),
        color=INK,
        ls=":",
        lw=1.5,
        label=_("least possible J"),
    )
    descend = lru_cache(1)(partial(gradient_descent, x, y, max_steps=STEPS))  # kept for replays

    def move(rate: float, step: int) -> str:
        rate = as_shown(rate)
        run = descend(learning_rate=rate)
        b, w = _worth_drawing(run, step)
        loss = run.losses[: len(w)]
        ends = np.array([0, 3, np.nan])  # nan lifts the pen, so that one mark holds many lines
        early = np.outer(w[:-1][:8], ends) + b[:-1][:8, None]
        line(plane, w[-1], b[-1], lw=3, label=_("descent"))
        plane.plot(
            np.tile(ends, len(early)), early.flat, c=FIT, alpha=0.3, lw=1, label=_("first lines")
        )
        path(above, w, b)
        above.plot(best.slopes[0], best.intercept, zorder=5, label=_("best w and b"), **STAR)
        above.plot(w[-1], b[-1], "o", ms=11, color=FIT, mec="white", zorder=6)
        losses.axvline(step, color=FAINT, lw=1)
        losses.plot(loss, color=FIT)
        dot(losses, len(loss) - 1, loss[-1])
        if loss[-1] > TOP:
            plane.text(2.95, 3, _("the line flies off"), color=FIT, ha="right")
        return _verdict(run, rate)

    return move


@shown
def faster_descent() -> Lab:
    """Speed descent up by standardising x, by using mini-batches, and by adding momentum."""
    controls = {
        "rate": rate_slider(_("learning rate η"), 0.1),
        "standardise": widgets.Checkbox(False, description=_("standardise x"), indent=False),
        "batch_size": notched_slider(_("batch size"), 100, [1, 5, 10, 20, 50, 100]),
        "momentum": slider(_("momentum β"), 0, 0, 0.95, 0.05),
    }
    description = _(
        "Left: the path of gradient descent across the rings of equal loss, which standardising "
        "makes round. Right: how far the loss is above its least value at each step, on a log axis."
    )
    return Lab(controls, _faster_descent, description)


def _faster_descent(figure: Figure) -> Move:
    above, losses = figure.subplots(1, 2)
    raw, y = synthetic_line()
    versions = {}
    for standardise, x in [(False, raw), (True, (raw - raw.mean()) / raw.std())]:
        contours(above, x, y, (-12, 22), (-2, 22))
        rings = above.collections[-1]
        rings.remove()  # each move puts back the rings that it needs
        versions[standardise] = x, rings, least_squares(x, y)
    above.set(aspect="equal", title=_("The rounder the bowl, the better"))
    losses.set(
        xlim=(-5, STEPS),
        yscale="log",
        ylim=(1e-10, 1e4),
        yticks=[1e-9, 1e-6, 1e-3, 1, 1e3],
        xlabel=_("step"),
    )
    losses.set(ylabel=_("J minus its least value"), title=_("The steeper the fall, the faster"))

    def move(rate: float, standardise: bool, batch_size: int, momentum: float) -> str:
        rate = as_shown(rate)
        x, rings, best = versions[standardise]
        descend = partial(gradient_descent, x, y, rate, max_steps=STEPS, momentum=momentum)
        run = full = descend()
        if batch_size < len(y):
            run = descend(batch_size=batch_size, seed=0)
        least, (b, w) = np.mean(best.residuals**2), _worth_drawing(run, STEPS)
        above.add_collection(rings, autolim=False)
        path(above, w, b, ms=3, lw=1, label=_("descent"))
        above.plot(best.slopes[0], best.intercept, zorder=5, label=_("best w and b"), **STAR)
        losses.plot(np.maximum(run.losses - least, 1e-12), color=FIT, lw=1.6)
        if run is full:
            return _verdict(run, rate)
        return _batch_verdict(run, full, least)

    return move


def _worth_drawing(run: Descent, steps: int) -> np.ndarray:
    """b and w up to this step. A diverging path is cut as it leaves, or it would blot the panel."""
    gone = np.flatnonzero((run.losses > TOP) & (run.status == "diverged"))
    return run.path[: min([steps, *gone[:1]]) + 1].T


def _verdict(run: Descent, rate: float) -> str:
    """What a full-batch run did, in words."""
    # Past three quarters of the limit, a step overshoots the valley by over half of its distance.
    zigzags = rate > 0.75 * run.largest_safe_rate
    if run.status == "diverged" and not np.isclose(rate, run.largest_safe_rate):
        sentence = _("Diverged: each step overshoots by more than the last.")
    elif zigzags and run.status == "converged":
        sentence = _("Zig-zagging: it overshoots, but arrives in {steps} steps.")
    elif zigzags:
        sentence = _("Zig-zagging: still bouncing from side to side after {steps:,} steps.")
    elif run.status == "converged":
        sentence = _("Converged in {steps} steps.") if run.steps > 1 else _("Converged in 1 step.")
    else:
        sentence = _("Too slow: still not there after {steps:,} steps.")
    safe = _("The largest safe rate is {limit}.").format(limit=number(run.largest_safe_rate, 4))
    return f"{sentence.format(steps=run.steps)} {safe}"


def _batch_verdict(run: Descent, full: Descent, least: float) -> str:
    """What a mini-batch run did. The full-batch run tells slowness from the batches' jitter."""
    excess, full_excess = (np.mean(each.losses[-100:]) - least for each in (run, full))
    if run.status == "diverged":
        sentence = _("Diverged: the steps grow without end.")
    elif full.status == "max_steps" and excess / 2 < full_excess < 2 * excess:
        sentence = _("Too slow: still not there after {steps:,} steps.").format(steps=STEPS)
    elif excess > least:
        sentence = _("Thrown about: each batch knocks it far from the bottom.")
    else:
        sentence = _("Hovering: mini-batches stay near the bottom and never settle.")
    safe = _("The largest safe full-batch rate is {limit}.").format(
        limit=number(run.largest_safe_rate, 4)
    )
    return f"{sentence} {safe}"
