"""One file for each lesson, named like its notebook. It holds the answers, so look there last."""

from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType


def every_lesson() -> dict[str, ModuleType]:
    """Each lesson's file by name, in order: "00_start_here" and so on."""
    names = sorted(found.name for found in iter_modules(__path__) if found.name[:2].isdigit())
    return {name: import_module(f"{__name__}.{name}") for name in names}
