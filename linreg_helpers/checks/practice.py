"""`practice(4)`: one fresh question after another, leaning towards what was got wrong."""

import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from linreg_helpers.checks import Verdict, saved
from linreg_helpers.checks.families import Family, Numbers, all_families, families_on
from linreg_helpers.checks.questions import Question, Shown
from linreg_helpers.language import _

LAST_CORE_LESSON = 6
Statuses = Mapping[str, str]  # by an exercise's name, or by "practice:" and a family's

_seen: dict[str, list[Numbers]] = defaultdict(list)


def weakness(family: Family, statuses: Statuses) -> int:
    """3 for a skill that was got wrong, and 1 for the rest of a lesson with a wrong exercise.

    A skill's latest practice outweighs the exercises.
    """
    if own := statuses.get(f"practice:{family.name}"):
        return 3 * (own == "wrong")
    wrong = [name for name in family.fixed if statuses.get(name) == "wrong"]
    return 3 if family.name in wrong else int(bool(wrong))


def mix(statuses: Statuses) -> list[Family]:
    """The lessons up to the furthest that has been begun, or else the core, and any weak skill."""
    every = all_families().values()
    begun = [each.lesson for each in every if statuses.keys() & each.fixed]
    last = max(begun, default=LAST_CORE_LESSON)
    return [each for each in every if each.lesson <= last or weakness(each, statuses)]


def choose(families: Sequence[Family], statuses: Statuses, asked: list[str], rng: Random) -> Family:
    """Half of the time a weak skill. Otherwise, one that has been asked least."""
    others = [each for each in families if [each.name] != asked[-1:]] or families
    weights = [weakness(each, statuses) for each in others]
    if any(weights) and rng.random() < 0.5:
        return rng.choices(others, weights)[0]
    return min(others, key=lambda each: asked.count(each.name) + rng.random())


def heading(family: Family) -> str:
    return _("Lesson {lesson} · {skill}").format(lesson=family.lesson, skill=family.title)


class Practice:
    """In a notebook it shows a box to answer in. Its methods do the same from plain Python."""

    def __init__(self, topics: Sequence[int | str], seed: int | None) -> None:
        self.topics, self._rng = topics, Random(seed)
        self._seen = _seen if seed is None else defaultdict(list)
        self._asked: list[str] = []
        self._earlier = saved.read_saved(saved.course_folder())
        self.families = families_on(topics) or mix(self._earlier.statuses())
        self.next()

    def next(self) -> Question:
        """Move on to a new question."""
        self.family = choose(self.families, self._earlier.statuses(), self._asked, self._rng)
        self._asked.append(self.family.name)
        return self.another()

    def another(self) -> Question:
        """The same skill, with new numbers."""
        self.question = self.family.ask(self.family.draw(self._rng, self._seen[self.family.name]))
        self._counted = False
        return self.question

    def check(self, answer: Any) -> Verdict:
        verdict = self.question.check(answer)
        if verdict.status != "untouched":
            self._count(verdict.status)
        return verdict

    def solution(self) -> Shown:
        self._count("wrong")
        return self.question.solution()

    def _count(self, status: str) -> None:
        """Only a first try counts, and only if it comes before the solution."""
        if not self._counted:
            name, self._counted = f"practice:{self.family.name}", True
            saved.unsaved[name] = self._earlier.results[name] = (time.time(), status)

    def record(self) -> dict[str, Any]:
        """An output's metadata, by which these skills' results are saved with the notebook."""
        names = (f"practice:{each.name}" for each in self.families)
        found = {
            name: self._earlier.results[name] for name in names if name in self._earlier.results
        }
        return {"linreg": {"practice": found}}

    def __repr__(self) -> str:
        methods = _("Use .check(answer), .solution(), .another() for new numbers, and .next().")
        return f"{heading(self.family)}\n{self.question!r}\n{methods}"

    def _ipython_display_(self) -> None:
        from linreg_helpers.checks.practice_box import show

        show(self)


def practice(*topics: int | str, seed: int | None = None) -> Practice:
    """Ask fresh questions on some lessons or skills. With none, ask a mix.

    >>> session = practice(4)
    >>> session.question
    >>> session.check(-24)
    """
    return Practice(topics, seed)
