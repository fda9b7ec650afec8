"""The slips that turn up in many exercises, each in the same words wherever it is met."""

from linreg_helpers.algebra.verdict import Verdict
from linreg_helpers.language import _


def untouched() -> Verdict:
    return Verdict("untouched", _("Replace the three dots with your answer, then run the cell."))


def caret() -> str:
    return _("In Python, a power is written ** and not ^.")


def sign() -> str:
    return _(
        "The size is right but the sign is flipped. "
        "Check the order of each subtraction, and follow every minus sign."
    )


def lost_two() -> str:
    return _("This is half of the right answer. Look for a lost 2: the slope of u² is 2u.")


def extra_two() -> str:
    return _("This is twice the right answer. Look for a 2 that should not be there.")


def hundredfold() -> str:
    return _("This is 100 times too big. If you meant a percentage, add the % or divide by 100.")


def sum_for_mean() -> str:
    return _("This is m times too big: a sum where a mean is wanted. The 1/m has been lost.")


def mean_for_sum() -> str:
    return _("This is m times too small: a mean where a sum is wanted.")


def missing_x() -> str:
    return _(
        "The chain rule's xᵢ is missing. When w goes up by 1, the residual changes by −xᵢ, "
        "so each term must be multiplied by its own xᵢ."
    )


def sum_of_constant() -> str:
    return _("Σb has become b. The sum adds b once for each of the m points, so Σb is m·b.")


def column_against_flat() -> str:
    return _(
        "An array of shape (m,) has met one of shape (m, 1), and NumPy has paired every entry "
        "with every other. Flatten the column first, with .ravel()."
    )


def changed_input() -> str:
    return _(
        "Your function changed an array that it was given, so the caller's data is damaged. "
        "On an array, a -= b works in place; a = a - b makes a new one."
    )
