"""From a table with gaps, words and dates to the X and y that a fit needs."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from linreg_helpers.fit.inputs import as_data
from linreg_helpers.fit.least_squares import Fit
from linreg_helpers.fit.sums import Sums, add_up
from linreg_helpers.fit.wording import as_typed, listed
from linreg_helpers.language import _
from linreg_helpers.own_data import choosing
from linreg_helpers.own_data.formulas import Factor, Term, name_of, parse, with_parts
from linreg_helpers.own_data.showing import wrapped
from linreg_helpers.own_data.terms import Input, column_names, design, evaluate, input_for, typed

MOST_PRODUCTS = 500  # columns of X that one product may become


@dataclass(frozen=True, eq=False)
class Prepared:
    """X and y, with an account of how they were made. Rows keep the table's own labels."""

    X: pd.DataFrame
    y: pd.Series  # its log, if that was asked for
    inputs: pd.DataFrame  # the x columns of the rows used, still as categories and dates
    observed: pd.Series  # y in its own units
    left_out: int  # rows
    report: str  # from `read_table`, if the table came from there
    notes: tuple[str, ...]
    target: Factor
    terms: tuple[Term, ...]
    columns: dict[str, Input]
    _sums: Sums

    def __repr__(self) -> str:
        return wrapped([*self.report.splitlines(), *[""] * bool(self.report), *self.notes])


def prepare(
    table: pd.DataFrame, y: str | None = None, x: str | Sequence[str] | None = None
) -> Prepared:
    """Leave out incomplete rows, and turn categories and dates into numbers.

    >>> data = prepare(table, y="Mass (g)", x=["Flipper (mm)", "Species"])
    >>> data = prepare(table, y="log(price)", x=["age", "age^2", "area*district"])
    >>> fit = least_squares(data.X, data.y)

    If y or x is not given, sensible columns are chosen, and showing `data` says which.
    """
    if not isinstance(table, pd.DataFrame):
        raise ValueError(_("prepare needs a table. Read your file first: read_table(path)."))
    table = table.rename(columns=str)
    if not table.columns.is_unique:
        raise ValueError(_("Two columns have the same name. Rename one of them."))
    target, terms, columns, notes = _chosen(table, y, x)

    names = list(dict.fromkeys(factor.column for term in terms for factor in term))
    rows = pd.DataFrame({name: columns[name] for name in [target.column, *names]}).dropna()
    gaps = [note for name in rows for note in _gaps(table[name], columns[name])]
    if rows.empty:
        raise ValueError(" ".join([_("No row has a value in every chosen column."), *gaps]))
    lost, counted = (
        len(table) - len(rows),
        _("Rows used: {used:,} of {total:,}. Left out: {lost:,}."),
    )
    notes.append(counted.format(used=len(rows), total=len(table), lost=lost))
    gaps += [_("A row with several gaps is in each of those counts.")] * (len(gaps) > 1)
    notes += [f"  {note}" for note in gaps]

    inputs = {name: _checked(rows[name], table[name].dtype == "category") for name in names}
    notes += [note for column in inputs.values() for note in _described(column)]
    numbers = {name: column.encode(rows[name]) for name, column in inputs.items()}
    numbers[target.column] = rows[target.column].to_numpy()
    for term in [(target,), *terms]:
        _check_term(term, inputs, numbers, rows.index)
    X = pd.DataFrame(
        design(terms, inputs, numbers), rows.index, column_names(terms, inputs), copy=False
    )
    fitted = pd.Series(evaluate(target, numbers[target.column]), rows.index, name=target.name)
    return Prepared(
        X,
        fitted,
        rows[names],
        rows[target.column],
        lost,
        str(table.attrs.get("report", "")),
        tuple(notes),
        target,
        tuple(terms),
        inputs,
        add_up(as_data(X, fitted)),
    )


def check_fit(fit: Fit, data: Prepared) -> None:
    """Refuse a fit of anything but these very rows. Their sums are as good as a fingerprint."""
    if not (isinstance(fit, Fit) and isinstance(data, Prepared)) or fit.ridge:
        raise ValueError(
            _("This needs data = prepare(...) and then fit = least_squares(data.X, data.y).")
        )
    sums, names = data._sums, tuple(column_names(data.terms, data.columns))
    same_names = fit.names == names or not fit._labelled
    if not (same_names and (sums.match(fit._sums) if fit.has_intercept else fit._sums.match(sums))):
        raise ValueError(
            _(
                "This fit is of other data. Run fit = least_squares(data.X, data.y) again. To fit "
                'a log, ask prepare for it, as in y="log(price)".'
            )
        )


