"""Exercises that check themselves. The answers are in lessons/, so look there last."""

from dataclasses import replace
from typing import Any

from linreg_helpers.algebra.limits import Unclear
from linreg_helpers.algebra.verdict import Verdict
from linreg_helpers.checks.coded import Code
from linreg_helpers.checks.formulas import Algebra
from linreg_helpers.checks.plain import Choice, Number
from linreg_helpers.checks.slips import untouched
from linreg_helpers.language import _
from linreg_helpers.lessons import every_lesson

Exercise = Choice | Number | Algebra | Code


def all_exercises() -> dict[str, Exercise]:
    """Every exercise by name, with its feedback in the current language."""
    found: dict[str, Exercise] = {}
    for title, lesson in every_lesson().items():
        exercises = lesson.exercises()
        if twice := sorted(found.keys() & exercises.keys()):
            raise ValueError(
                f"{title} has an exercise called {twice[0]!r}, and so has a lesson before it."
            )
        found |= exercises
    return found


def check(name: str | Exercise, answer: Any, *, called: str = "") -> Verdict:
    """Say whether an answer is right and, if it shows a known slip, which.

    Give one of the course's exercises by name, or one of your own, which may be `called` something.

    >>> check("sum-by-hand", 14)
    ✓ Correct.
    >>> check(Number(36), 36)
    ✓ Correct.
    """
    exercise = all_exercises().get(name) if isinstance(name, str) else name
    if not isinstance(exercise, Exercise):
        message = _("There is no exercise called {name!r}. Leave the name in check(…) as it was.")
        raise Unclear(message.format(name=name))
    blank = answer is ... or (isinstance(answer, str) and answer.strip() in ("", "..."))
    verdict = untouched() if blank else exercise.judge(answer)
    return replace(verdict, exercise=name if isinstance(name, str) else called)
