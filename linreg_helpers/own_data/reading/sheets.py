"""The cells of each sheet of an .xlsx, .xls or .ods file, and which of them are hidden.

calamine is quick with .xlsx, but it does not say what is hidden, and it loads a sheet as one
rectangle, so that a single far-off cell costs gigabytes. What it cannot do is done here.
"""

import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import partial
from io import BytesIO, StringIO
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import xlrd
from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from linreg_helpers.own_data.reading.cells import extent
from linreg_helpers.own_data.reading.limits import NotATable, check_size, check_width

OLD_EXCEL = b"\xd0\xcf\x11\xe0"  # how an .xls file starts
TABLE, OFFICE, STYLE, TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{part}:1.0}}"
    for part in ("table", "office", "style", "text")
)


@dataclass
class Sheet:
    """Rows count from 1, as a spreadsheet shows them, and columns from 0."""

    rows: dict[int, list[Any]]  # those that are not empty, with "" for an empty cell
    merged: list[tuple[int, int, int]] = field(default_factory=list)  # column, top, bottom
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)


Sheets = Iterator[tuple[str, bool, Callable[[], Sheet]]]  # name, whether on show, how to load it


def is_workbook(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) in (OLD_EXCEL, b"PK\x03\x04")


def sheets_of(path: Path) -> Sheets:
    if not zipfile.is_zipfile(path):
        yield from _xls(path)
        return
    with zipfile.ZipFile(path) as archive:
        check_size(path.name, sum(part.file_size for part in archive.infolist()))
        if "content.xml" in archive.namelist():
            yield from _ods(archive)
            return
        if "xl/workbook.xml" not in archive.namelist():
            raise NotATable
    with path.open("rb") as file:
        book = CalamineWorkbook.from_filelike(file)
    for sheet in book.sheets_metadata:
        if sheet.typ == SheetTypeEnum.WorkSheet:
            shown = sheet.visible == SheetVisibleEnum.Visible
            yield sheet.name, shown, partial(_xlsx, path, book, sheet.name)


def _whole(book: CalamineWorkbook, name: str) -> Sheet:
    sheet = book.get_sheet_by_name(name, load_merged_cells=True)
    top, left = sheet.start or (0, 0)
    rows = {
        number: [""] * left + row
        for number, row in enumerate(sheet.to_python(), top + 1)
        if row.count("") < len(row)
    }
    ranges = sheet.merged_cell_ranges
    return Sheet(rows, [(a[1], a[0] + 1, b[0] + 1) for a, b in ranges if a[1] == b[1]])


def _xlsx(path: Path, book: CalamineWorkbook, name: str) -> Sheet:
    with zipfile.ZipFile(path) as archive:
        listing = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
        entry = next(sheet for sheet in listing if sheet.get("name") == name)
        key = next(value for tag, value in entry.items() if tag.endswith("}id"))
        links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        target = next(link.attrib["Target"] for link in links if link.get("Id") == key)
        part = target[1:] if target.startswith("/") else f"xl/{target}"
        xml = archive.read(part)

    corner = re.search(rb'dimension ref="\w+:([A-Z]+)(\d+)"', xml[:4096])
    dense = corner and int(corner[2]) * (_column(corner[1]) + 1) < len(xml) / 4 + 10_000
    sheet = _whole(book, name) if dense else _closed_up(path, name, part, xml)
    for mark in re.finditer(rb' hidden="(?:1|true)"', xml):
        tag = xml[xml.rfind(b"<", 0, mark.start()) : xml.find(b">", mark.end())]
        numbers = {key: int(n) for key, n in re.findall(rb' (r|min|max)="(\d+)"', tag)}
        if b"r" in numbers:
            sheet.hidden_rows.add(numbers[b"r"])
        elif b"min" in numbers:
            sheet.hidden_columns.update(range(numbers[b"min"] - 1, numbers[b"max"]))
    return sheet


def _closed_up(path: Path, name: str, part: str, xml: bytes) -> Sheet:
    """Give calamine a copy in which the rows follow each other, however far apart they are."""
    numbers = sorted(set(map(int, re.findall(rb' r="[A-Z]*(\d+)"', xml))))
    for letters, number in re.findall(rb' r="([A-Z]{3})(\d+)"[^>]*[^/]>', xml):
        if len(numbers) > 100:  # with fewer, a far column is cheap, and may be only a space
            check_width(int(number), _column(letters) + 1)
    places = {b"%d" % number: b"%d" % place for place, number in enumerate(numbers, 1)}
    closed = re.sub(rb'( r="[A-Z]*)(\d+)(?=")', lambda found: found[1] + places[found[2]], xml)
    with zipfile.ZipFile(path) as archive, zipfile.ZipFile(content := BytesIO(), "w") as copy:
        for other in archive.namelist():
            copy.writestr(other, closed if other == part else archive.read(other))
    content.seek(0)
    sheet = _whole(CalamineWorkbook.from_filelike(content), name)
    rows = {numbers[n - 1] if numbers else n: _trimmed(row) for n, row in sheet.rows.items()}
    return Sheet({number: row for number, row in rows.items() if row}, sheet.merged)


