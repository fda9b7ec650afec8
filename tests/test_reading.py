"""A file as people save or type it gives the same table as a clean one, or a clear error."""

import tracemalloc
import zipfile
from datetime import date, datetime

import numpy as np
import openpyxl
import pandas as pd
import pytest

from linreg_helpers import datasets, read_table
from linreg_helpers.own_data.reading import limits

pytestmark = pytest.mark.filterwarnings("error")

CLEAN = "town,area,price\nLeeds,50.5,1200\nYork,80,2400.25\nBath,120,3300\n"
HOUSES = {
    "town": ["Leeds", "York", "Bath"],
    "area": [50.5, 80, 120],
    "price": [1200, 2400.25, 3300],
}
ROWS = [list(HOUSES), *map(list, zip(*HOUSES.values(), strict=True))]


def contents(table):
    return table.astype(object).where(table.notna(), None).to_dict("list")


@pytest.fixture
def read(tmp_path):
    def read_text(text, encoding="utf-8", named=None, **options):
        path = tmp_path / "table.csv"
        path.write_bytes(text.encode(encoding) if isinstance(text, str) else text)
        return contents(read_table(path, encoding=named, **options))

    return read_text


@pytest.fixture
def workbook(tmp_path):
    def write(**sheets):
        book = openpyxl.Workbook(write_only=False)
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "book.xlsx")
        return tmp_path / "book.xlsx"

    return write


