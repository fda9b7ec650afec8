"""Checking a learner's own pencil work."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from linreg_helpers.algebra.checking import check_equal, check_follows, in_words
from linreg_helpers.algebra.meaning import Proviso, Where, read_definitions
from linreg_helpers.algebra.parsing import FUNCTIONS, parse
from linreg_helpers.algebra.pencil import is_statement, read_passages
from linreg_helpers.algebra.working import verdicts
from linreg_helpers.language import _


@dataclass(frozen=True, repr=False)
class Step:
    """`status` is "proved", "refuted" or "unproved", and `message` says why."""

    status: str
    message: str

    def __repr__(self) -> str:
        return f"{self._heading()} {self.message}"

    def __bool__(self) -> bool:
        return self.status == "proved"

    def _heading(self) -> str:
        headings = {"proved": _("Proved."), "refuted": _("Refuted."), "unproved": _("Unproved.")}
        return headings[self.status]

    def _repr_html_(self) -> str:
        colour = {"proved": "#009e73", "refuted": "#d55e00", "unproved": "#888"}[self.status]
        style = f"border-left: 4px solid {colour}; padding: 0.3em 0.8em"
        return f'<div style="{style}"><b>{self._heading()}</b> {escape(self.message)}</div>'


@dataclass(frozen=True, repr=False)
class Working(Step):
    """The verdict on several lines. `line` counts lines of maths from 1."""

    line: int | None
    last: str


def check_step(before: str, after: str, where: Where = ()) -> Step:
    """Check that one expression equals another, or that one equation follows from another.

    >>> check_step("sum(x[i] - xbar)", "0").status
    'proved'
    """
    scope = read_definitions(where)
    old, new = scope.parse(before), scope.parse(after)
    if (old.kind == "equals") != (new.kind == "equals"):
        raise ValueError(_("Give two expressions or two equations. Only one of these has an =."))
    check = check_follows if old.kind == "equals" else check_equal
    verdict = check(old, new, scope.about([old, new]))
    return Step(verdict.status, verdict.message or _holds(verdict.provisos))


def check_working(text: str, where: Sequence[str] = (), solution: str = "") -> Working:
    """Find the first line that breaks. `solution`, such as "b = ybar", is what is being solved for.

    >>> check_working("sum(y[i] - b) \\n = sum(y[i]) - b").line
    2
    """
    passages, scope = read_passages(text, where, solving=bool(solution))
    ending = passages[-1]
    last = ending[-1].text
    equations = [line.text for line in ending if line.formula.kind == "equals"]
    if equations and ending[-1].continues:
        last = f"{equations[-1].partition('=')[0].strip()} = {last}"
    needed: list[Proviso] = []
    for lines in passages:
        if solution and len(lines) > 1 and not is_statement(lines, scope):
            left, right = lines[0].formula.args
            start = check_equal(left, right, read_definitions([*where, solution]))
            if start.status == "refuted":
                problem = _("This does not hold for the right answer. {example}")
                message = lines[0].blamed(problem.format(example=start.message))
                return Working("refuted", message, lines[0].number, last)
        for line, verdict in zip(lines, verdicts(lines, scope), strict=True):
            if verdict.status != "proved":
                return Working(verdict.status, verdict.message, line.number, last)
            needed += verdict.provisos
    return Working("proved", _holds(tuple(needed)), None, last)


def _holds(needed: tuple[Proviso, ...]) -> str:
    if not needed:
        return _("This holds whatever the numbers are.")
    return _("This holds, {provisos}.").format(provisos=", ".join(in_words(needed)))


def uses(text: str) -> set[str]:
    """The functions and symbols in a formula: `uses("sum(w*x[i])")` is {"sum", "w", "x"}."""
    names = set()
    waiting = [parse(text)]
    while waiting:
        node = waiting.pop()
        if node.kind in ("name", "index") or node.kind in FUNCTIONS:
            names.add(node.kind if node.kind in FUNCTIONS else node.text)
        waiting += node.args[:1] if node.kind in ("sum", "prod") else node.args  # not the limit m
    return names
