"""Other ways in which a passage may have been meant, each with the question that it raises.

A rival reading never proves a step. But a step is refuted only if it fails in all of them too.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import permutations

from linreg_helpers.algebra.glossary import conventions as usual
from linreg_helpers.algebra.glossary import formulas, questions
from linreg_helpers.algebra.glossary.formulas import COUNT
from linreg_helpers.algebra.glossary.meanings import Glossary
from linreg_helpers.algebra.glossary.survey import Survey
from linreg_helpers.algebra.limits import Unclear
from linreg_helpers.algebra.notation.cursor import how_far
from linreg_helpers.algebra.notation.declarations import Declared, Definition, Key, Passage, key
from linreg_helpers.algebra.notation.names import spelling
from linreg_helpers.algebra.tree import ONE, Node, factors, name, number, whole_value
from linreg_helpers.language import _

Rival = tuple[Passage, Unclear]


def rivals(glossary: Glossary, is_set: bool) -> Iterator[Rival]:
    """In an exercise that `is_set`, w and b are whatever the question says, and not the fit."""
    likely = _guesses(glossary, formulas.likely(glossary))
    yield from _with_formulas(glossary, likely)
    for fitted in () if is_set else _fitted(glossary):
        yield from _with_formulas(glossary, likely | _guesses(glossary, fitted))
    yield from _with_few_points(glossary)
    for reread, doubt in _notations(glossary.survey):
        other = glossary.passage.mapped(partial(Node.rebuilt, change=reread))
        if other != glossary.passage:
            yield other, Unclear(doubt)


# Names that may have a formula


def _guesses(glossary: Glossary, found: dict[Key, Definition]) -> dict[Key, Definition]:
    moving = {spelling(text).letter for text in glossary.survey.variables}
    return {
        used: definition
        for used, definition in found.items()
        if spelling(used[0]).letter not in moving and used[0] not in glossary.solutions
    }


def _fitted(glossary: Glossary) -> Iterator[dict[Key, Definition]]:
    """Whoever says that Σ(y − a − bx) is 0 most likely speaks of the fitted line."""
    survey, passage = glossary.survey, glossary.passage
    if survey.find("expect") or not any(line.is_zero for line in passage.lines):
        return
    bare = (used for used in survey.settings if not (used[1] or passage.explains(used)))
    free = [used[0] for used in bare if glossary.meaning(used).role == "unknown"]
    letters = usual.COEFFICIENTS if glossary.matrices else usual.FITTED
    free = [text for text in free if spelling(text).letter in letters]
    free = ["w", "b"] if {"w", "b"} <= {*free} else free[:3]
    answers = formulas.fitted(glossary)
    for unknowns in permutations([*free, ""] if len(free) == 1 else free, len(answers)):
        pairs = zip(unknowns, answers, strict=True)
        yield {(text, 0): Definition(name(text), body, True) for text, body in pairs if text}


def _with_formulas(glossary: Glossary, guesses: dict[Key, Definition]) -> Iterator[Rival]:
    survey, passage = glossary.survey, glossary.passage
    guessed = passage.defining(guesses)
    asked = [
        questions.count(each.name.text)
        if each.body == COUNT
        else questions.formula(each.name.but(place=None), each.body)
        for each in Survey(guessed).definitions_used
        if key(each.name) in guesses and each.name.text in survey.texts
    ]
    symmetric = [used for used in survey.settings if _may_be_symmetric(used, passage.said(used))]
    declared = {used: passage.said(used) | Declared(frozenset(["symmetric"])) for used in symmetric}
    asked += [questions.symmetric(text) for text, _count in symmetric]
    if asked:
        yield replace(guessed, declared=passage.declared | declared), asked[0]


def _may_be_symmetric(used: Key, said: Declared) -> bool:
    square = said.role == "square" or bool(said.shape and said.shape[0] == said.shape[1])
    is_open = not said.trait and "any" not in said.words and not used[1]
    return square and is_open and spelling(used[0]).letter in usual.OFTEN_SYMMETRIC


def _with_few_points(glossary: Glossary) -> Iterator[Rival]:
    """Beside x₁ + x₂ + x₃, a sum may run over just those three."""
    passage, points = glossary.passage, set()
    for part in glossary.survey.find("name"):
        alias = glossary.meaning(key(part)).definition
        points |= {whole_value(index) for index in (alias.body if alias else part).args}
    last = max(filter(None, points), default=0)
    letters = {"m", *glossary.counts.letters}
    is_open = not any(passage.explains((letter, 0)) for letter in letters)
    if is_open and 1 < last <= len(points - {None, 0}) + 1:
        counts = {(letter, 0): Definition(name(letter), number(last)) for letter in letters}
        yield passage.defining(counts), questions.points(last)


# Notation that other books, or hasty typing, use in another way


def _notations(survey: Survey) -> Iterator[tuple[Callable[[Node], Node], str]]:
    which = _("Which log is this? Write ln for the natural log, or log10 or log2 for the others.")
    for base in () if survey.find("exp", "diff") else (10, 2):
        yield partial(_to_the_base, base), which
    yield (
        _by_one_less,
        _("Here var and cov divide by the count itself. To divide by one less, write the sum out."),
    )
    yield _as_a_power, _("Is the number after the bracket a power? Write ^ or * before it.")
    yield _as_times, _("Is this x a times sign? Write * or × for that.")
    first = survey.passage.lines[0]  # in the second, Σy − b is the usual slip for Σ(y − b)
    yield lambda node: _over_every_term(node) if node is first else node, how_far()


def _to_the_base(base: int, node: Node) -> Node:
    is_open = node.kind == "log" and not node.look
    return Node("div", (node, Node("log", (number(base),)))) if is_open else node


def _by_one_less(node: Node) -> Node:
    if node.kind not in ("var", "cov"):
        return node
    return Node("mul", (node, Node("div", (COUNT, Node("sub", (COUNT, ONE))))))


def _as_a_power(node: Node) -> Node:
    """Text that is copied from a page loses its raised figures, as in (y − b)2."""
    if node.kind != "mul" or node.look or node.args[1].kind != "number":
        return node
    *before, last = factors(node.args[0])
    raised = Node("pow", (last, node.args[1]))
    return Node("mul", (node.args[0].args[0], raised)) if before else raised


def _as_times(node: Node) -> Node:
    """2 x (3 + 4) and 3x4."""
    if node.kind != "mul" or node.look:
        return node
    left, right = node.args
    is_apart = right.kind in ("number", "group") and name("x") not in right.parts
    if is_apart and left.kind == "mul" and not left.look and left.args[1] == name("x"):
        return node.but(args=(left.args[0], right))
    letter, _accent, label = spelling(right.text)
    return node.but(args=(left, number(int(label)))) if letter == "x" and label.isdigit() else node


def _over_every_term(line: Node) -> Node:
    """Σyᵢ − ȳ as Σ(yᵢ − ȳ)."""
    if line.kind == "equals":
        return line.but(args=tuple(map(_over_every_term, line.args)))
    if line.kind not in ("add", "sub") or line.args[1].find("sum"):
        return line
    first = _over_every_term(line.args[0])
    if first.look != "Σ":
        return line
    return first.but(args=(line.but(args=(first.args[0], line.args[1])), *first.args[1:]))
