"""Whose each returned file is, and what code it holds. Nothing else in it is believed."""

import json
from dataclasses import dataclass, field
from pathlib import Path

from classroom.homework.sheets import Homework, words_of

MOST_BYTES = 20_000_000


@dataclass
class Work:
    """Each part is listed by question. Question 0 is whatever comes before the first."""

    code: dict[int, list[str]] = field(default_factory=dict)
    texts: dict[int, str] = field(default_factory=dict)
    checks: dict[int, str] = field(default_factory=dict)


def owners(path: Path, homework: Homework) -> list[str]:
    """The students named by the outermost part of the path that names any.

    A folder that a learning platform has named is better evidence than the file inside it.
    """
    for part in (*path.parent.parts, path.stem):
        words = words_of(part).replace(words_of(homework.title), " ", 1)
        named = [name for name in homework.students if words_of(name) in words]
        if named:  # "Li Wei" is not also "Li"
            return [n for n in named if sum(words_of(n) in words_of(other) for other in named) == 1]
    return []


def files_in(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise ValueError(f"There is no folder called {folder}. If it is a zip file, unpack it.")
    found = (path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file())
    return [p for p in found if not any(part.startswith((".", "__MACOSX")) for part in p.parts)]


def read_work(path: Path) -> Work:
    if path.stat().st_size > MOST_BYTES:
        raise ValueError(f"it is over {MOST_BYTES // 10**6} MB")
    try:
        return work_in(json.loads(path.read_bytes())["cells"])
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise ValueError("it is damaged, or is not a notebook") from None


def work_in(cells: list[dict]) -> Work:
    """A cell that a student has added belongs to the question above it."""
    work, number = Work(), 0
    for cell in cells:
        label = cell.get("metadata", {}).get("linreg", {})
        source = "".join(cell["source"]).encode(errors="replace").decode().replace("\r\n", "\n")
        number = int(label.get("question", number))
        if label.get("part") in ("text", "check"):
            (work.texts if label["part"] == "text" else work.checks)[number] = source.strip()
        elif cell["cell_type"] == "code" or label:
            work.code.setdefault(number, []).append(source.strip())
    return work
