"""Lesson 3: Likelihood."""

from typing import Any

import numpy as np

from linreg_helpers.checks.coded import Code
from linreg_helpers.checks.formulas import Algebra
from linreg_helpers.checks.plain import Choice, Number
from linreg_helpers.checks.trials import arguments
from linreg_helpers.drawing import marks
from linreg_helpers.drawing.colours import INK, RESIDUAL, TRUTH
from linreg_helpers.drawing.controls import slider
from linreg_helpers.drawing.lab import Lab, Panel, View, sets
from linreg_helpers.fit.wording import fixed
from linreg_helpers.language import _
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


def exercises() -> dict[str, Any]:
    return {
        "likelihood-by-hand": Number(
            0.399 * 0.242,
            {
                0.641: _("You added the densities. For independent points, they multiply."),
                0: _("You multiplied the residuals. Multiply their densities."),
            },
        ),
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
        "estimate-sigma": Number(
            13,
            {
                169: _("That is σ², the variance. Take its square root."),
                26: _("That is the square root of E. Divide E by m first."),
                12: _("That is the mean size of the residuals. Square them first."),
            },
        ),
        "laplace-log": Algebra(
            "-log(2*s) - abs(r[i])/s",
            _("Carry on until no exp is left."),
            {
                "log(2*s) - abs(r[i])/s": _("Check the first sign: log(1/u) is −log u."),
                "-log(2*s) + abs(r[i])/s": _(
                    "Check the second sign: the minus inside exp comes out with it."
                ),
                "log(2*s)*abs(r[i])/s": _("The two logs should be added, not multiplied."),
            },
            without=("exp", "e", "diff"),
        ),
    }
