"""Writing out a function, defined or unknown, where it is called."""

from dataclasses import replace
from itertools import cycle
from typing import TYPE_CHECKING

from linreg_helpers.algebra.expanding import operations
from linreg_helpers.algebra.expanding.lines import Argument, Scope
from linreg_helpers.algebra.glossary import questions
from linreg_helpers.algebra.glossary.meanings import HERE
from linreg_helpers.algebra.glossary.survey import letters_in
from linreg_helpers.algebra.limits import TooBig, Unclear
from linreg_helpers.algebra.notation.declarations import Definition, key
from linreg_helpers.algebra.notation.typesetting import plain
from linreg_helpers.algebra.tree import (
    ONE,
    SCALAR,
    Node,
    name,
)
from linreg_helpers.language import _

if TYPE_CHECKING:
    from linreg_helpers.algebra.expanding.writer import Writer


def call(writer: "Writer", node: Node, scope: Scope) -> Node:
    (head, *typed), meaning = node.args, writer.glossary.function(key(node.args[0]))
    indices = [writer.write(index, scope) for index in head.args]
    start = len(writer.met)
    values = [writer.write(arg, scope) for arg in typed]
    met = tuple(dict.fromkeys(writer.met[start:]))
    writer.met.append((f"{head.text}()", len(indices)))
    writer.line.notes += [meaning.note] if meaning.note else []
    writer.ask(meaning.question)
    definition = meaning.definition
    if definition is None:
        return _unknown_function(writer, node, meaning.shape != SCALAR, indices, values, scope)
    if len(values) != len(definition.parameters) or (node.text and values[1:]):
        message = _("This does not match the definition, {formula}.")
        raise Unclear(message.format(formula=plain(definition.left)), node.place)
    parameters = [parameter.text for parameter in definition.parameters]
    body = definition.body
    for _prime in node.text:
        body = Node("diff", (body, definition.parameters[0]))

    def applied(*values: Node) -> Node:
        held = tuple(each for each in scope.held if each[0][0] not in parameters)
        own = [
            tuple(writer.write(i, scope) for i in arg.args if arg.kind == "name") for arg in typed
        ]
        arguments = scope.arguments + tuple(
            map(Argument, parameters, typed, values, own, cycle([met]))
        )
        inner = replace(scope, held=held, arguments=arguments)
        if body == definition.name:
            return writer.write(head, inner)
        left = replace(definition.name, text=f"{head.text}{node.text}()")
        return writer.opened(Definition(Node("call", (left, ONE)), body), indices, inner)

    scalar = letters_in(body) <= {*parameters, "e", "pi"} and not body.find(
        "transpose", "norm", "sum"
    )
    if scalar and not values[1:] and values[0].is_column:
        return writer.entrywise(applied, values[0].shape[0], values[0])
    return applied(*values)


def _unknown_function(
    writer: "Writer",
    node: Node,
    is_column: bool,
    indices: list[Node],
    values: list[Node],
    scope: Scope,
) -> Node:
    text = node.args[0].text
    if is_column:  # φ(xₙ) is row n of a matrix, Φ
        points = sorted({c for value in (*indices, *values) for c in value.counters}, key=repr)
        if points[1:] or node.text or any(operations.degree(value) for value in values):
            raise Unclear(questions.function(text), node.place)
        form = tuple(value.swapped(dict.fromkeys(points, HERE)) for value in (*indices, *values))
        usual = text == "phi" and "Phi" not in writer.frozen.values()
        spare = f"{text}{len(writer.frozen)}[]"
        whole = writer.frozen.setdefault(form, "Phi" if usual and points else spare)
        matrix = writer.look_up(name(whole), [], Scope())
        writer.sizes.join(matrix.shape[1], f"?{text} entries")
        return writer.entry(matrix, points or [ONE])
    called = text + "′0" * len(node.text)
    # σ(Xθ) acts on each entry, but h(x) on all of x.
    if len(values) == 1 and values[0].is_column and node.args[1].bare.kind != "name":
        size = values[0].shape[0]
        return writer.entrywise(lambda u: Node("call", (*indices, u), called), size, values[0])
    return Node("call", (*indices, *(_as_one_number(writer, value) for value in values)), called)


def _as_one_number(writer: "Writer", value: Node) -> Node:
    """h(x) for a column x becomes h(u), with a new unknown u that stands for all of x."""
    if value.shape == SCALAR:
        return value
    points = sorted(value.counters, key=repr)
    form = (value.swapped(dict.fromkeys(points, HERE)),)
    if points[1:] or operations.degree(value):
        raise TooBig
    return name(writer.frozen.setdefault(form, f"all{len(writer.frozen)}"), *points)
