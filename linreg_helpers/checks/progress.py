"""`progress()`: what is right, wrong and untried in each lesson, and what to do next."""

import os
from dataclasses import dataclass
from html import escape
from pathlib import Path
from urllib.parse import quote

from linreg_helpers.checks.families import Family, all_families
from linreg_helpers.checks.saved import course_folder, read_saved
from linreg_helpers.language import _
from linreg_helpers.lessons import every_lesson

SIGNS = {"correct": "✓", "wrong": "✗", "unsure": "?", "untouched": "○"}
COLOURS = {"correct": "#009E73", "wrong": "#D55E00", "unsure": "#E69F00", "untouched": "#9A9A9A"}


@dataclass(frozen=True)
class Standing:
    """One lesson. An exercise goes by its number, such as "4.2", and a skill by its name."""

    title: str
    link: str
    exercises: dict[str, str]
    skills: dict[str, str]

    def practised(self) -> str:
        right = sum(status == "correct" for status in self.skills.values())
        return _("{right} of {count} skills").format(right=right, count=len(self.skills))


@dataclass(frozen=True, repr=False)
class Progress:
    lessons: list[Standing]
    advice: list[str]
    notes: list[str]

    def __repr__(self) -> str:
        rows = (
            f"{lesson.title} ({lesson.practised()})\n    "
            + "  ".join(f"{SIGNS[status]} {label}" for label, status in lesson.exercises.items())
            for lesson in self.lessons
        )
        return "\n".join([*self.advice, "", *rows, "", *self.notes])

    def _repr_html_(self) -> str:
        def row(*cells: str, tag: str = "td") -> str:
            return (
                "<tr>"
                + "".join(f'<{tag} style="text-align: left">{c}</{tag}>' for c in cells)
                + "</tr>"
            )

        rows = [row(_("Lesson"), _("Exercises"), _("Right first time in practice"), tag="th")]
        for lesson in self.lessons:
            marks = (
                f'<span style="white-space: nowrap; margin-right: 0.5em">'
                f'<b style="color: {COLOURS[status]}">{SIGNS[status]}</b> {label}</span>'
                for label, status in lesson.exercises.items()
            )
            title = escape(lesson.title)
            title = f'<a href="{quote(lesson.link)}">{title}</a>' if lesson.link else title
            rows.append(row(title, " ".join(marks), lesson.practised()))
        advice, notes = ("<br>".join(map(escape, lines)) for lines in (self.advice, self.notes))
        table = f'<table style="margin: 0.6em 0; font-size: inherit">{"".join(rows)}</table>'
        return f'<div class="mathjax_ignore"><p><b>{advice}</b></p>{table}<p>{notes}</p></div>'


def progress(folder: str | Path | None = None) -> Progress:
    """Read the saved notebooks in this folder, or in the one where the notebook is running."""
    home = course_folder() if folder is None else Path(folder).expanduser()
    if not home.is_dir():
        raise ValueError(_("There is no folder called {folder}.").format(folder=home))
    saved, families = read_saved(home), list(all_families().values())
    statuses, lessons = saved.statuses(), []
    for name, lesson in every_lesson().items():
        number, path = int(name[:2]), home.resolve() / f"{name}.ipynb"
        exercises = {
            f"{number}.{place}": statuses.get(exercise, "untouched")
            for place, exercise in enumerate(lesson.exercises(), start=1)
        }
        own = (each.name for each in families if each.lesson == number)
        skills = {skill: statuses.get(f"practice:{skill}", "untouched") for skill in own}
        title = saved.titles.get(path, "")
        title = title[2:] if title.startswith("# ") else _("Lesson {number}").format(number=number)
        link = (
            (home / path.name).as_posix() if path in saved.titles and not home.is_absolute() else ""
        )
        lessons.append(Standing(title, link, exercises, skills))
    notes = [
        _("✓ right, ✗ wrong, ? very likely right, ○ untried."),
        _(
            "I read your notebooks as they were last saved. If an answer is missing, run its "
            "cell, save, and ask again."
        )
        if saved.titles
        else _(
            'I found no notebooks in {folder}. Name their folder, as in progress("my-course").'
        ).format(folder=home.resolve()),
        *(
            _("{file} cannot be read, so its answers are not counted.").format(
                file=os.path.relpath(path, home)
            )
            for path in saved.unreadable
        ),
    ]
    return Progress(
        lessons,
        _advice(lessons, [f for f in families if statuses.get(f"practice:{f.name}") == "wrong"]),
        notes,
    )


def _advice(lessons: list[Standing], weak: list[Family]) -> list[str]:
    """Mend what is wrong, then carry on from the furthest lesson that has been begun."""

    def having(status: str, among: list[Standing]) -> list[str]:
        return [label for each in among for label, has in each.exercises.items() if has == status]

    advice = []
    if wrong := having("wrong", lessons):
        message = _("Try exercise {exercise} again. For more like it, run practice({lesson}).")
        advice.append(message.format(exercise=wrong[0], lesson=wrong[0].partition(".")[0]))
    if weak:
        message = _('This skill needs another go: {skill}. Run practice("{name}").')
        advice.append(message.format(skill=weak[0].title, name=weak[0].name))
    begun = [at for at, each in enumerate(lessons) if set(each.exercises.values()) != {"untouched"}]
    if untried := having("untouched", lessons[max(begun, default=0) :] + lessons):
        advice.append(_("Your next exercise is {exercise}.").format(exercise=untried[0]))
    return advice or [_("You have done every exercise. To keep it fresh, run practice().")]
