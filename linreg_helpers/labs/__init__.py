"""Labs: controls over a live picture. `labs.learning_rate()` shows one; live.py says how."""

from .descent import faster_descent, learning_rate
from .lines import move_a_point, squares
from .noise import bells, likelihood
from .own_data import own_data
from .slopes import slices, tangent
from .wobble import collinearity, overfitting, resample

__all__ = [  # in the order of the lessons
    "tangent",
    "squares",
    "bells",
    "likelihood",
    "slices",
    "move_a_point",
    "learning_rate",
    "collinearity",
    "faster_descent",
    "resample",
    "overfitting",
    "own_data",
]
