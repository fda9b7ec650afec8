"""The sliders that labs are made of. The number beside each can also be clicked and typed over."""

from decimal import Decimal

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
    return widgets.FloatLogSlider(
        start, min=-3, max=0, step=0.01, description=label, readout_format=".3g"
    )


def notched_slider(label: str, start: float, choices: list[float]) -> widgets.Widget:
    """A slider that stops only at the given values."""
    options = [(f"{choice:g}", choice) for choice in choices]
    return widgets.SelectionSlider(options=options, value=start, description=label)
