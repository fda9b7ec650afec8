"""The mechanism under every lab. test_lab_pictures.py has what each one shows."""

import gc
import io
import itertools
import random
import re
import subprocess
import sys

import ipywidgets as widgets
import nbclient
import nbformat
import numpy as np
import pytest
from matplotlib import rc_context
from matplotlib.figure import Figure
from PIL import Image

from linreg_helpers import labs, set_language
from linreg_helpers.drawing import backdrop, marks, notebook, svg
from linreg_helpers.drawing.controls import Menu, Slider, Switch, slider
from linreg_helpers.drawing.lab import HEIGHT, WIDTH, Lab, Panel, View
from linreg_helpers.drawing.running import Running
from linreg_helpers.drawing.style import style
from linreg_helpers.drawing.widgets import LiveLab
from linreg_helpers.lessons import every_lab

pytestmark = pytest.mark.filterwarnings("error")
LABS = every_lab()
each_lab = pytest.mark.parametrize("name", LABS)


@pytest.fixture
def outputs(monkeypatch):
    sent = []
    monkeypatch.setattr(notebook, "display", lambda bundle, **options: sent.append(bundle))
    return sent


def ends(lab):
    """For each control that holds a value, the two events that take it to its extremes."""
    for name, control in lab.controls.items():
        if isinstance(control, Slider):
            yield [("slide", name, 0), ("slide", name, len(control.notches) - 1)]
        elif isinstance(control, Menu | Switch):
            last = len(control.options) - 1 if isinstance(control, Menu) else True
            yield [("choose", name, 0), ("choose", name, last)]


def is_sound(frame):
    text = frame["sentence"] + "".join(frame["marks"])
    return frame["sentence"].endswith(".") and not re.search(rf"\b(nan|inf|{svg.LIFT})\b", text)


@each_lab
def test_every_control_changes_the_picture_and_every_corner_draws(name):
    lab = LABS[name]()
    for pair in ends(lab):
        low, high = (Running(lab).respond(*event)["marks"] for event in pair)
        assert low != high, pair
    running = Running(lab)
    for corner in itertools.product(*ends(lab)):
        assert all(is_sound(running.respond(*event)) for event in corner), corner


@each_lab
def test_any_drag_keeps_the_values_within_their_sliders(name):
    running, chance = Running(LABS[name]()), random.Random(0)
    for place, panel in enumerate(running.lab.panels):
        pictures = set()
        for kind in ["grab", "drag", "drag"] * 25 * bool(panel.grab):
            reach = (0, 1) if kind == "grab" else (-0.5, 1.5)
            frame = running.respond(kind, place, [chance.uniform(*reach) for _axis in "xy"])
            assert is_sound(frame)
            pictures.add(tuple(frame["marks"]))
            for key, control in running.sliders.items():
                assert control.read(frame["sliders"][key][1]) == running.values[key]
        assert (len(pictures) > 5) == bool(panel.grab)
    assert bool(running.lab.hint) == any(panel.grab for panel in running.lab.panels)


@pytest.mark.parametrize("language", ["en", "zh"])
@each_lab
def test_no_title_or_label_is_cut_off(name, language):
    set_language(language)
    try:
        panels = LABS[name]().panels
        with rc_context(style() | backdrop.TEXT):
            for panel in panels:
                sheet = Figure((panel.width / 100, HEIGHT / 100), dpi=100)
                used = backdrop.axes(sheet, panel).get_tightbbox()
                assert used.x0 > -1 and used.x1 < panel.width + 1 and used.y0 > -1, panel.title
    finally:
        set_language("en")
    assert sum(panel.width for panel in panels) == WIDTH


def test_labs_move_with_numpy_alone():
    program = (
        "import sys\n"
        "sys.modules.update(dict.fromkeys(['matplotlib', 'pandas', 'scipy', 'sympy', 'IPython']))\n"
        "from linreg_helpers.drawing.running import Running\n"
        "from linreg_helpers.lessons import every_lab\n"
        "print(sum(bool(Running(lab()).frame()['marks']) for lab in every_lab().values()))"
    )
    assert int(subprocess.check_output([sys.executable, "-c", program])) == len(LABS)


def test_the_browser_and_matplotlib_put_a_mark_in_the_same_place():
    panel = Panel("", "", "", (-2, 6), (0.1, 1000), 400, log=True)
    _left, _top, width, height = panel.box
    path = svg.drawn(panel, [marks.line([-2, 4], [1000, 1])])
    assert f'd="M0 0 {width * 7.5:g} {height * 7.5:g} " transform="scale(.1)"' in path
    assert panel.spot(0.75, 0.75) == pytest.approx((4, 1))
    ax = backdrop.axes(Figure((4, HEIGHT / 100), dpi=100), panel)
    across, up = ax.transData.transform((4, 1))
    assert (across, HEIGHT - up) == pytest.approx((_left + width * 0.75, _top + height * 0.75))


