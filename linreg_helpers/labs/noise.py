"""Labs about Gaussian noise and likelihood: lessons 02 and 03."""

import numpy as np
from matplotlib.figure import Figure

from linreg_helpers.datasets import synthetic_line
from linreg_helpers.drawing.plots import line, points, residuals
from linreg_helpers.drawing.style import DATA, INK, RESIDUAL, TRUTH
from linreg_helpers.labs.controls import slider
from linreg_helpers.labs.live import Lab, shown
from linreg_helpers.labs.marks import TINY_X, TINY_Y, bell, dot, number, tiny_error
from linreg_helpers.labs.picture import Move
from linreg_helpers.language import _


@shown
def bells() -> Lab:
    """Widen and narrow the bells that stand on the true line, until they suit the noise."""
    description = _(
        "Left: 100 points round the true line, with three bells standing on it and a band two σ "
        "either side. Right: a histogram of the noise under the same bell."
    )
    return Lab({"sigma": slider(_("spread σ"), 2, 0.2, 3, 0.1)}, _bells, description)


def _bells(figure: Figure) -> Move:
    plane, pile = figure.subplots(1, 2, width_ratios=[3, 2])
    x, y = synthetic_line()
    noise, ends = y - (5 * x + 9), np.array([0, 3.1])
    plane.set(xlim=ends, ylim=(3, 30), xlabel="x", ylabel="y")
    plane.set_title(_("The same bell stands at every x"))
    points(plane, x, y)
    line(plane, 5, 9, color=TRUTH, label=_("true line"))
    pile.hist(noise, np.arange(-4, 4.1, 0.5), density=True, color=DATA, alpha=0.6, ec="white")
    pile.set(
        xlim=(-6.5, 6.5),
        xticks=range(-6, 7, 3),
        ylim=(0, 1.05),
        xlabel=_("noise ε"),
        ylabel=_("density"),
    )
    pile.set_title(_("A good σ hugs the noise"))

    def move(sigma: float) -> str:
        offsets = np.linspace(-3.5, 3.5, 71) * sigma
        heights, outside = bell(offsets, sigma), abs(noise) > 2 * sigma
        band = np.r_[5 * ends + 9 - 2 * sigma, 5 * ends[::-1] + 9 + 2 * sigma]
        plane.fill(
            np.r_[ends, ends[::-1]], band, color=TRUTH, alpha=0.13, lw=0, label=_("±2σ band")
        )
        for at in (0.4, 1.3, 2.2):
            plane.fill(
                at + 0.8 * heights, 5 * at + 9 + offsets, fc=(RESIDUAL, 0.4), ec=RESIDUAL, lw=1.5
            )
        pile.plot(offsets, heights, color=RESIDUAL, lw=3, label=_("bell of spread σ"))
        plane.plot(x[outside], y[outside], "o", mfc="none", color=INK, label=_("outside the band"))
        return _(
            "The band holds {count} of the 100 points. The bell's peak density is {peak}."
        ).format(count=np.sum(~outside), peak=number(heights.max()))

    return move


@shown
def likelihood() -> Lab:
    """Tilt the line, and see the likelihood, its log and E agree on the best slope."""
    controls = {
        "w": slider(_("slope w"), 1, 0.5, 2.5, 0.05),
        "sigma": slider(_("spread σ"), 1, 0.5, 2, 0.1),
    }
    description = _(
        "A line through three points, then three curves against its slope w. The likelihood and "
        "its log are highest, and the loss E is lowest, at the same slope: w = 1.5."
    )
    return Lab(controls, _likelihood, description)


def _likelihood(figure: Figure) -> Move:
    plane, product, logged, error = figure.subplots(1, 4)
    b, ws = 2 / 3, np.linspace(0.5, 2.5, 81)
    plane.set(
        xlim=(0, 3.5),
        ylim=(0, 8.5),
        xticks=[1, 2, 3],
        xlabel="x",
        ylabel="y",
        title=_("One slope to choose"),
    )
    # L's peak changes 47-fold with σ, so it is drawn at one height, with its value written above.
    product.set(ylim=(0, 1.25), yticks=[0], ylabel=_("L, rescaled"), title=_("L peaks at 1.5"))
    logged.set(ylim=(-12, 0), yticks=[-12, -8, -4, 0], ylabel="log L", title=_("So does log L"))
    error.set(
        ylim=(-0.5, 15), yticks=[0, 5, 10, 15], ylabel=_("loss E"), title=_("E is least there")
    )
    error.plot(ws, tiny_error(ws, b), color=INK)
    for ax in (product, logged, error):
        ax.set(xlim=(0.4, 2.6), xticks=[0.5, 1.5, 2.5], xlabel=_("slope w"))
        best = ax.axvline(1.5, ymax=0.8 if ax is product else 1, color=TRUTH, ls=":")
    best.set_label(_("best slope"))

    def move(w: float, sigma: float) -> str:
        floor = -3 * np.log(sigma * np.sqrt(2 * np.pi))
        curve, here = (floor - tiny_error(slope, b) / (2 * sigma**2) for slope in (ws, w))
        line(plane, w, b, label=_("your line"))
        residuals(plane, TINY_X, TINY_Y, w * TINY_X + b, label=_("residual"))
        points(plane, TINY_X, TINY_Y, zorder=5)
        product.plot(ws, np.exp(curve - curve.max()), color=INK)
        product.text(1.5, 1.08, f"{np.exp(curve.max()):.3g}", ha="center")
        logged.plot(ws, curve, color=INK)
        dot(product, w, np.exp(here - curve.max()))
        dot(logged, w, here)
        dot(error, w, tiny_error(w, b))
        return _("L = {L:.3g}, log L = {log} and E = {E}. All three are best at w = 1.5.").format(
            L=np.exp(here), log=number(here), E=number(tiny_error(w, b))
        )

    return move
