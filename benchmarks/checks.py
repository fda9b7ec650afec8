"""How long a learner waits for a verdict, and how often the checker reaches the right one.

`python -m benchmarks checks FILE …` scores files of steps. Each line of one is a JSON object with
"before", "after", "where" and "true". With no file, it times checks and scores tests/steps/.
"""

import json
import sys
from collections import Counter, defaultdict
from functools import partial
from pathlib import Path
from statistics import median

import sympy as sp

from benchmarks.measuring import Call, seconds_taken
from linreg_helpers import Algebra, Choice, Code, Number, check, check_step
from linreg_helpers.algebra.notation import parsing
from linreg_helpers.algebra.prover import forms, scalars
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
    for remembered in (parsing.parse, forms.standard_form, scalars.factors, scalars.numerator):
        remembered.cache_clear()
    return 1000 * seconds_taken(call)


def outcomes(path: Path) -> list[tuple[dict, str]]:
    """Each step of a file with its status, or "asks" for a question, a typo or a misfit."""
    found = []
    for step in map(json.loads, filter(str.strip, path.read_text("utf-8").splitlines())):
        try:
            found.append((step, check_step(step["before"], step["after"], step["where"]).status))
        except ValueError:
            found.append((step, "asks"))
    return found


def score(paths: list[Path]) -> None:
    print(
        "| Steps | Labelled | Proved | Refuted | Asks | Unproved |\n|---|---|---:|---:|---:|---:|"
    )
    for path in paths:
        tally = Counter((step["true"], outcome) for step, outcome in outcomes(path))
        for label in (True, False):
            counts = (
                tally[label, outcome] for outcome in ("proved", "refuted", "asks", "unproved")
            )
            print(f"| {path.name} | {str(label).lower()} | {' | '.join(map(str, counts))} |")


def main() -> None:
    if not sys.argv[1:]:
        time_checks()
    kept = sorted((Path(__file__).parents[1] / "tests" / "steps").glob("*.jsonl"))
    score([Path(name) for name in sys.argv[1:]] or kept)


def kind_of(exercise: object) -> str:
    return next(
        k.__name__.lower() for k in (Algebra, Choice, Code, Number) if isinstance(exercise, k)
    )


def time_checks() -> None:
    times = defaultdict(list)
    for step in STEPS:
        taken = milliseconds(partial(check_step, *step))
        times[f"`check_step`, {check_step(*step).status}"].append(taken)
    for name, exercise in all_exercises().items():
        slips = exercise.replies if hasattr(exercise, "replies") else exercise.slips
        for answer in [exercise.right, *slips]:
            kind = f"Exercise: {kind_of(exercise)}"
            times[kind].append(milliseconds(partial(check, name, answer)))
    print("| Check | Answers | Median (ms) | Slowest (ms) |\n|---|---:|---:|---:|")
    for kind, taken in times.items():
        print(f"| {kind} | {len(taken)} | {median(taken):.0f} | {max(taken):.0f} |")
    print()


if __name__ == "__main__":
    main()
