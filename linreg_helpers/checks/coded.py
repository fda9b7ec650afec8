"""Exercises whose answer is a function, which is run on several seeded inputs."""

import copy
import inspect
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from linreg_helpers.algebra.verdict import Verdict
from linreg_helpers.checks import slips
from linreg_helpers.checks.trials import SIZES, Inputs, arguments
from linreg_helpers.language import _


@dataclass(frozen=True)
class Code:
    """Write a function that agrees with `right`: `Code(lambda x, y: x @ y)`.

    Arguments with the lessons' names are made up. For others, `inputs` lists the arguments to
    try, or is a function of a random generator and m that gives them by name.
    """

    right: Callable[..., Any]
    inputs: Inputs | Sequence[Any] | None = None
    slips: Mapping[Callable[..., Any], str] = field(default_factory=dict)
    tolerance: float = 1e-6  # as a share of the right answer

    def __post_init__(self) -> None:
        if not callable(self.right):
            raise ValueError(_("Give the function itself: its name, with no brackets."))
        if self.inputs is None:
            object.__setattr__(self, "inputs", arguments(*inspect.signature(self.right).parameters))
        elif not callable(self.inputs) and not len(self.inputs):
            raise ValueError(_("List at least one set of arguments to try."))

    def trials(self) -> list[dict[str, Any]]:
        """The arguments for each try, by name."""
        if callable(self.inputs):
            return [self.inputs(np.random.default_rng(m), m) for m in SIZES]
        bind = inspect.signature(self.right).bind
        cases = (case if isinstance(case, tuple) else (case,) for case in self.inputs or ())
        return [dict(bind(*case).arguments) for case in cases]

    def judge(self, answer: Any) -> Verdict:
        if not callable(answer):
            return Verdict("wrong", _("Give the function itself: its name, with no brackets."))
        trials = self.trials()
        results = []
        for trial in trials:
            given = copy.deepcopy(trial)
            try:
                with np.errstate(all="ignore"):
                    result = answer(*given.values())
            except Exception as error:
                return _crash(error)
            if result is ...:
                return slips.untouched()
            if not all(np.array_equal(given[name], trial[name]) for name in trial):
                return Verdict("wrong", slips.changed_input())
            if result is None:
                return Verdict("wrong", _("Your function gave nothing back. Is `return` missing?"))
            try:
                results.append(_numbers(result))
            except (TypeError, ValueError):
                message = _("Your function should return numbers. It returned this:")
                return Verdict("wrong", message, repr(result)[:300])
        return self._compare(trials, results)

    def _compare(self, trials: list[dict[str, Any]], results: list[np.ndarray]) -> Verdict:
        wanted = [_numbers(self.right(*copy.deepcopy(trial).values())) for trial in trials]
        agrees = list(map(self._same, results, wanted))
        if all(agrees):
            return Verdict("correct", _("It gave the right result on every data set that I tried."))
        first = agrees.index(False)
        got, want = results[first], wanted[first]
        shown = {**trials[first], _("yours"): got, _("wanted"): want}
        example = "\n".join(f"{name} = {_short(value)}" for name, value in shown.items())
        for slipped, message in self._slips(trials, wanted):
            if all(map(self._same, results, slipped)):
                return Verdict("wrong", message, example)
        if got.shape and not want.shape:
            message = _("Your function gives {count} numbers, where one is wanted.")
            return Verdict("wrong", message.format(count=got.size), example)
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
                slipped = [_numbers(slip(*copy.deepcopy(trial).values())) for trial in trials]
            yield slipped, message
        for places in range(6):
            rounding = _("This has been rounded. Return every digit.")
            yield [value.round(places) for value in wanted], rounding
        yield [-value for value in wanted], slips.sign()
        yield [value / 2 for value in wanted], slips.lost_two()
        yield [value * 2 for value in wanted], slips.extra_two()
        counts = [max(len(np.atleast_1d(v)) for v in (0, *trial.values())) for trial in trials]
        yield [value * m for value, m in zip(wanted, counts, strict=True)], slips.sum_for_mean()
        yield [value / m for value, m in zip(wanted, counts, strict=True)], slips.mean_for_sum()

    def _same(self, got: np.ndarray, want: np.ndarray) -> bool:
        """Rounding is allowed for where a 0 is wanted, unless all the numbers are that small."""
        sizes = np.abs(want[np.isfinite(want)])
        rounding = 1e-9 * (sizes.max(initial=0) if sizes.max(initial=0) > 1e-12 else 1)
        return got.shape == want.shape and np.allclose(got, want, self.tolerance, rounding)


def _numbers(result: Any) -> np.ndarray:
    values = np.asarray(result, dtype=float)
    return values.reshape(()) if values.size == 1 else values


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
        message += " " + slips.caret()
    elif "0-dimensional arrays" in detail:
        message += " " + _("Some arguments are arrays, so use np.exp and not math.exp, and so on.")
    elif "broadcast" in detail and "axis" in str(own[-1].line):
        message += " " + _("Two arrays' shapes do not fit. axis=0 runs down each column.")
    elif isinstance(error, NameError) and error.name in ("m", "n"):
        message += " " + _("To count the points, use len(...).")
    elif isinstance(error, NameError) and callable(getattr(np, error.name or "", None)):
        message += " " + _("That function is NumPy's, so write np.{name}.").format(name=error.name)
    elif "ellipsis" in detail:
        message += " " + _("Take out the three dots.")
    elif "broadcast" in detail:
        message += " " + _("Two arrays' shapes do not fit. To multiply matrices, use @ and not *.")
    return Verdict("wrong", message, f"{own[-1].line}\n{detail}")
