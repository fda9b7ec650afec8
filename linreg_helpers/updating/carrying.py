"""Find the learner's work in their copies, and put each piece in its place in the new lessons."""

import re
import secrets
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from linreg_helpers.language import _
from linreg_helpers.updating.merging import merged
from linreg_helpers.updating.stamps import (
    Cell,
    Notebook,
    Stamp,
    checked_name,
    digest,
    digests,
    lines_of,
    tagged,
    text_of,
    without_comments,
)

Kind = Literal["answer", "new arguments", "answer set aside", "added", "change", "change set aside"]


@dataclass(frozen=True)
class Outcome:
    """What became of one piece of work. `what` is an exercise's name, or a line of the cell."""

    kind: Kind
    what: str
    lesson: str  # where it is now


@dataclass
class Place:
    """A cell of a new lesson, and the learner's cells that go around it."""

    lesson: str
    cell: Cell
    above: list[Cell] = field(default_factory=list)
    below: list[Cell] = field(default_factory=list)
    taken: bool = False  # `cell` holds the learner's work


def places_in(name: str, lesson: Notebook) -> list[Place]:
    return [Place(name, dict(cell)) for cell in lesson["cells"]]


def cells_of(places: list[Place]) -> list[Cell]:
    """The finished lesson. The course's cells keep their ids, which its stamp names."""
    used, cells = {place.cell["id"] for place in places}, []
    for place in places:
        for cell in [*place.above, place.cell, *place.below]:
            if cell is not place.cell and cell["id"] in used:
                cell = cell | {"id": secrets.token_hex(4)}
            used.add(cell["id"])
            cells.append(cell)
    return cells


def carry(
    copy: Notebook, stamp: Stamp, home: list[Place], exercises: dict[str, Place]
) -> list[Outcome]:
    """Put the work in `copy` into `home`, its new version, or wherever its exercise now is."""
    outcomes: list[Outcome] = []
    added: list[Cell] = []  # the learner's own cells since the last of the lesson's
    homeless: list[Cell] = []  # their neighbour has gone, so they wait for the next that has not
    previous: Place | None = None

    def put_added(beside: Place | None, side: list[Cell]) -> None:
        lesson = (beside or home[0]).lesson
        outcomes.extend(Outcome("added", text_of(cell), lesson) for cell in added)
        side.extend(added)
        added.clear()

    for cell, origin in _origins(copy["cells"], stamp):
        if origin is None:
            added.extend([cell] if text_of(cell) else [])
            continue
        original, name = stamp["cells"][origin].split(), stamp["exercises"].get(origin)
        place = exercises.get(name) if name else _new_version(origin, original, home)
        if not (name and place):  # working just above an exercise goes where the exercise goes
            put_added(previous, previous.below if previous else homeless)
        if place and place.lesson == home[0].lesson:
            place.above.extend(homeless)
            homeless.clear()
        if place:
            put_added(place, place.above)
        if text_of(cell) and digests(cell) != original:
            outcomes.append(_put_changed(cell, original, name, place, home, homeless))
        previous = place or (previous if tagged(cell, "solution") else None)
    put_added(previous, previous.below if previous else homeless)
    home[-1].below.extend(homeless)
    return outcomes


def _origins(cells: list[Cell], stamp: Stamp) -> Iterator[tuple[Cell, str | None]]:
    """Each cell with its id in the stamp, or None if the learner added it.

    Cutting and pasting gives a cell a new id, so it is also known by its text or its exercise.
    """
    present = {cell["id"] for cell in cells}
    unclaimed = dict(stamp["cells"])
    for cell in cells:
        text, name = " ".join(digests(cell)), checked_name(cell)
        alike = (
            origin
            for origin, lines in unclaimed.items()
            if origin not in present and (lines == text or stamp["exercises"].get(origin) == name)
        )
        origin = cell["id"] if cell["id"] in unclaimed else next(alike, None)
        unclaimed.pop(origin or "", None)
        yield cell, origin


def _new_version(origin: str, original: list[str], home: list[Place]) -> Place | None:
    """The cell with the same id, or else the only one that has most of the same lines."""
    ordinary = [place for place in home if not checked_name(place.cell)]
    lines = set(without_comments(original)) - set(without_comments([digest("")]))

    def is_alike(place: Place) -> bool:
        return 2 * len(lines.intersection(without_comments(digests(place.cell)))) > len(lines)

    found = [place for place in ordinary if place.cell["id"] == origin]
    found = found or [place for place in ordinary if is_alike(place)]
    return found[0] if len(found) == 1 else None


def _put_changed(
    cell: Cell,
    original: list[str],
    name: str | None,
    place: Place | None,
    home: list[Place],
    homeless: list[Cell],
) -> Outcome:
    """Carry an answer or another change. One that has no place is shown, but will not run."""
    changed = (line for line in lines_of(cell) if line.strip() and digest(line) not in original)
    what = name or next(changed, text_of(cell))
    if place and not place.taken:
        same_type = cell["cell_type"] == place.cell["cell_type"]
        lines = merged(original, lines_of(cell), lines_of(place.cell)) if same_type else None
        if name and _has_new_arguments(place.cell, original):
            advice = _("Your answer below was for an earlier version. The exercise now starts:")
            place.above.append(_note(advice, place.cell))
            _fill(place, text_of(cell), results_of={})  # its verdict may no longer hold
            return Outcome("new arguments", what, place.lesson)
        if name:
            _fill(place, "\n".join(lines or lines_of(cell)), results_of=cell)
            return Outcome("answer", what, place.lesson)
        if lines is not None:
            _fill(place, "\n".join(lines), results_of=cell if lines == lines_of(cell) else {})
            return Outcome("change", what, place.lesson)
    heading = _("From your copy before the update. The lesson has changed here since.")
    (place.below if place else homeless).append(_note(heading, cell))
    kind: Kind = "answer set aside" if name else "change set aside"
    return Outcome(kind, what, (place or home[0]).lesson)


def _has_new_arguments(stub: Cell, original: list[str]) -> bool:
    headings = [digest(line) for line in lines_of(stub) if line.startswith("def ")]
    return not set(without_comments(headings)) <= set(without_comments(original))


def _fill(place: Place, text: str, results_of: Cell) -> None:
    place.cell["source"], place.taken = text, True
    if place.cell["cell_type"] == "code":
        place.cell["outputs"] = results_of.get("outputs", [])
        place.cell["execution_count"] = results_of.get("execution_count")
    elif "attachments" in results_of:  # pictures pasted into the text
        place.cell["attachments"] = results_of["attachments"]


def _note(heading: str, cell: Cell) -> Cell:
    """A text cell that quotes `cell`, and stays off the slides."""
    text = text_of(cell)
    if cell["cell_type"] != "markdown":
        fence = "```" + max(re.findall("`+", text), key=len, default="")
        text = f"{fence}python\n{text}\n{fence}"
    note = {
        "cell_type": "markdown",
        "id": secrets.token_hex(4),
        "metadata": {"slideshow": {"slide_type": "skip"}},
        "source": f"> {heading}\n\n{text}",
    }
    return note | ({"attachments": cell["attachments"]} if "attachments" in cell else {})
