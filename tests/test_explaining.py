"""A fit in plain words, and predictions for new rows."""

import re
import tracemalloc

import numpy as np
import pandas as pd
import pytest

from linreg_helpers import datasets, explain, least_squares, predict_rows, prepare, read_table

pytestmark = pytest.mark.filterwarnings("error")
NOTES = read_table(datasets.FIELD_NOTES)
BIRD = {"Flipper (mm)": 200, "Species": "Adelie", "Sex": "female"}


def fitted(table=NOTES, y="Mass (g)", x=tuple(BIRD)):
    data = prepare(table, y, x)
    return least_squares(data.X, data.y), data


def test_the_sentences_carry_the_right_numbers():
    lines = explain(*fitted()).sentences
    assert "'Flipper (mm)' is 1 higher, 'Mass (g)' is on average 20.02 higher" in lines[1]
    assert "14.43 to 25.62" in lines[1]
    assert "'Chinstrap', 'Mass (g)' is on average 87.6 lower than for 'Adelie'" in lines[2]
    assert [n for n, line in enumerate(lines) if "includes 0" in line] == [2]
    assert "86.7%" in lines[5] and "296" in lines[6] and "causes" in lines[7]


def test_long_lines_are_broken_between_words():
    explanation = explain(*fitted())
    assert max(map(len, repr(explanation).splitlines())) <= 88
    assert repr(explanation).split() == " ".join(explanation.sentences).split()


def test_a_slope_and_its_range_are_rounded_as_in_the_summary():
    fit, data = fitted()
    rows = fit.summary().frame.to_numpy()[1:]
    for sentence, row in zip(explain(fit, data).sentences[1:5], rows, strict=True):
        assert f"average {row[0].lstrip('−')} " in sentence
        assert f"is {row[-2]} to {row[-1]}." in sentence


def test_two_points_have_no_ranges_and_names_stay_as_typed():
    table = pd.DataFrame({"<b>{size}</b>": [1, 2], "cost ($) per $100": [3, 7]})
    text = repr(explain(*fitted(table, None, None)))
    assert "'<b>{size}</b>' is 1 higher, 'cost ($) per $100' is on average 4 higher" in text
    assert "no ranges" in text and "95%" not in text


def test_predictions_agree_with_statsmodels():
    from statsmodels.formula.api import ols

    rows = pd.DataFrame(
        {"Sex": "male", "Species": ["Gentoo", "Adelie"], "Flipper (mm)": [220, 190]}, index=[7, 7]
    )
    theirs = ols("Q('Mass (g)') ~ Species + Sex + Q('Flipper (mm)')", NOTES).fit()
    expected = theirs.get_prediction(rows.reset_index()).summary_frame()
    ours = predict_rows(*fitted(), rows)
    np.testing.assert_allclose(
        ours[["prediction", "low", "high"]], expected[["mean", "obs_ci_lower", "obs_ci_upper"]]
    )
    assert ours["note"].tolist() == ["", ""]


def test_notes_name_extrapolation_and_gaps():
    result = predict_rows(*fitted(), BIRD | {"Flipper (mm)": [190, 260, 230, None]})
    usual, beyond, odd_mix, gap = result["note"]
    assert usual == ""
    assert beyond == "Extrapolation: 'Flipper (mm)' was only seen from 172 to 231."
    assert "mix of values" in odd_mix  # a Gentoo's flipper on an Adelie
    assert "is missing" in gap
    assert result["prediction"].isna().tolist() == [False, False, False, True]


def test_with_no_rows_it_predicts_for_the_rows_used():
    fit, data = fitted()
    result = predict_rows(fit, data)
    np.testing.assert_allclose(result["Mass (g)"] - result["prediction"], fit.residuals, atol=1e-8)
    assert list(data.inputs) == list(BIRD)
    assert set(predict_rows(fit, data, data.inputs)["note"]) == {""}


