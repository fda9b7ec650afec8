"""The learner's folder. Only `update` replaces a file, and it keeps the old one first."""

import json
import shutil
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from linreg_helpers.language import LOCALE, set_language
from linreg_helpers.updating import carrying, stamps
from linreg_helpers.updating.carrying import Outcome
from linreg_helpers.updating.stamps import Notebook, Stamp

OLD_COPIES = "before-update"


@dataclass(frozen=True)
class Lesson:
    """A lesson as the course has it now, and the learner's copy with its stamp."""

    name: str  # such as "zh/05_closed_form.ipynb"
    latest: Notebook
    copy: Notebook
    stamp: Stamp

    @property
    def is_old(self) -> bool:
        return self.stamp["revision"] != self.latest["metadata"][stamps.KEY]["revision"]

    @property
    def edition(self) -> str:
        return self.name.rpartition("/")[0]


def lesson_names(source: Path) -> list[str]:
    paths = [*sorted(source.glob("*.ipynb")), *sorted(source.glob("[!.]*/*.ipynb"))]
    return [path.relative_to(source).as_posix() for path in paths]


def read_notebooks(folder: Path, names: Iterable[str]) -> dict[str, Notebook]:
    """Those of the named files that can be read as notebooks."""
    notebooks = {}
    for name in names:
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            notebook = json.loads((folder / name).read_bytes())
            for number, cell in enumerate(notebook["cells"]):
                cell.setdefault("id", f"cell-{number}")  # older formats have none
            notebook["nbformat_minor"] = max(5, notebook["nbformat_minor"])
            stamps.add_stamp(notebook | {"metadata": {**notebook["metadata"]}})  # tries every part
            notebooks[name] = notebook
    return notebooks


def read_course(source: Path) -> dict[str, Notebook]:
    """Stamped afresh, since a teacher may have edited a lesson and not run `make notebooks`."""
    lessons = read_notebooks(source, lesson_names(source))
    return {name: stamps.add_stamp(lesson) for name, lesson in lessons.items()}


def _as_bytes(notebook: Notebook) -> bytes:
    text = json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False)
    return f"{text}\n".encode(errors="backslashreplace")


def copy_lessons(course: dict[str, Notebook], folder: Path) -> int:
    """Copy the notebooks that `folder` lacks, and count them. Existing files are never touched."""
    copied = 0
    for name, lesson in course.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError), (folder / name).open("xb") as file:  # "x" never overwrites
            file.write(_as_bytes(lesson))
            copied += 1
    return copied


def read_copies(course: dict[str, Notebook], folder: Path) -> list[Lesson]:
    return [
        Lesson(name, course[name], copy, stamps.stamp_of(copy, name, course[name]))
        for name, copy in read_notebooks(folder, course).items()
    ]


def _renewed(edition: list[Lesson]) -> dict[str, tuple[Notebook, list[Outcome]]]:
    """The new version of each lesson that is old, or that an old lesson's work has moved to."""
    places = {lesson.name: carrying.places_in(lesson.name, lesson.latest) for lesson in edition}
    exercises = {
        stamps.checked_name(place.cell): place
        for home in places.values()
        for place in home
        if stamps.tagged(place.cell, "exercise")
    }
    outcomes = {
        lesson.name: carrying.carry(lesson.copy, lesson.stamp, places[lesson.name], exercises)
        for lesson in sorted(edition, key=lambda lesson: lesson.is_old)  # a later answer wins
    }
    old = [lesson.name for lesson in edition if lesson.is_old]
    changed = {*old, *(outcome.lesson for name in old for outcome in outcomes[name])}
    renewed = {}
    for lesson in edition:
        if lesson.name in changed:
            kernel = {k: v for k, v in lesson.copy["metadata"].items() if k == "kernelspec"}
            notebook = lesson.latest | {
                "cells": carrying.cells_of(places[lesson.name]),
                "metadata": lesson.latest["metadata"] | kernel,
            }
            renewed[lesson.name] = (notebook, outcomes[lesson.name])
    return renewed


def _keep_old_copies(folder: Path, names: list[str]) -> Path:
    """Two levels down, where nothing that looks for lessons or editions will find them."""
    labels = (f"{date.today()}" + (f"-{number}" if number > 1 else "") for number in count(1))
    kept = next(path for label in labels if not (path := folder / OLD_COPIES / label).exists())
    kept.mkdir(parents=True)
    for name in names:
        (kept / name).parent.mkdir(exist_ok=True)
        shutil.copy2(folder / name, kept / name)
    return kept


def update(
    folder: Path, lessons: list[Lesson], language: str
) -> tuple[dict[str, list[Outcome]], Path]:
    """Renew the old lessons. Gives what became of the work in each, and where the old ones are."""
    renewed: dict[str, tuple[Notebook, list[Outcome]]] = {}
    for edition in dict.fromkeys(lesson.edition for lesson in lessons):
        set_language(edition if edition and (LOCALE / edition).is_dir() else "en")  # for its notes
        renewed |= _renewed([lesson for lesson in lessons if lesson.edition == edition])
    set_language(language)

    kept = _keep_old_copies(folder, list(renewed))
    # All are written before any is replaced, so that a full disk changes nothing.
    with TemporaryDirectory(prefix=".update", dir=folder) as scratch:
        drafts = {name: Path(scratch, str(number)) for number, name in enumerate(renewed)}
        for name, (notebook, _outcomes) in renewed.items():
            drafts[name].write_bytes(_as_bytes(notebook))
            shutil.copymode(folder / name, drafts[name])
        for name, draft in drafts.items():
            draft.replace(folder / name)
    return {name: outcomes for name, (_notebook, outcomes) in renewed.items()}, kept
