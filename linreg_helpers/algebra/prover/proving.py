"""Proofs for every m: that two formulas are equal, or that one equation follows from another."""

from collections.abc import Iterator
from contextlib import suppress

import sympy as sp

from linreg_helpers.algebra.expanding.lines import Line, Proviso
from linreg_helpers.algebra.expanding.operations import make
from linreg_helpers.algebra.limits import TooBig
from linreg_helpers.algebra.prover import matrices, scalars, sums
from linreg_helpers.algebra.prover.forms import Rule, Rules, applied, standard_form, value
from linreg_helpers.algebra.prover.matrices import Form
from linreg_helpers.algebra.prover.provisos import (
    everywhere,
    might_vanish,
    never_negative,
    never_zero,
    sign_rules,
)
from linreg_helpers.algebra.tree import ONE, SCALAR, TWO, Kind, Node, Shape

MAX_SOLUTIONS = 6


def proofs(
    claim: Node,
    premise: Line | None,
    facts: list[Node],
    given: list[Proviso],
    thorough: bool = True,
) -> Iterator[list[Proviso]]:
    """For each way found to prove the claim, the provisos that it needs beyond those given."""
    around = [claim, *([premise.meaning] if premise else []), *facts]
    with suppress(ZeroDivisionError):
        prover = Prover(given, around)
        for fact in facts:
            prover.rules += next(prover.solutions(fact), ())
        if prover.holds(claim):
            yield []
        elif premise:
            yield from prover.rescalings(premise.meaning, claim, premise)
        if premise and thorough:
            if any(side.kind == "sqrt" for side in claim.args) and all(
                map(never_negative, claim.args)
            ):
                yield from prover.rescalings(premise.meaning, _squared(claim), premise)
            yield from prover.consequences(premise, claim)


