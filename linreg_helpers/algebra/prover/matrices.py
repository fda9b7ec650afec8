"""A standard form for matrix formulas of any size: a sum of products, each with its factor.

2XᵀXθ − 2Xᵀy is {(Xᵀ, X, θ): 2, (Xᵀ, y): −2}. The empty product is I, or the number 1.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import reduce

import sympy as sp

from linreg_helpers.algebra.limits import TooBig
from linreg_helpers.algebra.prover.scalars import Delta, count, factorised, is_zero, size_of
from linreg_helpers.algebra.tree import Shape

MAX_PRODUCTS, MAX_LENGTH = 300, 24


@dataclass(frozen=True)
class Letter:
    """One matrix in a product: a name, its transpose, an inverse, or a unit column."""

    name: str
    shape: Shape
    transposed: bool = False
    symmetric: bool = False
    inverse_of: tuple[tuple["Word", sp.Expr], ...] = ()
    at: sp.Expr | None = None  # a unit column has its 1 in this place
    entries: sp.Expr | None = None  # a formula for each entry, if there is no shorter way to say it


Word = tuple[Letter, ...]
Form = dict[Word, sp.Expr]


class Label(sp.Symbol):
    """Stands for a product, inside SymPy."""

    word: Word


class Entry(sp.Function):
    """The number in a 1×1 product such as yᵀXθ: its label, then the places of any unit columns."""

    is_real = True

    def _eval_is_nonnegative(self) -> bool | None:
        word = self.args[0].word
        is_square = (
            len(word) == 2 and replace(word[1], shape=word[0].shape, transposed=True) == word[0]
        )
        return is_square or None

    @property
    def word(self) -> Word:
        places = iter(self.args[1:])
        return tuple(
            replace(x, at=next(places)) if x.name == "unit" else x for x in self.args[0].word
        )


def unit(at: sp.Expr, size: str = "") -> Form:
    return {(Letter("unit", (size or size_of(at), "1"), at=at),): sp.S.One}


def label(word: Word) -> Label:
    symbol = Label(repr(word))
    symbol.word = word
    return symbol


def number(form: Form) -> sp.Expr:
    return form.get((), sp.S.Zero)


def chain(*forms: Form) -> Form:
    return reduce(times, forms)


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


def determinant(form: Form, size: sp.Expr) -> sp.Expr:
    if len(form) != 1:
        terms = tuple(sorted(((word, factorised(f)) for word, f in form.items()), key=repr))
        return sp.Function("Det", real=True)(sp.Symbol(repr(terms))) if form else sp.S.Zero
    [(word, factor)] = form.items()
    if any(letter.shape[0] != letter.shape[1] for letter in word):
        return factor**size * sp.Function("Det", real=True)(label(word))
    result = factor**size
    for letter in word:
        plain = label((replace(letter, transposed=False),))
        own = sp.Function("Det", real=True)(plain)
        result *= 1 / determinant(dict(letter.inverse_of), size) if letter.inverse_of else own
    return result


def trace(word: Word, size: str) -> sp.Expr:
    """A product may be rotated or transposed under a trace, so all such forms share one name."""
    if not word:
        return count(size)
    turns = [word[at:] + word[:at] for at in range(len(word))]
    for turn in turns:
        if (tidied := _tidy(turn)) != {turn: 1}:
            return sum(f * trace(w, turn[0].shape[0]) for w, f in tidied.items())
    turns += [flip for turn in turns if (flip := _flipped(turn))]
    return sp.Function("Trace", real=True)(label(min(turns, key=repr)))


def rewritten(form: Form, old: Word, new: Form) -> Form:
    """The form with each stretch `old` of a product replaced, in its 1×1 products too."""

    def in_word(word: Word) -> Form:
        for at in range(len(word) - len(old) + 1):
            if word[at : at + len(old)] == old:
                return chain({word[:at]: sp.S.One}, new, {word[at + len(old) :]: sp.S.One})
        return {word: sp.S.One}

    def in_factor(factor: sp.Expr) -> sp.Expr:
        entries = ((entry, in_word(entry.word)) for entry in factor.atoms(Entry))
        return factor.xreplace({e: number(form) for e, form in entries if e.word not in form})

    pieces = (scaled(in_word(word), in_factor(factor)) for word, factor in form.items())
    return total(term for piece in pieces for term in piece.items())


def cleared(form: Form) -> Iterator[Form]:
    """The form, then what is left when P⁻¹ is cleared from its front or its back by P."""
    yield form
    for end, rest in ((0, slice(1, None)), (-1, slice(None, -1))):
        for letter in {word[end] for word in form if word and word[end].inverse_of}:
            pieces: list[tuple[Word, sp.Expr]] = []
            for word, factor in form.items():
                pair = [dict(letter.inverse_of), {word: factor}]
                gone = word and word[end] == letter
                pieces += ({word[rest]: factor} if gone else times(*pair[:: end or 1])).items()
            yield total(pieces)


def _flip(letter: Letter) -> Form:
    if letter.inverse_of:
        return inverse(transpose(dict(letter.inverse_of)), letter.shape)
    if not letter.symmetric:
        rows, columns = letter.shape
        letter = replace(letter, shape=(columns, rows), transposed=not letter.transposed)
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


def _flipped(word: Word) -> Word | None:
    """The transpose of a product, if that is one product again."""
    flips = [next(iter(_flip(letter).items())) for letter in reversed(word)]
    if all(len(flip) == 1 and factor == 1 for flip, factor in flips):
        return tuple(flip[0] for flip, _factor in flips)
    return None


def _entry(word: Word) -> sp.Expr:
    """A 1×1 equals its transpose, so both get the same name."""
    if [letter.name for letter in word] == ["unit", "unit"]:
        return Delta(word[0].at, word[1].at)

    def blank(word: Word) -> Word:
        return tuple(replace(letter, at=None) for letter in word)

    word = min(word, _flipped(word) or word, key=lambda each: (repr(blank(each)), repr(each)))
    return Entry(label(blank(word)), *(letter.at for letter in word if letter.name == "unit"))
