"""What a lab is: controls, panels, and a function from the controls' values to marks.

    def slope() -> Lab:
        plane = Panel("A line", "x", "y", xlim=(0, 3), ylim=(0, 9), grab=sets(y="w"))

        def move(w: float) -> View:
            return View([[plane.straight(w, 0)]], f"The slope is {w}.")

        controls = {"w": slider("slope w", 1, 0, 9, 0.1)}
        return Lab(controls, [plane], move, "A line through the origin.")

None of this needs more than NumPy, so the same lab runs in a notebook and in a web page.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linreg_helpers.drawing import marks
from linreg_helpers.drawing.colours import FIT
from linreg_helpers.drawing.controls import Control, Values
from linreg_helpers.drawing.marks import Mark

WIDTH, HEIGHT = 800, 300  # of a row of panels, in pixels
MARGINS = (62, 32, 14, 46)  # left, top, right and bottom: room for the title and the axes
REACH = 24  # a press this many pixels from a spot takes hold of it

Drag = Callable[[float, float], Values]  # from the pointer's x and y to the values that change
Grab = Callable[[Values, float, float], Drag]  # called at a press, to decide what is being held


@dataclass(frozen=True, eq=False)
class Panel:
    """A pair of axes that never change, and the `fixed` marks that are drawn on them once."""

    title: str
    xlabel: str
    ylabel: str
    xlim: tuple[float, float]
    ylim: tuple[float, float]
    width: int = WIDTH
    fixed: list[Mark] = field(default_factory=list)
    grab: Grab | None = None
    log: bool = False  # whether the upright axis is a log scale
    xticks: Sequence[float] | None = None
    yticks: Sequence[float] | None = None
    bare: bool = False  # no axes at all

    @property
    def box(self) -> tuple[int, int, int, int]:
        """The left, top, width and height of the part inside the axes, in pixels."""
        left, top, right, bottom = (4, MARGINS[1], 4, 4) if self.bare else MARGINS
        low, high = self.ylim
        if self.log or not -100 < low < low + 0.5 < high < 1000:  # the ticks have more digits
            left += 20
        return left, top, self.width - left - right, HEIGHT - top - bottom

    def pixels(self, x: ArrayLike, y: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        """How far spots are from the box's left side, and from its top."""
        (left, right), (low, high), up = self.xlim, self.ylim, np.asarray(y)
        if self.log:
            low, high, up = np.log(low), np.log(high), np.log(np.maximum(up, 1e-300))
        _left, _top, width, height = self.box
        across = np.subtract(x, left) * (width / (right - left))
        return across, (high - up) * (height / (high - low))

    def spot(self, across: float, down: float) -> tuple[float, float]:
        """The x and y at these fractions of the way across and down the box."""
        (left, right), (low, high) = self.xlim, self.ylim
        y = high * (low / high) ** down if self.log else high - down * (high - low)
        return left + across * (right - left), y

    def holds(self, x: float, y: float) -> bool:
        return self.xlim[0] <= x <= self.xlim[1] and self.ylim[0] <= y <= self.ylim[1]

    def nearest(self, xs: ArrayLike, ys: ArrayLike, x: float, y: float) -> int | None:
        """Which of these spots a press at (x, y) takes hold of, if any."""
        (across, down), (left, top) = self.pixels(xs, ys), self.pixels(x, y)
        gaps = np.hypot(across - left, down - top)
        return int(gaps.argmin()) if gaps.min() <= REACH else None

    def straight(self, w: ArrayLike, b: ArrayLike, colour: str = FIT, **style: Any) -> Mark:
        """The line y = wx + b right across the panel, or one for each of many w and b."""
        heights = np.multiply.outer(w, self.xlim) + np.asarray(b)[..., None]
        return marks.line(self.xlim, heights, colour, **style)

    def dot(self, x: float, y: float, colour: str = FIT, **style: Any) -> Mark:
        """Where we are now. Above or below the panel, it becomes an arrowhead at the edge."""
        if self.ylim[0] <= y <= self.ylim[1]:
            return marks.dots(x, y, colour, 13, **style)
        down, shape = (0.04, "^") if y > self.ylim[1] else (0.96, "v")
        return marks.dots(x, self.spot(0, down)[1], colour, 18, shape=shape, **style)


@dataclass(frozen=True)
class View:
    """What a lab shows for one set of values."""

    marks: Sequence[Sequence[Mark]]  # for each panel, from the back to the front
    sentence: str
    finished: bool = False  # there is nothing more for the play button to show


@dataclass(frozen=True)
class Lab:
    controls: Mapping[str, Control]
    panels: Sequence[Panel]
    move: Callable[..., View]  # is given the values by name
    description: str  # the picture in words, for readers who cannot see it
    hint: str = ""  # what can be dragged
    play: str = ""  # the name of a slider that gets a play button
    memory: Values = field(default_factory=dict)  # values that only a drag or a button changes


def sets(x: str = "", y: str = "") -> Grab:
    """The usual grab: the pointer's x and y become the values with these names."""

    def drag(across: float, up: float) -> Values:
        return {name: value for name, value in [(x, across), (y, up)] if name}

    return lambda values, across, up: drag
