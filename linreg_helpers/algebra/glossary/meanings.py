"""What each name means, decided before any proof.

A meaning comes from `where`, then from the course's own formulas.py, then from conventions that
leave no doubt. A letter that is still in doubt gets its most general meaning, and a question. A
proof under that meaning holds whatever the letter is. Nothing is refuted while a question is open.
"""

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass
from typing import Literal

from linreg_helpers.algebra.glossary import conventions as usual
from linreg_helpers.algebra.glossary import questions, roles, shapes
from linreg_helpers.algebra.glossary.counts import Counts
from linreg_helpers.algebra.glossary.survey import Survey, letters_in
from linreg_helpers.algebra.limits import Unclear
from linreg_helpers.algebra.notation import declarations
from linreg_helpers.algebra.notation.declarations import Definition, Key, Passage
from linreg_helpers.algebra.notation.grammar import Notation
from linreg_helpers.algebra.notation.names import spelling
from linreg_helpers.algebra.sizes import COLUMNS, POINTS
from linreg_helpers.algebra.tree import ONE, SCALAR, Node, Shape, Trait, counter, name, number

Note = tuple[str, Node]  # something assumed, such as ("positive", σ). wording.py has the sentences
HERE = counter("·")  # the point that the innermost sum has reached
BUILT_IN = {
    "sigmoid": "sigmoid(u) = 1/(1 + exp(-u))",
    "logit": "logit(u) = log(u/(1 - u))",
    "tanh": "tanh(u) = (exp(u) - exp(-u))/(exp(u) + exp(-u))",
    "sign": "sign(u) = u/abs(u)",
}


@dataclass(frozen=True)
class Meaning:
    """An "unknown" is a number, data or a matrix. An "alias" is another way to write something."""

    role: Literal["unknown", "function", "defined", "alias"]
    definition: Definition | None = None
    shape: Shape = SCALAR
    trait: Trait = ""
    note: Note | None = None
    question: Unclear | None = None


def at_any_point(used: Key) -> Node:
    """The name with its indices: ("x", 1) is x[i]."""
    return name(used[0], *map(counter, "ijk"[: used[1]]))


