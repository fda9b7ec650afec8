"""From what was typed in a box to the reply under it. The verdicts are the notebooks' own.

A box is a dict: its `kind` and `name` as in boxes.py, its `text`, the `stub` that it began with,
what its letters mean (`where`), and the lesson's cells `above` it.
"""

import ast
import sys
from contextlib import redirect_stdout, suppress
from functools import cache
from importlib import import_module
from typing import Any

import linreg_helpers
from linreg_helpers.algebra import limits
from linreg_helpers.algebra.limits import Unclear
from linreg_helpers.algebra.reading import typeset
from linreg_helpers.algebra.verdict import Verdict
from linreg_helpers.checks import Exercise, all_exercises, check
from linreg_helpers.language import _
from web.in_browser import lesson_code, own_code, practising
from web.in_browser.markup import Html, tag

Box = dict[str, Any]
Reply = dict[str, str]  # a status, and HTML

_exercises = cache(all_exercises)  # a page has one language


def prepare(box: Box) -> None:
    """Load whatever the box needs, so that the time limit on `judge` is all the learner's."""
    if box["kind"] in ("algebra", "working", "cell"):
        _warm_the_checker()
    if box["kind"] in ("code", "cell"):
        with suppress(lesson_code.OnlyInTheNotebook):
            lesson_code.namespace(box["text"], tuple(box["above"]))


@cache
def _warm_the_checker() -> None:
    import_module("sympy")
    if sys.platform == "emscripten":
        # On a slow phone the checker's own time limit refuses right answers. The page has its own.
        limits.clock = lambda: 0.0
    linreg_helpers.check_step("diff(sum((y[i] - b)^2), b)", "sum(y[i] - b)")


def judge(box: Box) -> Reply:
    match box["kind"]:
        case "working":
            return _working(box)
        case "cell":
            return _run(box, None)
        case "code":
            return _run(box, _exercises()[box["name"]])
    if question := practising.named(box["name"]):
        return _reply(question.check(_unquoted(box)))
    return _reply(check(_exercises()[box["name"]], _unquoted(box)))


def preview(box: Box) -> str:
    """Typed maths as the checker reads it, or why it cannot be read yet. It needs no SymPy."""
    question = practising.named(box["name"])
    exercise = question.exercise if question else _exercises().get(box["name"])
    where: Any = getattr(exercise, "where", box["where"])
    try:
        return tag("div", rf"\(\displaystyle {typeset(_unquoted(box), where)}\)")
    except Unclear as problem:
        return tag("pre", str(problem))


def _unquoted(box: Box) -> str:
    """A notebook needs quotes round a formula, so a learner may well type them here."""
    return box["text"].strip().strip('"“”')


def _working(box: Box) -> Reply:
    from linreg_helpers.algebra.derivation import WrongStep, derive  # these need SymPy

    try:
        derivation = derive(_unquoted(box), box["where"])
    except WrongStep as problem:
        return _reply(_trouble(str(problem)))
    except Unclear as problem:
        return _reply(_trouble(_("I could not check that."), str(problem)))
    first, *rest = derivation.lines
    if not rest and first.formula.kind != "equals":
        return _reply(_trouble(_("That is only one formula. Add a line that says what it equals.")))
    given = _("The rest follows from your first line, which was taken as given and not checked.")
    verdict = Verdict("proved", given * derivation.has_premise)
    return {"status": "proved", "html": verdict._repr_html_() + _reply(derivation)["html"]}


def _run(box: Box, exercise: Exercise | None) -> Reply:
    """Run the code. Then judge its function if there is an exercise, or show its last value."""
    printed = own_code.Printed()
    try:
        names = lesson_code.namespace(box["text"], tuple(box["above"]))
    except lesson_code.OnlyInTheNotebook as problem:
        return _reply(_trouble(str(problem)))
    try:
        with redirect_stdout(printed):
            value = own_code.run(box["text"], names)
            reply = _reply(_function(exercise, box, names) if exercise else value)
    except Unclear as problem:
        reply = _reply(_trouble(_("I could not check that."), str(problem)))
    except BaseException as error:  # even exit() is only the learner's slip
        reply = _reply(_trouble(*own_code.complaint(error)))
    if printed.getvalue():
        shown = tag("span.label", _("Your code printed")), tag("pre", printed.getvalue())
        reply["html"] += tag("div.printout", *shown)
    return reply


def _function(exercise: Exercise, box: Box, names: dict[str, Any]) -> Verdict | Html:
    """The answer is the function that the stub names."""
    name = next(s.name for s in ast.parse(box["stub"]).body if isinstance(s, ast.FunctionDef))
    if name not in names:
        message = _("I cannot find a function called {name}. Keep the first line as it was.")
        return _trouble(message.format(name=name))
    return check(exercise, names[name])


def _trouble(sentence: str, detail: str = "") -> Html:
    return tag("div.trouble.mathjax_ignore", sentence, *[tag("pre", detail)] * bool(detail))


def _reply(value: Any) -> Reply:
    if isinstance(value, Verdict) and value.status == "untouched":  # its words are for a notebook
        return {"status": "", "html": _trouble(_("Write your answer first, then check it."))}
    if isinstance(value, Verdict):
        return {"status": value.status, "html": value._repr_html_()}
    if isinstance(value, Html):
        return {"status": "wrong", "html": value}
    if type(value).__name__ == "Derivation":
        return {"status": "proved", "html": tag("div", Html(value._repr_html_()))}
    text = repr(value)[: own_code.MOST_PRINTED]
    return {"status": "", "html": "" if value is None else tag("pre", text)}
