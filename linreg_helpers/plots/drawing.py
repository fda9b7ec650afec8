"""The marks that figures are made of. Each function draws on the axes that it is given."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .style import DATA, FAINT, FIT, INK, RESIDUAL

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
    few = len(x) < 30
    look = {"color": DATA, "s": 60 if few else 20, "alpha": 1 if few else 0.6, "lw": 0, "zorder": 3}
    ax.scatter(x, y, **look | style)


def line(ax: Axes, w: float, b: float, **style: Any) -> None:
    """The line y = wx + b, right across the axes."""
    ends = np.array(ax.get_xlim())
    ax.plot(ends, w * ends + b, scalex=False, **{"color": FIT, "zorder": 4} | style)


def curve(ax: Axes, f: Callable[[Any], Any], low: float, high: float, **style: Any) -> None:
    """The graph of f, which is called on one number at a time, from low to high."""
    inputs = np.linspace(low, high, 401)
    ax.plot(inputs, [f(value) for value in inputs], **{"color": INK} | style)


def residuals(ax: Axes, x: ArrayLike, y: ArrayLike, predicted: ArrayLike, **style: Any) -> None:
    """An upright stick from each prediction to its point."""
    ax.vlines(x, predicted, y, **{"color": RESIDUAL, "lw": 3} | style)


def mark(ax: Axes, x: float, y: float, text: str = "", **style: Any) -> None:
    """One spot worth looking at, with a few words beside it."""
    ax.plot(x, y, **{"marker": "o", "ms": 9, "ls": "", "color": FIT, "zorder": 5} | style)
    ax.annotate(text, (x, y), xytext=(9, 9), textcoords="offset points", zorder=6)


def bowl(
    ax: Axes, x: ArrayLike, y: ArrayLike, w: tuple[float, float], b: tuple[float, float]
) -> None:
    """Rings of equal loss, with w across and b up, over the given ranges of w and b."""
    slopes, intercepts = np.meshgrid(np.linspace(*w, 160), np.linspace(*b, 160))
    loss = np.mean((slopes[..., None] * x + intercepts[..., None] - y) ** 2, axis=-1)
    levels = loss.min() + np.ptp(loss) * np.geomspace(4e-4, 1, 11)
    ax.contour(slopes, intercepts, loss, levels, colors=FAINT, linewidths=1)
    ax.set(xlim=w, ylim=b)


def path(ax: Axes, w: ArrayLike, b: ArrayLike, **style: Any) -> None:
    """The lines that a descent visited, as joined dots on a `bowl`."""
    ax.plot(w, b, **{"color": FIT, "marker": "o", "ms": 4, "lw": 1.4} | style)
