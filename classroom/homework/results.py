"""Mark a folder of returned sheets: a row for every student and stray file, and feedback."""

import os
import re
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import Any

import nbformat
from nbformat.v4 import new_markdown_cell, new_notebook

from classroom.homework import returned, sheets
from classroom.homework.grading import empty_gradebook, grade, points_for
from classroom.homework.returned import Work
from linreg_helpers import save_table
from linreg_helpers.checks import Verdict
from linreg_helpers.checks.handing_in import wording


@dataclass
class Row:
    name: str
    files: list[Path] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)
    work: Work | None = None
    mark: int | None = None
    verdicts: list[Verdict] = field(default_factory=list)


def mark(folder: Path, handed_in: Path, seconds: int = 20) -> tuple[Path, list[Row]]:
    homework, rows = sheets.load(folder), []
    given = {
        name: returned.work_in(
            sheets.sheet(homework, name, homework.questions(name, folder / sheets.OWN)).cells
        )
        for name in homework.students
    }
    students = {name: Row(name) for name in homework.students}
    for path in returned.files_in(handed_in):
        named = returned.owners(path, homework)
        if len(named) == 1:
            students[named[0]].files.append(path)
        else:
            whose = "more than one student" if named else "no student"
            rows.append(Row("", [path], [f"Not marked: its name matches {whose}. Rename it."]))
    rows[:0] = students.values()
    for row in rows:
        if row.name or row.files[0].suffix == ".ipynb":
            open_file(row, handed_in, given)
    (folder / "feedback").mkdir(exist_ok=True)
    book = empty_gradebook()
    with ProcessPoolExecutor(min(8, os.cpu_count() or 1)) as pool:
        ready = [row for row in students.values() if row.work]
        jobs = [pool.submit(mark_one, folder, row, given[row.name], seconds, book) for row in ready]
        for row, job in zip(ready, jobs, strict=True):
            try:
                row.mark, row.verdicts, flags = job.result()
            except Exception as error:
                flags = [f"Not marked: it could not be run ({error})."]
            row.flags += flags
    for row in students.values():
        row.flags += twins(row, ready)
        if row.mark is None:  # feedback from an earlier marking no longer holds
            (folder / "feedback" / homework.file_name(row.name)).unlink(missing_ok=True)
    count = max(len(work.texts) for work in given.values())
    return save_table([cells_of(row, count) for row in rows], folder / "marks.csv"), rows


def open_file(row: Row, handed_in: Path, given: dict[str, Work]) -> None:
    """Read the row's one notebook, and flag whatever is odd about it."""
    row.files = [path for path in row.files if path.suffix == ".ipynb"] or row.files
    if not row.files:
        return row.flags.append("Nothing was handed in.")
    try:
        work, *others = (returned.read_work(handed_in / path) for path in row.files)
    except (ValueError, OSError) as problem:
        return row.flags.append(f"Not marked: the file cannot be read, because {problem}.")
    if any(other != work for other in others):
        return row.flags.append("Not marked: there are different files. Keep the one that counts.")
    if not work.texts and not work.code.keys() - {0}:
        return row.flags.append("Not marked: this notebook is not one of the sheets.")
    own = given.get(row.name, Work())
    if work.texts != own.texts:
        made_for = [name for name, sheet in given.items() if sheet.texts == work.texts]
        changed = "Its questions are not the ones that were made for this student."
        row.flags.append(
            f"This is the sheet that was made for {made_for[0]}." if made_for else changed
        )
    if row.name and work.checks != own.checks:
        row.flags.append("Its hand_in cells were edited or removed. They are never run.")
    row.work = work


def mark_one(
    folder: Path, row: Row, given: Work, seconds: int, book: bytes
) -> tuple[int, list[Verdict], list[str]]:
    assert row.work
    homework = sheets.load(folder)
    questions, words = homework.questions(row.name, folder / sheets.OWN), wording()
    code = {
        k: [s for s in cells if s and s not in given.code.get(k, [])]
        for k, cells in row.work.code.items()
    }
    total, verdicts = grade(questions, code, homework.language, seconds, book)
    flags = ["The sheet is blank."] * all(each.status == "untouched" for each in verdicts)
    title = words["feedback"].format(title=sheets.as_text(homework.title))
    score = words["mark"].format(
        name=sheets.as_text(row.name), mark=int(total), count=len(questions)
    )
    parts = [f"# {title}\n\n{score}"]
    for number, (question, verdict) in enumerate(zip(questions, verdicts, strict=True), start=1):
        if verdict.message in (words["stuck"], words["error"]):
            why = (
                verdict.detail.partition(":")[0]
                or f"it ran for over {seconds} s, or stopped Python"
            )
            flags.append(f"Question {number} gave no answer: {why}.")
        if verdict.is_unread:
            flags.append(f"Question {number} could not be read, so it has no point. Look at it.")
        if verdict.status == "unsure":
            flags.append(
                f"Question {number} has its point, but agrees only on numbers and is unproved."
            )
        typed = escape("\n".join(code.get(number, []))[:2000])
        typed = typed and f'<pre class="mathjax_ignore" style="margin: 0.6em 1em">{typed}</pre>'
        html = typed and words["wrote"] + typed
        html += verdict._repr_html_()
        if question.skill:  # the answer to a teacher's own question is never given out
            solution = f"<summary>{words['solution']}</summary>{question.solution().html}"
            html += f'<details style="margin-top: 0.6em">{solution}</details>'
        html = re.sub(r"[\n\r$`]", lambda found: f"&#{ord(found[0])};", html)  # so it stays HTML
        parts += [sheets.markdown(number, question, to_answer=False), f"<div>{html}</div>"]
    feedback = new_notebook(cells=list(map(new_markdown_cell, parts)), metadata=sheets.KERNEL)
    nbformat.write(feedback, folder / "feedback" / homework.file_name(row.name))
    return int(total), verdicts, flags


def twins(row: Row, marked: list[Row]) -> list[str]:
    """Answers that were copied fit the other student's numbers better than they fit these."""
    if not row.work or sum(verdict.status != "untouched" for verdict in row.verdicts) < 3:
        return []
    alike = (other for other in marked if other.work and other.work.code == row.work.code)
    better = [other.name for other in alike if (other.mark or 0) > (row.mark or 0)]
    return [f"Every answer is the same as those of {better[0]}."] if better else []


def cells_of(row: Row, count: int) -> dict[str, Any]:
    numbered = dict(enumerate(row.verdicts, start=1))
    points = {k: points_for(each) for k, each in numbered.items()}
    slips = (f"{k}: {each.message}" for k, each in numbered.items() if not points[k])
    return {
        "name": row.name,
        "mark": "" if row.mark is None else row.mark,
        "out of": count,
        "flags": " ".join(row.flags),
        **{f"question {k}": points.get(k, "") for k in range(1, count + 1)},
        "feedback": " ".join(" | ".join(slips).split()),
        "file": " | ".join(path.as_posix() for path in row.files),
    }
