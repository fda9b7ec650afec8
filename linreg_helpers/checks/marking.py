"""Marking typed algebra: each line of the working, then the answer that it ends in."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from linreg_helpers.algebra import wording
from linreg_helpers.algebra.checking import Checker, Finding
from linreg_helpers.algebra.derivation import blamed, is_premise
from linreg_helpers.algebra.glossary.survey import Survey
from linreg_helpers.algebra.limits import Unclear, time_limit
from linreg_helpers.algebra.moves import makes_the_move
from linreg_helpers.algebra.notation.declarations import key, statements
from linreg_helpers.algebra.notation.names import spelling
from linreg_helpers.algebra.notation.typesetting import plain_name
from linreg_helpers.algebra.problems import EQUAL
from linreg_helpers.algebra.reading import read, rows, sides
from linreg_helpers.algebra.tree import OVER_POINTS, Node
from linreg_helpers.algebra.verdict import Verdict, displayed, joined, unread
from linreg_helpers.checks import slips
from linreg_helpers.language import _

if TYPE_CHECKING:
    from linreg_helpers.checks.formulas import Algebra

SECONDS, SECONDS_FOR_A_LINE = 1.5, 0.3
COURSE_LETTERS = ("x", "y", "w", "b", "m", "n", "N", "theta", "r", "E", "J")
NAMES_FOR_A_LOSS = ("L", "S", "Q", "C", "RSS", "SSE", "loss", "cost", "E", "J")


def mark(exercise: "Algebra", text: str) -> Verdict:
    marker = Marker(exercise)  # a fault in the exercise itself is raised, and is not the learner's
    try:
        lines = [maths for maths, _reason in rows(text)]
        with time_limit(SECONDS + SECONDS_FOR_A_LINE * (len(lines) - 1)):
            return marker.marked(lines)
    except Unclear as problem:
        return unread(_("I could not check that."), _for_an_answer(problem, text))


def _for_an_answer(problem: Unclear, answer: str) -> str:
    """An answer has no place for a `where`, and the caret must not point into the right answer."""
    advice = _("Use the question's own letters. Write a power as y^2, and one point's x as x[i].")
    is_theirs = problem.place and "".join(problem.place[0].split()) in "".join(answer.split())
    place = problem.place if is_theirs else None
    return str(Unclear(problem.doubt, place, advice * bool(problem.remedy)))


class Marker:
    """Marks one answer. Its `where` grows as the working defines names of its own."""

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
        self.own: dict[Node, Node] = {}  # the learner's definitions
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

    def marked(self, lines: list[str]) -> Verdict:
        """A letter that the question does not have explains a failure better than numbers do."""
        try:
            verdict = self.next_line(lines) if self.exercise.given else self.working(lines)
        except Unclear:
            self.ask_about_strangers(lines)
            raise
        if verdict.status == "wrong":
            self.ask_about_strangers(lines)
        return verdict

    def ask_about_strangers(self, lines: list[str]) -> None:
        def names_in(texts: Iterable[str]) -> list[Node]:
            parts = (side for text in texts for side in sides(text.removeprefix("="), self.where))
            return [n for side in parts for n in read([side], self.where).lines[0].find("name")]

        ours = self.letters | {spelling(part.text).letter for part in names_in(self.exercise.slips)}
        ours |= {spelling(text).letter for text in (*self.aliases, *(n.text for n in self.own))}
        for part in names_in(lines):
            letter = spelling(part.text).letter
            if letter not in ours and letter.swapcase() in self.letters - {"E"}:
                message = _("The question has {meant}, and not {name}. Capitals count.")
                raise Unclear(message.format(meant=letter.swapcase(), name=letter), part.place)
            if letter not in (*ours, *COURSE_LETTERS, "e", "pi", "I"):
                message = _("The question has no {name}. Use its own letters.")
                raise Unclear(message.format(name=letter), part.place)

    def slip(self, formula: str) -> str:
        known = {**self.exercise.slips, f"-({self.exercise.right})": slips.sign()}
        return next((said for slip, said in known.items() if self.proves(formula, slip)), "")

    def unfinished(self) -> Verdict:
        return Verdict(
            "wrong", _("True, but not finished. {goal}").format(goal=self.exercise.goal).strip()
        )

    def accepted(self) -> Verdict:
        return Verdict("unsure", self.doubt.reason) if self.doubt else Verdict("correct")

    # A formula, with or without working

    def working(self, lines: list[str]) -> Verdict:
        left = above = ""
        solving = False  # whether the lines hold only for the right answer
        defined = False  # whether the line above only gave something a name
        for at, line in enumerate(lines):
            parts = sides(line.removeprefix("="), self.where)
            is_last = at == len(lines) - 1
            may_define = not (is_last and self.exercise.unknown)  # Q = 7 solves nothing
            afresh = parts[1:] or defined or self.starts_afresh(parts[0])
            defined = False
            if above and (line.startswith("=") or not afresh):
                parts = [above, *parts]
            elif parts[1:] and may_define and (defined := self.defines(parts[0], parts[1])):
                left, parts, solving = parts[0], parts[1:], False
            else:
                left = parts[0] if parts[1:] else ""
                solving = bool(left and self.exercise.unknown) and self.is_premise(*parts[:2])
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
        course = {*COURSE_LETTERS, "X"} - self.aliases.keys()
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

    # One missing line

    def next_line(self, lines: list[str]) -> Verdict:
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


def _names(tree: Node) -> set[str]:
    """The letters and functions in a formula: {"sum", "w", "x"} for sum(w*x[i])."""
    return {plain_name(part.text) if part.kind == "name" else part.kind for part in tree.parts}
