"""Lesson 1: Fitting a line."""

from typing import Any

import numpy as np

from linreg_helpers.checks import slips
from linreg_helpers.checks.coded import Code
from linreg_helpers.checks.families import (
    Family,
    Move,
    added,
    family,
    line_families,
    listed,
    lists,
    number,
    points,
)
from linreg_helpers.checks.plain import Choice
from linreg_helpers.checks.questions import Question
from linreg_helpers.checks.trials import arguments
from linreg_helpers.drawing import marks
from linreg_helpers.drawing.colours import INK, RESIDUAL
from linreg_helpers.drawing.controls import Values
from linreg_helpers.drawing.lab import Drag, Lab, Panel, View
from linreg_helpers.drawing.marks import Mark
from linreg_helpers.fit.wording import short
from linreg_helpers.language import _
from linreg_helpers.lessons import working
from linreg_helpers.lessons.common import (
    THREE_X,
    THREE_Y,
    line_sliders,
    three_point_error,
    three_point_map,
)
from linreg_helpers.lessons.working import residual_lines

HANDLES = np.array([0.0, 3.5])  # where the line has a dot to take hold of


def _line_panel(title: str, width: int, xlim: tuple[float, float]) -> Panel:
    """The three points, among which a line can be turned by its ends or slid by its middle."""

    def grab(values: Values, x0: float, y0: float) -> Drag:
        w, b = values["w"], values["b"]
        far, heights = HANDLES[1], w * HANDLES + b
        match panel.nearest(HANDLES, heights, x0, y0):
            case 0:
                return lambda x, y: {"w": (heights[1] - y) / far, "b": y}
            case 1:
                return lambda x, y: {"w": (y - b) / far}
        return lambda x, y: {"b": b + (y - y0) - w * (x - x0)}

    panel = Panel(title, "x", "y", xlim, (-0.6, 6.8), width, grab=grab)
    return panel


def _line_marks(panel: Panel, w: float, b: float) -> list[Mark]:
    return [
        marks.sticks(THREE_X, w * THREE_X + b, THREE_Y, RESIDUAL, size=3.5, label=_("residual")),
        panel.straight(w, b, label=_("your line")),
        marks.dots(THREE_X, THREE_Y, label=_("data")),
        *marks.handle(HANDLES, w * HANDLES + b),
    ]


def squares() -> Lab:
    """Move a line among three points, and make the squares on its residuals small."""
    # 30 pixels to each unit, both across and up, so that a square looks square.
    plane = _line_panel(_("Each residual is the side of a square"), 496, (-4.5, 9.5))
    least = three_point_error(1.5, 2 / 3)
    bar = Panel(
        _("E is their total area"),
        _("the three squares, stacked"),
        _("loss E"),
        xlim=(-1, 1),
        ylim=(0, 12),
        width=304,
        xticks=[],
    )

    def move(w: float, b: float) -> View:
        residuals = THREE_Y - w * THREE_X - b
        totals = np.r_[0, np.cumsum(residuals**2)]
        on_plane, on_bar = [], []
        for k, shade in enumerate([0.7, 0.45, 0.2]):
            x, y, r = THREE_X[k], THREE_Y[k], residuals[k]
            on_plane.append(marks.boxes(x, x - r, y, y - r, RESIDUAL, alpha=shade))
            on_bar.append(marks.boxes(-0.5, 0.5, totals[k], totals[k + 1], RESIDUAL, alpha=shade))
        on_bar += [
            bar.straight(0, least, INK, size=1.5, dashed=True, label=_("least possible E")),
            bar.dot(0, totals[-1]),
        ]
        verdict = (
            _("No line does better.")
            if np.isclose(totals[-1], least, rtol=1e-9)
            else _("The least possible is {least}.").format(least=short(least))
        )
        areas = " + ".join(map(short, residuals**2))
        sentence = _("E = {areas} = {total}. {verdict}")
        return View(
            [on_plane + _line_marks(plane, w, b), on_bar],
            sentence.format(areas=areas, total=short(totals[-1]), verdict=verdict),
        )

    description = _(
        "Left: three points, a line, and a square drawn on each residual. Right: the three areas "
        "stacked into one bar, E, with a dashed line at the least possible E."
    )
    hint = _("Drag an orange dot to turn the line, or anywhere else to slide it.")
    return Lab(line_sliders(), [plane, bar], move, description, hint)


