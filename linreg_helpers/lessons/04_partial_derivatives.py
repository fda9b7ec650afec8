"""Lesson 4: Partial derivatives."""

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
    lists,
    number,
    points,
)
from linreg_helpers.checks.questions import Question, tidy
from linreg_helpers.checks.trials import arguments
from linreg_helpers.drawing import marks
from linreg_helpers.drawing.bowl import Bowl, SideView
from linreg_helpers.drawing.colours import EXTRA, FIT, INK, RESIDUAL
from linreg_helpers.drawing.lab import Lab, Panel, View, sets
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
from linreg_helpers.lessons.working import other_slope, residual_lines


def _gradient(x: Any, y: Any, w: float, b: float) -> np.ndarray:
    residuals = y - w * x - b
    return -2 * np.array([np.mean(x * residuals), np.mean(residuals)])


def bowl() -> Lab:
    """Turn the bowl of E in three dimensions, and see the two cuts through one spot on it."""
    ground, rim = Bowl.of(THREE_X, THREE_Y), 11 / 3
    view = SideView(ground, w=(-1.1, 4.1), b=(-4.9, 6.2), rim=rim, height=_("loss E"))
    side = view.panel(_("E is the height of the ground"), 480)
    above = three_point_map(_("The same bowl from above"), 320)
    ws, bs = np.linspace(*view.w, 161), np.linspace(*view.b, 161)

    def move(w: float, b: float, turn: float, tilt: float) -> View:
        on_side = view.marks(turn, tilt)
        for cut, colour in [((ws, b), EXTRA), ((w, bs), RESIDUAL)]:
            across, up = view.on_it(*cut, turn, tilt)
            inside = ground.loss(*cut) <= rim
            on_side.append(marks.line(across[inside], up[inside], colour, 3.5))
        loss = three_point_error(w, b)
        if loss <= 3 * rim:
            on_side.append(marks.dots(*view.on_it(w, b, turn, tilt), FIT, 13))
            sentence = _("At w = {w} and b = {b}, the height is E = {loss}.")
        else:
            sentence = _("At w = {w} and b = {b}, the height is E = {loss}: above the bowl's rim.")
        return View(
            [on_side, _cuts(w, b)], sentence.format(w=short(w), b=short(b), loss=short(loss))
        )

    description = _(
        "Left: the loss as a long, narrow bowl, with one U-shaped cut along w and one along b. "
        "Right: the same bowl from above, where the two cuts are straight lines that cross."
    )
    hint = _("Drag the bowl to turn it. Drag the spot on the map to move the cuts.")
    return Lab(line_sliders() | view.controls(25), [side, above], move, description, hint)


def slices() -> Lab:
    """Cut the bowl of E along w and along b. Each cut's slope is a partial derivative."""
    above = three_point_map(_("Two cuts through the bowl"), 268)
    ws, bs = np.linspace(*above.xlim, 50), np.linspace(*above.ylim, 50)
    along_w, along_b = (
        Panel(title, label, _("loss E"), limits, (-3, 40), 266, grab=sets(x=name))
        for title, label, limits, name in [
            (_("Hold b: the slope is ∂E/∂w"), _("slope w"), above.xlim, "w"),
            (_("Hold w: the slope is ∂E/∂b"), _("intercept b"), above.ylim, "b"),
        ]
    )

    def move(w: float, b: float) -> View:
        residuals, loss = THREE_Y - w * THREE_X - b, three_point_error(w, b)
        by_w, by_b = round(-2 * residuals @ THREE_X, 9), round(-2 * residuals.sum(), 9)
        on_w = [
            marks.line(ws, three_point_error(ws, b), EXTRA),
            along_w.straight(by_w, loss - by_w * w, INK, size=2, dashed=True, label=_("tangent")),
            along_w.dot(w, loss),
        ]
        on_b = [
            marks.line(bs, three_point_error(w, bs), RESIDUAL),
            along_b.straight(by_b, loss - by_b * b, INK, size=2, dashed=True),
            along_b.dot(b, loss),
        ]
        w_advice = {-1: _("Downhill: raise w."), 0: _("Level along w."), 1: _("Downhill: lower w.")}
        b_advice = {-1: _("Downhill: raise b."), 0: _("Level along b."), 1: _("Downhill: lower b.")}
        sentence = _("∂E/∂w = {w}. {w_advice} ∂E/∂b = {b}. {b_advice}").format(
            w=short(by_w),
            b=short(by_b),
            w_advice=w_advice[np.sign(by_w)],
            b_advice=b_advice[np.sign(by_b)],
        )
        if by_w == by_b == 0:
            sentence = _("∂E/∂w = 0 and ∂E/∂b = 0. Level in both directions: this is the bottom.")
        return View([_cuts(w, b), on_w, on_b], sentence)

    description = _(
        "Left: rings of equal E, crossed by one cut along w and one along b. Middle and right: E "
        "along each cut is a parabola, with its tangent drawn at the chosen w and b."
    )
    hint = _("Drag the spot on the map, or a dot along its cut.")
    return Lab(line_sliders(), [above, along_w, along_b], move, description, hint)


