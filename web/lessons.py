"""A notebook as a page of Markdown for Sphinx. A cell's tags decide what becomes of it."""

import ast
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent
from typing import Any

import nbformat
from nbformat import NotebookNode

from linreg_helpers.checks import Algebra, Choice, Code, all_exercises
from linreg_helpers.language import _
from linreg_helpers.lessons import every_lab
from web import labs, outputs, practice
from web.in_browser import boxes
from web.in_browser.markup import Html, tag

CHECK = re.compile(r'^check\(\s*"([^"]+)",\s*(\w+),?\s*\)', re.MULTILINE)
LAB = re.compile(r"^labs\.(\w+)\((.*)\)", re.MULTILINE)
PRACTICE = re.compile(r"^practice\((\d*)\)", re.MULTILINE)
QUESTION = re.compile(r"^\*\*([^*\n]*\d+\.\d+)\*\*", re.MULTILINE)  # **Exercise 6.1**
OPTION = re.compile(r"^- \*\*([a-z])\.\*\* *(.+)\n?", re.MULTILINE)
COMMENT = re.compile(r"^ *# *(.*)\n", re.MULTILINE)
ANSWER = re.compile(r"```python\n(answer = .*?)```", re.DOTALL)


@dataclass(frozen=True)
class Lesson:
    path: Path
    cells: list[NotebookNode]

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def title(self) -> str:
        return self.cells[0].source.splitlines()[0].removeprefix("# ")

    @property
    def question(self) -> str:
        """The line in bold with which it opens."""
        found = re.search(r"^\*\*(.+)\*\*$", self.cells[0].source, re.MULTILINE)
        return found[1] if found else ""

    @property
    def recap(self) -> str:
        recaps = (cell.source for cell in self.cells if "recap" in tags(cell))
        return "\n\n".join(_heading_and_rest(recap)[1] for recap in recaps)

    @property
    def exercises(self) -> list[str]:
        return [_check(cell)[1] for cell in self.cells if "exercise" in tags(cell)]


def read(path: Path) -> Lesson:
    return Lesson(path, nbformat.read(path, as_version=4).cells)


def tags(cell: NotebookNode) -> set[str]:
    return set(cell.metadata.get("tags", []))


def raw(html: str) -> str:
    return f"~~~~~~{{raw}} html\n{html}\n~~~~~~" if html else ""


def within(kind: str, *markdown: str) -> str:
    return "\n\n".join([f'<div class="{kind}">', *markdown, "</div>"])


def page(lesson: Lesson, folder: Path) -> str:
    """The lesson's pictures are saved under `folder`."""
    blocks = "\n\n".join(_blocks(lesson, folder))
    title, rest = _heading_and_rest(re.sub(r"(\]\(\w+)\.ipynb\)", r"\1.md)", blocks))
    download = tag("a", _("Download the notebook"), href=lesson.path.name, download=True)
    handout = tag("button.link.print", _("Print a handout"), type="button")
    code = json.dumps(code_above(lesson), ensure_ascii=False).replace("<", r"\u003c")
    script = tag("script", Html(code), id="code-above", type="application/json")
    offers = [download, handout]
    if any(not _is_live(call) for cell in lesson.cells for call in LAB.finditer(cell.source)):
        offers.append(tag("span", _("To use a file of your own, you will need the notebook.")))
    return "\n\n".join([title, raw(tag("div.offers", *offers)), rest, raw(script)])


def code_above(lesson: Lesson) -> dict[str, Any]:
    """The cells that may define something, and how many come before each box that runs code."""
    cells: list[str] = []
    before = {}
    for cell in lesson.cells:
        if "try" in tags(cell):
            before[f"try:{cell.id}"] = len(cells)
        elif "exercise" in tags(cell):
            if isinstance(all_exercises()[name := _check(cell)[1]], Code):
                before[name] = len(cells)
        elif cell.cell_type == "code" and tags(cell) <= {"hide-input"}:
            cells += [cell.source] * (not re.match(r"with figure|labs\.", cell.source))
    return {"cells": cells, "before": before}


def _blocks(lesson: Lesson, folder: Path) -> Iterator[str]:
    cells = [cell for cell in lesson.cells if "notebook-only" not in tags(cell)]
    imports = next(cell for cell in cells if cell.cell_type == "code")
    cell = cells[0]
    while cells:
        above, cell = cell.source, cells.pop(0)
        if cells and "exercise" in tags(cells[0]):
            yield _exercise(above, cell.source, cells.pop(0), cells.pop(0).source)
        elif cells and "practice" in tags(cells[0]):
            yield _practice(cell.source, cells.pop(0))
        elif cell.cell_type == "markdown":
            yield _prose(cell)
        elif "guess" in tags(cell):
            lab = next(found[1] for later in cells if (found := LAB.search(later.source)))
            yield raw(boxes.guess(f"guess:{lab}"))
        elif "try" in tags(cell):
            stored = outputs.shown(cell.outputs, folder)
            yield raw(boxes.cell(f"try:{cell.id}", cell.source, stored))
        elif call := LAB.search(cell.source):
            yield raw(_lab(call, cell, lesson, folder))
        elif tags(cell) & {"hide-input", "derivation"}:
            yield raw(outputs.shown(cell.outputs, folder))
        elif source := (_without_plumbing(cell.source) if cell is imports else cell.source):
            yield raw(tag("div.taught", outputs.code(source), outputs.shown(cell.outputs, folder)))


