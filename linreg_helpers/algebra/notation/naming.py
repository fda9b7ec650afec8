"""Reading one name from tokens, with its accent, its label and its indices."""

import re
from collections.abc import Collection

from linreg_helpers.algebra.notation.cursor import BRACKETS, Cursor
from linreg_helpers.algebra.notation.names import ACCENTS, Spelling, spelling
from linreg_helpers.algebra.notation.tokens import FUNCTIONS
from linreg_helpers.algebra.tree import Node, counter, number
from linreg_helpers.language import _

STEPPED = ("theta", "w")  # w^(t) is w at step t, where x^(t) might be a power


def letter(cursor: Cursor) -> Node:
    """A name without whatever follows it. dw and Δx are one name each."""
    token, at = cursor.peek(), cursor.at
    if not token.is_word:
        cursor.fail(_("I expected a number, a name or a bracket here."))
    text, after = cursor.take(token.text), cursor.peek()
    joins = text == "Delta" or (text == "d" and cursor.text[after.column :][:1].isascii())
    if joins and after.is_word and not after.spaced and after.text not in (*FUNCTIONS, *ACCENTS):
        text += cursor.take(after.text) if after.text not in ("i", "j") else ""
    return cursor.node(
        "counter" if text in ("i", "j") else "name", at=at, text=text, look=token.font
    )


def whole_name(cursor: Cursor, indices: Collection[str]) -> Node:
    """Below or above a name, the letters in `indices` are indices, and others are labels."""
    node = letter(cursor)
    while node.kind == "name" and (longer := _with_next_mark(cursor, node, indices)):
        node = longer
    return node


def _with_next_mark(cursor: Cursor, node: Node, indices: Collection[str]) -> Node | None:
    if cursor.take("_"):
        return _marked(node, subscript(cursor), indices)
    if cursor.next == "^":
        return _with_superscript(cursor, node, indices)
    if cursor.skips(r"\* (?==|\)| |$)"):  # w* = …
        return _marked(node, "star", indices)
    if cursor.peek().spaced:
        return None
    if found := cursor.skips(r"\[ ([1-9]\d*) \] "):  # x[1] is a point, where x_1 may be a name
        return node.but(args=(*node.args, number(int(found[1]))))
    index = rf"(\d+|[{''.join(indices)}tkmnN])( [-+] \d)?"
    found = cursor.skips(rf"\[ {index}( , {index})? \] |\( [ij] \) ")
    found = found or cursor.skips(rf"(\d+|[ij]|{'|'.join(ACCENTS)}) (?<!mean )|mean (?!\()")
    found = found or (cursor.skips(r"theta (?=\()") if node.text == "h" else None)
    return _marked(node, re.sub(r"[][() ]", "", found[0]), indices) if found else None


def _with_superscript(cursor: Cursor, node: Node, indices: Collection[str]) -> Node | None:
    """x^{(i)}, w^* and β^{ridge}. Without braces, only what could hardly be a power."""
    if cursor.skips(r"\^ (\* (?![\w(])|\{ \* \} )"):
        return _marked(node, "star", indices)
    if node.text == "e" and not cursor.sees(r"\^ (\{ )?\( i \) "):
        return None
    found = cursor.sees(r"\^ \{ ([A-Za-z]{3,}) \} ")
    if found and Spelling(found[1]).is_word and cursor.skips(re.escape(found[0])):
        return _marked(node, found[1], ())
    loose = r"i|[tk](?: [-+] \d)?" if spelling(node.text).letter in STEPPED else "i"
    found = cursor.skips(rf"\^ (?:\{{ \( (\d+|[a-z]+(?: [-+] \d)?) \) \}}|\( ({loose}) \)) ")
    if not found:
        return None
    raised = _marked(node.but(args=()), (found[1] or found[2]).replace(" ", ""), indices)
    return raised.but(args=raised.args + node.args, look=node.look + "^" * bool(raised.args))


def subscript(cursor: Cursor) -> str:
    """The text after a _, without its brackets."""
    opened = cursor.at
    if not (closer := BRACKETS.get(cursor.take("{", "("))):
        if not (cursor.peek().is_word or cursor.peek().is_number or cursor.next == "*"):
            cursor.fail(_("I expected a number, a name or a bracket here."))
        return cursor.take(cursor.next)
    end = max(cursor.level(cursor.at), default=opened) + 1
    inside = "".join(token.text for token in cursor.tokens[cursor.at : end])
    if cursor.tokens[end].text != closer:
        cursor.fail(_("This bracket is never closed."), opened)
    if not re.fullmatch(r"[A-Za-z0-9,+*-]+", inside):
        cursor.fail(_("I expected a letter to count with, such as i."))
    cursor.at = end + 1
    return inside


def _marked(node: Node, marks: str, indices: Collection[str]) -> Node:
    """Sort what is written beside a name into its accent, its label and its indices."""
    spelt, own = spelling(node.text), list(node.args)
    for part in marks.replace("*", "star").split(","):
        plain = re.fullmatch(r"(\d*)([a-z]|[ijkn][a-z])(\d*)", part)
        is_a_size = spelt.letter == "I" and part not in ("i", "j")  # Iₙ
        if part in ACCENTS and not spelt.accent:
            spelt = spelt._replace(accent=ACCENTS[part])
        elif spelt.letter in ACCENTS and part.isalpha():  # mean_x
            spelt = Spelling(part, ACCENTS[spelt.letter])
        elif plain and {*plain[2]} <= {*indices} and not is_a_size:
            own += map(counter, plain[2])
            spelt = spelt._replace(label=spelt.label + plain[1] + plain[3])
        else:
            spelt = spelt._replace(label=",".join(filter(None, (spelt.label, part))))
    return node.but(text=str(spelt), args=tuple(own))
