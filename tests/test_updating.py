"""`linreg-course --update`, on the released notebooks and on a heavy revision of today's."""

import json
import re
import shutil
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from linreg_helpers import launcher, set_language
from linreg_helpers.updating import folder, stamps
from linreg_helpers.updating.merging import merged
from tests.browser.harness import write_notebook
from tools.execute import NOTEBOOKS, execute

RELEASED = Path(__file__).parent / "released"
SIX, SEVEN = "06_gradient_descent.ipynb", "07_normal_equations.ipynb"
ELEVEN = "11_your_own_data.ipynb"
VERDICT = new_output("execute_result", {"text/plain": "✓ Correct."}, execution_count=7)


def read(path):
    return nbformat.v4.to_notebook(json.loads(path.read_bytes()))


def save(path, notebook):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(nbformat.v4.writes(notebook), encoding="utf-8")


def edit(path, change):
    notebook = read(path)
    change(notebook.cells)
    save(path, notebook)


def at(cells, text):
    """The position of the first cell that holds `text`."""
    return next(number for number, cell in enumerate(cells) if text in cell.source)


def replace(path, marker, old, new, outputs=()):
    def change(cells):
        cell = cells[at(cells, marker)]
        assert old in cell.source
        cell.source = cell.source.replace(old, new)
        if outputs:
            cell.outputs = list(outputs)

    edit(path, change)


def holding(path, text):
    return [cell for cell in read(path).cells if text in cell.source]


def contents(root):
    return {p.relative_to(root).as_posix(): p.read_bytes() for p in root.rglob("*") if p.is_file()}


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    def launch(*options):
        monkeypatch.setattr(sys, "argv", ["", str(tmp_path / "mine"), "--copy-only", *options])
        launcher.main()
        return capsys.readouterr().out

    yield launch
    set_language("en")


@pytest.fixture
def mine(tmp_path):
    """Three lessons as they were released."""
    (tmp_path / "mine").mkdir()
    for name in (SIX, SEVEN, ELEVEN):
        shutil.copy(RELEASED / name, tmp_path / "mine")
    return tmp_path / "mine"


@pytest.fixture(params=["same ids", "new ids"])
def course(tmp_path, monkeypatch, request):
    """Those three revised: all prose reworded, cells added, and `column-loss` moved to 07."""
    lessons = {name: read(RELEASED / name) for name in (SIX, SEVEN, ELEVEN)}
    start = at(lessons[SIX].cells, 'check("column-loss"') - 1
    lessons[SEVEN].cells[9:9] = [lessons[SIX].cells.pop(start) for _cell in range(3)]
    for name, lesson in lessons.items():
        lesson.cells.insert(2, new_code_cell("new = 1"))
        for number, cell in enumerate(lesson.cells):
            cell.source += " Reworded." if cell.cell_type == "markdown" else ""
            cell.id = f"new-{number}" if request.param == "new ids" else cell.id
        save(tmp_path / "course" / name, lesson)
    monkeypatch.setattr(launcher, "NOTEBOOKS", tmp_path / "course")
    return tmp_path / "course"


def test_the_first_releases_stamps_are_those_of_its_notebooks():
    released = folder.read_course(RELEASED)
    assert stamps.first_release() == {n: stamps.make_stamp(nb) for n, nb in released.items()}


