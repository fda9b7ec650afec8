"""A family is one skill's questions, which differ only in their numbers. Each lesson has some.

A family's function takes the numbers, and builds its question with one of the functions here.
Slips go from what to say to the wrong answer, so that two with one value can be noticed.
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, product
from random import Random
from typing import Any

from linreg_helpers.checks import Algebra, Choice, Exercise, Number
from linreg_helpers.checks.questions import Line, Question, prose, tidy
from linreg_helpers.language import _
from linreg_helpers.lessons import every_lesson

Move = tuple[str, str, str]  # a line, its reason, and what to say if this move is made wrongly
Numbers = dict[str, Any]


@dataclass(frozen=True)
class Family:
    title: str
    build: Callable[..., Question]
    choices: Mapping[str, Sequence[Any]]  # for each argument of `build`
    name: str = ""
    lesson: int = 0
    fixed: Mapping[str, Exercise] = field(default_factory=dict)  # its lesson's exercises

    def ask(self, numbers: Numbers) -> Question:
        return replace(self.build(**numbers), skill=self.name)

    def draw(self, rng: Random, seen: list[Numbers]) -> Numbers:
        """Fair numbers that are not in `seen`, and are added to it. It is cleared when used up.

        They never make one of the lesson's exercises, whose solution is there for all to see.
        """
        for attempt in range(10_000):
            if attempt == 500:
                del seen[: -1 if seen[1:] else None]
            numbers = {name: rng.choice(values) for name, values in self.choices.items()}
            if numbers not in seen:
                question = self.build(**numbers)
                if question.fair and question.exercise not in self.fixed.values():
                    seen.append(numbers)
                    return numbers
        raise ValueError(f"Hardly any numbers make a fair question for {self.name}.")


def family(title: str, build: Callable[..., Question], **choices: Sequence[Any]) -> Family:
    return Family(title, build, choices)


def all_families() -> dict[str, Family]:
    """Every family by name, in the order of the lessons, and in the current language."""
    found = {}
    for title, lesson in every_lesson().items():
        fixed = lesson.exercises()
        for name, each in getattr(lesson, "families", dict)().items():
            if name in found:
                raise ValueError(f"Two families are called {name!r}.")
            found[name] = replace(each, name=name, lesson=int(title[:2]), fixed=fixed)
    return found


def families_on(topics: Iterable[int | str]) -> list[Family]:
    """A topic is a lesson's number, or a family's name."""
    every, found = all_families(), dict[str, Family]()
    for topic in map(str, topics):
        lesson = int(topic) if topic.isdecimal() else None
        matches = {n: each for n, each in every.items() if topic == n or lesson == each.lesson}
        if not matches:
            message = _(
                "There is no practice on {topic}. Give a lesson's number, from 0 to {last}."
            )
            raise ValueError(message.format(topic=topic, last=len(every_lesson()) - 1))
        found |= matches
    return list(found.values())


def number(
    text: str,
    right: float,
    slips: Mapping[str, Any],
    working: Sequence[Line],
    fair: bool = True,
    tolerance: float | None = None,
) -> Question:
    """It is fair only if the right answer, its minus and the slips are all well apart.

    A slip of None cannot be made with these numbers.
    """
    if abs(right - round(right)) < 1e-9:
        right = round(right)  # a whole number has to be exact
    known = [(value, prose(said)) for said, value in slips.items() if value is not None]
    values = [right, -right, *(value for value, _said in known)]
    apart = not any(
        math.isclose(*two, rel_tol=0.04, abs_tol=1e-9) for two in combinations(values, 2)
    )
    return Question(text, Number(right, dict(known), tolerance), working, fair=fair and apart)


def formula(
    text: str,
    goal: str,
    slips: Mapping[str, str],
    working: Sequence[Line],
    kind: type[Algebra] = Algebra,
    **finished: Any,
) -> Question:
    """Go from the first line of the working to the last. `finished` is as for `Algebra`."""
    first, last = working[0][0], tidy(working[-1][0])
    right = last.rpartition("= ")[2]
    known = {tidy(wrong): prose(said) for said, wrong in slips.items() if wrong}
    known.pop(right, None)  # where a factor is 1, losing it is no slip
    exercise = kind(right, goal, known, **finished)
    return Question(text, exercise, working, [f"`{first}`"], is_algebra=True)


def choice(
    text: str, right: int, replies: Mapping[str, str], working: Sequence[Line] = ()
) -> Question:
    """`replies` goes from each option to what is said about it. `right` counts from 0."""
    letter, said = "abcdef"[right], dict(zip("abcdef", map(prose, replies.values()), strict=False))
    remark = _("The answer is {letter}. {why}").format(letter=letter, why=said[letter])
    return Question(text, Choice(letter, said), working, list(replies), remark=remark)


def line_families(
    name: str, title: str, moves: Callable[..., list[Move]], **choices: Sequence[Any]
) -> dict[str, Family]:
    """Two families from one derivation: write its next line, and find its false one.

    `moves(wrong=2, …)` makes move 2 wrongly, and carries on truly from there. `wrong=0` is true.
    """

    def next_line(at: int, **numbers: Any) -> Question:
        true, (slip, why, fault) = moves(wrong=0, **numbers), moves(wrong=at, **numbers)[at]
        given, right = true[at - 1][0].removeprefix("= "), true[at][0]
        goal = _("The move is: {move}.").format(move=prose(why))
        known = {tidy(slip).removeprefix("= "): prose(fault)}
        exercise = Algebra(tidy(right).removeprefix("= "), goal, known, given=tidy(given))
        text = _("Write the next line. {goal}").format(goal=goal)
        return Question(
            text, exercise, [(given, ""), (right, why)], [f"`{given}`"], is_algebra=True
        )

    def false_line(at: int, **numbers: Any) -> Question:
        (start, *_none), *rest = moves(wrong=at, **numbers)
        follows = _("That line does follow from the one above it. The move is: {move}.")
        replies = {f"`{line}`": follows.format(move=why) for line, why, _fault in rest}
        replies[f"`{rest[at - 1][0]}`"] = rest[at - 1][2]
        true = [(line, why) for line, why, _fault in moves(wrong=0, **numbers)]
        text = _(
            "One line does not follow from the line above it. Which? The lines after it carry its "
            "slip on, so compare each line only with the one above."
        )
        question = choice(text, at - 1, replies, true)
        remark = _("{remark} Here it is, put right.").format(remark=question.remark)
        return replace(question, start=f"`{start}`", remark=remark, is_algebra=True)

    length = len(moves(wrong=0, **{key: values[0] for key, values in choices.items()}))
    choices["at"] = range(1, length)
    titles = _("{topic}: write the next line"), _("{topic}: find the false line")
    return {
        f"{name}-next-line": Family(titles[0].format(topic=title), next_line, choices),
        f"{name}-false-line": Family(titles[1].format(topic=title), false_line, choices),
    }


def lists(values: Iterable[float], length: int) -> list[tuple[float, ...]]:
    """Every list of this length, to choose from."""
    return list(product(values, repeat=length))


def listed(values: Iterable[Any]) -> str:
    return ", ".join(map(str, values))


def points(xs: Iterable[float], ys: Iterable[float]) -> str:
    return listed(zip(xs, ys, strict=True))


def added(terms: Iterable[Any], form: str = "{}") -> str:
    """`added([1, 2], "{}^2")` is "1^2 + 2^2"."""
    return " + ".join(map(form.format, terms))


def dotted(left: Iterable[float], right: Iterable[float]) -> str:
    return added(f"{one}*{other}" for one, other in zip(left, right, strict=True))
