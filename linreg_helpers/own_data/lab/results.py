"""What lesson 11's lab shows of a fit: its words, a prediction, saving, and code to repeat it."""

from html import escape
from typing import Any

import ipywidgets as widgets
import pandas as pd

from linreg_helpers.drawing.notebook import close
from linreg_helpers.fit.descent import gradient_descent
from linreg_helpers.fit.least_squares import Fit
from linreg_helpers.fit.wording import rounded
from linreg_helpers.language import _
from linreg_helpers.own_data.explaining import explain
from linreg_helpers.own_data.predicting import predict_rows
from linreg_helpers.own_data.preparing import Prepared
from linreg_helpers.own_data.saving import save_table
from linreg_helpers.own_data.terms import Input


class Results:
    def __init__(self) -> None:
        self.words, self.answer, self.saved, self.code = (widgets.HTML() for _part in range(4))
        self.fields: dict[str, widgets.Widget] = {}
        self.form = widgets.Box().add_class("lab-controls")
        self.save = widgets.Button(description=_("Save a prediction for every row"))
        self.save.layout.width = "auto"
        self.save.on_click(self._saving)
        parts = [
            self.words,
            self.form,
            self.answer,
            widgets.Box([self.save]),
            self.saved,
            self.code,
        ]
        self.box = widgets.VBox(parts)

    def clear(self) -> None:
        """Results for the last choice must not stay on show beside a new mistake."""
        self.box.layout.display = "none"
        self.words.value = self.answer.value = self.saved.value = self.code.value = ""

    def show(self, fit: Fit, data: Prepared, table: pd.DataFrame, code: str) -> None:
        self.fit, self.data, self.table = fit, data, table
        both = [_("Least squares: {fit}").format(fit=fit)]
        both.append(_("Gradient descent: {run}").format(run=gradient_descent(data.X, data.y)))
        self.words.value = (
            paragraph(*both, title=_("The fit, found both ways"))
            + paragraph(*explain(fit, data).sentences, title=_("What it says"))
            + paragraph(_("Type a value and press Enter."), title=_("Predict"))
        )
        advice = _("Copy these lines into a new cell, and the fit is saved with the notebook.")
        self.code.value = paragraph(advice, title=_("The same fit, in code")) + (
            f'<pre style="font-size: 14px; line-height: 1.4; white-space: pre-wrap; '
            f'user-select: all">{escape(code)}</pre>'
        )

        for old in self.form.children:
            close(old)
        self.fields = {name: _field(column) for name, column in data.columns.items()}
        # Names go in HTML widgets, because a control's own label would typeset $…$ as maths.
        self.form.children = [
            widgets.HBox([widgets.HTML(escape(name)), field]) for name, field in self.fields.items()
        ]
        for field in self.fields.values():
            field.observe(self._predicting, "value")
        self._predicting()
        self.box.layout.display = None

    def _predicting(self, change: Any = None) -> None:
        try:
            row = {name: field.value for name, field in self.fields.items()}
            *values, note = predict_rows(self.fit, self.data, row).iloc[0, -4:]
            guess, low, high = (rounded(value, 5) for value in values)
            message = _("Predicted '{y}': {guess}. The 95% prediction interval is {low} to {high}.")
            sentence = message.format(y=self.data.target.column, guess=guess, low=low, high=high)
            answer = [note] if pd.isna(values[0]) else [sentence, note]
        except ValueError as mistake:
            answer = [str(mistake)]
        self.answer.value = f'<div role="status">{paragraph(*answer)}</div>'

    def _saving(self, button: Any) -> None:
        try:
            rows = predict_rows(self.fit, self.data, self.table.reset_index(drop=True))
            message = _(
                "Saved as {file}, in this notebook's folder. Rows: {rows:,}. "
                "With a prediction: {count:,}."
            )
            path, count = save_table(rows, "predictions.csv"), rows.iloc[:, -4].count()
            sentence = message.format(file=path, rows=len(rows), count=count)
        except ValueError as mistake:
            sentence = str(mistake)
        self.saved.value = paragraph(sentence)


def paragraph(*sentences: str, title: str = "") -> str:
    lines = [f"<b>{title}</b>"] * bool(title) + [escape(sentence) for sentence in sentences]
    look = "line-height: 1.4; margin: 8px 0; white-space: pre-wrap; overflow-wrap: anywhere"
    return f'<p style="{look}">{"<br>".join(lines)}</p>'


def _field(column: Input) -> widgets.Widget:
    """A box for one x, starting at the middle of the data."""
    if column.levels:
        return widgets.Dropdown(options=column.levels)
    return widgets.Text(column.decode(column.landmarks[1]), continuous_update=False)