SAME_TABLE = {
    "clean": CLEAN,
    "windows line ends": CLEAN.replace("\n", "\r\n"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "Chinese commas": CLEAN.replace(",", "，"),
    "spaces": CLEAN.replace(",", " "),
    "padded": CLEAN.replace(",", " , "),
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "tabs and decimal commas": CLEAN.replace(",", "\t").replace(".", ","),
    "spaces and decimal commas": CLEAN.replace(",", "  ").replace(".", ","),
    "quoted decimal commas": CLEAN.replace("50.5", '"50,5"').replace("2400.25", '"2400,25"'),
    "thousands commas": 'town,area,price\nLeeds,50.5,"1,200"\nYork,80,"2,400.25"\nBath,120,"3,300"',
    "thousands points": "town;area;price\nLeeds;50,5;1.200\nYork;80;2.400,25\nBath;120;3.300",
    "thousands gaps": "town;area;price\nLeeds;50,5;1\xa0200\nYork;80;2 400,25\nBath;120;3\u202f300",
    "money and units": "town,area,price\nLeeds,50.5 m²,$1200\nYork,80 m²,$2400.25\nBath,120m²,3300",
    "title": "House prices\n\n" + CLEAN,
    "title with a comma": "House prices, March\n" + CLEAN,
    "title padded by a spreadsheet": "House prices,,\n,,\n" + CLEAN,
    "quoted title on two lines": '"House\nprices"\n' + CLEAN,
    "export notes": "Exported,2024-01-31\nRows,3\nBy,Ann\n\n" + CLEAN,
    "separator hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "group headings": "where,measures,\n" + CLEAN,
    "units row": CLEAN.replace("price\n", "price\n,(m2),GBP\n"),
    "empty rows": CLEAN.replace("\n", "\n\n  \n,,\n"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "trailing separators on data": CLEAN.replace("\n", ",,\n").replace("price,,", "price"),
    "trailing separator on header": CLEAN.replace("price", "price,"),
    "index column": pd.DataFrame(HOUSES).to_csv(),
    "index column saved again": "Unnamed: 0" + pd.DataFrame(HOUSES).to_csv(),
    "R row numbers": "town area price\n1 Leeds 50.5 1200\n2 York 80 2400.25\n3 Bath 120 3300\n",
    "totals": CLEAN + "Total,250.5,6900.25\n",
    "totals and averages": CLEAN + "Total,250.5,6900.25\nMean,83.5,2300.08\n",
    "several statistics": CLEAN + "Sum,250.5,6900.25\nAverage,83.5,2300.08\nMax,120,3300\n",
    "a mean and a spread": CLEAN + "Mean,83.5,2300.08\nSD,35,1054\n",
    "Chinese statistics": CLEAN + "平均分,84,2300\n最高分,120,3300\n",
    "subtotals": CLEAN.replace("Bath", "Subtotal,130.5,3600.25\nBath") + "Subtotal,120,3300\n",
    "Excel's subtotals": CLEAN.replace("Bath", "North Total,130.5,3600.25\nBath")
    + "South Total,120,3300\nGrand Total,250.5,6900.25\n",
    "an average of money": "town,area,price\nLeeds,50.5,$1200\nYork,80,$2400.25\nBath,120,$3300\n"
    "Average,,$2300.08\n",
    "averages": CLEAN + "Average,83.5,2300.08\n",
    "comments": "# houses, by Ann\n# checked\n" + CLEAN,
    "a count of rows": CLEAN + "(3 rows)\n",
    "footnote": CLEAN + "\nSource: the land registry\n",
    "code fence": f"```csv\n{CLEAN}```\n",
    "aligned": pd.DataFrame(HOUSES).to_string(index=False),
    "aligned with index": pd.DataFrame(HOUSES).to_string(),
    "aligned with title": "Prices of all my houses\n\n"
    + pd.DataFrame(HOUSES).to_string(index=False),
    "aligned with a rule": "town  area price\n----- ---- -----\n"
    "Leeds 50.5 1200\nYork  80   2400.25\nBath  120  3300\n",
    "commented header": "# " + CLEAN.replace(",", " "),
}


@pytest.mark.parametrize("text", SAME_TABLE.values(), ids=SAME_TABLE)
def test_the_way_a_file_is_written_does_not_change_the_table(read, text):
    assert read(text) == HOUSES


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *[("温度", encoding) for encoding in ["utf-8", "utf-8-sig", "utf-16", "gbk"]],
        *[(name, "cp1252") for name in ["coût (€)", "Temp (°C)", "año", "Fläche"]],
        ("Площадь", "cp1251"),
        ("温度", "utf-16-le"),
        ("Cost (£)", "cp1252"),
        *[(name, "utf-8") for name in ["Guë Dôdü-Maçmâdü", "x − y", "✅"]],
    ],
)
def test_encodings(read, name, encoding):
    assert read(f"{name},y\n1,2\n3,4\n", encoding) == {name: [1, 3], "y": [2, 4]}


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        ("1.5,2\n3,4\n5,6", [1.5, 3, 5], [2, 4, 6]),
        ("1,5;2,5\n3,5;4,5", [1.5, 3.5], [2.5, 4.5]),
        ("1,5 2,5\n3,5 4,5", [1.5, 3.5], [2.5, 4.5]),
        ("  1e0   2\n  3     4\n", [1, 3], [2, 4]),
        ("?,2\n3,4\n5,6", [None, 3, 5], [2, 4, 6]),
        (",2\n3,4\n5,6", [None, 3, 5], [2, 4, 6]),
        ("Room 1,500\nRoom 2,70\nHall,60", ["Room 1", "Room 2", "Hall"], [500, 70, 60]),
        ("0,1\n1,2.7\n2,7.4", [0, 1, 2], [1, 2.7, 7.4]),
        ("2001,5\n2002,6\n2003,7", [2001, 2002, 2003], [5, 6, 7]),
        ("My results\n1,2\n3,4", [1, 3], [2, 4]),
    ],
)
def test_no_row_is_lost_without_a_header(read, text, first, second):
    assert read(text) == {"column 1": first, "column 2": second}


