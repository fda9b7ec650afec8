"""Text that is lined up in columns, where only a word's place can tell which cell it is in."""

import re
from collections import Counter

import numpy as np

from linreg_helpers.own_data.reading.cells import is_value, spread_out

WORD = re.compile(r'"((?:[^"]|"")*)"(?!\S)|(\S+)')
Span = tuple[int, int]


def find_spans(lines: list[str]) -> tuple[Span, ...]:
    """The stretches in which the rows have ink, or none if the rows are not lined up."""
    padded = [line for line in spread_out(lines, 60) if "  " in line.strip() and "\t" not in line]
    numbers = {line: found for line in padded if (found := _numbers_in(line))}
    starts = Counter(start for found in numbers.values() for start, _end in found)
    ends = Counter(end for found in numbers.values() for _start, end in found)

    def lines_up(found: list[Span]) -> bool:
        shared = sum(4 * max(starts[start], ends[end]) > len(numbers) for start, end in found)
        return 2 * shared > len(found)

    rows = {line: found for line, found in numbers.items() if lines_up(found)}
    inked = np.zeros(max(map(len, rows), default=0), bool)
    for line in rows:
        for word in WORD.finditer(line):
            inked[word.start() : word.end()] = True
    spans = tuple(run.span() for run in re.finditer(b"\x01+", inked.tobytes()))
    for found in rows.values():
        if len({sum(left <= start for left, _right in spans) for start, _end in found}) < len(
            found
        ):
            return ()  # two numbers would share a cell
    return spans if len(spans) > 1 and 2 * len(rows) > len(numbers) else ()


def placed(text: str, spans: tuple[Span, ...]) -> list[str]:
    """Each word goes to the column that it stands over. If any is out of line, no cells."""
    cells: list[list[str]] = [[] for _cell in range(len(spans) + 1)]
    for phrase in re.finditer(r"\S+(?: \S+)*", text if spans else ""):
        waiting, place = [], None  # a word over nothing goes with its neighbour
        for word in WORD.finditer(text, *phrase.span()):
            start, end = word.span()
            over = [n for n, (left, right) in enumerate(spans) if left < end and start < right]
            inside = any(a <= start and end <= b or a == start or b == end for a, b in spans)
            if len(over) > 1 or (is_value(word[0]) and not inside and start < spans[-1][1]):
                return []
            waiting.append(word[1] or word[0])
            if over:
                place = over[0]
                cells[place], waiting = cells[place] + waiting, []
        if place is None:  # a short name, or a remark at the end of the line
            gaps = [min(abs(phrase.end() - a), abs(phrase.start() - b)) for a, b in spans]
            place = len(spans) if phrase.start() > spans[-1][1] else int(np.argmin(gaps))
        cells[place] += waiting
    return [" ".join(cell) for cell in cells[: len(spans) + bool(cells[-1])]] * any(cells)


def _numbers_in(line: str) -> list[Span]:
    return [word.span() for word in WORD.finditer(line) if is_value(word[0])]
