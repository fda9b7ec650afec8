"""Whole derivations: what raises, what is shown, and how it is typeset."""

import re

import pytest

from linreg_helpers import derive, typeset
from linreg_helpers.algebra.derivation import WrongStep

E = "E = sum((y[i] - w*x[i] - b)^2)"


def test_the_plain_form_has_reasons_and_says_each_proviso_once():
    derivation = derive("""
        w*sum(x[i]^2) = sum(x[i]*y[i])
        w = sum(x[i]*y[i])/sum(x[i]^2)
        # divide
        = m*sum(x[i]*y[i])/(m*sum(x[i]^2))   # scale
    """)
    assert repr(derivation).splitlines() == [
        "w*sum(x[i]^2) = sum(x[i]*y[i])",
        "w = sum(x[i]*y[i])/sum(x[i]^2)  # divide; provided sum(x[i]^2) is not zero",
        "= m*sum(x[i]*y[i])/(m*sum(x[i]^2))  # scale",
        "(every line checked, taking the first as given)",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sum(b) \n = m*b \n = b", "Line 3, b: With m = 2"),
        ("sum(i) \n = m*(m + 1)/2", "Line 2.*could not prove"),
        ("2*w = b \n w = b/2 \n = b", "Line 3"),
        ("diff(E, b) = 2*sum(y[i]) \n = 2*m*ybar", "Line 1"),
        ("w + w = 3*w", "With w = "),
        ("1/(w - w)", "no numbers"),
    ],
)
def test_a_false_or_unproved_line_raises(text, message):
    with pytest.raises(WrongStep, match=message):
        derive(text, where=E)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("y[i] - w*x[i] - b", "y_{i} - w x_{i} - b"),
        ("2*(w)*(-1)", r"2 (w) \cdot (-1)"),
        ("2*3", r"2 \cdot 3"),
        ("(u + h)/(2h)", r"\frac{u + h}{2 h}"),
        ("sum((x[i] - xbar))", r"\sum_{i=1}^{m} (x_{i} - \bar{x})"),
        ("sum(x[i])^2", r"{\left(\sum_{i=1}^{m} x_{i}\right)}^{2}"),
        ("sum(x[i])*y[i]", r"{\left(\sum_{i=1}^{m} x_{i}\right)} y_{i}"),
        ("diff(E, w, w)", r"\frac{\partial^2 E}{\partial {w}^2}"),
        ("inv(X'X)", r"(X^{\mathsf{T}} X)^{-1}"),
        ("A^T^T", r"(A^{\mathsf{T}})^{\mathsf{T}}"),
        ("w_hat - -theta_0", r"\hat{w} - (-\theta_{0})"),
    ],
)
def test_formulas_are_typeset_as_typed(typed, shown):
    assert typeset(typed) == shown


@pytest.mark.parametrize("reason", ["short", "many words " * 30, "两边同时除以点的个数" * 12])
def test_each_line_is_one_row_however_long_its_reason(reason):
    shown = derive(f"w + w \n = 2*w # {reason} \n = w*2 # {reason}")._repr_latex_()
    outer = re.sub(r"\\begin\{aligned\}.*?\\end\{aligned\}", "", shown)
    assert outer.count("\\\\") == 2
    assert max(map(len, re.findall(r"\\text\{(.*?)\}", shown))) < 95


def test_a_reason_stays_text():
    shown = derive(r"w + w" + "\n" + r"= 2*w # 5% of $6 & \href{no} <em>")._repr_latex_()
    assert r"\text{5}\%\text{ of }\$\text{6 }\&\text{ }\backslash \text{href}\{" in shown
    assert "<" not in shown
