"""The best-fitting line or plane, and how far to trust it. The solving is in solver.py."""

import math
from dataclasses import dataclass
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np

from linreg_helpers.fit.inputs import as_data, as_new_rows
from linreg_helpers.fit.shifting import unshift
from linreg_helpers.fit.solver import Solution, solve
from linreg_helpers.fit.wording import equation, rounded, rounded_alike
from linreg_helpers.language import _

if TYPE_CHECKING:
    from linreg_helpers.own_data.showing import Table


def least_squares(X: Any, y: Any, intercept: bool = True, ridge: float = 0.0) -> "Fit":
    """Find the intercept and slopes that make Σr² + ridge·Σslopes² smallest.

    X is one column or many, without the column of ones.

    >>> least_squares([1, 2, 3], [2, 4, 5])
    y = 1.5 × x + 0.66667
    """
    if not isinstance(intercept, (bool, np.bool_)):
        raise ValueError(_("intercept must be True (find one) or False (go through the origin)."))
    if not (isinstance(ridge, Real) and 0 <= float(ridge) < math.inf):
        raise ValueError(
            _("ridge must be 0 or a positive number, not {value}.").format(value=ridge)
        )
    data, intercept, ridge = as_data(X, y), bool(intercept), float(ridge)
    solution = solve(data, intercept, ridge)
    return Fit(data.names, data.y_name, intercept, ridge, data.labelled, solution)


@dataclass(frozen=True, eq=False)
class Fit:
    """What `least_squares` found. A quantity that the data leave undefined is NaN."""

    names: tuple[str, ...]
    y_name: str
    has_intercept: bool
    ridge: float
    _labelled: bool
    _solution: Solution

    @property
    def intercept(self) -> float:
        return float(self._solution.coefficients[0])

    @property
    def slopes(self) -> np.ndarray:
        return self._solution.coefficients[1:].copy()

    @property
    def coefficients(self) -> np.ndarray:
        """θ: the intercept, when one is fitted, and then the slopes."""
        return self._solution.coefficients[self._fitted].copy()

    @property
    def residuals(self) -> np.ndarray:
        return self._solution.residuals.copy()

    @property
    def degrees_of_freedom(self) -> int:
        """The number of rows less the number of coefficients."""
        return len(self._solution.residuals) - len(self.names) - self.has_intercept

    @property
    def sigma(self) -> float:
        """The estimated spread of the noise: √(E / degrees of freedom)."""
        if self.ridge or self.degrees_of_freedom == 0:
            return math.nan
        return math.sqrt(self._squared_error / self.degrees_of_freedom)

    @property
    def std_errors(self) -> np.ndarray:
        """One for each coefficient. The formula does not hold for ridge, which gets NaN."""
        root = unshift(self._solution.root, self._solution.shift)
        return self.sigma * np.linalg.norm(root[self._fitted], axis=1)

    @property
    def r_squared(self) -> float:
        """The share of y's variation explained: about its mean, or about 0 with no intercept."""
        sums = self._solution.sums
        total = sums[-1, -1] - (sums[0, -1] ** 2 / sums[0, 0] if self.has_intercept else 0)
        return float(1 - self._squared_error / total) if total > 0 else math.nan

    def predict(self, X_new: Any) -> np.ndarray:
        """One prediction for each new row. A DataFrame's columns are matched by name."""
        return self._height(self._shifted(X_new))

    def confidence_interval(self, X_new: Any, level: float = 0.95) -> tuple[np.ndarray, np.ndarray]:
        """(low, high) for the height of the true line at each new row."""
        return self._interval(X_new, level, noise=0)

    def prediction_interval(self, X_new: Any, level: float = 0.95) -> tuple[np.ndarray, np.ndarray]:
        """(low, high) for one new measurement at each new row, which has noise of its own."""
        return self._interval(X_new, level, noise=1)

    def summary(self) -> "Table":
        """Each coefficient with its standard error and 95% range. Ridge has only the estimates."""
        import pandas as pd

        from linreg_helpers.own_data.showing import show_table

        if self.ridge:
            titles, rows = [_("estimate")], [[rounded(value)] for value in self.coefficients]
        else:
            titles = [_("estimate"), _("standard error"), _("95% range: from"), _("95% range: to")]
            t = self._t(0.95)
            rows = [
                rounded_alike([value, error, value - t * error, value + t * error], error)
                for value, error in zip(self.coefficients, self.std_errors, strict=True)
            ]
        index = [_("intercept"), *self.names][self._fitted]
        return show_table(pd.DataFrame(rows, index=index, columns=titles), max_rows=None)

    def __repr__(self) -> str:
        line = equation(self.y_name, self.names, self.intercept, self.slopes)
        if self.ridge:
            return _("{equation}  (ridge λ = {ridge:.4g})").format(equation=line, ridge=self.ridge)
        return line

    @property
    def _fitted(self) -> slice:
        return slice(0 if self.has_intercept else 1, None)

    @property
    def _squared_error(self) -> float:
        return float(self._solution.residuals @ self._solution.residuals)

    def _shifted(self, X_new: Any) -> np.ndarray:
        return as_new_rows(X_new, self.names, self._labelled) - self._solution.shift[1:-1]

    def _height(self, shifted: np.ndarray) -> np.ndarray:
        theta = self._solution.theta
        return shifted @ theta[1:] + (theta[0] + self._solution.shift[-1])

    def _t(self, level: float) -> float:
        """How many standard errors to go each way: near 2 for 95%, and more with few rows."""
        from scipy.special import stdtrit

        return float(stdtrit(self.degrees_of_freedom, (1 + level) / 2))

    def _interval(self, X_new: Any, level: float, noise: int) -> tuple[np.ndarray, np.ndarray]:
        if self.ridge:
            raise ValueError(
                _("Ridge shrinks the slopes, so the usual intervals do not hold. Fit with ridge=0.")
            )
        if not (isinstance(level, Real) and 0 < float(level) < 1):
            message = _("level must be between 0 and 1, such as 0.95 for 95%, not {value}.")
            raise ValueError(message.format(value=level))
        shifted, root = self._shifted(X_new), self._solution.root
        leverage = ((root[0] + shifted @ root[1:]) ** 2).sum(axis=1)  # xᵀ(XᵀX)⁻¹x for each row
        height, reach = (
            self._height(shifted),
            self._t(level) * self.sigma * np.sqrt(noise + leverage),
        )
        return height - reach, height + reach