def _trimmed(cells: list[Any]) -> list[Any]:
    return cells[: extent([c.strip() if isinstance(c, str) else c for c in cells])]


def _column(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(letters[::-1])) - 1


def _xls(path: Path) -> Sheets:
    options: Any = {"formatting_info": True, "ragged_rows": True, "logfile": StringIO()}
    try:
        book = xlrd.open_workbook(file_contents=path.read_bytes(), **options)
    except Exception as error:  # a damaged file can raise nearly anything in xlrd
        raise NotATable from error
    for sheet in book.sheets():
        yield sheet.name, not sheet.visibility, partial(_xls_sheet, sheet)


def _xls_sheet(sheet: Any) -> Sheet:
    rows = enumerate(
        (_trimmed([_xls_value(c, sheet.book) for c in row]) for row in sheet.get_rows()), 1
    )
    return Sheet(
        {number: cells for number, cells in rows if cells},
        [(left, top + 1, end) for top, end, left, right in sheet.merged_cells if right == left + 1],
        {row + 1 for row, about in sheet.rowinfo_map.items() if about.hidden},
        {column for column, about in sheet.colinfo_map.items() if about.hidden},
    )


def _xls_value(cell: Any, book: Any) -> Any:
    match cell.ctype:
        case xlrd.XL_CELL_NUMBER if cell.value % 1 == 0 and abs(cell.value) < 1e15:
            return int(cell.value)
        case xlrd.XL_CELL_DATE:
            form = book.format_map[book.xf_list[cell.xf_index].format_key].format_str
            with suppress(OverflowError):  # 20240131 in a date's cell stays a number
                if re.search(r"(?i)\[[hms]+\]", form):  # a duration, which does not stop at a day
                    return timedelta(days=cell.value)
                moment = xlrd.xldate_as_datetime(cell.value, book.datemode)
                return moment if cell.value >= 1 else moment.time()
        case xlrd.XL_CELL_BOOLEAN:
            return bool(cell.value)
        case xlrd.XL_CELL_ERROR:
            return ""
    return cell.value


def _ods(archive: zipfile.ZipFile) -> Sheets:
    """An .ods file writes a run of like rows or cells once, with a count."""
    unseen, sheet, number, column, size = set(), Sheet({}), 1, 0, 0
    for _event, part in ElementTree.iterparse(archive.open("content.xml")):
        hidden = part.get(f"{TABLE}visibility", "visible") != "visible"
        if part.tag == f"{STYLE}style" and part.find(f"*[@{TABLE}display='false']") is not None:
            unseen.add(part.get(f"{STYLE}name"))
        elif part.tag == f"{TABLE}table-column":
            count = _count(part, "columns-repeated")
            sheet.hidden_columns.update(range(column, column + count * hidden))
            column += count
        elif part.tag == f"{TABLE}table-row":
            count = _count(part, "rows-repeated")
            if cells := _ods_row(part, number, sheet):
                size += 20 * count * len(cells)  # what these cells would take, written out
                check_size(str(Path(archive.filename or "").name), size)
                sheet.rows |= {n: cells.copy() for n in range(number, number + count)}
                sheet.hidden_rows.update(range(number, number + count * hidden))
            number += count
            part.clear()
        elif part.tag == f"{TABLE}table":
            shown = part.get(f"{TABLE}style-name") not in unseen
            yield part.get(f"{TABLE}name", ""), shown, partial(lambda loaded: loaded, sheet)
            sheet, number, column = Sheet({}), 1, 0


def _ods_row(row: ElementTree.Element, number: int, sheet: Sheet) -> list[Any]:
    cells: list[Any] = []
    place = 0
    for cell in row:
        value: Any
        if written := cell.get(f"{OFFICE}value"):
            value = float(written)
        elif written := cell.get(f"{OFFICE}date-value"):
            value = datetime.fromisoformat(written)
        else:
            value = "\n".join("".join(p.itertext()) for p in cell.iterfind(f"{TEXT}p")).strip()
        count = _count(cell, "columns-repeated")
        if value != "":
            check_width(number, place + count)
            cells += [""] * (place - len(cells)) + [value] * count
            if _count(cell, "columns-spanned") == 1 < (height := _count(cell, "rows-spanned")):
                sheet.merged.append((place, number, number + height - 1))
        place += count
    return cells


def _count(part: ElementTree.Element, what: str) -> int:
    return int(part.get(f"{TABLE}number-{what}", 1))
