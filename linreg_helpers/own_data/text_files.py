"""The cells of a CSV, TSV or space-aligned file. Its first lines tell pandas how to read it."""

import csv
import re
import warnings
from io import StringIO
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any

import chardet
import numpy as np
import pandas as pd

from linreg_helpers.language import _
from linreg_helpers.own_data.cells import GAPS, OTHER_MARK, is_value, proved_mark, tidy
from linreg_helpers.own_data.layout import (
    SAMPLE_ROWS,
    Found,
    Layout,
    NotATable,
    Rows,
    extent,
    find_layout,
)

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "gb18030", "cp1252"]
OTHER_FORMATS = re.compile(r'\s*(%PDF|<[?!]|<html|<table|\{\s*["\\]|\[\s*[\[{"])', re.IGNORECASE)
ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d([ T][\d:.]+)?")

# pandas would drop the comma from 1,5 too. These find a thousands mark that is out of place:
# in a quoted cell if commas also separate the cells, and otherwise anywhere.
MISPLACED_IN_QUOTES = r'"(?=[-+ \t\d])(?!-?[1-9]\d{,2}+(?:,\d\d\d)++[."])[-+\s\d]++,'
MISPLACED = (
    r"[{mark}](?<=\d.)"  # after a digit, and then:
    r"(?:(?!\d\d\d(?!\d))|(?<=\d\d\d\d.)"  # a group of the wrong length, or a leading zero
    r"|(?<=(?<!\d)0.)|(?<=(?<!\d)0\d.)|(?<=(?<![\d{mark}])0\d\d.))"
)


class UnevenRows(ValueError):
    """A line has more or fewer cells than the table has columns."""


