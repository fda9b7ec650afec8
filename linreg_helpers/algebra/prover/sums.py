"""A standard form for sums and products that holds for every m.

A sum is split until each piece holds only data, such as Σxᵢyᵢ, and that piece is sealed. A piece
that is really a matrix product, such as Σ yᵢ(Xθ)ᵢ, becomes that product.
"""

from collections import defaultdict
from itertools import count, product

import sympy as sp

from linreg_helpers.algebra.limits import TooBig
from linreg_helpers.algebra.prover import matrices, scalars
from linreg_helpers.algebra.prover.matrices import (
    Entry,
    Form,
    Letter,
    chain,
    number,
    transpose,
    unit,
)
from linreg_helpers.algebra.prover.scalars import Delta, counter, factors, size_of
from linreg_helpers.algebra.tree import Shape

_fresh = count()


def is_sealed(value: sp.Expr, sign: str = "Σ") -> bool:
    return value.is_Function and value.func.__name__ == sign


def unsealed(seal: sp.Expr, letter: sp.Symbol | None = None) -> tuple[sp.Expr, sp.Symbol]:
    """A sealed sum's body and its counter, which is a new one unless one is given."""
    body, old = seal.args
    letter = counter(f"~{next(_fresh)}", size_of(old)) if letter is None else letter
    return body.xreplace({old: letter}), letter


def summed(body: sp.Expr, k: sp.Symbol, may_swap: bool = True) -> sp.Expr:
    """Σ(wxᵢ + b) becomes w·Σxᵢ + b·m."""
    return sp.Add(*(times * _piece(data, k, may_swap) for data, times in _by_data(body, k).items()))


def multiplied(body: sp.Expr, k: sp.Symbol) -> sp.Expr:
    """Π over the points. A product of positive things is the exponential of a sum of logs."""
    result = sp.S.One
    for base, power in factors(body):
        if not (base**power).has(k):
            result *= scalars.raised(base**power, scalars.count(size_of(k)))
        elif base.is_positive:
            result *= scalars.exponential(summed(power * logarithm(base), k))
        elif power.is_Integer:
            result *= _seal("Π", base, k) ** power
        else:
            result *= _seal("Π", base**power, k)
    return result


def logarithm(value: sp.Expr) -> sp.Expr:
    """log |value|, with the log of a Π turned into a Σ."""
    result = scalars.logarithm(value)
    for log in result.atoms(scalars.LOG_ABS):
        if is_sealed(log.args[0], "Π") and log in result.expand(deep=False).as_coefficients_dict():
            body, k = unsealed(log.args[0])
            result = result.xreplace({log: summed(logarithm(body), k)})
    return result


def vanishes(value: sp.Expr) -> bool:
    """Whether this is zero. Sums of fractions may cancel only once they are joined again."""
    if scalars.is_zero(value):
        return True
    seals = [part for part in value.atoms(sp.Function) if is_sealed(part)]
    hard = [
        s
        for s in seals
        if any(p.base.is_Add and p.exp.is_negative for p in s.args[0].atoms(sp.Pow))
    ]
    if not hard:
        return False
    k, body = counter(f"~{next(_fresh)}", size_of(hard[0].args[1])), sp.S.Zero
    for term in sp.Add.make_args(scalars.numerator(value)):
        own = [
            f for f in sp.Mul.make_args(term) if is_sealed(f) and size_of(f.args[1]) == size_of(k)
        ]
        seal = max(own, key=lambda part: part in hard, default=None)
        inside = 1 / scalars.count(size_of(k)) if seal is None else unsealed(seal, k)[0] / seal
        body += term * inside
    return scalars.is_zero(body)


def entry(form: Form, shape: Shape, places: list[sp.Symbol]) -> sp.Expr:
    """The entry in a row and a column. A shape with a 1 in it needs only one place."""
    left = [transpose(unit(places[0]))] if shape[0] != "1" else []
    right = [unit(places[-1])] if shape[1] != "1" else []
    return number(opened(chain(*left, form, *right)))


def new_places(shape: Shape) -> list[sp.Symbol]:
    return [counter(f"~{next(_fresh)}", size) for size in shape if size != "1"]


def summed_matrix(body: Form, shape: Shape, k: sp.Symbol) -> Form:
    """A sum of columns or matrices: add up one general entry, and read the matrix back from it."""
    if shape[0] == "1":
        return transpose(summed_matrix(transpose(body), (shape[1], "1"), k))
    places = new_places(shape)
    pieces = _by_data(summed(entry(body, shape, places), k), *places).items()
    forms = (matrices.scaled(_read_back(data, shape, places), times) for data, times in pieces)
    return matrices.total(term for form in forms for term in form.items())


def _read_back(data: sp.Expr, shape: Shape, places: list[sp.Symbol]) -> Form:
    parts = sp.Mul.make_args(data)
    if data == Delta(places[0], places[-1]) and places[1:]:
        return {(): sp.S.One}
    ends = [[part for part in parts if part.has(place)] for place in places]
    if all(
        len(found) == 1 and _is_linear(found[0], at) for found, at in zip(ends, places, strict=True)
    ):
        column = _column(ends[0][0], places[0])
        if len(parts) == 2:
            return chain(column, transpose(_column(ends[1][0], places[1])))
        if not places[1:]:
            return column
        if not isinstance(data, Delta):
            return {word[:-1]: factor for word, factor in column.items()}
    fixed = dict(zip(places, _fixed_places(shape), strict=True))
    return {(Letter("grid", shape, entries=data.xreplace(fixed)),): sp.S.One}


