"""The verdict on one step: proved for every m, refuted by an example, or neither."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property

from linreg_helpers.algebra import wording
from linreg_helpers.algebra.arithmetic import no_value
from linreg_helpers.algebra.expanding.lines import Proviso
from linreg_helpers.algebra.expanding.writer import expand
from linreg_helpers.algebra.glossary import doubts, formulas, questions
from linreg_helpers.algebra.glossary.meanings import Glossary, Note
from linreg_helpers.algebra.glossary.rivals import rivals
from linreg_helpers.algebra.limits import TooBig, Unclear, time_limit
from linreg_helpers.algebra.notation.declarations import Passage, Where, as_text
from linreg_helpers.algebra.notation.names import spelling
from linreg_helpers.algebra.problems import EQUAL, FOLLOWS, Problem, Step, posed
from linreg_helpers.algebra.reading import read
from linreg_helpers.algebra.sizes import Misfit
from linreg_helpers.algebra.tree import Node
from linreg_helpers.algebra.verdict import Status, Verdict, Words, displayed, joined, say, words
from linreg_helpers.language import _

SECONDS_FOR_A_STEP, SECONDS_FOR_A_PROOF = 1.3, 0.9


@dataclass(frozen=True)
class Finding:
    """What was found out about a step, before it is put into words."""

    status: Status
    reason: str = ""  # the numbers that refute it, or why it is unproved
    provisos: tuple[Proviso, ...] = ()
    notes: tuple[Note, ...] = ()
    agrees: bool = False  # it is unproved, but held for all the numbers that were tried


def check_step(before: str, after: str, where: Where = ()) -> Verdict:
    """Check that one expression equals another, or that one equation follows from another.

    >>> check_step("sum(x[i] - xbar)", "0").status
    'proved'
    """
    with time_limit(SECONDS_FOR_A_STEP):
        passage = read([before, as_text(after).strip().removeprefix("=")], where)
        checker = Checker(_without_a_label(passage))
        finding = checker.step()
        if finding.status == "proved":
            _ask_about_an_update(checker)
    message = joined([_opening(finding, checker.passage), wording.assuming(finding.notes)], " ")
    defined = checker.typed.survey.definitions_used
    shown = [*map(displayed, passage.lines)]
    shown += [say(_("where {formula}"), formula=each.equation) for each in defined]
    return Verdict(finding.status, message.text, read=tuple(shown), typeset=message.html)


def _opening(finding: Finding, passage: Passage) -> Words:
    if finding.status != "proved":
        return words(finding.reason)
    if any(proviso.is_cancelled for proviso in finding.provisos):
        return wording.only_if(finding.provisos)
    if finding.provisos:
        provisos = joined(wording.provided(finding.provisos), _(", "))
        return say(_("This holds, {provisos}."), provisos=provisos)
    if passage.lines[0].kind == "equals":  # which does not make either of them true
        anyhow = _("The second line follows from the first, whatever the numbers are.")
        return words(_("The second line follows from the first.") if finding.notes else anyhow)
    return Words() if finding.notes else words(_("This holds whatever the numbers are."))


class Checker:
    """Checks steps between the lines of one passage.

    It reads the passage as `typed`, and again with the formulas that are `sure`, such as the
    course's r and E. Before it refutes anything, it also tries the rival readings.
    """

    def __init__(self, passage: Passage, settled: frozenset[str] = frozenset()) -> None:
        """No question is asked about a name in `settled` for being in only one line of a step."""
        for line in passage.lines:
            if line.kind == "equals" and line.args[2:]:
                message = _("Write one = on each line, and carry on from the next line.")
                raise Unclear(message, line.place)
        self.passage, self.settled = passage, settled
        self.typed = Glossary(replace(passage, lines=tuple(map(_as_update, passage.lines))))
        self.written = cache(expand)

    @cached_property
    def sure(self) -> Glossary:
        glossary = Glossary(formulas.with_sure_formulas(self.typed))
        brings_any = any(each.is_usual for each in glossary.survey.definitions_used)
        return glossary if brings_any else self.typed

    def step(self) -> Finding:
        """Does the passage's second line equal its first or, if they are equations, follow?"""
        old, new = (line.kind == "equals" for line in self.passage.lines)
        if old != new:
            raise Unclear(_("Give two expressions or two equations. Only one of these has an =."))
        return self.settle(FOLLOWS if old else EQUAL)

    def settle(self, step: Step) -> Finding:
        """Prove the step, or refute it, or raise a question about one of its letters."""
        try:
            finding = self.prove(step)
        except TooBig:
            if (finding := self._refute(step)).status != "refuted":
                raise
        return finding or self._refute(step)

    def prove(self, step: Step) -> Finding | None:
        """A proof that uses the sure formulas only if it has to."""
        # In f(w) = E/m, an E with no formula would not change with w.
        called = any(each.parameters for each in self.typed.survey.definitions_used)
        with time_limit(SECONDS_FOR_A_PROOF):
            if self.sure is not self.typed and not called:
                with suppress(Unclear):
                    if finding := self._prove(step, self.typed):
                        return finding
            return self._prove(step, self.sure)

    def _prove(self, step: Step, glossary: Glossary) -> Finding | None:
        problem = posed(step, self.written(glossary))
        if (needed := problem.proof()) is None:
            return None
        if risky := [p for p in needed if p.is_cancelled and problem.may_lose_a_solution(p)]:
            return Finding(
                "unproved",
                f"{wording.only_if(risky).text} {questions.bound(risky[0].kind, risky[0].typed)}",
            )
        given = [("given", fact) for fact in self.passage.facts]
        notes = (*self._notes(problem, glossary), *given, *problem.signs_used(needed))
        return Finding("proved", "", tuple(needed), notes)

    def _notes(self, problem: Problem, glossary: Glossary) -> tuple[Note, ...]:
        lines = (*problem.lines, *self.written(glossary).facts)
        return tuple(note for line in lines for note in line.notes)

    def _refute(self, step: Step) -> Finding:
        problem = posed(step, self.written(self.sure))
        self._ask(step, problem)
        reason, notes = problem.counterexample(), self._notes(problem, self.sure)
        if reason is None:
            return Finding("unproved", no_value())
        if not reason:
            message = _(
                "I could not prove this step, or find numbers that break it. Try a smaller step."
            )
            return Finding("unproved", message, notes=notes, agrees=True)
        if (places := _decimal_places(problem)) and not problem.counterexample(places):
            message = _("This nearly holds, as if a number had been rounded. {example}")
            return Finding("unproved", message.format(example=reason))
        self._try_rivals(step, places)
        bare = {text for line in problem.lines for text, count in line.unknowns if not count}
        twins = [text for text in bare if self.sure.survey.uses(text, 1) and not self.sure.matrices]
        hints = (questions.index(text).doubt for text in sorted(twins))
        return Finding("refuted", " ".join([*hints, reason]), notes=notes)

    def _ask(self, step: Step, problem: Problem) -> None:
        """Raise what would have to be known before numbers could refute this step."""
        facts = self.written(self.sure).facts
        lines = (*problem.lines, *facts)
        told = {used for fact in facts for used in fact.unknowns}
        told |= {used for line in lines for used in line.unknowns if used[0] in self.settled}
        first, second = problem.lines[0].unknowns, problem.lines[-1].unknowns
        asked = [question for line in lines for question in line.questions]
        asked += doubts.about_a_step(self.sure, first, second, told, problem.claim.shape)
        if asked:
            raise asked[0]

    def _try_rivals(self, step: Step, places: int) -> None:
        """Raise a question if numbers do not refute the step in some other reading."""
        for passage, question in rivals(self.sure, is_set=bool(self.settled)):
            try:
                if posed(step, self.written(Glossary(passage))).counterexample(places):
                    continue
            except Misfit:  # nobody means a reading whose shapes do not fit
                continue
            except Unclear:
                pass
            raise question


