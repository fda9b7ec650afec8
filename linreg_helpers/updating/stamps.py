"""A stamp, kept in a notebook's metadata, records what the lesson held before anyone worked in it.

It holds a short digest of each line, and none of the text. The first release had no stamps, so
theirs are in first_release.json, which never changes.
"""

import hashlib
import json
import re
from functools import cache
from pathlib import Path
from typing import Any, TypedDict

Cell = dict[str, Any]
Notebook = dict[str, Any]
KEY = "linreg_course"


class Stamp(TypedDict):
    revision: str  # changes with any cell's text, place, tags or slide type, but not its outputs
    cells: dict[str, str]  # by cell id, the digests of its lines
    exercises: dict[str, str]  # by cell id, the name in its check(…)


def text_of(cell: Cell) -> str:
    return "".join(cell["source"]).replace("\r\n", "\n").rstrip()


def tagged(cell: Cell, tag: str) -> bool:
    return tag in cell["metadata"].get("tags", [])


def checked_name(cell: Cell) -> str:
    """The exercise that this cell checks, or ""."""
    found = re.search(r"""\bcheck\(\s*["']([\w-]+)["']""", text_of(cell))
    return found[1] if found and cell["cell_type"] == "code" else ""


def lines_of(cell: Cell) -> list[str]:
    """Prose counts as one line: two rewordings of it cannot be merged."""
    return text_of(cell).split("\n") if cell["cell_type"] == "code" else [text_of(cell)]


def _hash(text: str, length: int) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:length]


def digest(line: str) -> str:
    """Five characters for the line without a comment at its end, and three for all of it."""
    code = line if "\n" in line else line.partition(" #")[0].rstrip() or line.rstrip()
    return _hash(code, 5) + _hash(line.rstrip(), 3)


def digests(cell: Cell) -> list[str]:
    return [digest(line) for line in lines_of(cell)]


def without_comments(line_digests: list[str]) -> list[str]:
    return [line[:5] for line in line_digests]


def make_stamp(lesson: Notebook) -> Stamp:
    cells = lesson["cells"]
    content = [
        (digests(cell), cell["metadata"].get("tags"), cell["metadata"].get("slideshow"))
        for cell in cells
    ]
    exercises = [cell for cell in cells if tagged(cell, "exercise") and checked_name(cell)]
    return Stamp(
        revision=_hash(json.dumps(content, sort_keys=True), 12),
        cells={cell["id"]: " ".join(digests(cell)) for cell in cells},
        exercises={cell["id"]: checked_name(cell) for cell in exercises},
    )


def add_stamp(lesson: Notebook) -> Notebook:
    lesson["metadata"][KEY] = make_stamp(lesson)
    return lesson


@cache
def first_release() -> dict[str, Stamp]:
    return json.loads(Path(__file__).with_name("first_release.json").read_bytes())


def stamp_of(copy: Notebook, name: str, latest: Notebook) -> Stamp:
    """The copy's own stamp. One that has none is of whichever known version it is most like."""
    if KEY in copy["metadata"]:
        return copy["metadata"][KEY]
    held = {" ".join(digests(cell)) for cell in copy["cells"]}
    newest = latest["metadata"][KEY]
    known = [first_release().get(name, newest), newest]
    return max(known, key=lambda stamp: len(held & set(stamp["cells"].values())))
