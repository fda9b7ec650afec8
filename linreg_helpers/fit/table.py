"""A table that is shown with every name and value exactly as it was typed."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from linreg_helpers.fit.wording import rounded

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class Table:
    """A DataFrame, kept in `frame`, that is shown as plain text in a grid."""

    frame: "pd.DataFrame"
    max_rows: int | None
    exact: "pd.DataFrame | None" = None  # the numbers, if `frame` holds them rounded, as text

    def __repr__(self) -> str:
        return self.frame.to_string(max_rows=self.max_rows, float_format=self._number_format())

    def _repr_html_(self) -> str:
        import pandas as pd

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
        count = self.max_rows or len(self.frame)
        ends = (end.to_numpy(object) for end in (self.frame.head(count), self.frame.tail(count)))
        numbers = {cell for end in ends for cell in end.flat if isinstance(cell, float)}
        different = {digits: len({rounded(n, digits) for n in numbers}) for digits in range(6, 16)}
        enough = min(digits for digits in different if different[digits] >= different[15])
        return lambda number: rounded(number, enough, minus="-")
