"""Lesson 8: Faster descent."""

from typing import Any

import numpy as np

from linreg_helpers.checks import slips
from linreg_helpers.checks.coded import Code
from linreg_helpers.checks.families import (
    Family,
    family,
    listed,
    lists,
    number,
)
from linreg_helpers.checks.formulas import Algebra
from linreg_helpers.checks.plain import Choice
from linreg_helpers.checks.questions import Question
from linreg_helpers.checks.trials import arguments
from linreg_helpers.datasets import synthetic_line
from linreg_helpers.drawing import marks
from linreg_helpers.drawing.bowl import Bowl
from linreg_helpers.drawing.controls import Control, Slider, Switch, rate_slider, slider
from linreg_helpers.drawing.lab import Lab, Panel, View, sets
from linreg_helpers.fit.descent import gradient_descent
from linreg_helpers.fit.wording import rounded
from linreg_helpers.language import _
from linreg_helpers.lessons.walks import STEPS, Walk, start_sliders


def _table(rng: np.random.Generator, m: int) -> np.ndarray:
    """From two to four columns, each on its own scale."""
    columns = 2 + m % 3
    return (rng.permutation(m * columns).reshape(m, columns) - m) * 10.0 ** np.arange(columns)


def faster_descent() -> Lab:
    """Speed descent up by standardising x, by using mini-batches, and by adding momentum."""
    raw, y = synthetic_line()
    # 9.25 pixels to each unit, both across and up, so that a round bowl looks round.
    above = Panel(
        _("The rounder the bowl, the better"),
        _("slope w"),
        _("intercept b"),
        xlim=(-12.5, 22.5),
        ylim=(-2, 22),
        width=400,
        grab=sets("w", "b"),
    )
    losses = Panel(
        _("The steeper the fall, the faster"),
        _("step"),
        _("J minus its least value"),
        xlim=(-5, STEPS + 5),
        ylim=(1e-10, 1e4),
        width=400,
        log=True,
        yticks=[1e-9, 1e-6, 1e-3, 1, 1e3],
    )
    versions = {}
    for standardise, x in [(False, raw), (True, (raw - raw.mean()) / raw.std())]:
        ground = Bowl.of(x, y)
        rings = ground.rings(above.xlim, above.ylim, points=49)
        versions[standardise] = x, ground, rings

    def move(
        rate: float, standardise: bool, batch_size: int, momentum: float, w: float, b: float
    ) -> View:
        x, ground, rings = versions[standardise]
        run = gradient_descent(x, y, rate, STEPS, batch_size, momentum, start=(b, w))
        walk = Walk(run, ground, above, top=losses.ylim[1])
        star = marks.star(ground.w, ground.b, label=_("best w and b"))
        excess = marks.line(np.arange(len(walk.w)), walk.losses - ground.least, size=1.6)
        sentence = walk.verdict() if batch_size == len(y) else _batch_verdict(walk)
        return View([[rings, star, *walk.on_map(dots=batch_size == len(y))], [excess]], sentence)

    controls: dict[str, Control] = {
        "rate": rate_slider(_("learning rate η"), 0.1, 0.001, 1),
        "momentum": slider(_("momentum β"), 0, 0, 0.95, 0.05),
        "batch_size": Slider(_("batch size"), 100, [1, 2, 5, 10, 20, 50, 100], decimals=0),
        "standardise": Switch(_("standardise x")),
        **start_sliders(above),
    }
    description = _(
        "Left: the path of gradient descent across the rings of equal loss, which standardising "
        "makes round. Right: how far the loss is above its least value at each step, on a log axis."
    )
    hint = _("Drag the start anywhere on the map.")
    return Lab(controls, [above, losses], move, description, hint)


def _batch_verdict(walk: Walk) -> str:
    """What a mini-batch run did. Jitter goes up as often as down, and a slow walk only down."""
    ending = walk.run.losses[-200:] - walk.ground.least
    if walk.run.status == "diverged":
        sentence = _("Diverged: the steps grow without end.")
    elif np.max(ending[-50:]) < np.min(ending[:50]):
        sentence = _("Too slow: still not there after {steps:,} steps.").format(steps=STEPS)
    elif np.mean(ending) > walk.ground.least:
        sentence = _("Thrown about: each batch knocks it far from the bottom.")
    else:
        sentence = _("Hovering: mini-batches stay near the bottom and never settle.")
    safe = _("The largest safe full-batch rate is about {limit}.")
    return f"{sentence} {safe.format(limit=rounded(walk.run.largest_safe_rate))}"


LABS = [faster_descent]


def multiplier(curvature: int, rate: float) -> Question:
    text = _(
        "In some direction the curvature is `lambda = {curvature}`. With `eta = {rate}`, what is "
        "the offset multiplied by at each step?"
    )
    share = rate * curvature
    return number(
        text.format(curvature=curvature, rate=rate),
        1 - share,
        {
            _("That is ηλ, the share that a step removes. Subtract it from 1."): share,
            _("The step goes downhill, so ηλ is subtracted."): 1 + share,
            _("Multiply η by λ first, and subtract afterwards."): (1 - rate) * curvature,
        },
        [
            (f"1 - eta*lambda = 1 - {rate}*{curvature}", _("put in the numbers")),
            (f"= 1 - {share} = {1 - share}", _("multiply first")),
        ],
    )


