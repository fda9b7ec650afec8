"""Saved tables read back, hold no formulas, and never replace another file."""

import csv

import pandas as pd
import pytest

from linreg_helpers import read_table, save_table

pytestmark = pytest.mark.filterwarnings("error")
TABLE = pd.DataFrame(
    {
        "=1+1": ["=SUM(A1)", "+x", "@home", "-y"],
        "cost ($) per $100": [-1.5, 0.3, None, 1.234],
        "<b>面积</b>": ["é, è", 'a "b"', "c\nd", None],
        "day": pd.date_range("2024-03-04", periods=4),
    }
)


def test_it_reads_back(tmp_path):
    path = save_table(TABLE.astype({"=1+1": "category"}), tmp_path / "out.csv")
    pd.testing.assert_frame_equal(read_table(path), TABLE)


def test_a_csv_holds_no_formula_and_is_marked_for_excel(tmp_path):
    path = save_table(TABLE, tmp_path / "out.csv")
    with path.open(encoding="utf-8", newline="") as file:
        assert file.read(1) == "\ufeff"
        rows = list(csv.reader(file))
    assert [row[0] for row in rows] == ["'=1+1", "'=SUM(A1)", "'+x", "'@home", "'-y"]
    assert rows[1][1] == "-1.5"


def test_a_different_file_is_never_replaced(tmp_path):
    path = tmp_path / "out.csv"
    path.write_text("my thesis")
    names = [save_table(table, path).stem for table in (TABLE, TABLE.head(2), TABLE)]
    assert names == ["out-2", "out-3", "out-2"]
    assert path.read_text() == "my thesis"


def test_row_labels_are_kept_when_they_are_names(tmp_path):
    table = pd.DataFrame({"estimate": [1.5, 2.5]}, index=["intercept", "area"])
    assert read_table(save_table(table, tmp_path / "out.csv"))["index"].tolist() == [*table.index]


@pytest.mark.parametrize(("name", "message"), [("out.xlsx", "with .csv"), ("no/out.csv", "folder")])
def test_mistakes(tmp_path, name, message):
    with pytest.raises(ValueError, match=message):
        save_table(TABLE, tmp_path / name)
