"""What the lessons need but do not teach: drawing, sliders, checking, and careful fits.

Each name is loaded when first used, so `least_squares` does not wait for SymPy or matplotlib.
"""

from importlib import import_module
from typing import Any

_HOMES = {
    "datasets": "datasets",
    "read_table": "own_data.reading",
    "show_table": "own_data.showing",
    "save_table": "own_data.saving",
    "prepare": "own_data.preparing",
    "least_squares": "fit.least_squares",
    "gradient_descent": "fit.descent",
    "explain": "own_data.explaining",
    "predict_rows": "own_data.predicting",
    "check_step": "algebra.checking",
    "derive": "algebra.derivation",
    "typeset": "algebra.reading",
    "plots": "drawing.plots",
    "figure": "drawing.figures",
    "labs": "labs",
    "check": "checks",
    "Algebra": "checks",
    "Choice": "checks",
    "Code": "checks",
    "Number": "checks",
    "hand_in": "checks.handing_in",
    "practice": "checks.practice",
    "progress": "checks.progress",
    "set_language": "language",
}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"linreg_helpers has no {name!r}. It has: {', '.join(__all__)}.")
    module = import_module(f"{__name__}.{_HOMES[name]}")
    globals()[name] = getattr(module, name, module)  # datasets, plots and labs are whole modules
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
