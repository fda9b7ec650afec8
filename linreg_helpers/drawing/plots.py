"""What the lessons' figures are made of. Each function draws on the axes that it is given."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.cbook import normalize_kwargs
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from matplotlib.patheffects import withStroke
from numpy.typing import ArrayLike

from linreg_helpers.drawing import marks
from linreg_helpers.drawing.bowl import Bowl
from linreg_helpers.drawing.colours import DATA, EXTRA, FAINT, FIT, INK, RESIDUAL, TRUTH
from linreg_helpers.drawing.figures import figure
from linreg_helpers.fit.least_squares import least_squares

__all__ = [
    "band", "bowl", "curve", "figure", "fitted", "line", "mark", "path", "points",
    "residual_plot", "residuals",
    "DATA", "EXTRA", "FAINT", "FIT", "INK", "RESIDUAL", "TRUTH",
]  # fmt: skip


POINTS = 0.72  # in a pixel
HALO = [withStroke(linewidth=4, foreground="white")]  # keeps words clear of other lines


def points(ax: Axes, x: ArrayLike, y: ArrayLike, **style: Any) -> None:
    """Data, as dots. Past 5,000 of them, a fixed sample stands for the rest."""
    dots = marks.cloud(x, y)
    usual = {"color": DATA, "s": (POINTS * dots.size) ** 2, "alpha": dots.alpha}
    ax.scatter(dots.x, dots.y, **_or(style, **usual, linewidth=0, zorder=3))


def line(ax: Axes, w: float, b: float, **style: Any) -> None:
    """The line y = wx + b, right across the axes."""
    ends = np.array(ax.get_xlim())
    ax.plot(ends, w * ends + b, scalex=False, **_or(style, color=FIT, zorder=4))


def fitted(ax: Axes, x: ArrayLike, y: ArrayLike) -> None:
    """The least squares line, drawn only as far as the data reach."""
    ends = [np.min(x), np.max(x)]
    ax.plot(ends, least_squares(x, y).predict(ends), color=FIT, zorder=4)


def residual_plot(ax: Axes, x: ArrayLike, y: ArrayLike) -> None:
    """The residuals of the least squares fit against its predictions."""
    fit = least_squares(x, y)
    points(ax, fit.predict(x), fit.residuals, color=RESIDUAL)
    ax.axhline(0, color=FIT)


def band(ax: Axes, x: ArrayLike, low: ArrayLike, high: ArrayLike, **style: Any) -> None:
    """The region between two curves."""
    ax.fill_between(x, low, high, **_or(style, color=FIT, alpha=0.18, linewidth=0, zorder=4))


def curve(ax: Axes, f: Callable[[Any], Any], low: float, high: float, **style: Any) -> None:
    """The graph of f, which is called on one number at a time, from low to high."""
    inputs = np.linspace(low, high, 401)
    ax.plot(inputs, [f(value) for value in inputs], **_or(style, color=INK))


def residuals(ax: Axes, x: ArrayLike, y: ArrayLike, predicted: ArrayLike, **style: Any) -> None:
    """An upright stick from each prediction to its point."""
    ax.vlines(x, predicted, y, **_or(style, color=RESIDUAL, linewidth=3))


def mark(ax: Axes, x: float, y: float, text: str = "", below: bool = False, **style: Any) -> None:
    """One spot worth looking at, with a few words beside it."""
    ax.plot(x, y, **_or(style, marker="o", markersize=9, linestyle="", color=FIT, zorder=5))
    offset = (10, -19 if below else 10)
    ax.annotate(text, (x, y), offset, textcoords="offset points", path_effects=HALO, zorder=6)


def bowl(
    ax: Axes, x: ArrayLike, y: ArrayLike, w: tuple[float, float], b: tuple[float, float]
) -> None:
    """Rings of equal loss, with w across and b up, over the given ranges of w and b."""
    draw(ax, Bowl.of(x, y).rings(w, b))
    ax.set(xlim=w, ylim=b)


def path(ax: Axes, w: ArrayLike, b: ArrayLike, **style: Any) -> None:
    """The lines that a descent visited, as joined dots on a `bowl`."""
    ax.plot(w, b, **_or(style, color=FIT, marker="o", markersize=4, linewidth=1.4))


def draw(ax: Axes, mark: marks.Mark, empty: bool = False) -> Artist:
    """A lab's mark, as svg.py draws it. An `empty` one is a sample for a key."""
    x, y = (mark.x[:0], mark.y[:0]) if empty else (mark.x, mark.y)
    size = POINTS * mark.size
    look: dict[str, Any] = {"color": mark.colour, "alpha": mark.alpha, "label": mark.label}
    if mark.kind == "text":
        look |= {"ha": "center", "va": "center", "size": size, "path_effects": HALO}
        return ax.text(x[0], y[0], mark.text, parse_math=False, clip_on=True, **look)
    if mark.kind == "area":
        outlines = np.split(np.c_[x, y], np.flatnonzero(np.isnan(x)))
        shapes = [Polygon(part[~np.isnan(part[:, 0])], zorder=2, **look) for part in outlines]
        return [ax.add_artist(shape) for shape in shapes][0]
    if mark.kind == "line":
        look |= {"linewidth": size, "linestyle": "--" if mark.dashed else "-"}
    else:
        corners = marks.SHAPES.get(mark.shape)
        shape = "o" if corners is None else np.vstack([corners, corners[:1]])
        look |= {"marker": shape, "markersize": size, "markeredgewidth": 0, "linestyle": ""}
    return ax.plot(x, y, **look)[0]


def _or(style: dict[str, Any], **usual: Any) -> dict[str, Any]:
    """The style that was asked for, with the usual one filling its gaps."""
    return usual | normalize_kwargs(style, Line2D)  # so that `lw` overrides `linewidth`