class Prover:
    def __init__(self, given: list[Proviso], around: list[Node]) -> None:
        self.around, self.rules = around, sign_rules(given, around)
        self.safe = never_zero(given, around, self.rules) if around[1:] else set()

    def gaps(self, equation: Node, more: Rules = ()) -> Form:
        """Left side minus right side. Nothing is left of an identity."""
        form = standard_form(equation, self.rules + more)
        return {word: gap for word, gap in form.items() if not sums.vanishes(gap)}

    def holds(self, equation: Node, more: Rules = ()) -> bool:
        for gaps in matrices.cleared(self.gaps(equation, more)):
            if all(map(sums.vanishes, gaps.values())):
                return True
            if _is_by_entries(gaps) and sums.vanishes(_any_entry(gaps, equation.shape)):
                return True
        return False

    def consequences(self, premise: Line, claim: Node) -> Iterator[list[Proviso]]:
        """Solve the premise and substitute, or do one thing to both its sides."""
        for rules, _number in zip(
            self.solutions(premise.meaning), range(MAX_SOLUTIONS), strict=False
        ):
            with suppress(TooBig, ZeroDivisionError):
                if self.holds(claim, rules):
                    yield []
        for undone in self.undone(premise.meaning) if claim.shape == SCALAR else ():
            if self.cancelled(undone, self.gaps(claim)) == set():
                yield []
        for moved in self.moves(premise.meaning):
            with suppress(TooBig, ZeroDivisionError):
                yield from self.rescalings(moved, claim, premise)
        for part, typed in _parts(premise):  # Aθ = Aδ gives θ = δ, if A has an inverse
            if (
                part.shape[0] == part.shape[1] != "1"
                and part.kind != "identity"
                and not part.counters
            ):
                for pair in [(part, claim), (claim, part)]:
                    if pair[0].shape[1] == pair[1].shape[0]:
                        for added in self.rescalings(premise.meaning, make("mul", *pair), premise):
                            yield [Proviso("invertible", typed, part, is_cancelled=True), *added]

    def moves(self, equation: Node) -> Iterator[Node]:
        """What the equation becomes when one thing is done to both its sides."""
        for counter in equation.counters:  # it holds at every point
            yield make("sum", equation, counter)
        if equation.shape != SCALAR:
            yield make("transpose", equation)
            return
        sides, kinds = equation.args, list[Kind](("exp", "sqrt", "abs"))
        yield _squared(equation)
        sizes = [value(side, self.rules) for side in sides]
        if all(sizes) and not all(might_vanish(size) - self.safe for size in sizes):
            yield make("equals", *(make("div", ONE, side) for side in sides))
            kinds.append("log")
        yield from (make("equals", *(make(kind, side) for side in sides)) for kind in kinds)

    def undone(self, equation: Node) -> Iterator[Form]:
        """exp(u) = v gives u = log v, and log u = v gives u = exp(v)."""
        for old, new in self.solved(self.gaps(equation)) if equation.shape == SCALAR else ():
            if isinstance(old, sp.Expr) and old.as_base_exp()[0].func == scalars.EXP and new != 0:
                yield {(): sums.logarithm(old) - sums.logarithm(new)}
            elif isinstance(old, sp.Expr) and old.func == scalars.LOG_ABS:
                yield applied({(): scalars.exponential(old) - scalars.exponential(new)}, self.rules)

    def solutions(self, equation: Node) -> Iterator[Rules]:
        """Each way to solve an equation for one thing in it, as rules that replace that thing."""
        copies = list(everywhere(equation, self.around))
        if equation.shape != SCALAR:
            copies += [make("transpose", copy) for copy in copies]
        for choice in range(len(self.solved(self.gaps(equation)))):
            rules: Rules = ()
            for copy in copies:
                found = self.solved(self.gaps(copy, rules))
                rules += tuple(found[choice : choice + 1] or found[:1])
            yield rules

    def solved(self, gaps: Form) -> list[Rule]:
        if set(gaps) != {()}:
            words = sorted((w for w in gaps if w), key=lambda word: (-len(word), repr(word)[::-1]))
            return [
                (
                    word,
                    tuple((other, -f / gaps[word]) for other, f in gaps.items() if other != word),
                )
                for word in words
                if not might_vanish(gaps[word]) - self.safe
            ]
        top = scalars.numerator(gaps[()])
        pieces = {piece for term in sp.Add.make_args(top) for piece in sp.Mul.make_args(term)}
        rules: list[Rule] = []
        for piece in sorted(
            pieces, key=lambda each: (not each.is_Symbol, -len(str(each)), str(each))
        ):
            base = piece.as_base_exp()[0]
            rest, with_it = top.as_independent(base, as_Add=True)
            times = sp.expand(with_it / piece)
            is_unknown = (base.is_Symbol and not base.is_integer) or base.is_Function
            if is_unknown and not times.has(base) and not might_vanish(times) - self.safe:
                rules.append((piece, scalars.factorised(-rest / times)))
        return rules

    def rescalings(self, before: Node, after: Node, premise: Line) -> Iterator[list[Proviso]]:
        """If `after` is `before` rearranged and multiplied through: the provisos that this adds."""
        if before.shape != after.shape:
            return
        places = sums.new_places(after.shape)
        for old in matrices.cleared(self.gaps(before)):
            for new in matrices.cleared(self.gaps(after)):
                pair = [old, new]
                if old and old.keys() != new.keys() and _is_by_entries(old | new):
                    pair = [{(): sums.entry(gaps, after.shape, places)} for gaps in pair]
                lost = self.cancelled(*pair)
                if lost is not None and (added := self.named(lost, premise, after)) is not None:
                    yield added

    def cancelled(self, old: Form, new: Form) -> set[sp.Expr] | None:
        """The factors that must not be zero for old = 0 to give new = 0."""
        if not old or old.keys() != new.keys():
            return None
        word = next(iter(old))
        if not all(scalars.is_zero(new[w] * old[word] - old[w] * new[word]) for w in old):
            return None
        if len(old) == 1 and any(sums.vanishes(new[word] - sign * old[word]) for sign in (1, -1)):
            return set()
        was, now = (might_vanish(gaps[word]) - self.safe for gaps in (old, new))
        if len(old) > 1 or word:  # only the common factor may be cancelled
            ratio = scalars.factorised(new[word]) / scalars.factorised(old[word])
            lost, gained = (might_vanish(each) - self.safe for each in (1 / ratio, ratio))
        elif was & now:
            lost, gained = was - now, now - was
        else:
            return None  # nothing of the first equation is left
        return None if lost and gained else lost

    def named(self, lost: set[sp.Expr], premise: Line, claim: Node) -> list[Proviso] | None:
        """Each cancelled factor as the writer wrote it. To cancel the unknown loses a solution."""
        added, unknowns = [], {side for side in claim.args if side.kind == "name"}
        for part, typed in _parts(premise):
            if lost and part.shape == SCALAR and not unknowns & set(part.find("name")):
                bases = might_vanish(value(part, self.rules)) - self.safe
                if bases and bases <= lost and part.kind != "number":
                    added.append(Proviso("nonzero", typed, part, is_cancelled=True))
                    lost = lost - bases
        return None if lost else added


def _is_by_entries(gaps: Form) -> bool:
    return any(x.entries is not None or x.at is not None for word in gaps for x in word)


def _any_entry(gaps: Form, shape: Shape) -> sp.Expr:
    return sums.entry(gaps, shape, sums.new_places(shape))


def _parts(line: Line) -> list[tuple[Node, Node]]:
    """The parts of a line that are not inside a sum, smallest first, each with how it was typed."""
    outer = [pair for pair in line.parts.items() if pair[0].counters <= line.meaning.counters]
    return sorted(outer, key=lambda pair: pair[1].size)


def _squared(equation: Node) -> Node:
    return make("equals", *(make("pow", side, TWO) for side in equation.args))
