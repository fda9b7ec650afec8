"""The gettext catalogues of a language: one for each lesson, and one for each part of the package.

A lesson's catalogue holds the phrases of its notebook and of its Python file.
"""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import nbformat
import polib
from babel.messages.extract import extract_from_dir

from linreg_helpers.language import LOCALE
from tools.execute import NOTEBOOKS
from tools.phrases import fixed_parts, phrases

Wanted = list[tuple[str, str]]  # each English phrase, and where it stands


def wanted(notebooks: Path = NOTEBOOKS, package: Path = LOCALE.parent) -> dict[str, Wanted]:
    """What each catalogue should hold, by its name: "06_gradient_descent", "algebra" and so on."""
    parts = defaultdict(list)
    for path in sorted(notebooks.glob("*.ipynb")):
        for number, cell in enumerate(nbformat.read(path, as_version=4).cells, start=1):
            place = f"{path.name} cell {number} (id {cell.id})"
            parts[path.stem] += [(phrase, place) for phrase in phrases(cell)]
    for file, _line, message, *_rest in extract_from_dir(package, keywords={"_": None}):
        source = Path(file).with_suffix("")
        part = source.name if source.name[:2].isdigit() else source.parts[0]
        parts[part].append((str(message), file))
    site = package.parent / "web"
    ours = {"keywords": {"_": None}, "directory_filter": lambda path: path.endswith("in_browser")}
    for file, _line, message, *_rest in extract_from_dir(site, **ours):
        parts["web"].append((str(message), file))
    return dict(parts)


def read(path: Path) -> dict[str, str]:
    entries = polib.pofile(str(path)).translated_entries() if path.exists() else []
    return {entry.msgid: entry.msgstr for entry in entries}


def problems(phrases: Wanted, catalogue: dict[str, str]) -> Iterator[str]:
    """Each phrase that has no translation, or one that changes its formulas or numbers."""
    for english, place in phrases:
        if english not in catalogue:
            yield f"{place}: not translated, or changed since: {english!r}"
            continue
        ours, theirs = fixed_parts(english), fixed_parts(catalogue[english])
        if ours != theirs:
            lost, added = list(ours - theirs), list(theirs - ours)
            yield f"{place}: the translation loses {lost} and adds {added}: {english!r}"


def update(path: Path, phrases: Wanted, known: dict[str, str]) -> None:
    """List what is wanted now, filled in from `known` where another catalogue has the phrase."""
    old = polib.pofile(str(path)) if path.exists() else polib.POFile()
    unused = {entry.msgid: entry for entry in old}
    entries: dict[str, polib.POEntry] = {}
    for english, place in phrases:
        if english not in entries:
            entry = entries[english] = unused.pop(english, None) or polib.POEntry(msgid=english)
            entry.msgstr = entry.msgstr or known.get(english, "")
            entry.obsolete, entry.occurrences = False, []
        if (file := (place.split()[0], "")) not in entries[english].occurrences:
            entries[english].occurrences.append(file)
    new = polib.POFile(wrapwidth=0)
    new.metadata = {"Language": path.parent.name, "Content-Type": "text/plain; charset=UTF-8"}
    new.extend(entries.values())
    if len(new.translated_entries()) < len(entries):  # until then, the old wording is a help
        for entry in unused.values():
            entry.obsolete = True
            new.append(entry)
    path.parent.mkdir(parents=True, exist_ok=True)
    new.save(str(path), newline="\n")
