"""Seeded arguments for trying a learner's function. Round numbers, so a case can go on paper.

Every argument changes from trial to trial, in size and in sign, so ignoring one cannot pass.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from linreg_helpers.language import _

Inputs = Callable[[np.random.Generator, int], dict[str, Any]]
SIZES = (3, 5, 8, 13, 6, 10)  # several, so that "m times too big" cannot be a coincidence
USUAL = ("x", "y", "X", "theta", "w", "b", "sigma", "rate")


def arguments(*names: str, **special: Callable[[np.random.Generator, int], Any]) -> Inputs:
    """Makes the named arguments, in order, for m points. `special` says how others are made."""
    if unknown := [name for name in names if name not in (*USUAL, *special)]:
        message = _(
            "I can make up values for {usual}, but not for {name}. List some arguments to try, as "
            "in Code(right, [(1, 2), (3, 5)])."
        )
        raise ValueError(message.format(usual=", ".join(USUAL), name=unknown[0]))

    def make(rng: np.random.Generator, m: int) -> dict[str, Any]:
        gentle = m == SIZES[0]  # the first trial is the one that is usually shown
        x = np.arange(1.0, 2 * m + 1)[rng.choice(2 * m, m, replace=False)]
        x = np.sort(x) if gentle else x - m // 2 - 2
        more = rng.integers(-4, 5, (m, (m + 1) % 3 * (not gentle)))
        X = np.column_stack([np.ones(m), x / (1 if gentle else 2), more])
        usual = {
            "x": x,
            "y": x + rng.integers(-3, 6, m),
            "X": X,
            "theta": rng.integers(2, 5, X.shape[1])
            * (1.0 if gentle else -0.5) ** np.arange(X.shape[1]),
            "w": 2.0 if gentle else (m - 7.5) / 2,
            "b": -3.0 if gentle else 9.0 - m,
            "sigma": 2.0 if gentle else m / 2 + 1,
            "rate": m / 100 - 0.02,
        }
        return {name: special[name](rng, m) if name in special else usual[name] for name in names}

    return make
