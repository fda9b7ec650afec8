"""Text to a tree: the grammar.py of arithmetic, with sums and derivatives added.

Nothing that is typed is ever run as Python.
"""

from functools import lru_cache

from linreg_helpers.algebra.limits import TooBig
from linreg_helpers.algebra.notation import naming
from linreg_helpers.algebra.notation.cursor import BRACKETS, how_far, which_side
from linreg_helpers.algebra.notation.grammar import SQUARED, Grammar, Notation
from linreg_helpers.algebra.notation.names import spelling
from linreg_helpers.algebra.tree import ONE, Kind, Node, name
from linreg_helpers.language import _

MAX_CHARACTERS = 600
BIG: dict[str, Kind] = {"Σ": "sum", "sum": "sum", "Π": "prod", "prod": "prod"}


@lru_cache(maxsize=1000)
def parse(text: str, notation: Notation) -> Node:
    """One expression, or an "equals" of two or more, whose look lists the columns of its signs."""
    if len(text) > MAX_CHARACTERS:
        raise TooBig
    parser = Parser(" ".join(text.split()), notation)
    sides, signs = [parser.expression()], list[int]()
    while parser.take("=", ":="):
        signs.append(parser.at - 1)
        sides.append(parser.expression())
    if parser.next:
        parser.fail(_("I did not expect {token} here.").format(token=parser.next))
    if not signs:
        return sides[0]
    columns = " ".join(str(parser.tokens[at].column) for at in signs)
    colon = parser.tokens[signs[-1]].text.strip("=")
    return parser.node("equals", *sides, text=colon, look=columns, at=signs[-1])


