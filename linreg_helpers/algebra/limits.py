"""What the checker refuses: input that it cannot read, and work that would take too long."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from inspect import CO_GENERATOR
from itertools import count
from time import process_time
from types import FrameType
from unicodedata import combining, east_asian_width

from linreg_helpers.language import _

Place = tuple[str, int]  # a line of maths, and a column in it


class Unclear(ValueError):
    """A typo, or a question about what is meant. The message points at the place, if it has one."""

    def __init__(self, message: str, place: Place | None = None) -> None:
        if place:
            line, column = place
            widths = (1 - bool(combining(c)) + (east_asian_width(c) in "WF") for c in line[:column])
            message += f"\n    {line}\n    {' ' * sum(widths)}^"
        super().__init__(message)

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback."""
        return str(self).splitlines()


class TooBig(Unclear):
    """A formula that would take too long to check."""

    def __init__(self) -> None:
        super().__init__(_("This is too big for me to check. Split it into smaller pieces."))


class _OutOfTime(BaseException):
    """Not an Exception, so that nothing inside SymPy catches it."""


_deadlines = [float("inf")]
_calls = count()


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raise TooBig once the block has had this much of the processor's time.

    SymPy cannot be asked to stop, and a browser has no signals or threads to stop it with. So
    Python's trace hook looks at the clock, unless a debugger has the hook already.
    """
    tracer = sys.gettrace()
    if tracer not in (None, _watch):
        yield
        return
    _deadlines.append(min(process_time() + seconds, _deadlines[-1]))
    sys.settrace(_watch)
    try:
        yield
    except _OutOfTime:
        raise TooBig from None
    finally:
        _deadlines.pop()
        sys.settrace(tracer)


def _watch(frame: FrameType, _event: str, _argument: object) -> None:
    if next(_calls) % 101 or process_time() < _deadlines[-1]:
        return
    # Python would swallow an exception from a generator that is being closed, or from a finaliser.
    ours = frame.f_globals.get("__name__", "").startswith(("sympy.", "linreg_helpers.algebra."))
    if ours and not frame.f_code.co_flags & CO_GENERATOR:
        raise _OutOfTime