def test_numbers_as_column_names(read):
    assert list(read("land,2019,2020\nPeru,1.5,2\nChad,3,4\n")) == ["land", "2019", "2020"]
    assert list(read("age,2020\n1.5,2\n3,4\n5,6\n")) == ["age", "2020"]
    assert read("0,1\n1.5,2.5\n3.5,4.5\n") == {"0": [1.5, 3.5], "1": [2.5, 4.5]}
    assert list(read("land,Jan 2024,10km\nPeru,1,2\nChad,3,4\n")) == ["land", "Jan 2024", "10km"]
    with pytest.raises(ValueError, match="header=True or header=False"):
        read("land,2024\nPeru,1\nChad,3\n")
    doubtful = "dose,10\n1,2\n3,4\n5,6\n"
    with pytest.raises(ValueError, match="header=True or header=False"):
        read(doubtful)
    assert read(doubtful, header=True) == {"dose": [1, 3, 5], "10": [2, 4, 6]}
    assert read(doubtful, header=False)["column 2"] == [10, 2, 4, 6]
    assert read("a,b\nc,d\n1,2\n3,4\n", header=2) == {"c": [1, 3], "d": [2, 4]}


def test_names_stay_as_typed_and_distinct(read):
    names = "cost ($) per $100,<b>size</b>,=1+1,x,x,x (2),NA"
    table = read(names + "\n1,2,3,4,5,6,7\n2,3,4,5,6,7,9\n")
    assert list(table) == ["cost ($) per $100", "<b>size</b>", "=1+1", "x", "x (3)", "x (2)", "NA"]


@pytest.mark.parametrize(
    ("text", "y"),
    [
        ("x,y\nPoor,1\nGood,5\nAverage,2\n", [1, 5, 2]),
        ("x,year,y\nPoor,2024,1\nGood,2024,5\nAverage,2024,2\n", [1, 5, 2]),
        ("x,y\nPoor,12\nFair,13\nGood,17\nAverage,14\n", [12, 13, 17, 14]),
        ("x,n,y\n" + "".join(f"a,{k},{k + 20}\n" for k in range(4, 11)), [*range(24, 31)]),
        ("x,y\nAnn,1\nBo,5\nMax,3\n", [1, 5, 3]),
        ("x,y\nAverage,1\nGood,5\nAverage,2\n", [1, 5, 2]),
        ("x,y\nDay total,1\nDay total,5\nDay total,2\n", [1, 5, 2]),
        ("x,y\n1,2\n2,4\n3,6\n4,8\n10,20\n", [2, 4, 6, 8, 20]),
        ("x,y\nTotal,1\nShell,5\nTotal,2\n", [1, 5, 2]),
        ("x,y\n11,23\n24,31\n32,47\n45,52\n112,153\n", [23, 31, 47, 52]),
        ("x,y\n1,2\n2,3\n3,4\n4,5\n10,15\n", [2, 3, 4, 5, 15]),
        ("x,y\n1,2\n\nx,y\n3,4\n5,6\n7,8\n", [2, 4, 6, 8]),
        ("n,x,y\nAl,<1,<2\nBo,1,2\nCy,3,4\n", ["<2", 2, 4]),
        ("x,y\n" + "1,2\n" * 150 + "3,4,\n", [2] * 150 + [4]),
        ("No. of rooms  y\n3  100\n4  200\n", [100, 200]),
    ],
    ids=range(15),
)
def test_rows_of_data_are_told_from_what_surrounds_them(read, text, y):
    assert read(text)["y"] == y


def test_a_year_is_not_the_sum_of_the_one_before_it(read):
    text = "year,y\nTotal,18\n1950,1\n1951,5\n1952,2\n1953,5\n1954,2\n1955,3\n"
    assert read(text)["y"] == [1, 5, 2, 5, 2, 3]


def test_two_digit_years_follow_excel(read):
    days = read("day,y\n13/04/65,1\n14-Apr-29,2\n")["day"]
    assert days == [datetime(1965, 4, 13), datetime(2029, 4, 14)]


def test_an_unnamed_column_of_real_data_is_kept(read):
    assert read(",y\n1990,2\n1991,4\n") == {"column 1": [1990, 1991], "y": [2, 4]}


