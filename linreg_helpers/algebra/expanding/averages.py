"""Writing out what runs over the points (Σ, Π, mean, var) or over the noise (expect)."""

from dataclasses import replace
from functools import partial, reduce
from typing import TYPE_CHECKING

from linreg_helpers.algebra.expanding import operations
from linreg_helpers.algebra.expanding.lines import Scope
from linreg_helpers.algebra.expanding.operations import make
from linreg_helpers.algebra.glossary import doubts, questions
from linreg_helpers.algebra.glossary.meanings import HERE
from linreg_helpers.algebra.glossary.survey import is_plain
from linreg_helpers.algebra.notation.declarations import key
from linreg_helpers.algebra.notation.names import spelling
from linreg_helpers.algebra.sizes import sum_limits, unread_limits
from linreg_helpers.algebra.tree import ONE, SCALAR, ZERO, Kind, Node, name, number

if TYPE_CHECKING:
    from linreg_helpers.algebra.expanding.writer import Writer

MAX_TERMS = 30  # a sum with no more is written out term by term


def repeat(writer: "Writer", node: Node, scope: Scope) -> Node:
    """A sum, a product or a mean."""
    kind: Kind = "prod" if node.kind == "prod" else "sum"
    indexed = {spelling(part.text).letter for part in node.args[0].find("name") if part.args}
    setting = (
        "plain" if is_plain(node) else "data" if indexed & {*"xyrt", "sigma", "epsilon"} else ""
    )

    def term(index: Node) -> Node:
        counters = (*scope.counters, (node.text, index), (HERE.text, index))
        body = writer.write(node.args[0], replace(scope, counters=counters, setting=setting))
        if setting == "plain" and body.is_column and not node.args[1:]:
            body = writer.entry(body, [index])  # sum(v) adds up the entries of a column
        if kind == "prod":
            writer.scalar(node, [body, index], scope)  # for its shape, and its proviso under a ∂
        return body

    first, letter, offset = sum_limits(node) if node.args[1:] else (1, "", 0)
    runs_to_a_count = kind == "sum" and letter and not offset
    if runs_to_a_count and first in (0, 2) and not writer.glossary.counts.may_renumber(node):
        from_one = node.but(args=(node.args[0], ONE, node.args[2]))  # with a term more or fewer
        writer.glossary.counts.limits[from_one] = sum_limits(from_one)
        rest, odd = repeat(writer, from_one, scope), term(ONE if first else ZERO)
        return writer.apply("sub" if first else "add", [rest, odd])
    covered = _covered(writer, node, scope)
    if isinstance(covered, range):
        each = [term(number(k)) for k in covered] or [ZERO if kind == "sum" else ONE]
        result = reduce(partial(make, "add" if kind == "sum" else "mul"), each)
        count = number(len(covered))
    else:
        k = writer.counter(covered)
        result, count = make(kind, term(k), k), Node("count", over=covered)
    return make("div", result, count) if node.kind == "mean" else result


def _covered(writer: "Writer", node: Node, scope: Scope) -> range | str:
    """The few points that a sum runs over, or else their size."""
    counts, facts = writer.glossary.counts, writer.glossary.passage.facts
    if not node.args[1:]:
        few = counts.points.isdigit() and int(counts.points) < 10
        if few and not any(fact.find("sum") for fact in facts):  # as in Σx = 30
            return range(1, int(counts.points) + 1)
        return writer.open_size()
    first, letter, last = counts.limits[node]
    if not letter and last - first < MAX_TERMS:
        return range(first, last + 1)
    if letter in dict(scope.counters) or not counts.may_renumber(node):
        raise unread_limits(node)
    return counts.covered(node)


def spread(writer: "Writer", node: Node, scope: Scope) -> Node:
    """var and cov are across the points. Var and Cov of the noise are over the noise."""
    k = writer.counter(writer.size())
    counters = (*scope.counters, (node.text, k), (HERE.text, k))
    inner = replace(scope, counters=counters, setting="plain")
    inside = [writer.write(arg, inner) for arg in node.args]
    capital = bool(node.look)
    over_noise = capital and any(map(operations.degree, inside))
    if not over_noise:
        if not any(value.counters or value.shape != SCALAR for value in inside):
            raise questions.variance(node.place)
        writer.line.questions += [questions.variance(node.place)] * capital
        writer.line.notes.append(("divides", node))

    def average(part: Node) -> Node:
        return Node("expect", (part,)) if over_noise else Node("mean", (part,), node.text)

    one, other = (Node("sub", (arg, average(arg))) for arg in (node.args[0], node.args[-1]))
    if over_noise and inside[-1].shape != SCALAR:
        other = Node("transpose", (other,))
    return writer.write(average(Node("mul", (one, other))), scope)


def expect(writer: "Writer", node: Node, scope: Scope) -> Node:
    body = writer.write(node.args[0], scope)
    sources = {key(part) for part in body.find("name") if part.trait == "noise"}
    for part in body.find("name"):
        used, is_hidden = key(part), bool({"°", "∂"} & set(part.text))
        if used in sources and not part.args and (part.text, 1) in sources:
            raise questions.index(part.text, node.place)
        if used not in sources and (is_hidden or doubts.is_noisy(writer.glossary, used)):
            raise questions.noisy(part.but(text=part.text.partition("°")[0]), node.place)
    writer.line.notes += [("noise", name(text)) for text, _count in sorted(sources)]
    writer.line.notes += [("noise", name("epsilon"))] * (not sources)

    def counter_for(source: Node) -> Node:
        size = f"?{source.text} slot 0" if source.args else source.shape[0]
        return writer.counter(writer.open_size(size))

    has_squares = operations.degree(body) == 2
    sigma = writer.write(name("sigma"), replace(scope, setting="")) if has_squares else ONE
    return operations.average(body, sigma, counter_for)
