"""Several lines and their `where`, read together, since each bears on how the others are read."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from linreg_helpers.algebra.glossary.meanings import Glossary
from linreg_helpers.algebra.glossary.roles import functions_among
from linreg_helpers.algebra.limits import TooBig, Unclear, time_limit
from linreg_helpers.algebra.notation import declarations
from linreg_helpers.algebra.notation.declarations import (
    Declared,
    Definition,
    Key,
    Passage,
    Where,
    key,
)
from linreg_helpers.algebra.notation.names import spelling
from linreg_helpers.algebra.notation.parsing import Notation, parse
from linreg_helpers.algebra.notation.typesetting import latex, plain
from linreg_helpers.algebra.tree import OVER_POINTS, Node, name
from linreg_helpers.language import _

MAX_LINES, MAX_CHARACTERS = 40, 20_000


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
    """Each line of maths, with the reason that follows its #. Arrows and "..." are dropped."""
    text = declarations.as_text(text)
    found: list[tuple[str, str]] = []
    for row in text[: MAX_CHARACTERS + 1].splitlines():
        maths, _mark, reason = (part.strip() for part in row.partition("#"))
        maths = re.sub(r"^(=>|[⇒→⟹∴&]|\\(implies|Rightarrow|therefore)\b)\s*", "", maths)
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
    text, [tree] = " ".join(line.split()), read([line], where).lines
    cuts = [int(column) for column in tree.look.split()] if tree.kind == "equals" else []
    pieces = (text[start:end] for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True))
    return [
        re.sub(r"^(:?=+|[≡←≔]|<-|\\[a-z]+)" * bool(at), "", piece).strip()
        for at, piece in enumerate(pieces)
    ]


def read(texts: Sequence[str], where: Where = ()) -> Passage:
    """The lines as trees, in which every sum has its counter and every name its indices."""
    texts = [declarations.as_text(text) for text in texts]
    said = declarations.statements(where)
    notation = Notation(frozenset(word for statement in said for word in _own_words(statement)))
    draft = _parsed(texts, said, notation)
    if _opens_with_a_definition(draft, texts[0], notation):
        return replace(read(texts, [*said, texts[0]]), opens_with_a_definition=True)
    sums = (part for tree in _trees(draft) for part in tree.find("sum", "prod"))
    counted = frozenset(part.text for part in sums if part.text)
    notation = replace(notation, indices=counted, functions=frozenset(functions_among(draft)))
    passage = _with_implied_indices(_parsed(texts, said, notation))
    passage = _with_labels(_mapped(passage, _with_counters))
    passage = _with_facts(passage)
    return _mapped(passage, Glossary(passage).as_read)


def _opens_with_a_definition(draft: Passage, first: str, notation: Notation) -> bool:
    """L = (w − 3)² is no equation to solve, if dL/dw, expect(L) or L(2) comes after it."""
    found = _definition(first, notation) if draft.lines[0].kind == "equals" else None
    if not found or key(found.name) in draft.definitions or found.name in found.body.walk():
        return False
    later = [part for line in draft.lines[1:] for part in line.find("diff", "expect", "call")]
    acted_on = (part.args[0] for part in later if part.kind != "call" or part != found.left)
    return any(inner.text == found.name.text for each in acted_on for inner in each.find("name"))


def _own_words(statement: str) -> list[str]:
    """The words that a statement gives a meaning, such as XtX, which would otherwise be split."""
    found = declarations.description(statement)
    heads = found[0] if found else re.findall(r"^(\w+)(?:\[.*?\]|\(.*?\))? *:?=", statement)
    words = []
    if re.fullmatch(r"[A-Z][A-Za-z] *= *[0I]", statement):  # MX = 0 is a fact about a product
        return []
    for word in (head.strip().lstrip("\\").partition("_")[0].partition("[")[0] for head in heads):
        with suppress(Unclear):
            if word not in ("Σ", "Sigma") and parse(word, Notation()).kind == "name":
                words += [word] * (parse(word, Notation()).text == word)
                continue
        words += ["Sigma"] if word == "Σ" else re.findall("^[A-Za-z]+$", word)
    return words


def _parsed(texts: list[str], said: list[str], notation: Notation) -> Passage:
    definitions: dict[Key, Definition] = {}
    declared: dict[Key, Declared] = {}
    facts, bounds = [], []
    for statement in said:
        if found := declarations.description(statement):
            for text in found[0]:
                node = parse(text, replace(notation, functions=None))
                node = node.args[0] if node.kind == "call" else node
                if node.kind not in ("name", "counter"):
                    raise Unclear(_("I expected one name here."), node.place)
                declared[key(node)] = found[1] | declared.get(key(node), Declared())
                facts += [parse(fact.format(text), notation) for fact in found[1].facts]
        elif compared := list(declarations.comparisons(statement, notation)):
            bounds += compared
        elif definition := _definition(statement, notation):
            if key(definition.name) in definitions:
                message = _("{name} is defined twice. Keep one.")
                raise Unclear(message.format(name=plain(definition.name)))
            definitions[key(definition.name)] = definition
        else:
            facts.append(parse(statement, notation))
    lines = tuple(parse(text, notation) for text in texts)
    return Passage(lines, definitions, declared, tuple(facts), tuple(bounds))


