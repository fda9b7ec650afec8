"""Marking typed algebra: a formula with its working (final.py), or one missing line (move.py)."""

from typing import TYPE_CHECKING

from linreg_helpers.algebra.limits import Unclear, time_limit
from linreg_helpers.algebra.reading import rows
from linreg_helpers.algebra.verdict import Verdict, unread
from linreg_helpers.checks.marking.final import FormulaMarker
from linreg_helpers.checks.marking.move import MoveMarker
from linreg_helpers.language import _

if TYPE_CHECKING:
    from linreg_helpers.checks.formulas import Algebra

SECONDS, SECONDS_FOR_A_LINE = 1.5, 0.3


def mark(exercise: "Algebra", text: str) -> Verdict:
    # A fault in the exercise itself is raised from here, and is not the learner's.
    marker = (MoveMarker if exercise.given else FormulaMarker)(exercise)
    try:
        lines = [maths for maths, _reason in rows(text)]
        with time_limit(SECONDS + SECONDS_FOR_A_LINE * (len(lines) - 1)):
            return _marked(marker, lines)
    except Unclear as problem:
        return unread(_("I could not check that."), _for_an_answer(problem, text))


def _marked(marker: FormulaMarker | MoveMarker, lines: list[str]) -> Verdict:
    """A capital for a small letter explains a failure better than numbers do."""
    try:
        verdict = marker.mark(lines)
    except Unclear:
        marker.ask_about_capitals(lines)
        raise
    if verdict.status == "wrong":
        marker.ask_about_capitals(lines)
    return verdict


def _for_an_answer(problem: Unclear, answer: str) -> str:
    """An answer has no place for a `where`, and the caret must not point into the right answer."""
    advice = _("Use the question's own letters. Write a power as y^2, and one point's x as x[i].")
    is_theirs = problem.place and "".join(problem.place[0].split()) in "".join(answer.split())
    place = problem.place if is_theirs else None
    return str(Unclear(problem.doubt, place, advice * bool(problem.remedy)))
