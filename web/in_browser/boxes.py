"""A box to answer in, for each kind of exercise. answers.js brings it to life.

`name` is what the answer is stored and judged under, and `label` names the box to a screen reader.
"""

from collections.abc import Mapping

from linreg_helpers.language import _
from web.in_browser.markup import Html, tag

AS_TYPED = {"autocomplete": "off", "autocapitalize": "off", "autocorrect": "off"}
AS_TYPED |= {"spellcheck": "false", "name": "text"}


def choice(name: str, label: str, options: Mapping[str, str]) -> Html:
    buttons = (
        tag("button.option", tag("b", letter), tag("span", words), value=letter)
        for letter, words in options.items()
    )
    return _box("choice", name, label, *buttons)


def number(name: str, label: str) -> Html:
    field = tag("input", aria_label=label, placeholder=_("A number"), **AS_TYPED)
    return _box("number", name, label, tag("div.row", field, tag("button.main", _("Check"))))


def algebra(name: str, label: str, lines: int = 1, given: str = "") -> Html:
    """`given` is the line before, which is quicker to change than to type out again."""
    advice = _("Your answer") if lines == 1 else _("Your working, one step on each line")
    field = tag("textarea", aria_label=label, placeholder=advice, rows=lines, **AS_TYPED)
    row = tag("div.row", tag("button.main", _("Check")), _preview())  # so the button stays put
    copy = tag("button.link.copy", _("Start from the line above"), type="button", value=given)
    return _box("algebra", name, label, *[copy] * bool(given), field, row)


def code(name: str, label: str, stub: str) -> Html:
    return _box("code", name, label, _editor(label, stub), _buttons(_("Check"), reset=True))


def cell(name: str, source: str, output: Html) -> Html:
    """Code of the lesson's own to change and run. `output` is what it gives as it stands."""
    label = _("Change this and run it")
    fields = tag("p.label", label), _editor(label, source), tag("pre.on-paper", source)
    return _box("cell", name, label, *fields, _buttons(_("Run"), reset=True), reply=output)


def guess(name: str) -> Html:
    label = _("Your guess, before you look")
    field = tag("input", name="text", autocomplete="off", placeholder=_("Nobody marks it."))
    return _box("guess", name, label, tag("label", tag("span.label", label), field))


def working(name: str) -> Html:
    label, meanings = _("Your working, one step on each line"), _("What your letters mean")
    lines = tag("textarea", rows=5, **AS_TYPED)
    advice = _("Optional. One on each line, such as W: m×m")
    where = tag("textarea", rows=2, placeholder=advice, **AS_TYPED | {"name": "where"})
    fields = [
        tag("label", tag("span.label", label), lines),
        _preview(),
        tag("label", tag("span.label", meanings), where),
    ]
    return _box("working", name, label, *fields, _buttons(_("Check")))


def _box(kind: str, name: str, label: str, *fields: Html, reply: str = "") -> Html:
    said = tag("div.reply", reply, role="status")
    about = {"data_kind": kind, "data_name": name, "aria_label": label}
    return tag("form.answer", *fields, said, method="dialog", **about)  # so it is sent nowhere


def _editor(label: str, text: str) -> Html:
    return tag("textarea", text, aria_label=label, rows=text.count("\n") + 1, **AS_TYPED)


def _preview() -> Html:
    return tag("div.preview")


def _buttons(action: str, reset: bool = False) -> Html:
    again = [tag("button.again", _("Start again"), type="button")] * reset
    return tag("div.row", tag("button.main", action), *again)
