"""Find the bottom of the bowl by walking downhill, with no rate to choose and nothing solved.

The columns are standardised, and each step goes to the lowest point along its direction. This is
called conjugate gradients. When the ground feels flat, the gradient is measured afresh on the rows
themselves and the walk sets off again. It has arrived when setting off again leads nowhere.
"""

from dataclasses import dataclass

import numpy as np

from linreg_helpers.fit import precision
from linreg_helpers.fit.careful import careful_coefficients, careful_imbalance
from linreg_helpers.fit.inputs import Data
from linreg_helpers.fit.precision import EPSILON
from linreg_helpers.fit.shifting import blocks, unshift
from linreg_helpers.fit.sums import Sums, bowl_of

CLOSE = 1e-6  # "converged" means that every coefficient is this near the best one, as a fraction
MOST_ROUNDS = 8
MOST_STEPS_A_ROUND = 5_000


@dataclass(frozen=True, eq=False)
class Bottom:
    """Where the walk ended, and the bowl around it."""

    path: np.ndarray  # one row (intercept, *slopes) for each step
    lowest: float  # J at the last
    allowed: np.ndarray  # how far each coefficient may be from the last; NaN if it never arrived
    allowed_loss: float  # and how far J may be above `lowest`
    R: np.ndarray  # J = lowest + |Rδ|². Unlike the expanded square, this never cancels
    shift: np.ndarray  # of X, which δ's intercept must allow for

    def judge(self, path: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each row of any path, its loss and whether it has arrived."""
        gaps = path - self.path[-1]
        close = (np.abs(gaps) <= self.allowed).all(axis=1)
        gaps[:, 0] += gaps[:, 1:] @ self.shift
        misses = gaps @ self.R.T
        excess = np.vecdot(misses, misses)
        return self.lowest + excess, close & (excess <= self.allowed_loss)


def walk_to_the_bottom(data: Data, sums: Sums) -> Bottom:
    """θ is in terms of X and y − shift here, and the path is in the user's own terms."""
    m, shift, count = len(data.y), sums.shift, len(data.names) + 1
    bowl = bowl_of(data, sums, np.zeros(count))
    centres, spreads = sums.products[0, 1:-1] / m, sums.spreads
    y_spread = spreads[-1] or abs(shift[-1])
    units = y_spread / np.concatenate([[1], spreads[:-1]])  # a coefficient that moves y that much
    lengths = spreads[:-1] * m**0.5
    columns = bowl.R[1:, 1:] / lengths  # they curve the bowl as the standardised columns do
    flatness = count * bowl.inflation  # the bottom is at most this many gradients away

    theta, tail = np.zeros((2, count))
    imbalance = sums.products[:-1, -1]  # Xᵀr, which is −m/2 times the gradient. At first, r is y
    path: list[np.ndarray] = []
    squared_error, careful = 0.0, False
    flat = 1e-13 * y_spread * m**0.5 / flatness
    for round_number in range(MOST_ROUNDS):
        # With centred columns the best height is ȳ whatever the slopes, so one step settles it.
        downhill = (imbalance[1:] - centres * imbalance[0]) / lengths
        slopes = _steps(columns, downhill, flat) / lengths
        moves = np.column_stack([imbalance[0] / m - slopes @ centres, slopes])
        stretch = unshift((theta + moves).T, shift).T
        stretch[:, 0] += shift[-1]
        theta, tail = precision.add(theta, tail + moves[-1])
        if careful:
            stretch[-1] = careful_coefficients(shift, theta, tail)
            stretch[-1, np.abs(stretch[-1]) < 1e-25 * units] = 0
        # A coefficient of zero has no digits to match, so it is held to its effect on y.
        sizes = np.abs(stretch[-1])
        allowed = np.where(sizes > 1e-13 * units, CLOSE * sizes, 1e-9 * units)
        still = (np.abs(unshift(moves[-1], shift)) <= allowed / 100).all()
        arrived = round_number > 0 and still and len(moves) <= MOST_STEPS_A_ROUND
        if arrived:
            path[-1][-1] = stretch[-1]
            squared_error -= imbalance @ moves[-1]
            break
        path.append(stretch)

        # Ordinary arithmetic will do, unless its rounding could hide a part of the gradient.
        reach = y_spread + np.abs(theta[1:]) @ spreads[:-1]
        doubt = EPSILON * bowl.inflation * reach / spreads[:-1]
        doubt_in_height = EPSILON * (reach + abs(shift[-1])) + doubt @ np.abs(shift[1:-1])
        careful = not (np.concatenate([[doubt_in_height], doubt]) <= CLOSE / 100 * sizes).all()
        if careful:
            residuals = np.empty(m)
            imbalance = careful_imbalance(data, shift, theta, tail, np.zeros(count), residuals)
            squared_error, flat = float(residuals @ residuals), 1e-14 * flat
        else:
            imbalance, squared_error = _measure(data, sums, theta)
            tail = np.zeros(count)

    # The intercept, ȳ − w·x̄, takes on the rounding of both terms. That excuses only a tiny one.
    rounding = 8 * EPSILON * (abs(shift[-1]) + np.abs(shift[:-1]) @ sizes)
    if sizes[0] < 1e-9 * (abs(shift[-1]) + y_spread):
        allowed[0] += rounding
    return Bottom(
        np.concatenate(path),
        lowest=max(float(squared_error) / m, 0),
        allowed=allowed if arrived else allowed * np.nan,
        allowed_loss=(10 * CLOSE * y_spread + rounding) ** 2,
        R=bowl.R / m**0.5,
        shift=shift[1:-1],
    )


def _steps(columns: np.ndarray, downhill: np.ndarray, flat: float) -> np.ndarray:
    """How far the standardised slopes have moved: not at all, and then after each step."""
    moved, direction = [np.zeros(len(downhill))], downhill
    steepness = downhill @ downhill
    while steepness > flat**2 and len(moved) <= MOST_STEPS_A_ROUND:
        change = columns @ direction
        rate = steepness / (change @ change)
        moved.append(moved[-1] + rate * direction)
        downhill = downhill - rate * (change @ columns)
        steepness, before = downhill @ downhill, steepness
        direction = downhill + steepness / before * direction
    return np.array(moved)


def _measure(data: Data, sums: Sums, theta: np.ndarray) -> tuple[np.ndarray, float]:
    """Xᵀr and Σr², from the rows."""
    imbalance, squared_error, shift = np.zeros(len(theta)), 0.0, sums.shift
    if data.X.dtype != float or (np.abs(shift[1:]) > 100 * sums.spreads).any():
        weights = np.concatenate([-theta, [1.0]])
        for _, block in blocks(data, shift):
            residuals = weights @ block
            imbalance += block[:-1] @ residuals
            squared_error += residuals @ residuals
        return imbalance, squared_error

    # The numbers are not far from zero, so it is safe, and quicker, to use X as it lies.
    intercept, size = unshift(theta, shift)[0] + shift[-1], 8192
    for first in range(0, len(data.y), size):
        X = data.X[first : first + size]
        residuals = np.dot(X, -theta[1:])
        residuals += data.y[first : first + size]
        residuals -= intercept
        imbalance[0] += residuals.sum()
        imbalance[1:] += np.dot(residuals, X)
        squared_error += residuals @ residuals
    imbalance[1:] -= imbalance[0] * shift[1:-1]
    return imbalance, squared_error
