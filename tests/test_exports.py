"""Files in the shapes of real exports give the right table, or a question whose answer does."""

import tracemalloc
from datetime import date
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest

from linreg_helpers import least_squares, prepare, read_table
from linreg_helpers.own_data.reading.report import Question, as_code
from tests.exports import EXPORTS

pytestmark = pytest.mark.filterwarnings("error")
FILES = Path(__file__).parent / "files"
AWKWARD = pd.read_csv(FILES / "awkward/expected.tsv", sep="\t", dtype=str).set_index("file")
OPTIONS = {"na_is_a_level.csv": {"missing": []}, "big5.csv": {"encoding": "big5"}}


def answering(path, pick, **options):
    """Read a file, and answer each question with the offered option that `pick` returns."""
    for _question in range(4):
        try:
            return read_table(path, **options)
        except Question as question:
            answer = pick(question)
            assert as_code(answer) in str(question)
            options |= answer
    raise AssertionError(f"Still asking, with {options}")


def check_every_line_is_accounted_for(table, count):
    report = table.attrs["report"]
    aside = [n for pairs in report.set_aside.values() for a, b in pairs for n in range(a, b + 1)]
    assert sorted([*aside, *report.lines]) == list(range(1, count + 1))
    assert len(report.lines) == len(table)


@pytest.mark.parametrize("name", EXPORTS)
def test_exports(name, tmp_path):
    export, path = EXPORTS[name], tmp_path / "export.csv"

    def pick(question):
        return next((a for a in question.answers if a in export.answers), None) or pytest.fail(
            str(question)
        )

    for ending in ("\n", "\r\n"):
        path.write_bytes(export.text.replace("\n", ending).encode(export.encoding))
        table = answering(path, pick)
        for key, values in export.columns.items():
            column = table.iloc[:, key] if isinstance(key, int) else table[key]
            expected = pd.Series(pd.to_datetime(values) if isinstance(values[0], date) else values)
            assert (column.dtype.kind in "if") == (expected.dtype.kind in "if")
            pd.testing.assert_series_equal(column, expected, check_dtype=False, check_names=False)
        if not name.startswith("Qualtrics"):  # whose rows run over two lines
            check_every_line_is_accounted_for(table, export.text.count("\n"))


@pytest.mark.parametrize("file", AWKWARD.index)
def test_awkward_files(file):
    case = AWKWARD.loc[file]

    def pick(question):
        assert case.may_ask == "yes", question
        return question.answers[0]

    table = answering(FILES / "awkward" / file, pick, **OPTIONS.get(file, {}))
    y, x = (table.columns[int(n[1:])] if n[0] == "#" else n for n in (case.y, case.x))
    data = prepare(table, y, x)
    expected = np.array(case.coef_intercept_first.split("|"), float)
    assert len(data.y) == int(case.rows_used)
    np.testing.assert_allclose(least_squares(data.X, data.y).coefficients, expected, rtol=1e-8)


def test_the_report_names_what_was_done_and_travels_with_the_table(tmp_path):
    path = tmp_path / "shop.csv"
    rows = "a,1.5 kg,£12*\nb,2 kg,£15\n\nNA,4 kg,ask\nd,3.25 kg,£19\nAll,10.75 kg,£46\n"
    path.write_bytes(f"Weights\nitem,mass,cost\n{rows}".encode("cp1252"))
    table = read_table(path)
    assert table.attrs["report"].splitlines() == [
        "Rows read from shop.csv: 4, on lines 3 to 7.",
        'Line 1: above the table. "Weights"',
        "Line 2: the column names.",
        "Line 5: no values.",
        'Line 8: a sum, a mean or the like of other rows. "All 10.75 kg £46"',
        "The text was read as cp1252. If letters look wrong, give encoding=.",
        "In 'item', 'NA' was read as a gap. If it is a real value, give missing=[].",
        "In 'mass', these were taken off the numbers: 'kg'.",
        "In 'cost', these were taken off the numbers: '*', '£'.",
        "Line 6: 'cost' holds something unlike the rest, such as 'ask'.",
    ]
    assert "Line 8: a sum" in repr(prepare(table[table["mass"] > 0].copy(), "cost", "mass"))


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_a_workbook_from_libreoffice(kind):
    """It has a title, merged labels, formulas, a total, and hidden rows, column and sheet."""
    path = FILES / f"libreoffice/sales.{kind}"
    table, shown = read_table(path), np.array([0, 1, 4, 5, 6, 7])
    assert list(table) == ["region", "day", "area", "share", "price"]
    assert table["region"].tolist() == ["North"] * 2 + ["South"] * 4
    assert table["day"].dt.day.tolist() == list(10 + shown)
    assert table["share"].tolist() == list((shown + 1) / 100)
    assert table["price"].tolist() == list(161.5 + 30 * shown)
    for words in ["Lines 6–7: hidden", "left out: C.", "Line 12: a sum", "'Read me', 'Old'"]:
        assert words in table.attrs["report"]
    check_every_line_is_accounted_for(table, 12)
    assert len(read_table(path, lines=(4, 11))) == 8
    assert read_table(path, sheet="Old")["y"].tolist() == [2, 5, 6]


