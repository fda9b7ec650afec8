"""How a passage uses each name: the evidence from which glossary.py decides what it means."""

from collections import defaultdict
from functools import cached_property
from typing import Literal

from linreg_helpers.algebra.notation.declarations import Definition, Key, Passage, key
from linreg_helpers.algebra.notation.names import spelling
from linreg_helpers.algebra.tree import OVER_POINTS, Node, factors

# Outside every sum; in a sum with no index, as in Σxy; or in a sum that has one.
Setting = Literal["outside", "plain", "indexed"]


class Survey:
    """Covers the lines and the facts, and each definition that they reach."""

    def __init__(self, passage: Passage) -> None:
        self.definitions = passage.definitions
        self.parts: list[Node] = []
        self.settings: dict[Key, set[Setting]] = defaultdict(set)
        self.first_use: dict[Key, Node] = {}
        self.calls: dict[Key, list[Node]] = defaultdict(list)
        self._opened: set[tuple[Key, Setting]] = set()
        for tree in (*passage.lines, *passage.facts, *(gap for _kind, gap in passage.bounds)):
            self._visit(tree, "outside", ())
        self.settings, self.calls = dict(self.settings), dict(self.calls)
        heads = (part.args[0] if part.kind == "call" else part for part in self.parts)
        self.bold = {key(part) for part in heads if is_bold(part)}

    def _visit(self, node: Node, setting: Setting, parameters: tuple[Node, ...]) -> None:
        self.parts.append(node)
        inside = node.args
        if node.kind in OVER_POINTS:
            setting, inside = "plain" if is_plain(node) else "indexed", bodies(node)
        elif node.kind == "call":
            self.calls[key(node.args[0])].append(node)
            self._open(key(node.args[0]), setting)
            inside = node.args[1:]
        elif node.kind == "name" and node not in parameters:
            self.settings[key(node)].add(setting)
            self.first_use.setdefault(key(node), node)
            own, (letter, _accent, label) = key(node) in self.definitions, spelling(node.text)
            self._open((letter, 1), "indexed", only_if=label.isdigit() and not own)
            self._open(key(node), setting)
            self._open((node.text, 1 - min(len(node.args), 1)), "plain", only_if=not own)
        for part in inside:
            self._visit(part, setting, parameters)

    def _open(self, name: Key, setting: Setting, only_if: bool = True) -> None:
        if only_if and name in self.definitions and (name, setting) not in self._opened:
            self._opened.add((name, setting))
            definition = self.definitions[name]
            self._visit(definition.body, setting, definition.parameters)

    @property
    def definitions_used(self) -> list[Definition]:
        opened = {name for name, _setting in self._opened}
        return [definition for name, definition in self.definitions.items() if name in opened]

    def find(self, *kinds: str) -> list[Node]:
        return [part for part in self.parts if part.kind in kinds]

    def uses(self, text: str, indices: int = 0) -> bool:
        return (text, indices) in self.settings

    @cached_property
    def variables(self) -> list[Node]:
        """Every name that something is differentiated by."""
        below = (variable for part in self.find("diff") for variable in part.args[1:])
        return [name for variable in below for name in variable.find("name")]

    @cached_property
    def neighbours(self) -> list[tuple[Node, Node]]:
        """Each two factors that stand side by side."""
        pairs = (product.args for product in self.find("mul"))
        return [(factors(left)[-1].bare, right.bare) for left, right in pairs]

    def behind(self, formula: Node) -> "Survey":
        """The survey of one formula, and of the definitions behind it."""
        return Survey(Passage((formula,), self.definitions))


def bodies(node: Node) -> tuple[Node, ...]:
    """What a sum, mean or covariance runs over, without its limits."""
    return node.args if node.kind == "cov" else node.args[:1]


def is_bold(node: Node) -> bool:
    return "\\mathbf" in node.look or "\\vec" in node.look


def is_plain(node: Node) -> bool:
    return all(counter.text != node.text for body in bodies(node) for counter in body.counters)


def letters_in(*trees: Node) -> set[str]:
    return {spelling(part.text).letter for tree in trees for part in tree.find("name")}
