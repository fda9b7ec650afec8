"""What each letter means. This is decided here and nowhere else, before any proof.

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

from linreg_helpers.algebra import conventions as usual
from linreg_helpers.algebra import questions
from linreg_helpers.algebra.declarations import Declared, Definition, Key, Passage, key
from linreg_helpers.algebra.names import spelling
from linreg_helpers.algebra.sizes import COLUMNS, POINTS, limit
from linreg_helpers.algebra.survey import Survey, is_bold, is_plain, letters_in
from linreg_helpers.algebra.tree import (
    ONE, OVER_POINTS, SCALAR, Node, Shape, Trait, factors, name, number, whole_value,
)  # fmt: skip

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


def functions_among(draft: Passage) -> set[Key]:
    """Which names before a bracket are functions. In the draft, every one was read as a call."""
    survey = Survey(draft)
    matrices, found = _is_about_matrices(draft, survey), set()
    for called, calls in survey.calls.items():
        spelt, definition = spelling(called[0]), draft.definitions.get(called)
        inside = [arg for call in calls for arg in call.args[1:]]
        of_letters = all(arg.kind == "name" for arg in inside)
        of_unknowns = of_letters and letters_in(Node("add", tuple(inside))) <= usual.COEFFICIENTS
        often = spelt.letter in usual.FUNCTIONS or spelt.is_word
        if role := draft.declared.get(called, Declared()).role:
            is_function = role == "function" or (called[0] in ("phi", "f") and role == "column")
        elif (definition and definition.parameters) or any(call.args[2:] for call in calls):
            is_function = True
        elif matrices and spelt.is_capital and spelt.letter not in "JLERS" and not spelt.is_word:
            is_function = of_unknowns and spelt.letter in "QCF"
        elif definition:
            known = {spelling(text).letter for text, _count in Survey(
                Passage((definition.body,), draft.definitions)
            ).settings}  # fmt: skip
            is_function = (often or spelt.letter == "y") and of_letters
            is_function = is_function and all(letters_in(arg) <= known for arg in inside)
        elif called in survey.settings or called[1]:
            is_function = often and of_letters and (of_unknowns or called not in survey.settings)
        else:
            is_function = often or (of_letters and spelt.letter in usual.FUNCTIONS_OF_A_LETTER)
        found |= {called} if is_function else set()
    return found | {called for called, each in draft.definitions.items() if each.parameters}


def _is_about_matrices(passage: Passage, survey: Survey) -> bool:
    def is_matrix(node: Node) -> bool:
        return node.kind == "name" and not node.args and node.text in usual.MATRICES

    def is_evidence(node: Node) -> bool:
        if node.kind == "pow" and whole_value(node.args[1].bare) == -1:
            return node.args[0].kind == "name" and node.args[0].text in usual.MATRICES | {"Sigma"}
        if node.kind == "diff" and node.args[1].text in ("theta", "∇") and node.text:
            return any(survey.uses(loss) and (loss, 0) not in passage.definitions for loss in "EJ")
        if node.kind == "inv":
            return any(spelling(part.text).is_capital for part in node.find("name"))
        kinds = ("transpose", "pinv", "det", "norm", "trace", "diag")
        return is_bold(node) or node.kind in kinds or node.text in ("@", "⊙") or node == name("I")

    numbers = {text for (text, _count), said in passage.declared.items() if said.role == "number"}
    columns = {"theta", "beta", "w", "delta", "theta_hat", "beta_hat", "w_hat", "b"}
    beside = (
        is_matrix(right)
        or {part.text for part in right.find("name") if not part.args} & columns
        or (left, right) == (name("X"), name("y"))
        for left, right in survey.neighbours
        if is_matrix(left) and left.text not in numbers and (left.text, right.text) != ("B", "X")
    )
    roles = {passage.declared[used].role for used in passage.declared if used[0] in {
        text for text, _count in (*survey.settings, *survey.calls)
    }}  # fmt: skip
    shaped = roles & {"matrix", "square", "column", "row"}
    return bool(shaped) or any(map(is_evidence, survey.parts)) or any(beside)


class Glossary:
    """The meaning of every name in a passage, and of those that its definitions bring in."""

    def __init__(self, passage: Passage) -> None:
        self.passage, self.survey = passage, Survey(passage)
        self.level, self.rungs = Level.OPEN, dict[Key, int]()
        self._meanings: dict[Key, Meaning] = {}
        survey = self.survey
        self.matrices = _is_about_matrices(passage, survey)
        self.ones = [p for p in survey.find("number") if p.look] + [
            p for p in survey.find("transpose") if p.args[0] == ONE
        ]
        named = {text for text, _count in usual.definitions(usual.COURSE + usual.STANDARD)}
        named &= {text for text, _count in (*survey.settings, *survey.calls)}
        named -= {text for text, _count in (*passage.definitions, *passage.declared)}
        self.brings_formulas = bool(named) or "r" in letters_in(Node("add", tuple(survey.find("name"))))
        sums = survey.find(*OVER_POINTS, "trace", "det", "expect")
        self.has_sums = bool(sums or self.ones or named - {"r"})
        self._decide_counts()
        self.in_course_notation = self._is_in_course_notation()

    def at(self, level: Level, rungs: Mapping[Key, int]) -> "Glossary":
        """The same glossary, with each of these letters moved that far along its ladder."""
        other = copy(self)
        other.level, other.rungs, other._meanings = level, dict(rungs), {}
        return other

    # Counting

    def _decide_counts(self) -> None:
        """Which letters are sizes, and which of m, n and N counts the points."""
        passage, survey = self.passage, self.survey
        ranges = [
            (part.text, whole_value(part.args[1]), *limit(part.args[2]))
            for part in survey.find("sum", "prod")
            if part.args[1:]
        ]
        shapes = [said.shape for said in passage.declared.values() if said.shape]
        self.ranges = {(first, letter, offset) for _counter, first, letter, offset in ranges}
        self.sizes = {letter for _first, letter, _offset in self.ranges}
        self.sizes |= {size[0] for shape in shapes for size in shape if size[0].isalpha()}
        self.counts = [text for (text, _n), said in passage.declared.items() if said.role == "count"]
        fixed = {
            text: definition.body.text
            for (text, _n), definition in passage.definitions.items()
            if text in ("m", "n", "N") and whole_value(definition.body)
        }
        free = [
            letter
            for letter in ("m", "n", "N")
            if self.has_sums and survey.uses(letter) and letter not in self.sizes
            if (letter, 0) not in (*passage.definitions, *passage.declared)
            if name(letter) not in survey.variables
        ]
        beside_m = [parts for p in survey.find("mul") if name("m") in (parts := factors(p))]
        summed = [part for node in survey.find(*OVER_POINTS) for part in node.walk()]
        self.m_is_slope = any(
            spelling(part.text).letter in ("x", "X") and not spelling(part.text).accent
            for parts in beside_m
            for part in parts
            if part.kind == "name" and (not self.has_sums or any(part is p for p in summed))
        ) or (free[1:] != [] and any("x" in letters_in(p) for parts in beside_m for p in parts))
        design = [passage.declared.get((X, 0), Declared()).shape for X in ("X", "Phi")]
        self.design = next((shape for shape in design if shape), None)
        has_design = self.matrices and any(survey.uses(text) for text in ("X", "Phi", "E", "J"))
        self.counts_columns = has_design and free[:2] == ["m", "n"] and not self.design
        able = [c for c in free if not (c == "m" and self.m_is_slope or c == "n" and has_design)]
        named = [r for r in ranges if r[0] in "in" or not able]
        self.points = next(iter(fixed.values()), "") or next(iter(self.counts), "")
        self.counts += [letter for letter in fixed]
        if not self.points and self.design:
            self.points = self.design[0]
        elif not self.points and named and not (has_design and able):
            _counter, first, letter, offset = min(named, key=lambda r: (r[0] not in "in", not r[2]))
            self.points = self.size_of(first, letter, offset)[0] if letter else str(offset)
            self.counts += able[:1] * (not letter)
        elif not self.points and able:
            self.points, self.counts = able[0], able[:1]
        elif not self.points:
            self.points = next((size for size in "mNn" if size in self.sizes), "")
        bare = {part.text for part in survey.find("sum", "prod") if not part.args[1:]}
        others = "TMK" * (not self.points or bare > {"i"}) + "TMKpqkd" * bool(bare - {"i", "n"})
        others = "" if self.matrices or not bare else others
        free += [letter for letter in others if survey.uses(letter) and letter not in self.sizes]
        self.uncertain_counts = set(free) - set(self.counts)

    def size_of(self, first: int | None, letter: str, offset: int) -> tuple[str, bool]:
        """The size behind a sum's limits, and whether the sum covers exactly that.

        From 0 to m − 1 covers the m points, if no other sum or index says where they start.
        """
        alone = sum(other == letter for _first, other, _offset in self.ranges) == 1
        names = [spelling(text) for text, count in self.survey.settings if not count]
        numbered = any(s.label.isdigit() and self.survey.uses(s.letter, 1) for s in names)
        powers = any(part.args[1].counters for part in self.survey.find("pow"))
        if first == 0 and alone and not numbered and not powers and offset in (-1, 0):
            return (f"{letter}+1" if offset == 0 else self._size(letter)), True
        return self._size(letter), (first, offset) == (1, 0)

    def _size(self, letter: str) -> str:
        return POINTS if letter in self.counts else letter

    def as_read(self, tree: Node) -> Node:
        """The tree with what was left unsaid: how far a sum runs, and what a bare ∇ moves."""
        indexed = any(count for _text, count in self.survey.settings)
        last = self.points if self.points.isalnum() else ""
        last = last or "m" * (not self.survey.uses("m") and not self.points)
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
        if definition or (text in ("E", "J") and same and letters_in(calls[0]) <= {
            text, *usual.COEFFICIENTS
        }):  # fmt: skip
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
            foreign = (other_unknown and not used[1]) or renumbered or accent == "hat"
            if foreign and used not in self.passage.definitions:
                return False
        for definition in self.survey.definitions_used:
            inside = letters_in(definition.body)
            if definition.name.text in "EJLS" and "w" in inside and not inside & {"b", "r"}:
                return False  # the writer's model has no intercept
        movable = own | usual.DATA | usual.SPREADS | usual.ALWAYS_NUMBERS | {"E", "J", "∇"}
        defined = {part.text for d in self.passage.definitions.values() for part in d.body.walk()}
        moved = {variable.text for variable in self.survey.variables}
        return moved - {"m"} == moved and moved <= movable | defined and not self.m_is_slope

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
            count = name(self.points if self.points.isalpha() else "m")
            shown = self.as_read(sure.body.swapped({name("m"): count}))
            meant = replace(sure, body=sure.body.swapped({name("m"): COUNT}))
            return Meaning("defined", meant, note=("formula", Node("equals", (sure.left, shown))))
        likely = self._likely(used)
        return Meaning("defined", likely) if likely and self.level == Level.LIKELY else None

    def _likely(self, used: Key) -> Definition | None:
        if used[0] in self.uncertain_counts and not used[1]:
            return Definition(name(used[0]), COUNT)
        moving = letters_in(Node("add", tuple(self.survey.variables)))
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
            return alias(Node("at", (whole, *left.args)), rung * (rung != "number")) if whole else None
        if text in self.counts or text in self.sizes:
            said = text in self.counts and text != "m" and used not in self.passage.declared
            return alias(Node("count", over=self._size(text)), "count" * said)
        if text == "n" and self.counts_columns:
            return alias(Node("count", over=COLUMNS), "columns")
        if used in self.passage.declared and self.passage.declared[used].role != "data":
            return None
        if letter == "I" and self.matrices:
            return alias(Node("identity", over=self._size(label) if label in self.sizes else ""))
        if text == "pi" and not self._pi_is_unknown():
            return alias(Node("number", text="pi"))
        data = str(spelling(text)._replace(accent=""))
        in_play = self.has_sums or self.level == Level.LIKELY or self.survey.uses(data, 1)
        if accent == "bar" and in_play and label[:1] in "123456789":
            return alias(Node("mean", (name(data, I),), "i"))
        if rung != "number":
            return None
        if self._is_each(used):
            return alias(name(text, HERE), "each")
        if text == "e" and self.survey.find("exp", "log") and not self.matrices:
            return alias(Node("exp", (ONE,)))
        stem = str(spelling(text)._replace(label=""))
        found = re.fullmatch(r"([1-9]\d*)|([A-Za-z])([-+]\d)?", label)
        if found and self._is_series(stem) and not self._is_column(stem):
            if found[1]:
                return alias(name(stem, number(int(label))))
            if found[2] in (*self.counts, *self.sizes):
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
        if used[0] in self.uncertain_counts and not self.survey.uses(f"{used[0]}_bar") and letter in "TMK":
            return False
        if letter in usual.DATA:
            column = label.isdigit() and label != "0" and not self.survey.uses(letter, 1)
            return column or label in ("", "pred", "true")
        if self.survey.uses(f"{used[0]}_bar") or (used[0], 1) in self.passage.definitions:
            return True
        bodies = [part.args[0].bare for part in self.survey.find(*OVER_POINTS) if is_plain(part)]
        weighs = any(name(used[0]) in factors(body) and letters_in(body) & {"x", "y"} for body in bodies)
        if letter in ("w", "f", "p") and weighs and (name(used[0]) in bodies or letter == "f"):
            return True
        if self.survey.uses(used[0], 1):
            return letter not in usual.COEFFICIENTS | usual.SPREADS or name(used[0]) in bodies
        named = spelling(used[0]).is_capital and (spelling(used[0]).is_word or label)
        return settings == {"plain"} and letter not in usual.CONSTANTS and not named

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
            pairs = [pair for pair in self.survey.neighbours if pair[0].kind not in ("number", "div")]
            first = spelt.letter in ("X", "Phi") or any(left == name(text) for left, _right in pairs)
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
        movable = {used for used in involved if self.rungs.get(used, 0) + 1 < len(self.ladder(used))}
        return sorted(
            movable,
            key=lambda k: (self._is_one_a_point(k), order.get(spelling(k[0]).letter, 99), k),
        )

    def _is_one_a_point(self, used: Key) -> bool:
        return bool(used[1]) and spelling(used[0]).letter in usual.NOISY | {"w", "p", "epsilon"}

    def may_be_a_column(self, used: Key) -> bool:
        """Whether X*this is no proof that it is a number. Xᵀyᵢ is, for yᵢ is never a column."""
        weights = self._is_one_a_point(used)
        is_open = self.meaning(used).role == "unknown" or self.meaning(used).note == ("each", name(used[0]))
        return "column" in self.ladder(used)[1:] and not weights and (is_open or "()" in used[0])

    def _is_column(self, text: str) -> bool:
        in_play = self.survey.uses(text) or (text, 0) in (*self.rungs, *self.passage.declared)
        return in_play and self.rung((text, 0)) != "number"

    def _whole(self, used: Key) -> Node | None:
        """The column, matrix or formula that an indexed name is a part of."""
        text, indices = used
        capital, rung = text.capitalize(), self.rung(used)
        whole = self.passage.definitions.get((text, 0))
        if whole and not whole.parameters:
            inside = {spelling(part).letter for part, _count in self.survey.reached(whole.body)}
            if inside & usual.DATA or (self.matrices and self.survey.find("transpose", "inv")):
                return name(text)
        if not self.matrices:
            return None
        if indices == 2 or rung != "number":
            own = self._is_column(capital) or (capital, 0) in self.passage.definitions
            matrix = name(capital if own or capital in ("X", "Phi") else f"{text}[]")
            return Node("transpose", (matrix,)) if rung == "across" else matrix
        if self._is_column(text) or self._usual((text, 0)):
            return name(text)
        return name(capital) if capital[0] in "YT" and self._is_column(capital) else None

    def _unknown(self, used: Key) -> Meaning:
        text, indices = used
        said = self.passage.declared.get(used) or self.passage.declared.get((text, 0), Declared())
        rung = "matrix" if text.endswith("[]") else self.rung(used)
        letter, node = spelling(text).letter, name(text, *(I, J)[:indices])
        trait = said.trait or self._usual_trait(used, rung)
        question = self._question(used, rung, said)
        if rung == "number":
            square = trait in ("symmetric", "diagonal")
            odd = (text in usual.MATRICES or "matrix" in self.ladder(used)) and not (indices or said.role)
            return Meaning("unknown", None, SCALAR, "" if square else trait,
                           ("number", node) if odd else None, question)  # fmt: skip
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
        shape = (self._size(shape[0]), self._size(shape[1]))
        kind = "symmetric" if trait == "diagonal" and not said.trait else rung
        note = None if said.role or text.endswith("[]") else (kind, node)
        return Meaning("unknown", None, shape, trait, note, question)

    def _usual_trait(self, used: Key, rung: str) -> Trait:
        letter, accent, label = spelling(used[0])
        if letter == "epsilon" and not accent:
            return "noise"
        if rung != "number":
            return "diagonal" if used[0] == "D" and rung == "matrix" and used not in self.passage.declared else ""
        if used[1]:
            return "positive" if letter in ("p", "k", "sigma") and used[1] == 1 else ""
        mixed = len(set(label) - {","}) == 2 and (set(label) <= set("xyXY,") or label.isdigit())
        if letter in ("m", "n", "N") and not (letter == "m" and self.m_is_slope):
            raised = any(name(used[0]) in p.args[1].walk() for p in self.survey.find("pow"))
            return "whole" if raised else "" if name(used[0]) in self.survey.variables else "positive"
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
        if (sized and not indices) or (text in self.uncertain_counts and not indices):
            return questions.count(text, in_matrices=bool(sized))
        if likely := self._likely(used):
            return questions.formula(shown, likely.body)
        if rung != "number" and spelling(text).is_capital and text not in usual.MATRICES and letter != "Y":
            return questions.matrix(text)
        squared = label == "2" and self.survey.uses(letter) and not self.survey.uses(f"{letter}_1")
        if squared or (indices and self._is_column(text.capitalize()) and rung == "number"):
            return questions.formula(shown)  # x2 may be x², and wᵢ may be the diagonal of W
        if label.isdigit() and (self._is_column(letter) or self.survey.uses(letter, 2)):
            return questions.formula(shown) if rung == "number" else ""
        return ""

    def moves_with(self, used: Key, variable: Node, body: set[Key]) -> bool:
        """Whether an unknown under a derivative might hide a formula with the variable in it."""
        spelt, moved = spelling(used[0]), spelling(variable.text)
        letter, in_sight = spelt.letter, any(text == variable.text for text, _count in body)
        alone = (part.args[0].bare for part in self.survey.find("diff"))  # the y of dy/dx
        in_sight = in_sight and used not in (key(part) for part in alone if part.kind == "name")
        if used[0] == variable.text or {used, (used[0], 0)} & self.passage.declared.keys():
            return False
        if letter == moved.letter and (spelt.accent == "bar" or self._is_column(letter)):
            return spelt.accent == "bar" or not in_sight
        if {letter, moved.letter} <= usual.COEFFICIENTS | {"alpha", "a"} or letter == "const":
            return letter == "a" and not in_sight
        squares = letter in usual.SUMS_OF_SQUARES | {"S", "Q", "e", "r"} or bool(spelt.accent)
        precision = moved.letter not in ("w", "b", "theta") and Node("log", (variable,)) in self.survey.parts
        if (moved.letter in usual.SPREADS or precision) and in_sight and squares:
            return False
        if used[0].endswith("[]") or self.meaning(used).shape[1] != "1":
            return not in_sight and letter not in ("X", "Phi")
        capital = spelt.is_capital and letter not in ("X", "Y", "N")
        if capital or letter in usual.RESULTS or spelt.accent in ("hat", "tilde"):
            return True
        if in_sight:
            return False
        if moved.letter in ("x", "z", "t", "a", "u"):
            outputs = {"s", "sigma"} if moved.letter == "x" else {"s", "sigma", "a"}
            return letter in outputs or letter not in usual.CONSTANTS
        if letter == "y" and any(spelling(text).letter == "t" for text, _count in body):
            return True  # y is the prediction, where t is the target
        return letter not in usual.CONSTANTS | usual.DATA | {"t"}

    def is_noisy(self, used: Key) -> bool:
        """Whether an unknown inside expect(…) might depend on the noise."""
        spelt, whole = spelling(used[0]), (used[0], 0)
        if {used, whole} & self.passage.declared.keys() or used[0].endswith("[]"):
            return False
        for line in self.passage.lines:  # a = epsilon[i] makes a noisy too
            sides = line.args if line.kind == "equals" and not line.find("expect") else ()
            if any(key(side) == used for side in sides) and "epsilon" in letters_in(line):
                return True
        if self.meaning(used).shape[1] != "1":
            return False
        hidden = spelt.is_word or spelt.accent == "hat" or spelt.is_capital and spelt.letter != "N"
        return spelt.letter in usual.NOISY or hidden

    def doubts(self, first: set[Key], second: set[Key], told: set[Key]) -> list[str]:
        """Questions about a step as a whole, given the unknowns in each of its two lines."""
        survey, found = self.survey, []
        for own, other in ((second, first), (first, second)):
            for used in sorted(own - other - told):
                spelt, shown = spelling(used[0]), name(used[0], *(I, J)[: used[1]])
                numbered = spelt.label.isdigit() or not spelt.label
                model = spelt.letter in usual.COEFFICIENTS | {"x", "y", "X", "Y"} and numbered
                anonymous = model or (spelt.letter in usual.ANONYMOUS and numbered and not used[1])
                declared = {used, (used[0], 0)} & self.passage.declared.keys()
                if declared or "[" in used[0] or (anonymous and not spelt.accent) or used in map(key, survey.variables):
                    continue
                notable = used[1] or spelt.accent or spelt.is_capital
                if other - own or spelt.is_word or (used[1] and not numbered) or (notable and not other):
                    twin = not used[1] and survey.uses(used[0], 1)
                    typed = replace(shown, place=survey.first_use.get(used, shown).place)
                    found.append(questions.index(used[0]) if twin else questions.formula(typed))
        found += [questions.reach(part) for part in survey.parts if part.trait == "loose"]
        fewer = any(part.args[1] == ONE and part.args[0].text in "mnN" for part in survey.find("sub"))
        if survey.find("var", "cov") and fewer:
            found.append(questions.divisor())
        if survey.find("expect") and (survey.uses("sigma", 1) or not any(
            self.meaning(used).trait == "noise" for used in survey.settings
        )):  # fmt: skip
            found.append(questions.noise())
        return found

    # Derivatives through definitions

    def hides_a_formula(self, used: Key) -> bool:
        """Whether a name must be kept whole in order to differentiate by it."""
        return self.meaning(used).role == "defined" or spelling(used[0]).accent == "bar"

    def held_beside(self, variable: Node, body: Node) -> set[Key]:
        """The defined names that ∂/∂variable does not look inside.

        ∂E/∂w holds b still even if b has a formula, and holds y still even if y came from a line.
        """
        typed = set(map(key, body.find("name")))
        return {
            used
            for used, definition in self.passage.definitions.items()
            if not definition.parameters and used != key(variable) and used != key(body.bare)
            if (self._are_partners(used[0], variable.text) and used not in typed)
            or (used[0] == "y" and "epsilon" in letters_in(definition.body)
                and spelling(variable.text).letter in usual.COEFFICIENTS)
        }  # fmt: skip

    def _are_partners(self, one: str, other: str) -> bool:
        first, second = spelling(one), spelling(other)
        numbered = first.letter == second.letter and first.label.isdigit() and second.label.isdigit()
        return {one, other} == {"w", "b"} or (numbered and first.letter in usual.COEFFICIENTS)

    def may_hold(self, used: Key, variable: Node) -> bool:
        """Whether a name that one derivative keeps whole can stand still for another."""
        definition = self.meaning(used).definition
        inside = Survey(Passage((definition.body,), self.passage.definitions)) if definition else None
        moves = inside is not None and any(text == variable.text for text, _count in inside.settings)
        return not moves or self._are_partners(used[0], variable.text) or used[0] == "y"
