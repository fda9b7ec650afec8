import numpy as np
import pytest
import statsmodels.api as sm

from linreg_helpers import datasets, gradient_descent, least_squares
from linreg_helpers.fit import wording


@pytest.mark.parametrize("intercept", [True, False])
def test_agrees_with_statsmodels(intercept):
    birds = datasets.penguins()
    X, y = birds[["flipper_length_mm", "bill_length_mm"]], birds.body_mass_g
    design = sm.add_constant(X) if intercept else X
    fit, peer = least_squares(X, y, intercept), sm.OLS(y, design).fit()
    bands = peer.get_prediction(design[:5])
    for ours, theirs in [
        (fit.coefficients, peer.params),
        (fit.std_errors, peer.bse),
        (fit.p_values, peer.pvalues),
        (fit.summary().exact["t"], peer.tvalues),
        (fit.summary().exact.iloc[:, -2:], peer.conf_int()),
        (fit.r_squared, peer.rsquared),
        (fit.sigma**2, peer.scale),
        (fit.residuals, peer.resid),
        (fit.predict(X), peer.fittedvalues),
        (fit.confidence_interval(X[:5]), bands.conf_int().T),
        (fit.prediction_interval(X[:5], level=0.8), bands.conf_int(obs=True, alpha=0.2).T),
    ]:
        np.testing.assert_allclose(ours, theirs, rtol=1e-9)
    assert len(fit.summary().frame) == 2 + intercept


def test_moving_x_far_away_changes_no_prediction():
    x, y = np.arange(9.0), np.random.default_rng(0).normal(size=9)
    near, far = least_squares(x, y), least_squares(x + 1.7e12, y)
    assert far.std_errors[1] == pytest.approx(near.std_errors[1], rel=1e-12)
    np.testing.assert_allclose(far.residuals, near.residuals, rtol=1e-12)
    np.testing.assert_allclose(far.prediction_interval(x + 1.7e12), near.prediction_interval(x))


def test_how_a_fit_reads():
    birds = datasets.penguins()
    fit = least_squares(birds.flipper_length_mm, birds.body_mass_g)
    assert repr(fit) == "body_mass_g = 49.69 × flipper_length_mm − 5780.8"
    assert type(fit.intercept) is float
    table = fit.summary().frame
    assert " ".join(table.loc["flipper_length_mm"]) == "49.69 1.52 32.72 <0.001 46.70 52.67"
    assert " ".join(table.loc["intercept"]) == "−5781 306 −18.90 <0.001 −6382 −5179"
    tiny = least_squares(birds.flipper_length_mm * 1e12, birds.body_mass_g).summary().frame
    assert " ".join(tiny.iloc[1]) == "4.969e-11 1.52e-12 32.72 <0.001 4.67e-11 5.267e-11"
    three = birds[["flipper_length_mm", "bill_length_mm", "bill_depth_mm"]]
    table = least_squares(three, birds.body_mass_g).summary().frame
    assert table[["t", "p"]].to_numpy()[2:].tolist() == [["0.78", "0.435"], ["1.46", "0.144"]]


def test_a_perfect_fit_shows_no_rounding_noise():
    fit = least_squares([1, 2, 3, 7], [3, 6, 9, 21])
    assert repr(fit) == "y = 3 × x"
    assert list(map(" ".join, fit.summary().frame.to_numpy())) == ["0 0 — — 0 0", "3 0 — — 3 3"]


def test_two_points_leave_the_errors_undefined():
    fit = least_squares([1, 2], [3, 7])
    assert fit.slopes == pytest.approx([4])
    assert np.isnan([fit.sigma, *fit.std_errors, *fit.prediction_interval(3)[0]]).all()
    assert np.isnan(fit.p_values).all()
    assert list(fit.summary().frame.loc["x"]) == ["4", *"—" * 5]


def test_constant_y():
    fit = least_squares([1, 2, 4], [0.1] * 3)
    assert list(fit.coefficients) == [0.1, 0]
    assert np.isnan(fit.r_squared)


def test_ridge_offers_no_classical_errors():
    fit = least_squares([-1, 0, 1], [1, 3, 5], ridge=2)
    assert fit.coefficients == pytest.approx([3, 1])  # w = Σxy / (Σx² + λ)
    assert np.isnan([fit.std_errors, fit.p_values]).all()
    assert list(fit.summary().frame) == ["estimate"]
    assert "ridge" in repr(fit)
    with pytest.raises(ValueError, match="do not hold"):
        fit.confidence_interval(0)


def test_a_fit_shares_no_memory():
    x, y = np.array([1.0, 2, 3]), np.array([2.0, 4, 5])
    fit = least_squares(x, y)
    assert (list(x), list(y)) == ([1, 2, 3], [2, 4, 5])
    x[:] = y[:] = fit.slopes[:] = fit.residuals[:] = 0
    assert (fit.slopes[0], fit.sigma**2) == pytest.approx((1.5, 1 / 6))


def test_bad_settings():
    for setting in [{"ridge": -1}, {"ridge": np.nan}, {"ridge": "1"}, {"intercept": 5.0}]:
        with pytest.raises(ValueError, match=next(iter(setting))):
            least_squares([1, 2, 3], [2, 4, 5], **setting)
    with pytest.raises(ValueError, match="such as 0.95"):
        least_squares([1, 2, 3], [2, 4, 5]).confidence_interval(1, level=95)


@pytest.mark.parametrize(
    "X", [[[1, 0], [1, 0], [0, 1], [0, 1]], [[1, 3], [1, 3], [1, 5], [1, 5]], [[2]] * 4]
)
@pytest.mark.parametrize("offset", [0, 1e6])
def test_columns_that_make_a_constant_count_as_an_intercept(X, offset):
    fit = least_squares(X, np.add([10, 12, 10, 12], offset), intercept=False)
    assert fit.r_squared == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("method", [least_squares, gradient_descent])
@pytest.mark.parametrize("noise", [0, 0.1, 3])
@pytest.mark.parametrize(
    "X",
    [
        np.arange(1959.0, 2025)[:, None],
        1.7e9 + 60 * np.arange(66)[:, None],
        np.arange(1959.0, 2025)[:, None] ** [1, 2],
        np.random.default_rng(0).normal(500, 9, (66, 12)),
    ],
    ids=["years", "timestamps", "years and their squares", "twelve columns"],
)
def test_the_printed_equation_gives_the_predictions(method, noise, X):
    y = 315 + (X - X.mean(axis=0)) @ (21 / X.std(axis=0))
    result = method(X, y + np.random.default_rng(1).normal(0, noise, 66))
    formula = repr(result).split(" = ")[1].replace("×", "*").replace("−", "-")
    by_hand = eval(formula, dict(zip(result.names, X.T, strict=True)))
    assert by_hand == pytest.approx(result.predict(X), abs=max(0.005 * noise, 0.002))


@pytest.mark.parametrize(
    ("share", "text"),
    [(0.8671, "86.7%"), (0.9999, "99.99%"), (0.9999996, "99.99996%"), (1, "100%"), (-2e-16, "0%")],
)
def test_only_the_whole_is_a_hundred_percent(share, text):
    assert wording.percent(share) == text