def _definition(statement: str, notation: Notation) -> Definition | None:
    node = parse(statement, replace(notation, functions=None))
    if node.kind != "equals":
        message = _(
            'In where, write a definition such as "J = E/m", or say what a letter is, as in '
            '"W: m×m". I was given {text}.'
        )
        raise Unclear(message.format(text=statement))
    left, is_log = node.args[0], node.args[0].kind == "log"
    left = left.args[0].bare if is_log else left
    head, *parameters = left.args if left.kind == "call" else [left]
    if any(part.kind != "name" for part in (head, *parameters)) or left.text.startswith("'"):
        return None
    if any(index.kind == "number" for index in head.args):
        return None
    if is_log and spelling(head.text).letter not in ("L", "p", "P", "f"):
        return None
    body = parse(statement, notation).args[1]
    body = Node("exp", (body,)) if is_log else body  # log L = … says what L is
    # In f(x_i) = w*x_i + b, the x_i only holds a place.
    holders = {part: name(f"{part.text}_of") for part in parameters if part.args}
    return Definition(left.swapped(holders), body.swapped(holders))


def _trees(passage: Passage) -> list[Node]:
    bodies = [definition.body for definition in passage.definitions.values()]
    return [*passage.lines, *bodies, *passage.facts, *(gap for _kind, gap in passage.bounds)]


def _mapped(passage: Passage, change: Callable[[Node], Node]) -> Passage:
    return replace(
        passage,
        lines=tuple(map(change, passage.lines)),
        definitions={k: replace(d, body=change(d.body)) for k, d in passage.definitions.items()},
        facts=tuple(map(change, passage.facts)),
        bounds=tuple((kind, change(gap)) for kind, gap in passage.bounds),
    )


def _with_counters(node: Node, bound: frozenset[str] = frozenset()) -> Node:
    """A sum with no limits counts with whichever index is in it."""
    if node.kind in OVER_POINTS and node.text:
        counter = Node("counter", text=node.text)
        body = node.args[0].swapped({name(node.text): counter})
        node = replace(node, args=(body, *node.args[1:]))
    elif node.kind in OVER_POINTS:
        inside = [_with_counters(arg, bound | {"i"}) for arg in node.args]
        letters = {counter.text for arg in inside for counter in arg.counters}
        own = letters - bound or letters & {"i"} or letters
        node = replace(node, text=min(own or "i", key=lambda letter: ("in" + letter).index(letter)))
    bound |= {node.text} if node.kind in OVER_POINTS else set()
    return replace(node, args=tuple(_with_counters(arg, bound) for arg in node.args))


def _with_implied_indices(passage: Passage) -> Passage:
    """u = y[i] - b is really a definition of u[i], and each u is u[i]."""
    for (text, count), definition in passage.definitions.items():
        free = sorted(_with_counters(definition.body).counters, key=lambda counter: counter.text)
        free = [counter for counter in free if counter.text in "ijn"]
        if (
            free
            and not count
            and not definition.parameters
            and (text, 1) not in passage.definitions
        ):
            indexed = replace(definition.left, args=tuple(free))
            others = {k: d for k, d in passage.definitions.items() if k != (text, 0)}
            others[key(indexed)] = replace(definition, left=indexed)
            passage = replace(passage, definitions=others)
            swap = partial(Node.swapped, swaps={name(text): indexed})
            return _with_implied_indices(_mapped(passage, swap))
    return passage


def _with_labels(passage: Passage) -> Passage:
    """The t of w_{t+1} and the n of I_n are labels and not indices, if no sum counts with them."""
    trees = [*_trees(passage), *(d.left for d in passage.definitions.values())]
    parts = [part for tree in trees for part in tree.walk()]
    labels = {"t", "l"} | {part.text for part in parts if part.kind == "name" and not part.args}
    for part in parts:
        if part.kind == "name":
            labels |= {c.text for index in part.args if index.args for c in index.counters}
    for (text, _count), each in passage.definitions.items():  # y_t = … is for every t
        if all(part.text != text for part in each.body.find("name")):
            labels -= {index.text for index in each.name.args}
    labels -= {"i", "j", *(part.text for part in parts if part.kind in OVER_POINTS)}

    def labelled(node: Node) -> Node:
        if node.kind != "name":
            return node
        moved = [index for index in node.args if {c.text for c in index.counters} & labels]
        spelt = spelling(node.text)
        label = [spelt.label, *(re.sub(r"[ ()]|\+(?= \()", "", plain(index)) for index in moved)]
        text = str(spelt._replace(label=",".join(filter(None, label))))
        return replace(node, text=text, args=tuple(i for i in node.args if i not in moved))

    renamed = [replace(d, left=d.left.rebuilt(labelled)) for d in passage.definitions.values()]
    passage = replace(passage, definitions={key(each.name): each for each in renamed})
    return _mapped(passage, lambda tree: tree.rebuilt(labelled))


def _with_facts(passage: Passage) -> Passage:
    """xbar = 0 and x[1] = 2 define nothing new. They are facts about the data."""
    glossary = Glossary(replace(passage, definitions={}, facts=tuple(_trees(passage))))
    facts = {k: d for k, d in passage.definitions.items() if glossary.is_about_data(d)}
    return replace(
        passage,
        definitions={k: d for k, d in passage.definitions.items() if k not in facts},
        facts=(*passage.facts, *(Node("equals", (d.left, d.body)) for d in facts.values())),
    )
