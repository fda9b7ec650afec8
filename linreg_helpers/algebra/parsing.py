"""Typed maths to a tree. Nothing that is typed is ever run as Python."""

import re
from collections.abc import Container
from typing import NoReturn

from linreg_helpers.algebra.names import DATA, GREEK, is_known
from linreg_helpers.algebra.tree import M, Node, TooBig
from linreg_helpers.language import _

MAX_CHARACTERS, MAX_NESTING = 600, 40
# The fewest and the most arguments of each function.
FUNCTIONS = dict.fromkeys(("log", "exp", "sqrt", "abs", "inv", "var", "mean"), (1, 1)) | {
    "sum": (1, 1), "prod": (1, 1), "cov": (2, 2), "grad": (2, 2), "diff": (2, 3),
}  # fmt: skip
SPELLINGS = {
    "**": "^", "·": "*", "⋅": "*", "×": "*", "@": "*", "−": "-", "–": "-", "÷": "/", "==": "=",
    "∑": "Σ", "∏": "Π", "ᵀ": "'", "′": "'", "’": "'", ".T": "'", "（": "(", "）": ")", "，": ",",
    "^T": "'", "^ T": "'",
    "ln": "log", "Sum": "sum", "Product": "prod", "Derivative": "diff", "Abs": "abs",
    "x_bar": "xbar", "y_bar": "ybar", "xi": "x_i", "yi": "y_i", "lam": "lambda", "eps": "epsilon",
}  # fmt: skip
LETTERS = str.maketrans(
    GREEK
    | {"\u0304": "bar", "\u0302": "_hat", "ȳ": "ybar", "ŷ": "y_hat", "ŵ": "w_hat"}
    | {low: f"_{plain}" for low, plain in zip("ᵢⱼ₀₁₂₃₄₅₆₇₈₉", "ij0123456789", strict=True)}
)
RAISED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
ON_PAPER = {  # ∇J and ∂E/∂w
    r"∇ ?([A-Z])": r"grad(\1, theta)",
    r"(?<!\w)[d∂]([A-Z]) ?/ ?[d∂](\w+)": r"diff(\1, \2)",
}
TOKEN = re.compile(
    r"(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)"
    r"|(?P<name>(?:[A-Za-z]+[0-9]*|[α-ωȳŷŵ])[\u0304\u0302]?"
    r"(?:_[ij](?=[xy]_)|_[A-Za-z0-9]+|[ᵢⱼ₀-₉])?)"
    r"|(?P<raised>⁻?[⁰¹²³⁴-⁹]+)|\^ ?T|\*\*|==|\.T|\S"
)


class Typo(ValueError):
    """Text that cannot be read as maths. The message points at the place."""


def parse(text: str, defined: Container[str] | None = None) -> Node:
    """Read one expression or equation: `parse("2(y_i - w x_i)")`.

    Given the names that are `defined`, any other name outside the notation is a typo.
    """
    if not isinstance(text, str):
        raise ValueError(_('Write the formula as text in quotes, such as "2*w + b".'))
    if len(text) > MAX_CHARACTERS:
        raise TooBig
    text = " ".join(text.split())
    for written, typed in ON_PAPER.items():
        text = re.sub(written, typed, text)
    reader = Reader(text, defined)
    node = reader.expression()
    if reader.take("="):
        node = Node("equals", (node, reader.expression()))
    if reader.next == "=":
        reader.fail(_("Write one = on each line, and carry on from the next line."))
    if reader.next:
        reader.fail(_("I did not expect {token} here.").format(token=reader.next))
    return node


