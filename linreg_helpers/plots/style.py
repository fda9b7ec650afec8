"""One look for every figure and lab. Each idea keeps its colour through the course."""

from typing import Any

# From Okabe and Ito's palette, which stays distinct for colour-blind readers.
DATA = "#0072B2"
FIT = "#D55E00"
TRUTH = "#009E73"
RESIDUAL = "#CC79A7"
EXTRA = "#E69F00"
INK = "#222222"
FAINT = "#9A9A9A"

# Use with matplotlib.rc_context, so that the learner's own plots are left alone.
STYLE: dict[Any, Any] = {
    "font.size": 13,
    "axes.titlesize": 14,
    "figure.titlesize": 16,
    "figure.titleweight": "bold",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.useoffset": False,
    "figure.facecolor": "white",
    "lines.linewidth": 2.2,
    "legend.fontsize": 12,
    "legend.framealpha": 0.9,
    "legend.edgecolor": "none",
}
