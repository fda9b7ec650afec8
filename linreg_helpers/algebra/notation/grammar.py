"""The grammar of arithmetic and functions. parsing.py adds Σ and ∂ to it.

Where the layout of a line leaves doubt, as in 1/2m, it asks.
"""

import re
from dataclasses import dataclass
from typing import cast

from linreg_helpers.algebra.limits import TooBig
from linreg_helpers.algebra.notation import naming
from linreg_helpers.algebra.notation.cursor import BRACKETS, Cursor, how_far, which_side
from linreg_helpers.algebra.notation.names import INDEX_LETTERS, listed
from linreg_helpers.algebra.notation.tokens import FUNCTIONS
from linreg_helpers.algebra.sizes import POINTS
from linreg_helpers.algebra.tree import ONE, TWO, Kind, Node, counter, factors, name, terms
from linreg_helpers.language import _

MAX_NESTING, SQUARED = 40, r"\^ (2|\{ 2 \}) "
# The fewest and the most arguments, for each function that does not take exactly one.
ARGUMENTS = dict.fromkeys(listed("cov Cov grad dot solve"), (2, 2)) | {"diff": (2, 3)}
NEED_NO_BRACKETS = listed("log ln exp tanh det trace sqrt")
OPENERS = listed(r"Σ Π √ ∂ ∇ \frac") | BRACKETS.keys()


@dataclass(frozen=True)
class Notation:
    """What the rest of a passage tells the parser."""

    words: frozenset[str] = frozenset()  # names that must not be split into letters
    indices: frozenset[str] = INDEX_LETTERS
    functions: frozenset[tuple[str, int]] | None = None  # None: any name before a bracket


