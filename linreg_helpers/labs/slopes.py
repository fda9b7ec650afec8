"""Labs about slopes of curves: lessons 00 and 04."""

import numpy as np
from matplotlib.figure import Figure

from linreg_helpers.drawing.plots import line
from linreg_helpers.drawing.style import DATA, EXTRA, FIT, INK, RESIDUAL
from linreg_helpers.labs.controls import slider
from linreg_helpers.labs.live import Lab, shown
from linreg_helpers.labs.marks import STAR, TINY_X, TINY_Y, contours, dot, exact, number, tiny_error
from linreg_helpers.labs.picture import Move
from linreg_helpers.language import _


@shown
def tangent() -> Lab:
    """Slide along f(u) = u², and shrink the nudge until rise over run is the tangent's slope."""
    controls = {
        "u": slider(_("position u"), 1, -3, 3, 0.1),
        "h": slider(_("nudge h"), 1.5, 0.01, 2, 0.01),
    }
    description = _(
        "Left: the curve u squared, its tangent at u, and a dashed line through the curve at u and "
        "u + h. Right: the dashed line's slope, which meets the tangent's slope as h shrinks."
    )
    return Lab(controls, _tangent, description)


def _tangent(figure: Figure) -> Move:
    graph, slopes = figure.subplots(1, 2, width_ratios=[3, 2])
    us = np.linspace(-4, 5.2, 100)
    graph.plot(us, us**2, color=INK)
    graph.set(xlim=(-4, 5.2), ylim=(-3, 16), xlabel="u", ylabel="f(u) = u²")
    graph.set_title(_("The dashed line swings onto the tangent"))
    slopes.set(
        xlim=(0, 2.1), ylim=(-7, 9), yticks=range(-6, 9, 2), xlabel=_("nudge h"), ylabel=_("slope")
    )
    slopes.set_title(_("The gap closes as h shrinks"))

    def move(u: float, h: float) -> str:
        rise = (u + h) ** 2 - u**2
        line(graph, 2 * u, -(u**2), label=_("tangent at u"))
        line(
            graph,
            rise / h,
            u**2 - rise / h * u,
            color=DATA,
            ls="--",
            label=_("through u and u + h"),
        )
        graph.plot(
            [u, u + h, u + h], [u**2, u**2, u**2 + rise], color=EXTRA, label=_("run and rise")
        )
        dot(graph, u + h, u**2 + rise, color=DATA)
        dot(graph, u, u**2)
        line(slopes, 0, 2 * u)
        line(slopes, 1, 2 * u, color=DATA, ls="--")
        dot(slopes, h, rise / h, color=DATA)
        return _("Rise ÷ run = {rise} ÷ {run} = {ratio}. The tangent's slope is {slope}.").format(
            rise=exact(rise), run=exact(h), ratio=exact(rise / h), slope=exact(2 * u)
        )

    return move


@shown
def slices() -> Lab:
    """Cut the bowl of E along w and along b. Each cut's slope is a partial derivative."""
    controls = {
        "w": slider(_("slope w"), 1, 0, 3, 0.05),
        "b": slider(_("intercept b"), 0, -2, 3, 0.05),
    }
    description = _(
        "Left: rings of equal E, crossed by one cut along w and one along b. Middle and right: E "
        "along each cut is a parabola, with its tangent drawn at the chosen w and b."
    )
    return Lab(controls, _slices, description)


def _slices(figure: Figure) -> Move:
    above, along_w, along_b = figure.subplots(1, 3)
    ws, bs = np.linspace(0, 3, 60), np.linspace(-2, 3, 60)
    contours(above, TINY_X, TINY_Y, (0, 3), (-2, 3))
    above.plot(1.5, 2 / 3, label=_("least E"), **STAR)
    above.set_title(_("Two cuts through the bowl"))
    along_w.set(xlim=(0, 3), ylim=(-3, 40), xlabel=_("slope w"), ylabel=_("loss E"))
    along_w.set_title(_("Hold b: E's slope is ∂E/∂w"))
    along_b.set(xlim=(-2, 3), ylim=(-3, 40), xlabel=_("intercept b"), ylabel=_("loss E"))
    along_b.set_title(_("Hold w: E's slope is ∂E/∂b"))

    def move(w: float, b: float) -> str:
        residuals, error = TINY_Y - w * TINY_X - b, tiny_error(w, b)
        by_w, by_b = round(-2 * residuals @ TINY_X, 6), round(-2 * residuals.sum(), 6)
        above.plot([0, 3], [b, b], color=DATA, label=_("cut along w"))
        above.plot([w, w], [-2, 3], color=RESIDUAL, label=_("cut along b"))
        dot(above, w, b)
        along_w.plot(ws, tiny_error(ws, b), color=DATA)
        along_b.plot(bs, tiny_error(w, bs), color=RESIDUAL)
        for ax, here, tilt in [(along_w, w, by_w), (along_b, b, by_b)]:
            line(ax, tilt, error - tilt * here, color=FIT, ls="--")
            dot(ax, here, error)
        above.plot([], [], color=FIT, ls="--", label=_("tangent"))
        w_advice = {-1: _("Downhill: raise w."), 0: _("Level along w."), 1: _("Downhill: lower w.")}
        b_advice = {-1: _("Downhill: raise b."), 0: _("Level along b."), 1: _("Downhill: lower b.")}
        return _("∂E/∂w = {w}. {w_advice} ∂E/∂b = {b}. {b_advice}").format(
            w=number(by_w),
            b=number(by_b),
            w_advice=w_advice[np.sign(by_w)],
            b_advice=b_advice[np.sign(by_b)],
        )

    return move
