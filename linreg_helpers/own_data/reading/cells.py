"""What one cell holds: a number, a date, a word or a gap."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

import numpy as np

GAPS = {"?", "NA", "na", "N/A", "n/a", "NaN", "nan", "NAN", "NULL", "null", "<NA>", "NaT"}
GAPS |= {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?"}
FORMULA = re.compile(r"['\s]*[-=+@]")  # text that a spreadsheet might run
PADDING = " \t\r\n\u00a0\u3000\u200b\ufeff\0"

SIGNS = str.maketrans("−–－＋．％’\u00a0\u202f\u2009０１２３４５６７８９", "---+.%'   0123456789")
SHAPES = str.maketrans("23456789", "11111111")  # 2,500 and 7,900 are both shaped 1,100
OTHER_MARK = {".": ",", ",": "."}
# A number by its decimal mark. Groups may be 1,234,567, 1 234 567, 1'234'567 or India's 12,34,567.
NUMBER = {
    mark: re.compile(
        rf"(?:(?:[1-9]\d{{0,2}}(?:(?:,\d\d)*[{other} ']\d{{3}})+|\d+)(?:[{mark}]\d*)?|[{mark}]\d+)"
        r"(?:[eE][-+]?\d+)?"
    )
    for mark, other in OTHER_MARK.items()
}
CODE = re.compile(r"0\d\d+")  # 02134 is a postcode, but 02 is a month
# \u20a0 starts Unicode's block of currency signs, such as €, ₹ and ₺.
MONEY = r"[A-Z]{0,2}[$£¥￥฿\u20a0-\u20bf]|USD|EUR|GBP|CNY|RMB|JPY|CHF|CAD|AUD|INR"
# A footnote: 5*, 2011¹ (but not 10³ or 2.10³), 5 [p], or a statistics office's letters, as in 5 bp.
FLAG = (
    r" ?[*#†‡]+|(?<=[\d.,]{3})(?<![.,]\d\d)[¹²³⁴-⁹]| ?[\[(](?:[a-zA-Z]|note \d+)[\])]"
    r"|(?:\[\d\d?\])+| (?=\w)b?c?d?e?f?n?p?r?s?u?z?"
)
UNIT = r"(?:(?:sq|cu)\.? )??(?:[^\W\d]|[%‰°$£¥℃㎡/\u20a0-\u20bf]){1,8}"  # kg, m/s, sq ft
# A number with what people write around it: -$5, (5), $(5), 5-, 5 kg. But 5-door is a word.
AMOUNT = re.compile(
    rf"(?P<bracket>\()?(?P<sign>[-+]?)(?:(?P<money>{MONEY}) *)?"
    r"(?:(?P<late_sign>-)|(?P<late_bracket>\())?"
    r"(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?(?:\.|,(?=-))?(?:[eE][-+]?\d+)?)"
    r"(?:(?<=[.,])(?P<no_cents>--?)|(?P<last_sign>-(?!\w)|))"  # 12.- has no cents
    rf"(?: ?(?P<unit>{UNIT}))??(?(bracket)\))(?(late_bracket)\))"
    rf"(?P<flag>{FLAG})?"
)
ACCOUNTING_ZERO = re.compile(rf"(?:{MONEY}) *-|- *(?:{MONEY})")  # Excel's sum of nothing
# Among words these can be real answers (Garage: None). Among numbers they are gaps.
NO_NUMBER = re.compile(rf"[\W_]*(?:{FLAG})?|[Nn]one|missing")

MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
TIME = r"(?:[ T,]+\d\d?:\d\d.*)?"
DAY_AND_MONTH = re.compile(
    rf"(?:\d\d?([/-])\d\d?\1|\d\d?\.\d\d?\.(?=\d{{4}})|\d\d\.\d\d\.)(?:\d\d){{1,2}}{TIME}"
)
PLAIN_DATE = re.compile(
    rf"(?:\d{{4}}[-/.年]\d\d?[-/.月]\d\d?日?|\d{{4}}(?:[-/]|-?M)\d\d|\d{{4}}年\d\d?月"
    rf"|\d\d?[ -]{MONTH}[ ,-]+(?:\d\d){{1,2}}|{MONTH}[ -](?:\d\d?,? )?\d{{4}}|\d{{4}}[ -]{MONTH})"
    rf"{TIME}|\d{{8}}T\d{{4}}.*",
    re.IGNORECASE,
)
QUARTER = re.compile(r"(\d{4})[ -]?Q(\d)")

Items = TypeVar("Items", list, range, np.ndarray)


class Kind(IntEnum):
    GAP = 0
    WORD = 1
    NUMBER = 2
    MEASURE = 3  # a number followed by letters
    DATE = 4
    QUARTER = 5


class Amount(NamedTuple):
    sign: int
    digits: str  # with their marks: "1,234.5"
    money: str
    unit: str
    flag: str


def tidy(cell: Any) -> str:
    """A cell as text, without padding or the apostrophe that `save_table` puts before a formula."""
    text = unicodedata.normalize("NFC", str(cell)).strip(PADDING)
    return text[1:] if text.startswith("'") and FORMULA.match(text) else text


def kind(text: str) -> Kind:
    return Kind.GAP if text in GAPS else _kind(text.translate(SHAPES))


@lru_cache(maxsize=4096)
def _kind(shape: str) -> Kind:
    if len(shape) > 60:
        return Kind.WORD if re.search(r"[^\W_]", shape) else Kind.GAP
    if PLAIN_DATE.fullmatch(shape) or DAY_AND_MONTH.fullmatch(shape):
        return Kind.DATE
    if parts := amount(shape):
        return Kind.MEASURE if parts.unit[-1:].isalpha() else Kind.NUMBER
    if NO_NUMBER.fullmatch(shape):
        return Kind.GAP
    return Kind.QUARTER if QUARTER.fullmatch(shape) else Kind.WORD


def is_value(text: str) -> bool:
    """Whether this is a number or a date, rather than a word or a gap."""
    return kind(text) > Kind.WORD


@lru_cache(maxsize=4096)
def amount(text: str) -> Amount | None:
    """The parts of a number as people write it, or None for anything else."""
    parts = AMOUNT.fullmatch(text if text.isascii() else text.translate(SIGNS))
    if not parts or not any(number.fullmatch(parts["digits"]) for number in NUMBER.values()):
        return None
    negative = parts["sign"] == "-" or any(
        parts.group("bracket", "late_bracket", "late_sign", "last_sign")
    )
    money, unit, flag = (parts[name] or "" for name in ("money", "unit", "flag"))
    flag = parts["no_cents"] or flag.strip()
    return Amount(-1 if negative else 1, parts["digits"], money, unit, flag)


def shapes_of(texts: str) -> list[str]:
    """Cells joined by NUL, with each digit made 1, but for a 0 that starts a run of digits.

    A million cells have few shapes, and a shape is enough to say how its cells are to be read.
    """
    letters = np.frombuffer(texts.encode(), np.uint8)
    digit = (letters - np.uint8(48)) < 10
    leading_zero = letters == 48
    leading_zero[1:] &= ~digit[:-1]
    return np.where(digit & ~leading_zero, np.uint8(49), letters).tobytes().decode().split("\0")


def proved_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark that these cells prove: "2,5" proves the comma, "1,234" proves nothing."""
    proved: Counter[str] = Counter()
    marked = "\0".join(cell for cell in cells if "." in cell or "," in cell)
    for shape, count in Counter(shapes_of(marked)).items():
        parts = amount(shape)
        possible = [mark for mark in NUMBER if parts and NUMBER[mark].fullmatch(parts.digits)]
        if len(possible) == 1:
            proved[possible[0]] += count
    return max(proved, key=lambda mark: proved[mark], default=None)


def extent(cells: Sequence[Any]) -> int:
    """The length of a row without the empty cells at its end."""
    return next((n for n in range(len(cells), 0, -1) if cells[n - 1] != ""), 0)


def spread_out(items: Items, count: int) -> Items:
    """At most this many, from all along."""
    return items[:: (len(items) - 1) // count + 1] if len(items) else items
