"""Labs: controls over a live picture. `labs.learning_rate()` shows one; live.py says how."""

from linreg_helpers.labs.descent import faster_descent, learning_rate
from linreg_helpers.labs.lines import move_a_point, squares
from linreg_helpers.labs.noise import bells, likelihood
from linreg_helpers.labs.slopes import slices, tangent
from linreg_helpers.labs.wobble import collinearity, overfitting, resample
from linreg_helpers.own_data.lab import own_data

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
