import tracemalloc

import numpy as np
import pandas as pd
import pytest

from benchmarks.accuracy import digits, exact, hard_cases
from linreg_helpers import datasets, least_squares

k = np.arange(5)


@pytest.mark.parametrize(
    ("X", "y", "expected"),
    [
        (1.7e9 + k, 2 * k + 1, [1 - 3.4e9, 2]),
        (1.7e15 + k, 2 * k + 1, [1 - 3.4e15, 2]),
        (1e8 + k[:3], [1, 3, 5], [1 - 2e8, 2]),
        (np.int32([1500, 2100, 3200, 4000]), [275000, 365000, 530000, 650000], [50000, 150]),
        (np.c_[1e6 * (k + 1), [0.1, 0.3, 0.2, 0.5, 0.4]], [2, 5, 5, 9, 9], [0, 1e-6, 10]),
        ([-1, 0, 1], [1, 3, 5], [3, 2]),
        (1e-110 * k, 1e110 * (k + 1), [1e110, 1e220]),
    ],
)
def test_known_answers(X, y, expected):
    assert digits(least_squares(X, y).coefficients, np.array(expected)) > 14


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("intercept", "ridge"), [(True, 0), (False, 0), (True, 1e-3)])
def test_hard_data_against_fractions(seed, intercept, ridge):
    for name, X, y in hard_cases(seed, m=30):
        found = least_squares(X, y, intercept, ridge).coefficients
        assert digits(found, exact(X, y, intercept, ridge)) >= 12, name


def test_random_tables_against_fractions():
    rng = np.random.default_rng(0)
    for _ in range(150):
        p = rng.integers(1, 5)
        X = rng.normal(size=(p + rng.integers(1, 12), p))
        X = X[:, :1] + X * 10 ** rng.uniform(-5, 1, p) + 10 ** rng.uniform(-2, 6, p)
        X *= 10 ** rng.uniform(-9, 9, p)
        y = X @ rng.normal(size=p) + rng.normal(size=len(X)) * 10 ** rng.uniform(-6, 6)
        assert digits(least_squares(X, y).coefficients, exact(X, y)) >= 12


def test_big_hard_tables():
    """Repeating every row leaves the answer as it was, and spreads the table over many blocks."""
    for name, X, y in hard_cases(m=30):
        fit = least_squares(np.tile(X, (1001, 1)), np.tile(y, 1001))
        assert digits(fit.coefficients, exact(X, y)) >= 10, name


def test_residuals_of_a_perfect_but_hard_fit():
    X = np.arange(21.0)[:, None] ** np.arange(1, 6)
    assert least_squares(X, 1 + X.sum(axis=1)).sigma < 1e-15


def test_a_polynomial_through_every_point():
    x, y = datasets.wave()
    X = x[:, None] ** np.arange(1, 15)
    assert digits(least_squares(X, y).coefficients, exact(X, y)) >= 12


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("columns", [1, 8, 40])
def test_big_ordinary_tables_are_not_copied(columns, order):
    rng = np.random.default_rng(columns)
    X = np.asarray(rng.normal(3, 1, size=(100_003, columns)), order=order)
    y = X[:, 0] + rng.normal(size=len(X))
    tracemalloc.start()
    fit = least_squares(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < y.nbytes + 3e6
    assert np.allclose(fit.residuals, y - fit.intercept - X @ fit.slopes, rtol=0, atol=1e-12)
    assert np.abs(fit.residuals @ X).max() < 1e-7


@pytest.mark.parametrize("m", [6, 50_000])
def test_columns_that_repeat_others_are_named(m):
    a, b, other, y = np.random.default_rng(m).normal(size=(4, m))
    group = np.arange(m) % 3
    for columns, words in [
        ({"flat": np.full(m, 0.1)}, "'flat' never varies"),
        ({"flat": np.where(group, 0.3, 0.1 + 0.2)}, "'flat' never varies"),
        ({"m": a, "ft": 3.28 * a}, "'ft' moves in step with 3.28 × 'm'"),
        ({"C": a, "K": a + 273.15}, "'K' moves in step with 1 × 'C'"),
        ({"z": 1e9 * a, "sum": 1e9 * a + b, "x": b}, "'x' can be worked out from 'z', 'sum',"),
        ({"x": b, "z": 1e9 * a, "sum": 1e9 * a + b}, "'sum' can be worked out from 'x', 'z',"),
        ({f"is{g}": group == g for g in range(3)}, "'is2' can be worked out from 'is0', 'is1',"),
    ]:
        with pytest.raises(ValueError, match=words):
            least_squares(pd.DataFrame({"other": other} | columns), y)


def test_ridge_with_repeated_columns_and_few_rows():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(4, 9)), rng.normal(size=4)
    X[:, 1], X[:, 2] = X[:, 0], 7
    for ridge in (1e-12, 1.0, 1e12):
        assert digits(least_squares(X, y, ridge=ridge).coefficients, exact(X, y, True, ridge)) >= 12
    with pytest.raises(ValueError, match="too small"):
        least_squares(X, y, ridge=1e-40)


def test_too_many_columns():
    with pytest.raises(ValueError, match="limit is 5000"):
        least_squares(np.ones((2, 5001)), [1, 2], ridge=1)


@pytest.mark.parametrize("offset", [0, 2**10, 2**40])
def test_residuals_keep_their_digits_however_far_x_is_from_zero(offset):
    rng = np.random.default_rng(0)
    x = rng.integers(0, 1000, 500).astype(float)
    y = 5 + 0.3 * x + rng.normal(size=500)
    b, w = exact(x[:, None], y)
    found = least_squares(x + offset, y).residuals
    assert np.allclose(found, y - w * x - b, rtol=0, atol=1e-11)
