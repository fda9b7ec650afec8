"""A derivation for a lesson: every line is proved when the cell runs, and then typeset."""

from dataclasses import dataclass

from linreg_helpers.algebra.checking import check_equal, in_words, sentence
from linreg_helpers.algebra.layout import Row, table
from linreg_helpers.algebra.meaning import Proviso, Where
from linreg_helpers.algebra.proving import distinct
from linreg_helpers.algebra.working import Line, read_lines, starts_from_a_premise, verdicts
from linreg_helpers.language import _


class WrongStep(ValueError):
    """A line that is false, or that could not be proved."""


@dataclass(frozen=True, repr=False)
class Derivation:
    """Lines that have all been proved, each with the provisos that first appear on it."""

    lines: tuple[Line, ...]
    provisos: tuple[tuple[Proviso, ...], ...]
    has_premise: bool

    def _remark(self) -> str:
        if self.has_premise:
            return _("every line checked, taking the first as given")
        return _("every line checked")

    def __repr__(self) -> str:
        rows = []
        for line, needed in zip(self.lines, self.provisos, strict=True):
            notes = "; ".join(filter(None, [line.reason, *in_words(needed)]))
            rows.append("= " * line.continues + line.text + (f"  # {notes}" if notes else ""))
        return "\n".join([*rows, f"({self._remark()})"])

    def _repr_latex_(self) -> str:
        rows = []
        for line, needed in zip(self.lines, self.provisos, strict=True):
            notes = [(sentence(proviso), proviso.written) for proviso in needed]
            *left, right = line.formula.args if line.formula.kind == "equals" else [line.formula]
            equals = line.continues or bool(left)
            rows.append(Row(left[0] if left else None, right, equals, line.reason, notes))
        return table(rows, self._remark())


def derive(text: str, where: Where = ()) -> Derivation:
    '''Prove each line from the one before, and show them all with their reasons.

    derive("""
        sum(x[i] - xbar)
        = sum(x[i]) - m*xbar    # split the sum
        = 0                     # m times the mean is the total
    """)
    '''
    lines, scope = read_lines(text, where)
    shown: list[Proviso] = []
    fresh = []
    for verdict in verdicts(lines, scope):
        if verdict.status != "proved":
            raise WrongStep(verdict.message)
        fresh.append(tuple(distinct([*shown, *verdict.provisos])[len(shown) :]))
        shown += fresh[-1]
    has_premise = starts_from_a_premise(lines, scope)
    if has_premise:  # a first line that is true by itself need not be taken on trust
        left, right = lines[0].formula.args
        verdict = check_equal(left, right, scope)
        has_premise = verdict.status != "proved"
        if verdict.status != "proved" and len(lines) == 1:
            raise WrongStep(verdict.message)
    return Derivation(tuple(lines), tuple(fresh), has_premise)
