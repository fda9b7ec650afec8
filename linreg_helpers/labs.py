"""`labs.learning_rate()` shows a lab. Each is defined in its lesson's file, in lessons/."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from linreg_helpers.lessons import every_lab


def __getattr__(name: str) -> Callable[..., None]:
    if name == "own_data":  # it reads files, so it is a lab of another kind
        from linreg_helpers.own_data.lab import own_data

        return own_data
    if name not in every_lab():
        raise AttributeError(f"There is no lab called {name!r}. Choose from: {', '.join(__all__)}.")
    define = every_lab()[name]

    @wraps(define)
    def show(*arguments: Any, **named: Any) -> None:
        from linreg_helpers.drawing import widgets

        widgets.show(name, define(*arguments, **named))

    return show


def __dir__() -> list[str]:
    return __all__


__all__ = [*every_lab(), "own_data"]  # noqa: F822
