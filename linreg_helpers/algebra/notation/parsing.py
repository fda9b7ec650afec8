"""Tokens to a tree. Nothing that is typed is ever run as Python.

Where the layout of a line leaves doubt, as in 1/2m, the parser asks.
"""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NoReturn, cast

from linreg_helpers.algebra.limits import TooBig, Unclear
from linreg_helpers.algebra.notation.names import ACCENTS, INDEX_LETTERS, Spelling, spelling
from linreg_helpers.algebra.notation.tokens import FUNCTIONS, Token, tokenise
from linreg_helpers.algebra.tree import ONE, TWO, ZERO, Kind, Node, Trait, name, number, terms
from linreg_helpers.language import _

MAX_CHARACTERS, MAX_NESTING = 600, 40
BRACKETS = {"(": ")", "[": "]", "{": "}", "\\{": "\\}", "⟨": "⟩"}
BIG: dict[str, Kind] = {"Σ": "sum", "sum": "sum", "Π": "prod", "prod": "prod"}
MARKS = ("\\hat", "\\bar", "\\tilde")
FONTS = ("\\mathbf", "\\vec", "\\mathbb", "\\mathcal")
# The fewest and the most arguments, for each function that does not take exactly one.
ARGUMENTS = dict.fromkeys(("cov", "Cov", "grad", "dot", "solve", "power"), (2, 2)) | {
    "diff": (2, 3),
    "norm": (1, 2),
    "expect": (1, 2),
    "Var": (1, 2),
    "max": (1, 9),
    "min": (1, 9),
}


@dataclass(frozen=True)
class Notation:
    """What the rest of a passage tells the parser."""

    words: frozenset[str] = frozenset()  # names that must not be split into letters
    indices: frozenset[str] = frozenset()  # the letters that sums count with
    functions: frozenset[tuple[str, int]] | None = None  # None: any name before a bracket


@lru_cache(maxsize=1000)
def parse(text: str, notation: Notation) -> Node:
    """One expression, or an "equals" of two or more."""
    if len(text) > MAX_CHARACTERS:
        raise TooBig
    parser = Parser(" ".join(text.split()), notation)
    sides, signs = [parser.expression()], list[int]()
    while parser.next in ("=", ":="):
        signs.append(parser.at)
        sign = parser.take("=", ":=")
        sides.append(parser.expression())
    if parser.next:
        parser.fail(_("I did not expect {token} here.").format(token=parser.next))
    if not signs:
        return sides[0]
    columns = " ".join(str(parser.tokens[at].column) for at in signs)
    return parser.node("equals", *sides, text=sign.strip("="), look=columns, at=signs[-1])


