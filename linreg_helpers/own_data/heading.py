"""Find the column names, and the line on which the data start, in a file's first lines."""

import re
from collections import Counter
from itertools import groupby, pairwise

from linreg_helpers.language import _
from linreg_helpers.own_data.cells import is_value, kind
from linreg_helpers.own_data.parts import Heading, Line, Options, extent
from linreg_helpers.own_data.report import Account, Question
from linreg_helpers.own_data.survey import Survey

CAPITALISED = re.compile(r"[A-Z][a-z]{2}")


def find_heading(lines: list[Line], options: Options, account: Account) -> Heading:
    """Also accounts for every line above the data."""
    wanted = [line for line in lines if options.wants(line.number) and any(line.cells)]
    if not wanted:
        raise ValueError(_("There are no rows of data on those lines. Lines are counted from 1."))
    survey, header = Survey(wanted), options.header
    first = wanted[0] if options.lines else _first_row(wanted, survey, header)
    above = [line for line in lines if line.number < first.number]

    if isinstance(header, bool | None):
        top = None if header is False else _find_names(above, first, survey, options)
    elif not (top := next((n for n in above if n.number == header and any(n.cells)), None)):
        message = _(
            "There are no column names on line {line}. Lines are counted from 1; "
            "use header=False for a file with no names."
        )
        raise ValueError(message.format(line=header))
    if header is None and not options.lines:
        _ask_about_a_table([n for n in above if n.number < (top or first).number], top)

    start = options.lines[0] if options.lines else _start(lines, top, first, survey)
    stack = _stack([line for line in lines if line.number < start], top, survey) if top else []
    names = _names(top, stack, survey, asked=header is not None) if top else []
    if top and top.comment and any(line.comment and line is not top for line in above):
        names[0] = names[0].removeprefix("# ")
    _account(lines, top, start, options, account)
    return Heading(
        names + [""] * (survey.width - len(names)),
        start,
        [line.cells for line in stack],
        list(survey.numeric),
        survey.text,
        survey.usual,
        survey.rows,
    )


def _first_row(lines: list[Line], survey: Survey, header: bool | int | None) -> Line:
    """The first line that is plainly data, and not a note such as "Rows, 12"."""
    if not survey.numeric:  # with only words, the names can be told only by their place
        even = [line for line in lines if survey.is_even(line) and not line.comment] or lines
        named = header is None or header is True
        return [*even, Line(lines[-1].number + 1, [])][named]
    first = next(filter(survey.is_row, lines), None) or next(n for n in lines if survey.match(n)[0])
    if header is not None and header is not True or survey.is_scale(first):
        return first
    place = lines.index(first)
    names = [line.cells for line in lines[max(0, place - 8) : place] if survey.names_all(line)]
    for n in range(place + 1, min(place + 12, len(lines) - 1)):
        before, line, after = lines[n - 1 : n + 2]
        if survey.names_all(line) and survey.is_row(after):
            apart = before.number + 1 < line.number == after.number - 1
            few = sum(map(survey.is_row, lines[place:n])) < 2
            if names or (first.filled == line.filled and survey.usual > 1 and not few):
                return after if apart and few and line.cells not in names else first
            if header or apart or first.filled < line.filled:
                return after
            raise _names_or_data(line, line.number)
    return first


def _names_or_data(line: Line, option: bool | int) -> Question:
    doubt = _("Line {line} could be column names or data.").format(line=line.number)
    return Question(doubt, {"header": option}, {"header": False})


def _near_the_data(above: list[Line], survey: Survey) -> list[Line]:
    """The nearest unbroken run of lines above the data that has possible names in it."""
    block: list[Line] = []
    found, notes, comments = False, 0, 0
    for line in reversed(above):
        if found and (not any(line.cells) or survey.is_row(line)):
            break
        block.insert(0, line)
        found |= survey.may_be_names(line)
        comments += line.comment
        notes += not (line.comment or survey.is_even(line)) and any(map(kind, line.cells))
        if notes > 1 or (comments > 1 and (found or block[-1].comment)):
            break
    return block


