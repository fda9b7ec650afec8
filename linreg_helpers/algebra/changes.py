"""What changed from one typed line to the next, so that it can be coloured."""

from linreg_helpers.algebra.tree import Node, factors, terms

NEARLY_ALL = 0.8


def marked(before: Node, after: Node) -> Node:
    """`after` with its smallest changed parts marked, unless nearly all of it has changed."""
    if before.kind == "equals" and after.kind != "equals":
        before = before.args[1]
    changed = list({id(part): part for part in _changed(before, after, is_side=True)}.values())
    if sum(map(_weight, changed)) > NEARLY_ALL * _weight(after):
        return after
    chosen = set(map(id, changed))
    return after.rebuilt(lambda part: part.but(trait="changed") if id(part) in chosen else part)


def _weight(node: Node) -> int:
    return sum(part.kind in ("name", "number", "sum", "prod") for part in node.parts)


def _changed(old: Node, new: Node, is_side: bool = False) -> list[Node]:
    """A bracket that has only lost something is marked whole, but a side of the line is not."""
    if _unbracketed(old) == _unbracketed(new):
        return []
    was, now = old.bare, new.bare
    if now.kind in ("add", "sub"):
        return _changed_pieces(terms(was), terms(now)) or [new] * (not is_side)
    if len(parts := _signless_factors(now)) > 1:
        found = _changed_pieces(_signless_factors(was), parts)
        found += [parts[0][1]] * ((was.kind == "neg") != (now.kind == "neg"))
        whole = all(any(part is each for each in found) for _sign, part in parts)
        return [new] if whole or not (found or is_side) else found
    alike = (was.kind, was.text, len(was.args)) == (now.kind, now.text, len(now.args))
    if not alike or now.kind == "name":
        return [new]
    pairs = zip(was.args, now.args, strict=True)
    found = [part for one, other in pairs for part in _changed(one, other, now.kind == "equals")]
    whole = list(map(id, found)) == list(map(id, now.args)) and now.kind not in ("sum", "equals")
    return [new] if whole else found


def _signless_factors(node: Node) -> list[tuple[str, Node]]:
    return [("+", part) for part in factors(node.args[0] if node.kind == "neg" else node)]


def _changed_pieces(old: list[tuple[str, Node]], new: list[tuple[str, Node]]) -> list[Node]:
    """Terms or factors. If as many have come as have gone, each is compared with its forerunner."""
    gone, come = [(sign, _unbracketed(part)) for sign, part in old], list[tuple[str, Node]]()
    for sign, part in new:
        if (sign, _unbracketed(part)) in gone:
            gone.remove((sign, _unbracketed(part)))
        else:
            come.append((sign, part))
    if len(gone) != len(come):
        return [part for _sign, part in come]
    pairs = zip(gone, come, strict=True)
    return [
        p for (was, old), (now, new) in pairs for p in (_changed(old, new) if was == now else [new])
    ]


def _unbracketed(node: Node) -> Node:
    return node.rebuilt(lambda part: part.args[0] if part.kind == "group" else part)
