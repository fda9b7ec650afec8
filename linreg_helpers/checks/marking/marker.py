"""Reading and comparing the lines of an answer, in the letters of its question."""

from contextlib import suppress
from typing import TYPE_CHECKING

from linreg_helpers.algebra.checking import Checker, Finding
from linreg_helpers.algebra.glossary.survey import Survey
from linreg_helpers.algebra.limits import Unclear
from linreg_helpers.algebra.notation.declarations import statements
from linreg_helpers.algebra.notation.names import spelling
from linreg_helpers.algebra.problems import EQUAL
from linreg_helpers.algebra.reading import read, sides
from linreg_helpers.algebra.tree import OVER_POINTS
from linreg_helpers.algebra.verdict import Verdict, displayed
from linreg_helpers.language import _

if TYPE_CHECKING:
    from linreg_helpers.checks.formulas import Algebra

NAMES_FOR_A_LOSS = ("L", "S", "Q", "C", "RSS", "SSE", "loss", "cost", "E", "J")


class Marker:
    """Its `where` grows as the working defines names of its own."""

    def __init__(self, exercise: "Algebra") -> None:
        self.exercise, self.where = exercise, statements(exercise.where)
        self.passage = read(
            [t for t in (exercise.right, exercise.given, exercise.unknown) if t], self.where
        )
        self.settled = frozenset(text for text, _count in Survey(self.passage).settings)
        self.taken = self.settled | {text for text, _count in self.passage.definitions}
        self.letters = {spelling(text).letter for text in self.taken}  # the question's own
        self.letters |= {
            index.text for line in self.passage.trees for index in line.find("counter")
        }
        self.doubt: Finding | None = None
        counts = [letter for letter in "mnN" if letter not in self.taken - {"m"}]
        if any(Survey(self.passage).find(*OVER_POINTS)) or self.taken & {"xbar", "x_bar", "y_bar"}:
            self.counts = [f"{', '.join(counts)}: count"] if counts[1:] else []
        else:
            self.counts = []
        unknown = exercise.unknown
        self.aliases = {f"{unknown}_{mark}": unknown for mark in ("hat", "star", "best") if unknown}
        losses = [text for text in "SEJL" if (text, 0) in self.passage.definitions]
        if losses:  # whatever the learner calls it. E and J keep the course's meanings if they can
            fixed = {"E", "J"} if losses[0] in "EJ" else set()
            self.aliases |= {text: losses[0] for text in NAMES_FOR_A_LOSS if text not in fixed}

    def read(self, *texts: str, solved: bool = False) -> Checker:
        aliases = [f"{k} = {v}" for k, v in self.aliases.items() if k not in self.taken]
        solution = [f"{self.exercise.unknown} = {self.exercise.right}"] * solved
        typed = " ".join([*texts, *self.where])
        counts = self.counts if "n" in typed.replace("mean", "").lower() else []
        used = [alias for alias in aliases if alias[0] in typed]
        return Checker(read(texts, [*self.where, *used, *counts, *solution]), self.settled)

    def compare(self, one: str, other: str, solved: bool = False) -> Finding:
        finding = self.read(one, other, solved=solved).settle(EQUAL)
        if finding.status == "unproved" and not finding.agrees:
            raise Unclear(finding.reason)
        self.doubt = self.doubt or (finding if finding.status == "unproved" else None)
        return finding

    def proves(self, one: str, other: str) -> bool:
        with suppress(Unclear):
            return self.read(one, other).prove(EQUAL) is not None
        return False

    def wrong(self, message: str, text: str, detail: str = "") -> Verdict:
        """Shows the formula as it was read, so that a misreading is seen at once."""
        return Verdict("wrong", message, detail, (displayed(self.read(text).passage.lines[0]),))

    def ask_about_capitals(self, lines: list[str]) -> None:
        """Raise a question about a C that stands for the question's c, or the reverse."""
        letters = self.letters - {*NAMES_FOR_A_LOSS}
        for side in (side for line in lines for side in sides(line.removeprefix("="), self.where)):
            for part in read([side], self.where).lines[0].find("name"):
                typed = spelling(part.text).letter
                is_theirs = part.text in self.taken and typed.swapcase() != self.exercise.unknown
                if typed.swapcase() in letters and not (typed in self.letters or is_theirs):
                    message = _("The question has {meant}, and not {name}. Capitals count.")
                    raise Unclear(message.format(meant=typed.swapcase(), name=typed), part.place)
