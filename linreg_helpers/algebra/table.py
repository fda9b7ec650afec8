"""Lines of maths and their reasons as an HTML table, which the browser wraps to fit the page.

The styles are inline and few, because JupyterLab strips any other from an untrusted notebook.
"""

from dataclasses import dataclass, replace
from html import escape

from linreg_helpers.algebra.tree import Node, name, terms
from linreg_helpers.algebra.typesetting import TALL, latex, signed
from linreg_helpers.algebra.verdict import Words, maths

LONG = 22  # a term with more nodes than this may be broken inside its brackets too
GAP = name("§")
CELL = "padding: 0.35em 0; vertical-align: baseline; text-align: left"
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
        f"{_breakable(row.left) if row.left else ''}</td>"
        f'<td class="derivation-sign" style="{CELL}; padding: 0.35em 0.3em">'
        f"{maths('=') * row.has_sign}</td>"
        f'<td class="derivation-right" style="{CELL}">{_breakable(row.right)}</td>'
        f'<td class="derivation-reason mathjax_ignore" style="{CELL}; padding-left: 1.5em; '
        f'min-width: 8em; font-size: 0.93em; overflow-wrap: anywhere">{escape(row.reason)}</td></tr>'
        for row in rows
    )
    return (
        '<table class="derivation" style="margin: 0; table-layout: auto; font-size: inherit">\n'
        f"<tbody>\n{body}\n</tbody>\n"
        f'<tfoot>{ROW}<td class="derivation-note" colspan="4" style="{CELL}; font-size: 0.86em; '
        f'opacity: 0.75"><div style="width: 0; min-width: 100%">{footnote.html}</div></td></tr></tfoot>\n'
        "</table>"
    )


def _breakable(node: Node, before: str = "", after: str = "") -> str:
    """A formula as one box for each term, so that a line can end between any two."""
    found = terms(node)
    if node.trait == "changed":
        found = [(sign, replace(term, trait="changed")) for sign, term in found]
    return "".join(
        _term(term, sign * bool(at), before * (not at), after * (at == len(found) - 1))
        for at, (sign, term) in enumerate(found)
    )


def _term(term: Node, sign: str, before: str, after: str) -> str:
    def typeset(node: Node) -> str:
        return before + ("{}" + signed(sign, node) if sign else latex(node)) + after

    inner = term.find("add", "sub") if term.size > LONG else []
    for part in (part for part in inner if part.size > LONG / 2):
        coloured = replace(part, trait="changed") if term.trait == "changed" else part
        holder = replace(term, trait="").rebuilt(lambda n, part=part: Node("group", (GAP,)) if n is part else n)  # type: ignore[misc]
        head, _gap, tail = typeset(holder).partition(f"({GAP.text})")
        if tail is not None and _gap and head.count("{") == head.count("}") and term.trait != "changed":
            big = r"\bigg" * bool(TALL.search(latex(part)))
            return _box(_breakable(coloured, f"{head}{big}(", f"{big}){tail}"))
    return _box(maths(rf"\displaystyle {typeset(term)}"))


def _box(html: str) -> str:
    return f'<span style="display: inline-block; margin: 0.1em 0">{html}</span>'
