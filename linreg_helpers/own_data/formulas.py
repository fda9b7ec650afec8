"""Read "log(price)", "age^2" and "area*district". They are parsed, and never run as Python."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from difflib import get_close_matches
from itertools import combinations

from linreg_helpers.fit.wording import as_typed, listed
from linreg_helpers.language import _

TIMES = re.compile(r"(?<!\*)\*(?!\*)|×")
POWER = re.compile(r"(.+?)(?:\^|\*\*) *(-?\d{1,2}(?:\.\d+)?)", re.DOTALL)
LOG = re.compile(r"(?:log|ln) *\((.+)\)", re.DOTALL | re.IGNORECASE)
MOST_FACTORS, LONGEST = 4, 1000


@dataclass(frozen=True, order=True)
class Factor:
    """A column, or its natural log, raised to a power."""

    column: str
    log: bool = False
    power: float = 1.0

    @property
    def name(self) -> str:
        base = f"log({self.column})" if self.log else self.column
        return base if self.power == 1 else f"{base}^{as_typed(self.power)}"


Term = tuple[Factor, ...]  # multiplied together


def name_of(term: Term) -> str:
    return "*".join(factor.name for factor in term)


def parse(text: object, names: Collection[str]) -> Term:
    """A real column's name wins, even if it looks like a formula."""
    text = str(text)
    if term := _product(text, names, MOST_FACTORS if len(text) < LONGEST else 0):
        return term
    # Blame the first piece that is no column, unless the whole is more like a name.
    pieces = [
        re.sub(r"^(?:log|ln) *\((.*)\)$", r"\1", _base(p)) for p in TIMES.split(text[:LONGEST])
    ]
    name = next((piece for piece in pieces if piece not in names), text[:LONGEST])
    folded = {known.casefold(): known for known in names}
    starts = [known for known in folded if name and known.startswith(name.casefold())]
    near = get_close_matches(name.casefold(), folded, 1) or starts
    if near and (near[0] not in name.casefold() or near[0] == name.casefold()):
        message = _("There is no column '{name}'. Did you mean '{near}'?")
        raise ValueError(message.format(name=name, near=folded[near[0]]))
    message = _(
        "There is no column '{name}'. The columns are {names}. You may also write log(a), a^2 "
        "or a*b for any columns a and b."
    )
    raise ValueError(message.format(name=name[:100], names=listed(names)))


def with_parts(terms: list[Term]) -> list[Term]:
    """Each term once, with the parts of a product before it: a*b brings in a and b."""
    found: dict[Term, Term] = {}
    for term in terms:
        for size in range(1, len(term) + 1):
            for part in combinations(term, size):
                found.setdefault(tuple(sorted(part)), part)
    return list(found.values())


def _product(text: str, names: Collection[str], most: int) -> Term:
    if text in names:
        return (Factor(text),)
    if most and (factor := _factor(text, names)):
        return (factor,)
    for sign in TIMES.finditer(text if most > 1 else ""):
        if (left := _factor(text[: sign.start()], names)) and (
            right := _product(text[sign.end() :], names, most - 1)
        ):
            same = [f for f in right if (f.column, f.log) == (left.column, left.log)]
            left = replace(left, power=left.power + sum(f.power for f in same))  # a*a is a^2
            return (left, *(f for f in right if f not in same))
    return ()


def _factor(text: str, names: Collection[str]) -> Factor | None:
    if (text := text.strip()) in names:
        return Factor(text)
    base, power = _base(text), POWER.fullmatch(_with_caret(text))
    exponent = float(power[2]) if power else 1.0
    if base in names:
        return Factor(base, False, exponent)
    inside = LOG.fullmatch(base)
    return (
        Factor(inside[1].strip(), True, exponent) if inside and inside[1].strip() in names else None
    )


def _base(text: str) -> str:
    """What is raised to a power, or the whole if nothing is."""
    power = POWER.fullmatch(_with_caret(text.strip()))
    return (power[1] if power else text).strip()


def _with_caret(text: str) -> str:
    return re.sub("[²³]$", lambda sign: "^2" if sign[0] == "²" else "^3", text)
