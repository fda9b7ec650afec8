"""Lesson 0: Start here."""

from typing import Any

import numpy as np

from linreg_helpers.checks import slips
from linreg_helpers.checks.coded import Code
from linreg_helpers.checks.formulas import Algebra
from linreg_helpers.checks.plain import Number
from linreg_helpers.checks.trials import arguments
from linreg_helpers.drawing import marks
from linreg_helpers.drawing.colours import DATA, EXTRA, INK
from linreg_helpers.drawing.controls import Values, slider
from linreg_helpers.drawing.lab import Drag, Lab, Panel, View, sets
from linreg_helpers.fit.wording import short
from linreg_helpers.language import _


def tangent() -> Lab:
    """Slide along f(u) = u², and shrink the nudge until rise over run is the tangent's slope."""

    def grab(values: Values, x: float, y: float) -> Drag:
        u = values["u"]
        ends = np.array([u, u + values["h"]])
        if graph.nearest(ends, ends**2, x, y) == 1:
            return lambda x, y: {"h": x - u}
        return lambda x, y: {"u": x}

    us = np.linspace(-4, 5.2, 100)
    graph = Panel(
        _("The dashed line swings onto the tangent"),
        "u",
        "f(u) = u²",
        xlim=(-4, 5.2),
        ylim=(-3, 26),
        width=480,
        fixed=[marks.line(us, us**2, INK)],
        grab=grab,
    )
    title = _("The gap closes as h shrinks")
    slopes = Panel(title, _("nudge h"), _("slope"), (0, 2.1), (-7, 9), 320, grab=sets(x="h"))

    def move(u: float, h: float) -> View:
        rise = (u + h) ** 2 - u**2
        ratio = rise / h
        on_graph = [
            graph.straight(2 * u, -(u**2), label=_("tangent at u")),
            graph.straight(
                ratio, u**2 - ratio * u, DATA, dashed=True, label=_("through u and u + h")
            ),
            marks.line(
                [u, u + h, u + h], [u**2, u**2, u**2 + rise], EXTRA, label=_("run and rise")
            ),
            *marks.handle(u + h, u**2 + rise, DATA),
            *marks.handle(u, u**2),
        ]
        on_slopes = [
            slopes.straight(0, 2 * u),
            slopes.straight(1, 2 * u, DATA, dashed=True),
            *marks.handle(h, ratio, DATA),
        ]
        sentence = _("Rise ÷ run = {rise} ÷ {run} = {ratio}. The tangent's slope is {slope}.")
        return View(
            [on_graph, on_slopes],
            sentence.format(rise=short(rise), run=short(h), ratio=short(ratio), slope=short(2 * u)),
        )

    controls = {
        "u": slider(_("position u"), 1, -3, 3, 0.1),
        "h": slider(_("nudge h"), 1.5, 0.01, 2, 0.01),
    }
    description = _(
        "Left: the curve u squared, its tangent at u, and a dashed line through the curve at u and "
        "u + h. Right: the dashed line's slope, which meets the tangent's slope as h shrinks."
    )
    return Lab(controls, [graph, slopes], move, description, _("Drag either dot along the curve."))


LABS = [tangent]


def exercises() -> dict[str, Any]:
    return {
        "sum-by-hand": Number(
            14,
            {
                36: _("You added first and then squared. Square each number, then add."),
                6: _("That is the sum of the numbers. Square each one before adding."),
                1 ^ 2 + 2 ^ 2 + 3 ^ 2: slips.caret(),
                12: _("You doubled each number. Squaring multiplies a number by itself."),
            },
        ),
        "split-a-sum": Algebra(
            "sum(y[i]) - m*b",
            _("Carry on until b is outside every sum."),
            {
                "sum(y[i]) - b": slips.sum_of_constant(),
                "sum(y[i]) + m*b": _("The minus sign in front of b has been lost."),
            },
            outside=("b",),
        ),
        "log-of-product": Number(
            2.995,
            {
                2.302: _("That is log 10. There is one more factor of 2 in 20."),
                0.693 * 0.693 * 1.609: _(
                    "You multiplied the logs. When numbers multiply, logs add."
                ),
                1.301: _("That is the log for powers of 10. Ours is for powers of e."),
            },
        ),
        "slope-by-nudge": Code(
            lambda u, h: ((u + h) ** 3 - u**3) / h,
            arguments("u", "h", u=lambda rng, m: (1.0 - m) * (-1) ** m, h=lambda rng, m: 0.3 / m),
            {
                lambda u, h: (u + h) ** 3 - u**3: _("That is the rise. Divide it by the run, h."),
                lambda u, h: (u + h) ** 3 - u**3 / h: _(
                    "Put the whole rise in brackets before dividing."
                ),
                lambda u, h: 2 * u + h: _("That measures the curve u². This one is u³."),
                lambda u, h: 3 * u**2: _(
                    "That is the exact derivative. Here, measure it with the nudge h."
                ),
            },
        ),
        "minus-a-bracket": Algebra(
            "y - w*x + b",
            _("Carry on until no bracket is left."),
            {
                "y - w*x - b": _("The second sign has not flipped. Taking away −b is adding b."),
                "y + w*x + b": _("The first sign has not flipped. The minus acts on wx too."),
            },
            given="y - (w*x - b)",
        ),
        "square-a-bracket": Algebra(
            "y^2 - 6*y + 9",
            _("Carry on until no bracket is left."),
            {
                "y^2 - 9": _(
                    "A square is not shared out over a bracket. Multiply (y − 3) by (y − 3): "
                    "there is a middle term."
                ),
                "y^2 + 9": _("The middle term has been lost: y times −3, twice."),
                "y^2 - 3*y + 9": _("The middle term comes twice: y times −3, and −3 times y."),
                "y^2 - 6*y - 9": _("The last term is −3 times −3, and minus times minus is plus."),
            },
            given="(y - 3)^2",
        ),
    }