def _cuts(w: float, b: float) -> list[Mark]:
    return [
        marks.line([-1, 4], b, EXTRA, label=_("cut along w")),
        marks.line(w, [-3, 4], RESIDUAL, label=_("cut along b")),
        *marks.handle(w, b),
    ]


LABS = [bowl, slices]


def downhill(name: str, slope: int) -> Question:
    words = {"name": name, "slope": slope}
    if slope < 0:
        right = _("The slope is negative, so E falls as {name} rises.")
        uphill = _("That is uphill. A negative slope means that E falls as {name} rises.")
    else:
        right = _("The slope is positive, so E falls as {name} falls.")
        uphill = _("That is uphill. A positive slope means that E rises as {name} rises.")
    steep = _("{slope} is how steep the ground is here. It does not say where the bottom is.")
    replies = {
        _("Raise `{name}` a little."): right if slope < 0 else uphill,
        _("Lower `{name}` a little."): uphill if slope < 0 else right,
        _("Set `{name}` to {slope}."): steep,
    }
    text = _("For some line, `diff(E, {name}) = {slope}`. To make `E` smaller, what should you do?")
    filled = {option.format(**words): said.format(**words) for option, said in replies.items()}
    return choice(text.format(**words), int(slope > 0), filled)


def partial(k: int, c: int, moving: str) -> Question:
    still = "b" if moving == "w" else "w"
    own, other = (k, c) if moving == "w" else (c, k)
    terms = [f"{k}*w^2", "3*w*b", f"{c}*b^2"]
    slopes = [f"{own}*2*{moving}", f"3*{still}", "0"][:: 1 if moving == "w" else -1]
    right = f"{2 * own}*{moving} + 3*{still}"
    return formula(
        _(
            "Find this partial derivative. Only `{moving}` moves, and `{still}` is held still."
        ).format(moving=moving, still=still),
        _("Carry on until no diff is left."),
        {
            _("A term that does not move has no slope."): f"{right} + {2 * other}*{still}",
            _("The middle term holds both letters, so it moves too."): f"{2 * own}*{moving}",
            _(
                "The letter that is held still is a fixed number. It stays as a factor."
            ): f"{2 * own}*{moving} + 3",
        },
        [
            (f"diff({added(terms)}, {moving})", ""),
            (
                f"= {added(terms, 'diff({}, ' + moving + ')')}",
                _("the slope of a sum is the sum of the slopes"),
            ),
            (f"= {added(slopes)}", _("u² has slope 2u; a term that does not move has none")),
            (f"= {right}", _("tidy up")),
        ],
    )


def chain_rule(y: int, x: int, sign: str) -> Question:
    inside, slope = f"{y} {sign} {x}*w", int(f"{sign}{x}")
    return formula(
        _("Use the chain rule to find this slope."),
        _("Carry on until no diff is left."),
        {
            working.outside_alone(): f"2*({inside})",
            slips.lost_two(): f"{slope}*({inside})",
            _("The slope of u² is 2u, so the whole bracket stays."): f"{2 * slope}",
        },
        [
            (f"diff(({inside})^2, w)", ""),
            (f"= 2*({inside})*diff({inside}, w)", _("chain rule: outside, times inside")),
            (f"= 2*({inside})*{slope}", _("when w goes up by 1, the inside changes by this much")),
            (f"= {2 * slope}*({inside})", _("multiply the two numbers")),
        ],
    )


