"""Turn the cells of a column of numbers into numbers, whatever is written around them."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np
import pandas as pd

from linreg_helpers.fit.wording import listed
from linreg_helpers.language import _
from linreg_helpers.own_data.reading.cells import (
    ACCOUNTING_ZERO,
    CODE,
    NUMBER,
    OTHER_MARK,
    SIGNS,
    Amount,
    amount,
    shapes_of,
    tidy,
)
from linreg_helpers.own_data.reading.report import Question

SCALES = {"k": 1e3, "K": 1e3, "M": 1e6, "万": 1e4, "亿": 1e8}
SCALES_IN_COMPANY = {"m": 1e6, "B": 1e9, "bn": 1e9, "T": 1e12}  # alone, 5m may be metres


@dataclass(frozen=True)
class Marks:
    """What is known of a file's decimal mark."""

    proved: str | None  # by the reader's word, or by the rest of the file
    usual: str | None  # in this kind of file, when nothing says otherwise


def read_numbers(
    cells: list[str], counts: np.ndarray, name: str, marks: Marks | None
) -> tuple[np.ndarray, list[str]]:
    """Each cell's number or NaN, and notes on what was stripped. `counts` is rows for each cell.

    With no `marks`, only plain numbers such as -1234.5 are read.
    """
    joined = "\0".join(cells)
    if joined.count("\0") >= len(cells):
        joined = "\0".join(cell.replace("\0", "?") for cell in cells)
    joined = joined if joined.isascii() else joined.translate(SIGNS)
    codes, shapes = pd.factorize(np.array(shapes_of(joined), object))
    rows, tidied = np.bincount(codes, counts), list(map(tidy, shapes))
    if _are_codes(tidied, rows):
        message = _("'{name}' stays as text, because some of its values start with a zero.")
        return np.full(len(cells), np.nan), [message.format(name=name)]
    forms = {code: parts for code, shape in enumerate(tidied) if (parts := amount(shape))}
    if any(re.search(r"\d-$", shape) for shape in tidied):  # beside 20.50-, so is 12.- negative
        forms |= {n: f._replace(sign=-1, flag="") for n, f in forms.items() if f.flag == "-"}
    scales: dict[str, float] = {}
    if marks is None:
        bare = (n for n in forms if tidied[n].lstrip("-+") == forms[n].digits)
        forms, mark = {n: forms[n] for n in bare if not re.search("[, ']", forms[n].digits)}, "."
    else:
        forms, scales = _in_one_unit(forms, rows)
        examples = {n: tidy(cells[np.argmax(codes == n)]) for n in list(forms)[:20]}
        mark = _decimal_mark(forms, np.bincount(codes), examples, name, marks)
    forms = {n: form for n, form in forms.items() if NUMBER[mark].fullmatch(form.digits)}

    factors, starts, ends = np.full(len(shapes), np.nan), *np.zeros((2, len(shapes)), int)
    for n, form in forms.items():
        factors[n], starts[n] = form.sign * scales.get(form.unit, 1), shapes[n].index(form.digits)
        ends[n] = starts[n] + len(form.digits)
    places = zip(joined.split("\0"), starts[codes].tolist(), ends[codes].tolist(), strict=True)
    digits = "\0".join([text[start:end] or "0" for text, start, end in places])
    plain = digits.translate(str.maketrans(mark, ".", OTHER_MARK[mark] + " '"))
    values = np.array(plain.split("\0"), float) * factors[codes]
    notes = _notes(list(forms.values()), scales, mark, name)
    if zeros := [n for n, shape in enumerate(tidied) if forms and ACCOUNTING_ZERO.fullmatch(shape)]:
        values[np.isin(codes, zeros)] = 0
        notes.append(_("In '{name}', a dash for an amount was read as 0.").format(name=name))
    return (values.round(6) if scales else values), notes


