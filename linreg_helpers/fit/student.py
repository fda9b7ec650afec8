"""Student's t distribution, with NumPy alone, so that intervals work where SciPy cannot run.

Put t = √ν·sinh(u), for ν degrees of freedom. The density of u is then a multiple of cosh(u)^−ν,
which is so smooth that a weighted sum of 64 heights gives its area to about 13 digits.
"""

import math
from functools import cache, lru_cache

import numpy as np


def p_value(t: float, degrees: int) -> float:
    """The chance of a t at least this far from 0, on either side: `p_value(2.23, 10)` is 0.05."""
    if math.isnan(t) or degrees < 1:
        return math.nan
    if abs(t) > 1e100:
        return 0.0
    return _area_beyond(math.asinh(abs(t) / math.sqrt(degrees)), degrees) / _area_beyond(0, degrees)


@lru_cache(maxsize=256)
def multiplier(level: float, degrees: int) -> float:
    """How many standard errors to go each way: near 2 for 95%, and more with few rows."""
    if degrees < 1:
        return math.nan
    wanted, low, high = (1 - level) * _area_beyond(0, degrees), 0.0, 40.0
    while low < (middle := (low + high) / 2) < high:
        low, high = (middle, high) if _area_beyond(middle, degrees) > wanted else (low, middle)
    return math.sqrt(degrees) * math.sinh(middle)


def _area_beyond(start: float, degrees: int) -> float:
    end = math.acosh(math.cosh(start) * math.exp(40 / degrees))  # the height has fallen by e⁴⁰
    places, weights = _gauss_rule()
    u = start + (end - start) * (places + 1) / 2
    log_cosh = np.log1p(2 * np.sinh(u / 2) ** 2)
    return float((end - start) / 2 * (weights @ np.exp(-degrees * log_cosh)))


@cache
def _gauss_rule() -> tuple[np.ndarray, np.ndarray]:
    return np.polynomial.legendre.leggauss(64)
