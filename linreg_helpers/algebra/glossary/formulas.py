"""The formulas that names have when `where` gives them none: those that are sure, and guesses."""

from functools import cache

from linreg_helpers.algebra.glossary import conventions as usual
from linreg_helpers.algebra.glossary.meanings import Glossary
from linreg_helpers.algebra.glossary.survey import letters_in
from linreg_helpers.algebra.notation.declarations import Definition, Key, Passage, key
from linreg_helpers.algebra.notation.grammar import Notation
from linreg_helpers.algebra.notation.names import spelling
from linreg_helpers.algebra.notation.parsing import parse
from linreg_helpers.algebra.sizes import POINTS
from linreg_helpers.algebra.tree import Node, name

COUNT = Node("count", over=POINTS)
# Each line gives one formula to all the names before its = sign. Here m is the count.
COURSE = ("r[i] = y[i] - w*x[i] - b", "E = sum(r[i]^2)", "J = E/m")
COURSE_IN_MATRICES = ("r = y - X*theta", "E = r^T*r", "J = E/m")
STANDARD = (
    "S_xx SS_xx SS_x SST_x = sum((x[i] - xbar)^2)",
    "S_yy SS_yy SS_y SST TSS SS_tot = sum((y[i] - ybar)^2)",
    "S_xy SS_xy = sum((x[i] - xbar)*(y[i] - ybar))",
)
_SLOPE, _FIT = "sum((x[i] - xbar)*y[i])/sum((x[i] - xbar)^2)", "inv(X^T*X)*X^T*y"
LIKELY = (
    f"w_hat w_hat_1 beta_hat beta_hat_1 theta_hat_1 = {_SLOPE}",
    f"b_hat w_hat_0 alpha_hat beta_hat_0 theta_hat_0 = ybar - xbar*{_SLOPE}",
    f"y_hat[i] = ybar + (x[i] - xbar)*{_SLOPE}",
    "e[i] e_hat[i] u_hat[i] epsilon_hat[i] = y[i] - y_hat[i]",
    "RSS SSE = sum((y[i] - y_hat[i])^2)",
)
LIKELY_IN_MATRICES = (
    f"w_hat beta_hat theta_hat = {_FIT}",
    f"y_hat = X*{_FIT}",
    "e e_hat u_hat epsilon_hat = y - y_hat",
    "H = X*inv(X^T*X)*X^T",
)


def with_sure_formulas(glossary: Glossary) -> Passage:
    """The passage with the course's r, E and J, and with Sxx and the like."""
    course = COURSE_IN_MATRICES if glossary.matrices else COURSE
    table = STANDARD + (course if _is_in_course_notation(glossary) else ())
    return glossary.passage.defining(_formulas(table, glossary))


def likely(glossary: Glossary) -> dict[Key, Definition]:
    """What ŷ, e and the like usually are, and that a spare n counts the points."""
    table = LIKELY_IN_MATRICES + COURSE_IN_MATRICES if glossary.matrices else LIKELY + COURSE
    mean = ("mu = xbar",) * bool(glossary.survey.find("sum") and not glossary.matrices)
    counts = {(text, 0): Definition(name(text), COUNT) for text in glossary.counts.uncertain}
    return _formulas(table + mean, glossary) | counts


def fitted(glossary: Glossary) -> list[Node]:
    """The least squares answer: one column, or a slope and an intercept."""
    answers = [_FIT] if glossary.matrices else [_SLOPE, f"ybar - xbar*{_SLOPE}"]
    table = tuple(f"fit_{at} = {answer}" for at, answer in enumerate(answers))
    return [definition.body for definition in _formulas(table, glossary).values()]


def _is_in_course_notation(glossary: Glossary) -> bool:
    """Whether r, E and J can be the course's own. Beside β₀ or ŷ, they are someone else's."""
    survey, definitions = glossary.survey, glossary.passage.definitions
    own = {"theta"} if glossary.matrices else {"w", "b"}
    for used, node in survey.first_use.items():
        letter, accent, label = spelling(used[0])
        in_a_line = letter in ("a", "c") and "y" in survey.texts  # as in y − a − bx
        other_unknown = (letter in usual.COEFFICIENTS - own or in_a_line) and not used[1]
        renumbered = (letter in own and label.isdigit()) or "^" in node.look
        hatted = accent == "hat" and used[0] not in glossary.solutions
        if (other_unknown or renumbered or hatted or used == ("t", 1)) and used not in definitions:
            return False
    for definition in survey.definitions_used:
        inside = letters_in(definition.body)
        if definition.name.text in "EJLS" and "w" in inside and not inside & {"b", "r"}:
            return False  # the writer's model has no intercept
    movable = own | usual.DATA | usual.SPREADS | usual.ALWAYS_NUMBERS - {"m"} | {"E", "J", "∇"}
    movable |= {part.text for each in definitions.values() for part in each.body.find("name")}
    return survey.variables <= movable and not glossary.counts.m_is_slope


def _formulas(table: tuple[str, ...], glossary: Glossary) -> dict[Key, Definition]:
    """Those that `where` leaves open, in the writer's letters for the data."""
    letters = {spelling(text).letter for text in glossary.survey.texts}
    x = "X" if "X" in letters and "x" not in letters and not glossary.matrices else "x"
    y = "Y" if "Y" in letters and "y" not in letters else "y"
    found = _definitions(table, x, y).items()
    return {used: each for used, each in found if not glossary.passage.explains(used)}


@cache
def _definitions(table: tuple[str, ...], x: str, y: str) -> dict[Key, Definition]:
    def adapted(node: Node) -> Node:
        spelt = spelling(node.text)
        if node.kind == "name" and spelt.letter in ("x", "y"):
            return node.but(text=str(spelt._replace(letter=x if spelt.letter == "x" else y)))
        return node.but(text="i") if node.kind == "sum" else COUNT if node == name("m") else node

    found = {}
    for names, body in (line.split(" = ") for line in table):
        for text in names.split():
            left, right = parse(f"{text} = {body}", Notation()).rebuilt(adapted).args
            found[key(left)] = Definition(left, right, is_usual=True)
    return found
