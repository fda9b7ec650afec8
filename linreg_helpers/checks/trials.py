"""Seeded arguments for trying a learner's function. Whole numbers, so a case can go on paper."""

from collections.abc import Callable
from typing import Any

import numpy as np

Inputs = Callable[[np.random.Generator, int], dict[str, Any]]


def arguments(*names: str, **special: Callable[[np.random.Generator, int], Any]) -> Inputs:
    """Makes the named arguments, in order, for m points. `special` overrides how one is made."""

    def make(rng: np.random.Generator, m: int) -> dict[str, Any]:
        x = np.sort(rng.choice(2 * m, m, replace=False)) + 1.0
        usual = {
            "x": x,
            "y": x + rng.integers(-3, 6, m),
            "X": np.column_stack([np.ones(m), x]),
            "theta": rng.integers(2, 5, 2) * 1.0,
            "w": float(rng.integers(2, 4)),
            "b": float(rng.integers(-4, -1)),
            "sigma": float(rng.integers(2, 6)),
            "rate": 0.01,
        }
        return {name: special[name](rng, m) if name in special else usual[name] for name in names}

    return make
