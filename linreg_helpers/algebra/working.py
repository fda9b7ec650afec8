"""Several lines of working: reading them, and checking each against the one before."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from linreg_helpers.algebra.checking import Verdict, check_equal, check_follows, check_start
from linreg_helpers.algebra.meaning import Scope, Where, read_definitions
from linreg_helpers.algebra.tree import ZERO, Node, TooBig
from linreg_helpers.language import _

MAX_LINES, MAX_CHARACTERS = 40, 20_000


@dataclass(frozen=True)
class Line:
    number: int  # counting lines of maths from 1
    text: str  # without its reason or a leading =
    formula: Node
    reason: str
    continues: bool  # it carries on from the right side of the line above
    has_sign: bool  # it was typed with a leading =

    def blamed(self, problem: object) -> str:
        message = _("Line {line}, {text}: {problem}")
        return message.format(line=self.number, text=self.text, problem=problem)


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
            continues = bool(lines) and formula.kind != "equals"
            lines.append(Line(len(lines) + 1, typed, formula, reason, continues, typed != maths))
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
    left, right = (side.bare for side in lines[0].formula.args)
    worked_out = left.kind in ("diff", "grad", "sum", "prod", "log") or left in scope.definitions
    return right == ZERO or not (worked_out and all(line.continues for line in lines[1:]))


def verdicts(lines: list[Line], scope: Scope) -> Iterator[Verdict]:
    """One verdict for each line."""
    sides: tuple[Node, ...] = ()  # the equation reached so far
    for line in lines:
        formula = line.formula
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
            raise ValueError(line.blamed(error)) from None
        yield replace(verdict, message=line.blamed(verdict.message))
        sides = formula.args if formula.kind == "equals" else (*sides[:1], formula)
