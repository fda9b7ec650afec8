"""What is decided for a passage: its functions, whether it has matrices, and its solutions."""

from linreg_helpers.algebra.glossary import conventions as usual
from linreg_helpers.algebra.glossary.survey import Survey, is_bold, letters_in
from linreg_helpers.algebra.notation.declarations import Declared, Key, Passage
from linreg_helpers.algebra.notation.names import spelling
from linreg_helpers.algebra.tree import Node, factors, name, whole_value


def functions_among(draft: Passage) -> set[Key]:
    """Which names before a bracket are functions. In the draft, every one was read as a call."""
    survey = Survey(draft)
    matrices, found = is_about_matrices(draft, survey), set()
    for called, calls in survey.calls.items():
        spelt, definition = spelling(called[0]), draft.definitions.get(called)
        inside = [arg for call in calls for arg in call.args[1:]]
        of_letters = all(arg.kind == "name" for arg in inside)
        of_unknowns = of_letters and letters_in(*inside) <= usual.COEFFICIENTS
        often = spelt.letter in usual.FUNCTIONS or spelt.is_word
        if role := draft.declared.get(called, Declared()).role:
            is_function = role == "function" or (called[0] in ("phi", "f") and role == "column")
        elif (definition and definition.parameters) or any(call.args[2:] for call in calls):
            is_function = True
        elif matrices and spelt.is_capital and spelt.letter not in "JLERS" and not spelt.is_word:
            is_function = of_unknowns and spelt.letter in "QCF"
        elif definition:
            # With J = …, J(w, b) is a call, and so is J(w + h). But σ(1 − z) is a product.
            known = letters_in(*survey.behind(definition.body).parts)
            is_function = (
                (often or spelt.letter == "y") and of_letters and letters_in(*inside) <= known
            )
            is_loss = spelt.letter in ("J", "L", "E", "f") or spelt.is_word
            is_function |= is_loss and bool(letters_in(*inside) & known & usual.COEFFICIENTS)
        elif called in survey.settings or called[1]:
            is_function = often and of_letters and (of_unknowns or called not in survey.settings)
        else:
            is_function = often or (of_letters and spelt.letter in usual.FUNCTIONS_OF_A_LETTER)
        found |= {called} if is_function else set()
    return found | {called for called, each in draft.definitions.items() if each.parameters}


def solutions_among(passage: Passage) -> dict[str, str]:
    """A letter that is solved for often gains a hat or a label on the way: {"w_hat": "w"}."""
    found, earlier = {}, set[str]()
    for line in (line for line in passage.lines if line.kind == "equals"):
        here = {part.text for part in line.find("name") if not part.args}
        for text in here - earlier:
            spelt = spelling(text)
            label = "" if spelt.label.lower() in usual.SOLUTIONS else spelt.label
            plain = str(spelt._replace(accent="" if spelt.accent != "bar" else "bar", label=label))
            told = (text, 0) in (*passage.definitions, *passage.declared)
            if plain in earlier - here and spelt.letter not in usual.DATA and not told:
                found[text] = plain
        earlier |= here
    together = ({part.text for part in line.find("name")} for line in passage.lines)
    mixed = {text for names in together for text, plain in found.items() if {text, plain} <= names}
    return {text: plain for text, plain in found.items() if text not in mixed}


def is_about_matrices(passage: Passage, survey: Survey) -> bool:
    def is_matrix(node: Node) -> bool:
        return node.kind == "name" and not node.args and node.text in usual.MATRICES

    def is_evidence(node: Node) -> bool:
        if node.kind == "pow" and whole_value(node.args[1].bare) == -1:
            inside = [spelling(part.text) for part in factors(node.args[0].bare) if part.text]
            capitals = all(s.is_capital and not (s.is_word or s.label) for s in inside)
            return bool(inside) and capitals and not {s.letter for s in inside} & {"N", "T"}
        if node.kind == "diff" and node.args[1].text in ("theta", "∇") and node.text:
            return any(survey.uses(loss) and (loss, 0) not in passage.definitions for loss in "EJ")
        if node.kind == "inv":
            return any(spelling(part.text).is_capital for part in node.find("name"))
        kinds = ("transpose", "pinv", "det", "norm", "trace", "diag")
        return is_bold(node) or node.kind in kinds or node.text in ("@", "⊙") or node == name("I")

    numbers = {text for (text, _count), said in passage.declared.items() if said.role == "number"}
    columns = {"theta", "beta", "w", "delta", "theta_hat", "beta_hat", "w_hat"}
    beside = (
        is_matrix(right)
        or {part.text for part in right.find("name") if not part.args} & columns
        or (left.text == "X" and right.text in ("y", "b", "b_hat"))
        for left, right in survey.neighbours
        if is_matrix(left) and left.text not in numbers and (left.text, right.text) != ("B", "X")
    )
    roles = {
        passage.declared[used].role
        for used in passage.declared
        if used[0] in {text for text, _count in (*survey.settings, *survey.calls)}
    }
    shaped = roles & {"matrix", "square", "column", "row"}
    return bool(shaped) or any(map(is_evidence, survey.parts)) or any(beside)
