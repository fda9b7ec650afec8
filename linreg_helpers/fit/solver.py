"""Solve lesson 07's normal equations, XᵀXθ = Xᵀy, quickly and without losing digits.

1. Shift. Take a typical value from each column, so that 1700000001 and 1700000002 become 0 and 1.
2. Add up. One pass over the rows gives XᵀX and Xᵀy.
3. Factor. Find a triangle R with RᵀR = XᵀX. Triangles are easy to solve with.
4. Polish. If rounding may have cost digits, measure what is left over and solve again for a
   correction. That part is in polishing.py.
"""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from linreg_helpers.fit import refusals
from linreg_helpers.fit.inputs import Data
from linreg_helpers.fit.polishing import polish
from linreg_helpers.fit.precision import EPSILON
from linreg_helpers.fit.shifting import blocks, typical_row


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
        shift = typical_row(data) if intercept else np.zeros(columns + 2)
        zeros = np.zeros((columns + 2, columns + 2))
        sums = sum((_products(block) for _, block in blocks(data, shift)), zeros)
    refusals.check_values(data, sums)

    penalty = np.full(columns + 1, ridge)
    penalty[0] = 0  # the intercept is free
    root, inflation = _factor(data, shift, sums, penalty, intercept)
    theta = root @ (sums[:-1, -1] @ root)  # (XᵀX)⁻¹Xᵀy, as two triangular steps
    coefficients, residuals, theta = polish(data, shift, sums, penalty, root, inflation, theta)
    return Solution(coefficients, residuals, shift, theta, sums, root)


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
    for _, block in blocks(data, shift):
        R = np.asarray(np.linalg.qr(np.vstack([block[fitted].T, R]), mode="r"))
    refusals.check_unique(data, R, blur, intercept, ridge=penalty[-1])
    root[fitted, fitted] = inverse = np.linalg.inv(R)
    return root, (np.vecdot(inverse, inverse) * squares).max()
