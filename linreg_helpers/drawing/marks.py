"""What a lab draws, as plain data in the units of its axes. Sizes are in pixels."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from linreg_helpers.drawing.colours import DATA, FIT, INK

MOST_DOTS = 5000


def _polygon(corners: int, first: float, dent: float = 1) -> np.ndarray:
    turns = np.radians(first + np.arange(corners) * 360 / corners)
    return np.c_[np.cos(turns), np.sin(turns)] * np.where(np.arange(corners) % 2, dent, 1)[:, None]


# The corners of each shape of dot but the round one, "o", under matplotlib's names for them.
SHAPES = {
    "*": _polygon(10, 90, dent=0.42),
    "^": _polygon(3, 90),
    "v": _polygon(3, 270),
    "s": _polygon(4, 45),
    "D": _polygon(4, 0),
}


@dataclass(frozen=True, eq=False)
class Mark:
    """Joined points, separate dots, a filled outline, or words. A NaN in x lifts the pen."""

    kind: Literal["line", "dots", "area", "text"]
    x: np.ndarray
    y: np.ndarray
    colour: str
    size: float  # a line's width, a dot's diameter, or the height of the letters
    alpha: float = 1
    dashed: bool = False
    shape: str = "o"
    text: str = ""
    label: str = ""  # its name in the key


def _mark(kind: Any, x: ArrayLike, y: ArrayLike, *style: Any, **more: Any) -> Mark:
    """In a table of coordinates, each row is a stroke of its own."""
    across, up = np.broadcast_arrays(np.asarray(x, float), np.asarray(y, float))
    if across.ndim == 2:
        lifts = np.full((len(across), 1), np.nan)
        across, up = np.hstack([across, lifts]), np.hstack([up, lifts])
    return Mark(kind, across.ravel(), up.ravel(), *style, **more)


def line(x: ArrayLike, y: ArrayLike, colour: str = FIT, size: float = 2.5, **style: Any) -> Mark:
    return _mark("line", x, y, colour, size, **style)


def dots(x: ArrayLike, y: ArrayLike, colour: str = DATA, size: float = 11, **style: Any) -> Mark:
    return _mark("dots", x, y, colour, size, **style)


def area(x: ArrayLike, y: ArrayLike, colour: str, alpha: float = 0.4, **style: Any) -> Mark:
    return _mark("area", x, y, colour, 1, alpha, **style)


def text(x: float, y: float, words: str, colour: str = INK) -> Mark:
    """Words, centred on a spot."""
    return _mark("text", x, y, colour, 14, text=words)


def sticks(x: ArrayLike, low: ArrayLike, high: ArrayLike, colour: str, **style: Any) -> Mark:
    """An upright stick at each x."""
    x, low, high = np.broadcast_arrays(x, low, high)
    return line(np.c_[x, x], np.c_[low, high], colour, **style)


def boxes(left: Any, right: Any, low: Any, high: Any, colour: str, **style: Any) -> Mark:
    """Rectangles, such as the bars of a histogram."""
    left, right, low, high = np.broadcast_arrays(left, right, low, high)
    return area(np.c_[left, right, right, left], np.c_[low, low, high, high], colour, **style)


def star(x: float, y: float, colour: str = INK, label: str = "") -> Mark:
    return dots(x, y, colour, 20, shape="*", label=label)


def handle(x: ArrayLike, y: ArrayLike, colour: str = FIT, label: str = "") -> list[Mark]:
    """A dot with a halo, which says that it can be dragged."""
    return [dots(x, y, colour, 30, alpha=0.25), dots(x, y, colour, 13, label=label)]


def cloud(x: ArrayLike, y: ArrayLike, colour: str = DATA, **style: Any) -> Mark:
    """Data: large dots when there are few, small and see-through when there are many.

    Past MOST_DOTS, a fixed random sample stands for the rest: it looks the same and draws quickly.
    """
    x, y = np.asarray(x), np.asarray(y)
    if len(x) > MOST_DOTS:
        sample = np.random.default_rng(0).choice(len(x), MOST_DOTS, replace=False)
        extremes = [x.argmin(), x.argmax(), y.argmin(), y.argmax()]  # the ones worth seeing
        x, y = (values[np.r_[sample, extremes]] for values in (x, y))
    size, alpha = (11, 1.0) if len(x) < 30 else (6, 0.6)
    return dots(x, y, colour, size, alpha=alpha, **style)
