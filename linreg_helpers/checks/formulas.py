"""Exercises whose answer is a formula, or several lines of working that end in one."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from linreg_helpers.checks import slips
from linreg_helpers.checks.verdict import Verdict
from linreg_helpers.language import _


@dataclass(frozen=True)
class Algebra:
    """Reach a formula. Any form that equals `right` will do.

    The question itself equals `right` too, so a finished answer uses none of the names in
    `without` and all of those in `needs`, and has `unknown`, if there is one, alone on one side.
    `goal` says so in words.
    """

    right: str
    goal: str
    slips: Mapping[str, str] = field(default_factory=dict)
    without: tuple[str, ...] = ("diff", "grad")
    needs: tuple[str, ...] = ()
    unknown: str = ""
    where: tuple[str, ...] = ()

    def judge(self, answer: Any) -> Verdict:
        try:
            return self._judge_text(str(answer))
        except ValueError as problem:
            return Verdict("wrong", _("I could not check that."), str(problem))

    def _judge_text(self, text: str) -> Verdict:
        # Imported late, so that a lesson with no algebra does not carry SymPy's 40 MB.
        from linreg_helpers.algebra.steps import check_step, check_working, uses

        solution = f"{self.unknown} = {self.right}" if self.unknown else ""
        working = check_working(text, self.where, solution)
        left, formula = (side.strip() for side in working.last.rpartition("=")[::2])
        if left and formula == self.unknown:
            left, formula = formula, left
        if working.status == "refuted":
            return Verdict("wrong", f"{working.message} {self._slip(formula)}".strip())

        names = uses(formula)
        finished = not names & {*self.without, self.unknown} and names >= set(self.needs)
        if self.unknown and left and not (finished and left == self.unknown):
            finished = False  # an equation on the way: it must hold for the right answer
            outcome = check_step(left, formula, [*self.where, solution])
            key = _("Your last equation should hold for the right answer. Compare its two sides:")
        else:
            outcome = check_step(formula, self.right, self.where)
            key = _("Here your formula is the first, and the right one is the second:")

        if outcome.status == "refuted":
            return Verdict("wrong", self._slip(formula), f"{key}\n{outcome.message}")
        if not finished:
            return Verdict("wrong", _("True, but not finished. {goal}").format(goal=self.goal))
        for doubt in (outcome, working):
            if doubt.status == "unproved":
                return Verdict("unsure", doubt.message)
        return Verdict("correct")

    def _slip(self, formula: str) -> str:
        from linreg_helpers.algebra.steps import check_step

        for slip, message in {f"-({self.right})": slips.sign(), **self.slips}.items():
            if check_step(formula, slip, self.where).status == "proved":
                return message
        return ""
