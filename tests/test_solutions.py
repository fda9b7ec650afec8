"""Each lesson's exercises, with the stubs and solutions taken from the notebook itself."""

import ast
import re
from collections import Counter

import nbformat
import numpy as np
import pytest

from linreg_helpers import lessons as lesson_files
from linreg_helpers import set_language
from linreg_helpers.checks import all_exercises
from tools.execute import NOTEBOOKS, lessons

every_lesson = pytest.mark.parametrize(
    "path", lessons(), ids=lambda path: str(path.relative_to(NOTEBOOKS))
)


def is_exercise(cell):
    return "exercise" in cell.metadata.get("tags", [])


def names(source, context):
    nodes = list(ast.walk(ast.parse(source)))
    found = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, context)}
    if context is ast.Store:
        found |= {n.name for n in nodes if isinstance(n, ast.FunctionDef)}
    return found


@pytest.fixture
def english_afterwards():
    yield
    set_language("en")


@every_lesson
def test_every_solution_passes_and_no_stub_does(path, english_afterwards):
    cells = nbformat.read(path, as_version=4).cells
    space = {}
    exec(next(cell.source for cell in cells if cell.cell_type == "code"), space)
    for cell, following in zip(cells, cells[1:], strict=False):
        if cell.cell_type != "code":
            continue
        if not is_exercise(cell):  # a solution may call the functions that came before it
            functions = [n for n in ast.parse(cell.source).body if isinstance(n, ast.FunctionDef)]
            exec(compile(ast.Module(functions, []), path.name, "exec"), space)
            continue
        stub, _, call = cell.source.rpartition("\n")
        assert following.source.count("<details>") == 2, f"{call} needs a hint and a solution"
        [solution] = re.findall(r"```python\n(.*?)```", following.source, re.DOTALL)
        for code, status in [(stub, "untouched"), (solution, "correct")]:
            exec(code, space)
            verdict = eval(call, space)
            assert verdict.status == status, f"{call}: {verdict}"
        if "def " in stub:  # it shows one call and its result, which the solution must give
            example, result = (eval(text, space) for text in re.findall("`(.+?)`", stub))
            np.testing.assert_allclose(example, result, atol=0.0006, err_msg=call)


@every_lesson
def test_no_lesson_cell_uses_a_name_that_an_exercise_sets(path):
    code = [c for c in nbformat.read(path, as_version=4).cells if c.cell_type == "code"]
    answers = set().union(*(names(c.source, ast.Store) for c in code if is_exercise(c)))
    used = set().union(*(names(c.source, ast.Load) for c in code if not is_exercise(c)))
    assert answers
    assert not answers & used


def test_each_exercise_is_set_once_and_each_lesson_has_three():
    asked = Counter()
    for path in NOTEBOOKS.glob("*.ipynb"):
        cells = filter(is_exercise, nbformat.read(path, as_version=4).cells)
        here = [re.search(r'check\("(.+?)"', cell.source)[1] for cell in cells]
        assert len(here) >= 3, path.name
        assert sorted(here) == sorted(lesson_files.every_lesson()[path.stem].exercises())
        asked.update(here)
    assert asked == Counter(all_exercises().keys())
    assert asked.total() >= 50
