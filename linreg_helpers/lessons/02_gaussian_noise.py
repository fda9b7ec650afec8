"""Lesson 2: Gaussian noise."""

from typing import Any

import numpy as np

from linreg_helpers.checks import slips
from linreg_helpers.checks.coded import Code
from linreg_helpers.checks.families import (
    Family,
    Move,
    added,
    choice,
    family,
    line_families,
    listed,
    lists,
    number,
)
from linreg_helpers.checks.plain import Choice
from linreg_helpers.checks.questions import Question
from linreg_helpers.checks.trials import arguments
from linreg_helpers.datasets import synthetic_line
from linreg_helpers.drawing import marks
from linreg_helpers.drawing.colours import DATA, INK, RESIDUAL, TRUTH
from linreg_helpers.drawing.controls import slider
from linreg_helpers.drawing.lab import Lab, Panel, View
from linreg_helpers.fit.wording import fixed
from linreg_helpers.language import _
from linreg_helpers.lessons import working
from linreg_helpers.lessons.common import bell


def _bell(gap: Any, sigma: float) -> Any:
    return np.exp(-(gap**2) / (2 * sigma**2)) / (sigma * np.sqrt(2 * np.pi))


def bells() -> Lab:
    """Widen and narrow the bells that stand on the true line, until they suit the noise."""
    x, y = synthetic_line()
    noise, ends = y - (5 * x + 9), np.array([0, 3.1])
    plane = Panel(
        _("The same bell stands at every x"),
        "x",
        "y",
        xlim=(0, 3.1),
        ylim=(3, 30),
        width=480,
        fixed=[marks.cloud(x, y), marks.line(ends, 5 * ends + 9, TRUTH, label=_("true line"))],
        grab=lambda values, x, y: lambda x, y: {"sigma": abs(y - (5 * x + 9)) / 2},
    )
    heights, edges = np.histogram(noise, np.arange(-4, 4.1, 0.5), density=True)
    pile = Panel(
        _("A good σ hugs the noise"),
        _("noise ε"),
        _("density"),
        xlim=(-6.5, 6.5),
        ylim=(0, 1.05),
        width=320,
        fixed=[marks.boxes(edges[:-1], edges[1:], 0, heights, DATA, alpha=0.45)],
    )

    def move(sigma: float) -> View:
        offsets = np.linspace(-3.5, 3.5, 57) * sigma
        density, outside = bell(offsets, sigma), abs(noise) > 2 * sigma
        corners, places = ends[[0, 1, 1, 0]], np.array([[0.4], [1.3], [2.2]])
        band = 5 * corners + 9 + 2 * sigma * np.array([-1, -1, 1, 1])
        on_plane = [
            marks.area(corners, band, TRUTH, 0.13, label=_("±2σ band")),
            marks.area(places + 0.8 * density, 5 * places + 9 + offsets, RESIDUAL, 0.5),
            marks.dots(x[outside], y[outside], INK, 10, shape="D", label=_("outside the band")),
            *marks.handle(0.1, 9.5 + 2 * sigma, TRUTH),
        ]
        on_pile = [marks.line(offsets, density, RESIDUAL, 3.5, label=_("bell of spread σ"))]
        sentence = _("The band holds {count} of the 100 points. The bell's peak density is {peak}.")
        return View(
            [on_plane, on_pile], sentence.format(count=sum(~outside), peak=fixed(density.max()))
        )

    description = _(
        "Left: 100 points round the true line, with three bells standing on it and a band two σ "
        "either side. Right: a histogram of the noise under the same bell."
    )
    controls = {"sigma": slider(_("spread σ"), 2, 0.2, 3, 0.1)}
    return Lab(controls, [plane, pile], move, description, _("Drag the edge of the green band."))


LABS = [bells]


def noise_or_residual(
    true: tuple[int, int], ours: tuple[int, int], x: int, noise: float, ask_noise: bool
) -> Question:
    y = true[0] * x + true[1] + noise
    (w, b), other = (true, ours) if ask_noise else (ours, true)
    text = _("The true line is `{true}`, and our line is `{ours}`. We record the point {point}.")
    text = text.format(true="{}*x + {}".format(*true), ours="{}*x + {}".format(*ours), point=(x, y))
    if ask_noise:
        text += " " + _("What is its noise?")
        swapped = _("That is the residual: the gap from our line. Noise uses the true line.")
        height = _("That is the true line's height. Subtract it from the measured value.")
    else:
        text += " " + _("What is its residual?")
        swapped = _("That is the noise: the gap from the true line. A residual uses our line.")
        height = _("That is our prediction. Subtract it from the measured value.")
    return number(
        text,
        y - w * x - b,
        {swapped: y - other[0] * x - other[1], height: w * x + b},
        [
            ("", _("Noise is the gap from the true line. A residual is the gap from ours.")),
            (f"{w}*{x} + {b} = {w * x + b}", _("the height of the line that we need")),
            (f"{y} - {w * x + b} = {y - w * x - b}", _("the measured value minus that height")),
        ],
    )


