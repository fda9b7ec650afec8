"""Whole derivations: what raises, what is shown, and how it is typeset."""

from xml.etree import ElementTree

import pytest

from linreg_helpers import derive, typeset
from linreg_helpers.algebra.changes import marked
from linreg_helpers.algebra.derivation import WrongStep
from linreg_helpers.algebra.notation.typesetting import plain
from linreg_helpers.algebra.reading import read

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
        ("inv(X'X)", r"(X^{\prime} X)^{-1}"),
        ("Σ_k β̂₁ x_k", r"\sum_{k=1}^{m} \hat{\beta}_{1} x_{k}"),
        ("Σxy/n", r"\sum \frac{x y}{n}"),
        ("3[b0 + x⁽ⁱ⁾]", r"3 [b_{0} + x^{(i)}]"),
        (r"\sum_{n=1}^N \mathbf{w}^\top t_n", r"\sum_{n=1}^{N} \mathbf{w}^{\mathsf{T}} t_{n}"),
        ("a \n = b", r"\begin{aligned} &a \\ &= b\end{aligned}"),
        ("A^T^T", r"(A^{\mathsf{T}})^{\mathsf{T}}"),
        ("w_hat - -theta_0", r"\hat{w} - (-\theta_{0})"),
    ],
)
def test_formulas_are_typeset_as_typed(typed, shown):
    assert typeset(typed) == shown


def rows(html, part):
    return ElementTree.fromstring(html).findall(f"{part}/tr")


@pytest.mark.parametrize("reason", ["short", "many words " * 30, r"5% of $6 & \href{no} <em>"])
def test_each_line_is_one_row_and_its_reason_stays_text(reason):
    html = derive(f"w + w \n = 2*w # {reason} \n = w*2 # {reason}")._repr_html_()
    assert html.startswith('<table class="derivation"')
    cells = [row[-1] for row in rows(html, "tbody")]
    assert [cell.text for cell in cells] == [None, reason.strip(), reason.strip()]
    assert all("mathjax_ignore" in cell.get("class") for cell in cells)


def test_the_foot_says_what_was_assumed_and_nothing_more():
    def foot(text):
        return "".join(rows(derive(text)._repr_html_(), "tfoot")[0].itertext())

    assert foot("sum(b) \n = m*b") == "✓ every line checked"
    assert foot("abs(s)*w/w \n = s") == (
        r"✓ every line checked; provided \(w\) is not zero; \(s\) is positive"
    )


def test_a_line_may_break_at_each_plus_and_minus_and_inside_a_long_bracket():
    long = "w*(sum(x[i]^2) - xbar*sum(x[i]) + sum(x[i]*y[i]) - ybar*sum(x[i]))"
    for text, boxes in [("a + b - c", 3), ("w*(a + b)", 1), (long, 4)]:
        assert len(rows(derive(text)._repr_html_(), "tbody")[0][2]) == boxes


@pytest.mark.parametrize(
    ("before", "after", "changed"),
    [
        ("w*sum(x[i]) + sum(b)", "w*sum(x[i]) + m*b", ["m*b"]),
        ("sum(w*x[i]) + sum(b*y[i])", "w*sum(x[i]) + sum(b*y[i])", ["w*sum(x[i])"]),
        ("2*(y - b)*diff(y - b, b)", "2*(y - b)*(-1)", ["(-1)"]),
        ("m*b = sum(y[i]) - sum(x[i])", "m*b = m*ybar - sum(x[i])", ["m*ybar"]),
        ("w*u - v + 1 = 0", "w*u + 1 = v", ["v"]),
        ("(a + b)^2", "a^2 + 2*a*b + b^2", []),
    ],
)
def test_only_what_changed_is_coloured(before, after, changed):
    line = marked(*read([before, after]).lines)
    assert [plain(part) for part in line.parts if part.trait == "changed"] == changed
    assert (r"\color" in derive(f"{before} \n {after}")._repr_html_()) == bool(changed)


def test_provisos_must_hold_together_with_the_first_line():
    with pytest.raises(WrongStep, match="Line 3"):
        derive("w = 0 \n w*b = 0 \n b = 0")
