"""Read the table (1, X, y) with a typical value taken from each column, without copying it."""

from collections.abc import Iterator

import numpy as np

from linreg_helpers.fit.inputs import Data

BLOCK = 2**17  # this many numbers fit in the processor's cache, so rows are taken a block at a time


def typical_row(data: Data) -> np.ndarray:
    """The middle value of each column of (0, X, y), among a few dozen rows."""
    every = len(data.y) // 32 + 1
    X, y = np.sort(data.X[::every], axis=0), np.sort(data.y[::every])
    return np.concatenate([[0], X[len(y) // 2], [y[len(y) // 2]]], dtype=float)


def blocks(
    data: Data, shift: np.ndarray, numbers: int = BLOCK
) -> Iterator[tuple[slice, np.ndarray]]:
    """The table (1, X, y) − shift, a few rows at a time and on its side. X is never copied."""
    m, width = len(data.y), len(shift)
    size = min(m, 8192, max(numbers // width, width))
    # Copying is quickest in the order that X lies in memory, unless its rows are very short.
    space = np.ones((width, size), order="F" if width > 24 and data.X.flags.c_contiguous else "C")
    for start in range(0, m, size):
        rows, block = slice(start, start + size), space[:, : m - start]
        np.subtract(data.X[rows].T, shift[1:-1, None], out=block[1:-1])
        np.subtract(data.y[rows], shift[-1], out=block[-1])
        yield rows, block


def unshift(theta: np.ndarray, shift: np.ndarray) -> np.ndarray:
    """Undo the shift of X, which changes only the intercept: b + w·(x − s) = (b − w·s) + w·x."""
    result = theta.copy()
    result[0] -= shift[1:-1] @ theta[1:]
    return result
