"""Writing out a function, defined or unknown, where it is called."""

from dataclasses import replace
from typing import TYPE_CHECKING

from linreg_helpers.algebra.expanding.lines import Argument, Scope
from linreg_helpers.algebra.expanding.operations import degree, make, product
from linreg_helpers.algebra.glossary import questions
from linreg_helpers.algebra.glossary.survey import letters_in
from linreg_helpers.algebra.limits import Unclear
from linreg_helpers.algebra.notation.declarations import Definition, key
from linreg_helpers.algebra.notation.names import spelling
from linreg_helpers.algebra.notation.typesetting import plain
from linreg_helpers.algebra.tree import SCALAR, Node
from linreg_helpers.language import _

if TYPE_CHECKING:
    from linreg_helpers.algebra.expanding.writer import Writer


def call(writer: "Writer", node: Node, scope: Scope) -> Node:
    head, *typed = node.args
    meaning = writer.glossary.function(key(head))
    if meaning.definition and meaning.role == "alias":
        return writer.write(meaning.definition.body, scope)
    indices, start = [writer.write(index, scope) for index in head.args], len(writer.met)
    values = [writer.write(arg, scope) for arg in typed]
    writer.take_in(meaning)
    if not (definition := meaning.definition):
        values = [_as_a_number(writer, node, at, value) for at, value in enumerate(values)]
        return Node("call", (*indices, *values), head.text + "′0" * len(node.text))
    _check(node, definition)
    parameters, body = [parameter.text for parameter in definition.parameters], definition.body
    for _prime in node.text:
        body = Node("diff", (body, definition.parameters[0]))
    met = tuple(set(writer.met[start:]))
    primed = definition.name.but(text=f"{head.text}{node.text}()")

    def point(arg: Node) -> tuple[Node, ...]:
        return tuple(writer.write(index, scope) for index in arg.args if arg.kind == "name")

    def applied(*values: Node) -> Node:
        given = (
            Argument(parameter, arg, value, met, point(arg))
            for parameter, arg, value in zip(parameters, typed, values, strict=True)
        )
        held = tuple(each for each in scope.held if each[0][0] not in parameters)
        inner = replace(scope, held=held, arguments=(*scope.arguments, *given))
        return writer.opened(Definition(node.but(args=(primed, *typed)), body), indices, inner)

    on_entries = letters_in(body) <= {*parameters, "e", "pi"}  # as in σ(Xθ)
    on_entries &= not body.find("transpose", "norm", "sum")
    if on_entries and not values[1:] and values[0].is_column:
        return writer.entrywise(applied, values[0].shape[0], values[0])
    return applied(*values)


def _as_a_number(writer: "Writer", node: Node, at: int, value: Node) -> Node:
    """An unknown f(v) of a column is written f(uᵀv), with an unknown u.

    Some u tells any few columns apart, so this is as general, so long as v does not move.
    """
    if value.shape == SCALAR:
        return value
    names = {part.text.partition("°")[0].removesuffix("[]") for part in value.find("name")}
    variables = {text.lower() for text in writer.glossary.survey.variables}
    if not value.is_column or {*map(str.lower, names)} & variables or degree(value):
        raise questions.function_of_a_column(node)
    weights = Node("name", (), f"u_{node.args[0].text}{at}[]", value.shape)
    return product(make("transpose", weights), value)


def is_part_of(part: Node, whole: str) -> bool:
    """x₁ and xₖ are parts of x."""
    spelt = spelling(part.text)
    return spelt.letter == whole and not spelt.accent and bool(part.args or spelt.label.isdigit())


def _check(node: Node, definition: Definition) -> None:
    """A formula with x₁ in it cannot be given anything but x or x⁽ⁱ⁾ for its x."""
    typed, names = node.args[1:], set(definition.body.find("name")) - {*definition.parameters}
    pairs = zip(definition.parameters, typed, strict=False)
    replaced = [mine.text for mine, given in pairs if mine != given.but(args=())]
    parts = (is_part_of(part, whole) for part in names for whole in replaced)
    if len(typed) != len(definition.parameters) or (node.text and typed[1:]) or any(parts):
        message = _("This does not match the definition, {formula}.")
        raise Unclear(message.format(formula=plain(definition.equation)), node.place)
