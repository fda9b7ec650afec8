"""What each name means, decided before any proof.

A meaning comes from `where`, then from the course's own definitions, then from conventions that
leave no doubt. A letter that is still in doubt gets its most general meaning, and a question. A
proof under that meaning holds whatever the letter is. Nothing is refuted while a question is open.
"""

import re
from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Literal

from linreg_helpers.algebra.glossary import conventions as usual
from linreg_helpers.algebra.glossary import questions
from linreg_helpers.algebra.glossary.counts import Counts
from linreg_helpers.algebra.glossary.roles import is_about_matrices, solutions_among
from linreg_helpers.algebra.glossary.survey import Survey, is_plain, letters_in
from linreg_helpers.algebra.notation.declarations import Declared, Definition, Key, Passage, key
from linreg_helpers.algebra.notation.names import spelling
from linreg_helpers.algebra.sizes import COLUMNS, POINTS
from linreg_helpers.algebra.tree import (
    ONE,
    OVER_POINTS,
    SCALAR,
    Node,
    Shape,
    Trait,
    factors,
    name,
    number,
)

Note = tuple[str, Node]  # something assumed, such as ("positive", σ). wording.py has the sentences
I, J, HERE = (Node("counter", text=letter) for letter in "ij·")  # noqa: E741
COUNT = Node("count", over=POINTS)


class Level(IntEnum):
    """How much is read into names that `where` does not define."""

    OPEN = 0  # r, E and Sxx are unknowns like any other
    SURE = 1  # they have their usual formulas
    LIKELY = 2  # and ŷ, β̂ and the like have those of least squares


@dataclass(frozen=True)
class Meaning:
    """An "unknown" is a number, data or a matrix. An "alias" is another way to write something."""

    role: Literal["unknown", "function", "defined", "alias"]
    definition: Definition | None = None
    shape: Shape = SCALAR
    trait: Trait = ""
    note: Note | None = None
    question: str = ""


