"""A tree as LaTeX or as plain text, in the order typed and with the brackets typed."""

import re

from linreg_helpers.algebra.names import GREEK, MEANS
from linreg_helpers.algebra.tree import M, Node

SIGNS = {"add": " + ", "sub": " - ", "equals": " = ", "mul": "*", "div": "/", "pow": "^"}


def plain(node: Node) -> str:
    args = [plain(arg) for arg in node.args]
    if node.kind in SIGNS:
        return SIGNS[node.kind].join(args)
    if node.kind in ("sum", "prod"):
        usual = (node.text, node.args[1]) == ("i", M)
        args = args[:1] if usual else [args[0], f"({node.text}, 1, {args[1]})"]
    forms = {"neg": "-{}", "group": "({})", "transpose": "{}^T", "index": node.text + "[{}]"}
    return forms.get(node.kind, node.kind + "({})").format(", ".join(args)) if args else node.text


def latex(node: Node) -> str:
    """`latex(parse("w*x[i]/2"))` is `\\frac{w x_{i}}{2}`."""
    if not node.args:
        return _number(node.text) if node.kind == "number" else _name(node.text)
    first, last = node.args[0], node.args[-1]
    match node.kind:
        case "index":
            return _name(node.text, last.text)
        case "group":
            return _bracket(first)
        case "equals":
            return f"{latex(first)} = {latex(last)}"
        case "add" | "sub":
            return latex(first) + SIGNS[node.kind] + _bracket(last, last.kind == "neg")
        case "neg":
            return "-" + _bracket(first, first.kind == "neg")
        case "mul":
            return _product(first, last)
        case "div":
            halves = f"{{{latex(first.bare)}}}{{{latex(last.bare)}}}"
            return r"\frac" + halves.replace(r"\frac", r"\dfrac")  # inner ones would be tiny
        case "pow":
            power = last.bare  # a stacked fraction is too small to read up there
            slanted = power.kind == "div" and not any(arg.args for arg in power.args)
            return _raise(first, "/".join(map(latex, power.args)) if slanted else latex(power))
        case "transpose":
            return _raise(first, r"\mathsf{T}")
        case "inv":
            return _raise(first.bare, "-1")
        case "sqrt":
            return rf"\sqrt{{{latex(first.bare)}}}"
        case "abs":
            return rf"\left|{latex(first.bare)}\right|"
        case "sum" | "prod":
            return rf"\{node.kind}_{{{node.text}=1}}^{{{last.text}}} {_operand(first)}"
        case "diff":
            return _derivative(first, [latex(arg) for arg in node.args[1:]])
        case "grad":
            below = "" if last.text == "theta" else f"_{{{latex(last)}}}"
            return rf"\nabla{below} {_bracket(first, first.kind not in ('name', 'group'))}"
        case "log" if first.kind in ("name", "index", "number", "prod"):
            return rf"\log {latex(first)}"
    inside = ", ".join(latex(arg.bare) for arg in node.args)
    return rf"\operatorname{{{node.kind}}}{_round(inside)}"


def _number(digits: str) -> str:
    return re.sub(r"[eE]\+?(.*)", r"{\\times}10^{\1}", digits)


def _name(name: str, index: str = "") -> str:
    stem, _mark, subscript = name.partition("_")
    if found := re.fullmatch(r"([A-Za-z])(\d+)", name):
        stem, subscript = found.groups()
    letter = rf"\bar{{{_word(MEANS[stem])}}}" if stem in MEANS else _word(stem)
    if subscript in ("hat", "bar", "tilde"):
        letter, subscript = rf"\{subscript}{{{letter}}}", ""
    below = subscript if re.fullmatch("[xywb]+", subscript) else _word(subscript)
    below = ",".join(filter(None, (below, index)))
    return f"{letter}_{{{below}}}" if below else letter


def _word(word: str) -> str:
    if word in GREEK.values():
        return r"\varepsilon" if word == "epsilon" else "\\" + word
    return rf"\mathrm{{{word}}}" if len(word) > 1 else word


def _round(inside: str) -> str:
    tall = re.search(r"\\d?frac|\\sum|\\prod|\\sqrt", inside)
    return rf"{{\left({inside}\right)}}" if tall else f"({inside})"


def _bracket(node: Node, needed: bool = True) -> str:
    return _round(latex(node.bare)) if needed else latex(node)


def _operand(node: Node) -> str:
    return _bracket(node, node.kind in ("add", "sub") or latex(node).startswith("-"))


def _raise(base: Node, power: str) -> str:
    whole = base.kind in ("name", "counter", "index", "group", "abs", "var", "cov")
    whole = whole or (base.kind == "number" and "e" not in base.text.lower())
    return f"{_bracket(base, not whole)}^{{{power}}}"


def _reaches(node: Node) -> bool:
    """Whether a factor written after this one would look like part of it."""
    if node.kind == "mul":
        return _reaches(node.args[1])
    if node.kind == "diff":
        return node.args[0].kind not in ("name", "index")
    return node.kind in ("sum", "prod") or latex(node).startswith(r"\log ")


def _product(first: Node, last: Node) -> str:
    first = first.bare if first.bare.kind == "div" else first  # (2/m)*X needs no brackets in print
    left, right = latex(first), _bracket(last, last.kind == "neg")
    if _reaches(first) and last.kind != "sum":  # (Σx)·w, so that it cannot be read as Σ(x·w)
        head, tail = first.args if first.kind == "mul" else (None, first)
        closed = Node("group", (tail,))
        left = _product(head, closed) if head else latex(closed)
    # Without a dot, 2·3 would read as 23, and 2·½ as two and a half.
    numbers = re.match(r"[\d.]|\(-[\d.]+\)", right) or (
        last.kind == "div" and left[-1] in "0123456789}"
    )
    if numbers or left == "1":
        return rf"{left} \cdot {right}"
    apart = r"\mathrm" in left + right or right.startswith((r"{\left", r"\operatorname"))
    return rf"{left}\,{right}" if apart else f"{left} {right}"


def _derivative(body: Node, variables: list[str]) -> str:
    top = r"\partial" if len(variables) == 1 else r"\partial^2"
    bottom = r"\,".join(rf"\partial {variable}" for variable in variables)
    if variables[1:] == variables[:1]:
        bottom = rf"\partial {{{variables[0]}}}^2"
    if body.kind in ("name", "index"):
        return rf"\frac{{{top} {latex(body)}}}{{{bottom}}}"
    return (
        rf"\frac{{{top}}}{{{bottom}}} {_bracket(body, body.kind in ('add', 'sub', 'neg', 'mul'))}"
    )
