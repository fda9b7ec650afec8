"""What shows a name to be a function, a solution, or a series with a value for each point."""

from linreg_helpers.algebra.glossary import conventions as usual
from linreg_helpers.algebra.glossary.survey import Survey, letters_in
from linreg_helpers.algebra.notation.declarations import Definition, Key, Passage
from linreg_helpers.algebra.notation.names import spelling
from linreg_helpers.algebra.tree import OVER_POINTS


def functions_among(draft: Passage) -> frozenset[Key]:
    """Which names before a bracket may be functions. In the draft, every one was read as a call.

    What is proved for any function holds for a product too, so a doubt costs only a question.
    """
    survey = Survey(draft)
    defined = {called for called, each in draft.definitions.items() if each.parameters}
    return frozenset(defined | {called for called in survey.calls if _is_function(called, survey)})


def _is_function(called: Key, survey: Survey) -> bool:
    spelt, calls = spelling(called[0]), survey.calls[called]
    if any(call.args[2:] for call in calls):
        return True
    if role := survey.passage.said(called).role:
        return role == "function" or spelt.letter == "phi"
    inside = [call.args[1] for call in calls]
    often = spelt.letter in usual.FUNCTIONS or spelt.is_word
    needless = any(len(arg.find("name")) == 1 and arg.kind in ("name", "neg") for arg in inside)
    if called in survey.passage.definitions or called in survey.settings or called[1]:
        is_loss = spelt.letter in usual.LOSSES and letters_in(*inside) & usual.COEFFICIENTS
        return bool(is_loss and called in survey.passage.definitions) or (often and needless)
    return often or needless  # nobody needs the brackets in V(X) or μ(−z) for a product


def solutions_among(passage: Passage) -> dict[str, str]:
    """A letter that is solved for often gains a hat or a label on the way: {"w_hat": "w"}."""
    equations = [line for line in passage.lines if line.kind == "equals"]
    names = [{part.text for part in line.find("name") if not part.args} for line in equations]
    found = {}
    for at, here in enumerate(names):
        earlier = set().union(*names[:at])
        for text in here - earlier:
            spelt = spelling(text)
            label = "" if spelt.label.lower() in usual.SOLUTIONS else spelt.label
            plain = str(spelt._replace(accent="", label=label))
            is_free = spelt.letter not in usual.DATA and not passage.explains((text, 0))
            together = any({text, plain} <= each for each in names)
            if plain in earlier and is_free and spelt.accent != "bar" and not together:
                found[text] = plain
    return found


def is_each(text: str, survey: Survey) -> bool:
    """Whether a letter with no index still has a value for each point, like the x in Σx."""
    settings, spelt = survey.settings.get((text, 0), set()), spelling(text)
    if role := survey.passage.said((text, 0)).role:
        return role == "data"
    if "plain" not in settings or spelt.accent == "bar":
        return False
    if spelt.letter in usual.DATA:  # x_1 is a column of data, unless it is the first of x[i]
        is_column = spelt.label.isdigit() and not survey.uses(spelt.letter, 1)
        return is_column or spelt.label in ("", "pred", "true")
    if survey.uses(f"{text}_bar") or (text, 1) in survey.passage.definitions:
        return True
    alone = any(letters_in(body) - usual.ALWAYS_NUMBERS == {text} for body in survey.plain_bodies)
    alone &= not (text == "b" and "y" in survey.texts)  # Σw may add up weights, but Σb is mb
    if survey.uses(text, 1):
        return alone or spelt.letter not in usual.COEFFICIENTS | usual.SPREADS
    named = spelt.is_capital and (spelt.is_word or spelt.label)
    constant = spelt.letter in (usual.ALWAYS_NUMBERS if alone else usual.CONSTANTS)
    return settings == {"plain"} and not constant and not named


def may_be_each(used: Key, survey: Survey) -> bool:
    """Whether it is worth saying that a letter is one number, like the z in Σzy = zΣy."""
    return (
        "plain" in survey.settings.get(used, ()) and spelling(used[0]).letter not in usual.CONSTANTS
    )


def is_about_data(definition: Definition, passage: Passage) -> bool:
    """Whether something like xbar = 0 or x_1 = 2 speaks of data that the lines use."""
    letter, accent, label = spelling(definition.name.text)
    if definition.left.args or not (accent == "bar" or label.isdigit()):
        return False
    survey = Survey(Passage(tuple(passage.trees)))
    if accent != "bar":
        return label != "0" and survey.uses(letter, 1)
    hidden = any(
        spelling(text).letter in ("S", "SS", *usual.SUMS_OF_SQUARES) for text in survey.texts
    )
    adds_up = hidden or survey.find(*OVER_POINTS) or survey.uses(letter, 1)
    return bool(adds_up) and letter not in letters_in(definition.body)
