"""Several lines of working: reading them, and checking each against the one before."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from linreg_helpers.algebra.checking import Verdict, check_equal, check_follows, check_start
from linreg_helpers.algebra.meaning import Scope, Where, read_definitions
from linreg_helpers.algebra.tree import Node, TooBig
from linreg_helpers.language import _

MAX_LINES, MAX_CHARACTERS = 40, 20_000


@dataclass(frozen=True)
class Line:
    text: str  # without its reason or a leading =
    formula: Node
    reason: str
    continues: bool  # it carries on from the right side of the line above


def read_lines(text: str, where: Where) -> tuple[list[Line], Scope]:
    if not isinstance(text, str):
        raise ValueError(_('Write the formula as text in quotes, such as "2*w + b".'))
    if len(text) > MAX_CHARACTERS:
        raise TooBig
    scope = read_definitions(where)
    lines: list[Line] = []
    for row in text.splitlines():
        maths, _mark, reason = (part.strip() for part in row.partition("#"))
        if maths:
            typed = maths.removeprefix("=").strip()
            formula = scope.parse(typed)
            if formula.kind == "equals" and typed != maths:
                raise ValueError(_("Write one = on each line, and carry on from the next line."))
            lines.append(Line(typed, formula, reason, bool(lines) and formula.kind != "equals"))
        elif reason and lines:
            lines[-1] = replace(lines[-1], reason=f"{lines[-1].reason} {reason}".strip())
        if len(lines) > MAX_LINES:
            raise TooBig
    if not lines:
        raise ValueError(_("There is nothing to check yet. Write one line of maths on each line."))
    return lines, scope.about(line.formula for line in lines)


def starts_from_a_premise(lines: list[Line], scope: Scope) -> bool:
    """Whether the first line is an equation to take as given.

    `diff(E, b) = ...`, with only `= ...` below it, is a claim like any other and is checked.
    """
    if lines[0].formula.kind != "equals":
        return False
    left = lines[0].formula.args[0].bare
    worked_out = left.kind in ("diff", "grad", "sum", "prod", "log") or left in scope.definitions
    return not (worked_out and all(line.continues for line in lines[1:]))


def verdicts(lines: list[Line], scope: Scope) -> Iterator[Verdict]:
    """One verdict for each line."""
    sides: tuple[Node, ...] = ()  # the equation reached so far
    for count, line in enumerate(lines, start=1):
        formula = line.formula
        place = partial(_("Line {line}, {text}: {problem}").format, line=count, text=line.text)
        try:
            if line.continues:
                verdict = check_equal(sides[-1], formula, scope)
            elif sides:
                verdict = check_follows(Node("equals", (sides[0], sides[-1])), formula, scope)
            elif formula.kind == "equals" and not starts_from_a_premise(lines, scope):
                verdict = check_equal(formula.args[0], formula.args[1], scope)
            else:
                verdict = check_start(formula, scope)
        except ValueError as error:
            raise ValueError(place(problem=error)) from None
        yield replace(verdict, message=place(problem=verdict.message))
        sides = formula.args if formula.kind == "equals" else (*sides[:1], formula)
