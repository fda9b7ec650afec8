"""The checking mechanism, and every slip that it knows by name."""

import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from linreg_helpers import Algebra, Choice, Code, Number, check, checks, least_squares
from linreg_helpers.checks import all_exercises

EXERCISES = all_exercises()
ORIGIN = "w = sum(x[i]*y[i])/sum(x[i]^2)"


def of_kind(kind):
    return [name for name, exercise in EXERCISES.items() if isinstance(exercise, kind)]


@pytest.mark.parametrize("name", of_kind(Choice))
def test_each_choice_has_its_own_explanation(name):
    verdicts = [check(name, letter) for letter in "abc"]
    assert sorted(verdict.status for verdict in verdicts) == ["correct", "wrong", "wrong"]
    assert len({verdict.message for verdict in verdicts}) == 3


@pytest.mark.parametrize("name", of_kind(Number | Algebra | Code))
def test_each_known_slip_gets_its_own_message(name):
    assert EXERCISES[name].slips
    for slip, message in EXERCISES[name].slips.items():
        verdict = check(name, slip)
        assert (verdict.status, verdict.message) == ("wrong", message)


@pytest.mark.parametrize("name", of_kind(Code))
def test_a_function_that_returns_a_constant_fails(name):
    exercise = EXERCISES[name]
    right_once = exercise.right(*exercise.trials()[0].values())
    assert check(name, lambda *arguments: right_once).status == "wrong"


def residuals(x, y, w, b):
    return y - w * x - b


def slopes(x, r):
    return np.array([np.mean(x * r), np.mean(r)])


def step_one_at_a_time(x, y, w, b, rate):
    w += 2 * rate * np.mean(x * residuals(x, y, w, b))
    b += 2 * rate * np.mean(residuals(x, y, w, b))
    return w, b