def test_each_kind_of_cell_in_an_xls_file():
    table = read_table(FILES / "libreoffice/kinds.xls")
    assert table["day"][5] == pd.Timestamp("2024-01-06 05:00") and table["at"][0] == "01:30:00"
    assert (table["took"] / pd.Timedelta(hours=1)).round(6).tolist() == [*range(22, 28)]
    assert [table[name].dtype.kind for name in ("ok", "x", "y")] == ["b", "i", "f"]
    assert table["odd"][1] == 20240131
    assert table["bad"].isna().tolist() == [k == 2 for k in range(6)]


def test_a_damaged_xls_file_is_refused(tmp_path):
    (tmp_path / "cut.xls").write_bytes((FILES / "libreoffice/sales.xls").read_bytes()[:3000])
    with pytest.raises(ValueError, match="does not look like a table"):
        read_table(tmp_path / "cut.xls")


def test_a_filtered_workbook_with_a_total_of_the_rows_on_show(tmp_path):
    book, values = openpyxl.Workbook(), np.random.default_rng(0).integers(10, 99, (8, 2))
    rows = [["row", *row] for row in values.tolist()]
    for row in [["name", "x", "y"], *rows, ["Summe", *values[::2].sum(axis=0).tolist()]]:
        book.active.append(row)
    for number in (3, 5, 7, 9):
        book.active.row_dimensions[number].hidden = True
    book.save(tmp_path / "book.xlsx")
    table = read_table(tmp_path / "book.xlsx")
    assert table["y"].tolist() == list(values[::2, 1])
    assert "Lines 3, 5, 7, 9: hidden" in table.attrs["report"]


@pytest.mark.parametrize(("kind", "most"), [("xlsx", 5e6), ("ods", 5e6), ("xls", 3e7)])
def test_a_space_in_the_last_row_of_a_sheet_costs_nothing(kind, most):
    tracemalloc.start()
    table = read_table(FILES / f"libreoffice/far.{kind}")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert table.to_dict("list") == {"x": [1, 2, 4], "y": [2, 5, 6]} and peak < most


CLUTTER = [
    [],
    ["", "", ""],
    ["Made-up survey"],
    ["Source: the town hall", "", ""],
    ["# checked by two people"],
    ["Page 2 of 7"],
    ["-----", "-----", "-----"],
    ["Exported", "2024-01-31"],
    ["Rows", "12", ""],
    ["name", "x", "y"],
    ["", "(kg)", "(cm)"],
    ["Total", "1", "2"],
    ["Zed", "absent", "absent"],
    ["a", "b", "c", "d", "e"],
    ["1", "2", "3", "4"],
    ["第二页"],
]


@pytest.mark.parametrize("seed", range(120))
def test_whatever_surrounds_the_rows_each_line_is_in_the_table_or_the_report(seed, tmp_path):
    rng = np.random.default_rng(seed)
    numbers = rng.uniform(10, 99, (rng.choice([8, 20, 150]), 2)).round(2)
    rows = [[f"item{k}", *map(str, row)] for k, row in enumerate(numbers)]
    total = [["Gesamt", *map(str, numbers.sum(axis=0).round(2))]] * (seed % 3 == 0)
    lines = [["name", "x", "y"], *rows, *total]
    for _extra in range(rng.integers(1, 5)):
        place = rng.choice([0, len(lines), rng.integers(len(lines))])
        lines.insert(place, CLUTTER[rng.integers(len(CLUTTER))])
    path = tmp_path / "table"
    if seed % 6 == 5:
        book = openpyxl.Workbook()
        for line in [*lines, ["The end of the sheet: no more rows"]]:
            book.active.append(
                [float(c) if c.replace(".", "").isdigit() else c or None for c in line]
            )
        book.save(path)
    else:
        path.write_text("".join(",;\t|"[seed % 4].join(line) + "\n" for line in lines), "utf-8")

    asked = []
    table = answering(path, lambda question: asked.append(question) or question.answers[-1])
    check_every_line_is_accounted_for(table, len(lines) + (seed % 6 == 5))
    read = dict(
        zip(table.attrs["report"].lines, table.iloc[:, :3].to_numpy().tolist(), strict=True)
    )
    for number, line in enumerate(lines, 1):  # and no true row is lost or changed
        if line in rows:
            assert read[number] == [line[0], float(line[1]), float(line[2])]


@pytest.mark.parametrize("seed", range(60))
def test_a_clean_file_raises_no_question_and_loses_no_row(seed, tmp_path):
    rng = np.random.default_rng(seed)
    rows = rng.choice([4, 6, 12, 40, 600])
    makers = [
        lambda: rng.integers(1, 6, rows),
        lambda: rng.integers(30, 101, rows),
        lambda: rng.normal(0, 200, rows).round(),
        lambda: rng.lognormal(4, 1, rows).round(2),
        lambda: np.arange(rows) + 1990,
    ]
    table = pd.DataFrame(
        {f"v{n}": makers[k]() for n, k in enumerate(rng.integers(0, 5, 1 + seed % 4))}
    )
    table.insert(
        0, "plan", ["Care Total", "Average", *rng.choice(["Basic", "Care Total"], rows - 2)]
    )
    table.to_csv(tmp_path / "clean.csv", index=False)
    pd.testing.assert_frame_equal(read_table(tmp_path / "clean.csv"), table)
