"""Lines of maths and their reasons as an HTML table, which the browser wraps to fit the page.

The styles are inline and few, because JupyterLab strips any other from an untrusted notebook.
"""

from dataclasses import dataclass
from html import escape

from linreg_helpers.algebra.notation.typesetting import TALL, latex, signed
from linreg_helpers.algebra.tree import Node, name, terms
from linreg_helpers.algebra.verdict import Words, maths

LONG = 22  # a term with more nodes than this may be broken inside its brackets too
GAP = name("§")
CELL = "padding: 0.35em 0; vertical-align: baseline; text-align: left"
TERM = "display: inline-block; white-space: nowrap; margin: 0.1em 0"
ROW = '<tr style="background-color: transparent">'


@dataclass(frozen=True)
class Row:
    left: Node | None
    right: Node
    has_sign: bool
    reason: str


def table(rows: list[Row], footnote: Words) -> str:
    """One row in the body for each line of maths, so that slides can reveal them in turn."""
    body = "\n".join(
        f'{ROW}<td class="derivation-left" style="{CELL}; text-align: right">'
        f"{_left(row.left) if row.left else ''}</td>"
        f'<td class="derivation-sign" style="{CELL}; padding: 0.35em 0.3em">'
        f"{maths('=') * row.has_sign}</td>"
        f'<td class="derivation-right" style="{CELL}">{_breakable(row.right)}</td>'
        f'<td class="derivation-reason mathjax_ignore" style="{CELL}; padding-left: 1.5em; '
        f'min-width: 8em; font-size: 0.93em; overflow-wrap: anywhere">'
        f"{escape(row.reason)}</td></tr>"
        for row in rows
    )
    return (
        '<table class="derivation" style="margin: 0; table-layout: auto; font-size: inherit">\n'
        f"<tbody>\n{body}\n</tbody>\n"
        f'<tfoot>{ROW}<td class="derivation-note" colspan="4" style="{CELL}; font-size: 0.86em; '
        f'opacity: 0.75">'
        f'<div style="width: 24em; min-width: 100%">{footnote.html}</div></td></tr></tfoot>\n'
        "</table>"
    )


def _left(side: Node) -> str:
    """In one box, so that if it wraps, the = stands beside its last line."""
    return f'<span style="display: inline-block">{_breakable(side)}</span>'


def _breakable(node: Node, before: str = "", after: str = "") -> str:
    """A formula as one box for each term, so that a line can end between any two."""
    found = terms(node)
    if node.trait == "changed":
        found = [(sign, term.but(trait="changed")) for sign, term in found]
    return "".join(
        _term(term, sign * bool(at), before * (not at), after * (at == len(found) - 1))
        for at, (sign, term) in enumerate(found)
    )


def _term(term: Node, sign: str, before: str, after: str) -> str:
    def typeset(node: Node) -> str:
        return before + ("{}" + signed(sign, node) if sign else latex(node)) + after

    inner = term.find("add", "sub") if term.size > LONG and term.trait != "changed" else []
    for part in (part for part in inner if part.size > LONG / 2):
        head, gap, tail = typeset(_without(term, part)).partition(f"({GAP.text})")
        if gap and head.count("{") == head.count("}"):  # it is in no fraction, root or power
            big = r"\bigg" * bool(TALL.search(latex(part)))
            return _breakable(part, f"{head}{big}(", f"{big}){tail}")
    whole = maths(f"{{{typeset(term)}}}", tall=True)  # in braces, or MathJax would break it up
    return f'<span class="derivation-term" style="{TERM}">{whole}</span>'


def _without(term: Node, part: Node) -> Node:
    return term.rebuilt(lambda node: Node("group", (GAP,)) if node is part else node)
