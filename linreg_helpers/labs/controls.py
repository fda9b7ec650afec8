"""The sliders that labs are made of. The number beside each can also be clicked and typed over."""

from contextlib import suppress
from decimal import Decimal
from math import isfinite
from typing import Any

import ipywidgets as widgets


def slider(label: str, start: float, low: float, high: float, step: float = 1) -> widgets.Widget:
    """A slider from low to high, showing as many decimals as its step has."""
    decimals = -int(Decimal(str(step)).as_tuple().exponent)
    kind = widgets.FloatSlider if decimals else widgets.IntSlider
    return kind(
        start, min=low, max=high, step=step, description=label, readout_format=f".{decimals}f"
    )


def rate_slider(label: str, start: float) -> widgets.Widget:
    """A slider from 0.001 to 1, on which each notch multiplies the value by the same amount."""
    # A typed value jumps to the nearest notch. With 123 notches to each power of ten, the lessons'
    # 0.2, 0.25, 0.26, 0.27 and 0.5 are all notches, to the three digits that are shown.
    return widgets.FloatLogSlider(
        start, min=-3, max=0, step=1 / 123, description=label, readout_format=".3g"
    )


def as_shown(rate: float) -> float:
    """A rate slider's value as the learner reads it, so that their own code gives the same run."""
    return float(f"{rate:.3g}")


def notched_slider(label: str, start: float, choices: list[float]) -> widgets.Widget:
    """A slider that stops only at the given values."""
    options = [(f"{choice:g}", choice) for choice in choices]
    return widgets.SelectionSlider(options=options, value=start, description=label, readout=False)


def with_readout(slider: widgets.SelectionSlider) -> widgets.Box:
    """A notched slider's own readout ignores typing, so this one moves it to the nearest notch."""
    readout = widgets.Text(continuous_update=False).add_class("lab-readout")
    notches = [value for label, value in slider.options]

    def typed(change: Any) -> None:
        with suppress(ValueError):  # anything but a number leaves the slider where it is
            wanted = float(readout.value)
            if isfinite(wanted):
                slider.value = min(notches, key=lambda notch: abs(notch - wanted))
        readout.value = f"{slider.value:g}"

    widgets.dlink((slider, "value"), (readout, "value"), "{:g}".format)
    readout.observe(typed, "value")
    return widgets.Box([slider, readout])


def with_play(slider: widgets.IntSlider) -> widgets.Box:
    """A whole-number slider with a button that runs it along."""
    play = widgets.Play(slider.value, min=slider.min, max=slider.max, show_repeat=False)
    widgets.link((slider, "value"), (play, "value"))
    return widgets.Box([slider, play])
