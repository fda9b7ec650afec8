"""The best-fitting line or plane, and how far to trust it. The solving is in solver.py."""

import math
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from linreg_helpers.fit.inputs import Data, as_data, as_new_rows
from linreg_helpers.fit.shifting import unshift
from linreg_helpers.fit.solver import Solution, solve
from linreg_helpers.fit.sums import Sums
from linreg_helpers.fit.table import Table
from linreg_helpers.fit.wording import equation, fixed, rounded, rounded_alike
from linreg_helpers.language import _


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
    products = solution.sums.products
    if intercept:
        variation = products[-1, -1] - products[0, -1] ** 2 / products[0, 0]
    elif _spans_a_constant(data, solution):
        variation = len(data.y) * np.var(data.y, dtype=float)
    else:
        variation = products[-1, -1]
    squared_error = float(solution.residuals @ solution.residuals)
    hidden = data.labelled, solution, squared_error, float(variation)
    return Fit(data.names, data.y_name, intercept, ridge, *hidden)


def _spans_a_constant(data: Data, solution: Solution) -> bool:
    """Whether some mix of the columns is 1 in every row, as a full set of dummies is."""
    root = solution.root
    mix = (root @ (solution.sums.products[:-1, 0] @ root))[1:]
    return all(np.abs(rows @ mix - 1).max() < 1e-9 for rows in (data.X[:50], data.X))


@dataclass(frozen=True, eq=False)
class Fit:
    """What `least_squares` found. A quantity that the data leave undefined is NaN."""

    names: tuple[str, ...]
    y_name: str
    has_intercept: bool
    ridge: float
    _labelled: bool
    _solution: Solution
    _squared_error: float
    _variation: float  # of y: the squared error of the simplest fit that these columns allow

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
        root = unshift(self._solution.root, self._sums.shift)
        return self.sigma * np.linalg.norm(root[self._fitted], axis=1)

    @property
    def p_values(self) -> np.ndarray:
        """For each coefficient, the chance of one so far from 0 if its true value were 0."""
        from scipy.special import stdtr  # only now, because SciPy is slow to load

        return 2 * stdtr(self.degrees_of_freedom, -np.abs(self._t_values))

    @property
    def r_squared(self) -> float:
        """The share of y's variation explained: about its mean, or about 0 through the origin."""
        return 1 - self._squared_error / self._variation if self._variation > 0 else math.nan

    def predict(self, X_new: Any) -> np.ndarray:
        """One prediction for each new row. Named columns are matched by name."""
        return self._height(self._shifted(X_new))

    def confidence_interval(self, X_new: Any, level: float = 0.95) -> tuple[np.ndarray, np.ndarray]:
        """(low, high) for the height of the true line at each new row."""
        return self._interval(X_new, level, noise=0)

    def prediction_interval(self, X_new: Any, level: float = 0.95) -> tuple[np.ndarray, np.ndarray]:
        """(low, high) for one new measurement at each new row, which has noise of its own."""
        return self._interval(X_new, level, noise=1)

    def summary(self) -> Table:
        """Each coefficient with its standard error, t, p and 95% range. Ridge has no errors."""
        import pandas as pd

        estimates, errors = self.coefficients, self.std_errors
        if self.ridge:
            numbers, rows = {_("estimate"): estimates}, [[rounded(value)] for value in estimates]
        else:
            reach = self._multiplier(0.95) * errors
            numbers = {
                _("estimate"): estimates,
                _("standard error"): errors,
                "t": self._t_values,
                "p": self.p_values,
                _("95% range: from"): estimates - reach,
                _("95% range: to"): estimates + reach,
            }
            rows = [_summary_row(*row) for row in zip(*numbers.values(), strict=True)]
        index = pd.Index([_("intercept"), *self.names][self._fitted])
        exact = pd.DataFrame(numbers, index.rename(_("coefficient")))
        return Table(pd.DataFrame(rows, index, list(numbers)), max_rows=None, exact=exact)

    def __repr__(self) -> str:
        noise = math.sqrt(self._squared_error / len(self._solution.residuals))
        line = equation(self.y_name, self.names, self.intercept, self.slopes, self._sums, noise)
        if self.ridge:
            return _("{equation}  (ridge λ = {ridge:.4g})").format(equation=line, ridge=self.ridge)
        return line

    @property
    def _fitted(self) -> slice:
        return slice(0 if self.has_intercept else 1, None)

    @property
    def _sums(self) -> Sums:
        return self._solution.sums

    @property
    def _is_perfect(self) -> bool:
        """Whether the residuals, and so the standard errors, are only rounding."""
        return not self._squared_error > 1e-26 * self._variation > 0

    @property
    def _t_values(self) -> np.ndarray:
        return self.coefficients / (math.nan if self._is_perfect else self.std_errors)

    def _multiplier(self, level: float) -> float:
        """How many standard errors to go each way: near 2 for 95%, and more with few rows."""
        from scipy.special import stdtrit

        return -float(stdtrit(self.degrees_of_freedom, (1 - level) / 2))

    def _shifted(self, X_new: Any) -> np.ndarray:
        return as_new_rows(X_new, self.names, self._labelled) - self._sums.shift[1:-1]

    def _height(self, shifted: np.ndarray) -> np.ndarray:
        theta = self._solution.theta
        return shifted @ theta[1:] + (theta[0] + self._sums.shift[-1])

    def _leverage(self, X_new: Any) -> np.ndarray:
        """xᵀ(XᵀX)⁻¹x for each row, which grows with its distance from the data."""
        root = self._solution.root
        return ((root[0] + self._shifted(X_new) @ root[1:]) ** 2).sum(axis=1)

    def _difference(self, change: np.ndarray) -> tuple[float, float]:
        """How much the prediction rises when a row of X changes so, and the standard error."""
        spread = np.linalg.norm(change @ self._solution.root[1:])
        return float(change @ self.slopes), self.sigma * float(spread)

    def _interval(self, X_new: Any, level: float, noise: int) -> tuple[np.ndarray, np.ndarray]:
        if self.ridge:
            raise ValueError(
                _("Ridge shrinks the slopes, so the usual intervals do not hold. Fit with ridge=0.")
            )
        if not (isinstance(level, Real) and 0 < float(level) < 1):
            message = _("level must be between 0 and 1, such as 0.95 for 95%, not {value}.")
            raise ValueError(message.format(value=level))
        height, t = self.predict(X_new), self._multiplier(float(level))
        reach = t * self.sigma * np.sqrt(noise + self._leverage(X_new))
        return height - reach, height + reach


def _summary_row(value: float, error: float, t: float, p: float, *ends: float) -> list[str]:
    estimate, std_error, low, high = rounded_alike([value, error, *ends], error)
    chance = "<0.001" if p < 0.001 else fixed(p, 3)
    return [estimate, std_error, fixed(t, 2) if abs(t) < 1e5 else rounded(t), chance, low, high]
