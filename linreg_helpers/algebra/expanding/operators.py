"""Writing out +, ×, powers and the like, which mean different things for different shapes."""

from typing import TYPE_CHECKING

from linreg_helpers.algebra.expanding.lines import Scope
from linreg_helpers.algebra.expanding.operations import make, product, trace
from linreg_helpers.algebra.glossary.shapes import is_one_a_point
from linreg_helpers.algebra.limits import Unclear
from linreg_helpers.algebra.notation.declarations import Key, key
from linreg_helpers.algebra.notation.names import spelling
from linreg_helpers.algebra.sizes import Misfit
from linreg_helpers.algebra.tree import ONE, SCALAR, TWO, Node, whole_value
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
    if kind in ("neg", "transpose"):
        return make(kind, first)
    if kind == "norm" or (node.text == "|" and column):
        return _norm(writer, node, first, scope)
    if kind == "diag":  # of a column, the matrix with that diagonal; of a matrix, its diagonal
        k = writer.counter(first.shape[0])
        unit, picked = make("unit", k), writer.entry(first, [k] if column else [k, k])
        return make("sum", product(picked, unit, make("transpose", unit) if column else ONE), k)
    if node.text in ("·", "@") and first.is_column and last.is_column:
        return writer.apply("mul", [make("transpose", first), last])
    if column and _acts_on_entries(writer, node, args, scope):
        return writer.entrywise(
            lambda *entries: writer.scalar(node, [*entries], scope), column.shape[0], *args
        )
    if first.shape != SCALAR and kind in ("pow", "inv", "det", "abs", "trace"):
        return _of_matrix(writer, node, args, scope)
    if kind == "inv":
        return writer.scalar(Node("div", (ONE, *node.args)), [ONE, first], scope)
    return first if kind in ("det", "trace") else writer.scalar(node, args, scope)


def _insist_on_columns(writer: "Writer", node: Node, args: list[Node], met: list[Key]) -> None:
    """Nobody writes aᵀ, ‖a‖ or X·a for a plain number a, unless it is declared to be one."""
    after_matrix = node.kind == "mul" and args[0].shape[1] != "1"
    needs_one = node.kind in ("transpose", "norm", "trace", "diag") or node.text in ("@", "⊙")
    if not (after_matrix or needs_one) or any(part.shape != SCALAR for part in args[-1].parts):
        return
    glossary = writer.glossary
    able = [used for used in met if glossary.may_be_a_column(used) and not is_one_a_point(used)]
    declared = met and all(used in glossary.passage.declared for used in met)
    if able or (node.kind == "transpose" and not declared):
        misfit = Misfit(not_a_matrix(), node.place)
        misfit.involved = able or met
        raise misfit


def not_a_matrix() -> str:
    return _("This needs a column or a matrix, and it was given a single number.")


def _acts_on_entries(writer: "Writer", node: Node, args: list[Node], scope: Scope) -> bool:
    """As in NumPy: log(p), r**2, 1 − p, a ⊙ b, and inside sum(…) also a*b."""
    if any(arg.shape[1] != "1" for arg in args):
        return False
    if node.kind in ("add", "sub"):
        single = [
            typed.bare for typed, arg in zip(node.args, args, strict=True) if not arg.is_column
        ]
        return any(_is_plainly_a_number(writer, typed) for typed in single)
    if node.kind in ("mul", "div"):
        columns = args[1].is_column and (node.kind == "div" or args[0].is_column)
        is_numpy = any(part.text == "@" for part in writer.glossary.survey.find("mul"))
        marked = node.text == "⊙" or (is_numpy and node.look in ("*", "/"))
        return columns and (marked or scope.setting == "plain" or node.args[0] == ONE)
    return node.kind in ("log", "exp", "sqrt", "abs") or (node.kind == "pow" and args[0].is_column)


def _is_plainly_a_number(writer: "Writer", typed: Node) -> bool:
    if typed.kind == "number":
        return not typed.is_zero
    return spelling(typed.text).accent == "bar" or key(typed) in writer.glossary.passage.declared


def _of_matrix(writer: "Writer", node: Node, args: list[Node], scope: Scope) -> Node:
    """A matrix's trace, determinant, inverse or whole power."""
    power = whole_value(args[1]) if node.kind == "pow" else -1
    if node.kind == "det" or node.text == "|":
        return writer.scalar(node.but(kind="det"), args, scope)
    if node.kind == "abs" or not power or abs(power) > 9:
        return writer.apply("abs", args)  # which refuses it
    writer.sizes.check("inv", args[0].shape, args[0].shape)
    if node.kind == "trace":
        return trace(args[0], writer.counter(args[0].shape[0]))
    base = writer.scalar(Node("inv", node.args[:1]), args[:1], scope) if power < 0 else args[0]
    return product(*[base] * abs(power))


def _norm(writer: "Writer", node: Node, inside: Node, scope: Scope) -> Node:
    """The text of a norm that is squared ends in "²", for then it needs no root."""
    inside = make("transpose", inside) if inside.shape[0] == "1" else inside
    if node.text in ("F", "F²") and inside.shape != SCALAR:  # over all the entries of a matrix
        squares = trace(product(make("transpose", inside), inside), writer.counter(inside.shape[1]))
        return squares if "²" in node.text else make("sqrt", squares)
    if node.text not in ("", "|", "1", "2", "²") or inside.shape[1] != "1":
        raise Unclear(_("I know the usual norm, and the one that adds up sizes."), node.place)
    size, squares = node.but(kind="abs"), make("mul", make("transpose", inside), inside)
    if node.text == "²":
        return squares if inside.is_column else make("pow", inside, TWO)
    if not inside.is_column:
        return writer.scalar(size, [inside], scope)
    if node.text == "1":
        k = writer.counter(inside.shape[0])
        return make("sum", writer.scalar(size, [writer.entry(inside, [k])], scope), k)
    return writer.scalar(Node("sqrt", (Node("pow", (node, TWO)),)), [squares], scope)
