"""What letters are taken to mean, what is said about that, and when the checker asks."""

import re

import pytest

from linreg_helpers import check_step

WLS, OLS = "inv(X^T*W*X)*X^T*W*y", "inv(X^T*X)*X^T*y"


@pytest.mark.parametrize(
    ("before", "after", "where", "said"),
    [
        ("diff(r[i]^2, w)", "-2*x[i]*r[i]", (), "r[i] = y[i] - w*x[i] - b; holding b still"),
        ("dE/dw", "-2*sum(x[i]*r[i])", (), "E = sum(r[i]^2)"),
        ("grad(J, theta)", "(2/m)*X^T*(X*theta - y)", (), "r = y - X*theta"),
        ("diff(y^2, x)", "18*x", "y = 3*x", "whatever the numbers are"),
        ("X'Xβ = X'y", "β = inv(X'X)X'y", (), "provided X^T*X has an inverse"),
        ("X'Xβ = X'y", "β̂ = inv(X'X)X'y", (), "beta_hat names the solution"),
        ("diff(h(x[i]), theta_1)", "x[i]", "h(x) = theta_0 + theta_1*x", "holding theta_0 still"),
        ("sum(x[i])", "n*xbar", (), "n counts the points"),
        ("sum(x[i])", "N*xbar", (), "N counts the points"),
        ("Sum(x[k], (k, 1, n))/n", "xbar", (), "whatever"),
        ("sum(y_i - (m*x_i + c))", "sum(y_i) - m*sum(x_i) - n*c", (), "n counts the points"),
        ("sum(y_i - b0 - b_1*x_i) = 0", "b_0 = ybar - b1*xbar", (), "whatever"),
        ("sum(y_i - beta0 - β₁*x_i) = 0", "beta_0 = ybar - beta1*xbar", (), "whatever"),
        (r"\frac{1}{m}\sum_{i=1}^m x_i", r"\bar{x}", (), "whatever"),
        ("3*[x + 2]", "3x + 6", (), "whatever"),
        ("w(x + 1)", "wx + w", (), "whatever"),
        ("x_mean", "sum(x[i])/m", (), "whatever"),
        ("Sxx", "sum(x[i]^2) - m*xbar^2", (), "S_xx = sum((x[i] - xbar)^2)"),
        ("Sxx/Sxx", "1", (), "provided S_xx is not zero."),
        ("mean(xbar)", "xbar", (), "whatever"),
        ("Σ(y − b)", "Σy − mb", (), "each point has its own y"),
        ("abs(s)", "s", (), "s is positive"),
        ("2*s + s", "3*s", (), "whatever"),
        ("2m + 4 = 0", "m = -2", (), "whatever"),
        ("D^T", "D", (), "symmetric"),
        ("(w·x)^2", "w^2·x^2", (), "w, x are numbers"),
        ("I^2*R", "I*R", (), "I is the identity"),
        ("Σzy", "zΣy", (), "z is a number"),
        ("2 + 2 = 5", "4 = 5", (), "follows from the first, whatever"),
        ("X*c", "c*X", (), "X is a number"),
        ("X^T*y*c", "c*X^T*y", "c: number", "X is a matrix"),
        ("X^T*W*X", "(X^T*W^T*X)^T", (), "W are matrices"),
        ("h(w) + h(w)", "2*h(w)", (), "h is any function"),
        ("sum(x[i] - b)", "-m*b", "xbar = 0", "xbar = 0"),
        ("sqrt(u^2)", "u", "u > 0", "provided u is positive"),
        ("expect(sum(c[i]*epsilon[i])^2)", "sigma^2*sum(c[i]^2)", (), "mean 0 and spread σ"),
        ("expect(u[i]*u[j]) - expect(u[i]^2)*0", "expect(u[j]*u[i])", "u: noise", "noise is u"),
        ("expect(epsilon^T*M*epsilon)", "sigma^2*trace(M)", "M: m×m", "epsilon is a column"),
    ],
)
def test_a_proof_says_what_it_assumed(before, after, where, said):
    verdict = check_step(before, after, where)
    assert verdict.status == "proved" and said in verdict.message
    assert ("whatever" in verdict.message) == ("whatever" in said)


@pytest.mark.parametrize(
    ("before", "after", "where"),
    [
        ("diff(r[i]^2, w)", "0", ()),
        ("diff(y^2, x)", "0", "y = 3*x"),
        (WLS, OLS, "W: m×m"),
        (WLS, OLS, "W: m x m"),
        ("y^T*r = 0", "r = 0", ()),
        ("A*B - B*A", "0", ()),
        ("2xy", "2y", ()),
        ("x[1]", "x[30000000]", ()),
        ("ȳ = β̂₀ + β̂₁x̄", "β̂₀ = ȳ + β̂₁x̄", ()),  # false for the fitted line too
        ("w := w - eta*u", "w := w + eta*u", ()),
        ("f(1)", "f(2)", "f(w) = E/m"),
    ],
)
def test_these_are_refuted(before, after, where):
    assert check_step(before, after, where).status == "refuted"


