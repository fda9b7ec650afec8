"""Lesson 13: Logs and interactions."""

from typing import Any

import numpy as np

from linreg_helpers.checks.families import (
    Family,
    family,
    formula,
    number,
)
from linreg_helpers.checks.plain import Choice, Number
from linreg_helpers.checks.questions import Question
from linreg_helpers.datasets import penguin_arrays
from linreg_helpers.drawing import marks
from linreg_helpers.drawing.colours import DATA, EXTRA, FAINT, FIT, INK
from linreg_helpers.drawing.controls import Control, Menu, slider
from linreg_helpers.drawing.lab import Lab, Panel, View, sets
from linreg_helpers.fit.least_squares import least_squares
from linreg_helpers.fit.wording import fixed, short
from linreg_helpers.language import _


def species_lines() -> Lab:
    """Give the three species one line, parallel lines, or a slope each, and compare the fits."""
    birds = penguin_arrays()
    flipper, mass = birds["flipper_length_mm"], birds["body_mass_g"]
    looks = {"Adelie": (DATA, "o"), "Chinstrap": (INK, "s"), "Gentoo": (EXTRA, "^")}
    member = np.array([birds["species"] == name for name in looks])

    def columns(model: int, lengths: np.ndarray, species: np.ndarray) -> np.ndarray:
        dummies = species[1:] * 1.0
        return np.vstack([lengths, *dummies, *(dummies * lengths)])[: 1 + 2 * model].T

    def line_of(model: int, species: int) -> tuple[float, float]:
        who = np.arange(3)[:, None] == [species, species]
        at_zero, at_one = fits[model].predict(columns(model, np.array([0.0, 1]), who))
        return at_one - at_zero, at_zero

    fits = [least_squares(columns(model, flipper, member), mass) for model in range(3)]
    lines = np.array([[line_of(model, species) for species in range(3)] for model in range(3)])
    plane = Panel(
        _("How many lines do three species need?"),
        _("flipper (mm)"),
        _("mass (g)"),
        xlim=(170, 233),
        ylim=(2500, 6500),
        fixed=[
            marks.dots(
                flipper[own],
                mass[own],
                colour,
                7 + 3 * (shape == "^"),
                alpha=0.45,
                shape=shape,
                label=name,
            )
            for own, (name, (colour, shape)) in zip(member, looks.items(), strict=True)
        ],
        grab=sets(x="length"),
    )

    def move(model: int, length: float) -> View:
        w, b = lines[model].T
        heights = w * length + b
        shown = [marks.sticks(length, *plane.ylim, FAINT, size=1.5)]
        for k, (colour, _shape) in enumerate(looks.values()):
            seen = np.array([flipper[member[k]].min(), flipper[member[k]].max()])
            shown += [
                plane.straight(w[k], b[k], colour if model else FIT, size=1, dashed=True),
                marks.line(seen, w[k] * seen + b[k], colour if model else FIT, 4),
            ]
        shown += marks.handle(length, heights[[0, 2]])
        sentence = _(
            "The slopes are {0}, {1} and {2} g per mm, and E is {loss} million. "
            "At {length} mm, the Gentoo line minus the Adelie line is {gap} g."
        ).format(
            *(fixed(slope, 1) for slope in w),
            loss=fixed(np.sum(fits[model].residuals ** 2) / 1e6, 1),
            length=short(length),
            gap=fixed(heights[2] - heights[0], 0),
        )
        return View([shown], sentence)

    controls: dict[str, Control] = {
        "model": Menu(_("model"), [_("one line"), _("parallel lines"), _("a slope for each")]),
        "length": slider(_("flipper (mm)"), 205, 172, 231),
    }
    description = _(
        "The masses and flippers of three species, with a fitted line for each. The lines are "
        "solid where that species has data, and dashed beyond."
    )
    return Lab(controls, [plane], move, description, _("Drag sideways to compare the lines."))


LABS = [species_lines]


def log_log_ratio(w: float, times: int) -> Question:
    text = _(
        "A fit gives `log(y) = {w}*log(x) + 9`. If `x` is multiplied by {times}, what is the "
        "predicted `y` multiplied by?"
    )
    slope = _(
        "That is the slope. The prediction is multiplied by {times} to the power of the slope."
    )
    root = _("a power of 0.5 is a square root, and a minus means one over")
    why = root if w < 1 else _("work out the power")
    return number(
        text.format(w=w, times=times),
        times**w,
        {
            slope.format(times=times): w,
            _("You multiplied by the slope. Between two logs, the slope is a power."): w * times,
            _("The percentage short cut holds only for small changes. Use the power."): 1
            + w * (times - 1),
            _("That is what the log of the prediction gains. Take its exp."): w * np.log(times),
            _("You used 1 over the slope as the power. Use the slope itself."): times ** (1 / w),
        },
        [
            (
                f"log({times}*x) = log({times}) + log(x)",
                _("the log of a product is the sum of the logs"),
            ),
            (
                "",
                _("So `log(y)` gains `{gain}`, and `y` is multiplied by the exp of that.").format(
                    gain=f"{w}*log({times})"
                ),
            ),
            (f"exp({w}*log({times})) = {times}^{w}", _("exp undoes log")),
            (f"= {times**w}", why),
        ],
        fair=times**w <= 1000,
    )


