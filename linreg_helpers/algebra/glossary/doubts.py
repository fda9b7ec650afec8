"""Which letters may hide a formula: under a derivative, inside expect, or on one side of a step."""

from dataclasses import replace

from linreg_helpers.algebra.glossary import conventions as usual
from linreg_helpers.algebra.glossary import questions
from linreg_helpers.algebra.glossary.meanings import Glossary, I, J
from linreg_helpers.algebra.glossary.survey import is_plain, letters_in
from linreg_helpers.algebra.notation.declarations import Key, key
from linreg_helpers.algebra.notation.names import spelling
from linreg_helpers.algebra.tree import (
    ONE,
    Node,
    name,
)


def moves_with(glossary: Glossary, used: Key, variable: Node, body: set[Key]) -> bool:
    """Whether an unknown under a derivative might hide a formula with the variable in it."""
    survey, spelt, moved = glossary.survey, spelling(used[0]), spelling(variable.text)
    letter = spelt.letter
    if used[0] == variable.text or letter == "const" or _is_declared(glossary, used):
        return False
    alone = {key(part.args[0].bare) for part in survey.find("diff")}  # the y of dy/dx
    in_sight = used not in alone and any(text == variable.text for text, _count in body)
    if letter == moved.letter and spelt.accent == "bar":
        return True
    if {letter, moved.letter} <= usual.COEFFICIENTS | {"alpha", "a"}:
        one_model = _are_partners(used[0], variable.text) or {letter, moved.letter} == {"w", "b"}
        return not in_sight and not one_model
    if letter == moved.letter and not (spelt.label.isdigit() and moved.label.isdigit()):
        return not in_sight
    # A sum of squares does not change with the spread, or with the β of Bishop's log β.
    logged = moved.letter not in ("w", "b", "theta") and Node("log", (variable,)) in survey.parts
    squares = letter in usual.SUMS_OF_SQUARES | {"S", "Q", "e", "r"} or spelt.accent
    if (moved.letter in usual.SPREADS or logged) and in_sight and squares:
        return False
    if used[0].endswith("[]") or glossary.meaning(used).shape[1] != "1":
        return not in_sight and letter not in ("X", "Phi")
    capital = spelt.is_capital and letter not in ("X", "Y", "N")
    if capital or letter in usual.RESULTS or spelt.accent in ("hat", "tilde"):
        return True
    # Why differentiate by a letter that is not there? Only what is plainly fixed is held still.
    fixed = usual.CONSTANTS - {"mu", "pi", *["eta"] * used[1]}
    if moved.letter in ("x", "z", "t", "a", "u"):
        fixed -= {"s", "sigma", *["a"] * (moved.letter != "x")}
    else:  # y is a prediction where t is the target
        fixed |= usual.DATA - {"y" for text, _count in body if spelling(text).letter == "t"} | {"t"}
    return not in_sight and letter not in fixed


def _is_declared(glossary: Glossary, used: Key) -> bool:
    return bool({used, (used[0], 0)} & glossary.passage.declared.keys())


def function_moves_with(
    glossary: Glossary, text: str, variable: Node, given: set[str], body: set[Key]
) -> bool:
    """Whether an unknown function might move with a letter that it is not given, as h_θ does."""
    spelt, moved = spelling(text), spelling(variable.text).letter
    if moved in spelt.label.split(","):
        return True
    if variable.text in given or any(told == text for told, _count in glossary.passage.declared):
        return False
    is_basis = spelt.letter in ("phi", "psi", "factorial", "choose")
    return not is_basis and moves_with(
        glossary,
        (spelt.letter if spelt.letter in usual.SUMS_OF_SQUARES else "f", 0),
        variable,
        body,
    )


def is_noisy(glossary: Glossary, used: Key) -> bool:
    """Whether an unknown inside expect(…) might depend on the noise."""
    spelt = spelling(used[0])
    if _is_declared(glossary, used) or used[0].endswith("[]"):
        return False
    if not _has_noise(glossary) and spelt.letter not in usual.CONSTANTS:
        return True  # something must be random, and it is not epsilon
    for line in glossary.passage.lines:  # a = epsilon[i] makes a noisy too
        sides = line.args if line.kind == "equals" and not line.find("expect") else ()
        if any(key(side) == used for side in sides) and "epsilon" in letters_in(line):
            return True
    if glossary.meaning(used).shape[1] != "1":
        return False
    hidden = spelt.is_word or spelt.accent == "hat" or spelt.is_capital and spelt.letter != "N"
    return spelt.letter in usual.NOISY or hidden


