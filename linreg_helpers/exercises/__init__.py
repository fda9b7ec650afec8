"""Exercises that check themselves. The answers are in answers/, so look there last."""

from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from ..language import _
from . import answers
from .coded import Code
from .formulas import Algebra
from .verdict import Verdict, untouched
from .written import Choice, Number

Exercise = Choice | Number | Algebra | Code


def all_exercises() -> dict[str, Exercise]:
    """Every exercise by name, with its feedback in the current language."""
    lessons = (
        import_module(f"{answers.__name__}.{m.name}") for m in iter_modules(answers.__path__)
    )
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
