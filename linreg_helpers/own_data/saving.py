"""Save a table for a spreadsheet, without losing an older file or turning text into a formula."""

import csv
from itertools import count
from pathlib import Path
from typing import Any

import pandas as pd

from linreg_helpers.language import _
from linreg_helpers.own_data.cells import FORMULA


def save_table(table: pd.DataFrame, path: str | Path) -> Path:
    """Write a .csv file, and return its path.

    >>> save_table(predictions, "predictions.csv")

    If a different file has that name already, it is left alone and "predictions-2.csv" is used.
    """
    path = Path(path).expanduser()
    if path.suffix.lower() != ".csv":
        raise ValueError(
            _("End the name {file} with .csv, which Excel can open.").format(file=path.name)
        )
    table = pd.DataFrame(table)
    if any(table.index.names) or table.index.dtype.kind != "i":  # row labels that mean something
        table = table.reset_index(allow_duplicates=True)
    content = _as_csv(table)
    try:
        copies = count(2)
        target = path
        while target.exists():
            if target.is_file() and target.read_bytes() == content:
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