def standardise_in_place(inputs):
    inputs -= inputs.mean(axis=0)
    return inputs / inputs.std(axis=0)


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("one-point-slope", 24, "sign is flipped"),
        ("derive-tilt", "2*sum(x_i*(y_i - w*x_i - b))", "sign is flipped"),
        ("derive-tilt", "sum(w*x[i]^2 + b*x[i] - x[i]*y[i])", "lost 2"),
        ("derive-tilt", "2*(w*sum(x[i]) + m*b - sum(y[i]))", "chain rule's xᵢ"),
        ("split-a-sum", "m*ybar - b", "Σb has become b"),
        ("gradient-of-j", lambda x, *a: 2 * slopes(x, residuals(x, *a)), "sign is flipped"),
        ("gradient-of-j", lambda x, *a: -slopes(x, residuals(x, *a)), "lost 2"),
        ("gradient-of-j", lambda x, *a: -2 * len(x) * slopes(x, residuals(x, *a)), "1/m"),
        ("gradient-of-j", lambda *a: -2 * slopes(1, residuals(*a)), "chain rule's xᵢ"),
        ("absolute-loss", lambda *a: np.abs(residuals(*a)).sum(), "a sum where a mean"),
        ("column-loss", lambda *a: np.mean(residuals(*a) ** 2), "(m, 1)"),
        ("code-a-step", step_one_at_a_time, "already-updated w"),
        ("standardise-columns", standardise_in_place, "changed an array"),
        ("absolute-loss", lambda *a: np.abs(residuals(*a)), "3 numbers, where one"),
        ("matrix-gradient", lambda X, y, theta: np.outer(theta, theta), "shape ("),
        ("absolute-loss", lambda *a: eval("mean(a[0])"), "np.mean"),
        ("absolute-loss", lambda *a: eval("... + 1"), "three dots"),
        (Number(10**10), "10 billion", "cannot read “billion”"),
        (Algebra("2*w", without=()), "w^2\n2*w", "to equal the one above"),
        ("absolute-loss", lambda *a: None, "`return` missing"),
        ("absolute-loss", lambda *a: "mean", "should return numbers"),
        ("absolute-loss", lambda x: 0, "could not call"),
        ("absolute-loss", 1.5, "the function itself"),
        ("sum-by-hand", "fourteen", "one number"),
        ("sum-by-hand", 1 ^ 2 + 2 ^ 2 + 3 ^ 2, "** and not ^"),
        ("predict-a-penguin", (4, 700), "comma"),
        ("predict-a-penguin", "4,700", "comma"),
        ("sum-by-hand", "(1 + 2 + 3)^2", "added first"),
        ("sum-by-hand", "__import__('os').getpid()", "one number"),
        ("sum-by-hand", "1/0", "one number"),
        (Number(13), "sigma^2 = 13", "one number"),
        (Number(3), "ln(e^2) = 3", "one number"),
        (Number(-24), "8x - 3", "one number"),
        (Algebra("c/2", unknown="v"), "Q = 7", "only gives something a name"),
        ("variance-of-a-mean", "expect(mean(epsilon[i])^2)", "not finished"),
        ("three-gears", "dL/dw = (y - p)x", "sign is flipped"),
        ("predict-a-penguin", "4700%", "Leave out the %"),
        ("predict-a-penguin", "4701 = 4700", "one number"),
        ("log-y-percent", "50%", "short cut"),
        (Number(0.5), 50, "100 times too big"),
        (Number(0.5), "0.5%", "Leave out the %"),
        ("absolute-loss", lambda *a: round(np.abs(residuals(*a)).mean(), 3), "rounded"),
        ("standardise-columns", lambda inputs: inputs - inputs.mean(axis=1), "axis=0"),
        ("absolute-loss", lambda *a: eval("np.abs(residuals(*a)).sum() / m"), "len("),
        ("three-gears", "(y - p)x", "sign is flipped"),
        ("log-log-ratio", 0.5 * 9, "the slope is a power"),
        ("interaction-slope", "dy/dz = w + v*z", "left side"),
        ("sum-by-hand", "1 + 2 + 3 = 14", "one number"),
        ("sum-by-hand", "2*w = 14", "one number"),
        ("sum-by-hand", "E = (1 + 2 + 3)^2 = 36", "added first"),
        ("sum-by-hand", "9^9^9^9", "one number"),
        ("derive-tilt", "dJ/dw = -2*sum(x[i]*r[i])", "left side"),
        ("derive-tilt", "w = -2*sum(x[i]*r[i])", "left side"),
        ("derive-tilt", "dE/db = -2*sum(x[i]*r[i])", "left side"),
        ("derive-tilt", "dL/db = -2*sum(x[i]*r[i])", "left side"),
        ("derive-tilt", "-2*sum(x[i]*r[i]) + 0/0", "could not check"),
        ("derive-tilt", "-2*sum(x[i]*(y[i] - ŷ[i]))", "could not check"),
        ("split-a-sum", "sum(y[i]) - m*sqrt(b)^2", "only provided b is not negative"),
        ("pinned-intercept", "w = ybar - xbar", ""),
        ("log-of-product", 2.9, "close"),
        ("downhill", "raise it", "one letter"),
        ("rows-left", 90, "Work it again"),
        ("matrix-gradient", lambda X, y, theta: X.T * (X * theta - y), "use @"),
    ],
)
def test_a_slip_made_as_a_learner_makes_it_is_named(name, answer, words):
    verdict = check(name, answer)
    assert verdict.status == "wrong"
    assert words in verdict.message


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("downhill", " A. "),
        ("log-y-percent", "64.9%"),
        ("log-y-percent", "about 65 per cent"),
        (Number(0.75), "75%"),
        (Number(0.75), "1 - 25% = 3/4 = 75%"),
        ("log-y-percent", "exp(0.5) - 1 = 64.9%"),
        (Number(1.5), "1½"),
        (Number(-1.5), "w = -1 1/2"),
        (Number(10 / 7), "w ≈ 1.43"),
        ("predict-a-penguin", "50x210-5800"),
        (Number(1.5), "w = 2 - 0.1 x 5 = 1.5"),
        ("laplace-log", "-Log(2s) - Abs(r[i])/s"),
        (Number(0.75), "R² = 1 - 50/200 = 0.75"),
        (Number(2 * np.pi), "≈ 2 pi"),
        (Algebra("c/(1 - k)", unknown="v"), "v - k v = c\nSo v(1 - k) = c\nand so v = c/(1 - k)"),
        ("log-of-product", 3),
        ("sum-by-hand", np.int64(14)),
        ("split-a-sum", "m*(ybar - b)"),
        ("derive-tilt", "2*sum(w*x_i^2 - x_i*(y_i - b))"),
        ("derive-tilt", "diff(E, w) = -2*sum(x[i]*r[i])"),
        ("pinned-intercept", "sum(y[i] - x[i])/m"),
        ("pinned-intercept", "m*b = sum(y[i] - x[i]) \n ybar - xbar = b"),
        ("pinned-intercept", "mb = sum(y_i - x_i) \n => b = ybar - xbar"),
        ("strip-area", 0.024),
        ("curved-model", "-2*sum(x[i]^2*r[i])"),
        ("origin-slope", "E = sum((y[i]-w*x[i])^2) \n diff(E,w) = -2*sum(x[i]*(y[i]-w*x[i]))"),
        (
            "weighted-intercept",
            "diff(S,b) = 0 \n b = sum((y[i]-w*x[i])/sigma[i]^2)/sum(1/sigma[i]^2)",
        ),
        ("top-speed", "v = -c/(beta - 1)"),
        ("origin-slope", "E = sum(r[i]^2) \n diff(E,w) \n = -2*sum(x[i]*r[i])"),
        ("origin-solve", f"dE/dw = -2*sum(x[i]*r[i]) \n sum(x[i]*r[i]) = 0 \n {ORIGIN}"),
        ("origin-solve", f"... \n dE/dw = -2 sum(x_i r_i) = 0 \n {ORIGIN}"),
        ("origin-solve", f"L = sum(r[i]^2) \n dL/dw \n = -2*sum(x[i]*r[i]) \n = 0 \n {ORIGIN}"),
        (
            "weighted-intercept",
            "k[i] = 1/sigma[i]^2 \n S = sum(k[i]*r[i]^2) \n ∂S/∂b = 0 \n -2*sum(k[i]*r[i]) = 0 \n"
            "b = sum(k[i]*(y[i] - w*x[i]))/sum(k[i])",
        ),
        ("gradient-at-zero", "∇J = (2/m)*X^T*(X*theta - y) = -(2/m)X^T y"),
        (
            "point-density",
            lambda x, y, w, b, s: (
                np.exp(-(((y - w * x - b) / s) ** 2) / 2) / (s * (2 * 3.14) ** 0.5)
            ),
        ),
        (
            "column-loss",
            lambda x, y, w, b: sum((y[i] - w * x[i] - b) ** 2 for i in range(len(x))) / len(x),
        ),
        ("gradient-at-zero", "-2*(y^T*X)^T/m"),
        ("sum-by-hand", "1^2 + 2^2 + 3^2"),
        ("grid-size", "100**5"),
        ("slope-by-hand", "20/14"),
        ("standard-error", " 6/√16 "),
        ("split-a-sum", "sum(y[i]) - n*b"),
        ("split-a-sum", "sum(y[i]) - bm"),
        ("split-a-sum", "Σy − Nb"),
        ("split-a-sum", r"\sum_{i=1}^n y_i - nb"),
        ("derive-tilt", "e[i] = y[i] - w*x[i] - b \n -2*sum(x[i]*e[i])"),
        ("derive-tilt", "ŷ_i = w x_i + b \n dE/dw = 2 Σ (ŷ_i - y_i) x_i"),
        ("derive-tilt", "dL/dw = -2*sum(x[i]*r[i])"),
        ("derive-tilt", r"\frac{\partial E}{\partial w} = -2\sum_{i=1}^{m} x_i r_i"),
        ("laplace-log", "-log(2*s) - abs(y[i] - w*x[i] - b)/s"),
        ("laplace-log", "-ln 2 - ln s - |r_i|/s"),
        ("pinned-intercept", "b_hat = ybar - xbar"),
        ("pinned-intercept", "b = y_mean - x_mean"),
        ("pinned-intercept", "Σy − Σx − nb = 0 \n b = ȳ − x̄"),
        (
            "weighted-loss",
            "log(L) = -sum(log(sigma[i]*sqrt(2*pi))) - sum(r[i]^2/sigma[i]^2)/2 \n"
            "S = sum(r[i]^2/sigma[i]^2)",
        ),
        ("ridge-one-slope", "dE/dw = -2Σx(y - wx) + 2λw = 0 \n w = Σxy/(Σx² + λ)"),
        ("ridge-one-slope", "E = Σ(y - wx)² + λw² \n dE/dw = 0 \n w = Σxy/(Σx² + λ)"),
    ],
)
def test_any_equivalent_form_is_accepted(name, answer):
    assert check(name, answer).status == "correct"


