"""Writing out a derivative: through definitions, by one entry, or by a whole column."""

import re
from dataclasses import replace
from functools import partial, reduce
from typing import TYPE_CHECKING

from linreg_helpers.algebra.expanding import operations
from linreg_helpers.algebra.expanding.lines import Scope
from linreg_helpers.algebra.expanding.operations import make
from linreg_helpers.algebra.glossary import conventions as usual
from linreg_helpers.algebra.glossary import doubts, questions
from linreg_helpers.algebra.limits import Unclear
from linreg_helpers.algebra.notation.declarations import Key, key
from linreg_helpers.algebra.notation.names import spelling
from linreg_helpers.algebra.tree import ONE, SCALAR, ZERO, Node, name, terms
from linreg_helpers.language import _

if TYPE_CHECKING:
    from linreg_helpers.algebra.expanding.writer import Writer


def derivative(writer: "Writer", node: Node, scope: Scope) -> Node:
    """Defined names that must not move are held as unknowns, and get their values back after."""
    (body, *variables), glossary = node.args, writer.glossary
    writer.write(body, replace(scope, sloped=True))  # for its provisos
    names = list(map(_one_name, variables))
    parameters = {(given.parameter, 0) for given in scope.arguments}
    own = {
        used
        for used in map(key, names)
        if used in parameters or used in glossary.passage.definitions or "_bar" in used[0]
    }
    partners = {used for each in names for used in doubts.held_beside(glossary, each.text, body)}
    for held in (own | partners, own):
        mark = next(writer.fresh) + 1
        writer.outside[mark], writer.released[mark] = scope, {}
        added = tuple((used, mark) for used in sorted(held) if used not in dict(scope.held))
        inner = replace(scope, held=(*scope.held, *added, (("", 0), mark)))
        result = writer.write(body, inner)
        if not partners or {text for text, _count in _letters(result)} & {n.text for n in names}:
            break  # otherwise, all that moves is inside the partners
    for at, variable in enumerate(variables):
        result = _slope(writer, result, variable, inner, second=bool(at or body.find("diff")))
    return result.swapped(writer.released[mark])


def _one_name(variable: Node) -> Node:
    found = set(variable.find("name"))
    if len(found) != 1 or variable.find("sum", "prod", "call", "diff"):
        raise _not_one_unknown(variable)
    return found.pop()


def _not_one_unknown(variable: Node) -> Unclear:
    return Unclear(_("Differentiate with respect to one unknown, such as w or b."), variable.place)


def _letters(formula: Node) -> set[Key]:
    """The unknowns in a formula. One that is being held has a ° and a number after its name."""
    return {(part.text.partition("°")[0], len(part.args)) for part in formula.find("name")}


def _slope(writer: "Writer", formula: Node, variable: Node, scope: Scope, second: bool) -> Node:
    typed, turned = _one_name(variable), variable.bare.kind == "transpose"
    value, letters = writer.write(typed, scope), _letters(formula)
    unknown, change = writer.entries.get(value, (value, ONE))
    every_point = not typed.args and (typed.text, 1) in letters
    is_part = unknown is not value
    if unknown.kind != "name" or every_point or (is_part and value.shape != SCALAR):
        raise _not_one_unknown(typed)
    # A gradient is the slope along each unit column or matrix in turn, times that one.
    counters = [writer.counter(size) for size in value.shape if size != "1"]
    if units := [make("unit", k) for k in counters]:
        turned_units = (make("transpose", unit) for unit in units[value.shape[0] != "1" :])
        change = operations.product(*units[: value.shape[0] != "1"], *turned_units)
    direct = operations.moving(unknown, change)
    places = sorted({*value.counters, *counters}, key=repr)
    in_terms = [_letters(term) for _sign, term in terms(formula)]

    def moves(part: Node) -> Node:
        if part.kind == "name" and key(part) == key(unknown):
            return direct(part)
        return _other_slope(writer, part, typed, places, in_terms)

    result = operations.slope(formula, moves)
    if variable.bare.kind not in ("name", "transpose"):  # ∂/∂σ² is ∂/∂σ, divided by 2σ
        speed, mark = operations.slope(writer.write(variable, scope), direct), scope.held[-1][1]
        released = speed.swapped(writer.released[mark])
        writer.need("nonzero", Node("diff", (variable, typed)), released, writer.outside[mark])
        return writer.apply("div", [result, speed])
    if not counters:
        return result
    if formula.shape != SCALAR and not value.is_column:
        raise _not_one_unknown(typed)
    if formula.shape[0] == "1":
        result = writer.apply("mul", [make("transpose", change) if turned else change, result])
    else:
        result = writer.apply("mul", [result, make("transpose", change)])
        writer.line.questions += [questions.layout()] * (not turned and not second)
    return reduce(partial(make, "sum"), counters, result)


def _other_slope(
    writer: "Writer", part: Node, variable: Node, places: list[Node], in_terms: list[set[Key]]
) -> Node:
    """How another unknown moves: not at all or, if it may hide a formula, by an unknown amount."""
    glossary, (text, _mark, held) = writer.glossary, part.text.partition("°")
    used, stem = (text, len(part.args)), re.split("[/′]", text.lstrip("∂"))[0]
    if held and not doubts.may_hold(glossary, used, variable.text):
        raise _not_one_unknown(variable)
    if part.kind == "call":
        is_given = any(text == variable.text for text, _count in _letters(part))
        hidden = doubts.function_moves_with(glossary, stem, variable.text, is_given, in_terms)
    else:
        hidden = not held and doubts.moves_with(glossary, used, variable.text, in_terms)
    if hidden or (text[0] == "∂" and part.kind == "name"):
        question = questions.slope(part.but(text=stem), variable)
        if part.shape != SCALAR:
            raise question
        writer.line.questions[:0] = [question] * (part.kind == "name")
        label = f"∂{text.replace('′', '‴')}/∂{variable.text}"
        return Node(part.kind, (*part.args, *places), label)
    is_data = spelling(text).letter in usual.OBSERVED and bool(part.args or part.shape != SCALAR)
    if not (is_data or text in glossary.survey.variables or text.endswith("[]")):
        writer.line.notes.append(("still", name(text)))
    return ZERO
