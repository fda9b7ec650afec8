"""Lesson 11's lab: the whole journey from a file to saved predictions, without typing code."""

import tempfile
from collections.abc import Callable
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import pandas as pd
from matplotlib.figure import Figure

from linreg_helpers.datasets import FIELD_NOTES
from linreg_helpers.drawing.plots import FAINT, RESIDUAL, line, points
from linreg_helpers.fit.descent import gradient_descent
from linreg_helpers.fit.least_squares import Fit, least_squares
from linreg_helpers.fit.wording import rounded
from linreg_helpers.labs.live import Lab, close, shown
from linreg_helpers.language import _
from linreg_helpers.own_data.choosing import choose_x, choose_y
from linreg_helpers.own_data.explaining import explain, predict_rows
from linreg_helpers.own_data.preparing import Prepared, prepare
from linreg_helpers.own_data.reading import read_table
from linreg_helpers.own_data.saving import save_table
from linreg_helpers.own_data.terms import Term, typed, written


@shown
def own_data(path: str | Path = FIELD_NOTES) -> Lab:
    """Upload a file, pick y and x, read the fit, predict, and save the predictions."""
    source, results = Source(Path(path)), Results()

    def scene(figure: Figure) -> Callable[..., str]:
        def move(y: str, x: tuple[str, ...], **file: Any) -> str:
            results.clear()
            if source.table is None:
                return source.problem
            data = prepare(source.table, y, x)
            results.rows.value = _paragraphs(*data.notes[2:], title=_("Rows and columns"))
            fit = least_squares(data.X, data.y)
            _draw(figure, fit, data)
            results.show(fit, data)
            return _("{file}: {used:,} rows fitted, {lost:,} left out.").format(
                file=source.path.name, used=len(data.y), lost=data.left_out
            )

        return move

    description = _(
        "Two panels for the chosen columns: the data with the fitted line, and the residuals "
        "against the predictions. A summary in words follows."
    )
    return Lab(source.controls, scene, description, redraw=True, below=[source.more, results.box])


class Source:
    """The controls that choose a file, say how to read it, and pick its columns."""

    def __init__(self, path: Path) -> None:
        self.path, self.content = path, None
        self.upload = widgets.FileUpload(description=_("Upload a file"))
        advice = _(
            "Hold Ctrl or ⌘ to pick several x columns. If a large upload never arrives, drag the "
            'file into the file list on the left and run labs.own_data("my_file.csv").'
        )
        self.advice = widgets.HTML(f"<small>{_paragraphs(advice)}</small>")
        self.y = widgets.Dropdown(description=_("predict y"))
        self.x = widgets.SelectMultiple(description=_("from x"), rows=7)
        # The picture follows this hidden count, so it repaints after every reading, good or bad.
        self.readings = widgets.IntText(layout={"display": "none"})
        order = ["upload", "y", "x", "advice", "readings"]
        self.controls = {name: getattr(self, name) for name in order}
        self.options = {
            "decimal": _option("decimal", ".", ","),
            "day_first": _option("day_first", True, False),
            "header": _option("header", True, False, *range(2, 21)),
            "sheet": widgets.Text(description="sheet=", continuous_update=False),
        }
        self.more = widgets.Box([*self.options.values()]).add_class("lab-controls")
        self.upload.observe(self.uploaded, "value")
        for option in self.options.values():
            option.observe(self.read, "value")
        self.read()

    def uploaded(self, change: Any) -> None:
        for file in self.upload.value:
            self.path, self.content = Path(Path(file["name"]).name), file["content"]
        for option in self.options.values():  # one file's answers would misread the next file
            option.unobserve(self.read, "value")
            option.value = "" if isinstance(option, widgets.Text) else "auto"
            option.observe(self.read, "value")
        self.read()

    def read(self, change: Any = None) -> None:
        self.table: pd.DataFrame | None = None
        self.problem = _("Reading the file…")
        self.y.options = self.x.options = ()
        try:
            table = self.load()
            columns = {name: typed(table[name]) for name in table}
            y = choose_y(columns)
            self.y.options = [name for name in table if columns[name].dtype.kind == "f"]
            self.x.options = list(table)
            # Start with one x, a number if there is one, so that the picture is a plain line.
            usable = sorted(choose_x(columns, y)[0], key=lambda name: name in self.y.options)
            self.y.value, self.x.value = y, usable[-1:]
            self.table = table
        except ValueError as mistake:
            self.problem = str(mistake)
        self.readings.value += 1

    def load(self) -> pd.DataFrame:
        options = {n: w.value for n, w in self.options.items() if w.value not in ("auto", "")}
        if self.content is None:
            return read_table(self.path, **options)
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(folder) / self.path
            copy.write_bytes(self.content)
            return read_table(copy, **options)


