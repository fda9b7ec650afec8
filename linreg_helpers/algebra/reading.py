"""Several lines and their `where`, read together, since each bears on how the others are read."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from linreg_helpers.algebra.glossary.meanings import Glossary
from linreg_helpers.algebra.glossary.roles import functions_among, is_about_data
from linreg_helpers.algebra.limits import TooBig, Unclear, time_limit
from linreg_helpers.algebra.notation import declarations
from linreg_helpers.algebra.notation.cursor import how_far
from linreg_helpers.algebra.notation.declarations import Passage, Where, key
from linreg_helpers.algebra.notation.grammar import Notation
from linreg_helpers.algebra.notation.names import INDEX_LETTERS, spelling
from linreg_helpers.algebra.notation.parsing import parse
from linreg_helpers.algebra.notation.typesetting import latex
from linreg_helpers.algebra.tree import OVER_POINTS, Node, counter, factors, name, terms
from linreg_helpers.language import _

MAX_LINES, MAX_CHARACTERS = 40, 20_000
THEREFORE = re.compile(
    r"^(=>|[⇒→⟹∴&]|\\(implies|Rightarrow|therefore)\b|所以|因此|于是"
    r"|((?i:and|so|then|thus|hence|therefore)\b[,:]? *)+)[，：]?\s*"
)


def typeset(text: str, where: Where = ()) -> str:
    """Typed maths as LaTeX, just as the checker reads it. This is quick, and needs no SymPy.

    >>> print(typeset("2(y_i - w x_i)"))
    2 (y_{i} - w x_{i})
    """
    found = rows(text)
    with time_limit(1.5):
        lines = read([maths.removeprefix("=") for maths, _reason in found], where).lines
    shown = [
        "= " * row[0].startswith("=") + latex(line) for row, line in zip(found, lines, strict=True)
    ]
    if len(shown) == 1:
        return shown[0]
    return r"\begin{aligned} &" + r" \\ &".join(shown) + r"\end{aligned}"


def rows(text: str) -> list[tuple[str, str]]:
    """Each line of maths, with the reason after its #. Arrows, "so" and "..." are dropped."""
    text = declarations.as_text(text)
    found: list[tuple[str, str]] = []
    for row in text[: MAX_CHARACTERS + 1].splitlines():
        maths, _mark, reason = (part.strip() for part in row.partition("#"))
        maths = THEREFORE.sub("", maths)
        if maths not in ("", "..."):
            found.append((maths, reason))
        elif reason and found:
            found[-1] = (found[-1][0], f"{found[-1][1]} {reason}".strip())
    if len(found) > MAX_LINES or len(text) > MAX_CHARACTERS:
        raise TooBig
    if not found:
        raise Unclear(_("There is nothing to check yet. Write one line of maths on each line."))
    return found


def sides(line: str, where: Where = ()) -> list[str]:
    """The texts between a line's = signs. The = of a sum's limits is not one of them."""
    text = " ".join(declarations.as_text(line).split())
    tree = parse(text, Notation(declarations.own_words(declarations.statements(where))))
    cuts = [int(column) for column in tree.look.split()] if tree.kind == "equals" else []
    first, *rest = (text[a:b] for a, b in zip([0, *cuts], [*cuts, len(text)], strict=True))
    return [first.strip(), *(re.sub(r"^(:?=+|←|\\[a-z]+)", "", side).strip() for side in rest)]


def read(texts: Sequence[str], where: Where = ()) -> Passage:
    """The lines as trees, in which every sum has its counter and every name its indices.

    A first draft shows which letters are indices, and which names are functions.
    """
    texts, said = [declarations.as_text(text) for text in texts], declarations.statements(where)
    notation = Notation(declarations.own_words(said))
    draft = declarations.parsed(texts, said, notation)
    if _opens_with_a_definition(draft, texts[0], notation):
        return replace(read(texts, [*said, texts[0]]), opens_with_a_definition=True)
    notation = replace(notation, indices=_indices_in(draft), functions=functions_among(draft))
    passage = _with_implied_indices(declarations.parsed(texts, said, notation))
    passage = _with_facts(passage.mapped(_with_counters))
    for tree in passage.trees:
        _check_counters(tree, notation.indices)
    return passage.mapped(Glossary(passage).as_read)