class Parser(Grammar):
    def atom(self, raised: bool = False) -> Node:
        if self.sees(r"(sum|prod) [(\[]") and not self.peek(1).spaced:
            return self.called_sum()
        if self.next in BIG and not self.sees(r"sum _ [a-hmo-su-z]"):  # sum_xy is a name
            return self.written_sum()
        if self.sees(r"∇|∂ _ |grad _ (\{ )?\w+ (\} )?[^)*/=+^ -]"):
            return self.gradient()
        return self.derivative() if self.starts_derivative() else super().atom(raised)

    def called_sum(self) -> Node:
        """sum(…), with or without limits such as (i, 1, m)."""
        at, kind = self.at, BIG[self.take(self.next)]
        opened, outer = self.at, self.closer
        self.closer = BRACKETS[self.take(self.next)]
        body, counter, limits = self.expression(), "", []
        if found := self.skips(r", ([a-z]) [=,] "):  # i = 1..m, or i, 1, m
            counter, limits = found[1], [self.expression()]
            self.insist_on(self.next if self.next in ("..", "...", ":") else ",")
            limits.append(self.expression())
        elif self.take(","):
            if not self.sees(r"\( [a-z] , "):
                self.fail(_("Write the limits as (i, 1, m) or (i, 1, 3), or leave them out."))
            letter, *limits = self.bracket(3)
            counter, limits = letter.text, [ONE, *limits][-2:]
        if not self.take(self.closer):
            self.fail(_("This bracket is never closed."), self.at if self.next else opened)
        self.closer = outer
        # On paper the sign would cover the rest of Σ(x − x̄)(y − ȳ) or Σ(x − x̄)².
        on_paper = body.kind in ("add", "sub") and "[" not in self.text and not counter
        if on_paper and self.sees(r"[\^(] |[xy] |(\* )?(\( )?\w+ (_ )?[ijkn] "):
            self.fail(_("Is this inside the sum or outside it? Add brackets."))
        return self.node(kind, body, *limits, at=at, text=counter)

    def written_sum(self) -> Node:
        """Σ covers the product that follows it. In Σx Σy, it ends where the next begins."""
        at, sign = self.at, self.take(self.next)
        counter, limits = self.limits()
        like_it = rf"{sign} _ (\{{ )?{counter} " if counter else f"{sign} (?!_)"
        body = self.product(until=like_it)
        if self.tokens[at - 1].text == "/" and body.look in ("*", "·", "/"):  # 1/Σx² * w
            last = body.args[1]
            if not last.counters and last not in (name("x"), name("y")):
                self.fail(which_side(), at)
        return self.node(BIG[sign], body, *limits, at=at, text=counter, look="Σ")

    def limits(self) -> tuple[str, list[Node]]:
        """The counter and the limits in _{i=1}^m. In _{i∈B}, a set stands for its size."""
        if not self.take("_"):
            return "", []
        closer = BRACKETS.get(self.take("{", "("), "")
        if len(self.next) != 1 or not self.peek().is_word:
            self.fail(_("I expected a letter to count with, such as i."))
        counter, first, last = self.take(self.next), ONE, None
        if self.take("="):
            first = self.expression() if closer else self.argument()
        elif self.take("∈"):
            last = naming.letter(self)
        if closer:
            self.insist_on(closer)
        last = self.argument().bare if self.take("^") else last
        if first != ONE and not last:
            self.fail(_("Write the limits as (i, 1, m) or (i, 1, 3), or leave them out."))
        return counter, [first, last] if last else []

    def starts_derivative(self) -> bool:
        r"""A ∂ always does. A d does if there is another below it, as in dE/dw or \frac{d}{dw}."""
        if self.sees(r"(\\frac \{ )?∂ "):
            return True
        if self.sees(r"\\frac \{ d "):
            return bool(self.sees(r"\} \{ d [^}^+_-]", self.level(self.at + 2)[-1] + 1))
        if not self.sees(r"d [^_\[]"):
            return False
        signs = [at for at in self.level(self.at) if self.tokens[at].text in ("/", "+", "-", "*")]
        return bool(signs and self.sees(r"/ d [\w(](?<!_)", signs[0]))

    def derivative(self) -> Node:
        at, fraction = self.at, self.skips(r"\\frac \{ ")
        sign, order = self.take("d", "∂"), self.order()
        body = None if self.next in ("}", "/") else self.product() if fraction else self.power()
        has_line = self.skips(r"\} \{ " if fraction else "/ ")
        variables: list[Node] = []
        while has_line and len(variables) < order and self.take("d", "∂"):
            variable = self.atom(raised=True)
            if order == 2 and not variables and self.skips(SQUARED + "(?!∂)"):
                variables.append(variable)
            while self.next in ("^", "'"):  # ∂σ² and ∂βᵀ
                variable = self.suffix(variable) or variable
            variables.append(variable)
        if len(variables) < order or (fraction and not self.take("}")):
            self.fail(_("Differentiate with respect to one unknown, such as w or b."))
        return self.node(
            "diff", body or self.acted_on(variables[0], at), *variables, at=at, look=sign
        )

    def gradient(self) -> Node:
        """∇_θ, ∇θ or ∂_θ. The glossary decides what a bare ∇ moves."""
        at, sign, order = self.at, self.take(self.next), self.order()
        if self.take("_"):
            variable = self.argument()
        elif self.sees(r"(theta|beta|w) [^_^ ]") and not self.peek().spaced:
            variable = naming.letter(self)
        else:
            variable = name("∇")
        variables = [variable] * max(order, self.order())
        body = self.acted_on(variable, at)
        return self.node("diff", body, *variables, at=at, text="∇" * (sign != "∂"))

    def order(self) -> int:
        order = 2 if self.skips(SQUARED) else 1
        if self.next == "^":
            self.fail(_("I can take first and second derivatives only."))
        return order

    def acted_on(self, variable: Node, at: int) -> Node:
        """∂/∂w covers a square bracket, or else the product that follows it."""
        first = self.power()
        if first.kind == "group" and first.look in ("[", "\\{"):
            return first
        body = self.product(first)
        moving = (variable.text in {n.text for n in arg.find("name")} for arg in body.args)
        if first.kind == "group" and body.look in ("*", "·") and all(moving):  # d/dw (w)*w
            self.fail(how_far(), at)
        later = {token.text for token in self.tokens[self.at :]}
        alone = at == 0 and body.kind != "name" and not later & {"∂", "∇", "d", "diff", "="}
        if alone and self.next in ("+", "-") and spelling(variable.text).letter in later:
            self.fail(how_far(), at)  # d/dw w² + 3w
        return body
