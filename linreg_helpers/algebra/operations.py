"""Building formulas whose shapes fit, and differentiating them by the school rules."""

from linreg_helpers.algebra.tree import ONE, SCALAR, TWO, ZERO, Node, Shape
from linreg_helpers.language import _

IDENTITY: Shape = ("?", "?")


def make(kind: str, *args: Node, text: str = "") -> Node:
    """Apply an operation, or refuse it if the shapes do not fit."""
    first, last = args[0].shape, args[-1].shape
    shape: Shape | None
    if kind in ("add", "sub", "equals"):
        message = _("One side is {first} and the other is {last}. Their shapes have to match.")
        square = first[0] == first[1] != "1" and last[0] == last[1] != "1"
        if first == last or args[1] == ZERO or (square and last == IDENTITY):
            shape = first
        else:
            shape = last if args[0] == ZERO or (square and first == IDENTITY) else None
    elif kind == "mul":
        message = _(
            "I cannot multiply {first} by {last}. The first needs as many columns as the second "
            "has rows. Is a transpose missing, or the order swapped?"
        )
        if first == SCALAR or (first == IDENTITY and last != SCALAR):
            shape = last
        elif last in (SCALAR, IDENTITY):
            shape = first
        else:
            shape = (first[0], last[1]) if first[1] == last[0] else None
    elif kind == "div":
        message = _("I cannot divide {first} by {last}. Multiply by an inverse, inv(...), instead.")
        shape = first if last == SCALAR else None
    elif kind == "inv":
        message = _("Only a square matrix has an inverse or a power, and this one is {first}.")
        shape = first if first[0] == first[1] else None
    elif kind in ("neg", "transpose"):
        shape = first if kind == "neg" else (first[1], first[0])
    else:
        message = _("{name} needs a single number here, and it was given {first}.")
        first = last if first == SCALAR else first
        shape = SCALAR if first == SCALAR else None
    if shape is None:
        shapes = ["×".join(side).replace("?×?", "I") for side in (first, last)]
        raise ValueError(message.format(first=shapes[0], last=shapes[1], name=kind))
    return Node(kind, args, text, shape)


def slope(node: Node, variable: Node, change: Node = ONE) -> Node:
    """How fast a formula moves when `variable` moves by `change`. Factors keep their order."""
    if node == variable:
        return change
    slopes = [slope(arg, variable, change) for arg in node.args]
    if all(part == ZERO for part in slopes):
        return ZERO
    u, du, v, dv = node.args[0], slopes[0], node.args[-1], slopes[-1]
    match node.kind:
        case "add" | "sub":
            return make(node.kind, du, dv)
        case "mul":
            return make("add", _times(du, v), _times(u, dv))
        case "div":
            top = du if dv == ZERO else make("sub", du, _times(node, dv))
            return make("div", top, v)
        case "pow" if dv == ZERO:
            lower = make("pow", u, make("sub", v, ONE))
            return ZERO if v == ZERO else _times(_times(v, lower), du)
        case "pow":
            return _times(node, slope(make("mul", v, make("log", u)), variable, change))
        case "log":
            return make("div", du, u)
        case "exp":
            return _times(node, du)
        case "sqrt":
            return make("div", du, _times(TWO, node))
        case "abs":
            return _times(make("div", u, node), du)
        case "inv":
            return make("neg", _times(_times(node, du), node))
        case "prod":
            return _times(node, make("sum", make("div", du, u), v, text=node.text))
    return Node(node.kind, (du, *node.args[1:]), node.text, node.shape)  # neg, sum, ᵀ, ∇: linear


def _times(left: Node, right: Node) -> Node:
    return ZERO if ZERO in (left, right) else make("mul", left, right)