def map_of_lines() -> Lab:
    """Drag one spot across the rings of equal loss, and see which line it stands for."""
    above = three_point_map(_("One spot on the map…"), 400)
    plane = _line_panel(_("…is one whole line"), 400, (-0.4, 4))

    def move(w: float, b: float) -> View:
        sentence = _("This spot is the line with w = {w} and b = {b}. Its loss is E = {loss}.")
        return View(
            [marks.handle(w, b), _line_marks(plane, w, b)],
            sentence.format(w=short(w), b=short(b), loss=short(three_point_error(w, b))),
        )

    description = _(
        "Left: a map with w across and b up, on which oval rings of equal loss close in on a star. "
        "Right: the three points, and the line that the chosen spot on the map stands for."
    )
    hint = _("Drag the spot on the map, or drag the line.")
    return Lab(line_sliders(), [above, plane], move, description, hint)


LABS = [squares, map_of_lines]


def predict_a_penguin(w: int, b: int, x: int) -> Question:
    text = _(
        "A line has `w = {w}` grams per millimetre and `b = {b}` grams. What mass does it predict, "
        "in grams, for a {x} mm flipper?"
    )
    return number(
        text.format(w=w, b=b, x=x),
        w * x + b,
        {
            _("That is w times x. Now add the intercept."): w * x,
            _("The intercept is negative, so adding it lowers the prediction."): w * x - b,
            _("That is in kilograms. Give it in grams."): (w * x + b) / 1000,
        },
        [
            (f"w*x + b = {w}*{x} + {b}", _("put in the numbers")),
            (f"= {w * x} - {-b}", _("multiply first")),
            (f"= {w * x + b}", _("subtract")),
        ],
        fair=2700 < w * x + b < 6300,  # a real bird's mass
    )


def residual(x: int, y: int, w: int, b: int) -> Question:
    text = _(
        "Take the point {point}, and the line with `w = {w}` and `b = {b}`. What is the residual?"
    )
    return number(
        text.format(point=(x, y), w=w, b=b),
        y - w * x - b,
        {
            _("That is our prediction. Subtract it from the measured value."): w * x + b,
            _("b has the wrong sign. Subtract the whole prediction: y - (w * x + b)."): y
            - w * x
            + b,
        },
        [
            (f"w*x + b = {w}*{x} + {b} = {w * x + b}", _("the prediction")),
            (f"r = {y} - {w * x + b} = {y - w * x - b}", _("measured minus predicted")),
        ],
    )


def loss_by_hand(x: tuple[int, ...], y: tuple[int, ...], w: int, b: int, mean: bool) -> Question:
    r, lines = residual_lines(x, y, w, b)
    total, share = sum(v**2 for v in r), 3 if mean else 1
    text = _("Find `{loss}` for the line `w = {w}`, `b = {b}` on the points {points}.")
    return number(
        text.format(loss="J" if mean else "E", w=w, b=b, points=points(x, y)),
        total / 3 if mean else total,
        {
            slips.sum_for_mean() if mean else slips.mean_for_sum(): total if mean else total / 3,
            _("That uses the plain residuals. Square each one first."): sum(r) / share,
            _("You added the residuals and then squared. Square each one first."): sum(r) ** 2
            / share,
            _("The intercept has been left out. Each prediction is wx + b."): sum(
                (v + b) ** 2 for v in r
            )
            / share,
            _("The intercept has the wrong sign. Each prediction is wx + b."): sum(
                (v + 2 * b) ** 2 for v in r
            )
            / share,
        },
        [
            *lines,
            (f"E = {added(r, '{}^2')}", _("square each one")),
            (f"= {added(v**2 for v in r)} = {total}", _("add")),
            *[(f"J = E/m = {total}/3 = {total / 3}", _("J is the mean"))] * mean,
        ],
    )


def absolute_error(r: tuple[int, ...]) -> Question:
    total = sum(map(abs, r))
    text = _(
        "A line's residuals are {r}. What is its mean absolute error, the mean of their sizes?"
    )
    return number(
        text.format(r=listed(r)),
        total / 4,
        {
            _("Drop the signs before taking the mean, or the residuals cancel."): abs(sum(r)) / 4,
            _("That is J, with squares. Use the sizes of the residuals."): sum(v**2 for v in r) / 4,
            slips.sum_for_mean(): total,
        },
        [
            (f"{added(map(abs, r))} = {total}", _("drop the minus signs, and add")),
            (f"{total}/4 = {total / 4}", _("divide by the number of points")),
        ],
    )


def best_constant(y: tuple[int, ...]) -> Question:
    text = _(
        "The values of `y` are {y}. You predict the same number for them all. What number gives "
        "the least `E`?"
    )
    return number(
        text.format(y=listed(y)),
        sum(y) / 4,
        {
            slips.sum_for_mean(): sum(y),
            _("That is halfway between the two middle values. Squares choose the mean."): float(
                np.median(y)
            ),
            _("That is halfway between the two ends. Every value has a say."): (min(y) + max(y))
            / 2,
        },
        [
            (f"b = ybar = ({added(y)})/4", _("the best constant is the mean")),
            (f"= {sum(y)}/4 = {sum(y) / 4}", _("add, then divide")),
        ],
    )


