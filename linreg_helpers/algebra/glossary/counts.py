"""Which letters are sizes, and which of m, n and N counts the points."""

from linreg_helpers.algebra.glossary.survey import Survey, letters_in
from linreg_helpers.algebra.notation.names import spelling
from linreg_helpers.algebra.sizes import POINTS, sum_limits
from linreg_helpers.algebra.tree import OVER_POINTS, Node, factors, name, whole_value


class Counts:
    """`points` is the size that a sum with no limits runs over, or "" if nothing names it."""

    def __init__(self, survey: Survey, matrices: bool) -> None:
        self.survey, passage = survey, survey.passage
        sums = survey.find("sum", "prod")
        self.limits = {part: sum_limits(part) for part in sums if part.args[1:]}
        shapes = [said.shape for said in passage.declared.values() if said.shape]
        self.design = passage.said(("X", 0)).shape or passage.said(("Phi", 0)).shape
        # The letters in limits and shapes, and those that stand for the number of points.
        self.sizes = {letter for _first, letter, _offset in self.limits.values()}
        self.sizes |= {size[0] for shape in shapes for size in shape if size[0].isalpha()}
        self.letters = [
            text for (text, _), said in passage.declared.items() if said.role == "count"
        ]
        self.points = next(iter(self.letters), "")
        for letter in "mnN":  # where="m = 3"
            if (given := passage.definitions.get((letter, 0))) and whole_value(given.body):
                self.points, self.letters = given.body.text, [*self.letters, letter]

        means = any(survey.uses(f"{text}_bar") for text, indices in survey.settings if indices)
        ones = any(part.look for part in survey.find("number"))
        self.in_play = bool(survey.find(*OVER_POINTS, "trace", "det", "expect") or means or ones)
        has_design = matrices and bool({"X", "Phi"} & survey.texts)
        free = list(filter(self._is_free, "mnN" if self.in_play or survey.find("count") else ""))
        free = free or list(filter(self._is_free, "m" * has_design))
        self.m_is_slope = self._m_multiplies_x(has_rival=len(free) > 1)
        # Beside the matrix X, n may count the rows or the columns.
        able = [c for c in free if not (self.m_is_slope if c == "m" else c == "n" and has_design)]
        if not self.points:
            self._choose(able, has_design)
        bare = {part.text for part in sums if not part.args[1:]}
        if bare and not matrices:  # Σₜ may run to T, and Σⱼ to p
            free += filter(self._is_free, "TMKpqkd" if bare - {"i", "n"} else "TMK")
        self.uncertain = sorted(set(free) - set(self.letters))

    def _is_free(self, letter: str) -> bool:
        survey = self.survey
        told = survey.passage.explains((letter, 0)) or letter in self.sizes
        return survey.uses(letter) and not told and letter not in survey.variables

    def _m_multiplies_x(self, has_rival: bool) -> bool:
        """In Σ(y − mx − c), and in mΣx + nc, m is the slope of a school line."""
        if not self.survey.uses("m"):
            return False
        products = (factors(part) for part in self.survey.find("mul"))
        beside_m = [part for parts in products if name("m") in parts for part in parts]
        summed = {id(part) for node in self.survey.find(*OVER_POINTS) for part in node.parts}
        data = (part for part in beside_m if part.kind == "name" and part.text in ("x", "X"))
        in_a_line = any(id(part) in summed or not self.in_play for part in data)
        return in_a_line or (has_rival and "x" in letters_in(*beside_m))

    def _choose(self, able: list[str], has_design: bool) -> None:
        """From X's shape, or else a sum's limits, or else the one letter that is able to count."""
        limited = [part for part in self.limits if part.text in "in" or not able]
        if self.design:
            self.points = self.design[0]
        elif limited and not (has_design and able):
            best = min(limited, key=lambda part: (part.text not in "in", not self.limits[part][1]))
            self.points = self.covered(best)
            self.letters += able[:1] * self.points.isdigit()
        elif able:
            self.points, self.letters = able[0], able[:1]
        else:
            self.points = next((size for size in "mNn" if size in self.sizes), "")

    def size(self, letter: str) -> str:
        return POINTS if letter in self.letters else letter

    def covered(self, node: Node) -> str:
        """How many terms a sum with limits has. From 0 to m − 1 is the m points, renumbered."""
        first, letter, offset = self.limits[node]
        if not letter:
            return str(max(offset - first + 1, 1))
        more = offset - first + 1
        return f"{letter}{more:+}" if more else self.size(letter)

    def may_renumber(self, node: Node) -> bool:
        """Whether a sum may be taken to start at 1. Nothing else must say where its terms start."""
        (first, letter, _offset), survey = self.limits[node], self.survey
        names = survey.find("name")
        indices = [index for part in names for index in part.args]
        labelled = {spelling(part.text).letter for part in names if part.text[-1].isdigit()}
        numbered = any(survey.uses(each, 1) for each in labelled)
        numbered |= any(index.kind != "counter" for index in indices)
        numbered |= len(survey.find("counter")) > len(indices)  # as in xʲ
        starts = {start for start, other, _offset in self.limits.values() if other == letter}
        return first == 1 or not (numbered or starts != {first})
