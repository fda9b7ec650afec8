"""The value of a written-out formula at some numbers, to 160 digits."""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Context, Decimal
from functools import reduce
from itertools import product
from typing import Any

import numpy as np

from linreg_helpers.algebra.limits import keep_time
from linreg_helpers.algebra.sizes import split
from linreg_helpers.algebra.tree import SCALAR, Node

PRECISE = Context(prec=160)  # every calculation here runs inside `localcontext(PRECISE)`
TINY, HUGE = Decimal("1e-90"), Decimal("1e45")  # rounding stays far below TINY
Value = Any  # a Decimal, or an array of them
Cell = tuple[str, tuple[int, ...]]  # one unknown number: w, x[2] or X[1, 3]
Places = dict[Node, int]  # where each counter stands
RULES: dict[str, Callable[..., Value]] = {
    "add": operator.add, "sub": operator.sub, "equals": operator.sub, "neg": operator.neg,
    "div": operator.truediv, "pow": operator.pow, "abs": abs, "log": Decimal.ln,
    "exp": Decimal.exp, "sqrt": Decimal.sqrt, "transpose": lambda value: getattr(value, "T", value),
    "mul": lambda a, b: a * b if Decimal in (type(a), type(b)) else a @ b,
    "delta": lambda a, b: Decimal(a == b),
    "inv": lambda square: _inverse(square), "det": lambda square: eliminate(square.tolist())[2],
}  # fmt: skip


@dataclass
class Example:
    """Numbers for the unknowns. Each is drawn when it is first needed."""

    sizes: dict[str, int]
    draw: Callable[[Node], Decimal]
    cells: dict[Cell, Decimal] = field(default_factory=dict)
    owners: dict[Cell, Node] = field(default_factory=dict)
    known: dict[tuple[Node, tuple[int, ...]], Value] = field(default_factory=dict)

    def changed(self, cells: dict[Cell, Decimal]) -> "Example":
        return Example(self.sizes, self.draw, self.cells | cells, self.owners)

    def size(self, size: str) -> int:
        letter, offset = split(size)
        return self.sizes.get(letter, 0) + offset

    def points(self, node: Node) -> list[Places]:
        """Every place that the formula's free counters can stand."""
        counters = sorted(node.counters, key=lambda counter: counter.text)
        ranges = (range(1, self.size(counter.over) + 1) for counter in counters)
        return [dict(zip(counters, places, strict=True)) for places in product(*ranges)]

    def entries(self, node: Node) -> list[Decimal]:
        keep_time()
        return [entry for at in self.points(node) for entry in flat(self.value(node, at))]

    def value(self, node: Node, at: Places) -> Value:
        """Raises ArithmeticError where the formula has no value."""
        key = (node, tuple(at[counter] for counter in node.counters))
        if key not in self.known:
            self.known[key] = self._value(node, at)
        return self.known[key]

    def _value(self, node: Node, at: Places) -> Value:
        if node.kind in ("sum", "prod"):
            keep_time()
            body, counter = node.args
            each = (self.value(body, at | {counter: k + 1}) for k in range(self.size(counter.over)))
            return reduce(operator.add if node.kind == "sum" else operator.mul, each)
        args = [self.value(arg, at) for arg in node.args]
        match node.kind:
            case "counter":
                return Decimal(at[node])
            case "count":
                return Decimal(self.size(node.over))
            case "number":
                return self.grid(
                    node, lambda *_place: Decimal(math.pi if node.text == "pi" else node.text)
                )
            case "identity":
                return self.grid(node, lambda row, column: Decimal(row == column))
            case "unit":
                return self.grid(node, lambda row, _column: Decimal(row == args[0]))
            case "name":
                return self.grid(node, lambda *place: self.cell(node, (*map(int, args), *place)))
            case "call":  # any function will do, and this one is a square: (u + 2v + … + c)²
                stem, *marks = node.text.split("′")
                inside = sum((k + 1) * arg for k, arg in enumerate(args))
                inside += self.cell(Node("name", text=f"{stem}()"), ())
                power = (inside**2, 2 * inside, Decimal(2), Decimal(0))[min(len(marks), 3)]
                return power * math.prod(int(mark) + 1 for mark in marks)
        return _apply(node, args)

    def grid(self, node: Node, entry: Callable[..., Decimal]) -> Value:
        if node.shape == SCALAR:
            return entry()
        rows, columns = (range(1, self.size(size) + 1) for size in node.shape)
        return np.array([[entry(row, column) for column in columns] for row in rows], dtype=object)

    def cell(self, owner: Node, place: tuple[int, ...]) -> Decimal:
        if owner.trait == "diagonal" and place[0] != place[1]:
            return Decimal(0)
        cell = (owner.text, tuple(sorted(place)) if owner.trait == "symmetric" else place)
        if cell not in self.cells:
            self.cells[cell], self.owners[cell] = self.draw(owner), owner
        return self.cells[cell]


def flat(value: Value) -> list[Decimal]:
    return [value] if isinstance(value, Decimal) else list(value.flat)


def eliminate(rows: list[list[Decimal]]) -> tuple[list[list[Decimal]], list[int], Decimal]:
    """Gauss–Jordan elimination: the reduced rows, the pivots' columns, and the determinant."""
    rows, pivots, determinant = [list(row) for row in rows], list[int](), Decimal(1)
    for column in range(len(rows[0])):
        at = len(pivots)
        best = max(range(at, len(rows)), key=lambda row: abs(rows[row][column]), default=None)
        if best is None or abs(rows[best][column]) < Decimal("1e-40"):
            continue
        rows[at], rows[best] = rows[best], rows[at]
        determinant *= rows[at][column] * (1 if at == best else -1)
        top = [entry / rows[at][column] for entry in rows[at]]
        rows = [[a - row[column] * b for a, b in zip(row, top, strict=True)] for row in rows]
        rows[at] = top
        pivots.append(column)
    return rows, pivots, determinant if pivots == list(range(len(rows))) else Decimal(0)


def _inverse(square: Value) -> Value:
    size = len(square)
    rows, _pivots, determinant = eliminate(
        [[*row, *(Decimal(k == at) for k in range(size))] for at, row in enumerate(square)]
    )
    if not determinant:
        raise ZeroDivisionError
    return np.array(rows, dtype=object)[:, size:]


def _apply(node: Node, args: list[Value]) -> Value:
    if node.kind in ("sqrt", "pow") and abs(args[0]) < TINY:
        args[0] = Decimal(0)  # a root would magnify the rounding
    if node.kind == "pow" and not args[1]:
        return Decimal(1)
    below = args[0] if node.kind == "pow" and args[1] < 0 else args[-1]
    if node.kind in ("div", "log", "pow") and abs(below) < TINY:
        raise ZeroDivisionError
    if node.kind in ("exp", "pow") and not -70 < args[-1] < 1000:
        raise OverflowError  # e⁻³⁰⁰ would pass for 0
    result = RULES[node.kind](*args)
    if not all(abs(entry) < HUGE for entry in flat(result)):
        raise OverflowError
    return flat(result)[0] if node.shape == SCALAR else result
