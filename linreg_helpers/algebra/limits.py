"""What the checker refuses: input that it cannot read, and work that would take too long."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import process_time
from unicodedata import combining, east_asian_width

from linreg_helpers.language import _

Place = tuple[str, int]  # a line of maths, and a column in it


class Unclear(ValueError):
    """A typo, or a question about what is meant. The message points at the place, if it has one.

    A `remedy` says what to add to `where`. It is kept apart, since an exercise's answer has none.
    """

    def __init__(self, doubt: str, place: Place | None = None, remedy: str = "") -> None:
        self.doubt, self.place, self.remedy = doubt, place, remedy
        message = f"{doubt} {remedy}".strip()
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


# A page with a time limit of its own may put a stopped clock here.
clock: Callable[[], float] = process_time
_deadlines = [float("inf")]


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Give the block this much of the processor's time, after which `keep_time` stops it."""
    _deadlines.append(min(clock() + seconds, _deadlines[-1]))
    try:
        yield
    finally:
        _deadlines.pop()


def keep_time() -> None:
    """Every loop that can run long calls this, since a browser has no signals or threads.

    SymPy cannot be stopped, so prover/scalars.py gives it nothing that is too big to finish.
    """
    if clock() > _deadlines[-1]:
        raise TooBig