def test_every_released_answer_reaches_todays_lessons_in_both_editions(run, tmp_path):
    mine, answers = shutil.copytree(RELEASED, tmp_path / "mine"), {}
    for name in folder.lesson_names(RELEASED):
        lesson = read(mine / name)
        for cell, solution in zip(lesson.cells, lesson.cells[1:], strict=False):
            if stamps.tagged(cell, "exercise"):
                [code] = re.findall(r"```python\n(.*?)```", solution.source, re.DOTALL)
                cell.source, cell.outputs = code + cell.source.rpartition("\n")[2], [VERDICT]
                answers[Path(name).parent, stamps.checked_name(cell)] = code
        lesson.metadata[stamps.KEY] = stamps.first_release()[name] | {"revision": "an old one"}
        save(mine / name, lesson)
    before = contents(mine)
    said = run("--update")

    found = {}
    for name in folder.lesson_names(NOTEBOOKS):
        lesson, latest = read(mine / name), read(NOTEBOOKS / name)
        nbformat.validate(lesson)
        ours = [cell for cell in lesson.cells if not stamps.tagged(cell, "exercise")]
        assert all(cell in ours for cell in latest.cells if not stamps.tagged(cell, "exercise"))
        for cell in lesson.cells:
            if stamps.tagged(cell, "exercise"):
                found[Path(name).parent, stamps.checked_name(cell)] = cell
    assert len(answers) == 130
    for (edition, name), code in answers.items():
        lines = iter(found[edition, name].source.split("\n"))
        assert all(line in lines for line in code.rstrip().split("\n")), name  # and in order
        assert found[edition, name].outputs == [VERDICT] or f"the function in {name} has" in said
    assert "Not carried" not in said
    [kept] = (mine / folder.OLD_COPIES).iterdir()
    assert contents(kept).items() >= before.items()
    assert "newer" not in run()


def test_a_copy_of_todays_lessons_is_not_called_old_for_being_worked_in(run, tmp_path):
    run()
    for name in folder.lesson_names(NOTEBOOKS):
        lesson = read(tmp_path / "mine" / name)
        lesson.cells = [new_code_cell("mine = 1"), *lesson.cells[:3:-2]]
        lesson.cells[1].source = "Changed."
        save(tmp_path / "mine" / name, lesson)
    before = contents(tmp_path / "mine")
    assert "newer" not in run()
    assert "No lesson needs renewing" in run("--update")
    assert contents(tmp_path / "mine") == before


def test_a_lesson_is_stamped_when_it_is_run_so_a_downloaded_copy_is_known(tmp_path):
    write_notebook(tmp_path / SIX, "6 * 7")
    assert execute(tmp_path / SIX) is None
    assert read(tmp_path / SIX).metadata[stamps.KEY] == stamps.make_stamp(read(tmp_path / SIX))


def test_starting_names_the_newer_lessons_and_replaces_nothing(run, mine, course):
    shutil.copy(RELEASED / SEVEN, course)  # unchanged since the release
    shutil.copy(course / ELEVEN, mine)  # up to date, though with no stamp
    for name in (SIX, SEVEN, ELEVEN):
        edit(mine / name, lambda cells: cells.insert(3, new_code_cell("mine = 1")))
    before = contents(mine)
    said = run()
    assert re.findall(r"\S+ipynb", said) == [SIX] and "--update" in said
    assert contents(mine) == before


def test_an_answer_moves_with_its_exercise_its_verdict_and_its_working(run, mine, course):
    replace(mine / SIX, '"column-loss"', "...", "square(x)", [VERDICT])
    helper = new_code_cell("square = abs", outputs=[VERDICT])
    edit(mine / SIX, lambda cells: cells.insert(at(cells, '"column-loss"'), helper))
    assert f"your answer to column-loss (now in {SEVEN})" in run("--update")
    cells = read(mine / SEVEN).cells
    moved = at(cells, '"column-loss"')
    assert "return square(x)" in cells[moved].source and cells[moved].outputs == [VERDICT]
    assert cells[moved - 1] == helper
    assert not holding(mine / SIX, "square(x)")


@pytest.mark.parametrize("answered_again", [False, True])
def test_an_answer_can_move_into_a_lesson_that_is_up_to_date(run, mine, course, answered_again):
    (mine / SEVEN).unlink()
    run()
    replace(mine / SIX, '"column-loss"', "...", "'first'")
    edit(mine / SEVEN, lambda cells: cells.append(new_markdown_cell("My note.")))
    if answered_again:
        replace(mine / SEVEN, '"column-loss"', "...", "'second'")
    said = run("--update")
    [first] = holding(mine / SEVEN, "return 'first'")
    assert first.cell_type == ("markdown" if answered_again else "code")
    assert len(holding(mine / SEVEN, "return 'second'")) == answered_again
    assert ("Not carried: your answer to column-loss" in said) == answered_again
    assert holding(mine / SEVEN, "My note.")


