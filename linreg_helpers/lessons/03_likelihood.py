"""Lesson 3: Likelihood."""

from itertools import permutations
from typing import Any

import numpy as np

from linreg_helpers.checks.coded import Code
from linreg_helpers.checks.families import (
    Family,
    Move,
    added,
    choice,
    family,
    formula,
    line_families,
    listed,
    lists,
    number,
)
from linreg_helpers.checks.plain import Choice
from linreg_helpers.checks.questions import Question
from linreg_helpers.checks.trials import arguments
from linreg_helpers.drawing import marks
from linreg_helpers.drawing.colours import INK, RESIDUAL, TRUTH
from linreg_helpers.drawing.controls import slider
from linreg_helpers.drawing.lab import Lab, Panel, View, sets
from linreg_helpers.fit.wording import fixed
from linreg_helpers.language import _
from linreg_helpers.lessons import working
from linreg_helpers.lessons.common import THREE_X, THREE_Y, three_point_error


def _bell(gap: Any, sigma: float) -> Any:
    return np.exp(-(gap**2) / (2 * sigma**2)) / (sigma * np.sqrt(2 * np.pi))


def _log_likelihood(count: int, error: float, sigma: float) -> float:
    return -count * np.log(sigma * np.sqrt(2 * np.pi)) - error / (2 * sigma**2)


def _with_a_wild_point(rng: np.random.Generator, m: int) -> np.ndarray:
    """Small values of y, except that the largest trial has one whose density underflows."""
    return np.where(np.arange(m) == 12, 500.0, rng.integers(0, 9, m))


def likelihood() -> Lab:
    """Tilt the line, and see the likelihood, its log and E agree on the best slope."""
    b, ws = 2 / 3, np.linspace(0.5, 2.5, 61)
    plane = Panel(
        _("One slope to choose"),
        "x",
        "y",
        xlim=(0, 3.5),
        ylim=(0, 8.5),
        width=200,
        xticks=[1, 2, 3],
        grab=lambda values, x, y: lambda x, y: {"w": (y - b) / max(x, 0.5)},
    )

    def against_w(title: str, name: str, ticks: list[float], ylim: tuple[float, float]) -> Panel:
        top = 1 if len(ticks) == 1 else ylim[1]
        best = marks.sticks(1.5, ylim[0], top, TRUTH, dashed=True, size=1.5, label=_("best slope"))
        more: dict[str, Any] = {"xticks": [0.5, 1.5, 2.5], "yticks": ticks, "grab": sets(x="w")}
        return Panel(title, _("slope w"), name, (0.35, 2.65), ylim, 200, [best], **more)

    # L's peak changes 47-fold with σ, so it is drawn at one height, with its value written above.
    product = against_w(_("L peaks at 1.5"), _("L, rescaled"), [0], (-0.05, 1.25))
    logged = against_w(_("So does log L"), "log L", [-12, -8, -4, 0], (-12, 0))
    error = against_w(_("E is least there"), _("loss E"), [0, 5, 10, 15], (-0.6, 15))
    error.fixed.append(marks.line(ws, three_point_error(ws, b), INK))

    def move(w: float, sigma: float) -> View:
        loss = three_point_error(w, b)
        curve = np.asarray(_log_likelihood(3, three_point_error(ws, b), sigma))
        here = _log_likelihood(3, loss, sigma)
        on_plane = [
            marks.sticks(THREE_X, w * THREE_X + b, THREE_Y, RESIDUAL, label=_("residual")),
            plane.straight(w, b, label=_("your line")),
            marks.dots(THREE_X, THREE_Y),
        ]
        on_product = [
            marks.line(ws, np.exp(curve - curve.max()), INK),
            marks.text(1.5, 1.14, f"{np.exp(curve.max()):.3g}"),
            product.dot(w, np.exp(here - curve.max())),
        ]
        on_logged = [marks.line(ws, curve, INK), logged.dot(w, here)]
        sentence = _("L = {L:.3g}, log L = {log} and E = {E}. All three are best at w = 1.5.")
        return View(
            [on_plane, on_product, on_logged, [error.dot(w, loss)]],
            sentence.format(L=np.exp(here), log=fixed(here), E=fixed(loss)),
        )

    controls = {
        "w": slider(_("slope w"), 1, 0.5, 2.5, 0.05, at=[1.5]),
        "sigma": slider(_("spread σ"), 1, 0.5, 2, 0.1),
    }
    description = _(
        "A line through three points, then three curves against its slope w. The likelihood and "
        "its log are highest, and the loss E is lowest, at the same slope: w = 1.5."
    )
    hint = _("Drag the line, or drag a dot along its curve.")
    return Lab(controls, [plane, product, logged, error], move, description, hint)


