"""From a written-out formula to its standard form, in which equal things look alike."""

from collections.abc import Callable
from functools import lru_cache

import sympy as sp

from linreg_helpers.algebra.limits import TooBig
from linreg_helpers.algebra.prover import matrices, scalars, sums
from linreg_helpers.algebra.prover.matrices import Form, Letter, Word, number
from linreg_helpers.algebra.tree import SCALAR, TWO, Node

# Something known to equal something else: a number, or a product of matrices, and its replacement.
Rule = tuple[sp.Expr, sp.Expr] | tuple[Word, tuple[tuple[Word, sp.Expr], ...]]
Rules = tuple[Rule, ...]

OPERATIONS: dict[str, Callable[..., sp.Expr]] = {
    "pow": scalars.raised,
    "sqrt": lambda value: scalars.raised(value, sp.S.Half),
    "log": sums.logarithm,
    "exp": scalars.exponential,
    "abs": scalars.absolute,
    "delta": scalars.Delta,
    "sum": sums.summed,
    "prod": sums.multiplied,
}
SIGNS = {
    "positive": {"positive": True},
    "nonnegative": {"nonnegative": True},
    "whole": {"positive": True, "integer": True},
}


@lru_cache(maxsize=5000)
def standard_form(node: Node, rules: Rules = ()) -> Form:
    return applied(_form(node, rules), rules * (1 + (len(rules) > 1 or node.shape != SCALAR)))


def applied(form: Form, rules: Rules) -> Form:
    for old, new in rules:
        if isinstance(old, tuple):
            form = sums.opened(matrices.rewritten(form, old, dict(new)))
        else:
            form = matrices.total((word, _replaced(f, old, new)) for word, f in form.items())
    return form


def value(node: Node, rules: Rules = ()) -> sp.Expr:
    return number(standard_form(node, rules))


def _replaced(factor: sp.Expr, old: sp.Expr, new: sp.Expr) -> sp.Expr:
    if old.is_Pow or old.is_Mul:  # σ⁴ is (σ²)²
        return factor.subs(old, new) if factor.free_symbols & old.free_symbols else factor
    return factor.xreplace({old: new})


def _form(node: Node, rules: Rules) -> Form:
    if node.kind == "pow" and node.args[0].kind == "sqrt" and node.args[1] == TWO:
        return standard_form(node.args[0].args[0], rules)
    forms = [standard_form(arg, rules) for arg in node.args]
    match node.kind:
        case "add":
            return matrices.total([*forms[0].items(), *forms[1].items()])
        case "sub" | "equals":
            return matrices.total([*forms[0].items(), *matrices.scaled(forms[1], -1).items()])
        case "neg":
            return matrices.scaled(forms[0], -1)
        case "mul" if SCALAR in (node.args[0].shape, node.args[1].shape):
            return matrices.times(*forms)
        case "mul":
            return sums.opened(matrices.times(*forms))
        case "div":
            return matrices.scaled(forms[0], 1 / _not_zero(scalars.factorised(number(forms[1]))))
        case "transpose":
            return matrices.transpose(forms[0])
        case "inv" | "det" if any(k.text[0] == "#" for k in node.counters) or not forms[0]:
            raise TooBig  # a sum could not see its counter inside the inverse
        case "inv":
            return matrices.inverse(forms[0], node.shape)
        case "identity":
            return {(): sp.S.One}
        case "unit":
            return matrices.unit(number(forms[0]), node.shape[0])
        case "sum" if node.shape != SCALAR:
            return sums.summed_matrix(forms[0], node.shape, number(forms[1]))
        case "name" if node.shape != SCALAR:
            symmetric = node.trait in ("symmetric", "diagonal")
            return {(Letter(f"{node.text}.", node.shape, symmetric=symmetric),): sp.S.One}
    return matrices.total([((), _scalar(node, forms))])


def _not_zero(divisor: sp.Expr) -> sp.Expr:
    if divisor == 0:
        raise ZeroDivisionError
    return divisor


def _scalar(node: Node, forms: list[Form]) -> sp.Expr:
    values, sign = [number(form) for form in forms], SIGNS.get(node.trait, {"real": True})
    match node.kind:
        case "number":
            return sp.Symbol("π", positive=True) if node.text == "pi" else sp.Rational(node.text)
        case "counter":
            return scalars.counter(node.text, node.over)
        case "count":
            return scalars.count(node.over)
        case "name" if not values:
            return sp.Symbol(node.text, **sign)
        case "name" | "call":
            return sp.Function(f"{node.text}_{node.kind}", **sign)(*values)
        case "det":
            return matrices.determinant(forms[0], scalars.count(node.args[0].shape[0]))
    return OPERATIONS[node.kind](*values)


# SymPy loads parts of itself when they are first needed. That must not count against a time limit.
_u = sp.Symbol("u", real=True)
sp.factor(sp.Abs(_u**2 - scalars.EXP(_u) ** 2).subs(_u**2, 1).args[0] / sp.sqrt(2))
