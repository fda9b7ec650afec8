"""Exercises whose answer is a letter or a number."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from numbers import Integral, Real
from typing import Any

from linreg_helpers.algebra.arithmetic import value_of
from linreg_helpers.algebra.limits import Unclear
from linreg_helpers.algebra.verdict import Verdict, unread
from linreg_helpers.checks import slips
from linreg_helpers.language import _

WITH_A_UNIT = r"\d ?[%％]|\d (?!pi|e\b)[^\W\d]+\s*$"


@dataclass(frozen=True)
class Choice:
    """Pick a letter. `replies` may explain each choice, the right one included."""

    right: str
    replies: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not re.fullmatch("[A-Za-z]", str(self.right)):
            raise ValueError(_('A choice is one letter, as in Choice("b").'))

    def judge(self, answer: Any) -> Verdict:
        letter, right = str(answer).strip("()（）. ").lower(), self.right.lower()
        replies = {choice.lower(): reply for choice, reply in self.replies.items()}
        listed = right in replies and len(replies) > 1
        if not (letter in replies if listed else re.fullmatch("[a-z]", letter)):
            letters = ", ".join(f'"{choice}"' for choice in (replies if listed else "abc"))
            message = _("Answer with one letter in quotes: {letters}.")
            return unread(message.format(letters=letters))
        return Verdict("correct" if letter == right else "wrong", replies.get(letter, ""))


@dataclass(frozen=True)
class Number:
    """Work out a number. A whole number must be exact. For others, three figures will do.

    The answer may be text, such as "1/3" or "2^5", which is read as typed maths.
    """

    right: float
    slips: Mapping[float, str] = field(default_factory=dict)
    tolerance: float | None = None  # as a share of the right answer

    def __post_init__(self) -> None:
        if not isinstance(self.right, Real) or not math.isfinite(self.right):
            raise ValueError(_("The right answer has to be a number, as in Number(36)."))

    def judge(self, answer: Any) -> Verdict:
        in_parts = isinstance(answer, tuple) and all(isinstance(part, Real) for part in answer)
        if in_parts or (isinstance(answer, str) and re.search(r"\d[,，]\s*\d", answer)):
            return unread(
                _("Give one number, with no comma: 12500 for a large one, and 2.5 for a decimal.")
            )
        if isinstance(answer, str) and re.search(WITH_A_UNIT, answer):
            return unread(_("Give the number alone, with no unit or % sign."))
        if not isinstance(answer, Real | str) and not getattr(answer, "is_real", False):  # SymPy's
            return unread(_("Answer with one number, such as 2.5 or 1/3."))
        try:
            value = value_of(answer) if isinstance(answer, str) else float(answer)
        except Unclear as problem:
            return unread(_("Answer with one number, such as 2.5 or 1/3."), str(problem))
        except OverflowError:
            value = math.inf
        exact = isinstance(self.right, Integral) and self.tolerance is None
        tolerance = 1e-12 if exact else 0.005 if self.tolerance is None else self.tolerance
        if math.isclose(value, self.right, rel_tol=tolerance, abs_tol=1e-12 * (not self.right)):
            return Verdict("correct")
        for slip, message in {-self.right: slips.sign(), **self.slips}.items():
            in_python_only = message == slips.caret() and isinstance(answer, str)
            if math.isclose(value, slip, rel_tol=0.005, abs_tol=1e-9) and not in_python_only:
                return Verdict("wrong", message)
        if not exact and math.isclose(value, self.right, rel_tol=0.035):
            return Verdict("wrong", _("That is close. Keep more digits as you work."))
        return Verdict("wrong", _("Work it again, one small step at a time, or open the hint."))