def _has_noise(glossary: Glossary) -> bool:
    return any(glossary.meaning(used).trait == "noise" for used in glossary.survey.settings)


def about_a_step(
    glossary: Glossary, first: set[Key], second: set[Key], told: set[Key]
) -> list[str]:
    """Questions about a step as a whole, given the unknowns in each of its two lines."""
    survey, found = glossary.survey, []
    for own, other in ((second, first), (first, second)):
        for used in sorted(own - other - told):
            if _may_be_a_name_for(glossary, used, other - own, alone=not other):
                typed = survey.first_use.get(used) or name(used[0])
                shown = replace(typed, args=(I, J)[: used[1]])
                twin = not used[1] and survey.uses(used[0], 1)
                found.append(questions.index(used[0]) if twin else questions.formula(shown))
    found += [questions.reach(part) for part in survey.parts if part.trait == "loose"]
    for body in (part.args[0].bare for part in survey.find("sum") if is_plain(part)):
        inside = body.args[0] if body.kind in ("pow", "abs") else None  # Σw² is usually a penalty
        if (
            inside
            and inside.text in ("w", "theta", "beta")
            and not _is_declared(glossary, key(inside))
        ):
            found += [questions.column(inside.text)] * (glossary.rung(key(inside)) == "number")
    fewer = any(part.args[1] == ONE and part.args[0].text in "mnN" for part in survey.find("sub"))
    if survey.find("var", "cov") and fewer:
        found.append(questions.divisor())
    if survey.find("expect") and (survey.uses("sigma", 1) or not _has_noise(glossary)):
        found.insert(0, questions.noise())
    return found


def _may_be_a_name_for(glossary: Glossary, used: Key, others: set[Key], alone: bool) -> bool:
    """Whether a letter in one line only may stand for a formula in the letters of the other."""
    spelt = spelling(used[0])
    numbered = spelt.label.isdigit() or not spelt.label
    usually_free = (
        usual.COEFFICIENTS | {"x", "y", "X", "Y"} | (set() if used[1] else usual.ANONYMOUS)
    )
    if spelt.letter in usually_free and numbered and not spelt.accent:
        return False
    if (
        _is_declared(glossary, used)
        or "[" in used[0]
        or used in map(key, glossary.survey.variables)
    ):
        return False
    notable = used[1] or spelt.accent or spelt.is_capital
    return bool(others or spelt.is_word or (notable and (alone or not numbered)))


def hides_a_formula(glossary: Glossary, used: Key) -> bool:
    """Whether a name must be kept whole in order to differentiate by it."""
    return glossary.meaning(used).role == "defined" or spelling(used[0]).accent == "bar"


def held_beside(glossary: Glossary, variable: Node, body: Node) -> set[Key]:
    """The defined names that ∂/∂variable does not look inside.

    ∂E/∂w holds b still even if b has a formula, and holds y still even if y came from a line.
    """
    typed = set(map(key, body.find("name")))
    return {
        used
        for used, definition in glossary.passage.definitions.items()
        if not definition.parameters and used != key(variable) and used != key(body.bare)
        if (_are_partners(used[0], variable.text) and used not in typed)
        or (
            used[0] == "y"
            and "epsilon" in letters_in(definition.body)
            and spelling(variable.text).letter in usual.COEFFICIENTS
        )
    }


def _are_partners(one: str, other: str) -> bool:
    first, second = spelling(one), spelling(other)
    numbered = first.letter == second.letter and first.label.isdigit() and second.label.isdigit()
    return {one, other} == {"w", "b"} or (
        numbered and first[:2] == second[:2] and first.letter in usual.COEFFICIENTS
    )


def may_hold(glossary: Glossary, used: Key, variable: Node) -> bool:
    """Whether a name that one derivative keeps whole can stand still for another."""
    definition = glossary.meaning(used).definition
    inside = glossary.survey.behind(definition.body).settings if definition else {}
    moves = any(text == variable.text for text, _count in inside)
    return not moves or _are_partners(used[0], variable.text) or used[0] == "y"
