"""A lab on a phone, where a wide panel would shrink until its words could not be read."""

from linreg_helpers.drawing.lab import Lab
from linreg_helpers.lessons import every_lab

WIDE, NARROW = 500, 440  # pixels


def defined(name: str, narrow: bool) -> Lab:
    lab = every_lab()[name]()
    for panel in lab.panels:
        if narrow and panel.width > WIDE:  # in place, since the lab's own functions hold the panel
            object.__setattr__(panel, "width", NARROW)
    return lab
