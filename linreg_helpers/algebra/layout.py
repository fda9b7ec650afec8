"""Setting lines of maths and their reasons in a table that fits the page. Widths are in ems."""

import re
import unicodedata
from dataclasses import dataclass

from linreg_helpers.algebra.tree import Node
from linreg_helpers.algebra.typesetting import latex

PAGE = 43.5  # a little under 800 pixels, at JupyterLab's size for maths
NARROWEST_REASON, SIGN, GAP = 14.0, 1.3, 2.0
CHINESE = r"[\u2e80-\u9fff\uff00-\uffef]"
OPEN, CLOSE = "\x02", "\x03"  # stand for \text{ and }, so that neighbouring letters can share one
# A Greek letter, a sign, or a letter that stands alone and is not the word "a" or "I".
SYMBOL = re.compile(
    r"[α-ωΣΠ∂∇−×·√≤≥≈]|(?<![A-Za-z'’.])[b-zB-HJ-Z](?![A-Za-z]|\.[a-z])"
    r"|w(?=xᵢ)|x(?=ᵢ)|(?<=\d)m(?=b)|(?<=\dm)b"  # the letters of wxᵢ and 2mb
)
ESCAPES = {mark: "\\" + mark for mark in "#$%&_{}"} | {
    "\\": r"\backslash ", "^": r"\hat{\ }", "`": r"\grave{\ }", "~": r"{\sim}",
    "<": r"{\lt}", ">": r"{\gt}",
}  # fmt: skip
# What each operation adds to the width of its arguments.
WIDTHS = {
    "add": 1.25, "sub": 1.25, "neg": 0.8, "mul": 0.15, "group": 1.0, "abs": 0.6, "sqrt": 1.0,
    "transpose": 0.6, "inv": 1.8, "sum": 1.5, "prod": 1.3, "diff": 1.2, "grad": 0.6,
}  # fmt: skip
Piece = tuple[str, float]  # some LaTeX and its width


@dataclass(frozen=True)
class Row:
    left: Node | None
    right: Node
    equals: bool
    reason: str
    provisos: list[tuple[str, Node]]  # a sentence, and what goes in place of its {formula}


def table(rows: list[Row], remark: str) -> str:
    """One top-level row for each line of maths, so that slides can reveal them in turn."""
    left = max(width(row.left) if row.left else 0 for row in rows)
    right = max(width(row.right) for row in rows) + SIGN
    lined_up = left + right <= PAGE or left < PAGE / 5
    room = PAGE - left * lined_up - GAP
    beside = lined_up and room - right >= NARROWEST_REASON
    cells = []
    for row in rows:
        space = room - right * beside
        notes = _wrap(_words(row.reason), space)
        for sentence, formula in row.provisos:
            before, _field, after = sentence.partition("{formula}")
            notes += _wrap([*_words(before), *_terms(formula), *_words(after)], space)
        notes = [rf"{{\small {note}}}" for note in notes]
        sign = "{}= " if row.equals else r"\phantom{{}={}}" * lined_up
        pieces = _terms(row.right, sign)
        if row.left and not lined_up:
            pieces = _terms(row.left) + pieces
        first, *more = _wrap(pieces, room + GAP / 2)
        maths = [first, *(rf"\qquad {line}" for line in more)]
        if not beside:
            maths += [rf"\rule{{0em}}{{1.1em}}\hspace{{{SIGN}em}}{note}" for note in notes]
        if row is rows[-1]:
            words = "".join(word for word, _width in _words(remark))
            closing = rf"\rule{{0em}}{{1.6em}}{{\color{{gray}}\scriptsize\checkmark\ {words}}}"
            if beside:
                notes = [*(notes or [r"\strut"]), closing]
            else:
                maths.append(rf"\hspace{{{SIGN}em}}{closing}")
        cell = f"{latex(row.left) if row.left and lined_up else ''} & {_stack(maths)}"
        cells.append(cell + (rf" && \qquad {_stack(notes)}" if beside else ""))
    body = (
        " \\\\[0.6em]\n".join(cells)
        .replace(CLOSE + OPEN, "")
        .replace(OPEN, r"\text{")
        .replace(CLOSE, "}")
    )
    return f"$\\displaystyle \\begin{{alignedat}}{{2}}\n{body}\n\\end{{alignedat}}$"


def width(node: Node) -> float:
    """A slightly generous guess. Only the browser knows exactly."""
    if node.kind == "div":
        return max(width(arg.bare) for arg in node.args) + 0.6
    if node.kind == "pow":
        return (
            width(node.args[0])
            + 0.75 * width(node.args[1].bare)
            + 0.8 * bool(node.args[0].args[1:])
        )
    if node.kind == "number":
        return 0.5 * len(node.text) + 0.2
    if node.kind in ("name", "counter", "index"):
        letters = re.sub(r"\\(bar|hat|mathrm)|[{}]", "", latex(node))
        stem, _mark, below = re.sub(r"\\[a-z]+", "o", letters).partition("_")
        return len(stem) * (0.85 if stem in "mwXAHEDL" else 0.57) + 0.4 * len(below)
    return WIDTHS.get(node.kind, 2.6) + sum(map(width, node.args))


def _stack(lines: list[str]) -> str:
    if len(lines) < 2:
        return "".join(lines)
    return r"\begin{aligned}[t] &" + r" \\ &".join(lines) + r"\end{aligned}"


def _terms(node: Node, sign: str = "") -> list[Piece]:
    """A formula, cut wherever a line may be broken."""
    if node.kind not in ("add", "sub"):
        return [(f"{sign}{latex(node)} ", width(node) + SIGN * bool(sign))]
    head, tail = node.args
    return [*_terms(head, sign), (latex(node).removeprefix(latex(head)), width(tail) + SIGN)]


def _words(text: str) -> list[Piece]:
    """A sentence, cut after each space. Chinese has none, and may break after any character."""
    words = re.findall(rf"{CHINESE}[，。；：、）！？ ]*|(?:(?!{CHINESE})\S){{1,24}} ?| ", text)
    return [
        (_text(word), 0.42 * len(word) + 0.55 * len(re.findall(CHINESE, word))) for word in words
    ]


def _wrap(pieces: list[Piece], room: float) -> list[str]:
    lines: list[str] = []
    used = 0.0
    for text, size in pieces:
        if not lines or used + size > room:
            lines.append("{}")
            used = 0
        lines[-1] += text
        used += size
    return lines


def _text(words: str) -> str:
    """Words as LaTeX that shows exactly those words, with real scripts in xᵢ and σ²."""
    result = ""
    for found in re.finditer("[^\x00-\x1f][\u0304\u0302]?", words):
        piece = found[0]
        style = unicodedata.decomposition(piece[0]).partition(" ")[0]
        letter, *accent = list(unicodedata.normalize("NFKD", piece))
        if style in ("<sub>", "<super>"):
            result += "{}" + ("_" if style == "<sub>" else "^") + f"{{{letter}}}"
        elif accent in (["\u0304"], ["\u0302"]) and letter.isalpha():
            result += (r"\bar" if accent == ["\u0304"] else r"\hat") + f"{{{letter}}}"
        elif SYMBOL.match(words, found.start()):
            result += f"{{{piece}}}"
        else:
            result += ESCAPES.get(piece[0]) or OPEN + piece + CLOSE
    return result
