"""What the lessons need but do not teach: drawing, sliders, checking, and careful fits.

Each name is loaded when first used, so `least_squares` does not wait for SymPy or matplotlib.
"""

from importlib import import_module
from typing import Any

_HOMES = {
    "datasets": "data.datasets",
    "read_table": "data.reading",
    "show_table": "data.showing",
    "save_table": "data.saving",
    "prepare": "data.preparing",
    "least_squares": "fits.least_squares",
    "gradient_descent": "fits.descent",
    "explain": "fits.explaining",
    "predict_rows": "fits.explaining",
    "check_step": "algebra.steps",
    "derive": "algebra.derivation",
    "plots": "plots",
    "figure": "plots",
    "labs": "labs",
    "check": "exercises",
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