def one_point_slope(x: int, y: int, w: int, b: int, moving: str) -> Question:
    r, inside = y - w * x - b, -x if moving == "w" else -1
    text = _(
        "Take the point {point} and the line `w = {w}`, `b = {b}`. What is the slope of that "
        "point's squared residual as `{moving}` moves?"
    )
    return number(
        text.format(point=(x, y), w=w, b=b, moving=moving),
        2 * r * inside,
        {
            **other_slope(moving, -2 * r * x, -2 * r),
            slips.lost_two(): r * inside,
            _("That is the squared residual. We want its slope."): r**2,
        },
        [
            (f"r = {y} - ({w}*{x} + {b}) = {r}", _("measured minus predicted")),
            (f"2*r = 2*{r} = {2 * r}", _("the outside: the slope of r²")),
            (f"diff(r, w) = -x = {inside}", _("the inside: raising w by 1 lowers r by x"))
            if moving == "w"
            else ("diff(r, b) = -1", _("the inside: raising b by 1 lowers r by 1")),
            (f"{2 * r}*{inside} = {2 * r * inside}", _("chain rule: outside, times inside")),
        ],
    )


def gradient_by_hand(
    x: tuple[int, ...], y: tuple[int, ...], w: int, b: int, moving: str
) -> Question:
    r, lines = residual_lines(x, y, w, b)
    tilt, lift = -2 * int(np.dot(x, r)), -2 * sum(r)
    right = tilt if moving == "w" else lift
    rule, terms = ("x[i]*r[i]", dotted(x, r)) if moving == "w" else ("r[i]", added(r))
    text = _("Find `{loss}` for the line `w = {w}`, `b = {b}` on the points {points}.")
    return number(
        text.format(loss=f"diff(E, {moving})", w=w, b=b, points=points(x, y)),
        right,
        {
            **other_slope(moving, tilt, lift),
            slips.lost_two(): right / 2,
            slips.mean_for_sum(): right / 3,
        },
        [
            *lines,
            (f"diff(E, {moving}) = -2*sum({rule})", _("the formula")),
            (f"= -2*({terms})", _("write out one term for each point")),
            (f"= -2*{right // -2} = {right}", _("add, then multiply")),
        ],
    )


def slope_of_loss(k: int, power: int, rest: str) -> Question:
    """The model is w times kx or a power of x, and `rest` takes away its intercept."""
    column = tidy(f"{k}*x[i]^{power}")
    r = f"y[i] - {k}*w*x[i]^{power}{rest}"
    missing = _("The inside's slope is missing. When w goes up by 1, the residual changes by −{}.")
    shown = column.replace("[i]", "ᵢ").replace("*", "").replace("^2", "²").replace("^3", "³")
    right = f"-{2 * k}*sum(x[i]^{power}*({r}))"
    return formula(
        _("The bracket holds the loss `E` of some model. Find its slope as `w` moves."),
        _("Carry on until no diff is left."),
        {
            slips.missing_x() if column == "x[i]" else missing.format(shown): f"-2*sum({r})",
            working.outside_alone(): f"2*sum({r})",
            slips.lost_two(): f"-{k}*sum(x[i]^{power}*({r}))",
            slips.mean_for_sum(): f"{right}/m",
            _(
                "xᵢ cannot move out of the sum: it is different in every term."
            ): f"-{2 * k}*x[i]^{power}*sum({r})",
            _(
                "That is one point's slope. Add it up over all the points."
            ): f"-{2 * k}*x[i]^{power}*({r})",
            _("Here w multiplies {column}, so the inside's slope is −{column}.").format(
                column=shown
            ): f"-2*sum(x[i]*({r}))",
            _(
                "You moved x. The data stay still, and only w moves."
            ): f"-{2 * k * power}*sum(w*x[i]^{power - 1}*({r}))" * (power > 1),
        },
        [
            (f"diff(sum(({r})^2), w)", ""),
            (f"= sum(diff(({r})^2, w))", _("the slope of a sum is the sum of the slopes")),
            (f"= sum(2*({r})*diff({r}, w))", _("chain rule: outside, times inside")),
            (
                f"= sum(2*({r})*(-{column}))",
                _("when w goes up by 1, the inside changes by this much"),
            ),
            (f"= {right}", _("the numbers are shared and move out; xᵢ is not")),
        ],
        where=(tidy(f"r[i] = {r}"), "E = sum(r[i]^2)"),
    )


