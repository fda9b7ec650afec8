"""From a table with gaps, words and dates to the X and y that a fit needs."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

import pandas as pd

from linreg_helpers.language import _
from linreg_helpers.own_data.choosing import MOST_LEVELS, choose_x, choose_y
from linreg_helpers.own_data.showing import wrapped
from linreg_helpers.own_data.terms import Term, design, term_for, typed, written


@dataclass(frozen=True, eq=False)
class Prepared:
    """X and y, with an account of how they were made. Rows keep the table's own labels."""

    X: pd.DataFrame
    y: pd.Series
    inputs: pd.DataFrame  # the x columns of the rows used, still as categories and dates
    terms: tuple[Term, ...]
    left_out: int  # rows
    notes: tuple[str, ...]

    def __repr__(self) -> str:
        return wrapped(self.notes)


def prepare(
    table: pd.DataFrame, y: str | None = None, x: str | Sequence[str] | None = None
) -> Prepared:
    """Leave out incomplete rows, and turn categories and dates into numbers.

    >>> data = prepare(table, y="Mass (g)", x=["Flipper (mm)", "Species"])
    >>> fit = least_squares(data.X, data.y)

    If y or x is not given, sensible columns are chosen, and showing `data` says which.
    """
    if not isinstance(table, pd.DataFrame):
        raise ValueError(_("prepare needs a table. Read your file first: read_table(path)."))
    table = table.rename(columns=str)
    if not table.columns.is_unique:
        raise ValueError(_("Two columns have the same name. Rename one of them."))
    y = None if y is None else _find_column(y, table.columns)
    if x is not None:
        x = [x] if isinstance(x, str | int) else x
        x = list(dict.fromkeys(_find_column(name, table.columns) for name in x))
    needed = table.columns if y is None or x is None else [y, *x]
    columns = {name: typed(table[name]) for name in needed}
    about_y = _("y is '{name}'.")
    if y is None:
        about_y = _("y is '{name}'. That is a guess: to choose another, give y=.")
        y = choose_y({name: values for name, values in columns.items() if name not in (x or ())})
    x, skipped = choose_x(columns, y) if x is None else (x, {})
    skips = [_("Skipped '{name}'. {why}").format(name=n, why=why) for n, why in skipped.items()]
    if not x:
        raise ValueError(" ".join([_("Choose at least one column for x."), *skips]))
    if y in x:
        raise ValueError(_("'{name}' is y, so it cannot also be an x.").format(name=y))
    if columns[y].dtype.kind != "f":
        raise ValueError(_("y must hold numbers, and '{name}' does not.").format(name=y))

    rows = pd.DataFrame({name: columns[name] for name in [y, *x]}).dropna()
    gaps = [note for name in [y, *x] for note in _gaps(table[name], columns[name])]
    if rows.empty:
        raise ValueError(" ".join([_("No row has a value in every chosen column."), *gaps]))
    terms = tuple(_checked(term_for(rows[name])) for name in x)
    notes = [
        about_y.format(name=y),
        _("x is {names}.").format(names=listed(x)),
        *skips,
        _("Rows used: {used:,} of {total:,}. Left out: {lost:,}.").format(
            used=len(rows), total=len(table), lost=len(table) - len(rows)
        ),
        *(f"  {note}" for note in gaps),
        *(
            ["  " + _("A row with several gaps is in each of those counts.")]
            if len(gaps) > 1
            else []
        ),
        *(note for term in terms for note in _described(term)),
    ]
    return Prepared(design(terms, rows), rows[y], rows[x], terms, len(table) - len(rows), (*notes,))


def _find_column(name: object, names: Iterable[str]) -> str:
    """The name, if it is one of these. If not, an error that suggests the nearest."""
    name, names = str(name), list(names)
    if name in names:
        return name
    folded = {known.casefold(): known for known in names}
    starts = [known for known in folded if known.startswith(name.casefold())]
    if near := get_close_matches(name.casefold(), folded, 1) or starts:
        message = _("There is no column '{name}'. Did you mean '{near}'?")
        raise ValueError(message.format(name=name, near=folded[near[0]]))
    message = _("There is no column '{name}'. The columns are {names}.")
    raise ValueError(message.format(name=name, names=listed(names)))


def listed(names: Iterable[str]) -> str:
    return ", ".join(f"'{name}'" for name in names)


def _gaps(original: pd.Series, values: pd.Series) -> Iterable[str]:
    if empty := original.isna().sum():
        yield _("Rows with a gap in '{name}': {count:,}.").format(name=values.name, count=empty)
    if len(misfits := original[values.isna() & original.notna()]):
        yield _("Rows with an unusable value in '{name}', such as '{value}': {count:,}.").format(
            name=values.name, value=written(misfits.iloc[0]), count=len(misfits)
        )


def _checked(term: Term) -> Term:
    if len(term.levels) == 1:
        message = _(
            "'{name}' is '{first}' in every row used, so it explains nothing. Leave it out."
        )
    elif len(term.levels) > MOST_LEVELS:
        message = _(
            "'{name}' has {count:,} different words, such as '{first}', and the limit for a "
            "category is {most}. Leave it out or, if it should hold numbers, correct the file."
        )
    else:
        return term
    count, first = len(term.levels), term.levels[0]
    raise ValueError(message.format(name=term.name, count=count, first=first, most=MOST_LEVELS))


def _described(term: Term) -> Iterable[str]:
    if term.origin is not None:
        yield _("'{name}' became days since {first}.").format(
            name=term.name, first=written(term.origin)
        )
    if term.levels:
        message = _("'{name}' is a category. Baseline: '{first}'. Columns of 0 and 1: {others}.")
        yield message.format(name=term.name, others=listed(term.levels[1:]), first=term.levels[0])
    # Merging them unasked could be wrong: to a biologist, Aa is not AA.
    seen: dict[str, str] = {}
    for level in term.levels:
        twin = seen.setdefault(unicodedata.normalize("NFKC", level).casefold().strip(" ."), level)
        if twin != level:
            yield _(
                "  '{one}' and '{other}' count as different. If that is a slip, correct the file."
            ).format(one=twin, other=level)
