"""Say what an update did with each piece of the learner's work."""

from collections.abc import Iterator
from pathlib import Path

from linreg_helpers.language import _
from linreg_helpers.updating.carrying import Outcome


def _shortened(text: str) -> str:
    line = "".join(filter(str.isprintable, text.strip().partition("\n")[0]))
    return line if len(line) <= 50 else f"{line[:49]}…"


def _sentences(name: str, outcomes: list[Outcome]) -> Iterator[str]:
    wording = {
        "answer": _("Carried: your answer to {what}"),
        "added": _("Carried: a cell that you added: {what}"),
        "change": _("Carried: a change that you made: {what}"),
        "new arguments": _(
            "Carried, but look again: the function in {what} has new arguments, shown above it"
        ),
        "answer set aside": _(
            "Not carried: your answer to {what}. The exercise has gone or has a later answer, so "
            "yours is quoted in a note"
        ),
        "change set aside": _(
            "Not carried, since the lesson changed there too, but quoted in a note: {what}"
        ),
    }
    for outcome in outcomes:
        sentence = wording[outcome.kind].format(what=_shortened(outcome.what))
        moved = " " + _("(now in {lesson})").format(lesson=outcome.lesson)
        yield sentence + (moved if outcome.lesson != name else "")


def report(outcomes: dict[str, list[Outcome]], kept: Path) -> str:
    lines = []
    if untouched := [name for name, found in outcomes.items() if not found]:
        lines += [_("Renewed, with no work of yours to carry:"), *(f"  {n}" for n in untouched)]
    for name, found in outcomes.items():
        if found:
            lines.append(_("Renewed {lesson}:").format(lesson=name))
            lines += [f"  {sentence}" for sentence in _sentences(name, found)]
    ending = _(
        "The order of the cells, their slide settings and their other results are the new "
        "lessons', and cells that you deleted are back.\n"
        "Your old copies are kept whole in {folder}, with this report.\n"
        "If a lesson is open in JupyterLab, choose File > Reload Notebook from Disk."
    )
    return "\n".join([*lines, "", ending.format(folder=kept)])
