"""Lesson 4: Partial derivatives."""

from typing import Any

import numpy as np

from linreg_helpers.checks import slips
from linreg_helpers.checks.coded import Code
from linreg_helpers.checks.formulas import Algebra
from linreg_helpers.checks.plain import Choice, Number
from linreg_helpers.checks.trials import arguments
from linreg_helpers.drawing import marks
from linreg_helpers.drawing.bowl import Bowl, SideView
from linreg_helpers.drawing.colours import EXTRA, FIT, INK, RESIDUAL
from linreg_helpers.drawing.lab import Lab, Panel, View, sets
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


def _gradient(x: Any, y: Any, w: float, b: float) -> np.ndarray:
    residuals = y - w * x - b
    return -2 * np.array([np.mean(x * residuals), np.mean(residuals)])


def bowl() -> Lab:
    """Turn the bowl of E in three dimensions, and see the two cuts through one spot on it."""
    ground, rim = Bowl.of(THREE_X, THREE_Y), 11 / 3
    view = SideView(ground, w=(-1.1, 4.1), b=(-4.9, 6.2), rim=rim, height=_("loss E"))
    side = view.panel(_("E is the height of the ground"), 480)
    above = three_point_map(_("The same bowl from above"), 320)
    ws, bs = np.linspace(*view.w, 161), np.linspace(*view.b, 161)

    def move(w: float, b: float, turn: float, tilt: float) -> View:
        on_side = view.marks(turn, tilt)
        for cut, colour in [((ws, b), EXTRA), ((w, bs), RESIDUAL)]:
            across, up = view.on_it(*cut, turn, tilt)
            inside = ground.loss(*cut) <= rim
            on_side.append(marks.line(across[inside], up[inside], colour, 3.5))
        loss = three_point_error(w, b)
        if loss <= 3 * rim:
            on_side.append(marks.dots(*view.on_it(w, b, turn, tilt), FIT, 13))
            sentence = _("At w = {w} and b = {b}, the height is E = {loss}.")
        else:
            sentence = _("At w = {w} and b = {b}, the height is E = {loss}: above the bowl's rim.")
        return View(
            [on_side, _cuts(w, b)], sentence.format(w=short(w), b=short(b), loss=short(loss))
        )

    description = _(
        "Left: the loss as a long, narrow bowl, with one U-shaped cut along w and one along b. "
        "Right: the same bowl from above, where the two cuts are straight lines that cross."
    )
    hint = _("Drag the bowl to turn it. Drag the spot on the map to move the cuts.")
    return Lab(line_sliders() | view.controls(25), [side, above], move, description, hint)


def slices() -> Lab:
    """Cut the bowl of E along w and along b. Each cut's slope is a partial derivative."""
    above = three_point_map(_("Two cuts through the bowl"), 268)
    ws, bs = np.linspace(*above.xlim, 50), np.linspace(*above.ylim, 50)
    along_w, along_b = (
        Panel(title, label, _("loss E"), limits, (-3, 40), 266, grab=sets(x=name))
        for title, label, limits, name in [
            (_("Hold b: the slope is ∂E/∂w"), _("slope w"), above.xlim, "w"),
            (_("Hold w: the slope is ∂E/∂b"), _("intercept b"), above.ylim, "b"),
        ]
    )

    def move(w: float, b: float) -> View:
        residuals, loss = THREE_Y - w * THREE_X - b, three_point_error(w, b)
        by_w, by_b = round(-2 * residuals @ THREE_X, 9), round(-2 * residuals.sum(), 9)
        on_w = [
            marks.line(ws, three_point_error(ws, b), EXTRA),
            along_w.straight(by_w, loss - by_w * w, INK, size=2, dashed=True, label=_("tangent")),
            along_w.dot(w, loss),
        ]
        on_b = [
            marks.line(bs, three_point_error(w, bs), RESIDUAL),
            along_b.straight(by_b, loss - by_b * b, INK, size=2, dashed=True),
            along_b.dot(b, loss),
        ]
        w_advice = {-1: _("Downhill: raise w."), 0: _("Level along w."), 1: _("Downhill: lower w.")}
        b_advice = {-1: _("Downhill: raise b."), 0: _("Level along b."), 1: _("Downhill: lower b.")}
        sentence = _("∂E/∂w = {w}. {w_advice} ∂E/∂b = {b}. {b_advice}").format(
            w=short(by_w),
            b=short(by_b),
            w_advice=w_advice[np.sign(by_w)],
            b_advice=b_advice[np.sign(by_b)],
        )
        if by_w == by_b == 0:
            sentence = _("∂E/∂w = 0 and ∂E/∂b = 0. Level in both directions: this is the bottom.")
        return View([_cuts(w, b), on_w, on_b], sentence)

    description = _(
        "Left: rings of equal E, crossed by one cut along w and one along b. Middle and right: E "
        "along each cut is a parabola, with its tangent drawn at the chosen w and b."
    )
    hint = _("Drag the spot on the map, or a dot along its cut.")
    return Lab(line_sliders(), [above, along_w, along_b], move, description, hint)


def _cuts(w: float, b: float) -> list[Mark]:
    return [
        marks.line([-1, 4], b, EXTRA, label=_("cut along w")),
        marks.line(w, [-3, 4], RESIDUAL, label=_("cut along b")),
        *marks.handle(w, b),
    ]


LABS = [bowl, slices]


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
