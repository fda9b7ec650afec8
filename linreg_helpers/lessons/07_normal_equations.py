"""Lesson 7: The normal equations."""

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
    line_families,
    lists,
    number,
    points,
)
from linreg_helpers.checks.formulas import Algebra
from linreg_helpers.checks.plain import Choice
from linreg_helpers.checks.questions import Question
from linreg_helpers.checks.trials import arguments
from linreg_helpers.drawing import marks
from linreg_helpers.drawing.colours import FIT, TRUTH
from linreg_helpers.drawing.controls import slider
from linreg_helpers.drawing.lab import Lab, Panel, View
from linreg_helpers.fit.wording import fixed
from linreg_helpers.language import _
from linreg_helpers.lessons import working
from linreg_helpers.lessons.working import residual_lines


def collinearity() -> Lab:
    """Make two columns alike, and watch their slopes become hard to tell apart."""
    rng = np.random.default_rng(0)
    drawn, noise = rng.normal(size=(50, 2)), rng.normal(size=(50, 200))
    # Two columns with mean 0, spread 1 and no correlation at all, so that the slider is exact.
    x1, other = np.linalg.qr(drawn - drawn.mean(axis=0)).Q.T * np.sqrt(50)
    names, limits = (_("first column"), _("second column")), (-3.2, 3.2)
    columns = Panel(_("As the columns grow alike…"), *names, limits, limits, 400)
    title = _("…what happens to their slopes?")
    slopes = Panel(title, _("slope w₁"), _("slope w₂"), (-1, 5), (-2, 4), 400)
    slopes.fixed.append(slopes.straight(-1, 3, TRUTH, size=1.5, dashed=True, label="w₁ + w₂ = 3"))

    def move(correlation: float) -> View:
        x2 = correlation * x1 + np.sqrt(1 - correlation**2) * other
        X, every_y = np.c_[x1, x2], (2 * x1 + x2)[:, None] + noise
        w1, w2 = np.linalg.solve(X.T @ X, X.T @ every_y)  # the normal equations, for every y
        on_slopes = [
            marks.cloud(w1, w2, FIT, label=_("one fit for each redraw of the noise")),
            marks.star(2, 1, TRUTH, label=_("truth")),
        ]
        sentence = _(
            "From fit to fit, w₁ has a spread of {one}, and w₁ + w₂ has a spread of {both}."
        )
        return View(
            [[marks.dots(x1, x2, size=8, alpha=0.7)], on_slopes],
            sentence.format(one=fixed(w1.std(ddof=1)), both=fixed((w1 + w2).std(ddof=1))),
        )

    controls = {"correlation": slider(_("correlation of the columns"), 0, 0, 0.99, 0.01)}
    description = _(
        "Left: two columns plotted against each other. Right: their two slopes, fitted on 200 "
        "redraws of the noise. The cloud stretches along a line as the columns grow alike."
    )
    return Lab(controls, [columns, slopes], move, description)


LABS = [collinearity]


def dot_product(row: tuple[int, ...], column: tuple[int, ...]) -> Question:
    products = [u * v for u, v in zip(row, column, strict=True)]
    return number(
        _("What is the dot product of the row {row} with the column {column}?").format(
            row=row, column=column
        ),
        sum(products),
        {
            _("You multiplied the two totals. Multiply in pairs first, then add."): sum(row)
            * sum(column),
            _("A minus sign has been lost. A plus times a minus is negative."): sum(
                map(abs, products)
            ),
        },
        [
            (dotted(row, column), _("multiply in pairs")),
            (f"= {added(products)} = {sum(products)}", _("add")),
        ],
    )


def shape(m: int, inputs: int, product: int) -> Question:
    n = inputs + 1
    name, left, right = [
        ("X^T*X", (n, m), (m, n)),
        ("X^T*y", (n, m), (m, 1)),
        ("X*theta", (m, n), (n, 1)),
        ("X*X^T", (m, n), (n, m)),
    ][product]
    why = _(
        "This is {} × {} times {} × {}. The two outer numbers give the product's shape."
    ).format(*left, *right)
    options = [f"{n} × {n}", f"{n} × 1", f"{m} × 1", f"{m} × {m}"]
    text = _(
        "`X` has {m} rows and {n} columns. `y` and `theta` are single columns. What is the shape "
        "of `{name}`?"
    )
    return choice(text.format(m=m, n=n, name=name), product, dict.fromkeys(options, why))


