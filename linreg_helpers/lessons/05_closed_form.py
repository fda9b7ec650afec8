"""Lesson 5: The closed form."""

from typing import Any

import numpy as np

from linreg_helpers.checks import slips
from linreg_helpers.checks.coded import Code
from linreg_helpers.checks.families import (
    Family,
    Move,
    added,
    choice,
    dotted,
    family,
    formula,
    line_families,
    listed,
    lists,
    number,
    points,
)
from linreg_helpers.checks.formulas import Algebra
from linreg_helpers.checks.plain import Choice
from linreg_helpers.checks.questions import Question, tidy
from linreg_helpers.checks.trials import arguments
from linreg_helpers.drawing import marks
from linreg_helpers.drawing.colours import EXTRA, INK, RESIDUAL
from linreg_helpers.drawing.controls import Button, Control, Values, slider
from linreg_helpers.drawing.lab import Drag, Lab, Panel, View
from linreg_helpers.fit.least_squares import least_squares
from linreg_helpers.fit.wording import fixed
from linreg_helpers.language import _
from linreg_helpers.lessons import working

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

    title = _("How far can one point move the best line?")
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


def intercept_by_hand(xbar: int, ybar: int, w: int) -> Question:
    text = _(
        "Some data have `xbar = {xbar}` and `ybar = {ybar}`. The best slope is {w}. What is the "
        "best intercept?"
    )
    return number(
        text.format(xbar=xbar, ybar=ybar, w=w),
        ybar - w * xbar,
        {
            _("The slope times the mean of x is subtracted, not added."): ybar + w * xbar,
            _("The two means are swapped. Start from the mean of y."): xbar - w * ybar,
        },
        [
            ("b = ybar - w*xbar", _("the line passes through the point of means")),
            (f"= {ybar} - {w}*{xbar}", _("put in the numbers")),
            (f"= {ybar} - {w * xbar} = {ybar - w * xbar}", _("multiply first")),
        ],
    )


