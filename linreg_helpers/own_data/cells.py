"""What one cell holds: a number, a date, a word or a gap."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

GAPS = {"", "?", "NA", "na", "N/A", "n/a", "NaN", "nan", "NAN", "NULL", "null", "<NA>", "NaT"}
GAPS |= {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?"}
# Among words these can be real answers (Garage: None). Among numbers they are gaps.
ANY_GAP = GAPS | {"-", "--", "–", "—", ".", "..", "None", "none", "missing"}
FORMULA = re.compile(r"['\s]*[-=+@]")  # text that a spreadsheet might run

SIGNS = str.maketrans("−–－＋．％’\u00a0\u202f\u2009", "---+.%'   ")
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
# A number with what people write around it: -$5, (5), $(5), 5-, 5 kg. But 5-door is a word.
AMOUNT = re.compile(
    r"(?P<bracket>\()?(?P<sign>[-+]?)(?P<money>[A-Z]{0,2}[$€£¥￥₹] *)?"
    r"(?:(?P<late_sign>-)|(?P<late_bracket>\())?"
    r"(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?\.?(?:[eE][-+]?\d+)?)(?P<last_sign>-(?!\w)|)"
    r" ?(?P<unit>(?:[^\W\d]|[%°$€£¥℃㎡/]){0,8})(?(bracket)\))(?(late_bracket)\))"
)
MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
TIME = r"(?:[ T,]+\d\d?:\d\d.*)?"
DAY_AND_MONTH = re.compile(
    rf"(?:\d\d?([/-])\d\d?\1|\d\d?\.\d\d?\.(?=\d{{4}})|\d\d\.\d\d\.)(?:\d\d){{1,2}}{TIME}"
)
PLAIN_DATE = re.compile(
    rf"(?:\d{{4}}[-/.年]\d\d?[-/.月]\d\d?日?|\d{{4}}[-/](?:0\d|1[012])|\d{{4}}年\d\d?月"
    rf"|\d\d?[ -]{MONTH}[ ,-]+(?:\d\d){{1,2}}|{MONTH}[ -](?:\d\d?,? )?\d{{4}}){TIME}",
    re.IGNORECASE,
)


class Amount(NamedTuple):
    sign: int
    digits: str  # with their marks: "1,234.5"
    unit: str


def tidy(cell: Any) -> str:
    """A cell as text, without padding or the apostrophe that `save_table` puts before a formula."""
    text = unicodedata.normalize("NFC", str(cell)).strip(" \t\r\n\u00a0\u3000\u200b\ufeff\0")
    return text[1:] if text.startswith("'") and FORMULA.match(text) else text


@lru_cache(maxsize=4096)
def kind(text: str) -> str:
    """One of "word", "date" and "number", or "measure" for a number followed by letters."""
    if PLAIN_DATE.fullmatch(text) or DAY_AND_MONTH.fullmatch(text):
        return "date"
    parts = amount(text)
    return "word" if not parts else "measure" if parts.unit[-1:].isalpha() else "number"


def is_value(text: str) -> bool:
    """Whether this is a number or a date, rather than a word."""
    return kind(text) != "word"


def proved_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark that these cells prove: "2,5" proves the comma, "1,234" proves nothing."""
    proved: Counter[str] = Counter()
    shapes = Counter(cell.translate(SHAPES) for cell in cells if "." in cell or "," in cell)
    for shape, count in shapes.items():
        parts = amount(shape)
        possible = [mark for mark in NUMBER if parts and NUMBER[mark].fullmatch(parts.digits)]
        if len(possible) == 1:
            proved[possible[0]] += count
    return max(proved, key=lambda mark: proved[mark], default=None)


def amount(text: str) -> Amount | None:
    """The parts of a number as people write it, or None for anything else."""
    parts = AMOUNT.fullmatch(text if text.isascii() else text.translate(SIGNS))
    if not parts or not any(number.fullmatch(parts["digits"]) for number in NUMBER.values()):
        return None
    negative = parts["sign"] == "-" or any(
        parts.group("bracket", "late_bracket", "late_sign", "last_sign")
    )
    unit = (parts["money"] or "").strip() + parts["unit"]
    return Amount(-1 if negative else 1, parts["digits"], unit)
