"""Labs about fitting a line: lessons 01 and 05."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from linreg_helpers.drawing.plots import line, points, residuals
from linreg_helpers.drawing.style import DATA, EXTRA, INK, RESIDUAL
from linreg_helpers.fit.least_squares import least_squares
from linreg_helpers.labs.controls import slider
from linreg_helpers.labs.live import Lab, shown
from linreg_helpers.labs.marks import TINY_X, TINY_Y, dot, exact, number, tiny_error
from linreg_helpers.labs.picture import Move
from linreg_helpers.language import _


@shown
def squares() -> Lab:
    """Move a line among three points, and make the squares on its residuals small."""
    controls = {
        "w": slider(_("slope w"), 1, 0, 3, 0.05),
        "b": slider(_("intercept b"), 0, -2, 3, 0.05),
    }
    description = _(
        "Left: three points, a line, and a square drawn on each residual. Right: the three areas "
        "stacked into one bar, E, with a dashed line at the least possible E."
    )
    return Lab(controls, _squares, description)


def _squares(figure: Figure) -> Move:
    plane, bar = figure.subplots(1, 2, width_ratios=[5, 3])
    plane.set(xlim=(-3.5, 8.5), ylim=(0, 6.5), aspect="equal", xlabel="x", ylabel="y")
    plane.set_title(_("Each residual is the side of a square"))
    bar.set(xlim=(-1, 1), ylim=(0, 12), xticks=[], ylabel=_("loss E"))
    bar.set(title=_("E is their total area"), xlabel=_("the three squares, stacked"))
    least = tiny_error(1.5, 2 / 3)

    def move(w: float, b: float) -> str:
        predicted = w * TINY_X + b
        total, areas = 0.0, []
        for x, y, r, shade in zip(
            TINY_X, TINY_Y, TINY_Y - predicted, [0.75, 0.5, 0.25], strict=True
        ):
            look: dict[str, Any] = {"facecolor": (RESIDUAL, shade), "edgecolor": RESIDUAL}
            plane.add_artist(Rectangle((x, y), -r, -r, **look))  # away from the line
            bar.add_artist(Rectangle((-0.5, total), 1, r**2, **look))
            total += r**2
            areas.append(exact(r**2))
        points(plane, TINY_X, TINY_Y, label=_("data"), zorder=5)
        line(plane, w, b, label=_("your line"))
        residuals(plane, TINY_X, TINY_Y, predicted, label=_("residual"))
        line(bar, 0, least, color=INK, ls="--", lw=1.5, label=_("least possible E"))
        dot(bar, 0, total)
        return _("E = {areas} = {total}. The least possible is {least}.").format(
            areas=" + ".join(areas), total=exact(total), least=exact(least)
        )

    return move


@shown
def move_a_point() -> Lab:
    """Move one point of nine, and see how hard it pulls on the best line."""
    controls = {
        "x": slider(_("the point's x"), 4.5, 0, 15, 0.5),
        "y": slider(_("the point's y"), 5.5, 0, 16, 0.5),
    }
    description = _(
        "Eight fixed points near a line and a ninth that moves. The best line for all nine passes "
        "through their point of means. The best line for the eight is dashed."
    )
    return Lab(controls, _move_a_point, description)


def _move_a_point(figure: Figure) -> Move:
    ax = figure.subplots()
    xs = np.arange(1.0, 9.0)
    ys = xs + 1 + np.array([0.5, -0.8, 0.7, -0.4, -0.4, 0.7, -0.8, 0.5])
    without = least_squares(xs, ys)
    ax.set(xlim=(-0.4, 15.4), ylim=(-0.8, 16.8), xlabel="x", ylabel="y")
    ax.set_title(_("A point far out along x can swing the whole line"))
    points(ax, xs, ys)

    def move(x: float, y: float) -> str:
        all_x, all_y = np.append(xs, x), np.append(ys, y)
        fit = least_squares(all_x, all_y)
        w, b = fit.slopes[0], fit.intercept
        ax.plot([x, x], [y, w * x + b], color=RESIDUAL)
        dot(ax, x, y, color=EXTRA, mec=DATA, ms=16, label=_("your point"))
        line(ax, w, b, lw=3.5, label=_("fit with it"))
        line(
            ax,
            without.slopes[0],
            without.intercept,
            color=INK,
            lw=1.5,
            ls="--",
            label=_("fit without it"),
        )
        dot(ax, all_x.mean(), all_y.mean(), marker="P", color=INK, label=_("point of means"))
        return _("With your point, w = {w} and b = {b}. Without it, w = {w0} and b = {b0}.").format(
            w=number(w), b=number(b), w0=number(without.slopes[0]), b0=number(without.intercept)
        )

    return move
