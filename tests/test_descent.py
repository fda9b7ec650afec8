import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.accuracy import exact, hard_cases
from linreg_helpers import datasets, gradient_descent, least_squares
from linreg_helpers.fit import bottom, descent

pytestmark = pytest.mark.filterwarnings("error")
x, y = [1, 2, 3], [2, 4, 5]


@pytest.mark.parametrize("batch_size", [None, 1, 7])
@pytest.mark.parametrize("momentum", [0, 0.8])
@pytest.mark.parametrize("start", [None, (3, -1, 0.5), (3, -1, 0.5, 0, 2, 1, -2)])
def test_takes_the_textbook_steps(batch_size, momentum, start):
    rng = np.random.default_rng(1)
    X, y = rng.normal(1, 1, size=(20, len(start) - 1 if start else 2)), rng.normal(size=20)
    design, shuffler = np.c_[np.ones(20), X], np.random.default_rng(5)
    path, velocity = [np.array(start or (0, 0, 0))], 0
    while len(path) <= 300:
        order, size = shuffler.permutation(20), batch_size or 20
        for rows in np.split(order, range(size, 20, size)):
            gradient = 2 / len(rows) * design[rows].T @ (design[rows] @ path[-1] - y[rows])
            velocity = momentum * velocity + gradient
            path.append(path[-1] - 0.002 * velocity)
    run = gradient_descent(X, y, 0.002, 300, batch_size, momentum, seed=5, start=start)
    assert (run.status, run.steps) == ("max_steps", 300)
    np.testing.assert_allclose(run.path, path[:301], rtol=0, atol=1e-13)
    np.testing.assert_allclose(run.losses, ((run.path @ design.T - y) ** 2).mean(axis=1))


def test_a_good_rate():
    run = gradient_descent(x, y, 0.17)
    assert run.status == "converged"
    assert (run.intercept, *run.slopes) == pytest.approx((2 / 3, 1.5), rel=1e-6)
    assert repr(run) == "Converged at step 218: y = 1.5 × x + 0.66667"


@pytest.mark.parametrize("rate", [0.19, 10, 1e6, 1e300])
def test_a_diverged_run_is_not_a_fit(rate):
    run = gradient_descent(x, y, rate)
    assert run.status == "diverged"
    assert (5 if rate < 1e300 else 0) <= run.steps < 100
    assert np.isfinite(run.path).all() and np.isfinite(run.losses).all()
    assert np.isnan([run.intercept, *run.slopes]).all()
    assert "Diverged" in repr(run) and "0.1803" in repr(run)
    with pytest.raises(ValueError, match="Diverged"):
        run.predict(1)


@pytest.mark.parametrize("momentum", [0, 0.9])
def test_the_safe_rate_is_the_edge(momentum):
    safe = gradient_descent(x, y, 0.1, momentum=momentum).largest_safe_rate
    assert gradient_descent(x, y, 0.99 * safe, momentum=momentum).status == "converged"
    assert gradient_descent(x, y, 1.0001 * safe, 20, momentum=momentum).status == "diverged"


def test_small_batches_can_diverge_below_the_safe_rate():
    run = gradient_descent([0] * 99 + [30], np.arange(100), 0.05, batch_size=1)
    assert run.status == "diverged" and run.largest_safe_rate > 0.05
    assert "Small batches" in repr(run)


def test_a_crawl_is_never_converged():
    run = gradient_descent(x, y, 1e-9)
    assert (run.status, run.steps) == ("max_steps", 10_000)
    assert repr(run).startswith("Not converged")
    assert [run.intercept, *run.slopes] == list(run.path[-1])


def test_a_narrow_valley_is_never_converged():
    years = np.arange(2000, 2020)
    rate = 0.9 * gradient_descent(years, years % 7).largest_safe_rate
    assert gradient_descent(years, years % 7, rate).status == "max_steps"


@pytest.mark.parametrize(("scale", "offset"), [(1e-3, 0), (1, 0), (1e6, 0), (1, 1e7)])
def test_converged_means_the_same_in_any_units(scale, offset):
    x, y = datasets.synthetic_line()
    run = gradient_descent(x, y * scale + offset, 0.1)
    assert run.status == "converged"
    best = least_squares(x, y * scale + offset).coefficients
    np.testing.assert_allclose(run.path[-1], best, rtol=1e-6)


@pytest.mark.parametrize("rate", [None, 0.1])
@pytest.mark.parametrize(("y", "best"), [([2, 4, 6], [0, 2]), ([7] * 3, [7, 0]), ([0] * 3, [0, 0])])
def test_coefficients_of_zero_are_reached(y, best, rate):
    run = gradient_descent(x, y, rate)
    assert run.status == "converged"
    assert run.path[-1] == pytest.approx(best, abs=1e-7)


def test_an_intercept_that_is_only_rounding_is_reached():
    years = np.arange(1980, 2025)
    assert gradient_descent(years, 3.28 * years).status == "converged"


