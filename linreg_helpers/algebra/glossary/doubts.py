"""Which letters may hide a formula: under a derivative, inside expect, or on one side of a step."""

from collections.abc import Iterator

from linreg_helpers.algebra.glossary import conventions as usual
from linreg_helpers.algebra.glossary import questions
from linreg_helpers.algebra.glossary.meanings import Glossary, at_any_point
from linreg_helpers.algebra.glossary.survey import letters_in
from linreg_helpers.algebra.limits import Unclear
from linreg_helpers.algebra.notation.declarations import Key, key
from linreg_helpers.algebra.notation.names import spelling
from linreg_helpers.algebra.tree import SCALAR, Node, Shape, name


def moves_with(glossary: Glossary, used: Key, variable: str, terms: list[set[Key]]) -> bool:
    """Whether an unknown under a derivative might hide a formula with the variable in it.

    `terms` has the unknowns in each term of what is differentiated.
    """
    survey, spelt, moved = glossary.survey, spelling(used[0]), spelling(variable)
    if used[0] == variable or spelt.letter == "const" or glossary.passage.declares(used):
        return False
    with_variable = [term for term in terms if any(text == variable for text, _count in term)]
    alone = {key(part.args[0].bare) for part in survey.find("diff")}  # the y of dy/dx
    in_sight = bool(with_variable) and used not in alone
    if spelt.letter == moved.letter and spelt.accent == "bar":
        return True
    both_coefficients = {spelt.letter, moved.letter} <= usual.COEFFICIENTS | {"alpha", "a"}
    both_coefficients &= not (used[1] and spelt.letter == "a")
    if both_coefficients or spelt.letter == moved.letter or are_partners(used[0], variable):
        return not in_sight and not are_partners(used[0], variable)
    if used[0].endswith("[]") or glossary.meaning(used).shape[1] != "1":
        return not in_sight and spelt.letter not in ("X", "Phi")
    # A sum of squares does not change with the spread, or with the β of Bishop's log β.
    logged = Node("log", (name(variable),)) in survey.find("log")
    logged &= variable not in ("w", "b", "theta")
    squares = spelt.letter in usual.SUMS_OF_SQUARES | {"S", "Q", "e", "r"} or spelt.accent
    if (moved.letter in usual.SPREADS or logged) and in_sight and squares:
        return False
    capital = spelt.is_capital and spelt.letter not in ("X", "Y", "N")
    if capital or spelt.letter in usual.RESULTS or spelt.accent in ("hat", "tilde"):
        return True
    predicts = spelt.letter in usual.PREDICTIONS or used == ("a", 1)
    if predicts and moved.letter in usual.COEFFICIENTS:  # the h of (h − y)² + λθ²
        return not any(used in term for term in with_variable)
    return not in_sight and not _is_plainly_fixed(spelt.letter, moved.letter, terms)


def _is_plainly_fixed(letter: str, moved: str, terms: list[set[Key]]) -> bool:
    """Why differentiate by a letter that is not in sight? Little else can be held still then."""
    if moved in ("x", "z", "t", "a", "u"):  # an input, on which σ and a may depend
        return letter in usual.CONSTANTS - {"mu", "pi", "s", "sigma", "a" * (moved != "x")}
    has_target = any(spelling(text).letter == "t" for term in terms for text, _count in term)
    data = {"x", "X", "Y", "t"} | (set() if has_target else {"y"})  # beside t, y is a prediction
    return letter in usual.CONSTANTS - {"mu", "pi"} | data


def function_moves_with(
    glossary: Glossary, text: str, variable: str, is_given: bool, terms: list[set[Key]]
) -> bool:
    """Whether an unknown function might move with a letter that it is not given, as h_θ does."""
    spelt = spelling(text)
    if spelling(variable).letter in spelt.label.split(","):
        return True
    is_fixed = (
        is_given or spelt.letter in ("phi", "factorial") or glossary.passage.declares((text, 0))
    )
    like = spelt.letter if spelt.letter in usual.SUMS_OF_SQUARES else "f"
    return not is_fixed and moves_with(glossary, (like, 0), variable, terms)


