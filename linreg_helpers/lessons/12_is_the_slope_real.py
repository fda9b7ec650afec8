"""Lesson 12: Is the slope real?"""

from functools import lru_cache
from typing import Any

import numpy as np

from linreg_helpers.checks.coded import Code
from linreg_helpers.checks.families import (
    Family,
    family,
    number,
)
from linreg_helpers.checks.formulas import Algebra
from linreg_helpers.checks.plain import Choice, Number
from linreg_helpers.checks.questions import Question
from linreg_helpers.checks.trials import arguments
from linreg_helpers.datasets import penguin_arrays
from linreg_helpers.drawing import marks
from linreg_helpers.drawing.colours import FAINT, FIT, INK
from linreg_helpers.drawing.controls import Slider, slider
from linreg_helpers.drawing.lab import Lab, Panel, View
from linreg_helpers.fit.wording import fixed
from linreg_helpers.language import _

SHUFFLES = 1000


def shuffle() -> Lab:
    """Deal the masses out to the wrong birds, again and again, and watch the slopes pile up."""
    birds = penguin_arrays()
    flipper, mass = birds["flipper_length_mm"][:60], birds["body_mass_g"][:60]  # all are Adelies
    title = _("A shuffle breaks any real link")
    plane = Panel(title, _("flipper (mm)"), _("mass (g)"), (170, 202), (2700, 4900), 380)
    title = _("What chance alone can do")
    pile = Panel(title, _("slope (g per mm)"), _("how often"), (-80, 80), (0, 1.1), 420, yticks=[])
    draws = np.random.default_rng(0).random((SHUFFLES, len(mass)))

    @lru_cache(4)
    def shuffled(m: int) -> tuple[np.ndarray, np.ndarray]:
        """The masses and their slope: as they really are, and then after each shuffle."""
        masses = np.vstack([mass[:m], mass[draws[:, :m].argsort(axis=1)]])
        gaps = flipper[:m] - flipper[:m].mean()
        return masses, masses @ gaps / (gaps @ gaps)

    def move(count: int, m: int) -> View:
        masses, slopes = shuffled(m)
        real, chance = slopes[0], slopes[1 : count + 1]
        intercepts = mass[:m].mean() - slopes[[0, count]] * flipper[:m].mean()
        on_plane = [
            marks.dots(flipper[:m], masses[count], size=9, alpha=0.8, label=_("latest shuffle")),
            plane.straight(slopes[count], intercepts[1], INK, label=_("its line")),
            plane.straight(real, intercepts[0], dashed=True, label=_("before shuffling")),
        ]
        steep, edges = np.abs(chance) >= abs(real), np.linspace(-80, 80, 41)
        every, far = (np.histogram(part, edges)[0] for part in (chance, chance[steep]))
        top, sides = max(10, every.max()), (edges[:-1], edges[1:])
        on_pile = [
            marks.boxes(*sides, far / top, every / top, FAINT, label=_("less steep")),
            marks.boxes(*sides, 0, far / top, FIT, alpha=0.7, label=_("as steep")),
            marks.sticks([-real, real], 0, 1.1, FIT, dashed=True, size=2),
            pile.dot(slopes[count], 0.04, INK),
        ]
        sentence = _(
            "Before shuffling, the slope is {real}. "
            "Shuffles at least as steep, up or down: {steep} of {count:,}."
        )
        return View(
            [on_plane, on_pile], sentence.format(real=fixed(real, 1), steep=sum(steep), count=count)
        )

    counts = [*range(1, 30), *range(30, 100, 5), *range(100, SHUFFLES + 1, 25)]
    controls = {
        "count": Slider(_("shuffles"), 10, counts, decimals=0),
        "m": slider(_("birds m"), 20, 10, 60),
    }
    description = _(
        "Left: the birds' masses, shuffled among their flippers, with the line that this gives and "
        "the line before shuffling. Right: a histogram of the shuffles' slopes, with ours marked."
    )
    return Lab(controls, [plane, pile], move, description, play="count")


LABS = [shuffle]