def lines_cross(w: int, fade: float, years: int) -> Question:
    lead = fade * years
    text = _(
        "Pay is fitted as `30 + {w}*x + {lead}*g - {fade}*g*x`. Here `x` is years of work, and `g` "
        "is 1 for a city job and 0 for any other. After how many years does a city job stop "
        "paying more?"
    )
    own = _("{own} is the city's own slope. The gap closes at the difference between the slopes.")
    shared = _("Only the terms that hold g make the gap. The {w}x is in both lines, and cancels.")
    start = _("That is the gap at x = 0. It shrinks by {fade} each year.")
    return number(
        text.format(w=w, lead=lead, fade=fade),
        years,
        {
            shared.format(w=w): lead / w,
            own.format(own=w - fade): lead / (w - fade),
            start.format(fade=fade): lead,
        },
        [
            (f"{lead} - {fade}*x = 0", _("the terms that hold g make the gap; set it to zero")),
            (f"{fade}*x = {lead}", _("take the term with x to the other side, and swap")),
            (
                f"x = {lead}/{fade} = {years}",
                _("divide both sides by the number in front of the unknown"),
            ),
        ],
    )


def interaction_slope(w: str, d: str, v: str) -> Question:
    return formula(
        _("In this prediction, both `x` and `z` are amounts. Find its slope as `x` moves."),
        _("Carry on until no diff is left."),
        {
            _("The product holds x too, so it adds to the slope."): w,
            _(
                "That is the slope only where z is 1. In the product, x is multiplied by z too."
            ): f"{w} + {v}",
            _("That is the slope as z moves. Hold z still, and move x."): f"{d} + {v}*x",
            _("The term with z alone has no x in it, so it does not move."): f"{w} + {d} + {v}*z",
        },
        [
            (f"diff(b + {w}*x + {d}*z + {v}*x*z, x)", ""),
            (f"= diff({w}*x + {v}*x*z, x)", _("a term with no x does not move")),
            (f"= diff(({w} + {v}*z)*x, x)", _("x is a shared factor")),
            (f"= {w} + {v}*z", _("the bracket is a fixed number, so it is the slope")),
        ],
        where=f"y = b + {w}*x + {d}*z + {v}*x*z; y_hat = y",
    )


def turning_point(b: int, bend: float, top: int) -> Question:
    w = 2 * bend * top
    text = _(
        "A crop's yield is fitted as `{b} + {w}*x - {bend}*x^2`. At what `x` is the predicted "
        "yield highest?"
    )
    return number(
        text.format(b=b, w=w, bend=bend),
        top,
        {
            _("The slope of x² is 2x. That 2 has been lost."): 2 * top,
            _("That is the highest yield. Which x gives it?"): b + w * top / 2,
            _("You divided by 2 alone. The number in front of x² must be divided away too."): w / 2,
        },
        [
            (f"{w} - {bend}*2*x = 0", _("at the top the slope is zero; the slope of x² is 2x")),
            (f"{2 * bend}*x = {w}", _("take the term with x to the other side, and swap")),
            (
                f"x = {w}/{2 * bend} = {top}",
                _("divide both sides by the number in front of the unknown"),
            ),
        ],
    )


def families() -> dict[str, Family]:
    return {
        "log-log-ratio": family(
            _("A slope between two logs"),
            log_log_ratio,
            w=[-1, -0.5, 0.5, 2, 3],
            times=[2, 3, 4, 5, 9, 10, 16, 25, 36, 100],
        ),
        "lines-cross": family(
            _("A slope for each group"),
            lines_cross,
            w=[3, 4, 5],
            fade=[0.2, 0.5, 2],
            years=[5, 10, 15, 20, 30],
        ),
        "interaction-slope": family(
            _("The slope with an interaction"), interaction_slope, w="w237", d="d58", v="v4"
        ),
        "turning-point": family(
            _("Where a curve turns"),
            turning_point,
            b=[10, 20, 30],
            bend=[0.25, 0.5, 2, 3],
            top=range(2, 11),
        ),
    }


def exercises() -> dict[str, Any]:
    return {
        "log-log-ratio": log_log_ratio(0.5, 9).exercise,
        "log-y-percent": Number(
            64.9,
            {
                50: _("That is the short cut, which holds only for small slopes."),
                164.9: _(
                    "That is their wage as a percentage of the others'. How much higher is it?"
                ),
                1.649: _("That is the multiplier. Turn it into a percentage rise."),
                0.649: _("Give it as a percentage: multiply by 100."),
            },
            tolerance=0.003,
            in_percent=True,
        ),
        "back-transform": Choice(
            "a",
            {
                "a": _("It adds up medians, and the means are higher."),
                "b": _(
                    "The logs are right on average. But exp stretches the high side more than the"
                    " low side."
                ),
                "c": _("Think of 1, 10 and 100. The prediction is 10, and the mean is 37."),
            },
        ),
        "lines-cross": lines_cross(2, 0.5, 20).exercise,
        "interaction-slope": interaction_slope("w", "d", "v").exercise,
        "turning-point": turning_point(20, 0.5, 6).exercise,
    }