def test_aligned_text_with_spaces_in_names_and_blank_cells(read):
    text = (
        "Home town  Floor area (m2)  Price\n"
        "New York   50               1200\n"
        "Bath                        2400\n"
        "Leeds      120\n"
    )
    assert read(text) == {
        "Home town": ["New York", "Bath", "Leeds"],
        "Floor area (m2)": [50, None, 120],
        "Price": [1200, 2400, None],
    }


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1", "?", "NA", "", " n/a ", "#DIV/0!", "-", "2"], [1, *[None] * 6, 2]),
        (["−1.5", "(2)", "3-", "-$4", "５"], [-1.5, -2, -3, -4, 5]),
        (["£1,200.5", "-£3", "4"], [1200.5, -3, 4]),
        (["£1.5"] * 5 + ["$2"], [1.5] * 5 + ["$2"]),
        (["$  1,200.50", "$(300.00)", "($4.00)"], [1200.5, -300, -4]),
        (["$1,200", " $-   ", "$3,400"], [1200, 0, 3400]),
        (["2-door", "4-door", "2-door"], ["2-door", "4-door", "2-door"]),
        (["1-Jan", "2-Jan", "3-Jan"], ["1-Jan", "2-Jan", "3-Jan"]),
        (["1,200.5"] * 5 + ["12%", "a\0b", "５"], [1200.5] * 5 + ["12%", "a\0b", 5]),
        (["12%", "7.5%"], [12, 7.5]),
        (["1,234,567", "1,234", "12,34,567"], [1234567, 1234, 1234567]),
        (["0,125", "1,250"], [0.125, 1.25]),
        (["1", "2", "about 3", "4"], [1, 2, "about 3", 4]),
        (["absent", "2", "3", "4"], ["absent", 2, 3, 4]),
        (["1 kg"] * 5 + ["300 g"], [1] * 5 + ["300 g"]),
        (["1.5", "2.5", "3,5"], [1.5, 2.5, "3,5"]),
        (["None", "Attached", "?", "-"], ["None", "Attached", None, "-"]),
        (["1st", "2nd", "3rd", "1st"], ["1st", "2nd", "3rd", "1st"]),
        (["1A", "2A", "1B", "2B"], ["1A", "2A", "1B", "2B"]),
        (["USD 1200", "USD 30.5"], [1200, 30.5]),
        (["850", "1.2K", "3M"], [850, 1200, 3e6]),
        (["$800k", "$1.1m", "$2bn"], [8e5, 1.1e6, 2e9]),
        (["3.5万", "9000", "1.2亿"], [35000, 9000, 1.2e8]),
        (["300K", "310K"], [300, 310]),
        (["12", "14", "15", "16", "17", "12B"], [12, 14, 15, 16, 17, "12B"]),
        (["5*", "6 [p]", "7 bep", "8", ": c", "***"], [5, 6, 7, 8, None, None]),
        (["2010", "2011¹", "12.5²"], [2010, 2011, 12.5]),
        (["10²", "10³", "10⁴"], ["10²", "10³", "10⁴"]),
        (["850 sq ft", "1,200.5 sq ft"], [850, 1200.5]),
        (["5 kg p", "6 kg"], [5, 6]),
        (["12 High St", "3 Low Rd"], ["12 High St", "3 Low Rd"]),
        (["1 kg", "300 g", "2 kg", "50 g"], ["1 kg", "300 g", "2 kg", "50 g"]),
        (["25:30", "26:10"], ["25:30", "26:10"]),
        (["02134", "90210", "10001"], ["02134", "90210", "10001"]),
        (["90210"] * 400 + ["02134"], ["90210"] * 400 + ["02134"]),
        (["01", "02", "11"], [1, 2, 11]),
        (["5", "12", "050", "7"], [5, 12, 50, 7]),
        (
            ["2008-09", "2009-10", "2010-11", "2011-12"],
            ["2008-09", "2009-10", "2010-11", "2011-12"],
        ),
        (["2008-09", "2008-10"], [datetime(2008, 9, 1), datetime(2008, 10, 1)]),
        (["2020 Q1", "2020-Q4"], [datetime(2020, 1, 1), datetime(2020, 10, 1)]),
        (["2020M02", "1997 JAN"], [datetime(2020, 2, 1), datetime(1997, 1, 1)]),
        (["195000", "201500", "189900", "200112"], [195000, 201500, 189900, 200112]),
        (["+", "++", "-", "+"], ["+", "++", "-", "+"]),
        (["1.2.10", "1.3.11"], ["1.2.10", "1.3.11"]),
        (["caf\u00e9", "cafe\u0301 "], ["café", "café"]),
    ],
)
def test_cells(read, cells, expected):
    assert read("who\tv\n" + "".join(f"Al\t{cell}\n" for cell in cells))["v"] == expected