def test_dates_and_a_column_that_is_already_called_low():
    days = pd.date_range("2024-01-01", periods=5)
    table = pd.DataFrame({"day": days, "low": [3, 1, 4, 1, 5], "y": [3, 3, 8, 7, 13]})
    result = predict_rows(*fitted(table, "y", None), {"day": "2024-01-11", "low": "2"}).iloc[0]
    assert result["prediction"] == pytest.approx(22)
    assert (result["low"], result["low (fit)"]) == (2, pytest.approx(22))
    assert "from 2024-01-01 to 2024-01-05" in result["note"]
    for wrong in (5, "03/04/2024", "soon"):
        with pytest.raises(ValueError, match="needs a date"):
            predict_rows(*fitted(table, "y", None), {"day": wrong, "low": 2})


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (BIRD | {"Species": "Emperor"}, "never seen 'Emperor' .* Adelie, Chinstrap, Gentoo"),
        (BIRD | {"Flipper (mm)": "long"}, "needs a number"),
        (BIRD | {"Flipper (mm)": "1,234"}, "needs a number"),
        (BIRD | {"Flipper (mm)": "20 cm"}, "needs a number"),
        (BIRD | {"Flipper (mm)": [1, 2], "Sex": ["male"]}, "same length"),
        ({"Flipper (mm)": 200}, "Add: 'Species', 'Sex'"),
    ],
)
def test_mistakes(rows, message):
    with pytest.raises(ValueError, match=message):
        predict_rows(*fitted(), rows)


def test_a_row_of_the_table_and_the_whole_table_can_be_predicted():
    fit, data = fitted()
    assert predict_rows(fit, data, NOTES.iloc[0])["prediction"].item() == pytest.approx(
        fit.predict(data.X)[0]
    )
    table = NOTES.copy()
    table.loc[0, "Mass (g)"], table.loc[1, "Species"] = None, "Emperor"
    result = predict_rows(fit, data, table)
    pd.testing.assert_frame_equal(result.iloc[:, :-4], table)
    assert result["prediction"].count() == 332 and result["prediction"].notna()[0]
    assert result["note"][1] == "No prediction: the fit cannot use this 'Species'."


def other_fits():
    data = fitted()[1]
    corrected = NOTES.copy()
    corrected.loc[100, "Mass (g)"] += 1
    yield fitted(x=["Species"])[0]
    yield fitted(corrected)[0]
    yield least_squares(data.X, np.log(data.y))
    yield least_squares(data.X, data.y + 1)
    yield least_squares((data.X - data.X.mean()) / data.X.std(), data.y)
    yield least_squares(data.X, data.y.set_axis(data.y.index[::-1]).sort_index())
    yield least_squares(data.X * 2, data.y, intercept=False)


@pytest.mark.parametrize("fit", list(other_fits()), ids=range(7))
@pytest.mark.parametrize("use", [explain, predict_rows])
def test_a_fit_of_other_data_is_refused(fit, use):
    with pytest.raises(ValueError, match="of other data"):
        use(fit, fitted()[1])


def test_a_fit_of_the_same_rows_is_accepted_in_any_form():
    fit, data = fitted()
    for X, y in [(data.X.to_numpy(), data.y.to_numpy()), (data.X[::-1], data.y[::-1])]:
        assert explain(least_squares(X, y), data) == explain(fit, data)


def test_with_no_intercept_groups_are_not_compared():
    data = prepare(pd.DataFrame({"group": list("aaabbb"), "y": [10, 11, 12, 5, 6, 7]}))
    with pytest.raises(ValueError, match="baseline is held at 0"):
        explain(least_squares(data.X, data.y, intercept=False), data)
    data = prepare(pd.DataFrame({"x": [1, 2, 3], "y": [2, 4, 6]}))
    assert "average 2 higher" in repr(explain(least_squares(data.X, data.y, False), data))


def test_nearly_all_is_not_all():
    table = pd.DataFrame({"x": [0, 0, 200, 200], "y": [-1, 1, 199, 201]})
    assert "99.99%" in repr(explain(*fitted(table, "y", "x")))


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ("400D", "one year later.* 0.913125 "),
        ("2D", "one day later.* 0.5 "),
        ("30min", "hour.* 2 "),
    ],
)
def test_a_date_has_a_slope_in_a_unit_that_suits_it(step, words):
    table = pd.DataFrame({"when": pd.date_range("1990", periods=30, freq=step), "y": range(30)})
    assert re.search(words, explain(*fitted(table, "y", "when")).sentences[0])


