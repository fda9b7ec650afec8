"""The cells of a CSV, TSV or space-aligned file. Its first lines tell pandas how to read it."""

import codecs
import csv
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO, TextIOWrapper
from itertools import chain, islice
from pathlib import Path
from typing import Any

import chardet
import numpy as np
import pandas as pd

from linreg_helpers.language import _
from linreg_helpers.own_data.amounts import Marks, notes_on_marks
from linreg_helpers.own_data.cells import (
    ACCOUNTING_ZERO,
    CODE,
    GAPS,
    OTHER_MARK,
    PADDING,
    Kind,
    is_value,
    kind,
    proved_mark,
    tidy,
)
from linreg_helpers.own_data.columns import gap_note
from linreg_helpers.own_data.parts import (
    SAMPLE_LINES,
    Body,
    Heading,
    Line,
    NotATable,
    Options,
)
from linreg_helpers.own_data.report import Account, Question
from linreg_helpers.own_data.splitting import COMMENT, find_splitter, unclosed, words

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "gb18030", "cp1252", "cp1251"]
OTHER_FORMATS = re.compile(
    rb'\s*(%PDF|<[?!]|<html|<table|\{\s*["\\]|\[\s*[\[{"])|[^\xfe\xff].{,50}[\1-\10]',
    re.IGNORECASE | re.DOTALL,
)
FOREIGN_WORD = re.compile(rb"[A-Za-z]{,20}(?=[\x80-\xff])(?:(?:[\x81-\xfe]\d){2}|[@-~\x80-\xff])+")
ENOUGH_ALIKE = 60  # lines in a row, to be sure that the table has begun
ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d([ T][\d:.]+)?")

# pandas would drop the comma from 1,5 too. These find a thousands mark that is out of place:
# in a quoted cell if commas also separate the cells, and otherwise anywhere.
MISPLACED_IN_QUOTES = r'"(?=[-+ \t\d])(?!-?[1-9]\d{,2}+(?:,\d\d\d)++[."])[-+\s\d]++,'
MISPLACED = (
    r"[{mark}](?<=\d.)"  # after a digit, and then:
    r"(?:(?!\d\d\d(?!\d))|(?<=\d\d\d\d.)"  # a group of the wrong length, or a leading zero
    r"|(?<=(?<!\d)0.)|(?<=(?<!\d)0\d.)|(?<=(?<![\d{mark}])0\d\d.))"
)


