"""A standard form for scalar formulas that holds for every m.

Sums are split until each holds only data, such as Σxᵢyᵢ. Logs and exponentials are split in the
same way. What is left is a fraction of polynomials in those pieces, and SymPy can compare those.
"""

from collections import defaultdict
from functools import lru_cache
from itertools import product
from math import comb, prod

import sympy as sp

from linreg_helpers.algebra.tree import TooBig

MAX_TERMS, MAX_DEGREE = 2500, 40
m = sp.Symbol("m", integer=True, positive=True)
# SymPy is told only the signs of these, so it applies no rule that we have not chosen.
LOG_ABS, EXP = sp.Function("LogAbs", real=True), sp.Function("Exp", positive=True)


def measure(value: sp.Expr) -> tuple[int, int]:
    """Upper limits for the number of terms and the degree after multiplying out."""
    if value.is_Add or value.is_Mul:
        terms, degrees = zip(*map(measure, value.args), strict=True)
        return (sum(terms), max(degrees)) if value.is_Add else (prod(terms), sum(degrees))
    if value.is_Pow and value.exp.is_Rational:
        (count, degree), power = measure(value.base), abs(value.exp.p)
        if power > MAX_DEGREE:
            raise TooBig
        return comb(count + power - 1, power), degree * power
    return 1, int(not value.is_Number)


def multiply_out(value: sp.Expr) -> sp.Expr:
    terms, degree = measure(value)
    if terms > MAX_TERMS or degree > MAX_DEGREE:
        raise TooBig
    return sp.expand(value, deep=True, log=False)


def is_zero(value: sp.Expr) -> bool:
    return bool(value == 0 or multiply_out(sp.numer(sp.together(value))) == 0)


@lru_cache(maxsize=2000)
def factors(value: sp.Expr) -> tuple[tuple[sp.Expr, sp.Expr], ...]:
    """Pairs of base and power whose product is the value."""
    powers: dict[sp.Expr, sp.Expr] = defaultdict(lambda: sp.S.Zero)
    for piece in sp.Mul.make_args(sp.together(value)):
        base, power = piece.as_base_exp()
        if base.is_Add and power.is_Integer:
            base = multiply_out(base)
            small = len(base.args) <= 60  # factorising is slow, and leaving it out is safe
            parts = [
                part.as_base_exp() for part in sp.Mul.make_args(sp.factor(base) if small else base)
            ]
        else:
            parts = [(base, 1)]
        for inner, times in parts:
            if inner.is_Add and (times * power).is_Integer and inner.could_extract_minus_sign():
                powers[sp.S.NegativeOne] += times * power  # so that a − b and b − a share a base
                inner = -inner
            powers[inner] += times * power
    return tuple((base, power) for base, power in powers.items() if power != 0 and base != 1)


def factorised(value: sp.Expr) -> sp.Expr:
    return sp.Mul(*(base**power for base, power in factors(value)))


def absolute(value: sp.Expr) -> sp.Expr:
    return sp.Mul(*(sp.Abs(base) ** power for base, power in factors(value)))


def logarithm(value: sp.Expr) -> sp.Expr:
    """log |value|, which is the log wherever there is one, and splits whatever the signs."""
    total = sp.S.Zero
    for base, power in factors(value):
        if base.is_Rational and base != 0:
            primes = sp.factorrat(abs(base), limit=1000)
            total += power * sum(times * LOG_ABS(prime) for prime, times in primes.items())
        elif base.func == EXP:
            total += power * base.args[0]
        else:
            total += power * LOG_ABS(base.args[0] if base.func == sp.Abs else base)
    return total


def exponential(value: sp.Expr) -> sp.Expr:
    result = sp.S.One
    for term in sp.Add.make_args(multiply_out(value)):
        times, rest = factorised(term).as_coeff_Mul()
        result *= raised(sp.Abs(rest.args[0]) if rest.func == LOG_ABS else EXP(rest), times)
    return result


def raised(base: sp.Expr, power: sp.Expr) -> sp.Expr:
    if power.is_Rational:
        digits = max((max(abs(n.p), n.q).bit_length() for n in base.atoms(sp.Rational)), default=1)
        if digits * abs(power.p) > 2000 or (digits > 100 and power.q > 1):
            raise TooBig
        if not power.is_Integer:  # what has a root is not negative, so it equals its size
            return sp.Mul(*(sp.Abs(part) ** (times * power) for part, times in factors(base)))
        return base**power if power >= 0 else factorised(base) ** power
    if power.is_integer and not base.is_positive:
        return factorised(base) ** multiply_out(power)
    return exponential(power * logarithm(base))


def summed(body: sp.Expr, counter: sp.Symbol) -> sp.Expr:
    """Σ(wxᵢ + b) becomes w·Σxᵢ + b·m."""
    pieces = _by_data(body, counter).items()
    return sp.Add(
        *(times * (m if data == 1 else _seal("Σ", data, counter)) for data, times in pieces)
    )


def multiplied(body: sp.Expr, counter: sp.Symbol) -> sp.Expr:
    """Π over the points. A product of positive things is the exponential of a sum of logs."""
    result = sp.S.One
    for base, power in factors(body):
        if not (base**power).has(counter):
            result *= raised(base**power, m)
        elif base.is_positive:
            result *= exponential(summed(power * logarithm(base), counter))
        elif power.is_Integer:
            result *= _seal("Π", base, counter) ** power
        else:
            result *= _seal("Π", base**power, counter)
    return result


def _by_data(value: sp.Expr, counter: sp.Symbol) -> dict[sp.Expr, sp.Expr]:
    """Multiply out only what changes from point to point: {that part: its constant factor}."""
    if not value.has(counter):
        return {sp.S.One: value}
    if value.is_Add:
        pairs = [pair for term in value.args for pair in _by_data(term, counter).items()]
    elif value.is_Mul or (
        value.is_Pow and value.base.is_Add and value.exp.is_Integer and value.exp > 1
    ):
        if value.is_Mul:
            left, right = value.as_two_terms()
        else:
            measure(value)
            left, right = value.base, value.base ** (value.exp - 1)
        one, other = _by_data(left, counter), _by_data(right, counter)
        if len(one) * len(other) > 200:
            raise TooBig
        pairs = [(a * b, one[a] * other[b]) for a, b in product(one, other)]
    else:
        return {value: sp.S.One}
    result: dict[sp.Expr, sp.Expr] = defaultdict(int)
    for data, times in pairs:
        result[data] += times
    return result


def _seal(sign: str, data: sp.Expr, counter: sp.Symbol) -> sp.Expr:
    """Name a sum that splits no further, using a letter that no sum inside it uses."""
    taken = [int(symbol.name[1:]) for symbol in data.free_symbols if symbol.name[0] == "@"]
    letter = sp.Symbol(f"@{max(taken, default=0) + 1}", integer=True, positive=True)
    signs = {"positive": True} if data.is_positive else {"real": True}
    return sp.Function(sign, **signs)(data.xreplace({counter: letter}), letter)
