"""Say in plain sentences what a fit found.

Every sentence compares the predictions for two rows that differ in one column. So it stays true
when that column is also logged, squared or multiplied by another.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, product

import numpy as np

from linreg_helpers.fit.least_squares import Fit
from linreg_helpers.fit.wording import percent, rounded, rounded_alike
from linreg_helpers.language import _
from linreg_helpers.own_data.formulas import Factor
from linreg_helpers.own_data.preparing import Prepared, check_fit
from linreg_helpers.own_data.showing import wrapped
from linreg_helpers.own_data.terms import Input, design

YEAR = 365.25


@dataclass(frozen=True)
class Explanation:
    """Sentences, shown as plain text so that no column name is taken for markup or maths."""

    sentences: tuple[str, ...]

    def __repr__(self) -> str:
        return wrapped(self.sentences)


@dataclass(frozen=True)
class Effect:
    """What one column does to the prediction, while the columns that it multiplies are `held`."""

    fit: Fit
    data: Prepared
    column: Input
    held: dict[str, float]

    def sentences(self) -> Iterator[str]:
        name, levels = self.column.name, self.column.levels
        factors = {f for term in self.data.terms for f in term if f.column == name}
        if levels:
            for place, level in enumerate(levels[1:], 1):
                change = _("'{x}' is '{level}'").format(x=name, level=level)
                sentence = self._comparison(change, 0, place, base=levels[0])
                yield " ".join([sentence, *self._stretches(levels[0]), *self._stretches(level)])
        elif factors == {Factor(name, log=True)}:
            yield self._comparison(_("'{x}' is 1% higher").format(x=name), 1, 1.01)
        elif factors == {Factor(name)}:
            change, step = _one_step(self.column)
            yield self._comparison(change.format(x=name), 0, step)
        else:
            yield " ".join(self._curve())

    def _stretches(self, level: str) -> Iterator[str]:
        """Two groups may have to be compared at a value that one of them never has."""
        rows = self.data.inputs
        for name, value in self.held.items():
            if not (partner := self.data.columns[name]).levels:
                seen = partner.encode(rows[name][rows[self.column.name] == level])
                if not seen.min() <= value <= seen.max():
                    message = _("For '{level}', such a '{name}' is an extrapolation.")
                    yield message.format(level=level, name=name)

    def _curve(self) -> Iterator[str]:
        column = self.column
        yield _("'{x}' has one effect, which is a curve, so it has no one slope.").format(
            x=column.name
        )
        for low, high in pairwise(dict.fromkeys(column.landmarks)):
            change = _("'{x}' is {high} rather than {low}")
            ends = {"low": column.decode(low), "high": column.decode(high)}
            yield self._comparison(change.format(x=column.name, **ends), low, high)
        places = np.linspace(column.low, column.high, 4001)
        rows = self._rows(places)
        rises = np.diff((rows - rows[0]) @ self.fit.slopes)
        for turn in np.flatnonzero(rises[:-1] * rises[1:] < 0)[:3]:
            top, bottom = _("It has a peak near {x}."), _("It has a dip near {x}.")
            digits = 2 - math.floor(math.log10(column.high - column.low))
            place = round(
                float(places[turn + 1]), min(digits, 0) if column.origin and digits < 3 else digits
            )
            yield (top if rises[turn] > 0 else bottom).format(x=column.decode(place))

    def _rows(self, values: np.ndarray) -> np.ndarray:
        """Rows of X with these values in this column, and alike in every other."""
        typical = {name: column.landmarks[1] for name, column in self.data.columns.items()}
        numbers = {name: np.full(len(values), v) for name, v in (typical | self.held).items()}
        return design(self.data.terms, self.data.columns, numbers | {self.column.name: values})

    def _comparison(self, change: str, start: float, end: float, base: str | None = None) -> str:
        before, after = self._rows(np.array([start, end]))
        rise, error = self.fit._difference(after - before)
        reach = self.fit._multiplier(0.95) * error
        numbers, sign = np.array([rise, rise - reach, rise + reach]), ""
        if self.data.target.log:
            with np.errstate(over="ignore"):
                numbers, error, sign = 100 * np.expm1(numbers), 100 * error * np.exp(rise), "%"
        size, low, high = (t + sign for t in rounded_alike([abs(numbers[0]), *numbers[1:]], error))

        how = _("typically") if self.data.target.log else _("on average")
        if base is None:
            higher = _("Where {change}, '{y}' is {how} {size} higher.")
            lower = _("Where {change}, '{y}' is {how} {size} lower.")
        else:
            higher = _("Where {change}, '{y}' is {how} {size} higher than for '{base}'.")
            lower = _("Where {change}, '{y}' is {how} {size} lower than for '{base}'.")
        words = {"change": change, "y": self.data.target.column, "how": how, "base": base}
        parts = [(higher if rise >= 0 else lower).format(size=size, **words)]
        if not math.isnan(error):
            message = _("The 95% range for this difference is {low} to {high}.")
            parts.append(message.format(low=low, high=high))
            if numbers[1] <= 0 <= numbers[2]:
                parts.append(_("That includes 0, so the data cannot tell if there is a link."))
        return " ".join(parts)


def explain(fit: Fit, data: Prepared) -> Explanation:
    """What the fit says, in plain sentences.

    >>> explain(least_squares(data.X, data.y), data)
    """
    check_fit(fit, data)
    if not fit.has_intercept and any(column.levels for column in data.columns.values()):
        raise ValueError(
            _(
                "With intercept=False, a category's baseline is held at 0, so the slopes are not "
                "differences between its groups. Fit again with an intercept."
            )
        )
    sentences = []
    if len(data.columns) > 1:
        sentences.append(_("Each comparison is between rows that match in the other x columns."))
    for name, column in data.columns.items():
        terms = [[factor.column for factor in term] for term in data.terms]
        partners = dict.fromkeys(n for term in terms if name in term for n in term if n != name)
        for values in product(*(_examples(data.columns[partner]) for partner in partners)):
            held = dict(zip(partners, values, strict=True))
            start = "- " + _opening(held, data)
            sentences += [start + text for text in Effect(fit, data, column, held).sentences()]
    return Explanation((*sentences, *_overall(fit, data)))


def _examples(column: Input) -> list[float]:
    """The values of a column at which to show the effect of another that it multiplies."""
    return list(range(len(column.levels))) if column.levels else list(column.landmarks[::2])


def _opening(held: dict[str, float], data: Prepared) -> str:
    parts = [f"'{name}' = {data.columns[name].decode(value)}" for name, value in held.items()]
    return _("For {values}: ").format(values=", ".join(parts)) if held else ""


def _one_step(column: Input) -> tuple[str, float]:
    if column.origin is None:
        return _("'{x}' is 1 higher"), 1
    if column.high > 3 * YEAR:
        return _("'{x}' is one year later"), YEAR
    return (
        (_("'{x}' is one day later"), 1)
        if column.high >= 2
        else (_("'{x}' is one hour later"), 1 / 24)
    )


def _overall(fit: Fit, data: Prepared) -> Iterator[str]:
    y = data.target.column
    if math.isnan(fit.sigma):
        yield _("No row is left over to measure the noise, so there are no ranges.")
    else:
        if fit.has_intercept and not math.isnan(fit.r_squared):
            message = _("The fit accounts for {share} of the variation in '{y}' (this is R²).")
            yield message.format(share=percent(fit.r_squared), y=data.target.name)
        if data.target.log:
            message = _(
                "A prediction of '{y}' typically misses by a factor of about {factor} (this is "
                "exp(σ)). It is a middle value, and the mean of '{y}' is somewhat higher."
            )
            digits = 3 - math.floor(math.log10(np.clip(fit.sigma, 1e-6, 1)))
            yield message.format(y=y, factor=rounded(math.exp(min(fit.sigma, 700)), digits - 1))
        else:
            message = _("A prediction of '{y}' typically misses by about {sigma} (this is σ).")
            yield message.format(y=y, sigma=rounded(0 if fit._is_perfect else fit.sigma, 3))
    yield _("All this shows what goes together. It does not show what causes what.")