class TextFile:
    def __init__(self, path: Path, options: Options, account: Account) -> None:
        self.path, self.options, self.account, self.raw = path, options, account, path.read_bytes()
        if OTHER_FORMATS.match(self.raw[:100].removeprefix(codecs.BOM_UTF8)):
            raise NotATable
        self.encoding = options.encoding or _encoding_of(self.raw)
        note = _("The text was read as {encoding}.")
        if not options.encoding and not self.encoding.startswith("utf"):
            note = _("The text was read as {encoding}. If letters look wrong, give encoding=.")
        account.notes.append(note.format(encoding=self.encoding))

        skip = options.near - SAMPLE_LINES // 3 if options.near > SAMPLE_LINES // 2 else 0
        sample = list(islice(self._text(), skip, skip + SAMPLE_LINES))
        if not skip and not any(re.search(r"\w", text) for text in sample):
            raise ValueError(_("{file} is empty.").format(file=path.name))
        self.splitter = find_splitter(
            [t for n, t in enumerate(sample, skip + 1) if options.wants(n)]
        )
        self.separator = self.splitter.separator
        self.lines = self._lines(1, min(skip, SAMPLE_LINES)) + self._lines(skip + 1, SAMPLE_LINES)
        lower = (cell for line in self.lines[len(self.lines) // 2 :] for cell in line.cells)
        if (self.separator == " " or self.splitter.width == 1) and not any(map(is_value, lower)):
            raise NotATable

    def marks(self, heading: Heading) -> Marks:
        """A point is usual, unless semicolons, or 980 above 1.234, hint that it marks thousands."""
        columns = self._columns(heading)
        proved = self.options.decimal or proved_mark(chain(*heading.rows))
        if proved := proved or proved_mark(chain(*columns)):
            return Marks(proved, None)
        hint = self.separator != "," and any(
            any(re.fullmatch(r"\d{1,3}", cell) for cell in column)
            and any(re.fullmatch(r"\d+\.\d{3}", cell) for cell in column)
            for column in columns
        )
        semicolons = self.separator == ";" and self.splitter.width > 1
        return Marks(None, None if hint or semicolons else ".")

    def body(self, heading: Heading, marks: Marks) -> Body:
        columns = self._columns(heading)
        settings = self._settings(heading, columns, marks)
        body = self._parsed(heading, settings)
        # Postcodes that start with a zero may come only far down. They then look too short.
        for n, column in enumerate(columns):
            size, numbers = len(column[0]), body.cells[n]
            if size > 2 and numbers.dtype.kind in "if" and set(map(len, column)) <= {size, 0}:
                padded = f"{numbers.min():0{size}.0f}"
                if "".join(column).isdigit() and padded[0] == "0" and padded.encode() in self.raw:
                    settings["dtype"][n] = "object"
                    body = self._parsed(heading, settings)
        if self.options.lines:
            self.account.set_aside(_("outside the lines asked for"), body.end + 1, self._length())
        return body

    def _parsed(self, heading: Heading, settings: dict[str, Any]) -> Body:
        with suppress(pd.errors.ParserError, pd.errors.ParserWarning, pd.errors.EmptyDataError):
            if not self.options.lines and (body := self._in_one_go(heading, settings)):
                return body
        return self._line_by_line(heading, settings)

    def _text(self) -> Iterator[str]:
        return TextIOWrapper(BytesIO(self.raw), self.encoding)

    def _length(self) -> int:
        return sum(1 for _line in self._text())

    def _records(self, first: int) -> Iterator[tuple[int, list[str], str]]:
        lines = islice(self._text(), first - 1, None)
        for number, cells, text in self.splitter.records(lines, first):
            if "\n" in text and not self.options.lines and self.splitter.swallows_rows(text):
                again = self.splitter.records(self._text(), 1)
                rows = (n for n, row, _text in again if n >= number or any(map(is_value, row)))
                top = next(filter(self.options.wants, rows), number)
                doubt = unclosed(number) + " " + _("Or, if the file is right, keep it as it is.")
                raise Question(doubt, {"lines": (top, self._length())})
            yield number, cells, text

    def _lines(self, first: int, count: int) -> list[Line]:
        lines: list[Line] = []
        spaced, alike = self.separator == " ", 0
        for number, cells, text in islice(self._records(first), count):
            same = lines and len(cells) == len(lines[-1].cells) and not COMMENT.match(text)
            alike = alike + 1 if same and number > self.options.near else 0
            if number >= first + count or alike > ENOUGH_ALIKE:
                break
            plain = text.isascii() and "'" not in text
            cells = list(map(str.strip if plain else tidy, cells))
            lines.append(Line(number, cells, text, bool(COMMENT.match(text)), spaced))

        # How a line is written can set it apart from the rows: as a sentence, or all in quotes.
        lower = [line.text for line in lines[len(lines) // 2 :] if line.text][-9:]
        sentence = re.compile(r"\s*\S+( \S+)*$" if spaced else rf'[^"]*[{self.separator}] \w')
        if 2 * sum(bool(sentence.match(text)) for text in lower) < len(lower):
            for line in lines[:100]:
                line.prose = bool(sentence.match(line.text))
        if lines and "," not in "".join(lines[0].cells):
            in_quotes = (n.text.count('"') == 2 * len(n.cells) > 0 for n in lines[:20])
            lines[0].quoted = next(in_quotes) and not any(in_quotes)
        return lines

    def _columns(self, heading: Heading) -> list[tuple[str, ...]]:
        """The first cells of each column."""
        lines = (n for n in self.lines if n.number >= heading.start)
        rows = (n.cells for n in lines if len(n.cells) == len(heading.rows[0]))
        return list(zip(*rows, strict=True))

    def _settings(
        self, heading: Heading, columns: list[tuple[str, ...]], marks: Marks
    ) -> dict[str, Any]:
        """Let pandas read the plain numbers and dates. Other columns stay text."""
        decimal = marks.proved or marks.usual
        types, dates, gaps = {}, [], {n: [""] for n in range(len(heading.names))}
        for n, column in enumerate(columns):
            cells = set(column) - {""}
            padded = any(CODE.fullmatch(cell) for cell in cells if cell[0] == "0")
            if n in heading.numeric and not padded:
                seen = {c for c in cells if not c[-1].isdigit() and kind(c) == Kind.GAP}
                seen = {cell for cell in seen if not ACCOUNTING_ZERO.fullmatch(cell)}
                gaps[n] += [*GAPS, *seen]
                self.account.notes += gap_note(seen)
                if decimal == "," and "," in "".join(cells):
                    self.account.notes += notes_on_marks(",", decimal)
                if all(map(ISO_DATE.fullmatch, cells - seen)):
                    dates.append(n)
            elif cells - GAPS:
                types[n] = "category" if len(cells) < len(column) / 2 else "object"
        thousands = OTHER_MARK[marks.proved] if marks.proved else None
        if thousands and self._has_only_good_groups(heading, thousands):
            self.account.notes += notes_on_marks(thousands, OTHER_MARK[thousands])
        else:
            thousands = None
        return {
            "thousands": thousands,
            "names": range(len(heading.names)),
            "index_col": False,
            "skip_blank_lines": False,
            "dtype": types,
            "keep_default_na": False,
            "na_values": gaps,
            "parse_dates": dates,
            "date_format": "ISO8601",
            "decimal": decimal or "\x01",  # in doubt, a mark that no number has
        }

    def _has_only_good_groups(self, heading: Heading, mark: str) -> bool:
        """Whether the file has thousands marks, all in their places. pandas is 4 times quicker."""
        if not any(
            mark in row[n] and is_value(row[n]) for row in heading.rows for n in heading.numeric
        ):
            return False
        misplaced = MISPLACED_IN_QUOTES if mark == self.separator else MISPLACED.format(mark=mark)
        # Digits and marks are the same bytes in each of our encodings, but for UTF-16's zeros.
        return not re.search(misplaced.encode(), self.raw.replace(b"\0", b""))

    def _in_one_go(self, heading: Heading, settings: dict[str, Any]) -> Body | None:
        """The quick way, for a file in which each line from here on is one whole row."""
        above = sum(line.number < heading.start for line in self.lines)
        spaced, width = self.separator == " ", len(heading.names)
        by_place = spaced and any(words(line.text) != line.cells for line in self.lines[above:])
        as_bytes = self.separator.isascii() and b"\0" not in self.raw[:100]  # unlike UTF-16
        if by_place or not as_bytes or heading.start > SAMPLE_LINES // 2:
            return None
        only_names = above == 1 and len(self.lines[0].cells) == width and not spaced
        cells = _parse(
            self.path,
            sep=r"\s+" if spaced else self.separator,
            skipinitialspace=any(f"{self.separator} " in n.text for n in self.lines[above:]),
            **{"header": 0} if only_names else {"skiprows": above},  # the first is much quicker
            encoding=self.encoding,
            compression=None,
            **settings,
        )
        offset = 0
        for _line in range(heading.start - 1):
            offset = self.raw.find(b"\n", offset) + 1
        letters = np.frombuffer(self.raw, np.uint8)[offset:]
        lines = int(np.count_nonzero(letters == ord("\n"))) + (not self.raw.endswith(b"\n"))
        if not len(cells) == lines > 0:
            return None
        end, uneven = heading.start + lines, {}
        for row, text in self._short_lines(letters, width) if cells[width - 1].hasnans else []:
            for number, found, _text in self.splitter.records([text], heading.start + row):
                if spaced and found:  # only its words' places can tell which cell is missing
                    return None
                if _is_uneven(found, heading):
                    uneven[number] = list(map(tidy, found))
        return Body(cells.set_axis(pd.RangeIndex(heading.start, end)), end - 1, uneven)

    def _short_lines(self, letters: np.ndarray, width: int) -> Iterator[tuple[int, str]]:
        """pandas pads a short line in silence, so count the cells of each."""
        if self.separator == " ":
            ink = letters > ord(" ")
            marks, wanted = ink & ~np.r_[False, ink[:-1]], width
        else:
            marks, wanted = letters == ord(self.separator), width - 1
            if b'"' in self.raw:
                marks &= ~np.logical_xor.accumulate(letters == ord('"'))
        starts = np.r_[0, np.flatnonzero(letters[:-1] == ord("\n")) + 1, len(letters)]
        if np.count_nonzero(marks) != wanted * (len(starts) - 1):
            counts = np.diff(np.searchsorted(np.flatnonzero(marks), starts))
            for row in np.flatnonzero(counts != wanted).tolist():
                yield row, letters[starts[row] : starts[row + 1]].tobytes().decode(self.encoding)

    def _line_by_line(self, heading: Heading, settings: dict[str, Any]) -> Body:
        """Note the lines that have too many cells or too few, and give pandas an even table."""
        width = len(heading.names)
        spaced, numbers, uneven, end = self.separator == " ", [], {}, heading.start - 1
        even = TextIOWrapper(BytesIO(), "utf-8", newline="")
        writer = csv.writer(even)
        for number, cells, text in self._records(heading.start):
            if not self.options.wants(number):
                break
            if spaced and COMMENT.match(text):
                cells = [text]
            if (
                spaced
                and width - 1 in heading.text
                and cells[width:]
                and not is_value(cells[width - 1])
            ):
                cells[width - 1 :] = [" ".join(cells[width - 1 :])]  # a last name of several words
            if len(cells) != width:
                if _is_uneven(cells, heading):
                    uneven[number] = list(map(tidy, cells))
                cells = (cells + [""] * width)[:width]
            writer.writerow(cells)
            numbers.append(number)
            end = number + text.count("\n")
        even.seek(0)
        table = _parse(even.buffer, **settings) if numbers else pd.DataFrame(columns=range(width))
        return Body(table.set_axis(pd.Index(numbers, int)), end, uneven)


def _is_uneven(cells: list[str], heading: Heading) -> bool:
    """Empty cells at the end of a line do not count, whether they are there or not."""
    spare = cells[len(heading.names) :] if len(cells) >= heading.needed else cells
    return bool("".join(spare).strip(PADDING))


def _parse(source: Any, **settings: Any) -> pd.DataFrame:
    with warnings.catch_warnings(action="ignore"):  # of mixed types, which columns.py sorts out
        warnings.simplefilter("error", pd.errors.ParserWarning)  # of cells that would be lost
        return pd.read_csv(source, **settings)


def _encoding_of(raw: bytes) -> str:
    """chardet is shown the first words that are not ASCII. Numbers and repeats only mislead it."""
    first = 0 if raw.isascii() else int(np.argmax(np.frombuffer(raw, np.uint8) > 127))
    page = raw[max(0, first - 100) : raw.find(b"\n", first + 5_000) % (len(raw) + 1)]
    pieces = (piece for piece in dict.fromkeys(page.split(b",")) if not piece.isascii())
    found = FOREIGN_WORD.findall(b" ".join(pieces))
    telling = page[:1000] if page.count(0) > len(page) / 10 else b" ".join(dict.fromkeys(found))
    if not (name := chardet.detect(telling, include_encodings=ENCODINGS)["encoding"]):
        raise NotATable
    return codecs.lookup(name).name
