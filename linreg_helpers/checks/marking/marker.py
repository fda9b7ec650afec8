"""Reading and comparing the lines of an answer, in the letters of its question."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from linreg_helpers.algebra.checking import Checker, Finding
from linreg_helpers.algebra.glossary.survey import Survey
from linreg_helpers.algebra.limits import Unclear
from linreg_helpers.algebra.notation.declarations import key, statements
from linreg_helpers.algebra.notation.names import spelling
from linreg_helpers.algebra.problems import EQUAL
from linreg_helpers.algebra.reading import read, sides
from linreg_helpers.algebra.tree import OVER_POINTS, Node
from linreg_helpers.algebra.verdict import Verdict, displayed
from linreg_helpers.language import _

if TYPE_CHECKING:
    from linreg_helpers.checks.formulas import Algebra

COURSE_LETTERS = ("x", "y", "w", "b", "m", "n", "N", "theta", "r", "E", "J")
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

    def ask_about_strangers(self, lines: list[str]) -> None:
        for part in self._unknowns(lines):
            letter, slipped = spelling(part.text).letter, self._unknowns(self.exercise.slips)
            if letter in self.letters or letter in (spelling(n.text).letter for n in slipped):
                continue
            if letter.swapcase() in self.letters:
                message = _("The question has {meant}, and not {name}. Capitals count.")
                raise Unclear(message.format(meant=letter.swapcase(), name=letter), part.place)
            if letter not in COURSE_LETTERS:
                message = _("The question has no {name}. Use its own letters.")
                raise Unclear(message.format(name=letter), part.place)

    def _unknowns(self, lines: Iterable[str]) -> Iterator[Node]:
        """The typed names that have no meaning of their own, as Sxx and π have."""
        for side in (side for line in lines for side in sides(line.removeprefix("="), self.where)):
            glossary = self.read(side).sure
            for part in glossary.passage.lines[0].find("name"):
                is_open = glossary.meaning(key(part)).role == "unknown"
                is_open |= part.text == "I" and "i" in self.letters  # y[I]
                if is_open and key(part) in glossary.survey.settings:  # and is no function
                    yield part