def slope_by_hand(x: tuple[int, ...], y: tuple[int, ...]) -> Question:
    dx, dy = ([value - sum(column) // 3 for value in column] for column in (x, y))
    top, bottom = int(np.dot(dx, dy)), int(np.dot(dx, dx))
    return number(
        _("Find the best slope for the points {points}.").format(points=points(x, y)),
        top / bottom,
        {
            _("The fraction is upside down. The variance of x goes underneath."): bottom
            / (top or 1),
            _("That is the top. Divide it by the bottom."): top,
            _("You divided only the top by m. Divide both, or neither."): top / bottom / 3,
            _("That joins the two end points. The middle point has a say too."): (y[2] - y[0])
            / (x[2] - x[0]),
            _("Subtract the means before you multiply."): int(np.dot(x, y)) / int(np.dot(x, x)),
        },
        [
            (f"xbar = ({added(x)})/3 = {sum(x) // 3}", _("the mean of x")),
            (f"ybar = ({added(y)})/3 = {sum(y) // 3}", _("the mean of y")),
            (
                "",
                _("Subtract the means. The gaps of `x` are {dx}. Those of `y` are {dy}.").format(
                    dx=listed(dx), dy=listed(dy)
                ),
            ),
            (f"{dotted(dx, dy)} = {top}", _("the top: multiply the gaps in pairs, and add")),
            (f"{added(dx, '{}^2')} = {bottom}", _("the bottom: square the gaps of x, and add")),
            (f"w = ({top})/{bottom} = {top / bottom}", _("the top divided by the bottom")),
        ],
        fair=sum(y) % 3 == 0,
    )


def slope_from_totals(m: int, xbar: int, ybar: int, bottom: int, w: float) -> Question:
    sx, sy, top = m * xbar, m * ybar, w * bottom
    xx, xy = bottom + sx * xbar, top + sx * ybar
    text = _(
        "For {m} points, `sum(x[i]) = {sx}`, `sum(y[i]) = {sy}`, `sum(x[i]^2) = {xx}` and "
        "`sum(x[i]*y[i]) = {xy}`. What is the best slope?"
    )
    lost_m = _("The 1/m has been lost from the second term, on the top and on the bottom.")
    return number(
        text.format(m=m, sx=sx, sy=sy, xx=xx, xy=xy),
        w,
        {
            lost_m: (xy - sx * sy) / ((xx - sx**2) or 1),
            _("The second term has been left out, on the top and on the bottom."): xy / xx,
            _("That is the top. Divide it by the bottom."): top,
        },
        [
            ("sum(x[i]*y[i]) - sum(x[i])*sum(y[i])/m", _("the top of the fraction")),
            (f"= {xy} - {sx}*{sy}/{m} = {top}", _("put in the numbers")),
            ("sum(x[i]^2) - sum(x[i])^2/m", _("the bottom of the fraction")),
            (f"= {xx} - {sx}^2/{m} = {bottom}", _("put in the numbers")),
            (f"w = ({top})/{bottom} = {w}", _("the top divided by the bottom")),
        ],
    )


def two_equations(w: int, b: int, xbar: int, spread: int) -> Question:
    """They are the two equations for two points, divided by m."""
    ybar, xx = w * xbar + b, xbar**2 + spread**2
    xy = w * xx + b * xbar
    text = _(
        "Setting both slopes of `E` to zero gives `{first}` and `{second}`. Get `b` from the "
        "first, and put it into the second. What is `w`?"
    )
    return number(
        text.format(first=f"{xbar}*w + b = {ybar}", second=f"{xx}*w + {xbar}*b = {xy}"),
        w,
        {
            _("That is b. We want w."): b,
            working.crossing_sides(): (xy - xbar * ybar) / (xx + xbar**2),
            working.half_a_bracket(): (xy - xbar * ybar) / (xx - xbar),
        },
        [
            (f"b = {ybar} - {xbar}*w", _("get b alone in the first equation")),
            (f"{xx}*w + {xbar}*({ybar} - {xbar}*w) = {xy}", _("replace b in the second")),
            (f"{xx}*w + {xbar * ybar} - {xbar**2}*w = {xy}", _("multiply out the bracket")),
            (f"{spread**2}*w + {xbar * ybar} = {xy}", _("collect like terms")),
            (f"{spread**2}*w = {xy - xbar * ybar}", _("subtract the number from both sides")),
            (f"w = {w}", _("divide both sides by the number in front of the unknown")),
        ],
    )


def no_best_slope(c: int, d: int, turn: int) -> Question:
    options = [
        (
            (c, c, c),
            (1, d, d + 2),
            _("The points stand in one upright stack, so the bottom of the fraction is zero."),
        ),
        (
            (-c, 0, c),
            (1, d, d + 2),
            _("The mean of x is zero, but its gaps are not, so the bottom is positive."),
        ),
        (
            (1, 2, c),
            (d, d, d),
            _("These lie on a flat line. Its slope is 0, and that is the one best slope."),
        ),
    ]
    replies = {points(x, y): reply for x, y, reply in options[turn:] + options[:turn]}
    return choice(_("Which set of points has no single best slope?"), -turn % 3, replies)


def pinned_intercept(k: int, sign: str) -> Question:
    r, other = f"y[i] {sign} {k}*x[i] - b", "+" if sign == "-" else "-"
    return formula(
        _(
            "A model's slope is fixed, and only `b` is free. Here `diff(E, b)` is set to zero. "
            "Solve for `b`. You may use xbar and ybar."
        ),
        _("Carry on until b stands alone on the left."),
        {
            slips.sum_of_constant(): f"sum(y[i] {sign} {k}*x[i])",
            _(
                "The sign in front of x has changed. It should stay as it was."
            ): f"ybar {other} {k}*xbar",
        },
        [
            (f"-2*sum({r}) = 0", ""),
            (f"sum({r}) = 0", _("divide both sides by −2")),
            (f"sum(y[i]) {sign} {k}*sum(x[i]) - m*b = 0", _("split the sum; b is added m times")),
            (f"m*b = sum(y[i]) {sign} {k}*sum(x[i])", _("add mb to both sides, and swap them")),
            (f"b = sum(y[i])/m {sign} {k}*sum(x[i])/m", _("divide both sides by m")),
            (f"b = ybar {sign} {k}*xbar", _("a sum divided by m is a mean")),
        ],
        unknown="b",
        where=(tidy(f"r[i] = {r}"), "E = sum(r[i]^2)"),
    )


def solving_moves(wrong: int, c: int) -> list[Move]:
    last = f"{c}" if wrong == 1 else f"{c}*x[i]"
    sign = "+" if wrong == 2 else "-"
    squares = "sum(x[i])^2" if wrong == 3 else "sum(x[i]^2)"
    rest = f"sum(x[i]*y[i]) {sign} sum({last})"
    moved = f"-w*{squares}" if wrong == 4 else f"w*{squares}"
    inside = _("The square belongs inside the sum: square each xᵢ first, and add afterwards.")
    return [
        (f"sum(x[i]*(y[i] - {c} - w*x[i])) = 0", "", ""),
        (
            f"sum(x[i]*y[i] - {last} - w*x[i]^2) = 0",
            _("multiply out the bracket"),
            working.half_a_bracket(),
        ),
        (f"{rest} - sum(w*x[i]^2) = 0", _("split the sum"), working.lost_minus()),
        (f"{rest} - w*{squares} = 0", _("move w out of its sum"), inside),
        (
            f"{rest} = {moved}",
            _("take the term with w to the other side"),
            working.crossing_sides(),
        ),
    ]


def families() -> dict[str, Family]:
    inputs = [(0, 1, 5), (1, 2, 6), (0, 4, 5), (1, 3, 8), (2, 3, 7), (0, 2, 7)]  # with whole means
    return {
        "two-equations": family(
            _("Two equations, two unknowns"),
            two_equations,
            w=range(-3, 6),
            b=range(-3, 7),
            xbar=[2, 3, 4],
            spread=[2, 3],
        ),
        "intercept-by-hand": family(
            _("The best intercept"),
            intercept_by_hand,
            xbar=range(2, 9),
            ybar=range(3, 21),
            w=[-3, -2, 2, 3, 4],
        ),
        "pinned-intercept": family(
            _("Solving for the intercept"), pinned_intercept, k=range(1, 10), sign="+-"
        ),
        **line_families("solving", _("Solving for the slope"), solving_moves, c=range(2, 9)),
        "slope-from-totals": family(
            _("The best slope from totals"),
            slope_from_totals,
            m=[4, 5, 10],
            xbar=[1, 2, 3],
            ybar=range(2, 7),
            bottom=[4, 8, 10],
            w=[-2, -1.5, -0.5, 0.5, 1.5, 2, 3],
        ),
        "slope-by-hand": family(
            _("The best slope from gaps"), slope_by_hand, x=inputs, y=lists(range(10), 3)
        ),
        "no-best-slope": family(
            _("When there is no best slope"),
            no_best_slope,
            c=range(3, 8),
            d=range(2, 7),
            turn=range(3),
        ),
    }


def exercises() -> dict[str, Any]:
    return {
        "intercept-by-hand": intercept_by_hand(4, 10, 3).exercise,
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
        "slope-by-hand": slope_by_hand((0, 1, 5), (1, 5, 9)).exercise,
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
        "pinned-intercept": pinned_intercept(1, "-").exercise,
    }
