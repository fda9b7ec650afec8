"""A step once it is written out, and the proof of it that assumes the least."""

from contextlib import suppress
from dataclasses import dataclass, replace

from linreg_helpers.algebra import examples
from linreg_helpers.algebra.expanding.lines import Expansion, Line, Proviso
from linreg_helpers.algebra.expanding.operations import make
from linreg_helpers.algebra.glossary import conventions as usual
from linreg_helpers.algebra.glossary.meanings import Note, at_any_point
from linreg_helpers.algebra.limits import TooBig
from linreg_helpers.algebra.notation.declarations import Key, key
from linreg_helpers.algebra.prover.proving import proofs
from linreg_helpers.algebra.prover.provisos import never_negative, worth_saying
from linreg_helpers.algebra.tree import ZERO, Node

Side = tuple[int, int]  # a line, and its left (0) or right (-1) side


@dataclass(frozen=True)
class Step:
    """Two sides that should be equal, if another two are."""

    claim: tuple[Side, Side]
    premise: tuple[Side, Side] | None = None


EQUAL, FOLLOWS = Step(((0, -1), (1, -1))), Step(((1, 0), (1, -1)), ((0, 0), (0, -1)))


@dataclass(frozen=True)
class Problem:
    """A step, written out under one reading of its letters."""

    claim: Node
    premise: Line | None
    facts: list[Node]
    given: list[Proviso]
    lines: list[Line]  # those that the step uses

    @property
    def equations(self) -> list[Node]:
        return [*self.facts, *([self.premise.meaning] if self.premise else [])]

    @property
    def signs(self) -> dict[Key, str]:
        """The letters that are taken as positive or the like."""
        trees = [self.claim, *self.equations, *(proviso.meaning for proviso in self.given)]
        names = (part for tree in trees for part in tree.find("name"))
        return {key(n): n.trait for n in names if n.trait in ("positive", "nonnegative", "whole")}

    def unsigned(self, *letters: Key) -> "Problem":
        def plain(tree: Node) -> Node:
            return tree.rebuilt(lambda part: part.but(trait="") if key(part) in letters else part)

        premise = self.premise
        if premise:
            parts = {plain(part): typed for part, typed in premise.parts.items()}
            premise = replace(premise, meaning=plain(premise.meaning), parts=parts)
        given = [replace(proviso, meaning=plain(proviso.meaning)) for proviso in self.given]
        return Problem(plain(self.claim), premise, list(map(plain, self.facts)), given, self.lines)

    def proof(self) -> list[Proviso] | None:
        """The provisos of a proof. Any that can hardly be met would prove anything, so try them."""
        for added in proofs(self.claim, self.premise, self.facts, self.given):
            needed = worth_saying(self.given)
            needed += worth_saying(added, needed)
            # √(a − b) is √(b − a) wherever both have a value, but that is only where a = b.
            roomy = [replace(p, kind="positive") for p in needed if p.kind == "nonnegative"]
            tried = self.given + added + roomy * (not self.equations)
            if not needed or examples.has_example(tried, self.equations):
                return needed
        return None

    def signs_used(self, needed: list[Proviso]) -> list[Note]:
        """The letters taken as positive, but for any whose sign the proof does not need."""
        used = (letter for letter in self.signs if self._needs_sign(letter, needed))
        return [(self.signs[letter], at_any_point(letter)) for letter in used]

    def _needs_sign(self, letter: Key, needed: list[Proviso]) -> bool:
        plain, said = self.unsigned(letter), replace(self, given=needed).unsigned(letter).given
        quick = proofs(plain.claim, plain.premise, plain.facts, plain.given, thorough=False)
        with suppress(TooBig):
            if not worth_saying(plain.given, said):
                return all(worth_saying(more, said) for more in quick)
        return True

    def may_lose_a_solution(self, cancelled: Proviso) -> bool:
        """ab = 0 does not give a = 0, and 2w² = 6w does not give 2w = 6.

        But nobody means λ, or a sum of squares such as XᵀX, to be zero.
        """
        part = cancelled.meaning
        if part.text in usual.TUNING or (part.find("sum", "transpose") and never_negative(part)):
            return False
        is_a_root = self.premise and any(side.is_zero for side in self.premise.meaning.args)
        letters = {each for each in part.find("name") if not each.args}
        return bool(is_a_root or letters & set(self.claim.find("name")))

    def counterexample(self, places: int = 0) -> str | None:
        premise = self.premise.meaning if self.premise else None
        return examples.counterexample(self.claim, self.given, premise, self.facts, places)


def posed(step: Step, written: Expansion) -> Problem:
    def side(at: int, end: int) -> Node:
        meaning = written.lines[at].meaning
        return meaning.args[end] if meaning.kind == "equals" else meaning

    used = sorted({at for at, _end in (*step.claim, *(step.premise or ()))})
    lines, premise = [written.lines[at] for at in used], None
    if step.premise:
        parts = {k: v for at, _end in step.premise for k, v in written.lines[at].parts.items()}
        premise = Line(ZERO, make("equals", *(side(*each) for each in step.premise)), parts=parts)
    claim = make("equals", *(side(*each) for each in step.claim))
    facts = [fact.meaning for fact in written.facts if fact.meaning.args != (ZERO, ZERO)]
    given = [proviso for line in (*lines, *written.facts) for proviso in line.provisos]
    problem = Problem(claim, premise, facts, given, lines)
    if problem.equations and problem.signs and not examples.has_example([], problem.equations):
        return problem.unsigned(*problem.signs)  # in 2m + 4 = 0, m cannot be positive as usual
    return problem
