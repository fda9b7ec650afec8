"""Read a learner's own file as a table: `read_table("my_file.csv")`."""

import csv
import zipfile
from functools import partial
from pathlib import Path

import pandas as pd
from python_calamine import CalamineError

from linreg_helpers.language import _
from linreg_helpers.own_data.columns import convert
from linreg_helpers.own_data.layout import Found, NotATable
from linreg_helpers.own_data.text_files import read_text
from linreg_helpers.own_data.totals import without_totals
from linreg_helpers.own_data.workbooks import read_workbook, unpacked_size

MAX_BYTES = 200_000_000


def read_table(
    path: str | Path,
    *,
    decimal: str | None = None,
    day_first: bool | None = None,
    header: bool | int | None = None,
    sheet: str | None = None,
) -> pd.DataFrame:
    """The table in a CSV, TSV, space-aligned or .xlsx file of up to 200 MB.

    >>> table = read_table("houses.csv")

    No option is needed unless the file can be read in two ways, and then the error names it.
    `decimal` is "." or ",". `day_first` says whether 03/04 is 3 April. `header` is True, False,
    or the line that holds the column names, counted from 1. `sheet` is the name of a worksheet.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(_('The decimal mark must be decimal="." or decimal=",".'))
    if not isinstance(day_first, bool | None) or not isinstance(header, int | None):
        raise ValueError(_("day_first is True or False. header is True, False or a line number."))
    path = Path(path).expanduser()
    found = _read_cells(path, header, decimal, sheet)
    table = found.table.set_axis(_distinct(found.names), axis="columns")
    if all(table[name].hasnans for name in table):  # else no row is empty, so spare the copy
        table = table.dropna(how="all")
    meaning = partial(convert, decimal=found.decimal, usual=found.usual, day_first=day_first)
    table = without_totals(table, meaning)
    for name in table.columns[[dtype.kind not in "if" for dtype in table.dtypes]]:
        table[name] = meaning(table[name])
    unnamed = [label for label, name in zip(table, found.names, strict=True) if not name]
    for label in unnamed:
        if table[label].isna().all():
            del table[label]
    if table.empty:
        raise ValueError(_("{file} has no rows of data.").format(file=path.name))
    if any(found.names) and table.columns[0] in unnamed and _numbers_rows(table.iloc[:, 0]):
        table = table.iloc[:, 1:]
    return table.reset_index(drop=True)


def _read_cells(path: Path, header: int | None, decimal: str | None, sheet: str | None) -> Found:
    try:
        if not path.is_file():
            raise ValueError(
                _("There is no file called {file} in {folder}. Check the name and folder.").format(
                    file=path.name, folder=path.absolute().parent
                )
            )
        workbook = zipfile.is_zipfile(path)
        if (unpacked_size(path) if workbook else path.stat().st_size) > MAX_BYTES:
            raise ValueError(
                _("{file} holds more than the limit of {limit} MB. Save a part of it.").format(
                    file=path.name, limit=MAX_BYTES // 10**6
                )
            )
        if workbook:
            return read_workbook(path, header, decimal, sheet)
        return read_text(path, header, decimal)
    except (NotATable, CalamineError, zipfile.BadZipFile, csv.Error) as error:
        raise ValueError(
            _("{file} does not look like a table. Save your data as .csv or .xlsx.").format(
                file=path.name
            )
        ) from error
    except UnicodeError as error:
        raise ValueError(
            _('{file} has an unknown or mixed text encoding. Save it as "CSV UTF-8".').format(
                file=path.name
            )
        ) from error
    except pd.errors.ParserError as error:
        raise ValueError(
            _('A quotation mark (") in {file} is never closed. Close it or remove it.').format(
                file=path.name
            )
        ) from error
    except OSError as error:
        raise ValueError(
            _("{file} cannot be opened ({reason}). Close it in other programs.").format(
                file=path.name, reason=error.strerror
            )
        ) from error


def _distinct(names: list[str]) -> list[str]:
    """A name of its own for every column."""
    taken: dict[str, None] = {}
    for place, name in enumerate(names, start=1):
        label, copy = name or f"column {place}", 1
        while label in taken or (label != name and label in names):
            copy += 1
            label = f"{name or f'column {place}'} ({copy})"
        taken[label] = None
    return list(taken)


def _numbers_rows(column: pd.Series) -> bool:
    """Whether a column only counts the rows, perhaps with some rows taken out."""
    whole = column.dtype.kind in "if" and (column % 1 == 0).all()
    return bool(whole and column.is_unique and column.between(0, 3 * len(column)).all())
