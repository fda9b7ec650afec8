"""Single steps: what is proved, what is refuted, and what is refused."""

import re
from contextlib import suppress

import pytest
import sympy
from IPython.core.interactiveshell import InteractiveShell

from linreg_helpers import check_step
from linreg_helpers.algebra.limits import Unclear, time_limit
from linreg_helpers.algebra.tree import Node

E = "E = sum((y[i] - w*x[i] - b)^2)"
FIT = [E, "J = E/m", "r[i] = y[i] - w*x[i] - b", "S_xx = sum((x[i] - xbar)^2)",
       "S_xy = sum((x[i] - xbar)*(y[i] - ybar))", "c[i] = (x[i] - xbar)/S_xx"]  # fmt: skip
BEST = [*FIT, "b = ybar - w*xbar", "w = S_xy/S_xx"]
GAUSS = "1/(sigma*sqrt(2*pi))*exp(-r[i]^2/(2*sigma^2))"
UNEQUAL = GAUSS.replace("sigma", "sigma[i]")
LOSS = ["J = (y - X*theta)^T*(y - X*theta)/m", "H = (2/m)*X^T*X"]
RAW_SLOPE = "(sum(x[i]*y[i]) - sum(x[i])*sum(y[i])/m)/(sum(x[i]^2) - sum(x[i])^2/m)"

