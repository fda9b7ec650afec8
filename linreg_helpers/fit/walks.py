"""Two ways to walk down J at a given rate. Each yields its positions a stretch at a time."""

from collections.abc import Iterator

import numpy as np

from linreg_helpers.fit.inputs import Data

FEW_COLUMNS = 4  # with no more, a step is quicker as one matrix than as its several parts
STRETCH, MOST_CELLS = 256, 50_000  # the steps, and the cells of data, that are handled at once


def full_batch(
    sums: np.ndarray, start: np.ndarray, rate: float, momentum: float
) -> Iterator[np.ndarray]:
    """Textbook steps. ∇J = (2/m)(XᵀXθ − Xᵀy) needs only the sums, and never the rows again."""
    count = len(start)
    # The matrix times itself takes two steps, so a stretch can be doubled, and then moved on whole.
    leap = _step(sums, rate, momentum).T
    states = _at_rest(start)[None] @ leap
    while len(states) < min(STRETCH, 2000 / count):
        states, leap = np.concatenate([states, states @ leap]), leap @ leap
    while True:
        yield states[:, :count]
        states = states @ leap


def mini_batch(
    data: Data, start: np.ndarray, rate: float, momentum: float, batch_size: int, seed: int
) -> Iterator[np.ndarray]:
    """Textbook steps, each on a few rows. Every pass over the data has a fresh shuffle."""
    count, state = len(start), _at_rest(start)
    theta, velocity = start, np.zeros(count)
    for batches in _batches(data, batch_size, seed):
        if data.X.shape[1] <= FEW_COLUMNS:
            steps = _step(batches.mT @ batches, rate, momentum)
            stretch = [state := step.dot(state) for step in steps]
        else:
            stretch, sizes = [], batches[..., 0].sum(axis=1)
            for X, y, size in zip(batches[..., :-1], batches[..., -1], sizes, strict=True):
                velocity = momentum * velocity + 2 / size * (X.dot(theta) - y).dot(X)
                stretch.append(theta := theta - rate * velocity)
        yield np.array(stretch)[:, :count]


def _at_rest(theta: np.ndarray) -> np.ndarray:
    return np.concatenate([theta, np.zeros_like(theta), [1]])


def _step(sums: np.ndarray, rate: float, momentum: float) -> np.ndarray:
    """A step only multiplies and adds the numbers (θ, v, 1), so the whole step is one matrix.

    A stack of sums gives a stack of steps.
    """
    count, gradient = sums.shape[-1] - 1, 2 / sums[..., :1, :1] * sums[..., :-1, :]
    step = np.tile(np.eye(2 * count + 1), (*sums.shape[:-2], 1, 1))
    theta, velocity = step[..., :count, :], step[..., count:-1, :]
    velocity *= momentum  # v ← β·v ...
    velocity[..., :count], velocity[..., -1] = gradient[..., :-1], -gradient[..., -1]  # ... + ∇J
    theta -= rate * velocity  # θ ← θ − η·v
    return step


def _batches(data: Data, size: int, seed: int) -> Iterator[np.ndarray]:
    """Stacks of batches of rows (1, x, y). Rows of zeros fill up the last batch of each pass."""
    rng, m = np.random.default_rng(seed), len(data.y)
    table = np.zeros((m + -m % size, data.X.shape[1] + 2))
    table[:m, 0], table[:m, 1:-1], table[:m, -1] = 1, data.X, data.y
    at_once = np.clip(MOST_CELLS // table[:size].size, 1, STRETCH)
    passes = max(at_once * size // len(table), 1)
    while True:
        order = np.tile(np.arange(len(table)), (passes, 1))
        rng.permuted(order[:, :m], axis=1, out=order[:, :m])
        order = order.reshape(-1, size)
        for first in range(0, len(order), at_once):
            yield table.take(order[first : first + at_once], axis=0)
