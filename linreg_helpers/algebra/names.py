"""The course's notation: which names exist, and what kind of thing each one is."""

import re

from linreg_helpers.algebra.tree import SCALAR, Node, Shape

GREEK = {
    "α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "ε": "epsilon", "η": "eta",
    "θ": "theta", "λ": "lambda", "μ": "mu", "π": "pi", "ρ": "rho", "σ": "sigma", "τ": "tau",
}  # fmt: skip
DATA = {"x", "y", "r", "c", "epsilon", "u", "v", "z", "p", "k", "sigma"}
SQUARE = ("A", "B", "C", "D", "H")
MEANS = {"xbar": "x", "ybar": "y", "rbar": "r", "zbar": "z", "epsilonbar": "epsilon"}
# The model's own unknowns and data. A partial derivative moves one and holds the others still.
MODEL = frozenset({"w", "b", "sigma", "theta", "x", "y", "X"})


def is_known(name: str) -> bool:
    stem = name.partition("_")[0]
    return bool(re.fullmatch(r"[A-Za-z]\d*", stem)) or stem in MEANS or stem in GREEK.values()


def is_positive(node: Node) -> bool:
    if node.kind == "index":
        return node.text in ("p", "k", "sigma")
    return node.text in ("m", "n", "pi", "s") or node.text.partition("_")[0] in ("sigma", "tau")


def matrix_shape(name: str) -> Shape:
    """The shape of a name in a derivation about matrices. "?" is whichever size fits."""
    stem, _mark, subscript = name.partition("_")
    if subscript.isdigit():  # theta_0 is one entry
        return SCALAR
    if stem in ("theta", "delta"):
        return ("n", "1")
    if stem in ("y", "e", "r", "epsilon"):
        return ("m", "1")
    if name in SQUARE:
        return ("n", "n")
    return {"X": ("m", "n"), "I": ("?", "?")}.get(name, SCALAR)


def is_about_matrices(node: Node) -> bool:
    return any(
        part.kind in ("transpose", "inv", "grad")
        or (part.kind == "name" and part.text in ("X", "I", *SQUARE))
        or (part.kind == "name" and matrix_shape(part.text) == ("n", "1"))
        for part in node.walk()
    )