TRUE = [
    ("sum(x[i] - xbar)", "0", ()),
    ("sum((y[i] - b)^2)", "sum(y[i]^2) - 2*b*sum(y[i]) + m*b^2", ()),
    ("Sum(x[j]**2, (j, 1, m))", "sum(x[i]^2)", ()),
    ("Sum(Sum(x[i]*y[j], (j, 1, m)), (i, 1, m))", "sum(x[i])*sum(y[i])", ()),
    ("Sum(Sum((x[i] - x[k])^2, (k, 1, m)), (i, 1, m))", "2*m^2*var(x)", ()),
    ("Derivative(Sum((y[i] - b)**2, (i, 1, m)), b)", "2*m*(b - ybar)", ()),
    ("Σ(yᵢ − wxᵢ − b)²", "E", E),
    ("2(y_i - w x_i)·3 × σ", "6sigma*(y[i] - w*x[i])", ()),
    ("ȳ − w·x̄", "sum(y[i] - w*x[i])/m", ()),
    ("0.1 + 0.2", "0.3", ()),
    ("-2^2 + 2^-1", "-3.5", ()),
    ("ln(e^w)", "w", ()),
    ("exp(log(u))", "u", ()),
    ("exp(u)*exp(v)", "exp(u + v)", ()),
    ("log(u*v)", "log(u) + log(v)", ()),
    ("log(8)", "3*log(2)", ()),
    ("sqrt(w^2)", "|w|", ()),
    ("abs(y[i] - b)", "abs(b - y[i])", ()),
    ("((u + h)^2 - u^2)/h", "2u + h", ()),
    ("log(prod(p[i]))", "sum(log(p[i]))", ()),
    ("prod(2*x[i])", "2^m*prod(x[i])", ()),
    (f"log(prod({GAUSS}))", f"sum(log({GAUSS}))", FIT),
    (f"log(prod({GAUSS}))", "-m*log(sigma*sqrt(2*pi)) - E/(2*sigma^2)", FIT),
    (f"log(prod({GAUSS}))", "-m/2*log(2*pi*sigma^2) - E/(2*sigma^2)", FIT),
    (f"prod({GAUSS})", "(2*pi*sigma^2)^(-m/2)*exp(-E/(2*sigma^2))", FIT),
    (f"log(prod({UNEQUAL}))", "-sum(log(sigma[i]*sqrt(2*pi))) - sum(r[i]^2/(2*sigma[i]^2))", FIT),
    ("log(prod(1/(2s)*exp(-abs(r[i])/s)))", "-m*log(2s) - sum(abs(r[i]))/s", FIT),
    (f"diff(log(prod({GAUSS})), sigma)", "-m/sigma + E/sigma^3", FIT),
    ("diff(E, w)", "2*sum(w*x[i]^2 - x[i]*(y[i] - b))", E),
    ("diff(E, b)", "2*(sum(w*x[i] - y[i]) + m*b)", E),
    ("diff(r[i]^2, w)", "diff(r[i]^2, r[i])*diff(r[i], w)", FIT),
    ("diff(u^2, u)*diff(u, b)", "-2*u", "u = y[i] - w*x[i] - b"),
    ("diff(E, w, w)*diff(E, b, b) - diff(E, w, b)^2", "4*m*sum((x[i] - xbar)^2)", E),
    (RAW_SLOPE, "cov(x, y)/var(x)", ()),
    (RAW_SLOPE, "sum(y[i]*(x[i] - xbar))/(sum(x[i]^2) - sum(x[i])^2/m)", ()),
    ("diff(E, w)", "0", BEST),
    ("sum((r[i] - d_w*x[i] - d_b)^2)", "E + sum((d_w*x[i] + d_b)^2)", BEST),
    ("E", "sum((y[i] - ybar)^2) - S_xy^2/S_xx", BEST),
    ("sum(c[i])", "0", FIT),
    ("sum(c[i]*x[i])", "1", FIT),
    ("sum(c[i]^2)", "1/S_xx", FIT),
    ("sum(c[i]*y[i])", "w + sum(c[i]*epsilon[i])", [*FIT, "y[i] = w*x[i] + b + epsilon[i]"]),
    ("diff(sum(k[i]*r[i]^2), b)", "-2*sum(k[i]*r[i])", FIT),
    ("sum(x[i])", "x[1] + x_2 + x₃", "m = 3"),
    ("diff(r[1]^2 + r[2]^2, w)", "-2*x[1]*r[1] - 2*x[2]*r[2]", FIT),
    ("w_new", "w + 2*eta/m*sum(x[i]*r[i])", [*FIT, "w_new = w - eta*diff(J, w)"]),
    ("2*(sum(w*x[i] - y[i]) + m*b) = 0", "ybar - w*xbar = b", ()),
    ("-m/sigma + E/sigma^3 = 0", "sigma^2 = E/m", ()),
    ("-m/sigma + E/sigma^3 = 0", "sigma^2 = E/m", E),
    ("sigma^2 = E/m", "sigma = sqrt(E/m)", E),
    ("w*sum(x[i]^2) = sum(x[i]*y[i])", "w = sum(x[i]*y[i])/sum(x[i]^2)", ()),
    ("diff(E, w) = 0", "w = cov(x, y)/var(x)", [E, "b = ybar - w*xbar"]),
    ("u = exp(v)", "log(u) = v", ()),
    ("log(u) = v", "u = exp(v)", ()),
    ("y[i] = w*x[i] + b", "ybar = w*xbar + b", ()),
    ("(y - X*theta)^T*(y - X*theta)", "y'y - 2*theta.T@X.T@y + theta^T*X^T*X*theta", ()),
    ("(A*B)^T", "B^T*A^T", ()),
    ("inv(A*B)", "B^-1*inv(A)", ()),
    ("theta^T*X^T*y", "y^T*X*theta", ()),
    ("grad(y^T*y, theta)", "0", ()),
    ("grad(theta^T*A*theta, theta)", "(A + A^T)*theta", ()),
    ("grad(J, theta)", "(2/m)*X^T*(X*theta - y)", LOSS),
    ("grad(m*J + lambda*theta^T*D*theta, theta) = 0", "(X^T*X + lambda*D)*theta = X^T*y", LOSS),
    ("X^T*X*theta = X^T*y", "theta = inv(X^T*X)*X^T*y", ()),
    ("theta = inv(X^T*X)*X^T*y", "X^T*X*theta = X^T*y", ()),
    ("(X^T*X + lambda*D)*theta = X^T*y", "theta = inv(X^T*X + lambda*D)*X^T*y", ()),
    ("inv(X^T*X + lambda*I)*(X^T*X + lambda*I)*theta", "theta", ()),
    ("(y - X*(theta + delta))^T*(y - X*(theta + delta))/m",
     "J + delta^T*grad(J, theta) + delta^T*H*delta/2", LOSS),
    ("theta - eta*grad(J, theta) - theta_best", "(I - eta*H)*delta",
     [*LOSS, "theta = theta_best + delta", "theta_best = inv(X^T*X)*X^T*y"]),
    ("inv(X^T*X)*X^T*y", "theta_best + inv(X^T*X)*X^T*e", "y = X*theta_best + e"),
    ("(XᵀX)⁻¹XᵀXθ + A^-1^T*theta", "theta + inv(A^T)*theta", ()),
    ("diff(b, w)", "-xbar", "b = ybar - w*xbar"),
    ("diff(w^2, d_w)", "2*w", "w = w_best + d_w"),
    ("(1 - eta*h)^(n + 1)", "(1 - eta*h)*(1 - eta*h)^n", ()),
    ("log(e)", "1", ()),
    ("grad(J, theta) = 0", "theta = inv(X^T*X)*X^T*y", LOSS),
    ("sqrt(sigma^2*sum(c[i]^2))", "sigma/sqrt(S_xx)", FIT),
    ("sqrt(S_xx)^2", "S_xx", FIT),
    ("sqrt(u*v)", "sqrt(u)*sqrt(v)", ()),
    ("diff(log(L), sigma) = 0", "sigma^2 = E/m", "L = sigma^-m*exp(-E/(2*sigma^2))"),
    ("∂ log L/∂w + d2L/dw2", "2/w + 2", "L = w^2"),
    ("Sxy/√(Sxx·Syy)·√(Syy/Sxx)", "Sxy/Sxx", ["Sxx = Σ(x − x̄)²", "Syy = Σ(y − ȳ)²"]),
    ("trace(I)", "n", ()),
    ("2½ + w_1½", "5/2 + w_1/2", ()),
    ("P*P", "P^T", "P = X*inv(X^T*X)*X^T"),
]  # fmt: skip

