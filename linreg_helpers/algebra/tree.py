"""A formula as a tree. One as typed and one written out in full are both made of these nodes."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from operator import is_
from typing import Any, Literal, get_args

from linreg_helpers.algebra.limits import Place, TooBig, keep_time

Kind = Literal[
    "number", "name", "counter", "call", "equals", "add", "sub", "neg", "mul", "div", "pow",
    "log", "exp", "sqrt", "abs", "sum", "prod", "transpose", "inv", "det",
    # Only as typed. "at" is x at point i, or row i of X.
    "group", "mean", "var", "cov", "expect", "diff", "norm", "trace", "diag", "at",
    # Only written out: how many, I, the column with a 1 in place i, and 1 if i = j or else 0.
    "count", "identity", "unit", "delta",
]  # fmt: skip
Trait = Literal[
    "", "positive", "nonnegative", "whole", "symmetric", "diagonal", "noise",
    "changed",  # not as it was in the line above
]  # fmt: skip
KINDS = frozenset(get_args(Kind))
OVER_POINTS: tuple[Kind, ...] = ("sum", "prod", "mean", "var", "cov")
Shape = tuple[str, str]
SCALAR: Shape = ("1", "1")
MAX_SIZE, MAX_DEPTH = 50_000, 100


@dataclass(frozen=True)
class Node:
    """One operation and what it acts on. `2*w` is a "mul" of a "number" and a "name".

    A name's args are its indices. A typed sum's args are its body and any limits, and its text
    is its counter. A written-out sum's args are its body and its counter.
    """

    kind: Kind
    args: tuple["Node", ...] = ()
    text: str = ""
    shape: Shape = SCALAR
    over: str = ""  # the size that a counter runs through, or that a count stands for
    trait: Trait = ""
    look: str = field(default="", compare=False)  # how it was spelt, where there is a choice
    place: Place | None = field(default=None, compare=False)
    size: int = field(init=False, compare=False, repr=False)  # how many nodes, without brackets
    depth: int = field(init=False, compare=False, repr=False)
    digest: int = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise TypeError(f"There is no kind of node called {self.kind!r}.")
        size, depth = int(self.kind != "group"), 1
        for arg in self.args:
            size, depth = size + arg.size, max(depth, arg.depth + 1)
        if size > MAX_SIZE or depth > MAX_DEPTH:
            raise TooBig
        digest = hash((self.kind, self.args, self.text, self.shape, self.over))
        self.__dict__.update(size=size, depth=depth, digest=digest)

    def __hash__(self) -> int:
        return self.digest

    def but(self, **changes: Any) -> "Node":
        """A copy with some fields changed. It is several times quicker than `replace`."""
        copy = object.__new__(Node)
        copy.__dict__.update(self.__dict__, **changes)
        for remembered in ("counters", "parts"):
            copy.__dict__.pop(remembered, None)
        copy.__post_init__()
        return copy

    @cached_property
    def counters(self) -> frozenset["Node"]:
        """The counters, such as i, that no sum or product in the formula counts with."""
        if self.kind == "counter":
            return frozenset([self])
        inside = frozenset().union(*(arg.counters for arg in self.args))
        if self.kind in OVER_POINTS:
            return frozenset(counter for counter in inside if counter.text != self.text)
        return inside

    @property
    def bare(self) -> "Node":
        """The same formula without brackets around the whole of it."""
        return self.args[0].bare if self.kind == "group" else self

    @property
    def is_column(self) -> bool:
        return self.shape[1] == "1" != self.shape[0]

    @property
    def is_zero(self) -> bool:
        return self.kind == "number" and self.text == "0"

    @cached_property
    def parts(self) -> list["Node"]:
        """Every part, from left to right. One that is shared is met once."""
        keep_time()
        waiting, found = [self], dict[int, Node]()
        while waiting:
            if id(part := waiting.pop()) not in found:
                found[id(part)] = part
                waiting += reversed(part.args)
        return list(found.values())

    def find(self, *kinds: Kind) -> list["Node"]:
        return [part for part in self.parts if part.kind in kinds]

    def rebuilt(self, change: Callable[["Node"], "Node"]) -> "Node":
        """The formula with `change` applied to every part, innermost first."""
        keep_time()
        done: dict[int, Node] = {}

        def visit(node: Node) -> Node:
            if id(node) not in done:
                args = tuple(map(visit, node.args))
                same = all(map(is_, args, node.args))
                done[id(node)] = change(node if same else node.but(args=args))
            return done[id(node)]

        return visit(self)

    def swapped(self, swaps: dict["Node", "Node"]) -> "Node":
        return self.rebuilt(lambda part: swaps.get(part, part))


def number(value: int) -> Node:
    digits = Node("number", text=str(abs(value)))
    return digits if value >= 0 else Node("neg", (digits,))


def name(text: str, *indices: Node) -> Node:
    return Node("name", indices, text)


def counter(letter: str) -> Node:
    return Node("counter", text=letter)


def whole_value(node: Node) -> int | None:
    """The whole number that this is, if it is one."""
    if node.kind == "neg" and (size := whole_value(node.args[0])) is not None:
        return -size
    return int(node.text) if node.kind == "number" and node.text.isdigit() else None


def terms(node: Node) -> list[tuple[str, Node]]:
    """What is added up, each with its sign: a − b is [("+", a), ("-", b)]."""
    if node.kind in ("add", "sub"):
        return [*terms(node.args[0]), ("+" if node.kind == "add" else "-", node.args[1])]
    return [("+", node)]


def factors(node: Node) -> list[Node]:
    return [part for arg in node.args for part in factors(arg)] if node.kind == "mul" else [node]


ZERO, ONE, TWO = number(0), number(1), number(2)