def test_converged_is_said_only_with_five_digits():
    rng, checked = np.random.default_rng(0), 0
    for gap in np.logspace(-13, -1, 100):
        a, b, y = rng.normal(size=(3, 12))
        X = np.c_[a, a + gap * b] + 3
        run = gradient_descent(X, y)
        if run.status == "converged":
            np.testing.assert_allclose(run.path[-1], least_squares(X, y).coefficients, rtol=1e-5)
            checked += 1
    assert checked > 50


def unscaled_tables():
    rng = np.random.default_rng(0)
    yield [50, 80, 120], [150, 240, 330]
    yield 1.7e9 + np.arange(5), 2 * np.arange(5) + 1
    longley = datasets.longley()
    yield longley.iloc[:, 1:], longley.iloc[:, 0]
    years = np.arange(1980.0, 2025)
    yield np.c_[years, years**2, years**3], rng.normal(size=45)
    a, b, noise = rng.normal(size=(3, 50))
    yield np.c_[1e9 * a, b], 1e9 * a + b + 100 + noise
    X = (rng.normal(size=(500, 40)) + 10 * rng.normal(3, 1, (500, 1))) * np.logspace(-4, 6, 40)
    yield X, X @ np.logspace(4, -6, 40) + rng.normal(size=500)


@pytest.mark.parametrize(("X", "y"), list(unscaled_tables()))
def test_with_no_rate_it_descends_to_the_best_fit(X, y):
    run, fit = gradient_descent(X, y), least_squares(X, y)
    assert run.status == "converged"
    np.testing.assert_allclose(run.path[-1], fit.coefficients, rtol=1e-6)
    assert not run.path[0].any()
    assert run.losses[0] == pytest.approx(np.mean(np.square(y)))
    assert (np.diff(run.losses) <= 1e-12 * run.losses[0]).all()
    assert gradient_descent(X, y, max_steps=1).status == "max_steps"


@pytest.mark.parametrize(
    "setting",
    [{"learning_rate": rate} for rate in (0, -1, np.nan, np.inf, "fast")]
    + [{"max_steps": -1}, {"max_steps": 2.5}, {"max_steps": 10**9}, {"seed": None}]
    + [{"batch_size": 0}, {"momentum": 1}, {"batch_size": 2}, {"momentum": 0.5}]
    + [{"start": start, "learning_rate": 0.1} for start in (1, (1, 2, 3), (0, np.nan), "ab")]
    + [{"start": (0, 1)}],
)
def test_bad_settings(setting):
    with pytest.raises(ValueError, match=next(iter(setting))):
        gradient_descent(x, y, **setting)


def test_a_number_of_steps_may_be_written_as_a_float():
    assert gradient_descent(x, y, 1e-9, max_steps=1e3).steps == 1000


def test_a_path_too_big_to_keep_is_refused_at_once():
    X = np.random.default_rng(0).normal(size=(40, 30))
    with pytest.raises(ValueError, match="at most 1,875,000 here"):
        gradient_descent(X, X[:, 0], 1e-9, max_steps=10_000_000)


def test_a_start_near_the_bottom_shortens_the_walk():
    run = gradient_descent(x, y, 0.17, start=(0.6667, 1.5))
    assert run.status == "converged" and run.steps < 150
    assert gradient_descent(x, y, 0.19, start=(0.67, 1.5)).status == "diverged"


def test_descent_never_loads_the_solver():
    code = (
        "import sys; sys.modules['linreg_helpers.fit.solver'] = None;"
        "sys.modules['linreg_helpers.fit.polishing'] = None;"
        "from linreg_helpers import gradient_descent as descend;"
        "print(*(descend([1, 2, 3], [2, 4, 5], rate) for rate in (None, 0.17)))"
    )
    printed = subprocess.check_output([sys.executable, "-X", "utf8", "-c", code], encoding="utf-8")
    assert printed.count("Converged") == printed.count("y = 1.5 × x + 0.66667") == 2


def test_the_rows_overrule_sums_that_are_wrong(monkeypatch):
    """The sums are shared with the solver, whose slopes this slip would double."""

    def slipped(data, add_up=descent.add_up):
        sums = add_up(data)
        sums.products[1:-1, -1] *= 2
        return sums

    monkeypatch.setattr(descent, "add_up", slipped)
    run = gradient_descent(x, y)
    assert (run.status, *run.path[-1]) == ("converged", pytest.approx(2 / 3), pytest.approx(1.5))
    assert gradient_descent(x, y, 0.17).status == "max_steps"  # its steps use those sums


def test_a_bowl_of_the_wrong_shape_is_never_converged(monkeypatch):
    def too_flat(*arguments, bowl_of=bottom.bowl_of):
        bowl = bowl_of(*arguments)
        return replace(bowl, R=bowl.R / 2)

    monkeypatch.setattr(bottom, "bowl_of", too_flat)
    assert gradient_descent(x, y).status == "max_steps"


@pytest.mark.parametrize(("X", "y"), [pytest.param(X, y, id=name) for name, X, y in hard_cases()])
def test_hard_cases_agree_with_exact_fractions(X, y):
    run = gradient_descent(X, y)
    assert run.status == "converged"
    np.testing.assert_allclose(run.path[-1], exact(X, y), rtol=1e-7)