def _find_names(above: list[Line], first: Line, survey: Survey, options: Options) -> Line | None:
    block = _near_the_data(above, survey)
    last = [line for line in block if any(map(kind, line.cells))][-2:]
    worded = [
        n for n in block if survey.may_be_names(n) and (not n.prose or n in last[1:] or [n] == last)
    ]
    if not any(survey.names_all(line) and not line.prose for line in worded):
        # Names may be numbers, in which case they look like the first row.
        mixed = [n for n in block if survey.is_even(n) and survey.may_be_row(n) and n not in worded]
        mixed = [n for n in mixed if survey.match(n)[0] and 2 * n.filled > len(survey.used)]
        for line in (mixed if options.lines else [*mixed, first])[:1]:
            scale = line.quoted or survey.is_scale(line)
            if scale or (options.header and not worded):
                return line
            if not worded and (scale is None or survey.match(line)[1]):
                raise _names_or_data(line, True)
    if not worded:
        return None

    def merit(line: Line) -> tuple[bool, bool, int, bool]:
        different = {line.cells[n] for n in survey.used[1:] if n < len(line.cells)} - {""}
        has_first = any(line.cells[: survey.used[0] + 1])
        return not line.prose, survey.names_all(line), len(different), has_first

    best, *others = [line for line in worded if merit(line) == max(map(merit, worded))]
    rivals = [line for line in others if not _describes(line, best, survey, len(others) == 1)]
    rivals = [line for line in rivals if line in last and last[-1].filled > 1]
    if rivals and not options.header:
        message = _("The column names could be on line {one} or on line {other}.")
        choices = [{"header": line.number} for line in (best, rivals[-1])]
        raise Question(message.format(one=best.number, other=rivals[-1].number), *choices)
    return best


def _describes(line: Line, names: Line, survey: Survey, alone: bool) -> bool:
    """Whether a line under the names holds their units, their full wording or their other halves.

    In two columns, a list of notes such as "Station, Ely" can look like any of those.
    """
    wide, cells = len(survey.used) > 2, [line.cells[n] for n in survey.numeric if line.cells[n:]]
    if (alone or wide) and not any(map(CAPITALISED.match, cells)):
        return True
    repeats = len(set(names.cells) - {""}) < names.filled
    return wide and (repeats or len("".join(line.cells)) > len("".join(names.cells)))


def _start(lines: list[Line], top: Line | None, first: Line, survey: Survey) -> int:
    """Rows with gaps or stray words may come before the first one that is plainly data."""
    if top is first:
        return next((n.number for n in lines if n.number > top.number), top.number + 1)
    start = first.number
    for line in reversed([n for n in lines if (top.number if top else 0) < n.number < start]):
        if survey.may_be_row(line) and (top or (survey.is_even(line) and line.filled > 1)):
            start = line.number
        elif not top or survey.names_all(line):
            break
    return start


def _stack(lines: list[Line], top: Line, survey: Survey) -> list[Line]:
    """The names, and the lines next to them that add to them: groups, tickers, units."""
    place = lines.index(top)
    over = [n for n in lines[max(0, place - 1) : place] if any(n.cells[1:]) and not n.prose]
    around = [*over, top, *lines[place + 1 : place + 4]]
    return [n for n in around if n is top or (survey.is_even(n) and any(map(kind, n.cells)))]


def _names(top: Line, stack: list[Line], survey: Survey, asked: bool) -> list[str]:
    names = [re.sub(r"^Unnamed: \d+$", "", " ".join(cell.split())) for cell in top.cells]
    if survey.is_one_short(top) and _has_row_names(top, survey):
        return ["", *names]
    if len(names) <= survey.used[-1] and not asked:
        message = _(
            "Line {line} has {names} names, but the lines below it have {cells} cells. Put quotes "
            "round any value that holds the separator. Or give the names to the first columns, "
            "or do without them."
        )
        doubt = message.format(line=top.number, names=len(names), cells=survey.used[-1] + 1)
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
    return len(set(column)) == len(column) and (0 in survey.text or counting)


def _ask_about_a_table(above: list[Line], top: Line | None) -> None:
    """Three like lines of numbers, above the table that was found, are a table too."""

    def width(line: Line) -> int:
        values = 0 if line.comment else sum(map(is_value, line.cells))
        return len(line.cells) * (values > 1 and 2 * values >= line.filled)

    for alike, group in groupby(above, width):
        if alike and len(run := [line.number for line in group]) > 2:
            message = _("There seems to be a table on lines {first} to {last}, and another below.")
            choices = {"lines": (run[0], run[-1])}, {"header": top.number if top else False}
            raise Question(message.format(first=run[0], last=run[-1]), *choices)


def _account(
    lines: list[Line], top: Line | None, start: int, options: Options, account: Account
) -> None:
    if not top:
        account.notes.append(_("No line holds column names, so the columns are numbered."))
    above = [line for line in lines if line.number < start]
    for line, after in pairwise([*above, Line(start, [])]):
        text = " ".join(filter(None, line.cells))
        if line is top:
            why, text = _("the column names"), ""
        elif options.lines:
            why, text = _("outside the lines asked for"), ""
        elif not text:
            why = _("no values")
        elif top and line.number > top.number:
            why = _("under the names, and not data")
        else:
            why = _("above the table")
        account.set_aside(why, line.number, after.number - 1, text)