def are_partners(one: str, other: str) -> bool:
    """Whether these are two unknowns of one model, like w and b, or β₀ and β₁."""
    first, second = spelling(one), spelling(other)
    numbered = first[:2] == second[:2] and first.label.isdigit() and second.label.isdigit()
    return {one, other} in usual.PAIRS or (numbered and first.letter in usual.COEFFICIENTS)


def held_beside(glossary: Glossary, variable: str, body: Node) -> set[Key]:
    """The defined names that ∂/∂variable does not look inside.

    ∂E/∂w holds b still even if b has a formula, and holds y still even if y came from a line.
    """
    typed, held = set(map(key, body.find("name"))), set()
    for used, definition in glossary.passage.definitions.items():
        if definition.parameters or used[0] == variable or used == key(body.bare):
            continue
        is_data = used[0] == "y" and "epsilon" in letters_in(definition.body)
        is_data = is_data and spelling(variable).letter in usual.COEFFICIENTS
        if is_data or (are_partners(used[0], variable) and used not in typed):
            held.add(used)
    return held


def may_hold(glossary: Glossary, used: Key, variable: str) -> bool:
    """Whether a name that one derivative keeps whole can stand still for another."""
    definition = glossary.meaning(used).definition
    moves = definition and variable in glossary.survey.behind(definition.body).texts
    return not moves or are_partners(used[0], variable) or used[0] == "y"


def is_noisy(glossary: Glossary, used: Key) -> bool:
    """Whether an unknown inside expect(…) might depend on the noise."""
    spelt = spelling(used[0])
    if glossary.passage.declares(used) or used[0].endswith("[]"):
        return False
    for line in glossary.passage.lines:  # a = epsilon[i] makes a noisy too
        sides = line.args if line.kind == "equals" and not line.find("expect") else ()
        if any(key(side) == used for side in sides) and "epsilon" in letters_in(line):
            return True
    greek = any(spelling(text).letter == "beta" for text in glossary.survey.texts)
    if spelt.accent == "hat" or (spelt.letter == "b" and (greek or spelt.label)):  # an estimate
        return True
    is_design = spelt.letter in usual.DESIGN or glossary.meaning(used).shape[1] != "1"
    return not (spelt.letter in usual.CONSTANTS or (is_design and _has_noise(glossary)))


def _has_noise(glossary: Glossary) -> bool:
    return any(
        spelling(text).letter == "epsilon" or glossary.passage.said((text, count)).trait == "noise"
        for text, count in glossary.survey.settings
    )


def about_a_step(
    glossary: Glossary, first: set[Key], second: set[Key], told: set[Key], shape: Shape
) -> Iterator[Unclear]:
    """Questions about a step as a whole, given the unknowns in its two lines, and their shape."""
    survey = glossary.survey
    if survey.find("expect") and (survey.uses("sigma", 1) or not _has_noise(glossary)):
        yield questions.noise()
    for own, other in ((second, first), (first, second)):
        for used in sorted(own - other - told):
            if _may_be_a_name_for(glossary, used, other - own, alone=not other):
                place = survey.first_use[used].place if used in survey.first_use else None
                twin = not used[1] and survey.uses(used[0], 1)
                is_a_line = name(used[0]) in glossary.passage.lines
                shown = at_any_point(used).but(place=place, shape=shape if is_a_line else SCALAR)
                yield questions.index(used[0]) if twin else questions.formula(shown)


def _may_be_a_name_for(glossary: Glossary, used: Key, others: set[Key], alone: bool) -> bool:
    """Whether a letter in one line only may stand for a formula in the letters of the other."""
    if glossary.passage.declares(used) or "[" in used[0] or used[0] in glossary.survey.variables:
        return False
    if others and name(used[0]) in glossary.passage.lines:  # from y to mx + c
        return True
    spelt = spelling(used[0])
    numbered = spelt.label.isdigit() or not spelt.label
    free = usual.COEFFICIENTS | {"x", "y", "X", "Y"} | (set() if used[1] else usual.ANONYMOUS)
    if spelt.letter in free and numbered and not spelt.accent:
        return False
    notable = used[1] or spelt.accent or spelt.is_capital
    return bool(others or spelt.is_word or (notable and (alone or not numbered)))
