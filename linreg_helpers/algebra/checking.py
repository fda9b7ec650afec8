"""The verdict on one step: proved for every m, refuted by an example, or neither."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from linreg_helpers.algebra import proving
from linreg_helpers.algebra.examples import Example, examples, show
from linreg_helpers.algebra.meaning import Proviso, Scope, provisos, write_out
from linreg_helpers.algebra.tree import Node, TooBig
from linreg_helpers.algebra.typesetting import plain
from linreg_helpers.language import _


@dataclass(frozen=True)
class Verdict:
    status: str  # "proved", "refuted" or "unproved"
    message: str = ""
    provisos: tuple[Proviso, ...] = ()


def check_start(formula: Node, scope: Scope) -> Verdict:
    """A first line has only to make sense."""
    meaning, given = write_out(formula, scope), list(provisos(formula, scope))
    return _proved(given) if _makes_sense([meaning], given) else _senseless()


def check_equal(before: Node, after: Node, scope: Scope) -> Verdict:
    """Are two expressions equal, whatever the numbers?"""
    written = Node("equals", (before, after))
    claim, given = write_out(written, scope), list(provisos(written, scope))
    if not _makes_sense([claim], given):
        return _senseless()
    with suppress(TooBig):
        if not proving.gaps(claim, given):
            return _proved(given)
    return _refute(claim, given, None)


def check_follows(before: Node, after: Node, scope: Scope) -> Verdict:
    """Does the second equation hold whenever the first does?"""
    premise, claim = write_out(before, scope), write_out(after, scope)
    given = [*provisos(before, scope), *provisos(after, scope)]
    if not _makes_sense([premise, claim], given):
        return _senseless()
    with suppress(TooBig):
        if not proving.gaps(claim, given):
            return _proved(given)
    for moved in proving.moves(before, after, scope):
        with suppress(ValueError):  # this move does not fit the shapes, or is too big
            meaning = write_out(moved, scope)
            needed = given + list(provisos(moved, scope))
            if meaning.shape == claim.shape and _makes_sense([meaning, claim], needed):
                added = proving.rescaling(moved, after, scope, needed)
                if added is not None:
                    return _proved(needed + added)
    return _refute(claim, given, premise)


def _makes_sense(nodes: list[Node], given: list[Proviso]) -> bool:
    """A proviso that nothing can meet would prove anything, so find numbers that meet them all."""
    return any(examples(nodes, given))


def _senseless() -> Verdict:
    message = _(
        "I found no numbers for which this has a value. Look for a division by zero, or the log "
        "or root of a negative number."
    )
    return Verdict("unproved", message)


def _proved(given: list[Proviso]) -> Verdict:
    return Verdict("proved", provisos=tuple(p for p in given if not proving.goes_without_saying(p)))


def _refute(claim: Node, given: list[Proviso], premise: Node | None) -> Verdict:
    nodes, messages = [claim] if premise is None else [premise, claim], []
    with suppress(TooBig):
        for example in examples(nodes, given, premise):
            for point in example.each_point(claim):
                if point.breaks(claim):
                    messages.append(_refutation(point, claim, premise))
            if len(messages) >= 8 or any(not re.search(r"\.\d", message) for message in messages):
                break
    if messages:  # the one with the fewest decimals is the easiest to follow by hand
        return Verdict("refuted", min(messages, key=lambda text: (text.count("."), len(text))))
    message = _("I could not prove this step, or find numbers that break it. Try a smaller step.")
    return Verdict("unproved", message)


def _refutation(example: Example, claim: Node, premise: Node | None) -> str:
    values = [example.value(side) for side in claim.args]
    digits = next((d for d in (6, 15, 40) if show(values[0], d) != show(values[1], d)), 100)
    numbers = example.describe(claim, premise)
    if not numbers:
        message = _("One side is {left}, but the other is {right}.")
    elif premise is None:
        message = _("With {numbers}, the first expression is {left} but the second is {right}.")
    else:
        message = _(
            "With {numbers}, the first equation holds, but the second says that {left} = {right}."
        )
    message = message.format(
        numbers=numbers, left=show(values[0], digits), right=show(values[1], digits)
    )
    for name in (name for name in example.values if f"{name}[]" in example.values):
        message += " " + _("Here {name} and {name}[i] differ: is an [i] missing?").format(name=name)
    return message


def sentence(proviso: Proviso) -> str:
    return {
        "nonzero": _("provided {formula} is not zero"),
        "positive": _("provided {formula} is positive"),
        "nonnegative": _("provided {formula} is not negative"),
        "invertible": _("provided {formula} has an inverse"),
    }[proviso.kind]


def in_words(needed: Iterable[Proviso]) -> list[str]:
    return [sentence(p).format(formula=plain(p.written)) for p in proving.distinct(needed)]
