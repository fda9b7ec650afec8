"""Exercises whose answer is a letter or a number."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

from linreg_helpers.checks import slips
from linreg_helpers.checks.verdict import Verdict
from linreg_helpers.language import _


@dataclass(frozen=True)
class Choice:
    """Pick a letter. `replies` explains every choice, the right one included."""

    right: str
    replies: Mapping[str, str]

    def judge(self, answer: Any) -> Verdict:
        letter = str(answer).strip("()（）. ").lower()
        if letter not in self.replies:
            letters = ", ".join(f'"{choice}"' for choice in self.replies)
            message = _("Answer with one letter in quotes: {letters}.")
            return Verdict("wrong", message.format(letters=letters))
        return Verdict("correct" if letter == self.right else "wrong", self.replies[letter])


@dataclass(frozen=True)
class Number:
    """Work out a number. A whole number must be exact. For others, three figures will do."""

    right: float
    slips: Mapping[float, str] = field(default_factory=dict)
    tolerance: float = 0.005  # as a share of the right answer

    def judge(self, answer: Any) -> Verdict:
        if not isinstance(answer, Real) and not getattr(answer, "is_real", False):  # or SymPy's
            return Verdict("wrong", _("Answer with one number and no quotes, such as 2.5 or 1/3."))
        value = float(answer)
        tolerance = 1e-12 if isinstance(self.right, int) else self.tolerance
        if math.isclose(value, self.right, rel_tol=tolerance):
            return Verdict("correct")
        for slip, message in {-self.right: slips.sign(), **self.slips}.items():
            if math.isclose(value, slip, rel_tol=0.005, abs_tol=1e-9):
                return Verdict("wrong", message)
        if not isinstance(self.right, int) and math.isclose(value, self.right, rel_tol=0.035):
            return Verdict("wrong", _("That is close. Keep more digits as you work."))
        return Verdict("wrong", _("Work it again, one small step at a time, or open the hint."))
