"""What `where` can say: a definition, what kind of thing a letter is, or a given fact."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace

from linreg_helpers.algebra.limits import TooBig, Unclear
from linreg_helpers.algebra.notation.grammar import Notation
from linreg_helpers.algebra.notation.names import spelling
from linreg_helpers.algebra.notation.parsing import parse
from linreg_helpers.algebra.notation.tokens import unmangled
from linreg_helpers.algebra.notation.typesetting import plain
from linreg_helpers.algebra.tree import TWO, Node, Shape, Trait, name
from linreg_helpers.language import _

MAX_DECLARATIONS = 40
Where = str | Iterable[str]
Key = tuple[str, int]  # a name, and how many indices it has: x and x[i] are different things

# If several words describe one letter, as in "a fixed square matrix", the earliest here wins.
ROLES = {
    "square": "square", "symmetric": "square", "diagonal": "square", "invertible": "square",
    "idempotent": "square", "orthogonal": "square",
    "vector": "column", "column": "column", "matrix": "matrix", "matrices": "matrix",
    "function": "function", "count": "count", "data": "data",
    "number": "number", "scalar": "number", "constant": "number", "fixed": "number",
    "real": "number",
}  # fmt: skip
FACTS = {"idempotent": ["{0}*{0} = {0}"], "orthogonal": ["{0}'*{0} = I", "{0}*{0}' = I"]}
DESCRIBES = re.compile(r"([^=<>]+?)(?::|∈|\\in\b| is | are )([^=]*)")
REALS = r"(?:\\mathbb ?\{?R\}?|ℝ|\bR\b)"
TRAITS: tuple[Trait, ...] = ("diagonal", "symmetric", "positive", "nonnegative", "noise")
SIZE = r"\(?(\d+|[A-Za-z](?: ?[-+] ?\d)?)\)?"
SHAPE = re.compile(rf"(?<![A-Za-z]){SIZE} ?(?:[×x*]|\\times|by) ?{SIZE}(?![A-Za-z])")
COMPARISON = re.compile(r"(>=|<=|!=|[<>≥≤≠]|\\[gln]eq?\b)")


@dataclass(frozen=True)
class Definition:
    """`left` is a name such as E or r[i], or a call such as h(x)."""

    left: Node
    body: Node
    is_usual: bool = False  # the writer did not give it, so it has to be said that it was assumed

    @property
    def name(self) -> Node:
        return self.left.args[0] if self.left.kind == "call" else self.left

    @property
    def parameters(self) -> tuple[Node, ...]:
        return self.left.args[1:] if self.left.kind == "call" else ()

    @property
    def equation(self) -> Node:
        return Node("equals", (self.left, self.body))


@dataclass(frozen=True)
class Declared:
    """What "W: m×m symmetric" says about W."""

    words: frozenset[str] = frozenset()
    shape: Shape | None = None

    @property
    def role(self) -> str:
        words = self.words | {"matrix"} if self.shape else self.words
        return next((role for word, role in ROLES.items() if word in words), "")

    @property
    def trait(self) -> Trait:
        return next((trait for trait in TRAITS if trait in self.words), "")

    def __or__(self, other: "Declared") -> "Declared":
        return Declared(self.words | other.words, self.shape or other.shape)


@dataclass(frozen=True)
class Passage:
    """Some lines of maths, with all that `where` says about them."""

    lines: tuple[Node, ...]
    definitions: dict[Key, Definition] = field(default_factory=dict)
    declared: dict[Key, Declared] = field(default_factory=dict)
    facts: tuple[Node, ...] = ()  # equations
    bounds: tuple[tuple[str, Node], ...] = ()  # such as ("positive", 1 - p)
    opens_with_a_definition: bool = False  # the first line is among the definitions too

    @property
    def trees(self) -> list[Node]:
        bodies = (definition.body for definition in self.definitions.values())
        return [*self.lines, *bodies, *self.facts, *(gap for _kind, gap in self.bounds)]

    def said(self, used: Key) -> Declared:
        """What is declared about a name. What is said of z is said of z[i] too."""
        return self.declared.get(used) or self.declared.get((used[0], 0)) or Declared()

    def declares(self, used: Key) -> bool:
        return used in self.declared or (used[0], 0) in self.declared

    def explains(self, used: Key) -> bool:
        return used in self.definitions or self.declares(used)

    def defining(self, more: dict[Key, Definition]) -> "Passage":
        return replace(self, definitions=self.definitions | more)

    def mapped(self, change: Callable[[Node], Node]) -> "Passage":
        return replace(
            self,
            lines=tuple(map(change, self.lines)),
            definitions={k: replace(d, body=change(d.body)) for k, d in self.definitions.items()},
            facts=tuple(map(change, self.facts)),
            bounds=tuple((kind, change(gap)) for kind, gap in self.bounds),
        )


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


def own_words(said: list[str]) -> frozenset[str]:
    """The words that are given a meaning, such as XtX, which would otherwise be split."""
    words = set()
    for statement in said:
        head = re.match(
            r"([^=:]*?)(?::(?!=)|∈| is | are )|(\w+)(?:\[.*?\]|\(.*?\))? *:?=(?! *[0I]$)", statement
        )
        for text in (head[1] or head[2] or "").split(",") if head else ():  # MX = 0 is a fact
            word = re.split(r"[_\[(]", text.strip().lstrip("\\"))[0].replace("Σ", "Sigma")
            if re.fullmatch("[A-Za-z]+", word):
                node = parse(word, Notation())
                words |= {word} if node.kind != "name" or node.text == word else set()
    return frozenset(words)


def parsed(texts: list[str], said: list[str], notation: Notation) -> Passage:
    definitions, declared = dict[Key, Definition](), dict[Key, Declared]()
    facts, bounds = list[Node](), list[tuple[str, Node]]()
    for statement in said:
        if found := DESCRIBES.fullmatch(statement.strip("$")):
            description = _description(found[2], statement)
            for node in _names(found[1], notation):
                declared[key(node)] = description | declared.get(key(node), Declared())
                bounds += [("invertible", node)] * ("invertible" in description.words)
                known = (fact for word in sorted(description.words) for fact in FACTS.get(word, ()))
                facts += [parse(fact.format(node.text), notation) for fact in known]
        elif COMPARISON.search(statement):
            bounds += _comparisons(statement, notation)
        elif not (each := definition(statement, notation)):
            facts.append(parse(statement, notation))
        elif definitions.setdefault(key(each.name), each) is not each:
            raise Unclear(_("{name} is defined twice. Keep one.").format(name=plain(each.name)))
    lines = tuple(parse(text, notation) for text in texts)
    return Passage(lines, definitions, declared, tuple(facts), tuple(bounds))


def definition(statement: str, notation: Notation) -> Definition | None:
    """What an equation defines. It may only be a fact, such as sum(d[i]) = 0 or x[1] = 2."""
    node = parse(statement, replace(notation, functions=None))
    if node.kind != "equals":
        message = _(
            'In where, write a definition such as "J = E/m", or say what a letter is, as in '
            '"W: m×m". I was given {text}.'
        )
        raise Unclear(message.format(text=statement))
    left, body = node.args[0], parse(statement, notation).args[1]
    is_log = left.kind == "log"
    if is_log:  # log L = … says what the likelihood is
        left, body = left.args[0].bare, Node("exp", (body,))
    if left == Node("pow", (name("chi"), TWO)):  # and χ² = … what χ is
        left, body = left.args[0], Node("sqrt", (body,))
    head, *parameters = left.args if left.kind == "call" else [left]
    if any(part.kind != "name" for part in (head, *parameters)) or left.text.startswith("'"):
        return None
    if head.find("number") or (is_log and spelling(head.text).letter not in ("L", "p", "P", "f")):
        return None
    # In f(x_i) = w*x_i + b, the x_i only holds a place.
    holders = {part: name(f"{part.text}_of") for part in parameters if part.args}
    return Definition(left.swapped(holders), body.swapped(holders))


def _names(text: str, notation: Notation) -> Iterator[Node]:
    for piece in re.split(r",(?![^{(\[]*[})\]])", text):
        node = parse(piece, replace(notation, functions=None))
        node = node.args[0] if node.kind == "call" else node
        if node.kind not in ("name", "counter"):
            raise Unclear(_("I expected one name here."), node.place)
        yield node


def _description(text: str, statement: str) -> Declared:
    text = re.sub(rf"{REALS} ?\^ ?\{{?{SIZE}\}}? *$", r"\1×1", text)
    text = re.sub(REALS, "real", text)
    found = SHAPE.search(text)
    typed = re.findall(r"\w+", SHAPE.sub(" ", text).lower().replace("non-", "non"))
    words = [word if word in ROLES else word.removesuffix("s") for word in typed]
    for word in words:
        if word not in (*ROLES, *TRAITS, "a", "an", "and", "any"):
            message = _(
                "I do not know what {word} says about a letter. I know a shape such as m×m, and "
                "these words: {words}."
            )
            known = "number, data, count, function, vector, matrix, symmetric, positive, noise"
            place = (statement, max(statement.lower().rfind(word), 0))
            raise Unclear(message.format(word=word, words=known), place)
    shape = (found[1].replace(" ", ""), found[2].replace(" ", "")) if found else None
    return Declared(frozenset(words), shape)


def _comparisons(statement: str, notation: Notation) -> Iterator[tuple[str, Node]]:
    """0 < p < 1 says that p and 1 − p are positive."""
    pieces = COMPARISON.split(statement)
    sides = [parse(side, notation) for side in pieces[::2]]
    for left, sign, right in zip(sides, pieces[1::2], sides[1:], strict=False):
        small, big = (left, right) if re.search("[<≤l]", sign) else (right, left)
        kind = "nonzero" if re.search("[!≠n]", sign) else "nonnegative"
        gap = big if small.is_zero else Node("sub", (big, small))
        yield "positive" if sign in "<>" else kind, gap
