"""The one mechanism behind every lab: controls, a picture that follows them, and a sentence.

A lab is a function that returns a `Lab`, marked `@shown`:

    def scene(figure):
        ax = figure.subplots()                 # drawn once
        ax.set(xlim=(0, 3), ylim=(0, 9))

        def move(w):
            line(ax, w, 0, label="y = wx")     # drawn at every move, then wiped
            return f"The slope is {w}."

        return move

    @shown
    def slope():
        return Lab({"w": slider("slope w", 1, 0, 3, 0.1)}, scene, "A line through the origin.")
"""

import gc
from base64 import b64encode
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import wraps
from html import escape
from pathlib import Path
from typing import Any, ParamSpec

import ipywidgets as widgets
from IPython import get_ipython
from IPython.display import display

from linreg_helpers.labs.controls import with_play, with_readout
from linreg_helpers.labs.picture import Picture, Scene
from linreg_helpers.language import _

Arguments = ParamSpec("Arguments")
STYLESHEET = Path(__file__).with_name("live.css")


@dataclass(frozen=True)
class Lab:
    """What makes one lab different from another."""

    controls: dict[str, widgets.Widget]  # each one's value goes to the scene's Move, by this name
    scene: Scene
    description: str  # the picture in words, for screen readers
    play: str = ""  # the name of a whole-number slider that gets a play button
    redraw: bool = False  # True if the axes change with the controls
    below: Sequence[widgets.Widget] = ()  # more to show, under the sentence


class LiveLab:
    """A lab wired up: changing a control repaints the picture and rewrites the sentence."""

    def __init__(self, lab: Lab) -> None:
        self.lab = lab
        self.picture = Picture(lab.scene, lab.redraw)
        self.image = widgets.Image(format="url")  # a data: address loads sooner than raw bytes
        described = widgets.HTML(escape(lab.description)).add_class("lab-description")
        self.caption = widgets.HTML().add_class("lab-sentence")
        row = [_fitted_out(control, name == lab.play) for name, control in lab.controls.items()]
        controls = widgets.Box(row).add_class("lab-controls")
        parts = [controls, described, self.image, self.caption, *lab.below]
        self.box = widgets.VBox(parts).add_class("lab-live")
        self.update()
        for control in lab.controls.values():
            control.observe(self.update, "value")
            control._value_metadata = {"echo_update": False}  # one message fewer for each move

    def update(self, change: Any = None) -> None:
        try:
            values = {name: control.value for name, control in self.lab.controls.items()}
            self.sentence = self.picture.paint(values)
        except ValueError as mistake:  # raised here, it would go to a log that nobody reads
            self.sentence = str(mistake)
        self.image.value = b"data:image/jpeg;base64," + b64encode(self.picture.jpeg())
        self.caption.value = f'<p role="status">{escape(self.sentence)}</p>'


# The labs now on the page, by cell and name, so that running a cell again frees its last lab.
_on_page: dict[tuple[str, str], LiveLab] = {}


def shown(define: Callable[Arguments, Lab]) -> Callable[Arguments, None]:
    """Turn a function that returns a `Lab` into one that shows it in the notebook."""

    @wraps(define)
    def show(*args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        place = (_running_cell(), define.__name__)
        if place in _on_page:
            close(_on_page.pop(place).box)
            gc.collect()  # a figure refers to itself, and Python is slow to notice that it is free
        _on_page[place] = LiveLab(define(*args, **kwargs))
        _display(_on_page[place])

    return show


def _display(live: LiveLab) -> None:
    """Send three outputs: the stylesheet, the widgets and a still. live.css hides one of the two.

    Widgets die with their kernel, so the still is what GitHub and a reopened notebook show.
    """
    stylesheet = f'<style class="lab-style">{STYLESHEET.read_text("utf-8")}</style>'
    view = live.box._repr_mimebundle_() | {"text/plain": _("Run this cell to use the controls.")}
    still = {"image/png": live.picture.still(live.sentence), "text/plain": live.lab.description}
    display({"text/html": stylesheet, "text/plain": ""}, raw=True)
    display(view, raw=True)
    display(still, raw=True, metadata={"image/png": {"width": 800, "alt": live.lab.description}})


def _running_cell() -> str:
    """The id of the notebook cell that is running, if there is one."""
    request = getattr(get_ipython(), "parent_header", {})
    return request.get("metadata", {}).get("cellId", "")


def _fitted_out(control: widgets.Widget, play: bool) -> widgets.Widget:
    if isinstance(control, widgets.SelectionSlider):
        return with_readout(control)
    return with_play(control) if play else control


def close(widget: widgets.Widget) -> None:
    """ipywidgets keeps every widget, and each one's layout and style, until it is closed."""
    looks = [getattr(widget, name) for name in ("layout", "style") if widget.has_trait(name)]
    for part in [*getattr(widget, "children", ()), *looks]:
        close(part)
    widget.close()
