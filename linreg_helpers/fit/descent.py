"""Gradient descent on J = E/m, with a verdict on where it ended.

The steps at a given rate are in walks.py, and those with no rate are in bottom.py. Neither they
nor the verdict use the solver, so agreeing with `least_squares` is a real check on both.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from numbers import Real
from typing import Any, cast

import numpy as np

from linreg_helpers.fit import refusals, walks
from linreg_helpers.fit.bottom import Bottom, walk_to_the_bottom
from linreg_helpers.fit.inputs import LARGEST, as_data, as_new_rows
from linreg_helpers.fit.sums import Sums, add_up
from linreg_helpers.fit.wording import equation, rounded
from linreg_helpers.language import _

BLOWN_UP = 1e6  # a run whose loss has grown this many times is stopped
MOST_STEPS = 10_000_000
MOST_NUMBERS = 60_000_000  # in the path and the losses, which keep every step


@dataclass(frozen=True, eq=False)
class Descent:
    """A run of gradient descent. Only a "converged" run is a fit."""

    status: str  # "converged", "diverged" or "max_steps"
    path: np.ndarray  # one row (intercept, *slopes) for the start, and one for each step
    losses: np.ndarray  # J on all the data, for each row of the path
    largest_safe_rate: float  # for full batches; small batches may need less
    learning_rate: float | None
    names: tuple[str, ...]
    y_name: str
    _labelled: bool
    _sums: Sums
    _lowest: float  # J at the bottom

    @property
    def steps(self) -> int:
        return len(self.path) - 1

    @property
    def intercept(self) -> float:
        """Where the run got to, or NaN if it diverged."""
        return math.nan if self.status == "diverged" else float(self.path[-1, 0])

    @property
    def slopes(self) -> np.ndarray:
        """Where the run got to, or NaN if it diverged."""
        return self.path[-1, 1:] * (math.nan if self.status == "diverged" else 1)

    def predict(self, X_new: Any) -> np.ndarray:
        """One prediction for each new row, from where the run got to. Refused if it diverged."""
        if self.status == "diverged":
            raise ValueError(repr(self))
        return as_new_rows(X_new, self.names, self._labelled) @ self.slopes + self.intercept

    def __repr__(self) -> str:
        if self.status == "converged":
            message = _("Converged at step {steps}: {equation}")
        elif self.status == "max_steps" and self.learning_rate is None:
            message = _(
                "Not converged: stopped at step {steps}, short of the best fit. "
                "Allow more steps or, if the columns are very alike, use least_squares."
            )
        elif self.status == "max_steps":
            message = _(
                "Not converged: ran out of steps at step {steps}, so this is not the best fit.\n"
                "It had got as far as {equation}"
            )
        elif (self.learning_rate or 0) > self.largest_safe_rate:
            message = _(
                "Diverged by step {steps}, so there is no fit. "
                "Use a learning rate below {safe}, the largest safe rate."
            )
        else:
            message = _(
                "Diverged by step {steps}, so there is no fit. Small batches need a learning rate "
                "well below {safe}, the largest safe rate for full batches."
            )
        noise = math.sqrt(self._lowest)
        intercept, slopes = self.path[-1, 0], self.path[-1, 1:]
        line = equation(self.y_name, self.names, intercept, slopes, self._sums, noise)
        return message.format(steps=self.steps, equation=line, safe=rounded(self.largest_safe_rate))


def gradient_descent(
    X: Any,
    y: Any,
    learning_rate: float | None = None,
    max_steps: int = 10_000,
    batch_size: int | None = None,
    momentum: float = 0.0,
    seed: int = 0,
    *,
    start: Any = None,
) -> Descent:
    """Repeat v ← momentum·v + ∇J, θ ← θ − learning_rate·v, from zero or from `start`.

    `start` is (intercept, *slopes). With no learning rate, the columns are standardised and each
    step picks its own.

    >>> gradient_descent([1, 2, 3], [2, 4, 5], learning_rate=0.17).status
    'converged'
    """
    _check_rates(learning_rate, momentum)
    if learning_rate is None and (batch_size is not None or momentum or start is not None):
        raise ValueError(
            _("batch_size, momentum and start need a learning_rate. Give one as well.")
        )
    max_steps, seed = _whole("max_steps", max_steps, 0), _whole("seed", seed, 0)
    data = as_data(X, y)
    m, columns = data.X.shape
    batch_size = m if batch_size is None else _whole("batch_size", batch_size, 1)
    most = MOST_STEPS if learning_rate is None else min(MOST_STEPS, MOST_NUMBERS // (columns + 2))
    if max_steps > most:
        message = _("max_steps can be at most {limit:,} here, because every step is kept.")
        raise ValueError(message.format(limit=most))
    start = _starting_point(start, columns)

    refusals.check_counts(data, intercept=True, ridge=0)
    sums = add_up(data)
    bottom = walk_to_the_bottom(data, sums)
    products = sums.about(np.zeros(columns + 2))
    safe_rate = float((1 + momentum) * m / np.linalg.eigvalsh(products[:-1, :-1])[-1])

    if learning_rate is None:
        walk, may_diverge = iter([bottom.path]), False
    elif batch_size >= m:
        walk = walks.full_batch(products, start, float(learning_rate), float(momentum))
        may_diverge = learning_rate > safe_rate
    else:
        walk = walks.mini_batch(
            data, start, float(learning_rate), float(momentum), batch_size, seed
        )
        may_diverge = True

    with np.errstate(all="ignore"):  # a diverging run overflows, and its status says so
        status, path, losses = _follow(
            walk, start, bottom, max_steps, may_diverge, to_the_end=learning_rate is None
        )
    if status == "max_steps" and may_diverge and max_steps:
        too_fast = (learning_rate or 0) > safe_rate
        if too_fast or losses[-1] > 100 * losses[0]:
            status = "diverged"  # it had no time to blow up, but more steps would not help
    about_the_data = data.names, data.y_name, data.labelled, sums, bottom.lowest
    return Descent(status, path, losses, safe_rate, learning_rate, *about_the_data)


def _follow(
    walk: Iterator[np.ndarray],
    start: np.ndarray,
    bottom: Bottom,
    max_steps: int,
    may_diverge: bool,
    to_the_end: bool,
) -> tuple[str, np.ndarray, np.ndarray]:
    """The status, path and losses of a walk that stops on arriving, blowing up or running out."""
    loss, close = bottom.judge(start[None])
    path, losses, status, taken = [start[None]], [loss], "", 0
    limit = BLOWN_UP * loss[0] if may_diverge else math.inf
    while not status and taken < max_steps and (stretch := next(walk, None)) is not None:
        stretch = stretch[: max_steps - taken]
        loss, close = bottom.judge(stretch)
        keep = len(stretch)
        if close.any() and not to_the_end:
            status, keep = "converged", int(close.argmax()) + 1
        elif not (loss <= limit).all():
            # Keep a few steps, so that there is something to draw, but none that overflowed.
            keep = max(int((loss <= limit).argmin()) + 1, 5 - taken)
            status, keep = "diverged", int(np.isfinite(loss[:keep]).sum())
        path.append(stretch[:keep])
        losses.append(loss[:keep])
        taken += keep
    status = status or ("converged" if close[-1] else "max_steps")
    return status, np.concatenate(path), np.concatenate(losses)


def _starting_point(start: Any, columns: int) -> np.ndarray:
    if start is None:
        return np.zeros(columns + 1)
    numbers = np.ravel(np.array(start, object))
    usable = all(isinstance(n, Real) and abs(float(n)) <= LARGEST for n in numbers)
    if len(numbers) != columns + 1 or not usable:
        message = _("start must be {count} numbers: the intercept, and then each slope.")
        raise ValueError(message.format(count=columns + 1))
    return numbers.astype(float)


def _check_rates(rate: Any, momentum: Any) -> None:
    if rate is not None and not (isinstance(rate, Real) and 0 < float(rate) < math.inf):
        message = _("learning_rate must be a positive number, such as 0.1, not {value}.")
        raise ValueError(message.format(value=rate))
    if not (isinstance(momentum, Real) and 0 <= float(momentum) < 1):
        message = _("momentum must be at least 0 and less than 1, such as 0.9, not {value}.")
        raise ValueError(message.format(value=momentum))


def _whole(name: str, value: Any, low: int) -> int:
    """1e4 is as good as 10000."""
    if not (isinstance(value, Real) and low <= float(value) < math.inf and float(value) % 1 == 0):
        message = _("{name} must be a whole number, {low} or more, not {value}.")
        raise ValueError(message.format(name=name, low=low, value=value))
    return int(cast(float, value))
