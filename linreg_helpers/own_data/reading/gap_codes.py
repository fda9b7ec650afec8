"""Notice numbers, such as −99.99, that stand for a gap. A price of 999 must stay a price."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from linreg_helpers.fit.wording import as_typed
from linreg_helpers.language import _
from linreg_helpers.own_data.reading.cells import spread_out
from linreg_helpers.own_data.reading.columns import Column
from linreg_helpers.own_data.reading.options import Options
from linreg_helpers.own_data.reading.report import Account, Question

PLAIN_NUMBER = re.compile(r"-?\d*\.?\d+(e[-+]?\d+)?")
# The numbers in a file's notes that could be codes: negative ones, and runs of nines.
MENTIONED = re.compile(r"(?<![\w.)])(?:-\d+|999\d*)(?:\.\d+)?(?![\w-])")
# The digits of a code: 99.99 or 9999, and a survey's 98, 77 or 88 for "don't know" and the like.
NINES = re.compile(r"99+")
SURVEY_CODE = re.compile(r"9+[678]|77+|88+")
MOST_CODES = 5  # in one column


def with_gaps(
    columns: dict[str, Column], notes: str, options: Options, account: Account
) -> dict[str, Column]:
    """A code that the file's notes mention is a gap. Any other is asked about."""
    missing = options.missing
    declared = set(map(float, MENTIONED.findall(notes.replace("−", "-"))))
    numbers = {n: c.values.to_numpy() for n, c in columns.items() if c.values.dtype.kind in "if"}
    found = {name: codes for name in numbers if (codes := _codes_in(numbers[name], declared))}
    if missing is None and any(set(codes) - declared for codes in found.values()):
        raise _question(columns, numbers, found, declared)
    if unknown := set(missing) - set(columns) if isinstance(missing, Mapping) else None:
        message = _("missing= names '{name}', but there is no such column.")
        raise ValueError(message.format(name=unknown.pop()))

    columns = dict(columns)
    for name, values in numbers.items():
        words = (word.replace("−", "-") for word in options.gaps_in(name))
        wanted = {float(word) for word in words if PLAIN_NUMBER.fullmatch(word)}
        wanted.update(found.get(name, []) if missing is None else [])
        for code in sorted(wanted | set(found.get(name, []))):
            message = _("In '{name}', {code} was kept as a number. Cells: {count:,}.")
            if count := np.count_nonzero(gaps := values == code):
                if code in wanted:
                    message = _("In '{name}', {code} was read as a gap. Cells: {count:,}.")
                    columns[name] = replace(columns[name], values=columns[name].values.mask(gaps))
                account.notes.append(message.format(name=name, code=as_typed(code), count=count))
    return columns


def _question(
    columns: dict[str, Column],
    numbers: dict[str, np.ndarray],
    found: dict[str, list[float]],
    declared: set[float],
) -> Question:
    name, code = next((n, c) for n, codes in found.items() for c in codes if c not in declared)
    message = _(
        "In column '{name}', {code} is far from the other numbers, and may be a code for a gap. "
        "It is first on line {line}. The first choice makes it a gap, and the second keeps it."
    )
    line = columns[name].values.index[np.argmax(numbers[name] == code)]
    codes = list(dict.fromkeys(code for some in found.values() for code in some))
    words = sorted({word for column in columns.values() for word in column.gap_words})
    gaps: Any = codes + words
    for other, values in numbers.items():  # 99 may be a gap in one column and an age in the next
        inside = (c for c in codes if c in values and np.nanmin(values) < c < np.nanmax(values))
        if set(inside) - set(found.get(other, [])):
            gaps = found
    kept = [code for code in codes if code in declared] + words
    doubt = message.format(name=name, code=as_typed(code), line=line)
    return Question(doubt, {"missing": gaps}, {"missing": kept})


def _codes_in(column: np.ndarray, declared: set[float]) -> list[float]:
    """A code lies at one end of a column, is written like one, and stands apart from the rest."""
    rest, suspects = column, list[float]()
    while len(column) > 3 and len(rest) and len(suspects) < MOST_CODES:
        ends = np.fmin.reduce(rest), np.fmax.reduce(rest)
        if not (odd := [end for end in ends if _looks_like_a_code(end, column, declared)]):
            break
        suspects.append(float(max(odd, key=abs)))
        rest = rest[np.isfinite(rest) & (rest != suspects[-1])]
    codes = []
    for value in reversed(suspects):  # from the inside out, so that a true value joins the rest
        count = int(np.count_nonzero(column == value))
        if _stands_apart(value, count, rest, value in declared) if len(rest) else value in declared:
            codes.append(int(value) if value % 1 == 0 and abs(value) < 1e15 else value)
        else:
            rest = np.r_[rest, value]
    return codes


def _looks_like_a_code(value: float, column: np.ndarray, declared: set[float]) -> bool:
    if value in declared or _is_nines(value):
        return True
    if value < 0:
        return bool(np.count_nonzero(column == value) > 1)
    return bool(SURVEY_CODE.fullmatch(f"{value:g}") and np.count_nonzero(column >= value) > 1)


def _is_nines(value: float) -> bool:
    """1e20 counts too, as another way to write the largest number there is."""
    digits = f"{abs(value):.12g}".replace(".", "").lstrip("0")
    return bool(NINES.fullmatch(digits)) or 1e19 < abs(value) < np.inf


def _stands_apart(value: float, count: int, rest: np.ndarray, declared: bool) -> bool:
    low, high, sample = rest.min(), rest.max(), spread_out(rest, 5000)
    uses = np.unique(sample, return_counts=True)[1]
    far = abs(value) > (2.5 if count > 1 or declared else 5) * max(high, -low)
    if value > 0:  # among prices that end in 9, one more is no surprise
        priced = np.mean(np.round(sample * (100 if value % 1 else 1)) % 10 == 9) > 0.5
        return far and len(uses) > 1 and not priced
    if _is_nines(value) or declared:
        beyond_all = low >= 0 or -value > 1.5 * max(high, -low)
        return beyond_all or (_is_nines(value) and (declared or count > 1 and value < 1.25 * low))
    # Any other negative number must come again and again, and be out of keeping with the rest.
    piled_up = count >= 5 and len(uses) >= 8 and count / len(rest) > uses.max() / len(sample)
    alone = low >= 0 and (piled_up or low - value > high - low)
    return len(uses) > 2 and (alone or (far and np.median(sample) >= 0))
