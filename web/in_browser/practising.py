"""Practice questions for a page, from the notebooks' own families and their way of choosing.

A question's name holds all that is needed to make it again, in either worker and either language:
`practice:chain-rule:4.0.1` is that family, with each number's place among its choices.
"""

from collections import defaultdict
from functools import cache
from random import Random

from linreg_helpers.checks import Algebra, Choice
from linreg_helpers.checks.families import Family, Numbers, all_families, families_on
from linreg_helpers.checks.practice import Statuses, choose, heading, mix, weakness
from linreg_helpers.checks.questions import Question, marked_up
from linreg_helpers.language import _
from web.in_browser import boxes
from web.in_browser.markup import Html, tag

Asked = dict[str, str]  # the question's `card`, and a `note` on where it came from

_families = cache(all_families)  # a page has one language
_rng = Random()
_asked: list[str] = []
_seen: dict[str, list[Numbers]] = defaultdict(list)


def next_question(topic: str, stored: Statuses) -> Asked:
    """The topic is a lesson's number, a family's name, or "" for a mix."""
    statuses = _checked(stored)
    family = choose(families_on([topic]) if topic else mix(statuses), statuses, _asked, _rng)
    _asked.append(family.name)
    return _fresh(family, topic, stored)


def another_like(name: str, topic: str, stored: Statuses) -> Asked:
    family, numbers = _parts(name)
    if numbers not in _seen[family.name]:  # it came with the page
        _seen[family.name].append(numbers)
    return _fresh(family, topic, stored)


def resume(name: str, topic: str, stored: Statuses) -> Asked:
    """The question that was open before a reload, unless the course has since lost it."""
    try:
        return {"card": card(*_parts(name)), "note": _note(topic, stored)}
    except (LookupError, ValueError):
        return next_question(topic, stored)


def named(name: str) -> Question | None:
    """None for the name of any other box."""
    if not name.startswith("practice:"):
        return None
    family, numbers = _parts(name)
    return family.ask(numbers)


def worked_solution(name: str) -> Html:
    family, numbers = _parts(name)
    return _solution(family.ask(numbers))


def card(family: Family, numbers: Numbers, solved: bool = False) -> Html:
    """A derivation is proved as it is shown, which needs SymPy. So it waits to be asked for."""
    question, title = family.ask(numbers), heading(family)
    places = (str(values.index(numbers[key])) for key, values in family.choices.items())
    name = f"practice:{family.name}:{'.'.join(places)}"
    rows = [(letter, Html(marked_up(row))) for letter, row in question.labelled()]
    advice = tag("p.advice", question.advice())
    if isinstance(question.exercise, Choice):
        answer = [boxes.choice(name, title, {letter: row for letter, row in rows if letter})]
    elif isinstance(question.exercise, Algebra):
        answer = [advice, boxes.algebra(name, title, given=question.exercise.given)]
    else:
        answer = [advice, boxes.number(name, title)]
    worked = [_solution(question)] if solved or not question.is_algebra else []
    solution = tag("summary", _("Solution")), tag("div.worked", *worked, aria_live="polite")
    return tag(
        "div.card",
        tag("p.skill", tag("strong", title), tabindex=-1),
        tag("p", Html(marked_up(question.text))),
        *(tag("p.given", row) for letter, row in rows if not letter),
        *answer,
        tag("details.solution", *solution),
        data_result=f"practice:{family.name}",
    )


def _solution(question: Question) -> Html:
    return tag("div.result", Html(question.solution().html))


def _fresh(family: Family, topic: str, stored: Statuses) -> Asked:
    numbers = family.draw(_rng, _seen[family.name])
    return {"card": card(family, numbers), "note": _note(topic, stored)}


def _parts(name: str) -> tuple[Family, Numbers]:
    _practice, skill, places = name.split(":")
    family = _families()[skill]
    choices = zip(family.choices.items(), places.split("."), strict=True)
    return family, {key: values[int(place)] for (key, values), place in choices}


def _checked(stored: Statuses) -> Statuses:
    """What has only been typed is no attempt."""
    return {name: status for name, status in stored.items() if status}


def _note(topic: str, stored: Statuses) -> str:
    """What a mix has made of the reader's answers."""
    if topic:
        return ""
    statuses = _checked(stored)
    families = mix(statuses)
    lessons = _(", ").join(dict.fromkeys(str(each.lesson) for each in families))
    note = _("Lessons in this mix: {lessons}.").format(lessons=lessons)
    weak = _(", ").join(dict.fromkeys(str(e.lesson) for e in families if weakness(e, statuses)))
    if not weak:
        return note
    leaning = _("{note} It leans towards what you got wrong in: {lessons}.")
    return leaning.format(note=note, lessons=weak)
