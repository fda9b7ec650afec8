"""Three ways to walk down J. Each yields its positions a stretch at a time, to be judged."""

from collections.abc import Iterator

import numpy as np

from ..data.inputs import Data


def full_batch(sums: np.ndarray, rate: float, momentum: float) -> Iterator[np.ndarray]:
    """Textbook steps. ∇J = (2/m)(XᵀXθ − Xᵀy) needs only the sums, and never the rows again."""
    count = len(sums) - 1
    # A step only multiplies and adds the numbers (θ, v, 1), so the whole step is one matrix.
    step = np.eye(2 * count + 1)
    theta, velocity = step[:count], step[count:-1]
    velocity *= momentum  # v ← β·v ...
    velocity[:, :count] = 2 / sums[0, 0] * sums[:-1, :-1]  # ... + ∇J
    velocity[:, -1] = -2 / sums[0, 0] * sums[:-1, -1]
    theta -= rate * velocity  # θ ← θ − η·v
    state = np.zeros(len(step))
    state[-1] = 1
    while True:
        states = np.empty((128, len(step)))
        for row in states:
            state = step.dot(state, row)
        yield states[:, :count]


def mini_batch(
    data: Data, rate: float, momentum: float, batch_size: int, seed: int
) -> Iterator[np.ndarray]:
    """Textbook steps, each on a few rows. Every pass over the data has a fresh shuffle."""
    rng = np.random.default_rng(seed)
    theta = velocity = np.zeros(data.X.shape[1] + 1)
    stretch = []
    while True:
        order = rng.permutation(len(data.y))
        for start in range(0, len(order), batch_size):
            rows = order[start : start + batch_size]
            X = np.ones((len(rows), len(theta)))
            X[:, 1:] = data.X[rows]
            velocity = momentum * velocity + 2 / len(rows) * ((X @ theta - data.y[rows]) @ X)
            theta = theta - rate * velocity
            stretch.append(theta)
            if len(stretch) == 32:
                yield np.array(stretch)
                stretch = []


def self_tuning(sums: np.ndarray, shift: np.ndarray) -> Iterator[np.ndarray]:
    """Descent on standardised columns that picks its own rate and momentum at every step.

    Each step goes to the lowest point along its direction. This is called conjugate gradients.
    """
    m, means = sums[0, 0], sums[0] / sums[0, 0]
    covariance = (sums / m - np.outer(means, means))[1:, 1:]
    spreads = np.sqrt(covariance.diagonal()[:-1])
    curvature = covariance[:-1, :-1] / np.outer(spreads, spreads)
    centre = (means + shift)[1:]

    # With centred columns the best height is ȳ whatever the slopes, so one step settles it.
    yield np.array([[centre[-1], *np.zeros(len(spreads))]])
    position = np.zeros(len(spreads))
    direction = downhill = covariance[:-1, -1] / spreads
    steepness = downhill @ downhill
    flat = 1e-32 * steepness  # from here on, the gradient is only rounding
    while steepness > flat:
        bend = curvature @ direction
        if direction @ bend <= 0:
            return
        rate = steepness / (direction @ bend)
        position = position + rate * direction
        downhill = downhill - rate * bend
        steepness, previous = downhill @ downhill, steepness
        direction = downhill + steepness / previous * direction
        slopes = position / spreads
        yield np.array([[centre[-1] - centre[:-1] @ slopes, *slopes]])