def _decimal_places(problem: Problem) -> int:
    """How far a number in the step may have been rounded. Among letters, 0.5 is exact."""
    numbers = (part for line in problem.lines for part in line.typed.find("number"))
    fewest = 2 if any(line.unknowns for line in problem.lines) else 1
    places = (len(part.text.partition(".")[2]) for part in numbers)
    return min((count for count in places if fewest <= count <= 6), default=0)


def _without_a_label(passage: Passage) -> Passage:
    """∂J/∂w = … on both lines, with no J in `where`, only labels the two right sides."""
    old, new = passage.lines
    if any(line.kind != "equals" or line.args[2:] for line in (old, new)):
        return passage
    left, rights = old.args[0], (old.args[1], new.args[1])
    while left.kind in ("diff", "log", "call", "group"):
        left = left.args[0]
    named = left.kind == "name" and (left is not old.args[0] or left.text in ("E", "J"))
    elsewhere = {part.text for right in rights for part in right.find("name")}
    elsewhere |= {text for text, _count in passage.definitions}
    is_label = named and left.text not in elsewhere and not any(side.is_zero for side in rights)
    return replace(passage, lines=rights) if is_label and old.args[0] == new.args[0] else passage


def _as_update(line: Node) -> Node:
    """The w on the left of w := w − ηg is a new number."""
    if line.kind != "equals" or not line.text or line.args[0].kind != "name":
        return line
    old = spelling(line.args[0].text)
    new = line.args[0].but(text=str(old._replace(label=old.label + "new")))
    return line.but(args=(new, line.args[1]))


def _ask_about_an_update(checker: Checker) -> None:
    """w = w − ηg is seldom an equation. As one, it would give w = w + ηg."""
    old, new = checker.typed.passage.lines
    if old.kind != "equals" or (left := old.args[0]) != new.args[0]:
        return
    on_both_sides = all(left in line.args[1].find("name") for line in (old, new))
    if on_both_sides and not checker.prove(EQUAL):
        raise questions.update(left.text)
