"""Lesson 11's lab, driven through its controls."""

import html
import io
import logging
import re
from pathlib import Path

import ipywidgets as widgets
import pandas as pd
import pytest

from linreg_helpers import datasets, read_table, set_language
from linreg_helpers.own_data.lab import OwnDataLab
from linreg_helpers.own_data.lab import upload as lab_upload

pytestmark = pytest.mark.filterwarnings("error")
SHOP = "id,area,rooms,price\nA,10,1,31\nB,20,1,49\nC,30,3,\nD,40,2,92\nE,,2,70\nF,60,4,130\n"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def lab():
    return OwnDataLab(Path("absent.csv"))


def visible(widget):
    if widget.layout.display != "none":
        yield widget
        for child in getattr(widget, "children", ()):
            yield from visible(child)


def markup(lab):
    return " ".join(part.value for part in visible(lab.box) if isinstance(part, widgets.HTML))


def text(lab):
    return html.unescape(markup(lab))


def labelled(lab, start):
    return next(w for w in visible(lab.box) if getattr(w, "description", "").startswith(start))


def upload(lab, content, name="mine.csv", size=None):
    """Play the part of upload.js. Returns how many pieces were asked for."""
    content, wanted = content.encode() if isinstance(content, str) else content, []
    lab.upload.send = wanted.append
    lab.upload.receive({"id": 1, "name": name, "size": size or len(content)}, [])
    for request in wanted:  # which grows as it goes
        lab.upload.receive({"id": 1}, [memoryview(content[request["start"] : request["end"]])])
    return len(wanted)


def test_choosing_columns_changes_the_picture_and_the_words():
    lab = OwnDataLab(datasets.FIELD_NOTES)
    assert lab.sentence == "field_notes.csv: 342 rows fitted, 2 left out."
    assert text(lab).count("49.69 × Flipper (mm) − 5780.8") == 2  # both fits
    assert "Rows read from field_notes.csv: 344" in text(lab)
    pictures = {bytes(lab.image.value)}
    for x in [["Egg date"], ["Species"], ["Flipper (mm)", "Sex"]]:
        lab.columns.x.value = x
        pictures.add(bytes(lab.image.value))
    assert "Rows with a gap in 'Sex': 11." in text(lab)
    lab.columns.y.value = "Bill (mm)"
    assert len(pictures | {bytes(lab.image.value)}) == 5
    assert not list(Path().iterdir())


def test_logs_squares_and_products_and_the_code_that_repeats_them():
    lab = OwnDataLab(datasets.FIELD_NOTES)
    lab.columns.x.value = ["Species", "Flipper (mm)"]
    lab.columns.log_y.value = True
    lab.columns.extras.index = [0, 1, 2]
    assert "log(Flipper (mm))^2" in text(lab) and "Species[Gentoo]*log(Flipper (mm))" in text(lab)
    assert re.search(r"Predicted 'Mass \(g\)': 3\d\d\d", text(lab))
    space = {}
    exec(html.unescape(re.search("<pre[^>]*>(.*)</pre>", markup(lab), re.DOTALL)[1]), space)
    assert f"Least squares: {space['fit']}" in text(lab)
    lab.columns.x.value = ["Flipper (mm)"]
    assert lab.columns.formula()[1] == ["log(Flipper (mm))", "log(Flipper (mm))^2"]


@pytest.mark.parametrize(("x", "words"), [([], "at least one"), (["price"], "cannot also")])
def test_a_mistake_is_a_sentence_and_hides_the_old_results(lab, x, words):
    upload(lab, SHOP)
    lab.columns.x.value = x
    assert words in lab.sentence
    assert "Least squares" not in text(lab) and lab.image not in visible(lab.box)


def test_a_log_of_zero_names_the_line_of_the_file(lab):
    upload(lab, "My shop\nx,y\n1,2\n2,0\n3,5\n")
    lab.columns.log_y.value = True
    assert "these rows: 4 (" in lab.sentence


def test_one_bad_file_after_another_and_then_a_good_one(lab, monkeypatch):
    assert "no file called absent.csv" in lab.sentence
    upload(lab, SHOP)
    assert upload(lab, "", "huge.csv", size=200_000_001) == 0
    assert "huge.csv holds more than the limit" in lab.sentence and "Least squares" not in text(lab)
    upload(lab, "", "locked.csv", size=5)
    assert "could not be read" in lab.sentence
    upload(lab, "", "empty.csv")
    assert lab.sentence == "empty.csv is empty."
    upload(lab, "a,b\nc,d\ne,f\n")
    assert "nothing to predict" in lab.sentence
    monkeypatch.setattr(lab_upload, "PIECE", 5)
    assert upload(lab, "x,y\n1,2\n2,4\n3,5\n", "../good.csv") == 4
    assert lab.sentence == "good.csv: 3 rows fitted, 0 left out."
    assert (
        Path("uploads/mine.csv").read_text() == SHOP
    )  # the second of that name did not replace it


