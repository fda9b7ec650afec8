"""Looking for small numbers that fit a line. These can refute a step, but never prove one."""

import random
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal, localcontext
from itertools import cycle

import numpy as np

from linreg_helpers.algebra.evaluating import (
    PRECISE,
    TINY,
    Cell,
    Example,
    Places,
    Value,
    eliminate,
    flat,
)
from linreg_helpers.algebra.expanding.lines import Proviso
from linreg_helpers.algebra.expanding.operations import make
from linreg_helpers.algebra.limits import TooBig
from linreg_helpers.algebra.notation.typesetting import plain_name
from linreg_helpers.algebra.sizes import split
from linreg_helpers.algebra.tree import SCALAR, Node, whole_value
from linreg_helpers.language import _

ATTEMPTS, NEWTON_STEPS, NUDGE = 48, 16, Decimal("1e-70")
MOST_POINTS = 1000
# What each attempt draws from: the lowest and highest numerator, and the denominator.
RANGES = [(1, 3, 1)] * 3 + [(-3, 4, 1), (-3, 4, 1), (1, 9, 10), (-3, 4, 1), (-9, 20, 1)] * 6


def has_example(given: list[Proviso], equations: list[Node]) -> bool:
    """Whether any numbers meet the provisos and the equations."""
    with localcontext(PRECISE):
        return any(_examples([], given, equations, round_numbers=False))


def counterexample(
    claim: Node, given: list[Proviso], premise: Node | None, facts: list[Node], places: int = 0
) -> str | None:
    """Numbers that break a claim, in words. It is "" if none do, and None if none could be tried.

    Given `places`, a gap counts only if rounding to that many decimal places would not explain it.
    """
    equations, messages, tried = [*facts, *([premise] if premise else [])], list[str](), 0
    with localcontext(PRECISE):
        try:
            for example in _examples([claim], given, equations):
                tried += 1
                for at in example.points(claim):
                    size = max(1, *map(abs, flat(example.value(claim.args[0], at))))
                    slack = Decimal("0.6") / 10**places * (size if example.cells else 1)
                    gap = max(map(abs, flat(example.value(claim, at))))
                    if gap > (slack if places else 10**30 * TINY):
                        messages.append(_refutation(example, at, claim, equations, premise))
                if len(messages) >= 6 or any("." not in m.rstrip(".?") for m in messages):
                    break
        except TooBig:
            if not messages:
                raise
    # The one with the fewest decimals is the easiest to follow by hand.
    return min(
        messages, key=lambda text: 12 * text.count(".") + len(text), default="" if tried else None
    )


def _examples(
    nodes: list[Node], given: list[Proviso], equations: list[Node], round_numbers: bool = True
) -> Iterator[Example]:
    """Seeded examples, smallest first."""
    trees = [*nodes, *equations, *(proviso.meaning for proviso in given)]
    parts = [part for tree in trees for part in tree.parts]
    indices = [
        whole_value(index) or 1 for p in parts if p.kind in ("name", "unit") for index in p.args
    ]
    labels = (size for part in parts for size in (part.over, *part.shape) if size)
    letters = list(dict.fromkeys(split(size)[0] for size in labels if not size.isdigit()))
    letters.sort(key=lambda letter: "mNn".find(letter) % 4)
    if letters and max(indices, default=1) > MOST_POINTS:
        raise TooBig
    matrices = any(part.shape != SCALAR for part in parts)
    plans = (
        [(3, 2), (2, 2), (4, 2), (4, 3), (2, 3)]
        if matrices
        else [(2, 2), (3, 2), (2, 3), (4, 2), (3, 3)]
    )
    attempts = ATTEMPTS if letters or any(part.kind in ("name", "call") for part in parts) else 1
    chance, overflows = random.Random(0), 0
    for attempt, (first, other), limits in zip(range(attempts), cycle(plans), RANGES):
        sizes = {
            letter: max(other if at else first, *indices, 1) for at, letter in enumerate(letters)
        }
        try:
            drawn = Example(sizes, _drawer(chance, *limits))
            moves_all = attempt % 4 == 3 and attempt > 4 if round_numbers else attempt % 2 == 1
            example = _solved(drawn, equations, attempt, moves_all)
            for node in nodes:
                example.entries(node)
            if all(_allows(example, proviso) for proviso in given):
                yield example
        except ArithmeticError as error:
            overflows += isinstance(error, OverflowError)
    if overflows == attempts:
        raise TooBig


def _drawer(chance: random.Random, low: int, high: int, scale: int) -> Callable[[Node], Decimal]:
    def draw(unknown: Node) -> Decimal:
        if unknown.trait in ("positive", "nonnegative", "whole", "diagonal"):
            return Decimal(chance.randint(1, high)) / (1 if unknown.trait == "whole" else scale)
        return Decimal(chance.randint(low, high)) / scale

    return draw


def _allows(example: Example, proviso: Proviso) -> bool:
    invertible = proviso.kind == "invertible"
    values = example.entries(make("det", proviso.meaning) if invertible else proviso.meaning)
    lowest = min(map(abs, values) if invertible or proviso.kind == "nonzero" else values)
    return lowest > (-TINY if proviso.kind == "nonnegative" else TINY)


