"""Lines of working, and slips, that several lessons' families share."""

from collections.abc import Sequence

from linreg_helpers.checks import slips
from linreg_helpers.checks.questions import Line
from linreg_helpers.language import _


def residual_lines(
    x: Sequence[int], y: Sequence[int], w: int, b: int
) -> tuple[list[int], list[Line]]:
    """The residuals, and a line of working for each."""
    r = [up - w * across - b for across, up in zip(x, y, strict=True)]
    why = _("measured minus predicted")
    return r, [(f"r[{k + 1}] = {y[k]} - ({w}*{x[k]} + {b}) = {r[k]}", why) for k in range(len(r))]


def other_slope(moving: str, with_x: float, without_x: float) -> dict[str, float]:
    """The slip of using the slope for b where w moves, or the one for w where b moves."""
    if moving == "w":
        return {slips.missing_x(): without_x}
    return {_("An xᵢ belongs only in the slope for w. Lifting moves every point alike."): with_x}


def step_slips(start: float, slope: float, rate: float) -> dict[str, float]:
    return {
        _("That step went uphill. Subtract the rate times the slope."): start + rate * slope,
        _("Multiply the slope by the learning rate first."): start - slope,
    }


def negative_square() -> str:
    return _("A square is never negative, because minus times minus is plus.")


def size_for_square() -> str:
    return _("That is the mean of their sizes. Square each one first.")


def half_a_bracket() -> str:
    return _("What stands before a bracket multiplies every term inside it. One has been missed.")


def lost_minus() -> str:
    return _("A minus sign has been lost. Each term keeps its own sign.")


def crossing_sides() -> str:
    return _("Do the same to both sides. Then a term that crosses the = changes its sign.")


def factor_m_times() -> str:
    return _("The m does not belong here. A shared factor moves out of a sum just as it is.")


def constant_once() -> str:
    return _("The constant has been counted once. A sum adds it for each of the m points.")


def log_of_one_over() -> str:
    return _("The log of the bottom is taken away, because log(1/u) is −log u.")


def minus_in_exp() -> str:
    return _("A sign has been lost. log undoes exp and leaves all that was inside, with its minus.")


def outside_alone() -> str:
    return _("That is the outside's slope alone. Multiply it by the inside's slope.")
