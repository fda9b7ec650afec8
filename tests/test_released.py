"""Learners hold copies of the released notebooks. Those must still run, and their solutions pass.

tests/released/ has them as they were, without their outputs.
"""

import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

RELEASED = Path(__file__).parent / "released"


def with_solutions(path):
    """The notebook as one program, in which each exercise is tried blank and then solved."""
    cells = nbformat.read(path, as_version=4).cells
    for cell, following in zip(cells, [*cells[1:], None], strict=True):
        if cell.cell_type != "code":
            continue
        if "exercise" not in cell.metadata.get("tags", []):
            yield cell.source
            continue
        stub, _, call = cell.source.rpartition("\n")
        [solution] = re.findall(r"```python\n(.*?)```", following.source, re.DOTALL)
        for code, status in [(stub, "untouched"), (solution, "correct")]:
            yield f"{code}\nverdict = {call}\nassert verdict.status == {status!r}, verdict"


@pytest.mark.parametrize(
    "path", sorted(RELEASED.rglob("*.ipynb")), ids=lambda p: p.relative_to(RELEASED).as_posix()
)
def test_a_released_notebook_runs_and_its_solutions_pass(path, tmp_path):
    (tmp_path / "lesson.py").write_text("\n".join(with_solutions(path)), encoding="utf-8")
    command = [sys.executable, "-X", "utf8", "lesson.py"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stderr
