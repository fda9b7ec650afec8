"""Gaps, categories and dates become X and y, and the learner is told how."""

import numpy as np
import pandas as pd
import pytest

from linreg_helpers import datasets, least_squares, prepare, read_table

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def notes():
    return read_table(datasets.FIELD_NOTES)


def test_categories_agree_with_statsmodels(notes):
    from statsmodels.formula.api import ols

    data = prepare(notes, y="Mass (g)", x=["Species", "Sex", "Flipper (mm)"])
    theirs = ols("Q('Mass (g)') ~ Species + Sex + Q('Flipper (mm)')", notes).fit()
    assert list(data.X) == ["Species[Chinstrap]", "Species[Gentoo]", "Sex[male]", "Flipper (mm)"]
    np.testing.assert_allclose(least_squares(data.X, data.y).coefficients, theirs.params)
    for words in ["333 of 344. Left out: 11.", "gap in 'Sex': 11.", "Baseline: 'Adelie'"]:
        assert words in repr(data)


def test_only_the_chosen_columns_cost_rows(notes):
    data = prepare(notes, "Mass (g)", "Flipper (mm)")
    assert (len(data.y), data.left_out) == (342, 2)
    assert data.y.equals(notes["Mass (g)"].dropna())


def test_a_date_becomes_days_since_the_first_one_used():
    days = pd.to_datetime(["2024-03-01 12:00", "2020-01-01 00:00", "2024-02-28 00:00"])
    data = prepare(pd.DataFrame({"day": days, "y": [1, None, 2]}))
    assert data.X["day"].tolist() == [2.5, 0]
    assert "days since 2024-02-28." in repr(data)


@pytest.mark.parametrize("kind", [object, str])
def test_stray_words_cost_their_rows_and_make_no_categories(kind):
    x = pd.Series([*range(300), "about 7", np.inf, None], dtype=kind)
    data = prepare(pd.DataFrame({"x": x, "y": np.arange(303.0) * 2}))
    assert data.X.shape == (300, 1)
    assert "unusable value in 'x', such as 'about 7': 2." in repr(data)


def test_a_category_seen_only_in_lost_rows_gets_no_column():
    table = pd.DataFrame({"kind": list("abbcc"), "y": [None, 1, 2, 3, 4]})
    assert list(prepare(table, "y", "kind").X) == ["kind[c]"]


def test_number_codes_can_be_made_a_category_with_a_chosen_baseline():
    table = pd.DataFrame({"zone": pd.Categorical([1, 2, 3, 1], [3, 1, 2]), "y": [1, 2, 3, 4]})
    assert list(prepare(table, "y", "zone").X) == ["zone[1]", "zone[2]"]


def test_near_identical_labels_are_pointed_out():
    table = pd.DataFrame({"town": ["Leeds", "LEEDS.", "York", "York"], "y": [1, 2, 3, 4]})
    assert "'LEEDS.' and 'Leeds' count as different" in repr(prepare(table, "y", "town"))


def test_columns_are_chosen_so_that_the_fit_works():
    rng = np.random.default_rng(0)
    metres, kind, price = rng.normal(size=60), rng.choice(["a", "b"], 60), rng.normal(size=60)
    columns = {
        "Id": range(60),
        "metres": metres,
        "feet": 3.28 * metres,
        "kind": kind,
        "kind again": np.char.upper(kind),
        "paid": rng.random(60) < 0.5,
        "remark": [f"remark {n}" for n in range(60)],
        "rare": [1, 2, 3, *[None] * 57],
        "price copy": price,
        "price": price,
        "year": 2024,
        "owner_id": range(60),
    }
    data = prepare(pd.DataFrame(columns))
    assert data.y.name == "price"
    assert least_squares(data.X, data.y).names == ("metres", "kind[b]", "paid[True]")
    assert repr(data).count("Skipped") == 8


def test_a_tiny_or_wide_table_still_gets_a_fit():
    assert list(prepare(pd.DataFrame([[1, 3], [2, 5]])).X) == ["0"]
    assert prepare(pd.DataFrame(np.random.default_rng(0).random((6, 20)))).X.shape == (6, 4)


def test_a_column_that_rarely_varies_is_kept():
    table = pd.DataFrame({"flag": np.arange(5000) == 7, "y": np.arange(5000)})
    assert list(prepare(table).X) == ["flag[True]"]


@pytest.mark.parametrize(
    ("y", "x", "message"),
    [
        ("mass", None, r"Did you mean 'Mass \(g\)'"),
        (None, ["Fliper (mm)"], r"Did you mean 'Flipper \(mm\)'"),
        ("zzz", None, "The columns are 'Species', "),
        ("Sex", ["Species"], "y must hold numbers"),
        ("Mass (g)", ["Mass (g)"], "cannot also be an x"),
        ("Mass (g)", [], "at least one"),
        ("Mass (g)", ["tag"], "342 different words"),
        ("Mass (g)", ["site"], "in every row used"),
        ("Mass (g)", ["blank"], "No row has a value"),
    ],
)
def test_mistakes(notes, y, x, message):
    table = notes.assign(tag=[f"N{n}" for n in notes.index], site="Palmer", blank=np.nan)
    with pytest.raises(ValueError, match=message):
        prepare(table, y, x)


