"""Find the column names, and the line on which the data start, in a file's first lines."""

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
    survey, header = survey_of(wanted), options.header
    rows = (line for line in wanted if options.lines or survey.role(line) == Role.ROW)
    first = next(rows, wanted[-1])
    above = [line for line in lines if line.number < first.number]

    if header is False:
        top = None
    elif header is None or header is True:
        top = _names_above(above, survey, bool(header))
        if not top or top.prose or not _names_all(top, survey):
            top = _names_with_numbers(lines, top, first, survey, options)
        if not options.lines and (not top or top.filled < len(survey.used) - 1):
            top = _names_below(wanted[wanted.index(first) :], survey) or top
    elif not (top := next((n for n in above if n.number == header and n.filled), None)):
        message = _(
            "There are no column names on line {line}. Lines are counted from 1; "
            "use header=False for a file with no names."
        )
        raise ValueError(message.format(line=header))
    if header is None and not options.lines:
        _ask_about_a_table([n for n in above if n.number < (top or first).number], top)

    start = options.near if options.lines else _start(lines, top, first, survey)
    above = [line for line in lines if line.number < start]
    stack = stack_around(above, top, survey) if top else []
    names = names_on(top, stack, survey, asked=header is not None) if top else []
    if top and top.is_comment and sum(line.is_comment for line in above) > 1:
        names[0] = names[0].removeprefix("# ")  # but alone, it may be "# of rooms"
    _account_for(above, top, start, options, account)
    names += [""] * (survey.width - len(names))
    survey = replace(survey, needed=max(survey.needed, extent(names)), width=len(names))
    return Heading(names, stack, start, survey)


def _names_above(above: list[Line], survey: Survey, promised: bool) -> Line | None:
    """The best of the lines of words that stand nearest to the data."""
    worded: list[Line] = []
    notes = 0
    for line in reversed(above):
        role = survey.role(line)
        if notes > 1 or (worded and role in (Role.BLANK, Role.ROW)):
            break
        # A comment or a sentence can fall into any number of cells, so it must have the right one.
        plain = not (line.is_comment or line.prose) and line.filled > 1
        exact = _names_all(line, survey) and not (line.prose and notes)
        if _is_worded(line, survey) and (plain or exact):
            worded.insert(0, line)
        notes += role == Role.NOTE and line.filled > 1

    def merit(line: Line) -> tuple[bool, bool, int]:
        return not line.prose, _names_all(line, survey), len(set(line.cells) - {""})

    if not worded:
        return None
    best, *others = [line for line in worded if merit(line) == max(map(merit, worded))]
    rivals = [line for line in others if not _adds_to(best, line, survey)]
    if rivals and _names_all(best, survey) and not promised:
        message = _('The column names could be "{one}" on line {a}, or "{other}" on line {b}.')
        last = rivals[-1]
        doubt = message.format(one=best.start, a=best.number, other=last.start, b=last.number)
        raise Question(doubt, {"header": best.number}, {"header": last.number}, {"header": False})
    return best


def _is_worded(line: Line, survey: Survey) -> bool:
    fits, misfits = survey.match(line)
    nothing_to_match = not fits and set(survey.numeric) <= {survey.used[0]}
    return (misfits > fits or nothing_to_match) and line.filled > 0 and not line.is_key


def _names_all(line: Line, survey: Survey) -> bool:
    """Whether it has a word for every column of numbers, but perhaps the first."""
    wanted = [n for n in survey.numeric if n != survey.used[0]] or survey.used[1:2] or survey.used
    filled = survey.is_even(line.cells) and all(line.cells[n] for n in wanted)
    return filled and _is_worded(line, survey)


def _adds_to(names: Line, line: Line, survey: Survey) -> bool:
    """Whether a line under the names holds their units, their full wording or their other halves.

    In two columns, a list of notes such as "Station, Ely" can look like the last two.
    """
    if not any(CAPITALISED.match(line.cells[n]) for n in survey.numeric if n < len(line.cells)):
        return True
    repeats = len(set(names.cells) - {""}) < names.filled
    return len(survey.used) > 2 and (repeats or len(str(line)) > len(str(names)))


