"""Provisos and assumptions, in as few words as will do."""

from collections.abc import Iterable, Sequence

from linreg_helpers.algebra.expanding.lines import Proviso
from linreg_helpers.algebra.glossary.meanings import Note
from linreg_helpers.algebra.tree import Node
from linreg_helpers.algebra.verdict import Words, joined, say
from linreg_helpers.language import _


def provided(needed: Iterable[Proviso]) -> list[Words]:
    sentences = {
        "nonzero": _("provided {formula} is not zero"),
        "positive": _("provided {formula} is positive"),
        "nonnegative": _("provided {formula} is not negative"),
        "invertible": _("provided {formula} has an inverse"),
    }
    return [say(sentences[proviso.kind], formula=proviso.typed) for proviso in needed]


def only_if(cancelled: Sequence[Proviso]) -> Words:
    """What was cancelled may be the very thing that makes the first line true."""
    message = _(
        "This follows only {provisos}. Otherwise the first line can hold without the second."
    )
    return say(message, provisos=joined(provided(cancelled), _(", ")))


def assumed(notes: Iterable[Note]) -> list[Words]:
    """One phrase for each kind of note. The two sentences are for one name and for several."""
    sentences = {
        "given": ["{names}"],
        "formula": ["{names}"],
        "solves": [_("{names} names the solution"), _("{names} name the solutions")],
        "count": [_("{names} counts the points")],
        "each": [_("each point has its own {names}")],
        "matrix": [_("{names} is a matrix"), _("{names} are matrices")],
        "symmetric": [_("{names} is diagonal, and so symmetric")],
        "identity": [_("{names} is the identity matrix")],
        "column": [_("{names} is a column"), _("{names} are columns")],
        "number": [_("{names} is a number"), _("{names} are numbers")],
        "function": [_("{names} is any function"), _("{names} are any functions")],
        "positive": [_("{names} is positive"), _("{names} are positive")],
        "nonnegative": [_("{names} is not negative"), _("{names} are not negative")],
        "whole": [_("{names} is a positive whole number"), _("{names} are positive whole numbers")],
        "divides": [_("var and cov divide by the count")],
        "noise": [_("the only noise is {names}: independent, with mean 0 and spread σ")],
        "still": [_("holding {names} still")],
    }
    names: dict[str, dict[Node, None]] = {kind: {} for kind in sentences}
    for kind, node in notes:
        names[kind][node] = None
    return [
        say(sentences[kind][-1 if len(found) > 1 else 0], names=joined(found, ", "))
        for kind, found in names.items()
        if found
    ]


def assuming(notes: Iterable[Note]) -> Words:
    phrases = joined(assumed(notes), _("; "))
    return say(_("Assumed: {phrases}."), phrases=phrases) if phrases else Words()
