"""One file for each lesson, named like its notebook. It holds the answers, so look there last."""

from collections.abc import Callable
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType

from linreg_helpers.drawing.lab import Lab


def every_lesson() -> dict[str, ModuleType]:
    """Each lesson's file by name, in order: "00_start_here" and so on."""
    names = sorted(found.name for found in iter_modules(__path__) if found.name[:2].isdigit())
    return {name: import_module(f"{__name__}.{name}") for name in names}


def every_lab() -> dict[str, Callable[..., Lab]]:
    """The function that defines each lab, by name, in the order of the lessons."""
    found = [lab for lesson in every_lesson().values() for lab in getattr(lesson, "LABS", [])]
    labs = {lab.__name__: lab for lab in found}
    if len(labs) < len(found):
        raise ValueError("Two labs have one name.")
    return labs
