"""A place in a line of tokens, from which the parser looks ahead, moves on or complains."""

import re
from collections.abc import Collection
from itertools import accumulate
from typing import NoReturn

from linreg_helpers.algebra.limits import Unclear
from linreg_helpers.algebra.notation.tokens import Token, tokenise
from linreg_helpers.algebra.tree import Kind, Node
from linreg_helpers.language import _

BRACKETS = {"(": ")", "[": "]", "{": "}", "\\{": "\\}", "⟨": "⟩"}


class Cursor:
    def __init__(self, text: str, words: Collection[str]) -> None:
        self.text, self.tokens, self.at = text, tokenise(text, words), 0
        self._spelt = "".join(token.text + " " for token in self.tokens)
        self._starts = [0, *accumulate(len(token.text) + 1 for token in self.tokens)]

    @property
    def next(self) -> str:
        return self.tokens[self.at].text

    def peek(self, ahead: int = 0) -> Token:
        return self.tokens[min(self.at + ahead, len(self.tokens) - 1)]

    def take(self, *options: str) -> str:
        """Move past the next token if it is one of these, and say which."""
        token = self.next if self.next in options else ""
        self.at += bool(token)
        return token

    def insist_on(self, token: str) -> None:
        if not self.take(token):
            self.fail(_("I expected {token} here.").format(token=token))

    def sees(self, pattern: str, at: int | None = None) -> re.Match[str] | None:
        """Match the coming tokens, which are written with a space after each."""
        return re.compile(pattern).match(self._spelt, self._starts[self.at if at is None else at])

    def skips(self, pattern: str) -> re.Match[str] | None:
        """Like `sees`, but moves past the match."""
        if found := self.sees(pattern):
            self.at += found[0].count(" ")
        return found

    def level(self, start: int) -> list[int]:
        """Where the tokens from `start` on are, skipping brackets, until this one closes."""
        found, depth = [], 0
        for at, token in enumerate(self.tokens[start:], start):
            depth -= token.text in BRACKETS.values()
            if depth < 0 or (depth == 0 and token.text in ("", "=", ":=")):
                break
            found += [at] * (depth == 0)
            depth += token.text in BRACKETS
        return found

    def node(self, kind: Kind, *args: Node, at: int, text: str = "", look: str = "") -> Node:
        return Node(kind, args, text, look=look, place=(self.text, self.tokens[at].column))

    def fail(self, message: str, at: int | None = None) -> NoReturn:
        raise Unclear(message, (self.text, self.tokens[self.at if at is None else at].column))


def how_far() -> str:
    return _("How far does this reach? Add brackets to show it.")


def which_side() -> str:
    return _("Is this above or below the fraction line? Add brackets or a *.")
