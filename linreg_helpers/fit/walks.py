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
    table = np.column_stack([np.ones(m), data.X, data.y])
    # With −1 after θ, a row (1, x, y) times θ is its error. That −1 has a rate of 0, and stays.
    theta, rates = np.append(start, -1), np.append(np.full_like(start, 2 * rate), 0)
    per_row = {size: rates / size for size in (batch_size, m % batch_size) if size}
    step, stretch = np.zeros_like(theta), []  # the step is η·v
    while True:
        shuffled = table.take(rng.permutation(m), axis=0)
        for first in range(0, m, batch_size):
            rows = shuffled[first : first + batch_size]
            push = rows.dot(theta).dot(rows) * per_row[len(rows)]
            step = momentum * step + push if momentum else push
            stretch.append(theta := theta - step)
            if len(stretch) == 128:
                yield np.array(stretch)[:, :-1]
                stretch = []
