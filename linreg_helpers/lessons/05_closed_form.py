"""Lesson 5: The closed form."""

from typing import Any

import numpy as np

from linreg_helpers.checks import slips
from linreg_helpers.checks.coded import Code
from linreg_helpers.checks.formulas import Algebra
from linreg_helpers.checks.plain import Choice, Number
from linreg_helpers.checks.trials import arguments
from linreg_helpers.drawing import marks
from linreg_helpers.drawing.colours import EXTRA, INK, RESIDUAL
from linreg_helpers.drawing.controls import Button, Control, Values, slider
from linreg_helpers.drawing.lab import Drag, Lab, Panel, View
from linreg_helpers.fit.least_squares import least_squares
from linreg_helpers.fit.wording import fixed
from linreg_helpers.language import _

MOST_POINTS = 60


def move_a_point() -> Lab:
    """Drag, add and remove points, and see how hard each one pulls on the best line."""
    xs = np.arange(1.0, 9.0)
    ys = xs + 1 + np.array([0.5, -0.8, 0.7, -0.4, -0.4, 0.7, -0.8, 0.5])
    # The sliders hold the chosen point. The `others` are remembered as pairs.
    first = {"x": 4.5, "y": 9, "others": tuple(zip(xs, ys, strict=True))}

    def every_point(values: Values) -> list[tuple[float, float]]:
        return [*values["others"], (values["x"], values["y"])]

    def choosing_last(points: list[tuple[float, float]]) -> Values:
        return {"x": points[-1][0], "y": points[-1][1], "others": tuple(points[:-1])}

    def grab(values: Values, x0: float, y0: float) -> Drag:
        rest, (x1, y1) = every_point(values), (x0, y0)
        held = plane.nearest([x for x, y in rest], [y for x, y in rest], x0, y0)
        if held is not None:
            x1, y1 = rest.pop(held)
        rest = rest[-(MOST_POINTS - 1) :]

        def drag(x: float, y: float) -> Values:
            stays = plane.holds(x, y) or not rest
            return choosing_last([*rest, (x1 + x - x0, y1 + y - y0)] if stays else rest)

        return drag

    title = _("A point far out along x can swing the whole line")
    plane = Panel(title, "x", "y", (-0.4, 15.4), (-0.9, 16.9), grab=grab)

    def move(x: float, y: float, others: tuple[tuple[float, float], ...]) -> View:
        all_x, all_y = np.transpose([*others, (x, y)])
        shown = [marks.dots(all_x[:-1], all_y[:-1])]
        if np.ptp(all_x) == 0:
            sentence = _("Every point has the same x, so no slope is better than another.")
        else:
            b, w = least_squares(all_x, all_y).coefficients
            shown += [
                marks.sticks(x, w * x + b, y, RESIDUAL),
                plane.straight(w, b, size=3.5, label=_("best line")),
            ]
            sentence = _("The best line has w = {w} and b = {b}.").format(w=fixed(w), b=fixed(b))
        if len(set(all_x[:-1])) > 1:
            b, w = least_squares(all_x[:-1], all_y[:-1]).coefficients
            label = _("without the chosen point")
            shown.append(plane.straight(w, b, INK, size=1.5, dashed=True, label=label))
            without = _("Without the chosen point, w = {w} and b = {b}.")
            sentence += " " + without.format(w=fixed(w), b=fixed(b))
        shown += [
            *marks.handle(x, y, EXTRA, label=_("chosen point")),
            marks.dots(all_x.mean(), all_y.mean(), INK, 12, shape="D", label=_("point of means")),
        ]
        return View([shown], sentence)

    controls: dict[str, Control] = {
        "x": slider(_("the point's x"), 4.5, 0, 15, 0.1),
        "y": slider(_("the point's y"), 9, 0, 16, 0.1),
        "add": Button(
            _("Add a point"), lambda v: choosing_last([*every_point(v), (12, 4)][-MOST_POINTS:])
        ),
        "remove": Button(
            _("Remove this point"), lambda v: choosing_last([*v["others"]] or every_point(v))
        ),
        "again": Button(_("Start again"), lambda values: first),
    }
    description = _(
        "Points near a line, one of which is chosen and can be moved. The best line for all of "
        "them passes through their point of means. The best line without the chosen point is "
        "dashed."
    )
    hint = _("Drag any point. Press an empty spot to add one, or drag one off to remove it.")
    return Lab(controls, [plane], move, description, hint, memory={"others": first["others"]})


LABS = [move_a_point]


