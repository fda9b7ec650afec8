"""Lesson 1: Fitting a line."""

from typing import Any

import numpy as np

from linreg_helpers.checks import slips
from linreg_helpers.checks.coded import Code
from linreg_helpers.checks.plain import Choice, Number
from linreg_helpers.checks.trials import arguments
from linreg_helpers.drawing import marks
from linreg_helpers.drawing.colours import INK, RESIDUAL
from linreg_helpers.drawing.controls import Values
from linreg_helpers.drawing.lab import Drag, Lab, Panel, View
from linreg_helpers.drawing.marks import Mark
from linreg_helpers.fit.wording import short
from linreg_helpers.language import _
from linreg_helpers.lessons.common import (
    THREE_X,
    THREE_Y,
    line_sliders,
    three_point_error,
    three_point_map,
)

HANDLES = np.array([0.0, 3.5])  # where the line has a dot to take hold of


def _line_panel(title: str, width: int, xlim: tuple[float, float]) -> Panel:
    """The three points, among which a line can be turned by its ends or slid by its middle."""

    def grab(values: Values, x0: float, y0: float) -> Drag:
        w, b = values["w"], values["b"]
        far, heights = HANDLES[1], w * HANDLES + b
        match panel.nearest(HANDLES, heights, x0, y0):
            case 0:
                return lambda x, y: {"w": (heights[1] - y) / far, "b": y}
            case 1:
                return lambda x, y: {"w": (y - b) / far}
        return lambda x, y: {"b": b + (y - y0) - w * (x - x0)}

    panel = Panel(title, "x", "y", xlim, (-0.6, 6.8), width, grab=grab)
    return panel


def _line_marks(panel: Panel, w: float, b: float) -> list[Mark]:
    return [
        marks.sticks(THREE_X, w * THREE_X + b, THREE_Y, RESIDUAL, size=3.5, label=_("residual")),
        panel.straight(w, b, label=_("your line")),
        marks.dots(THREE_X, THREE_Y, label=_("data")),
        *marks.handle(HANDLES, w * HANDLES + b),
    ]


def squares() -> Lab:
    """Move a line among three points, and make the squares on its residuals small."""
    # 30 pixels to each unit, both across and up, so that a square looks square.
    plane = _line_panel(_("Each residual is the side of a square"), 496, (-4.5, 9.5))
    least = three_point_error(1.5, 2 / 3)
    bar = Panel(
        _("E is their total area"),
        _("the three squares, stacked"),
        _("loss E"),
        xlim=(-1, 1),
        ylim=(0, 12),
        width=304,
        xticks=[],
    )

    def move(w: float, b: float) -> View:
        residuals = THREE_Y - w * THREE_X - b
        totals = np.r_[0, np.cumsum(residuals**2)]
        on_plane, on_bar = [], []
        for k, shade in enumerate([0.7, 0.45, 0.2]):
            x, y, r = THREE_X[k], THREE_Y[k], residuals[k]
            on_plane.append(marks.boxes(x, x - r, y, y - r, RESIDUAL, alpha=shade))
            on_bar.append(marks.boxes(-0.5, 0.5, totals[k], totals[k + 1], RESIDUAL, alpha=shade))
        on_bar += [
            bar.straight(0, least, INK, size=1.5, dashed=True, label=_("least possible E")),
            bar.dot(0, totals[-1]),
        ]
        verdict = (
            _("No line does better.")
            if np.isclose(totals[-1], least, rtol=1e-9)
            else _("The least possible is {least}.").format(least=short(least))
        )
        areas = " + ".join(map(short, residuals**2))
        sentence = _("E = {areas} = {total}. {verdict}")
        return View(
            [on_plane + _line_marks(plane, w, b), on_bar],
            sentence.format(areas=areas, total=short(totals[-1]), verdict=verdict),
        )

    description = _(
        "Left: three points, a line, and a square drawn on each residual. Right: the three areas "
        "stacked into one bar, E, with a dashed line at the least possible E."
    )
    hint = _("Drag an orange dot to turn the line, or anywhere else to slide it.")
    return Lab(line_sliders(), [plane, bar], move, description, hint)


def map_of_lines() -> Lab:
    """Drag one spot across the rings of equal loss, and see which line it stands for."""
    above = three_point_map(_("One spot on the map…"), 400)
    plane = _line_panel(_("…is one whole line"), 400, (-0.4, 4))

    def move(w: float, b: float) -> View:
        sentence = _("This spot is the line with w = {w} and b = {b}. Its loss is E = {loss}.")
        return View(
            [marks.handle(w, b), _line_marks(plane, w, b)],
            sentence.format(w=short(w), b=short(b), loss=short(three_point_error(w, b))),
        )

    description = _(
        "Left: a map with w across and b up, on which oval rings of equal loss close in on a star. "
        "Right: the three points, and the line that the chosen spot on the map stands for."
    )
    hint = _("Drag the spot on the map, or drag the line.")
    return Lab(line_sliders(), [above, plane], move, description, hint)


LABS = [squares, map_of_lines]


def exercises() -> dict[str, Any]:
    return {
        "predict-a-penguin": Number(
            4700,
            {
                10500: _("That is w times x. Now add the intercept."),
                16300: _("The intercept is negative, so adding it lowers the prediction."),
                4.7: _("That is in kilograms. Give it in grams."),
            },
        ),
        "residuals-cancel": Choice(
            "b",
            {
                "a": _(
                    "A perfect line does score zero, but so does one that misses by +100 and −100."
                ),
                "b": _(
                    "Misses in opposite directions cancel, so the plain sum is no use as a score."
                ),
                "c": _(
                    "Many lines score zero, and some are terrible. "
                    "Think of misses of +100 and −100."
                ),
            },
        ),
        "loss-by-hand": Number(
            22,
            {
                22 / 3: slips.mean_for_sum(),
                8: _("That is the sum of the residuals. Square each one first."),
                64: _("You added the residuals and then squared. Square each one first."),
                9: _("The intercept has been left out. Each prediction is wx + b."),
                2: _("The intercept is −1, so each prediction is x − 1."),
            },
        ),
        "absolute-loss": Code(
            lambda x, y, w, b: np.mean(np.abs(y - w * x - b)),
            arguments("x", "y", "w", "b"),
            {
                lambda x, y, w, b: np.abs(np.mean(y - w * x - b)): _(
                    "Drop the signs before taking the mean, or the residuals cancel."
                ),
                lambda x, y, w, b: np.mean(y - w * x - b): _(
                    "The residuals still have their signs. Use np.abs."
                ),
                lambda x, y, w, b: np.mean(np.abs(y - w * x + b)): _(
                    "b has the wrong sign. Subtract the whole prediction: y - (w * x + b)."
                ),
                lambda x, y, w, b: np.mean((y - w * x - b) ** 2): _(
                    "That is J, with squares. Use the sizes of the residuals."
                ),
            },
        ),
        "grid-size": Number(
            100**5,
            {
                500: _(
                    "Every value of one number is tried with every value of the others, "
                    "so multiply."
                ),
                100 ^ 5: slips.caret(),
                1e8: _("That covers the four slopes. The intercept needs its 100 values too."),
            },
        ),
    }
