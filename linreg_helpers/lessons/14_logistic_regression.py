"""Lesson 14: Logistic regression."""

from functools import lru_cache
from typing import Any

import numpy as np

from linreg_helpers.checks.coded import Code
from linreg_helpers.checks.families import (
    Family,
    dotted,
    family,
    listed,
    lists,
    number,
    points,
)
from linreg_helpers.checks.formulas import Algebra
from linreg_helpers.checks.plain import Choice
from linreg_helpers.checks.questions import Question
from linreg_helpers.checks.trials import arguments
from linreg_helpers.datasets import penguin_arrays
from linreg_helpers.drawing import marks
from linreg_helpers.drawing.controls import Control, Switch, rate_slider, slider
from linreg_helpers.drawing.lab import Lab, Panel, View
from linreg_helpers.fit.wording import fixed
from linreg_helpers.language import _

STEPS = 300


def _sigmoid(z: Any) -> Any:
    return 1 / (1 + np.exp(-z))


def s_curve() -> Lab:
    """Fit an S-curve by gradient descent, and see what happens when no birds overlap."""
    birds = penguin_arrays()
    mass, gentoo = birds["body_mass_g"], (birds["species"] == "Gentoo") * 1.0
    x, grid = (mass - mass.mean()) / mass.std(), np.linspace(-2.2, 2.9, 100)
    clear = np.where(gentoo, mass > 4700, mass < 4300)
    order = np.lexsort([x, gentoo])
    x, gentoo, clear = x[order], gentoo[order], clear[order]
    versions = {False: (x, gentoo), True: (x[clear], gentoo[clear])}
    names = _("mass, standardised"), _("chance of Gentoo")
    plane = Panel(_("The S-curve seeks the data"), *names, (-2.2, 2.9), (-0.08, 1.08), 320)
    steps: dict[str, Any] = {"xlim": (-12, STEPS + 12), "width": 240, "xticks": [0, 150, 300]}
    losses = Panel(_("The loss should fall"), _("step"), _("loss J"), ylim=(-0.02, 0.8), **steps)
    slopes = Panel(_("Does w settle?"), _("step"), _("slope w"), ylim=(-0.5, 16), **steps)

    @lru_cache(2)
    def descend(rate: float, apart: bool) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Lesson 14's loop, rearranged to be quick enough for a slider."""
        x, y = versions[apart]
        masses, counts = np.unique(x, return_counts=True)  # birds of one mass have one chance
        X, shares = np.c_[masses, np.ones(len(masses))], counts / len(y)
        pull = np.array([x @ y, y.sum()]) / len(y)
        # The sigmoid of z is (1 + tanh(z/2))/2, and the fixed parts of a step are worked out once.
        half, push = X / 2, rate * X.T * shares / 2
        steady, path = rate * pull - push.sum(axis=1), [np.zeros(2)]
        for _step in range(STEPS):
            path.append(path[-1] + steady - push.dot(np.tanh(half.dot(path[-1]))))
        lines = np.array(path)
        z = lines @ X.T
        losses = (np.maximum(z, 0) + np.log1p(np.exp(-abs(z)))) @ shares - lines @ pull
        return lines[:, 0], lines[:, 1], losses

    def move(rate: float, apart: bool, step: int) -> View:
        w, b, loss = (values[: step + 1] for values in descend(rate, apart))
        on_plane = [
            marks.dots(*versions[apart], size=8, alpha=0.45, label=_("birds")),
            marks.line(grid, _sigmoid(w[-1] * grid + b[-1]), size=3.5, label=_("descent")),
        ]
        if step < STEPS:
            verdict = ""
        elif np.diff(loss[-10:]).max() > 1e-6:
            verdict = _("It is still bouncing: the rate is too big.")
        elif apart:
            verdict = _("w is still growing, and it always will be.")
        elif abs(w[-1] - w[-50]) > 0.005:
            verdict = _("w is still moving.")
        else:
            verdict = _("It has settled.")
        sentence = _("After step {step}, w = {w}, b = {b} and J = {loss}.").format(
            step=step, w=fixed(w[-1]), b=fixed(b[-1]), loss=fixed(loss[-1], 4)
        )
        histories = [
            [marks.line(np.arange(step + 1), values, size=2), panel.dot(step, values[-1])]
            for panel, values in [(losses, loss), (slopes, w)]
        ]
        return View([on_plane, *histories], f"{sentence} {verdict}".strip())

    controls: dict[str, Control] = {
        "rate": rate_slider(_("learning rate η"), 0.1, 0.01, 100),
        "apart": Switch(_("leave out the birds that overlap")),
        "step": slider(_("step"), STEPS, 0, STEPS),
    }
    description = _(
        "Left: Gentoos at height 1 and other birds at height 0, with an S-shaped curve between "
        "them. Middle and right: the loss and the slope w at each step of gradient descent."
    )
    return Lab(controls, [plane, losses, slopes], move, description, play="step")