def exercises() -> dict[str, Any]:
    return {
        "intercept-by-hand": Number(
            -2,
            {
                22: _("The slope times the mean of x is subtracted, not added."),
                -26: _("The two means are swapped. Start from the mean of y."),
            },
        ),
        "slope-by-hand": Number(
            20 / 14,
            {
                14 / 20: _("The fraction is upside down. The variance of x goes underneath."),
                20: _("That is the top. Divide it by the bottom."),
                20 / 42: _("You divided only the top by m. Divide both, or neither."),
                1.6: _("That joins the two end points. The middle point has a say too."),
            },
        ),
        "bottom-is-zero": Choice(
            "b",
            {
                "a": _("Try x = −1, 0, 1. The mean is zero, but the squares add up to 2."),
                "b": _(
                    "The points then stand in one upright stack, "
                    "and no slope is better than another."
                ),
                "c": _(
                    "There is no y in this sum, so it cannot know whether the points lie on a line."
                ),
            },
        ),
        "code-first-form": Code(
            lambda x, y: np.cov(x, y)[0, 1] / np.var(x, ddof=1),
            arguments("x", "y"),
            {
                lambda x, y: (x @ y - x.sum() * y.sum()) / (x @ x - x.sum() ** 2): _(
                    "The 1/m has been lost from the second term, on the top and on the bottom."
                ),
                lambda x, y: (x @ y - x.sum() * y.mean()) / (x @ x - x @ x / len(x)): _(
                    "The last term adds first and squares afterwards: np.sum(x) ** 2."
                ),
            },
        ),
        "pinned-intercept": Algebra(
            "ybar - xbar",
            _("Carry on until b stands alone on the left."),
            {
                "sum(y[i] - x[i])": slips.sum_of_constant(),
                "ybar + xbar": _("The minus sign in front of x has been lost."),
            },
            unknown="b",
            where=("r[i] = y[i] - x[i] - b", "E = sum(r[i]^2)"),
        ),
        "line-factors-out": Algebra(
            "w*sum(x[i]^2) - sum(x[i]*y[i]) + b*sum(x[i]) = 0",
            _("Move both w and b out of their sums."),
            {
                "w*sum(x[i]^2) - sum(x[i]*y[i]) + m*b*sum(x[i]) = 0": _(
                    "No m appears. b multiplies each xᵢ, so it is a shared factor and not a "
                    "constant added m times."
                ),
                "w*sum(x[i]^2) - sum(x[i]*y[i]) + m*b = 0": _(
                    "The last sum has lost its xᵢ. Only b moves out."
                ),
                "w*sum(x[i])^2 - sum(x[i]*y[i]) + b*sum(x[i]) = 0": _(
                    "The square belongs inside the sum: square each xᵢ first, and add afterwards."
                ),
            },
            given="sum(w*x[i]^2) - sum(x[i]*y[i]) + sum(b*x[i]) = 0",
            outside=("w", "b"),
        ),
        "line-multiply-out": Algebra(
            "w*sum(x[i]^2) + ybar*sum(x[i]) - w*xbar*sum(x[i]) = sum(x[i]*y[i])",
            _("Multiply out the bracket."),
            {
                "w*sum(x[i]^2) + ybar*sum(x[i]) + w*xbar*sum(x[i]) = sum(x[i]*y[i])": _(
                    "The minus sign inside the bracket has been lost."
                ),
                "w*sum(x[i]^2) + ybar - w*xbar*sum(x[i]) = sum(x[i]*y[i])": _(
                    "The sum multiplies both terms in the bracket, the first as well."
                ),
                "w*sum(x[i]^2) + ybar*sum(x[i]) - w*xbar = sum(x[i]*y[i])": _(
                    "The sum multiplies both terms in the bracket, the second as well."
                ),
            },
            given="w*sum(x[i]^2) + (ybar - w*xbar)*sum(x[i]) = sum(x[i]*y[i])",
        ),
        "line-bottom": Algebra(
            "sum((x[i] - xbar)^2)",
            _("Write it as one sum, with the gap from the mean in it."),
            {
                "sum(x[i] - xbar)^2": _(
                    "The square belongs inside the sum: square each gap first, and add afterwards."
                ),
                "sum((x[i] - xbar)*(y[i] - ybar))": _("That is the top. Change each y to an x."),
                "sum((x[i] - xbar)^2)/m": slips.mean_for_sum(),
            },
            given="sum(x[i]^2) - sum(x[i])^2/m",
        ),
    }
