"""Practice on a page. It comes with one question and its solution, which need no Python."""

from itertools import groupby
from random import Random

from linreg_helpers.checks.families import all_families, families_on
from linreg_helpers.language import _
from web.in_browser import practising
from web.in_browser.markup import Html, tag


def box(topic: str = "") -> Html:
    """The topic is a lesson's number, or "" for a mix. practice.js brings it to life."""
    families = families_on([topic]) if topic else list(all_families().values())
    skills = [tag("option", _("Any in this lesson") if topic else _("A mix"), value=topic)]
    for lesson, its in groupby(families, lambda each: each.lesson):
        options = [tag("option", each.title, value=each.name) for each in its]
        title = _("Lesson {lesson}").format(lesson=lesson)
        skills += options if topic else [tag("optgroup", *options, label=title)]
    menu = tag("select", *skills, autocomplete="off")
    buttons = [
        tag("button", _("Another like this"), type="button", name="another"),
        tag("button", _("Next question"), type="button", name="next"),
    ]
    return tag(
        "div.practice",
        tag("label.topic", tag("span.label", _("Skill")), menu),
        tag("p.note"),
        tag("div.asked", practising.card(families[0], families[0].draw(Random(0), []), True)),
        tag("div.row", *buttons),
        tag("p.practice-status", role="status"),
        tag("noscript", _("Fresh questions need JavaScript, so here there is only this one.")),
        data_topic=topic,
    )
