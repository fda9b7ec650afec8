"""Lesson 0: Start here."""

import re
from typing import Any

import numpy as np

from linreg_helpers.checks import Verdict, slips
from linreg_helpers.checks.coded import Code
from linreg_helpers.checks.families import (
    Family,
    Move,
    added,
    family,
    formula,
    line_families,
    listed,
    lists,
    number,
)
from linreg_helpers.checks.formulas import Algebra
from linreg_helpers.checks.questions import Question, tidy
from linreg_helpers.checks.trials import arguments
from linreg_helpers.drawing import marks
from linreg_helpers.drawing.colours import DATA, EXTRA, INK
from linreg_helpers.drawing.controls import Values, slider
from linreg_helpers.drawing.lab import Drag, Lab, Panel, View, sets
from linreg_helpers.fit.wording import short
from linreg_helpers.language import _
from linreg_helpers.lessons import working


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


class NoBrackets(Algebra):
    """(y − 3)(y − 3) is a fair next line, but these exercises ask for the last one."""

    def judge(self, answer: Any) -> Verdict:
        verdict = super().judge(answer)
        if verdict and re.search(
            r"[(（\[][^=]*$", re.sub("#.*", "", str(answer)).strip().splitlines()[-1]
        ):
            return Verdict("wrong", _("True, but not finished. {goal}").format(goal=self.goal))
        return verdict


def sum_of_squares(x: tuple[int, int, int]) -> Question:
    squares = [value**2 for value in x]
    return number(
        _("The values of `x` are {x}. What is `sum(x[i]^2)`?").format(x=listed(x)),
        sum(squares),
        {
            _("You added first and then squared. Square each number, then add."): sum(x) ** 2,
            _("That is the sum of the numbers. Square each one before adding."): sum(x),
            slips.caret(): x[0] ^ 2 + x[1] ^ 2 + x[2] ^ 2 if min(x) > 0 else None,
            _("You doubled each number. Squaring multiplies a number by itself."): 2 * sum(x),
            working.negative_square(): sum(v * abs(v) for v in x) if min(x) < 0 else None,
        },
        [
            (f"sum(x[i]^2) = {added(x, '{}^2')}", _("write out one term for each number")),
            (f"= {added(squares)}", _("square each one")),
            (f"= {sum(squares)}", _("add")),
        ],
    )


def product(x: tuple[int, int, int], c: int) -> Question:
    u, v, z = (value + c for value in x)
    text = _("The values of `x` are {x}. What is `prod(x[i] + {c})`?")
    return number(
        text.format(x=listed(x), c=c),
        u * v * z,
        {
            _("You added. That would be Σ, and Π multiplies."): u + v + z,
            _("Work out each bracket first, and multiply afterwards."): x[0] * x[1] * x[2] + c,
        },
        [
            (
                f"prod(x[i] + {c}) = " + "*".join(f"({value} + {c})" for value in x),
                _("write out one bracket for each number"),
            ),
            (f"= {u}*{v}*{z}", _("work out each bracket")),
            (f"= {u * v * z}", _("multiply")),
        ],
    )


def split_a_sum(k: int, c: int, sign: str) -> Question:
    other = "+" if sign == "-" else "-"
    return formula(
        _("Rewrite this so that `b` is no longer inside a sum."),
        _("Carry on until b is outside every sum."),
        {
            slips.sum_of_constant(): f"{k}*sum(y[i]) {sign} {c}*b",
            _("The sign in front of b has changed. It should stay as it was."): (
                f"{k}*sum(y[i]) {other} {c}*m*b"
            ),
        },
        [
            (f"sum({k}*y[i] {sign} {c}*b)", ""),
            (f"= sum({k}*y[i]) {sign} sum({c}*b)", _("a sum can be split")),
            (f"= {k}*sum(y[i]) {sign} sum({c}*b)", _("a shared factor moves out")),
            (f"= {k}*sum(y[i]) {sign} {c}*m*b", _("a constant is added m times")),
        ],
        outside=("b",),
    )


