"""What several lessons' labs and exercises share: the three points, and the bell."""

import math
from typing import Any

import numpy as np

from linreg_helpers.drawing.bowl import Bowl
from linreg_helpers.drawing.controls import Slider, Values, slider
from linreg_helpers.drawing.lab import Panel
from linreg_helpers.language import _

# Their best line has w = 3/2 and b = 2/3, and its E is 1/6.
THREE_X, THREE_Y = np.array([1.0, 2.0, 3.0]), np.array([2.0, 4.0, 5.0])
STAR = 10  # its radius, in pixels


def three_point_error(w: Any, b: Any) -> Any:
    """E on the three points. Either w or b may be an array."""
    return sum((y - w * x - b) ** 2 for x, y in zip(THREE_X, THREE_Y, strict=True))


def three_point_map(title: str, width: int) -> Panel:
    """A drag that comes onto the star lands on it exactly, which no finger could do unaided."""
    bowl = Bowl.of(THREE_X, THREE_Y)

    def drag(w: float, b: float) -> Values:
        on_the_star = math.dist(panel.pixels(w, b), panel.pixels(bowl.w, bowl.b)) < STAR
        return {"w": bowl.w, "b": bowl.b} if on_the_star else {"w": w, "b": b}

    panel = bowl.map(title, (-0.1, 3.1), (-2.2, 3.2), width, grab=lambda values, w, b: drag)
    return panel


def line_sliders() -> dict[str, Slider]:
    """They stop at the bottom, and at the best b for the starting w."""
    return {
        "w": slider(_("slope w"), 1, 0, 3, 0.05, at=[1, 1.5]),
        "b": slider(_("intercept b"), 0, -2, 3, 0.05, at=[2 / 3, 5 / 3]),
    }


def bell(gap: Any, sigma: float) -> Any:
    """The Gaussian density with mean 0 and spread sigma."""
    return np.exp(-(gap**2) / (2 * sigma**2)) / (sigma * np.sqrt(2 * np.pi))


def exact(value: float) -> str:
    """A number with at most four decimals, written without its trailing zeros."""
    return number(value, 4).rstrip("0").rstrip(".")


def number(value: float, decimals: int = 2) -> str:
    """A number for a sentence, with a true minus sign and never "−0.00"."""
    return f"{value:z.{decimals}f}".replace("-", "−")
