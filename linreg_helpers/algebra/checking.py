"""The verdict on one step: proved for every m, refuted by an example, or neither."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial

from linreg_helpers.algebra import examples, wording
from linreg_helpers.algebra.arithmetic import no_value
from linreg_helpers.algebra.expanding.lines import Expansion, Line, Proviso
from linreg_helpers.algebra.expanding.operations import make
from linreg_helpers.algebra.expanding.writer import expand
from linreg_helpers.algebra.glossary import doubts, questions
from linreg_helpers.algebra.glossary.meanings import Glossary, Level, Note
from linreg_helpers.algebra.limits import TooBig, Unclear, time_limit
from linreg_helpers.algebra.notation.declarations import Passage, Where, as_text, key
from linreg_helpers.algebra.notation.names import spelling
from linreg_helpers.algebra.prover import proving
from linreg_helpers.algebra.prover.provisos import worth_saying
from linreg_helpers.algebra.reading import read
from linreg_helpers.algebra.tree import ZERO, Node, name
from linreg_helpers.algebra.verdict import Status, Verdict, displayed, joined, say, words
from linreg_helpers.language import _

SECONDS_FOR_A_STEP, SECONDS_FOR_A_PROOF = 1.5, 0.9
SIGNS = ("positive", "nonnegative", "whole")
Side = tuple[int, int]  # a line, and its left (0) or right (-1) side


@dataclass(frozen=True)
class Step:
    """Two sides that should be equal, if another two are."""

    claim: tuple[Side, Side]
    premise: tuple[Side, Side] | None = None


@dataclass(frozen=True)
class Finding:
    """What was found out about a step, before it is put into words."""

    status: Status
    reason: str = ""  # the numbers that refute it, or why it is unproved
    provisos: tuple[Proviso, ...] = ()
    notes: tuple[Note, ...] = ()
    agrees: bool = False  # it is unproved, but held for all the numbers that were tried


@dataclass(frozen=True)
class Problem:
    """A step, written out under one reading of its letters."""

    claim: Node
    premise: Line | None
    facts: list[Node]
    given: list[Proviso]
    lines: list[Line]

    @property
    def equations(self) -> list[Node]:
        return [*self.facts, *([self.premise.meaning] if self.premise else [])]

    @property
    def signed(self) -> list[Node]:
        """The letters that are taken as positive or the like."""
        trees = [self.claim, *self.equations, *(proviso.meaning for proviso in self.given)]
        return [part for tree in trees for part in tree.find("name") if part.trait in SIGNS]

    def unsigned(self, letters: list[Node]) -> "Problem":
        plain = partial(_unsigned, letters=letters)
        premise = self.premise and replace(
            self.premise,
            meaning=plain(self.premise.meaning),
            parts={plain(part): typed for part, typed in self.premise.parts.items()},
        )
        given = [replace(proviso, meaning=plain(proviso.meaning)) for proviso in self.given]
        return Problem(plain(self.claim), premise, list(map(plain, self.facts)), given, self.lines)


def check_step(before: str, after: str, where: Where = ()) -> Verdict:
    """Check that one expression equals another, or that one equation follows from another.

    >>> check_step("sum(x[i] - xbar)", "0").status
    'proved'
    """
    with time_limit(SECONDS_FOR_A_STEP):
        passage = read([before, as_text(after).strip().removeprefix("=")], where)
        old, new = passage.lines
        if (old.kind == "equals") != (new.kind == "equals"):
            raise Unclear(_("Give two expressions or two equations. Only one of these has an =."))
        checker = Checker(_without_a_label(passage))
        is_equation = checker.passage.lines[0].kind == "equals"
        finding = checker.follows() if is_equation else checker.equal()
    opening = words(finding.reason)
    if finding.status == "proved" and finding.provisos:
        provisos = joined(wording.provided(finding.provisos), _(", "))
        opening = say(_("This holds, {provisos}."), provisos=provisos)
    elif finding.status == "proved" and not finding.notes:
        opening = words(_("This holds whatever the numbers are."))
    message = joined([opening, wording.assuming(finding.notes)], " ")
    defined = [Node("equals", (d.left, d.body)) for d in checker.glossary.survey.definitions_used]
    shown = [
        *map(displayed, passage.lines),
        *(say(_("where {formula}"), formula=d) for d in defined),
    ]
    return Verdict(finding.status, message.text, read=tuple(shown), typeset=message.html)


class Checker:
    """Checks steps between the lines of one passage."""

    def __init__(self, passage: Passage, settled: frozenset[str] = frozenset()) -> None:
        """No question is asked about a name in `settled` for being in only one line of a step."""
        for line in passage.lines:
            if line.kind == "equals" and line.args[2:]:
                message = _("Write one = on each line, and carry on from the next line.")
                raise Unclear(message, line.place)
        self.passage, self.settled = passage, settled
        self.glossary = Glossary(replace(passage, lines=tuple(map(_as_update, passage.lines))))
        self.expansion = cache(lambda level: expand(self.glossary, level))
        self.problem = cache(self._problem)

    def equal(self) -> Finding:
        """Are the passage's two expressions equal?"""
        return self.settle(Step(((0, -1), (1, -1))))

    def follows(self) -> Finding:
        """Does the passage's second equation hold whenever its first does?"""
        finding = self.settle(Step(((1, 0), (1, -1)), ((0, 0), (0, -1))))
        (left, old), (same, new) = (line.args for line in self.glossary.passage.lines)
        updates = left == same and left in old.find("name") and left in new.find("name")
        if finding.status == "proved" and updates and not self.prove(Step(((0, -1), (1, -1)))):
            raise Unclear(questions.update(left.text))  # w = w − ηg is seldom an equation
        return finding

    def settle(self, step: Step) -> Finding:
        """Prove the step, or refute it, or raise a question about one of its letters."""
        too_big = False
        try:
            if finding := self.prove(step):
                return finding
        except TooBig:
            too_big = True
        problem = self.problem(step, Level.SURE)
        notes = tuple(note for line in problem.lines for note in line.notes)
        if asked := self.questions(step, Level.SURE):
            if still := self.questions(step, Level.LIKELY):
                raise Unclear(next((text for text in asked if text in still), asked[0]))
            if not self.refutation(self.problem(step, Level.LIKELY)):
                raise Unclear(asked[0])
        reason = self.refutation(problem)
        numbers = (part for line in problem.lines for part in line.typed.find("number"))
        places = [n for part in numbers if 2 <= (n := len(part.text.partition(".")[2])) <= 6]
        if reason and places and not self.refutation(problem, min(places)):
            message = _("This nearly holds, as if a number had been rounded. {example}")
            return Finding("unproved", message.format(example=reason))
        if reason:
            bare = {text for line in problem.lines for text, count in line.unknowns if not count}
            twins = sorted(
                text
                for text in bare
                if self.glossary.survey.uses(text, 1) and not self.glossary.matrices
            )
            return Finding("refuted", " ".join([reason, *map(questions.index, twins)]), notes=notes)
        if too_big:
            raise TooBig
        if reason is None:
            return Finding("unproved", no_value())
        message = _(
            "I could not prove this step, or find numbers that break it. Try a smaller step."
        )
        return Finding("unproved", message, notes=notes, agrees=True)

    def prove(self, step: Step) -> Finding | None:
        """A proof that assumes as little as it can: no usual formula or sign that is not needed."""
        # In f(w) = E/m, an E with no formula would not change with w.
        called = any(each.parameters for each in self.glossary.survey.definitions_used)
        levels = [Level.OPEN] * (self.glossary.brings_formulas and not called) + [Level.SURE]
        with time_limit(SECONDS_FOR_A_PROOF):
            for level in levels:
                try:
                    problem = self.problem(step, level)
                except Unclear:
                    if level == Level.SURE:
                        raise
                    continue
                if (needed := _proof(problem)) is not None:
                    notes = [note for line in problem.lines for note in line.notes]
                    notes += [("given", fact) for fact in self.passage.facts]
                    return Finding(
                        "proved", "", tuple(needed), (*notes, *_signs_used(problem, needed))
                    )
        return None

    def _problem(self, step: Step, level: Level) -> Problem:
        written: Expansion = self.expansion(level)

        def equation(sides: tuple[Side, Side]) -> Node:
            lines = [(written.lines[at], side) for at, side in sides]
            return make(
                "equals",
                *(
                    line.meaning.args[side] if line.typed.kind == "equals" else line.meaning
                    for line, side in lines
                ),
            )

        used = sorted({at for at, _side in (*step.claim, *(step.premise or ()))})
        lines = [*(written.lines[at] for at in used), *written.facts]
        premise = None
        if step.premise:
            parts = {k: v for at, _side in step.premise for k, v in written.lines[at].parts.items()}
            premise = replace(
                written.lines[step.premise[0][0]], meaning=equation(step.premise), parts=parts
            )
        facts = [fact.meaning for fact in written.facts if fact.meaning.args != (ZERO, ZERO)]
        given = [proviso for line in lines for proviso in line.provisos]
        problem = Problem(equation(step.claim), premise, facts, given, lines)
        if (
            problem.equations
            and problem.signed
            and not examples.has_example([], [], problem.equations)
        ):
            return problem.unsigned(
                problem.signed
            )  # in 2m + 4 = 0, m cannot be the positive number that it usually is
        return problem

    def questions(self, step: Step, level: Level) -> list[str]:
        """What would have to be known before numbers could refute this step."""
        try:
            lines = self.problem(step, level).lines
        except TooBig:
            raise
        except Unclear as unclear:
            return [str(unclear)]
        own = lines[: len(lines) - len(self.expansion(level).facts)]
        asked = [text for line in lines for text in line.questions]
        sure = self.problem(step, Level.SURE).lines
        told = {used for fact in sure[len(own) :] for used in fact.unknowns}
        told |= {used for line in sure for used in line.unknowns if used[0] in self.settled}
        first, second = sure[0].unknowns, sure[len(own) - 1].unknowns
        return asked + doubts.about_a_step(self.glossary, first, second, told)

    def refutation(self, problem: Problem, places: int = 0) -> str | None:
        premise = problem.premise.meaning if problem.premise else None
        return examples.counterexample(problem.claim, problem.given, premise, problem.facts, places)