class Glossary:
    """The meaning of every name in a passage, and of those that its definitions bring in."""

    def __init__(self, passage: Passage) -> None:
        self.passage, self.survey = passage, Survey(passage)
        self.level, self.rungs = Level.OPEN, dict[Key, int]()
        self._meanings: dict[Key, Meaning] = {}
        survey = self.survey
        self.matrices = is_about_matrices(passage, survey)
        self.solutions = solutions_among(passage)
        named = {text for text, _count in usual.definitions(usual.COURSE + usual.STANDARD)}
        named &= {text for text, _count in (*survey.settings, *survey.calls)}
        named -= {text for text, _count in (*passage.definitions, *passage.declared)}
        self.brings_formulas = bool(named) or "r" in letters_in(*survey.find("name"))
        ones = (
            any(p.look for p in survey.find("number")) or Node("transpose", (ONE,)) in survey.parts
        )
        sums = survey.find(*OVER_POINTS, "trace", "det", "expect")
        means = any(survey.uses(f"{text}_bar") for text, indices in survey.settings if indices)
        self.has_sums = bool(sums or ones or means or named - {"r"})
        self.counts = Counts(passage, survey, self.matrices, self.has_sums)
        self.in_course_notation = self._is_in_course_notation()

    def at(self, level: Level, rungs: Mapping[Key, int]) -> "Glossary":
        """The same glossary, with each of these letters moved that far along its ladder."""
        other = copy(self)
        other.level, other.rungs, other._meanings = level, dict(rungs), {}
        return other

    def as_read(self, tree: Node) -> Node:
        """The tree with what was left unsaid: how far a sum runs, and what a bare ∇ moves."""
        indexed = any(count for _text, count in self.survey.settings)
        last = self.counts.points if self.counts.points.isalnum() else ""
        last = last or "m" * (not self.survey.uses("m") and not self.counts.points)
        unknowns = (f"{w}{hat}" for w in ("theta", "w", "beta") for hat in ("", "_hat"))
        moved = name(next((w for w in unknowns if self.survey.uses(w)), "theta"))

        def completed(node: Node) -> Node:
            if node.kind in ("sum", "prod") and indexed and node.text != "j":
                return replace(node, over=last)
            if node.kind == "diff" and node.args[1].text == "∇":
                body = node.args[0]
                own = body.args[1] if body.kind == "call" and not body.args[2:] else moved
                return node.swapped({name("∇"): own})
            return node

        return tree.rebuilt(completed)

    # Names

    def meaning(self, used: Key) -> Meaning:
        if definition := self.passage.definitions.get(used):
            return Meaning("defined", definition)
        if used not in self._meanings:
            self._meanings[used] = self._usual(used) or self._alias(used) or self._unknown(used)
        return self._meanings[used]

    def function(self, called: Key) -> Meaning:
        text, calls = called[0], self.survey.calls.get(called, [])
        definition = self.passage.definitions.get(called)
        definition = definition or usual.definitions(usual.BUILT_IN).get(called)
        if definition and definition.parameters:
            own = called in self.passage.definitions or text != "N"
            said = None if own else ("formula", Node("equals", (definition.left, definition.body)))
            return Meaning("defined", definition, note=said)
        same = len({call.args for call in calls}) == 1 and not calls[0].text
        if definition:
            inside = self.survey.behind(definition.body).settings
            letters = [arg for arg in calls[0].args[1:] if arg.kind == "name"]
            fits = len(letters) == len(calls[0].args[1:])
            fits = fits and (same or all(key(arg) in inside for arg in letters))
        else:
            fits = (
                text in ("E", "J") and same and letters_in(calls[0]) <= {text, *usual.COEFFICIENTS}
            )
            fits = fits and all(arg.kind == "name" for arg in calls[0].args)
        if fits:
            return Meaning("defined", Definition(calls[0], calls[0].args[0]))  # J(w, b) is J
        shape = (COLUMNS, "1") if self.rung((f"{text}()", called[1])) == "column" else SCALAR
        question = "" if called in self.passage.declared else questions.function(text)
        return Meaning("function", None, shape, note=("function", name(text)), question=question)

    def _is_in_course_notation(self) -> bool:
        """Whether r, E and J can be the course's own. Beside β₀ or ŷ, they are someone else's."""
        own = {"theta"} if self.matrices else {"w", "b"}
        for used, node in self.survey.first_use.items():
            letter, accent, label = spelling(used[0])
            other_unknown = letter in usual.COEFFICIENTS | {"a", "c"} and letter not in own
            renumbered = letter in own and label.isdigit() or "^" in node.look
            hatted = accent == "hat" and used[0] not in self.solutions
            foreign = (other_unknown and not used[1]) or renumbered or hatted or used == ("t", 1)
            if foreign and used not in self.passage.definitions:
                return False
        for definition in self.survey.definitions_used:
            inside = letters_in(definition.body)
            if definition.name.text in "EJLS" and "w" in inside and not inside & {"b", "r"}:
                return False  # the writer's model has no intercept
        movable = own | usual.DATA | usual.SPREADS | usual.ALWAYS_NUMBERS | {"E", "J", "∇"}
        defined = {part.text for d in self.passage.definitions.values() for part in d.body.walk()}
        moved = {variable.text for variable in self.survey.variables}
        return "m" not in moved and moved <= movable | defined and not self.counts.m_is_slope

    def _formula(self, used: Key, table: tuple[str, ...]) -> Definition | None:
        definition = usual.definitions(table).get(used)
        if definition is None or used in self.passage.declared:
            return None
        texts = {text for text, _count in self.survey.settings}
        capitals = {c for c in "xy" if c.upper() in texts and c not in texts and not self.matrices}

        def adapted(node: Node) -> Node:  # for those who write Xᵢ and Yᵢ
            is_data = node.kind == "name" and spelling(node.text).letter in capitals
            return replace(node, text=node.text.capitalize()) if is_data else node

        return replace(definition, body=definition.body.rebuilt(adapted))

    def _usual(self, used: Key) -> Meaning | None:
        course = usual.COURSE_IN_MATRICES if self.matrices else usual.COURSE
        sure = self._formula(used, course * self.in_course_notation + usual.STANDARD)
        if sure and self.level >= Level.SURE:
            count = name(self.counts.points if self.counts.points.isalpha() else "m")
            shown = self.as_read(sure.body.swapped({name("m"): count}))
            meant = replace(sure, body=sure.body.swapped({name("m"): COUNT}))
            return Meaning("defined", meant, note=("formula", Node("equals", (sure.left, shown))))
        likely = self._likely(used)
        return Meaning("defined", likely) if likely and self.level == Level.LIKELY else None

    def _likely(self, used: Key) -> Definition | None:
        if used[0] in self.counts.uncertain and not used[1]:
            return Definition(name(used[0]), COUNT)
        moving = letters_in(*self.survey.variables)
        if used[0] in self.solutions:
            return None
        if spelling(used[0]).letter in moving or (used[0] == "mu" and not self.survey.find("sum")):
            return None
        return self._formula(used, usual.LIKELY_IN_MATRICES if self.matrices else usual.LIKELY)

    def _alias(self, used: Key) -> Meaning | None:
        """Counts, constants, means, and the parts of something that also appears whole."""
        (text, indices), (letter, accent, label) = used, spelling(used[0])
        left, rung = name(text, *(I, J)[:indices]), self.rung(used)

        def alias(body: Node, note: str = "") -> Meaning:
            return Meaning("alias", Definition(left, body), note=(note, left) if note else None)

        if indices:
            whole = self._whole(used)
            return (
                alias(Node("at", (whole, *left.args)), rung * (rung != "number")) if whole else None
            )
        if text in self.solutions:
            return alias(name(self.solutions[text]), "solves")
        if text in self.counts.letters or text in self.counts.sizes:
            said = text in self.counts.letters and text != "m" and used not in self.passage.declared
            return alias(Node("count", over=self.counts.size(text)), "count" * said)
        if text == "n" and self.counts.n_is_columns:
            return alias(Node("count", over=COLUMNS), "columns")
        if used in self.passage.declared and self.passage.declared[used].role != "data":
            return None
        if letter == "I" and self.matrices:
            return alias(
                Node("identity", over=self.counts.size(label) if label in self.counts.sizes else "")
            )
        if text == "pi" and not self._pi_is_unknown():
            return alias(Node("number", text="pi"))
        data = str(spelling(text)._replace(accent=""))
        in_play = self.has_sums or self.level == Level.LIKELY
        if accent == "bar" and in_play and label[:1] in "123456789":
            return alias(Node("mean", (name(data, I),), "i"))
        if rung != "number":
            return None
        if self._is_each(used):
            obvious = all(
                left in part.args for part in self.survey.find(*OVER_POINTS) if is_plain(part)
            )
            return alias(
                name(text, HERE), "" if obvious and self.survey.find("var", "cov") else "each"
            )
        if text == "e" and self.survey.find("exp", "log") and not self.matrices:
            return alias(Node("exp", (ONE,)))
        stem = str(spelling(text)._replace(label=""))
        found = re.fullmatch(r"([1-9]\d*)|([A-Za-z])([-+]\d)?", label)
        if found and self._is_series(stem) and not self.is_column(stem):
            if found[1]:
                return alias(name(stem, number(int(label))))
            if found[2] in (*self.counts.letters, *self.counts.sizes):
                return alias(name(stem, Node("add", (name(found[2]), number(int(found[3] or 0))))))
        return None

    def _pi_is_unknown(self) -> bool:
        one_minus = Node("sub", (ONE, name("pi")))
        return name("pi") in self.survey.variables or one_minus in self.survey.parts

    def _is_series(self, text: str) -> bool:
        indexed = self.survey.uses(text, 1) or (text, 1) in self.passage.definitions
        averaged = self.has_sums and self.survey.uses(f"{text}_bar")
        usually = text in usual.DATA and (self.has_sums or self.brings_formulas)
        return indexed or averaged or usually or self._is_each((text, 0))

    def _is_each(self, used: Key) -> bool:
        """Whether a letter with no index still has a value for each point, like the x in Σx."""
        settings, (letter, accent, label) = self.survey.settings.get(used, set()), spelling(used[0])
        if any(self.passage.declared.get((used[0], n), Declared()).role == "data" for n in (0, 1)):
            return used in self.passage.declared or "plain" in settings
        if "plain" not in settings or accent == "bar" or used in self.passage.declared:
            return False
        if (
            used[0] in self.counts.uncertain
            and not self.survey.uses(f"{used[0]}_bar")
            and letter in "TMK"
        ):
            return False
        if letter in usual.DATA:
            column = label.isdigit() and label != "0" and not self.survey.uses(letter, 1)
            return column or label in ("", "pred", "true")
        if self.survey.uses(f"{used[0]}_bar") or (used[0], 1) in self.passage.definitions:
            return True
        bodies = [part.args[0].bare for part in self.survey.find(*OVER_POINTS) if is_plain(part)]
        weighs = any(
            name(used[0]) in factors(body) and letters_in(body) & {"x", "y"} for body in bodies
        )
        if letter in ("w", "f", "p") and weighs and (name(used[0]) in bodies or letter == "f"):
            return True
        if self.survey.uses(used[0], 1):
            return letter not in usual.COEFFICIENTS | usual.SPREADS or name(used[0]) in bodies
        named = spelling(used[0]).is_capital and (spelling(used[0]).is_word or label)
        # In Σab, with no data in sight, a and b are the data.
        no_data = not any(
            n or spelling(text).letter in usual.DATA for text, n in self.survey.settings
        )
        constant = letter in (usual.ALWAYS_NUMBERS if no_data else usual.CONSTANTS)
        return settings == {"plain"} and not constant and not named

    def is_about_data(self, definition: Definition) -> bool:
        """Whether something like xbar = 0 or x[1] = 2 speaks of data that the lines add up."""
        letter, accent, label = spelling(definition.name.text)
        if definition.parameters or definition.name.args or not self.has_sums:
            return False
        if accent == "bar":
            return letter not in letters_in(definition.body)
        entry = label.isdigit() and label != "0" and self.survey.uses(letter, 1)
        return entry and not self._is_each(key(definition.name))

    # Shapes

    def ladder(self, used: Key) -> tuple[str, ...]:
        """What a letter may be, likeliest first. The first that makes the shapes fit is taken."""
        text, indices = used[0].removesuffix("()"), used[1]
        spelt, said = spelling(text), self.passage.declared.get((text, indices), Declared())
        bold = (text, indices) in self.survey.bold or said.role == "column"
        if not self.matrices or indices > 1 or said.role in ("number", "data", "count"):
            return ("number",)
        if text != used[0]:
            return ("number", "column")
        if indices:
            parts = ("column", "across")[: 1 + (spelt.letter in ("x", "X"))]
            return parts if bold or said.shape or spelt.letter == "X" else ("number", *parts)
        if said.role:
            return ("column",) if said.role == "column" else ("matrix",)
        if spelt.letter in ("Y", "T") and (bold or spelt.letter == "Y"):
            return ("column", "matrix", "number")
        if spelt.is_capital and spelt.letter not in ("E", "J", "N") and not spelt.is_word:
            pairs = [
                pair for pair in self.survey.neighbours if pair[0].kind not in ("number", "div")
            ]
            first = spelt.letter in ("X", "Phi") or any(
                left == name(text) for left, _right in pairs
            )
            raised = (p.args[0].bare for p in self.survey.find("inv", "pow", "transpose"))
            bold = bold or (name(text) in raised and text != "R")
            factor = first or bold or any(right == name(text) for _left, right in pairs)
            return ("matrix", *["number"] * (not factor), *["column"] * (not first))
        if bold:
            return ("column",)
        named = spelt.is_capital or (spelt.letter in usual.ALWAYS_NUMBERS and text[:2] != "m_")
        return ("number",) if named else ("number", "column")

    def rung(self, used: Key) -> str:
        return self.ladder(used)[self.rungs.get(used, 0)]

    def to_try(self, involved: list[Key]) -> list[Key]:
        """Which of these letters to read differently, when shapes do not fit. Likeliest first."""
        order = {letter: at for at, letter in enumerate(usual.LIKELY_COLUMNS)}
        movable = {
            used for used in involved if self.rungs.get(used, 0) + 1 < len(self.ladder(used))
        }
        return sorted(
            movable,
            key=lambda k: (self._is_one_a_point(k), order.get(spelling(k[0]).letter, 99), k),
        )

    def _is_one_a_point(self, used: Key) -> bool:
        return bool(used[1]) and spelling(used[0]).letter in usual.NOISY | {"w", "p", "epsilon"}

    def may_be_a_column(self, used: Key) -> bool:
        """Whether X*this is no proof that it is a number. Xᵀyᵢ is, for yᵢ is never a column."""
        weights = self._is_one_a_point(used)
        is_open = self.meaning(used).role == "unknown" or self._is_each(used)
        return "column" in self.ladder(used)[1:] and not weights and (is_open or "()" in used[0])

    def is_column(self, text: str) -> bool:
        in_play = self.survey.uses(text) or (text, 0) in (*self.rungs, *self.passage.declared)
        return in_play and self.rung((text, 0)) != "number"

    def _whole(self, used: Key) -> Node | None:
        """The column, matrix or formula that an indexed name is a part of."""
        text, indices = used
        capital, rung = text.capitalize(), self.rung(used)
        whole = self.passage.definitions.get((text, 0))
        if whole and not whole.parameters:
            behind = self.survey.behind(whole.body).settings
            inside = {spelling(part[0]).letter for part in behind if "outside" in behind[part]}
            if inside & usual.DATA or (self.matrices and self.survey.find("transpose", "inv")):
                return name(text)
        if not self.matrices:
            return None
        if indices == 2 or rung != "number":
            own = self.is_column(capital) or (capital, 0) in self.passage.definitions
            matrix = name(capital if own or capital in ("X", "Phi") else f"{text}[]")
            return Node("transpose", (matrix,)) if rung == "across" else matrix
        if self.is_column(text) or self._usual((text, 0)):
            return name(text)
        return name(capital) if capital[0] in "YT" and self.is_column(capital) else None

    def _unknown(self, used: Key) -> Meaning:
        text, indices = used
        said = self.passage.declared.get(used) or self.passage.declared.get((text, 0), Declared())
        rung = "matrix" if text.endswith("[]") else self.rung(used)
        letter, node = spelling(text).letter, name(text, *(I, J)[:indices])
        trait = said.trait or self._usual_trait(used, rung)
        question = self._question(used, rung, said)
        if rung == "number":
            odd = text in usual.MATRICES or "matrix" in self.ladder(used)
            note = ("number", node) if odd and not (indices or said.role) else None
            trait = "" if trait in ("symmetric", "diagonal") else trait
            return Meaning("unknown", trait=trait, note=note, question=question)
        rows, columns = f"?{text} rows", f"?{text} columns"
        if text in ("X", "Phi") and (text == "X" or not self.survey.uses("X")):
            rows, columns = POINTS, COLUMNS
        elif rung == "column" and self.survey.uses("X") and not spelling(text).label:
            usually = dict.fromkeys(("y", "Y", "r", "e", "epsilon"), POINTS) | {"theta": COLUMNS}
            rows = usually.get(letter, rows)
        if self.level == Level.LIKELY and question == questions.symmetric(text):
            trait, question = "symmetric", ""
        square = said.role == "square" or trait in ("symmetric", "diagonal")
        shape = (rows, "1") if rung == "column" else (rows, rows if square else columns)
        shape = said.shape or (("1", rows) if said.role == "row" else shape)
        shape = (self.counts.size(shape[0]), self.counts.size(shape[1]))
        kind = "symmetric" if trait == "diagonal" and not said.trait else rung
        note = None if said.role or text.endswith("[]") else (kind, node)
        return Meaning("unknown", None, shape, trait, note, question)

    def _usual_trait(self, used: Key, rung: str) -> Trait:
        letter, accent, label = spelling(used[0])
        if letter == "epsilon" and not accent:
            return "noise"
        if rung != "number":
            return (
                "diagonal"
                if used[0] == "D" and rung == "matrix" and used not in self.passage.declared
                else ""
            )
        if used[1]:
            return "positive" if letter in ("p", "k", "sigma") and used[1] == 1 else ""
        mixed = len(set(label) - {","}) == 2 and (set(label) <= set("xyXY,") or label.isdigit())
        if letter in ("m", "n", "N") and not (letter == "m" and self.counts.m_is_slope):
            raised = any(name(used[0]) in p.args[1].walk() for p in self.survey.find("pow"))
            return (
                "whole" if raised else "" if name(used[0]) in self.survey.variables else "positive"
            )
        if letter in usual.SUMS_OF_SQUARES or used[0] in ("S_xx", "S_yy"):
            return "" if mixed else "nonnegative"
        return "positive" if letter in usual.SPREADS and not mixed else ""

    # Doubts

    def _question(self, used: Key, rung: str, said: Declared) -> str:
        (text, indices), (letter, _accent, label) = used, spelling(used[0])
        shown = name(text, *(I, J)[:indices])
        square = said.role == "square" or bool(said.shape and said.shape[0] == said.shape[1])
        if square and letter in usual.OFTEN_SYMMETRIC and not (said.trait or said.general):
            return questions.symmetric(text)
        if said.role or text.endswith("[]"):
            return ""
        sized = self.survey.find("trace", "det") and rung == "number" and text in "npkdKM"
        if (sized and not indices) or (text in self.counts.uncertain and not indices):
            return questions.count(text, in_matrices=bool(sized))
        if likely := self._likely(used):
            return questions.formula(shown, likely.body)
        if (
            rung != "number"
            and spelling(text).is_capital
            and text not in usual.MATRICES
            and letter != "Y"
        ):
            return questions.matrix(text)
        squared = label == "2" and self.survey.uses(letter) and not self.survey.uses(f"{letter}_1")
        if squared or (indices and self.is_column(text.capitalize()) and rung == "number"):
            return questions.formula(shown)  # x2 may be x², and wᵢ may be the diagonal of W
        if label.isdigit() and (self.is_column(letter) or self.survey.uses(letter, 2)):
            return questions.formula(shown) if rung == "number" else ""
        return ""
