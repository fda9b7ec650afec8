"""A derivation for a lesson: every line is proved when the cell runs, and then typeset."""

from dataclasses import dataclass

from linreg_helpers.algebra import examples, wording
from linreg_helpers.algebra.arithmetic import no_value
from linreg_helpers.algebra.changes import marked
from linreg_helpers.algebra.checking import SECONDS_FOR_A_STEP, Checker, Finding
from linreg_helpers.algebra.expanding.lines import Proviso
from linreg_helpers.algebra.glossary.meanings import Note
from linreg_helpers.algebra.limits import Unclear, time_limit
from linreg_helpers.algebra.notation.declarations import Passage, Where, key
from linreg_helpers.algebra.problems import Side, Step
from linreg_helpers.algebra.prover.provisos import worth_saying
from linreg_helpers.algebra.reading import read, rows
from linreg_helpers.algebra.table import Row, table
from linreg_helpers.algebra.tree import Node
from linreg_helpers.algebra.verdict import Words, joined
from linreg_helpers.language import _

SECONDS_FOR_A_LINE = 0.8


class WrongStep(Unclear):
    """A line that is false, or that could not be proved."""


@dataclass(frozen=True)
class Proved:
    """One line of a derivation, with the provisos that first appear on it."""

    text: str
    formula: Node
    reason: str
    provisos: tuple[Proviso, ...]


@dataclass(frozen=True, repr=False)
class Derivation:
    lines: tuple[Proved, ...]
    notes: tuple[Note, ...]
    has_premise: bool

    def _remark(self, *more: Words) -> Words:
        remark = _("every line checked")
        if self.has_premise:
            remark = _("every line checked, taking the first as given")
        return joined([remark, *more, *wording.assumed(self.notes)], _("; "))

    def __repr__(self) -> str:
        shown = []
        for at, line in enumerate(self.lines):
            notes = joined([line.reason, *wording.provided(line.provisos)], "; ").text
            sign = "= " * bool(at and line.formula.kind != "equals")
            shown.append(sign + line.text + f"  # {notes}" * bool(notes))
        return "\n".join([*shown, f"({self._remark().text})"])

    def _repr_html_(self) -> str:
        shown = []
        for at, line in enumerate(self.lines):
            formula = marked(self.lines[at - 1].formula, line.formula) if at else line.formula
            left, right = formula.args if formula.kind == "equals" else (None, formula)
            shown.append(Row(left, right, bool(left or at), line.reason))
        provisos = wording.provided(proviso for line in self.lines for proviso in line.provisos)
        return table(shown, joined(["✓", self._remark(*provisos)], " "))


def derive(text: str, where: Where = ()) -> Derivation:
    '''Prove each line from the one before, and show them all with their reasons.

    derive("""
        sum(x[i] - xbar)
        = sum(x[i]) - m*xbar    # split the sum
        = 0                     # m times the mean is the total
    """)
    '''
    typed = rows(text)
    with time_limit(SECONDS_FOR_A_LINE * max(len(typed), 2)):
        return _derivation(typed, where)


def _derivation(typed: list[tuple[str, str]], where: Where) -> Derivation:
    texts = [maths.removeprefix("=").strip() for maths, _reason in typed]
    passage = read(texts, where)
    checker = Checker(passage)
    lines, notes, said = list[Proved](), list[Note](), list[Proviso]()
    reached: tuple[Side, Side] = ((0, 0), (0, -1))  # the equation so far
    has_premise = False
    for at, (formula, (maths, reason)) in enumerate(zip(passage.lines, typed, strict=True)):
        own, is_equation = ((at, 0), (at, -1)), formula.kind == "equals"
        if is_equation and maths.startswith("="):
            message = _("Write one = on each line, and carry on from the next line.")
            raise Unclear(message, formula.place)
        step = Step(own, reached) if is_equation else Step((reached[1], own[1]))
        with time_limit(SECONDS_FOR_A_STEP):
            if at:
                finding = checker.settle(step)
            else:
                finding, has_premise = _start(checker)
            if finding.status != "proved":
                raise WrongStep(blamed(at, texts[at], finding.reason))
            fresh = worth_saying(finding.provisos, said)
            said += fresh
            if fresh and not _can_hold(checker, said, has_premise):
                raise WrongStep(blamed(at, texts[at], no_value()))
        lines.append(Proved(texts[at], formula, reason, tuple(fresh)))
        notes += finding.notes
        reached = own if is_equation else (reached[0], own[1])
    return Derivation(tuple(lines), tuple(notes), has_premise)


def blamed(at: int, text: str, problem: str) -> str:
    return _("Line {line}, {text}: {problem}").format(line=at + 1, text=text, problem=problem)


def is_premise(equation: Node, passage: Passage) -> bool:
    """Whether an equation is something to solve, and not a claim that is true for all numbers.

    `diff(E, b) = …` works something out, and has to be checked. `diff(E, b) = 0` sets it to zero.
    """
    left, right = equation.args[0].bare, equation.args[1].bare
    named = left.kind == "name" and key(left) in passage.definitions
    return right.is_zero or not (named or left.kind in ("diff", "log", "expect", "sum", "prod"))


def _start(checker: Checker) -> tuple[Finding, bool]:
    """The first line has to make sense. Also says whether it has to be taken as given."""
    first, *rest = checker.passage.lines
    own = Step(((0, 0), (0, -1)))
    if checker.passage.opens_with_a_definition:
        return checker.settle(own), True
    solved = any(line.kind == "equals" for line in rest)
    if first.kind != "equals" or not rest or not (solved or is_premise(first, checker.passage)):
        return checker.settle(own), False
    if finding := checker.prove(own):  # true by itself, so nothing is taken on trust
        return finding, False
    return checker.settle(Step(((0, -1), (0, -1)))), True


def _can_hold(checker: Checker, provisos: list[Proviso], has_premise: bool) -> bool:
    """Whether the provisos so far can all hold at once, and together with the first line."""
    written = checker.written(checker.sure)
    equations = [line.meaning for line in (*written.lines[:has_premise], *written.facts)]
    return examples.has_example(provisos, equations)
