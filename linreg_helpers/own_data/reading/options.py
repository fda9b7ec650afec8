"""`read_table`'s options, each of which answers one kind of question."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

from linreg_helpers.fit.wording import as_typed
from linreg_helpers.language import _
from linreg_helpers.own_data.reading.cells import GAPS

SAMPLE_LINES = 300  # from which the separator, the names and the kinds of column are worked out


@dataclass(frozen=True)
class Options:
    """None means that the file must settle it."""

    decimal: str | None
    day_first: bool | None
    header: bool | int | None
    sheet: str | None
    missing: Any
    lines: tuple[int, int] | None
    encoding: str | None

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise ValueError(_('The decimal mark must be decimal="." or decimal=",".'))
        if not isinstance(self.day_first, bool | None) or not isinstance(self.header, int | None):
            message = _("day_first is True or False. header is True, False or a line number.")
            raise ValueError(message)
        if self.lines is not None and not _is_a_range(self.lines):
            raise ValueError(_("lines is the first and last line of data, as in lines=(5, 120)."))
        lists = self.missing.values() if isinstance(self.missing, Mapping) else [self.missing]
        gaps = [gap for given in lists if given is not None for gap in _as_list(given)]
        if not all(isinstance(gap, str | Real) and gap is not True for gap in gaps):
            raise ValueError(_('missing is a list of numbers or words, as in missing=[-99, "NA"].'))
        try:
            "".encode(self.encoding or "utf-8")
        except (LookupError, TypeError):
            message = _('There is no encoding called {name}. Try one such as "utf-8" or "cp1251".')
            raise ValueError(message.format(name=self.encoding)) from None

    def wants(self, number: int) -> bool:
        """Whether this line may hold data."""
        if self.lines:
            return self.lines[0] <= number <= self.lines[1]
        return isinstance(self.header, bool | None) or number > (self.header or 0)

    @property
    def near(self) -> int:
        """A line near which the table is said to start."""
        return int(self.lines[0] if self.lines else self.header or 1)

    def gaps_in(self, name: str) -> set[str]:
        """What counts as a gap in this column, beside an empty cell."""
        given = self.missing.get(name) if isinstance(self.missing, Mapping) else self.missing
        return GAPS if given is None else set(map(as_typed, _as_list(given)))


def _is_a_range(lines: Any) -> bool:
    pair = isinstance(lines, tuple | list) and len(lines) == 2
    return pair and all(isinstance(n, Integral) for n in lines) and 0 < lines[0] <= lines[1]


def _as_list(gaps: Any) -> list[Any]:
    return list(gaps) if isinstance(gaps, Iterable) and not isinstance(gaps, str) else [gaps]
