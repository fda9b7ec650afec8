"""The marks that figures are made of. Each function draws on the axes that it is given."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cbook import normalize_kwargs
from matplotlib.lines import Line2D
from matplotlib.patheffects import withStroke
from numpy.typing import ArrayLike

from linreg_helpers.drawing.figures import figure
from linreg_helpers.drawing.style import DATA, EXTRA, FAINT, FIT, INK, RESIDUAL, TRUTH
from linreg_helpers.fit.least_squares import least_squares

__all__ = [
    "band", "bowl", "curve", "figure", "fitted", "line", "mark", "path", "points",
    "residual_plot", "residuals",
    "DATA", "EXTRA", "FAINT", "FIT", "INK", "RESIDUAL", "TRUTH",
]  # fmt: skip

MOST_DOTS = 5000


def points(ax: Axes, x: ArrayLike, y: ArrayLike, **style: Any) -> None:
    """Data, as dots: large when there are few, small and see-through when there are many.

    Past MOST_DOTS, a fixed random sample stands for the rest: it looks the same and draws quickly.
    """
    x, y = np.asarray(x), np.asarray(y)
    if len(x) > MOST_DOTS:
        sample = np.random.default_rng(0).choice(len(x), MOST_DOTS, replace=False)
        extremes = [x.argmin(), x.argmax(), y.argmin(), y.argmax()]  # the ones worth seeing
        x, y = (values[np.r_[sample, extremes]] for values in (x, y))
    size, alpha = (60, 1.0) if len(x) < 30 else (20, 0.6)
    ax.scatter(x, y, **_or(style, color=DATA, s=size, alpha=alpha, linewidth=0, zorder=3))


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
    halo = [withStroke(linewidth=4, foreground="white")]  # keeps the words clear of other lines
    ax.annotate(text, (x, y), offset, textcoords="offset points", path_effects=halo, zorder=6)


def bowl(
    ax: Axes, x: ArrayLike, y: ArrayLike, w: tuple[float, float], b: tuple[float, float]
) -> None:
    """Rings of equal loss, with w across and b up, over the given ranges of w and b."""
    x, y = np.asarray(x), np.asarray(y)
    slopes, intercepts = np.meshgrid(np.linspace(*w, 160), np.linspace(*b, 160))
    loss = np.mean((slopes[..., None] * x + intercepts[..., None] - y) ** 2, axis=-1)
    levels = loss.min() + np.ptp(loss) * np.geomspace(4e-4, 1, 11)
    ax.contour(slopes, intercepts, loss, levels, colors=FAINT, linewidths=1)
    ax.set(xlim=w, ylim=b)


def path(ax: Axes, w: ArrayLike, b: ArrayLike, **style: Any) -> None:
    """The lines that a descent visited, as joined dots on a `bowl`."""
    ax.plot(w, b, **_or(style, color=FIT, marker="o", markersize=4, linewidth=1.4))


def _or(style: dict[str, Any], **usual: Any) -> dict[str, Any]:
    """The style that was asked for, with the usual one filling its gaps."""
    return usual | normalize_kwargs(style, Line2D)  # so that `lw` overrides `linewidth`
