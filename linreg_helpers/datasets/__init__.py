"""The data sets that the lessons use. Their sources and licences are in README.md."""

from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    import pandas as pd

FILES = Path(__file__).parent
FIELD_NOTES = FILES / "field_notes.csv"  # penguins again, with their gaps, dates and categories


def synthetic_line() -> tuple[np.ndarray, np.ndarray]:
    """x and y for 100 points with a known truth: y = 5x + 9 + Gaussian noise of spread 1."""
    rng = np.random.default_rng(3)
    x = rng.uniform(0, 3, 100)
    return x, 5 * x + 9 + rng.normal(0, 1, 100)


def true_wave(x: np.ndarray) -> np.ndarray:
    """The curve behind `wave`."""
    return np.sin(np.pi * x)


def wave(size: int = 15, seed: int = 0) -> tuple[np.ndarray, np.ndarray]:
    """x and y for points spread evenly on [-1, 1]: y = sin(πx) + Gaussian noise of spread 0.3."""
    rng = np.random.default_rng(seed)
    x = (np.arange(size) + rng.uniform(0, 1, size)) * 2 / size - 1
    return x, true_wave(x) + rng.normal(0, 0.3, size)


def penguins() -> "pd.DataFrame":
    """Species, bill, flipper and mass of 342 Antarctic penguins."""
    return _table("penguins.csv")


def penguin_arrays() -> np.ndarray:
    """The same birds with no pandas, for the labs: `penguin_arrays()["body_mass_g"]`."""
    types = ["U9", float, float, float, float]
    return np.genfromtxt(FILES / "penguins.csv", types, delimiter=",", names=True, encoding="utf-8")


def engel() -> "pd.DataFrame":
    """Yearly income and spending on food, in francs, of 235 Belgian households in the 1850s."""
    return _table("engel.csv")


def longley() -> "pd.DataFrame":
    """Seven measures of the US economy from 1947 to 1962, most of which rise together."""
    return _table("longley.csv")


def anscombe() -> "pd.DataFrame":
    """Four sets of 11 points, A to D, that share one fitted line and little else."""
    return _table("anscombe.csv")


def _table(name: str) -> "pd.DataFrame":
    import pandas as pd  # the labs use the made-up data above, and must run without pandas

    return pd.read_csv(FILES / name)