def test_with_no_usable_x_it_names_the_column_and_the_reason(lab):
    upload(lab, "weight,y\n1 kg,2\n300 g,4\n2 kg,5\n450 g,7\n")
    assert "Skipped 'weight'. Its numbers are in different units" in lab.sentence
    lab.columns.x.value = ["weight"]
    assert "'weight' cannot be an x" in lab.sentence and "100%" not in text(lab)


def test_an_answer_settles_one_file_and_is_not_carried_to_the_next(lab):
    doubtful = "day,y\n01/02/2024,1\n02/02/2024,3\n03/02/2024,-999\n04/02/2024,7\n"
    upload(lab, doubtful)
    assert "day_first=True" in lab.sentence
    labelled(lab, "day_first=True").click()
    labelled(lab, "missing=[-999]").click()
    assert "y = 2 × day + 1" in text(lab)
    assert 'read_table("uploads/mine.csv", day_first=True, missing=[-999])' in text(lab)
    lab.reading.fields["lines"].value = "2, 3"
    assert "2 rows fitted" in lab.sentence
    upload(lab, doubtful, "next.csv")
    assert "day_first=True" in lab.sentence


def test_choices_outlast_another_sheet_a_new_version_and_the_kernel(lab):
    book, table = io.BytesIO(), pd.read_csv(io.StringIO(SHOP))
    with pd.ExcelWriter(book, engine="openpyxl") as writer:
        table.to_excel(writer, sheet_name="North", index=False)
        table[1:].to_excel(writer, sheet_name="South", index=False)
    upload(lab, book.getvalue(), "book.xlsx")
    sheets = labelled(lab, "sheet")
    assert sheets.options == ("North", "South") and sheets.value is None
    sheets.value = "North"
    lab.columns.x.value = ["area"]
    lab.columns.y.value = "rooms"
    assert "5 rows fitted" in lab.sentence
    sheets.value = "South"
    assert "4 rows fitted" in lab.sentence and lab.columns.formula() == ("rooms", ["area"])
    upload(lab, SHOP + "G,70,5,151\n")
    assert "6 rows fitted" in lab.sentence and lab.columns.formula() == ("rooms", ["area"])

    reopened = OwnDataLab(Path("absent.csv"))
    labelled(reopened, "Go back to mine.csv").click()
    assert text(reopened) == text(lab)


def test_a_new_last_column_does_not_take_over_as_y(lab):
    upload(lab, "x,y\n1,2\n2,4\n3,5\n")
    upload(lab, "x,y,z\n1,2,7\n2,4,1\n3,5,2\n")
    assert lab.columns.formula() == ("y", ["x"])


def test_every_row_is_saved_with_the_file_s_own_columns(lab):
    upload(lab, SHOP)
    lab.columns.x.value = ["area"]
    labelled(lab, "Save").click()
    assert "Rows: 6. With a prediction: 5." in text(lab)
    saved = read_table("predictions.csv")
    pd.testing.assert_frame_equal(saved.iloc[:, :4], read_table("uploads/mine.csv"))
    assert saved["prediction"].isna().tolist() == [False] * 4 + [True, False]
    assert saved["prediction"][2] == pytest.approx(70.5, abs=0.1)


def test_predicting_keeps_names_as_typed(lab):
    upload(lab, "<b>size</b>,cost $\\x$ per $100\n1,3\n2,5\n3,7\n4,9\n")
    assert "&lt;b&gt;size" in markup(lab) and "<b>size" not in markup(lab)
    [field] = lab.results.fields.values()
    for field.value, words in [("10", ": 21."), ("11", "Extrapolation"), ("big", "a number")]:
        assert words in text(lab)


def test_the_lab_speaks_chinese(lab, caplog):
    caplog.set_level(logging.WARNING)  # where matplotlib reports a missing glyph
    set_language("zh")
    try:
        lab = OwnDataLab(Path("absent.csv"))
        upload(
            lab, "面积,城市,房价\n" + "".join(f"{k},{'北南'[k % 2]},{k * k}\n" for k in range(1, 9))
        )
        lab.columns.x.value, lab.columns.log_y.value = ["面积", "城市"], True
        lab.columns.extras.index = [1, 2]
        words = re.sub("<pre.*</pre>|<[^>]*>", " ", markup(lab), flags=re.DOTALL)
    finally:
        set_language("en")
    assert lab.sentence.endswith("。") and lab.image.value and not caplog.messages
    assert set(re.findall("[A-Za-z]{3,}", words)) <= {"mine", "csv", "utf", "log", "exp", "Ctrl"}
