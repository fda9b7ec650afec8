"""What the checker says back about a step or an answer, and how that looks in a notebook."""

from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from string import Formatter
from typing import Any, Literal

from linreg_helpers.algebra.notation.typesetting import latex, plain
from linreg_helpers.algebra.tree import Node
from linreg_helpers.language import _

Status = Literal["proved", "refuted", "unproved", "correct", "wrong", "unsure", "untouched"]
GREEN, RED, AMBER, GREY = "#009E73", "#D55E00", "#E69F00", "#9A9A9A"


@dataclass(frozen=True)
class Words:
    """Words with formulas among them, both as plain text and as HTML that MathJax will typeset."""

    text: str = ""
    html: str = ""

    def __bool__(self) -> bool:
        return bool(self.text)


def words(part: Words | Node | str) -> Words:
    if isinstance(part, Node):
        return Words(plain(part), maths(latex(part)))
    return part if isinstance(part, Words) else Words(part, as_text(part))


def displayed(formula: Node) -> Words:
    """A formula on a line of its own, with room for full-size fractions and sums."""
    return Words(plain(formula), maths(latex(formula), tall=True))


def maths(formula: str, tall: bool = False) -> str:
    return r"\(" + r"\displaystyle " * tall + escape(formula, quote=False) + r"\)"


def as_text(text: str) -> str:
    """HTML that shows exactly this text, even if it holds a $ or a backslash."""
    risky = "$" in text or "\\" in text
    return f'<span class="mathjax_ignore">{escape(text)}</span>' if risky else escape(text)


def joined(parts: Iterable[Words | Node | str], between: str = "") -> Words:
    every = [each for each in map(words, parts) if each]
    return Words(between.join(w.text for w in every), between.join(w.html for w in every))


def say(sentence: str, **fields: Words | Node | str) -> Words:
    """Like `sentence.format(…)`, where a field may be a formula."""
    pieces = Formatter().parse(sentence)
    return joined(
        part for text, key, *_rest in pieces for part in (text, fields.get(key or "", ""))
    )


@dataclass(frozen=True, repr=False)
class Verdict:
    """The outcome of `check_step` or `check`. It is truthy only if "proved" or "correct"."""

    status: Status
    message: str = ""
    detail: str = ""  # shown in fixed-width type: code, or a line with a caret
    read: tuple[Words, ...] = ()  # the maths, as it was understood
    typeset: str = ""  # the message as HTML, if it has formulas in it
    exercise: str = ""
    is_unread: bool = False  # it is "wrong" for its form, and its maths was never judged

    def __bool__(self) -> bool:
        return self.status in ("proved", "correct")

    def _look(self) -> tuple[str, str]:
        return {
            "proved": (_("Proved."), GREEN),
            "refuted": (_("Refuted."), RED),
            "unproved": (_("Unproved."), GREY),
            "correct": ("✓ " + _("Correct."), GREEN),
            "wrong": ("✗ " + _("Not yet."), RED),
            "unsure": ("? " + _("Very likely right."), AMBER),
            "untouched": ("○ " + _("Not attempted yet."), GREY),
        }[self.status]

    def __repr__(self) -> str:
        read = [_("I read:"), *(f"    {line.text}" for line in self.read)] if self.read else []
        rows = [f"{self._look()[0]} {self.message}".strip(), *read, self.detail]
        return "\n".join(filter(None, rows))

    def _repr_html_(self) -> str:
        heading, colour = self._look()
        html = f"<b>{heading}</b> {self.typeset or as_text(self.message)}"
        if self.read:
            rows = "".join(f'<div style="margin: 0.4em 0">{line.html}</div>' for line in self.read)
            html += (
                '<div class="verdict-read" style="display: flex; gap: 1em; align-items: baseline">'
                f'<span style="flex-shrink: 0; opacity: 0.7">{_("I read:")}</span>'
                f"<div>{rows}</div></div>"
            )
        if self.detail:
            html += '<pre class="mathjax_ignore" style="word-break: normal">'
            html += f"{escape(self.detail)}</pre>"
        style = f"border-left: 4px solid {colour}; padding: 0.3em 0.8em"
        return f'<div class="verdict" style="{style}">{html}</div>'

    def _repr_mimebundle_(self, **_options: Any) -> tuple[dict[str, str], dict[str, Any]]:
        """An exercise's name and status are saved with the notebook, in the output's metadata."""
        record = {"linreg": {"exercise": self.exercise, "status": self.status}}
        shown = {"text/plain": repr(self), "text/html": self._repr_html_()}
        return shown, record if self.exercise else {}


def unread(message: str, detail: str = "") -> Verdict:
    return Verdict("wrong", message, detail, is_unread=True)
