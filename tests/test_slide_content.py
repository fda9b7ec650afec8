"""A room sees only the slides, so they must not lean on what is skipped. Cells count from 0."""

import ast
import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from tools.execute import NOTEBOOKS

# A heading or a bold opening such as "Cure 2". Exercises are numbered 8.2, and may be skipped.
NUMBERED = re.compile(r"^(?:#+ |\*\*)([A-Za-z]+) (\d+)\b(?!\.\d)", re.MULTILINE)


def kind(cell):
    return cell.metadata.get("slideshow", {}).get("slide_type")


def shows_code(cell):
    folded = cell.metadata.get("jupyter", {}).get("source_hidden")
    hidden = folded or "hide-input" in cell.metadata.get("tags", [])
    return cell.cell_type == "code" and not hidden


def on_slides(cells):
    """Each cell that is presented, with a name for its place and whether it opens its slide."""
    slide = 0
    for number, cell in enumerate(cells):
        if kind(cell) not in ("skip", "notes"):
            opens = kind(cell) in ("slide", "subslide") or not slide
            slide += opens
            yield cell, f"slide {slide}, cell {number} (id {cell.id})", opens


def functions_defined(cell):
    body = ast.parse(cell.source).body if cell.cell_type == "code" else []
    lambdas = [n for n in body if isinstance(n, ast.Assign) and isinstance(n.value, ast.Lambda)]
    named = [node for node in body if isinstance(node, ast.FunctionDef | ast.ClassDef)]
    return {node.name for node in named} | {ast.unparse(node.targets[0]) for node in lambdas}


def bare_code(cells):
    for cell, place, opens in on_slides(cells):
        if opens and shows_code(cell):
            yield f"{place} opens on bare code: {cell.source.splitlines()[0]}"


def unseen_functions(cells):
    unseen = {name for cell in cells for name in functions_defined(cell)}
    for cell, place, _opens in on_slides(cells):
        if shows_code(cell):
            unseen -= functions_defined(cell)
            nodes = list(ast.walk(ast.parse(cell.source)))
            used = {node.id for node in nodes if isinstance(node, ast.Name)}
            arguments = {node.arg for node in nodes if isinstance(node, ast.arg)}
            for name in sorted(used & unseen - arguments):
                yield f"{place} uses {name}, whose definition no slide has shown"


def broken_series(cells):
    seen = set()
    for cell, place, _opens in on_slides(cells):
        for word, number in NUMBERED.findall(cell.source if cell.cell_type == "markdown" else ""):
            before = (word, str(int(number) - 1))
            if before not in seen and any(before in NUMBERED.findall(c.source) for c in cells):
                yield f"{place} has {word} {number}, but no slide before it has {' '.join(before)}"
            seen.add((word, number))


def no_slides(cells):
    if not any(kind(cell) == "slide" for cell in cells):
        yield "no cell starts a slide, so the whole lesson is one"


def faults(cells):
    checks = (no_slides, bare_code, unseen_functions, broken_series)
    return [fault for check in checks for fault in check(cells)]


@pytest.mark.parametrize("path", sorted(NOTEBOOKS.glob("*.ipynb")), ids=lambda path: path.name)
def test_slides_stand_without_the_skipped_cells(path):
    found = faults(nbformat.read(path, as_version=4).cells)
    assert not found, "\n".join(found)


def test_each_kind_of_fault_is_noticed():
    def cell(make, source, kind=None, **more):
        return make(source, id="c", metadata={"slideshow": {"slide_type": kind}, **more})

    cells = [
        cell(new_markdown_cell, "## Cure 1: scale", "skip"),
        cell(new_code_cell, "def skipped(): ...", "skip"),
        cell(new_markdown_cell, "## Cure 2: momentum", "slide"),
        cell(new_code_cell, "def shown(skipped): return skipped"),
        cell(new_code_cell, "def hidden(): skipped()", "slide", tags=["hide-input"]),
        cell(new_code_cell, "shown(skipped), hidden()", "slide"),
        cell(new_markdown_cell, "**Cure 3.** Batches"),
    ]
    assert faults(cells) == [
        "slide 3, cell 5 (id c) opens on bare code: shown(skipped), hidden()",
        "slide 3, cell 5 (id c) uses hidden, whose definition no slide has shown",
        "slide 3, cell 5 (id c) uses skipped, whose definition no slide has shown",
        "slide 1, cell 2 (id c) has Cure 2, but no slide before it has Cure 1",
    ]
    assert faults(cells[:2]) == ["no cell starts a slide, so the whole lesson is one"]
