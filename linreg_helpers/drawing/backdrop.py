"""matplotlib's share of a lab: what never moves, drawn once, and the still for a saved notebook."""

import io
from base64 import b64encode
from functools import partial
from html import escape
from typing import Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, MaxNLocator, NullLocator

from linreg_helpers.drawing import svg
from linreg_helpers.drawing.figures import png
from linreg_helpers.drawing.lab import HEIGHT, WIDTH, Lab, Panel, View
from linreg_helpers.drawing.marks import Mark
from linreg_helpers.drawing.plots import draw
from linreg_helpers.drawing.style import style

PIXEL = 1 / 100  # inches
KEY = 34  # the height of a still's key, in pixels
TEXT: Any = {"font.size": 10.5, "axes.titlesize": 11, "legend.fontsize": 10.5, "axes.labelpad": 3}
TEXT["svg.hashsalt"] = "fixed"  # so that the same lab gives the same page


def stage(lab: Lab, view: View) -> str:
    """The HTML that stage.js brings to life. Until then, it shows this view."""
    panels = "".join(
        _panel(panel, svg.drawn(panel, marks))
        for panel, marks in zip(lab.panels, view.marks, strict=True)
    )
    key = "".join(f"<span>{svg.swatch(m)}{escape(m.label)}</span>" for m in _labelled(lab, view))
    return (
        '<div class="lab-stage mathjax_ignore">'
        f'<div class="lab-picture" role="img" aria-label="{escape(lab.description)}">'
        f'<div class="lab-panels">{panels}</div><div class="lab-key">{key}</div></div>'
        f'<p class="lab-sentence" role="status">{escape(view.sentence)}</p>'
        f'<p class="lab-note"><span class="lab-refusal" role="alert"></span>'
        f'<span class="lab-hint">{escape(lab.hint)}</span></p></div>'
    )


def still(lab: Lab, view: View) -> bytes:
    """The same picture as a PNG, because JupyterLab shows no SVG in a notebook not yet trusted."""
    with rc_context(style() | TEXT):
        sheet, left = Figure((WIDTH * PIXEL, (HEIGHT + KEY) * PIXEL)), 0
        for panel, marks in zip(lab.panels, view.marks, strict=True):
            ax = axes(sheet, panel, left)
            for mark in marks:
                draw(ax, mark)
            left += panel.width
        samples = [draw(ax, mark, empty=True) for mark in _labelled(lab, view)]
        look = {"handlelength": 1.5, "columnspacing": 1.2, "handletextpad": 0.5}
        sheet.legend(handles=samples, loc="lower center", ncols=9, borderaxespad=0.2, **look)
        return png(sheet)


def axes(sheet: Figure, panel: Panel, offset: int = 0) -> Axes:
    """A panel's axes and fixed marks, `offset` pixels along the top of the sheet."""
    across, up = sheet.get_size_inches() / PIXEL
    left, top, width, height = panel.box
    place = ((offset + left) / across, 1 - (top + height) / up, width / across, height / up)
    ax = sheet.add_axes(place, xlim=panel.xlim, ylim=panel.ylim)
    # A learner's column may be called "cost ($)", which is not a formula.
    middle = (panel.width / 2 + 8 * (not panel.bare) - left) / width
    ax.set_title(panel.title, x=middle, pad=9, parse_math=False)
    ax.set_xlabel(panel.xlabel, parse_math=False)
    ax.set_ylabel(panel.ylabel, parse_math=False)
    if panel.bare:
        ax.set_axis_off()
    if panel.log:
        ax.set_yscale("log")
        ax.yaxis.set_minor_locator(NullLocator())
    for axis, ticks, room in [(ax.xaxis, panel.xticks, width), (ax.yaxis, panel.yticks, height)]:
        if ticks is not None:
            axis.set_ticks(ticks)
        elif axis.get_scale() == "linear":
            axis.set_major_locator(MaxNLocator(room // 40, steps=[1, 2, 5, 10]))
        axis.set_major_formatter(partial(_tick, largest=max(map(abs, axis.get_view_interval()))))
    for mark in panel.fixed:
        draw(ax, mark)
    return ax


def _tick(value: float, position: int, largest: float) -> str:
    """Short enough for the margin, whatever the units: 0.01, 2500, 30k, 1e−6."""
    if largest >= 10_000 and abs(value) >= 1000:
        return EngFormatter(sep="")(value)
    digits = f"{value:.1e}" if 0 < abs(value) < 0.001 else f"{value:zg}"
    return digits.replace(".0e", "e").replace("e-0", "e-").replace("-", "−")


def _panel(panel: Panel, marks: str) -> str:
    file = io.BytesIO()
    with rc_context(style() | TEXT):
        sheet = Figure((panel.width * PIXEL, HEIGHT * PIXEL))
        axes(sheet, panel)
        sheet.savefig(file, format="svg", metadata={"Date": None, "Creator": None})
    left, top, width, height = panel.box
    place = (
        f"left:{left / panel.width:%};top:{top / HEIGHT:%};"
        f"width:{width / panel.width:%};height:{height / HEIGHT:%}"
    )
    return (
        f'<div class="lab-panel" style="--width:{panel.width}">'
        f'<img alt="" width="{panel.width}" height="{HEIGHT}" draggable="false" '
        f'src="data:image/svg+xml;base64,{b64encode(file.getvalue()).decode()}">'
        f'<svg class="lab-marks{" lab-grab" * bool(panel.grab)}" style="{place}" '
        f'viewBox="0 0 {width} {height}">{marks}</svg></div>'
    )


def _labelled(lab: Lab, view: View) -> list[Mark]:
    groups = [*(panel.fixed for panel in lab.panels), *view.marks]
    return list({mark.label: mark for group in groups for mark in group if mark.label}.values())
