"""Show tables and sentences so that every name and value appears exactly as it was typed."""

import re
import textwrap
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import pandas as pd


@dataclass(frozen=True, eq=False)
class Table:
    """A DataFrame, kept in `frame`, that is shown as plain text in a grid."""

    frame: pd.DataFrame
    max_rows: int | None

    def __repr__(self) -> str:
        return self.frame.to_string(max_rows=self.max_rows, float_format=self._number_format())

    def _repr_html_(self) -> str:
        with pd.option_context("display.max_colwidth", None):
            html = self.frame.to_html(
                max_rows=self.max_rows, float_format=self._number_format(), border=0, escape=True
            )
        # A date or a name stays on one line, but a sentence may wrap.
        html = re.sub(r"<t[dh](?=>[^<]{,40}<)", r'\g<0> style="white-space: nowrap"', html)
        # MathJax reads $…$ and \(…\) as maths, but never across the edge of an element.
        return re.sub(r"[$\\]", r"<span>\g<0></span>", html)

    def _number_format(self) -> Callable[[float], str]:
        """Six digits, or as many as it takes for different numbers on show to look different."""
        ends = self.max_rows or len(self.frame)
        cells = pd.concat([self.frame.head(ends), self.frame.tail(ends)]).to_numpy(object).flat
        numbers = {cell for cell in cells if isinstance(cell, float)}
        different = {digits: len({_rounded(n, digits) for n in numbers}) for digits in range(6, 16)}
        enough = min(digits for digits in different if different[digits] >= different[15])
        return lambda number: _rounded(number, enough)


def _rounded(number: float, digits: int) -> str:
    whole_digits = len(f"{abs(number):.0f}") if abs(number) < 1e20 else 0
    return f"{number:z.{max(digits, whole_digits)}g}"


def wrapped(lines: Iterable[str]) -> str:
    """Lines broken between words. JupyterLab would break them in the middle of a number."""
    wrapper = textwrap.TextWrapper(
        88, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False
    )
    return "\n".join(map(wrapper.fill, lines))


def show_table(frame: pd.DataFrame, max_rows: int | None = 20) -> Table:
    """End a cell with `show_table(table)`, and `cost ($) per $100` will not turn into a formula."""
    return Table(pd.DataFrame(frame), max_rows)