def _opens_with_a_definition(draft: Passage, first: str, notation: Notation) -> bool:
    """L = (w − 3)² is no equation to solve, if dL/dw, expect(L) or L(2) comes after it."""
    found = declarations.definition(first, notation) if draft.lines[0].kind == "equals" else None
    if not found or key(found.name) in draft.definitions or found.name in found.body.parts:
        return False
    later = (part for line in draft.lines[1:] for part in line.find("diff", "expect", "call"))
    acted_on = (part.args[0] for part in later if part != found.left)
    return any(inner.text == found.name.text for each in acted_on for inner in each.find("name"))


def _indices_in(draft: Passage) -> frozenset[str]:
    """The t of w_{t+1} and the n of S_n/n are labels, not indices, if no sum counts with them."""
    names = [part for tree in draft.trees for part in tree.find("name")]
    names += [definition.name for definition in draft.definitions.values()]
    numbers = {part.text for part in names if not part.args}
    shifted = {letter for part in names for letter in re.findall("(.)[-+]", part.text)}
    sums = (part for tree in draft.trees for part in _with_counters(tree).find(*OVER_POINTS))
    return INDEX_LETTERS - numbers - shifted | {"i", "j"} | {part.text for part in sums}


def _with_counters(node: Node, bound: frozenset[str] = frozenset()) -> Node:
    """A sum with no limits counts with whichever index is in it."""
    if not node.find(*OVER_POINTS):
        return node
    if node.kind in OVER_POINTS and node.text:
        body = node.args[0].swapped({name(node.text): counter(node.text)})
        node = node.but(args=(body, *node.args[1:]))
    elif node.kind in OVER_POINTS:
        inside = (_with_counters(arg, bound | {"i"}) for arg in node.args)
        letters = {index.text for arg in inside for index in arg.counters}
        own = letters - bound or letters & {"i"} or letters or {"i"}
        node = node.but(text=min(own, key=("in" + "".join(sorted(own))).index))
    bound |= {node.text} if node.kind in OVER_POINTS else set()
    return node.but(args=tuple(_with_counters(arg, bound) for arg in node.args))


def _with_implied_indices(passage: Passage) -> Passage:
    """u = y[i] - b is really a definition of u[i], and each u is u[i]."""
    for (text, count), definition in passage.definitions.items():
        if count or definition.parameters or (text, 1) in passage.definitions:
            continue
        free = sorted(index.text for index in _with_counters(definition.body).counters)
        if indices := tuple(counter(letter) for letter in free if letter in "ijn"):
            indexed = definition.left.but(args=indices)
            others = {k: d for k, d in passage.definitions.items() if k != (text, 0)}
            others[key(indexed)] = replace(definition, left=indexed)
            swap = partial(Node.swapped, swaps={name(text): indexed})
            return _with_implied_indices(replace(passage, definitions=others).mapped(swap))
    return passage


def _with_facts(passage: Passage) -> Passage:
    """xbar = 0 and x_1 = 2 define nothing new. They are facts about the data."""
    facts = {k: d for k, d in passage.definitions.items() if is_about_data(d, passage)}
    return replace(
        passage,
        definitions={k: d for k, d in passage.definitions.items() if k not in facts},
        facts=(*passage.facts, *(definition.equation for definition in facts.values())),
    )


def _check_counters(tree: Node, indices: frozenset[str]) -> None:
    """Refuse an index that is hidden in a label, as in x[i - 1], or left over, as in Σxᵢ + yᵢ."""
    for part in tree.find("name"):
        for label in spelling(part.text).label.split(","):
            run_together = re.fullmatch(r"[ij]\w|\w[ij]|[ijk]+", label)
            if run_together or indices & set(
                re.findall(r"(?<![a-z])[a-z](?=[-+])|(?<=[-+])[a-z]$", label)
            ):
                message = _("I cannot tell which point is meant. Write the points out one by one.")
                raise Unclear(message, part.place)
    for part in tree.find("add", "sub"):
        left_over = {index.text for index in part.args[1].counters}
        for _sign, term in terms(part.args[0]):
            last = factors(term.args[0] if term.kind == "neg" else term)[-1]
            if last.look == "Σ" and last.text in left_over:
                raise Unclear(how_far(), last.place)
