"""Save a table for a spreadsheet, without losing an older file or turning text into a formula."""

import csv
import zipfile
from io import BytesIO
from itertools import count
from pathlib import Path
from typing import Any

import pandas as pd

from ..language import _
from .cells import FORMULA

SHEET_ROWS = 1_048_576


def save_table(table: pd.DataFrame, path: str | Path) -> Path:
    """Write a .csv or .xlsx file, and return its path.

    >>> save_table(predictions, "predictions.csv")

    If a different file has that name already, it is left alone and "predictions-2.csv" is used.
    """
    path = Path(path).expanduser()
    writer = {".csv": _as_csv, ".xlsx": _as_workbook}.get(path.suffix.lower())
    if writer is None:
        raise ValueError(_("End the name {file} with .csv or .xlsx.").format(file=path.name))
    table = pd.DataFrame(table)
    if any(table.index.names) or table.index.dtype.kind != "i":  # row labels that mean something
        table = table.reset_index(allow_duplicates=True)
    content = writer(table)
    try:
        copies = count(2)
        target = path
        while target.exists():
            if target.is_file() and _essence(target.read_bytes()) == _essence(content):
                return target
            target = path.with_stem(f"{path.stem}-{next(copies)}")
        with target.open("xb") as file:
            file.write(content)
    except OSError as error:
        raise ValueError(
            _("{file} could not be saved ({reason}). Check the folder.").format(
                file=path, reason=error.strerror
            )
        ) from error
    return target


def _as_csv(table: pd.DataFrame) -> bytes:
    def defused(cell: Any) -> Any:
        """An apostrophe tells a spreadsheet that this is text. `read_table` takes it off again."""
        return f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell

    safe = table.apply(lambda column: column.map(defused) if column.dtype.kind == "O" else column)
    names = [defused(str(name)) for name in table.columns]
    text = safe.to_csv(header=names, index=False, quoting=csv.QUOTE_NONNUMERIC)
    return text.encode("utf-8-sig")  # without this mark at the start, Excel garbles é and 面积


def _as_workbook(table: pd.DataFrame) -> bytes:
    from openpyxl import Workbook  # slow to load, and every lab would wait for it
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell

    if len(table) >= SHEET_ROWS:
        raise ValueError(_("That is more rows than an Excel sheet holds. Save it as .csv."))
    book = Workbook(write_only=True)
    sheet = book.create_sheet()

    def cell(value: Any) -> Any:
        if isinstance(value, pd.Timestamp) and value.tz:
            return value.tz_convert(None)
        if not isinstance(value, str):
            return None if pd.isna(value) else value
        text = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub("", value))
        text.data_type = "s"  # left to itself, openpyxl would make =1+1 a formula
        return text

    sheet.append([cell(str(name)) for name in table.columns])
    for row in table.itertuples(index=False):
        sheet.append([cell(value) for value in row])
    file = BytesIO()
    book.save(file)
    return file.getvalue()


def _essence(content: bytes) -> Any:
    """What a file holds, leaving out the time of saving that a workbook carries."""
    try:
        with zipfile.ZipFile(BytesIO(content)) as archive:
            return {
                p.filename: p.CRC for p in archive.infolist() if p.filename != "docProps/core.xml"
            }
    except zipfile.BadZipFile:
        return content
