"""Lesson 4: Partial derivatives."""

from typing import Any

import numpy as np

from linreg_helpers.checks import slips
from linreg_helpers.checks.coded import Code
from linreg_helpers.checks.formulas import Algebra
from linreg_helpers.checks.plain import Choice, Number
from linreg_helpers.checks.trials import arguments
from linreg_helpers.language import _


def _gradient(x: Any, y: Any, w: float, b: float) -> np.ndarray:
    residuals = y - w * x - b
    return -2 * np.array([np.mean(x * residuals), np.mean(residuals)])


def exercises() -> dict[str, Any]:
    line = ("x", "y", "w", "b")
    no_diff = _("Carry on until no diff is left.")
    return {
        "downhill": Choice(
            "a",
            {
                "a": _("The slope is negative, so E falls as b rises."),
                "b": _("That is uphill. A negative slope means that E falls as b rises."),
                "c": _("−10 is how steep the ground is here. It does not say where the bottom is."),
            },
        ),
        "one-point-slope": Number(
            -24,
            {
                -6: slips.missing_x(),
                -12: slips.lost_two(),
                9: _("That is the squared residual. We want its slope."),
            },
        ),
        "derive-tilt": Algebra(
            "-2*sum(x[i]*(y[i] - w*x[i] - b))",
            no_diff,
            {
                "-2*sum(y[i] - w*x[i] - b)": slips.missing_x(),
                "2*sum(y[i] - w*x[i] - b)": _(
                    "That is the outside's slope alone. Multiply by the inside's slope, −xᵢ."
                ),
                "-sum(x[i]*(y[i] - w*x[i] - b))": slips.lost_two(),
                "-2*sum(x[i]*(y[i] - w*x[i] - b))/m": slips.mean_for_sum(),
                "-2*x[i]*sum(y[i] - w*x[i] - b)": _(
                    "xᵢ cannot move out of the sum: it is different in every term."
                ),
                "-2*x[i]*(y[i] - w*x[i] - b)": _(
                    "That is one point's slope. Add it up over all the points."
                ),
            },
            where=("r[i] = y[i] - w*x[i] - b", "E = sum(r[i]^2)"),
        ),
        "gradient-of-j": Code(
            _gradient,
            arguments(*line),
            {
                lambda x, y, w, b: _gradient(x, y, w, b)[[1, 1]]: slips.missing_x(),
                lambda x, y, w, b: _gradient(x, y, w, b)[::-1]: _(
                    "The two are swapped. Return the one for w first."
                ),
            },
        ),
        "curved-model": Algebra(
            "-2*sum(x[i]^2*(y[i] - w*x[i]^2))",
            no_diff,
            {
                "-2*sum(y[i] - w*x[i]^2)": _(
                    "The inside's slope is missing. When w goes up by 1, "
                    "the residual changes by −xᵢ²."
                ),
                "-2*sum(x[i]*(y[i] - w*x[i]^2))": _(
                    "Here w multiplies xᵢ², so the inside's slope is −xᵢ²."
                ),
                "-4*sum(w*x[i]*(y[i] - w*x[i]^2))": _(
                    "You moved x. The data stay still, and only w moves."
                ),
                "-sum(x[i]^2*(y[i] - w*x[i]^2))": slips.lost_two(),
            },
            where=("r[i] = y[i] - w*x[i]^2", "E = sum(r[i]^2)"),
        ),
    }
