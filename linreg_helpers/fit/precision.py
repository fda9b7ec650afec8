"""Arithmetic that keeps its own rounding errors, and so carries about 32 digits in place of 16.

Each function returns two parts, `high` and `low`. The answer is their sum.
"""

import numpy as np

EPSILON = 2.0**-52  # the gap between 1 and the next float
Pair = tuple[np.ndarray, np.ndarray]


def add(a: np.ndarray, b: np.ndarray) -> Pair:
    """a + b, and what rounding took from it (Knuth): 1e20 + 1 gives the pair (1e20, 1)."""
    high = a + b
    b_kept = high - a
    return high, (a - (high - b_kept)) + (b - b_kept)


def dot(a: np.ndarray, b: np.ndarray, axis: int = 0) -> Pair:
    """The sum of a * b along an axis."""
    # Numbers of 26 bits multiply with no rounding, which reveals the rounding in a * b (Dekker).
    (a_high, a_low), (b_high, b_low), products = _halves(a), _halves(b), a * b
    lost = (a_high * b_high - products) + a_high * b_low + a_low * b_high + a_low * b_low
    # Adding and removing a big number rounds to a coarse grid, on which sums are exact (Rump).
    big = 4 * np.abs(products).sum(axis, keepdims=True)
    coarse = (products + big) - big
    return add(coarse.sum(axis), (products - coarse + lost).sum(axis))


def _halves(a: np.ndarray) -> Pair:
    stretched = a * (2.0**27 + 1)
    high = stretched - (stretched - a)
    return high, a - high