def _prose(cell: NotebookNode) -> str:
    if "recap" in tags(cell):
        heading, rest = _heading_and_rest(cell.source)
        return f"{heading}\n\n{within('recap', rest)}"
    kind = tags(cell) & {"seen", "next"}
    return within(kind.pop(), cell.source) if kind else cell.source


def _is_live(call: re.Match[str]) -> bool:
    return call[1] in every_lab() and not call[2]


def _lab(call: re.Match[str], cell: NotebookNode, lesson: Lesson, folder: Path) -> Html:
    if _is_live(call):
        return labs.live(call[1])
    stills = [output for output in cell.outputs if "image/png" in output.get("data", {})]
    return labs.still(outputs.shown(stills, folder), lesson.path.name)


def _practice(lead: str, cell: NotebookNode) -> str:
    if not (call := PRACTICE.search(cell.source)):
        raise ValueError(f"A practice cell must be practice(4) or practice():\n{cell.source}")
    heading, lead = _heading_and_rest(lead) if lead[:1] == "#" else ("## " + _("Practice"), lead)
    mixed = _("[Mixed practice](practice.md) brings back what you got wrong, from any lesson.")
    box = raw(practice.box(call[1]))
    return "\n\n".join([heading, within("next", lead), box, within("next", mixed)])


def _exercise(above: str, question: str, cell: NotebookNode, solution: str) -> str:
    call, heading = _check(cell), QUESTION.search(question)
    if not heading:
        raise ValueError(f"The cell before {call[0]} has no title such as **Exercise 6.1**.")
    name, label, stub = call[1], heading[1], cell.source[: call.start()].rstrip()
    lead, question = question[: heading.start()], question[heading.start() :]
    match all_exercises()[name]:
        case Choice(replies=replies):
            options = {letter: outputs.inline(words) for letter, words in OPTION.findall(question)}
            if set(options) != set(replies):
                raise ValueError(f"{label} must list each of its options, as in: - **a.** …")
            question, box = OPTION.sub("", question), boxes.choice(name, label, options)
        case Code():
            box = _code_box(name, label, stub)
        case Algebra(given=given):
            lines, shown = 3 if '"""' in stub else 1, given in above
            box = boxes.algebra(name, label, lines, given * shown)
        case _:
            box = boxes.number(name, label)
    folded = within("solution", ANSWER.sub(_as_typed, solution))
    return f"{lead}\n\n{within('exercise', question, raw(box), folded)}"


def _check(cell: NotebookNode) -> re.Match[str]:
    if not (call := CHECK.search(cell.source)):
        raise ValueError(f'An exercise must end with check("name", answer):\n{cell.source}')
    return call


def _as_typed(found: re.Match[str]) -> str:
    """On the page, `answer = "w*x"` is typed as w*x."""
    text = dedent(found[1].removeprefix("answer = ").strip().strip('"')).strip()
    return f"```text\n{text}\n```"


def _code_box(name: str, label: str, stub: str) -> Html:
    """The stub's comments become prose, since a phone's editor would wrap them into its code."""
    advice = tag("p.contract", outputs.inline(" ".join(COMMENT.findall(stub))))
    stub = COMMENT.sub("", stub)
    on_paper = tag("pre.on-paper", stub.removesuffix("return ...").rstrip())
    return Html(advice + boxes.code(name, label, stub) + on_paper)


def _without_plumbing(source: str) -> str:
    """The lesson's first cell, less the course's own imports. Nothing, if it only imports."""
    lines, defines_data = source.splitlines(), False
    for statement in reversed(ast.parse(source).body):
        if re.match(r"from linreg_helpers|set_language\(", ast.unparse(statement)):
            del lines[statement.lineno - 1 : statement.end_lineno]
        elif not isinstance(statement, ast.Import | ast.ImportFrom):
            defines_data = True
    return re.sub("\n{3,}", "\n\n", "\n".join(lines)).strip() * defines_data


def _heading_and_rest(markdown: str) -> tuple[str, str]:
    heading, _newline, rest = markdown.partition("\n")
    return heading, rest.strip()
