"""A learner's working, which starts afresh now and then where a lesson's derivation would not.

S = sum(r[i]^2)              one passage: a statement, true whatever the numbers
dS/dw = -2*sum(x[i]*r[i])    another
= 0                          set to zero: a passage of equations, each following from the last
w = ...
"""

import re
from dataclasses import replace

from linreg_helpers.algebra.meaning import Scope, Where
from linreg_helpers.algebra.tree import ZERO, Node
from linreg_helpers.algebra.working import Line, read_lines

SLOPES = ("diff", "grad")


def read_passages(text: str, where: Where, solving: bool) -> tuple[list[list[Line]], Scope]:
    """The working in passages, each to be checked by itself. When `solving`, "= 0" sets to zero."""
    lines, scope = read_lines("\n".join(map(_unchained, text.splitlines())), where)
    passages: list[list[Line]] = []
    fresh = True
    for line in lines:
        equation, head = line.formula.kind == "equals", _head(line)
        if _is_label(head, scope) and (equation or line is not lines[-1]):
            fresh = True
            if not equation:
                continue
            line = _right_side(line)
        elif not fresh and is_statement(passages[-1], scope):
            fresh = equation or (head.kind in SLOPES and not line.has_sign)
            if solving and line.formula == ZERO:
                above = _right_side(passages[-1][-1])
                formula = Node("equals", (above.formula, ZERO))
                line, fresh = replace(line, text=f"{above.text} = 0", formula=formula), True
        if fresh:
            passages.append([])
        passages[-1].append(replace(line, continues=line.continues and not fresh))
        fresh = False
    return passages, scope


def is_statement(passage: list[Line], scope: Scope) -> bool:
    """Whether it works something out, rather than solving an equation."""
    first, head = passage[0].formula, _head(passage[0])
    if first.kind != "equals":
        return True
    return first.args[1] != ZERO and (head.kind in SLOPES or head in scope.definitions)


def _unchained(row: str) -> str:
    """a = b = c becomes two lines, and a leading arrow or an untouched "..." is dropped."""
    sides = re.split("=+", re.sub(r"^\s*(=>|[⇒→])", "", row.partition("#")[0]))
    return "" if row.strip() == "..." else "\n= ".join(["=".join(sides[:2]), *sides[2:]])


def _head(line: Line) -> Node:
    return (line.formula.args[0] if line.formula.kind == "equals" else line.formula).bare


def _right_side(line: Line) -> Line:
    if line.formula.kind != "equals":
        return line
    return replace(line, text=line.text.partition("=")[2].strip(), formula=line.formula.args[1])


def _is_label(head: Node, scope: Scope) -> bool:
    """The L of "L = …" or "dL/dw = …", when it is the learner's own name for the loss."""
    name = head.args[0].bare if head.kind in SLOPES else head
    return name.kind == "name" and name.text in "EJLS" and name not in scope.definitions
