"""A lab as ipywidgets: its controls, and under them the stage that stage.js draws."""

from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from linreg_helpers.drawing import backdrop
from linreg_helpers.drawing.controls import Button, Control, Menu, Slider
from linreg_helpers.drawing.lab import Lab
from linreg_helpers.drawing.notebook import present
from linreg_helpers.drawing.running import Running


class Stage(anywidget.AnyWidget):
    _esm = Path(__file__).with_name("stage.js").read_text("utf-8")
    _css = Path(__file__).with_name("stage.css").read_text("utf-8")
    html = traitlets.Unicode().tag(sync=True)
    frame: Any = traitlets.Dict().tag(sync=True)


class LiveLab:
    """Passes each change of a control to the lab, and makes the controls show its values."""

    def __init__(self, lab: Lab) -> None:
        self.running = Running(lab)
        self.stage = Stage(html=backdrop.stage(lab, self.running.view), frame=self.running.frame())
        self.stage.on_msg(lambda stage, event, buffers: self.respond(*event))
        self.sliders: dict[str, tuple[widgets.IntSlider, widgets.Text]] = {}
        self.play: list[widgets.Button] = []
        self.following = False
        row = [self._widget(name, control) for name, control in lab.controls.items()]
        self.box = widgets.VBox([widgets.Box(row).add_class("lab-controls"), self.stage])

    def respond(self, *event: Any) -> None:
        if self.following:  # we moved this control ourselves
            return
        self.following = True
        try:
            frame = self.running.respond(*event)
            # A message for each control would slow a drag, so their values travel with the frame.
            moved = {
                widget: value
                for name, pair in self.sliders.items()
                for widget, value in zip(pair, frame["sliders"][name], strict=True)
                if widget.value != value
            }
            self.stage.frame = frame | {"moved": {w.model_id: value for w, value in moved.items()}}
            for widget, value in moved.items():
                widget.set_state({"value": value})  # as if from the browser, so nothing is sent
            for button in self.play:
                button.description = frame["play"]
        finally:
            self.following = False

    def _widget(self, name: str, control: Control) -> widgets.Widget:
        if isinstance(control, Slider):
            return self._slider(name, control)
        if isinstance(control, Button):
            return self._button(control.label, "press", name)
        if isinstance(control, Menu):
            options = [(option, place) for place, option in enumerate(control.options)]
            made = widgets.RadioButtons(options=options, orientation="horizontal")
        else:
            made = widgets.Checkbox(indent=False)
        made.description, made.value = control.label, control.start
        return self._heard(made, "choose", name)

    def _slider(self, name: str, control: Slider) -> widgets.Box:
        """A slider's own number snaps to a notch and misreads 0,5, so a text box stands in."""
        notch, text = self.stage.frame["sliders"][name]
        last = len(control.notches) - 1
        slider = widgets.IntSlider(notch, max=last, description=control.label, readout=False)
        box = widgets.Text(text, continuous_update=False)
        self.sliders[name] = self._heard(slider, "slide", name), self._heard(box, "type", name)
        parts = [slider, box]
        if name == self.running.lab.play:
            self.play.append(self._button(self.stage.frame["play"], "play"))
            parts += self.play
        return widgets.Box(parts).add_class("lab-slider")

    def _button(self, label: str, *event: str) -> widgets.Button:
        button = widgets.Button(description=label)
        button.on_click(lambda button: self.respond(*event))
        return button

    def _heard(self, widget: widgets.Widget, kind: str, name: str) -> widgets.Widget:
        widget.observe(lambda change: self.respond(kind, name, change.new), "value")
        widget._value_metadata = {"echo_update": False}  # one message fewer for each move
        return widget


def show(name: str, lab: Lab) -> None:
    live = LiveLab(lab)
    view = live.running.view
    present(name, live.box, backdrop.still(lab, view), lab.description, view.sentence)
