"""Whether a typed line has made a given move, such as splitting a sum or multiplying out."""

from collections import Counter
from collections.abc import Hashable, Iterator

from linreg_helpers.algebra.tree import ONE, OVER_POINTS, Node, name, terms


def makes_the_move(given: Node, wanted: Node, answer: Node) -> bool:
    """Whether an answer of the right value has done to `given` what `wanted` does, or more.

    A move gets rid of something: a + inside a sum, a bracket, a repeated letter. The answer has
    to get rid of it too. If the move gets rid of nothing, the answer has to look like `wanted`.
    """
    given, wanted, answer = (line.rebuilt(_with_bar) for line in (given, wanted, answer))
    if outline(answer) in (outline(given), outline(wanted)):
        return outline(answer) == outline(wanted) and (answer != given or wanted == given)
    for before, after, theirs in zip(*map(_features, (given, wanted, answer)), strict=True):
        if removed := before - after:
            return all(theirs[feature] <= after[feature] for feature in removed)
    return False


def _with_bar(node: Node) -> Node:
    """mean(x) is another spelling of xbar."""
    is_bar = node.kind == "mean" and node.args[0].kind == "name"
    return name(f"{node.args[0].text}_bar") if is_bar else node


def outline(node: Node) -> Hashable:
    """The same for lines that differ only in order, spelling, brackets or where a minus stands."""
    if node.kind == "equals":
        return tuple(map(outline, node.args))
    return frozenset(Counter(_terms(node, 1)).items())


def _terms(node: Node, sign: int) -> Iterator[Hashable]:
    for mark, term in terms(node.bare):
        own, parts = sign * (1 if mark == "+" else -1), list(_factors(term, 1))
        own *= (-1) ** parts.count(None)
        kept = [part for part in parts if part is not None and part[0] != ONE]
        if len(kept) == 1 and kept[0][0].kind in ("add", "sub") and kept[0][1] == own == 1:
            yield from _terms(kept[0][0], own)
        elif not any(part.is_zero for part, _power in kept):
            yield own, frozenset(Counter((_part(part), power) for part, power in kept).items())


def _factors(node: Node, power: int) -> Iterator[tuple[Node, int] | None]:
    """Each factor, with 1 above the line and −1 below. None stands for a minus sign."""
    node = node.bare
    if node.kind in ("mul", "div"):
        yield from _factors(node.args[0], power)
        yield from _factors(node.args[1], power if node.kind == "mul" else -power)
    elif node.kind == "neg":
        yield None
        yield from _factors(node.args[0], power)
    else:
        yield node, power


def _part(node: Node) -> Hashable:
    if node.kind in ("add", "sub"):
        return outline(node)
    if node.kind in ("name", "number"):
        return "m" if node.text in ("n", "N") else node.text
    return node.kind, tuple(map(outline, node.args[:1] if node.kind in OVER_POINTS else node.args))


def _features(line: Node) -> list[Counter[Hashable]]:
    """Tallies, most telling first: nesting, constants in sums, operations, letters and signs."""
    tallies = [Counter[Hashable]() for _tier in range(5)]

    def visit(node: Node, outer: str, parent: str) -> None:
        kind = {"sub": "add", "mean": "sum", "div": "mul"}.get(node.kind, node.kind)
        if kind in ("group", "neg"):
            kind = parent
        elif outer and kind in ("add", "pow", "exp", "sum", "prod", "mul") and kind != parent:
            tallies[0][outer, kind] += outer not in ("sum", "prod") or kind == "add"
        if kind == "add" and parent in ("mul", "pow"):
            tallies[2]["bracket", parent] += 1
        if node.kind in ("name", "number"):
            still = outer in ("sum", "prod") and not node.args and node.text not in ("x", "y")
            tallies[1][outer, "constant"] += still and parent != "pow"
            tallies[3][_part(node)] += node.kind == "name"
            return
        tallies[4]["minus"] += node.kind in ("sub", "neg")
        tallies[4]["number"] += sum(arg.kind == "number" for arg in node.args)
        if kind not in ("add", "mul", "pow", "equals") and node.kind not in ("group", "neg"):
            tallies[2][kind] += 1
            outer = kind
        for arg in node.args[:1] if node.kind in ("sum", "prod", "diff") else node.args:
            visit(arg, outer, kind)

    visit(line, "", "")
    return tallies
