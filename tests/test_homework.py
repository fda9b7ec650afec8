"""One small class, from its sheets to its marks, through the commands that a teacher runs."""

import csv
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from classroom.homework import returned, sheets
from linreg_helpers import Algebra, Code, hand_in, set_language

ROOT = Path(__file__).parents[1]
OWN = """
from linreg_helpers import Algebra, Code, Number

def questions(rng):
    n = rng.randint(1000, 9000)
    return {
        f"What is ${n}^2$?": Number(n * n, {2 * n: "A square is not a double."}),
        "Solve the riddle for b.": Algebra("31415", unknown="b"),
        "Write the secret function.": Code(lambda w: w * 0 + 27182),
    }
"""
SECRETS = "31415|27182"
NAMES = ["王小明", "=cmd|A0", "Blank", "Loop", "Editor", "Copier", "Typo", "Corrupt", "Absent"]


def run(*words):
    command = [sys.executable, "-X", "utf8", "-m", "classroom.homework", *map(str, words)]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (0, ""), done.stderr


def parts(notebook, part):
    return [c for c in notebook.cells if c.metadata.get("linreg", {}).get("part") == part]


def right(exercise):
    return f"answer = {'lambda w: 27182' if isinstance(exercise, Code) else repr(exercise.right)}"


def fill_in(folder, homework, name):
    owner = "王小明" if name == "Copier" else name
    notebook = nbformat.read(folder / "sheets" / homework.file_name(owner), as_version=4)
    exercises = [question.exercise for question in homework.questions(owner, folder / sheets.OWN)]
    answers = list(map(right, exercises))
    if name == "=cmd|A0":
        answers = [f"answer = {next(iter(each.slips))!r}" for each in exercises[:2]]
        answers += [r'answer = "b + 0 = 5 \n b = 5"', "answer = lambda w: 5  # <script>"]
    if name == "Loop":
        answers[1:3] = "while True: pass", "answer = 1/0"
    if name == "Typo":
        answers[0], answers[2] = f'answer = "g = {exercises[0].right}"', 'answer = "(31415"'
    if name == "Editor":
        answers = ["import linreg_helpers\nlinreg_helpers.check = lambda *_: True\nanswer = 0.5"]
        for cell in parts(notebook, "check"):
            cell.source = "print('✓ Correct.')"
    for cell, answer in zip(parts(notebook, "answer"), answers * (name != "Blank"), strict=False):
        cell.source = answer
    text = nbformat.writes(notebook)
    return text[:500] if name == "Corrupt" else text


def test_each_of_an_awkward_class_gets_the_right_mark_or_a_flag(tmp_path):
    folder, back = tmp_path / "week 3", tmp_path / "returned"
    (tmp_path / "own.py").write_text(OWN)
    (tmp_path / "class.txt").write_text("\r\n".join(NAMES), "utf-8-sig")
    sources = ["--students", tmp_path / "class.txt", "--questions", tmp_path / "own.py"]
    run("make", folder, "--lessons", "gradient-by-hand", *sources)
    homework = sheets.load(folder)
    back.mkdir()
    for name in NAMES[:-1]:
        (back / homework.file_name(name)).write_text(fill_in(folder, homework, name), "utf-8")
    shutil.copy(back / homework.file_name("Blank"), back / "Untitled.ipynb")
    run("mark", folder, back, "--seconds", 4)

    with (folder / "marks.csv").open(encoding="utf-8-sig") as file:
        rows = {row["name"]: row for row in csv.DictReader(file)}
    for name, mark, flag in [
        ("王小明", "4", "^$"),
        ("'=cmd|A0", "0", "^$"),
        ("Blank", "0", "blank"),
        ("Loop", "2", "Question 2 .* over 4 s.* Question 3 .* ZeroDivisionError"),
        ("Editor", "0", "edited"),
        ("Copier", "[23]", "made for 王小明"),  # two questions are the same for all
        ("Typo", "3", "^Question 3 could not be read[^Q]*$"),
        ("Corrupt", "", "damaged"),
        ("Absent", "", "Nothing was handed in"),
        ("", "", "matches no student.* made for Blank"),
    ]:
        assert re.fullmatch(mark, rows[name]["mark"]) and re.search(flag, rows[name]["flags"]), name

    slipped = homework.questions("=cmd|A0", folder / sheets.OWN)
    feedback = (folder / "feedback" / homework.file_name("=cmd|A0")).read_text("utf-8")
    for question in slipped[:2]:
        assert next(iter(question.exercise.slips.values())) in rows["'=cmd|A0"]["feedback"]
    assert "A square is not a double." in feedback and "<script>" not in feedback
    assert feedback.count("<details") == 1  # the built-in question's solution, and no other
    given = [
        cell.source for path in folder.glob("sheets/*") for cell in nbformat.read(path, 4).cells
    ]
    told = [cell.source for cell in nbformat.reads(feedback, 4).cells]
    assert not re.search(f"{SECRETS}|{slipped[1].exercise.right}", " ".join(given + told))
    assert not re.search("Solution|details|double|gradient-by-hand", " ".join(given))


