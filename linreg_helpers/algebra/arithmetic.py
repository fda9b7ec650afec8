"""Typed arithmetic, such as 1/3 or 100**5. It is parsed, and never run as Python."""

import math
import re
from decimal import Decimal, localcontext

from linreg_helpers.algebra.evaluating import PRECISE, Example
from linreg_helpers.algebra.expanding.writer import expand
from linreg_helpers.algebra.glossary.meanings import Glossary
from linreg_helpers.algebra.limits import TooBig, Unclear, time_limit
from linreg_helpers.algebra.reading import read, sides
from linreg_helpers.algebra.tree import SCALAR, Node
from linreg_helpers.language import _

# With no unknowns about, these can mean only one thing: 50 x 210, 1 1/2, 25% and w ≈ 1.43.
ON_PAPER = {
    r"(?<=[\d)])(?:[xX](?=[\d(])| [xX] (?=[-−]?[\d(]))": " × ",
    r"(?<![\w.^/])(\d+) (\d+/\d+)(?![\d.^/])": r"(\1 + \2)",
    r"(?<![\w.])([\d.]+) ?%": r"(\1/100)",
    r"\) ?%$": ")/100",
    "≈": "=",
}


def value_of(text: str) -> float:
    """`value_of("1^2 + 2^2")` is 5.0. So is `value_of("w = 1 + 4 = 5")`."""
    for typed, meant in ON_PAPER.items():
        text = re.sub(typed, meant, text)
    first, *rest = sides(text)
    is_named = rest and _is_a_label(read([first]).lines[0])
    *working, last = map(_value, rest if is_named else [first, *rest])
    for value in working:
        rounding = 0 if value % 1 == last % 1 == 0 else 0.005
        if not math.isclose(value, last, rel_tol=rounding, abs_tol=1e-12):
            raise Unclear(_("An = stands between two different numbers."))
    return last


def _is_a_label(side: Node) -> bool:
    """A name, a slope or R². Any other square is a slip, as σ² is for σ."""
    is_r_squared = side.kind == "pow" and side.args[0].text in ("R", "r")
    return side.kind in ("name", "diff") or is_r_squared


def _value(text: str) -> float:
    with time_limit(1.5):
        [line] = expand(Glossary(read([text]))).lines
        unknowns = line.meaning.find("name", "call", "count", "counter", "equals")
        if unknowns or line.meaning.shape != SCALAR:
            letter = next(iter(line.typed.find("name", "counter")), line.typed)
            raise Unclear(_("I expected a number here."), letter.place)
        try:
            with localcontext(PRECISE):
                return float(Example({}, lambda _unknown: Decimal(0)).value(line.meaning, {}))
        except OverflowError:
            raise TooBig from None
        except ArithmeticError:
            raise Unclear(no_value()) from None


def no_value() -> str:
    return _(
        "I found no numbers for which this has a value. Look for a division by zero, the log or "
        "root of a negative number, or an equation that nothing solves."
    )
