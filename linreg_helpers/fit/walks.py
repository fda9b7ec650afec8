"""Three ways to walk down J. Each yields its positions a stretch at a time, to be judged."""

from collections.abc import Iterator

import numpy as np

from linreg_helpers.fit.inputs import Data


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


def self_tuning(R: np.ndarray, goal: np.ndarray, shift: np.ndarray) -> Iterator[np.ndarray]:
    """Descent on standardised columns that picks its own rate and momentum at every step.

    Each step goes to the lowest point along its direction. This is called conjugate gradients.
    J is given as a constant plus |goal − Rθ|², for the shifted θ of solver.py.
    """
    # With centred columns the best height is ȳ whatever the slopes, so one step settles it.
    x_means, y_mean = shift[1:-1] + R[0, 1:] / R[0, 0], shift[-1] + goal[0] / R[0, 0]
    slopes = np.zeros(len(x_means))
    yield np.array([[y_mean, *slopes]])

    spreads = np.linalg.norm(R[1:, 1:], axis=0)
    columns, miss = R[1:, 1:] / spreads, goal[1:]
    direction = downhill = miss @ columns
    rounding = 1e-32 * (miss @ miss)
    while miss @ miss > rounding and (steepness := downhill @ downhill) > 0:
        change = columns @ direction
        rate = steepness / (change @ change)
        slopes, miss = slopes + rate * direction / spreads, miss - rate * change
        downhill = miss @ columns
        direction = downhill + (downhill @ downhill) / steepness * direction
        yield np.array([[y_mean - x_means @ slopes, *slopes]])