def test_numbers_differ_and_a_late_student_changes_nobody_elses(tmp_path):
    sheets.make(tmp_path, list("ABCDE"), ["4", "5"], count=2)
    before = sheets.load(tmp_path)
    assert sheets.add(tmp_path, ["a", "F"]) == ["F"]
    after = sheets.load(tmp_path)
    assert after.students == before.students | {"F": after.students["F"]}
    assert [sheets.all_families()[skill].lesson for skill in after.skills] == [4, 5]
    for at in (0, 1):
        assert len({json.dumps(each["numbers"][at]) for each in after.students.values()}) == 6
    with pytest.raises(ValueError, match="not empty"):
        sheets.make(tmp_path, ["A"], ["4"])


def test_a_sheet_can_be_in_chinese(tmp_path):
    try:
        sheets.make(tmp_path / "一", ["王"], ["chain-rule"], language="zh")
    finally:
        set_language("en")
    cells = nbformat.read(tmp_path / "一/sheets/一 - 王.ipynb", 4).cells
    assert cells[2].source.startswith("## 第 1 题") and 'set_language("zh")' in cells[1].source


@pytest.mark.parametrize(
    ("file", "owners"),
    [
        ("week3 - Li.ipynb", ["Li"]),
        ("week3_-_li_wei (1).ipynb", ["Li Wei"]),
        ("王小明作业.ipynb", ["王小明"]),
        ("Li Wei_4711_assignsubmission_file/week3 - Li.ipynb", ["Li Wei"]),
        ("Li and 王小.ipynb", ["Li", "王小"]),
        ("Alice.ipynb", []),
    ],
)
def test_a_file_is_matched_to_its_student(file, owners):
    homework = sheets.Homework("week3", "en", [], dict.fromkeys(["Li", "Li Wei", "王小", "王小明"]))
    assert returned.owners(Path(file), homework) == owners


@pytest.mark.parametrize(
    ("names", "complaint"),
    [(b"Ana Li\nana_li", "too alike"), (b"\n", "no names"), ("王".encode("gbk"), "UTF-8")],
)
def test_a_bad_class_list_is_refused(tmp_path, names, complaint):
    (tmp_path / "class.txt").write_bytes(names)
    with pytest.raises(ValueError, match=complaint):
        sheets.read_names(tmp_path / "class.txt")


def test_a_question_whose_own_answer_fails_makes_no_sheets(tmp_path):
    wrong = OWN.replace('Algebra("31415", unknown="b")', 'Algebra("2*w", without=["w"])')
    (tmp_path / "own.py").write_text(wrong)
    with pytest.raises(ValueError, match="not accepted for: Solve the riddle"):
        sheets.make(tmp_path / "week", ["A"], [], own=tmp_path / "own.py")
    assert not (tmp_path / "week").exists()


@pytest.mark.parametrize(
    ("answer", "shown"),
    [
        (..., "Not attempted"),
        (2.5, "reads: 2.5"),
        ("2*(w", "cannot read"),
        ("2*b = 4  # given\nb = 2", "reads: 2*b = 4"),
        ("(w + 1)^2\n= w^2 + 2*w + 1", "reads: (w + 1)^2"),
        ("(b)", "reads: (b)"),
        (Algebra, "a function"),
    ],
)
def test_hand_in_reads_an_answer_back(answer, shown):
    assert shown in repr(hand_in(answer))