@pytest.mark.parametrize(
    ("name", "question"),
    [
        ("split-a-sum", "sum(y[i] - b)"),
        ("split-a-sum", "sum(y[i]) - sum(b)"),
        ("split-a-sum", "m*mean(y[i] - b)"),
        ("split-a-sum", "m*ybar - sum(b)"),
        ("split-a-sum", "sum(y[i] - b) + 0*m"),
        ("split-a-sum", "u[i] = y[i] - b \n sum(u[i])"),
        ("derive-tilt", "dE/dw"),
        ("derive-tilt", "g = dE/dw \n g"),
        ("weighted-loss", "S"),
        ("pinned-intercept", "b = b"),
        ("pinned-intercept", "b = b_hat"),
        ("pinned-intercept", "b = b + mean(r[i])"),
        ("laplace-log", "log(1/(2*s)*exp(-abs(r[i])/s))"),
        ("laplace-log", "log(1/(2*s)*e^(-abs(r[i])/s))"),
        ("origin-solve", "sum(x[i]*r[i]) = 0"),
        ("gradient-at-zero", "(2/m)*X^T*(X*theta - y)"),
        ("derive-tilt", "diff(sum((y[i] - w*x[i] - b)^2), w)"),
        ("curved-model", "sum(diff((y[i] - w*x[i]^2)^2, w))"),
        ("pinned-intercept", "-2*sum(y[i] - x[i] - b) = 0"),
        ("top-speed", "v = beta*v + c"),
        ("origin-solve", "w*sum(x[i]^2) = sum(x[i]*y[i])"),
    ],
)
def test_the_question_typed_back_is_not_an_answer(name, question):
    verdict = check(name, question)
    assert verdict.status == "wrong"
    assert "not finished" in verdict.message