@pytest.mark.parametrize(
    ("before", "after", "where", "name", "then"),
    [
        ("dS/dw", "0", (), "S", "proved"),
        ("diff(E, beta_1)", "0", (), "E", "proved"),
        ("diff(sum((y_i - ŷ_i)^2), w)", "0", (), "y_hat", "proved"),
        ("diff(e^2, w)", "0", (), "e", "proved"),
        ("diff(xbar, x)", "0", (), "xbar", "proved"),
        ("diff(h(x), theta)", "0", (), "h", "proved"),
        (WLS, OLS, (), "W", "refuted"),
        ("h(w + b)", "h(w) + h(b)", (), "h", "refuted"),
        ("sigma(-z)", "-sigma(z)", (), "sigma", "refuted"),
        ("sum(e[i])", "0", (), "e", "refuted"),
        ("H*H", "H", (), "H", "refuted"),
        ("z", "w*x + b", (), "z", "refuted"),
        ("y", "m*x + c", (), "y", "refuted"),
        ("b", "Sxy/Sxx", (), "b", "refuted"),
        ("theta", "inv(X'X)X'y", (), "theta", "refuted"),
        ("Σr_i", "0", "w = Sxy/Sxx", "b", "refuted"),
        ("Σ(y − a − bx)", "0", (), "b", "refuted"),
        ("Σ(y − mx − c)x", "0", (), "m", "refuted"),
        ("X'(y − Xb)", "0", (), "b", "refuted"),
        ("Σx", "x₁ + x₂ + x₃", (), "m", "refuted"),
        ("expect(v[i]*epsilon[i])", "0", (), "v", "proved"),
        ("Σ(y − mx − c)", "Σy − mΣx − mc", (), "m", "proved"),
        ("grad(w^T*W*w, w)", "2*W*w", "W: n×n", "W", "proved"),
        ("sum(y[i] - x)", "sum(y[i]) - m*x", (), "x", "proved"),
        ("expect(y[i])", "y[i]", (), "y", "proved"),
        ("expect(r[i]*epsilon[i])", "0", (), "y", "proved"),
        ("expect(w_hat*epsilon[i])", "0", (), "w_hat", "proved"),
    ],
)
def test_a_question_names_the_letter_and_a_where_that_settles_it(before, after, where, name, then):
    with pytest.raises(ValueError) as question:
        check_step(before, after, where)
    offered = re.search(rf'"({name}: [^"]+)"', str(question.value))[1]
    assert check_step(before, after, [*[where] * bool(where), offered]).status == then


@pytest.mark.parametrize(
    ("before", "after", "where", "words"),
    [
        ("(X*beta)^T", "X^T*beta^T", (), "cannot multiply"),
        ("X*w", "w*X", (), "cannot multiply"),
        ("E(w*x + b + epsilon)", "w*x + b", (), "E is the loss here"),
        ("Sum(u[j], (j, 1, m))", "sum(x[i]^2)", "u[i] = x[i]*x[j]", "has a j"),
        ("w = w - eta*u", "w = w + eta*u", (), "write :="),
        ("Σr_i(a + c x_i)", "0", (), "What is w"),
        ("sum(x[i])", "x[1] + x[99999999]", (), "too big"),
        ("x^1/2", "sqrt(x)", (), "Add brackets"),
        ("expect(epsilon[i]^4)", "3*sigma^4", (), "nothing beyond"),
        ("expect(epsilon[i]^2)", "sigma[i]^2", (), "one sigma"),
        ("Var(xbar)", "sigma^2/m", (), "across the points, or over the noise"),
        ("var(x)", "sum((x[i] - xbar)^2)/(m - 1)", (), "divide by the count"),
    ],
)
def test_these_get_no_verdict(before, after, where, words):
    with pytest.raises(ValueError, match=words):
        check_step(before, after, where)


@pytest.mark.parametrize(
    ("before", "true_if_so_meant", "false_anyway", "words"),
    [
        ("log(100)", "2", "50", "Which log"),
        ("log(1000/2)", "2.699", "2.999", "Which log"),
        ("Σy_i - b = 0", "b = ybar", "b = 2*ybar", "How far"),
        ("Σx/n", "(x₁ + x₂ + x₃)/3", "(x₁ + x₂ + x₃)/2", "just 3 points"),
        ("-log(1/8)", "3", "8", "Which log"),
        ("var(x)", "Σ(x − x̄)²/(m − 1)", "Σx²/(m − 1)", "divide by the count"),
        ("3(y - b)2", "3y^2 - 6yb + 3b^2", "3y^2 - 3b^2", "a power"),
        ("2 x (3 + 4)", "14", "10", "times sign"),
        ("3x4", "12", "7", "times sign"),
        ("Σ y_i - ȳ", "0", "1", "How far"),
    ],
)
def test_a_step_is_refuted_only_if_it_fails_in_every_reading(
    before, true_if_so_meant, false_anyway, words
):
    with pytest.raises(ValueError, match=words):
        check_step(before, true_if_so_meant)
    assert check_step(before, false_anyway).status == "refuted"


def test_a_rounded_number_is_neither_proved_nor_refuted():
    verdict = check_step("40/28", "1.43")
    assert verdict.status == "unproved" and "rounded" in verdict.message


def test_a_verdict_shows_the_lines_as_they_were_read():
    verdict = check_step("d/dw 1/2 wx_i", "z_i/2", "z_i = x_i")
    assert repr(verdict).endswith("diff(1/2*w*x[i], w)\n    z[i]/2\n    where z[i] = x[i]")
    assert r"\frac{d}{d w}" in verdict._repr_html_()
