"""The loss of a line as ground: rings on a map of w and b, or a bowl seen from the side."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linreg_helpers.drawing import marks
from linreg_helpers.drawing.colours import DATA, FAINT, INK
from linreg_helpers.drawing.controls import Slider, Values, slider
from linreg_helpers.drawing.lab import Drag, Panel
from linreg_helpers.drawing.marks import Mark
from linreg_helpers.fit.least_squares import least_squares
from linreg_helpers.language import _

Range = tuple[float, float]


@dataclass(frozen=True)
class Bowl:
    """J = least + (gap in slope × spread of x)² + (gap in height at the mean of x)²."""

    w: float  # the best line
    b: float
    least: float
    mean: float  # of x
    spread: float

    @classmethod
    def of(cls, x: ArrayLike, y: ArrayLike) -> "Bowl":
        fit, x = least_squares(x, y), np.asarray(x, float).ravel()
        least = np.mean(fit.residuals**2)
        return cls(*map(float, (fit.slopes[0], fit.intercept, least, x.mean(), x.std())))

    def loss(self, w: Any, b: Any) -> Any:
        """J. Either w or b may be an array."""
        tilt = w - self.w
        return self.least + (tilt * self.spread) ** 2 + (b - self.b + tilt * self.mean) ** 2

    def around(self, radius: Any, angle: Any) -> tuple[Any, Any]:
        """w and b on the ring where J is least + radius²."""
        tilt = radius * np.cos(angle) / self.spread
        return self.w + tilt, self.b + radius * np.sin(angle) - tilt * self.mean

    def rings(self, w: Range, b: Range, points: int = 181) -> Mark:
        """Rings of equal loss, enough of them to fill a map with these limits."""
        furthest = np.sqrt(self.loss(*np.meshgrid(w, b)).max() - self.least)
        radii = furthest * np.geomspace(0.02, 0.8, 10)[:, None]
        return marks.line(*self.around(radii, np.linspace(0, 2 * np.pi, points)), FAINT, 1.2)

    def map(self, title: str, w: Range, b: Range, width: int, **more: Any) -> Panel:
        """The bowl from above, with a star at its bottom."""
        fixed = [self.rings(w, b), marks.star(self.w, self.b, label=_("best w and b"))]
        return Panel(title, _("slope w"), _("intercept b"), w, b, width, fixed, **more)


@dataclass(frozen=True)
class SideView:
    """A bowl standing on its map, as high as the loss `rim`, seen from any direction."""

    bowl: Bowl
    w: Range
    b: Range
    rim: float
    height: str  # the name of the upright axis

    @staticmethod
    def controls(turn: int) -> dict[str, Slider]:
        return {
            "turn": slider(_("turn (°)"), turn, -180, 180, 5),
            "tilt": slider(_("look down (°)"), 25, 0, 90, 5),
        }

    @staticmethod
    def panel(title: str, width: int) -> Panel:
        def grab(values: Values, x0: float, y0: float) -> Drag:
            turn, tilt = values["turn"], values["tilt"]
            return lambda x, y: {
                "turn": (turn + 60 * (x - x0) + 180) % 360 - 180,
                "tilt": tilt - 60 * (y - y0),
            }

        across = width / 170
        return Panel(title, "", "", (-across, across), (-1.6, 1.6), width, grab=grab, bare=True)

    def seen(self, w: Any, b: Any, loss: Any, turn: float, tilt: float) -> tuple[Any, Any]:
        """Where spots appear on the page. The floor is a square from −1 to 1."""
        east = (2 * np.asarray(w) - sum(self.w)) / np.ptp(self.w)
        north = (2 * np.asarray(b) - sum(self.b)) / np.ptp(self.b)
        up = 1.65 * np.asarray(loss) / self.rim - 0.8
        turn, tilt = np.radians(turn), np.radians(tilt)
        away = east * np.sin(turn) + north * np.cos(turn)
        across = east * np.cos(turn) - north * np.sin(turn)
        return 1.6 * across, away * np.sin(tilt) + up * np.cos(tilt)

    def on_it(self, w: Any, b: Any, turn: float, tilt: float) -> tuple[Any, Any]:
        return self.seen(w, b, self.bowl.loss(w, b), turn, tilt)

    def marks(self, turn: float, tilt: float) -> list[Mark]:
        bowl, eye = self.bowl, (turn, tilt)
        radii = np.sqrt(self.rim - bowl.least) * np.linspace(0, 1, 9)
        angles = np.linspace(0, 2 * np.pi, 49)
        rings = self.on_it(*bowl.around(radii[2:, None], angles), *eye)
        ribs = self.on_it(*bowl.around(radii, angles[:-1:4, None]), *eye)
        (w0, w1), (b0, b1) = self.w, self.b
        corners = np.array([w0, w1, w1, w0]), np.array([b0, b0, b1, b1])
        # Names go on the near edges of the floor, and the upright axis on its leftmost corner.
        near_w, near_b = np.sign(np.sin(np.radians(turn))), np.sign(np.cos(np.radians(turn)))
        middle_w, middle_b = (w0 + w1) / 2, (b0 + b1) / 2
        post = [side[self.seen(*corners, 0, *eye)[0].argmin()] for side in corners]
        names = [
            (_("slope w"), middle_w, middle_b - 0.66 * (near_b or 1) * (b1 - b0), 0),
            (_("intercept b"), middle_w - 0.66 * (near_w or 1) * (w1 - w0), middle_b, 0),
            (self.height, post[0], post[1], 1.08 * self.rim),
        ]
        return [
            marks.area(*self.seen(*corners, 0, *eye), FAINT, 0.15),
            marks.line(*self.seen(post[0], post[1], [0, self.rim], *eye), INK, 1.2),
            marks.area(rings[0][-1], rings[1][-1], DATA, 0.08),
            marks.line(*rings, DATA, 1, alpha=0.55),
            marks.line(*ribs, DATA, 1, alpha=0.35),
            marks.star(*self.on_it(bowl.w, bowl.b, *eye)),
            *(marks.text(*self.seen(w, b, up, *eye), name) for name, w, b, up in names),
        ]
