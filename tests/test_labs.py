"""Every lab, driven as a learner would drive it, and the mechanism underneath."""

import gc
import io
import itertools
import subprocess
import sys

import ipywidgets as widgets
import nbclient
import nbformat
import numpy as np
import pytest
from matplotlib.artist import Artist
from PIL import Image

from linreg_helpers import datasets, gradient_descent, labs
from linreg_helpers.labs import live
from linreg_helpers.labs.controls import notched_slider, slider, with_readout
from linreg_helpers.labs.live import Lab, LiveLab
from linreg_helpers.labs.wobble import PENALTIES

pytestmark = pytest.mark.filterwarnings("error")
NAMES = [name for name in labs.__all__ if name != "own_data"]  # that one has tests of its own


@pytest.fixture
def outputs(monkeypatch):
    sent = []
    monkeypatch.setattr(live, "display", lambda bundle, **options: sent.append(bundle))
    return sent


def start(name, **values):
    running = LiveLab(getattr(labs, name).__wrapped__())
    for control, value in values.items():
        running.lab.controls[control].value = value
    return running


def ends(control):
    if isinstance(control, widgets.Checkbox):
        return False, True
    if isinstance(control, widgets.SelectionSlider):
        return control.options[0][1], control.options[-1][1]
    if isinstance(control, widgets.FloatLogSlider):
        return 10**control.min, 10**control.max
    return control.min, control.max


@pytest.mark.parametrize("name", NAMES)
def test_every_control_changes_the_picture_and_every_corner_paints(name):
    running = start(name)
    controls, first = running.lab.controls, running.image.value
    for control in controls.values():
        default, pictures = control.value, set()
        for end in ends(control):
            control.value = end
            pictures.add(bytes(running.image.value))
        assert len(pictures) == 2, control.description
        control.value = default
        assert running.image.value == first  # no mark was left behind
    for corner in itertools.product(*map(ends, controls.values())):
        # Painted directly, so that a ValueError is not turned into a sentence.
        sentence = running.picture.paint(dict(zip(controls, corner, strict=True)))
        assert sentence.endswith(".") and "nan" not in sentence and "inf" not in sentence


@pytest.mark.parametrize(
    ("name", "values", "words"),
    [
        ("tangent", {}, "5.25 ÷ 1.5 = 3.5. The tangent's slope is 2."),
        ("squares", {}, "E = 1 + 4 + 4 = 9. The least possible is 0.1667."),
        ("bells", {"sigma": 0.2}, "peak density is 1.99."),
        ("likelihood", {"w": 1.5}, "L = 0.0584, log L = −2.84 and E = 0.17."),
        ("slices", {}, "∂E/∂w = −22.00. Downhill: raise w. ∂E/∂b = −10.00. Downhill: raise b."),
        ("slices", {"w": 1.5, "b": 2 / 3}, "∂E/∂w = 0.00. Level along w. ∂E/∂b = 0.00. Level"),
        ("slices", {"w": 2, "b": -0.4}, "Downhill: lower w. ∂E/∂b = −0.40. Downhill: raise b."),
        ("move_a_point", {"y": 14.5}, "w = 1.00 and b = 2.00. Without it, w = 1.00 and b = 1.00."),
        ("learning_rate", {}, "Too slow"),
        ("learning_rate", {"rate": 0.25}, "Zig-zagging"),
        ("learning_rate", {"rate": 0.26}, "Zig-zagging: still bouncing"),
        ("learning_rate", {"rate": 0.261}, "Diverged"),
        ("faster_descent", {"standardise": True, "rate": 0.5}, "Converged in 1 step."),
        ("faster_descent", {"standardise": True, "rate": 1}, "Zig-zagging: still bouncing"),
        ("faster_descent", {"batch_size": 10}, "never settle"),
        ("faster_descent", {"batch_size": 10, "rate": 0.001}, "Too slow"),
        ("faster_descent", {"batch_size": 10, "rate": 1}, "Diverged"),
        ("resample", {"sample": 1, "m": 5}, "predicts 0.843."),
    ],
)
def test_the_sentence_is_right(name, values, words):
    assert words in start(name, **values).sentence


def test_the_step_count_is_that_of_gradient_descent():
    steps = len(gradient_descent(*datasets.synthetic_line(), learning_rate=0.1).path) - 1
    expected = f"Converged in {steps} steps. The largest safe rate is 0.2608."
    assert start("learning_rate", rate=0.1).sentence == expected


def test_a_lab_shows_a_modest_described_still_and_returns_nothing(outputs):
    assert labs.learning_rate() is None
    stylesheet, view, still = outputs
    assert "application/vnd.jupyter.widget-view+json" in view
    assert "gradient descent" in still["text/plain"]
    assert len(still["image/png"]) < 80_000
    pixels = np.asarray(Image.open(io.BytesIO(still["image/png"])).convert("L"))
    assert pixels[-100:].min() < 100  # the sentence is written along the bottom


@pytest.mark.parametrize("redraw", [False, True])
def test_a_mistake_becomes_a_sentence_and_the_lab_recovers(redraw):
    def scene(figure):
        ax = figure.subplots()

        def move(n):
            ax.plot([0, 1], [0, n], label="line")
            if n == 0:
                raise ValueError("Column <b>size</b> is empty.")
            return "Fine."

        return move

    control = slider("n", 0, 0, 2)
    running = LiveLab(Lab({"n": control}, scene, "A line.", redraw=redraw))
    assert "Column &lt;b&gt;size&lt;/b&gt; is empty." in running.caption.value
    control.value = 2
    good = bytes(running.image.value)
    assert running.sentence == "Fine."
    assert (running.picture.figure.axes[0].get_ylim()[1] > 2) == redraw
    control.value = 0
    assert "is empty" in running.sentence and running.image.value != good


@pytest.mark.parametrize(
    ("text", "ridge"), [("1e-3", 1e-3), ("0.012", 0.01), ("999", 100), ("x", 0), ("nan", 0)]
)
def test_typing_beside_a_notched_slider_picks_the_nearest_notch(text, ridge):
    notched, readout = with_readout(notched_slider("λ", 0, PENALTIES)).children
    readout.value = text
    assert (notched.value, readout.value) == (ridge, f"{ridge:g}")


def alive():
    gc.collect()
    return sum(issubclass(type(thing), Artist | widgets.Widget) for thing in gc.get_objects())


def test_moves_and_reruns_leave_nothing_behind(outputs):
    labs.resample()
    before = alive()
    for _rerun in range(3):
        labs.resample()
    control = live._on_page["", "resample"].lab.controls["sample"]
    for sample in range(11, 31):
        control.value = sample
    assert alive() == before


def test_strict_nbval_accepts_a_lab(tmp_path):
    cell = nbformat.v4.new_code_cell("from linreg_helpers import labs\nlabs.learning_rate()")
    notebook = nbclient.execute(nbformat.v4.new_notebook(cells=[cell]), store_widget_state=False)
    nbformat.write(notebook, tmp_path / "lab.ipynb")
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "lab.ipynb"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout
