"""A standard form for formulas that stand for one number.

Logs, exponentials, roots and sizes are split until each holds as little as it can. What is
left is a fraction of polynomials in those pieces, and SymPy can compare those.
"""

from collections import Counter, defaultdict
from contextlib import suppress
from functools import lru_cache
from math import comb, prod

import sympy as sp

from linreg_helpers.algebra.limits import TooBig
from linreg_helpers.algebra.sizes import split

MAX_TERMS, MAX_DEGREE, PRIME = 2500, 40, 2**61 - 1
# SymPy is told only the signs of these, so it applies no rule that we have not chosen.
LOG_ABS, EXP = sp.Function("LogAbs", real=True), sp.Function("Exp", positive=True)


class Delta(sp.Function):
    """1 if two indices are equal, else 0."""

    is_real = is_nonnegative = True

    @classmethod
    def eval(cls, one: sp.Expr, other: sp.Expr) -> sp.Expr | None:
        if one == other or (one.is_Number and other.is_Number):
            return sp.Integer(int(one == other))
        return cls(other, one) if str(other) < str(one) else None


def counter(letter: str, size: str) -> sp.Symbol:
    return sp.Symbol(f"{letter}∈{size}", integer=True, positive=True)


def size_of(counter: sp.Symbol) -> str:
    return counter.name.partition("∈")[2]


def count(size: str) -> sp.Expr:
    letter, offset = split(size)
    return (sp.Symbol(f"#{letter}", integer=True, positive=True) if letter else 0) + sp.Integer(
        offset
    )


def measure(value: sp.Expr) -> tuple[int, int]:
    """Upper limits for the number of terms and the degree after multiplying out."""
    if value.is_Add or value.is_Mul:
        terms, degrees = zip(*map(measure, value.args), strict=True)
        return (sum(terms), max(degrees)) if value.is_Add else (prod(terms), sum(degrees))
    if value.is_Pow and value.exp.is_Rational:
        (count, degree), power = measure(value.base), abs(value.exp.p)
        if power > MAX_DEGREE and count > 1:
            raise TooBig
        return comb(count + power - 1, power), degree * power
    return 1, int(not value.is_Number)


def multiply_out(value: sp.Expr) -> sp.Expr:
    if measure(value)[0] > MAX_TERMS:
        raise TooBig
    return sp.expand(value, deep=True, log=False)


@lru_cache(maxsize=2000)
def numerator(value: sp.Expr) -> sp.Expr:
    """The top of the value as one fraction, multiplied out."""
    has_fraction = any(power.exp.is_negative for power in value.atoms(sp.Pow))
    return multiply_out(sp.numer(sp.together(value)) if has_fraction else value)


def is_zero(value: sp.Expr) -> bool:
    with suppress(ValueError):
        if _fingerprint(value):  # far quicker than multiplying out
            return False
    return bool(value == 0 or numerator(value) == 0)


@lru_cache(maxsize=5000)
def _fingerprint(value: sp.Expr) -> int:
    """The value at one arbitrary point, modulo a prime. Raises ValueError if that says nothing."""
    if value.is_Rational:
        return value.p * pow(value.q, -1, PRIME) % PRIME
    if value.is_Add or value.is_Mul:
        return (sum if value.is_Add else prod)(map(_fingerprint, value.args)) % PRIME
    if value.is_Pow and value.exp.is_Integer:
        return pow(_fingerprint(value.base), int(value.exp), PRIME)
    if (
        value.is_Pow
        or value.func == sp.Abs
        or any(arg.is_Add or arg.is_Mul for arg in value.args if "_call" in str(value.func))
    ):
        raise ValueError
    return hash(value) % PRIME


@lru_cache(maxsize=2000)
def factors(value: sp.Expr) -> tuple[tuple[sp.Expr, sp.Expr], ...]:
    """Pairs of base and power whose product is the value."""
    powers: dict[sp.Expr, sp.Expr] = defaultdict(lambda: sp.S.Zero)
    for piece in sp.Mul.make_args(sp.together(value) if value.has(sp.Add) else value):
        base, power = piece.as_base_exp()
        if base.is_Add and power.is_Integer:
            parts = [part.as_base_exp() for part in sp.Mul.make_args(_factor(multiply_out(base)))]
        else:
            parts = [(base, 1)]
        for inner, times in parts:
            if inner.is_Add and (times * power).is_Integer and inner.could_extract_minus_sign():
                powers[sp.S.NegativeOne] += times * power  # so that a − b and b − a share a base
                inner = -inner
            powers[inner] += times * power
    return tuple((base, power) for base, power in powers.items() if power != 0 and base != 1)


def _factor(polynomial: sp.Expr) -> sp.Expr:
    """Factorising is slow, and leaving it out is safe, so it is done only where it may help."""
    pieces = [piece.as_base_exp() for term in polynomial.args for piece in sp.Mul.make_args(term)]
    uses = Counter(base for base, _power in pieces)
    # If a letter is in one term only, and to the power 1, nothing but letters divides out.
    prime = any(uses[base] == power == 1 and not base.is_Number for base, power in pieces)
    if prime or len(polynomial.args) > 60 or measure(polynomial)[1] > 16:
        return sp.together(polynomial)
    return sp.factor(polynomial)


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
        whole, log = rest.as_independent(LOG_ABS, as_Add=False)
        is_power = log.func == LOG_ABS and whole.is_integer
        result *= raised(sp.Abs(log.args[0]) ** whole if is_power else EXP(rest), times)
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
