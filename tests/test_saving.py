"""Saved tables read back, hold no formulas, and never replace another file."""

import csv

import numpy as np
import pandas as pd
import pytest

from linreg_helpers import least_squares, read_table, save_table, show_table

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


def test_a_summary_is_saved_with_all_its_digits(tmp_path):
    fit = least_squares([1, 2, 3, 5], [2, -4, -5, -9])
    saved = read_table(save_table(fit.summary(), tmp_path / "out.csv"))
    assert saved["coefficient"].tolist() == ["intercept", "x"]
    assert list(saved)[1:] == list(fit.summary().frame)
    np.testing.assert_array_equal(saved[["estimate", "p"]].T, [fit.coefficients, fit.p_values])


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        (np.array([0, 2.5, 4]), {"column 1": [0, 2.5, 4]}),
        (np.array([[1, 2], [3, 5]]), {"column 1": [1, 3], "column 2": [2, 5]}),
        (pd.DataFrame({"y": [1, 2]}, [1990, 1991]), {"index": [1990, 1991], "y": [1, 2]}),
        (
            pd.Series([1, 2], pd.RangeIndex(1990, 1992), name="y"),
            {"index": [1990, 1991], "y": [1, 2]},
        ),
        (pd.DataFrame({"y": [1, 2]}, [0, 3]), {"y": [1, 2]}),
        (pd.DataFrame({10: [1, 3], 25: [2, 5]}), {"10": [1, 3], "25": [2, 5]}),
        (
            show_table(pd.DataFrame({"zip": ["02134", "90210"], "y": [1, 2]})),
            {"zip": ["02134", "90210"], "y": [1, 2]},
        ),
    ],
)
def test_other_shapes_read_back(tmp_path, table, expected):
    assert read_table(save_table(table, tmp_path / "out.csv")).to_dict("list") == expected


@pytest.mark.parametrize(
    "names", [["Area, m2", "y"], ["面积, m2", "y"], ["面积", "y, z"], ["Area, m2", "价"]]
)
def test_the_names_are_right_in_a_viewer_that_does_not_know_the_mark(tmp_path, names):
    table = pd.DataFrame([[1, 2], [3, 5]], columns=names)
    path = save_table(table, tmp_path / "out.csv")
    heading, row, _last = csv.reader(path.read_text("utf-8").splitlines())
    cells = dict(zip((name.lstrip("\ufeff") for name in heading), row, strict=True))
    assert [cells[name] for name in names] == ["1", "2"]
    pd.testing.assert_frame_equal(read_table(path), table)