class Grammar(Cursor):
    """Reads from left to right, with one method for each level of precedence."""

    def __init__(self, text: str, notation: Notation) -> None:
        super().__init__(text, notation.words)
        self.notation, self.nesting = notation, 0
        self.closer = ""  # what ends the innermost bracket

    def expression(self) -> Node:
        at = self.at
        node = self.node("neg", self.product(), at=at) if self.take("-", "+") == "-" else None
        node = node or self.product()
        while sign := self.take("+", "-"):
            at = self.at - 1
            node = self.node("add" if sign == "+" else "sub", node, self.product(), at=at)
        return node

    def product(self, first: Node | None = None, until: str = "") -> Node:
        """Factors, with or without signs between them, up to tokens that match `until`."""
        node, sign = first or self.power(), ""
        while True:
            at, signed = self.at, self.next in ("*", "·", "@", "⊙", "/")
            if not (signed or self.starts_factor()) or (until and self.sees(until, at + signed)):
                return node
            if sign == "/" and not signed and not self.stands_clear_of(*node.args):
                self.fail(which_side())
            sign = self.take(self.next) if signed else ""
            kind: Kind = "div" if sign == "/" else "mul"
            node = self.node(kind, node, self.power(), at=at, text=sign.strip("*/"), look=sign)
            if sign == "/" and node.args[1] == ONE and self.next in ("+", "-"):  # 1/1 + e^-z
                self.fail(how_far(), at)

    def starts_factor(self) -> bool:
        token = self.peek()
        if token.text in ("|", "‖"):  # one that opens is followed by something, and then its twin
            later = (self.tokens[at].text for at in self.level(self.at + 1))
            return token.text != self.closer and token.text in later
        if token.is_number:  # 2 3 and 3 x 4 are no products, but (a + b)2 is
            return bool(token.font) or self.peek(-1).text in BRACKETS.values()
        return token.is_word or token.text in OPENERS

    def stands_clear_of(self, top: Node, bottom: Node) -> bool:
        """Whether what follows 1/2 is plainly not under the line, as it might be in 1/2m."""
        heavy = self.next in FUNCTIONS - {"sqrt"} | {"Σ", "Π", "‖", "∂", "∇"}
        if not self.peek().spaced:
            return heavy and (bottom.kind == "group" or top == ONE and self.next in ("Σ", "sum"))
        if top.kind == bottom.kind == "number":
            return self.next not in ("m", "n", "N", "sigma")
        matrix = self.next in (*BRACKETS, "X", "Phi") or self.sees(r"\w+ (\^ (\{ )?T|')")
        return heavy or bottom.kind == "group" or bool(matrix or self.peek().font)

    def power(self, raised: bool = False) -> Node:
        """If `raised`, this is itself an exponent: in A^-1^T, the T is not part of it."""
        self.nesting += 1
        if self.nesting > MAX_NESTING:
            raise TooBig
        at = self.at
        node = self.node("neg", self.power(raised), at=at) if self.take("-") else self.atom(raised)
        while longer := self.suffix(node, raised):
            node = longer
        self.nesting -= 1
        return node

    def suffix(self, node: Node, raised: bool = False) -> Node | None:
        """The node with the power, transpose or method that follows it, if one does."""
        at, turned = self.at, r"' |\^ (T|'|\{ (T|') \}|\( T \)) "
        if found := self.sees(turned):
            if raised:
                return None
            self.skips(turned)
            return self.node("transpose", node, at=at, look="'" * ("'" in found[0]))
        if found := self.skips(r"\. (mean|sum) \( \) "):
            return self.node(cast(Kind, found[1]), node.bare, at=at)
        if self.skips(r"\. dot (?=\()"):
            return self.applied("dot", [node, Node("group", (*self.bracket(),))], at)
        if self.skips(r"\^ ([{(] - T [})]|- T) "):
            return self.node("transpose", self.applied("inv", [node], at), at=at)
        if self.skips(r"\^ (\{ [+†] \}|[+†]) "):
            return self.applied("pinv", [node], at)
        if node.kind == "group" and self.sees(r"_ (\{ )?[ijkn] "):  # (Xθ)ᵢ
            self.take("_")
            return self.node(
                "at", node, *map(counter, re.findall("[a-z]", naming.subscript(self))[:2]), at=at
            )
        if self.take("!"):
            return self.node("call", name("factorial"), node.bare, at=at)
        if not self.take("^"):
            return None
        exponent = self.power(raised=True)
        self.check_exponent(node, exponent, at)
        if node == name("e") and exponent != TWO and "e" not in self.notation.words:
            return self.node("exp", exponent, at=at, look="e")
        return self.node("pow", node, exponent, at=at)

    def check_exponent(self, base: Node, exponent: Node, at: int) -> None:
        """Ask about powers that have one reading by the rules, and often mean another."""
        size = exponent.args[0] if exponent.kind == "neg" else exponent
        first = factors(size)[0]
        is_index = first.kind == "counter" or (
            first != first.bare and first.bare.text in INDEX_LETTERS
        )
        if "T" in (size.text, exponent.text) or (is_index and base in map(name, "xyt")):  # y^i
            self.fail(_("Is this a power? Write an index as x^{(i)}, and a transpose as X^T."), at)
        if base.kind == "log" and size.kind != "number":  # log(p)^y
            self.fail(_("Is this inside the function or outside it? Add brackets."), at)
        if self.peek().spaced or self.peek(-1).text in BRACKETS.values():
            return
        if self.peek().is_word and (base.kind == "number" or base == name("e")):  # e^-wx
            self.fail(_("Is this part of the power? Add brackets or a *."))
        halves = size == ONE or size.text in ("m", "n", "N")  # x^1/2 and e^-x^2/2
        if self.next == "/" and (size.kind == "pow" or (halves and self.peek(1).is_number)):
            self.fail(how_far(), at)

    def atom(self, raised: bool = False) -> Node:
        token, at = self.peek(), self.at
        if token.is_number:
            if re.search(r"[eE][-+]?\d{3}", token.text):
                raise TooBig
            return self.node("number", text=self.take(token.text), at=at, look=token.font)
        if token.text == "\\begin":
            self.fail(_("I cannot read a table of entries. Give each matrix a name, such as A."))
        if token.text == "⟨":
            parts = self.bracket(2)
            return self.applied("dot" if parts[1:] else "mean", parts, at)
        if self.skips(r"len \( [xyXYrte] \) "):
            return self.node("count", at=at).but(over=POINTS)
        if self.skips(r"eye \( \w+ \) "):
            return self.node("name", at=at, text="I")
        if token.text in BRACKETS:
            [inside] = self.bracket()
            in_print = token.text == "{" and ("\\" in self.text or raised or not terms(inside)[1:])
            return inside if in_print else self.node("group", inside, at=at, look=token.text)
        if token.text == "|":
            return self.node("abs", *self.bracket(closer="|"), at=at, text="|")
        if token.text == "‖":
            [inside] = self.bracket(closer="‖")
            order = naming.subscript(self) if self.take("_") else ""
            return self.node("norm", inside, at=at, text=order)
        if self.take("\\frac"):
            return self.node("div", self.argument(), self.argument(), at=at)
        if self.take("√"):
            if self.next == "[" or (self.peek().is_number and self.peek(1).is_word):  # √2π
                self.fail(how_far())
            return self.node("sqrt", self.atom() if self.next in BRACKETS else self.power(), at=at)
        if token.text == "E" and (token.font == "\\mathbb" or self.sees(r"E \[ (?![ij] \])")):
            self.take("E")
            return self.function("expect", at)
        is_a_name = self.sees(r"(sum|mean|var|cov|std|grad|diff|norm) ([_)*/=+^-]| |$)")
        if token.text in FUNCTIONS and not is_a_name:
            return self.function(self.take(token.text), at)
        return self.name_or_call(raised)

    def bracket(self, most: int = 1, closer: str = "") -> list[Node]:
        """What stands inside the bracket that opens here."""
        opened, outer = self.at, self.closer
        self.closer = closer or BRACKETS[self.next]
        self.at += 1
        parts = [self.expression()]
        while len(parts) < most and self.take(",", ";", "|", "="):
            parts.append(self.expression())
        if not self.next:
            self.fail(_("This bracket is never closed."), opened)
        self.insist_on(self.closer)
        self.closer = outer
        return parts

    def argument(self) -> Node:
        r"""What a LaTeX command acts on: {…}, or one token, as in \frac12."""
        if self.next == "{":
            return self.bracket()[0]
        if self.peek().is_number:
            return self.atom()
        return naming.letter(self) if self.peek().is_word else self.power(raised=True)

    def name_or_call(self, raised: bool) -> Node:
        at, node = self.at, naming.whole_name(self, self.notation.indices)
        functions = self.notation.functions
        may_be_called = functions is None or (node.text, len(node.args)) in functions
        if may_be_called and not raised and node.kind == "name" and self.sees(r"(' )*\( "):
            primes = "".join(iter(lambda: self.take("'"), ""))
            return self.node("call", node, *self.bracket(9), at=at, text=primes)
        return node

    def function(self, function: str, at: int) -> Node:
        """One of the functions that everybody knows, whose name has just been read."""
        base = self.skips(r"_ (\d+) |_ \{ (\d+) \} |(2|10) (?=\()") if function == "log" else None
        squared, (fewest, most) = self.skips(SQUARED), ARGUMENTS.get(function, (1, 1))
        if self.next in BRACKETS:
            args = self.bracket(most)
        elif function in NEED_NO_BRACKETS:
            args = [self.operand()]
        else:
            self.fail(_("{name} needs brackets, as in {name}(...).").format(name=function))
        if len(args) < fewest:
            self.fail(_("{name} needs two things with a comma between.").format(name=function), at)
        node = self.applied(function, args, at)
        if base:
            below = Node("log", (Node("number", text="".join(base.groups(""))),))
            node = self.node("div", node.but(look="ln"), below.but(look="ln"), at=at)
        return self.node("pow", node, TWO, at=at) if squared else node  # tanh²(z)

    def operand(self) -> Node:
        """What the log covers in log 2πσ²: all that is written close together."""
        at, node = self.at, self.power()
        while self.starts_factor() and self.next not in ("log", "ln", "Σ", "sum", "∂"):
            if self.peek().spaced and (self.next == "(" or factors(node)[0].kind != "number"):
                self.fail(_("Is this inside the function or outside it? Add brackets."))
            node = self.node("mul", node, self.power(), at=at)
        if self.next == "/" and not self.sees(r"/ (∂|d \w)"):  # but for ∂ log L/∂w
            self.fail(_("Is this inside the function or outside it? Add brackets."))
        return node

    def applied(self, function: str, args: list[Node], at: int) -> Node:
        match function:
            case "diff" | "grad":
                args[2:] = [args[1] if arg == TWO else arg for arg in args[2:]]
                return self.node("diff", *args, at=at, text="∇" * (function == "grad"))
            case "dot":
                return self.node("mul", *args, at=at, text="@")
            case "square":
                return self.node("pow", self.node("group", *args, at=at), TWO, at=at)
            case "solve":
                return self.applied("dot", [self.applied("inv", args[:1], at), args[1]], at)
            case "pinv" if args[0].text in ("X", "Phi"):  # these are taller than they are wide
                turned = self.node("transpose", *args, at=at)
                return self.applied("solve", [self.node("mul", turned, *args, at=at), turned], at)
            case "pinv":
                return self.applied("inv", args, at)
            case "std":
                return self.node("sqrt", self.node("var", *args, at=at), at=at)
            case "ln" | "Var" | "Cov":
                kind = cast(Kind, "log" if function == "ln" else function.lower())
                return self.node(kind, *args, at=at, look=function)
            case "sigmoid" | "logit" | "tanh" | "sign":
                return self.node("call", self.node("name", at=at, text=function), *args, at=at)
        return self.node(cast(Kind, function), *args, at=at)
