"""What a check says back, and how it looks in a notebook."""

from dataclasses import dataclass
from html import escape
from typing import Literal

from linreg_helpers.language import _


@dataclass(frozen=True, repr=False)
class Verdict:
    """The outcome of a check. `detail` is shown in fixed-width type: code, or a caret line."""

    status: Literal["correct", "wrong", "unsure", "untouched"]
    message: str = ""
    detail: str = ""

    def _look(self) -> tuple[str, str]:
        return {
            "correct": ("✓ " + _("Correct."), "#009E73"),
            "wrong": ("✗ " + _("Not yet."), "#D55E00"),
            "unsure": ("? " + _("Very likely right."), "#E69F00"),
            "untouched": ("○ " + _("Not attempted yet."), "#9A9A9A"),
        }[self.status]

    def __repr__(self) -> str:
        return f"{self._look()[0]} {self.message}\n{self.detail}".strip()

    def _repr_html_(self) -> str:
        heading, colour = self._look()
        detail = f"<pre>{escape(self.detail)}</pre>" if self.detail else ""
        style = f"border-left: 4px solid {colour}; padding: 0.3em 0.8em"
        return (
            f'<div class="mathjax_ignore" style="{style}">'
            f"<b>{heading}</b> {escape(self.message)}{detail}</div>"
        )


def untouched() -> Verdict:
    return Verdict("untouched", _("Replace the three dots with your answer, then run the cell."))
