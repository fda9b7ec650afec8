"""A lab in use: each event from the browser changes its values, and gets a frame to draw."""

from typing import Any

from linreg_helpers.drawing import svg
from linreg_helpers.drawing.controls import Button, Slider, Values
from linreg_helpers.drawing.lab import Drag, Lab
from linreg_helpers.language import _

Frame = dict[str, Any]  # plain enough for JSON


class Running:
    def __init__(self, lab: Lab) -> None:
        self.lab = lab
        self.sliders = {n: c for n, c in lab.controls.items() if isinstance(c, Slider)}
        self.values = lab.memory | {
            name: control.start
            for name, control in lab.controls.items()
            if not isinstance(control, Button)
        }
        self.view = lab.move(**self.values)
        self.drag: Drag = lambda x, y: {}
        self.playing, self.refusal, self.count = False, "", 0

    def respond(self, kind: str, name: Any = "", value: Any = None) -> Frame:
        """The kinds of event, with their names and values, are:

        "slide" (a slider, a notch), "type" (a slider, some text), "choose" (a switch or a menu, its
        value), "press" (a button), "play", "tick" ("", the count of the frame last drawn), and
        "grab" or "drag" (a panel's position, the fractions of the way across and down it).
        """
        self.refusal = ""
        self.values |= self._changes(kind, name, value)
        self.view = self.lab.move(**self.values)
        self.playing = self.playing and name != self.lab.play and not self._at_the_end()
        self.count += 1
        return self.frame()

    def frame(self) -> Frame:
        panels = zip(self.lab.panels, self.view.marks, strict=True)
        return {
            "count": self.count,  # so that an event that changed nothing still gets an answer
            "marks": [svg.drawn(panel, marks) for panel, marks in panels],
            "sentence": self.view.sentence,
            "refusal": self.refusal,
            "playing": self.playing,
            "play": _("Pause") if self.playing else _("Play"),
            "sliders": {
                name: [slider.notch(self.values[name]), slider.show(self.values[name])]
                for name, slider in self.sliders.items()
            },
        }

    def _changes(self, kind: str, name: Any, value: Any) -> Values:
        match kind, self.lab.controls.get(name):
            case "slide", Slider(notches=notches):
                return {name: notches[value]}
            case "type", Slider() as slider:
                try:
                    return {name: slider.read(value)}
                except ValueError as refusal:
                    self.refusal = str(refusal)
            case "choose", _:
                return {name: value}
            case "press", Button(press=press):
                return self._settled(press(self.values))
            case "grab" | "drag", _:
                panel = self.lab.panels[name]
                if kind == "grab" and panel.grab:
                    self.drag = panel.grab(self.values, *panel.spot(*value))
                return self._settled(self.drag(*panel.spot(*value)))
            case "play", _:
                self.playing = not self.playing
                if self.playing and self._at_the_end():
                    return {self.lab.play: self.sliders[self.lab.play].notches[0]}
            case "tick", _ if self.playing and value == self.count:  # a slide is a second view
                slider = self.sliders[self.lab.play]
                now = self.values[self.lab.play]
                return {self.lab.play: next(notch for notch in slider.notches if notch > now)}
        return {}

    def _settled(self, changes: Values) -> Values:
        return {
            name: self.sliders[name].settle(value) if name in self.sliders else value
            for name, value in changes.items()
        }

    def _at_the_end(self) -> bool:
        name = self.lab.play
        return self.view.finished or self.values[name] == self.sliders[name].notches[-1]
