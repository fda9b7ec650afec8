"""All that the page may ask of its Python: `python.call("move", …)` in a script runs `move(…)`."""

import json
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any

from linreg_helpers.drawing.running import Frame, Running
from linreg_helpers.language import set_language
from linreg_helpers.lessons import every_lab
from web.in_browser import judging


def answer(request: str) -> str:
    """A call that needs SymPy says so. The page then fetches it, and makes the call again."""
    name, *arguments = json.loads(request)
    try:
        return json.dumps({"result": CALLS[name](*arguments)})
    except ModuleNotFoundError as error:
        if error.name not in ("sympy", "mpmath"):
            raise
        return json.dumps({"needs": "sympy.zip"})


@cache
def start(language: str) -> None:
    if language != "en":
        set_language(language)
    import_module("numpy.random")  # now, and not in the middle of a drag


@cache
def _running(lab: str) -> Running:
    return Running(every_lab()[lab]())


def frame(lab: str) -> Frame:
    return _running(lab).frame()


def move(lab: str, *event: Any) -> Frame:
    return _running(lab).respond(*event)


_OFFERED: list[Callable[..., Any]] = [start, frame, move]
_OFFERED += [judging.prepare, judging.judge, judging.preview]
CALLS = {call.__name__: call for call in _OFFERED}