def speed_limit(curvatures: tuple[float, ...]) -> Question:
    steepest = max(curvatures)
    text = _(
        "The eigenvalues of `H` are {curvatures}. What is the speed limit, the learning rate at "
        "which descent stops converging?"
    )
    return number(
        text.format(curvatures=listed(curvatures)),
        2 / steepest,
        {
            _("That uses the smallest eigenvalue. The largest one sets the limit."): 2
            / min(curvatures),
            _("The limit is 2 divided by the largest eigenvalue. That 2 has been lost."): 1
            / steepest,
        },
        [
            (f"lambda_max = {steepest}", _("the most curved direction sets the limit")),
            (f"2/lambda_max = 2/{steepest} = {2 / steepest}", _("there its multiplier reaches −1")),
        ],
    )


def velocity(slopes: tuple[int, ...], beta: float) -> Question:
    v, lines = 0.0, []
    for slope in slopes:
        lines.append(
            (
                f"v = {beta}*{v} + {slope} = {beta * v + slope}",
                _("keep a share of v, and add the new gradient"),
            )
        )
        v = beta * v + slope
    text = _(
        "Momentum starts from `v = 0`, with `beta = {beta}`. The gradients are {slopes}, in turn. "
        "What is `v` at the end?"
    )
    return number(
        text.format(beta=beta, slopes=listed(slopes)),
        v,
        {
            _("That keeps all of the old velocity. Multiply it by β at each step."): sum(slopes),
            _("β multiplies only the old velocity, and not the new gradient."): beta * v,
        },
        lines,
    )


def families() -> dict[str, Family]:
    return {
        "multiplier": family(
            _("What a step does to the offset"),
            multiplier,
            curvature=range(2, 13),
            rate=[0.05, 0.1, 0.2, 0.25, 0.3],
        ),
        "speed-limit": family(
            _("The speed limit"), speed_limit, curvatures=lists([0.5, 2, 4, 5, 8, 10, 20, 25], 3)
        ),
        "velocity-by-hand": family(
            _("Momentum"), velocity, slopes=lists([-8, -4, 2, 4, 8, 10], 3), beta=[0.5, 0.9]
        ),
    }


def exercises() -> dict[str, Any]:
    return {
        "column-loss": Code(
            lambda x, y, w, b: np.mean((y.ravel() - w * x - b) ** 2),
            arguments("x", "y", "w", "b", y=lambda rng, m: rng.integers(0, 9, (m, 1)) * 1.0),
            {
                lambda x, y, w, b: np.mean((y - w * x - b) ** 2): slips.column_against_flat(),
                lambda x, y, w, b: (
                    np.sum((y - w * x - b) ** 2) / len(x)
                ): slips.column_against_flat(),
            },
        ),
        "multiplier": multiplier(6, 0.25).exercise,
        "safe-rate": Code(
            lambda X: len(X) / np.linalg.eigvalsh(X.T @ X).max(),
            arguments("X"),
            {
                lambda X: len(X) / np.linalg.eigvalsh(X.T @ X).min(): _(
                    "That uses the smallest eigenvalue. The largest one sets the limit."
                ),
                lambda X: 2 / np.linalg.eigvalsh(X.T @ X).max(): _(
                    "H is XᵀX times 2/m. That factor has been lost."
                ),
                lambda X: 1 / np.linalg.eigvalsh(X.T @ X).max(): _(
                    "H has lost its 1/m, so your limit is m times too small."
                ),
                lambda X: 2 * len(X) / np.linalg.eigvalsh(X.T @ X).max(): _(
                    "H has lost its 2, so your limit is twice what it should be."
                ),
                lambda X: len(X) / np.linalg.eigvalsh(X.T @ X).max() / 2: _(
                    "The limit is 2 divided by the largest eigenvalue. That 2 has been lost."
                ),
            },
        ),
        "round-bowl": Choice(
            "b",
            {
                "a": _(
                    "Safe, but the multiplier is 0.8, so each step closes only a fifth of the gap."
                ),
                "b": _("The multiplier is 0, so one step lands on the bottom."),
                "c": _(
                    "The multiplier is −0.98. Each step jumps right across, and barely gets closer."
                ),
            },
        ),
        "standardise-columns": Code(
            lambda table: (table - table.mean(axis=0)) / table.std(axis=0),
            arguments("inputs", inputs=_table),
            {
                lambda table: (table - table.mean()) / table.std(): _(
                    "That uses one mean and one spread for the whole table. Add axis=0."
                ),
                lambda table: (table - table.mean(axis=0)) / table.var(axis=0): _(
                    "That divides by the variance. Divide by the spread, its square root."
                ),
                lambda table: table - table.mean(axis=0) / table.std(axis=0): _(
                    "Put the subtraction in brackets, so that it happens first."
                ),
            },
        ),
        "top-speed": Algebra(
            "c/(1 - beta)",
            _("Carry on until v stands alone on the left."),
            {
                "c/(1 + beta)": _("βv is subtracted from both sides, so the bracket is 1 − β."),
                "c*(1 - beta)": _("v is multiplied by the bracket, so divide both sides by it."),
            },
            unknown="v",
        ),
    }
