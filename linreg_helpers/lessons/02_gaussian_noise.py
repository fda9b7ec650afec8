"""Lesson 2: Gaussian noise."""

from typing import Any

import numpy as np

from linreg_helpers.checks.coded import Code
from linreg_helpers.checks.plain import Choice, Number
from linreg_helpers.checks.trials import arguments
from linreg_helpers.language import _


def _bell(gap: Any, sigma: float) -> Any:
    return np.exp(-(gap**2) / (2 * sigma**2)) / (sigma * np.sqrt(2 * np.pi))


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
