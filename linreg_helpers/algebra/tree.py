"""A formula as a tree, kept in the order in which it was typed."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from linreg_helpers.language import _

Shape = tuple[str, str]
SCALAR: Shape = ("1", "1")
MAX_SIZE, MAX_DEPTH = 3000, 80


class TooBig(ValueError):
    """A formula that would take too long to check."""

    def __init__(self) -> None:
        super().__init__(_("This is too big for me to check. Split it into smaller pieces."))


@dataclass(frozen=True)
class Node:
    """One operation and what it acts on. `2*w` is a "mul" of a "number" and a "name"."""

    kind: str
    args: tuple["Node", ...] = ()
    text: str = ""  # the digits, the name, or the letter that a sum counts with
    shape: Shape = SCALAR

    def __post_init__(self) -> None:
        if self.size > MAX_SIZE or self.depth > MAX_DEPTH:
            raise TooBig

    @cached_property
    def size(self) -> int:
        return (self.kind != "group") + sum(arg.size for arg in self.args)

    @cached_property
    def depth(self) -> int:
        return 1 + max((arg.depth for arg in self.args), default=0)

    @property
    def bare(self) -> "Node":
        """The same formula without brackets around the whole of it."""
        return self.args[0].bare if self.kind == "group" else self

    def walk(self) -> Iterator["Node"]:
        yield self
        for arg in self.args:
            yield from arg.walk()

    def free_counters(self) -> set[str]:
        """The letters, such as i, that no sum or product in the formula counts with."""
        if self.kind == "counter":
            return {self.text}
        inside = {letter for arg in self.args for letter in arg.free_counters()}
        return inside - {self.text} if self.kind in ("sum", "prod") else inside


def number(value: int) -> Node:
    return Node("number", text=str(value))


ZERO, ONE, TWO = number(0), number(1), number(2)
M, COUNTER = Node("name", text="m"), Node("counter", text="i")
