"""The checking mechanism, and every slip that it knows by name."""

import numpy as np
import pytest

from linreg_helpers import check
from linreg_helpers.checks import Algebra, Choice, Code, Number, all_exercises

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
    right_once = exercise.right(*exercise.inputs(np.random.default_rng(3), 3).values())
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
        ("absolute-loss", lambda *a: np.abs(residuals(*a)), "shape (3,)"),
        ("absolute-loss", lambda *a: None, "`return` missing"),
        ("absolute-loss", lambda *a: "mean", "should return numbers"),
        ("absolute-loss", lambda x: 0, "could not call"),
        ("absolute-loss", 1.5, "the function itself"),
        ("sum-by-hand", "fourteen", "one number"),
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
    ],
)
def test_any_equivalent_form_is_accepted(name, answer):
    assert check(name, answer).status == "correct"


@pytest.mark.parametrize(
    ("name", "question"),
    [
        ("split-a-sum", "sum(y[i] - b)"),
        ("split-a-sum", "sum(y[i]) - sum(b)"),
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
        ("dE/dw = -2*sum(x[i]*r[i]) = 0 \n w*sum(x[i]) = sum(y[i]) \n", 3),
    ],
)
def test_starting_afresh_hides_no_false_line(working, line):
    verdict = check("origin-solve", working + ORIGIN)
    assert verdict.status == "wrong" and verdict.message.startswith(f"Line {line},")


def test_a_missing_index_is_named():
    assert "is an [i] missing?" in check("laplace-log", "-log(2s) - abs(r)/s").detail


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
