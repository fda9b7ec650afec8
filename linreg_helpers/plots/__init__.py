"""Drawing: one style, a few marks, and `figure` to hold them."""

from .drawing import band, bowl, curve, fitted, line, mark, path, points, residual_plot, residuals
from .figures import figure
from .style import DATA, EXTRA, FAINT, FIT, INK, RESIDUAL, TRUTH

__all__ = [
    "band", "bowl", "curve", "figure", "fitted", "line", "mark", "path", "points",
    "residual_plot", "residuals",
    "DATA", "EXTRA", "FAINT", "FIT", "INK", "RESIDUAL", "TRUTH",
]  # fmt: skip