def test_a_changed_stub_is_no_answer_and_its_new_comments_join_one(run, mine, course):
    for name in ('"code-a-step"', '"origin-code"'):
        replace(course / SIX, name, "    return ...", "    # Two numbers.\n    return ...")
    replace(mine / SIX, '"code-a-step"', "return ...", "w -= 1\n    return w, b")
    said = run("--update")
    assert holding(mine / SIX, "# Two numbers.\n    w -= 1\n    return w, b")
    assert holding(mine / SIX, "# Two numbers.\n    return ...")
    assert "code-a-step" in said and "origin-code" not in said


def test_new_arguments_are_pointed_out_and_the_old_verdict_is_not_claimed(run, mine, course):
    replace(course / SIX, '"code-a-step"', "b, rate)", "b, rate, m)")
    replace(mine / SIX, '"code-a-step"', "...", "w, b", [VERDICT])
    assert "the function in code-a-step has new arguments" in run("--update")
    note, answer = holding(mine / SIX, '"code-a-step"')
    assert note.cell_type == "markdown" and "b, rate, m)" in note.source
    assert "b, rate):\n    return w, b" in answer.source and not answer.outputs


@pytest.mark.parametrize("mishap", ["pasted", "check deleted", "made text", "copied", "no ids"])
def test_an_answer_is_found_after_a_mishap(run, mine, course, mishap):
    replace(mine / SIX, '"one-step"', "...", "4242")

    def happen(cells):
        cell = cells[at(cells, "4242")]
        if mishap == "pasted":
            cell.id, cell.metadata = "pasted", {}
        elif mishap == "check deleted":
            cell.source = "answer = 4242"
        elif mishap == "made text":
            cells[at(cells, "4242")] = new_markdown_cell(cell.source, id=cell.id)
        elif mishap == "copied":
            cells.insert(at(cells, "4242") + 1, new_code_cell(cell.source.replace("4242", "99")))
        else:
            for each in cells:
                del each["id"]

    edit(mine / SIX, happen)
    assert "Carried: your answer to one-step" in run("--update")
    nbformat.validate(read(mine / SIX))
    [answer] = holding(mine / SIX, "answer = 4242")
    assert answer.cell_type == "code" and stamps.tagged(answer, "exercise")
    assert len(holding(mine / SIX, "answer = 99\n")) == (mishap == "copied")


@pytest.mark.parametrize(
    "now",
    [
        "path = datasets.FIELD_NOTES",
        "path = datasets.FIELD_NOTES  # your file here",
        "# Your file:\npath = datasets.FIELD_NOTES\npath",
    ],
)
def test_the_learners_own_file_is_still_the_one_read(run, mine, course, now):
    line = "path = datasets.FIELD_NOTES"
    replace(course / ELEVEN, line, line, now)
    replace(mine / ELEVEN, line, line, 'path = "房价 #2.csv"')
    assert 'Carried: a change that you made: path = "房价 #2.csv"' in run("--update")
    [cell] = holding(mine / ELEVEN, "房价")
    assert cell.cell_type == "code" and not holding(mine / ELEVEN, line)


def test_a_change_never_undoes_a_correction(run, mine, course):
    replace(course / ELEVEN, "saved = ", '"predictions.csv"', '"corrected.csv"')
    replace(mine / ELEVEN, "saved = ", '"predictions.csv"', '"```mine.csv"')
    replace(mine / ELEVEN, "## 4. Read it", "words", "words. My thought!")
    assert run("--update").count("Not carried") == 2
    [corrected], [quoted] = (holding(mine / ELEVEN, f) for f in ("corrected.csv", "mine.csv"))
    assert (corrected.cell_type, quoted.cell_type) == ("code", "markdown")
    assert quoted.source.endswith("\n``````")
    assert holding(mine / ELEVEN, "My thought!") and holding(mine / ELEVEN, "words Reworded.")