FALSE = [
    ("sum(x[i]*y[i])", "sum(x[i])*sum(y[i])"),
    ("sum(b)", "b"),
    ("sum(x[i])", "m*x[i]"),
    ("sum(x[i])", "x[1] + x[3]"),
    ("sum(x[i]*xbar)", "sum(x[i]^2)"),
    ("Sum(x[i]*x[j], (j, 1, m))", "sum(x[i]^2)"),
    ("sum(Sum(abs(x[i] - x[j]), (j, 1, m)))", "0"),
    ("sum(Sum(abs(x[i] - 2*y[j]), (j, 1, m)))", "m*sum(abs(x[i] - 2*y[i]))"),
    ("sqrt(w^2)", "w"),
    ("log(u + v)", "log(u) + log(v)"),
    ("1/3", "0.3333333333"),
    ("sum(1/p[i])", "m/sum(p[i])"),
    ("w^2 = 4", "w = 2"),
    ("w = 0", "1 = 0"),
    ("w^2 = 4*w", "w = 4"),
    ("w*(b - 1) = 0", "w*(b + 1) = 0"),
    ("m*b = sum(y[i] - w*x[i])", "b = ybar + w*xbar"),
    ("-m/sigma + E/sigma^3 = 0", "sigma = E/m"),
    ("w^2 = b", "diff(w^2, w) = diff(b, w)"),
    ("(A*B)^T", "A^T*B^T"),
    ("A*B", "B*A"),
    ("X^T*X*theta = X^T*y", "theta = -inv(X^T*X)*X^T*y"),
    ("grad(theta^T*A*theta, theta)", "2*A*theta"),
    ("X*inv(X^T*X)*X^T", "I"),
    ("X^T*X*theta = X^T*y", "X*theta = y"),
    ("X^T*X*theta = X^T*y", "theta = X^T*y"),
]


@pytest.mark.parametrize(("before", "after", "where"), TRUE)
def test_true_steps_are_proved(before, after, where):
    step = check_step(before, after, where)
    assert step.status == "proved", step.message


@pytest.mark.parametrize(("before", "after"), FALSE)
def test_false_steps_are_refuted(before, after):
    step = check_step(before, after)
    assert step.status == "refuted", step.message


def test_the_refuting_numbers_are_small_whole_and_right():
    message = check_step("sum(x[i]*y[i])", "sum(x[i])*sum(y[i])").message
    m, x1, x2, y1, y2, first, second = map(int, re.findall(r"-?\d+", message))
    assert (m, first, second) == (2, x1 * y1 + x2 * y2, (x1 + x2) * (y1 + y2))