def minus_a_bracket(k: int, c: int, sign: str) -> Question:
    given, flipped = f"y - ({k}*w*x {sign} {c}*b)", "+" if sign == "-" else "-"
    return formula(
        _("Rewrite this with no brackets."),
        _("Carry on until no bracket is left."),
        {
            _("The second sign has not flipped. The minus acts on every term in the bracket."): (
                f"y - {k}*w*x {sign} {c}*b"
            ),
            _("The first sign has not flipped. The minus acts on wx too."): (
                f"y + {k}*w*x {flipped} {c}*b"
            ),
        },
        [
            (given, ""),
            (f"= y - {k}*w*x - ({sign.strip('+')}{c}*b)", _("take away each term in turn")),
            (f"= y - {k}*w*x {flipped} {c}*b", _("a minus flips the sign that follows it")),
        ],
        NoBrackets,
        given=tidy(given),
    )


def square_a_bracket(d: int, sign: str) -> Question:
    bracket, signed = f"(y {sign} {d})", int(f"{sign}{d}")
    shared = _(
        "A square is not shared out over a bracket. Multiply {bracket} by {bracket}: there is a "
        "middle term."
    )
    lost = _("The middle term has been lost: y times {d}, twice.")
    twice = _("The middle term comes twice: y times {d}, and {d} times y.")
    return formula(
        _("Multiply this out, so that no bracket is left."),
        _("Carry on until no bracket is left."),
        {
            shared.format(bracket=bracket.replace("-", "−")): f"y^2 {sign} {d * d}",
            lost.format(d=signed): f"y^2 + {d * d}" * (sign == "-"),
            twice.format(d=signed): f"y^2 {sign} {d}*y + {d * d}",
            working.negative_square(): f"y^2 - {2 * d}*y - {d * d}" * (sign == "-"),
        },
        [
            (f"{bracket}^2", ""),
            (f"= {bracket}*{bracket}", _("a square is a thing times itself")),
            (f"= y*{bracket} {sign} {d}*{bracket}", _("each term multiplies the second bracket")),
            (f"= y^2 {sign} {d}*y {sign} {d}*y + {d * d}", _("multiply out each bracket")),
            (f"= y^2 {sign} {2 * d}*y + {d * d}", _("the middle terms are equal")),
        ],
        NoBrackets,
        given=f"{bracket}^2",
    )


def log_of_product(twice: int, once: int) -> Question:
    u, v = (round(float(np.log(factor)), 3) for factor in (twice, once))
    whole = twice * twice * once
    text = _(
        "`log({a})` is about {u}, and `log({b})` is about {v}. Use them to find `log({whole})`."
    )
    missing = _("That is log {part}. There is one more factor of {factor} in {whole}.")
    return number(
        text.format(a=twice, b=once, u=u, v=v, whole=whole),
        u + u + v,
        {
            missing.format(part=twice * once, factor=twice, whole=whole): u + v,
            _("You multiplied the logs. When numbers multiply, logs add."): u * u * v,
            _("That is the log for powers of 10. Ours is for powers of e."): np.log10(whole),
        },
        [
            (f"{whole} = {twice}*{twice}*{once}", _("break it into numbers whose logs we know")),
            (
                f"log({whole}) = log({twice}) + log({twice}) + log({once})",
                _("the log of a product is the sum of the logs"),
            ),
            (f"≈ {u} + {u} + {v}", _("put in the numbers")),
            (f"= {u + u + v}", _("add")),
        ],
        fair=twice != once,
    )


def log_of_fraction(top: int, bottom: int) -> Question:
    u, v = (round(float(np.log(factor)), 3) for factor in (top, bottom))
    text = _(
        "`log({a})` is about {u}, and `log({b})` is about {v}. Use them to find `log({whole})`."
    )
    return number(
        text.format(a=top, b=bottom, u=u, v=v, whole=f"{top}/{bottom}"),
        u - v,
        {
            _("You divided the logs. When numbers divide, logs subtract."): u / v,
            working.log_of_one_over(): u + v,
        },
        [
            (
                f"log({top}/{bottom}) = log({top}) + log(1/{bottom})",
                _("the log of a product is the sum of the logs"),
            ),
            (f"= log({top}) - log({bottom})", _("log(1/u) is −log u")),
            (f"≈ {u} - {v}", _("put in the numbers")),
            (f"= {u - v}", _("subtract")),
        ],
    )