class Parser:
    """Reads from left to right, with one method for each level of precedence."""

    def __init__(self, text: str, notation: Notation) -> None:
        self.text, self.notation = text, notation
        self.tokens = tokenise(text, notation.words)
        self.letters = INDEX_LETTERS | notation.indices
        self.at, self.nesting = 0, 0
        self.closer = ""  # what ends the innermost bracket
        self.inside = ("", "")  # the sum whose body is being read, and its counter

    @property
    def next(self) -> str:
        return self.tokens[self.at].text

    def peek(self, ahead: int = 0) -> Token:
        return self.tokens[min(self.at + ahead, len(self.tokens) - 1)]

    def sees(self, pattern: str, ahead: int = 0) -> re.Match[str] | None:
        """Match the coming tokens, written with a space after each."""
        at = self.at + ahead
        return re.match(
            pattern, " ".join([token.text for token in self.tokens[at : at + 16]]) + " "
        )

    def take(self, *options: str) -> str:
        token = self.next if self.next in options else ""
        self.at += bool(token)
        return token

    def skip(self, found: re.Match[str]) -> None:
        self.at += found[0].count(" ")

    def fail(self, message: str, at: int | None = None) -> NoReturn:
        raise Unclear(message, (self.text, self.tokens[self.at if at is None else at].column))

    def node(
        self, kind: Kind, *args: Node, at: int, text: str = "", look: str = "", trait: Trait = ""
    ) -> Node:
        place = (self.text, self.tokens[at].column)
        return Node(kind, args, text, trait=trait, look=look, place=place)

    def level(self, start: int) -> list[int]:
        """Where the tokens from `start` on are, skipping brackets, until this one closes."""
        found, depth = [], 0
        for at in range(start, len(self.tokens)):
            depth -= self.tokens[at].text in BRACKETS.values()
            if depth < 0 or (depth == 0 and self.tokens[at].text in ("", "=", ":=", ",")):
                break
            found += [at] * (depth == 0)
            depth += self.tokens[at].text in BRACKETS
        return found

    def bracket(self, most: int = 1, closer: str = "") -> list[Node]:
        """What stands inside the bracket that opens here."""
        opened, outer = self.at, (self.closer, self.inside)
        self.closer, self.inside = closer or BRACKETS[self.next], ("", "")
        self.at += 1
        parts = [self.expression()]
        while len(parts) < most and self.take(",", ";", "|", "="):
            parts.append(self.expression())
        if not self.next:
            self.fail(_("This bracket is never closed."), opened)
        if not self.take(self.closer):
            self.fail(_("I expected {token} here.").format(token=self.closer))
        self.closer, self.inside = outer
        return parts

    def expression(self) -> Node:
        node = self.term()
        while self.next in ("+", "-"):
            at, sign = self.at, self.take("+", "-")
            node = self.node("add" if sign == "+" else "sub", node, self.term(), at=at)
        return node

    def term(self) -> Node:
        at = self.at
        return (
            self.node("neg", self.product(), at=at)
            if self.take("-", "+") == "-"
            else (self.product())
        )

    def product(self, first: Node | None = None) -> Node:
        node, slashed = first or self.power(), False
        while True:
            at, signed = self.at, self.next in ("*", "·", "@", "⊙", "/")
            if self.starts_like_sum(ahead=signed) or not (signed or self.starts_factor()):
                return node
            if slashed and not signed and self.stays_under(node):
                below = self.node("mul", node.args[1], self.power(), at=at)
                node = replace(node, args=(node.args[0], self.node("group", below, at=at)))
                continue
            if slashed and not signed and not self.stands_clear_of(node):
                self.fail(_("Is this above or below the fraction line? Add brackets or a *."))
            sign = self.take(self.next) if signed else ""
            slashed = sign == "/"
            kind, text = ("div", "") if slashed else ("mul", sign.strip("*"))
            node = self.node(cast(Kind, kind), node, self.power(), at=at, text=text, look=sign)
            if slashed and node.args[1] == ONE and self.next in ("+", "-"):  # 1/1 + e^-z
                node = replace(node, trait="loose")

    def starts_factor(self) -> bool:
        token = self.peek()
        if token.text in ("|", "‖"):  # one that opens is followed by something, and then its twin
            later = [self.tokens[at].text for at in self.level(self.at + 1)]
            return token.text != self.closer and token.text in later
        if token.is_number:  # 2 3 is a typo, but (a + b)2 and Σ x 2y are not
            return not self.peek(-1).is_number
        opens = ("Σ", "Π", "√", "∂", "∇", "\\frac", "\\binom", *MARKS, *FONTS, *BRACKETS)
        return token.is_word or token.text in opens

    def starts_like_sum(self, ahead: int) -> bool:
        """In Σx Σy, the first sum ends where the second begins."""
        found = self.sees(r"(Σ|Π) (?:_ (?:\{ )?(\w) )?", ahead)
        return bool(found) and found is not None and self.inside == (found[1], found[2] or "")

    def stays_under(self, fraction: Node) -> bool:
        """The m of (1/2m)Σ and the σ² of r²/2σ² are never meant to be above the line."""
        top, bottom = fraction.args
        before_a_sum = self.sees(r"([mnN]|sigma \^ (2|\{ 2 \})) (\) )?(\* |· )?(Σ|sum|\(|‖) ")
        bell = self.next == "pi" or (top != ONE and self.sees(r"sigma \^ (2|\{ 2 \}) "))
        return bottom == TWO and not self.peek().spaced and bool(before_a_sum or bell)

    def stands_clear_of(self, fraction: Node) -> bool:
        """Whether what follows 1/2 is plainly not under the line, as it might be in 1/2m."""
        (top, bottom), token = fraction.args, self.peek()
        heavy = token.text in (*BIG, *FUNCTIONS, "‖", "∂", "∇") and token.text != "sqrt"
        if not token.spaced:
            return heavy and (bottom.kind == "group" or top == ONE and token.text in BIG)
        numbers = top.kind == bottom.kind == "number"
        matrix = token.text in (*BRACKETS, *FONTS, "X", "Phi") or self.sees(r"\w+ (\^ (\{ )?T|')")
        return heavy or numbers or bottom.kind == "group" or bool(matrix)

    def power(self, raised: bool = False) -> Node:
        self.nesting += 1
        if self.nesting > MAX_NESTING:
            raise TooBig
        at = self.at
        node = self.node("neg", self.power(raised), at=at) if self.take("-") else self.atom(raised)
        while (longer := self.suffix(node, raised)) is not None:
            node = longer
        self.nesting -= 1
        return node

    def suffix(self, node: Node, raised: bool) -> Node | None:
        """The node with the power, transpose or the like that follows it, if one does."""
        at = self.at
        if found := self.sees(r"' |\^ (T|'|\{ (T|') \}|\( T \)) "):
            if raised:  # in A^-1^T, T acts on A^-1
                return None
            self.skip(found)
            return self.node("transpose", node, at=at, look="'" * ("'" in found[0]))
        if found := self.sees(r"\^ ([{(] - T [})]|- T) "):
            self.skip(found)
            return self.node("transpose", self.node("inv", node, at=at), at=at)
        if found := self.sees(r"\^ (\{ [+†] \}|†|\+) "):
            self.skip(found)
            return self.node("pinv", node, at=at)
        if self.take("^"):
            exponent = self.power(raised=True)
            runs_on = self.peek().is_word and not self.peek().spaced and self.peek(-1).text != "}"
            trait = self.looseness(node, exponent)
            if node != name("e") or exponent == TWO or "e" in self.notation.words:
                return self.node("pow", node, exponent, at=at, trait=trait)
            if runs_on and exponent.kind != "group":
                self.fail(_("Is this part of the power? Add brackets or a *."))
            return self.node("exp", exponent, at=at, look="e", trait=trait)
        if self.next == "_" and node.args and node.args[0].kind == "name":  # x^2_i
            return replace(node, args=(self.decorated(node.args[0]), *node.args[1:]))
        if node.kind == "group" and self.take("_"):  # (Xθ)ᵢ
            indices = self.labelled(name("?"), self.subscript()).args
            return (
                self.node("at", node, *indices, at=at)
                if indices
                else self.fail(_("I expected a letter to count with, such as i."), at)
            )
        if self.take("!"):
            return self.node("call", name("factorial"), node.bare, at=at)
        if (found := self.sees(r"\. (\w+) (\( \) )?")) and found[1] in FUNCTIONS:  # x.mean()
            self.skip(found)
            more = self.bracket() if self.next == "(" and not found[2] else []
            return self.applied(found[1], [node.bare, *more], at + 1)
        return None

    def looseness(self, base: Node, exponent: Node) -> Trait:
        """x^1/2, e^-x^2/2 and log(p)^y have one reading by the rules, and often mean another."""
        size = exponent.args[0] if exponent.kind == "neg" else exponent
        halved = self.next == "/" and not self.peek().spaced and self.peek(-1).text != "}"
        if halved and (size == ONE or size.kind == "pow" or size.text in ("m", "n", "N")):
            return "loose" if size.kind == "pow" or self.peek(1).is_number else ""
        return "loose" if base.kind == "log" and size.kind != "number" else ""

    def atom(self, raised: bool = False) -> Node:
        token, at = self.peek(), self.at
        if token.is_number:
            if re.search(r"[eE][-+]?\d{3}", token.text):
                raise TooBig
            return self.node("number", text=self.take(token.text), at=at)
        if self.starts_derivative():
            return self.derivative()
        if self.take("\\frac", "\\binom"):
            halves = self.argument(), self.argument()
            if token.text == "\\binom":
                return self.node("call", name("choose"), *halves, at=at)
            return self.node("div", *halves, at=at)
        if token.text == "⟨":
            return self.applied("dot", self.bracket(2), at)
        if token.text in BRACKETS and not self.sees(r"\{ (\\\w+ )?(\{ )?[A-Za-z]+ (\} )+[_^]"):
            inside, typed = self.bracket()[0], token.text != "{" or "\\" not in self.text
            wrapped = token.text != "{" or (typed and not raised and len(terms(inside)) > 1)
            return self.node("group", inside, at=at, look=token.text) if wrapped else inside
        if token.text in ("|", "‖"):
            inside = self.bracket(closer=token.text)[0]
            if token.text == "|":
                return self.node("abs", inside, at=at, text="|")
            return self.node("norm", inside, at=at, text=self.subscript() if self.take("_") else "")
        if token.text == "√":
            return self.root()
        if token.text in BIG and not self.sees(r"sum _ [a-hmo-su-z]"):
            return self.big_operator()
        if token.text == "∇" or self.sees(r"grad _ (\{ )?\w+ (\} )?[^)*/=+^ -]|∂ _ "):
            return self.gradient()
        if found := self.sees(r"\\mathbb (\{ E \}|E) |E (?=\[ (?![ij] \]))"):
            self.skip(found)
            return self.function("expect", at, look="E")
        named = self.sees(r"(sum|mean|var|cov|std|max|min|grad|diff|norm) ([_)*/=+^-]| |$)")
        if token.text in FUNCTIONS and not named:
            return self.function(self.take(token.text), at)
        return self.name_or_call(raised)

    def argument(self) -> Node:
        """What a LaTeX command acts on: {…}, or one token, as in \\frac12."""
        token = self.peek()
        if token.is_number and len(token.text) > 1:
            pair = [replace(token, text=text) for text in (token.text[0], token.text[1:])]
            self.tokens[self.at : self.at + 1] = pair
        if self.next == "{":
            return self.bracket()[0]
        return self.name(alone=True) if token.is_word else self.atom(raised=True)

    def root(self) -> Node:
        at = self.at
        self.take("√")
        if self.next == "[":
            order = self.node("div", ONE, self.bracket()[0], at=at)
            return self.node("pow", self.argument(), order, at=at)
        if self.peek().is_number and self.peek(1).is_word and not self.peek(1).spaced:
            self.fail(_("How far does this reach? Add brackets to show it."))
        return self.node("sqrt", self.atom() if self.next in BRACKETS else self.power(), at=at)

    def function(self, function: str, at: int, look: str = "") -> Node:
        base = self.subscript() if function == "log" and self.take("_") else ""
        if function == "log" and self.sees(r"(2|10) \(") and not self.peek().spaced:
            base = self.take(self.next)
        exponent = self.argument() if self.take("^") else None
        if self.next in BRACKETS:
            in_print = self.peek().spaced or self.text[self.tokens[at].column] == "\\"
            args = self.bracket(ARGUMENTS.get(function, (1, 1))[1])
            if in_print and function in ("log", "ln") and self.next == "^":  # \ln(1 - p)^{1 - y}
                if self.sees(r"\^ (\{ )?2 (?!/)"):
                    self.fail(_("Is this inside the function or outside it? Add brackets."))
                args = [self.suffix(self.node("group", args[0], at=at), False) or args[0]]
        elif function in ("log", "ln", "exp", "tanh", "det", "trace", "sqrt", "sin", "cos"):
            args = [self.operand()]
        else:
            self.fail(_("{name} needs brackets, as in {name}(...).").format(name=function))
        node = self.applied(function, args, at)
        if base not in ("", "e"):
            below = Node("number", text=base) if base.isdigit() else name(base)
            node = self.node("div", node, Node("log", (below,)), at=at)
        return (
            self.node("pow", node, exponent, at=at)
            if exponent
            else replace(node, look=look or node.look)
        )

    def operand(self) -> Node:
        """What the log covers in log 2πσ²: all that is written side by side."""
        at, node = self.at, self.power()
        while self.starts_factor() and self.next not in ("log", "ln", "Σ", "sum", "∂"):
            if self.next == "(" and self.peek().spaced:
                break
            node = self.node("mul", node, self.power(), at=at)
        if self.next in ("/", "("):
            self.fail(_("Is this inside the function or outside it? Add brackets."))
        return node

    def applied(self, function: str, args: list[Node], at: int) -> Node:
        if len(args) < ARGUMENTS.get(function, (1, 1))[0]:
            self.fail(_("{name} needs two things with a comma between.").format(name=function), at)
        if len(args) > ARGUMENTS.get(function, (1, 1))[1]:
            self.fail(_("I did not expect {token} here.").format(token=function), at)
        first, last = args[0], args[-1]
        if function in ("expect", "Var") and args[1:]:  # the x are held fixed in any case
            if last.text not in ("x", "X"):
                self.fail(_("I did not expect {token} here.").format(token="|"), at)
            args = [first]
        match function:
            case "diff" | "grad":
                args[2:] = [args[1] if arg == TWO else arg for arg in args[2:]]
                return self.node("diff", *args, at=at, text="∇" * (function == "grad"))
            case "dot":
                return self.node("mul", first, last, at=at, text="@")
            case "solve":
                return self.node("mul", self.node("inv", first, at=at), last, at=at)
            case "square" | "power":
                return self.node("pow", first, last if args[1:] else TWO, at=at)
            case "norm":
                return self.node("norm", first, at=at, text=last.text if args[1:] else "")
            case "std":
                return self.node("sqrt", self.node("var", first, at=at), at=at)
            case "eye":
                return self.node("name", at=at, text="I")
            case "len":
                return self.node("sum", ONE, at=at)
            case "ln" | "Var" | "Cov":
                kind = cast(Kind, "log" if function == "ln" else function.lower())
                return self.node(kind, *args, at=at, look=function)
            case "sigmoid" | "logit" | "softplus" | "tanh" | "sign" | "sin" | "cos" | "max" | "min":
                return self.node("call", self.node("name", at=at, text=function), *args, at=at)
        return self.node(cast(Kind, function), *args, at=at)

    def big_operator(self) -> Node:
        at, sign = self.at, self.take(self.next)
        if sign.isascii() and self.next in ("(", "[") and not self.peek().spaced:
            return self.called_sum(BIG[sign], at)
        counter, first, last = "", None, None
        while mark := self.take("_", "^"):
            if mark == "^":
                last = self.argument().bare
                continue
            closer = BRACKETS.get(self.take("{", "("), "")
            if len(self.next) != 1 or not self.peek().is_word:
                self.fail(_("I expected a letter to count with, such as i."))
            counter = self.take(self.next)
            if self.take("="):
                first = self.expression() if closer else self.argument()
                last = self.expression() if closer and self.take(",", ":", "to") else last
            elif self.take("∈"):  # a set stands for its size
                first, last = ONE, self.name()
            if closer and not self.take(closer):
                self.fail(_("I expected {token} here.").format(token=closer))
        outer, self.inside = self.inside, (sign, counter)
        body = self.product()
        self.inside = outer
        if self.tokens[at - 1].text == "/" and body.look in ("*", "·", "/"):
            last_part = body.args[1]
            if not last_part.counters and last_part not in (name("x"), name("y")):
                self.fail(_("Is this above or below the fraction line? Add brackets or a *."), at)
        elif self.tokens[at - 1].text not in ("/", "log", "ln"):
            body = self.runs_on(body, counter, at)
        limits = [first or ONE, last] if last else []
        return self.node(BIG[sign], body, *limits, at=at, text=counter, look="Σ")

    def runs_on(self, body: Node, counter: str, at: int) -> Node:
        """In Σᵢ yᵢ log pᵢ + (1 − yᵢ) log(1 − pᵢ), the second term is in the sum, for its i."""
        letters = {counter} if counter else {part.text for part in body.counters}
        start, longer, kept = self.at, body, (body, self.at)
        while self.next in ("+", "-") and not self.term_has(*BIG, "mean", "∂", "∇"):
            sign = self.take("+", "-")
            term = self.term()
            longer = self.node("add" if sign == "+" else "sub", longer, term, at=at)
            if letters & {part.text for part in term.counters}:
                kept = longer, self.at
        if kept[1] != start and (kept[1] != self.at or not (counter or body.find("log"))):
            self.fail(_("How far does this reach? Add brackets to show it."), at)
        body, self.at = kept
        return body

    def term_has(self, *wanted: str) -> bool:
        """Whether any of these is in the term after the coming + or −."""
        level = self.level(self.at + 1)
        signs = (at for at in level if self.tokens[at].text in ("+", "-"))
        end = next(signs, level[-1] + 1 if level else self.at)
        return any(token.text in wanted for token in self.tokens[self.at : end])

    def called_sum(self, kind: Kind, at: int) -> Node:
        """sum(…), with or without limits such as (i, 1, m)."""
        opened, outer = self.at, (self.closer, self.inside)
        self.closer, self.inside = BRACKETS[self.take(self.next)], ("", "")
        body, counter, limits = self.expression(), "", []
        if self.take(","):
            if not self.sees(r"\( [a-z] , "):
                self.fail(_("Write the limits as (i, 1, m) or (i, 1, 3), or leave them out."))
            letter, *limits = self.bracket(3)
            counter, limits = letter.text, [ONE, *limits][-2:]
        elif found := self.sees(r"for ([a-z]) in range \( (\w+) \) "):
            self.skip(found)
            counter, limits = found[1], [ZERO, Node("sub", (name(found[2]), ONE))]
        if not self.take(self.closer):
            self.fail(_("This bracket is never closed."), self.at if self.next else opened)
        self.closer, self.inside = outer
        if body.kind in ("add", "sub") and "[" not in self.text and not counter:
            # On paper the sign would cover the rest of Σ(x − x̄)(y − ȳ) or Σ(x − x̄)².
            if self.next == "(" or (self.peek().is_word and self.next not in FUNCTIONS):
                body = self.product(self.node("group", body, at=opened))
            elif self.sees(r"\^ |\* (\( )?\w+ (_ )?[ijkn] "):
                self.fail(_("Is this inside the sum or outside it? Add brackets."))
        return self.node(kind, body, *limits, at=at, text=counter)

    def starts_derivative(self) -> bool:
        """Whether this is ∂…/∂…, d…/d… or the same in a \\frac."""
        fraction = bool(self.sees(r"\\frac \{ [d∂] "))
        if not fraction and (self.next not in ("d", "∂") or self.peek(1).text in ("_", "[")):
            return bool(self.sees(r"[d∂] \[ ")) and self.finds_slash()
        if fraction:
            closed = self.level(self.at + 2)[-1] + 1
            return bool(self.sees(r"\} \{ [d∂] [^}^+-]", closed - self.at))
        return self.finds_slash()

    def finds_slash(self) -> bool:
        for at in self.level(self.at):
            if self.tokens[at].text in ("/", "+", "-", "*"):
                return bool(self.sees(r"/ [d∂] (?!\[)[\w(\\]", at - self.at))
        return False

    def derivative(self) -> Node:
        at, fraction = self.at, self.take("\\frac") and self.take("{")
        sign = self.take("d", "∂")
        order = 2 if self.take("^") and self.argument() else 1
        if order == 2 and "2" not in (self.peek(-1).text, self.peek(-2).text):
            self.fail(_("I can take first and second derivatives only."), at)
        body = None if self.next in ("}", "/") else self.product() if fraction else self.power()
        self.at += 2 if fraction else 1
        variables: list[Node] = []
        while len(variables) < order and self.take("d", "∂"):
            variable = self.atom(raised=True)
            if order == 2 and (found := self.sees(r"\^ (2|\{ 2 \}) (?!∂)")) and not variables:
                self.skip(found)
                variables.append(variable)
            while self.next in ("^", "'"):
                variable = self.suffix(variable, False) or variable
            variables.append(variable)
        if len(variables) < order or (fraction and not self.take("}")):
            self.fail(_("Differentiate with respect to one unknown, such as w or b."))
        if body:
            return self.node("diff", body, *variables, at=at, look=sign)
        return self.operator(variables, at, look=sign)

    def gradient(self) -> Node:
        at, sign = self.at, self.take(self.next)
        variable, order = name("∇"), 1  # the glossary decides what a bare ∇ moves
        if self.sees(r"(theta|beta|w) [^_^]") and not self.peek().spaced and self.peek(1).text:
            variable = self.name(alone=True)  # ∇θ J
        while mark := self.take("_", "^"):
            if mark == "^":
                order = (
                    2
                    if self.argument() == TWO
                    else self.fail(_("I can take first and second derivatives only."), at)
                )
            else:
                variable = self.argument()
        return self.operator([variable] * order, at, text="∇" * (sign != "∂"))

    def operator(self, variables: list[Node], at: int, text: str = "", look: str = "") -> Node:
        """∂/∂w, written before the product that it acts on."""
        body = self.power()
        if not (body.kind == "group" and body.look in ("[", "\\{")):
            whole = self.product(body)
            moving = [variables[0].text in {n.text for n in a.find("name")} for a in whole.args]
            if body.kind == "group" and whole.look in ("*", "·") and all(moving):
                self.fail(_("How far does this reach? Add brackets to show it."), at)
            body = whole
        later = [token.text for token in self.tokens[self.at :]]
        letter = spelling(variables[0].text or "?").letter
        loose = at == 0 and self.next in ("+", "-") and letter in later and "/" not in later[:1]
        loose = loose and not {"∂", "∇", "d", "diff", "="} & set(later) and body.kind != "name"
        trait: Trait = "loose" if loose else ""
        return self.node("diff", body, *variables, at=at, text=text, look=look, trait=trait)

    def name_or_call(self, raised: bool) -> Node:
        at, node = self.at, self.name()
        primes = self.sees(r"((?:' )*)\( ")
        functions = self.notation.functions
        if raised or node.kind != "name" or not primes:
            return node
        if functions is not None and (node.text, len(node.args)) not in functions:
            return node
        inside = [self.tokens[k].text for k in self.level(self.at + primes[0].count(" "))]
        if not primes[1] and inside[:3] == ["1", "-", self.tokens[at].text] and "(" not in inside:
            return node  # p(1 − p)
        self.at += primes[1].count("'")
        return self.node("call", node, *self.bracket(9), at=at, text=primes[1].replace(" ", ""))

    def name(self, alone: bool = False) -> Node:
        """A name with its font, accent, label and indices. If `alone`, with none that follow."""
        token, at = self.peek(), self.at
        if self.take(*MARKS, *FONTS) or self.sees(r"(hat|bar|tilde) \( ") and self.take(self.next):
            inner = self.bracket()[0] if self.next == "(" else self.argument()
            node = self.marked(inner, "\\" + token.text.lstrip("\\"), at)
        elif token.text == "{":
            node = self.bracket()[0]
        elif self.take("Σ") or (token.is_word and self.take(token.text)):
            joins = (
                token.text == "Delta"
                or self.text[token.column :][:2].isascii()
                and not self.peek().spaced
            )
            glued = token.text in ("d", "Delta") and joins and self.peek().is_word  # dw or Δx
            glued = glued and self.next not in FUNCTIONS
            text = token.text + (self.take(self.next) if glued and self.next != "i" else "")
            node = self.node("counter" if text in ("i", "j") else "name", at=at, text=text)
        else:
            self.fail(_("I expected a number, a name or a bracket here."))
        return node if alone or node.kind != "name" else self.decorated(node)

    def marked(self, node: Node, mark: str, at: int) -> Node:
        if mark in FONTS and node.kind in ("name", "number"):
            return replace(node, look=node.look + mark)
        if node.kind == "name" and not spelling(node.text).accent:
            return replace(node, text=str(spelling(node.text)._replace(accent=mark[1:])))
        if mark == "\\bar":
            return self.node("mean", node, at=at, look=mark)
        if mark in FONTS:  # \mathbf{X^T X}
            return node.rebuilt(lambda n: self.marked(n, mark, at) if n.kind == "name" else n)
        self.fail(_("This mark belongs on a single letter."), at)

    def decorated(self, node: Node) -> Node:
        letter = f"([{''.join(self.letters)}])"
        index = rf"(\d+|{letter}|[mN])( [-+] \d)?"
        while True:
            token, close = self.peek(), not self.peek().spaced
            if self.sees(r"\\(hat|bar|tilde|vec) ") and close and self.text[token.column] != "\\":
                node = self.marked(node, self.take(self.next), self.at - 1)
            elif self.take("_") or (close and node.text == "h" and self.sees(r"theta \( ")):
                node = self.labelled(node, self.subscript())
            elif close and (token.text.isdigit() or token.text in ("i", "j", *ACCENTS)):
                if self.sees(r"mean \( "):
                    return node
                node = self.labelled(node, self.take(self.next))
            elif found := close and self.sees(rf"\[ {index}( , {index})? \] |\( [ij] \) "):
                self.skip(found)
                inside = found[0][1:-2].replace(" ", "")
                if re.fullmatch(r"[1-9]\d*", inside):  # x[1] is a point, where x_1 may be a name
                    node = replace(node, args=(*node.args, number(int(inside))))
                else:
                    node = self.labelled(node, inside)
            elif raised := self.superscript_index(node, letter):
                node = raised
            elif found := self.sees(r"\^ (\* (?![\w(])|\{ \* \} )|\* (?==|\)|\ |$)"):
                self.skip(found)
                node = self.labelled(node, "star")
            elif found := self.sees(r"\^ \{ ([A-Za-z]{3,}|\[ \w+ \]) \} "):
                word = re.sub(r"\W", "", found[1])
                if len(word) > 1 and not Spelling(word).is_word:
                    return node  # a Greek letter is a power
                self.skip(found)
                node = self.labelled(node, word, label=True)
            else:
                return node

    def superscript_index(self, node: Node, letter: str) -> Node | None:
        """x^{(i)}. Without braces, only what could hardly be a power."""
        found = self.sees(r"\^ \{ \( (\d+|[a-z]+(?: [-+] \d)?) \) (?:(T|2) )?\} ")
        if not found:
            found = self.sees(rf"\^ \( ({letter}(?: [-+] \d)?) \) ")
            steps = spelling(node.text).letter in ("theta", "w", "beta", "b", "v", "g")
            counted = found and found[1] in ("i", *self.notation.indices)
            if found and not (counted or (steps and found[2] in "tk")):
                return None
        if not found and re.search(r"[yY]\^i\b", self.text):
            found = self.sees(r"\^ (i) ")
        if not found or node.text == "e" and found[1] != "i":
            return None
        self.skip(found)
        if found[0].endswith(("T } ", "2 } ")):  # x^{(i)T}
            self.tokens[self.at : self.at] = [
                replace(self.peek(-1), text=text) for text in ("^", found[2])
            ]
        raised = self.labelled(replace(node, args=()), found[1].replace(" ", ""))
        return replace(
            raised, args=raised.args + node.args, look=node.look + "^" * bool(raised.args)
        )

    def subscript(self) -> str:
        opened = self.at
        if not (closer := BRACKETS.get(self.take("{", "("))):
            self.take(*FONTS)
            if self.next == "{":
                return self.subscript()
            if not (self.peek().is_word or self.peek().is_number or self.next == "*"):
                self.fail(_("I expected a number, a name or a bracket here."))
            return self.take(self.next)
        level = self.level(self.at)
        while level and self.tokens[level[-1] + 1].text == ",":
            level = self.level(level[-1] + 2)
        if not level or self.tokens[level[-1] + 1].text != closer:
            self.fail(_("This bracket is never closed."), opened)
        inside, self.at = self.tokens[self.at : level[-1] + 1], level[-1] + 2
        return "".join(t.text for t in inside if re.fullmatch(r"[A-Za-z0-9,+*-]+", t.text))

    def labelled(self, node: Node, below: str, label: bool = False) -> Node:
        """Sort what is written below a name into its accent, its label and its indices."""
        spelt, indices = spelling(node.text), list(node.args)
        letters = "".join(self.letters)
        for part in below.replace("*", "star").split(","):
            plain = re.fullmatch(rf"(\d*)([{letters}]|[ijkn][{letters}])(\d*)", part)
            shifted = re.fullmatch(rf"([{letters}])([-+]\d)", part)
            if part in ACCENTS and not spelt.accent:
                spelt = spelt._replace(accent=ACCENTS[part])
            elif spelt.letter in ACCENTS and part.isalpha():  # mean_x
                spelt = Spelling(part, ACCENTS[spelt.letter])
            elif plain and not label and spelt.letter != "I":
                indices += [Node("counter", text=index) for index in plain[2]]
                spelt = spelt._replace(label=spelt.label + plain[1] + plain[3])
            elif shifted:
                indices.append(
                    Node("add", (Node("counter", text=shifted[1]), number(int(shifted[2]))))
                )
            else:
                spelt = spelt._replace(label=",".join(filter(None, (spelt.label, part))))
        return replace(node, text=str(spelt), args=tuple(indices))
