"""Marking the one line that is missing from a derivation."""

from linreg_helpers.algebra.glossary.survey import Survey
from linreg_helpers.algebra.moves import makes_the_move
from linreg_helpers.algebra.reading import sides
from linreg_helpers.algebra.verdict import Verdict
from linreg_helpers.checks import slips
from linreg_helpers.checks.marking.marker import Marker
from linreg_helpers.language import _


class MoveMarker(Marker):
    def mark(self, lines: list[str]) -> Verdict:
        exercise = self.exercise
        given, wanted = (
            sides(text.removeprefix("="), self.where) for text in (exercise.given, exercise.right)
        )
        text = lines[-1].removeprefix("=").strip()
        answer = sides(text, self.where)
        if wanted[1:] and len(answer) != 2:
            return self.wrong(_("Write the whole equation, with both its sides."), answer[-1])
        before = [line.removeprefix("=") for line in lines[:-1]]
        if answer[1:] and not wanted[1:] and self.is_a_label(answer[0]):
            answer = answer[1:]
        if not wanted[1:]:  # "given = answer" will do
            before, answer, given = before + answer[:-1], answer[-1:], given[-1:]
        for line in (*before, " = ".join(answer)):
            finding = self.read(" = ".join(given), line).step()
            if finding.status == "refuted":
                known = (
                    said
                    for slip, said in exercise.slips.items()
                    if self.matches(sides(slip, self.where), answer)
                )
                key = _("Here the line that you were given is the first, and yours is the second:")
                flipped = not wanted[1:] and self.proves(answer[0], f"-({wanted[0]})")
                return self.wrong(
                    next(known, slips.sign() * flipped), line, f"{key}\n{finding.reason}"
                )
        for slip, said in exercise.slips.items():  # a true line may be a known slip too
            if self.matches(sides(slip, self.where), answer) and not self.matches(wanted, answer):
                return self.wrong(said, text)
        answer = self.matches(wanted, answer)
        if answer and self.matches(given, wanted):  # no side has changed its value, only its form
            trees = self.read(*(" = ".join(each) for each in (given, wanted, answer))).passage.lines
            answer = answer if makes_the_move(*trees) else []
        if answer:
            return Verdict("correct")
        message = _("True, but it is not the line that this move gives. {goal}")
        if finding.status != "proved":
            message = _("That is not the line that this move gives. {goal}")
        return self.wrong(message.format(goal=exercise.goal).strip(), text)

    def is_a_label(self, text: str) -> bool:
        """With no data and no loss in the question, dJ/dw can only be a name for the line."""
        has_data = any(indices for _text, indices in Survey(self.passage).settings)
        node = self.read(text).passage.lines[0].bare
        is_a_slope = node.kind == "diff" and node.args[0].kind == "name"
        return is_a_slope and not (has_data or self.passage.definitions or "X" in self.taken)

    def matches(self, wanted: list[str], answer: list[str]) -> list[str]:
        """The answer's sides, in the order in which each has the value of a wanted side."""
        for order in (answer, answer[::-1]) if len(answer) == len(wanted) else ():
            if all(map(self.proves, order, wanted)):
                return order
        return []
