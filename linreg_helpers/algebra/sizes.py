"""The sizes of matrices and sums. One that nobody has named takes whichever name makes things fit.

A size is text: "m", "3" or "p+1". One that starts with "?" is still open.
"""

from collections.abc import Collection

from linreg_helpers.algebra.limits import Unclear
from linreg_helpers.algebra.tree import SCALAR, Kind, Node, Shape, whole_value
from linreg_helpers.language import _

POINTS, COLUMNS = "?points", "?columns"  # X has a row for each point, and is not square


class Misfit(Unclear):
    """Shapes that do not fit. Reading some of the letters `involved` in another way may help."""

    involved: list[tuple[str, int]] | None = None
    telling = 0  # how good an explanation it makes, if no reading fits


def sum_limits(node: Node) -> tuple[int, str, int]:
    """A sum from 0 to m − 1 is (0, "m", -1), and one from 1 to 3 is (1, "", 3)."""
    first, last = whole_value(node.args[1].bare), node.args[2].bare
    if first is not None and (value := whole_value(last)) is not None:
        return first, "", value
    letter, offset = last, 0
    if last.kind in ("add", "sub") and (value := whole_value(last.args[1])) is not None:
        letter, offset = last.args[0], value if last.kind == "add" else -value
    if first is None or letter.kind != "name" or letter.args or not 0 <= offset - first + 2 < 9:
        raise unread_limits(node)
    return first, letter.text, offset


def unread_limits(node: Node) -> Unclear:
    return Unclear(_("Write the limits as (i, 1, m) or (i, 1, 3), or leave them out."), node.place)


def split(size: str) -> tuple[str, int]:
    """The size "p+1" is ("p", 1), and "3" is ("", 3)."""
    letter, sign, offset = size.replace("-", "+-").partition("+")
    return ("", int(size)) if size.isdigit() else (letter, int(offset) if sign else 0)


class Sizes:
    """Which sizes have been found to be equal."""

    def __init__(self, taken: Collection[str]) -> None:
        self.same: dict[str, str] = {}
        self.names: dict[str, str] = {}
        self.taken = {*taken}  # letters that mean something else

    def find(self, size: str) -> str:
        while size in self.same:
            size = self.same[size]
        return size

    def join(self, one: str, other: str) -> bool:
        """Make two sizes equal, if they can be."""
        one, other = sorted((self.find(one), self.find(other)), key=lambda size: size[0] != "?")
        if one == other:
            return True
        apart = {one, other} == {self.find(POINTS), self.find(COLUMNS)}
        if one[0] != "?" or other == "1" or apart:
            return False
        self.same[one] = other
        return True

    def named(self, size: str) -> str:
        """A size's final name. Ask only when all has been joined."""
        size = self.find(size)
        if size.startswith("?") and size not in self.names:
            usual = "mnN" if size == self.find(POINTS) else "npqkdrst"
            spare = [*usual, *(f"n{k}" for k in range(99))]
            used = {*self.taken, *self.names.values(), *self.same.values()}
            self.names[size] = next(letter for letter in spare if letter not in used)
        return self.names.get(size, size)

    def settled(self, tree: Node) -> Node:
        def settle(node: Node) -> Node:
            if node.shape == SCALAR and not node.over:
                return node
            shape = (self.named(node.shape[0]), self.named(node.shape[1]))
            return node.but(shape=shape, over=node.over and self.named(node.over))

        return tree.rebuilt(settle)

    def check(self, kind: Kind, first: Shape, last: Shape) -> None:
        """Refuse an operation if the shapes of its first and last arguments do not fit."""
        if kind in ("add", "sub", "equals"):
            message = _("One side is {first} and the other is {last}. Their shapes have to match.")
            fits = all(map(self.join, first, last))
        elif kind == "mul":
            message = _(
                "I cannot multiply {first} by {last}. The first needs as many columns as the "
                "second has rows. Is a transpose missing, or the order swapped?"
            )
            fits = SCALAR in (first, last) or self.join(first[1], last[0])
        elif kind == "div":
            message = _(
                "I cannot divide {first} by {last}. Multiply by an inverse, inv(...), instead."
            )
            fits = last == SCALAR
        elif kind in ("inv", "det", "trace"):
            message = _("This needs a square matrix, and it was given {first}.")
            fits = self.join(*first)
        else:
            message = _("This needs a single number, and it was given {first}.")
            fits, first = first == last == SCALAR, last if first == SCALAR else first
        if not fits:
            shown = ["×".join(map(self.named, shape)) for shape in (first, last)]
            misfit = Misfit(message.format(first=shown[0], last=shown[1]))
            misfit.telling = 1 + (SCALAR not in (first, last))
            raise misfit
