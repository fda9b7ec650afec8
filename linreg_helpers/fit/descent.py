"""Gradient descent on J = E/m, with a verdict on where it ended. The walk is in walks.py."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

import numpy as np

from linreg_helpers.fit import walks
from linreg_helpers.fit.inputs import as_data, as_new_rows
from linreg_helpers.fit.precision import EPSILON
from linreg_helpers.fit.solver import Solution, solve
from linreg_helpers.fit.wording import equation, rounded
from linreg_helpers.language import _

CLOSE = 1e-6  # "converged" means that every coefficient is this near the best one, as a fraction
BLOWN_UP = 1e6  # a run whose loss has grown this many times is stopped
MOST_STEPS = 10_000_000  # every step is kept in memory

Judge = Callable[[np.ndarray], tuple[np.ndarray, Any]]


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
        line = equation(self.y_name, self.names, self.intercept, self.slopes)
        return message.format(steps=self.steps, equation=line, safe=rounded(self.largest_safe_rate))


def gradient_descent(
    X: Any,
    y: Any,
    learning_rate: float | None = None,
    max_steps: int = 10_000,
    batch_size: int | None = None,
    momentum: float = 0.0,
    seed: int = 0,
) -> Descent:
    """Start from zero and repeat v ← momentum·v + ∇J, θ ← θ − learning_rate·v.

    With no learning rate, the columns are standardised and each step picks its own.

    >>> gradient_descent([1, 2, 3], [2, 4, 5], learning_rate=0.17).status
    'converged'
    """
    _check_settings(learning_rate, max_steps, batch_size, momentum, seed)
    data = as_data(X, y)
    # The bowl is J = lowest + |R(θ − best θ)|². Unlike the expanded square, this never cancels.
    best = solve(data)
    R = np.linalg.inv(best.root) / math.sqrt(len(data.y))
    undo_shift = np.eye(len(best.shift))
    undo_shift[:, 0] += best.shift
    sums = undo_shift @ best.sums @ undo_shift.T
    safe_rate = float((1 + momentum) * len(data.y) / np.linalg.eigvalsh(sums[:-1, :-1])[-1])

    if learning_rate is None:
        walk, may_diverge = walks.self_tuning(R, R @ best.theta, best.shift), False
    elif batch_size is None or batch_size >= len(data.y):
        walk = walks.full_batch(sums, float(learning_rate), float(momentum))
        may_diverge = learning_rate > safe_rate
    else:
        walk = walks.mini_batch(data, float(learning_rate), float(momentum), batch_size, seed)
        may_diverge = True

    with np.errstate(all="ignore"):  # a diverging run overflows, and its status says so
        judge = _judge(best, R)
        status, path, losses = _follow(
            walk, judge, len(best.theta), max_steps, may_diverge, learning_rate is None
        )
    if status == "max_steps" and may_diverge and max_steps:
        too_fast = (learning_rate or 0) > safe_rate
        if too_fast or losses[-1] > 100 * losses[0]:
            status = "diverged"  # it had no time to blow up, but more steps would not help
    return Descent(
        status, path, losses, safe_rate, learning_rate, data.names, data.y_name, data.labelled
    )


def _follow(
    walk: Iterator[np.ndarray],
    judge: Judge,
    count: int,
    max_steps: int,
    may_diverge: bool,
    to_the_end: bool,
) -> tuple[str, np.ndarray, np.ndarray]:
    """The status, path and losses of a walk that stops on arriving, blowing up or running out."""
    start = np.zeros((1, count))
    loss, close = judge(start)
    path, losses, status, taken = [start], [loss], "", 0
    limit = BLOWN_UP * loss[0] if may_diverge else math.inf
    while not status and taken < max_steps and (stretch := next(walk, None)) is not None:
        stretch = stretch[: max_steps - taken]
        loss, close = judge(stretch)
        keep = len(stretch)
        if close.any() and not to_the_end:
            status, keep = "converged", close.argmax() + 1
        elif not (loss <= limit).all():
            # Keep a few steps, so that there is something to draw, but none that overflowed.
            keep = max(int((loss <= limit).argmin()) + 1, 5 - taken)
            status, keep = "diverged", np.isfinite(loss[:keep]).sum()
        path.append(stretch[:keep])
        losses.append(loss[:keep])
        taken += keep
    status = status or ("converged" if close[-1] else "max_steps")
    return status, np.concatenate(path), np.concatenate(losses)


def _judge(best: Solution, R: np.ndarray) -> Judge:
    """A function that gives, for each row of a path, its loss and whether it has arrived."""
    m, target, shift = best.sums[0, 0], best.coefficients, best.shift
    lowest = best.residuals @ best.residuals / m
    spreads = np.sqrt(best.sums.diagonal() / m - (best.sums[0] / m) ** 2)
    spreads[0], y_spread = 1, spreads[-1] or abs(shift[-1])
    # A coefficient of zero has no digits to match, so it is held to the size of its effect on y.
    unit = y_spread / spreads[:-1]
    allowed = np.where(np.abs(target) > 1e-13 * unit, CLOSE * np.abs(target), 1e-9 * unit)
    # The intercept, ȳ − w·x̄, takes on the rounding of both terms. That excuses only a tiny one.
    rounding = 8 * EPSILON * (abs(shift[-1]) + np.abs(shift[:-1]) @ np.abs(target))
    if abs(target[0]) < 1e-9 * (abs(shift[-1]) + y_spread):
        allowed[0] += rounding

    def judge(path: np.ndarray) -> tuple[np.ndarray, Any]:
        gaps = path - target
        close = (np.abs(gaps) <= allowed).all(axis=1)
        gaps[:, 0] += gaps[:, 1:] @ shift[1:-1]
        misses = gaps @ R.T
        excess = np.vecdot(misses, misses)
        return lowest + excess, close & (excess <= (10 * CLOSE * y_spread + rounding) ** 2)

    return judge


def _check_settings(rate: Any, max_steps: Any, batch_size: Any, momentum: Any, seed: Any) -> None:
    if rate is not None and not (isinstance(rate, Real) and 0 < float(rate) < math.inf):
        message = _("learning_rate must be a positive number, such as 0.1, not {value}.")
        raise ValueError(message.format(value=rate))
    if not (isinstance(momentum, Real) and 0 <= float(momentum) < 1):
        message = _("momentum must be at least 0 and less than 1, such as 0.9, not {value}.")
        raise ValueError(message.format(value=momentum))
    for name, value, low in [
        ("max_steps", max_steps, 0),
        ("batch_size", 1 if batch_size is None else batch_size, 1),
        ("seed", seed, 0),
    ]:
        if not (isinstance(value, Integral) and int(value) >= low):
            message = _("{name} must be a whole number, {low} or more, not {value}.")
            raise ValueError(message.format(name=name, low=low, value=value))
    if max_steps > MOST_STEPS:
        raise ValueError(_("max_steps can be at most {limit:,}.").format(limit=MOST_STEPS))
    if rate is None and (batch_size is not None or momentum):
        raise ValueError(_("batch_size and momentum need a learning_rate. Give one as well."))
