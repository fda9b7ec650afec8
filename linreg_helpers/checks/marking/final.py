"""Marking a formula: each line of its working, and then the answer that it ends in."""

from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from linreg_helpers.algebra import wording
from linreg_helpers.algebra.checking import Finding
from linreg_helpers.algebra.derivation import blamed, is_premise
from linreg_helpers.algebra.glossary.survey import Survey
from linreg_helpers.algebra.limits import Unclear
from linreg_helpers.algebra.notation.declarations import key
from linreg_helpers.algebra.notation.names import listed
from linreg_helpers.algebra.notation.typesetting import plain_name
from linreg_helpers.algebra.problems import EQUAL
from linreg_helpers.algebra.reading import read, sides
from linreg_helpers.algebra.tree import OVER_POINTS, Node
from linreg_helpers.algebra.verdict import Verdict, joined
from linreg_helpers.checks import slips
from linreg_helpers.checks.marking.marker import Marker
from linreg_helpers.language import _

if TYPE_CHECKING:
    from linreg_helpers.checks.formulas import Algebra

COURSE_NAMES = listed("x y w b m n N X theta r E J")  # working may not define these anew


class FormulaMarker(Marker):
    def __init__(self, exercise: "Algebra") -> None:
        super().__init__(exercise)
        self.own: dict[Node, Node] = {}  # the learner's definitions

    def slip(self, formula: str) -> str:
        known = {**self.exercise.slips, f"-({self.exercise.right})": slips.sign()}
        return next((said for slip, said in known.items() if self.proves(formula, slip)), "")

    def unfinished(self) -> Verdict:
        return Verdict(
            "wrong", _("True, but not finished. {goal}").format(goal=self.exercise.goal).strip()
        )

    def accepted(self) -> Verdict:
        return Verdict("unsure", self.doubt.reason) if self.doubt else Verdict("correct")

    def mark(self, lines: list[str]) -> Verdict:
        left = above = ""
        solving = False  # whether the lines hold only for the right answer
        defined = False  # whether the line above only gave something a name
        for at, line in enumerate(lines):
            parts = sides(line.removeprefix("="), self.where)
            is_last = at == len(lines) - 1
            afresh = parts[1:] or defined or self.starts_afresh(parts[0])
            defined = False
            if above and (line.startswith("=") or not afresh):
                parts = [above, *parts]
            elif parts[1:] and (defined := self.defines(parts[0], parts[1])):
                left, parts, solving = parts[0], parts[1:], False
            else:
                left = parts[0] if parts[1:] else ""
                solving = bool(left and self.exercise.unknown) and self.is_premise(*parts[:2])
            if defined and is_last and self.exercise.unknown:  # Q = 7 is neither true nor false
                message = _("Your last line only gives something a name. {goal}")
                return Verdict("wrong", message.format(goal=self.exercise.goal).strip())
            for one, other in zip(parts, parts[1:], strict=False):
                solving = solving or bool(self.exercise.unknown and other.strip() == "0")
                if is_last and not at and not parts[2:]:
                    return self.final(left or one, other)
                finding = self.compare(one, other, solving)
                if finding.status == "refuted":
                    return self.broken(
                        at,
                        line,
                        finding,
                        solving,
                        sides(lines[-1].removeprefix("="), self.where)[-1],
                    )
                left = left or (one if solving else "")
            above = parts[-1]
        return self.final(left, above)

    def starts_afresh(self, line: str) -> bool:
        return self.read(line).passage.lines[0].bare.kind == "diff"

    def is_premise(self, left: str, right: str) -> bool:
        passage = self.read(f"{left} = {right}").passage
        side = passage.lines[0].args[0].bare
        adds_up = side.kind in ("sum", "prod") or self.is_the_unknown(left)  # Σxy = wΣx² is solved
        return adds_up or is_premise(passage.lines[0], passage)

    def is_the_unknown(self, text: str) -> bool:
        node, unknown = self.read(text).passage.lines[0].bare, self.exercise.unknown
        return (
            bool(unknown)
            and node.kind == "name"
            and not node.args
            and (self.aliases.get(node.text, node.text) == self.passage.lines[-1].text)
        )

    def defines(self, left: str, right: str) -> bool:
        """Take `left = right` as the learner's own definition, if `left` is a name that is free."""
        passage = read([left], self.where)
        head = passage.lines[0].args[0] if passage.lines[0].kind == "call" else passage.lines[0]
        course = COURSE_NAMES - self.aliases.keys()
        if head.kind != "name" or head.text in self.taken | course or self.is_the_unknown(left):
            return False
        self.where, self.taken = [*self.where, f"{left} = {right}"], self.taken | {head.text}
        self.own[head] = read([right], self.where).lines[0]
        return True

    def broken(self, at: int, line: str, finding: Finding, solving: bool, last: str) -> Verdict:
        reason = finding.reason
        if solving:
            reason = _("This does not hold for the right answer. {example}").format(example=reason)
        elif "=" not in line:
            reason += " " + _("I took this line to equal the one above. If it does not, name it.")
        text = line.removeprefix("=").strip()
        message = f"{blamed(at, text, reason)} {self.slip(last)}".strip()
        shown = " = ".join(sides(text, self.where)[-2:])
        return self.wrong(message, shown, wording.assuming(finding.notes).text)

    def final(self, left: str, formula: str) -> Verdict:
        """The answer itself. A left side counts too."""
        exercise = self.exercise
        if left and self.is_the_unknown(formula):
            left, formula = formula, left
        solves = bool(exercise.unknown) and (not left or self.is_the_unknown(left))
        finished = self.is_finished(formula) and (solves or not exercise.unknown)
        whole = f"{left} = {formula}" if left else formula
        if exercise.unknown and left and not finished:  # an equation on the way
            if (finding := self.compare(left, formula, solved=True)).status != "refuted":
                return self.unfinished()
            key = _("Your last equation should hold for the right answer. Compare its two sides:")
            return self.wrong(self.slip(formula), whole, f"{key}\n{finding.reason}")
        if not self.proves(formula, exercise.right) and (slip := self.slip(formula)):
            return self.wrong(slip, whole, self.example(formula))
        finding = self.compare(formula, exercise.right)
        if finding.status == "refuted":
            return self.wrong("", whole, self.example(formula))
        if left and not solves and self.compare(left, exercise.right).status == "refuted":
            message = _("The right side is right, but it is not equal to the left side, {left}.")
            return self.wrong(message.format(left=left.strip()), whole)
        if extra := self.extra_signs(finding):
            return self.wrong(_("This is right only {provisos}.").format(provisos=extra), whole)
        return self.accepted() if finished else self.unfinished()

    def example(self, formula: str) -> str:
        key = _("Here your formula is the first, and the right one is the second:")
        with suppress(Unclear):
            finding = self.read(formula, self.exercise.right).settle(EQUAL)
            return f"{key}\n{finding.reason} {wording.assuming(finding.notes).text}".strip()
        return ""

    def extra_signs(self, finding: Finding) -> str:
        """sqrt(b)^2 is not b, unless the question itself needs b to be positive."""
        signs = [p for p in finding.provisos if p.kind in ("positive", "nonnegative")]
        own = self.compare(self.exercise.right, self.exercise.right).provisos if signs else ()
        needs_some = any(p.kind in ("positive", "nonnegative") for p in own)
        return "" if needs_some else joined(wording.provided(signs), _(", ")).text

    def is_finished(self, formula: str) -> bool:
        exercise, tree = self.exercise, self.read(formula).passage.lines[0]
        for _depth in self.own:
            tree = tree.rebuilt(
                lambda n: next(
                    (v for k, v in self.own.items() if n.kind == "name" and key(k) == key(n)), n
                )
            )
        used = {self.aliases.get(text, text) for text in _names(tree)}
        summed = {text for part in tree.find(*OVER_POINTS) for text in _names(part.args[0])}
        hidden = {text for text, _count in Survey(replace(self.passage, lines=(tree,))).settings}
        unknown = {self.passage.lines[-1].text} if exercise.unknown else set()
        unknown |= {"r", "E", "J"} if unknown & {"w", "b"} else set()
        banned = {*exercise.without, *self.aliases.values()} - {exercise.unknown}
        return (
            not used & banned
            and not (used | hidden) & unknown
            and not summed & set(exercise.outside)
            and used >= set(exercise.needs)
        )


def _names(tree: Node) -> set[str]:
    """The letters and functions in a formula: {"sum", "w", "x"} for sum(w*x[i])."""
    return {plain_name(part.text) if part.kind == "name" else part.kind for part in tree.parts}
