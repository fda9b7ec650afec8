"""All that the page may ask of its Python: `python.call("move", …)` in a script runs `move(…)`."""

import json
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any

from linreg_helpers.drawing.running import Frame, Running
from linreg_helpers.language import set_language
from web.in_browser import judging, narrowing, practising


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
def _running(lab: str, narrow: bool) -> Running:
    return Running(narrowing.defined(lab, narrow))


def frame(lab: str, narrow: bool) -> Frame:
    return _running(lab, narrow).frame()


def move(lab: str, narrow: bool, *event: Any) -> Frame:
    return _running(lab, narrow).respond(*event)


_OFFERED: list[Callable[..., Any]] = [start, frame, move]
_OFFERED += [judging.prepare, judging.judge, judging.preview]
_OFFERED += [practising.next_question, practising.another_like, practising.resume]
_OFFERED += [practising.worked_solution]
CALLS = {call.__name__: call for call in _OFFERED}
