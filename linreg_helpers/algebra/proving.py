"""Proofs for every m: that two formulas are equal, or that one equation follows from another."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import lru_cache

import sympy as sp

from linreg_helpers.algebra import matrices, scalars
from linreg_helpers.algebra.matrices import Form, Letter
from linreg_helpers.algebra.meaning import Proviso, Scope, write_out
from linreg_helpers.algebra.names import is_positive
from linreg_helpers.algebra.operations import make
from linreg_helpers.algebra.scalars import factors, is_zero
from linreg_helpers.algebra.tree import ONE, SCALAR, TWO, ZERO, M, Node

SCALAR_RULES: dict[str, Callable[..., sp.Expr]] = {
    "pow": scalars.raised,
    "sqrt": lambda value: scalars.raised(value, sp.S.Half),
    "log": scalars.logarithm,
    "exp": scalars.exponential,
    "abs": scalars.absolute,
}


@lru_cache(maxsize=5000)
def standard_form(node: Node) -> Form:
    """A form of a written-out formula in which equal things look alike."""
    forms = [standard_form(arg) for arg in node.args]
    match node.kind:
        case "add":
            return matrices.total([*forms[0].items(), *forms[1].items()])
        case "sub" | "equals":
            return matrices.total([*forms[0].items(), *matrices.scaled(forms[1], -1).items()])
        case "neg":
            return matrices.scaled(forms[0], -1)
        case "mul":
            return matrices.times(*forms)
        case "div":
            return matrices.scaled(forms[0], 1 / scalars.factorised(_value(node.args[1])))
        case "transpose":
            return matrices.transpose(forms[0])
        case "inv":
            return matrices.inverse(forms[0], node.shape)
        case "gradient":
            return matrices.gradient(_value(node.args[0]), Letter(node.args[1].text, node.shape))
        case "name" | "direction" if node.shape != SCALAR:
            return {() if node.text == "I" else (Letter(node.text, node.shape),): sp.S.One}
    return matrices.total([((), _scalar(node))])


def _value(node: Node) -> sp.Expr:
    return standard_form(node).get((), sp.S.Zero)


def _scalar(node: Node) -> sp.Expr:
    values = [_value(arg) for arg in node.args]
    sign = {"positive": True} if is_positive(node) else {"real": True}
    if node.kind == "number":
        return sp.Rational(node.text)
    if node.kind == "counter" or node.text in ("m", "n") and node.kind == "name":
        return sp.Symbol(node.text, integer=True, positive=True)
    if node.kind == "name":
        return sp.Symbol(node.text, **sign)
    if node.kind == "index":
        return sp.Function(f"{node.text}_", **sign)(*values)
    if node.kind in ("sum", "prod"):
        repeat = scalars.summed if node.kind == "sum" else scalars.multiplied
        return repeat(values[0], _value(Node("counter", text=node.text)))
    return SCALAR_RULES[node.kind](*values)


def goes_without_saying(proviso: Proviso) -> bool:
    """Whether the notation already promises it, as it does for 2σ² not being zero."""
    if proviso.kind == "invertible":
        return False
    if proviso.kind == "nonnegative" and _never_negative(proviso.meaning):
        return True
    return bool(getattr(scalars.factorised(_value(proviso.meaning)), f"is_{proviso.kind}"))


def distinct(given: Iterable[Proviso]) -> list[Proviso]:
    """Leave out each proviso that earlier ones cover, as S ≠ 0 covers m·S² ≠ 0."""
    kept, known = [], set[Hashable]()
    for proviso in given:
        form = frozenset(standard_form(proviso.meaning).items())
        facts: set[Hashable] = set() if proviso.kind == "nonzero" else {(proviso.kind, form)}
        if proviso.kind in ("nonzero", "positive"):
            facts |= _might_vanish(_value(proviso.meaning))
        if not facts <= known:
            kept.append(proviso)
        known |= facts
    return kept


def _might_vanish(value: sp.Expr) -> set[sp.Expr]:
    """The factors that could make this zero."""
    return {base for base, power in factors(value) if not (power.is_negative or base.is_nonzero)}


def _never_negative(node: Node) -> bool:
    """Sees that a sum of squares is one, which multiplying it out would hide."""
    if node.kind == "mul" and node.args[0] in (node.args[1], make("transpose", node.args[1])):
        return True
    if node.kind in ("add", "mul", "div", "sum"):
        return all(map(_never_negative, node.args))
    if node.kind == "pow" and node.args[1] == TWO:
        return True
    return node.shape == SCALAR and bool(_value(node).is_nonnegative)


def gaps(equation: Node, given: list[Proviso]) -> Form:
    """Left side minus right side, where the provisos hold. Nothing is left of an identity."""
    signed = [_value(p.meaning) for p in given if p.kind in ("positive", "nonnegative")]
    left_over = {}
    for word, gap in standard_form(equation).items():
        for value in signed if gap.has(sp.Abs) else ():
            outside, size = scalars.absolute(value).as_independent(sp.Abs, as_Add=False)
            if size != 1 and outside.is_nonzero:  # w²·u ≥ 0 says nothing about u when w = 0
                gap = gap.subs(size, scalars.factorised(value / outside))
        if not is_zero(gap):
            left_over[word] = gap
    return left_over


def moves(before: Node, after: Node, scope: Scope) -> Iterator[Node]:
    """The first equation, then what it becomes when one thing is done to both sides."""

    def both(kind: str, left: tuple[Node, ...] = (), right: tuple[Node, ...] = ()) -> Node:
        sides = [Node(kind, (*left, side, *right), "i" * (kind == "sum")) for side in before.args]
        if kind == "mul":  # a 0 stays 0, and goes on standing for any shape
            sides = [ZERO if ZERO in side.args else side for side in sides]
        return Node("equals", tuple(sides))

    yield before
    if write_out(before, scope).shape == SCALAR:
        yield from (both("log"), both("exp"), both("sqrt"), both("abs"))
        yield from (both("pow", right=(TWO,)), both("div", left=(ONE,)))
        if "i" in write_out(before, scope).free_counters():  # it holds for every point
            yield both("sum", right=(M,))
    if scope.matrices:
        yield both("transpose")
        for part in _parts(after, before):
            if write_out(part, scope).shape != SCALAR:
                for factor in (part, Node("inv", (part,))):
                    yield from (both("mul", left=(factor,)), both("mul", right=(factor,)))


def _parts(*equations: Node) -> list[Node]:
    parts = (part.bare for equation in equations for side in equation.args for part in side.walk())
    return sorted(dict.fromkeys(parts), key=lambda part: part.size)


def rescaling(
    before: Node, after: Node, scope: Scope, given: list[Proviso]
) -> list[Proviso] | None:
    """If `after` is `before` rearranged and multiplied through: the provisos that this adds."""
    old, new = (gaps(write_out(equation, scope), given) for equation in (before, after))
    if not old or old.keys() != new.keys():
        return None
    word = next(iter(old))
    if not all(is_zero(new[other] * old[word] - old[other] * new[word]) for other in old):
        return None
    safe = {
        base
        for proviso in given
        if proviso.kind in ("nonzero", "positive")
        for base, _power in factors(_value(proviso.meaning))
    }

    def risky(value: sp.Expr) -> set[sp.Expr]:
        return _might_vanish(value) - safe

    was, now = risky(old[word]), risky(new[word])
    if len(old) > 1 or word:  # a matrix equation: only the common factor may be cancelled
        ratio = scalars.factorised(new[word]) / scalars.factorised(old[word])
        lost, gained = risky(1 / ratio), risky(ratio)
    elif was & now:
        lost, gained = was - now, now - was
    else:
        return None  # nothing of the first equation is left
    if lost and gained:
        return None
    added = []
    for part in _parts(before):  # name each cancelled factor as the writer wrote it
        if lost and part.kind != "number" and (meaning := write_out(part, scope)).shape == SCALAR:
            bases = risky(_value(meaning))
            if bases and bases <= lost:
                added.append(Proviso("nonzero", part, meaning))
                lost -= bases
    return None if lost else added