def gradient_entry(x: tuple[int, ...], y: tuple[int, ...], w: int, b: int) -> Question:
    r, lines = residual_lines(x, y, w, b)
    right = int(np.dot(x, r))
    text = _(
        "The points are {points}. `X` has a column of ones and then the `x` values, and `theta` "
        "holds `b = {b}` and `w = {w}`. What is the second entry of `X^T*(y - X*theta)`?"
    )
    return number(
        text.format(points=points(x, y), w=w, b=b),
        right,
        {
            _("That is the first entry, from the column of ones. Use the column of x."): sum(r),
            _("That dots the column with y. Subtract the predictions first."): int(np.dot(x, y)),
        },
        [
            *lines,
            ("", _("Those make `y - X*theta`. The second row of `X^T` holds the `x` values.")),
            (f"{dotted(x, r)} = {right}", _("multiply in pairs, and add")),
        ],
    )


def normal_moves(wrong: int, k: int) -> list[Move]:
    first = "X^T*X*theta"
    second = f"{'+' if wrong == 2 else '-'} {k}*X^T*y"
    factor = "2*" * (wrong == 1)
    inside = f"{factor}X*theta - {k}*y"
    moved = f"{'-' * (wrong in (2, 3))}{k}*X^T*y"
    return [
        (f"(2/m)*X^T*(X*theta - {k}*y) = 0", "", ""),
        (
            f"X^T*({inside}) = 0",
            _("multiply both sides by m/2"),
            _("The 2 cancels. It does not move into the bracket."),
        ),
        (f"{factor}{first} {second} = 0", _("multiply out the bracket"), working.lost_minus()),
        (
            f"{factor}{first} = {moved}",
            _("take the term with y to the other side"),
            working.crossing_sides(),
        ),
    ]


def families() -> dict[str, Family]:
    return {
        "dot-product": family(
            _("A dot product"),
            dot_product,
            row=lists(range(1, 6), 3),
            column=lists(range(-3, 5), 3),
        ),
        "product-shape": family(
            _("The shape of a product"),
            shape,
            m=[20, 50, 100, 342],
            inputs=range(1, 6),
            product=range(4),
        ),
        "columns-and-residuals": family(
            _("A column dotted with the residuals"),
            gradient_entry,
            x=[(1, 2, 3), (0, 1, 2), (1, 2, 4)],
            y=lists(range(1, 8), 3),
            w=[1, 2],
            b=range(-1, 3),
        ),
        **line_families("normal", _("The normal equations"), normal_moves, k=range(3, 9)),
    }


def exercises() -> dict[str, Any]:
    return {
        "dot-product": dot_product((1, 2, 3), (4, 0, -1)).exercise,
        "shapes": Choice(
            "b",
            {
                "a": _(
                    "That is the shape of XXᵀ, in the other order. Xᵀ comes first, "
                    "and it has 4 rows."
                ),
                "b": _("There is one row and one column for each coefficient."),
                "c": _(
                    "That is the shape of X. "
                    "A product has the rows of the left and the columns of the right."
                ),
            },
        ),
        "matrix-gradient": Code(
            lambda X, y, theta: 2 / len(y) * X.T @ (X @ theta - y),
            arguments("X", "y", "theta"),
            {
                lambda X, y, theta: 2 / len(y) * (X @ theta - y): _(
                    "Xᵀ is missing from the front. It is the chain rule's xᵢ, and the sum, in one."
                ),
                lambda X, y, theta: 2 / len(y) * X.T * (X @ theta - y): _(
                    "* multiplies entry by entry and does not add up. Use @ after X.T."
                ),
                lambda X, y, theta: (
                    2 / len(y) * X.T @ (X @ theta - y[:, None])
                ): slips.column_against_flat(),
            },
        ),
        "simpson": Choice(
            "b",
            {
                "a": _(
                    "That slope is negative only because it mixes species. "
                    "These birds are the same species."
                ),
                "b": _("Within a species, a deeper bill goes with a heavier bird."),
                "c": _(
                    "Both fits are right. They answer different questions, and one of them is ours."
                ),
            },
        ),
        "gradient-at-zero": Algebra(
            "-(2/m)*X^T*y",
            _("Carry on until no θ is left."),
            {"-2*X^T*y": slips.sum_for_mean(), "-(1/m)*X^T*y": slips.lost_two()},
            without=("diff", "theta"),
            where=("theta = 0*X^T*y",),  # a column of zeros
        ),
    }