LABS = [likelihood]


def likelihood_by_hand(r: tuple[float, float]) -> Question:
    p, q = (round(float(_bell(value, 1)), 3) for value in r)
    text = _(
        "A line has two residuals, {r} and {s}. With `sigma = 1` their densities are {p} and {q}. "
        "What is the line's likelihood?"
    )
    return number(
        text.format(r=r[0], s=r[1], p=p, q=q),
        p * q,
        {
            _("You added the densities. For independent points, they multiply."): p + q,
            _("You multiplied the residuals. Multiply their densities."): r[0] * r[1],
        },
        [(f"L = {p}*{q}", _("the points are independent")), (f"= {p * q}", _("multiply"))],
    )


def log_likelihood_by_hand(m: int, error: int, sigma: int) -> Question:
    c = round(float(np.log(sigma * np.sqrt(2 * np.pi))), 1)
    second = error / (2 * sigma**2)
    text = _(
        "A line has `E = {E}` on {m} points. Take `sigma = {sigma}`, and use {c} for "
        "`log(sigma*sqrt(2*pi))`. What is `log(L)`?"
    )
    return number(
        text.format(E=error, m=m, sigma=sigma, c=c),
        -m * c - second,
        {
            _("The first part has lost its m. That constant is added once for each point."): -c
            - second,
            _("The 2 under E has been lost. Divide by 2σ²."): -m * c - 2 * second,
            _("Square σ first. E is divided by 2σ², and not by 2σ."): -m * c - second * sigma,
            _("The second part has been added. Both parts have a minus in front."): -m * c + second,
        },
        [
            ("log(L) = -m*log(sigma*sqrt(2*pi)) - E/(2*sigma^2)", _("the formula")),
            (f"= -{m}*{c} - {error}/(2*{sigma}^2)", _("put in the numbers")),
            (f"= -{m * c} - {second}", _("work out each part")),
            (f"= {-m * c - second}", _("subtract")),
        ],
        fair=error % sigma**2 == 0,
    )


def likeliest_line(scores: tuple[int, ...], logs: bool) -> Question:
    best = scores.index(min(scores))
    if logs:
        right = _("It is the nearest to zero, so it is the largest. A bigger log means a bigger L.")
        wrong = _("That is further below zero than another, so its L is smaller.")
    else:
        right = _("E is taken away in log L. So the smallest E has the largest likelihood.")
        wrong = _("E is taken away in log L, so a bigger E makes a line less likely.")
    replies = {
        f"`log(L) = -{score}`" if logs else f"`E = {score}`": right
        if score == min(scores)
        else wrong
        for score in scores
    }
    text = _(
        "Three lines are scored on the same points, with the same σ. Which is the most likely?"
    )
    return choice(text, best, replies)


def estimate_sigma(sizes: tuple[int, int], signs: tuple[int, ...]) -> Question:
    r = [sign * size for sign, size in zip(signs, sorted(sizes * 2), strict=True)]
    total = sum(v**2 for v in r)
    sigma = round((total / 4) ** 0.5)
    return number(
        _("A fitted line has four residuals: {r}. What is the most likely `sigma`?").format(
            r=listed(r)
        ),
        sigma,
        {
            _("That is σ², the variance. Take its square root."): sigma**2,
            _("That is the square root of E. Divide E by m first."): 2 * sigma,
            working.size_for_square(): sum(sizes) / 2,
        },
        [
            (f"E = {added(r, '{}^2')}", _("square each one")),
            (f"= {added(v**2 for v in r)} = {total}", _("add")),
            (f"sigma^2 = E/m = {total}/4 = {total / 4}", _("the most likely variance")),
            (f"sigma = sqrt({total / 4}) = {sigma}", _("take the square root")),
        ],
    )


