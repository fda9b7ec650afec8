"""The controls of lesson 11's lab: how to read the file, and which columns to fit."""

import ast
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import combinations
from typing import Any

import ipywidgets as widgets
import pandas as pd

from linreg_helpers.drawing.notebook import close
from linreg_helpers.language import _
from linreg_helpers.own_data.choosing import choose_x, choose_y
from linreg_helpers.own_data.reading.report import as_code, literal
from linreg_helpers.own_data.terms import typed

Extra = tuple[str, ...]  # ("log", a), ("square", a) or ("times", a, b)


class Controls:
    """Calls `changed` when the learner changes a widget, but not when the lab does."""

    def __init__(self, changed: Callable[[], None], *watched: widgets.Widget) -> None:
        self.changed, self._quiet = changed, False
        for widget in watched:
            widget.observe(self._heard, "value")

    def _heard(self, change: Any) -> None:
        if not self._quiet:
            self.touched(change.owner)

    def touched(self, widget: widgets.Widget) -> None:
        self.changed()

    @contextmanager
    def quietly(self) -> Iterator[None]:
        before, self._quiet = self._quiet, True
        try:
            yield
        finally:
            self._quiet = before


class ReadingControls(Controls):
    """`read_table`'s options, spelt as its questions spell them, and a button for each answer."""

    def __init__(self, changed: Callable[[], None]) -> None:
        def choice(name: str, *values: Any) -> widgets.Dropdown:
            options = [(_("work it out"), ""), *((literal(v), literal(v)) for v in values)]
            return widgets.Dropdown(options=options, description=f"{name}=")

        def box(name: str, example: str) -> widgets.Text:
            hint = _("such as {example}").format(example=example)
            return widgets.Text(description=f"{name}=", placeholder=hint, continuous_update=False)

        self.fields = {
            "decimal": choice("decimal", ".", ","),
            "day_first": choice("day_first", True, False),
            "header": box("header", "3"),
            "lines": box("lines", "(5, 120)"),
            "missing": box("missing", "[-99.99]"),
            "encoding": box("encoding", '"big5"'),
        }
        self.sheet = widgets.Dropdown(description=_("sheet"), layout={"display": "none"})
        self.answers = widgets.Box(layout={"flex_flow": "row wrap"})
        fields = widgets.Box([*self.fields.values()]).add_class("lab-controls")
        self.box = widgets.Accordion([fields], titles=[_("How to read the file")])
        self.chosen_sheet: str | None = None
        super().__init__(changed, self.sheet, *self.fields.values())

    def options(self) -> dict[str, Any]:
        options = {} if self.chosen_sheet is None else {"sheet": self.chosen_sheet}
        for name, field in self.fields.items():
            if text := field.value.strip().removeprefix(f"{name}=").replace("−", "-"):
                try:
                    options[name] = ast.literal_eval(text)  # which runs nothing
                except (ValueError, SyntaxError):
                    options[name] = text
        return options

    def set(self, options: dict[str, Any]) -> None:
        with self.quietly():
            self.chosen_sheet = options.get("sheet")
            for name, field in self.fields.items():
                field.value = literal(options[name]) if name in options else ""

    def keep_all_but_places(self) -> None:
        """Another sheet, or a new version of the file, has its data on other lines."""
        self.set({k: v for k, v in self.options().items() if k not in ("header", "lines")})

    def touched(self, widget: widgets.Widget) -> None:
        if widget is self.sheet:
            self.chosen_sheet = self.sheet.value
            self.keep_all_but_places()
        self.changed()

    def offer(
        self, answers: tuple[dict[str, Any], ...], sheets: list[str], sheet: str | None
    ) -> None:
        for old in self.answers.children:
            close(old)
        self.answers.children = [self._button(answer) for answer in answers[:20]]
        with self.quietly():
            self.sheet.options = sheets
            self.sheet.value = sheet if sheet in sheets else None
        self.sheet.layout.display = None if len(sheets) > 1 else "none"

    def _button(self, answer: dict[str, Any]) -> widgets.Button:
        def chosen(_button: widgets.Button) -> None:
            self.set(self.options() | answer)
            self.changed()

        button = widgets.Button(description=as_code(answer), button_style="info")
        button.layout.width = "auto"
        button.on_click(chosen)
        return button


class ColumnControls(Controls):
    """y, x, and their logs, squares and products. Choices last while their columns do."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self.y = widgets.Dropdown(description=_("predict y"))
        self.log_y = widgets.Checkbox(description=_("fit the log of y"), indent=False)
        self.x = widgets.SelectMultiple(description=_("from x"), rows=7)
        self.extras = widgets.SelectMultiple(description=_("also try"), rows=7)
        parts = [self.y, self.log_y, self.x, self.extras]
        self.box = widgets.Box(parts).add_class("lab-controls")
        self.kinds: dict[str, str] = {}
        self.wanted: dict[str, Any] = {"y": None, "log_y": False, "x": [], "extras": []}
        super().__init__(changed, *parts)

    def fill(self, table: pd.DataFrame) -> None:
        """Offer a table's columns. With no x worth starting from, none is chosen."""
        columns = {name: typed(table[name]) for name in table}
        self.kinds = {name: values.dtype.kind for name, values in columns.items()}
        numbers = [name for name in table if self.kinds[name] == "f"]
        # What the learner last picked comes first, and then what was on show.
        wanted = self.wanted if self.wanted["y"] in numbers or not self.y.value else self.choices()
        same = wanted["y"] in numbers
        y = wanted["y"] if same else choose_y(columns)
        x = [name for name in wanted["x"] if name in table and name != y]
        # Start with one x, a number if there is one, so that the picture is a plain line.
        x = x or sorted(choose_x(columns, y)[0], key=lambda name: name in numbers)[-1:]
        with self.quietly():
            self.y.options, self.x.options = numbers, list(table)
            self.y.value, self.x.value, self.log_y.value = y, x, same and wanted["log_y"]
        self._offer_extras(wanted["extras"])

    def touched(self, widget: widgets.Widget) -> None:
        if widget is self.x:
            self._offer_extras(self.extras.value)
        self.wanted = self.choices()
        self.changed()

    def choices(self) -> dict[str, Any]:
        return {name: getattr(self, name).value for name in self.wanted}

    def formula(self) -> tuple[str, list[str]]:
        """y and x, as `prepare` takes them."""
        extras = self.extras.value
        names = {a: f"log({a})" if ("log", a) in extras else a for a in self.x.value}
        x = [*names.values(), *(f"{names[e[1]]}^2" for e in extras if e[0] == "square")]
        x += [f"{names[e[1]]}*{names[e[2]]}" for e in extras if e[0] == "times"]
        return (f"log({self.y.value})" if self.log_y.value else self.y.value), x

    def _offer_extras(self, wanted: list[Extra]) -> None:
        x, kinds, instead = self.x.value[:12], self.kinds, _("log({name}) in its place")
        options = [
            *((instead.format(name=a), ("log", a)) for a in x if kinds[a] == "f"),
            *((f"{a}^2", ("square", a)) for a in x if kinds[a] in "fM"),
            *((f"{a}*{b}", ("times", a, b)) for a, b in combinations(x, 2)),
        ]
        with self.quietly():
            self.extras.options = options
            self.extras.value = [extra for _label, extra in options if extra in map(tuple, wanted)]
