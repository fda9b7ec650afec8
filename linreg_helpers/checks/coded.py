"""Exercises whose answer is a function, which is run on several seeded inputs."""

import copy
import traceback
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from linreg_helpers.checks import slips
from linreg_helpers.checks.verdict import Verdict, untouched
from linreg_helpers.language import _

SIZES = (3, 5, 8, 13)  # several, so that "m times too big" cannot be a coincidence


@dataclass(frozen=True)
class Code:
    """Write a function that agrees with `right`. `inputs(rng, m)` gives its arguments by name."""

    right: Callable[..., Any]
    inputs: Callable[[np.random.Generator, int], dict[str, Any]]
    slips: Mapping[Callable[..., Any], str] = field(default_factory=dict)

    def judge(self, answer: Any) -> Verdict:
        if not callable(answer):
            return Verdict("wrong", _("Give the function itself: its name, with no brackets."))
        trials = [self.inputs(np.random.default_rng(m), m) for m in SIZES]
        results = []
        for trial in trials:
            given = copy.deepcopy(trial)
            try:
                with np.errstate(all="ignore"):
                    result = answer(*given.values())
            except Exception as error:
                return _crash(error)
            if result is ...:
                return untouched()
            if not all(np.array_equal(given[name], trial[name]) for name in trial):
                return Verdict("wrong", slips.changed_input())
            if result is None:
                return Verdict("wrong", _("Your function gave nothing back. Is `return` missing?"))
            try:
                values = np.asarray(result, dtype=float)
            except (TypeError, ValueError):
                message = _("Your function should return numbers. It returned this:")
                return Verdict("wrong", message, repr(result)[:300])
            results.append(values.reshape(()) if values.size == 1 else values)
        return self._compare(trials, results)

    def _compare(self, trials: list[dict[str, Any]], results: list[np.ndarray]) -> Verdict:
        wanted = [np.asarray(self.right(*trial.values()), dtype=float) for trial in trials]
        agrees = list(map(_same, results, wanted))
        if all(agrees):
            return Verdict("correct", _("It gave the right result on every data set that I tried."))
        first = agrees.index(False)
        got, want = results[first], wanted[first]
        shown = {**trials[first], _("yours"): got, _("wanted"): want}
        example = "\n".join(f"{name} = {_short(value)}" for name, value in shown.items())
        for slipped, message in self._slips(trials, wanted):
            if all(map(_same, results, slipped)):
                return Verdict("wrong", message, example)
        if got.shape != want.shape:
            message = _("Your result has shape {got}, where shape {want} is wanted.")
            return Verdict("wrong", message.format(got=got.shape, want=want.shape), example)
        return Verdict("wrong", _("Here is a small case to work through by hand."), example)

    def _slips(
        self, trials: list[dict[str, Any]], wanted: list[np.ndarray]
    ) -> Iterator[tuple[list[Any], str]]:
        """What each known slip would have returned: this exercise's own, then the usual ones."""
        for slip, message in self.slips.items():
            with np.errstate(all="ignore"):
                slipped = [slip(*trial.values()) for trial in trials]
            yield slipped, message
        yield [-value for value in wanted], slips.sign()
        yield [value / 2 for value in wanted], slips.lost_two()
        yield [value * 2 for value in wanted], slips.extra_two()
        yield [value * m for value, m in zip(wanted, SIZES, strict=True)], slips.sum_for_mean()
        yield [value / m for value, m in zip(wanted, SIZES, strict=True)], slips.mean_for_sum()


def _same(one: Any, other: Any) -> bool:
    """Loose enough to allow 3.14 for π."""
    return np.shape(one) == np.shape(other) and np.allclose(one, other, rtol=4e-4, atol=1e-9)


def _short(value: Any) -> str:
    return np.array2string(
        np.asarray(value), separator=", ", threshold=30, formatter={"float": "{:.5g}".format}
    )


def _crash(error: Exception) -> Verdict:
    """The error, and the last line of the learner's own code that ran, without the traceback."""
    frames = traceback.extract_tb(error.__traceback__)[1:]  # the first frame is judge's
    own = [frame for frame in frames if frame.filename == frames[0].filename]
    detail = f"{type(error).__name__}: {error}"
    if not own:
        return Verdict("wrong", _("I could not call your function. Keep its first line."), detail)
    message = _("Your function stopped with an error on line {line}.").format(line=own[-1].lineno)
    if "^" in f"{own[-1].line} {detail}":
        message += " " + _("In Python, a power is written ** and not ^.")
    elif "0-dimensional arrays" in detail:
        message += " " + _("Some arguments are arrays, so use np.exp and not math.exp, and so on.")
    elif "broadcast" in detail:
        message += " " + _("Two arrays' shapes do not fit. To multiply matrices, use @ and not *.")
    return Verdict("wrong", message, f"{own[-1].line}\n{detail}")