def _fixed_places(shape: Shape) -> list[sp.Symbol]:
    return [counter(mark, size) for mark, size in zip("<>", shape, strict=True) if size != "1"]


def opened(form: Form) -> Form:
    """The form with a sum in place of each 1×1 product that holds a matrix known by its entries."""

    def spelt_out(found: Entry) -> sp.Expr:
        word = found.word
        at = next(at for at, letter in enumerate(word) if letter.entries is not None)
        grid = word[at]
        shape = (grid.shape[1], grid.shape[0]) if grid.transposed else grid.shape
        places = new_places(shape)
        value = sp.S(grid.entries).xreplace(dict(zip(_fixed_places(shape), places, strict=True)))
        units = [unit(places[0]), *(transpose(unit(place)) for place in places[1:])]
        middle = transpose(chain(*units)) if grid.transposed else chain(*units)
        value *= number(opened(chain({word[:at]: sp.S.One}, middle, {word[at + 1 :]: sp.S.One})))
        for place in places:
            value = summed(value, place)
        return value

    def in_factor(factor: sp.Expr) -> sp.Expr:
        found = [e for e in factor.atoms(Entry) if any(x.entries is not None for x in e.word)]
        return factor.xreplace({each: spelt_out(each) for each in found}) if found else factor

    return matrices.total((word, in_factor(factor)) for word, factor in form.items())


def _piece(data: sp.Expr, k: sp.Symbol, may_swap: bool) -> sp.Expr:
    if data == 1:
        return scalars.count(size_of(k))
    powers = [part.as_base_exp() for part in sp.Mul.make_args(data)]
    for base, power in powers:
        if isinstance(base, Delta) and k in base.args and power.is_positive:
            return data.xreplace({k: base.args[base.args[0] == k]})
    if all(isinstance(base, Entry) and power in (1, 2) for base, power in powers):
        entries = [base for base, power in powers for _copy in range(power)]
        if len(entries) == 2 and all(_is_linear(each, k) for each in entries):
            return number(chain(transpose(_column(entries[0], k)), _column(entries[1], k)))
        if len(entries) == 1 and entries[0].args[1:] == (k, k):
            return matrices.trace(entries[0].word[1:-1], size_of(k))
    ways = [_seal("Σ", data, k)]
    inner = [base for base, power in powers if is_sealed(base) and power == 1]
    if may_swap and len(inner) == 1:  # ΣᵢΣⱼ and ΣⱼΣᵢ must come out alike
        body, j = unsealed(inner[0])
        ways.append(summed(summed(body * data / inner[0], k, False), j, False))
    return min(ways, key=lambda way: (str(way).count("Σ"), str(way)))


def _is_linear(part: sp.Expr, k: sp.Symbol) -> bool:
    """Whether this is entry k of some column that does not itself depend on k."""
    return isinstance(part, Entry | Delta) and part.args.count(k) == 1


def _column(part: sp.Expr, k: sp.Symbol) -> Form:
    if isinstance(part, Delta):
        return unit(part.args[part.args[0] == k], size_of(k))
    word = part.word
    return {word[1:]: sp.S.One} if word[0].at == k else transpose({word[:-1]: sp.S.One})


def _by_data(value: sp.Expr, *counters: sp.Symbol) -> dict[sp.Expr, sp.Expr]:
    """Multiply out only what changes from point to point: {that part: its constant factor}."""
    if not value.has(*counters):
        return {sp.S.One: value}
    if value.is_Add:
        pairs = [pair for term in value.args for pair in _by_data(term, *counters).items()]
    elif value.is_Mul or (
        value.is_Pow and value.base.is_Add and value.exp.is_Integer and value.exp > 1
    ):
        if value.is_Mul:
            left, right = value.as_two_terms()
        else:
            scalars.measure(value)
            left, right = value.base, value.base ** (value.exp - 1)
        one, other = _by_data(left, *counters), _by_data(right, *counters)
        if len(one) * len(other) > 200:
            raise TooBig
        pairs = [(a * b, one[a] * other[b]) for a, b in product(one, other)]
    else:
        return {value: sp.S.One}
    result: dict[sp.Expr, sp.Expr] = defaultdict(int)
    for data, times in pairs:
        result[data] += times
    return result


def _seal(sign: str, data: sp.Expr, k: sp.Symbol) -> sp.Expr:
    """Name a sum that splits no further, using a letter that no sum inside it uses."""
    inner = [
        symbol.name[1:].partition("∈")[0] for symbol in data.free_symbols if symbol.name[0] == "@"
    ]
    letter = counter(f"@{max(map(int, inner), default=0) + 1}", size_of(k))
    trait = "positive" if data.is_positive else "nonnegative" if data.is_nonnegative else "real"
    return sp.Function(sign, **{trait: True})(data.xreplace({k: letter}), letter)
