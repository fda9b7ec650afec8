"""Find the line of column names, and the line on which the data start, in a file's first lines."""

import re
from dataclasses import dataclass, replace
from itertools import dropwhile, groupby, pairwise, takewhile

from linreg_helpers.language import _
from linreg_helpers.own_data.reading.cells import Kind, extent, is_value, kind
from linreg_helpers.own_data.reading.naming import names_on, stack_around
from linreg_helpers.own_data.reading.options import Options
from linreg_helpers.own_data.reading.report import Account, Question
from linreg_helpers.own_data.reading.survey import Line, Role, Survey, survey_of

CAPITALISED = re.compile(r"[A-Z][a-z]{2}")
UNSIGNED = re.compile(r"\d+\.?\d*")
UNIT = re.compile(r"[^\d<>~≤≥](?:.{0,2}|.*[^\w ].*)")  # short, or with a sign in it: kg, (m2), m/s


@dataclass(frozen=True)
class Heading:
    names: list[str]  # one for each column, or "" where it has none
    lines: list[Line]  # of names and units, which may come round again
    start: int  # the first line of data
    survey: Survey


def find_heading(lines: list[Line], options: Options, account: Account) -> Heading:
    """Also accounts for every line above the data."""
    wanted = [line for line in lines if options.wants(line.number) and line.filled]
    if not wanted:
        raise ValueError(_("There are no rows of data on those lines. Lines are counted from 1."))
    survey = survey_of(wanted)
    first = next((line for line in wanted if options.lines or survey.is_typical(line)), wanted[-1])
    top = _line_of_names(lines, first, survey, options)
    if options.header is None and not options.lines:
        _ask_about_a_table([n for n in lines if n.number < (top or first).number], top)

    start = options.near if options.lines else _start(lines, top, first, survey)
    above = [line for line in lines if line.number < start]
    stack = stack_around(above, top, survey) if top else []
    names = names_on(top, stack, survey, asked=options.header is not None) if top else []
    if top and top.is_comment and sum(line.is_comment for line in above) > 1:
        names[0] = names[0].removeprefix("# ")  # but alone, it may be "# of rooms"
    _account_for(above, top, start, options, account)
    names += [""] * (survey.width - len(names))
    survey = replace(survey, needed=max(survey.needed, extent(names)), width=len(names))
    return Heading(names, stack, start, survey)


def _line_of_names(lines: list[Line], first: Line, survey: Survey, options: Options) -> Line | None:
    """Names are words over the first row. Failing that, they were taken for a row, or follow it."""
    place = lines.index(first)
    if options.header is False:
        return None
    if options.header is not None and options.header is not True:
        return _line_asked_for(lines[:place], options.header)
    top = _words_above(lines[:place], survey, promised=bool(options.header))
    is_full = top and not top.prose and survey.fills_the_columns(top)
    if not is_full and (numbered := _names_with_numbers(lines, top, first, survey, options)):
        return numbered
    in_doubt = not top or top.filled < len(survey.used) - 1 or any(map(is_value, top.cells))
    return (in_doubt and not options.lines and _names_below(lines[place:], survey)) or top


def _line_asked_for(above: list[Line], number: int) -> Line:
    if line := next((line for line in above if line.number == number and line.filled), None):
        return line
    message = _(
        "There are no column names on line {line}. Lines are counted from 1; "
        "use header=False for a file with no names."
    )
    raise ValueError(message.format(line=number))


def _words_above(above: list[Line], survey: Survey, promised: bool) -> Line | None:
    """Of the lines of words that stand nearest to the data, the one with the most names."""
    worded: list[Line] = []
    notes = 0
    for line in reversed(above):
        role = survey.role(line)
        if notes > 1 or (worded and role == Role.BLANK):
            break
        # A comment or a sentence can fall into any number of cells, so it must have the right one.
        plain = not (line.is_comment or line.prose) and line.filled > 1
        exact = survey.fills_the_columns(line) and not (line.prose and notes)
        if _is_worded(line, survey) and (plain or exact):
            worded.insert(0, line)
        notes += role == Role.NOTE and line.filled > 1

    def merit(line: Line) -> tuple[bool, bool, int]:
        # The line straight over the rows may also name columns that they leave off.
        trimmed = replace(line, cells=line.cells[: survey.width]) if line is above[-1] else line
        return not line.prose, survey.fills_the_columns(trimmed), len(set(trimmed.cells) - {""})

    if not worded:
        return None
    best, *others = [line for line in worded if merit(line) == max(map(merit, worded))]
    rivals = [line for line in others if _is_a_rival(line, best, survey)]
    if rivals and survey.fills_the_columns(best) and not promised:
        message = _('The column names could be "{one}" on line {a}, or "{other}" on line {b}.')
        last = rivals[-1]
        doubt = message.format(one=best.start, a=best.number, other=last.start, b=last.number)
        raise Question(doubt, {"header": best.number}, {"header": last.number}, {"header": False})
    return best


def _is_worded(line: Line, survey: Survey) -> bool:
    fits, misfits = survey.match(line)
    return misfits > fits and not line.is_key


def _is_a_rival(line: Line, names: Line, survey: Survey) -> bool:
    """A second line of words holds units or, at more length, the names' full wording.

    If it looks like neither, the first may be a note such as "Station, Ely".
    """
    words = [cell for n, cell in enumerate(line.cells) if n in survey.numeric and cell]
    is_wording = len(survey.used) > 2 and len(str(line)) > len(str(names))
    capitalised = sum(bool(CAPITALISED.match(word)) for word in words)
    return 2 * capitalised >= len(words) > 0 and not is_wording


