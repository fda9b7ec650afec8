"""Solve lesson 07's normal equations, XᵀXθ = Xᵀy, quickly and without losing digits.

1. Shift. Take a typical value from each column, so that 1700000001 and 1700000002 become 0 and 1.
2. Add up. One pass over the rows gives XᵀX and Xᵀy.
3. Factor. Find a triangle R with RᵀR = XᵀX. Triangles are easy to solve with.
4. Polish. If rounding may have cost digits, measure what is left over and solve again for a
   correction.

The first three are in sums.py, and the last is in polishing.py.
"""

from dataclasses import dataclass

import numpy as np

from linreg_helpers.fit import refusals
from linreg_helpers.fit.inputs import Data
from linreg_helpers.fit.polishing import polish
from linreg_helpers.fit.sums import Sums, add_up, bowl_of


@dataclass(frozen=True, eq=False)
class Solution:
    """The answer, and what was learnt on the way. "Shifted" means in terms of X and y − shift."""

    coefficients: np.ndarray  # (intercept, *slopes), with 0 for an intercept that is not fitted
    residuals: np.ndarray
    theta: np.ndarray  # the coefficients, shifted
    sums: Sums
    root: np.ndarray  # R⁻¹, shifted: root @ root.T is (XᵀX)⁻¹


def solve(data: Data, intercept: bool = True, ridge: float = 0.0) -> Solution:
    """The θ that makes Σr² + ridge·Σslopes² smallest."""
    refusals.check_counts(data, intercept, ridge)
    sums = add_up(data, shifted=intercept)
    penalty = np.full(len(data.names) + 1, ridge)
    penalty[0] = 0  # the intercept is free
    bowl = bowl_of(data, sums, penalty, intercept)
    root = bowl.root
    theta = root @ (sums.products[:-1, -1] @ root)  # (XᵀX)⁻¹Xᵀy, as two triangular steps
    coefficients, residuals, theta = polish(
        data, sums.shift, sums.products, penalty, root, bowl.inflation, theta
    )
    return Solution(coefficients, residuals, theta, sums, root)