def nudging(w: int, h: float, low: int, slope: int) -> Question:
    below, above = low, low + 2 * h * slope
    text = _(
        "You test a gradient by nudging. At `w = {left}` the loss is {below}, and at `w = {right}` "
        "it is {above}. What slope does that give for the loss at `w = {w}`?"
    )
    return number(
        text.format(left=w - h, below=below, right=w + h, above=above, w=w),
        slope,
        {
            _("That is the rise. Divide it by the run."): above - below,
            _("We nudged both down and up, so the run is two nudges long."): 2 * slope,
        },
        [
            (f"{above} - {below} = {above - below}", _("the rise: new height minus old")),
            (f"{w + h} - {w - h} = {2 * h}", _("the run")),
            (f"({above - below})/{2 * h} = {slope}", _("divide by the run")),
        ],
    )


def lifting_moves(wrong: int, k: int, c: int) -> list[Move]:
    r = f"y[i] - {k}*x[i] - {c}*b"
    two = "" if wrong == 1 else "2*"
    inside = c if wrong == 2 else -c
    front = f"{2 * inside if two else inside}*" + "m*" * (wrong == 3)
    minus = _("b is taken away in the bracket, so the inside's slope is negative.")
    return [
        (f"sum(diff(({r})^2, b))", "", ""),
        (
            f"= sum({two}({r})*diff({r}, b))",
            _("chain rule: outside, times inside"),
            _("The outside has lost its 2: the slope of u² is 2u."),
        ),
        (f"= sum({two}({r})*{inside})", _("find the inside's slope"), minus),
        (f"= {front}sum({r})", _("a shared factor moves out"), working.factor_m_times()),
    ]


def families() -> dict[str, Family]:
    line = {"w": [1, 2, 3], "b": range(-2, 3), "moving": "wb"}
    slopes = [slope for slope in range(-24, 25) if slope]
    return {
        "downhill": family(_("Which way is downhill"), downhill, name="wb", slope=slopes),
        "partial-derivative": family(
            _("One letter at a time"), partial, k=[2, 4, 5, 7], c=[2, 4, 6], moving="wb"
        ),
        "chain-rule": family(
            _("The chain rule"), chain_rule, y=[5, 7, 8, 9], x=[2, 3, 4, 6], sign="+-"
        ),
        "one-point-slope": family(
            _("One point's slope"), one_point_slope, x=range(2, 6), y=range(1, 13), **line
        ),
        "gradient-by-hand": family(
            _("The gradient by hand"),
            gradient_by_hand,
            x=[(1, 2, 3), (0, 1, 2), (1, 2, 4)],
            y=lists(range(1, 8), 3),
            **line,
        ),
        **line_families(
            "lifting", _("The slope of a sum"), lifting_moves, k=[2, 3, 5], c=[3, 4, 6]
        ),
        "derive-tilt": family(
            _("The slope of a new loss"),
            slope_of_loss,
            k=[1, 2, 3, 5],
            power=[1, 2, 3],
            rest=[" - b", " - 4"],
        ),
        "test-by-nudging": family(
            _("Testing by nudging"),
            nudging,
            w=range(1, 5),
            h=[0.1, 0.01],
            low=range(6, 20),
            slope=slopes,
        ),
    }


def exercises() -> dict[str, Any]:
    line = ("x", "y", "w", "b")
    return {
        "downhill": downhill("b", -10).exercise,
        "one-point-slope": one_point_slope(4, 7, 1, 0, "w").exercise,
        "derive-tilt": slope_of_loss(1, 1, " - b").exercise,
        "gradient-of-j": Code(
            _gradient,
            arguments(*line),
            {
                lambda x, y, w, b: _gradient(x, y, w, b)[[1, 1]]: slips.missing_x(),
                lambda x, y, w, b: _gradient(x, y, w, b)[::-1]: _(
                    "The two are swapped. Return the one for w first."
                ),
            },
        ),
        "curved-model": slope_of_loss(1, 2, "").exercise,
    }