def _names_below(lines: list[Line], survey: Survey) -> Line | None:
    """What was taken for the first row may be a note, such as "Rows, 12", over the real names."""
    rows = 0
    for before, line in pairwise(lines[:-1][:20]):
        if (rows := rows + survey.is_typical(before)) > 2:  # a table of their own
            break
        worded = _is_worded(line, survey) and survey.fills_the_columns(line)
        set_apart = line.filled > lines[0].filled or not before.filled
        if set_apart and (worded or _numbers_are_names(line, survey)):
            return line
        if worded:
            raise _names_or_data(line, line.number)
    return None


def _names_with_numbers(
    lines: list[Line], top: Line | None, first: Line, survey: Survey, options: Options
) -> Line | None:
    """With no full line of words, the topmost line that looks like a row may hold the names."""
    upwards = reversed(lines[: lines.index(first) + (not options.lines)])
    upwards = dropwhile(lambda line: not line.filled, upwards)
    run = takewhile(lambda line: survey.role(line) <= Role.PARTIAL, upwards)
    full = [n for n in run if n is first or 2 * n.filled > len(survey.used)]
    if not full:
        return None
    line = full[-1]
    are_names = _numbers_are_names(line, survey) if survey.numeric else True
    if are_names or top:
        return line if are_names else None
    # `save_table` puts its names in quotes, and leaves its numbers bare.
    quoted = [n for n in lines[:20] if n.text.count('"') == 2 * len(n.cells) > 0]
    if options.header or (quoted == [line] and "," not in str(line)):
        return line
    if are_names is None or survey.match(line)[1]:
        raise _names_or_data(line, True)
    return None


def _numbers_are_names(line: Line, survey: Survey) -> bool | None:
    """As in 2021, 2022 or 0, 1, 2, over rows that are not like that. None means perhaps."""

    def numbers(cells: list[str]) -> list[float]:
        return [float(cells[n]) for n in survey.numeric if UNSIGNED.fullmatch(cells[n])]

    top = numbers(line.cells) if survey.is_even(line.cells) else []
    rest = [row for cells in survey.rows if cells is not line.cells and (row := numbers(cells))]
    if not top or not rest:
        return False
    step = max(map(abs, _steps(top)), default=0)
    if _are_years(top, step) and 2 * sum(_are_years(row, step) for row in rest) < len(rest):
        if 0 < step <= 50 or survey.match(line)[1]:
            return True
        return None if step or Kind.WORD in map(kind, line.cells) else False
    fractions = all(any(n % 1 for n in column) for column in zip(*rest, strict=False))
    if len(top) > 1 and top == list(range(len(top))) and fractions:  # as pandas numbers columns
        return True
    return None if _are_steady(top) and 2 * sum(map(_are_steady, rest)) < len(rest) else False


def _steps(row: list[float]) -> list[float]:
    return [round(b - a, 6) for a, b in pairwise(row)]


def _are_years(row: list[float], longest_step: float) -> bool:
    in_order = sorted(set(row)) in (row, row[::-1])
    close = all(abs(step) <= longest_step for step in _steps(row))
    return in_order and close and all(n % 1 == 0 and 1700 < n < 2200 for n in row)


def _are_steady(row: list[float]) -> bool:
    return len(row) > 2 and len(set(_steps(row))) == 1 and row[0] != row[1]


def _names_or_data(line: Line, option: bool | int) -> Question:
    doubt = _("Line {line} could be column names or data.").format(line=line.number)
    return Question(doubt, {"header": option}, {"header": False})


def _start(lines: list[Line], top: Line | None, first: Line, survey: Survey) -> int:
    """Rows with gaps or stray words may come before the first one that is plainly data."""
    if top and top.number >= first.number:
        return next((n.number for n in lines if n.number > top.number), top.number + 1)
    start = first.number
    for line in reversed([n for n in lines if (top.number if top else 0) < n.number < start]):
        role, (fits, misfits) = survey.role(line), survey.match(line)
        if role < Role.AGAIN and misfits and not fits and not (top and _is_absent(line, survey)):
            break
        if not top and (role > Role.UNEVEN or line.filled < 2 or len(line.cells) < survey.needed):
            break
        if role < Role.AGAIN:
            start = line.number
    return start


def _is_absent(line: Line, survey: Survey) -> bool:
    """Under the names, "Al, absent" is a row. "Unit, kg" is not, nor are three more names."""
    words = {cell for n, cell in enumerate(line.cells) if n in survey.numeric and kind(cell)}
    has_a_name = survey.has_labels and kind(line.cells[survey.used[0]]) != Kind.GAP
    return has_a_name and len(words) < 3 and not all(map(UNIT.fullmatch, words))


def _ask_about_a_table(above: list[Line], top: Line | None) -> None:
    """Three lines of numbers, above the table that was found, are a table too."""

    def has_numbers(line: Line) -> bool:
        values = sum(map(is_value, line.cells))
        return values > 1 and 2 * values >= line.filled and not line.is_comment

    for found, group in groupby(above, has_numbers):
        if found and len(run := [line.number for line in group]) > 2:
            message = _("There seems to be a table on lines {first} to {last}, and another below.")
            choices = {"lines": (run[0], run[-1])}, {"header": top.number if top else False}
            raise Question(message.format(first=run[0], last=run[-1]), *choices)


def _account_for(
    above: list[Line], top: Line | None, start: int, options: Options, account: Account
) -> None:
    if not top:
        account.notes.append(_("No line holds column names, so the columns are numbered."))
    for line, after in pairwise([*above, Line(start, [])]):
        text = str(line)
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