class Glossary:
    """The meaning of every name in a passage, and of those that its definitions bring in."""

    def __init__(self, passage: Passage) -> None:
        self.passage, self.survey = passage, Survey(passage)
        self.matrices = shapes.is_about_matrices(self.survey)
        self.solutions = roles.solutions_among(passage)
        self.counts = Counts(self.survey, self.matrices)
        self.rungs, self._meanings = dict[Key, int](), dict[Key, Meaning]()

    def at(self, rungs: Mapping[Key, int]) -> "Glossary":
        """The same glossary, with each of these letters moved that far along its ladder."""
        other = copy(self)
        other.rungs, other._meanings = dict(rungs), {}
        return other

    def ladder(self, used: Key) -> tuple[str, ...]:
        return shapes.ladder(used, self.survey) if self.matrices else ("number",)

    def rung(self, used: Key) -> str:
        return self.ladder(used)[self.rungs.get(used, 0)]

    def is_column(self, text: str) -> bool:
        in_play = self.survey.uses(text) or (text, 0) in (*self.rungs, *self.passage.declared)
        return in_play and self.rung((text, 0)) != "number"

    def may_be_a_column(self, used: Key) -> bool:
        is_open = self.meaning(used).role == "unknown" or roles.is_each(used[0], self.survey)
        return is_open and "column" in self.ladder(used)[1:]

    def as_read(self, tree: Node) -> Node:
        """The tree with what was left unsaid: how far a sum runs, and what a bare ∇ moves."""
        indexed, points = any(count for _text, count in self.survey.settings), self.counts.points
        last = points if points.isalnum() else "" if points or self.survey.uses("m") else "m"
        unknowns = (f"{w}{hat}" for w in ("theta", "w", "beta") for hat in ("", "_hat"))
        moved = name(next(filter(self.survey.uses, unknowns), "theta"))

        def completed(node: Node) -> Node:
            if node.kind in ("sum", "prod") and indexed and node.text != "j":
                return node.but(over=last)
            if node.kind == "diff" and node.args[1].text == "∇":
                body = node.args[0]
                own = body.args[1] if body.kind == "call" and not body.args[2:] else moved
                return node.swapped({name("∇"): own})
            return name(last or "m") if node.kind == "count" else node

        return tree.rebuilt(completed)

    def meaning(self, used: Key) -> Meaning:
        if used not in self._meanings:
            self._meanings[used] = self._defined(used) or self._alias(used) or self._unknown(used)
        return self._meanings[used]

    def function(self, called: Key) -> Meaning:
        """What a name means where it is called."""
        text, definition = called[0], self.passage.definitions.get(called)
        if text in BUILT_IN and not definition:
            definition = declarations.definition(BUILT_IN[text], Notation())
        if definition and definition.parameters:
            return Meaning("defined", definition)
        call, *others = self.survey.calls[called]
        arguments, same = call.args[1:], all(other == call for other in others) and not call.text
        if same and all(arg.kind == "name" for arg in arguments):
            is_loss = text in ("E", "J") and letters_in(*arguments) <= usual.COEFFICIENTS
            if is_loss or (definition and not definition.is_usual):  # J(w, b) is J
                return Meaning("alias", Definition(call, call.args[0]))
            is_basis = text == "phi" and not arguments[1:] and "x" not in self.survey.variables
            if is_basis and self.matrices:  # φ(xₙ) is φₙ, a row of Φ
                return Meaning("alias", Definition(call, name(text, *arguments[0].args)))
        question = None if self.passage.said(called).role else questions.function(text)
        return Meaning("function", note=("function", name(text)), question=question)

    def _defined(self, used: Key) -> Meaning | None:
        definition = self.passage.definitions.get(used)
        if definition and definition.is_usual:
            return Meaning(
                "defined", definition, note=("formula", self.as_read(definition.equation))
            )
        return Meaning("defined", definition) if definition else None

    def _alias(self, used: Key) -> Meaning | None:
        (text, indices), left, note = used, at_any_point(used), ""
        if indices:
            whole, rung = self._whole(used), self.rung(used)
            body, note = whole and Node("at", (whole, *left.args)), rung * (rung != "number")
        elif text in self.solutions:
            body, note = name(self.solutions[text]), "solves"
        elif text in self.counts.letters or text in self.counts.sizes:
            body = Node("count", over=self.counts.size(text))
            said = text == "m" or used in self.passage.declared
            note = "count" if text in self.counts.letters and not said else ""
        elif self.rung(used) == "number" and roles.is_each(text, self.survey):
            body = name(text, HERE)
            obvious = all(left in part.args for part in self.survey.find("sum", "prod", "mean"))
            note = "" if obvious and self.survey.find("var", "cov") else "each"
        else:
            body = None if used in self.passage.declared else self._usual_value(text)
            note = "identity" * bool(body and body.kind == "identity")
        if not body:
            return None
        in_doubt = note == "each" and text in usual.CONSTANTS and not self.passage.declares(used)
        question = questions.several(text) if in_doubt and not self.survey.uses(text, 1) else None
        noted = (note, left) if note else None
        return Meaning("alias", Definition(left, body), note=noted, question=question)

    def _usual_value(self, text: str) -> Node | None:
        """I, π, e, a mean such as x̄, or one point such as x₂."""
        spelt, survey = spelling(text), self.survey
        if spelt.letter == "I" and self.matrices:
            named = spelt.label in self.counts.sizes
            return Node("identity", over=self.counts.size(spelt.label) if named else "")
        if text == "pi":
            is_a_chance = text in survey.variables or Node("sub", (ONE, name(text))) in survey.find(
                "sub"
            )
            return None if is_a_chance else Node("number", text=text)
        if text == "e" and survey.find("exp", "log") and not self.matrices:
            return Node("exp", (ONE,))
        numbered = spelt.label.isdigit() and spelt.label[0] != "0"
        if spelt.accent == "bar" and self.counts.in_play and (numbered or not spelt.label):
            return Node("mean", (at_any_point((str(spelt._replace(accent="")), 1)),), "i")
        stem = str(spelt._replace(label=""))
        if numbered and self._is_series(stem) and self.rung((text, 0)) == "number":
            return name(stem, number(int(spelt.label)))
        return None

    def _is_series(self, text: str) -> bool:
        indexed = self.survey.uses(text, 1) or (text, 1) in self.passage.definitions
        averaged = self.counts.in_play and (text in usual.DATA or self.survey.uses(f"{text}_bar"))
        return (indexed or averaged or roles.is_each(text, self.survey)) and not self.is_column(
            text
        )

    def _whole(self, used: Key) -> Node | None:
        """The column, matrix or formula that an indexed name is a part of."""
        text, capital = used[0], used[0].capitalize()
        if (whole := self.passage.definitions.get((text, 0))) and not whole.parameters:
            behind = self.survey.behind(whole.body).settings
            if any(spelling(k[0]).letter in usual.DATA for k in behind if "outside" in behind[k]):
                return name(text)
        if not self.matrices:
            return None
        if used[1] == 2 or self.rung(used) != "number":
            named = self.is_column(capital) or (capital, 0) in self.passage.definitions
            return name(capital if named or capital in ("X", "Phi") else f"{text}[]")
        if self.is_column(text):
            return name(text)
        return name(capital) if capital[0] == "Y" and self.is_column(capital) else None

    def _unknown(self, used: Key) -> Meaning:
        text, said, node = used[0], self.passage.said(used), at_any_point(used)
        rung = "matrix" if text.endswith("[]") else self.rung(used)
        trait = said.trait or self._usual_trait(used, rung)
        is_settled = said.role or text.endswith("[]")
        question = None if is_settled else self._question(used, rung)
        if rung == "number":
            is_odd = text in usual.MATRICES or "matrix" in self.ladder(used)
            is_odd |= shapes.may_be_dotted(text, self.survey) or roles.may_be_each(
                used, self.survey
            )
            note = ("number", node) if is_odd and not (used[1] or is_settled) else None
            trait = "" if trait in ("symmetric", "diagonal") else trait
            return Meaning("unknown", trait=trait, note=note, question=question)
        rows, columns = said.shape or self._open_shape(text, rung)
        if not said.shape and (said.role == "square" or trait == "diagonal"):
            columns = rows
        note = None if is_settled else ("symmetric" if trait == "diagonal" else rung, node)
        shape = (self.counts.size(rows), self.counts.size(columns))
        return Meaning("unknown", None, shape, trait, note, question)

    def _open_shape(self, text: str, rung: str) -> Shape:
        """Each size takes whichever name makes things fit, but X has a row for each point."""
        if text == "X" or (text == "Phi" and not self.survey.uses("X")):
            return POINTS, COLUMNS
        if rung == "matrix":
            return f"?{text} rows", f"?{text} columns"
        spelt, beside_x = spelling(text), dict.fromkeys(("y", "Y", "r", "e", "epsilon"), POINTS)
        known = beside_x | {"theta": COLUMNS} if self.survey.uses("X") and not spelt.label else {}
        return known.get(spelt.letter, f"?{text} rows"), "1"

    def _usual_trait(self, used: Key, rung: str) -> Trait:
        text, (letter, accent, label) = used[0], spelling(used[0])
        if letter == "epsilon" and not accent:
            return "noise"
        if rung != "number":
            is_penalty = (text, rung) == ("D", "matrix") and used not in self.passage.declared
            return "diagonal" if is_penalty else ""
        if used[1]:
            return "positive" if letter in ("p", "k", "sigma") and used[1] == 1 else ""
        if letter in ("m", "n", "N") and not (letter == "m" and self.counts.m_is_slope):
            if any(name(text) in power.args[1].parts for power in self.survey.find("pow")):
                return "whole"
            is_any = text in self.survey.variables or self.passage.said(used).role == "number"
            return "" if is_any else "positive"
        if len(set(label) - {","}) == 2 and (set(label) <= set("xyXY,") or label.isdigit()):
            return ""  # σ_xy is a covariance
        if letter in usual.SUMS_OF_SQUARES or text in ("S_xx", "S_yy"):
            return "nonnegative"
        return "positive" if letter in usual.SPREADS else ""

    def _question(self, used: Key, rung: str) -> Unclear | None:
        (text, indices), spelt, survey = used, spelling(used[0]), self.survey
        if rung != "number":
            is_usual = text in usual.MATRICES or spelt.letter == "Y" or not spelt.is_capital
            return None if is_usual else questions.matrix(text)
        if indices:
            is_diagonal = self.is_column(text.capitalize())  # wᵢ beside W
            return questions.formula(at_any_point(used)) if is_diagonal else None
        if survey.find("trace", "det") and text in "npkdKM":
            return questions.size(text)
        letter, label = spelt.letter, spelt.label
        squared = label == "2" and survey.uses(letter) and not survey.uses(f"{letter}_1")
        is_place = label.isdigit() or label[:1] in self.counts.sizes - {""}
        has_parts = self.is_column(letter) or survey.uses(letter, 1 + label.isdigit())
        if squared or (is_place and has_parts):  # x2 may be x², θ₁ a part of θ, and xₙ the last x
            return questions.formula(name(text))
        raised = (body.args[0] for body in survey.plain_bodies if body.kind in ("pow", "abs"))
        is_penalised = text in ("w", "theta", "beta") and name(text) in raised  # as in Σw²
        return questions.several(text) if is_penalised else None