class Results:
    """Everything under the picture: the fit in words, a prediction, and the save button."""

    def __init__(self) -> None:
        self.rows, self.words, self.answer, self.saved = (widgets.HTML() for _part in range(4))
        self.fields: dict[str, widgets.Widget] = {}
        self.form = widgets.Box().add_class("lab-controls")
        self.save = widgets.Button(
            description=_("Save a prediction for every row"), layout={"width": "auto"}
        )
        self.save.on_click(self.saving)
        self.fitted = widgets.VBox([self.words, self.form, self.answer, self.save, self.saved])
        self.box = widgets.VBox([self.rows, self.fitted])

    def clear(self) -> None:
        """Results for the last choice must not stay on show beside a new mistake."""
        self.fitted.layout.display = "none"
        self.rows.value = self.words.value = self.answer.value = self.saved.value = ""

    def show(self, fit: Fit, data: Prepared) -> None:
        self.fit, self.data = fit, data
        both = [_("Least squares: {fit}").format(fit=fit)]
        both.append(_("Gradient descent: {run}").format(run=gradient_descent(data.X, data.y)))
        self.words.value = (
            _paragraphs(*both, title=_("The fit, found both ways"))
            + _paragraphs(*explain(fit, data).sentences, title=_("What it says"))
            + _paragraphs(_("Type a value and press Enter."), title=_("Predict"))
        )
        for old in self.form.children:
            close(old)
        self.fields = {term.name: _field(term, data.inputs[term.name]) for term in data.terms}
        # Names go in HTML widgets, because a control's own label would typeset $…$ as maths.
        self.form.children = [
            widgets.HBox([widgets.HTML(escape(name)), field]) for name, field in self.fields.items()
        ]
        for field in self.fields.values():
            field.observe(self.predicting, "value")
        self.predicting()
        self.fitted.layout.display = None

    def predicting(self, change: Any = None) -> None:
        try:
            row = {name: field.value for name, field in self.fields.items()}
            *values, note = predict_rows(self.fit, self.data, row).iloc[0, -4:]
            guess, low, high = (rounded(value, 5) for value in values)
            sentence = _(
                "Predicted '{y}': {guess}. The 95% prediction interval is {low} to {high}."
            )
            answer = [sentence.format(y=self.data.y.name, guess=guess, low=low, high=high), note]
        except ValueError as mistake:
            answer = [str(mistake)]
        self.answer.value = f'<div role="status">{_paragraphs(*answer)}</div>'

    def saving(self, button: Any) -> None:
        try:
            path = save_table(predict_rows(self.fit, self.data), "predictions.csv")
            sentence = _("Saved as {file}, in this notebook's folder.").format(file=path)
        except ValueError as mistake:
            sentence = str(mistake)
        self.saved.value = _paragraphs(sentence)


def _option(name: str, *choices: Any) -> widgets.Dropdown:
    """One of `read_table`'s options, spelt as its error messages spell it."""
    labelled = [
        (f'"{choice}"' if choice in (".", ",") else str(choice), choice) for choice in choices
    ]
    return widgets.Dropdown(options=[(_("work it out"), "auto"), *labelled], description=f"{name}=")


def _field(term: Term, values: pd.Series) -> widgets.Widget:
    """A box for one x, starting at the middle of the data."""
    if term.levels:
        return widgets.Dropdown(options=term.levels)
    return widgets.Text(written(values.quantile(0.5, "lower")), continuous_update=False)


def _paragraphs(*sentences: str, title: str = "") -> str:
    lines = [f"<b>{title}</b>"] * bool(title) + [escape(sentence) for sentence in sentences]
    return f'<p style="line-height: 1.4; margin: 8px 0">{"<br>".join(lines)}</p>'


def _draw(figure: Figure, fit: Fit, data: Prepared) -> None:
    left, right = figure.subplots(1, 2)
    predicted, across = data.y - fit.residuals, _("prediction")
    (term, *others) = data.terms
    if others or term.levels:  # no one x to draw against: a perfect fit would lie on the diagonal
        points(left, predicted, data.y)
        line(left, 1, 0)
    else:
        points(left, data.X[term.name], data.y)
        line(left, fit.slopes[0], fit.intercept)
        days = _("{name}: days since {first}").format(name=term.name, first=written(term.origin))
        across = term.name if term.origin is None else days
    left.set_xlabel(across, parse_math=False)
    left.set_ylabel(data.y.name, parse_math=False)
    left.set_title(_("The data and the fit"))
    points(right, predicted, fit.residuals, color=RESIDUAL)
    right.axhline(0, color=FAINT)
    right.set(
        title=_("Residuals: look for a pattern"), xlabel=_("prediction"), ylabel=_("residual")
    )
