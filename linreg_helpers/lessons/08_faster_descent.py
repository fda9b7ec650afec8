"""Lesson 8: Faster descent."""

from typing import Any

import numpy as np

from linreg_helpers.checks.coded import Code
from linreg_helpers.checks.formulas import Algebra
from linreg_helpers.checks.plain import Choice, Number
from linreg_helpers.checks.trials import arguments
from linreg_helpers.language import _


def _table(rng: np.random.Generator, m: int) -> np.ndarray:
    """From two to four columns, each on its own scale."""
    columns = 2 + m % 3
    return (rng.permutation(m * columns).reshape(m, columns) - m) * 10.0 ** np.arange(columns)


def exercises() -> dict[str, Any]:
    return {
        "multiplier": Number(
            -0.5,
            {
                1.5: _("That is ηλ, the share that a step removes. Subtract it from 1."),
                2.5: _("The step goes downhill, so ηλ is subtracted."),
                4.5: _("Multiply η by λ first, and subtract afterwards."),
            },
        ),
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
