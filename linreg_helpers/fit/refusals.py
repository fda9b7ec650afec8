"""Say why a table has no single best fit, and what to do about it."""

from bisect import bisect_left

import numpy as np

from linreg_helpers.fit.inputs import LARGEST, SMALLEST, Data, require_usable
from linreg_helpers.language import _

MOST_COLUMNS = 5_000  # time grows with the cube of this number


def check_counts(data: Data, intercept: bool, ridge: float) -> None:
    """Refuse too few rows, or too many columns."""
    rows, columns = data.X.shape
    if rows < columns + intercept and not ridge:
        message = _(
            "Finding {count} coefficients takes at least {count} rows, and X has {rows}. "
            "Add rows, drop columns, or use least_squares with ridge."
        )
        raise ValueError(message.format(count=columns + intercept, rows=rows))
    if columns > MOST_COLUMNS:
        message = _("X has {count} columns, and the limit is {limit}. Choose fewer.")
        raise ValueError(message.format(count=columns, limit=MOST_COLUMNS))


def check_values(data: Data, sums: np.ndarray) -> None:
    """Look through any column whose sum of squares hints at a gap or at extreme numbers."""
    for j, squares in enumerate(sums.diagonal()[1:].tolist()):
        if not SMALLEST**2 * len(data.y) < squares < LARGEST**2:
            column = data.X[:, j] if j < len(data.names) else data.y
            require_usable(column, (*data.names, data.y_name)[j])


def check_unique(
    data: Data, R: np.ndarray, blur: np.ndarray, intercept: bool, ridge: float
) -> None:
    """Refuse if some mix of the columns is no bigger than their rounding, `blur`."""
    blur = np.where(blur > 0, blur, 1)
    scaled = R / blur
    if np.linalg.svd(scaled, compute_uv=False)[-1] > 1:
        return
    if ridge:
        message = _("ridge={ridge:g} is too small to tell these columns apart. Use a larger one.")
        raise ValueError(message.format(ridge=ridge))

    # Name the first column that repeats earlier ones, and those that it repeats.
    def repeats(count: int) -> bool:
        return np.linalg.svd(scaled[:count, :count], compute_uv=False)[-1] <= 1

    last = bisect_left(range(1, len(R)), True, key=repeats)
    name = data.names[last - intercept]
    if np.linalg.norm(scaled[intercept:, last]) <= 2:
        message = _("Column '{name}' never varies, so it has no slope to find. Drop it.")
        raise ValueError(message.format(name=name))
    inverse = np.linalg.inv(R[:last, :last])
    recipe = inverse @ R[:last, last]  # how much of each earlier column makes this one
    rounding = (blur[last] + np.abs(recipe) @ blur[:last]) * np.linalg.norm(inverse, axis=1)
    earlier = range(intercept, last)
    used = [j for j in earlier if abs(recipe[j]) > rounding[j]] or list(earlier)
    others = [data.names[j - intercept] for j in used]
    if len(others) == 1:
        message = _(
            "Column '{name}' moves in step with {factor:.6g} × '{other}', so their slopes cannot "
            "be told apart. Drop one of them."
        )
        raise ValueError(message.format(name=name, factor=recipe[used[0]], other=others[0]))
    message = _(
        "Column '{name}' can be worked out from {others}, so their slopes cannot be told apart. "
        "Drop one of them."
    )
    raise ValueError(message.format(name=name, others=", ".join(f"'{n}'" for n in others)))
