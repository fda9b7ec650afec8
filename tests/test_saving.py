"""Saved tables read back, hold no formulas, and never replace another file."""

import csv
import zipfile

import openpyxl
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
both_formats = pytest.mark.parametrize("suffix", [".csv", ".xlsx"])


@both_formats
def test_it_reads_back(tmp_path, suffix):
    path = save_table(TABLE.astype({"=1+1": "category"}), tmp_path / f"out{suffix}")
    pd.testing.assert_frame_equal(read_table(path), TABLE)


def test_a_csv_holds_no_formula_and_is_marked_for_excel(tmp_path):
    path = save_table(TABLE, tmp_path / "out.csv")
    with path.open(encoding="utf-8", newline="") as file:
        assert file.read(1) == "\ufeff"
        rows = list(csv.reader(file))
    assert [row[0] for row in rows] == ["'=1+1", "'=SUM(A1)", "'+x", "'@home", "'-y"]
    assert rows[1][1] == "-1.5"


def test_a_workbook_holds_no_formula(tmp_path):
    sheet = openpyxl.load_workbook(save_table(TABLE, tmp_path / "out.xlsx")).active
    assert [cell.data_type for cell in sheet["A"]] == ["s"] * 5
    assert (sheet["A1"].value, sheet["B2"].value) == ("=1+1", -1.5)


@both_formats
def test_a_different_file_is_never_replaced(tmp_path, suffix):
    path = tmp_path / f"out{suffix}"
    path.write_text("my thesis")
    names = [save_table(table, path).stem for table in (TABLE, TABLE.head(2), TABLE)]
    assert names == ["out-2", "out-3", "out-2"]
    assert path.read_text() == "my thesis"


def test_a_workbook_saved_at_another_time_is_the_same_workbook(tmp_path):
    older = tmp_path / "older.xlsx"
    with (
        zipfile.ZipFile(save_table(TABLE, tmp_path / "new.xlsx")) as source,
        zipfile.ZipFile(older, "w") as copy,
    ):
        for name in source.namelist():
            copy.writestr(name, b"<older/>" if "core" in name else source.read(name))
    assert save_table(TABLE, older) == older


def test_row_labels_are_kept_when_they_are_names(tmp_path):
    table = pd.DataFrame({"estimate": [1.5, 2.5]}, index=["intercept", "area"])
    assert read_table(save_table(table, tmp_path / "out.csv"))["index"].tolist() == [*table.index]


@pytest.mark.parametrize(("name", "message"), [("out.pdf", ".csv or"), ("no/out.csv", "folder")])
def test_mistakes(tmp_path, name, message):
    with pytest.raises(ValueError, match=message):
        save_table(TABLE, tmp_path / name)