def test_a_wrong_formula_gets_numbers_that_refute_it():
    verdict = check("split-a-sum", "sum(y[i]*b)")
    assert verdict.status == "wrong"
    assert "m = 2" in verdict.detail


def test_working_is_stopped_at_the_first_line_that_breaks():
    verdict = check("split-a-sum", "sum(y[i] - b) \n = sum(y[i]) - sum(b) \n = sum(y[i]) - b")
    assert "Line 3" in verdict.message
    assert "Σb has become b" in verdict.message


def test_a_right_answer_reached_by_a_false_line_is_not_correct():
    assert check("split-a-sum", "sum(y[i] - b) \n = 0 \n = sum(y[i]) - m*b").status == "wrong"


@pytest.mark.parametrize(
    ("working", "line"),
    [
        ("dE/dw = -2*sum(r[i]) \n = 0 \n", 1),
        ("dE/dw = -2*sum(x[i]*r[i]) \n sum(r[i]) = 0 \n", 2),
        ("dE/dw = -2*sum(x[i]*r[i]) = 0 \n w*sum(x[i]) = sum(y[i]) \n", 2),
    ],
)
def test_starting_afresh_hides_no_false_line(working, line):
    verdict = check("origin-solve", working + ORIGIN)
    assert verdict.status == "wrong" and verdict.message.startswith(f"Line {line},")


def test_a_missing_index_is_named():
    assert "is an [i] missing" in check("laplace-log", "-log(2s) - abs(r)/s").detail


def test_a_count_must_be_exact():
    assert check("grid-size", 100**5 - 1).status == check("rows-left", 89.2).status == "wrong"


def test_a_typo_is_pointed_at():
    assert "^" in check("split-a-sum", "sum(y[i] - m*b").detail


def test_an_error_shows_the_learners_own_line_and_no_more():
    def my_loss(x, y, w, b):
        return np.dot(x, y[1:])

    verdict = check("absolute-loss", my_loss)
    own_line, error = verdict.detail.splitlines()
    assert own_line == "return np.dot(x, y[1:])"
    assert error.startswith("ValueError")