class Reader:
    """Reads from left to right, with one method for each level of precedence."""

    def __init__(self, text: str, defined: Container[str] | None) -> None:
        self.text, self.defined, self.at, self.nesting = text, defined, 0, 0
        self.counters = ["i", "j", *re.findall(r", ?\( ?([a-z]) ?,", text)]
        self.tokens: list[tuple[str, int]] = []
        for found in TOKEN.finditer(text):
            word = found[0].translate(LETTERS)
            if found["raised"]:
                words = ["^", *re.findall(r"-|\d+", word.translate(RAISED))]
            elif word not in (defined or ()) and re.fullmatch(r"[mwb][wbxy](bar|_?i)?", word):
                words = [word[0], word[1:]]  # wx_i and mb are products, as on paper
            else:
                words = [word]
            self.tokens += [(SPELLINGS.get(word, word), found.start()) for word in words]
        self.tokens.append(("", len(text)))

    @property
    def next(self) -> str:
        return self.tokens[self.at][0]

    def take(self, *options: str) -> str:
        token = self.next if self.next in options else ""
        self.at += bool(token)
        return token

    def fail(self, message: str, at: int | None = None) -> NoReturn:
        column = self.tokens[self.at if at is None else at][1]
        raise Typo(f"{message}\n    {self.text}\n    {' ' * column}^")

    def close(self, bracket: str, opened: int) -> None:
        if not self.next:
            self.fail(_("This bracket is never closed."), opened)
        if not self.take(bracket):
            self.fail(_("I expected {token} here.").format(token=bracket))

    def expression(self) -> Node:
        node = self.term()
        while sign := self.take("+", "-"):
            node = Node("add" if sign == "+" else "sub", (node, self.term()))
        return node

    def term(self) -> Node:
        if self.take("-"):
            return Node("neg", (self.product(),))
        self.take("+")
        return self.product()

    def product(self) -> Node:
        node = self.power()
        while True:
            if sign := self.take("*", "/"):
                node = Node("mul" if sign == "*" else "div", (node, self.power()))
            elif not re.match(r"[A-Za-z(ΣΠ√]", self.next):
                return node
            elif node.kind == "div":  # people read 1/2m in both ways
                self.fail(_("Is this above or below the fraction line? Add brackets or a *."))
            else:
                node = Node("mul", (node, self.power()))

    def power(self, raised: bool = False) -> Node:
        self.nesting += 1
        if self.nesting > MAX_NESTING:
            raise TooBig
        node = Node("neg", (self.power(raised),)) if self.take("-") else self.atom()
        while self.next == "^" or (self.next == "'" and not raised):  # in A^-1^T, T acts on A^-1
            if self.take("^", "'") == "^":
                node = Node("pow", (node, self.power(raised=True)))
            else:
                node = Node("transpose", (node,))
        self.nesting -= 1
        return node

    def atom(self) -> Node:
        token, start = self.next, self.at
        if self.take("(", "|"):
            inside = self.expression()
            self.close(")" if token == "(" else "|", start)
            return Node("group" if token == "(" else "abs", (inside,))
        if self.take("Σ", "Π"):  # as in a book, the sign covers the whole product that follows
            return Node("sum" if token == "Σ" else "prod", (self.product(), M), "i")
        if self.take("√"):
            return Node("sqrt", (self.power(),))
        if re.match(r"\.?[0-9]", token):
            if re.search(r"[eE][-+]?\d{3}", token):
                raise TooBig
            return Node("number", text=self.take(token))
        if not re.match("[A-Za-z]", token):
            self.fail(_("I expected a number, a name or a bracket here."))
        self.take(token)
        return self.call(token) if token in FUNCTIONS else self.name(token)

    def name(self, name: str) -> Node:
        stem, _mark, subscript = name.partition("_")
        if subscript in ("i", "j"):
            return Node("index", (Node("counter", text=subscript),), stem)
        if (found := re.fullmatch(r"([a-z]+)_?([1-9])", name)) and found[1] in DATA:
            return Node("index", (Node("number", text=found[2]),), found[1])
        if self.defined is not None and name not in self.defined and not is_known(name):
            message = _("I do not know the name {name}. Check its spelling, or add a missing *.")
            self.fail(message.format(name=name), self.at - 1)
        opened = self.at
        if not self.take("["):
            return Node("counter" if name in self.counters else "name", text=name)
        if self.next not in self.counters and not re.fullmatch("[1-9]", self.next):
            self.fail(_("An index is i, j or a whole number from 1 to 9, as in x[i] or x[1]."))
        index = Node("number" if self.next.isdigit() else "counter", text=self.take(self.next))
        self.close("]", opened)
        return Node("index", (index,), name)

    def call(self, function: str) -> Node:
        opened = self.at
        if not self.take("("):
            self.fail(_("{name} needs brackets, as in {name}(...).").format(name=function))
        args = [self.expression()]
        if function in ("sum", "prod"):
            letter, last = self.limits() if self.take(",") else ("i", M)
            self.close(")", opened)
            return Node(function, (args[0], last), letter)
        fewest, most = FUNCTIONS[function]
        while len(args) < most and self.take(","):
            args.append(self.expression())
        if len(args) < fewest:
            self.fail(_("{name} needs two things with a comma between.").format(name=function))
        self.close(")", opened)
        if function == "diff" and len(args) == 3 and args[2].text == "2":
            args[2] = args[1]
        return Node(function, tuple(args))

    def limits(self) -> tuple[str, Node]:
        written = " ".join(token for token, _column in self.tokens[self.at : self.at + 7])
        found = re.fullmatch(r"\( ([a-ln-z]) , 1 , (m|[1-9]) \)", written)
        if not found:
            self.fail(_("Write the limits as (i, 1, m) or (i, 1, 3), or leave them out."))
        self.at += 7
        return found[1], M if found[2] == "m" else Node("number", text=found[2])
