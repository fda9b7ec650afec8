"""Setting lines of maths and their reasons in a table that fits the page."""

import re
import unicodedata
from dataclasses import dataclass

from linreg_helpers.algebra.tree import Node
from linreg_helpers.algebra.typesetting import latex

PAGE = 45.0  # in ems: a little under 800 pixels at JupyterLab's size for maths
NARROWEST_REASON = 15.0
BRACED = r"\{([^{}]*)\}"
ESCAPES = {c: "\\" + c for c in "#$%&_{}"} | {
    "\\": r"\backslash ", "^": r"\hat{\ }", "~": r"{\sim}", "<": r"{\lt}", ">": r"{\gt}",
    "`": r"\grave{\ }",
}  # fmt: skip


@dataclass(frozen=True)
class Row:
    left: Node | None
    right: Node
    equals: bool
    reason: str
    provisos: list[str]  # words, with LaTeX between dollar signs


def table(rows: list[Row], remark: str) -> str:
    """One top-level row for each line of maths, so that slides can reveal them in turn."""
    lefts = [width(latex(row.left)) if row.left else 0 for row in rows]
    widest = max(width(latex(row.right)) for row in rows) + 1.5
    lined_up = max(lefts) + widest <= PAGE or max(lefts) < PAGE / 5
    room = PAGE - max(lefts) if lined_up else PAGE
    beside = lined_up and room - widest - 2 >= NARROWEST_REASON
    space = room - widest - 2 if beside else room - 2
    cells = []
    for row in rows:
        left = latex(row.left) if row.left else ""
        pieces = _terms(row.right)
        pieces[0] = ("{}= " if row.equals else r"\phantom{{}={}}") + pieces[0]
        if left and not lined_up:
            left, pieces = "", _terms(row.left or row.right) + pieces
        maths = [
            r"\displaystyle " + r"\qquad " * bool(k) + part
            for k, part in enumerate(_fill(pieces, room))
        ]
        notes = _words(row.reason, space)
        notes += [line for proviso in row.provisos for line in _words(proviso, space, maths=True)]
        if row is rows[-1] and remark:
            closing = [
                r"\rule{0em}{1.8em}" + _quiet(r"\checkmark\ " + line)
                for line in _words(remark, PAGE)
            ]
        else:
            closing = []
        if beside:
            side = _stack(
                [*map(_quiet, notes)] + ([_quiet("")] if closing and not notes else []) + closing
            )
            cells.append(rf"{left} & {_stack(maths)} & \qquad {side}")
        else:
            under = [r"\quad\ \ " + line for line in (*map(_quiet, notes), *closing)]
            cells.append(f"{left} & {_stack(maths + under)}")
    columns = r"\begin{alignedat}{2}" if beside else r"\begin{aligned}"
    body = " \\\\[0.6em]\n".join(cell.replace(r"& \qquad", r"&& \qquad") for cell in cells)
    return (
        f"$\\displaystyle {columns}\n{body}\n{columns.replace('begin', 'end').removesuffix('{2}')}$"
    )


def _stack(lines: list[str]) -> str:
    if len(lines) < 2:
        return "".join(lines)
    return r"\begin{aligned}[t] &" + r" \\ &".join(lines) + r"\end{aligned}"


def _quiet(line: str) -> str:
    return rf"{{\color{{gray}}\small {line}}}"


def _terms(node: Node) -> list[str]:
    """The pieces between which a long line may be broken."""
    if node.kind not in ("add", "sub"):
        return [latex(node)]
    return [*_terms(node.args[0]), "{}" + latex(node).removeprefix(latex(node.args[0]))]


def _fill(pieces: list[str], room: float) -> list[str]:
    lines = [pieces[0]]
    for piece in pieces[1:]:
        if width(lines[-1] + piece) > room - 2 * (len(lines) > 1):
            lines.append(piece)
        else:
            lines[-1] += piece.removeprefix("{}")
    return lines


def width(formula: str) -> float:
    """Roughly how many ems wide some LaTeX is. Only the browser knows exactly."""
    stand_ins = [
        (r"\\(mathopen|mathclose)\{\}|\\(mathrm|mathsf|operatorname|bar|hat|tilde)| (?=.)", ""),
        (r"\\(sum|prod)_\{.=1\}\^\{.\}", "MMM"),
    ]
    formula = re.sub(
        r"\\(?!frac|sum|prod|math|operatorname|bar|hat|tilde|log|left|right)([A-Za-z]+|,)",
        lambda c: "." if c[1] == "," else "o",
        formula,
    )
    for pattern, stand_in in stand_ins:
        formula = re.sub(pattern, stand_in, formula)
    formula = re.sub(r"\\left|\\right", ".", formula)
    while True:  # from the inside outwards, a fraction is as wide as its wider half
        shorter = re.sub(
            rf"\\frac{BRACED}{BRACED}", lambda f: max(f[1], f[2], key=width) + "o", formula
        )
        shorter = re.sub(rf"[_^]{BRACED}", lambda script: "|" * len(script[1]), shorter)
        if shorter == formula:
            shorter = re.sub(rf"(?<!\\frac)(?<!\}})(?<![_^]){BRACED}", r"\1", formula)
        if shorter == formula:
            break
        formula = shorter
    ems = (
        dict.fromkeys("+-=", 1.25)
        | dict.fromkeys("()|", 0.4)
        | {".": 0.2, "m": 0.88, "w": 0.72, "M": 0.55, "\\": 0}
    )
    return sum(ems.get(letter, 0.8 if letter.isupper() else 0.54) for letter in formula)


def _words(text: str, room: float, maths: bool = False) -> list[str]:
    """Wrap a sentence. Chinese has no spaces, so it may break before any character."""
    wide = r"[\u2e80-\u9fff\uff00-\uffef]"
    pattern = rf" ?(?:{wide}[，。；：、）！？]*|(?:(?!{wide})[^ {'$' * maths}]){{1,24}})"
    lines, used = [], room
    for word in re.findall(r" ?\$[^$]*\$|" * maths + pattern, text):
        formula = maths and word.endswith("$")
        ems = 0.9 * (
            width(word) if formula else 0.48 * (len(word) + 1.2 * len(re.findall(wide, word)))
        )
        if used + ems > room:
            lines.append("")
            word, used = word.lstrip(), 0
        lines[-1] += (
            word.replace(" $", r"\ $", 1).replace("$", "") + " " if formula else _text(word)
        )
        used += ems
    return [line.replace(r"}\text{", "", 0) for line in lines]


def _text(words: str) -> str:
    """Words as LaTeX that shows exactly those words. xᵢ and σ² get real sub- and superscripts."""
    result = ""
    for found in re.finditer(r"[A-Za-z0-9 ,.:;()]+(?![\u0304\u0302])|.[\u0304\u0302]?", words):
        piece = found[0]
        style = unicodedata.decomposition(piece[0]).partition(" ")[0]
        if style in ("<sub>", "<super>"):
            result += (
                "{}"
                + "_^"[style == "<super>"]
                + rf"{{\text{{{unicodedata.normalize('NFKC', piece)}}}}}"
            )
        elif accented := re.fullmatch(
            "([A-Za-zα-ω])([\u0304\u0302])", unicodedata.normalize("NFD", piece)
        ):
            result += (r"\bar" if accented[2] == "\u0304" else r"\hat") + f"{{{accented[1]}}}"
        elif re.fullmatch("[α-ωΣΠ∂∇−×·√≤≥≈]", piece):
            result += f"{{{piece}}}"
        else:
            result += ESCAPES.get(piece[0]) or rf"\text{{{piece}}}"
    return result
