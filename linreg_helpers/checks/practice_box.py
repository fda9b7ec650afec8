"""Practice as ipywidgets. No widget is saved, so every run of the cell stores the same words."""

from collections.abc import Callable
from html import escape
from random import Random
from typing import Any

import ipywidgets as widgets
from IPython import get_ipython
from IPython.display import DisplayHandle, display

from linreg_helpers.checks import Choice
from linreg_helpers.checks.families import families_on
from linreg_helpers.checks.practice import Practice, heading
from linreg_helpers.drawing.notebook import STYLESHEET
from linreg_helpers.language import _

NOTHING = {"text/plain": ""}
STYLE = """.practice .widget-htmlmath { line-height: 1.5; font-size: inherit }
.practice .widget-htmlmath-content { line-height: inherit; max-width: 100%; overflow-x: auto }
.practice .widget-hbox { flex-wrap: wrap; margin: 4px 0 }
.practice .widget-button { width: auto; min-width: 3em }"""


class Box:
    def __init__(self, session: Practice) -> None:
        self.session, self.record = session, DisplayHandle()
        self.question, self.verdict, self.solution = (widgets.HTMLMath() for _part in range(3))
        self.field = widgets.Text(placeholder=_("Your answer"), layout={"flex": "1"})
        self.field.on_msg(lambda _field, event, _buffers: self.check(self.field.value))  # Enter
        self.typing = [self.field, self.button(_("Check"), lambda: self.check(self.field.value))]
        self.letters = [self.button(letter, self.check, letter) for letter in "abcdef"]
        self.answer = widgets.HBox()
        buttons = [
            self.button(_("Show the solution"), self.solve),
            self.button(_("Another like this"), self.ask, session.another),
            self.button(_("Next question"), self.ask, session.next),
        ]
        parts = [self.question, self.answer, self.verdict, widgets.HBox(buttons), self.solution]
        self.whole = widgets.VBox(parts).add_class("lab-live").add_class("practice")
        self.ask(lambda: session.question)

    def button(self, label: str, action: Callable[..., None], *given: Any) -> widgets.Button:
        button = widgets.Button(description=label)
        button.on_click(lambda _button: action(*given))
        return button

    def ask(self, get: Callable[[], Any]) -> None:
        question = get()
        title = escape(heading(self.session.family))
        self.question.value = f"<b>{title}</b>{question._repr_html_()}"
        self.field.value = self.verdict.value = self.solution.value = ""
        is_choice = isinstance(question.exercise, Choice)
        self.answer.children = self.letters[: len(question.rows)] if is_choice else self.typing

    def check(self, answer: str) -> None:
        self.verdict.value = self.session.check(answer.strip().strip('"“”'))._repr_html_()
        self.record.update(NOTHING, raw=True, metadata=self.session.record())

    def solve(self) -> None:
        self.solution.value = self.session.solution().html
        self.record.update(NOTHING, raw=True, metadata=self.session.record())


def stand_in(session: Practice) -> dict[str, str]:
    """What GitHub and a reopened notebook show: the skills, and one question as an example."""
    families = families_on(session.topics or [0])
    example = families[0].ask(families[0].draw(Random(0), []))
    advice = _("For fresh questions, run the lesson's first code cell and then this one.")
    skills = _("They practise these skills: {skills}.").format(
        skills=_("; ").join(dict.fromkeys(each.title for each in families))
    )
    if not session.topics:
        skills = _("They are a mix, which leans towards what you have got wrong.")
    words = f"{skills} " + _("Here is an example.")
    html = (
        f'<div class="lab-words"><p><b>{advice}</b> {escape(words)}</p>'
        f"<blockquote>{example._repr_html_()}<details><summary>{_('Solution')}</summary>"
        f"{example.solution().html}</details></blockquote></div>"
    )
    return {"text/html": html, "text/plain": f"{advice} {words}\n{example!r}"}


def show(session: Practice) -> None:
    """As for a lab, the stylesheet hides either the widgets or the two outputs after them."""
    if not hasattr(get_ipython(), "kernel"):  # IPython in a terminal
        return print(session)
    box = Box(session)
    stylesheet = f'<style class="lab-style">{STYLESHEET.read_text("utf-8")}{STYLE}</style>'
    display(NOTHING | {"text/html": stylesheet}, raw=True)
    display(box.whole._repr_mimebundle_() | NOTHING, raw=True)
    display(stand_in(session), raw=True)
    box.record.display(NOTHING, raw=True, metadata=session.record())