def test_a_caret_for_a_power_is_named():
    def my_slope(u, h):
        return ((u + h) ^ 3 - u ^ 3) / h

    assert "**" in check("slope-by-nudge", my_slope).message


def test_feedback_is_words_as_well_as_colour_and_typed_text_stays_text():
    html = check("absolute-loss", lambda *a: "<b>$x$</b>")._repr_html_()
    assert "Not yet" in html
    assert "&lt;b&gt;" in html


def test_an_unknown_name_is_an_error():
    with pytest.raises(ValueError, match="no exercise called"):
        check("sum-by-foot", 14)


def test_only_a_right_answer_is_truthy():
    assert check("sum-by-hand", 14)
    assert not any(check("sum-by-hand", answer) for answer in (36, ..., "x"))


def test_a_wrong_formula_is_shown_as_it_was_read():
    verdict = check("derive-tilt", "-2 Σ x_i y_i")
    assert "-2*sum(x[i]*y[i])" in repr(verdict)
    assert r"-2 \sum_{i=1}^{m} x_{i} y_{i}" in verdict._repr_html_()


@pytest.mark.parametrize("name", of_kind(Code))
def test_a_function_that_ignores_any_one_argument_fails(name):
    exercise = EXERCISES[name]
    for trial in exercise.trials():
        for at, frozen in enumerate(trial.values()):

            def stuck(*given, at=at, frozen=frozen):
                return exercise.right(*given[:at], frozen, *given[at + 1 :])

            assert not check(name, stuck)


def hessian(X):
    return 2 / len(X) * X.T @ X


def weighted(x, y, k):
    return np.polyfit(x, y, 1, w=np.sqrt(k))


def held_out(X, y, rows):
    fit = least_squares(X[0:rows:2], y[0:rows:2])
    return np.mean((y[1:rows:2] - fit.predict(X[1:rows:2])) ** 2)


def bell(gap, sigma):
    return np.exp(-(gap**2) / (2 * sigma**2)) / (sigma * np.sqrt(2 * np.pi))


def log_likelihood(E, m, sigma):
    return -m * np.log(sigma * np.sqrt(2 * np.pi)) - E / (2 * sigma**2)


