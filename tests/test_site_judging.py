"""The page's Python, run here without the libraries that a page lacks."""

import json
import re
import subprocess
import sys
from html import unescape
from random import Random

import pytest

from linreg_helpers.checks import Algebra, Choice, Number
from linreg_helpers.checks.families import all_families
from tools.execute import NOTEBOOKS
from web.in_browser import judging, practising

STUB = "def my_slope(u, h):\n    return ..."
RIGHT = "def my_slope(u, h):\n    return (cube(u + h) - cube(u))/h"
ABOVE = [
    "squares = []\nfor k in range(3):\n    squares.append(k**2)\nunused = 1/0",
    "def cube(u):\n    return u**3\n\nx = np.arange(3)",
    "mass = 1",
    "import absent_library\nmass = absent_library.read()\nmean = mass.mean()",
]


def judged(text, kind="code", name="slope-by-nudge"):
    box = {"kind": kind, "name": name, "text": text, "stub": STUB, "above": ABOVE, "where": ""}
    judging.prepare(box)
    reply = judging.judge(box)
    return reply["status"], unescape(reply["html"])


@pytest.mark.parametrize(
    ("text", "status", "words"),
    [
        (RIGHT, "correct", "Correct"),
        (f"{RIGHT}\nprint(least_squares(x, 2*x).slopes.round())", "correct", "[2.]"),
        (f"{RIGHT}\ndef other(mass, mean): return mass", "correct", "Correct"),
        (f"{RIGHT}\nfor k in range(9999): print(k)", "correct", "…"),
        (f"{RIGHT}\nprint(squares)", "correct", "[0, 1, 4]"),
        (STUB, "", "Write your answer first"),
        ("def slope(u, h): return 1", "wrong", "function called my_slope"),
        ("def my_slope(u, h):\nreturn 1", "wrong", "could not read line 2"),
        ("def my_slope(u, h):\n    return u^3", "wrong", "written ** and not ^"),
        ("def my_slope(u, h):\n    return my_slope(u, h)", "wrong", "RecursionError"),
        ("a = 1\nb = a/0", "wrong", "error on line 2"),
        ("raise SystemExit", "wrong", "SystemExit"),
        ("def my_slope(u, h): return mass", "wrong", "uses mass, which needs absent_library"),
        (f"{RIGHT}\nprint(mean)", "wrong", "uses mean, which needs absent_library"),
    ],
)
def test_a_code_answer(text, status, words):
    found, html = judged(text)
    assert found == status and words in html and len(html) < 3000


def test_one_try_leaves_nothing_for_the_next():
    judged("x += 5\ndef cube(u): return 0\nleft = 1")
    assert "[0 1 2] False" in judged(f"{RIGHT}\nprint(x, 'left' in globals())")[1]
    assert judged(RIGHT)[0] == "correct"


@pytest.mark.parametrize(("kind", "name"), [("number", "sum-by-hand"), ("algebra", "split-a-sum")])
def test_an_empty_box_is_not_told_to_run_a_cell(kind, name):
    status, html = judged(" ", kind, name)
    assert status == "" and "Write your answer first" in html


@pytest.mark.parametrize(
    ("text", "status", "words"),
    [
        ("2x + 3 = 7\nx = 2", "proved", "taken as given and not checked"),
        ("(a + b)^2 = a^2 + b^2", "wrong", "Line 1"),
        ("a + b", "wrong", "only one formula"),
        ("a +", "wrong", "could not check"),
    ],
)
def test_working_says_what_was_checked(text, status, words):
    found, html = judged(text, "working", "working")
    assert found == status and words in html


def test_quotes_round_an_answer_do_no_harm():
    assert judged("“sum(y[i]) - m*b”\n", "algebra", "split-a-sum")[0] == "correct"


def name_on(card):
    return re.search(r'data-name="([^"]*)"', card)[1]


@pytest.mark.parametrize("family", all_families().values(), ids=lambda family: family.name)
def test_a_practice_question_is_made_again_from_its_name(family):
    numbers = family.draw(Random(1), [])
    card, question = practising.card(family, numbers), family.ask(numbers)
    assert practising.named(name_on(card)) == question
    kinds = {Choice: "choice", Number: "number", Algebra: "algebra"}
    [kind] = [kinds[each] for each in kinds if isinstance(question.exercise, each)]
    assert f'data-kind="{kind}"' in card
    assert judged(str(question.exercise.right), kind, name_on(card))[0] == "correct"


@pytest.mark.parametrize(
    "name", ["practice:gone:1", "practice:downhill:99.0", "practice:downhill:0", ""]
)
def test_a_question_that_the_course_has_lost_gives_way_to_another(name):
    assert "Lesson 9 · " in practising.resume(name, "9", {})["card"]


def test_an_answer_that_was_never_checked_does_not_widen_the_mix():
    stored = {"sum-by-hand": "wrong", "code-a-step": "", "guess:tangent": ""}
    assert practising.next_question("", stored)["note"] == (
        "Lessons in this mix: 0. It leans towards what you got wrong in: 0."
    )


IN_A_PAGE = """
import ast, json, sys
from pathlib import Path
from web import lessons
from web.in_browser import calls, lesson_code

read = [lessons.read(path) for path in sorted(Path(sys.argv[1]).glob("*.ipynb"))]
for name in list(sys.modules):
    if name.startswith(("matplotlib", "linreg_helpers.drawing.backdrop")):
        del sys.modules[name]
sys.modules |= dict.fromkeys(["matplotlib", "pandas", "sklearn", "statsmodels", "scipy", "sympy"])
missing = []
for lesson in read:
    cells = tuple(lessons.code_above(lesson)["cells"])
    statements = [statement for cell in cells for statement in ast.parse(cell).body]
    wanted = {each.name for each in statements if isinstance(each, ast.FunctionDef)}
    wanted |= {"np", "least_squares"}
    names = lesson_code.namespace(", ".join(wanted), cells)
    missing += [f"{lesson.name}: {name}" for name in wanted - set(names)]
box = {"kind": "algebra", "name": "split-a-sum", "text": "x_i^2", "where": ""}
asked = [["preview", box], ["prepare", box]]
print(json.dumps([missing, *(json.loads(calls.answer(json.dumps(each))) for each in asked)]))
"""


def test_with_numpy_alone_every_function_of_every_lesson_is_there():
    command = [sys.executable, "-c", IN_A_PAGE, NOTEBOOKS]
    missing, preview, prepared = json.loads(subprocess.check_output(command, cwd=NOTEBOOKS.parent))
    assert missing == []
    assert "x_{i}^{2}" in preview["result"] and prepared == {"needs": "sympy.zip"}
