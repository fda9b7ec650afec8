"""matplotlib's settings, so that every figure and lab has one look."""

from pathlib import Path
from typing import Any

from matplotlib.font_manager import FontEntry, fontManager

from linreg_helpers.language import _

# matplotlib's own font has no Chinese, so the common characters are bundled. The one file stands
# in for bold as well.
CHINESE_FONT = "LinregSansSC"
CHINESE_FONT_FILE = Path(__file__).parent / "fonts" / f"{CHINESE_FONT}.otf"
fontManager.ttflist += [
    FontEntry(fname=str(CHINESE_FONT_FILE), name=CHINESE_FONT, weight=weight, size="scalable")
    for weight in (400, 700)
]


def style() -> dict[Any, Any]:
    """Settings for matplotlib.rc_context, which leaves the learner's own plots alone."""
    # A label with $…$ in it uses only the first font, so each language's catalogue names its own.
    return {
        "font.family": [_("DejaVu Sans"), "DejaVu Sans", CHINESE_FONT],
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
