"""Marks as SVG, which is all that the browser is sent when a lab moves."""

from collections.abc import Iterable
from html import escape

import numpy as np

from linreg_helpers.drawing.lab import Panel
from linreg_helpers.drawing.marks import SHAPES, Mark

FAR = 20_000  # pixels. A diverging path goes further than a browser can draw


def drawn(panel: Panel, marks: Iterable[Mark]) -> str:
    return "".join(element(mark, *panel.pixels(mark.x, mark.y)) for mark in marks)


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
    points = np.stack([across, down], axis=1).clip(-FAR, FAR).round(1)
    look = f'stroke="{mark.colour}" stroke-width="{mark.size}" opacity="{mark.alpha}"'
    if mark.kind == "line":
        path = _strokes(points)
        look += ' stroke-dasharray="6 7"' * mark.dashed
    elif mark.kind == "area":
        path = _strokes(points, "z")
        look = f'stroke="{mark.colour}" fill="{mark.colour}" fill-opacity="{mark.alpha}"'
        look += f' stroke-opacity="{mark.alpha}"'
    elif mark.shape == "o":  # a stroke of no length, with round ends
        points = _without_repeats(points)
        path = "M%g %gh0" * len(points) % tuple(points.flat)
    else:
        corners = np.vstack([SHAPES[mark.shape] * [1, -1] * mark.size / 2, [np.nan, np.nan]])
        path = _strokes((points[:, None] + corners).reshape(-1, 2).round(1), "z")
        look = f'fill="{mark.colour}" opacity="{mark.alpha}"'
    return f'<path d="{path}" {look}/>'


def _strokes(points: np.ndarray, end: str = "") -> str:
    points = _without_repeats(points)
    numbers = "%g %g " * len(points) % tuple(points.ravel().tolist())
    return "".join(f"M{stroke}{end}" for stroke in numbers.split("nan nan ") if stroke)


def _without_repeats(points: np.ndarray) -> np.ndarray:
    """A descent that has nearly arrived takes hundreds of steps inside one pixel."""
    if len(points) < 20:
        return points
    pixels = points.round()
    return points[np.concatenate([[True], (pixels[1:] != pixels[:-1]).any(axis=1)])]
