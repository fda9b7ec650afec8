"""The student's side of homework: reading an answer back, and the words on a sheet.

Sheets are made and marked in classroom/homework/, which a student does not need.
"""

import copy
import json
from collections.abc import Sequence
from html import escape
from numbers import Real
from typing import Any

import numpy as np

import linreg_helpers
from linreg_helpers.checks.questions import Shown
from linreg_helpers.language import _


def hand_in(answer: Any) -> Shown:
    """Show how an answer will be read, so that a typo costs no mark. It gives no verdict."""
    text = "" if answer is ... else str(answer).strip()
    words, html = _("Your answer reads:"), f"<code>{escape(text)}</code>"
    if text in ("", "..."):
        words, text, html = "○ " + _("Not attempted yet."), "", ""
    elif callable(answer):
        words, text, html = (
            _("Your answer is a function. It will be tried when it is marked."),
            "",
            "",
        )
    elif isinstance(answer, str):
        try:
            html = rf"\(\displaystyle {escape(linreg_helpers.typeset(text), quote=False)}\)"
        except ValueError as problem:
            words, text = _("I cannot read this yet."), str(problem)
            html = f'<pre class="mathjax_ignore">{escape(text)}</pre>'
    return Shown(f"{words} {text}".strip(), f"<div>{words} {html}</div>")


def as_json(answer: Any, calls: Sequence[Sequence[Any]]) -> str:
    """An answer as a number or as text. For a function, it is the results of these calls."""
    if calls and callable(answer):
        results = [answer(*copy.deepcopy(call)) for call in calls]
        if results[0] is not ...:
            return json.dumps([np.asarray(result, float).tolist() for result in results])
        answer = ...
    if isinstance(answer, Real):
        return json.dumps(float(answer))
    return json.dumps("" if answer is ... else str(answer))


def wording() -> dict[str, str]:
    return {
        "sheet": _("Homework: {title}"),
        "for": _("This sheet is for {name}. Other sheets have other numbers."),
        "how": _(
            "Run the cell below. Then, for each question, put your answer in place of the three "
            "dots, and run that cell and the one after it. The second cell shows how your answer "
            "will be read, but not whether it is right. You may add cells for your working. "
            "Save the sheet, and hand it in under the same file name."
        ),
        "question": _("Question {number}"),
        "feedback": _("Feedback: {title}"),
        "mark": _("{name}: {mark} out of {count}."),
        "wrote": _("You wrote:"),
        "solution": _("Solution"),
        "wrong": _("That is not the answer."),
        "blank": _("No answer was given."),
        "error": _("Your code stopped with an error, so it gave no answer."),
        "stuck": _("Your code did not finish, so it gave no answer."),
    }