def rise_over_run(u: int, h: float) -> Question:
    rise = (u + h) ** 2 - u**2
    text = _(
        "Stand on the curve `u^2` at `u = {u}`, and nudge `u` up by {h}. What slope does rise over "
        "run give?"
    )
    return number(
        text.format(u=u, h=h),
        rise / h,
        {
            _("That is the rise. Divide it by the run, h."): rise,
            _("That is the exact derivative. Here, measure it with the nudge h."): 2 * u,
            _("The rise is the new height minus the old one."): (u + h) ** 2 / h,
        },
        [
            (f"{u}^2 = {u**2}", _("the height where we stand")),
            (f"{u} + {h} = {u + h}", _("the nudged position")),
            (f"{u + h}^2 = {(u + h) ** 2}", _("the height there")),
            (f"{(u + h) ** 2} - {u**2} = {rise}", _("the rise: new height minus old")),
            (f"({rise})/{h} = {rise / h}", _("divide by the run")),
        ],
    )


def slope_of_a_square(u: float) -> Question:
    return number(
        _("What is the derivative of `u^2` at `u = {u}`?").format(u=u),
        2 * u,
        {_("That is the curve's height. We want its slope."): u**2, slips.lost_two(): u},
        [(f"2*u = 2*{u}", _("the slope of u² is 2u")), (f"= {2 * u}", _("multiply"))],
    )


def sum_moves(wrong: int, k: int, c: int) -> list[Move]:
    inner = c if wrong == 1 else k * c
    sign = "+" if wrong == 2 else "-"
    first = f"{k}*m*sum(x[i])" if wrong == 3 else f"{k}*sum(x[i])"
    last = f"{inner}" if wrong == 4 else f"{inner}*m"
    return [
        (f"sum({k}*(x[i] - {c}))", "", ""),
        (f"= sum({k}*x[i] - {inner})", _("multiply out the bracket"), working.half_a_bracket()),
        (f"= sum({k}*x[i]) {sign} sum({inner})", _("split the sum"), working.lost_minus()),
        (
            f"= {first} {sign} sum({inner})",
            _("a shared factor moves out"),
            working.factor_m_times(),
        ),
        (f"= {first} {sign} {last}", _("a constant is added m times"), working.constant_once()),
    ]


def families() -> dict[str, Family]:
    small, primes = lists([-4, -3, -2, 1, 2, 3, 4, 5, 6], 3), [2, 3, 5, 7, 11]
    factors = {"k": range(1, 5), "c": range(1, 5), "sign": "+-"}
    return {
        "sum-by-hand": family(_("A sum"), sum_of_squares, x=small),
        "product-by-hand": family(_("A product"), product, x=lists(range(5), 3), c=[1, 2]),
        "split-a-sum": family(_("The rules for sums"), split_a_sum, **factors),
        **line_families("sums", _("The rules for sums"), sum_moves, k=[2, 3, 4], c=[3, 5, 7]),
        "minus-a-bracket": family(_("A minus before a bracket"), minus_a_bracket, **factors),
        "square-a-bracket": family(
            _("Multiplying out a square"), square_a_bracket, d=range(2, 13), sign="+-"
        ),
        "log-of-product": family(
            _("The log of a product"), log_of_product, twice=primes[:4], once=primes
        ),
        "log-of-fraction": family(
            _("The log of a fraction"), log_of_fraction, top=primes, bottom=primes
        ),
        "rise-over-run": family(
            _("Rise over run"), rise_over_run, u=range(-5, 7), h=[0.1, 0.2, 0.5]
        ),
        "slope-of-a-square": family(
            _("The slope of a square"), slope_of_a_square, u=[k / 2 for k in range(-18, 19)]
        ),
    }


def exercises() -> dict[str, Any]:
    return {
        "sum-by-hand": sum_of_squares((1, 2, 3)).exercise,
        "split-a-sum": split_a_sum(1, 1, "-").exercise,
        "minus-a-bracket": minus_a_bracket(1, 1, "-").exercise,
        "square-a-bracket": square_a_bracket(3, "-").exercise,
        "log-of-product": log_of_product(2, 5).exercise,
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
    }
