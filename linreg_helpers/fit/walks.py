"""Two ways to walk down J at a given rate. Each yields its positions a stretch at a time."""

from collections.abc import Iterator

import numpy as np

from linreg_helpers.fit.inputs import Data


def full_batch(
    sums: np.ndarray, start: np.ndarray, rate: float, momentum: float
) -> Iterator[np.ndarray]:
    """Textbook steps. ∇J = (2/m)(XᵀXθ − Xᵀy) needs only the sums, and never the rows again."""
    count = len(sums) - 1
    # A step only multiplies and adds the numbers (θ, v, 1), so the whole step is one matrix.
    step = np.eye(2 * count + 1)
    theta, velocity = step[:count], step[count:-1]
    velocity *= momentum  # v ← β·v ...
    velocity[:, :count] = 2 / sums[0, 0] * sums[:-1, :-1]  # ... + ∇J
    velocity[:, -1] = -2 / sums[0, 0] * sums[:-1, -1]
    theta -= rate * velocity  # θ ← θ − η·v
    # The matrix times itself takes two steps, so a stretch can be doubled, and then moved on whole.
    leap = step.T
    states = np.concatenate([start, np.zeros(count), [1]])[None] @ leap
    while len(states) < min(256, 2000 / count):
        states, leap = np.concatenate([states, states @ leap]), leap @ leap
    while True:
        yield states[:, :count]
        states = states @ leap


def mini_batch(
    data: Data, start: np.ndarray, rate: float, momentum: float, batch_size: int, seed: int
) -> Iterator[np.ndarray]:
    """Textbook steps, each on a few rows. Every pass over the data has a fresh shuffle."""
    rng, m = np.random.default_rng(seed), len(data.y)
    theta, velocity, stretch = start, np.zeros_like(start), []
    while True:
        order = rng.permutation(m)
        X, y = np.column_stack([np.ones(m), data.X[order]]), data.y[order]
        for first in range(0, m, batch_size):
            rows, wanted = X[first : first + batch_size], y[first : first + batch_size]
            velocity = momentum * velocity + 2 / len(rows) * (rows.dot(theta) - wanted).dot(rows)
            theta = theta - rate * velocity
            stretch.append(theta)
            if len(stretch) == 128:
                yield np.array(stretch)
                stretch = []