def log_of_density(bottom: str, power: str) -> Question:
    return formula(
        _("This has the same form as the log of one point's density. Rewrite it with no exp."),
        _("Carry on until no exp is left."),
        {
            _("Check the first sign: log(1/u) is −log u."): f"log({bottom}) - {power}",
            working.minus_in_exp(): f"-log({bottom}) + {power}",
            _("The two logs should be added, not multiplied."): f"log({bottom})*{power}",
        },
        [
            (f"log(1/({bottom})*exp(-{power}))", ""),
            (
                f"= log(1/({bottom})) + log(exp(-{power}))",
                _("the log of a product is the sum of the logs"),
            ),
            (f"= log(1/({bottom})) - {power}", _("log undoes exp")),
            (f"= -log({bottom}) - {power}", _("log(1/u) is −log u")),
        ],
        without=("exp", "e", "diff"),
    )


def sigma_slope(m: int, half: int) -> Question:
    return formula(
        _(
            "Apart from a constant, the bracket holds `log(L)` for some line. Find its slope as "
            "`sigma` moves."
        ),
        _("Carry on until no diff is left."),
        {
            _(
                "The slope of 1/σ² is negative, and minus times minus is plus."
            ): f"-{2 * half}/sigma^3 - {m}/sigma",
            _("The slope of 1/u² is −2/u³. That 2 has been lost."): f"{half}/sigma^3 - {m}/sigma",
            _("The first part moves too. The slope of log u is 1/u."): f"{2 * half}/sigma^3",
        },
        [
            (f"diff(-{m}*log(sigma) - {half}/sigma^2, sigma)", ""),
            (
                f"= -{m}*diff(log(sigma), sigma) - {half}*diff(1/sigma^2, sigma)",
                _("slopes add, and fixed numbers move out"),
            ),
            (
                f"= -{m}*(1/sigma) - {half}*(-2/sigma^3)",
                _("the slope of log u is 1/u; that of 1/u² is −2/u³"),
            ),
            (f"= {2 * half}/sigma^3 - {m}/sigma", _("tidy up; minus times minus is plus")),
        ],
    )


def median(y: tuple[int, ...], wild: int, place: int) -> Question:
    values = [*y[:place], wild, *y[place:]]
    middle = sorted(values)[2]
    text = _(
        "You fit one constant to the values {y}. If the noise is Laplace, what is the most likely "
        "constant?"
    )
    return number(
        text.format(y=listed(values)),
        middle,
        {
            _("That is the mean, which squares choose. Absolute error chooses the median."): sum(
                values
            )
            / 5,
            _("Put the values in order before you take the middle one."): values[2],
        },
        [
            ("", _("Laplace noise leads to absolute error, which is least at the median.")),
            ("", _("In order, the values are {y}.").format(y=listed(sorted(values)))),
            (f"b = {middle}", _("two values lie below it, and two above")),
        ],
    )


def log_moves(wrong: int, c: int, k: int) -> list[Move]:
    big = "prod" if wrong == 1 else "sum"
    last = f"+ log({c})" if wrong == 2 else f"- log({c})"
    sign = "" if wrong == 3 else "-"
    product = _("The Π has stayed. The log of a product is the sum of the logs.")
    opened = f"log(exp(-r[i]^2/{k}))"
    return [
        (f"log(prod(exp(-r[i]^2/{k})/{c}))", "", ""),
        (
            f"= {big}(log(exp(-r[i]^2/{k})/{c}))",
            _("turn the log of the product into a sum of logs"),
            product,
        ),
        (
            f"= {big}({opened} {last})",
            _("the log of a fraction is the top's log minus the bottom's"),
            working.log_of_one_over(),
        ),
        (f"= {big}({sign}r[i]^2/{k} {last})", _("log undoes exp"), working.minus_in_exp()),
    ]