PLAUSIBLE = {
    "slope-by-nudge": [
        lambda u, h: ((u + h) ** 3 - (u - h) ** 3) / (2 * h),
        lambda u, h: 3 * u**2 + 3 * u * h,
        lambda u, h: ((abs(u) + h) ** 3 - abs(u) ** 3) / h,
    ],
    "absolute-loss": [
        lambda x, y, w, b: np.median(np.abs(y - w * x - b)),
        lambda x, y, w, b: np.mean(np.abs(np.abs(y) - np.abs(w * x + b))),
        lambda x, y, w, b: np.mean(np.abs(y - w * x + abs(b))),
    ],
    "point-density": [
        lambda x, y, w, b, sigma: bell(y - w * x - b, sigma**2),
        lambda x, y, w, b, sigma: bell(y - w * x - b, sigma) * sigma,
    ],
    "log-likelihood-from-e": [
        lambda x, y, w, b, s: log_likelihood(np.sum(residuals(x, y, w, b) ** 2), len(x) - 1, s),
        lambda x, y, w, b, s: log_likelihood(np.sum(residuals(x, y, w, b) ** 2), 3, s),
    ],
    "gradient-of-j": [lambda x, *a: -2 * slopes(np.abs(x), residuals(x, *a))],
    "code-first-form": [
        lambda x, y: (y[-1] - y[0]) / (x[-1] - x[0]),
        lambda x, y: np.std(y) / np.std(x),
        lambda x, y: np.cov(x, y)[0, 1] / np.var(x),
    ],
    "code-a-step": [lambda x, y, w, b, rate: [w, b] + 0.02 * slopes(x, residuals(x, y, w, b))],
    "column-loss": [lambda x, y, w, b: np.mean((y[0] - w * x - b) ** 2)],
    "origin-code": [lambda x, y: np.mean(y) / np.mean(x), lambda x, y: x @ y / (y @ y)],
    "weighted-code": [lambda x, y, sigma: weighted(x, y, sigma**-4)],
    "matrix-gradient": [
        lambda X, y, theta: 2 / len(theta) * X.T @ (X @ theta - y),
        lambda X, y, t: -2 * slopes(X[:, 1], y - t[1] * X[:, 1] - t[0])[::-1],
    ],
    "safe-rate": [
        lambda X: 2 / np.linalg.norm(hessian(X)),
        lambda X: 2 / np.linalg.eigvalsh(hessian(X))[1],
        lambda X: 2 / np.trace(hessian(X)),
        lambda X: 2 / hessian(X).max(),
    ],
    "standardise-columns": [
        lambda table: (table - table.mean(axis=0)) / table.std(axis=0, ddof=1),
        lambda table: ((table - table.mean(axis=0)) / table.std(axis=0))[:, :2],
    ],
    "slope-error-code": [
        lambda x, y: np.std(least_squares(x, y).residuals, ddof=1) / np.std(x) / len(x) ** 0.5,
        lambda x, y: least_squares(x, y).sigma / np.sqrt(x @ x),
    ],
    "holdout-code": [
        lambda X, y: held_out(X[:, :1], y, len(y)),
        lambda X, y: held_out(X, y, len(y) // 2 * 2),
    ],
}


@pytest.mark.parametrize("name", PLAUSIBLE)
def test_a_plausible_wrong_function_fails(name):
    for wrong in PLAUSIBLE[name]:
        verdict = check(name, wrong)
        assert not verdict and "stopped with an error" not in verdict.message


DIVIDE = Algebra(
    "b = sum(y[i] - w*x[i])/m",
    "Divide both sides by m.",
    {"b = sum(y[i] - w*x[i])": "Only one side was divided."},
    given="m*b = sum(y[i] - w*x[i])",
)
SPLIT = Algebra(
    "sum(y[i]) - sum(b)", "Split the sum.", {"sum(y[i]) - b": "Lost a Σ."}, given="sum(y[i] - b)"
)
PULL_OUT = Algebra(
    "w*sum(x[i]^2) + b*sum(x[i]) = sum(x[i]*y[i])",
    given="sum(w*x[i]^2) + sum(b*x[i]) = sum(x[i]*y[i])",
)
FACTOR = Algebra("w*(sum(x[i]^2) - xbar*sum(x[i]))", given="w*sum(x[i]^2) - w*xbar*sum(x[i])")
MULTIPLY_OUT = Algebra("sum(x[i]*y[i] - b*x[i])", given="sum(x[i]*(y[i] - b))")
REPLACE = Algebra(
    "w*sum(x[i]^2) + (ybar - w*xbar)*sum(x[i]) = 0",
    given="w*sum(x[i]^2) + b*sum(x[i]) = 0",
    where="b = ybar - w*xbar",
)
CHAIN = Algebra("2*(y[i] - w*x[i])*(-x[i])", given="diff((y[i] - w*x[i])^2, w)")
MINUS = Algebra("m*b = sum(y[i] - w*x[i])", given="m*b = -sum(w*x[i] - y[i])")
MEANS = Algebra("b = ybar - w*xbar", given="b = sum(y[i])/m - w*sum(x[i])/m")
MOVES = [DIVIDE, SPLIT, PULL_OUT, FACTOR, MULTIPLY_OUT, REPLACE, CHAIN, MINUS, MEANS]


@pytest.mark.parametrize("move", MOVES, ids=lambda move: move.right)
def test_a_missing_line_is_not_the_given_line_typed_back(move):
    assert check(move, move.right)
    assert check(move, f"{move.given} \n {move.right}")
    for same in (move.given, move.given.replace("[i]", "_i"), move.given + " + 0"):
        assert "not the line" in check(move, same).message


@pytest.mark.parametrize(
    ("move", "answer"),
    [
        (DIVIDE, "(1/n) Σ(y_i − w x_i) = b"),
        (DIVIDE, "b = mean(y[i] - w*x[i])"),
        (DIVIDE, "m*b/m = sum(y[i] - w*x[i])/m"),
        (DIVIDE, "b = ybar - w*xbar"),
        (SPLIT, "= Σy − Σb"),
        (SPLIT, "-sum(b) + sum(y[k])"),
        (SPLIT, "sum(y[i]) + sum(-b)"),
        (SPLIT, "sum(y[i] - b) = sum(y[i]) - m*b"),
        (PULL_OUT, "Σxy = bΣx + wΣx²"),
        (PULL_OUT, "sum(x[i]*x[i])*w + m*b*xbar = sum(y[i]*x[i])"),
        (FACTOR, "(Σx² − x̄Σx)w"),
        (FACTOR, "-w*(xbar*sum(x[i]) - sum(x[i]^2))"),
        (MULTIPLY_OUT, "sum(x[i]*y[i]) - b*sum(x[i])"),
        (REPLACE, "w*sum(x[i]^2) + ybar*sum(x[i]) - w*xbar*sum(x[i]) = 0"),
        (CHAIN, "-2*x[i]*(y[i] - w*x[i])"),
        (MINUS, "mb = Σ(−wx + y)"),
        (MEANS, "b = mean(y) - w*mean(x)"),
    ],
)
def test_any_fair_way_to_write_the_missing_line_is_accepted(move, answer):
    assert check(move, answer).status == "correct"


@pytest.mark.parametrize(
    ("move", "answer", "words"),
    [
        (DIVIDE, "b = Σ(y − wx)", "Only one side"),
        (DIVIDE, "2*m*b = 2*sum(y[i] - w*x[i])", "True, but"),
        (DIVIDE, "sum(y[i] - w*x[i]) = b*m", "Divide both sides by m."),
        (DIVIDE, "0 = 0", "True, but"),
        (DIVIDE, "sum(y[i] - w*x[i])/m", "whole equation"),
        (DIVIDE, "b = m*sum(y[i] - w*x[i])", "first equation holds"),
        (SPLIT, "m*ybar - b", "Lost a Σ."),
        (SPLIT, "sum(-b + y[i])", "Split the sum."),
        (SPLIT, "m*mean(y[i] - b)", "True, but"),
        (SPLIT, "sum(2*y[i] - 2*b)/2", "True, but"),
        (SPLIT, "sum(y[i] - b) = 0 = sum(y[i]) - sum(b)", "the second is 0"),
        (PULL_OUT, "w*sum(x[i]^2) + sum(b*x[i]) = sum(x[i]*y[i])", "True, but"),
        (FACTOR, "sum(w*x[i]^2) - w*xbar*sum(x[i])", "True, but"),
        (MULTIPLY_OUT, "sum((y[i] - b)*x[i])", "True, but"),
        (CHAIN, "diff((w*x[i] - y[i])^2, w)", "True, but"),
    ],
)
def test_another_line_is_not_the_missing_one(move, answer, words):
    verdict = check(move, answer)
    assert verdict.status == "wrong" and words in repr(verdict)


@pytest.mark.parametrize(
    ("exercise", "right", "wrong"),
    [
        (Number(36), 36, 36.1),
        (Number(0), "1 - 1", 0.001),
        (Number(36, tolerance=0.1), 34, 30),
        (Number(2 / 3), "0.667", "0.6"),
        (Choice("b"), "(B)", "d"),
        (Algebra("3*w^2"), "w*w*3", "diff(w^3, w)"),
        (Algebra("c/2", unknown="a"), "2a = c \n a = c/2", "2a = c"),
        (Algebra("sigma^2/m"), "sigma^2/m", "expect(epsilonbar^2)"),
        (Code(lambda x, y: x @ y), lambda a, b: sum(a * b), lambda a, b: sum(a) * sum(b)),
        (Code(lambda a, n: a**n, [(2, 3), (5, 2)]), pow, lambda a, n: a * n),
        (Code(lambda u: u * 1e-12, [1, 2]), lambda u: u / 1e12, lambda u: 0),
    ],
)
def test_a_teacher_can_set_an_exercise(exercise, right, wrong):
    statuses = [check(exercise, answer).status for answer in (right, wrong, ...)]
    assert statuses == ["correct", "wrong", "untouched"]


@pytest.mark.parametrize(
    ("build", "words"),
    [
        (lambda: Number("36"), "has to be a number"),
        (lambda: Choice("yes"), "one letter"),
        (lambda: Code(lambda speed: speed), "not for speed"),
        (lambda: Code(36), "function itself"),
        (lambda: check(Algebra("2*(w"), "w"), "never closed"),
        (lambda: check(36, 36), "no exercise called"),
    ],
)
def test_a_faulty_exercise_is_the_teachers_error_and_not_the_learners(build, words):
    with pytest.raises(ValueError, match=words):
        build()


def test_a_verdict_carries_its_exercise_and_status_as_metadata():
    def metadata(verdict):
        return verdict._repr_mimebundle_()[1]

    assert metadata(check("sum-by-hand", 6)) == {
        "linreg": {"exercise": "sum-by-hand", "status": "wrong"}
    }
    assert metadata(check(Number(1), ..., called="mine"))["linreg"]["exercise"] == "mine"
    assert metadata(check(Number(1), 1)) == {}


def test_two_exercises_may_not_share_a_name(monkeypatch):
    lesson = SimpleNamespace(exercises=lambda: {"twin": Number(1)})
    monkeypatch.setattr(checks, "every_lesson", lambda: {"01_a": lesson, "02_b": lesson})
    with pytest.raises(ValueError, match="02_b has an exercise called 'twin'"):
        check("twin", 1)


def test_numbers_and_typesetting_load_nothing_heavy():
    program = (
        "import sys; from linreg_helpers import check, typeset;"
        "assert check('sum-by-hand', '1 + 4 + 9') and typeset('Σ x_i');"
        "print({'sympy', 'mpmath', 'pandas', 'matplotlib', 'IPython'} & set(sys.modules))"
    )
    loaded = subprocess.check_output([sys.executable, "-X", "utf8", "-c", program], text=True)
    assert loaded.strip() == "set()"


def test_the_examples_in_the_docs_run():
    page = (Path(__file__).parents[1] / "docs" / "checker.md").read_text("utf-8")
    examples = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert len(examples) == 3
    for example in examples:
        exec(example, {})


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("three-gears", "dJ/dw = (p - y)x"),
        ("interaction-slope", "dy/dx = w + vz"),
        ("sum-by-hand", "S = 1 + 4 + 9 = 14"),
    ],
)
def test_a_right_answer_may_come_with_its_name(name, answer):
    assert check(name, answer).status == "correct"


