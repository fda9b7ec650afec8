"""Writing out +, ×, powers and the like, which mean different things for different shapes."""

from dataclasses import replace
from typing import TYPE_CHECKING

from linreg_helpers.algebra.expanding import operations
from linreg_helpers.algebra.expanding.lines import Scope
from linreg_helpers.algebra.expanding.operations import make, product, row
from linreg_helpers.algebra.limits import Unclear
from linreg_helpers.algebra.notation.declarations import Key, key
from linreg_helpers.algebra.notation.names import spelling
from linreg_helpers.algebra.sizes import Misfit
from linreg_helpers.algebra.tree import (
    ONE,
    SCALAR,
    TWO,
    Node,
    whole_value,
)
from linreg_helpers.language import _

if TYPE_CHECKING:
    from linreg_helpers.algebra.expanding.writer import Writer


def operate(writer: "Writer", node: Node, scope: Scope) -> Node:
    args = list[Node]()
    for arg in node.args:
        before = len(writer.met)
        args.append(writer.write(arg, scope))
        _insist_on_columns(writer, node, args, writer.met[before:])
    first, last, kind = args[0], args[-1], node.kind
    column = next((arg for arg in args if arg.is_column), None)
    both = first.shape[1] == last.shape[1] == "1" and SCALAR not in (first.shape, last.shape)
    if kind in ("neg", "transpose"):
        return make(kind, first)
    if kind == "norm" or (kind == "abs" and node.text and column):
        return _norm(writer, node, first, scope)
    if kind == "mul" and both and node.text in ("·", "@"):
        return writer.apply("mul", [make("transpose", first), last])
    if (
        column
        and all(arg.shape[1] == "1" for arg in args)
        and _acts_on_entries(writer, node, args, scope)
    ):
        return writer.entrywise(
            lambda *entries: writer.scalar(node, [*entries], scope), column.shape[0], *args
        )
    if kind == "diag":
        k = writer.counter(first.shape[0])
        picked = writer.entry(first, [k] if column else [k, k])
        return make("sum", product(picked, make("unit", k), *[row(k)] * bool(column)), k)
    if kind == "trace":
        writer.sizes.check(kind, first.shape, first.shape)
        return (
            first
            if first.shape == SCALAR
            else operations.trace(first, writer.counter(first.shape[0]))
        )
    if kind == "pinv" and writer.sizes.find(first.shape[0]) != writer.sizes.find(first.shape[1]):
        turned = Node("transpose", node.args)
        gram = Node("inv", (Node("mul", (turned, node.args[0])),))
        return writer.write(Node("mul", (gram, turned)), scope)
    if first.shape != SCALAR and kind in ("pow", "inv", "pinv", "det", "abs"):
        return _of_matrix(writer, node, args, scope)
    if kind in ("inv", "pinv"):
        return writer.scalar(Node("div", (ONE, *node.args)), [ONE, first], scope)
    return first if kind == "det" else writer.scalar(node, args, scope)


def _insist_on_columns(writer: "Writer", node: Node, args: list[Node], met: list[Key]) -> None:
    """Nobody writes aᵀ, ‖a‖ or X·a for a plain number a, unless it is declared to be one."""
    after_matrix = node.kind == "mul" and args[0].shape[1] != "1"
    needs_one = node.kind in ("transpose", "norm", "trace", "diag") or node.text in ("@", "⊙")
    if not (after_matrix or needs_one) or any(part.shape != SCALAR for part in args[-1].walk()):
        return
    able = [used for used in met if writer.glossary.may_be_a_column(used)]
    undeclared = any(used not in writer.glossary.passage.declared for used in met)
    if able or (node.kind == "transpose" and undeclared):
        misfit = Misfit(
            _("This needs a column or a matrix, and it was given a single number."), node.place
        )
        misfit.involved = able or met
        raise misfit


def _acts_on_entries(writer: "Writer", node: Node, args: list[Node], scope: Scope) -> bool:
    """As in NumPy: log(p), r**2, 1 − p, a ⊙ b, and inside sum(…) also a*b."""
    if node.kind in ("add", "sub"):
        given = (
            typed.bare for typed, arg in zip(node.args, args, strict=True) if arg.shape == SCALAR
        )
        return any(
            not typed.is_zero
            and (
                typed.kind == "number"
                or spelling(typed.text or "?").accent == "bar"
                or key(typed) in writer.glossary.passage.declared
            )
            for typed in given
        )
    if node.kind in ("mul", "div"):
        columns = args[1].shape != SCALAR and (node.kind == "div" or args[0].shape != SCALAR)
        return columns and (node.text == "⊙" or scope.setting == "plain" or node.args[0] == ONE)
    return node.kind in ("log", "exp", "sqrt", "abs") or (
        node.kind == "pow" and args[0].shape != SCALAR
    )


def _of_matrix(writer: "Writer", node: Node, args: list[Node], scope: Scope) -> Node:
    """A matrix's inverse, determinant or whole power."""
    power = whole_value(args[1]) if node.kind == "pow" else -1
    if node.kind == "det" or node.text == "|":
        return writer.scalar(replace(node, kind="det"), args, scope)
    if node.kind == "abs" or not power or abs(power) > 9:
        return writer.apply("abs", args)
    writer.sizes.check("inv", args[0].shape, args[0].shape)
    base = writer.scalar(Node("inv", node.args[:1]), args[:1], scope) if power < 0 else args[0]
    return product(*[base] * abs(power))


def _norm(writer: "Writer", node: Node, inside: Node, scope: Scope) -> Node:
    if node.text not in ("", "|", "1", "2", "²", "F"):
        raise Unclear(_("I know the usual norm, and the one that adds up sizes."), node.place)
    if inside.shape == SCALAR:
        return (
            make("pow", inside, TWO)
            if node.text == "²"
            else writer.scalar(replace(node, kind="abs"), [inside], scope)
        )
    inside = make("transpose", inside) if inside.shape[0] == "1" else inside
    k, squares = writer.counter(inside.shape[0]), make("mul", make("transpose", inside), inside)
    if node.text == "1":
        return make(
            "sum", writer.scalar(replace(node, kind="abs"), [writer.entry(inside, [k])], scope), k
        )
    if squares.shape != SCALAR:
        squares = operations.trace(squares, writer.counter(squares.shape[0]))
    if node.text != "²":
        writer.need(
            "positive" if scope.sloped else "nonnegative", Node("pow", (node, TWO)), squares, scope
        )
    return squares if node.text == "²" else make("sqrt", squares)
