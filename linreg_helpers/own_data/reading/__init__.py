"""Read a learner's own file as a table: `read_table("my_file.csv")`.

1. text_files.py or workbooks.py cuts the file into lines of cells.
2. survey.py learns what an ordinary row is like, and so can tell any line's role.
3. heading.py finds the names, and body.py gives a role to each line under them.
4. keeping.py decides which of those are data. columns.py turns their text into numbers and dates,
   and totals.py looks for rows that sum up others, by the test in luck.py.
5. gap_codes.py finds the numbers that stand for gaps.

A line is set aside only on evidence, and then the report names it. With no good evidence either
way, the reader asks.
"""

import zipfile
from dataclasses import replace
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError

import numpy as np
import pandas as pd
from python_calamine import CalamineError

from linreg_helpers.fit.wording import listed
from linreg_helpers.language import _
from linreg_helpers.own_data.reading import dates
from linreg_helpers.own_data.reading.columns import Column
from linreg_helpers.own_data.reading.gap_codes import with_gaps
from linreg_helpers.own_data.reading.heading import Heading, find_heading
from linreg_helpers.own_data.reading.keeping import Keeper
from linreg_helpers.own_data.reading.limits import NotATable, check_size
from linreg_helpers.own_data.reading.options import Options
from linreg_helpers.own_data.reading.report import Account, named
from linreg_helpers.own_data.reading.sheets import is_workbook
from linreg_helpers.own_data.reading.text_files import TextFile
from linreg_helpers.own_data.reading.workbooks import Workbook


def read_table(
    path: str | Path,
    *,
    decimal: str | None = None,
    day_first: bool | None = None,
    header: bool | int | None = None,
    sheet: str | None = None,
    missing: Any = None,
    lines: tuple[int, int] | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """The table in a CSV, TSV, space-aligned, .xlsx, .xls or .ods file of up to 200 MB.

    >>> table = read_table("houses.csv")
    >>> table.attrs["report"]  # what became of each line

    No option is needed unless the file can be read in two ways, and then the error names it.
    `decimal` is "." or ",". `day_first` says whether 03/04 is 3 April. `header` is True, False,
    or the line that holds the column names, counted from 1. `sheet` is the name of a worksheet.
    `missing` lists what counts as a gap beside an empty cell. `lines` is the first and last line
    of data, all of which are kept. `encoding` is a name such as "cp1251".
    """
    options = Options(decimal, day_first, header, sheet, missing, lines, encoding)
    path = Path(path).expanduser()
    try:
        if not path.is_file():
            message = _("There is no file called {file} in {folder}. Check the name and folder.")
            raise ValueError(message.format(file=path.name, folder=path.absolute().parent))
        check_size(path.name, path.stat().st_size)
        return _read(path, options)
    except (NotATable, CalamineError, zipfile.BadZipFile, ParseError) as error:
        message = _("{file} does not look like a table. Save your data as .csv or .xlsx.")
        raise ValueError(message.format(file=path.name)) from error
    except UnicodeError as error:
        message = _(
            '{file} has an unknown or mixed text encoding. Save it as "CSV UTF-8", or name its '
            'encoding, as in encoding="latin-1".'
        )
        raise ValueError(message.format(file=path.name)) from error
    except OSError as error:
        message = _("{file} cannot be opened ({reason}). Close it in other programs.")
        raise ValueError(message.format(file=path.name, reason=error.strerror)) from error


def _read(path: Path, options: Options) -> pd.DataFrame:
    account = Account()
    source = (Workbook if is_workbook(path) else TextFile)(path, options, account)
    heading = find_heading(source.lines, options, account)
    body = source.body(heading)
    above = " ".join(str(line) for line in source.lines if line.number < heading.start)
    del source  # and with it the file's bytes

    if not (columns := Keeper(body, heading, options, account).columns_of_data()):
        raise ValueError(_("{file} has no rows of data.").format(file=path.name))
    columns = with_gaps(columns, above, options, account)
    for (name, column), given in zip(list(columns.items()), heading.names, strict=True):
        if not given and column.with_strays().isna().all():
            del columns[name]
        elif not given and name == next(iter(columns)) and _counts_rows(column.values, heading):
            account.notes.append(_("The first column only numbers the rows, and was left out."))
            del columns[name]
    finished = {name: _finished(name, c, options, account) for name, c in columns.items()}
    table = pd.DataFrame(finished, copy=False)
    if len(table) < len(body.cells):  # a line that was set aside may have made 3 into 3.0
        table = table.astype({name: "int64" for name in table if _is_whole(table[name])})
    lines, table.index = np.asarray(table.index), pd.RangeIndex(len(table))
    table.attrs["report"] = account.report(path.name, lines)
    return table


def _finished(name: str, column: Column, options: Options, account: Account) -> pd.Series:
    """The column as the table holds it, with its notes put in the report."""
    values, notes = column.values, account.notes
    notes += column.notes
    if values.dtype.kind in "if" and (days := dates.compact_dates(values)) is not None:
        first = values.first_valid_index()
        notes.append(dates.example(name, f"{values[first]:.0f}", days[first]))
        column = replace(column, values=days)
    if column.gap_words:
        message = _("In '{name}', {words} was read as a gap.")
        if options.missing is None:
            message += " " + _("If it is a real value, give missing=[].")
        notes.append(message.format(name=name, words=listed(column.gap_words)))
    if column.strays is not None and len(strays := column.strays):
        message = _("{lines}: '{name}' holds something unlike the rest, such as '{value}'.")
        notes.append(
            message.format(lines=named(strays.index), name=name, value=strays.iloc[0][:40])
        )
    return column.with_strays()


def _counts_rows(values: pd.Series, heading: Heading) -> bool:
    """0, 1, 2 is a program's own numbering. So is 1, 2, 3, unless there is no other x."""
    first = values.iloc[0] if values.dtype.kind in "if" else -1
    counts = first in (0, 1) and (values == np.arange(first, first + len(values))).all()
    return bool(counts and sum(map(bool, heading.names)) > first)


def _is_whole(values: pd.Series) -> bool:
    is_whole = values.dtype.kind == "f" and np.array_equal(values, values.round())
    return is_whole and values.abs().max() < 1e15