def test_the_answer_to_an_exercise_that_has_gone_is_quoted(run, mine, course):
    edit(course / SIX, lambda cells: cells.pop(at(cells, '"one-step"')))
    replace(mine / SIX, '"one-step"', "...", "4242")
    assert "Not carried: your answer to one-step" in run("--update")
    assert [cell.cell_type for cell in holding(mine / SIX, "4242")] == ["markdown"]


def test_added_cells_stay_in_order_after_what_they_followed_through_two_updates(run, mine, course):
    def add_everywhere(cells):
        for number in range(len(cells), -1, -1):
            cells.insert(number, new_code_cell(f"mine_{number:02} = 1"))

    edit(mine / ELEVEN, add_everywhere)
    wanted = holding(mine / ELEVEN, "mine_")
    for _update in range(2):
        assert run("--update").count("a cell that you added") == len(wanted)
        cells = read(mine / ELEVEN).cells
        assert holding(mine / ELEVEN, "mine_") == wanted
        assert cells[at(cells, "path = datasets") + 1].source == "mine_04 = 1"
        replace(course / ELEVEN, "# 11.", "# 11.", "# 11. Again.")
    assert len(list((mine / folder.OLD_COPIES).iterdir())) == 2
    assert folder.lesson_names(mine) == [SIX, SEVEN, ELEVEN]


@pytest.mark.parametrize("content", ["", "{", "[]", '{"cells": [1]}', '{"cells": [{}]}'])
def test_a_spoilt_copy_is_named_and_left_and_stops_nothing(run, mine, course, content):
    (mine / SEVEN).write_text(content)
    replace(mine / SIX, '"column-loss"', "...", "4242")
    assert f"{SEVEN} cannot be read" in run("--update")
    assert (mine / SEVEN).read_text() == content
    assert holding(mine / SIX, "4242") and holding(mine / SIX, "Reworded")


def test_a_full_disk_changes_no_lesson(run, mine, course, monkeypatch):
    def copymode(lesson, _draft):
        if lesson.name == ELEVEN:
            raise OSError("No space left")

    before = contents(mine)
    monkeypatch.setattr(folder.shutil, "copymode", copymode)
    with pytest.raises(SystemExit, match="No space left. Nothing is lost"):
        run("--update")
    assert {k: v for k, v in contents(mine).items() if folder.OLD_COPIES not in k} == before


def test_a_note_is_in_its_editions_language_and_the_report_in_the_users(run, mine, course):
    for root in (mine, course):
        (root / "zh").mkdir()
        shutil.copy(RELEASED / "zh" / SIX, root / "zh")
    edit(course / "zh" / SIX, lambda cells: cells.pop(at(cells, '"one-step"')))
    replace(mine / "zh" / SIX, '"one-step"', "...", "4242")
    assert "Not carried" in run("--update")
    assert "更新前" in holding(mine / "zh" / SIX, "4242")[0].source
    assert not holding(mine / SIX, "4242")


def test_updating_a_mistyped_folder_makes_nothing(run, tmp_path):
    with pytest.raises(SystemExit, match="no lessons to update"):
        run("--update")
    assert not (tmp_path / "mine").exists()


@pytest.mark.parametrize(
    ("changed", "new", "result"),
    [
        ("aXc", "NabcN", "NaXcN"),
        ("Xbc", "abN", "XbN"),
        ("abcX", "Nbc", "NbcX"),
        ("XaYbZ", "Nabc", "NXaYbZ"),
        ("ac", "abcN", "acN"),
        ("aXc", "aNc", None),
        ("aX", "abNc", None),
        ("aXbc", "NNc", None),
    ],
)
def test_merging_lines(changed, new, result):
    found = merged([stamps.digest(line) for line in "abc"], list(changed), list(new))
    assert (found and "".join(found)) == result
