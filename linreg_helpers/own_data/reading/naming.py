"""Give every column a name of its own, from the line of names and those next to it."""

import re
from collections import Counter

from linreg_helpers.language import _
from linreg_helpers.own_data.reading.cells import extent, kind
from linreg_helpers.own_data.reading.report import Question
from linreg_helpers.own_data.reading.survey import Line, Survey


def stack_around(above: list[Line], top: Line, survey: Survey) -> list[Line]:
    """The names, and the lines next to them that add to them: groups, tickers, units."""
    place = above.index(top)
    over = [n for n in above[:place][-1:] if any(n.cells[1:]) and not n.prose]
    around = [*over, top, *above[place + 1 : place + 4]]
    return [n for n in around if n is top or (survey.is_even(n.cells) and any(map(kind, n.cells)))]


def names_on(top: Line, stack: list[Line], survey: Survey, asked: bool) -> list[str]:
    names = [re.sub(r"^Unnamed: \d+$", "", " ".join(cell.split())) for cell in top.cells]
    if len(names) == survey.needed - 1 and _has_row_names(top, survey):
        return ["", *names]
    if not (asked or survey.is_even(names)):
        message = _(
            "Line {line} has {names} names, but the lines below it have {cells} cells. Put quotes "
            "round any value that holds the separator. Or give the names to the first columns, "
            "or do without them."
        )
        doubt = message.format(line=top.number, names=len(names), cells=survey.needed)
        raise Question(doubt, {"header": top.number}, {"header": False})
    names = names[: max(extent(names), survey.width)]

    # A name that is missing, or used twice, is completed from the lines around it.
    uses, layers = Counter(names), [line.cells + [""] * survey.width for line in stack]
    for place in survey.used[2:]:  # a group is named once, over its first column
        layers[0][place] = layers[0][place] or layers[0][place - 1]
    for place in survey.used if len(stack) > 1 else []:
        if names[place:] and (not names[place] or uses[names[place]] > 1):
            words = dict.fromkeys(cells[place] for cells in layers)
            names[place] = " ".join(" ".join(words).split())
    if len(stack) > 2 and extent(stack[-1].cells) == 1 and 0 in survey.numeric:
        names[0] = stack[-1].cells[0]  # pandas names the first column on a line of its own
    return names


def _has_row_names(top: Line, survey: Survey) -> bool:
    """R leaves its row names out of the header. They are words, or they count the rows.

    Whole numbers before a bare comma prove nothing: they may be the start of 1,5.
    """
    column = [row[0] for row in survey.rows]
    counting = all(map(str.isdigit, column)) and ("," not in top.text or '"' in top.text)
    return len(set(column)) == len(column) and (survey.has_labels or counting)


def distinct(names: list[str]) -> list[str]:
    """A name of its own for every column."""
    taken: dict[str, None] = {}
    for place, name in enumerate(names, start=1):
        label, copy = name or f"column {place}", 1
        while label in taken or (label != name and label in names):
            copy += 1
            label = f"{name or f'column {place}'} ({copy})"
        taken[label] = None
    return list(taken)