def families() -> dict[str, Family]:
    whole_roots = [(1, 7), (2, 14), (3, 21), (4, 28), (7, 17), (7, 23), (10, 70)]
    signs = [each for each in lists([1, -1], 4) if each[0] != each[1] and each[2] != each[3]]
    powers = ["abs(r[i])/s", "3*abs(r[i])/s", "r[i]^2/s^2", "r[i]^2/(2*s^2)", "r[i]^4/s^4"]
    return {
        "likelihood-by-hand": family(
            _("A likelihood"), likelihood_by_hand, r=lists([-2, -1, -0.5, 0, 0.5, 1, 1.5], 2)
        ),
        "laplace-log": family(
            _("The log of a density"),
            log_of_density,
            bottom=[f"{k}*s" for k in range(2, 7)],
            power=powers,
        ),
        **line_families(
            "logs", _("From the bell to the squares"), log_moves, c=[3, 5, 7], k=[2, 4, 8]
        ),
        "log-likelihood-by-hand": family(
            _("The log-likelihood from E"),
            log_likelihood_by_hand,
            m=[3, 4, 5, 10],
            error=range(8, 201),
            sigma=[2, 3, 5],
        ),
        "likeliest-line": family(
            _("The most likely line"),
            likeliest_line,
            scores=list(permutations([4, 9, 15, 26, 40, 120], 3)),
            logs=[False, True],
        ),
        "sigma-slope": family(
            _("The slope of log L"), sigma_slope, m=[3, 4, 5, 10], half=[6, 8, 9, 18, 25, 50]
        ),
        "estimate-sigma": family(
            _("The most likely σ"), estimate_sigma, sizes=whole_roots, signs=signs
        ),
        "laplace-median": family(
            _("Other noise, other loss"),
            median,
            y=list(permutations([1, 2, 4, 5, 7, 8], 4)),
            wild=[20, 30, 45],
            place=range(5),
        ),
    }


def exercises() -> dict[str, Any]:
    return {
        "likelihood-by-hand": likelihood_by_hand((0, 1)).exercise,
        "why-log": Choice(
            "c",
            {
                "a": _("They are far apart: when L is 0.0007, log L is about −7."),
                "b": _("True, and that is why the log is useful. But why does the peak not move?"),
                "c": _("A curve that always rises keeps every pair of numbers in the same order."),
            },
        ),
        "log-likelihood-from-e": Code(
            lambda x, y, w, b, sigma: _log_likelihood(len(x), np.sum((y - w * x - b) ** 2), sigma),
            arguments("x", "y", "w", "b", "sigma", y=_with_a_wild_point),
            {
                lambda x, y, w, b, sigma: np.sum(np.log(_bell(y - w * x - b, sigma))): _(
                    "One wild point made its density underflow to 0. Work from E instead."
                ),
                lambda x, y, w, b, sigma: _log_likelihood(
                    1, np.sum((y - w * x - b) ** 2), sigma
                ): _("The first part has lost its m. That constant is added once for each point."),
                lambda x, y, w, b, sigma: _log_likelihood(
                    len(x), np.mean((y - w * x - b) ** 2), sigma
                ): _("You used J, the mean. The formula has E, the sum."),
                lambda x, y, w, b, sigma: _log_likelihood(
                    len(x), 2 * np.sum((y - w * x - b) ** 2), sigma
                ): _("The 2 under E has been lost. Divide by (2 * sigma**2)."),
                lambda x, y, w, b, sigma: _log_likelihood(
                    len(x), sigma**4 * np.sum((y - w * x - b) ** 2), sigma
                ): _("E / 2 * sigma**2 multiplies by σ². Put the whole bottom in brackets."),
            },
            tolerance=2e-4,  # allows 3.14 for π
        ),
        "estimate-sigma": estimate_sigma((7, 17), (1, -1, -1, 1)).exercise,
        "laplace-log": log_of_density("2*s", "abs(r[i])/s").exercise,
    }
