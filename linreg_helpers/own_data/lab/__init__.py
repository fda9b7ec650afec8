"""Lesson 11's lab: the whole journey from a file to saved predictions, without typing code."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import pandas as pd

from linreg_helpers.datasets import FIELD_NOTES
from linreg_helpers.drawing.notebook import present
from linreg_helpers.fit.least_squares import least_squares
from linreg_helpers.language import _
from linreg_helpers.own_data.lab.controls import ColumnControls, ReadingControls
from linreg_helpers.own_data.lab.picture import blank, picture
from linreg_helpers.own_data.lab.results import Results, paragraph
from linreg_helpers.own_data.lab.upload import UPLOADS, Upload
from linreg_helpers.own_data.preparing import prepare
from linreg_helpers.own_data.reading import read_table
from linreg_helpers.own_data.reading.report import Question, as_code, literal
from linreg_helpers.own_data.showing import show_table

LAST_FIT = UPLOADS / ".last-fit.json"


def own_data(path: str | Path = FIELD_NOTES) -> None:
    """Upload a file, pick y and x, read the fit, predict, and save the predictions."""
    lab = OwnDataLab(Path(path))
    present("own_data", lab.box, bytes(lab.image.value) or blank(), lab.description, lab.sentence)


class OwnDataLab:
    def __init__(self, path: Path) -> None:
        self.path, self.name, self.table = path, path.name, pd.DataFrame()
        self.description = _(
            "Two panels for the chosen columns: the data with the fitted line, and the residuals "
            "against the predictions. A summary in words follows."
        )
        self.upload = Upload(self.say, self.arrived)
        self.reading, self.columns = ReadingControls(self.read), ColumnControls(self.fit)
        self.status, self.report, self.top_rows, self.rows = (widgets.HTML() for _part in range(4))
        self.image, self.results = widgets.Image(format="png"), Results()
        self.image.layout.width = "100%"
        self.top_rows.add_class("jp-RenderedHTMLCommon").layout.overflow = "auto"
        self.back = self._way_back()
        advice = _("Hold Ctrl or ⌘ to pick several, or to take one away.")
        self.chooser = widgets.VBox([self.columns.box, widgets.HTML(f"<small>{advice}</small>")])
        unseen = "position: absolute; width: 1px; height: 1px; overflow: hidden"
        self.box = widgets.VBox(
            [
                widgets.Box(
                    [self.upload, *self.back, self.reading.sheet],
                    layout={"flex_flow": "row wrap"},
                ),
                *(self.chooser, self.status, self.reading.answers, self.image),
                widgets.HTML(f'<span style="{unseen}">{self.description}</span>'),
                *(self.report, self.top_rows, self.reading.box, self.rows, self.results.box),
            ]
        )
        self.read()

    def say(self, sentence: str) -> None:
        """Show a message about a file that has not been read, and nothing of the one before."""
        self._clear_the_fit(sentence)
        self.chooser.layout.display = "none"
        self.report.value = self.top_rows.value = ""
        self.reading.offer((), list(self.reading.sheet.options), self.reading.sheet.value)

    def arrived(self, path: Path, name: str) -> None:
        if name == self.name:
            self.reading.keep_all_but_places()
        else:  # one file's answers would misread the next
            self.reading.set({})
        self.reading.offer((), [], None)
        for button in self.back:
            button.layout.display = "none"
        self.path, self.name = path, name
        self.read()

    def read(self) -> None:
        self.say(_("Reading the file…"))
        with self._mistakes_shown():
            table = read_table(self.path, **self.reading.options())
            report = table.attrs["report"]
            self.reading.offer((), report.sheets, report.sheet)
            # Rows are labelled by their lines, so that a message can point into the file.
            self.table = table.set_axis(report.lines)
            self.report.value = paragraph(*report.splitlines(), title=_("The file"))
            self.top_rows.value = show_table(self.table.iloc[:3, :30])._repr_html_()
            self.columns.fill(self.table)
            self.chooser.layout.display = None
            self.fit(just_read=True)

    def fit(self, just_read: bool = False) -> None:
        self._tell(_("Fitting…"))
        with self._mistakes_shown():
            y, x = self.columns.formula()
            # If no x was worth starting from, `prepare` can say why each column was passed over.
            data = prepare(self.table, y, x or (None if just_read else []))
            self.rows.value = paragraph(*data.notes[2:], title=_("Rows and columns"))
            fit = least_squares(data.X, data.y)
            self.image.value, self.image.layout.display = picture(fit, data), None
            self.results.show(fit, data, self.table, self._code(y, x))
            message = _("{file}: {used:,} rows fitted, {lost:,} left out.")
            self._tell(message.format(file=self.path.name, used=len(data.y), lost=data.left_out))
            self._remember()

    def _tell(self, sentence: str) -> None:
        self.sentence = sentence
        self.status.value = f'<div role="status"><b>{paragraph(sentence)}</b></div>'

    def _clear_the_fit(self, sentence: str) -> None:
        self._tell(sentence)
        self.image.value, self.image.layout.display, self.rows.value = b"", "none", ""
        self.results.clear()

    @contextmanager
    def _mistakes_shown(self) -> Iterator[None]:
        """Raised from a widget, an error would go to a log that nobody reads."""
        try:
            yield
        except Question as question:
            self._clear_the_fit(str(question))
            sheets = [answer["sheet"] for answer in question.answers if "sheet" in answer]
            listing = sheets or list(self.reading.sheet.options)
            self.reading.offer(question.answers, listing, self.reading.chosen_sheet)
        except Exception as mistake:
            self._clear_the_fit(str(mistake) if isinstance(mistake, ValueError) else repr(mistake))

    def _code(self, y: str, x: list[str]) -> str:
        own = self.path != FIELD_NOTES
        file = literal(self.path.as_posix()) if own else "datasets.FIELD_NOTES"
        arguments = ", ".join(filter(None, [file, as_code(self.reading.options())]))
        names = ["datasets"] * (not own) + ["explain", "least_squares", "prepare", "read_table"]
        return (
            f"from linreg_helpers import {', '.join(names)}\n\n"
            f"table = read_table({arguments})\n"
            f"data = prepare(table, {as_code({'y': y, 'x': x})})\n"
            "fit = least_squares(data.X, data.y)\n"
            "explain(fit, data)"
        )

    def _remember(self) -> None:
        if self.path.parent == UPLOADS:
            options, choices = self.reading.options(), self.columns.choices()
            with suppress(OSError, TypeError):  # the fit matters more than the way back to it
                LAST_FIT.write_text(json.dumps([self.path.name, self.name, options, choices]))

    def _way_back(self) -> list[widgets.Button]:
        """A button for the last upload that was fitted in this folder, if there is one."""
        try:
            saved, name, options, choices = json.loads(LAST_FIT.read_text())
        except (OSError, ValueError):
            return []

        def go_back(button: Any) -> None:
            button.layout.display = "none"
            self.path, self.name, self.columns.wanted = UPLOADS / saved, name, choices
            self.reading.set(options)
            self.read()

        button = widgets.Button(description=_("Go back to {file}").format(file=saved))
        button.layout.width = "auto"
        button.on_click(go_back)
        return [button]
