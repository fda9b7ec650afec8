"""Find the words in a notebook cell, with no markup to show where they are.

In Markdown, a phrase is a paragraph. In code it is a comment, a derivation's reason, or a string
that is shown: one inside `print`, `figure`, `mark`, `label=` or `return`.
"""

import ast
import re
from collections import Counter
from collections.abc import Callable, Iterator

from nbformat import NotebookNode

Translate = Callable[[str], str]

MATHS = r"\$\$.*?\$\$|\$[^$]+\$"
PARAGRAPH = re.compile(r"```.*?```|[^\n]+(?:\n[^\n]+)*", re.DOTALL)
WORDS_IN_MATHS = re.compile(r"(?<!_)\\text\{[^}]*\}")
FIXED = re.compile(
    rf"{MATHS}|`[^`]+`|\]\([^)]+\)|</?\w+>|\{{[^{{}}]*\}}|−?\d+(?:[.,]\d+)*", re.DOTALL
)


def phrases(cell: NotebookNode) -> list[str]:
    found: list[str] = []

    def note(phrase: str) -> str:
        found.append(phrase)
        return phrase

    translated(cell, note)
    return found


def translated(cell: NotebookNode, translate: Translate) -> str:
    """The cell's source, with each phrase passed through `translate`."""
    if cell.cell_type == "markdown":
        return PARAGRAPH.sub(lambda match: _paragraph(match[0], translate), cell.source)
    lines = [line.encode() for line in cell.source.split("\n")]  # ast counts in bytes
    strings = _shown_strings(ast.parse(cell.source), shown=False)
    for node in sorted(strings, key=lambda node: (node.lineno, -node.col_offset)):
        line = lines[node.lineno - 1]
        start, end = line.index(b'"', node.col_offset) + 1, (node.end_col_offset or 0) - 1
        text = line[start:end].decode()
        if _has_words(text):
            lines[node.lineno - 1] = line[:start] + translate(text).encode() + line[end:]
    source = b"\n".join(lines).decode()
    return re.sub(r"(?<=# ).+", lambda m: translate(m[0]) if _has_words(m[0]) else m[0], source)


def fixed_parts(phrase: str) -> Counter[str]:
    """What a translation must keep: formulas, numbers, code, links, tags and {fields}."""
    parts = FIXED.findall(WORDS_IN_MATHS.sub("", phrase))
    return Counter(parts)


def _paragraph(text: str, translate: Translate) -> str:
    worded = WORDS_IN_MATHS.search(text) or _has_words(text)
    return translate(text) if worded and not text.startswith("```") else text


def _has_words(text: str) -> bool:
    return bool(re.search(r"[A-Za-z]{2}", FIXED.sub(" ", text)))


def _shown_strings(node: ast.AST, shown: bool) -> Iterator[ast.expr]:
    match node:
        case ast.JoinedStr() | ast.Constant(value=str()):
            if shown:
                yield node
            return
        case ast.Call(func=ast.Name(id="print" | "figure") | ast.Attribute(attr="mark")):
            shown = True
        case ast.keyword(arg="label") | ast.Return():
            shown = True
        case ast.Subscript() | ast.Compare():  # the name of a column
            shown = False
    for child in ast.iter_child_nodes(node):
        yield from _shown_strings(child, shown)
