"""What both fits first need from the rows: their sums, and the shape of the bowl.

The shape depends on X alone. Nothing here finds the bottom of the bowl: solver.py does that with
the normal equations, and bottom.py by walking downhill.
"""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from linreg_helpers.fit import refusals
from linreg_helpers.fit.inputs import Data
from linreg_helpers.fit.precision import EPSILON
from linreg_helpers.fit.shifting import blocks, typical_row


@dataclass(frozen=True, eq=False)
class Sums:
    """Every column of (1, X, y) − shift, times every other."""

    products: np.ndarray
    shift: np.ndarray  # a typical value of each column, or zeros

    @property
    def means(self) -> np.ndarray:
        """Of each column of (X, y)."""
        return self.shift[1:] + self.products[0, 1:] / self.products[0, 0]

    @property
    def spreads(self) -> np.ndarray:
        """The standard deviation of each column of (X, y)."""
        m, totals = self.products[0, 0], self.products[0, 1:]
        return np.sqrt(np.abs(self.products.diagonal()[1:] - totals**2 / m) / m)

    def about(self, shift: np.ndarray) -> np.ndarray:
        """The products as they would be with another shift."""
        move = np.eye(len(shift))
        move[:, 0] += self.shift - shift
        return move @ self.products @ move.T

    def match(self, other: "Sums") -> bool:
        """Whether both come from the same rows, as far as any fit could tell."""
        if self.shift.shape != other.shift.shape:
            return False
        lengths = np.sqrt(self.products.diagonal())
        difference = np.abs(other.about(self.shift) - self.products)
        return bool((difference <= 1e-12 * np.outer(lengths, lengths)).all())


@dataclass(frozen=True, eq=False)
class Bowl:
    """A triangle R with RᵀR = XᵀX. Moving θ by δ from the bottom adds |Rδ|² to E."""

    R: np.ndarray
    root: np.ndarray  # R⁻¹, with a row and a column of zeros if there is no intercept
    inflation: float  # how many times the likeness of the columns magnifies an error in XᵀX


def add_up(data: Data, shifted: bool = True) -> Sums:
    """One pass over the rows. Shifting turns 1700000001 and 1700000002 into 0 and 1."""
    size = data.X.shape[1] + 2
    with np.errstate(all="ignore"):  # a gap or an overflow shows in the sums, and is named below
        shift = typical_row(data) if shifted else np.zeros(size)
        parts = (_products(block) for _, block in blocks(data, shift))
        products = sum(parts, np.zeros((size, size)))
    refusals.check_values(data, products)
    return Sums(products, shift)


def _products(block: np.ndarray) -> np.ndarray:
    """Every column times every other. For a few columns, separate dot products are quicker."""
    return np.vecdot(block[:, None], block) if len(block) < 6 else block @ block.T


def bowl_of(data: Data, sums: Sums, penalty: np.ndarray, intercept: bool = True) -> Bowl:
    """Refuses columns that repeat others, because their bowl has no single lowest point."""
    fitted = slice(0 if intercept else 1, len(penalty))
    XtX = (sums.products[:-1, :-1] + np.diag(penalty))[fitted, fitted]
    squares = XtX.diagonal()
    # How much of each column may be no more than rounding, in the data itself or in our sums.
    blur = EPSILON * (50 * np.sqrt(squares) + np.abs(sums.shift[fitted]) * len(data.y) ** 0.5)
    root = np.zeros((len(penalty), len(penalty)))

    with suppress(np.linalg.LinAlgError):
        R = np.linalg.cholesky(XtX).T
        root[fitted, fitted] = inverse = np.linalg.inv(R)
        variances = np.vecdot(inverse, inverse)
        inflation = (variances * squares).max()
        if inflation < 1e5 and variances @ blur**2 < 1:
            return Bowl(R, root, inflation)

    # The columns are so alike that multiplying them together has smudged their differences.
    # The QR method finds the same R from the rows themselves. Ridge is a few extra rows.
    R = np.diag(np.sqrt(penalty[fitted]))
    for _, block in blocks(data, sums.shift):
        R = np.asarray(np.linalg.qr(np.vstack([block[fitted].T, R]), mode="r"))
    refusals.check_unique(data, R, blur, intercept, ridge=penalty[-1])
    root[fitted, fitted] = inverse = np.linalg.inv(R)
    return Bowl(R, root, (np.vecdot(inverse, inverse) * squares).max())
