"""Write numbers and equations the way a person would."""

import math
from collections.abc import Sequence

import numpy as np


def rounded(value: float, digits: int = 4) -> str:
    """`rounded(49.6856)` is "49.69". Whole digits are kept: `rounded(50000.2)` is "50000"."""
    if math.isnan(value):
        return "—"
    if 1 <= abs(value) < 1e12:
        digits = max(digits, len(f"{abs(value):.0f}"))
    return ("−" if value < 0 else "") + f"{abs(value):.{digits}g}"


def rounded_alike(values: Sequence[float], error: float) -> list[str]:
    """Round all the values at the place of the error's third digit, where knowledge runs out."""
    size = max(map(abs, values))
    if not error > 1e-10 * size:  # a perfect fit, or one with no rows to spare
        return [rounded(0 if value == error else value, 6) for value in values]
    place = math.floor(math.log10(error)) - 2
    if place >= -8 and size < 1e12:
        return [f"{value:z.{max(0, -place)}f}".replace("-", "−") for value in values]
    return [rounded(value, 3 + int(math.log10(max(1, abs(value) / error)))) for value in values]


def equation(y_name: str, names: Sequence[str], intercept: float, slopes: np.ndarray) -> str:
    """For example "y = 1.5 × x + 0.66667". Past six columns, the middle ones are left out."""
    terms = [f"{rounded(slope)} × {name}" for slope, name in zip(slopes, names, strict=True)]
    if len(terms) > 6:
        terms[3:-1] = ["…"]
    if intercept:
        terms.append(rounded(intercept, 5))
    rest = (f"− {term[1:]}" if term.startswith("−") else f"+ {term}" for term in terms[1:])
    return " ".join([y_name, "=", terms[0], *rest])