@pytest.mark.parametrize(
    ("before", "after", "where", "proviso"),
    [
        ("w/w", "1", (), "w is not zero"),
        ("0*(1/(w - b))", "0", (), "w - b is not zero"),
        ("w^-1*w", "1", (), "w is not zero"),
        ("sum(x[i]/x[i])", "m", (), "x[i] is not zero"),
        ("sum(c[i]*x[i])", "1", FIT, "S_xx is not zero"),
        ("w*sum(x[i]^2) = b*sum(x[i]^2)", "w = b", (), "sum(x[i]^2) is not zero"),
        ("w*S_xx = b*S_xx", "w = b", FIT, "S_xx is not zero"),
        ("log(w^2)", "2*log(w)", (), "w is positive"),
        ("sqrt(w)^2", "w", (), "w is not negative"),
        ("diff(abs(w), w)*w", "abs(w)", (), "w is not zero"),
        ("X^T*X*theta = X^T*X*delta", "theta = delta", (), "X^T*X has an inverse"),
        ("lambda*theta = lambda*delta", "theta = delta", (), "lambda is not zero"),
    ],
)
def test_a_hidden_condition_is_stated(before, after, where, proviso):
    step = check_step(before, after, where)
    assert step.status == "proved"
    assert f"provided {proviso}" in step.message


@pytest.mark.parametrize("formula", ["w/m/(2*sigma^2*s)", "1/sum(k[i])", "sqrt(E/m)", "log(L)"])
def test_what_is_known_to_be_positive_needs_no_proviso(formula):
    step = check_step(formula, formula, [*FIT, f"L = prod({GAUSS})"])
    assert step.status == "proved"
    assert "provided" not in step.message


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("sum(i)", "m*(m + 1)/2"),  # true, but only the numbers say so
        ("sum(x[i] - xbar)/sum(x[i] - xbar)", "1"),
        ("log(w) + log(-w)", "log(-w^2)"),
        ("w = 0", "w/w = 0"),
        ("A = 0", "I = 0"),
        ("sqrt(w^2*u) + abs(u)", "sqrt(w^2*u) + u"),
    ],
)
def test_agreement_or_an_impossible_proviso_is_no_proof(before, after):
    assert check_step(before, after).status != "proved"


@pytest.mark.parametrize(
    ("text", "column"),
    [("sum(x_i", 3), ("w + * b", 4), ("w + xbra", 4), ("1/2m", 3), ("w)", 1),
     ('open("f", "w")', 5), ("w.__class__", 1), ("log w/2", 5), ("", 0), ("e^-wx + 1", 4),
     (r"\frac{1}{2", 8), (r"w + \foo", 4), ("sum(x_i - b)^2", 12), ("Σ x_i + y_i", 0)],
)  # fmt: skip
def test_a_typo_is_pointed_at(text, column):
    with pytest.raises(ValueError) as error:
        check_step(text, "0")
    assert str(error.value).splitlines()[1:] == ["    " + text, "    " + " " * column + "^"]


@pytest.mark.parametrize(
    "text", ["w+" * 5000 + "w", "(" * 200 + "w" + ")" * 200, "9^9^9^9", "1e999999", "-" * 500 + "w"]
)
def test_huge_input_is_refused(text):
    with pytest.raises(ValueError, match="too big"):
        check_step(text, "0")


@pytest.mark.parametrize(
    ("text", "shapes"),
    [
        ("X*y", "m×n by m×1"),
        ("X*theta + theta", "m×1 .* n×1"),
        ("inv(X)", "m×n"),
        ("X^T*X + 1", "n×n .* 1×1"),
    ],
)
def test_shapes_that_do_not_fit_are_named(text, shapes):
    with pytest.raises(ValueError, match=shapes):
        check_step(text, text)


@pytest.mark.parametrize(
    ("where", "problem"),
    [
        ("w = w + 1", "itself"),
        ("2*w", "definition such as"),
        ("w: purple", "purple"),
        (["w = 1", "w = 2"], "twice"),
        (3, "text"),
    ],
)
def test_bad_definitions_are_refused(where, problem):
    with pytest.raises(ValueError, match=problem):
        check_step("w", "w", where)