LABS = [s_curve]


def odds_by_hand(chance: float, times: int) -> Question:
    odds = chance / (1 - chance)
    after = odds * times**2
    text = _(
        "The chance of passing an exam is {chance}. Each hour of study multiplies the odds by "
        "{times}. What is the chance after two more hours?"
    )
    return number(
        text.format(chance=chance, times=times),
        after / (1 + after),
        {
            _("You multiplied the chance. It is the odds that multiply."): chance * times**2,
            _("Those are the odds. Turn them back into a chance."): after,
            _("That is after one hour. Multiply the odds again."): odds
            * times
            / (1 + odds * times),
            _("{chance} is a chance. Its odds are {chance} to {rest}.").format(
                chance=chance, rest=1 - chance
            ): chance * times**2 / (1 + chance * times**2),
        },
        [
            (f"p/(1 - p) = {chance}/{1 - chance}", _("the odds now")),
            (
                f"{chance}*{times}*{times} = {chance * times**2}",
                _("multiply the top of the odds, once for each hour"),
            ),
            (
                "",
                _("The odds are now {yes} for passing, to {no} against.").format(
                    yes=chance * times**2, no=1 - chance
                ),
            ),
            (
                f"{chance * times**2}/({chance * times**2} + {1 - chance}) = {after / (1 + after)}",
                _("the chance is the number for passing, out of the two together"),
            ),
        ],
    )


def coin_likelihood(p: tuple[float, ...], y: tuple[int, ...]) -> Question:
    seen = [chance if yes else 1 - chance for chance, yes in zip(p, y, strict=True)]
    right = float(np.prod(seen))
    text = _(
        "A model gives three birds the chances {p} of being a Gentoo. Their `y` values are {y}, "
        "where 1 means a Gentoo. What is the likelihood?"
    )
    return number(
        text.format(p=listed(p), y=listed(y)),
        right,
        {
            _("Where y is 0, the chance of what we saw is 1 − p."): np.prod(p),
            _("p and 1 − p are swapped. p is the chance that y is 1."): np.prod(
                [1 - v for v in seen]
            ),
            _("You added the chances. For independent tosses, they multiply."): sum(seen),
        },
        [
            ("", _("The chance of what we saw is `p` where `y = 1`, and `1 - p` where `y = 0`.")),
            (
                "L = "
                + "*".join(f"{v}" if yes else f"(1 - {v})" for v, yes in zip(p, y, strict=True)),
                _("the points are independent"),
            ),
            (f"= {'*'.join(map(str, seen))} = {right}", _("multiply")),
        ],
    )


