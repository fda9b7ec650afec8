"""Make an edition in another language from the English: `python -m tools.translate zh [PART ...]`.

The catalogues in linreg_helpers/locale/zh/ are first brought up to date with the English. Once they
are fully translated, each lesson that is out of date is written to notebooks/zh/ and run.
"""

import argparse
import hashlib
import subprocess
import sys
from pathlib import Path

import nbformat

from linreg_helpers.language import LOCALE
from tools import catalogues
from tools.execute import NOTEBOOKS, execute_all
from tools.phrases import translated


def edition(path: Path, language: str) -> nbformat.NotebookNode:
    """One English lesson in another language, with no outputs yet."""
    catalogue = catalogues.read(LOCALE / language / f"{path.stem}.po")
    notebook = nbformat.read(path, as_version=4)
    notebook.metadata["made_from"] = fingerprint(path, language)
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


def fingerprint(path: Path, language: str) -> str:
    """Changes with the English lesson, its outputs, its catalogue, or a catalogue that all use."""
    folder = LOCALE / language
    sources = [path, folder / f"{path.stem}.po", *sorted(folder.glob("[!0-9]*.po"))]
    return hashlib.sha256("".join(s.read_text("utf-8") for s in sources).encode()).hexdigest()[:16]


def is_current(path: Path, language: str) -> bool:
    target = path.parent / language / path.name
    if not target.exists():
        return False
    stored = nbformat.read(target, as_version=4)
    has_run = all(cell.execution_count for cell in stored.cells if cell.cell_type == "code")
    return has_run and stored.metadata.get("made_from") == fingerprint(path, language)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", help="a code, such as zh")
    parser.add_argument("parts", nargs="*", help="such as algebra or 05_closed_form; default: all")
    options = parser.parse_args()
    folder, wanted = LOCALE / options.language, catalogues.wanted()
    parts = options.parts or list(wanted)
    if unknown := set(parts) - set(wanted):
        parser.error(f"There is no part {min(unknown)}. Choose from: {', '.join(wanted)}.")
    known = {k: v for path in sorted(folder.glob("*.po")) for k, v in catalogues.read(path).items()}
    found = []
    for part in parts:
        catalogues.update(folder / f"{part}.po", wanted[part], known)
        found += catalogues.problems(wanted[part], catalogues.read(folder / f"{part}.po"))
    if found:
        sys.exit("\n".join(found))
    (NOTEBOOKS / options.language).mkdir(exist_ok=True)
    written = []
    for path in sorted(NOTEBOOKS.glob("*.ipynb")):
        if path.stem in parts and not is_current(path, options.language):
            written.append(NOTEBOOKS / options.language / path.name)
            nbformat.write(edition(path, options.language), written[-1])
    sys.exit(not execute_all(written))


if __name__ == "__main__":
    main()
