"""A question with its worked solution, and how both are shown.

Typed maths stands between backticks. It may be filled in carelessly, since `tidy` mends it.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from html import escape
from typing import Any

import numpy as np

import linreg_helpers
from linreg_helpers.checks import Algebra, Choice, Exercise, Number, Verdict, check
from linreg_helpers.language import _

Line = tuple[str, str]  # typed maths, and its reason. With no maths, it is a sentence
NEGATIVE = r"(?:(?<=[-+] )|(?<=[-*/^]))-[\d.]+|(?<![\w)])-[\d.]+(?=\^)"
CELL = "padding: 0.35em 0; vertical-align: baseline; text-align: left"


@dataclass(frozen=True, repr=False)
class Shown:
    """The same words for a terminal and for a page."""

    text: str
    html: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return self.html


@dataclass(frozen=True, repr=False)
class Question:
    text: str
    exercise: Exercise
    working: Sequence[Line] = ()
    rows: Sequence[str] = ()  # the formula to work on or, for a Choice, its options
    start: str = ""  # a formula that stands above the rows
    remark: str = ""  # comes before the working
    is_algebra: bool = False  # the working is a derivation, which is proved when it is shown
    fair: bool = True  # False if these numbers are awkward, or would hide a slip
    skill: str = ""

    def check(self, answer: Any) -> Verdict:
        verdict = check(self.exercise, answer, called=self.skill and f"practice:{self.skill}")
        if verdict.status == "untouched":
            return replace(verdict, message=_("Write your answer first, then check it."))
        if verdict.message == _("Work it again, one small step at a time, or open the hint."):
            return replace(verdict, message=_("Work it again, one small step at a time."))
        return verdict

    def labelled(self) -> list[tuple[str, str]]:
        """Each line under the text, with its letter if it is an option."""
        letters = "abcdef" if isinstance(self.exercise, Choice) else [""] * len(self.rows)
        return [("", self.start)] * bool(self.start) + list(zip(letters, self.rows, strict=False))

    def advice(self) -> str:
        """How to type the answer."""
        if isinstance(self.exercise, Number):
            return _("Give a number such as -2.5 or 7/3. Do not round to fewer than three figures.")
        if not isinstance(self.exercise, Algebra):
            return _("Answer with one letter.")
        typed = tidy(self.rows[0].strip("`"))
        return _("Type a formula. The one above is typed as {typed}").format(typed=typed)

    def __repr__(self) -> str:
        rows = (
            f"  {letter + '.' * bool(letter):2} {plain(row)}" for letter, row in self.labelled()
        )
        return "\n".join([plain(self.text), *rows, self.advice()])

    def _repr_html_(self) -> str:
        rows = "".join(
            f'<p style="margin: 0.6em 1em"><b style="display: inline-block; width: 1.6em">'
            f"{letter}{'.' * bool(letter)}</b>{marked_up(row)}</p>"
            for letter, row in self.labelled()
        )
        return f"<p>{marked_up(self.text)}</p>{rows}<p><small>{escape(self.advice())}</small></p>"

    def solution(self) -> Shown:
        lines = [(tidy(maths), reason) for maths, reason in self.working]
        if self.is_algebra:
            typed = "\n".join(f"{maths}  # {prose(reason)}" for maths, reason in lines)
            proved = linreg_helpers.derive(typed, getattr(self.exercise, "where", ()))
            text, html = repr(proved), proved._repr_html_()
        else:
            text = "\n".join("  # ".join(filter(None, [a, plain(b)])) for a, b in lines)
            html = _table(lines)
        remark = f"<p>{marked_up(self.remark)}</p>" * bool(self.remark)
        return Shown(f"{plain(self.remark)}\n{text}".strip(), remark + html)


def _table(lines: list[Line]) -> str:
    """Styled as a derivation is, so that a narrow page can put each reason under its line."""
    cells = (
        f'<td style="{CELL}">{marked_up(f"`{maths}`")}</td><td class="derivation-reason" '
        f'style="{CELL}; padding-left: 1.5em; font-size: 0.93em">{marked_up(reason)}</td>'
        if maths
        else f'<td colspan="2" style="{CELL}">{marked_up(reason)}</td>'
        for maths, reason in lines
    )
    body = "".join(f'<tr style="background-color: transparent">{row}</tr>' for row in cells)
    style = "margin: 0; table-layout: auto; font-size: inherit"
    return f'<table class="derivation" style="{style}"><tbody>{body}</tbody></table>' * bool(lines)


def tidy(maths: str) -> str:
    """`tidy("1*x^1 - -2.0 = 0.333333333")` is "x - (-2) ≈ 0.3333"."""
    maths = re.sub(r"=(?= -?([\d.]+)$)", lambda m: "≈" if _is_long(m[1]) else "=", maths)
    maths = re.sub(r"(?<![\w.^/])1\*(?=[a-zA-Z])|(?<=[a-z\]])\^1\b", "", _short(maths))
    return re.sub(NEGATIVE, r"(\g<0>)", maths)


def prose(words: str) -> str:
    return re.sub(r"-(?=\d)", "−", _short(words))


def _is_long(number: str) -> bool:
    return "." in number and float(f"{float(number):.6g}") != float(f"{float(number):.12g}")


def _short(text: str) -> str:
    def short(match: re.Match[str]) -> str:
        figures = 4 if _is_long(match[0]) else 6
        return np.format_float_positional(float(match[0]) + 0, figures, fractional=False, trim="-")

    return re.sub(r"(?<![\w.])-?\d+((\.\d+)?e-\d+|\.\d+)", short, text)


def plain(text: str) -> str:
    return "".join((tidy if at % 2 else prose)(part) for at, part in enumerate(text.split("`")))


def marked_up(text: str, opening: str = r"\(", closing: str = r"\)") -> str:
    """HTML with LaTeX in it. A formula that stands alone is set at full size."""
    parts = text.split("`")
    size = r"\displaystyle " * (len(parts) == 3 and not parts[0] and not parts[2])
    for at, part in enumerate(parts):
        if at % 2:
            sides = (
                side.strip() and linreg_helpers.typeset(side) for side in tidy(part).split("≈")
            )
            parts[at] = opening + size + r" \approx ".join(sides).strip() + closing
        else:
            parts[at] = prose(part)
    return escape("".join(parts), quote=False)
