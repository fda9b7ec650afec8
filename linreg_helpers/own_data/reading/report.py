"""The reader never guesses in silence. It says what it did in a Report, or it asks a Question."""

import json
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from linreg_helpers.language import _
from linreg_helpers.own_data.showing import wrapped

MOST_NAMED = 12  # stretches of lines in one sentence


class Question(ValueError):
    """The file could mean two things. Each of `answers` is an option that settles it."""

    def __init__(self, doubt: str, *answers: dict[str, Any]) -> None:
        self.answers = answers
        if any("lines" in answer for answer in answers):
            doubt += " " + _("lines= gives the first and last line to read.")
        choices = _(" or ").join(map(as_code, answers))
        super().__init__(doubt + " " + _("Say which: {choices}.").format(choices=choices))


class Report(str):
    """What became of each line of a file, in words. A table keeps it in `attrs["report"]`.

    It is text, so that it can go wherever pandas takes a table's attrs.
    """

    lines: np.ndarray  # the line on which each row of the table starts, counting from 1
    set_aside: dict[str, np.ndarray]  # for each reason, the first and last line of each stretch
    sheets: list[str]  # of a workbook
    sheet: str | None  # the one that was read

    def __repr__(self) -> str:
        return wrapped(self.splitlines())

    def __deepcopy__(self, memo: Any) -> "Report":
        return self  # pandas copies attrs at every operation


@dataclass
class Account:
    """A report in the making."""

    notes: list[str] = field(default_factory=list)
    stretches: dict[str, list[np.ndarray]] = field(default_factory=dict)
    examples: dict[str, str] = field(default_factory=dict)
    sheets: list[str] = field(default_factory=list)
    sheet: str | None = None

    def set_aside(self, why: str, first: Any, last: Any, example: str = "") -> None:
        """`first` and `last` are line numbers, or arrays of them."""
        pairs = np.column_stack([first, last])
        if len(pairs := pairs[pairs[:, 0] <= pairs[:, 1]]):
            self.stretches.setdefault(why, []).append(pairs)
            self.examples.setdefault(why, example)

    def report(self, file: str, lines: np.ndarray) -> Report:
        joined = {why: _joined(np.concatenate(parts)) for why, parts in self.stretches.items()}
        opening = _("Rows read from {file}: {rows:,}, on lines {first} to {last}.")
        sentences = [opening.format(file=file, rows=len(lines), first=lines[0], last=lines[-1])]
        for why in sorted(joined, key=lambda why: joined[why][0, 0]):
            sentence = _("{lines}: {why}.").format(lines=named(joined[why]), why=why)
            example = " ".join(self.examples[why].split())
            shown = example if len(example) <= 50 else example[:49] + "…"
            sentences.append(sentence + f' "{shown}"' * bool(shown))
        report = Report("\n".join([*sentences, *dict.fromkeys(self.notes)]))
        report.lines, report.set_aside = lines, joined
        report.sheets, report.sheet = self.sheets, self.sheet
        return report


def named(stretches: Any) -> str:
    """`named([[1, 3], [9, 9]])` is "Lines 1–3, 9". A list of single lines will do as well."""
    pairs = np.asarray(stretches)
    pairs = _joined(np.column_stack([pairs, pairs])) if pairs.ndim == 1 else pairs
    text = ", ".join(f"{a}" if a == b else f"{a}–{b}" for a, b in pairs[:MOST_NAMED].tolist())
    if more := int((np.diff(pairs[MOST_NAMED:]) + 1).sum()):
        return _("Lines {lines} and {more:,} more").format(lines=text, more=more)
    return (_("Line {lines}") if text.isdigit() else _("Lines {lines}")).format(lines=text)


def as_code(options: dict[str, Any]) -> str:
    """`as_code({"sheet": "North"})` is 'sheet="North"'."""
    return ", ".join(f"{name}={literal(value)}" for name, value in options.items())


def literal(value: Any) -> str:
    """As Python, with the double quotes that the lessons use."""
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{literal(k)}: {literal(v)}" for k, v in value.items()) + "}"
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else repr(value)


def _joined(pairs: np.ndarray) -> np.ndarray:
    """In order, with stretches that touch made one."""
    pairs = pairs[np.argsort(pairs[:, 0])]
    apart = pairs[1:, 0] > pairs[:-1, 1] + 1
    return np.column_stack([pairs[np.r_[True, apart], 0], pairs[np.r_[apart, True], 1]])
