"""Trying a line on small numbers, to 200 digits. This can refute a line but never prove one."""

import operator
import random
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import mpmath

from linreg_helpers.algebra.meaning import Proviso
from linreg_helpers.algebra.names import is_positive
from linreg_helpers.algebra.tree import SCALAR, M, Node, TooBig

mp = mpmath.mp.clone()
mp.dps = 200
TINY, HUGE = mp.mpf("1e-100"), mp.mpf("1e45")  # rounding stays far below TINY
MAX_WORK = 40_000
Value = Any  # an mpmath number or matrix
RULES = {
    "add": operator.add, "sub": operator.sub, "equals": operator.sub, "neg": operator.neg,
    "mul": operator.mul, "div": operator.truediv, "pow": operator.pow, "abs": abs,
    "log": mp.log, "exp": mp.exp, "sqrt": mp.sqrt,
    "inv": lambda value: value**-1, "transpose": lambda value: getattr(value, "T", value),
}  # fmt: skip


@dataclass(frozen=True)
class Example:
    """Numbers for every unknown. Data such as x are keyed "x[]", and held as one column."""

    values: dict[str, Value]
    work: Iterator[int]  # shared by all the examples of one search, so that the search ends

    def value(self, node: Node) -> Value:
        """The value of a written-out formula. Raises ArithmeticError where it has none."""
        if next(self.work, None) is None:
            raise TooBig
        match node.kind:
            case "number":
                return mp.mpf(node.text)
            case "name" | "counter" | "direction":
                return {"pi": +mp.pi, "I": mp.one}.get(node.text) or self.values[_key(node)]
            case "index":
                return self.values[_key(node)][int(self.value(node.args[0])) - 1]
            case "sum" | "prod":
                terms = [self.at(node.text, k).value(node.args[0]) for k in self.points()]
                return mp.fsum(terms) if node.kind == "sum" else mp.fprod(terms)
            case "gradient":
                axes = mp.eye(int(self.values[node.shape[0]]))
                along = (self.at(_key(node.args[1]), axes[:, k]) for k in range(axes.rows))
                return mp.matrix([example.value(node.args[0]) for example in along])
        return _apply(node, [self.value(arg) for arg in node.args])

    def at(self, name: str, value: Value) -> "Example":
        return replace(self, values=self.values | {name: value})

    def points(self) -> list[Value]:
        return [mp.mpf(k + 1) for k in range(int(self.values["m"]))]

    def each_point(self, node: Node) -> Iterator["Example"]:
        """This example at every value of i, if the formula has an i outside its sums."""
        letters = sorted(node.free_counters())
        for chosen in product(self.points(), repeat=len(letters)):
            yield replace(self, values=self.values | dict(zip(letters, chosen, strict=True)))

    def entries(self, node: Node) -> list[Value]:
        return [entry for point in self.each_point(node) for entry in _flat(point.value(node))]

    def satisfies(self, equation: Node) -> bool:
        return all(abs(gap) < TINY for gap in self.entries(equation))

    def breaks(self, equation: Node) -> bool:
        return any(abs(gap) > 1e20 * TINY for gap in _flat(self.value(equation)))

    def allows(self, proviso: Proviso) -> bool:
        if proviso.kind == "invertible":
            return not _singular(self.value(proviso.meaning))
        values = self.entries(proviso.meaning)
        lowest = min(map(abs, values) if proviso.kind == "nonzero" else values)
        return bool(lowest > (-TINY if proviso.kind == "nonnegative" else TINY))

    def describe(self, claim: Node, premise: Node | None) -> str:
        parts = [*claim.walk(), *(premise.walk() if premise else ())]
        sizes = {part.text for part in parts if _key(part) in ("m", "n")}
        names = {*sizes, *_unknowns(parts), *claim.free_counters()}
        ordered = sorted(names, key=lambda name: (name != "m", name.lower(), name))
        return ", ".join(f"{name.rstrip('[]')} = {show(self.values[name])}" for name in ordered)


def _key(node: Node) -> str:
    return node.text + {"index": "[]", "direction": "→"}.get(node.kind, "")


def _unknowns(parts: list[Node]) -> dict[str, Node]:
    named = (part for part in parts if part.kind in ("name", "index"))
    return {_key(part): part for part in named if _key(part) not in ("m", "n", "pi", "I")}


def _flat(value: Value) -> list[Value]:
    return list(value) if isinstance(value, mp.matrix) else [value]


def _singular(value: Value) -> bool:
    try:
        return bool(abs(mp.det(value) if isinstance(value, mp.matrix) else value) < TINY)
    except TypeError:  # mpmath's det trips over a column of zeros
        return True