def read_text(path: Path, header: int | None, decimal: str | None) -> Found:
    raw = path.read_bytes()
    encoding = chardet.detect(_telling_part(raw), include_encodings=ENCODINGS)["encoding"]
    if encoding is None:
        raise NotATable
    with path.open(encoding=encoding) as file:
        sample = "".join(islice(iter(lambda: file.readline(100_000), ""), SAMPLE_ROWS))
    if not re.search(r"\w", sample):
        raise ValueError(_("{file} is empty.").format(file=path.name))
    separator = _find_separator(sample)
    if separator == " ":  # np.savetxt and many instruments put # before the names
        sample = re.sub(r"(?m)^#", " ", sample)
    rows = _split(sample, separator)
    has_numbers = any(is_value(cell) for row in rows[len(rows) // 2 :] for cell in row)
    prose = not has_numbers and (separator == " " or max(map(len, rows)) < 2)
    if prose or OTHER_FORMATS.match(sample):
        raise NotATable

    layout = find_layout(rows, header)
    decimal = decimal or proved_mark(cell for row in rows[layout.start :] for cell in row)
    usual = _usual_mark(rows[layout.start :], separator)
    marks = {"decimal": decimal or usual or "\x01"}  # in doubt, a mark that no number has
    if decimal and _can_drop_thousands(raw, separator, rows, OTHER_MARK[decimal]):
        marks["thousands"] = OTHER_MARK[decimal]
    del raw  # pandas reads the file for itself
    try:
        table, names = _parse(path, encoding, separator, rows, layout, marks)
    except UnevenRows:  # spaces inside names, or blank cells: only their places can tell
        top = layout.start if layout.header is None else layout.header
        lines = path.read_text(encoding).split("\n")[top:] if separator == " " else []
        if not (tabbed := _tabs_between_columns(lines)):
            raise
        rows = _split("\n".join(tabbed[:SAMPLE_ROWS]), "\t")
        layout = find_layout(rows, False if layout.header is None else 1)
        table, names = _parse("\n".join(tabbed), None, "\t", rows, layout, marks)
    return Found(table, names, decimal, usual)


def _telling_part(raw: bytes) -> bytes:
    """The first cells that are not ASCII, once each. Numbers and repeats only mislead chardet."""
    first = int(np.argmax(np.frombuffer(raw or b" ", np.uint8) > 127))
    page = raw[max(0, first - 100) : first + 50_000]
    if page.isascii():
        return page[:1000]
    cells = dict.fromkeys(page.translate(bytes.maketrans(b",;", b"  ")).split())
    return b"\n".join(cell for cell in cells if not cell.isascii())


def _split(text: str, separator: str) -> Rows:
    """The cells of each line. The separator " " stands for any run of spaces."""
    return [[tidy(cell) for cell in row] for row in _reader(text, separator)]


def _reader(text: str, separator: str) -> Any:
    if separator == " ":
        text = re.sub(r"(?m) +$", "", text.replace("\t", " "))
    return csv.reader(StringIO(text), delimiter=separator, skipinitialspace=True)


def _find_separator(sample: str) -> str:
    """The separator that splits most lines and leaves the most digits in unbroken numbers."""
    # In a tie the comma loses, because it may be a decimal mark.
    candidates = [separator for separator in "\t;| ," if separator in sample]
    scores = {}
    for separator in candidates:
        rows = [row for row in _reader(sample, separator) if "".join(row).strip()]
        divided = [row[:50] for row in rows if len(row) > 1]
        if divided and (len(rows[len(rows) * 2 // 3]) > 1 or 2 * len(divided) > len(rows)):
            values = "".join(cell for row in divided[-20:] for cell in row if is_value(tidy(cell)))
            scores[separator] = (sum(map(str.isdigit, values)), len(divided))
    if " " in scores and len(scores) > 1:
        words = (word for word in sample.split() if not is_value(word))
        if "\t" in scores or any(re.search("[,;|]", word) for word in words):
            del scores[" "]
    return max(scores, key=lambda separator: scores[separator], default=";")


def _usual_mark(rows: Rows, separator: str) -> str | None:
    """A point, unless semicolons, or 980 above 1.234, hint that points may mark thousands."""
    hint = separator != "," and any(
        any(re.fullmatch(r"\d{1,3}", cell) for cell in column)
        and any(re.fullmatch(r"\d+\.\d{3}", cell) for cell in column)
        for column in zip_longest(*rows, fillvalue="")
    )
    return None if separator == ";" or hint else "."


def _can_drop_thousands(raw: bytes, separator: str, rows: Rows, mark: str) -> bool:
    """Whether the file has thousands marks, all in their right places. pandas is quick at those."""
    if not any(mark in cell and is_value(cell) for row in rows[-20:] for cell in row):
        return False
    misplaced = MISPLACED_IN_QUOTES if mark == separator else MISPLACED.format(mark=mark)
    # Digits and marks are the same bytes in each of our encodings, but for UTF-16's zeros.
    return not re.search(misplaced.encode(), raw.replace(b"\0", b""))


def _parse(
    source: Path | str,
    encoding: str | None,
    separator: str,
    rows: Rows,
    layout: Layout,
    marks: dict[str, str],
) -> tuple[pd.DataFrame, list[str]]:
    """Let pandas read the plain numbers and dates of a file or a text. Other columns stay text."""
    names, body = layout.names, [row for row in rows[layout.start :] if any(row)]
    extras = [row[0] for row in body if len(row) > len(names) and extent(row) == len(names) + 1]
    if separator.isspace() and extras == [str(number + 1) for number in range(len(body) or 1)]:
        names = ["", *names]  # R numbers its rows, and leaves that column out of the header
    width = max(map(len, [names, *body]))
    columns = [set(column) - GAPS for column in zip_longest(*body, fillvalue="")]
    dates = [n for n, cells in enumerate(columns) if cells and all(map(ISO_DATE.fullmatch, cells))]
    words = [n for n, cells in enumerate(columns) if cells and not any(map(is_value, cells))]

    def whole_text() -> str:
        return source if isinstance(source, str) else source.read_text(encoding)

    def read(**extra: Any) -> pd.DataFrame:
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            return pd.read_csv(
                StringIO(source) if isinstance(source, str) else source,
                encoding=encoding,
                compression=None,
                sep=r"\s+" if separator == " " else separator,
                skipinitialspace=True,
                skiprows=layout.start,
                names=range(width),
                na_values=GAPS,
                keep_default_na=False,
                parse_dates=dates,
                date_format="ISO8601",
                dtype={n: "category" for n in words if len(columns[n]) < len(body) / 2},
                **marks,
                **extra,
            )

    try:
        table = read()
    except pd.errors.ParserError:
        _check_widths(whole_text(), separator, layout.start, names)
        table = read(usecols=range(width))  # the long lines held nothing but spare separators
    # pandas pads a short line in silence. Counting separators is a quick way to rule that out.
    padded = table[(extent(names) or width) - 1].isna().any() and (
        separator == " "
        or whole_text().count(separator) - sum(len(row[1:]) for row in rows[: layout.start])
        != len(table) * (width - 1)
    )
    if padded or any(table[spare].count() for spare in range(len(names), width)):
        _check_widths(whole_text(), separator, layout.start, names)
    return table.iloc[:, : len(names)] if width > len(names) else table, names


def _check_widths(text: str, separator: str, start: int, names: list[str]) -> None:
    """Refuse a line whose cells may have slid into the wrong columns."""
    needed = extent(names) or len(names)
    reader = _reader(text, separator)
    for number, row in enumerate(reader):
        if number < start or needed <= len(row) <= len(names):
            continue
        note = extent(row) < 2 and not (separator == " " and row and is_value(row[0]))
        if not note and (len(row) < needed or "".join(row[len(names) :]).strip()):
            raise UnevenRows(
                _(
                    "Line {line} has {found} cells, but the table has {expected} columns. Write NA "
                    "for a missing value, and put quotes round a value that holds the separator. "
                    "If the wrong line was taken for the names, give theirs, as in header=3."
                ).format(line=reader.line_num, found=len(row), expected=needed)
            )


def _tabs_between_columns(lines: list[str]) -> list[str]:
    """Lined-up text with a tab between its columns, or no lines if it is not lined up."""
    lines = [re.sub("^#", " ", line).expandtabs().rstrip() for line in lines]
    blank = re.compile(r"[-=\s]*")
    lines = ["" if blank.fullmatch(line) else line for line in lines]
    rows = [re.split(" {2,}", line.strip()) for line in lines if line]
    if len(set(map(len, rows))) == 1 and len(rows[0]) > 1:  # wide gaps, and no cell is blank
        return ["\t".join(row) for row in rows]
    # Which places have ink: on the first line, and on any of the others.
    inked = np.zeros((2, max(map(len, lines), default=0)), bool)
    for number, line in enumerate(lines):
        for word in re.finditer(r"\S+", line):
            inked[min(number, 1), word.start() : word.end()] = True
    spans: list[slice] = []
    for run in re.finditer(b"\x01+", inked.any(axis=0).tobytes()):
        span = slice(*run.span())
        # A word of a long name can hang over empty space, beside the column that it belongs to.
        if (
            spans
            and span.start == spans[-1].stop + 1
            and inked[0, span.start - 2]
            and not (inked[1, span].any() and inked[1, spans[-1]].any())
        ):
            span = slice(spans.pop().start, span.stop)
        spans.append(span)
    rows = [[line[span].strip() for span in spans] for line in lines]
    merged = any(
        len(words := cell.split()) > 1 and all(map(is_value, words)) and ":" not in cell
        for row in rows[1:]
        for cell in row
    )
    return [] if merged or len(spans) < 2 else ["\t".join(row) for row in rows]
