"""Which provisos need saying, and what a proof may take from them."""

from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress

import sympy as sp

from linreg_helpers.algebra.expanding.lines import Proviso
from linreg_helpers.algebra.expanding.operations import make
from linreg_helpers.algebra.limits import TooBig
from linreg_helpers.algebra.prover import scalars
from linreg_helpers.algebra.prover.forms import Rules, standard_form, value
from linreg_helpers.algebra.tree import SCALAR, TWO, Node


def worth_saying(given: Iterable[Proviso], said: Iterable[Proviso] = ()) -> list[Proviso]:
    """Leave out what the notation promises, such as 2σ² ≠ 0, and what simpler provisos cover."""
    kept, known = [], {fact for proviso in said for fact in _claims(proviso)}
    given = list(dict.fromkeys(given))
    order = {"positive": 0, "nonnegative": 1}
    for proviso in sorted(
        given, key=lambda p: (order.get(p.kind, 2), p.meaning.size, p.typed.size)
    ):
        if not _follows(proviso, known):
            kept.append(proviso)
            known |= _claims(proviso)
    return sorted(kept, key=given.index)


def might_vanish(quantity: sp.Expr) -> set[sp.Expr]:
    """The factors that could make this zero."""
    bases = (base for base, power in scalars.factors(quantity) if not power.is_negative)
    return {base.args[0] if base.func == sp.Abs else base for base in bases if not base.is_nonzero}


def _anywhere(proviso: Proviso) -> Node:
    """A proviso holds at every point, so it does not matter what its counters are called."""
    counters = sorted(proviso.meaning.counters, key=lambda counter: counter.text)
    return proviso.meaning.swapped(
        {old: Node("counter", text=str(k), over=old.over) for k, old in enumerate(counters)}
    )


def _signed(quantity: sp.Expr) -> tuple[int, set[sp.Expr]]:
    """The sign of this is the product of a ±1 and the signs of a few factors."""
    sign, bases = 1, set()
    for base, power in scalars.factors(quantity):
        if base.is_negative and power.is_odd:
            sign = -sign
        elif not (base.is_nonnegative or power.is_even):
            bases.add(base if power.is_odd else base**power)
    return sign, bases


def _claims(proviso: Proviso) -> set[Hashable]:
    node = _anywhere(proviso)
    with suppress(TooBig, ZeroDivisionError):
        if proviso.kind == "invertible":
            return {frozenset(standard_form(node).items())}
        sign, bases = _signed(value(node))
        found: set[Hashable] = set() if proviso.kind == "nonzero" else {(sign, frozenset(bases))}
        return found | (set() if proviso.kind == "nonnegative" else might_vanish(value(node)))
    return {(proviso.kind, node)}


def _follows(proviso: Proviso, known: set[Hashable]) -> bool:
    missing = _claims(proviso) - known
    for claim in [claim for claim in missing if isinstance(claim, tuple) and claim[0] in (1, -1)]:
        sign, bases = claim
        signs = [
            1 if (1, frozenset([b])) in known else -1 if (-1, frozenset([b])) in known else 0
            for b in bases
        ]
        if sign * sp.prod(signs) == 1 or never_negative(proviso.meaning):
            missing.remove(claim)
    if proviso.meaning.kind == "prod":  # a product is as good as each of its factors
        return not missing or _follows(
            Proviso(proviso.kind, proviso.typed, proviso.meaning.args[0]), known
        )
    return not missing


def never_negative(node: Node) -> bool:
    """Sees that a sum of squares is one, which multiplying it out would hide."""
    if node.kind == "mul" and node.args[0] == make(
        "transpose", node.args[1]
    ):  # or is one, like XᵀX
        return True
    if node.kind == "mul" and node.args[0] == node.args[1]:
        return node.args[0].shape == SCALAR
    if node.kind in ("add", "mul", "div", "sum") and all(map(never_negative, node.args)):
        return True
    if node.kind == "sqrt" or (node.kind == "pow" and node.args[1] == TWO):
        return True
    return node.shape == SCALAR and bool(scalars.factorised(value(node)).is_nonnegative)


def everywhere(formula: Node, around: list[Node]) -> Iterator[Node]:
    """A formula about point i, and the same about each other point that is spoken of."""
    yield formula
    if len(formula.counters) == 1:
        [own] = formula.counters
        inside = set(formula.find("counter"))
        others = {k: 0 for node in around for k in node.find("counter") if k.over == own.over}
        yield from (formula.swapped({own: other}) for other in others if other not in inside)


def sign_rules(given: list[Proviso], around: list[Node]) -> Rules:
    """Where u is known not to be negative, |u| is u."""
    rules: dict[sp.Expr, sp.Expr] = {}
    if not any(node.find("abs", "sqrt", "pow", "exp", "log") for node in around):
        return ()
    roots = (root for node in around for root in node.find("sqrt", "abs"))
    sums = dict.fromkeys(part for root in roots for part in root.find("sum"))
    squares = [part for part in sums if part.args[0].kind == "pow" and never_negative(part)]
    given = [*(Proviso("nonnegative", part, part) for part in squares), *given]
    for proviso in (p for p in given if p.kind in ("positive", "nonnegative")):
        if scalars.absolute(value(proviso.meaning)).has(sp.Abs):
            for quantity in (value(node) for node in everywhere(proviso.meaning, around)):
                outside, size = scalars.absolute(quantity).as_independent(sp.Abs, as_Add=False)
                # w²·u ≥ 0 says nothing about u when w = 0.
                if size != 1 and (outside.is_nonzero or proviso.kind == "positive"):
                    signed = scalars.factorised(quantity / outside)
                    first = sp.Mul.make_args(size)[0] if proviso.kind == "positive" else size
                    (base, power), equal = first.as_base_exp(), signed * first / size
                    rules.setdefault(*((base, 1 / equal) if power == -1 else (first, equal)))
    return tuple(rules.items())


def never_zero(given: list[Proviso], around: list[Node], rules: Rules) -> set[sp.Expr]:
    """The factors that the provisos keep away from zero."""
    return {
        base.args[0] if base.func == sp.Abs else base
        for proviso in given
        if proviso.kind in ("nonzero", "positive")
        for node in everywhere(proviso.meaning, around[:1] if proviso.meaning.counters else [])
        for base, _power in scalars.factors(value(node, rules))
    }