def variance(noise: tuple[int, ...]) -> Question:
    total = sum(v**2 for v in noise)
    return number(
        _("Some noise is centred on zero. Its values are {noise}. What is its variance?").format(
            noise=listed(noise)
        ),
        total / 4,
        {
            slips.sum_for_mean(): total,
            _("That is the spread. The variance is its square."): (total / 4) ** 0.5,
            working.size_for_square(): sum(map(abs, noise)) / 4,
        },
        [
            (f"{added(noise, '{}^2')}", _("square each distance from the centre")),
            (f"= {added(v**2 for v in noise)} = {total}", _("add")),
            (f"{total}/4 = {total / 4}", _("the variance is the mean of the squares")),
        ],
        fair=sum(noise) == 0,
    )


def band(w: int, b: int, x: int, sigma: int) -> Question:
    centre = w * x + b
    text = _(
        "The true line is `{w}*x + {b}`, and the noise is Gaussian with `sigma = {sigma}`. About "
        "95% of points fall in a band that is centred on the line. At `x = {x}`, what is `y` on "
        "the band's top edge? Use a whole number of spreads."
    )
    return number(
        text.format(w=w, b=b, sigma=sigma, x=x),
        centre + 2 * sigma,
        {
            _("One spread each side holds about 68%. For 95%, go two."): centre + sigma,
            _("That is the bottom edge. Go up from the line."): centre - 2 * sigma,
            _("That is how far the edge is from the line. Add the line's height."): 2 * sigma,
        },
        [
            (f"{w}*{x} + {b} = {centre}", _("the bell is centred on the line")),
            (f"{centre} + 2*{sigma} = {centre + 2 * sigma}", _("about 95% lie within two spreads")),
        ],
    )


def density(w: int, b: int, x: int, spreads: int, sigma: float) -> Question:
    centre, gap, table = w * x + b, spreads * sigma, [0.399, 0.242, 0.054]
    height = table[abs(spreads)]
    text = _(
        "With `sigma = 1`, the bell's height is 0.399 at its centre, 0.242 one spread away, and "
        "0.054 two spreads away. Now take `sigma = {sigma}` and the line `{w}*x + {b}`. What is "
        "the density of the point {point}?"
    )
    return number(
        text.format(sigma=sigma, w=w, b=b, point=(x, centre + gap)),
        height / sigma,
        {
            _("That is for σ = 1. The area must stay 1, so divide the height by σ."): height,
            _("A wider bell is lower, and a narrower one taller. Divide by σ."): height * sigma,
            _("The height is divided by σ, and not by its square."): height / sigma**2,
            _("That is the peak. This point is not on the line."): 0.399 / sigma if gap else None,
        },
        [
            (f"{w}*{x} + {b} = {centre}", _("the bell is centred on the line")),
            (f"{centre + gap} - {centre} = {gap}", _("the noise that would reach this point")),
            (f"({gap})/{sigma} = {spreads}", _("count it in spreads; up and down are alike")),
            (f"{height}/{sigma} = {height / sigma}", _("take that height, and divide it by σ")),
        ],
    )


def strip_area(centre: float, width: float, sigma: float) -> Question:
    height, low, high = round(float(bell(centre, sigma)), 3), centre - width / 2, centre + width / 2
    text = _(
        "With `sigma = {sigma}`, the density at `epsilon = {centre}` is {height}. Use a rectangle "
        "to estimate the probability that the noise falls between {low} and {high}."
    )
    half = _("The range reaches {half} on each side, so it is {width} wide.")
    divided = _("That is a percentage, or a division by the width. A probability is at most 1.")
    return number(
        text.format(sigma=sigma, centre=centre, height=height, low=low, high=high),
        height * width,
        {
            _("That is the density. Multiply it by the width of the range."): height,
            half.format(half=width / 2, width=width): height * width / 2,
            divided: 100 * height * width,
        },
        [
            (f"{high} - {low} = {width}", _("the width of the range")),
            (f"{height}*{width} = {height * width}", _("probability is height times width")),
        ],
        fair=abs(centre) <= 2 * sigma,
        tolerance=0.02,
    )


