"""Lesson 11's own cells, with only the path changed to a learner's file."""

import re

import nbformat
import numpy as np
import pytest

from linreg_helpers import read_table
from linreg_helpers.fit import solver
from tools.execute import NOTEBOOKS

CELLS = nbformat.read(NOTEBOOKS / "11_your_own_data.ipynb", as_version=4).cells
NOISE = np.random.default_rng(0).normal(size=24).round(2)
FILES = {
    "no header": ("", "{k},{y}"),
    "a date alone": ("day,sales", "2024-03-{day:02},{y}"),
    "a category alone": ("town,price", "{town},{y}"),
    "a word among numbers": ("area,price", "{area},{y}"),
    "Chinese names": ("面积,城市,房价", "{k},{town},{y}"),
    "names like markup": ("<b>size</b>,=1+1,cost ($) per $100", "{k},{town},{y}"),
    "a title": ("My shop\narea,price", "{k},{y}"),
    "coded regions": ("area,region,price", "{k},{region},{y}"),
}


def run_lesson(folder, kind, after_reading=""):
    header, row = FILES[kind]
    rows = [
        row.format(
            k=k,
            day=k + 1,
            area="ask" if k == 5 else k,
            town=["Leeds", "York"][k % 2],
            region=k % 3,
            y=round(3 * k + noise, 2),
        )
        for k, noise in enumerate(NOISE)
    ]
    (folder / "mine.csv").write_text("\n".join([header, *rows]), "utf-8")
    space = {}
    for cell in CELLS:
        if cell.cell_type == "code":
            exec(cell.source.replace("datasets.FIELD_NOTES", '"mine.csv"'), space)
            if "read_table(path)" in cell.source:
                exec(after_reading, space)
    return space


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", FILES)
def test_the_lesson_runs_on_another_file(kind, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    space = run_lesson(tmp_path, kind)
    printed = capsys.readouterr().out
    assert printed.count("True") == 4 and "False" not in printed  # descent, and both libraries
    saved = read_table("predictions.csv")
    assert list(saved)[:-4] == list(space["data"].inputs)
    np.testing.assert_allclose(saved["prediction"], space["predicted"][:2])


def test_the_advice_about_coded_categories_works(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    [advice] = re.findall(r'`(table\["region"\] = .+?)`', "".join(cell.source for cell in CELLS))
    data = run_lesson(tmp_path, "coded regions", advice)["data"]
    assert list(data.X) == ["area", "region[1]", "region[2]"]


def test_the_lesson_notices_when_the_solver_is_wrong(tmp_path, monkeypatch, capsys):
    def doubled(*arguments, polish=solver.polish):
        coefficients, residuals, theta = polish(*arguments)
        return 2 * coefficients, residuals, 2 * theta

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(solver, "polish", doubled)
    run_lesson(tmp_path, "a title")
    assert "descent: converged\nthe two fits agree: False" in capsys.readouterr().out
