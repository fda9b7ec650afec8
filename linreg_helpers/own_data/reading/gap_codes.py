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
    """A code lies at one end of a column, and stands apart from the rest."""
    if len(column) < 4:
        return []
    lowest, highest = np.fmin.reduce(column), np.fmax.reduce(column)
    if not (lowest < 0 or _nines(highest) or highest in declared):
        return []
    rest = column[np.isfinite(column)]
    suspects: list[float] = []
    while len(rest) and len(suspects) < 4:
        odd = [end for end in (rest.min(), rest.max()) if _nines(end) or end in declared]
        if not odd and (suspects or lowest >= 0 or np.count_nonzero(rest == lowest) < 2):
            break
        suspects.append(float(max(odd or [lowest], key=abs)))
        rest = rest[rest != suspects[-1]]
    codes = []
    for value in reversed(suspects):  # from the inside out, so that a true value joins the rest
        count = int(np.count_nonzero(column == value))
        if _stands_apart(value, count, rest, value in declared) if len(rest) else value in declared:
            codes.append(int(value) if value % 1 == 0 and abs(value) < 1e15 else value)
        else:
            rest = np.r_[rest, value]
    return codes


def _nines(value: float) -> int:
    """How many nines a number is made of, if it is nothing else. 1e20 counts as many."""
    digits = f"{abs(value):.12g}".replace(".", "").lstrip("0")
    return 9 if 1e19 < abs(value) < np.inf else len(digits) * (set(digits) == {"9"})


def _stands_apart(value: float, count: int, rest: np.ndarray, declared: bool) -> bool:
    nines, low, high, sample = _nines(value), rest.min(), rest.max(), spread_out(rest, 5000)
    size, uses = max(high, -low), np.unique(sample, return_counts=True)[1]
    if value > 0:  # among prices that end in 9, one more is no surprise
        priced = np.mean(np.round(sample * (100 if value % 1 else 1)) % 10 == 9) > 0.5
        far = value > (2.5 if count > 1 or declared else 5) * size
        return (nines > 1 or declared) and far and len(uses) > 1 and not priced
    alone = low >= 0 or -value > 1.5 * size
    if declared:
        return alone or nines > 1
    if nines > 1 and (alone or (count > 1 and nines > 2 and value < 1.25 * low)):
        return True
    # Any other negative number must come again and again, and be out of keeping with the rest.
    piled_up = count >= 5 and len(uses) >= 8 and count / len(rest) > uses.max() / len(sample)
    far = (-value > 5 * size and np.median(sample) >= 0) or (
        low >= 0 and (piled_up or low - value > high - low)
    )
    return count > 1 and len(uses) > 2 and far
