"""Marks and labels that several labs share."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from linreg_helpers.drawing.plots import bowl
from linreg_helpers.drawing.style import FIT, INK
from linreg_helpers.language import _

# The lessons' three points. Their best line has w = 3/2 and b = 2/3, and its E is 1/6.
TINY_X, TINY_Y = np.array([1.0, 2.0, 3.0]), np.array([2.0, 4.0, 5.0])
STAR: dict[str, Any] = {"marker": "*", "ms": 17, "ls": "", "color": INK, "mec": "white"}


def tiny_error(w: Any, b: Any) -> Any:
    """E on the three points. Either w or b may be an array."""
    return sum((y - w * x - b) ** 2 for x, y in zip(TINY_X, TINY_Y, strict=True))


def bell(values: np.ndarray, sigma: float) -> np.ndarray:
    """The Gaussian density with mean 0 and spread sigma."""
    return np.exp(-0.5 * (values / sigma) ** 2) / (sigma * np.sqrt(2 * np.pi))


def dot(ax: Axes, x: float, y: float, **style: Any) -> None:
    """Where we are now. Above or below the panel, it becomes an arrowhead at the edge."""
    low, high = ax.get_ylim()
    marker = "^" if y > high else "v" if y < low else "o"
    look: dict[str, Any] = {
        "marker": marker,
        "ms": 11,
        "ls": "",
        "color": FIT,
        "mec": "white",
        "zorder": 6,
    }
    left, right = ax.get_xlim()
    ax.plot(x, np.clip(y, low, high), clip_on=not left <= x <= right, **look | style)


def contours(
    ax: Axes, x: np.ndarray, y: np.ndarray, w: tuple[float, float], b: tuple[float, float]
) -> None:
    """The bowl from above, with its axes named."""
    bowl(ax, x, y, w, b)
    ax.set(xlabel=_("slope w"), ylabel=_("intercept b"))


def exact(value: float) -> str:
    """A number with at most four decimals, written without its trailing zeros."""
    return number(value, 4).rstrip("0").rstrip(".")


def number(value: float, decimals: int = 2) -> str:
    """A number for a sentence, with a true minus sign and never "−0.00"."""
    return f"{value:z.{decimals}f}".replace("-", "−")
