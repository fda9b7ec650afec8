"""What `where` can say: a definition, what kind of thing a letter is, or a given fact."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from linreg_helpers.algebra.limits import TooBig, Unclear
from linreg_helpers.algebra.notation.parsing import Notation, parse
from linreg_helpers.algebra.notation.tokens import unmangled
from linreg_helpers.algebra.tree import Node, Shape, Trait
from linreg_helpers.language import _

MAX_DECLARATIONS = 40
Where = str | Iterable[str]
Key = tuple[str, int]  # a name, and how many indices it has: x and x[i] are different things

ROLES = {
    "number": "number", "scalar": "number", "constant": "number", "fixed": "number",
    "real": "number", "data": "data", "series": "data", "count": "count", "function": "function",
    "vector": "column", "column": "column", "row": "row", "matrix": "matrix", "square": "square",
    "symmetric": "square", "diagonal": "square", "invertible": "square", "definite": "square",
    "semidefinite": "square", "general": "matrix", "idempotent": "square", "orthogonal": "square",
}  # fmt: skip
TRAITS: dict[str, Trait] = {
    "symmetric": "symmetric", "definite": "symmetric", "semidefinite": "symmetric",
    "diagonal": "diagonal", "positive": "positive", "nonnegative": "nonnegative", "noise": "noise",
}  # fmt: skip
FACTS = {"idempotent": ("{0}*{0} = {0}",), "orthogonal": ("{0}'*{0} = I", "{0}*{0}' = I")}
SIZE = r"\(?(\d+|[A-Za-z](?: ?[-+] ?\d)?)\)?"
SHAPE = re.compile(rf"(?<![A-Za-z]){SIZE} ?(?:[×x*]|\\times|by) ?{SIZE}(?![A-Za-z])")
REALS = r"(?:\\mathbb ?\{?R\}?|ℝ|\bR\b)"
COMPARISON = re.compile(r"(>=|<=|!=|[<>≥≤≠]|\\[gln]eq?\b)")


@dataclass(frozen=True)
class Definition:
    """`left` is a name such as E or r[i], or a call such as h(x)."""

    left: Node
    body: Node

    @property
    def name(self) -> Node:
        return self.left.args[0] if self.left.kind == "call" else self.left

    @property
    def parameters(self) -> tuple[Node, ...]:
        return self.left.args[1:] if self.left.kind == "call" else ()


@dataclass(frozen=True)
class Declared:
    """What "W: m×m symmetric" says about W."""

    role: str = ""
    shape: Shape | None = None
    trait: Trait = ""
    general: bool = False  # it is said to be nothing special
    facts: tuple[str, ...] = ()  # equations, with {0} for the name

    def __or__(self, other: "Declared") -> "Declared":
        """What two statements say together."""
        role = "square" if "square" in (self.role, other.role) else self.role or other.role
        return Declared(
            role,
            self.shape or other.shape,
            self.trait or other.trait,
            self.general or other.general,
        )


@dataclass(frozen=True)
class Passage:
    """Some lines of maths, with all that `where` says about them."""

    lines: tuple[Node, ...]
    definitions: dict[Key, Definition] = field(default_factory=dict)
    declared: dict[Key, Declared] = field(default_factory=dict)
    facts: tuple[Node, ...] = ()  # equations
    bounds: tuple[tuple[str, Node], ...] = ()  # such as ("positive", 1 - p)
    opens_with_a_definition: bool = False  # the first line is among the definitions too


def key(node: Node) -> Key:
    return node.text, len(node.args)


def as_text(text: object) -> str:
    if not isinstance(text, str):
        raise Unclear(_('Write the formula as text in quotes, such as "2*w + b".'))
    return unmangled(text)


def statements(where: Where) -> list[str]:
    """One string for each thing that `where` says."""
    texts = list(where) if isinstance(where, Iterable) and not isinstance(where, str) else [where]
    rows = [row for text in texts for row in re.split(r"\n|(?<!\\);(?![^()]*\))", as_text(text))]
    if len(found := [row.strip() for row in rows if row.strip()]) > MAX_DECLARATIONS:
        raise TooBig
    return found


def description(statement: str) -> tuple[list[str], Declared] | None:
    """The names and the kind in "A, B: n×n", "A is symmetric" or "w ∈ R^n"."""
    found = re.fullmatch(r"([^=<>]+?)(?::|∈|\\in\b| is | are )([^=]*)", statement.strip("$"))
    if not found:
        return None
    text, declared = found[2].strip(), Declared()
    if shape := SHAPE.search(text) or re.search(rf"{REALS} ?\^ ?\{{?{SIZE}", text):
        sizes = [size.replace(" ", "") for size in (*shape.groups(), "1")]
        declared = Declared("matrix", (sizes[0], sizes[1]))
        text = re.sub(REALS, "", text.replace(shape[0], " "))
    for word in re.findall(r"\w+", re.sub(REALS, "real", text).lower().replace("non-", "non")):
        word = {"matrices": "matrix", "series": "series"}.get(word, word.removesuffix("s"))
        if word not in (*ROLES, *TRAITS, "a", "an", "and", "any", "the"):
            message = _(
                "I do not know what {word} says about a letter. I know a shape such as m×m, and "
                "these words: {words}."
            )
            known = "number, data, count, function, vector, matrix, symmetric, positive, noise"
            place = (statement, max(statement.lower().rfind(word), 0))
            raise Unclear(message.format(word=word, words=known), place)
        role = ROLES.get(word, "")
        keeps = declared.role not in ("", "number") and role in ("", "number", "matrix", "column")
        declared = replace(
            declared,
            role=declared.role if keeps or not role else role,
            trait=TRAITS.get(word, declared.trait),
            general=declared.general or word in ("general", "any"),
            facts=declared.facts + FACTS.get(word, ()),
        )
    return re.split(r",(?![^{(\[]*[})\]])| and ", found[1]), declared


def comparisons(statement: str, notation: Notation) -> Iterator[tuple[str, Node]]:
    """0 < p < 1 says that p and 1 − p are positive."""
    pieces = COMPARISON.split(statement)
    sides = [parse(side, notation) for side in pieces[::2]] if pieces[1:] else []
    for left, sign, right in zip(sides, pieces[1::2], sides[1:], strict=False):
        small, big = (left, right) if re.search("[<≤l]", sign) else (right, left)
        kind = "nonzero" if re.search("[!≠n]", sign) else "nonnegative"
        gap = big if small.is_zero else Node("sub", (big, small))
        yield "positive" if sign in "<>" else kind, gap
