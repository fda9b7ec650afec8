"""What the labs are timed against. The peers draw the marks that the lab itself works out."""

import anywidget
import bqplot
import ipywidgets as widgets
import matplotlib.pyplot as plt
import numpy as np
import traitlets
from IPython.display import display

from linreg_helpers.drawing.backdrop import axes
from linreg_helpers.drawing.marks import Mark
from linreg_helpers.drawing.plots import draw
from linreg_helpers.drawing.running import Running
from linreg_helpers.lessons import every_lab


class Echo(anywidget.AnyWidget):
    _esm = """export default { render({ model, el }) {
      model.on("change:number", () => { el.textContent = model.get("number") });
      el.className = "echo";
    } }"""
    number = traitlets.Int().tag(sync=True)


def bare_slider(start: int, last: int) -> widgets.IntSlider:
    slider = widgets.IntSlider(start, max=last, readout=False)
    slider._value_metadata = {"echo_update": False}  # as the labs do
    return slider


def floor() -> None:
    """An empty round trip: a widget that only echoes a slider's number."""
    slider, echo = bare_slider(5, 10), Echo()
    slider.observe(lambda change: setattr(echo, "number", change.new), "value")
    display(widgets.VBox([slider, echo]))


def learning_rate() -> tuple[Running, widgets.IntSlider]:
    running = Running(every_lab()["learning_rate"]())
    rates = running.sliders["rate"]
    return running, bare_slider(rates.notch(rates.start), len(rates.notches) - 1)


def view_at(running: Running, notch: int):
    return running.lab.move(**running.values | {"rate": running.sliders["rate"].notches[notch]})


def with_interact() -> None:
    running, slider = learning_rate()

    def redraw(notch: int) -> None:
        view, sheet, left = view_at(running, notch), plt.figure(figsize=(8, 3)), 0
        for panel, marks in zip(running.lab.panels, view.marks, strict=True):
            ax, left = axes(sheet, panel, left), left + panel.width
            for mark in marks:
                draw(ax, mark)
        plt.show()
        print(view.sentence)

    widgets.interact(redraw, notch=slider)


def with_bqplot() -> None:
    """Marks are made once and updated in place, with no animation, as bqplot's docs advise."""
    running, slider = learning_rate()
    figures, moving, sentence = [], [], widgets.HTML(running.view.sentence)
    for panel, marks in zip(running.lab.panels, running.view.marks, strict=True):
        upright = bqplot.LogScale if panel.log else bqplot.LinearScale
        scales = {
            "x": bqplot.LinearScale(min=panel.xlim[0], max=panel.xlim[1]),
            "y": upright(min=panel.ylim[0], max=panel.ylim[1]),
        }
        fixed, changing = ([as_bqplot(m, scales) for m in part] for part in (panel.fixed, marks))
        moving += changing
        rules = [bqplot.Axis(scale=scales["x"]), bqplot.Axis(scale=scales["y"], side="left")]
        size = {"width": f"{panel.width}px", "height": "300px"}
        figures.append(bqplot.Figure(marks=fixed + changing, axes=rules, layout=size))

    def update(change) -> None:
        view = view_at(running, change.new)
        for theirs, mark in zip(moving, (m for marks in view.marks for m in marks), strict=True):
            with theirs.hold_sync():
                theirs.x, theirs.y = mark.x, mark.y
        sentence.value = view.sentence

    slider.observe(update, "value")
    display(widgets.VBox([slider, widgets.HBox(figures), sentence]))


def as_bqplot(mark: Mark, scales: dict) -> bqplot.Mark:
    shared = {"x": mark.x, "y": np.array(mark.y), "scales": scales, "colors": [mark.colour]}
    if mark.kind == "dots":
        return bqplot.Scatter(default_size=int(mark.size**2), **shared)
    return bqplot.Lines(stroke_width=mark.size, **shared)
