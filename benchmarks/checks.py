"""How long a learner waits for a verdict, from `check_step` and from each kind of exercise."""

from collections import defaultdict
from functools import partial
from statistics import median

import sympy as sp

from benchmarks.measuring import Call, seconds_taken
from linreg_helpers import check, check_step
from linreg_helpers.algebra import proving, scalars
from linreg_helpers.checks import all_exercises

# Steps that no lesson or test takes: true ones, then false ones.
STEPS = [
    ("sum((y[i] - w*x[i])^3)", "sum(y[i]^3 - 3*w*x[i]*y[i]^2 + 3*w^2*x[i]^2*y[i] - w^3*x[i]^3)"),
    ("sum((x[i] - b)^2)", "m*var(x) + m*(xbar - b)^2"),
    ("cov(x, y)^2/(var(x)*var(y))", "(cov(x, y)/var(x))*(cov(x, y)/var(y))"),
    ("diff(log(prod(exp(-(y[i] - b)^4))), b)", "4*sum((y[i] - b)^3)"),
    ("grad((X*theta)^T*(X*theta - 4*y), theta)", "2*X^T*X*theta - 4*X^T*y"),
    ("w*sum(x[i]^4) + 3*b = ybar", "w = (ybar - 3*b)/sum(x[i]^4)"),
    ("sum((x[i] + y[i])^4)", "sum(x[i]^4) + sum(y[i]^4)"),
    ("log(sum(exp(w*x[i])))", "w*sum(x[i])"),
    ("X^T*X*theta + theta = X^T*y", "theta = inv(X^T*X)*X^T*y"),
    ("sum((y[i] - b)^2)/m = sigma^2", "sigma = sum(y[i] - b)/m"),
]


def milliseconds(call: Call) -> float:
    """One run, with nothing remembered from the runs before."""
    sp.core.cache.clear_cache()
    proving.standard_form.cache_clear()
    scalars.factors.cache_clear()
    return 1000 * seconds_taken(call)


def main() -> None:
    times = defaultdict(list)
    for step in STEPS:
        taken = milliseconds(partial(check_step, *step))
        times[f"`check_step`, {check_step(*step).status}"].append(taken)
    for name, exercise in all_exercises().items():
        slips = exercise.replies if hasattr(exercise, "replies") else exercise.slips
        for answer in [exercise.right, *slips]:
            kind = f"Exercise: {type(exercise).__name__.lower()}"
            times[kind].append(milliseconds(partial(check, name, answer)))
    print("| Check | Answers | Median (ms) | Slowest (ms) |\n|---|---:|---:|---:|")
    for kind, taken in times.items():
        print(f"| {kind} | {len(taken)} | {median(taken):.0f} | {max(taken):.0f} |")


if __name__ == "__main__":
    main()