@pytest.mark.parametrize(
    ("text", "point", "comma"),
    [
        ('x,y\n1,"1,234"\n2,"5,678"', [1234, 5678], [1.234, 5.678]),
        ("x\ty\n1\t1,234\n2\t980", [1234, 980], [1.234, 980]),
        ("x;y\n1;1.234\n2;980", [1.234, 980], [1234, 980]),
        ("x\ty\n1\t1.234\n2\t980", [1.234, 980], [1234, 980]),
        ("x;y\n" + "1;5\n" * 300 + "2;1.234", [5] * 300 + [1.234], [5] * 300 + [1234]),
    ],
    ids=["commas", "tabs", "semicolons", "tabs and points", "far down"],
)
def test_a_doubtful_number_is_asked_about(read, text, point, comma):
    with pytest.raises(ValueError, match=r"column 'y', 1[.,]234 .* decimal="):
        read(text)
    assert read(text, decimal=".")["y"] == point
    assert read(text, decimal=",")["y"] == comma


def test_the_rest_of_the_file_settles_a_doubtful_number(read):
    assert read('x,y\n1.5,"1,234"\n2,"5,678"')["y"] == [1234, 5678]
    assert read("x;y\n1,5;1.234\n2;5.678")["y"] == [1234, 5678]
    assert read("x,y\n1,1.234\n2,980")["y"] == [1.234, 980]
    assert read("x\ty\n1\t1.234\n2\t5.678")["y"] == [1.234, 5.678]


@pytest.mark.parametrize(
    ("start", "cell", "expected"),
    [
        ('x,y\n1.5,"1,234"\n', '1,"1,5"', "1,5"),
        ('x,y\n1.5,"1,234"\n', '1,"0,125"', "0,125"),
        ('x,y\n1.5,"1,234"\n', '1,"1,234,56"', "1,234,56"),
        ("x;y\n1,5;1.234\n", "1;012.345", "012.345"),
        ("x;y\n1,5;1.234\n", "1;.500", ".500"),
        ("x;y\n1,5;1.234\n", "1;1.5", "1.5"),
        ("x;y\n1,5;1.234\n", "1;0.125", "0.125"),
        ("x;y\n1,5;1.234\n", "1;1234.567", "1234.567"),
    ],
)
def test_a_misplaced_thousands_mark_far_down_is_not_swallowed(read, start, cell, expected):
    assert read(start + start[4:] * 300 + cell)["y"] == [1234] * 301 + [expected]


@pytest.mark.parametrize(
    "form",
    ["%Y-%m-%d", "%Y/%m/%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d/%m/%y", "%m-%d-%y"]
    + ["%d %b %Y", "%d-%b-%y", "%B %d, %Y", "%Y年%m月%d日", "%d/%m/%Y %H:%M", "%Y-%m-%dT%H:%M:%SZ"],
)
def test_dates(read, form):
    days = [datetime(2024, 4, 3), datetime(2024, 1, 31), datetime(2023, 12, 1)]
    text = "day;y\n" + "".join(f"{day.strftime(form)};1\n" for day in days) + ";2\n"
    assert read(text)["day"] == [*days, None]