def _without_a_label(passage: Passage) -> Passage:
    """∂J/∂w = … on both lines, with no J in `where`, only labels the two right sides."""
    old, new = passage.lines
    if old.kind != "equals" or old.args[2:] or new.args[2:] or old.args[0] != new.args[0]:
        return passage
    left, rights = old.args[0], (old.args[1], new.args[1])
    while left.kind in ("diff", "log", "call", "group"):
        left = left.args[0]
    named = left.kind == "name" and (left is not old.args[0] or left.text in ("E", "J"))
    elsewhere = {part.text for right in rights for part in right.find("name")}
    elsewhere |= {text for text, _count in passage.definitions}
    is_label = named and left.text not in elsewhere and not any(side.is_zero for side in rights)
    return replace(passage, lines=rights) if is_label else passage


def _as_update(line: Node) -> Node:
    """The w on the left of w := w − ηg is a new number."""
    if line.kind != "equals" or not line.text or line.args[0].kind != "name":
        return line
    old = spelling(line.args[0].text)
    new = replace(line.args[0], text=str(old._replace(label=old.label + "new")))
    return replace(line, args=(new, line.args[1]))


def _proof(problem: Problem) -> list[Proviso] | None:
    """The provisos of a proof. One that nothing can meet would prove anything, so try them."""
    for added in proving.proofs(problem.claim, problem.premise, problem.facts, problem.given):
        needed = worth_saying(problem.given + added)
        if not needed or examples.has_example([], problem.given + added, problem.equations):
            return needed
    return None


def _signs_used(problem: Problem, needed: list[Proviso]) -> list[Note]:
    """The letters taken as positive, but for any whose sign makes no difference to the proof."""
    notes: list[Note] = []
    for letter in {key(part): part for part in problem.signed}.values():
        plain = problem.unsigned([letter])
        said = [
            replace(proviso, meaning=_unsigned(proviso.meaning, [letter])) for proviso in needed
        ]
        quick = proving.proofs(plain.claim, plain.premise, plain.facts, plain.given, thorough=False)
        with suppress(TooBig):
            if not worth_saying(plain.given, said) and any(
                not worth_saying(more, said) for more in quick
            ):
                continue
        notes.append(
            (letter.trait, name(letter.text, *[Node("counter", text="i")] * len(letter.args)))
        )
    return notes


def _unsigned(tree: Node, letters: list[Node]) -> Node:
    names = set(map(key, letters))
    return tree.rebuilt(lambda part: replace(part, trait="") if key(part) in names else part)
