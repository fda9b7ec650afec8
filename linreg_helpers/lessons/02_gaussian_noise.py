"""Lesson 2: Gaussian noise."""

from typing import Any

import numpy as np

from linreg_helpers.checks.coded import Code
from linreg_helpers.checks.plain import Choice, Number
from linreg_helpers.checks.trials import arguments
from linreg_helpers.datasets import synthetic_line
from linreg_helpers.drawing import marks
from linreg_helpers.drawing.colours import DATA, INK, RESIDUAL, TRUTH
from linreg_helpers.drawing.controls import slider
from linreg_helpers.drawing.lab import Lab, Panel, View
from linreg_helpers.fit.wording import fixed
from linreg_helpers.language import _
from linreg_helpers.lessons.common import bell


def _bell(gap: Any, sigma: float) -> Any:
    return np.exp(-(gap**2) / (2 * sigma**2)) / (sigma * np.sqrt(2 * np.pi))


def bells() -> Lab:
    """Widen and narrow the bells that stand on the true line, until they suit the noise."""
    x, y = synthetic_line()
    noise, ends = y - (5 * x + 9), np.array([0, 3.1])
    plane = Panel(
        _("The same bell stands at every x"),
        "x",
        "y",
        xlim=(0, 3.1),
        ylim=(3, 30),
        width=480,
        fixed=[marks.cloud(x, y), marks.line(ends, 5 * ends + 9, TRUTH, label=_("true line"))],
        grab=lambda values, x, y: lambda x, y: {"sigma": abs(y - (5 * x + 9)) / 2},
    )
    heights, edges = np.histogram(noise, np.arange(-4, 4.1, 0.5), density=True)
    pile = Panel(
        _("A good σ hugs the noise"),
        _("noise ε"),
        _("density"),
        xlim=(-6.5, 6.5),
        ylim=(0, 1.05),
        width=320,
        fixed=[marks.boxes(edges[:-1], edges[1:], 0, heights, DATA, alpha=0.45)],
    )

    def move(sigma: float) -> View:
        offsets = np.linspace(-3.5, 3.5, 57) * sigma
        density, outside = bell(offsets, sigma), abs(noise) > 2 * sigma
        corners, places = ends[[0, 1, 1, 0]], np.array([[0.4], [1.3], [2.2]])
        band = 5 * corners + 9 + 2 * sigma * np.array([-1, -1, 1, 1])
        on_plane = [
            marks.area(corners, band, TRUTH, 0.13, label=_("±2σ band")),
            marks.area(places + 0.8 * density, 5 * places + 9 + offsets, RESIDUAL, 0.5),
            marks.dots(x[outside], y[outside], INK, 10, shape="D", label=_("outside the band")),
            *marks.handle(0.1, 9.5 + 2 * sigma, TRUTH),
        ]
        on_pile = [marks.line(offsets, density, RESIDUAL, 3.5, label=_("bell of spread σ"))]
        sentence = _("The band holds {count} of the 100 points. The bell's peak density is {peak}.")
        return View(
            [on_plane, on_pile], sentence.format(count=sum(~outside), peak=fixed(density.max()))
        )

    description = _(
        "Left: 100 points round the true line, with three bells standing on it and a band two σ "
        "either side. Right: a histogram of the noise under the same bell."
    )
    controls = {"sigma": slider(_("spread σ"), 2, 0.2, 3, 0.1)}
    return Lab(controls, [plane, pile], move, description, _("Drag the edge of the green band."))


LABS = [bells]


def exercises() -> dict[str, Any]:
    return {
        "noise-or-residual": Number(
            1.5,
            {
                0.5: _("That is the noise: the gap from the true line. A residual uses our line."),
                18: _("That is our prediction. Subtract it from the measured value."),
            },
        ),
        "tall-bell": Choice(
            "c",
            {
                "a": _(
                    "A narrower bell of the same height would have less area, "
                    "and the area must be 1."
                ),
                "b": _(
                    "The height is not a probability. Only the area is, so the height can pass 1."
                ),
                "c": _("A tenth of the width needs ten times the height, to keep the area at 1."),
            },
        ),
        "strip-area": Number(
            0.0242,
            {
                0.242: _("That is the density. Multiply it by the width of the range."),
                0.0121: _("The range reaches 0.05 on each side, so it is 0.1 wide."),
                2.42: _(
                    "That is a percentage, or a division by the width. A probability is at most 1."
                ),
            },
            tolerance=0.02,
        ),
        "point-density": Code(
            lambda x, y, w, b, sigma: _bell(y - w * x - b, sigma),
            arguments("x", "y", "w", "b", "sigma"),
            {
                lambda x, y, w, b, sigma: _bell(y, sigma): _(
                    "That bell is centred on zero. Give it the gap between y and the line."
                ),
                lambda x, y, w, b, sigma: _bell(w * x + b, sigma): _(
                    "That is the bell at the prediction. Give it y minus the prediction."
                ),
                lambda x, y, w, b, sigma: _bell(y - w * x + b, sigma): _(
                    "b has the wrong sign. Subtract the whole prediction: y - (w * x + b)."
                ),
            },
            tolerance=4e-4,  # allows 3.14 for π
        ),
        "which-assumption": Choice(
            "b",
            {
                "a": _(
                    "The rich miss both above and below, "
                    "so the line can still run through the middle."
                ),
                "b": _("The spread grows with income. You will see this in real data in lesson 9."),
                "c": _(
                    "Nothing here says that one household's gap depends on another's. "
                    "Look at their sizes."
                ),
            },
        ),
    }
