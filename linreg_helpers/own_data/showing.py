"""Show tables and sentences so that every name and value appears exactly as it was typed."""

import textwrap
from collections.abc import Iterable

import pandas as pd

from linreg_helpers.fit.table import Table


def wrapped(lines: Iterable[str]) -> str:
    """Lines broken between words. JupyterLab would break them in the middle of a number."""
    wrapper = textwrap.TextWrapper(
        88, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False
    )
    return "\n".join(map(wrapper.fill, lines))


def show_table(frame: pd.DataFrame | Table, max_rows: int | None = 20) -> Table:
    """End a cell with `show_table(table)`, and `cost ($) per $100` will not turn into a formula."""
    return frame if isinstance(frame, Table) else Table(pd.DataFrame(frame), max_rows)
