import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from linreg_helpers import gradient_descent, least_squares

x, y = [1, 2, 3], [2, 4, 5]
either_fit = pytest.mark.parametrize("fit", [least_squares, gradient_descent])


@either_fit
@pytest.mark.parametrize(
    "container",
    [
        list,
        tuple,
        pd.Series,
        pd.DataFrame,
        lambda v: np.array(v).reshape(-1, 1),
        lambda v: np.array(v, dtype=np.uint8),
        lambda v: np.array(v, dtype=np.float16),
        lambda v: np.array(v, dtype=np.longdouble),
        lambda v: pd.Series(v, dtype="Int64"),
        lambda v: [Decimal(v[0]), Fraction(v[1]), v[2]],
    ],
)
def test_containers_give_the_same_line(fit, container):
    result = fit(container(x), container(y))
    assert (result.intercept, *result.slopes) == pytest.approx((2 / 3, 1.5), rel=1e-13)


@either_fit
@pytest.mark.parametrize(
    ("X", "y", "words"),
    [
        (x, [2, np.nan, 5], "Row 1 of 'y'.*NaN"),
        (x, [2, None, 5], "Row 1 of 'y'.*missing"),
        (x, np.ma.array(y, mask=[0, 0, 1]), "Row 2 of 'y'.*missing"),
        (x, pd.Series([2, None, 5], dtype="Int64", name="mass"), "Row 1 of 'mass'.*missing"),
        ([1, 2, -np.inf], y, "Row 2 of 'x'.*-inf"),
        ([1, "two", 3], y, "Row 1 of 'x'.*'two'"),
        (["1", "2", "3"], y, "not stored as a number"),
        ([1j, 2, 3], y, "not stored as a number"),
        (pd.DataFrame({"a": x, "town": list("pqr")}), y, "'town'.*'p'"),
        (pd.DataFrame({"code": pd.Categorical(x)}), y, "'code'.*categories"),
        (pd.DataFrame({"day": pd.date_range("2020", periods=3)}), y, "'day'.*dates"),
        (np.array(x, dtype="timedelta64[ns]"), y, "not stored as a number"),
        (x, [2, 4], "3 rows but y has 2"),
        ([], [], "0 rows"),
        (np.empty((3, 0)), y, "0 columns"),
        ([1], [2], "at least 2 rows, and X has 1"),
        (np.eye(3), y, "at least 4 rows, and X has 3"),
        ([[1, 2], [3], [4, 5]], y, "differ in length"),
        (np.ones((3, 1, 1)), y, r"shape \(3, 1, 1\)"),
        (x, np.ones((3, 2)), "y must be one column"),
        (pd.DataFrame(np.eye(3)[:, :2], columns=["a", "a"]), y, "both called 'a'"),
        (pd.Series(x), pd.Series(y, index=[2, 1, 0]), "row labels"),
        (np.multiply(x, 1e200), y, "'x'.*units"),
        (x, np.multiply(y, 1e-200), "'y'.*units"),
        (np.add(x, 1_700_000_000_000_000_000), y, "Subtract the smallest"),
    ],
)
def test_bad_input_is_named(fit, X, y, words):
    with pytest.raises(ValueError, match=words):
        fit(X, y)


def test_a_gap_deep_in_a_big_table_is_found():
    X = np.random.default_rng(0).normal(size=(30_000, 3))
    X[29_001, 2] = np.nan
    with pytest.raises(ValueError, match="Row 29001 of 'x3'"):
        least_squares(X, X[:, 0])


@either_fit
def test_new_rows_are_matched_by_name(fit):
    table = pd.DataFrame({"a": [1, 2, 3, 5], "b": [True, False, False, True], "note": "text"})
    result = fit(table[["a", "b"]], 1 + 2 * table.a + 10 * table.b)
    assert result.names == ("a", "b")
    assert result.predict(table[["note", "b", "a"]]) == pytest.approx([13, 5, 7, 21])
    assert result.predict(pd.Series({"b": 1, "a": 4})) == pytest.approx([19])
    assert result.predict([4, 1]) == pytest.approx([19])
    assert result.predict({"b": 1, "a": 4, "note": "text"}) == pytest.approx([19])
    assert result.predict({"b": 0, "a": [4, 5]}) == pytest.approx([9, 11])
    for rows, words in [
        (table[["a"]], "no column 'b'"),
        ({"a": 1}, "no column 'b'"),
        ({"a": [1, 2], "b": [1, 2, 3]}, "same length"),
        ([1, 2, 3], "a, b"),
        ([1, None], "'b'"),
    ]:
        with pytest.raises(ValueError, match=words):
            result.predict(rows)


def test_new_values_of_one_column():
    table = pd.DataFrame({"a": x, "b": [3, 5, 7]})
    fit = least_squares(table.a, table.b)
    assert fit.predict(10) == pytest.approx([21])
    assert fit.predict([0, 10]) == pytest.approx([1, 21])
    assert fit.predict(table) == pytest.approx([3, 5, 7])
    assert fit.predict(table.iloc[1]) == pytest.approx([5])
    with pytest.raises(ValueError, match="no column 'a'"):
        fit.predict(table.b)


def test_fitting_arrays_loads_no_heavy_library():
    code = (
        "import sys; from linreg_helpers import least_squares, gradient_descent;"
        "x, y = [1, 2, 3], [2, 4, 5]; fit = least_squares(x, y);"
        "repr(fit), fit.std_errors, fit.predict(4), repr(gradient_descent(x, y));"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "numpy" in loaded
    assert not {"pandas", "scipy", "sympy", "matplotlib", "linreg_helpers.own_data"} & set(loaded)
