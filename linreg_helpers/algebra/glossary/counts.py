"""Which letters are sizes, and which of m, n and N counts the points."""

from linreg_helpers.algebra.glossary.survey import Survey, letters_in
from linreg_helpers.algebra.notation.declarations import Declared, Passage
from linreg_helpers.algebra.notation.names import spelling
from linreg_helpers.algebra.sizes import POINTS, limit
from linreg_helpers.algebra.tree import OVER_POINTS, factors, name, whole_value


class Counts:
    """`points` is the size that a sum with no limits runs over, or "" if nothing names it."""

    def __init__(self, passage: Passage, survey: Survey, matrices: bool, has_sums: bool) -> None:
        self.survey = survey
        limited = [part for part in survey.find("sum", "prod") if part.args[1:]]
        self.ranges = {p: (whole_value(p.args[1]), *limit(p.args[2])) for p in limited}
        shapes = [said.shape for said in passage.declared.values() if said.shape]
        # The letters in limits and shapes, and those that stand for the number of points.
        self.sizes = {letter for _first, letter, _offset in self.ranges.values()}
        self.sizes |= {size[0] for shape in shapes for size in shape if size[0].isalpha()}
        self.letters = [
            text for (text, _), said in passage.declared.items() if said.role == "count"
        ]
        self.points = next(iter(self.letters), "")
        for letter in "mnN":  # where="m = 3"
            if (given := passage.definitions.get((letter, 0))) and whole_value(given.body):
                self.points, self.letters = given.body.text, [*self.letters, letter]
        designs = (passage.declared.get((X, 0), Declared()).shape for X in ("X", "Phi"))
        self.design = next((shape for shape in designs if shape), None)
        has_design = matrices and any(map(survey.uses, ("X", "Phi", "E", "J")))

        def is_free(letter: str) -> bool:
            told = (letter, 0) in (*passage.definitions, *passage.declared) or letter in self.sizes
            return survey.uses(letter) and not told and name(letter) not in survey.variables

        free = list(filter(is_free, "mnN" if has_sums else "m" * has_design))
        self.m_is_slope = self._m_multiplies_x(has_sums, has_rival=len(free) > 1)
        self.n_is_columns = has_design and free[:2] == ["m", "n"] and not self.design
        able = [c for c in free if not (self.m_is_slope if c == "m" else c == "n" and has_design)]
        if not self.points:
            self._choose(able, has_design)
        bare = {part.text for part in survey.find("sum", "prod") if not part.args[1:]}
        if bare and not matrices:  # Σₜ may run to T, and Σⱼ to p
            free += filter(is_free, "TMKpqkd" if bare - {"i", "n"} else "TMK" * (not self.points))
        self.uncertain = set(free) - set(self.letters)

    def _m_multiplies_x(self, has_sums: bool, has_rival: bool) -> bool:
        """In Σ(y − mx − c), and in mΣx + nc, m is the slope of a school line."""
        products = (factors(part) for part in self.survey.find("mul"))
        beside_m = [part for parts in products if name("m") in parts for part in parts]
        summed = {id(part) for node in self.survey.find(*OVER_POINTS) for part in node.walk()}
        data = (part for part in beside_m if part.kind == "name" and part.text in ("x", "X"))
        in_a_line = any(id(part) in summed or not has_sums for part in data)
        return in_a_line or (has_rival and any("x" in letters_in(part) for part in beside_m))

    def _choose(self, able: list[str], has_design: bool) -> None:
        """From X's shape, or else a sum's limits, or else the one letter that is able to count."""
        limited = [part for part in self.ranges if part.text in "in" or not able]
        if self.design:
            self.points = self.design[0]
        elif limited and not (has_design and able):
            best = min(limited, key=lambda part: (part.text not in "in", not self.ranges[part][1]))
            first, letter, offset = self.ranges[best]
            self.points = self.covered(first, letter, offset)[0] if letter else str(offset)
            self.letters += able[:1] * (not letter)
        elif able:
            self.points, self.letters = able[0], able[:1]
        else:
            self.points = next((size for size in "mNn" if size in self.sizes), "")

    def size(self, letter: str) -> str:
        return POINTS if letter in self.letters else letter

    def covered(self, first: int | None, letter: str, offset: int) -> tuple[str, bool]:
        """The size behind a sum's limits, and whether the sum covers exactly that.

        From 0 to m − 1 covers the m points, if no other sum or index says where they start.
        """
        alone = len({each for each in self.ranges.values() if each[1] == letter}) == 1
        names = [spelling(text) for text, indices in self.survey.settings if not indices]
        numbered = any(s.label.isdigit() and self.survey.uses(s.letter, 1) for s in names)
        indexed = (index for part in self.survey.find("name") for index in part.args)
        numbered = numbered or any(index.kind != "counter" for index in indexed)
        as_index = sum(len(part.args) for part in self.survey.find("name"))
        as_number = len(self.survey.find("counter")) > as_index  # as in xʲ
        if first == 0 and alone and not numbered and not as_number and offset in (-1, 0):
            return (f"{letter}+1" if offset == 0 else self.size(letter)), True
        return self.size(letter), (first, offset) == (1, 0)
