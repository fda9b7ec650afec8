"""A still figure with a title, labelled axes and a caption, shown when its `with` block ends."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib
import numpy as np
from IPython.display import display
from matplotlib.figure import Figure
from PIL import Image

from linreg_helpers.drawing.style import style
from linreg_helpers.language import _


@contextmanager
def figure(
    title: str,
    x: str | Sequence[str],
    y: str | Sequence[str],
    caption: str,
    panels: Sequence[str] = ("",),
) -> Iterator[Any]:
    """Give axes to draw on: one, or a row with one for each title in `panels`.

    The caption says in words what the picture shows, for readers who cannot see it.

        with figure("Three points", "x", "y", "The points rise to the right.") as ax:
            plots.points(ax, [1, 2, 3], [2, 4, 5])
    """
    width, height = (720 if len(panels) == 1 else 920), 380
    with matplotlib.rc_context(style()):
        sheet = Figure((width / 100, height / 100), layout="constrained")
        sheet.suptitle(title, parse_math=False)  # a column called "cost ($)" is not a formula
        row = sheet.subplots(1, len(panels), squeeze=False)[0]
        labels = (np.broadcast_to(np.array(label), len(panels)) for label in (x, y))
        for ax, panel, across, up in zip(row, panels, *labels, strict=True):
            ax.set_title(panel, parse_math=False)
            ax.set_xlabel(across, parse_math=False)
            ax.set_ylabel(up, parse_math=False)
        yield row[0] if len(row) == 1 else row
        for ax in row:
            if ax.get_legend_handles_labels()[0] and not ax.get_legend():
                ax.legend()
        picture = png(sheet)
    size = {"width": width, "height": height, "alt": f"{title}. {caption}"}
    display({"image/png": picture, "text/plain": title}, metadata={"image/png": size}, raw=True)
    marked = _("*{caption}*").format(caption=caption)  # not every script has italics
    display({"text/markdown": marked, "text/plain": caption}, raw=True)


def png(sheet: Figure) -> bytes:
    """Twice the shown size, to be sharp on any screen, and in few colours, to keep files small."""
    full, small = io.BytesIO(), io.BytesIO()
    sheet.savefig(full, dpi=200, format="tiff")
    Image.open(full).convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE).save(small, "png")
    return small.getvalue()
