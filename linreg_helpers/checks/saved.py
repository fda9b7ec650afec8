"""What a learner has got right and wrong, as the outputs in their saved notebooks record it."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from linreg_helpers.language import LOCALE
from linreg_helpers.updating.stamps import checked_name

Result = tuple[float, str]  # when, and a verdict's status
SIGNS = {"✓": "correct", "✗": "wrong", "?": "unsure"}
HOMES = (".", "my-course")

# The practice done since this Python started, which may not have been saved yet.
unsaved: dict[str, Result] = {}


@dataclass
class Saved:
    results: dict[str, Result] = field(default_factory=dict)  # each name's latest attempt
    titles: dict[Path, str] = field(default_factory=dict)  # of the notebooks that were read
    unreadable: list[Path] = field(default_factory=list)

    def statuses(self) -> dict[str, str]:
        return {name: status for name, (_when, status) in self.results.items()}


def course_folder() -> Path:
    """Where a notebook is running, or where `linreg-course` has put the lessons."""
    return next((home for home in map(Path, HOMES) if any(home.glob("*.ipynb"))), Path())


def read_saved(folder: Path) -> Saved:
    """Every edition counts, so a learner may change language."""
    editions = [path.name for path in LOCALE.iterdir()]
    top = folder.resolve().parent if folder.resolve().name in editions else folder.resolve()
    saved, attempts = Saved(), list(unsaved.items())
    for path in (
        path for name in ("", *editions) for path in sorted(top.glob(f"./{name}/*.ipynb"))
    ):
        try:
            cells, when = json.loads(path.read_bytes())["cells"], path.stat().st_mtime
            attempts += [attempt for cell in cells for attempt in _attempts(cell, when)]
            saved.titles[path] = "".join(cells[0]["source"]).partition("\n")[0] if cells else ""
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            saved.unreadable.append(path)
    saved.results = dict(sorted(attempts, key=lambda attempt: attempt[1][0]))
    return saved


def _attempts(cell: dict[str, Any], when: float) -> Iterator[tuple[str, Result]]:
    for output in cell.get("outputs", []):
        record = output.get("metadata", {}).get("linreg", {})
        for name, (then, status) in record.get("practice", {}).items():
            yield name, (float(then), str(status))
        # A verdict that was printed, or saved by the first release, has only its sign.
        text = "".join(output.get("data", {}).get("text/plain", output.get("text", "")))
        name, status = record.get("exercise"), record.get("status")
        if not name:
            name, status = checked_name(cell), SIGNS.get(text[:1])
        if name and status in SIGNS.values():
            yield str(name), (when, status)
