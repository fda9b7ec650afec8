"""Make an edition in another language from the English: `python -m tools.translate zh`.

The two gettext catalogues in linreg_helpers/locale/zh/ are first brought up to date with the
English. Once they are fully translated, notebooks/zh/ is written from them, ready to execute.
"""

import argparse
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import nbformat
import polib
from babel.messages.extract import extract_from_dir

from linreg_helpers.language import LOCALE
from tools.execute import NOTEBOOKS
from tools.phrases import fixed_parts, phrases, translated

Wanted = Iterator[tuple[str, str]]  # each English phrase, and where it stands


def in_lessons() -> Wanted:
    for path in sorted(NOTEBOOKS.glob("*.ipynb")):
        for number, cell in enumerate(nbformat.read(path, as_version=4).cells, start=1):
            for phrase in phrases(cell):
                yield phrase, f"{path.name} cell {number} (id {cell.id})"


def in_helpers() -> Wanted:
    for file, _line, message, *_rest in extract_from_dir(LOCALE.parent, keywords={"_": None}):
        yield str(message), file


CATALOGUES = {"lessons.po": in_lessons, "helpers.po": in_helpers}


def read(path: Path) -> dict[str, str]:
    return {entry.msgid: entry.msgstr for entry in polib.pofile(str(path)).translated_entries()}


def problems(wanted: Wanted, catalogue: dict[str, str]) -> Iterator[str]:
    """Each phrase that has no translation, or one that changes its formulas or numbers."""
    for english, place in wanted:
        if english not in catalogue:
            yield f"{place}: not translated, or changed since: {english!r}"
            continue
        ours, theirs = fixed_parts(english), fixed_parts(catalogue[english])
        if ours != theirs:
            lost, added = list(ours - theirs), list(theirs - ours)
            yield f"{place}: the translation loses {lost} and adds {added}: {english!r}"


def update(path: Path, wanted: Wanted) -> None:
    """List what is wanted now. A translation whose English has gone stays, marked as obsolete."""
    old = polib.pofile(str(path)) if path.exists() else polib.POFile()
    unused = {entry.msgid: entry for entry in old}
    entries: dict[str, polib.POEntry] = {}
    for english, place in wanted:
        if english not in entries:
            entry = entries[english] = unused.pop(english, None) or polib.POEntry(msgid=english)
            entry.obsolete, entry.occurrences = False, [(place.split()[0], "")]
    new = polib.POFile(wrapwidth=0)
    new.metadata = {"Language": path.parent.name, "Content-Type": "text/plain; charset=UTF-8"}
    new.extend(entries.values())
    if len(new.translated_entries()) < len(entries):  # until then, the old wording is a help
        for entry in unused.values():
            entry.obsolete = True
            new.append(entry)
    path.parent.mkdir(parents=True, exist_ok=True)
    new.save(str(path), newline="\n")


def edition(path: Path, language: str, catalogue: dict[str, str]) -> nbformat.NotebookNode:
    """One English lesson in another language, with no outputs yet."""
    notebook = nbformat.read(path, as_version=4)
    for cell in notebook.cells:
        cell.source = translated(cell, catalogue.__getitem__)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for cell in code:
        cell.outputs, cell.execution_count = [], None
    choice = f'{code[0].source}\n\nset_language("{language}")'
    line = "from linreg_helpers import "
    code[0].source = choice.replace(line, f"{line}set_language\n{line}", 1)
    text = nbformat.writes(notebook)
    for tidy in (["check", "--select=I", "--fix"], ["format"]):  # line lengths have changed
        command = [sys.executable, "-m", "ruff", *tidy, "--quiet", f"--stdin-filename={path}"]
        text = subprocess.check_output(command, input=text, encoding="utf-8")
    return nbformat.reads(text, as_version=4)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", help="a code, such as zh")
    language = parser.parse_args().language
    found = []
    for name, wanted in CATALOGUES.items():
        update(LOCALE / language / name, wanted())
        found += problems(wanted(), read(LOCALE / language / name))
    if found:
        sys.exit("\n".join(found))
    catalogue = read(LOCALE / language / "lessons.po")
    (NOTEBOOKS / language).mkdir(exist_ok=True)
    for path in NOTEBOOKS.glob("*.ipynb"):
        nbformat.write(edition(path, language, catalogue), NOTEBOOKS / language / path.name)


if __name__ == "__main__":
    main()