@pytest.mark.parametrize(
    ("cells", "reason"),
    [
        (["25:30", "26:10", "31:02", "29:45", "27:15", "30:00"], "holds times, such as '25:30'"),
        (["1 h 20 min", "2 h 5 min", "3 h 1 min", "1 h 2 min", "4 h 4 min", "2 h 9 min"], "times"),
        (["1 kg", "300 g", "2 kg", "450 g", "3 kg", "1 kg"], "different units: 'g', 'kg'"),
        (["QAR 1", "QAR 2", "QAR 3", "QAR 4", "QAR 5", "QAR 6"], "6 different words"),
        (["7"] * 6, "never varies|is '7' in every row"),
    ],
)
@pytest.mark.parametrize("x", [None, "odd"])
def test_an_unusable_column_is_named_with_its_reason(cells, reason, x):
    with pytest.raises(ValueError, match=f"'odd'.*({reason})"):
        prepare(pd.DataFrame({"odd": cells, "y": [3, 1, 4, 1, 5, 9]}), "y", x)


def test_an_unnamed_column_of_row_labels_is_not_chosen():
    table = pd.DataFrame({"column 1": [0, 3, 4, 9], "x": [1, 2, 2, 5], "y": [2, 4, 5, 9]})
    assert list(prepare(table).X) == ["x"]


@pytest.mark.parametrize(
    ("y", "x", "formula"),
    [
        ("log(m)", ["f", "b", "b^2", "f*s"], "np.log(m) ~ f + b + I(b**2) + f*s"),
        ("m", ["ln( f )", "b**3", "b²", "b^-0.5"], "m ~ np.log(f) + I(b**3) + I(b**2) + I(b**-.5)"),
        ("m", ["log(f) × b", "b*log(f)"], "m ~ np.log(f)*b"),
        ("m", ["s*x*f"], "m ~ s*x*f"),
        ("m", ["f", "f*f", "log(b)^2"], "m ~ f + I(f**2) + I(np.log(b)**2)"),
    ],
)
def test_logs_powers_and_products_agree_with_statsmodels(notes, y, x, formula):
    from statsmodels.formula.api import ols

    table = notes.set_axis(list("sidbfmx"), axis=1)
    data, theirs = prepare(table, y, x), ols(formula, table).fit()
    fit = least_squares(data.X, data.y)
    np.testing.assert_allclose(np.sort(fit.coefficients), np.sort(theirs.params), rtol=1e-5)
    np.testing.assert_allclose(fit.residuals, theirs.resid, atol=1e-5)


def test_a_product_names_its_columns_and_the_parts_that_it_added(notes):
    data = prepare(notes, "log(Mass (g))", ["Flipper (mm)", "Flipper (mm)*Sex"])
    assert list(data.X) == ["Flipper (mm)", "Sex[male]", "Flipper (mm)*Sex[male]"]
    assert data.y.name == "log(Mass (g))" and "were added: 'Sex'." in repr(data)


def test_a_real_column_name_wins():
    values = np.random.default_rng(0).uniform(1, 9, (9, 4))
    table = pd.DataFrame(values, columns=["a", "a^2", "a*b", "log(a)"])
    data = prepare(table, "log(a)", ["a^2", "log(a*b)"])
    np.testing.assert_array_equal(data.y, values[:, 3])
    np.testing.assert_allclose(data.X, np.c_[values[:, 1], np.log(values[:, 2])])


@pytest.mark.parametrize(
    ("y", "x", "message"),
    [
        ("log(price)", "area", r"log of zero or less, and 'price' .* rows: 11, 13 \(2 in all"),
        ("area", "price^-1", r"'price\^-1' cannot be worked out in these rows: 11 "),
        ("area", "log(town)", "needs numbers"),
        ("area", "town^2", "needs numbers"),
        ("area^2", "town", "not a power"),
        ("log(area)", "area*town", "cannot also be an x"),
        ("price", "log(arae)", "no column 'arae'. Did you mean 'area'"),
        ("price", "area + town", r"You may also write log\(a\)"),
        ("price", "__import__('os').getcwd()", "no column"),
        ("price", "area*" * 5000, "no column"),
    ],
    ids=lambda text: text[:20],
)
def test_mistakes_in_formulas(y, x, message):
    columns = {"price": [5, 0, 7, -2], "area": [1, 2, 3, 5], "town": list("aabb")}
    with pytest.raises(ValueError, match=message):
        prepare(pd.DataFrame(columns, index=range(10, 14)), y, x)
