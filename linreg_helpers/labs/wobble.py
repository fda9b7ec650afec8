"""Labs about how much a fit depends on the luck of the noise: lessons 07, 09 and 10."""

from functools import cache
from typing import Any

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from linreg_helpers.datasets import true_wave, wave
from linreg_helpers.drawing.plots import line, points
from linreg_helpers.drawing.style import DATA, EXTRA, FIT, INK, TRUTH
from linreg_helpers.fit.least_squares import least_squares
from linreg_helpers.labs.controls import notched_slider, slider
from linreg_helpers.labs.live import Lab, shown
from linreg_helpers.labs.marks import STAR, bell, dot, number
from linreg_helpers.labs.picture import Move
from linreg_helpers.language import _

SAMPLES = 200
FAN = 50  # more lines than this only thicken the blot, and slow the slider
DEGREES = np.arange(1, 15)
PENALTIES = [0, 1e-6, 1e-5, 1e-4, 1e-3, 0.01, 0.1, 1, 10, 100]


@shown
def collinearity() -> Lab:
    """Make two columns alike, and watch their slopes become hard to tell apart."""
    controls = {"correlation": slider(_("correlation of the columns"), 0, 0, 0.99, 0.01)}
    description = _(
        "Left: two columns plotted against each other. Right: their two slopes, fitted on 200 "
        "redraws of the noise. The cloud stretches along a line as the columns grow alike."
    )
    return Lab(controls, _collinearity, description)


def _collinearity(figure: Figure) -> Move:
    columns, slopes = figure.subplots(1, 2)
    rng = np.random.default_rng(0)
    drawn, noise = rng.normal(size=(50, 2)), rng.normal(size=(50, SAMPLES))
    # Two columns with mean 0, spread 1 and no correlation at all, so that the slider is exact.
    x1, other = np.linalg.qr(drawn - drawn.mean(axis=0)).Q.T * np.sqrt(50)
    columns.set(
        xlim=(-3.2, 3.2), ylim=(-3.2, 3.2), xlabel=_("first column"), ylabel=_("second column")
    )
    columns.set_title(_("As the columns grow alike…"))
    slopes.set(xlim=(-1, 5), ylim=(-2, 4), xlabel=_("slope w₁"), ylabel=_("slope w₂"))
    slopes.set_title(_("…only the slopes' sum stays steady"))
    line(slopes, -1, 3, color=TRUTH, ls=":", lw=1.5, label="w₁ + w₂ = 3")

    def move(correlation: float) -> str:
        x2 = correlation * x1 + np.sqrt(1 - correlation**2) * other
        every_y = (2 * x1 + x2)[:, None] + noise
        w1, w2 = np.linalg.pinv(np.c_[x1, x2]) @ every_y  # least squares for every y at once
        points(columns, x1, x2, s=40)
        points(
            slopes, w1, w2, color=FIT, alpha=0.45, label=_("one fit for each redraw of the noise")
        )
        slopes.plot(2, 1, zorder=5, label=_("truth"), **STAR | {"color": TRUTH})
        return _(
            "From fit to fit, w₁ has a spread of {one}, and w₁ + w₂ has a spread of {both}."
        ).format(one=number(w1.std(ddof=1)), both=number((w1 + w2).std(ddof=1)))

    return move


@shown
def resample() -> Lab:
    """Draw sample after sample from one truth, and watch the fitted slopes pile up into a bell."""
    controls = {
        "sample": slider(_("sample number"), 100, 1, SAMPLES),
        "m": slider(_("points m"), 20, 5, 200),
        "sigma": slider(_("spread σ"), 2, 0.5, 5, 0.5),
    }
    description = _(
        "Left: the latest sample, the true line, and a fan of the latest fitted lines. Right: a "
        "histogram of every slope under the bell that the standard error formula predicts."
    )
    return Lab(controls, _resample, description, play="sample")


