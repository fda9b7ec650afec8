"""Solve lesson 07's normal equations, XᵀXθ = Xᵀy, quickly and without losing digits.

1. Shift. Take a typical value from each column, so that 1700000001 and 1700000002 become 0 and 1.
2. Add up. One pass over the rows gives XᵀX and Xᵀy.
3. Factor. Find a triangle R with RᵀR = XᵀX. Triangles are easy to solve with.
4. Polish. At the true answer Xᵀr = 0. If rounding may have cost digits, measure how far from zero
   it is, and solve the same equations again for a correction.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from ..data.inputs import Data
from . import precision, refusals

EPSILON = 2.0**-52  # the gap between 1 and the next float
BLOCK = 2**17  # this many numbers fit in the processor's cache, so rows are taken a block at a time


@dataclass(frozen=True, eq=False)
class Solution:
    """The answer, and what was learnt on the way. "Shifted" means in terms of X and y − shift."""

    coefficients: np.ndarray  # (intercept, *slopes), with 0 for an intercept that is not fitted
    residuals: np.ndarray
    shift: np.ndarray  # what was taken from each column of (1, X, y)
    theta: np.ndarray  # the coefficients, shifted
    sums: np.ndarray  # every column of (1, X, y) times every other, shifted
    root: np.ndarray  # R⁻¹, shifted: root @ root.T is (XᵀX)⁻¹


def solve(data: Data, intercept: bool = True, ridge: float = 0.0) -> Solution:
    """The θ that makes Σr² + ridge·Σslopes² smallest."""
    refusals.check_counts(data, intercept, ridge)
    m, columns = data.X.shape
    with np.errstate(all="ignore"):  # a gap or an overflow shows in the sums, and is named below
        shift = _typical_row(data) if intercept else np.zeros(columns + 2)
        sums = np.zeros((columns + 2, columns + 2))
        for _, block in _blocks(data, shift):
            sums += _products(block)
    refusals.check_values(data, sums)

    penalty = np.full(columns + 1, ridge)
    penalty[0] = 0
    root, inflation = _factor(data, shift, sums, penalty, intercept)
    theta = root @ (sums[:-1, -1] @ root)

    # Each sum is off in its 16th digit. `sensitivity` says how far that can move each coefficient.
    lengths = np.sqrt(sums.diagonal())
    user_root = unshift(root, shift)
    sensitivity = EPSILON * (np.abs(user_root @ root.T) @ lengths[:-1])
    doubt = sensitivity * (lengths[-1] + lengths[:-1] @ np.abs(theta))
    doubt[0] += EPSILON * (np.abs(shift[1:-1]) @ np.abs(theta[1:]))
    coefficients = unshift(theta, shift)
    coefficients[0] += shift[-1]

    residuals, weights = np.empty(m), np.concatenate([-theta, [1.0]])
    if (doubt <= 1e-12 * np.abs(coefficients)).all():
        for rows, block in _blocks(data, shift):
            np.matmul(weights, block, out=residuals[rows])
        return Solution(coefficients, residuals, shift, theta, sums, root)

    # 32-digit arithmetic is slow, so a big table is first polished in ordinary arithmetic. Its
    # roundings average out over the m rows, and what is left is often far below the data's noise.
    tail = np.zeros_like(theta)  # θ's digits beyond the 16th
    if data.X.size > 3_000 and inflation < 1e4:
        imbalance = -penalty * theta
        for rows, block in _blocks(data, shift):
            imbalance += block[:-1] @ np.matmul(weights, block, out=residuals[rows])
        tail = root @ (imbalance @ root)
        std_errors = np.sqrt(residuals @ residuals / m) * np.linalg.norm(user_root, axis=1)
        if (doubt / m**0.5 <= 1e-12 * np.abs(coefficients) + 1e-8 * std_errors).all():
            coefficients = _careful_coefficients(shift, theta, tail)
            return Solution(coefficients, residuals, shift, theta + tail, sums, root)

    negligible = 1e-14 * doubt / inflation  # too small for even 32 digits to tell from zero
    for _ in range(10):
        imbalance = _careful_imbalance(data, shift, theta, tail, penalty, residuals)
        correction = root @ (imbalance @ root)
        theta, tail = precision.add(theta, tail + correction)
        coefficients = _careful_coefficients(shift, theta, tail)
        doubt = sensitivity * (lengths[:-1] @ np.abs(correction))
        if (doubt <= 1e-14 * np.abs(coefficients) + negligible).all():
            break
    for rows, block in _blocks(data, shift):
        residuals[rows] -= correction @ block[:-1]
    coefficients[np.abs(coefficients) <= negligible] = 0
    return Solution(coefficients, residuals, shift, theta, sums, root)


def unshift(theta: np.ndarray, shift: np.ndarray) -> np.ndarray:
    """Undo the shift of X, which changes only the intercept: b + w·(x − s) = (b − w·s) + w·x."""
    result = theta.copy()
    result[0] -= shift[1:-1] @ theta[1:]
    return result


def _typical_row(data: Data) -> np.ndarray:
    """The middle value of each column of (0, X, y), among a few dozen rows."""
    every = len(data.y) // 32 + 1
    X, y = np.sort(data.X[::every], axis=0), np.sort(data.y[::every])
    return np.concatenate([[0], X[len(y) // 2], [y[len(y) // 2]]], dtype=float)


def _blocks(
    data: Data, shift: np.ndarray, numbers: int = BLOCK
) -> Iterator[tuple[slice, np.ndarray]]:
    """The table (1, X, y) − shift, a few rows at a time and on its side. X is never copied."""
    m, width = len(data.y), len(shift)
    size = min(m, 8192, max(numbers // width, width))
    # Copying is quickest in the order that X lies in memory, unless its rows are very short.
    space = np.ones((width, size), order="F" if width > 24 and data.X.flags.c_contiguous else "C")
    for start in range(0, m, size):
        rows, block = slice(start, start + size), space[:, : m - start]
        np.subtract(data.X[rows].T, shift[1:-1, None], out=block[1:-1])
        np.subtract(data.y[rows], shift[-1], out=block[-1])
        yield rows, block


def _products(block: np.ndarray) -> np.ndarray:
    """Every column times every other. For a few columns, separate dot products are quicker."""
    return np.vecdot(block[:, None], block) if len(block) < 6 else block @ block.T


def _factor(
    data: Data, shift: np.ndarray, sums: np.ndarray, penalty: np.ndarray, intercept: bool
) -> tuple[np.ndarray, float]:
    """R⁻¹, and how many times the likeness of the columns magnifies an error in XᵀX."""
    fitted = slice(0 if intercept else 1, len(penalty))
    XtX = (sums[:-1, :-1] + np.diag(penalty))[fitted, fitted]
    squares = XtX.diagonal()
    # How much of each column may be no more than rounding, in the data itself or in our sums.
    blur = EPSILON * (50 * np.sqrt(squares) + np.abs(shift[fitted]) * len(data.y) ** 0.5)
    root = np.zeros((len(penalty), len(penalty)))

    with suppress(np.linalg.LinAlgError):
        root[fitted, fitted] = inverse = np.linalg.inv(np.linalg.cholesky(XtX).T)
        variances = np.vecdot(inverse, inverse)
        inflation = (variances * squares).max()
        if inflation < 1e5 and variances @ blur**2 < 1:
            return root, inflation

    # The columns are so alike that multiplying them together has smudged their differences.
    # The QR method finds the same R from the rows themselves. Ridge is a few extra rows.
    R = np.diag(np.sqrt(penalty[fitted]))
    for _, block in _blocks(data, shift):
        R = np.asarray(np.linalg.qr(np.vstack([block[fitted].T, R]), mode="r"))
    refusals.check_unique(data, R, blur, intercept, ridge=penalty[-1])
    root[fitted, fitted] = inverse = np.linalg.inv(R)
    return root, (np.vecdot(inverse, inverse) * squares).max()


def _careful_imbalance(
    data: Data,
    shift: np.ndarray,
    theta: np.ndarray,
    tail: np.ndarray,
    penalty: np.ndarray,
    residuals: np.ndarray,
) -> np.ndarray:
    """Fill in r, and return Xᵀr less ridge's pull. Each `low` holds what rounding would lose."""
    weights = np.concatenate([-theta, [1.0]])
    total, total_low = -penalty * theta, -penalty * tail
    if penalty[-1]:
        total_low += precision.dot(-penalty[None], theta[None])[1]
    for rows, unshifted in _blocks(data, np.zeros_like(shift), BLOCK // 8):
        block, block_low = precision.add(unshifted, -shift[:, None])
        r, r_low = precision.dot(block, weights[:, None])
        r_low += weights @ block_low - tail @ block[:-1]
        residuals[rows] = r + r_low
        part, part_low = precision.dot(block[:-1], r, axis=1)
        total, lost = precision.add(total, part)
        total_low += lost + part_low + block[:-1] @ r_low + block_low[:-1] @ r
    return total + total_low


def _careful_coefficients(shift: np.ndarray, theta: np.ndarray, tail: np.ndarray) -> np.ndarray:
    """Undo the shift to 32 digits: the intercept is often a small gap between two huge numbers."""
    origin = np.concatenate([[1.0], -shift[1:]])
    high, low = precision.dot(origin, np.concatenate([theta, [-1.0]]))
    return np.concatenate([[high + (low + origin[:-1] @ tail)], theta[1:] + tail[1:]])