def _chosen(
    table: pd.DataFrame, y: object, x: object
) -> tuple[Factor, list[Term], dict[str, pd.Series], list[str]]:
    """y, the terms, the typed columns, and notes on the choice."""
    given = [] if x is None else x if isinstance(x, Iterable) and not isinstance(x, str) else [x]
    asked = [parse(text, table.columns) for text in given]
    used = {factor.column for term in asked for factor in term}
    target = None if y is None else parse(y, table.columns)
    if target and (len(target) > 1 or target[0].power != 1):
        raise ValueError(_("y can be a column or its log, but not a power or a product."))
    needed = table.columns if not target or x is None else {target[0].column, *used}
    columns = {name: typed(table[name]) for name in needed}

    about_y = _("y is '{name}'.")
    if not target:
        about_y = _("y is '{name}'. That is a guess: to choose another, give y=.")
        target = (Factor(choosing.choose_y({n: c for n, c in columns.items() if n not in used})),)
    name, skips = target[0].column, []
    if columns[name].dtype.kind != "f":
        message = _("y must hold numbers, and '{name}' does not.").format(name=name)
        raise ValueError(f"{message} {choosing.why_unusable(columns[name])}".strip())
    if name in used:
        raise ValueError(_("'{name}' is y, so it cannot also be an x.").format(name=name))
    if x is None:
        usable, reasons = choosing.choose_x(columns, name)
        asked, skips = [(Factor(column),) for column in usable], choosing.skipped(reasons)
        if not asked:
            raise ValueError(" ".join([_("No other column can be used as x."), *skips]))
    if not asked:
        raise ValueError(_("Choose at least one column for x."))

    terms = with_parts(asked)
    notes = [
        about_y.format(name=target[0].name),
        _("x is {names}.").format(names=listed(map(name_of, terms))),
    ]
    if added := [name_of(term) for term in terms if sorted(term) not in map(sorted, asked)]:
        notes.append(
            _("A product needs its parts, so these were added: {names}.").format(
                names=listed(added)
            )
        )
    return target[0], terms, columns, notes + skips


def _gaps(original: pd.Series, values: pd.Series) -> Iterable[str]:
    if empty := original.isna().sum():
        yield _("Rows with a gap in '{name}': {count:,}.").format(name=values.name, count=empty)
    if len(misfits := original[values.isna() & original.notna()]):
        yield _("Rows with an unusable value in '{name}', such as '{value}': {count:,}.").format(
            name=values.name, value=as_typed(misfits.iloc[0]), count=len(misfits)
        )


def _checked(values: pd.Series, declared: bool) -> Input:
    """With about one category for each row, any y at all would be fitted perfectly."""
    column = input_for(values)
    count = len(column.levels)
    if count < 2 and column.low == column.high:
        message = _(
            "'{name}' is '{first}' in every row used, so it explains nothing. Leave it out."
        )
        raise ValueError(message.format(name=column.name, first=column.decode(column.low)))
    sparse = count == len(values) or (count > max(4, 2 * len(values) / 3) and not declared)
    if count > choosing.MOST_LEVELS or sparse:
        why = choosing.why_not_a_category(values)
        raise ValueError(_("'{name}' cannot be an x. {why}").format(name=column.name, why=why))
    return column


def _check_term(
    term: Term, inputs: dict[str, Input], numbers: dict[str, np.ndarray], labels: pd.Index
) -> None:
    for factor in term:
        column = inputs.get(factor.column, Input(factor.column))
        if (column.levels and factor != Factor(column.name)) or (column.origin and factor.log):
            message = _("'{term}' needs numbers, and '{name}' holds categories or dates.")
            raise ValueError(message.format(term=factor.name, name=factor.column))
        if len(bad := labels[np.isnan(evaluate(factor, numbers[factor.column]))]):
            message = (
                _("There is no log of zero or less, and '{name}' is zero or less in {rows}.")
                if factor.log and numbers[factor.column].min() <= 0
                else _("'{term}' cannot be worked out in {rows}.")
            )
            some = ", ".join(map(as_typed, bad[:20])) + ", …" * (len(bad) > 20)
            rows = _("these rows: {labels} ({count:,} in all)").format(labels=some, count=len(bad))
            advice = _("Leave those rows out, or use the column as it is.")
            raise ValueError(
                f"{message.format(name=factor.column, term=factor.name, rows=rows)} {advice}"
            )
    if (
        len(term) > 1
        and np.prod([len(inputs[f.column].levels[1:]) or 1 for f in term]) > MOST_PRODUCTS
    ):
        message = _("'{term}' would need more than {most} columns. Use fewer categories.")
        raise ValueError(message.format(term=name_of(term), most=MOST_PRODUCTS))


def _described(column: Input) -> Iterable[str]:
    if column.origin is not None:
        yield _("'{name}' became days since {first}.").format(
            name=column.name, first=column.decode(0)
        )
    if column.levels:
        message = _("'{name}' is a category. Baseline: '{first}'. Columns of 0 and 1: {others}.")
        yield message.format(
            name=column.name, others=listed(column.levels[1:]), first=column.levels[0]
        )
    # Merging them unasked could be wrong: to a biologist, Aa is not AA.
    seen: dict[str, str] = {}
    for level in column.levels:
        twin = seen.setdefault(unicodedata.normalize("NFKC", level).casefold().strip(" ."), level)
        if twin != level:
            yield _(
                "  '{one}' and '{other}' count as different. If that is a slip, correct the file."
            ).format(one=twin, other=level)