def test_a_doubtful_date_is_asked_about(read):
    text = "day,y\n03/04/2024,1\n05/06/2024,2\n"
    with pytest.raises(ValueError, match="03/04/2024 .* day_first=True"):
        read(text)
    assert read(text, day_first=True)["day"][0] == datetime(2024, 4, 3)
    assert read(text, day_first=False)["day"][0] == datetime(2024, 3, 4)
    with pytest.raises(ValueError, match="04/13/2024 has an impossible month"):
        read("day,y\n13/04/2024,1\n04/13/2024,2\n")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        (" \n\n,,\n", "is empty"),
        ("x,y\n", "no rows"),
        ("Dear Ann\nThank you for the book.\nSee you soon\n", "not look like a table"),
        ("Dear Ann,\nThank you, truly, for the book.\nWell, see you\nBo\n", "table"),
        ('{"x": [1, 2],\n "y": [3, 4]}', "not look like a table"),
        ("<!DOCTYPE html>\n<p>1,2</p>", "not look like a table"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4, "not look like a table"),
        (b"PK\x03\x04 cut short", "not look like a table"),
        (
            "x,y\n1,2\n3,4\n\nu,v\n7,8\n9,9\n1,1\n2,2\n",
            r"several tables.* lines=\(2, 3\) or lines=\(6, 9\)",
        ),
        ("x,y\n1,2\n2,3\n3,4\n4,5\n10,14\n", "Line 6 may sum up"),
        ("day,y\n24/01/31,1\n24/02/15,2\n", "may start with the year"),
        ("1," * 200_000, "at most 2,000 columns"),
        ("x,y\n1,2\n3,4,5\n6,7\n", "but line 3 has 3\\."),
        ("x,y\n1,5,2,5\n3,5,4,5\n", "2 names, but the lines below it have 4 cells"),
        ("x,y\n1,5,2\n2,5,4\n3,5,7\n", "2 names, but the lines below it have 3 cells"),
        ("x,y,z\n1,2,3\n4,5\n6,7,8\n", "but line 3 has 2\\."),
        ("x y z\n10 2 3\n4 5\n6 70 8\n", "but line 3 has 2\\."),
        ("x,y\n" + "1,2\n" * 200 + "3,4,5\n", "but line 202 has 3\\."),
        ('x,y\n1,2\n3,4\n5,"6\n7,8\n', "quotation mark"),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_refusals(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content)


def test_a_missing_file_and_a_folder(tmp_path):
    for path in (tmp_path / "absent.csv", tmp_path):
        with pytest.raises(ValueError, match="no file called"):
            read_table(path)


def test_size_limits(tmp_path, workbook, monkeypatch):
    path = workbook(data=ROWS)
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding.xml", " " * 2_000_000)
    (tmp_path / "large.csv").write_text("1,2\n" * 300_000)
    monkeypatch.setattr(limits, "MAX_BYTES", 1_000_000)
    for large in (path, tmp_path / "large.csv"):
        with pytest.raises(ValueError, match="limit of 1 MB"):
            read_table(large)


def test_a_cell_in_the_far_corner_of_a_sheet(workbook):
    with pytest.raises(ValueError, match="Line 5004 has 16,384 cells"):
        read_table(workbook(data=[*ROWS, *[[]] * 4999, {"XFD": 1}]))


def test_workbooks(workbook):
    shifted = [["Prices"], [], *[[None, *row] for row in ROWS], [None, "Total", 250.5, 6900.25]]
    as_text = [list(map(str, row)) for row in ROWS]
    for rows in (ROWS, shifted, as_text):
        assert contents(read_table(workbook(notes=[["Read me"]], data=rows))) == HOUSES
    mixed = [["day", "y"], [date(2024, 4, 3), 1.234], [None, "2,5"], ["2024-05-06", None]]
    assert contents(read_table(workbook(data=mixed))) == {
        "day": [datetime(2024, 4, 3), None, datetime(2024, 5, 6)],
        "y": [1.234, 2.5, None],
    }