def _names_with_numbers(
    lines: list[Line], top: Line | None, first: Line, survey: Survey, options: Options
) -> Line | None:
    """With no full line of words, the topmost line that looks like a row may hold the names."""
    upwards = reversed(lines[: lines.index(first) + (not options.lines)])
    upwards = dropwhile(lambda line: not line.filled, upwards)
    run = takewhile(lambda line: survey.role(line) <= Role.MIXED, upwards)
    full = [n for n in run if n is first or 2 * n.filled > len(survey.used)]
    if not full:
        return top
    line = full[-1]
    are_names = _numbers_are_names(line, survey) if survey.numeric else True
    if are_names or top:
        return line if are_names else top
    # `save_table` puts its names in quotes, and leaves its numbers bare.
    quoted = [n for n in lines[:20] if n.text.count('"') == 2 * len(n.cells) > 0]
    if options.header or (quoted == [line] and "," not in str(line)):
        return line
    if are_names is None or survey.match(line)[1]:
        raise _names_or_data(line, True)
    return None


def _names_below(lines: list[Line], survey: Survey) -> Line | None:
    """What was taken for the first row may be a note, such as "Rows, 12", over the real names."""
    rows = 0
    for before, line in pairwise(lines[:-1][:12]):
        if (rows := rows + (survey.role(before) == Role.ROW)) > 2:  # a table of their own
            break
        if _names_all(line, survey):
            if line.filled > lines[0].filled or before.number + 1 < line.number:
                return line
            raise _names_or_data(line, line.number)
    return None


def _numbers_are_names(line: Line, survey: Survey) -> bool | None:
    """As in 2021, 2022 or 0, 1, 2, over rows that are not like that. None means perhaps."""

    def numbers(cells: list[str]) -> list[float]:
        return [float(cells[n]) for n in survey.numeric if re.fullmatch(r"\d+\.?\d*", cells[n])]

    def steps(row: list[float]) -> list[float]:
        return [round(b - a, 6) for a, b in pairwise(row)]

    top = numbers(line.cells) if survey.is_even(line.cells) else []
    rest = [row for cells in survey.rows if cells is not line.cells and (row := numbers(cells))]
    if not top or not rest:
        return False
    widest = max(map(abs, steps(top)), default=0)

    def are_years(row: list[float]) -> bool:
        in_order = sorted(set(row)) in (row, row[::-1]) and all(
            abs(s) <= widest for s in steps(row)
        )
        return in_order and all(n % 1 == 0 and 1700 < n < 2200 for n in row)

    def are_steady(row: list[float]) -> bool:
        return len(set(steps(row))) == 1 and row[0] != row[1]

    worded = Kind.WORD in map(kind, line.cells)
    if are_years(top) and 2 * sum(map(are_years, rest)) < len(rest):
        return (
            0 < widest <= 50 or survey.match(line)[1] > 0 or (None if worded or widest else False)
        )
    fractions = all(any(n % 1 for n in column) for column in zip(*rest, strict=False))
    if len(top) > 1 and top == list(range(len(top))) and fractions:  # as pandas numbers columns
        return True
    steady = len(top) > 2 and are_steady(top) and 2 * sum(map(are_steady, rest)) < len(rest)
    return None if steady and (worded or len(top) > 4) else False


def _names_or_data(line: Line, option: bool | int) -> Question:
    doubt = _("Line {line} could be column names or data.").format(line=line.number)
    return Question(doubt, {"header": option}, {"header": False})


def _start(lines: list[Line], top: Line | None, first: Line, survey: Survey) -> int:
    """Rows with gaps or stray words may come before the first one that is plainly data."""
    if top and top.number >= first.number:
        return next((n.number for n in lines if n.number > top.number), top.number + 1)
    start = first.number
    for line in reversed([n for n in lines if (top.number if top else 0) < n.number < start]):
        role = survey.role(line)
        if role in (Role.WORDS, Role.NAMES) and not (top and _is_absent(line, survey)):
            break
        if not top and (role > Role.UNEVEN or line.filled < 2 or len(line.cells) < survey.needed):
            break
        if role < Role.AGAIN:
            start = line.number
    return start


def _is_absent(line: Line, survey: Survey) -> bool:
    """Under the names, "Al, absent" is a row. "Unit, kg" is not, nor are three more names."""
    words = {line.cells[n] for n in survey.numeric if kind(line.cells[n])}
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