def logistic_step(x: tuple[int, int], y: tuple[int, int], rate: float) -> Question:
    r = [value - 0.5 for value in y]
    slope = -float(np.dot(x, r)) / 2
    text = _(
        "The points are {points}. Start logistic regression at `w = 0` and `b = 0`, with `eta = "
        "{rate}`. What is `w` after one step?"
    )
    twice = _(
        "That step is twice too long. Take the mean over the two points; this gradient has no 2."
    )
    return number(
        text.format(points=points(x, y), rate=rate),
        -rate * slope,
        {
            twice: -2 * rate * slope,
            _("A score of 0 is a chance of a half, and not of 0."): rate * float(np.dot(x, y)) / 2,
            _("Multiply the slope by the learning rate first."): -slope,
            _("That is the new b. For w, multiply each residual by its x."): rate * sum(r) / 2,
        },
        [
            ("p = 1/(1 + exp(0)) = 0.5", _("both scores are 0")),
            *(
                (f"r[{k + 1}] = {y[k]} - 0.5 = {r[k]}", _("measured minus predicted"))
                for k in (0, 1)
            ),
            ("diff(J, w) = -(1/m)*sum(x[i]*r[i])", _("the formula")),
            (f"= -(1/2)*({dotted(x, r)}) = {slope}", _("write out one term for each point")),
            (f"0 - {rate}*{slope} = {-rate * slope}", _("step against the slope")),
        ],
    )


def families() -> dict[str, Family]:
    return {
        "odds-by-hand": family(
            _("Chances and odds"),
            odds_by_hand,
            chance=[0.1, 0.2, 0.25, 0.3, 0.4, 0.6],
            times=[2, 3, 4],
        ),
        "coin-likelihood": family(
            _("The likelihood of yes and no"),
            coin_likelihood,
            p=lists([0.1, 0.2, 0.4, 0.7, 0.9], 3),
            y=lists([0, 1], 3),
        ),
        "logistic-step": family(
            _("One step of logistic regression"),
            logistic_step,
            x=lists(range(-3, 7), 2),
            y=[(0, 1), (1, 0)],
            rate=[0.1, 0.2, 0.4],
        ),
    }


def exercises() -> dict[str, Any]:
    return {
        "odds-by-hand": odds_by_hand(0.2, 2).exercise,
        "cross-entropy-code": Code(
            lambda y, p: -np.mean(np.log(np.where(y, p, 1 - p))),
            arguments(
                "y",
                "p",
                y=lambda rng, m: rng.permutation(m) % 2,
                p=lambda rng, m: rng.integers(1, 10, m) / 10,
            ),
            {
                lambda y, p: -np.mean(y * np.log(p)): _(
                    "The birds with y = 0 have been left out. Each costs −log(1 − p)."
                ),
                lambda y, p: np.mean(-y * np.log(p) + (1 - y) * np.log(1 - p)): _(
                    "The minus sign covers both terms. Put them in one bracket."
                ),
                lambda y, p: -np.mean(np.log(np.where(y, 1 - p, p))): _(
                    "p and 1 − p are swapped. p is the chance that y is 1."
                ),
                lambda y, p: np.mean((y - p) ** 2): _(
                    "That is the squared error, which belongs to Gaussian noise."
                ),
            },
        ),
        "three-gears": Algebra(
            "(p - y)*x",
            _("Multiply the three gears, and cancel what you can."),
            {
                "p - y": _(
                    "The third gear is missing. When w goes up by 1, the score goes up by x."
                ),
                "(p - y)*x/(p*(1 - p))": _(
                    "The middle gear is missing: the sigmoid's slope, p(1 − p)."
                ),
                "(p - y)*x*p*(1 - p)": _(
                    "The first gear has p(1 − p) underneath, which cancels the sigmoid's slope."
                ),
                "(p - y)*w": _("It is w that moves, so the score's slope is x."),
            },
            given="(p - y)/(p*(1 - p))*(p*(1 - p))*x",
        ),
        "logistic-step": logistic_step((1, 3), (0, 1), 0.4).exercise,
        "separable": Choice(
            "c",
            {
                "a": _("Smaller steps go the same way, only more slowly."),
                "b": _("The loss has no bottom, so more steps only make w bigger."),
                "c": _("A penalty makes a huge w costly, so the ground turns up again."),
            },
        ),
    }
