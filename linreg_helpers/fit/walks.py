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
    rng = np.random.default_rng(seed)
    theta, velocity = start, np.zeros_like(start)
    stretch = []
    while True:
        order = rng.permutation(len(data.y))
        for first in range(0, len(order), batch_size):
            rows = order[first : first + batch_size]
            X = np.ones((len(rows), len(theta)))
            X[:, 1:] = data.X[rows]
            velocity = momentum * velocity + 2 / len(rows) * ((X @ theta - data.y[rows]) @ X)
            theta = theta - rate * velocity
            stretch.append(theta)
            if len(stretch) == 32:
                yield np.array(stretch)
                stretch = []
