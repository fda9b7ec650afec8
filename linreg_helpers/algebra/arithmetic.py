"""Typed arithmetic, such as 1/3 or 100**5. It is parsed, and never run as Python."""

from decimal import Decimal, localcontext

from linreg_helpers.algebra.evaluating import PRECISE, Example
from linreg_helpers.algebra.expanding import expand
from linreg_helpers.algebra.glossary import Glossary, Level
from linreg_helpers.algebra.limits import TooBig, Unclear, time_limit
from linreg_helpers.algebra.reading import read
from linreg_helpers.algebra.tree import SCALAR, Node
from linreg_helpers.language import _

PLACES_BY_HAND = 6


def value_of(text: str) -> float:
    """`value_of("1^2 + 2^2")` is 5.0."""
    with time_limit(1.5):
        [line] = expand(Glossary(read([text])), Level.OPEN).lines
        if not _is_arithmetic(line.meaning):
            letter = next(iter(line.typed.find("name", "counter")), line.typed)
            raise Unclear(_("I expected a number here."), letter.place)
        try:
            return float(_value(line.meaning))
        except OverflowError:
            raise TooBig from None
        except ArithmeticError:
            raise Unclear(no_value()) from None


def no_value() -> str:
    return _(
        "I found no numbers for which this has a value. Look for a division by zero, or the log "
        "or root of a negative number."
    )


def agree_when_rounded(equation: Node) -> bool:
    """Whether the right side is the left one rounded by hand, as in 10/7 and 1.43."""
    left, right = equation.args
    places = len((right.args[0] if right.kind == "neg" else right).text.partition(".")[2])
    if not 0 < places <= PLACES_BY_HAND or not all(map(_is_arithmetic, equation.args)):
        return False
    return abs(_value(left) - _value(right)) <= Decimal(10) ** -places / 2


def _is_arithmetic(node: Node) -> bool:
    return node.shape == SCALAR and not node.find("name", "call", "count", "counter", "equals")


def _value(node: Node) -> Decimal:
    with localcontext(PRECISE):
        return Example({}, lambda _unknown: Decimal(0)).value(node, {})