def test_a_merged_label_belongs_to_each_of_its_rows(workbook):
    path = workbook(data=[["class", "y"], ["A", 1], [None, 2], ["B", 3], [None, 4]])
    book = openpyxl.load_workbook(path)
    book.active.merge_cells("A2:A3")
    book.save(path)
    assert contents(read_table(path))["class"] == ["A", "A", "B", None]


@pytest.mark.parametrize(("zone", "hour"), [("GMT+8", 1), ("UTC-5", 14), ("+08:00", 1), ("GMT", 9)])
def test_a_time_zone_is_read_as_people_mean_it(read, zone, hour):
    rows = "".join(f"2024/03/0{day} 9:15:02 AM {zone},{day}\n" for day in (1, 2))
    assert read("time,y\n" + rows)["time"][0] == datetime(2024, 3, 1, hour, 15, 2)


@pytest.mark.parametrize(
    ("encoding", "words"), [("gbk", ["男", "女"]), ("gbk", ["北京"]), ("cp1252", ["Größe"])]
)
@pytest.mark.parametrize(("plain", "repeats"), [(0, 1), (0, 500), (50_000, 1), (3000, 200)])
def test_a_few_words_repeated_or_far_down_are_not_garbled(
    tmp_path, encoding, words, plain, repeats
):
    column = ["York"] * plain + words * repeats
    path = tmp_path / "late.csv"
    path.write_bytes("".join(f"{word},1.5\n" for word in ["name", *column]).encode(encoding))
    assert read_table(path, header=True)["name"].tolist() == column


def test_mixed_encodings_are_named(tmp_path):
    path = tmp_path / "joined.csv"
    path.write_bytes(("a,b\né,1\n" + "York,2\n" * 50_000).encode() + "é,3\n".encode("cp1252"))
    with pytest.raises(ValueError, match="mixed text encoding"):
        read_table(path)


def test_several_sheets_of_data_are_asked_about(workbook):
    path = workbook(north=ROWS, south=[["x", "y"], [1, 2], [3, 4]])
    for wrong in (None, "west"):
        with pytest.raises(ValueError, match="north, south.*sheet="):
            read_table(path, sheet=wrong)
    assert contents(read_table(path, sheet="south")) == {"x": [1, 3], "y": [2, 4]}


def test_a_sheet_may_be_named_as_the_question_quotes_it(workbook):
    path = workbook(North=ROWS, South=ROWS)
    assert read_table(path, sheet='"south"').attrs["report"].sheet == "South"


@pytest.mark.parametrize(
    "column",
    [
        [199, 249, 499, 999, 999],
        [450, 999, 620, 780, 1200],
        [250, 310, 480, 999, 530],
        [120, 340, -200, 80, 15],
        [120, -200, -35, -200, 410],
        [-12.5, -99.99, -45.2, 1500, -80],
        [18, 45, 99, 67, 99, 80],
        [-1, 1, -1, -1, 1, -1, -1],
        [-1, 0, 2, -1, 5, 3, -1],
        [1, 5, 9, 9, 3],
        [45, 98, 77, 88, 98, 60],
        [120, -57, -99, 401, -14],
    ],
    ids=str,
)
def test_real_values_are_not_taken_for_gap_codes(read, column):
    assert read("x,y\n" + "".join(f"{k},{y}\n" for k, y in enumerate(column)))["y"] == column


@pytest.mark.parametrize("code", [-99.99, -999, -9999, -99, -9.99, 999, 9999, 99999.9, 1e20])
def test_a_gap_code_is_asked_about(read, code):
    text = f"x,y\n1,12.5\n2,{code}\n3,17\n4,31\n5,22\n"
    with pytest.raises(ValueError, match=r"line 3.* missing=\[.+\] or missing=\[\]"):
        read(text)
    assert read(text, missing=[code])["y"] == [12.5, None, 17, 31, 22]
    assert read(text, missing=[])["y"][1] == code