def houses():
    rng = np.random.default_rng(0)
    area, age, north = rng.uniform(30, 200, 80), rng.integers(0, 81, 80), rng.random(80) < 0.5
    return pd.DataFrame({"area": area, "age": age, "zone": np.where(north, "N", "S")})


@pytest.mark.parametrize(
    ("price", "y", "x", "sentences"),
    [
        (
            "9 * 1.02**age",
            "log(price)",
            ["age"],
            ["'age' is 1 higher, 'price' is typically 2% higher"],
        ),
        (
            "area**2",
            "log(price)",
            ["log(area)"],
            ["is 1% higher, 'price' is typically 2.01% higher"],
        ),
        (
            "100 * log(area)",
            "price",
            ["log(area)"],
            ["is 1% higher, 'price' is on average 0.995033"],
        ),
        (
            "area - area / 4 * (zone == 'S')",
            "log(price)",
            ["log(area)", "zone"],
            ["25% lower than"],
        ),
        (
            "area * (2 + 3 * (zone == 'S'))",
            "price",
            ["area*zone"],
            ["'zone' = N: Where 'area' is 1 higher, 'price' is on average 2 higher"]
            + ["'zone' = S: Where 'area' is 1 higher, 'price' is on average 5 higher"],
        ),
    ],
)
def test_logs_and_products_are_explained_truly(price, y, x, sentences):
    table = houses().eval(f"price = {price}")
    text = " ".join(explain(*fitted(table, y, x)).sentences)
    assert all(sentence in text for sentence in sentences)


def test_a_column_and_its_square_are_one_effect():
    fit, data = fitted(houses().eval("price = 900 - (age - 30)**2"), "price", ["age", "age^2"])
    [effect] = [line for line in explain(fit, data).sentences if line.startswith("-")]
    assert "peak near 30." in effect and "age^2" not in effect
    found = re.findall(r"is (\d+) rather than (\d+), 'price' is on average (\d+) (\w+)", effect)
    assert len(found) == 2
    for high, low, size, way in found:
        rise = (int(low) - 30) ** 2 - (int(high) - 30) ** 2
        assert (int(size), way) == (abs(rise), "higher" if rise > 0 else "lower")


def test_a_group_s_own_slope_and_its_range_agree_with_statsmodels():
    from statsmodels.formula.api import ols

    theirs = ols("Q('Mass (g)') ~ Species + Species:Q('Flipper (mm)')", NOTES).fit()
    sentences = explain(*fitted(x=["Flipper (mm)*Species"])).sentences
    assert "For 'Gentoo', such a 'Flipper (mm)' is an extrapolation." in sentences[5]
    assert "extrapolation" not in sentences[4]
    lines = sentences[1:4]
    for line, slope, ends in zip(
        lines, theirs.params[3:], theirs.conf_int().to_numpy()[3:], strict=True
    ):
        assert f"average {slope:.2f} higher" in line and f"{ends[0]:.2f} to {ends[1]:.2f}" in line


def test_a_log_is_predicted_in_its_own_units_from_the_plain_columns():
    from statsmodels.formula.api import ols

    table = NOTES.set_axis(list("sidbfmx"), axis=1)
    rows = pd.DataFrame({"f": [190, 220, 0], "s": ["Adelie", "Gentoo", "Adelie"]})
    theirs = ols("np.log(m) ~ np.log(f) * s", table).fit().get_prediction(rows[:2]).summary_frame()
    ours = predict_rows(*fitted(table, "log(m)", ["log(f)*s"]), rows)
    expected = np.exp(theirs[["mean", "obs_ci_lower", "obs_ci_upper"]])
    np.testing.assert_allclose(ours[["prediction", "low", "high"]][:2], expected)
    assert ours["note"][2] == "No prediction: 'log(f)' cannot be worked out."


def test_one_new_row_costs_no_memory_for_the_fitted_ones():
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(300_000, 3)), columns=list("aby"))
    fit, data = fitted(table, "y", ["a", "b"])
    tracemalloc.start()
    predict_rows(fit, data, {"a": 0.5, "b": 1})
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 200_000  # one column of the fitted rows is 2,400,000
