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
from linreg_helpers.own_data.reading.amounts import Marks, notes_on_marks
from linreg_helpers.own_data.reading.body import Body
from linreg_helpers.own_data.reading.cells import (
    CODE,
    GAPS,
    OTHER_MARK,
    Kind,
    is_value,
    proved_mark,
    tidy,
)
from linreg_helpers.own_data.reading.columns import gap_note
from linreg_helpers.own_data.reading.heading import Heading
from linreg_helpers.own_data.reading.limits import NotATable
from linreg_helpers.own_data.reading.options import SAMPLE_LINES, Options
from linreg_helpers.own_data.reading.report import Account, Question
from linreg_helpers.own_data.reading.splitting import find_splitter, unclosed, words
from linreg_helpers.own_data.reading.survey import Line

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "gb18030", "cp932", "cp1252", "cp1251"]
OTHER_FORMATS = re.compile(
    rb'\s*(%PDF|<[?!]|<html|<table|\{\s*["\\]|\[\s*[\[{"])|[^\xfe\xff].{,50}[\1-\10]',
    re.IGNORECASE | re.DOTALL,
)
WORD = re.compile(
    rb"(?:(?:[\x81-\xfe]\d){2}|[@-~\x80-\xff])+"
)  # GB 18030 has digits inside letters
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
        self.encoding = codecs.lookup(options.encoding or _encoding_of(self.raw)).name
        note = _("The text was read as {encoding}.")
        if not options.encoding and not self.encoding.startswith("utf"):
            note = _("The text was read as {encoding}. If letters look wrong, give encoding=.")
        account.notes.append(note.format(encoding=self.encoding))

        skip = max(options.near - SAMPLE_LINES // 2, 0)
        sample = list(islice(self._text(), skip, skip + SAMPLE_LINES))
        if not skip and not any(re.search(r"\w", text) for text in sample):
            raise ValueError(_("{file} is empty.").format(file=path.name))
        wanted = [text for number, text in enumerate(sample, skip + 1) if options.wants(number)]
        self.splitter = find_splitter(wanted)
        self.separator, self.spaced = self.splitter.separator, self.splitter.separator == " "
        self.lines = self._lines(0, min(skip, SAMPLE_LINES)) + self._lines(skip, SAMPLE_LINES)
        lower = (cell for line in self.lines[len(self.lines) // 2 :] for cell in line.cells)
        if (self.spaced or self.splitter.width == 1) and not any(map(is_value, lower)):
            raise NotATable

    def _text(self) -> Iterator[str]:
        encoding = "utf-8-sig" if self.encoding == "utf-8" else self.encoding  # with or without
        return TextIOWrapper(BytesIO(self.raw), encoding)

    def _lines(self, skip: int, count: int) -> list[Line]:
        texts = list(islice(self._text(), skip, skip + count))
        lines, alike = [], 0
        for number, cells, text in self.splitter.records(texts, skip + 1):
            if self.spaced and re.match(r"\s*[#%](?!\d)", text):  # names may be in a comment
                cells = self.splitter.in_comment(text)
            lines.append(Line(number, list(map(tidy, cells)), text))
            is_alike = len(cells) == self.splitter.width and not lines[-1].is_comment
            alike = alike + 1 if is_alike and number > self.options.near else 0
            if alike > ENOUGH_ALIKE:
                break
        lower = [line.text for line in lines[len(lines) // 2 :] if line.text][-9:]
        sentence = re.compile(r"\s*\S+( \S+)*$" if self.spaced else rf'[^"]*[{self.separator}] \w')
        if 2 * sum(bool(sentence.match(text)) for text in lower) < len(lower):
            for line in lines:
                line.prose = bool(sentence.match(line.text))
        return lines

    def body(self, heading: Heading) -> Body:
        for line in self.lines if not self.options.lines else []:
            if line.number < heading.start and self.splitter.swallows_rows(line.text):
                raise ValueError(unclosed(line.number))
        lines = (line for line in self.lines if line.number >= heading.start)
        rows = (line.cells for line in lines if len(line.cells) == len(heading.survey.rows[0]))
        columns = list(zip(*rows, strict=True))
        marks = self._marks(heading, columns)
        settings = self._settings(heading, columns, marks)
        body = self._parsed(heading, marks, settings)
        # Postcodes that start with a zero may come only far down. They then look too short.
        for n, column in enumerate(columns):
            size, numbers = len(column[0]), body.cells[n]
            if size > 2 and numbers.dtype.kind in "if" and set(map(len, column)) <= {size, 0}:
                padded = f"{numbers.min():0{size}.0f}"
                if "".join(column).isdigit() and padded[0] == "0" and padded.encode() in self.raw:
                    settings["dtype"][n] = "object"
                    body = self._parsed(heading, marks, settings)
        if self.options.lines:
            self.account.set_aside(_("outside the lines asked for"), body.end + 1, self._length())
        return body

    def _length(self) -> int:
        return sum(1 for _line in self._text())

    def _marks(self, heading: Heading, columns: list[tuple[str, ...]]) -> Marks:
        """A point is usual, unless semicolons, or 980 above 1.234, hint that it marks thousands."""
        proved = self.options.decimal or proved_mark(chain(*heading.survey.rows))
        if proved := proved or proved_mark(chain(*columns)):
            return Marks(proved, None)
        hint = self.separator != "," and any(
            any(re.fullmatch(r"\d{1,3}", cell) for cell in column)
            and any(re.fullmatch(r"\d+\.\d{3}", cell) for cell in column)
            for column in columns
        )
        semicolons = self.separator == ";" and self.splitter.width > 1
        return Marks(None, None if hint or semicolons else ".")

    def _settings(
        self, heading: Heading, columns: list[tuple[str, ...]], marks: Marks
    ) -> dict[str, Any]:
        """Let pandas read the plain numbers and dates. Other columns stay text."""
        decimal, written = marks.proved or marks.usual, ""
        types, dates, gaps = {}, [], {n: [""] for n in range(len(heading.names))}
        for n, column in enumerate(columns):
            cells = set(column) - {"", *GAPS}
            padded = any(CODE.fullmatch(cell) for cell in cells if cell[0] == "0")
            if n in heading.survey.numeric and not padded:
                gaps[n] += GAPS
                self.account.notes += gap_note(GAPS.intersection(column))
                written += "".join(cells) * (heading.survey.numeric[n] < Kind.DATE)
                dates += [n] * all(map(ISO_DATE.fullmatch, cells))
            elif cells:
                types[n] = "category" if len(cells) < len(column) / 2 else "object"
        thousands = OTHER_MARK[marks.proved] if marks.proved else None
        if thousands and not (thousands in written and self._are_all_in_place(thousands)):
            thousands = None
        used = [mark for mark in (decimal, thousands) if mark and mark in written]
        self.account.notes += notes_on_marks("".join(used), decimal or ".")
        return {
            "thousands": thousands,
            "decimal": decimal or "\x01",  # in doubt, a mark that no number has
            "names": range(len(heading.names)),
            "index_col": False,
            "skip_blank_lines": False,
            "dtype": types,
            "keep_default_na": False,
            "na_values": gaps,
            "parse_dates": dates,
            "date_format": "ISO8601",
        }

    def _are_all_in_place(self, mark: str) -> bool:
        """Then pandas may drop these thousands marks, which it does many times quicker than we."""
        misplaced = MISPLACED_IN_QUOTES if mark == self.separator else MISPLACED.format(mark=mark)
        # Digits and marks are the same bytes in each of our encodings, but for UTF-16's zeros.
        return not re.search(misplaced.encode(), self.raw.replace(b"\0", b""))

    def _parsed(self, heading: Heading, marks: Marks, settings: dict[str, Any]) -> Body:
        with suppress(pd.errors.ParserError, pd.errors.ParserWarning, pd.errors.EmptyDataError):
            if not self.options.lines and (body := self._in_one_go(heading, marks, settings)):
                return body
        return self._line_by_line(heading, marks, settings)

    def _in_one_go(self, heading: Heading, marks: Marks, settings: dict[str, Any]) -> Body | None:
        """The quick way, for a file in which each line from here on is one whole row."""
        above, width = sum(line.number < heading.start for line in self.lines), len(heading.names)
        by_place = self.spaced and any(words(n.text) != n.cells for n in self.lines[above:])
        as_bytes = self.separator.isascii() and b"\0" not in self.raw[:100]  # unlike UTF-16
        if by_place or not as_bytes or heading.start > SAMPLE_LINES // 2:
            return None
        only_names = above == 1 and len(self.lines[0].cells) == width and not self.spaced
        cells = _parse(
            self.path,
            sep=r"\s+" if self.spaced else self.separator,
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
        padded = np.flatnonzero(cells[width - 1].isna())  # a short line must be one of these
        for row, text in self._short_lines(letters, width, int(padded[0])) if len(padded) else []:
            for number, found, _text in self.splitter.records([text], heading.start + row):
                if self.spaced and found:  # only its words' places can tell which cell is missing
                    return None
                if any(found := list(map(tidy, found))) and not heading.survey.is_even(found):
                    uneven[number] = found
        return Body(cells.set_axis(pd.RangeIndex(heading.start, end)), end - 1, marks, uneven)

    def _short_lines(self, text: np.ndarray, width: int, first: int) -> Iterator[tuple[int, str]]:
        """pandas pads a short line in silence, so count the cells of each, from row `first` on."""
        starts = np.r_[0, np.flatnonzero(text[:-1] == ord("\n")) + 1, len(text)][first:]
        letters, starts = text[starts[0] :], starts - starts[0]
        if self.spaced:
            ink = letters > ord(" ")
            marks, wanted = ink & ~np.r_[False, ink[:-1]], width
        else:
            marks, wanted = letters == ord(self.separator), width - 1
            if b'"' in self.raw:
                marks &= ~np.logical_xor.accumulate(letters == ord('"'))
        if np.count_nonzero(marks) != wanted * (len(starts) - 1):
            counts = np.diff(np.searchsorted(np.flatnonzero(marks), starts))
            for row in np.flatnonzero(counts != wanted).tolist():
                line = letters[starts[row] : starts[row + 1]]
                yield first + row, line.tobytes().decode(self.encoding)

    def _line_by_line(self, heading: Heading, marks: Marks, settings: dict[str, Any]) -> Body:
        """Note the lines that have too many cells or too few, and give pandas an even table."""
        width, numbers, uneven, end = len(heading.names), [], {}, heading.start - 1
        even = TextIOWrapper(BytesIO(), "utf-8", newline="")
        writer, texts = csv.writer(even), islice(self._text(), end, None)
        for number, cells, text in self.splitter.records(texts, heading.start):
            if not self.options.wants(number):
                break
            if not self.options.lines and self.splitter.swallows_rows(text):
                doubt = unclosed(number) + " " + _("Or, if the file is right, keep it as it is.")
                raise Question(doubt, {"lines": (heading.start, self._length())})
            if len(cells) != width:
                if any(found := list(map(tidy, cells))) and not heading.survey.is_even(found):
                    uneven[number] = found
                cells = (cells + [""] * width)[:width]
            writer.writerow(cells)
            numbers.append(number)
            end = number + text.count("\n")
        even.seek(0)
        table = _parse(even.buffer, **settings) if numbers else pd.DataFrame(columns=range(width))
        return Body(table.set_axis(pd.Index(numbers, int)), end, marks, uneven)


def _parse(source: Any, **settings: Any) -> pd.DataFrame:
    with warnings.catch_warnings(action="ignore"):  # of mixed types, which columns.py sorts out
        warnings.simplefilter("error", pd.errors.ParserWarning)  # of cells that would be lost
        return pd.read_csv(source, **settings)


def _encoding_of(raw: bytes) -> str:
    """chardet is shown the first words that are not ASCII. Numbers and repeats only mislead it."""
    first = 0 if raw.isascii() else int(np.argmax(np.frombuffer(raw, np.uint8) > 127))
    page = raw[max(0, first - 100) : raw.find(b"\n", first + 5_000) % (len(raw) + 1)]
    found = (word for word in dict.fromkeys(WORD.findall(page)) if not word.isascii())
    telling = page[:1000] if page.count(0) > len(page) / 10 else b" ".join(found)  # zeros: UTF-16
    if not (name := chardet.detect(telling, include_encodings=ENCODINGS)["encoding"]):
        raise NotATable
    return name
