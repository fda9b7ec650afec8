"""Drawing: one style, a few marks, and `figure` to hold them."""

from .drawing import bowl, curve, line, mark, path, points, residuals
from .figures import figure
from .style import DATA, EXTRA, FAINT, FIT, INK, RESIDUAL, TRUTH

__all__ = [
    *["bowl", "curve", "figure", "line", "mark", "path", "points", "residuals"],
    *["DATA", "EXTRA", "FAINT", "FIT", "INK", "RESIDUAL", "TRUTH"],
]