def grid_size(inputs: int, tries: int) -> Question:
    text = _(
        "A model has {inputs} slopes and one intercept. You try {tries} values of each. How many "
        "combinations is that?"
    )
    each = _("Every value of one number is tried with every value of the others, so multiply.")
    no_b = _("That covers the slopes. The intercept needs its {tries} values too.")
    return number(
        text.format(inputs=inputs, tries=tries),
        tries ** (inputs + 1),
        {
            each: tries * (inputs + 1),
            slips.caret(): tries ^ (inputs + 1),
            no_b.format(tries=tries): tries**inputs,
        },
        [
            (f"{inputs} + 1 = {inputs + 1}", _("the count of numbers to choose")),
            (
                "*".join([str(tries)] * (inputs + 1)) + f" = {tries ** (inputs + 1)}",
                _("each number multiplies the count again"),
            ),
        ],
    )


def gap_moves(wrong: int, d: int) -> list[Move]:
    sign = "-" if wrong == 1 else "+"
    gaps = "ybar" if wrong == 3 else "0"
    last = f"{sign} {d}" if wrong == 2 else f"{sign} {d}*m"
    flip = _("The second sign has not flipped. The minus acts on every term in the bracket.")
    zero = _("The gaps above the mean balance those below, so they add up to zero.")
    return [
        (f"sum(y[i] - (ybar - {d}))", "", ""),
        (f"= sum(y[i] - ybar {sign} {d})", _("remove the inner bracket"), flip),
        (
            f"= sum(y[i] - ybar) {last}",
            _("split the sum; a constant is added m times"),
            working.constant_once(),
        ),
        (f"= {gaps} {last}", _("add up the gaps from the mean"), zero),
    ]


def families() -> dict[str, Family]:
    line = {"w": [1, 2, 3], "b": [-3, -2, -1, 1, 2]}
    return {
        "predict-a-penguin": family(
            _("A prediction"),
            predict_a_penguin,
            w=[30, 40, 50, 60],
            b=range(-8000, -1000, 500),
            x=range(180, 231, 10),
        ),
        "residual-by-hand": family(_("A residual"), residual, x=range(2, 7), y=range(15), **line),
        "loss-by-hand": family(
            _("The loss of a line"),
            loss_by_hand,
            x=[(1, 2, 3), (0, 1, 2), (0, 2, 3)],
            y=lists(range(1, 8), 3),
            mean=[False, True],
            **line,
        ),
        "absolute-error": family(
            _("Absolute error"), absolute_error, r=lists([-6, -3, -1, 1, 2, 4], 4)
        ),
        "best-constant": family(
            _("The best constant"), best_constant, y=lists([1, 2, 3, 5, 8, 14], 4)
        ),
        **line_families("gaps", _("Gaps from the mean"), gap_moves, d=range(2, 10)),
        "grid-size": family(
            _("The size of a search"),
            grid_size,
            inputs=[2, 3, 4],
            tries=[3, 4, 5, 6, 10, 20, 30, 50, 100],
        ),
    }


def exercises() -> dict[str, Any]:
    return {
        "predict-a-penguin": predict_a_penguin(50, -5800, 210).exercise,
        "residuals-cancel": Choice(
            "b",
            {
                "a": _(
                    "A perfect line does score zero, but so does one that misses by +100 and −100."
                ),
                "b": _(
                    "Misses in opposite directions cancel, so the plain sum is no use as a score."
                ),
                "c": _(
                    "Many lines score zero, and some are terrible. "
                    "Think of misses of +100 and −100."
                ),
            },
        ),
        "loss-by-hand": loss_by_hand((1, 2, 3), (2, 4, 5), 1, -1, mean=False).exercise,
        "absolute-loss": Code(
            lambda x, y, w, b: np.mean(np.abs(y - w * x - b)),
            arguments("x", "y", "w", "b"),
            {
                lambda x, y, w, b: np.abs(np.mean(y - w * x - b)): _(
                    "Drop the signs before taking the mean, or the residuals cancel."
                ),
                lambda x, y, w, b: np.mean(y - w * x - b): _(
                    "The residuals still have their signs. Use np.abs."
                ),
                lambda x, y, w, b: np.mean(np.abs(y - w * x + b)): _(
                    "b has the wrong sign. Subtract the whole prediction: y - (w * x + b)."
                ),
                lambda x, y, w, b: np.mean((y - w * x - b) ** 2): _(
                    "That is J, with squares. Use the sizes of the residuals."
                ),
            },
        ),
        "grid-size": grid_size(4, 100).exercise,
    }