def _apply(node: Node, args: list[Value]) -> Value:
    matrix = next((arg for arg in args if isinstance(arg, mp.matrix)), None)
    if matrix is not None and node.kind in ("add", "sub", "equals"):
        # A number beside a matrix is 0 or a multiple of I: the shapes were checked earlier.
        unit = mp.eye(matrix.rows) if matrix.rows == matrix.cols else 0 * matrix
        args = [arg if isinstance(arg, mp.matrix) else arg * unit for arg in args]
    if node.kind in ("div", "inv", "log") and _singular(args[-1]):
        raise ZeroDivisionError
    if node.kind in ("exp", "pow") and abs(args[-1]) > 1000:
        raise OverflowError
    if node.kind in ("sqrt", "pow") and abs(args[0]) < TINY:
        args[0] = mp.zero  # a root would magnify the rounding
    result = RULES[node.kind](*args)
    if isinstance(result, mp.mpc):
        raise ArithmeticError
    if any(abs(entry) > HUGE for entry in _flat(result)):
        raise OverflowError
    return _flat(result)[0] if node.shape == SCALAR else result


def show(value: Value, digits: int = 6) -> str:
    if not isinstance(value, mp.matrix):
        return str(mp.nstr(mp.chop(value, TINY), digits, min_fixed=-5)).removesuffix(".0")
    rows = [", ".join(show(entry, digits) for entry in row) for row in value.tolist()]
    return "[" + ", ".join(row if value.cols == 1 else f"[{row}]" for row in rows) + "]"


def examples(
    nodes: list[Node], given: list[Proviso], premise: Node | None = None
) -> Iterator[Example]:
    """Seeded examples, smallest first, in which every formula has a value and the premise holds."""
    parts = [part for node in (*nodes, *(p.meaning for p in given)) for part in node.walk()]
    unknowns = _unknowns(parts)
    fewest = max(
        (int(p.text) for n in parts if n.kind == "index" for p in n.args if p.kind == "number"),
        default=1,
    )
    matrices = any(part.shape != SCALAR for part in parts)
    sizes = (
        [(3, 2), (2, 2), (3, 2), (4, 3)] if matrices else [(2, 2), (3, 2), (2, 3), (3, 1), (1, 2)]
    )
    chance, work = random.Random(0), iter(range(MAX_WORK))
    attempts, overflows = 40 if unknowns or M in parts else 1, set()
    for attempt in range(attempts):
        m, n = sizes[attempt % len(sizes)]
        size = {"1": 1, "m": max(m, fewest), "n": n}
        lowest, highest = (1, 3) if attempt < 3 else (-3, 4) if attempt < 30 else (-9, 20)
        values = {"m": mp.mpf(size["m"]), "n": mp.mpf(n)}
        for name, node in unknowns.items():
            rows, columns = ("m", "1") if node.kind == "index" else node.shape
            low = 1 if is_positive(node) else lowest
            grid = mp.matrix(
                [
                    [chance.randint(low, highest) for _c in range(size[columns])]
                    for _r in range(size[rows])
                ]
            )
            if name == "D":
                grid = mp.diag([0] + [1] * (n - 1))
            values[name] = grid[0] if (rows, columns) == SCALAR else grid
        drawn = Example(values, work)
        for example in [drawn] if premise is None else _solutions(drawn, premise):
            try:
                for node in nodes:
                    example.entries(node)
                if all(map(example.allows, given)) and (not premise or example.satisfies(premise)):
                    yield example
            except OverflowError:
                overflows.add(attempt)
            except ArithmeticError:
                continue
    if len(overflows) == attempts:
        raise TooBig


def _solutions(example: Example, equation: Node) -> Iterator[Example]:
    """This example, then others with one unknown changed to make the equation hold."""
    yield example
    for name, node in _unknowns(list(equation.walk())).items():
        old = example.values[name]
        guesses = [mp.mpf(k) for k in range(-3, 5)] if not isinstance(old, mp.matrix) else []
        with suppress(ArithmeticError):
            if getattr(old, "cols", 1) == 1:
                guesses = [_newton_step(example, equation, name), *guesses]
        for guess in guesses:
            changed = example.at(name, guess)
            with suppress(ArithmeticError):
                if (not is_positive(node) or min(_flat(guess)) > TINY) and changed.satisfies(
                    equation
                ):
                    yield changed


def _newton_step(example: Example, equation: Node, name: str) -> Value:
    """Solves the equation exactly if it is linear in this unknown."""
    old, gap = example.values[name], mp.matrix(example.entries(equation))
    count = min(len(_flat(old)), gap.rows)
    steps = [mp.eye(old.rows)[:, k] for k in range(count)] if isinstance(old, mp.matrix) else [1]
    moved = [mp.matrix(example.at(name, old + step).entries(equation)) - gap for step in steps]
    slopes = mp.matrix([list(column)[:count] for column in moved]).T
    if _singular(slopes):
        raise ZeroDivisionError
    amounts = slopes**-1 * gap[:count, 0]
    return sum((-amount * step for amount, step in zip(amounts, steps, strict=True)), old)