def test_each_row_of_a_table_is_its_own_stroke():
    panel = Panel("", "", "", (0, 724), (0, 222))
    path = svg.drawn(panel, [marks.sticks([1, 3], 0, 2, "red")])
    assert 'd="M10 2220 10 2200 M30 2220 30 2200 "' in path


def test_words_in_a_lab_stay_text():
    words = '<b>"$x$"</b>'
    panel = Panel(words, words, r"$\nonsense$", (0, 1), (0, 1))
    view = View([[marks.text(0, 0, words), marks.dots(0, 0, label=words)]], words)
    html = backdrop.stage(Lab({}, [panel], lambda: view, words, words), view)
    assert "<b>" not in html and html.count("&lt;b&gt;") == 5


@pytest.mark.parametrize(
    ("text", "value"),
    [("0.3", 0.3), ("0,5", 0.5), ("0。5", 0.5), ("０．５", 0.5), (" .123456789 ", 0.123456789),
     ("2/3", 2 / 3), ("1e-3", 0.001), ("0,125", 0.125), ("−0.5", -0.5)],
)  # fmt: skip
def test_a_typed_number_is_applied_exactly(text, value):
    control = slider("η", 0, -1, 1, 0.1)
    assert control.read(text) == value == control.read(control.show(value))


@pytest.mark.parametrize(
    ("text", "words"),
    [("2.5", "whole number from 5 to 200"), ("201", "to 200"), ("1,000", "comma"), ("", "not used"),
     ("nan", "not used"), ("1/0", "not used"), ("many", "“many”")],
)  # fmt: skip
def test_any_other_is_refused_and_the_box_goes_back(text, words):
    live = LiveLab(LABS["resample"]())
    handle, box = live.sliders["m"]
    box.value = text
    assert words in live.stage.frame["refusal"]
    assert (box.value, live.running.values["m"]) == ("20", 20)
    box.value = "80"
    assert (live.stage.frame["refusal"], handle.value, live.running.values["m"]) == ("", 75, 80)


def test_a_typed_number_between_notches_is_not_moved_by_its_slider():
    live = LiveLab(LABS["learning_rate"]())
    live.sliders["rate"][1].value = "0.2609"
    assert live.running.values["rate"] == 0.2609
    assert live.running.sliders["rate"].notches[live.sliders["rate"][0].value] == 0.26


def test_play_starts_again_and_stops_when_the_walk_does():
    running = Running(LABS["learning_rate"]())
    running.respond("type", "rate", "0.5")
    steps = [running.respond("play")["sliders"]["step"][0]]
    while running.playing:
        steps.append(running.respond("tick", "", running.count)["sliders"]["step"][0])
    assert steps == [0, 1, 2] and "Diverged" in running.view.sentence
    assert running.respond("tick", "", running.count)["sliders"]["step"][0] == 2


def test_two_views_of_a_lab_do_not_play_it_twice_as_fast():
    running = Running(LABS["learning_rate"]())
    count = running.respond("play")["count"]
    assert [running.respond("tick", "", count)["sliders"]["step"][0] for _view in "ab"] == [1, 1]


def test_a_lab_shows_a_modest_still_with_its_words_and_returns_nothing(outputs):
    assert labs.learning_rate() is None
    _stylesheet, view, still, words = outputs
    assert "application/vnd.jupyter.widget-view+json" in view
    assert len(still["image/png"]) < 80_000
    assert Image.open(io.BytesIO(still["image/png"])).width == 2 * WIDTH
    assert words["text/plain"].startswith("Too slow") and "Three views" in words["text/plain"]
    assert "bring it to life" in words["text/html"]


def test_the_still_shows_the_moving_marks():
    lab = LABS["squares"]()
    one, other = (backdrop.still(lab, lab.move(w=w, b=0)) for w in (1, 2))
    pixels = [np.asarray(Image.open(io.BytesIO(png)).convert("L")) for png in (one, other)]
    assert (pixels[0] != pixels[1]).mean() > 0.02


def test_running_a_lab_again_leaves_no_widget_behind(outputs):
    def alive():
        gc.collect()
        return sum(issubclass(type(thing), widgets.Widget) for thing in gc.get_objects())

    labs.resample()
    before = alive()
    for _rerun in range(3):
        labs.resample()
    assert alive() == before


def test_an_unknown_lab_is_named():
    with pytest.raises(AttributeError, match="no lab called 'tangents'. Choose from: tangent,"):
        labs.tangents()


def test_strict_nbval_compares_a_labs_sentence(tmp_path):
    cell = nbformat.v4.new_code_cell("from linreg_helpers import labs\nlabs.squares()")
    stored = nbclient.execute(nbformat.v4.new_notebook(cells=[cell]), store_widget_state=False)
    text = nbformat.writes(stored)
    (tmp_path / "same.ipynb").write_text(text, "utf-8")
    (tmp_path / "changed.ipynb").write_text(text.replace("4 + 4 = 9", "4 + 4 = 8"), "utf-8")
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "FAILED changed.ipynb" in result.stdout and "1 failed, 1 passed" in result.stdout
