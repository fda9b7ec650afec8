"""Lesson 6: Gradient descent."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from linreg_helpers.checks import slips
from linreg_helpers.checks.coded import Code
from linreg_helpers.checks.families import (
    Family,
    Move,
    added,
    choice,
    dotted,
    family,
    formula,
    line_families,
    listed,
    lists,
    number,
    points,
)
from linreg_helpers.checks.formulas import Algebra
from linreg_helpers.checks.plain import Choice
from linreg_helpers.checks.questions import Question, tidy
from linreg_helpers.checks.trials import arguments
from linreg_helpers.datasets import synthetic_line
from linreg_helpers.drawing import marks
from linreg_helpers.drawing.bowl import Bowl, SideView
from linreg_helpers.drawing.colours import EXTRA, FIT, INK
from linreg_helpers.drawing.controls import (
    rate_slider,
    slider,
)
from linreg_helpers.drawing.lab import Lab, Panel, View, sets
from linreg_helpers.drawing.marks import Mark
from linreg_helpers.fit.descent import gradient_descent
from linreg_helpers.fit.inputs import as_data
from linreg_helpers.fit.wording import fixed, rounded, short
from linreg_helpers.language import _
from linreg_helpers.lessons import working
from linreg_helpers.lessons.walks import STEPS, Walk, start_sliders
from linreg_helpers.lessons.working import other_slope, residual_lines, step_slips


def _weighted_fit(x: Any, y: Any, weights: Any, centre_by: Any) -> tuple[float, float]:
    x_mean, y_mean = np.average([x, y], axis=1, weights=centre_by)
    w = np.sum(weights * (x - x_mean) * (y - y_mean)) / np.sum(weights * (x - x_mean) ** 2)
    return w, y_mean - w * x_mean


def _gradient(x: Any, y: Any, w: float, b: float) -> np.ndarray:
    residuals = y - w * x - b
    return -2 * np.array([np.mean(x * residuals), np.mean(residuals)])


def _stale_step(x: Any, y: Any, w: float, b: float, rate: float) -> tuple[float, float]:
    w = w - rate * _gradient(x, y, w, b)[0]
    return w, b - rate * _gradient(x, y, w, b)[1]


Curve = Callable[[Any], Any]


def _walk(slope: Curve, start: float, rate: float, steps: int) -> np.ndarray:
    path = [start]
    for _step in range(steps):
        path.append(path[-1] - rate * slope(path[-1]))
    return np.array(path)


def _curve_panel(title: str, loss: Curve, top: float) -> Panel:
    ws = np.linspace(-2, 8, 200)
    ground = [marks.line(ws, loss(ws), INK), marks.star(3, 0, label=_("the bottom"))]
    limits = (-2, 8), (-0.07 * top, top)
    return Panel(title, "w", _("loss J"), *limits, fixed=ground, grab=sets(x="start"))


def _walk_marks(path: np.ndarray, loss: Curve) -> list[Mark]:
    return [
        marks.line(path, loss(path), size=1.5, label=_("steps")),
        marks.dots(path, loss(path), FIT, 8),
        *marks.handle(path[0], loss(path[0]), EXTRA, label=_("start")),
    ]


def one_slope() -> Lab:
    """Descend a curve with one unknown, J = (6 − 2w)², and find the rate that is too big."""

    def loss(w: Any) -> Any:
        return (6 - 2 * w) ** 2

    panel = _curve_panel(_("Twelve steps down J = (6 − 2w)²"), loss, 100)

    def move(rate: float, start: float) -> View:
        path, multiplier = _walk(lambda w: 8 * w - 24, start, rate, 12), round(1 - 8 * rate, 9)
        if start == 3:
            verdict = _("It starts at the bottom, where the slope is 0, so it stays.")
        elif multiplier == 0:
            verdict = _("One step lands on the bottom.")
        elif multiplier == -1:
            verdict = _("It jumps from side to side for ever.")
        elif multiplier < -1:
            verdict = _("Each step overshoots by more than the last.")
        elif multiplier < 0:
            verdict = _("Each step overshoots, but by less than the last.")
        else:
            verdict = _("Each step closes {share}% of the gap.").format(share=short(800 * rate))
        sentence = _("w goes {values}, … {verdict}")
        values = ", ".join(short(round(w, 3)) for w in path[:4])
        gone = np.flatnonzero(loss(path) > panel.ylim[1])
        shown = _walk_marks(path[: min([12, *gone]) + 1], loss)
        return View([shown], sentence.format(values=values, verdict=verdict))

    controls = {
        "rate": slider(_("learning rate η"), 0.02, 0.005, 0.35, 0.005),
        "start": slider(_("starting w"), 0, -1.5, 7.5, 0.1),
    }
    description = _("A U-shaped loss with its bottom at w = 3, and twelve steps of descent on it.")
    return Lab(controls, [panel], move, description, _("Drag the start along the curve."))


def bumps() -> Lab:
    """Descend a curve with several dips, and see that where you end depends on where you start."""

    def loss(w: Any) -> Any:
        return (w - 3) ** 2 + 4 * (1 - np.cos(2.2 * (w - 3)))

    def slope(w: float) -> float:
        return 2 * (w - 3) + 8.8 * math.sin(2.2 * (w - 3))

    panel = _curve_panel(_("Descent stops in the first dip that it meets"), loss, 32)

    def move(start: float) -> View:
        path = _walk(slope, start, 0.02, 300)
        sentence = (
            _("It stops at w = {w}, where J = {loss}. That is the lowest point of all.")
            if abs(path[-1] - 3) < 0.01
            else _("It stops at w = {w}, where J = {loss}. The ground is flat, but it is trapped.")
        )
        return View(
            [_walk_marks(path, loss)],
            sentence.format(w=fixed(path[-1]), loss=fixed(loss(path[-1]))),
        )

    description = _(
        "A loss with three dips, of which the middle one is lowest, and a descent on it."
    )
    controls = {"start": slider(_("starting w"), -1, -1.5, 7.5, 0.1)}
    return Lab(controls, [panel], move, description, _("Drag the start along the curve."))


def learning_rate(x: Any = None, y: Any = None) -> Lab:
    """Take gradient descent from crawling to diverging, and replay it one step at a time.

    To run it on your own data, give one column x and one column y.
    """
    if (x is None) != (y is None):
        raise ValueError(_("Give both x and y, or neither."))
    data = as_data(*synthetic_line()) if x is None else as_data(x, y)
    if len(data.names) > 1:
        message = _("This lab draws one line, so it takes one column of x. It was given {count}.")
        raise ValueError(message.format(count=len(data.names)))
    ground = Bowl.of(data.X, data.y)
    x, y = data.X[:, 0].astype(float), data.y.astype(float)
    limit = gradient_descent(x, y, max_steps=0).largest_safe_rate
    at_zero = ground.loss(0, 0) or 1.0
    reach = np.sqrt(at_zero) / 2

    # The map holds the start, the best line, and the longest first step that is safe.
    w = _padded(0, ground.w, 2 * limit * np.mean(x * y), least=reach / np.sqrt(np.mean(x**2)))
    b = _padded(0, ground.b, 2 * limit * np.mean(y), least=reach)
    above = ground.map(_("Each step heads downhill"), w, b, 268, grab=sets("w", "b"))
    plane = Panel(
        _("The line seeks the data"),
        data.names[0],
        data.y_name,
        xlim=_padded(x.min(), x.max(), share=0.04),
        ylim=_padded(0, y.min(), y.max(), least=reach),
        width=266,
        fixed=[marks.cloud(x, y)],
    )
    lowest = max(ground.least, at_zero / 1e9)
    losses = Panel(
        _("The loss should fall"),
        _("step"),
        _("loss J"),
        xlim=(-20, STEPS + 20),
        ylim=(lowest / 2, at_zero * 12),
        width=266,
        log=True,
        xticks=[0, 250, 500],
    )
    label = _("least possible J")
    losses.fixed.append(losses.straight(0, ground.least, INK, size=1.5, dashed=True, label=label))

    @lru_cache(1)  # kept for a replay
    def walk(rate: float, w: float, b: float) -> Walk:
        run = gradient_descent(x, y, rate, STEPS, start=(b, w))
        return Walk(run, ground, above, top=losses.ylim[1])

    def move(rate: float, step: int, w: float, b: float) -> View:
        whole = walk(rate, w, b)
        ws, bs, path_losses = (values[: step + 1] for values in (whole.w, whole.b, whole.losses))
        on_plane = [
            plane.straight(ws[:8], bs[:8], size=1, alpha=0.35, label=_("first lines")),
            plane.straight(ws[-1], bs[-1], size=3.5, label=_("descent")),
        ]
        on_losses = [
            marks.line(np.arange(len(ws)), path_losses),
            losses.dot(len(ws) - 1, path_losses[-1]),
        ]
        finished = len(ws) == len(whole.w)
        if finished:
            sentence = whole.verdict()
            if whole.run.status == "max_steps" and limit * ground.spread**2 < ground.mean**2 / 5e3:
                sentence += " " + _("No rate does well on this x: standardise it first.")
        else:
            sentence = _("After step {step}, w = {w}, b = {b} and J = {loss}.").format(
                step=step, w=rounded(ws[-1]), b=rounded(bs[-1]), loss=rounded(path_losses[-1])
            )
        return View([on_plane, whole.on_map(step), on_losses], sentence, finished)

    low, high = (10.0 ** math.floor(math.log10(limit * times)) for times in (0.01, 20))
    controls = {
        "rate": rate_slider(_("learning rate η"), float(f"{limit / 26:.0e}"), low, high),
        "step": slider(_("step"), STEPS, 0, STEPS),
        **start_sliders(above),
    }
    description = _(
        "Three views of one gradient descent: its line among the points, its path across the rings "
        "of equal loss towards the best line, and its loss at each step."
    )
    hint = _("Drag the start anywhere on the map.")
    return Lab(controls, [plane, above, losses], move, description, hint, play="step")


def _padded(*values: float, least: float = 0, share: float = 0.15) -> tuple[float, float]:
    """Limits for an axis that show these values, and are at least `least` apart."""
    low, high = min(values), max(values)
    spare = share * (high - low) + max(0, least - (high - low)) / 2
    return float(low - spare), float(high + spare)


def descent_in_3d() -> Lab:
    """Turn the bowl of J in three dimensions, with the path of gradient descent on it."""
    x, y = synthetic_line()
    ground = Bowl.of(x, y)
    view = SideView(ground, w=(-17, 27), b=(-29, 47), rim=330, height=_("loss J"))
    side = view.panel(_("Down the side, then along the floor"), 480)
    above = ground.map(
        _("The same walk from above"), (-17, 27), (-29, 47), 320, grab=sets("w", "b")
    )

    @lru_cache(1)  # kept while the bowl is turned
    def walk(rate: float, w: float, b: float) -> Walk:
        run = gradient_descent(x, y, rate, STEPS, start=(b, w))
        return Walk(run, ground, above, top=4 * view.rim)

    def move(rate: float, w: float, b: float, turn: float, tilt: float) -> View:
        whole = walk(rate, w, b)
        across, up = view.on_it(whole.w, whole.b, turn, tilt)
        on_side = [
            *view.marks(turn, tilt),
            marks.line(across, up, size=2, label=_("descent")),
            marks.dots(across, up, FIT, 6),
            marks.dots(across[0], up[0], EXTRA, 13),
        ]
        return View([on_side, whole.on_map()], whole.verdict())

    controls = {
        **start_sliders(above, w=-14, b=35),
        **view.controls(20),
        "rate": rate_slider(_("learning rate η"), 0.22, 0.001, 1),
    }
    description = _(
        "Left: the loss as a long bowl, and a descent that drops down its side and then runs along "
        "its floor. Right: the same path from above, crossing the rings of equal loss."
    )
    hint = _("Drag the bowl to turn it. Drag the start anywhere on the map.")
    return Lab(controls, [side, above], move, description, hint)


LABS = [one_slope, learning_rate, descent_in_3d, bumps]


def one_step(w: int, slope: int, rate: float) -> Question:
    text = _(
        "You are at `w = {w}`, where `diff(J, w) = {slope}`. The learning rate is {rate}. What "
        "does `w` become?"
    )
    return number(
        text.format(w=w, slope=slope, rate=rate),
        w - rate * slope,
        {
            **step_slips(w, slope, rate),
            _("That is the size of the step. Subtract it from w."): rate * slope,
        },
        [
            (f"w - eta*diff(J, w) = {w} - {rate}*{slope}", _("step against the slope")),
            (f"= {w} - {rate * slope} = {w - rate * slope}", _("multiply first")),
        ],
    )


def two_steps(k: int, bottom: int, start: int, rate: float) -> Question:
    lines, path = [], [float(start)]
    for _step in range(2):
        w, slope = path[-1], k * (path[-1] - bottom)
        path.append(w - rate * slope)
        lines += [
            (f"{k}*{w} - {k * bottom} = {slope}", _("the slope where we stand")),
            (f"{w} - {rate}*{slope} = {path[-1]}", _("step against the slope")),
        ]
    text = _(
        "A loss has slope `{k}*w - {c}`. Start at `w = {start}`, with `eta = {rate}`. What is `w` "
        "after two steps?"
    )
    return number(
        text.format(k=k, c=k * bottom, start=start, rate=rate),
        path[2],
        {
            _("That is after one step. Take another."): path[1],
            _("You used the first slope twice. Work it out again at the new w."): 2 * path[1]
            - start,
        },
        lines,
    )


def step_of_a_line(x: tuple[int, int], y: tuple[int, int], w: int, b: int, moving: str) -> Question:
    r, lines = residual_lines(x, y, w, b)
    tilt, lift = -int(np.dot(x, r)), -sum(r)  # with two points, 2/m is 1
    start, slope = (w, tilt) if moving == "w" else (b, lift)
    rule, terms = ("x[i]*r[i]", dotted(x, r)) if moving == "w" else ("r[i]", added(r))
    text = _(
        "The points are {points}. Start at `w = {w}` and `b = {b}`, and descend `J` with "
        "`eta = 0.1`. What is `{moving}` after one step?"
    )
    return number(
        text.format(points=points(x, y), w=w, b=b, moving=moving),
        start - 0.1 * slope,
        {
            **step_slips(start, slope, 0.1),
            **other_slope(moving, start - 0.1 * tilt, start - 0.1 * lift),
            _("Your step is m times too long: it uses the slopes of E, not of J."): start
            - 0.2 * slope,
        },
        [
            *lines,
            (f"diff(J, {moving}) = -(2/m)*sum({rule})", _("the formula")),
            (f"= -(2/2)*({terms}) = {slope}", _("write out one term for each point")),
            (f"{start} - 0.1*{slope} = {start - 0.1 * slope}", _("step against the slope")),
        ],
    )


def edge(k: int, bottom: int) -> Question:
    text = _(
        "A loss has slope `{k}*w - {c}`, so its bottom is at `w = {bottom}`. At which learning "
        "rate does descent jump from side to side for ever?"
    )
    return number(
        text.format(k=k, c=k * bottom, bottom=bottom),
        2 / k,
        {
            _(
                "That rate lands on the bottom in one step. The edge is where the gap is "
                "multiplied by −1."
            ): 1 / k,
            _("The fraction is upside down. A steeper bowl has a lower edge."): k / 2,
        },
        [
            (
                f"(w - eta*({k}*w - {k * bottom})) - {bottom}",
                _("the gap from the bottom, after one step"),
            ),
            (
                f"= (w - {bottom}) - {k}*eta*(w - {bottom})",
                _("regroup; the number in front of w is a shared factor"),
            ),
            (f"= (1 - {k}*eta)*(w - {bottom})", _("the old gap is a shared factor")),
            (f"1 - {k}*eta = -1", _("at the edge, the gap only changes its sign")),
            (f"{k}*eta = 2", _("collect the numbers on one side")),
            (
                f"eta = 2/{k} = {2 / k}",
                _("divide both sides by the number in front of the unknown"),
            ),
        ],
    )


def kind_of_walk(bottom: int, gap: int, kind: int) -> Question:
    times = [0.99, 0.1, -0.5, -2][kind]
    gaps = [round(gap * times**step, 3) for step in range(4)]
    meanings = {
        _("Too slow"): _("In a slow walk, the gap keeps its sign and hardly shrinks."),
        _("Converging well"): _("In a good walk, the gap keeps its sign and shrinks fast."),
        _("Zig-zagging"): _("In a zig-zag, the gap changes sign at each step, but shrinks."),
        _("Diverging"): _("When a walk diverges, the gap grows at each step."),
    }
    here = _("Subtract the bottom from each w, and the gaps here are {gaps}.").format(
        gaps=listed(gaps)
    )
    text = _("The bottom is at `w = {bottom}`. Descent visits {path}. What kind of walk is it?")
    replies = {name: f"{meaning} {here}" for name, meaning in meanings.items()}
    return choice(
        text.format(bottom=bottom, path=listed(bottom + each for each in gaps)), kind, replies
    )


def when_to_stop(size: int, loss: int, case: int) -> Question:
    tiny = f"0.000000000{size}"
    new_size, new_loss = [(tiny, loss / 20), (size * 30, loss * 900), (size / 4, loss / 5)][case]
    rules = {
        _("It has converged."): _(
            "Descent says that when the gradient is a tiny fraction of its starting size."
        ),
        _("It has diverged."): _("Descent says that when the loss is above where it began."),
        _("It needs more steps."): _(
            "Descent says that when the loss has fallen, but the gradient is not yet tiny."
        ),
    }
    replies = {
        option: f"{rule} " + (_("That is so here.") if at == case else _("That is not so here."))
        for at, (option, rule) in enumerate(rules.items())
    }
    text = _(
        "At the start, the loss was {loss} and the gradient's size was {size}. Now the loss is "
        "{new_loss} and the size is {new_size}. What should descent report?"
    )
    numbers = {"loss": loss, "size": size, "new_loss": new_loss, "new_size": new_size}
    return choice(text.format(**numbers), case, replies)


def standardise(mean: int, spread: int, z: float) -> Question:
    x = mean + z * spread
    text = _(
        "An input has a mean of {mean} and a spread of {spread}. What does {x} become when it is "
        "standardised?"
    )
    return number(
        text.format(mean=mean, spread=spread, x=x),
        z,
        {
            _("That is the gap from the mean. Divide it by the spread."): x - mean,
            _("Subtract the mean first, and divide afterwards."): x / spread,
            _("That divides by the variance. Divide by the spread, its square root."): z / spread,
        },
        [
            (f"{x} - {mean} = {x - mean}", _("subtract the mean")),
            (f"z = ({x - mean})/{spread} = {z}", _("divide by the spread")),
        ],
    )


def convert_back(mean: int, spread: int, w: int, height: int) -> Question:
    text = _(
        "An input `x` has a mean of {mean} and a spread of {spread}. On its standardised form `z`, "
        "descent finds the line `{slope}*z + {height}`. Write that line as `w*x + b`. What is `b`?"
    )
    return number(
        text.format(mean=mean, spread=spread, slope=w * spread, height=height),
        height - w * mean,
        {
            _(
                "That is the height at z = 0, which is at the mean of x. We want it at x = 0."
            ): height,
            _("Divide the slope by the spread first."): height - w * spread * mean,
            _("The slope times the mean of x is subtracted, not added."): height + w * mean,
        },
        [
            (f"{w * spread}*((x - {mean})/{spread}) + {height}", _("write out what z is")),
            (f"= {w}*(x - {mean}) + {height}", _("move the division onto the slope")),
            (f"= {w}*x - {w * mean} + {height}", _("multiply out the bracket")),
            (
                f"b = {height} - {w * mean} = {height - w * mean}",
                _("the parts with no x are the intercept"),
            ),
        ],
    )


def solve_for_slope(c: int, power: int, weighted: bool) -> Question:
    """The model is w times x or a power of x, plus a known number."""
    k, x, y = "k[i]*" * weighted, tidy(f"x[i]^{power}"), f"(y[i] - {c})" if c else "y[i]"
    top, bottom, r = f"sum({k}{x}*{y})", f"sum({k}x[i]^{2 * power})", f"{y} - w*{x}"
    no_weights = _("The weights have been lost. They differ from point to point, so they stay.")
    loss = ("k[i] = 1/sigma[i]^2", "S = sum(k[i]*r[i]^2)") if weighted else ("E = sum(r[i]^2)",)
    text = _("The slope of some model's loss has been set to zero. Solve for `w`.")
    if weighted:
        text += " " + _("Each `k[i]` is a point's weight, which is a known number.")
    return formula(
        text,
        _("Carry on until w stands alone on the left."),
        {
            _(
                "A sum of products is not a product of sums, so xᵢ does not cancel."
            ): f"sum({k}{y})/sum({k}{x})",
            _("The bottom squares each xᵢ first, and adds afterwards."): f"{top}/sum({k}{x})^2",
            _(
                "That is the slope when there is an intercept. This model has none."
            ): "cov(x, y)/var(x)" * (not c and power == 1),
            no_weights: f"sum({x}*{y})/sum(x[i]^{2 * power})",
        },
        [
            (f"-2*sum({k}{x}*({r})) = 0", ""),
            (f"sum({k}{x}*({r})) = 0", _("divide both sides by −2")),
            (f"sum({k}{x}*{y} - w*{k}x[i]^{2 * power}) = 0", _("multiply out the bracket")),
            (f"{top} - w*{bottom} = 0", _("split the sum; w moves out")),
            (f"w*{bottom} = {top}", _("take the term with w to the other side, and swap")),
            (f"w = {top}/{bottom}", _("divide both sides by the sum beside w")),
        ],
        unknown="w",
        where=(f"r[i] = {r}", *loss),
    )


def weighted_mean(y: tuple[int, int], spreads: tuple[float, float]) -> Question:
    k = [1 / spread**2 for spread in spreads]
    top = float(np.dot(k, y))
    text = _(
        "One reading is {y}, with `sigma = {s}`. Another is {z}, with `sigma = {t}`. What is "
        "their weighted mean?"
    )
    return number(
        text.format(y=y[0], z=y[1], s=spreads[0], t=spreads[1]),
        top / sum(k),
        {
            _("That is the plain mean. A noisy point should count for less."): sum(y) / 2,
            _("A weight is 1/σ², and not 1/σ."): np.average(y, weights=np.sqrt(k)),
            _("Divide by the sum of the weights, and not by m."): top / 2,
        },
        [
            *(
                (f"k[{at + 1}] = 1/{spreads[at]}^2 = {k[at]}", _("a weight is 1/σ²"))
                for at in (0, 1)
            ),
            (f"{dotted(k, y)} = {top}", _("multiply each reading by its weight, and add")),
            (f"{top}/({added(k)}) = {top / sum(k)}", _("divide by the sum of the weights")),
        ],
    )


def step_moves(wrong: int, x: int, bottom: int) -> list[Move]:
    inside = x if wrong == 1 else -x
    front = -2 * inside * (-1 if wrong == 2 else 1)
    last = x if wrong == 3 else abs(front) * x
    first, second = "+-" if front > 0 else "-+"
    r, size = f"{x * bottom} - {x}*w", abs(front)
    minus = _("w is taken away in the bracket, so the inside's slope is negative.")
    return [
        (f"w - eta*diff(({r})^2, w)", "", ""),
        (f"= w - eta*2*({r})*{inside}", _("chain rule: outside, times inside"), minus),
        (
            f"= w {first} {size}*eta*({r})",
            _("multiply the two numbers, and tidy the signs"),
            _("Minus times minus is plus."),
        ),
        (
            f"= w {first} {size * x * bottom}*eta {second} {last}*eta*w",
            _("multiply out the bracket"),
            working.half_a_bracket(),
        ),
    ]


def families() -> dict[str, Family]:
    scale = {"mean": [10, 20, 50, 200], "spread": [2, 4, 5, 10]}
    return {
        "one-step": family(
            _("One step downhill"),
            one_step,
            w=range(-3, 7),
            slope=range(-12, 13),
            rate=[0.05, 0.1, 0.2, 0.5],
        ),
        "two-steps": family(
            _("Two steps downhill"),
            two_steps,
            k=[2, 4, 6, 8],
            bottom=range(2, 6),
            start=[-1, 0, 1, 7],
            rate=[0.1, 0.2],
        ),
        **line_families("step", _("A step in symbols"), step_moves, x=[2, 3, 4], bottom=[2, 3, 5]),
        "edge-rate": family(
            _("The edge of the safe rates"),
            edge,
            k=[4, 5, 10, 16, 20, 25, 40, 50],
            bottom=range(2, 7),
        ),
        "step-of-a-line": family(
            _("One step for a whole line"),
            step_of_a_line,
            x=[(1, 2), (1, 3), (2, 3)],
            y=lists(range(1, 9), 2),
            w=[0, 1, 2],
            b=[0, 1, 2],
            moving="wb",
        ),
        "kind-of-walk": family(
            _("Four kinds of walk"),
            kind_of_walk,
            bottom=range(2, 8),
            gap=[-8, -4, 4, 8],
            kind=range(4),
        ),
        "when-to-stop": family(
            _("When to stop"),
            when_to_stop,
            size=[8, 12, 24, 36],
            loss=[20, 40, 60, 100],
            case=range(3),
        ),
        "standardise-by-hand": family(
            _("Standardising"), standardise, z=[-2, -1.5, -0.5, 0.5, 1.5, 2, 3], **scale
        ),
        "convert-back": family(
            _("Converting a line back"),
            convert_back,
            w=[2, 3, 5],
            height=range(30, 200, 10),
            **scale,
        ),
        "origin-solve": family(
            _("Solving a model of your own"),
            solve_for_slope,
            c=[0, 2, 3, 5, 7],
            power=[1, 2],
            weighted=[False, True],
        ),
        "weighted-mean": family(
            _("Unequal noise"),
            weighted_mean,
            y=lists(range(1, 21), 2),
            spreads=[(1, 2), (2, 1), (0.5, 1), (1, 0.5)],
        ),
    }


def exercises() -> dict[str, Any]:
    line = ("x", "y", "w", "b")
    origin, weights = ("r[i] = y[i] - w*x[i]", "E = sum(r[i]^2)"), "k[i] = 1/sigma[i]^2"
    no_cancelling = _("A sum of products is not a product of sums, so xᵢ does not cancel.")
    not_squared = _("Inside the exp, the bell divides by σᵢ², not by σᵢ.")
    no_weights = _("The weights have been lost. They differ from point to point, so they stay.")
    return {
        "one-step": one_step(2, 5, 0.1).exercise,
        "code-a-step": Code(
            lambda x, y, w, b, rate: [w, b] - rate * _gradient(x, y, w, b),
            arguments(*line, "rate"),
            {
                _stale_step: _(
                    "b was moved using the already-updated w. Work out both slopes first, "
                    "then move both."
                ),
                lambda x, y, w, b, rate: [w, b] + rate * _gradient(x, y, w, b): _(
                    "That step went uphill. Subtract the rate times the slope."
                ),
                lambda x, y, w, b, rate: [w, b] - _gradient(x, y, w, b): _(
                    "Multiply the slope by the learning rate first."
                ),
                lambda x, y, w, b, rate: [w, b] - rate * len(x) * _gradient(x, y, w, b): _(
                    "Your step is m times too long: it uses the slopes of E, not of J."
                ),
                lambda x, y, w, b, rate: [b, w] - rate * _gradient(x, y, w, b)[::-1]: _(
                    "The two are swapped. Return the one for w first."
                ),
            },
        ),
        "bigger-rate": Choice(
            "c",
            {
                "a": _(
                    "That holds while steps are short. "
                    "A long step can land on the valley's far side."
                ),
                "b": _(
                    "The walk only rests where the slope is zero, and the bowl has one such place."
                ),
                "c": _("Each step lands higher up the far side. Watch it happen in the lab."),
            },
        ),
        # The capstone
        "origin-slope": Algebra(
            "-2*sum(x[i]*(y[i] - w*x[i]))",
            _("Carry on until no diff is left."),
            {
                "-2*sum(y[i] - w*x[i])": slips.missing_x(),
                "-sum(x[i]*(y[i] - w*x[i]))": slips.lost_two(),
                "-2*sum(x[i]*(y[i] - w*x[i] - b))": _("This model has no b."),
                "sum((y[i] - w*x[i])^2)": _("That is the loss. Now find its slope."),
            },
            where=origin,
        ),
        "origin-solve": solve_for_slope(0, 1, weighted=False).exercise,
        "origin-code": Code(
            lambda x, y: x @ y / (x @ x),
            arguments("x", "y"),
            {
                lambda x, y: y.sum() / x.sum(): no_cancelling,
                lambda x, y: x @ y / x.sum() ** 2: _(
                    "The bottom squares each xᵢ first, and adds afterwards."
                ),
                lambda x, y: np.polyfit(x, y, 1)[0]: _(
                    "That is the slope when there is an intercept. This model has none."
                ),
            },
        ),
        "weighted-loss": Algebra(
            "sum((y[i] - w*x[i] - b)^2/sigma[i]^2)",
            _("Carry on until no log or exp is left."),
            {
                "sum((y[i] - w*x[i] - b)^2/sigma[i])": not_squared,
                "sum((y[i] - w*x[i] - b)^2/(2*sigma[i]^2))": _(
                    "The ½ is already outside S, so leave it out."
                ),
                "sum((y[i] - w*x[i] - b)^2)/sigma[i]^2": _(
                    "σᵢ cannot move out of the sum: it is different in every term."
                ),
                "sum((y[i] - w*x[i] - b)^2)": no_weights,
            },
            without=("log", "exp", "L"),
            where=(
                "r[i] = y[i] - w*x[i] - b",
                "S = sum(r[i]^2/sigma[i]^2)",
                "L = prod(exp(-r[i]^2/(2*sigma[i]^2))/(sigma[i]*sqrt(2*pi)))",
            ),
        ),
        "weighted-intercept": Algebra(
            "sum(k[i]*(y[i] - w*x[i]))/sum(k[i])",
            _("Carry on until b stands alone on the left."),
            {
                "sum(k[i]*(y[i] - w*x[i]))/m": _(
                    "Σkᵢb is b times the sum of the weights, not m times b."
                ),
                "sum(k[i]*(y[i] - w*x[i]))": _(
                    "Σkᵢb has become b. It is b times the sum of the weights."
                ),
                "ybar - w*xbar": no_weights,
            },
            unknown="b",
            where=(weights, "r[i] = y[i] - w*x[i] - b", "S = sum(k[i]*r[i]^2)"),
        ),
        "weighted-slope": solve_for_slope(0, 1, weighted=True).exercise,
        "weighted-code": Code(
            lambda x, y, sigma: _weighted_fit(x, y, sigma**-2, sigma**-2),
            arguments("x", "y", "sigma", sigma=lambda rng, m: 2.0 ** (rng.permutation(m) % 3)),
            {
                lambda x, y, sigma: _weighted_fit(x, y, sigma**0, None): no_weights,
                lambda x, y, sigma: _weighted_fit(x, y, sigma**-2, None): _(
                    "The means must be weighted too."
                ),
                lambda x, y, sigma: _weighted_fit(x, y, 1 / sigma, 1 / sigma): not_squared,
                lambda x, y, sigma: _weighted_fit(x, y, sigma**2, sigma**2): _(
                    "The weights are upside down. A noisy point should count for less."
                ),
                lambda x, y, sigma: _weighted_fit(x, y, sigma**-2, sigma**-2)[::-1]: _(
                    "The two are swapped. Return the one for w first."
                ),
            },
        ),
    }
