"""The cells of an Excel workbook."""

import re
import zipfile
from pathlib import Path
from typing import Any

import pandas as pd
from python_calamine import CalamineWorkbook, SheetVisibleEnum

from linreg_helpers.language import _
from linreg_helpers.own_data.cells import is_value, proved_mark, tidy
from linreg_helpers.own_data.layout import SAMPLE_ROWS, Found, Rows, find_layout

MAX_CELLS = 50_000_000


def unpacked_size(path: Path) -> int:
    with zipfile.ZipFile(path) as archive:
        return sum(part.file_size for part in archive.infolist())


def read_workbook(path: Path, header: int | None, decimal: str | None, sheet: str | None) -> Found:
    file = path.name
    with zipfile.ZipFile(path) as archive:
        for part in archive.namelist():
            with archive.open(part) as xml:
                _check_corner(xml.read(4096), file)
    with path.open("rb") as content:
        book = CalamineWorkbook.from_filelike(content)
    visible = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    wanted = visible if sheet is None else [name for name in book.sheet_names if name == sheet]
    sheets = {name: _cells(book, name) for name in wanted}
    samples = {name: _as_text(cells[:SAMPLE_ROWS]) for name, cells in sheets.items()}
    filled = [name for name, rows in samples.items() if any(map(any, rows))]
    if wanted and not filled:
        raise ValueError(_("{file} is empty.").format(file=file))
    tables = [name for name in filled if sum(any(map(is_value, r)) for r in samples[name]) > 1]
    choices = tables or filled
    if len(choices) != 1:
        raise ValueError(
            _('{file} has these sheets: {sheets}. Choose one: sheet="{first}".').format(
                file=file, sheets=", ".join(choices or visible), first=(choices or visible)[0]
            )
        )
    layout = find_layout(samples[choices[0]], header)
    table = pd.DataFrame(
        sheets[choices[0]][layout.start :], columns=range(len(layout.names)), dtype=object
    )
    typed = table.head(SAMPLE_ROWS).to_numpy().flat
    decimal = decimal or proved_mark(tidy(cell) for cell in typed if isinstance(cell, str))
    return Found(table.mask(table == "").infer_objects(), layout.names, decimal, ".")


def _cells(book: CalamineWorkbook, name: str) -> list[list[Any]]:
    """A sheet's rows. A label merged down a column belongs to every row that it covers."""
    sheet = book.get_sheet_by_name(name, load_merged_cells=True)
    rows = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, right) in sheet.merged_cell_ranges:
        if left == right and top < len(rows) and left < len(rows[top]):
            for row in rows[top + 1 : bottom + 1]:
                row[left] = rows[top][left]
    return rows


def _check_corner(xml: bytes, file: str) -> None:
    """A sheet is loaded as one rectangle, so a single far-off cell could use up all the memory."""
    if corner := re.search(rb'<dimension ref="\w+:([A-Z]+)(\d+)"', xml):
        columns = sum((letter - 64) * 26**place for place, letter in enumerate(corner[1][::-1]))
        if columns * int(corner[2]) > MAX_CELLS:
            raise ValueError(
                _("{file} reaches as far as cell {cell}. Copy the table to a new workbook.").format(
                    file=file, cell=(corner[1] + corner[2]).decode()
                )
            )


def _as_text(rows: list[list[Any]]) -> Rows:
    return [[tidy(f"{c:.15g}" if isinstance(c, float) else c) for c in row] for row in rows]