def test_missing_says_which_words_are_gaps(read):
    text = "fire,size\nNA,1\nGd,NA\nnone given,ask\nEx,4\nEx,7\n"
    assert read(text, missing=[]) == {
        "fire": ["NA", "Gd", "none given", "Ex", "Ex"],
        "size": [1, None, "ask", 4, 7],
    }
    assert read(text, missing=["ask", "none given", "4"]) == {
        "fire": ["NA", "Gd", None, "Ex", "Ex"],
        "size": [1, None, None, None, 7],
    }


def test_a_stray_quote_that_swallows_rows_is_asked_about(read):
    text = 'who,y\nAl,1\n"Bo,2\nCy,3\nDi",4\nEd,5\n'
    with pytest.raises(ValueError, match=r"on line 3 seems to swallow.* lines=\(2, 6\)"):
        read(text)
    assert read(text, lines=(2, 6))["y"] == [1, 4, 5]
    assert read('who,y\nAl,1\n"1 High St,\nLeeds",2\nEd,5\n')["y"] == [1, 2, 5]


def test_lines_keeps_what_would_be_set_aside(read):
    text = CLEAN + "Total,250.5,6900.25\nYork,1,2\n"
    assert read(text, lines=(3, 5))["town"] == ["York", "Bath", "Total"]
    far = "x,y\n" + "".join(f"{k},{k * k}\n" for k in range(900))
    assert read(far, lines=(802, 803)) == {"x": [800, 801], "y": [640000, 641601]}


def test_an_encoding_may_be_named(read):
    assert list(read("坪數,總價\n20,610\n25,760\n", "big5", named="big5")) == ["坪數", "總價"]


@pytest.mark.parametrize(
    "option",
    [{"lines": 5}, {"lines": (3, 2)}, {"lines": (90, 99)}, {"header": 50}, {"header": "top"}]
    + [{"decimal": ";"}, {"named": "klingon"}, {"missing": True}, {"missing": [[1]]}],
    ids=str,
)
def test_a_bad_option_is_named(read, option):
    with pytest.raises(ValueError, match="[Ll]ines?|decimal|encoding|missing"):
        read(CLEAN, **option)


def test_a_late_line_of_commas_is_refused_for_its_width(read):
    tracemalloc.start()
    with pytest.raises(ValueError, match="Line 502 has 3,000,001 cells"):
        read("x,y\n" + "1,2\n" * 500 + "," * 3_000_000 + "\n")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 60e6


def test_the_bundled_file():
    expected = pd.read_csv(datasets.FIELD_NOTES, parse_dates=["Egg date"])
    pd.testing.assert_frame_equal(read_table(datasets.FIELD_NOTES), expected)


@pytest.mark.parametrize("seed", range(40))
def test_random_tables_come_back_exactly(read, seed):
    rng = np.random.default_rng(seed)
    rows = rng.choice([4, 30, 250])
    table = pd.DataFrame(
        {
            "x": rng.normal(0, 10.0 ** rng.integers(-6, 9), rows),
            "kind": rng.choice(["a", "b c", "d, e", 'f "g"', "h;i"], rows),
            "count": rng.integers(-5, 5000, rows).astype(float),
            "day": pd.Timestamp("2020-01-01") + pd.to_timedelta(rng.integers(0, 999, rows), "D"),
        }
    )
    table = table.mask(rng.random(table.shape) < 0.05)[rng.permutation(table.columns)]
    separator, decimal = [(",", "."), (";", ","), ("\t", "."), ("\t", ",")][seed % 4]
    gap = rng.choice(["", "NA", "?"])
    text = table.to_csv(sep=separator, decimal=decimal, na_rep=gap, index=seed % 3 == 0)
    assert read(text) == contents(table)
