"""Whether a passage is about matrices, and if so, what shapes each letter may have."""

from linreg_helpers.algebra.glossary import conventions as usual
from linreg_helpers.algebra.glossary.survey import Survey
from linreg_helpers.algebra.notation.declarations import Key, key
from linreg_helpers.algebra.notation.names import spelling
from linreg_helpers.algebra.tree import Node, factors, name, whole_value


def is_about_matrices(survey: Survey) -> bool:
    passage = survey.passage
    roles = {passage.said(used).role for used in (*survey.settings, *survey.calls)}
    inverted = [part.args[0] for part in survey.find("inv")]
    inverted += [p.args[0] for p in survey.find("pow") if whole_value(p.args[1].bare) == -1]
    losses = {"E", "J"} & {text for text, _count in (*survey.settings, *survey.calls)}
    gradients = {part.args[1].text for part in survey.find("diff") if part.text}
    return bool(
        roles & {"matrix", "square", "column"}
        or survey.find("transpose", "det", "norm", "trace", "diag")
        or survey.bold
        or (survey.uses("I") and not passage.explains(("I", 0)))
        or any(part.text in ("@", "⊙") for part in survey.find("mul"))
        or any(map(_is_capitals, inverted))
        or (gradients & {"theta", "∇"} and any(not passage.explains((E, 0)) for E in losses))
        or any(_multiply_as_matrices(*pair, survey) for pair in survey.neighbours)
    )


def _is_capitals(node: Node) -> bool:
    names = [spelling(part.text) for part in factors(node.bare) if part.kind == "name"]
    letters = [
        each.letter for each in names if each.is_capital and not (each.is_word or each.label)
    ]
    return bool(names) and len(letters) == len(names) and not {"N", "T"} & {*letters}


def _multiply_as_matrices(left: Node, right: Node, survey: Survey) -> bool:
    """As in AB, Xθ and (A + B)(A − B), but not in the AX of a school line."""

    def letters(node: Node) -> set[str]:
        names = (part.text for part in node.find("name") if not part.args)
        return {text for text in names if not survey.passage.said((text, 0)).role}

    if letters(left) & {*"ABCD"} and letters(right) & {*"ABCD"}:
        return True
    if left.kind != "name" or not letters(left) & usual.OFTEN_MATRICES:
        return False
    if right.kind == "name" and letters(right) & usual.OFTEN_MATRICES:
        return not (left.text in "AB" and right.text == "X")
    columns = {text.removesuffix("_hat") for text in letters(right)}
    columns &= {"theta", "beta", "w", "delta"} | ({"y", "b"} if right.kind == "name" else set())
    return left.text in usual.MATRICES and bool(
        columns - {"y", "b"} or left.text == "X" and columns
    )


def ladder(used: Key, survey: Survey) -> tuple[str, ...]:
    """What a letter among matrices may be. The first that makes the shapes fit is taken."""
    (text, indices), spelt = used, spelling(used[0])
    said, bold = survey.passage.declared.get(used), used in survey.bold
    role = said.role if said else ""
    if indices > 1 or role in ("number", "data", "count"):
        return ("number",)
    if indices:  # x[i] is one entry of a column, or one row of a matrix
        is_row = role or spelt.letter == "X" or bold
        return ("column",) if is_row else ("number", "column")
    if role:
        return ("column",) if role == "column" else ("matrix",)
    if spelt.letter == "Y":
        return ("column", "matrix", "number")
    if spelt.is_capital and spelt.letter not in ("E", "J", "N") and not spelt.is_word:
        return _ladder_of_a_capital(name(text), survey)
    if bold:
        return ("column",)
    is_number = spelt.is_capital or (spelt.letter in usual.ALWAYS_NUMBERS and text[:2] != "m_")
    return ("number",) if is_number else ("number", "column")


def _ladder_of_a_capital(capital: Node, survey: Survey) -> tuple[str, ...]:
    """One that multiplies or is inverted must never pass for a number, which would commute."""
    pairs = [pair for pair in survey.neighbours if pair[0].kind not in ("number", "div")]
    if spelling(capital.text).letter in ("X", "Phi") or any(left == capital for left, _ in pairs):
        return ("matrix",)
    raised = (part.args[0].bare for part in survey.find("inv", "pow", "transpose"))
    acts = any(right == capital for _left, right in pairs) or key(capital) in survey.bold
    if acts or (capital in raised and capital.text != "R"):
        return ("matrix", "column")
    return ("matrix", "number", "column")


def may_be_dotted(text: str, survey: Survey) -> bool:
    """Whether it is the w or the x of w·x, which some books use for two columns."""
    dotted = (part.args for part in survey.find("mul") if part.text == "·")
    pairs = ({factors(left)[-1].text, right.text} for left, right in dotted)
    return any(text in pair and "x" in pair and pair & {"w", "theta", "beta"} for pair in pairs)


def is_one_a_point(used: Key) -> bool:
    """yᵢ and wᵢ are hardly ever columns."""
    return bool(used[1]) and spelling(used[0]).letter in usual.ONE_A_POINT


def likeliest_first(used: Key) -> tuple[bool, int, Key]:
    """For sorting letters by how likely each is to be a column."""
    letters = (*usual.LIKELY_COLUMNS, spelling(used[0]).letter)
    return is_one_a_point(used), letters.index(letters[-1]), used
