"""Exercises whose answer is a formula, a missing line, or several lines of working."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from linreg_helpers.algebra.verdict import Verdict


@dataclass(frozen=True)
class Algebra:
    """Reach a formula: `Algebra("2*w + 2*b")`. Any form that equals `right` will do.

    The question itself equals `right` too, so say what a finished answer looks like. It uses none
    of the names in `without` and all of those in `needs`. It has those in `outside` in no sum. It
    has `unknown`, if there is one, alone on one side. `goal` says so in words.

    With `given`, the exercise is one move in a derivation, and `right` is the line that follows:
    `Algebra("b = sum(y[i])/m", "Divide both sides by m.", given="m*b = sum(y[i])")`.
    """

    right: str
    goal: str = ""
    slips: Mapping[str, str] = field(default_factory=dict)
    _: KW_ONLY
    given: str = ""
    unknown: str = ""
    without: Sequence[str] = ("diff", "expect")
    needs: Sequence[str] = ()
    outside: Sequence[str] = ()
    where: str | Sequence[str] = ()

    def judge(self, answer: Any) -> Verdict:
        # Imported late, so that a lesson with no algebra does not carry SymPy's 40 MB.
        from linreg_helpers.checks.marking import mark

        return mark(self, str(answer))
