"""Writing a passage out in full, until no definition, mean, derivative or expect is left."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import count, islice

from linreg_helpers.algebra.expanding import averages, calls, derivatives, operators
from linreg_helpers.algebra.expanding.lines import Expansion, Line, Proviso, Scope
from linreg_helpers.algebra.expanding.operations import make, product
from linreg_helpers.algebra.glossary import questions
from linreg_helpers.algebra.glossary.meanings import HERE, Glossary, Meaning
from linreg_helpers.algebra.glossary.shapes import likeliest_first
from linreg_helpers.algebra.limits import Unclear, keep_time
from linreg_helpers.algebra.notation.declarations import Definition, Key, key
from linreg_helpers.algebra.notation.typesetting import plain
from linreg_helpers.algebra.sizes import COLUMNS, POINTS, Misfit, Sizes
from linreg_helpers.algebra.tree import SCALAR, TWO, ZERO, Kind, Node, name, whole_value
from linreg_helpers.language import _

MAX_READINGS = 150
NEEDS = {"div": "nonzero", "log": "positive", "sqrt": "nonnegative", "inv": "invertible"}
# Under a ∂, corners have to be avoided too.
SLOPE_NEEDS = NEEDS | {"sqrt": "positive", "abs": "nonzero", "prod": "nonzero", "det": "invertible"}


def expand(glossary: Glossary) -> Expansion:
    """The passage written out, with as few letters taken for columns as make the shapes fit."""
    readings, misfits = [dict[Key, int]()], list[Misfit]()
    for rungs in islice(readings, MAX_READINGS):  # the list grows as we go
        try:
            return Writer(glossary.at(rungs)).passage()
        except Misfit as misfit:
            misfits.append(misfit)
            for used in sorted(set(misfit.involved or ()), key=likeliest_first):
                higher = rungs | {used: rungs.get(used, 0) + 1}
                if higher[used] < len(glossary.ladder(used)) and higher not in readings:
                    readings.append(higher)
    raise questions.misread(max(misfits, key=lambda misfit: misfit.telling))


class Writer:
    """Writes out one reading of a passage. It takes every meaning from the glossary."""

    def __init__(self, glossary: Glossary) -> None:
        self.glossary, self.fresh = glossary, count()
        self.sizes = Sizes(glossary.survey.texts - {"m" * glossary.matrices})
        self.open_sizes: list[str] = []  # those of sums with no limits, and of free indices
        self.line = Line(ZERO)
        self.met: list[Key] = []  # every name looked up, in order
        self.known: dict[tuple[Node, Scope], tuple[Node, set[Key]]] = {}
        self.entries: dict[Node, tuple[Node, Node]] = {}  # θⱼ: θ, and which way θ moves with it
        self.outside: dict[int, Scope] = {}  # the scope around each derivative
        self.released: dict[int, dict[Node, Node]] = {}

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
        self.line, start = Line(typed), len(self.met)
        self.known.clear()  # so that each line notes its own provisos
        self.line.meaning = self.write(typed, Scope())
        met = self.met[start:]
        self.line.unknowns = {used for used in met if self.glossary.meaning(used).role == "unknown"}
        return self.line

    def compare(self, lines: list[Line]) -> None:
        """An expression has to have the shape of what stands before it."""
        for above, line in zip(lines, lines[1:], strict=False):
            if line.typed.kind != "equals":
                before = above.meaning.args[1] if above.typed.kind == "equals" else above.meaning
                with self.blaming(line.typed, 0):
                    self.apply("equals", [before, line.meaning])

    @contextmanager
    def blaming(self, typed: Node, start: int) -> Iterator[None]:
        """If shapes do not fit, point at this part, and at the names met since `start`."""
        try:
            yield
        except Misfit as misfit:
            if misfit.involved is not None:
                raise
            pointed = Misfit(misfit.doubt, typed.place)
            pointed.involved, pointed.telling = self.met[start:], misfit.telling
            raise pointed from None

    def write(self, node: Node, scope: Scope) -> Node:
        keep_time()
        with self.blaming(node, len(self.met)):
            result = self._write(node, scope)
        if not scope.held and not scope.arguments and node.place and node.kind != "equals":
            shortest = self.line.parts.get(result, node)
            self.line.parts[result] = (node if node.size < shortest.size else shortest).bare
        return result

    def _write(self, node: Node, scope: Scope) -> Node:
        match node.kind:
            case "number" if node.look and not node.is_zero:  # a bold 1
                return self.entrywise(lambda: node, self.open_size())
            case "number" | "count":
                return node
            case "identity":
                size = node.over or self.open_size()
                return Node("identity", shape=(size, size))
            case "counter":
                letter = "i" if node == HERE else node.text
                free = Node("counter", text=letter, over=self.open_size(f"?{letter} runs"))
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
            case "pow" if node.args[0].kind == "norm" and node.args[0].text != "1":
                if node.args[1].bare == TWO:
                    order = node.args[0].text.removeprefix("2") + "²"
                    return operators.operate(self, node.args[0].but(text=order), scope)
        return operators.operate(self, node, scope)

    def size(self) -> str:
        return f"?{next(self.fresh)}"

    def open_size(self, size: str = "") -> str:
        """A size that will be the number of points, unless something shows it to be another."""
        self.open_sizes.append(size or self.size())
        return self.open_sizes[-1]

    def counter(self, size: str) -> Node:
        return Node("counter", text=f"#{next(self.fresh)}", over=size)

    def take_in(self, meaning: Meaning) -> None:
        self.line.notes += [meaning.note] if meaning.note else []
        self.line.questions += [meaning.question] if meaning.question else []

    # Names

    def look_up(self, node: Node, indices: list[Node], scope: Scope) -> Node:
        if any(index.is_zero for index in indices):  # x[0] is no point of the data
            node, indices = name(f"{node.text}_0"), indices[1:]
        used = (node.text, len(indices))
        if derivative := dict(scope.held).get(used):
            value = self.look_up(node, indices, self.outside[derivative])
            held = Node("name", tuple(indices), f"{node.text}°{derivative}", value.shape)
            self.released[derivative][held] = value
            return held
        for given in reversed(scope.arguments):
            if used == (given.parameter, 0):
                self.met += given.met
                return given.value
            if given.point and calls.is_part_of(node, given.parameter):
                return self.look_up(node, [*given.point, *indices], replace(scope, arguments=()))
        self.met.append(used)
        self.take_in(meaning := self.glossary.meaning(used))
        bare = used in (("x", 0), ("y", 0)) and meaning.shape == SCALAR
        if scope.setting == "data" and bare and not self.glossary.passage.explains(used):
            raise questions.each(node)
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
        own = tuple((mine.text, index) for mine, index in zip(left.args, indices, strict=True))
        stray = {counter.text for counter in definition.body.counters} - {HERE.text, *dict(own)}
        if stray and indices and not definition.parameters:
            message = _("The definition of {name} has a {letter} that its left side does not have.")
            raise Unclear(message.format(name=plain(left), letter=min(stray)))
        here = (
            indices[:1] or [value for letter, value in scope.counters if letter == HERE.text][-1:]
        )
        around = tuple((letter, value) for letter, value in scope.counters if letter in stray)
        setting = "plain" if indices else scope.setting
        inner = replace(scope, counters=around + own, opened=(*scope.opened, used), setting=setting)
        placed = replace(
            inner, counters=inner.counters + tuple((HERE.text, index) for index in here)
        )
        for where in (inner, placed):  # most definitions are the same at every point
            if (left, where) in self.known and (where is placed or here):
                value, met = self.known[left, where]
                self.met += met
                return value
        start = len(self.met)
        value = self.write(definition.body, placed)
        same_everywhere = here and here[0].kind == "counter" and here[0] not in value.counters
        self.known[left, inner if same_everywhere else placed] = value, set(self.met[start:])
        return value

    def part(self, whole: Node, indices: list[Node], scope: Scope) -> Node:
        inner = replace(scope, counters=((HERE.text, indices[0]),), setting="plain")
        value = self.write(whole, inner)
        return value if value.shape == SCALAR and len(indices) == 1 else self.entry(value, indices)

    def entry(self, whole: Node, indices: list[Node]) -> Node:
        """An entry of a column or a matrix. With one index, a matrix gives a row, stood upright."""
        units = []
        for index, size in zip(indices, whole.shape, strict=False):
            if size == "1":
                raise Misfit(operators.not_a_matrix())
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
        k = self.counter(self.open_size(size))
        entries = [arg if arg.shape == SCALAR else self.entry(arg, [k]) for arg in columns]
        return make("sum", make("mul", make("unit", k), rule(*entries)), k)

    def scalar(self, node: Node, args: list[Node], scope: Scope) -> Node:
        """An operation that needs no special reading, and its proviso."""
        result = self.apply(node.kind, args)
        need = (SLOPE_NEEDS if scope.sloped else NEEDS).get(node.kind)
        if node.kind == "pow":
            need = _needed_of_a_base(args[1])
        if need:
            self.need(need, node.args[node.kind == "div"], args[node.kind == "div"], scope)
        return result

    def need(self, kind: str, typed: Node, meaning: Node, scope: Scope) -> None:
        if not scope.held:
            swaps = {name(given.parameter): given.typed for given in scope.arguments}
            self.line.provisos.append(Proviso(kind, typed.swapped(swaps).bare, meaning))


def _needed_of_a_base(power: Node) -> str | None:
    """Only what is positive has every power, and only what is not zero has every whole one."""
    for part in power.parts:
        is_whole = part.kind in ("add", "sub", "mul", "neg", "count", "counter")
        if not (is_whole or part.trait == "whole" or whole_value(part) is not None):
            return "positive"
    return "nonzero" if power.find("sub", "neg") else None
