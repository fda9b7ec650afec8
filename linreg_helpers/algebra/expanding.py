"""Writing a passage out in full, until no definition, mean, derivative or expect is left."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import count, cycle

from linreg_helpers.algebra import operations, questions
from linreg_helpers.algebra.declarations import Definition, Key, key
from linreg_helpers.algebra.glossary import HERE, Glossary, Level, Note
from linreg_helpers.algebra.limits import TooBig, Unclear
from linreg_helpers.algebra.names import spelling
from linreg_helpers.algebra.operations import make, product, row, total
from linreg_helpers.algebra.sizes import COLUMNS, POINTS, Misfit, Sizes, limit
from linreg_helpers.algebra.survey import is_plain, letters_in
from linreg_helpers.algebra.tree import (
    ONE, SCALAR, TWO, ZERO, Kind, Node, name, number, whole_value,
)  # fmt: skip
from linreg_helpers.algebra.typesetting import plain
from linreg_helpers.language import _

MAX_READINGS, MAX_TERMS = 150, 30
NEEDS = {"div": "nonzero", "log": "positive", "sqrt": "nonnegative", "inv": "invertible"}
# Under a ∂, corners have to be avoided too.
SLOPE_NEEDS = NEEDS | {"sqrt": "positive", "abs": "nonzero", "prod": "nonzero", "det": "invertible"}


@dataclass(frozen=True)
class Proviso:
    """Something that has to hold for a line to make sense, such as a divisor that is not zero."""

    kind: str  # "nonzero", "positive", "nonnegative" or "invertible"
    typed: Node
    meaning: Node


@dataclass
class Line:
    """A formula written out, with all that it takes for granted."""

    typed: Node
    meaning: Node = ZERO
    provisos: list[Proviso] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    questions: list[tuple[int, str]] = field(default_factory=list)  # each with its side of the =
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
    indices: tuple[Node, ...]  # the i of h(x[i])
    met: tuple[Key, ...]


@dataclass(frozen=True)
class Scope:
    """The place inside a formula that is being written out."""

    counters: tuple[tuple[str, Node], ...] = ()
    arguments: tuple[Argument, ...] = ()
    held: tuple[tuple[Key, int], ...] = ()  # what stands still, and for which derivative
    opened: tuple[Key, ...] = field(default=(), compare=False)  # the definitions that we are inside
    setting: str = ""  # in a sum: "plain" as in Σxy, or "data" as in Σxᵢyᵢ
    sloped: bool = False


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
        self.line, self.side = Line(ZERO), 0
        self.met: list[Key] = []  # every name looked up, in order
        self.known: dict[tuple[Node, Scope], tuple[Node, list[Key]]] = {}
        self.entries: dict[Node, tuple[Node, Node]] = {}  # θⱼ: θ, and which way θ moves with it
        self.outside: dict[int, Scope] = {}  # the scope around each derivative
        self.released: dict[int, dict[Node, Node]] = {}
        self.frozen: dict[tuple[Node, ...], str] = {}  # the arguments of φ(x), which is one column

    def passage(self) -> Expansion:
        glossary, sizes = self.glossary, self.sizes
        if glossary.design:
            list(map(sizes.join, (POINTS, COLUMNS), glossary.design))
        elif glossary.points in ("m", "N") or glossary.counts:
            sizes.join(POINTS, glossary.points)
        lines = [self.whole(typed) for typed in (*glossary.passage.lines, *glossary.passage.facts)]
        for kind, gap in glossary.passage.bounds:
            lines.append(bound := self.whole(gap))
            bound.provisos.append(Proviso(kind, gap, bound.meaning))
            bound.meaning = make("equals", ZERO, ZERO)
        self.compare(lines[: len(glossary.passage.lines)])
        sizes.join(POINTS, glossary.points or POINTS)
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
        for self.side, side in enumerate(typed.args if typed.kind == "equals" else [typed]):  # noqa: B020
            self.known.clear()
            sides.append(self.write(side, Scope()))
        self.line.meaning = self.equate(sides, typed, start) if sides[1:] else sides[0]
        self.line.unknowns = {k for k in self.met[start:] if self.glossary.meaning(k).role == "unknown"}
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
            self.line.parts[result] = min(self.line.parts.get(result, node), node, key=lambda n: n.size).bare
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
                return self.call(node, scope)
            case "sum" | "prod" | "mean":
                return self.repeat(node, scope)
            case "var" | "cov":
                return self.spread(node, scope)
            case "expect":
                return self.expect(node, scope)
            case "diff":
                return self.derivative(node, scope)
            case "transpose" if node.args[0] == ONE:
                return make("transpose", self.entrywise(lambda: ONE, self.size()))
            case "pow" if node.args[0].kind == "norm" and node.args[0].text != "1":
                if node.args[1].bare == TWO:
                    return self.operate(replace(node.args[0], text="²"), scope)
        return self.operate(node, scope)

    def size(self) -> str:
        return f"?{next(self.fresh)}"

    def counter(self, size: str) -> Node:
        return Node("counter", text=f"#{next(self.fresh)}", over=size)

    def ask(self, question: str) -> None:
        self.line.questions += [(self.side, question)] * bool(question)

    # Names

    def look_up(self, node: Node, indices: list[Node], scope: Scope) -> Node:
        if any((whole_value(index) or 0) < 1 and index.kind in ("number", "neg") for index in indices):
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
        if scope.setting == "data" and used in (("x", 0), ("y", 0)) and meaning.shape == SCALAR:
            if meaning.role != "defined" and used not in self.glossary.passage.declared:
                message = _("Inside a sum, write {name}[i]: each point has its own {name}.")
                raise Unclear(message.format(name=node.text), node.place)
        if meaning.definition:
            return self.opened(meaning.definition, indices, scope)
        for slot, index in enumerate(indices):
            self.runs_over(index, f"?{node.text} slot {slot}", node)
        return Node("name", tuple(indices), node.text, meaning.shape, trait=meaning.trait)

    def runs_over(self, index: Node, size: str, node: Node) -> None:
        if index.over and not self.sizes.join(index.over, size):
            message = _("{name} is counted in two ways here. Use one count for it.")
            misfit = Misfit(message.format(name=node.text))
            raise misfit

    def opened(self, definition: Definition, indices: list[Node], scope: Scope) -> Node:
        left, used = definition.name, key(definition.name)
        if used in scope.opened:
            message = _("The definition of {name} leads back to itself. Give the new value a new name.")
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
        self.known[left, inner if same_everywhere else placed] = value, list(dict.fromkeys(self.met[start:]))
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
                raise Misfit(_("This needs a column or a matrix, and it was given a single number."))
            if index.args:
                operations.same_point(index, index)
            self.runs_over(index, size, whole)
            units.append(Node("unit", (index,), shape=(size, "1")))
        picked = product(make("transpose", units[0]), whole, *units[1:])
        self.entries[picked] = whole, product(units[0], *(make("transpose", u) for u in units[1:]))
        return picked if picked.shape == SCALAR else make("transpose", picked)

    def call(self, node: Node, scope: Scope) -> Node:
        (head, *typed), meaning = node.args, self.glossary.function(key(node.args[0]))
        indices = [self.write(index, scope) for index in head.args]
        start = len(self.met)
        values = [self.write(arg, scope) for arg in typed]
        met = tuple(dict.fromkeys(self.met[start:]))
        self.met.append((f"{head.text}()", len(indices)))
        self.line.notes += [meaning.note] if meaning.note else []
        self.ask(meaning.question)
        definition = meaning.definition
        if definition is None:
            return self.unknown_function(node, meaning.shape != SCALAR, indices, values, scope)
        if len(values) != len(definition.parameters) or (node.text and values[1:]):
            message = _("This does not match the definition, {formula}.")
            raise Unclear(message.format(formula=plain(definition.left)), node.place)
        parameters = [parameter.text for parameter in definition.parameters]
        body = definition.body
        for _prime in node.text:
            body = Node("diff", (body, definition.parameters[0]))

        def applied(*values: Node) -> Node:
            held = tuple(each for each in scope.held if each[0][0] not in parameters)
            own = [tuple(self.write(i, scope) for i in arg.args if arg.kind == "name") for arg in typed]
            arguments = scope.arguments + tuple(map(Argument, parameters, typed, values, own, cycle([met])))
            inner = replace(scope, held=held, arguments=arguments)
            if body == definition.name:
                return self.write(head, inner)
            left = replace(definition.name, text=f"{head.text}{node.text}()")
            return self.opened(Definition(Node("call", (left, ONE)), body), indices, inner)

        scalar = letters_in(body) <= {*parameters, "e", "pi"} and not body.find("transpose", "norm", "sum")
        if scalar and not values[1:] and values[0].shape[1] == "1" != values[0].shape[0]:
            return self.entrywise(applied, values[0].shape[0], values[0])
        return applied(*values)

    def unknown_function(
        self, node: Node, is_column: bool, indices: list[Node], values: list[Node], scope: Scope
    ) -> Node:
        text = node.args[0].text
        if is_column:  # φ(xₙ) is row n of a matrix, Φ
            points = sorted({c for value in (*indices, *values) for c in value.counters}, key=repr)
            if points[1:] or node.text or any(operations.degree(value) for value in values):
                raise Unclear(questions.function(text), node.place)
            form = tuple(value.swapped(dict.fromkeys(points, HERE)) for value in (*indices, *values))
            usual = text == "phi" and not any(found[-1] == "i" for found in self.frozen.values())
            spare = f"{text}{len(self.frozen)}[]"
            whole = self.frozen.setdefault(form, "Phi" if usual and points else spare)
            matrix = self.look_up(name(whole), [], Scope())
            self.sizes.join(matrix.shape[1], f"?{text} entries")
            return self.entry(matrix, points or [ONE])
        called = text + "′0" * len(node.text)
        if len(values) == 1 and values[0].shape[1] == "1" != values[0].shape[0]:
            if node.args[1].bare.kind != "name":  # σ(Xθ) acts on each entry, but h(x) on all of x
                size = values[0].shape[0]
                return self.entrywise(lambda u: Node("call", (*indices, u), called), size, values[0])
        return Node("call", (*indices, *map(self.as_one_number, values)), called)

    def as_one_number(self, value: Node) -> Node:
        """h(x) for a column x becomes h(x̂), with a new unknown x̂ that stands for all of x."""
        if value.shape == SCALAR:
            return value
        points = sorted(value.counters, key=repr)
        form = (value.swapped(dict.fromkeys(points, HERE)),)
        if points[1:] or operations.degree(value):
            raise TooBig
        return name(self.frozen.setdefault(form, f"all{len(self.frozen)}"), *points)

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

    def operate(self, node: Node, scope: Scope) -> Node:
        args = list[Node]()
        for arg in node.args:
            before = len(self.met)
            args.append(self.write(arg, scope))
            self.insist_on_columns(node, args, self.met[before:])
        first, last, kind = args[0], args[-1], node.kind
        column = next((arg for arg in args if arg.shape[1] == "1" != arg.shape[0]), None)
        both = first.shape[1] == last.shape[1] == "1" and SCALAR not in (first.shape, last.shape)
        if kind in ("neg", "transpose"):
            return make(kind, first)
        if kind == "norm" or (kind == "abs" and node.text and column):
            return self.norm(node, first, scope)
        if kind == "mul" and both and node.text in ("·", "@"):
            return self.apply("mul", [make("transpose", first), last])
        if column and all(arg.shape[1] == "1" for arg in args) and self.acts_on_entries(node, args, scope):
            return self.entrywise(lambda *entries: self.scalar(node, [*entries], scope), column.shape[0], *args)
        if kind == "diag":
            k = self.counter(first.shape[0])
            picked = self.entry(first, [k] if column else [k, k])
            return make("sum", product(picked, make("unit", k), *[row(k)] * bool(column)), k)
        if kind == "trace":
            self.sizes.check(kind, first.shape, first.shape)
            return first if first.shape == SCALAR else operations.trace(first, self.counter(first.shape[0]))
        if kind == "pinv" and self.sizes.find(first.shape[0]) != self.sizes.find(first.shape[1]):
            turned = Node("transpose", node.args)
            gram = Node("inv", (Node("mul", (turned, node.args[0])),))
            return self.write(Node("mul", (gram, turned)), scope)
        if first.shape != SCALAR and kind in ("pow", "inv", "pinv", "det", "abs"):
            return self.of_matrix(node, args, scope)
        if kind in ("inv", "pinv"):
            return self.scalar(Node("div", (ONE, *node.args)), [ONE, first], scope)
        return first if kind == "det" else self.scalar(node, args, scope)

    def insist_on_columns(self, node: Node, args: list[Node], met: list[Key]) -> None:
        """Nobody writes aᵀ, ‖a‖ or X·a for a plain number a, unless it is declared to be one."""
        after_matrix = node.kind == "mul" and args[0].shape[1] != "1"
        needs_one = node.kind in ("transpose", "norm", "trace", "diag") or node.text in ("@", "⊙")
        if not (after_matrix or needs_one) or any(part.shape != SCALAR for part in args[-1].walk()):
            return
        able = [used for used in met if self.glossary.may_be_a_column(used)]
        undeclared = any(used not in self.glossary.passage.declared for used in met)
        if able or (node.kind == "transpose" and undeclared):
            misfit = Misfit(_("This needs a column or a matrix, and it was given a single number."), node.place)
            misfit.involved = able or met
            raise misfit

    def acts_on_entries(self, node: Node, args: list[Node], scope: Scope) -> bool:
        """As in NumPy: log(p), r**2, 1 − p, a ⊙ b, and inside sum(…) also a*b."""
        if node.kind in ("add", "sub"):
            given = (typed.bare for typed, arg in zip(node.args, args, strict=True) if arg.shape == SCALAR)
            return any(
                not typed.is_zero and (typed.kind == "number" or spelling(typed.text or "?").accent == "bar"
                or key(typed) in self.glossary.passage.declared) for typed in given
            )  # fmt: skip
        if node.kind in ("mul", "div"):
            columns = args[1].shape != SCALAR and (node.kind == "div" or args[0].shape != SCALAR)
            return columns and (node.text == "⊙" or scope.setting == "plain" or node.args[0] == ONE)
        return node.kind in ("log", "exp", "sqrt", "abs") or (node.kind == "pow" and args[0].shape != SCALAR)

    def scalar(self, node: Node, args: list[Node], scope: Scope) -> Node:
        """An operation that needs no special reading, and its proviso."""
        result = self.apply(node.kind, args)
        need = (SLOPE_NEEDS if scope.sloped else NEEDS).get(node.kind)
        if node.kind == "pow":
            parts = list(args[1].walk())
            whole = all(
                part.kind in ("add", "sub", "mul", "neg", "count", "counter") or part.trait == "whole"
                or whole_value(part) is not None for part in parts
            )  # fmt: skip
            may_be_negative = any(part.kind in ("sub", "neg") for part in parts)
            need = "positive" if not whole else "nonzero" if may_be_negative else None
        if need:
            self.need(need, node.args[node.kind == "div"], args[node.kind == "div"], scope)
        return result

    def need(self, kind: str, typed: Node, meaning: Node, scope: Scope) -> None:
        if not scope.held:
            swaps = {name(given.parameter): given.typed for given in scope.arguments}
            self.line.provisos.append(Proviso(kind, typed.swapped(swaps).bare, meaning))

    def of_matrix(self, node: Node, args: list[Node], scope: Scope) -> Node:
        """A matrix's inverse, determinant or whole power."""
        power = whole_value(args[1]) if node.kind == "pow" else -1
        if node.kind == "det" or node.text == "|":
            return self.scalar(replace(node, kind="det"), args, scope)
        if node.kind == "abs" or not power or abs(power) > 9:
            return self.apply("abs", args)
        self.sizes.check("inv", args[0].shape, args[0].shape)
        base = self.scalar(Node("inv", node.args[:1]), args[:1], scope) if power < 0 else args[0]
        return product(*[base] * abs(power))

    def norm(self, node: Node, inside: Node, scope: Scope) -> Node:
        if node.text not in ("", "|", "1", "2", "²", "F"):
            raise Unclear(_("I know the usual norm, and the one that adds up sizes."), node.place)
        if inside.shape == SCALAR:
            return make("pow", inside, TWO) if node.text == "²" else self.scalar(replace(node, kind="abs"), [inside], scope)
        inside = make("transpose", inside) if inside.shape[0] == "1" else inside
        k, squares = self.counter(inside.shape[0]), make("mul", make("transpose", inside), inside)
        if node.text == "1":
            return make("sum", self.scalar(replace(node, kind="abs"), [self.entry(inside, [k])], scope), k)
        if squares.shape != SCALAR:
            squares = operations.trace(squares, self.counter(squares.shape[0]))
        if node.text != "²":
            self.need("positive" if scope.sloped else "nonnegative", Node("pow", (node, TWO)), squares, scope)
        return squares if node.text == "²" else make("sqrt", squares)

    # Sums

    def repeat(self, node: Node, scope: Scope) -> Node:
        kind: Kind = "prod" if node.kind == "prod" else "sum"
        indexed = {spelling(part.text).letter for part in node.args[0].find("name") if part.args}
        setting = "plain" if is_plain(node) else "data" if indexed & {*"xyrt"} else ""

        def term(index: Node, value: Node | None = None) -> Node:
            counters = (*scope.counters, (node.text, index), ("·", index))
            body = self.write(node.args[0], replace(scope, counters=counters, setting=setting))
            if setting == "plain" and body.shape[1] == "1" != body.shape[0] and not node.args[1:]:
                body = self.entry(body, [index])  # sum(v) adds up the entries of a column
            if kind == "prod":
                self.scalar(node, [body, index], scope) if scope.sloped else self.sizes.check(kind, body.shape, SCALAR)
            return body

        few = self.glossary.points
        totals_given = any(fact.find("sum") for fact in self.glossary.passage.facts)
        if not node.args[1:] and few.isdigit() and int(few) < 10 and not totals_given:
            result = self.repeat(replace(node, args=(*node.args, ONE, number(int(few)))), scope)
            return make("div", result, number(int(few))) if node.kind == "mean" else result
        if not node.args[1:]:
            self.open_sizes.append(size := self.size())
            k = self.counter(size)
            result = make(kind, term(k), k)
            return make("div", result, Node("count", over=size)) if node.kind == "mean" else result
        first, (letter, offset) = whole_value(node.args[1].bare), limit(node.args[2])
        if first is None or letter in dict(scope.counters) or abs(offset) + abs(first) > MAX_TERMS * (1 + 99 * (not letter)):
            raise Unclear(_("Write the limits as (i, 1, m) or (i, 1, 3), or leave them out."), node.place)
        join: Kind = "add" if kind == "sum" else "mul"
        if not letter and (offset - first < MAX_TERMS or first != 1):
            each = [term(number(k)) for k in range(first, min(offset, first + 999) + 1)]
            return reduce(lambda a, b: make(join, a, b), each or [ZERO if kind == "sum" else ONE])
        size, exact = self.glossary.size_of(first, letter, offset) if letter else (str(offset), True)
        k, last = self.counter(size), Node("count", over=size)
        result = make(kind, term(k), k)
        if not exact:  # the sum from 1 to m, with a few terms put in or taken out
            beyond = {n: make("add", last, number(n)) if n else last for n in range(-MAX_TERMS, MAX_TERMS + 1)}
            for index in [*map(number, range(first, 1)), *(beyond[n] for n in range(1, offset + 1))]:
                result = make(join, result, term(index))
            for index in [*map(number, range(1, first)), *(beyond[n] for n in range(0, offset, -1))]:
                out = Node("sub" if kind == "sum" else "div", (node, node.args[0]))
                result = self.scalar(out, [result, term(index)], scope)
        return result

    def spread(self, node: Node, scope: Scope) -> Node:
        """var and cov are across the points. Var and Cov of the noise are over the noise."""
        k = self.counter(self.size())
        inner = replace(scope, counters=(*scope.counters, (node.text, k), ("·", k)), setting="plain")
        inside = [self.write(arg, inner) for arg in node.args]
        over_noise = bool(node.look) and any(map(operations.degree, inside))
        if not over_noise and (node.look or not any(value.counters or value.shape != SCALAR for value in inside)):
            self.ask(questions.variance())
            if any(operations.degree(value) for value in inside) or node.look and not any(v.counters for v in inside):
                raise Unclear(questions.variance(), node.place)

        def average(part: Node) -> Node:
            return Node("expect", (part,)) if over_noise else Node("mean", (part,), node.text)

        if not over_noise:
            self.line.notes.append(("divides", node))
        one, other = (Node("sub", (arg, average(arg))) for arg in (node.args[0], node.args[-1]))
        if over_noise and inside[-1].shape != SCALAR:
            other = Node("transpose", (other,))
        return self.write(average(Node("mul", (one, other))), scope)

    def expect(self, node: Node, scope: Scope) -> Node:
        body = self.write(node.args[0], scope)
        names = [part for part in body.find("name") if part.trait != "noise"]
        for part in names:
            if "°" in part.text or part.text.startswith("∂") or self.glossary.is_noisy(key(part)):
                raise Unclear(questions.noisy(replace(part, text=part.text.partition("°")[0])), node.place)
        sources = {key(part) for part in body.walk() if part.trait == "noise"}
        if node.look and not sources and names and "epsilon" not in {t for t, _n in self.glossary.survey.settings}:
            raise Unclear(questions.noise(), node.place)
        for text, indices in sources:
            if not indices and (text, 1) in sources:
                raise Unclear(questions.index(text), node.place)
        self.line.notes += [("noise", name(text)) for text, _indices in sorted(sources)]

        def counter_for(source: Node) -> Node:
            self.open_sizes.append(size := f"?{source.text} slot 0" if source.args else source.shape[0])
            return self.counter(size)

        sigma = self.write(name("sigma"), replace(scope, setting="")) if operations.degree(body) == 2 else ONE
        return operations.average(body, sigma, counter_for)

    # Derivatives

    def derivative(self, node: Node, scope: Scope) -> Node:
        body, *variables = node.args
        self.write(body, replace(scope, sloped=True))  # for its provisos
        names = [self.one_name(variable) for variable in variables]
        parameters = {(given.parameter, 0) for given in scope.arguments}
        own = {key(n) for n in names if key(n) in parameters or self.glossary.hides_a_formula(key(n))}
        partners = {used for each in names for used in self.glossary.held_beside(each, body)}
        for held in ({*own, *partners}, own):
            mark = next(self.fresh) + 1
            self.outside[mark], self.released[mark] = scope, {}
            added = tuple((used, mark) for used in sorted(held) if used not in dict(scope.held))
            inner = replace(scope, held=(*scope.held, *added, (("", 0), mark)))
            result = self.write(body, inner)
            texts = {part.text.partition("°")[0] for part in result.find("name")}
            if any(each.text in texts for each in names) or not partners:
                break  # otherwise, all that moves is inside the partners
        for at, variable in enumerate(variables):
            result = self.slope(result, variable, inner, second=bool(at or body.find("diff")))
        return result.swapped(self.released[mark])

    def one_name(self, variable: Node) -> Node:
        found = set(variable.find("name"))
        if len(found) != 1 or variable.find("sum", "prod", "call", "diff"):
            raise Unclear(_("Differentiate with respect to one unknown, such as w or b."), variable.place)
        return found.pop()

    def slope(self, formula: Node, variable: Node, scope: Scope, second: bool) -> Node:
        typed, turned = self.one_name(variable), variable.bare.kind == "transpose"
        value = self.write(typed, scope)
        unknown, change = self.entries.get(value, (value, ONE))
        leaves = {(part.text.partition("°")[0], len(part.args)) for part in formula.find("name")}
        frozen = {part.text for form in self.frozen for tree in form for part in tree.find("name")}
        every = not typed.args and (typed.text, 1) in leaves and not spelling(typed.text).label
        if unknown.kind != "name" or every or (unknown is not value and value.shape != SCALAR):
            raise Unclear(_("Differentiate with respect to one unknown, such as w or b."), typed.place)
        if unknown.text in frozen and any(p.text in self.frozen.values() for p in formula.find("name")):
            calls = [call.args[0].text for calls in self.glossary.survey.calls.values() for call in calls]
            raise Unclear(questions.function(calls[0]), variable.place)
        counters = [self.counter(size) for size in value.shape if size != "1"]
        if counters:
            sides = [make("unit", k) if size == value.shape[0] and at == 0 else row(k)
                     for at, (k, size) in enumerate((k, k.over) for k in counters)]  # fmt: skip
            change = product(*sides)
        direct = operations.moving(unknown, change)
        where = (*value.counters, *unknown.args[:0], *counters) if unknown is not value or counters else unknown.args

        def moves(part: Node) -> Node:
            text, _mark, held = part.text.partition("°")
            used = (text, len(part.args))
            if key(part) == key(unknown):
                return direct(part)
            if held and not self.glossary.may_hold(used, typed):
                raise Unclear(_("Differentiate with respect to one unknown, such as w or b."), typed.place)
            if not held and (text[0] == "∂" or self.glossary.moves_with(used, typed, leaves)):
                question = questions.slope(replace(part, text=text.lstrip("∂").partition("/")[0]), typed)
                if part.shape != SCALAR:
                    raise Unclear(question, variable.place)
                self.line.questions.insert(0, (self.side, question))
                return name(f"∂{text}/∂{unknown.text.partition('°')[0]}", *part.args, *sorted(where, key=repr))
            if not (part.args or part.shape != SCALAR) or spelling(text).letter in ("w", "theta", "beta", "z", "p"):
                self.line.notes += [("still", name(text))] * (text not in self.frozen.values() and "[" not in text)
            return ZERO

        result = operations.slope(formula, moves)
        if variable.bare.kind not in ("name", "transpose"):  # ∂/∂σ² is ∂/∂σ, divided by 2σ
            speed = operations.slope(self.write(variable, scope), direct)
            released = speed.swapped(self.released[scope.held[-1][1]])
            self.need("nonzero", Node("diff", (variable, typed)), released, self.outside[scope.held[-1][1]])
            return self.apply("div", [result, speed])
        if not counters:
            return result
        if formula.shape == SCALAR:
            result = make("mul", make("transpose", change) if turned else change, result)
        elif formula.shape[0] == "1":
            result = self.apply("mul", [change, result])
        else:
            result = self.apply("mul", [result, make("transpose", change)])
            self.ask(questions.layout() * (not turned and not second))
        return reduce(lambda body, k: make("sum", body, k), counters, result)
