"""A figure that repaints quickly: the axes are drawn once, and only what moves is drawn again."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from matplotlib import rc_context
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from PIL import Image

from linreg_helpers.drawing.style import INK, style

Move = Callable[..., str]  # draws for the controls' values, and returns a sentence about them
Scene = Callable[[Figure], Move]  # draws what never changes, and returns its Move

SIZE = (10, 3.8)  # inches, each of which is 80 pixels of the page
DPI = 160  # twice the page's density, to stay sharp on a high-density screen
ROOM: dict[Any, Any] = {"axes.titlepad": 9}  # for an arrowhead at the top of a panel


class Picture:
    """A scene, painted for one set of values after another.

    With `redraw`, the whole scene is drawn afresh each time: slower, but its axes may change.
    """

    def __init__(self, scene: Scene, redraw: bool = False) -> None:
        self.scene, self.redraw = scene, redraw
        self.figure = Figure(
            SIZE, DPI, facecolor="white", layout=ConstrainedLayoutEngine(w_pad=0.1, h_pad=0.06)
        )
        self.canvas = FigureCanvasAgg(self.figure)
        self.canvas.draw()  # blank, until a scene has been painted
        self.backdrop: Any = None

    def paint(self, values: dict[str, Any]) -> str:
        """Paint the scene for these values, and return its sentence."""
        with rc_context(style() | ROOM):
            if self.redraw:
                return self._paint_everything(values)
            if self.backdrop is None:
                self._paint_backdrop(values)
            self.canvas.restore_region(self.backdrop)
            with self._moving_marks() as marks:
                sentence = self.move(**values)
                for mark in sorted(marks(), key=Artist.get_zorder):
                    self.figure.draw_artist(mark)
            return sentence

    def _paint_everything(self, values: dict[str, Any]) -> str:
        self.figure.clear()
        self.canvas.draw()  # if the scene fails, the last picture must not pass for the new one
        sentence = self.scene(self.figure)(**values)
        self.canvas.draw()
        return sentence

    def _paint_backdrop(self, values: dict[str, Any]) -> None:
        self.figure.clear()
        self.move = self.scene(self.figure)
        for ax in self.figure.axes:
            ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim())  # moving marks must not rescale them
        with self._moving_marks():
            self.move(**values)  # so that the key names the moving marks too
            add_key(self.figure)
        self.canvas.draw()
        self.backdrop = self.canvas.copy_from_bbox(self.figure.bbox)

    @contextmanager
    def _moving_marks(self) -> Iterator[Callable[[], list[Artist]]]:
        """Give a function that lists what has been drawn since, and wipe all that at the end."""
        fixed = {mark for ax in self.figure.axes for mark in ax.get_children()}

        def marks() -> list[Artist]:
            return [m for ax in self.figure.axes for m in ax.get_children() if m not in fixed]

        try:
            yield marks
        finally:
            for mark in marks():
                mark.remove()

    def jpeg(self) -> bytes:
        """The picture as last painted. JPEG is several times quicker to write than PNG."""
        file = io.BytesIO()
        _pixels(self.canvas).save(file, "jpeg", quality=88)
        return file.getvalue()

    def still(self, sentence: str) -> bytes:
        """The picture with its sentence underneath, as a PNG small enough to keep in a notebook."""
        with rc_context(style() | ROOM):
            caption = FigureCanvasAgg(Figure((SIZE[0], 0.55), DPI))
            caption.figure.text(
                0.5, 0.5, sentence.replace("$", r"\$"), ha="center", va="center", c=INK, wrap=True
            )
            caption.draw()
        top, bottom = _pixels(self.canvas), _pixels(caption)
        both = Image.new("RGB", (top.width, top.height + bottom.height))
        both.paste(top)
        both.paste(bottom, (0, top.height))
        file = io.BytesIO()
        both.quantize(160, Image.Quantize.MAXCOVERAGE).save(file, "png", optimize=True)
        return file.getvalue()


def add_key(figure: Figure) -> None:
    """One legend for every labelled mark, below the panels, where nothing can run into it."""
    figure.legend(loc="outside lower center", ncols=6, handlelength=1.6, columnspacing=1.4)


def _pixels(canvas: FigureCanvasAgg) -> Image.Image:
    """The canvas's own memory as an image, with no copy made."""
    memory: Any = canvas.buffer_rgba()
    return Image.frombuffer("RGBX", canvas.get_width_height(), memory, "raw", "RGBX", 0, 1)
