"""Exercises that check themselves. The answers are in lessons/, so look there last."""

from typing import Any

from linreg_helpers.checks.coded import Code
from linreg_helpers.checks.formulas import Algebra
from linreg_helpers.checks.plain import Choice, Number
from linreg_helpers.checks.verdict import Verdict, untouched
from linreg_helpers.language import _
from linreg_helpers.lessons import every_lesson

Exercise = Choice | Number | Algebra | Code


def all_exercises() -> dict[str, Exercise]:
    """Every exercise by name, with its feedback in the current language."""
    lessons = every_lesson().values()
    return {name: exercise for lesson in lessons for name, exercise in lesson.exercises().items()}


def check(name: str, answer: Any) -> Verdict:
    """Say whether an answer is right and, if it shows a known slip, which.

    >>> check("sum-by-hand", 14)
    ✓ Correct.
    """
    exercise = all_exercises().get(name)
    if exercise is None:
        message = _("There is no exercise called {name!r}. Leave the name in check(…) as it was.")
        raise ValueError(message.format(name=name))
    if answer is ... or (isinstance(answer, str) and answer.strip() in ("", "...")):
        return untouched()
    return exercise.judge(answer)
