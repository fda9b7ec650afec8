"""Write numbers and equations the way a person would. All of the course's rounding is here."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from linreg_helpers.fit.sums import Sums

MOST_TERMS = 100  # of an equation that is written out in full


def rounded(value: float, digits: int = 4, minus: str = "−") -> str:
    """`rounded(49.6856)` is "49.69". Whole digits are kept: `rounded(50000.2)` is "50000"."""
    if math.isnan(value):
        return "—"
    if 1 <= abs(value) < 1e16:
        digits = max(digits, len(f"{abs(value):.0f}"))
    return (minus if value < 0 else "") + f"{abs(value):.{digits}g}"


def fixed(value: float, decimals: int = 2) -> str:
    """`fixed(-1.5, 2)` is "−1.50", and `fixed(-0.001, 2)` is "0.00"."""
    return "—" if math.isnan(value) else f"{value:z.{decimals}f}".replace("-", "−")


def short(value: float) -> str:
    """At most four decimals, with no trailing zeros: `short(1.5)` is "1.5"."""
    return fixed(value, 4).rstrip("0").rstrip(".")


def rounded_alike(values: Sequence[float], error: float) -> list[str]:
    """Round all the values at the place of the error's third digit, where knowledge runs out."""
    size = max(map(abs, values))
    if not 1e-10 * size < error < math.inf:  # a perfect fit, or one with no rows to spare
        return [rounded(0 if value == error else value, 6) for value in values]
    place = math.floor(math.log10(error)) - 2
    if place >= -8 and size < 1e12:
        return [fixed(value, max(0, -place)) for value in values]
    return [rounded(value, 3 + int(math.log10(max(1, abs(value) / error)))) for value in values]


def percent(share: float) -> str:
    """`percent(0.8671)` is "86.7%". Only the whole is "100%": `percent(0.9999)` is "99.99%"."""
    texts = (rounded(100 * round(share, 15), digits) for digits in range(3, 16))
    return next((text for text in texts if text != "100"), "100") + "%"


def as_typed(value: Any) -> str:
    """A value as a person would type it: 3 and not 3.0, a date without its midnight."""
    if isinstance(value, float):
        return rounded(value, 12, minus="-")
    return str(value).removesuffix(" 00:00:00")


def listed(names: Iterable[Any], most: int = 100) -> str:
    """`listed(["a", "b"])` is "'a', 'b'"."""
    quoted = [f"'{as_typed(name)}'" for name in names]
    return ", ".join(quoted[:most] + ["…"] * (len(quoted) > most))


def equation(
    y_name: str,
    names: Sequence[str],
    intercept: float,
    slopes: np.ndarray,
    sums: Sums,
    noise: float,
) -> str:
    """For example "y = 1.5 × x + 0.66667", with enough digits to give the fit's own predictions.

    With years as x, a slope's fourth digit is multiplied by 2000. So digits are added until
    rounding moves no ordinary row's prediction by more than 0.3% of the noise.
    """
    means, spreads = sums.means[:-1], sums.spreads
    allowed = max(0.003 * noise, 1e-5 * (spreads[-1] or abs(sums.means[-1])))
    for digits in range(4, 18):
        slips = np.array([float(rounded(slope, digits, "-")) for slope in slopes]) - slopes
        slip = float(rounded(intercept, digits + 1, "-")) - intercept
        if abs(slip + slips @ means) + 2 * np.abs(slips) @ spreads[:-1] <= allowed:
            break
    terms = [f"{rounded(w, digits)} × {name}" for w, name in zip(slopes, names, strict=True)]
    if len(terms) > MOST_TERMS:
        terms[3:-1] = ["…"]
    if intercept:
        terms.append(rounded(intercept, digits + 1))
    rest = (f"− {term[1:]}" if term.startswith("−") else f"+ {term}" for term in terms[1:])
    return " ".join([y_name, "=", terms[0], *rest])
