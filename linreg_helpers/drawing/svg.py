"""Marks as SVG, which is all that the browser is sent when a lab moves."""

from collections.abc import Iterable
from functools import lru_cache
from html import escape

import numpy as np

from linreg_helpers.drawing.lab import Panel
from linreg_helpers.drawing.marks import SHAPES, Mark

FAR = 20_000  # pixels. A diverging path goes further than a browser can draw
# Paths are in tenths of a pixel, since whole numbers are written several times as quickly.
LIFT = 10 * FAR + 1  # stands for a NaN, which lifts the pen


def drawn(panel: Panel, marks: Iterable[Mark]) -> str:
    return "".join(_on(panel, mark) for mark in marks)


@lru_cache(maxsize=32)  # for a mark that a lab keeps from one move to the next
def _on(panel: Panel, mark: Mark) -> str:
    return element(mark, *panel.pixels(mark.x, mark.y))


def swatch(mark: Mark) -> str:
    """A small sample of a mark, for the key."""
    x, y = {"line": ([1, 25], [10, 10]), "area": ([3, 23, 23, 3], [3, 3, 17, 17])}.get(
        mark.kind, ([13], [10])
    )
    return f'<svg viewBox="0 0 26 20">{element(mark, np.array(x), np.array(y))}</svg>'


def element(mark: Mark, across: np.ndarray, down: np.ndarray) -> str:
    """One mark, with its points at these pixels."""
    if mark.kind == "text":
        place = f'x="{across[0]:.1f}" y="{down[0]:.1f}"'
        return f'<text {place} fill="{mark.colour}">{escape(mark.text)}</text>'
    points = np.array([across, down]).T
    look = f'stroke="{mark.colour}" stroke-width="{10 * mark.size:g}" opacity="{mark.alpha}"'
    if mark.kind == "line":
        path = _strokes(points)
        look += ' stroke-dasharray="60 70"' * mark.dashed
    elif mark.kind == "area":
        path = _strokes(points, "z")
        look = f'stroke="{mark.colour}" stroke-width="10" stroke-opacity="{mark.alpha}"'
        look += f' fill="{mark.colour}" fill-opacity="{mark.alpha}"'
    elif mark.shape == "o":  # a stroke of no length, with round ends
        path = _written("M%d %dh0", points)
    else:
        corners = np.vstack([SHAPES[mark.shape] * [1, -1] * mark.size / 2, [np.nan, np.nan]])
        path = _strokes((points[:, None] + corners).reshape(-1, 2), "z")
        look = f'fill="{mark.colour}" opacity="{mark.alpha}"'
    return f'<path d="{path}" transform="scale(.1)" {look}/>'


def _strokes(points: np.ndarray, end: str = "") -> str:
    strokes = _written("%d %d ", points).split(f"{LIFT} {LIFT} ")
    return "".join(f"M{stroke}{end}" for stroke in strokes if stroke)


def _written(form: str, points: np.ndarray) -> str:
    if len(points) > 20:  # a descent that has nearly arrived takes hundreds of steps in one pixel
        across, down = np.rint(points.T)
        moved = (across[1:] != across[:-1]) | (down[1:] != down[:-1])
        points = points[np.concatenate([[True], moved])]
    tenths = np.fmin(np.rint(10 * points.clip(-FAR, FAR)), LIFT).astype(int)
    return form * len(points) % tuple(tenths.ravel().tolist())