def test_an_undefined_loss_is_not_taken_for_a_constant():
    with pytest.raises(ValueError, match="differentiate E I need its formula"):
        check_step("diff(J, beta_1)", "0", "J = E/m")
    assert check_step("diff(E/sigma, sigma)", "-E/sigma^2").status == "proved"


def test_a_wrong_sign_in_the_normal_equations_is_refuted():
    step = check_step("grad(J, theta) = 0", "theta = -inv(X^T*X)*X^T*y", LOSS)
    assert step.status == "refuted"


@pytest.mark.parametrize("typed", ["dE/dw", "∂E/∂w", "∂E / ∂w", r"\frac{\partial E}{\partial w}"])
def test_a_derivative_may_be_typed_as_on_paper(typed):
    assert check_step(typed, "-2*sum(x[i]*(y[i] - w*x[i]))", "E = sum((y[i] - w*x[i])^2)")


def test_latex_survives_a_string_with_no_r_before_its_quote():
    assert check_step("\frac{\beta}{\theta} \times \theta", "\beta")


def test_a_sum_may_not_index_only_some_of_its_data():
    with pytest.raises(ValueError, match=r"write x\[i\]"):
        check_step("sum(y[i] - w*x)", "0")


def test_a_notebook_shows_a_typo_without_a_traceback(capsys):
    shell = InteractiveShell()
    shell.run_cell('from linreg_helpers import derive; derive("sum(x_i")')
    assert capsys.readouterr().out.split("\n")[:3] == [
        "This bracket is never closed.", "    sum(x_i", "       ^",
    ]  # fmt: skip


def test_work_that_outlasts_its_time_is_stopped():
    with pytest.raises(ValueError, match="too big"), time_limit(0):
        check_step("sum((x[i] - xbar)^2)", "sum(x[i]^2) - m*xbar^2")
    assert check_step("sum((x[i] - xbar)^2)", "sum(x[i]^2) - m*xbar^2")


def test_sympy_is_given_nothing_that_it_could_not_finish(monkeypatch):
    monkeypatch.setattr(sympy, "factor", lambda big: pytest.fail(f"asked to factorise {big}"))
    assert check_step("log((a*b*c*d)^11 - (w*u*v*z)^11)", "w").status == "refuted"


@pytest.mark.parametrize(
    ("before", "after", "where"),
    [
        ("a*b = 0", "a = 0", ""),
        ("2w^2 = 6w", "2w = 6", ""),
        ("p(1 - p) = 0", "1 - p = 0", ""),
        ("(y - p)x = 0", "y = p", ""),
        ("sqrt(a - b)", "sqrt(b - a)", ""),
        ("V(X + Y)", "V(X) + V(Y)", ""),
        ("Φ(-z)", "-Φ(z)", ""),
        ("UV", "VU", ""),
        ("d/dβ (Σ ε_i^2)", "0", ""),
        ("d/dθ ((h - y)^2 + λθ^2)", "2λθ", ""),
        ("grad(f(w), w)", "0", "w: vector"),
        ("f(u)", "f(v)", "u, v: vector; f: function"),
        ("∇_A tr(AB)", "B", "A, B: any square matrix"),
        ("Σ_{j=0}^p β_j^2", "Σ_{j=1}^p β_j^2", ""),
        ("h(x^{(i)})", "θ_1 x_1", "h(x) = θ_1 x_1"),
        ("diag(w)*y", "diag(y)*y", ""),
    ],
)
def test_a_step_that_loses_a_solution_or_hides_a_formula_is_not_proved(before, after, where):
    with suppress(Unclear):
        assert check_step(before, after, where).status != "proved"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("log(100)", "2"),
        ("Σ r_i", "0"),
        ("b1", "Sxy/Sxx"),
        ("1/2 m", "1/(2m)"),
        ("e^2x", "exp(2x)"),
    ],
)
def test_a_step_that_is_true_as_some_would_mean_it_is_asked_about(before, after):
    with pytest.raises(Unclear):
        check_step(before, after)


def test_a_step_that_is_too_hard_to_prove_can_still_be_refuted():
    assert check_step("log((a*b*c*d)^10 - (w*u*v*z)^10)", "0").status == "refuted"


def test_a_node_of_an_unknown_kind_is_refused():
    with pytest.raises(TypeError, match="summ"):
        Node("summ")
