"""A line once it is written out, and the place inside it that is being written."""

from dataclasses import dataclass, field

from linreg_helpers.algebra.glossary.meanings import Note
from linreg_helpers.algebra.limits import Unclear
from linreg_helpers.algebra.notation.declarations import Key
from linreg_helpers.algebra.tree import ZERO, Node


@dataclass(frozen=True)
class Proviso:
    """Something that has to hold for a line to make sense, such as a divisor that is not zero."""

    kind: str  # "nonzero", "positive", "nonnegative" or "invertible"
    typed: Node
    meaning: Node
    is_cancelled: bool = field(default=False, compare=False)  # both lines make sense without it


@dataclass
class Line:
    """A formula written out, with all that it takes for granted."""

    typed: Node
    meaning: Node = ZERO
    provisos: list[Proviso] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    questions: list[Unclear] = field(default_factory=list)
    unknowns: set[Key] = field(default_factory=set)
    parts: dict[Node, Node] = field(default_factory=dict)  # how each part was typed


@dataclass(frozen=True)
class Expansion:
    lines: list[Line]
    facts: list[Line]  # what `where` gives. A bound such as p < 1 is a fact's proviso


@dataclass(frozen=True)
class Argument:
    """What a function was given for one of its parameters."""

    parameter: str
    typed: Node
    value: Node
    met: tuple[Key, ...]  # the names in it
    point: tuple[Node, ...] = ()  # the i, if h(x) was given x⁽ⁱ⁾. Then its x₁ is x₁⁽ⁱ⁾


@dataclass(frozen=True)
class Scope:
    """The place inside a formula that is being written out."""

    counters: tuple[tuple[str, Node], ...] = ()
    arguments: tuple[Argument, ...] = ()
    held: tuple[tuple[Key, int], ...] = ()  # what stands still, and for which derivative
    opened: tuple[Key, ...] = field(default=(), compare=False)  # the definitions that we are inside
    setting: str = ""  # in a sum: "plain" as in Σxy, or "data" as in Σxᵢyᵢ
    sloped: bool = False
