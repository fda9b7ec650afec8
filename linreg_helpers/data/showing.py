"""Show a table in a notebook so that every name and value appears exactly as it was typed."""

import re
from dataclasses import dataclass

import pandas as pd


@dataclass(frozen=True, eq=False)
class Table:
    """A DataFrame, kept in `frame`, that is shown as plain text in a grid."""

    frame: pd.DataFrame
    max_rows: int | None

    def __repr__(self) -> str:
        return self.frame.to_string(max_rows=self.max_rows)

    def _repr_html_(self) -> str:
        with pd.option_context("display.max_colwidth", None):
            html = self.frame.to_html(max_rows=self.max_rows, border=0, escape=True)
        # MathJax reads $…$ and \(…\) as maths, but never across the edge of an element.
        return re.sub(r"[$\\]", r"<span>\g<0></span>", html)


def show_table(frame: pd.DataFrame, max_rows: int | None = 20) -> Table:
    """End a cell with `show_table(table)`, and `cost ($) per $100` will not turn into a formula."""
    return Table(frame, max_rows)
