"""A tree as LaTeX or as plain text, in the writer's own order, brackets and notation."""

import re

from linreg_helpers.algebra.notation.names import GREEK, Spelling, spelling
from linreg_helpers.algebra.tree import ONE, Node, factors, terms

CHANGED = "#ce570b"  # at least 4 to 1 in contrast, both on white and on JupyterLab's dark ground
SIGNS = {"add": " + ", "sub": " - ", "mul": "*", "div": "/", "pow": "^"}
BINDING = {"equals": 0, "add": 1, "sub": 1, "neg": 1, "mul": 2, "div": 2, "pow": 3, "transpose": 3}
BRACKETS = {"[": ("[", "]"), "\\{": (r"\{", r"\}"), "{": (r"\{", r"\}")}
UNBRACKETED = ("name", "number", "prod")  # what a log needs no brackets for
TALL = re.compile(r"\\d?frac|\\sum|\\prod|\\sqrt")


def plain(node: Node) -> str:
    """The formula as the course would type it."""
    args = [plain(arg) for arg in node.args]
    if node.kind in (*SIGNS, "neg", "transpose"):
        own = BINDING[node.kind]
        least = [own + (own == 3 or node.kind == "neg"), own + (node.kind != "mul")]
        for at, arg in enumerate(node.args):
            args[at] = f"({args[at]})" if BINDING.get(arg.kind, 4) < least[at] else args[at]
    match node.kind:
        case "number" | "counter":
            return node.text
        case "name":
            return plain_name(node.text) + f"[{', '.join(args)}]" * bool(args)
        case "call":
            return f"{args[0]}{node.text}({', '.join(args[1:])})"
        case "equals":
            return f" {node.text}= ".join(args)
        case "sum" | "prod" if args[1:]:
            args = [args[0], f"({node.text}, {args[1]}, {args[2]})"]
        case "norm" if node.text not in ("", "2"):
            args.append(node.text)
        case kind if kind in SIGNS:
            return (node.text or SIGNS[kind]).join(args)
    forms = {"neg": "-{}", "group": "({})", "transpose": "{}^T"}
    return forms.get(node.kind, node.kind + "({})").format(", ".join(args))


def plain_name(name: str) -> str:
    return name.replace("_bar", "bar")


def latex(node: Node) -> str:
    """w*x[i]/2 is `\\frac{w x_{i}}{2}`."""
    return coloured(_uncoloured(node), node)


def coloured(text: str, node: Node) -> str:
    return rf"{{\color{{{CHANGED}}}{text}}}" if node.trait == "changed" else text


def signed(sign: str, term: Node) -> str:
    """A term of a sum, with the + or − before it."""
    if term.trait == "changed":
        sign = rf"\mathbin{{{coloured(sign, term)}}}"
    return f"{sign} {_bracket(term, BINDING.get(term.kind) == 1)}"


def _uncoloured(node: Node) -> str:
    if node.kind == "number":
        return _font(re.sub(r"[eE]\+?(.*)", r"{\\times}10^{\1}", node.text), node)
    if node.kind in ("name", "counter"):
        return _name(node)
    first, last = node.args[0], node.args[-1]
    match node.kind:
        case "group":
            return _round(latex(first.bare), node.look)
        case "equals":
            return f" {node.text}= ".join(map(latex, node.args))
        case "add" | "sub":
            (_plus, head), *rest = terms(node)
            return " ".join([latex(head), *(signed(sign, term) for sign, term in rest)])
        case "neg":
            return coloured("-", factors(first)[0]) + _bracket(first, BINDING.get(first.kind) == 1)
        case "mul":
            return _product(first, last, node)
        case "div":
            halves = f"{{{_inner(first)}}}{{{_inner(last)}}}"
            return r"\frac" + halves.replace(r"\frac", r"\dfrac")  # inner ones would be tiny
        case "pow":
            power = last.bare  # a stacked fraction is too small to read up there
            slanted = power.kind == "div" and not any(arg.args for arg in power.args)
            return _raise(first, "/".join(map(latex, power.args)) if slanted else _inner(last))
        case "transpose":
            return _raise(first, r"\prime" if node.look else r"\mathsf{T}")
        case "inv":
            return _raise(first, "-1")
        case "sqrt":
            return rf"\sqrt{{{_inner(first)}}}"
        case "abs":
            return rf"\left|{_inner(first)}\right|"
        case "norm":
            return rf"{{\left\|{_inner(first)}\right\|}}" + f"_{{{node.text}}}" * bool(node.text)
        case "sum" | "prod":
            operand = _bracket(first, BINDING.get(first.kind) == 1)
            return rf"\{node.kind}{_limits(node)} {operand}"
        case "exp" if node.look:
            return f"e^{{{_inner(first)}}}"
        case "expect":
            return r"\mathbb{E}" + _round(_inner(first), "[")
        case "diff":
            return _derivative(node)
        case "at":
            return f"{{{latex(first)}}}_{{{' '.join(map(latex, node.args[1:]))}}}"
        case "call" if first.text == "factorial":
            return _bracket(last, last.kind not in ("name", "number")) + "!"
        case "call":
            return latex(first) + node.text + _round(", ".join(map(latex, node.args[1:])))
        case "log" if first.kind in UNBRACKETED:
            return rf"\{node.look or 'log'} {latex(first)}"
    function = node.look or {"trace": "tr"}.get(node.kind, node.kind)
    return rf"\operatorname{{{function}}}{_round(', '.join(map(_inner, node.args)))}"


