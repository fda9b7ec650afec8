"""Correct digits in the worst coefficient, beside NumPy, statsmodels and scikit-learn.

python -m benchmarks.accuracy [FOLDER_OF_NIST_DAT_FILES]
"""

import argparse
import re
import warnings
from collections.abc import Callable, Iterator
from fractions import Fraction
from pathlib import Path

import numpy as np

from linreg_helpers import least_squares

Case = tuple[str, np.ndarray, np.ndarray]


def exact(X: np.ndarray, y: np.ndarray, intercept: bool = True, ridge: float = 0.0) -> np.ndarray:
    """The coefficients by elimination in fractions, with no rounding until the end."""
    table = np.column_stack([np.ones(len(y))] * intercept + [X, y])
    table = np.vectorize(Fraction, otypes=[object])(table)
    equations = table[:, :-1].T @ table
    for j in range(intercept, len(equations)):
        equations[j, j] += Fraction(ridge)
    for j in range(len(equations)):
        pivot = equations[j] / equations[j, j]
        equations -= np.outer(equations[:, j], pivot)
        equations[j] = pivot
    return equations[:, -1].astype(float)


def digits(found: np.ndarray, truth: np.ndarray) -> float:
    """Correct digits of the worst entry, from 0 to 15. Zeros are judged by absolute error."""
    error = np.max(np.abs(found - truth) / np.where(truth == 0, 1, np.abs(truth)))
    return float(max(0.0, -np.log10(max(error, 1e-15))))


def hard_cases(seed: int = 0, m: int = 60) -> Iterator[Case]:
    """Kinds of column that people really have, and that cost the usual methods their digits."""
    rng = np.random.default_rng(seed)
    a, b, noise = rng.normal(size=(3, m))
    k, years = np.arange(m, dtype=float), rng.integers(1960, 2025, m).astype(float)
    yield "Timestamps in seconds", 1.7e9 + k[:, None], 2 * k + noise
    yield "Timestamps in milliseconds", np.c_[1.7e12 + k, a], 0.5 * k + a + noise
    yield "Year, its square and cube", years[:, None] ** [1, 2, 3], 0.1 * years + noise
    yield "Prices and rates", np.c_[5e8 + 1e8 * a, 3e-4 + 1e-5 * b], a + b + noise
    yield "Columns alike to 8 digits", np.c_[a, a + 1e-8 * b], a + noise
    yield "A total, nearly", np.c_[1e4 * a, b, 1e4 * a + b + 1e-5 * rng.normal(size=m)], a + noise
    yield "Polynomial of degree 9", rng.uniform(1, 9, (m, 1)) ** np.arange(1, 10), noise
    yield "Small effect beside a huge one", np.c_[1e9 * a, b], 1e9 * a + b + 0.01 * noise
    yield "Small intercept, far away", 1e7 + 1e6 * a[:, None], 3 * (1e7 + 1e6 * a) + 1 + noise / 99


def read_nist(path: Path) -> tuple[np.ndarray, np.ndarray, bool, np.ndarray]:
    """X, y, whether there is an intercept, and the certified coefficients."""
    certified = dict(re.findall(r"^\s*B(\d+)\s+(\S+)", path.read_text(), flags=re.MULTILINE))
    table = np.loadtxt(path, skiprows=60)
    X = table[:, 1:]
    if X.shape[1] == 1:
        X = X ** [int(power) for power in certified if power != "0"]
    return X, table[:, 0], "0" in certified, np.array(list(certified.values()), dtype=float)


def _row(name: str, X: np.ndarray, y: np.ndarray, intercept: bool, truth: np.ndarray) -> str:
    from sklearn.linear_model import LinearRegression
    from statsmodels.api import OLS

    def scikit_learn() -> np.ndarray:
        model = LinearRegression(fit_intercept=intercept).fit(X, y)
        return np.array([model.intercept_] * intercept + [*model.coef_])

    design = np.column_stack([np.ones(len(y))] * intercept + [X])
    methods: list[Callable[[], np.ndarray]] = [
        lambda: least_squares(X, y, intercept).coefficients,
        lambda: np.linalg.lstsq(design, y)[0],
        lambda: OLS(y, design).fit().params,
        scikit_learn,
    ]
    with warnings.catch_warnings(action="ignore"):
        scores = [f"{digits(method(), truth):.1f}" for method in methods]
    return f"| {name} | {' | '.join(scores)} |"


def main(nist: Path | None = None) -> None:
    header = "| least_squares | lstsq | statsmodels | scikit-learn |\n|---|---|---|---|---|"
    print("Correct digits in the worst coefficient, every library with its defaults.\n")
    print("| Generated, against exact fractions", header)
    for name, X, y in hard_cases(seed=2024):
        print(_row(name, X, y, True, exact(X, y)))
    if nist:
        print("\n| NIST, against certified values", header)
        for path in sorted(nist.glob("*.dat")):
            print(_row(path.stem, *read_nist(path)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("nist", nargs="?", type=Path, help="folder of NIST StRD .dat files")
    folder = parser.parse_args().nist
    if folder and not any(folder.glob("*.dat")):
        parser.error(f"There are no .dat files in {folder}.")
    main(folder)
