"""What a formula means once its definitions, means and derivatives are written out."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial, reduce

from linreg_helpers.algebra.names import MEANS, MODEL, is_about_matrices, matrix_shape
from linreg_helpers.algebra.operations import make, slope
from linreg_helpers.algebra.parsing import parse
from linreg_helpers.algebra.tree import COUNTER, ONE, SCALAR, M, Node, TooBig, number
from linreg_helpers.language import _

MAX_DEFINITIONS = 40
Where = str | Iterable[str]


@dataclass(frozen=True)
class Proviso:
    """Something that has to hold for a line to make sense, such as a divisor that is not zero."""

    kind: str  # "nonzero", "positive", "nonnegative" or "invertible"
    written: Node
    meaning: Node


@dataclass(frozen=True)
class Scope:
    """The definitions in force, and the place inside a formula that is being written out."""

    definitions: dict[Node, Node]
    matrices: bool
    counters: dict[str, Node]
    held: frozenset[str] = frozenset()  # names that stand still while a derivative is taken
    opened: tuple[Node, ...] = ()  # the definitions that we are inside
    depth: int = 0  # how many sums we are inside

    def parse(self, text: str) -> Node:
        return parse(text, {name.text for name in self.definitions})

    def about(self, formulas: Iterable[Node]) -> "Scope":
        """A bare y is a column if any of these formulas is about matrices, else a number."""
        everything = [*formulas, *self.definitions.values()]
        return replace(self, matrices=any(map(is_about_matrices, everything)))


def read_definitions(where: Where) -> Scope:
    """Read definitions such as `["r[i] = y[i] - b", "E = sum(r[i]^2)"]`."""
    texts = list(where) if isinstance(where, Iterable) and not isinstance(where, str) else [where]
    if not all(isinstance(text, str) for text in texts):
        raise ValueError(_('Write the formula as text in quotes, such as "2*w + b".'))
    lines = [line for text in texts for line in re.split("[\n;]", str(text)) if line.strip()]
    if len(lines) > MAX_DEFINITIONS:
        raise TooBig
    names = {re.split(r"[\[=]", line)[0].strip() for line in lines}
    definitions: dict[Node, Node] = {}
    for line in lines:
        node = parse(line, names)
        if node.kind != "equals" or node.args[0].kind not in ("name", "index"):
            message = _("A definition has one name on the left, as in J = E/m. I was given {text}.")
            raise ValueError(message.format(text=line.strip()))
        name, body = node.args
        if name in definitions:
            raise ValueError(_("{name} is defined twice. Keep one.").format(name=name.text))
        if name == M and not (body.kind == "number" and re.fullmatch("[1-9]", body.text)):
            raise ValueError(_("m can be set only to a whole number from 1 to 9."))
        if name.kind == "name" and "i" in body.free_counters():  # u = y[i] - b is really u[i]
            definitions[name] = name = Node("index", (COUNTER,), name.text)
        definitions[name] = body
    return Scope(definitions, False, {})


def write_out(node: Node, scope: Scope) -> Node:
    """The same formula with no definition, bracket, mean or ∂ left, and its shapes checked."""
    match node.kind:
        case "number":
            return node
        case "counter":
            return scope.counters.get(node.text, node)
        case "name" | "index":
            return _look_up(node, scope)
        case "group":
            return write_out(node.args[0], scope)
        case "sum" | "prod":
            return _repeat(node, scope)
        case "mean" | "var" | "cov":
            return write_out(_statistic(node), scope)
        case "diff" | "grad":
            return _differentiate(node, scope)
        case "direction":
            return node
        case "gradient":
            return replace(node, args=(write_out(node.args[0], scope), node.args[1]))
    args = [write_out(arg, scope) for arg in node.args]
    if node.kind == "pow" and args[0].shape != SCALAR:
        inverse = make("inv", args[0])
        if args[1] == make("neg", ONE):
            return inverse
        if args[1] in map(number, range(1, 10)):
            return reduce(partial(make, "mul"), [args[0]] * int(args[1].text))
    if node.kind == "inv" and args[0].shape == SCALAR:
        return make("div", ONE, args[0])
    return make(node.kind, *args)


def _definition(node: Node, scope: Scope) -> Node | None:
    """The left side of the definition that covers this name, if there is one."""
    plain = replace(node, shape=SCALAR)
    if plain in scope.definitions and not node.free_counters():
        return plain
    general = (name for name in scope.definitions if name.free_counters())
    return next(
        (name for name in general if (name.kind, name.text) == (node.kind, node.text)), None
    )


def _look_up(node: Node, scope: Scope) -> Node:
    node = replace(node, args=tuple(write_out(index, scope) for index in node.args))
    if node.kind == "name" and scope.matrices:
        node = replace(node, shape=matrix_shape(node.text))
    name = _definition(node, scope)
    if name is None and node.kind == "name" and node.text in MEANS:
        return write_out(Node("mean", (Node("name", text=MEANS[node.text]),)), scope)
    if name is None and node == Node("name", text="e"):
        return make("exp", ONE)
    if name is None and scope.depth and node in (Node("name", text="x"), Node("name", text="y")):
        message = _("Inside a sum, write {name}[i]: each point has its own {name}.")
        raise ValueError(message.format(name=node.text))
    if name is None:
        return node
    body = scope.definitions[name]
    if node.text in scope.held and (body.kind, body.text) != ("index", node.text):
        return node
    if name in scope.opened:
        message = _("The definition of {name} leads back to itself. Give the new value a new name.")
        raise ValueError(message.format(name=name.text))
    counters = scope.counters | {a.text: b for a, b in zip(name.args, node.args, strict=True)}
    return write_out(body, replace(scope, counters=counters, opened=(*scope.opened, name)))


def _repeat(node: Node, scope: Scope) -> Node:
    def body(counter: Node) -> Node:
        counters = scope.counters | {node.text: counter}
        return write_out(node.args[0], replace(scope, counters=counters, depth=scope.depth + 1))

    last = write_out(node.args[1], scope)
    if last.kind == "number":
        terms = (body(number(k + 1)) for k in range(int(last.text)))
        return reduce(partial(make, "add" if node.kind == "sum" else "mul"), terms)
    # Each depth counts with its own letter, so an inner sum never captures an outer i.
    letter = f"#{scope.depth}"
    return make(node.kind, body(Node("counter", text=letter)), last, text=letter)


def _statistic(node: Node) -> Node:
    def mean(term: Node) -> Node:
        return Node("div", (Node("sum", (term, M), "i"), M))

    data = [Node("index", (COUNTER,), a.text) if a.kind == "name" else a for a in node.args]
    centred = [Node("sub", (term, mean(term))) for term in data]
    return mean(data[0] if node.kind == "mean" else Node("mul", (centred[0], centred[-1])))


def _differentiate(node: Node, scope: Scope) -> Node:
    names = [arg.bare for arg in node.args[1:]]
    held = {name.text for name in names}
    if held & MODEL:  # ∂E/∂w holds b still even if b has a formula, but ∂b/∂w asks about b itself
        held |= MODEL - {node.args[0].bare.text}
    still = replace(scope, held=scope.held | held)
    result = write_out(node.args[0], still)
    make(node.kind, result)  # refuses anything but a single number
    # Left undefined, J would pass for a constant, and its slope would be "proved" to be 0.
    functions = {"J", "L", "f", "g"}
    if any(name.text in ("w", "b", "theta") for name in names):
        functions.add("E")
    if unknown := sorted(functions & {part.text for part in result.walk()} - still.held):
        message = _('To differentiate {name} I need its formula. Add where="{name} = ...".')
        raise ValueError(message.format(name=unknown[0]))
    for name in names:
        variable = write_out(name, still)
        if variable.kind not in ("name", "index") or variable.text in ("m", "n", "pi"):
            raise ValueError(_("Differentiate with respect to one unknown, such as w or b."))
        relatives = {n for n in result.walk() if (n.kind, n.text) == ("index", variable.text)}
        if (
            variable.args
            and relatives - {variable}
            and any(n.free_counters() for n in relatives | {variable})
        ):
            message = _("I cannot tell which {name} is meant. Write the points out one by one.")
            raise ValueError(message.format(name=variable.text))
        if variable.shape == SCALAR:
            result = slope(result, variable)
        elif variable.shape[1] == "1" and len(names) == 1:
            # The gradient is kept as the slope along a direction that is chosen later.
            direction = Node("direction", text=f"#{result.depth}", shape=variable.shape)
            along = slope(result, variable, direction)
            result = Node("gradient", (along, direction), shape=variable.shape)
        else:
            raise ValueError(_("Differentiate with respect to one unknown, such as w or b."))
    return write_out(result, replace(scope, counters={}))  # now the held names take their values


def provisos(node: Node, scope: Scope) -> Iterator[Proviso]:
    """Everything that this formula, and the definitions behind it, take for granted."""
    waiting, seen = [(node, False)], set()
    while waiting:
        part, sloped = item = waiting.pop()
        if item in seen:
            continue
        seen.add(item)
        if part.kind in ("name", "index"):
            stems = (part.text, MEANS.get(part.text))
            waiting += [(b, sloped) for name, b in scope.definitions.items() if name.text in stems]
        waiting += [(arg, sloped or part.kind in ("diff", "grad")) for arg in reversed(part.args)]
        if kind := _need(part, sloped, scope):
            written = part.args[part.kind == "div"].bare
            meaning = write_out(written, scope)
            yield Proviso(kind if meaning.shape == SCALAR else "invertible", written, meaning)


def _need(node: Node, sloped: bool, scope: Scope) -> str | None:
    """What an operation asks of its argument. Under a ∂, corners have to be avoided too."""
    if node.kind == "pow":
        power = write_out(node, scope)
        if power.kind != "pow":
            return "invertible" if power.kind == "inv" else None
        exponent = power.args[1]
        kinds = {part.kind for part in exponent.walk()}
        whole = kinds <= {"number", "name", "add", "sub", "mul", "neg"} and all(
            re.fullmatch(r"\d*|m|n", part.text) for part in exponent.walk()
        )
        if not whole:
            return "positive"
        return "nonzero" if kinds & {"sub", "neg"} else None
    if sloped and node.kind in ("sqrt", "abs", "prod"):
        return "positive" if node.kind == "sqrt" else "nonzero"
    needs = {"div": "nonzero", "inv": "nonzero", "log": "positive", "sqrt": "nonnegative"}
    return needs.get(node.kind)
