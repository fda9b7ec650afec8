"""Building written-out formulas, differentiating them, and averaging them over the noise."""

from collections.abc import Callable
from functools import cache, partial, reduce
from math import inf

from linreg_helpers.algebra.limits import Unclear, keep_time
from linreg_helpers.algebra.tree import ONE, SCALAR, TWO, ZERO, Kind, Node, number, whole_value
from linreg_helpers.language import _


def make(kind: Kind, *args: Node) -> Node:
    """Apply an operation to arguments whose shapes are known to fit."""
    first, last = args[0].shape, args[-1].shape
    shape = SCALAR
    if kind == "mul" and SCALAR not in (first, last):
        shape = (first[0], last[1])
    elif kind in ("add", "sub", "equals", "mul", "div", "neg", "inv", "sum"):
        shape = last if first == SCALAR else first
    elif kind == "transpose":
        shape = (first[1], first[0])
    elif kind == "unit":
        shape = (args[0].over, "1")
    return Node(kind, args, args[1].text if kind in ("sum", "prod") else "", shape)


def product(*parts: Node) -> Node:
    if any(part.is_zero for part in parts):
        return ZERO
    return reduce(lambda a, b: make("mul", a, b), [part for part in parts if part != ONE] or [ONE])


def total(*parts: Node) -> Node:
    return reduce(lambda a, b: make("add", a, b), [p for p in parts if not p.is_zero] or [ZERO])


def trace(square: Node, counter: Node) -> Node:
    unit = make("unit", counter)
    return make("sum", product(make("transpose", unit), square, unit), counter)


def slope(formula: Node, moves: Callable[[Node], Node]) -> Node:
    """How fast a formula moves, given how fast each unknown moves. Factors keep their order."""

    @cache
    def of(node: Node) -> Node:
        keep_time()
        if node.kind == "name":
            return moves(node)
        slopes = [of(arg) for arg in node.args]
        if node.kind == "call":  # f′, f″ and so on. A mark says which argument moved
            stem, *marks = node.text.split("′")
            names = ("′".join([stem, *sorted([*marks, str(k)])]) for k in range(len(slopes)))
            through = map(product, (node.but(text=text) for text in names), slopes)
            return total(*through, moves(node))
        if all(part.is_zero for part in slopes):
            return ZERO
        u, du, v, dv = node.args[0], slopes[0], node.args[-1], slopes[-1]
        match node.kind:
            case "add" | "sub":
                return total(du, dv if node.kind == "add" or dv.is_zero else make("neg", dv))
            case "mul":
                return total(product(du, v), product(u, dv))
            case "div":
                return make("div", total(du, product(number(-1), node, dv)), v)
            case "pow" if dv.is_zero:
                power = whole_value(v)
                lower = make("sub", v, ONE) if power is None else number(power - 1)
                return product(v, ONE if lower.is_zero else make("pow", u, lower), du)
            case "pow":
                return product(node, of(make("mul", v, make("log", u))))
            case "log":
                return make("div", du, u)
            case "exp":
                return product(node, du)
            case "sqrt":
                return make("div", du, product(TWO, node))
            case "abs":
                return product(make("div", u, node), du)
            case "inv":
                return make("neg", product(node, du, node))
            case "det":
                counter = Node("counter", text=f"#det{node.depth}", over=u.shape[0])
                return product(node, trace(product(make("inv", u), du), counter))
            case "prod":
                return product(node, make("sum", make("div", du, u), v))
        return make(node.kind, du, *node.args[1:])  # neg, sum and transpose are linear

    result = of(formula)
    return ZERO.but(shape=formula.shape) if result.is_zero else result


def moving(unknown: Node, by: Node = ONE) -> Callable[[Node], Node]:
    """For `slope`: one unknown moves and no other does. x[i] moves x[j] only if i = j."""

    def moves(node: Node) -> Node:
        if (node.kind, node.text, len(node.args)) != ("name", unknown.text, len(unknown.args)):
            return ZERO
        return product(*map(partial(make, "delta"), node.args, unknown.args), by)

    return moves


def degree(formula: Node) -> float:
    """The highest power of the noise in a formula."""

    @cache
    def of(node: Node) -> float:
        inside = [of(arg) for arg in node.args]
        if not any(inside):
            return node.trait == "noise"
        if node.kind == "pow" and (power := whole_value(node.args[1])) and power > 0:
            return inside[0] * power
        if node.kind == "div":
            return inf if inside[1] else inside[0]
        if node.kind in ("add", "sub", "neg", "sum", "transpose"):
            return max(inside)
        return sum(inside) if node.kind == "mul" else inf

    return of(formula)


def average(formula: Node, sigma: Node, counter_for: Callable[[Node], Node]) -> Node:
    """The average over independent noise that has mean 0 and spread σ.

    A formula with at most squares of the noise is its own Taylor series to second order. The
    first-order terms and the cross terms average 0, which leaves f(0) + (σ²/2) Σ ∂²f/∂εₖ².
    """
    if degree(formula) > 2:
        raise Unclear(
            _("I can average the noise, its squares and its products in pairs, and nothing beyond.")
        )
    sources = {(n.text, len(n.args)): n for n in formula.parts if n.trait == "noise"}
    bends = []
    for source in sources.values() if degree(formula) == 2 else ():
        if source.shape[1] != "1" or len(source.args) + (source.shape != SCALAR) > 1:
            raise Unclear(_("The noise has one number for each point, as in epsilon[i]."))
        if source.shape == SCALAR and not source.args:
            bends.append(slope(slope(formula, moving(source)), moving(source)))
            continue
        k = counter_for(source)
        moves = moving(source.but(args=(k,))) if source.args else moving(source, make("unit", k))
        bends.append(make("sum", slope(slope(formula, moves), moves), k))
    spread = make("div", make("pow", sigma, TWO), TWO)
    result = total(formula, *(product(spread, bend) for bend in bends))
    return result.rebuilt(lambda n: ZERO.but(shape=n.shape) if n.trait == "noise" else n)
