"""Put a lab's widgets in a notebook, with a still that stands in once their kernel has gone."""

from html import escape
from pathlib import Path

import ipywidgets as widgets
from IPython import get_ipython
from IPython.display import display

from linreg_helpers.language import _

STYLESHEET = Path(__file__).with_name("notebook.css")

# The labs now on the page, by cell and name, so that running a cell again frees its last lab.
_on_page: dict[tuple[str, str], widgets.Widget] = {}


def present(name: str, box: widgets.Box, still: bytes, description: str, sentence: str) -> None:
    """Send four outputs: a stylesheet, the widgets, a PNG still and its words.

    Widgets die with their kernel, so the last two are what GitHub and a reopened notebook show.
    The stylesheet hides whichever cannot be used. nbval compares the words.
    """
    request = getattr(get_ipython(), "parent_header", {})
    place = (request.get("metadata", {}).get("cellId", ""), name)
    if place in _on_page:
        close(_on_page[place])
    _on_page[place] = box.add_class("lab-live")

    advice = _(
        "This is a still picture. To bring it to life, run the lesson's first code cell and then "
        "this one, with Shift + Enter."
    )
    words = "".join(f"<p>{escape(text)}</p>" for text in (sentence, description))
    words = f'<div class="lab-words mathjax_ignore">{words}<p><b>{advice}</b></p></div>'
    stylesheet = f'<style class="lab-style">{STYLESHEET.read_text("utf-8")}</style>'
    display({"text/html": stylesheet, "text/plain": ""}, raw=True)
    display(box._repr_mimebundle_() | {"text/plain": ""}, raw=True)
    size = {"image/png": {"width": 800, "alt": description}}
    display({"image/png": still, "text/plain": ""}, raw=True, metadata=size)
    display({"text/html": words, "text/plain": f"{sentence}\n{description}"}, raw=True)


def close(widget: widgets.Widget) -> None:
    """ipywidgets keeps every widget, and each one's layout and style, until it is closed."""
    looks = [getattr(widget, name) for name in ("layout", "style") if widget.has_trait(name)]
    for part in [*getattr(widget, "children", ()), *looks]:
        close(part)
    widget.close()
