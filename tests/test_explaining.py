"""A fit in plain words, and predictions for new rows."""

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
        assert f"is {row[2]} to {row[3]}." in sentence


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


def test_a_fit_from_other_data_is_refused():
    for use in (explain, predict_rows):
        with pytest.raises(ValueError, match="least_squares"):
            use(fitted()[0], fitted(x=["Species"])[1])
