"""The files that are refused outright."""

from linreg_helpers.language import _

MAX_BYTES = 200_000_000
MAX_COLUMNS = 2000


class NotATable(ValueError):
    """The file holds something else: a picture, a web page, a letter."""


def check_width(line: int, count: int) -> None:
    if count > MAX_COLUMNS:
        message = _("Line {line} has {count:,} cells. A table can have at most {most:,} columns.")
        raise ValueError(message.format(line=line, count=count, most=MAX_COLUMNS))


def check_size(file: str, size: int) -> None:
    if size > MAX_BYTES:
        message = _("{file} holds more than the limit of {limit} MB. Save a part of it.")
        raise ValueError(message.format(file=file, limit=MAX_BYTES // 10**6))
