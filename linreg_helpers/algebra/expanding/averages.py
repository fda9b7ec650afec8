"""Writing out what runs over the points (Σ, Π, mean, var) or over the noise (expect)."""

from dataclasses import replace
from functools import reduce
from typing import TYPE_CHECKING

from linreg_helpers.algebra.expanding import operations
from linreg_helpers.algebra.expanding.lines import Scope
from linreg_helpers.algebra.expanding.operations import make
from linreg_helpers.algebra.glossary import doubts, questions
from linreg_helpers.algebra.glossary.survey import is_plain
from linreg_helpers.algebra.limits import Unclear
from linreg_helpers.algebra.notation.declarations import key
from linreg_helpers.algebra.notation.names import spelling
from linreg_helpers.algebra.sizes import limit
from linreg_helpers.algebra.tree import (
    ONE,
    SCALAR,
    ZERO,
    Kind,
    Node,
    name,
    number,
    whole_value,
)
from linreg_helpers.language import _

if TYPE_CHECKING:
    from linreg_helpers.algebra.expanding.writer import Writer

MAX_TERMS = 30


def repeat(writer: "Writer", node: Node, scope: Scope) -> Node:
    kind: Kind = "prod" if node.kind == "prod" else "sum"
    indexed = {spelling(part.text).letter for part in node.args[0].find("name") if part.args}
    setting = "plain" if is_plain(node) else "data" if indexed & {*"xyrt"} else ""

    def term(index: Node) -> Node:
        counters = (*scope.counters, (node.text, index), ("·", index))
        body = writer.write(node.args[0], replace(scope, counters=counters, setting=setting))
        if setting == "plain" and body.is_column and not node.args[1:]:
            body = writer.entry(body, [index])  # sum(v) adds up the entries of a column
        if kind == "prod":
            writer.scalar(node, [body, index], scope)  # for its shape, and its proviso under a ∂
        return body

    few = writer.glossary.counts.points
    totals_given = any(fact.find("sum") for fact in writer.glossary.passage.facts)
    if not node.args[1:] and few.isdigit() and int(few) < 10 and not totals_given:
        result = repeat(writer, replace(node, args=(*node.args, ONE, number(int(few)))), scope)
        return make("div", result, number(int(few))) if node.kind == "mean" else result
    if not node.args[1:]:
        writer.open_sizes.append(size := writer.size())
        k = writer.counter(size)
        result = make(kind, term(k), k)
        return make("div", result, Node("count", over=size)) if node.kind == "mean" else result
    first, (letter, offset) = whole_value(node.args[1].bare), limit(node.args[2])
    if (
        first is None
        or letter in dict(scope.counters)
        or abs(offset) + abs(first) > MAX_TERMS * (1 + 99 * (not letter))
    ):
        raise Unclear(
            _("Write the limits as (i, 1, m) or (i, 1, 3), or leave them out."), node.place
        )
    join: Kind = "add" if kind == "sum" else "mul"
    if not letter and (offset - first < MAX_TERMS or first != 1):
        each = [term(number(k)) for k in range(first, min(offset, first + 999) + 1)]
        return reduce(lambda a, b: make(join, a, b), each or [ZERO if kind == "sum" else ONE])
    size, exact = (
        writer.glossary.counts.covered(first, letter, offset) if letter else (str(offset), True)
    )
    k, last = writer.counter(size), Node("count", over=size)
    result = make(kind, term(k), k)
    if not exact:  # the sum from 1 to m, with a few terms put in or taken out
        beyond = {
            n: make("add", last, number(n)) if n else last for n in range(-MAX_TERMS, MAX_TERMS + 1)
        }
        for index in [*map(number, range(first, 1)), *(beyond[n] for n in range(1, offset + 1))]:
            result = make(join, result, term(index))
        for index in [*map(number, range(1, first)), *(beyond[n] for n in range(0, offset, -1))]:
            out = Node("sub" if kind == "sum" else "div", (node, node.args[0]))
            result = writer.scalar(out, [result, term(index)], scope)
    return result


def spread(writer: "Writer", node: Node, scope: Scope) -> Node:
    """var and cov are across the points. Var and Cov of the noise are over the noise."""
    k = writer.counter(writer.size())
    inner = replace(scope, counters=(*scope.counters, (node.text, k), ("·", k)), setting="plain")
    inside = [writer.write(arg, inner) for arg in node.args]
    over_noise = bool(node.look) and any(map(operations.degree, inside))
    varies = any(value.counters or value.shape != SCALAR for value in inside)
    if not over_noise and not varies and (node.look or any(map(operations.degree, inside))):
        raise Unclear(questions.variance(), node.place)
    writer.ask(questions.variance() * (not over_noise and (bool(node.look) or not varies)))

    def average(part: Node) -> Node:
        return Node("expect", (part,)) if over_noise else Node("mean", (part,), node.text)

    if not over_noise:
        writer.line.notes.append(("divides", node))
    one, other = (Node("sub", (arg, average(arg))) for arg in (node.args[0], node.args[-1]))
    if over_noise and inside[-1].shape != SCALAR:
        other = Node("transpose", (other,))
    return writer.write(average(Node("mul", (one, other))), scope)


def expect(writer: "Writer", node: Node, scope: Scope) -> Node:
    body = writer.write(node.args[0], scope)
    for part in (part for part in body.find("name") if part.trait != "noise"):
        if (
            "°" in part.text
            or part.text.startswith("∂")
            or doubts.is_noisy(writer.glossary, key(part))
        ):
            raise Unclear(
                questions.noisy(replace(part, text=part.text.partition("°")[0])), node.place
            )
    sources = {key(part) for part in body.walk() if part.trait == "noise"}
    for text, indices in sources:
        if not indices and (text, 1) in sources:
            raise Unclear(questions.index(text), node.place)
    writer.line.notes += [
        ("noise", name(text)) for text, _indices in sorted(sources or {("epsilon", 0)})
    ]

    def counter_for(source: Node) -> Node:
        writer.open_sizes.append(
            size := f"?{source.text} slot 0" if source.args else source.shape[0]
        )
        return writer.counter(size)

    sigma = (
        writer.write(name("sigma"), replace(scope, setting=""))
        if operations.degree(body) == 2
        else ONE
    )
    return operations.average(body, sigma, counter_for)
