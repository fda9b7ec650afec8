"""Two sums worked to 32 digits, for the tables on which ordinary arithmetic is not enough.

θ comes in two parts: `theta`, and a `tail` that holds its digits beyond the 16th.
"""

import numpy as np

from linreg_helpers.fit import precision
from linreg_helpers.fit.inputs import Data
from linreg_helpers.fit.shifting import BLOCK, blocks


def careful_imbalance(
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
    for rows, unshifted in blocks(data, np.zeros_like(shift), BLOCK // 8):
        block, block_low = precision.add(unshifted, -shift[:, None])
        r, r_low = precision.dot(block, weights[:, None])
        r_low += weights @ block_low - tail @ block[:-1]
        residuals[rows] = r + r_low
        part, part_low = precision.dot(block[:-1], r, axis=1)
        total, lost = precision.add(total, part)
        total_low += lost + part_low + block[:-1] @ r_low + block_low[:-1] @ r
    return total + total_low


def careful_coefficients(shift: np.ndarray, theta: np.ndarray, tail: np.ndarray) -> np.ndarray:
    """Undo the shift to 32 digits: the intercept is often a small gap between two huge numbers."""
    origin = np.concatenate([[1.0], -shift[1:]])
    high, low = precision.dot(origin, np.concatenate([theta, [-1.0]]))
    return np.concatenate([[high + (low + origin[:-1] @ tail)], theta[1:] + tail[1:]])
