"""How a passage uses each name: the evidence from which the glossary decides what it means."""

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
        self.passage = passage
        self.settings: dict[Key, set[Setting]] = {}
        self.first_use: dict[Key, Node] = {}
        self.calls: dict[Key, list[Node]] = {}
        self.bold: set[Key] = set()
        self._by_kind: dict[str, list[Node]] = defaultdict(list)
        self._opened: dict[Key, set[Setting]] = {}
        for tree in (*passage.lines, *passage.facts, *(gap for _kind, gap in passage.bounds)):
            self._visit(tree, "outside", ())

    def _visit(self, node: Node, setting: Setting, parameters: tuple[Node, ...]) -> None:
        self._by_kind[node.kind].append(node)
        inside, head = node.args, node.args[0] if node.kind == "call" else node
        if "\\mathbf" in head.look or "\\vec" in head.look:
            self.bold.add(key(head))
        if node.kind in OVER_POINTS:
            setting, inside = "plain" if is_plain(node) else "indexed", bodies(node)
        elif node.kind == "call":
            self.calls.setdefault(key(head), []).append(node)
            self._open(key(head), setting)
            inside = node.args[1:]
        elif node.kind == "name" and node not in parameters:
            self.settings.setdefault(key(node), set()).add(setting)
            self.first_use.setdefault(key(node), node)
            self._follow(node, setting)
        for part in inside:
            self._visit(part, setting, parameters)

    def _follow(self, node: Node, setting: Setting) -> None:
        """With no definition of its own, r[i] may have r's, and r_1 or the r of Σr r[i]'s."""
        letter, _accent, label = spelling(node.text)
        if key(node) in self.passage.definitions:
            self._open(key(node), setting)
        elif node.args:
            self._open((node.text, 0), "plain")
        elif label.isdigit() or setting == "plain" or node.text != "r":
            self._open((letter if label.isdigit() else node.text, 1), "plain")

    def _open(self, used: Key, setting: Setting) -> None:
        definition = self.passage.definitions.get(used)
        if definition and setting not in self._opened.setdefault(used, set()):
            self._opened[used].add(setting)
            self._visit(definition.body, setting, definition.parameters)

    @property
    def definitions_used(self) -> list[Definition]:
        return [each for used, each in self.passage.definitions.items() if used in self._opened]

    def find(self, *kinds: str) -> list[Node]:
        return [part for kind in kinds for part in self._by_kind[kind]]

    def uses(self, text: str, indices: int = 0) -> bool:
        return (text, indices) in self.settings

    @cached_property
    def texts(self) -> set[str]:
        return {text for text, _indices in self.settings}

    @cached_property
    def variables(self) -> set[str]:
        """Every name that something is differentiated by."""
        below = (variable for part in self.find("diff") for variable in part.args[1:])
        return {name.text for variable in below for name in variable.find("name")}

    @cached_property
    def neighbours(self) -> list[tuple[Node, Node]]:
        """Each two factors that stand side by side."""
        pairs = (product.args for product in self.find("mul"))
        return [(factors(left)[-1].bare, right.bare) for left, right in pairs]

    @cached_property
    def plain_bodies(self) -> list[Node]:
        """What is added up in each sum that has no index."""
        return [part.args[0].bare for part in self.find(*OVER_POINTS) if is_plain(part)]

    def behind(self, formula: Node) -> "Survey":
        """The survey of one formula, and of the definitions behind it."""
        return Survey(Passage((formula,), self.passage.definitions))


def bodies(node: Node) -> tuple[Node, ...]:
    """What a sum, mean or covariance runs over, without its limits."""
    return node.args if node.kind == "cov" else node.args[:1]


def is_plain(node: Node) -> bool:
    return all(counter.text != node.text for body in bodies(node) for counter in body.counters)


def letters_in(*trees: Node) -> set[str]:
    return {spelling(part.text).letter for tree in trees for part in tree.find("name")}