def _slopes(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """One slope for each row."""
    gaps = x - x.mean(axis=1, keepdims=True)
    return np.sum(gaps * y, axis=1) / np.sum(gaps**2, axis=1)


def _redraws(rng: np.random.Generator, m: int) -> np.ndarray:
    """Row numbers, drawn with putting back. A list of one row alone would have no slope."""
    rows = rng.integers(0, m, (m + 4, m))
    return rows[np.ptp(rows, axis=1) > 0]


def p_by_counting(slope: int, shuffles: int, up: int, down: int) -> Question:
    p = (up + down) / shuffles
    text = _(
        "Your slope is {slope}. In {shuffles} shuffles, {up} slopes are {slope} or more, and "
        "{down} are −{slope} or less. What is the p-value?"
    )
    return number(
        text.format(slope=slope, shuffles=shuffles, up=up, down=down),
        p,
        {
            _("That counts one direction only. A steep fall counts too."): up / shuffles,
            _("That is the count. Divide it by the number of shuffles."): up + down,
            _("That is a percentage. Give it as a number from 0 to 1."): 100 * p,
            _("That is the share that were less steep."): 1 - p,
        },
        [
            (f"{up} + {down} = {up + down}", _("shuffles as steep as ours, up or down")),
            (f"p = {up + down}/{shuffles} = {p}", _("their share of all the shuffles")),
        ],
    )


def t_by_hand(theory: float, error: float, t: float) -> Question:
    slope = theory + t * error
    text = _(
        "A fitted slope is {slope}, with a standard error of {error}. A theory says that the true "
        "slope is {theory}. What is `t` for testing that theory?"
    )
    return number(
        text.format(slope=slope, error=error, theory=theory),
        t,
        {
            _("That tests a true slope of 0. Subtract the theory's value first."): slope / error,
            _("That is the gap. Divide it by the standard error."): slope - theory,
            _("Divide by the standard error, and not by its square."): t / error,
        },
        [
            (f"{slope} - {theory} = {slope - theory}", _("the gap from the theory")),
            (f"t = ({slope - theory})/{error} = {t}", _("count it in standard errors")),
        ],
    )


def f_by_hand(spare: int, new: int, variance: int, f: int) -> Question:
    m, big, fall = spare + new + 2, spare * variance, f * variance * new
    text = _(
        "There are {m} points. A line has `E = {small}`. With {new} more inputs, `E = {big}`. "
        "What is `F`?"
    )
    return number(
        text.format(m=m, small=big + fall, new=new, big=big),
        f,
        {
            _("Share the fall in E among the new columns."): f * new,
            _("The bottom divides by m minus the number of coefficients, and not by m."): f
            * m
            / spare,
            _("The intercept is a coefficient too."): f * (spare + 1) / spare,
            _("Count the big model's coefficients, and not the line's two."): f * (m - 2) / spare,
            _("The bottom uses the big model's E."): f * big / (big + fall),
        },
        [
            (
                f"({big + fall} - {big})/{new} = {f * variance}",
                _("the top: the fall in E for each new column"),
            ),
            (f"{m} - (2 + {new}) = {spare}", _("the points, minus the big model's coefficients")),
            (f"{big}/{spare} = {variance}", _("the bottom: the big model's E, divided by that")),
            (f"F = {f * variance}/{variance} = {f}", _("the top divided by the bottom")),
        ],
    )


def families() -> dict[str, Family]:
    return {
        "p-by-counting": family(
            _("A p-value from shuffles"),
            p_by_counting,
            slope=range(2, 10),
            shuffles=[50, 200, 500, 1000],
            up=range(2, 12),
            down=range(2, 12),
        ),
        "t-by-hand": family(
            _("The t statistic"),
            t_by_hand,
            theory=[1, 1.5, 2, 5],
            error=[0.5, 1.5, 2, 4],
            t=[-3, -2, -1.5, 0.5, 1.5, 2.5, 3, 4],
        ),
        "f-by-hand": family(
            _("The F statistic"),
            f_by_hand,
            spare=[8, 10, 12, 20],
            new=[2, 3],
            variance=[2, 4, 5, 10],
            f=range(1, 9),
        ),
    }


def exercises() -> dict[str, Any]:
    return {
        "p-by-counting": p_by_counting(4, 200, 7, 5).exercise,
        "t-by-hand": t_by_hand(1.5, 1.5, 3).exercise,
        "what-p-means": Choice(
            "b",
            {
                "a": _(
                    "We supposed that the true slope is zero in order to find p, so p cannot be "
                    "the chance of that."
                ),
                "b": _("It says how often luck alone would do this well."),
                "c": _(
                    "With enough data a tiny slope has a tiny p. To judge its size, look at the "
                    "slope and its range."
                ),
            },
        ),
        "f-by-hand": f_by_hand(20, 2, 5, 6).exercise,
        "bootstrap-code": Code(
            lambda x, y, redraws: np.std(_slopes(x[redraws], y[redraws])),
            arguments("x", "y", "redraws", redraws=_redraws),
            {
                lambda x, y, redraws: np.std(_slopes(x[None], y[redraws])): _(
                    "Only y was redrawn, which breaks the link as a shuffle does. Take the same "
                    "rows of x."
                ),
                lambda x, y, redraws: np.var(_slopes(x[redraws], y[redraws])): _(
                    "That is the slope's variance. Take its square root."
                ),
                lambda x, y, redraws: np.mean(_slopes(x[redraws], y[redraws])): _(
                    "That is the mean of the slopes. We want their spread."
                ),
                lambda x, y, redraws: (
                    np.std(_slopes(x[redraws], y[redraws])) / len(redraws) ** 0.5
                ): _(
                    "The spread of the slopes is the standard error already. More redraws are not"
                    " more data."
                ),
                lambda x, y, redraws: np.std(_slopes(x[redraws], y[redraws]), ddof=1): _(
                    "Some books do divide by one fewer. With thousands of redraws it makes no "
                    "difference; here, use plain np.std."
                ),
            },
        ),
        "variance-of-a-mean": Algebra(
            "sigma^2/m",
            _("Carry on until only σ and m are left."),
            {
                "sigma^2": _("Each weight is squared: (1/m)², and not 1/m."),
                "sigma^2/m^2": _("That is one noise's share. There are m of them."),
                "sigma/sqrt(m)": _("That is the spread. The variance is its square."),
                "m*sigma^2": _(
                    "That is the variance of the sum. The mean divides each noise by m."
                ),
            },
            without=("expect", "sum"),
        ),
        "rival-variance": Number(
            2,
            {
                0: _("The weights are squared before they are added, so they do not cancel."),
                2 / 3: _("Multiply by σ², and not by σ."),
                6: _("Each weight is squared: a third becomes a ninth."),
                1: _("Both end points bring noise."),
            },
        ),
    }
