"""The picture in lesson 11's lab: the data with the fit, and the residuals."""

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from linreg_helpers.drawing import plots
from linreg_helpers.drawing.colours import DATA, EXTRA, FAINT, FIT, INK, RESIDUAL, TRUTH
from linreg_helpers.drawing.figures import png
from linreg_helpers.drawing.style import style
from linreg_helpers.fit.least_squares import Fit
from linreg_helpers.language import _
from linreg_helpers.own_data.preparing import Prepared
from linreg_helpers.own_data.terms import Input, design

SIZE = (10, 3.8)
GROUP_COLOURS = [DATA, EXTRA, TRUTH, RESIDUAL, INK]


def picture(fit: Fit, data: Prepared) -> bytes:
    with matplotlib.rc_context(style() | {"text.parse_math": False}):  # cost ($) is no formula
        sheet = Figure(SIZE, layout="constrained")
        left, right = sheet.subplots(1, 2)
        predicted = data.y.to_numpy() - fit.residuals
        across = _("prediction")
        if data.target.log:
            across = _("predicted {name}").format(name=data.target.name)

        amounts = [column for column in data.columns.values() if not column.levels]
        groups = [column for column in data.columns.values() if column.levels]
        few = len(groups) < 2 and all(len(g.levels) <= len(GROUP_COLOURS) for g in groups)
        if len(amounts) == 1 and few:
            _curves(left, fit, data, amounts[0], groups)
        else:  # no one x to draw against: a perfect fit would lie on the diagonal
            plots.points(left, predicted, data.y)
            plots.line(left, 1, 0)
            left.set(xlabel=across, ylabel=data.target.name)
        left.set_title(_("The data and the fit"))

        plots.points(right, predicted, fit.residuals * (not fit._is_perfect), color=RESIDUAL)
        right.axhline(0, color=FAINT)
        right.set(title=_("Residuals: look for a pattern"), xlabel=across, ylabel=_("residual"))
        return png(sheet)


def blank() -> bytes:
    return png(Figure((SIZE[0], 0.1)))


def _curves(ax: Axes, fit: Fit, data: Prepared, column: Input, groups: list[Input]) -> None:
    """y, in its own units, against the one x that is an amount, with a curve for each group."""
    x, y = column.encode(data.inputs[column.name]), data.observed.to_numpy()
    members = groups[0].encode(data.inputs[groups[0].name]) if groups else np.zeros(len(x))
    for place in range(len(groups[0].levels) if groups else 1):
        own, colour = members == place, GROUP_COLOURS[place]
        plots.points(ax, x[own], y[own], color=colour)
        grid = np.linspace(x[own].min(), x[own].max(), 200)
        numbers = {column.name: grid} | {g.name: np.full(len(grid), place) for g in groups}
        X = design(data.terms, data.columns, numbers)
        defined = np.isfinite(X).all(axis=1)
        heights = np.exp(fit.predict(X[defined])) if data.target.log else fit.predict(X[defined])
        ax.plot(grid[defined], heights, color=colour if groups else FIT, zorder=4)
    if groups:
        ax.legend(ax.lines, [level[:20] for level in groups[0].levels])
    days = _("{name}: days since {first}").format(name=column.name, first=column.decode(0))
    ax.set(xlabel=column.name if column.origin is None else days, ylabel=data.target.column)
