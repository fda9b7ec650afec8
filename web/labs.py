"""A lab on a page: native controls, over a stage that already shows the first frame."""

from linreg_helpers.drawing import backdrop
from linreg_helpers.drawing.controls import Button, Control, Menu, Slider
from linreg_helpers.drawing.running import Running
from linreg_helpers.language import _
from web.in_browser import narrowing
from web.in_browser.markup import Html, tag


def live(name: str) -> Html:
    running = Running(narrowing.defined(name, narrow=False))
    controls = (_control(key, control, running) for key, control in running.lab.controls.items())
    return tag(
        "form.lab",
        tag("p.lab-heading", tag("span.label", _("Lab")), tag("span.lab-status", role="status")),
        tag("fieldset.lab-controls", *controls, disabled=True),
        tag("noscript", _("The lab needs JavaScript, so this is a still picture.")),
        *_stages(name, running),
        data_lab=name,
        autocomplete="off",
    )


def still(picture: Html, notebook: str) -> Html:
    """For a lab that only the notebook can run."""
    why = _("This lab reads files with pandas, which a page cannot load, so here it is a picture.")
    link = tag("a", _("It is live in the notebook."), href=notebook, download=True)
    heading = tag("p.lab-heading", tag("span.label", _("Lab")))
    return tag("div.lab", heading, picture, tag("p.lab-elsewhere", why, " ", link))


def _stages(name: str, running: Running) -> list[Html]:
    wide = Html(backdrop.stage(running.lab, running.view))
    if all(panel.width <= narrowing.WIDE for panel in running.lab.panels):
        return [wide]
    other = Running(narrowing.defined(name, narrow=True))
    narrow = Html(backdrop.stage(other.lab, other.view))
    return [tag("div.lab-wide", wide), tag("div.lab-narrow", narrow)]


def _control(name: str, control: Control, running: Running) -> Html:
    if isinstance(control, Slider):
        return _slider(name, control, running)
    if isinstance(control, Button):
        return tag("button", control.label, type="button", data_control=name, data_event="press")
    chosen = {"name": f"choice of {name}", "data_control": name, "data_event": "choose"}
    if isinstance(control, Menu):
        options = (
            tag(
                "label",
                tag("input", type="radio", value=k, checked=k == control.start, **chosen),
                o,
            )
            for k, o in enumerate(control.options)
        )
        title = tag("span", control.label)
        return tag("div.lab-menu", title, *options, role="radiogroup", aria_label=control.label)
    box = tag("input", type="checkbox", checked=control.start, **chosen)
    return tag("label", box, control.label)


def _slider(name: str, slider: Slider, running: Running) -> Html:
    frame = running.frame()
    notch, text = frame["sliders"][name]
    both = {"data_control": name, "aria_label": slider.label}
    handle = {"max": len(slider.notches) - 1, "value": notch, "aria_valuetext": text}
    parts = [
        tag("span", slider.label),
        tag("input", type="range", data_event="slide", **handle, **both),
        tag("input", type="text", data_event="type", value=text, **both),
    ]
    if name == running.lab.play:
        parts.append(tag("button", frame["play"], type="button", data_event="play"))
    return tag("div.lab-slider", *parts)
