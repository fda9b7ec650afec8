"""Text that is lined up in columns, where only a word's place can tell which cell it is in."""

import re
from collections import Counter

import numpy as np

from linreg_helpers.own_data.reading.cells import is_value, spread_out

WORD = re.compile(r'"((?:[^"]|"")*)"(?!\S)|(\S+)')
PHRASE = re.compile(r"\S+(?: \S+)*")
Span = tuple[int, int]


def find_spans(lines: list[str]) -> tuple[Span, ...]:
    """The stretches in which the rows have ink, or none if two numbers would share one."""
    padded = [line for line in spread_out(lines, 60) if "  " in line.strip() and "\t" not in line]
    numbers = {line: found for line in padded if (found := _numbers_in(line))}
    starts = Counter(number.start() for found in numbers.values() for number in found)
    ends = Counter(number.end() for found in numbers.values() for number in found)

    def lines_up(found: list[re.Match[str]]) -> bool:
        shared = sum(4 * max(starts[n.start()], ends[n.end()]) > len(numbers) for n in found)
        return 2 * shared > len(found)

    rows = [line for line in numbers if lines_up(numbers[line])]
    inked = np.zeros(max(map(len, rows), default=0), bool)
    for line in rows:
        for word in WORD.finditer(line):
            inked[word.start() : word.end()] = True
    spans = tuple(run.span() for run in re.finditer(b"\x01+", inked.tobytes()))
    apart = all(len({_place(n, spans) for n in numbers[row]}) == len(numbers[row]) for row in rows)
    return spans if apart and len(spans) > 1 else ()


def placed(text: str, spans: tuple[Span, ...]) -> list[str]:
    """Each phrase goes to the nearest column. If a word is out of line, there are no cells."""
    if not spans or not text or any(_is_out_of_line(word, spans) for word in WORD.finditer(text)):
        return []
    cells: list[list[str]] = [[] for _cell in range(len(spans) + 1)]
    for phrase in PHRASE.finditer(text):
        in_one_cell = len(_under(phrase, spans)) < 2
        for word in WORD.finditer(text, *phrase.span()):
            cells[_place(phrase if in_one_cell else word, spans)].append(word[1] or word[0])
    if "  " not in text and any(cells[1:]) and not all(cells[:-1]):
        return []  # a sentence, since an empty cell would leave a wider gap
    return [" ".join(cell) for cell in (cells if cells[-1] else cells[:-1])]


def _numbers_in(line: str) -> list[re.Match[str]]:
    return [word for word in WORD.finditer(line) if is_value(word[0])]


def _under(part: re.Match[str], spans: tuple[Span, ...]) -> list[Span]:
    return [(left, right) for left, right in spans if left < part.end() and part.start() < right]


def _place(part: re.Match[str], spans: tuple[Span, ...]) -> int:
    """The nearest column. A remark to the right of them all has one of its own."""
    if part.start() > spans[-1][1]:
        return len(spans)
    gaps = [max(left - part.end(), part.start() - right) for left, right in spans]
    return gaps.index(min(gaps))


def _is_out_of_line(word: re.Match[str], spans: tuple[Span, ...]) -> bool:
    """No word may stand over two columns, and a number must keep to its column's edges."""
    start, end = word.span()
    inside = any(a <= start and end <= b or a == start or b == end for a, b in spans)
    astray = is_value(word[0]) and not inside and start < spans[-1][1]
    return astray or len(_under(word, spans)) > 1
