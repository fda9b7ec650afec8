"""A lab's controls, as plain data. A notebook and the website each make their own widgets."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from linreg_helpers.language import _

Values = dict[str, Any]  # each control's value by name, and whatever else the lab remembers


@dataclass(frozen=True)
class Slider:
    """The handle stops at the notches. A typed number may lie anywhere between the end ones."""

    label: str
    start: float
    notches: Sequence[float]
    decimals: int = 12  # a drag is rounded to these. With 0, only whole numbers are allowed
    magnets: Sequence[float] = ()  # a drag that comes close lands exactly on one of these

    def notch(self, value: float) -> int:
        return int(np.abs(np.subtract(self.notches, value)).argmin())

    def settle(self, value: float) -> float:
        """Where a drag to this value ends up."""
        nearest = self.notches[self.notch(value)]
        if nearest in self.magnets or not self.notches[0] < value < self.notches[-1]:
            return nearest
        return round(float(value), self.decimals or None)

    def read(self, text: str) -> float:
        """Exactly the number that was typed, such as 0.5, 0,5 or 1/2, or else a ValueError."""
        plain = unicodedata.normalize("NFKC", text).strip().translate(str.maketrans("。−", ".-"))
        if re.search(r"[1-9]\d*,\d{3}$", plain):
            message = _("The comma in {text} could mean thousands or decimals. Type it without.")
            raise ValueError(message.format(text=plain[:20]))
        top, slash, bottom = plain.replace(",", ".").partition("/")
        try:
            value = float(top) / float(bottom if slash else 1)
        except (ValueError, ZeroDivisionError):
            value = np.nan
        low, high = self.notches[0], self.notches[-1]
        if low <= value <= high and (self.decimals or value.is_integer()):
            return value if self.decimals else int(value)
        message = (
            _("“{text}” was not used. For {label}, type a number from {low} to {high}.")
            if self.decimals
            else _("“{text}” was not used. For {label}, type a whole number from {low} to {high}.")
        )
        limits = {"low": self.show(low), "high": self.show(high)}
        raise ValueError(message.format(text=plain[:20], label=self.label, **limits))

    def show(self, value: float) -> str:
        """Text that `read` turns back into this very value."""
        short, fraction = f"{value:z.8g}", Fraction(value).limit_denominator(99)
        if float(short) == value:
            return short
        return str(fraction) if float(fraction) == value else repr(float(value))


@dataclass(frozen=True)
class Switch:
    label: str
    start: bool = False


@dataclass(frozen=True)
class Menu:
    """One of a few named options. Its value is the position of the chosen one."""

    label: str
    options: Sequence[str]
    start: int = 0


@dataclass(frozen=True)
class Button:
    label: str
    press: Callable[[Values], Values]  # gives the values that change


Control = Slider | Switch | Menu | Button


def slider(
    label: str, start: float, low: float, high: float, step: float = 1, at: Sequence[float] = ()
) -> Slider:
    """Evenly spaced notches. Each value in `at`, such as 2/3, takes the place of the nearest."""
    decimals = len(np.format_float_positional(step, trim="-").partition(".")[2])
    count = round((high - low) / step) + 1
    notches = [round(low + k * step, decimals or None) for k in range(count)]
    for value in at:
        notches[round((value - low) / step)] = value
    return Slider(label, start, notches, decimals, at)


def rate_slider(label: str, start: float, low: float, high: float) -> Slider:
    """Notches of two digits each, which grow by about the same factor from one to the next."""
    spread = np.geomspace(low, high, round(80 * np.log10(high / low)) + 1)
    return Slider(label, start, sorted({float(f"{rate:.1e}") for rate in spread}))