def _are_codes(shapes: list[str], rows: np.ndarray) -> bool:
    """Postcodes and ids are padded with zeros to one length."""
    lengths = {len(shape) for shape in shapes if CODE.fullmatch(shape)}
    alike = [shape.isdigit() and len(shape) in lengths for shape in shapes]
    return rows[alike].sum() > rows.sum() / 2


def _in_one_unit(
    forms: dict[int, Amount], rows: np.ndarray
) -> tuple[dict[int, Amount], dict[str, float]]:
    """Numbers in any other unit stay words: 300 g must not be read as 300 in a column of kg."""
    units = {form.unit for form in forms.values()}
    scales = SCALES | SCALES_IN_COMPANY if units & set(SCALES) else {}
    scales = {unit: scales[unit] for unit in sorted(units) if unit in scales}
    if len(scales) + ("" in units) < 2:
        scales = {}  # 300K on every row may be kelvin, and is a unit either way
    label = {n: form.money + form.unit * (form.unit not in scales) for n, form in forms.items()}
    uses: Counter[str] = Counter()
    for n in forms:
        uses[label[n]] += rows[n]
    wanted = [unit for unit, _rows in uses.most_common(1)]
    if len(uses) == 2 and "" in uses and ACCOUNTING_ZERO.fullmatch(max(uses) + "-"):
        wanted = list(uses)  # people leave off a currency sign
    if sum(uses[unit] for unit in wanted) < 0.8 * uses.total():
        wanted = []  # labels such as 1st, 2nd and 3rd, or a true mixture
    return {n: form for n, form in forms.items() if label[n] in wanted}, scales


def _decimal_mark(
    forms: dict[int, Amount], cells: np.ndarray, examples: dict[int, str], name: str, marks: Marks
) -> str:
    """The mark that this column proves, or else the file's. With neither, ask."""
    marked = {n: form for n, form in forms.items() if "." in form.digits or "," in form.digits}
    fit = {m: sum(cells[n] for n in marked if NUMBER[m].fullmatch(forms[n].digits)) for m in NUMBER}
    # One slip of the finger must not overrule the rest of the file.
    if abs(fit["."] - fit[","]) > (sum(cells[n] for n in marked) / 2 if marks.proved else 0):
        return max(fit, key=lambda mark: fit[mark])
    if marks.proved or not marked:
        return marks.proved or "."
    if marks.usual == "." and all(
        "," not in form.digits or form.money in list("$£¥￥")  # $1,200 is in no doubt
        for form in marked.values()
    ):
        return "."
    message = _(
        "In column '{name}', {value} could be a decimal or a number in the thousands. "
        "That depends on this file's decimal mark."
    )
    value = next((examples[n] for n in marked if n in examples), min(marked.values()).digits)
    raise Question(message.format(name=name, value=value), {"decimal": "."}, {"decimal": ","})


def _notes(forms: list[Amount], scales: dict[str, float], mark: str, name: str) -> list[str]:
    notes = []
    around = {text for form in forms for text in (form.money, form.unit, form.flag)}
    around = {re.sub("[01]+", "n", text) for text in around}  # a shape has lost its digits
    if around := around - {"", *scales}:
        message = _("In '{name}', these were taken off the numbers: {marks}.")
        notes.append(message.format(name=name, marks=listed(sorted(around), 12)))
    if scales and forms:
        meanings = ", ".join(f"{unit} = {size:,.0f}" for unit, size in scales.items())
        notes.append(_("In '{name}', {meanings}.").format(name=name, meanings=meanings))
    digits = "".join(form.digits for form in forms)
    return notes + notes_on_marks(digits, mark)


def notes_on_marks(digits: str, decimal: str) -> list[str]:
    notes = [_("A comma was read as the decimal mark.")] * (decimal == "," and "," in digits)
    message = _("'{mark}' inside a number was read as a mark for thousands.")
    return notes + [message.format(mark=m) for m in OTHER_MARK[decimal] + " '" if m in digits]