def broken_assumption(story: int, turn: int) -> Question:
    stories = [
        _("The points lie below the line at both ends, and above it in the middle."),
        _("Cheap houses miss the line by a little. Expensive ones miss it by a lot, up or down."),
        _("You take a reading every minute. When one is above the line, the next usually is too."),
        _("The misses are alike at every x. Most are tiny, but one in twenty is enormous."),
        _("The true link is a U-shaped curve, but you fit a straight line."),
        _("Half of the birds were weighed on good scales, and half on very shaky ones."),
        _("Birds from one nest are all heavier than the line says, or all lighter."),
        _("Each push is exactly +1 or exactly −1, on the toss of a fair coin."),
    ]
    meanings = [
        (_("Mean zero"), _("Mean zero says that the line runs through the middle at every x.")),
        (_("Equal spread"), _("Equal spread says that one σ serves every point.")),
        (
            _("Independence"),
            _("Independence says that one point's push tells you nothing about another's."),
        ),
        (
            _("The Gaussian shape"),
            _("The Gaussian shape says that the histogram of the pushes is the bell."),
        ),
    ]
    fails, holds = _("That is what fails here."), _("The story is not mainly about that.")
    replies = {
        meanings[k][0]: f"{meanings[k][1]} {fails if k == story % 4 else holds}"
        for k in ((place + turn) % 4 for place in range(4))
    }
    text = f"{stories[story]} " + _(
        "Which assumption about the noise does this break most directly?"
    )
    return choice(text, (story - turn) % 4, replies)


def story_moves(wrong: int, w: int, c: int) -> list[Move]:
    b = c if wrong == 1 else w * c
    line, sign = f"{w}*x[i] - {b}", "+" if wrong == 2 else "-"
    opened = {2: f"+ {line}", 3: f"- {line}"}.get(wrong, f"- {w}*x[i] + {b}")
    flip = _("The second sign has not flipped. The minus acts on every term in the bracket.")
    return [
        (f"y[i] = {w}*(x[i] - {c}) + epsilon[i]", "", ""),
        (f"y[i] = {line} + epsilon[i]", _("multiply out the bracket"), working.half_a_bracket()),
        (
            f"y[i] {sign} ({line}) = epsilon[i]",
            _("subtract the line from both sides"),
            working.crossing_sides(),
        ),
        (f"y[i] {opened} = epsilon[i]", _("remove the bracket"), flip),
    ]


def families() -> dict[str, Family]:
    lines, place = (
        [(w, b) for w in range(2, 6) for b in range(6, 11)],
        {"w": [2, 3, 5], "b": range(1, 10), "x": [1, 2, 3]},
    )
    return {
        "noise-or-residual": family(
            _("Noise or residual"),
            noise_or_residual,
            true=lines,
            ours=lines,
            x=[1, 2, 3],
            noise=[-1.5, -0.5, 0.5, 1.5],
            ask_noise=[False, True],
        ),
        "variance-by-hand": family(
            _("Spread and variance"), variance, noise=lists([-5, -3, -2, -1, 1, 2, 4, 6], 4)
        ),
        "two-spreads": family(_("The band that holds 95%"), band, sigma=[2, 3, 4, 5], **place),
        "density-by-hand": family(
            _("The density of a point"),
            density,
            spreads=range(-2, 3),
            sigma=[0.1, 0.5, 2, 10],
            **place,
        ),
        "strip-area": family(
            _("Probability is area"),
            strip_area,
            centre=[-2, -1, -0.5, 0.5, 1, 2],
            width=[0.02, 0.04, 0.1, 0.2],
            sigma=[0.5, 1, 2],
        ),
        "broken-assumption": family(
            _("The four assumptions"), broken_assumption, story=range(8), turn=range(4)
        ),
        **line_families(
            "story", _("From the story to the noise"), story_moves, w=[2, 3, 5], c=[3, 4, 7]
        ),
    }


def exercises() -> dict[str, Any]:
    return {
        "noise-or-residual": noise_or_residual((5, 9), (4, 10), 2, 0.5, ask_noise=False).exercise,
        "tall-bell": Choice(
            "c",
            {
                "a": _(
                    "A narrower bell of the same height would have less area, "
                    "and the area must be 1."
                ),
                "b": _(
                    "The height is not a probability. Only the area is, so the height can pass 1."
                ),
                "c": _("A tenth of the width needs ten times the height, to keep the area at 1."),
            },
        ),
        "strip-area": strip_area(1, 0.1, 1).exercise,
        "point-density": Code(
            lambda x, y, w, b, sigma: _bell(y - w * x - b, sigma),
            arguments("x", "y", "w", "b", "sigma"),
            {
                lambda x, y, w, b, sigma: _bell(y, sigma): _(
                    "That bell is centred on zero. Give it the gap between y and the line."
                ),
                lambda x, y, w, b, sigma: _bell(w * x + b, sigma): _(
                    "That is the bell at the prediction. Give it y minus the prediction."
                ),
                lambda x, y, w, b, sigma: _bell(y - w * x + b, sigma): _(
                    "b has the wrong sign. Subtract the whole prediction: y - (w * x + b)."
                ),
            },
            tolerance=4e-4,  # allows 3.14 for π
        ),
        "which-assumption": Choice(
            "b",
            {
                "a": _(
                    "The rich miss both above and below, "
                    "so the line can still run through the middle."
                ),
                "b": _("The spread grows with income. You will see this in real data in lesson 9."),
                "c": _(
                    "Nothing here says that one household's gap depends on another's. "
                    "Look at their sizes."
                ),
            },
        ),
    }
