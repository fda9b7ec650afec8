"""Time and peak memory of the fits, beside NumPy, SciPy, scikit-learn and the textbook loop."""

from functools import partial

import numpy as np
import pandas as pd
from scipy.stats import linregress
from sklearn.linear_model import LinearRegression, Ridge

from benchmarks.measuring import Call, peak_megabytes, seconds_taken
from linreg_helpers import gradient_descent, least_squares

SIZES = [(m, columns) for m in (100, 10_000, 1_000_000) for columns in (1, 10)]
WIDE = [(100_000, 10), (100_000, 100), (1_000_000, 100)]


def ordinary(m: int, columns: int) -> tuple[np.ndarray, np.ndarray]:
    """Uncentred, mildly correlated columns in mixed units."""
    rng = np.random.default_rng(m + columns)
    units = 10 ** rng.uniform(-2, 4, columns)
    X = rng.normal(size=(m, columns))
    X += 0.6 * rng.normal(size=(m, 1))
    X += rng.uniform(1, 20, columns)
    X *= units
    return X, X @ (rng.normal(size=columns) / units) + 3 + rng.normal(size=m)


def milliseconds(call: Call) -> float:
    """The best of as many runs as fit in 0.3 seconds, and of two unless they are slow."""
    times: list[float] = []
    while sum(times) < (0.3 if len(times) > 1 else 3):
        times.append(seconds_taken(call))
    return 1000 * min(times)


def textbook_loop(design: np.ndarray, y: np.ndarray, rate: float, steps: int) -> np.ndarray:
    theta = np.zeros(design.shape[1])
    for _ in range(steps):
        theta -= rate * 2 / len(y) * (design.T @ (design @ theta - y))
    return theta


def _heading(title: str, *columns: str) -> None:
    print(f"\n{title}\n\n| Rows × columns | {' | '.join(columns)} |")
    print("|---" * (len(columns) + 1) + "|")


def _compare(X: np.ndarray, ours: Call, from_frame: Call, *peers: Call | None) -> None:
    mine, theirs = milliseconds(ours), [peer and milliseconds(peer) for peer in peers]
    speed_up = min(taken for taken in theirs if taken) / mine
    numbers = [mine, milliseconds(from_frame), *theirs, speed_up]
    numbers += [X.nbytes / 1e6, peak_megabytes(ours), peak_megabytes(from_frame)]
    cells = [f"{float(f'{number:.3g}'):g}" if number else "" for number in numbers]
    print(f"| {X.shape[0]:,} × {X.shape[1]} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    ours, rest = ("Arrays", "DataFrame"), ("Speed-up", "X (MB)", "Peak (MB)", "Peak, DataFrame")
    print("Times are in ms. Speed-up is the quickest peer's time over ours, both on arrays.")

    _heading("least_squares", *ours, "lstsq", "scikit-learn", "linregress", *rest)
    for m, columns in sorted(SIZES + WIDE):
        X, y = ordinary(m, columns)
        _compare(
            X,
            partial(least_squares, X, y),
            partial(least_squares, pd.DataFrame(X), pd.Series(y)),
            partial(np.linalg.lstsq, np.c_[np.ones(m), X], y),
            partial(LinearRegression().fit, X, y),
            partial(linregress, X[:, 0], y) if columns == 1 else None,
        )

    _heading("Ridge, λ = 1", *ours, "scikit-learn", *rest)
    for m, columns in SIZES:
        X, y = ordinary(m, columns)
        _compare(
            X,
            partial(least_squares, X, y, ridge=1),
            partial(least_squares, pd.DataFrame(X), pd.Series(y), ridge=1),
            partial(Ridge(alpha=1).fit, X, y),
        )

    _heading("gradient_descent, 1,000 full-batch steps", *ours, "Textbook loop", *rest)
    for m, columns in sorted([*SIZES, (100_000, 1), (100_000, 10)]):
        X, y = ordinary(m, columns)
        rate = gradient_descent(X, y).largest_safe_rate / 1000  # slow, so that every step is taken
        assert gradient_descent(X, y, rate, 1000).steps == 1000
        _compare(
            X,
            partial(gradient_descent, X, y, rate, 1000),
            partial(gradient_descent, pd.DataFrame(X), pd.Series(y), rate, 1000),
            partial(textbook_loop, np.c_[np.ones(m), X], y, rate, 1000),
        )


if __name__ == "__main__":
    main()
