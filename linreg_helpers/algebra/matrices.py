"""A standard form for matrix formulas of any size: a sum of products, each with its factor.

2XᵀXθ − 2Xᵀy is {(Xᵀ, X, θ): 2, (Xᵀ, y): −2}. The empty product is I, or the number 1.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

import sympy as sp

from linreg_helpers.algebra.scalars import factorised, is_zero
from linreg_helpers.algebra.tree import Shape, TooBig

MAX_PRODUCTS, MAX_LENGTH = 300, 24


@dataclass(frozen=True)
class Letter:
    """One matrix in a product: a name, its transpose, or the inverse of a whole formula."""

    name: str
    shape: Shape
    transposed: bool = False
    inverse_of: tuple[tuple["Word", sp.Expr], ...] = ()


Word = tuple[Letter, ...]
Form = dict[Word, sp.Expr]


class Entry(sp.Symbol):
    """The number in a 1×1 product such as yᵀXθ. It remembers the product, for gradients."""

    word: Word


def total(terms: Iterable[tuple[Word, sp.Expr]]) -> Form:
    form: Form = defaultdict(int)
    for word, factor in terms:
        form[word] += factor
    return {word: factor for word, factor in form.items() if factor != 0}


def scaled(form: Form, by: sp.Expr) -> Form:
    return total((word, by * factor) for word, factor in form.items())


def times(left: Form, right: Form) -> Form:
    if len(left) * len(right) > MAX_PRODUCTS:
        raise TooBig
    products = (scaled(_tidy(a + b), left[a] * right[b]) for a in left for b in right)
    return total(term for form in products for term in form.items())


def transpose(form: Form) -> Form:
    result: list[tuple[Word, sp.Expr]] = []
    for word, factor in form.items():
        flipped: Form = {(): factor}
        for letter in word:
            flipped = times(_flip(letter), flipped)
        result += flipped.items()
    return total(result)


def inverse(form: Form, shape: Shape) -> Form:
    """The inverse, for a matrix that has one."""
    form = {word: factorised(factor) for word, factor in form.items() if not is_zero(factor)}
    terms = sorted(form.items(), key=lambda term: (len(term[0]), repr(term[0])), reverse=True)
    word, factor = terms[0]
    if len(terms) == 1 and len(word) != 1 and all(letter.shape == shape for letter in word):
        result: Form = {(): 1 / factor}
        for letter in word:
            result = times(inverse({(letter,): sp.S.One}, shape), result)
        return result
    if len(terms) == 1 and word[0].inverse_of and len(word) == 1:
        return scaled(dict(word[0].inverse_of), 1 / factor)
    scale = factor if len(terms) == 1 or factor.is_nonzero else sp.S.One
    inside = tuple((word, factorised(factor / scale)) for word, factor in terms)
    return {(Letter("inv", shape, inverse_of=inside),): 1 / scale}


def gradient(along: sp.Expr, direction: Letter) -> Form:
    """The column g for which the slope `along` the direction d is dᵀg."""
    terms: list[tuple[Word, sp.Expr]] = []
    for entry in along.atoms(Entry):
        word = entry.word
        if word[0] == replace(direction, shape=direction.shape[::-1], transposed=True):
            terms.append((word[1:], along.diff(entry)))
        elif word[-1] == direction:
            terms += transpose({word[:-1]: along.diff(entry)}).items()
        elif direction.name in entry.name:  # the direction is locked inside an inverse
            raise TooBig
    return total(terms)


def _flip(letter: Letter) -> Form:
    if letter.inverse_of:
        return inverse(transpose(dict(letter.inverse_of)), letter.shape)
    if letter.name != "D":  # D is symmetric
        rows, columns = letter.shape
        letter = Letter(letter.name, (columns, rows), not letter.transposed)
    return {(letter,): sp.S.One}


def _tidy(word: Word) -> Form:
    """Cancel a matrix against its inverse, and turn each 1×1 stretch into a number."""
    if len(word) > MAX_LENGTH:
        raise TooBig
    for at, letter in enumerate(word):
        if not letter.inverse_of or letter.inverse_of[0][1] != 1:
            continue
        # With P = longest + rest, P⁻¹·longest = I − P⁻¹·rest, and likewise on the other side.
        (longest, _one), *rest = letter.inverse_of
        for start, pair in ((at, (letter, *longest)), (at - len(longest), (*longest, letter))):
            if start >= 0 and word[start : start + len(pair)] == pair:
                others = [((letter, *w) if start == at else (*w, letter), -f) for w, f in rest]
                middle = total([((), sp.S.One), *others])
                before, after = word[:start], word[start + len(pair) :]
                return times({before: sp.S.One}, times(middle, {after: sp.S.One}))
    opened = None
    for at, letter in enumerate(word):
        opened = at if letter.shape[0] == "1" else opened
        if opened is not None and letter.shape[1] == "1":
            return scaled(_tidy(word[:opened] + word[at + 1 :]), _entry(word[opened : at + 1]))
    return {word: sp.S.One}


def _entry(word: Word) -> sp.Expr:
    """A 1×1 equals its transpose, so both get the same name."""
    flips = [next(iter(_flip(letter).items())) for letter in reversed(word)]
    if all(len(flip) == 1 and factor == 1 for flip, factor in flips):
        word = min(word, tuple(flip[0] for flip, _factor in flips), key=repr)
    entry = Entry(repr(word), real=True)
    entry.word = word
    return entry
