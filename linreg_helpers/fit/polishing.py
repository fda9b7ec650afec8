"""Win back the digits that rounding took from a solution, spending no more than is needed.

At the true answer Xᵀr = 0. So measure how far from zero it is, the imbalance, and solve the same
equations again for a correction.
"""

import numpy as np

from linreg_helpers.fit import precision
from linreg_helpers.fit.careful import careful_coefficients, careful_imbalance
from linreg_helpers.fit.inputs import Data
from linreg_helpers.fit.precision import EPSILON
from linreg_helpers.fit.shifting import blocks, unshift


def polish(
    data: Data,
    shift: np.ndarray,
    sums: np.ndarray,
    penalty: np.ndarray,
    root: np.ndarray,
    inflation: float,
    theta: np.ndarray,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The coefficients in the user's own terms, the residuals, and the improved shifted θ."""
    m = len(data.y)
    # Each sum is off in its 16th digit. `sensitivity` says how far that can move each coefficient.
    lengths = np.sqrt(sums.diagonal())
    user_root = unshift(root, shift)
    sensitivity = EPSILON * (np.abs(user_root @ root.T) @ lengths[:-1])
    doubt = sensitivity * (lengths[-1] + lengths[:-1] @ np.abs(theta))
    doubt[0] += EPSILON * (np.abs(shift[1:-1]) @ np.abs(theta[1:]))
    coefficients = unshift(theta, shift)
    coefficients[0] += shift[-1]

    residuals, weights = np.empty(m), np.concatenate([-theta, [1.0]])
    if (doubt <= 1e-12 * np.abs(coefficients)).all():  # the usual case: nothing to win back
        # Residuals come quickest straight from X, unless its size would drown them in rounding.
        rounding = EPSILON * (np.abs(shift) @ np.abs(weights))
        if data.X.dtype == float and m * rounding**2 < 1e-24 * (weights @ sums @ weights):
            np.dot(data.X, -theta[1:], out=residuals)
            residuals += data.y
            residuals -= coefficients[0]
        else:
            for rows, block in blocks(data, shift):
                np.matmul(weights, block, out=residuals[rows])
        return coefficients, residuals, theta

    # 32-digit arithmetic is slow, so a big table is first polished in ordinary arithmetic. Its
    # roundings average out over the m rows, and what is left is often far below the data's noise.
    tail = np.zeros_like(theta)  # θ's digits beyond the 16th
    if data.X.size > 3_000 and inflation < 1e4:
        imbalance = -penalty * theta
        for rows, block in blocks(data, shift):
            imbalance += block[:-1] @ np.matmul(weights, block, out=residuals[rows])
        tail = root @ (imbalance @ root)
        std_errors = np.sqrt(residuals @ residuals / m) * np.linalg.norm(user_root, axis=1)
        if (doubt / m**0.5 <= 1e-12 * np.abs(coefficients) + 1e-8 * std_errors).all():
            coefficients = careful_coefficients(shift, theta, tail)
            return coefficients, residuals, theta + tail

    negligible = 1e-14 * doubt / inflation  # too small for even 32 digits to tell from zero
    for _ in range(10):
        imbalance = careful_imbalance(data, shift, theta, tail, penalty, residuals)
        correction = root @ (imbalance @ root)
        theta, tail = precision.add(theta, tail + correction)
        coefficients = careful_coefficients(shift, theta, tail)
        doubt = sensitivity * (lengths[:-1] @ np.abs(correction))
        if (doubt <= 1e-14 * np.abs(coefficients) + negligible).all():
            break
    for rows, block in blocks(data, shift):
        residuals[rows] -= correction @ block[:-1]
    coefficients[np.abs(coefficients) <= negligible] = 0
    return coefficients, residuals, theta