def _inner(node: Node) -> str:
    """Without the brackets that a fraction line or the like makes needless."""
    return coloured(latex(node.bare), node) if node.kind == "group" else latex(node)


def _name(node: Node) -> str:
    letter, accent, label = spelling(node.text)
    shown = _font(_word(letter), node)
    shown = rf"\{accent}{{{shown}}}" if accent not in ("", "star") else shown
    indices = [latex(index) for index in node.args]
    above = [f"({indices.pop(0)})"] if "^" in node.look and indices else []
    above += ["*"] * (accent == "star")
    labels = [part if re.fullmatch("[xywb]+", part) else _word(part) for part in label.split(",")]
    below = ",".join(filter(None, (*labels, " ".join(indices))))
    return shown + f"_{{{below}}}" * bool(below) + f"^{{{''.join(above)}}}" * bool(above)


def _font(letter: str, node: Node) -> str:
    for font in re.findall(r"\\\w+", node.look)[:1]:
        greek = font == r"\mathbf" and letter.startswith("\\")
        letter = (r"\boldsymbol" if greek else font) + f"{{{letter}}}"
    return letter


def _word(word: str) -> str:
    if (found := re.fullmatch("(d|Delta)(.+)", word)) and not Spelling(found[2]).is_word:
        return f"{_word(found[1])} {_word(found[2])}"
    if word in GREEK.values():
        return r"\varepsilon" if word == "epsilon" else "\\" + word
    return rf"\mathrm{{{word}}}" if len(word) > 1 and word.isalpha() else word


def _limits(node: Node) -> str:
    if node.args[1:]:
        return f"_{{{node.text}={latex(node.args[1])}}}^{{{latex(node.args[2])}}}"
    if node.over:
        return f"_{{{node.text}=1}}^{{{node.over}}}"
    return f"_{{{node.text}}}" if node.args[0].counters else ""


def _round(inside: str, look: str = "") -> str:
    left, right = BRACKETS.get(look, ("(", ")"))
    if TALL.search(inside):
        return rf"{{\left{left}{inside}\right{right}}}"
    return left + inside + right


def _bracket(node: Node, needed: bool = True) -> str:
    return _round(latex(node)) if needed and node.kind != "group" else latex(node)


def _raise(base: Node, power: str) -> str:
    whole = base.kind in ("name", "counter", "group", "call", "abs", "norm", "var", "cov", "expect")
    whole = whole or (base.kind == "number" and "e" not in base.text.lower())
    whole = whole and not ("^" in base.look or spelling(base.text).accent == "star")
    return f"{_bracket(base, not whole)}^{{{power}}}"


def _reaches(node: Node) -> bool:
    """Whether a factor written after this one would look like part of it."""
    if node.kind == "diff":
        return node.args[0].kind not in ("name", "call") or bool(node.text)
    if node.kind == "log":
        return node.args[0].kind in UNBRACKETED
    return node.kind in ("sum", "prod")


def _before_a_factor(node: Node, is_sum: bool = False) -> str:
    """(Σx)·w needs its brackets, or it would be read as Σ(x·w)."""
    if node.kind == "mul" and _reaches(node.args[1]) and not is_sum:
        closed = Node("group", (node.args[1],))
        return coloured(_product(node.args[0], closed, node), node)
    if node.bare.kind == "div":  # (2/m)*X needs no brackets in print
        return _inner(node)
    return _bracket(node, BINDING.get(node.kind) == 1 or (_reaches(node) and not is_sum))


def _product(first: Node, last: Node, node: Node) -> str:
    left = _before_a_factor(first, last.kind == "sum" and first.kind != "diff")
    right = _bracket(last, BINDING.get(last.kind) == 1)
    # Without a dot, 2·3 would read as 23, and 2·½ as two and a half.
    start = right.replace(rf"{{\color{{{CHANGED}}}", "")
    numbers = re.match(r"[\d.]|\(-[\d.]+\)", start) or (
        last.kind == "div" and left[-1] in "0123456789}"
    )
    if numbers or first == ONE or node.text in ("·", "⊙"):
        return left + (r" \odot " if node.text == "⊙" else r" \cdot ") + right
    apart = last.trait == "changed" and last.kind in ("sum", "log", "exp")
    apart |= r"\mathrm" in left + right
    apart |= start.startswith((r"{\left", r"\operatorname", r"\mathbb"))
    return rf"{left}\,{right}" if apart else f"{left} {right}"


def _derivative(node: Node) -> str:
    body, *variables = node.args
    is_loose = BINDING.get(body.kind, 3) < 3 and (body.kind != "div" or bool(node.text))
    second, operand = "^2" * (len(variables) - 1), _bracket(body, is_loose)
    if node.text:
        return rf"\nabla{second}_{{{latex(variables[0])}}} {operand}"
    sign = "d" if node.look == "d" else r"\partial"
    below = [_bracket(variable, variable.kind == "pow") for variable in variables]
    bottom = r"\,".join(f"{sign} {variable}" for variable in below)
    if variables[1:] == variables[:1]:
        bottom = f"{sign} {{{below[0]}}}^2"
    if body.kind in ("name", "call"):
        return rf"\frac{{{sign}{second} {operand}}}{{{bottom}}}"
    return rf"\frac{{{sign}{second}}}{{{bottom}}} {operand}"
