"""Save a table for a spreadsheet, without losing an older file or turning text into a formula."""

import csv
import filecmp
import re
import shutil
import tempfile
from itertools import count
from pathlib import Path
from typing import Any

import pandas as pd

from linreg_helpers.fit.table import Table
from linreg_helpers.language import _
from linreg_helpers.own_data.reading.cells import FORMULA


def save_table(table: Any, path: str | Path) -> Path:
    """Write a .csv file, and return its path.

    >>> save_table(predictions, "predictions.csv")

    If a different file has that name already, it is left alone and "predictions-2.csv" is used.
    """
    path = Path(path).expanduser()
    if path.suffix.lower() != ".csv":
        raise ValueError(
            _("End the name {file} with .csv, which Excel can open.").format(file=path.name)
        )
    with tempfile.TemporaryDirectory() as folder:
        (draft := Path(folder) / "draft").write_bytes(_as_csv(_as_frame(table)))
        return copy_without_replacing(draft, path)


def copy_without_replacing(source: Path, path: Path) -> Path:
    """Copy to `path`, or to the first numbered name that is free or holds the same already."""
    try:
        copies, target = count(2), path
        while target.exists():
            if target.is_file() and filecmp.cmp(source, target, shallow=False):
                return target
            target = path.with_stem(f"{path.stem}-{next(copies)}")
        with source.open("rb") as content, target.open("xb") as file:
            shutil.copyfileobj(content, file)
    except OSError as error:
        message = _("{file} could not be saved ({reason}). Check the folder.")
        raise ValueError(message.format(file=path, reason=error.strerror)) from error
    return target


def _as_frame(table: Any) -> pd.DataFrame:
    """With a name for every column, and its row labels as a column if they mean anything."""
    if isinstance(table, Table):
        table = table.frame if table.exact is None else table.exact
    try:
        frame = table if isinstance(table, pd.DataFrame) else pd.DataFrame(table)
    except (ValueError, TypeError) as error:
        raise ValueError(_("save_table needs a table, or a list of numbers.")) from error
    if frame.columns.equals(pd.RangeIndex(frame.shape[1])):
        frame = frame.rename(columns=lambda place: f"column {place + 1}")
    labels = frame.index
    positions = labels.dtype.kind == "i" and ("report" in frame.attrs or not labels.min() > 0)
    if any(labels.names) or not (positions and not (labels < 0).any()):
        return frame.reset_index(allow_duplicates=True)
    return frame


def _as_csv(table: pd.DataFrame) -> bytes:
    def defused(cell: Any) -> Any:
        """An apostrophe tells a spreadsheet that this is text. `read_table` takes it off again."""
        return f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell

    safe = table.apply(lambda column: column.map(defused) if column.dtype.kind == "O" else column)
    safe = safe.set_axis([defused(str(name)) for name in table.columns], axis=1)
    text = safe.to_csv(index=False, quoting=csv.QUOTE_NONNUMERIC)
    if text.isascii():
        return text.encode()
    # Without a mark at the start, Excel garbles é and 面积. But JupyterLab's viewer does not see a
    # quote that follows the mark. So the first name goes bare or, if it cannot, comes second.
    if re.search(r'[,;"\t\r\n]', safe.columns[0]):
        text = safe.reset_index(drop=True).to_csv(quoting=csv.QUOTE_NONNUMERIC)
    return text.replace('"', "", 2).encode("utf-8-sig")