def _resample(figure: Figure) -> Move:
    plane, pile = figure.subplots(1, 2)
    noise, ends = np.random.default_rng(0).normal(size=(200, SAMPLES)), np.array([-0.1, 3.1])
    plane.set(xlim=ends, ylim=(0, 33), xlabel="x", ylabel="y")
    plane.set_title(_("Each sample gives a different line"))
    pile.set(
        xlim=(1, 9), ylim=(0, 1.6), yticks=[], xlabel=_("fitted slope w"), ylabel=_("how often")
    )
    pile.set_title(_("The formula predicts their spread"))

    def move(sample: int, m: int, sigma: float) -> str:
        x = np.linspace(0, 3, m)
        every_y = (5 * x + 9)[:, None] + sigma * noise[:m, :sample]
        w, b = np.linalg.pinv(np.c_[x, np.ones(m)]) @ every_y  # least squares for every y at once
        predicted = sigma / np.sqrt(np.sum((x - x.mean()) ** 2))
        fan: Any = np.dstack(np.broadcast_arrays(ends, np.outer(w, ends) + b[:, None]))[-FAN:]
        plane.add_collection(LineCollection(fan, color=EXTRA, alpha=0.4, lw=0.8), autolim=False)
        points(plane, x, every_y[:, -1], s=35, label=_("latest sample"))
        line(plane, w[-1], b[-1], label=_("its fit"))
        line(plane, 5, 9, color=TRUTH, ls="--", label=_("truth"))
        # Work in standard errors from the truth, so that the bars suit any width of bell.
        counts, edges = np.histogram((w - 5) / predicted, np.arange(-4.25, 4.5, 0.5))
        heights, z = counts / (0.5 * sample), np.linspace(-4, 4, 81)
        top = max(0.4, heights.max() / 1.5)
        pile.stairs(
            heights / top,
            5 + edges * predicted,
            fill=True,
            color=EXTRA,
            alpha=0.6,
            label=_("all fits"),
        )
        pile.plot(5 + z * predicted, bell(z, 1) / top, color=INK, label=_("formula"))
        dot(pile, w[-1], 0)
        if sample == 1:
            sentence = _(
                "One slope has no spread yet. The formula σ/√Σ(xᵢ − x̄)² predicts {formula}."
            )
            return sentence.format(formula=number(predicted, 3))
        return _(
            "The {count} slopes have a spread of {seen}. "
            "The formula σ/√Σ(xᵢ − x̄)² predicts {formula}."
        ).format(count=sample, seen=number(w.std(ddof=1), 3), formula=number(predicted, 3))

    return move


@shown
def overfitting() -> Lab:
    """Raise a polynomial's degree until it chases the noise, then calm it with a ridge penalty."""
    controls = {
        "degree": slider(_("degree"), 1, 1, 14),
        "ridge": notched_slider(_("ridge penalty λ"), 0, PENALTIES),
    }
    description = _(
        "Left: 15 training points, the true wave and a fitted polynomial. Right: the loss against "
        "degree. With no penalty, training loss keeps falling while held-out loss turns upwards."
    )
    return Lab(controls, _overfitting, description)


@cache
def _polynomial(degree: int, ridge: float) -> tuple[np.ndarray, float, float]:
    """One fit: its coefficients (intercept first), its training J and its held-out J."""
    x, y = wave()
    fit = least_squares(x[:, None] ** DEGREES[:degree], y, ridge=ridge)
    training, held_out = (
        float(np.mean((ys - fit.predict(xs[:, None] ** DEGREES[:degree])) ** 2))
        for xs, ys in (wave(), wave(200, seed=1))
    )
    return np.r_[fit.intercept, fit.slopes], training, held_out


def _overfitting(figure: Figure) -> Move:
    plane, losses = figure.subplots(1, 2)
    grid = np.linspace(-1, 1, 300)
    fits = {ridge: [_polynomial(degree, ridge) for degree in DEGREES] for ridge in PENALTIES}
    plane.set(xlim=(-1, 1), ylim=(-2.2, 2.2), xticks=[-1, 0, 1], xlabel="x", ylabel="y")
    plane.set_title(_("A bendy curve can chase the noise"))
    plane.plot(grid, true_wave(grid), color=TRUTH, ls="--", label=_("truth"))
    losses.set(xlim=(0.5, 14.5), xticks=DEGREES[::2], yscale="log", ylim=(0.005, 20))
    losses.set(xlabel=_("degree"), ylabel=_("loss J"), title=_("Held-out points give it away"))
    losses.yaxis.set_major_formatter("{x:g}")

    def move(degree: int, ridge: float) -> str:
        coefficients, training, held_out = zip(*fits[ridge], strict=True)
        curve = np.polynomial.polynomial.polyval(grid, coefficients[degree - 1])
        plane.plot(grid, curve, color=FIT, label=_("fit"))
        points(plane, *wave(), label=_("training points"))
        losses.plot(DEGREES, training, ".-", color=DATA, label=_("training J"))
        losses.plot(DEGREES, held_out, "s-", ms=4, color=EXTRA, label=_("held-out J"))
        dot(losses, degree, training[degree - 1], color=DATA, ms=13)
        dot(losses, degree, held_out[degree - 1], color=EXTRA, ms=13)
        return _(
            "Training J is {training:.3f} and held-out J is {held_out:,.3f}. "
            "With this λ, held-out J is least at degree {best}."
        ).format(
            training=training[degree - 1],
            held_out=held_out[degree - 1],
            best=DEGREES[np.argmin(held_out)],
        )

    return move
