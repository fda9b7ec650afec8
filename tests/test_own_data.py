"""Lesson 11's lab, driven through its controls."""

from datetime import UTC, datetime

import ipywidgets as widgets
import pytest

from linreg_helpers import labs, read_table
from linreg_helpers.labs.live import LiveLab

pytestmark = pytest.mark.filterwarnings("error")


def start(*path):
    return LiveLab(labs.own_data.__wrapped__(*path))


def visible(widget):
    if widget.layout.display != "none":
        yield widget
        for child in getattr(widget, "children", ()):
            yield from visible(child)


def text(lab):
    return " ".join(part.value for part in visible(lab.box) if isinstance(part, widgets.HTML))


def labelled(lab, start):
    return next(w for w in visible(lab.box) if getattr(w, "description", "").startswith(start))


def upload(lab, content, name="mine.csv"):
    file = {"name": name, "type": "", "size": len(content), "last_modified": datetime.now(UTC)}
    lab.lab.controls["upload"].value = [file | {"content": memoryview(content.encode())}]


def test_choosing_columns_changes_the_picture_and_the_words():
    lab = start()
    assert lab.sentence == "field_notes.csv: 342 rows fitted, 2 left out."
    pictures = {bytes(lab.image.value)}
    assert text(lab).count("49.69 × Flipper (mm) − 5780.8") == 2  # both fits
    for x in [["Egg date"], ["Species"], ["Flipper (mm)", "Sex"]]:
        lab.lab.controls["x"].value = x
        pictures.add(bytes(lab.image.value))
    assert "Rows with a gap in &#x27;Sex&#x27;: 11." in text(lab)
    lab.lab.controls["y"].value = "Bill (mm)"
    assert len(pictures | {bytes(lab.image.value)}) == 5


@pytest.mark.parametrize(("x", "words"), [([], "at least one"), (["Mass (g)"], "cannot also")])
def test_a_mistake_is_a_sentence_and_hides_the_old_results(x, words):
    lab = start()
    lab.lab.controls["x"].value = x
    assert words in lab.sentence
    assert "Least squares" not in text(lab)


def test_one_bad_file_after_another_and_then_a_good_one(tmp_path):
    lab = start(tmp_path / "absent.csv")
    assert "no file called absent.csv" in lab.sentence
    upload(lab, "")
    assert lab.sentence == "mine.csv is empty."
    upload(lab, "a,b\nc,d\ne,f\n")
    assert "nothing to predict" in lab.sentence
    upload(lab, "x,y\n1,2\n2,4\n3,5\n", "good.csv")
    assert lab.sentence == "good.csv: 3 rows fitted, 0 left out."


def test_an_option_settles_one_file_and_is_not_carried_to_the_next():
    lab, doubtful = start(), "day,y\n01/02/2024,1\n02/02/2024,3\n03/02/2024,5\n"
    upload(lab, doubtful)
    assert "day_first=True" in lab.sentence
    labelled(lab, "day_first").value = True
    assert "y = 2 × day + 1" in text(lab)
    upload(lab, doubtful, "next.csv")
    assert "day_first=True" in lab.sentence


def test_predicting_and_saving_keep_names_as_typed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lab = start()
    upload(lab, "<b>size</b>,cost $\\x$ per $100\n1,3\n2,5\n3,7\n4,9\n")
    assert "&lt;b&gt;size" in text(lab) and "<b>size" not in text(lab)
    field = [part for part in visible(lab.box) if isinstance(part, widgets.Text)][-1]
    for field.value, words in [("10", ": 21."), ("11", "Extrapolation"), ("big", "a number")]:
        assert words in text(lab)
    labelled(lab, "Save").click()
    assert "Saved as predictions.csv" in text(lab)
    assert read_table("predictions.csv")["prediction"].tolist() == pytest.approx([3, 5, 7, 9])