def test_an_answer_is_not_asked_for_a_where():
    verdict = check(Algebra("y^2 - 6*y + 9"), "y2 - 6y + 9")
    assert "What is y_2?" in verdict.detail and "y^2" in verdict.detail
    assert "where" not in verdict.detail


@pytest.mark.parametrize("word", ["g", "kg", "million", "squared", "克"])
def test_a_word_after_a_number_is_not_guessed_at(word):
    verdict = check("predict-a-penguin", f"4700 {word}")
    assert verdict.is_unread and f"“{word}”" in verdict.message


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("V = c/(1 - beta)", "has v, and not V"),
        ("V = 7", "has v, and not V"),
        ("C/(1 - beta)", "has c, and not C"),
    ],
)
def test_a_capital_for_a_small_letter_is_pointed_at(answer, words):
    verdict = check(Algebra("c/(1 - beta)", unknown="v"), answer)
    assert verdict.is_unread and words in verdict.detail and "^" in verdict.detail


@pytest.mark.parametrize("answer", ["-2/m*x^T*y", "-2/m*y^T*y", "7"])
def test_shapes_that_do_not_fit_do_not_give_the_answer_away(answer):
    verdict = check(Algebra("-(2/m)*X^T*y"), answer)
    assert verdict.status == "wrong" and "X^T*y" not in repr(verdict)


@pytest.mark.parametrize("answer", ["Sxx/Sxy", "pi*cov(x, y)", "sigmoid(xbar)"])
def test_a_wrong_answer_in_names_that_everyone_knows_is_judged(answer):
    verdict = check(Algebra("cov(x, y)/var(x)"), answer)
    assert verdict.status == "wrong" and not verdict.is_unread


def test_a_capital_index_is_not_taken_for_a_matrix():
    assert "has i, and not I" in check("split-a-sum", "Sum(y[I]) - m*b").detail
