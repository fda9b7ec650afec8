"""Writing a passage out in full, until no definition, mean, derivative or expect is left."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from itertools import count

from linreg_helpers.algebra.expanding import averages, calls, derivatives, operations, operators
from linreg_helpers.algebra.expanding.lines import Expansion, Line, Proviso, Scope
from linreg_helpers.algebra.expanding.operations import make, product
from linreg_helpers.algebra.glossary import questions
from linreg_helpers.algebra.glossary.meanings import HERE, Glossary, Level
from linreg_helpers.algebra.limits import Unclear
from linreg_helpers.algebra.notation.declarations import Definition, Key, key
from linreg_helpers.algebra.notation.names import spelling
from linreg_helpers.algebra.notation.typesetting import plain
from linreg_helpers.algebra.sizes import COLUMNS, POINTS, Misfit, Sizes
from linreg_helpers.algebra.tree import (
    ONE,
    SCALAR,
    TWO,
    ZERO,
    Kind,
    Node,
    name,
    whole_value,
)
from linreg_helpers.language import _

MAX_READINGS = 150
NEEDS = {"div": "nonzero", "log": "positive", "sqrt": "nonnegative", "inv": "invertible"}
# Under a ∂, corners have to be avoided too.
SLOPE_NEEDS = NEEDS | {"sqrt": "positive", "abs": "nonzero", "prod": "nonzero", "det": "invertible"}


def expand(glossary: Glossary, level: Level) -> Expansion:
    """The passage written out, with as few letters taken for columns as make the shapes fit."""
    waiting, seen, misfits = deque([dict[Key, int]()]), set(), list[Misfit]()
    while waiting and len(misfits) < MAX_READINGS:
        reading = glossary.at(level, waiting.popleft())
        try:
            return Writer(reading).passage()
        except Misfit as misfit:
            misfits.append(misfit)
            for used in reading.to_try(misfit.involved or []):
                rungs = reading.rungs | {used: reading.rungs.get(used, 0) + 1}
                waiting += [rungs] * (frozenset(rungs.items()) not in seen)
                seen.add(frozenset(rungs.items()))
    hint = _('If I have misread a letter, say what it is, as in where="c: number" or "W: m×m".')
    raise Unclear(f"{max(misfits, key=lambda misfit: misfit.telling)}\n{hint}")


class Writer:
    """Writes out one reading of a passage. It takes every meaning from the glossary."""

    def __init__(self, glossary: Glossary) -> None:
        self.glossary, self.fresh = glossary, count()
        texts = {text for text, _count in glossary.survey.settings}
        self.sizes = Sizes(texts - {"m"} if glossary.matrices else texts)
        self.open_sizes: list[str] = []  # those of sums with no limits, and of free indices
        self.line = Line(ZERO)
        self.met: list[Key] = []  # every name looked up, in order
        self.known: dict[tuple[Node, Scope], tuple[Node, list[Key]]] = {}
        self.entries: dict[Node, tuple[Node, Node]] = {}  # θⱼ: θ, and which way θ moves with it
        self.outside: dict[int, Scope] = {}  # the scope around each derivative
        self.released: dict[int, dict[Node, Node]] = {}
        self.frozen: dict[tuple[Node, ...], str] = {}  # the arguments of φ(x), which is one column

    def passage(self) -> Expansion:
        glossary, sizes = self.glossary, self.sizes
        if glossary.counts.design:
            list(map(sizes.join, (POINTS, COLUMNS), glossary.counts.design))
        elif glossary.counts.points in ("m", "N") or glossary.counts.letters:
            sizes.join(POINTS, glossary.counts.points)
        lines = [self.whole(typed) for typed in (*glossary.passage.lines, *glossary.passage.facts)]
        for kind, gap in glossary.passage.bounds:
            lines.append(bound := self.whole(gap))
            bound.provisos.append(Proviso(kind, gap, bound.meaning))
            bound.meaning = make("equals", ZERO, ZERO)
        self.compare(lines[: len(glossary.passage.lines)])
        sizes.join(POINTS, glossary.counts.points or POINTS)
        for size in self.open_sizes:
            sizes.join(size, POINTS)
        for line in lines:
            line.meaning = sizes.settled(line.meaning)
            line.provisos = [replace(p, meaning=sizes.settled(p.meaning)) for p in line.provisos]
            if line.typed.kind == "equals":
                line.parts = {sizes.settled(part): typed for part, typed in line.parts.items()}
        return Expansion(lines[: len(glossary.passage.lines)], lines[len(glossary.passage.lines) :])

    def whole(self, typed: Node) -> Line:
        self.line, sides, start = Line(typed), [], len(self.met)
        self.known.clear()  # so that each line notes its own provisos
        for side in typed.args if typed.kind == "equals" else [typed]:
            sides.append(self.write(side, Scope()))
        self.line.meaning = self.equate(sides, typed, start) if sides[1:] else sides[0]
        self.line.unknowns = {
            k for k in self.met[start:] if self.glossary.meaning(k).role == "unknown"
        }
        return self.line

    def compare(self, lines: list[Line]) -> None:
        """An expression has to have the shape of what stands before it."""
        for above, line in zip(lines, lines[1:], strict=False):
            if line.typed.kind != "equals":
                before = above.meaning.args[1] if above.typed.kind == "equals" else above.meaning
                self.equate([before, line.meaning], line.typed, 0)

    def equate(self, sides: list[Node], typed: Node, start: int) -> Node:
        try:
            return self.apply("equals", sides)
        except Misfit as misfit:
            raise self.blamed(misfit, typed, self.met[start:]) from None

    def blamed(self, misfit: Misfit, typed: Node, involved: list[Key]) -> Misfit:
        pointed = Misfit(str(misfit), typed.place)
        pointed.involved, pointed.telling = involved, misfit.telling
        return pointed

    def write(self, node: Node, scope: Scope) -> Node:
        start = len(self.met)
        try:
            result = self._write(node, scope)
        except Misfit as misfit:
            if misfit.involved is None:
                raise self.blamed(misfit, node, self.met[start:]) from None
            raise
        if not scope.held and not scope.arguments and node.place:
            self.line.parts[result] = min(
                self.line.parts.get(result, node), node, key=lambda n: n.size
            ).bare
        return result

    def _write(self, node: Node, scope: Scope) -> Node:
        match node.kind:
            case "number" if node.look and not node.is_zero:  # a bold 1
                return self.entrywise(lambda: node, self.size())
            case "number" | "count":
                return node
            case "identity":
                size = node.over or self.size()
                return Node("identity", shape=(size, size))
            case "counter":
                letter = "i" if node == HERE else node.text
                self.open_sizes.append(f"?{letter} runs")
                free = Node("counter", text=letter, over=f"?{letter} runs")
                return dict(scope.counters).get(node.text, free)
            case "group":
                return self.write(node.args[0], scope)
            case "name":
                return self.look_up(node, [self.write(index, scope) for index in node.args], scope)
            case "at":
                return self.part(node.args[0], [self.write(i, scope) for i in node.args[1:]], scope)
            case "call":
                return calls.call(self, node, scope)
            case "sum" | "prod" | "mean":
                return averages.repeat(self, node, scope)
            case "var" | "cov":
                return averages.spread(self, node, scope)
            case "expect":
                return averages.expect(self, node, scope)
            case "diff":
                return derivatives.derivative(self, node, scope)
            case "transpose" if node.args[0] == ONE:
                return make("transpose", self.entrywise(lambda: ONE, self.size()))
            case "pow" if node.args[0].kind == "norm" and node.args[0].text != "1":
                if node.args[1].bare == TWO:
                    return operators.operate(self, replace(node.args[0], text="²"), scope)
        return operators.operate(self, node, scope)

    def size(self) -> str:
        return f"?{next(self.fresh)}"

    def counter(self, size: str) -> Node:
        return Node("counter", text=f"#{next(self.fresh)}", over=size)

    def ask(self, question: str) -> None:
        self.line.questions += [question] * bool(question)

    # Names

    def look_up(self, node: Node, indices: list[Node], scope: Scope) -> Node:
        if any(
            (whole_value(index) or 0) < 1 and index.kind in ("number", "neg") for index in indices
        ):
            label = ",".join(map(plain, indices))  # x[0] is no point of the data
            node, indices = name(str(spelling(node.text)._replace(label=label))), []
        used = (node.text, len(indices))
        if derivative := dict(scope.held).get(used):
            value = self.look_up(node, indices, self.outside[derivative])
            held = Node("name", tuple(indices), f"{node.text}°{derivative}", value.shape)
            self.released[derivative][held] = value
            return held
        letter, accent, label = spelling(node.text)
        for given in reversed(scope.arguments):
            is_part = letter == given.parameter and not accent and (label.isdigit() or indices)
            self.met += given.met if is_part or used == (given.parameter, 0) else ()
            if used == (given.parameter, 0):
                return given.value
            if is_part and given.typed.text == letter:  # in h(x[i]), x_1 is x_1[i]
                return self.look_up(node, [*given.indices, *indices], replace(scope, arguments=()))
            if is_part and indices and not label:
                return self.entry(given.value, indices)
            if is_part:
                raise Unclear(questions.formula(node))
        self.met.append(used)
        meaning = self.glossary.meaning(used)
        self.line.notes += [meaning.note] if meaning.note else []
        self.ask(meaning.question)
        told = meaning.role == "defined" or used in self.glossary.passage.declared
        bare = used in (("x", 0), ("y", 0)) and meaning.shape == SCALAR
        if scope.setting == "data" and bare and not told:
            message = _(
                "Inside a sum, write {name}[i]: each point has its own {name}. If it is one "
                'number, add where="{name}: number".'
            )
            raise Unclear(message.format(name=node.text), node.place)
        if meaning.definition:
            return self.opened(meaning.definition, indices, scope)
        for slot, index in enumerate(indices):
            self.runs_over(index, f"?{node.text} slot {slot}", node)
        return Node("name", tuple(indices), node.text, meaning.shape, trait=meaning.trait)

    def runs_over(self, index: Node, size: str, node: Node) -> None:
        if index.over and not self.sizes.join(index.over, size):
            message = _("{name} is counted in two ways here. Use one count for it.")
            raise Misfit(message.format(name=node.text))

    def opened(self, definition: Definition, indices: list[Node], scope: Scope) -> Node:
        left, used = definition.name, key(definition.name)
        if used in scope.opened:
            message = _(
                "The definition of {name} leads back to itself. Give the new value a new name."
            )
            raise Unclear(message.format(name=left.text))
        if any(mine.kind != "counter" for mine in left.args):
            raise Unclear(_("I expected a letter to count with, such as i."), left.place)
        own = tuple((mine.text, index) for mine, index in zip(left.args, indices, strict=True))
        stray = {counter.text for counter in definition.body.counters} - {"·", *dict(own)}
        if stray and indices and not definition.parameters:
            message = _("The definition of {name} has a {letter} that its left side does not have.")
            raise Unclear(message.format(name=plain(left), letter=min(stray)))
        here = indices[:1] or [value for letter, value in scope.counters if letter == "·"][-1:]
        around = tuple((letter, value) for letter, value in scope.counters if letter in stray)
        setting = "plain" if indices else scope.setting
        inner = replace(scope, counters=around + own, opened=(*scope.opened, used), setting=setting)
        placed = replace(inner, counters=inner.counters + tuple(("·", index) for index in here))
        for where in (inner, placed):  # most definitions are the same at every point
            if (left, where) in self.known and (where is placed or here):
                value, met = self.known[left, where]
                self.met += met
                return value
        start = len(self.met)
        value = self.write(definition.body, placed)
        same_everywhere = here and here[0].kind == "counter" and here[0] not in value.counters
        self.known[left, inner if same_everywhere else placed] = (
            value,
            list(dict.fromkeys(self.met[start:])),
        )
        return value

    def part(self, whole: Node, indices: list[Node], scope: Scope) -> Node:
        inner = replace(scope, counters=(("·", indices[0]),), setting="plain")
        value = self.write(whole, inner)
        return value if value.shape == SCALAR and len(indices) == 1 else self.entry(value, indices)

    def entry(self, whole: Node, indices: list[Node]) -> Node:
        """An entry of a column or a matrix. With one index, a matrix gives a row, stood upright."""
        units = []
        for index, size in zip(indices, whole.shape, strict=False):
            if size == "1":
                raise Misfit(
                    _("This needs a column or a matrix, and it was given a single number.")
                )
            if index.args:
                operations.same_point(index, index)
            self.runs_over(index, size, whole)
            units.append(Node("unit", (index,), shape=(size, "1")))
        picked = product(make("transpose", units[0]), whole, *units[1:])
        self.entries[picked] = whole, product(units[0], *(make("transpose", u) for u in units[1:]))
        return picked if picked.shape == SCALAR else make("transpose", picked)

    # Operations

    def apply(self, kind: Kind, args: list[Node]) -> Node:
        if not (kind in ("add", "sub", "equals") and ZERO in args):  # a 0 fits any shape
            self.sizes.check(kind, args[0].shape, args[-1].shape)
        return make(kind, *args)

    def entrywise(self, rule: Callable[..., Node], size: str, *columns: Node) -> Node:
        """The column whose entries come from those of other columns, or from single numbers."""
        k = self.counter(size)
        self.open_sizes.append(size)
        entries = [arg if arg.shape == SCALAR else self.entry(arg, [k]) for arg in columns]
        return make("sum", make("mul", make("unit", k), rule(*entries)), k)

    def scalar(self, node: Node, args: list[Node], scope: Scope) -> Node:
        """An operation that needs no special reading, and its proviso."""
        result = self.apply(node.kind, args)
        need = (SLOPE_NEEDS if scope.sloped else NEEDS).get(node.kind)
        if node.kind == "pow":
            parts = list(args[1].walk())
            whole = all(
                part.kind in ("add", "sub", "mul", "neg", "count", "counter")
                or part.trait == "whole"
                or whole_value(part) is not None
                for part in parts
            )
            may_be_negative = any(part.kind in ("sub", "neg") for part in parts)
            need = "positive" if not whole else "nonzero" if may_be_negative else None
        if need:
            self.need(need, node.args[node.kind == "div"], args[node.kind == "div"], scope)
        return result

    def need(self, kind: str, typed: Node, meaning: Node, scope: Scope) -> None:
        if not scope.held:
            swaps = {name(given.parameter): given.typed for given in scope.arguments}
            self.line.provisos.append(Proviso(kind, typed.swapped(swaps).bare, meaning))