def _solved(example: Example, equations: list[Node], attempt: int, moves_all: bool) -> Example:
    """The example with a few numbers changed, by Newton's method, so that the equations hold."""

    def gaps(trial: Example) -> list[Decimal]:
        return [gap for equation in equations for gap in trial.entries(equation)]

    def slopes(cell: Cell) -> list[Decimal]:
        nudged = gaps(example.changed({cell: example.cells[cell] + NUDGE}))
        return [(new - old) / NUDGE for new, old in zip(nudged, now, strict=True)]

    now = gaps(example)
    free = [cell for cell in example.cells if example.owners[cell].trait != "whole"]
    names = list(dict.fromkeys(text for text, _place in free))
    names.sort(key=lambda text: sum(cell[0] == text for cell in free))
    free.sort(key=lambda cell: (names.index(cell[0]) - attempt // 2) % len(names))
    for number in range(NEWTON_STEPS):
        if all(abs(gap) < TINY * NUDGE.sqrt() for gap in now):
            signed = (c for c in free if example.owners[c].trait in ("positive", "nonnegative"))
            if all(example.cells[cell] > TINY for cell in signed):
                return example
            break
        columns: dict[Cell, list[Decimal]] = {}
        for cell in free:  # as few numbers as will do, so that the rest stay whole
            if moves_all or len(columns) < len(now):
                trial = columns | {cell: slopes(cell)}
                helps = moves_all or len(eliminate(list(trial.values()))[1]) == len(trial)
                columns = trial if helps else columns
        if not columns:
            break
        steps = zip(columns, _shortest_step(np.array(list(columns.values())), now), strict=True)
        example = example.changed({cell: example.cells[cell] - step for cell, step in steps})
        before, now, free = now, gaps(example), list(columns)
        if number > 3 and max(map(abs, now)) > max(map(abs, before)) / 2:
            break  # it is not closing in
    raise ArithmeticError


def _shortest_step(slopes: Value, gaps: list[Decimal]) -> Value:
    """The least change that closes the gaps, given one row of slopes for each unknown."""
    rows, pivots, _determinant = eliminate(
        np.column_stack([slopes.T @ slopes, np.array(gaps)]).tolist()
    )
    weights = dict(zip(pivots, (row[-1] for row in rows), strict=False))
    return slopes @ np.array([weights.get(at, Decimal(0)) for at in range(len(gaps))])


def _refutation(
    example: Example, at: Places, claim: Node, equations: list[Node], premise: Node | None
) -> str:
    values = [example.value(side, at) for side in claim.args]
    digits = next((d for d in (6, 15, 40) if show(values[0], d) != show(values[1], d)), 70)
    numbers = _described(example, at, [claim, *equations])
    if not numbers:
        message = _("One side is {left}, but the other is {right}.")
    elif premise is None:
        message = _("With {numbers}, the first expression is {left} but the second is {right}.")
    else:
        message = _(
            "With {numbers}, the first equation holds, but the second says that {left} = {right}."
        )
    return message.format(
        numbers=numbers, left=show(values[0], digits), right=show(values[1], digits)
    )


def _described(example: Example, at: Places, trees: list[Node]) -> str:
    parts = [part for tree in trees for part in tree.parts]
    summed = {part.args[0].over for part in parts if part.kind == "name" and part.args}
    if all(part.shape == SCALAR for part in parts):
        summed |= {part.over for part in parts}
    sizes = {
        split(size)[0] for size in (summed | {p.over for p in parts if p.kind == "count"}) if size
    }
    shown = {letter: str(example.sizes[letter]) for letter in sorted(sizes) if letter}
    values = {counter.text: str(place) for counter, place in at.items()}
    for part in parts:
        text = plain_name(part.text.removesuffix("[]"))
        if part.kind == "name" and not part.args:
            values[text] = show(example.value(part, {}))
        elif part.kind == "name":
            own = {
                c[1]: v
                for c, v in example.cells.items()
                if c[0] == part.text and len(c[1]) == len(part.args)
            }
            if sorted(own) == [(k + 1,) for k in range(len(own))]:
                values[text + " "] = f"[{', '.join(show(own[place]) for place in sorted(own))}]"
            else:
                values |= {f"{text}{list(place)}": show(value) for place, value in own.items()}
        elif part.kind == "call":
            stem, letters = part.text.split("′")[0], "uvwpqrstz"[: len(part.args)]
            inside = " + ".join(f"{k + 1}{u}".lstrip("1") for k, u in enumerate(letters))
            shift = show(example.cells[f"{stem}()", ()])
            values[f"{stem}({', '.join(letters)})"] = f"({inside} + {shift})^2".replace("+ -", "- ")
    shown |= {name: values[name] for name in sorted(values, key=lambda name: (name.lower(), name))}
    return ", ".join(f"{name.strip()} = {value}" for name, value in shown.items())


def show(value: Value | Sequence[Value], digits: int = 6) -> str:
    if isinstance(value, Decimal):
        rounded = Decimal(f"{value:.{digits}g}").normalize() if abs(value) > TINY else Decimal(0)
        return f"{rounded:f}" if -6 < rounded.adjusted() < 15 else f"{rounded:g}"
    rows = [", ".join(show(entry, digits) for entry in row) for row in value]
    return "[" + ", ".join(row if len(value[0]) == 1 else f"[{row}]" for row in rows) + "]"
