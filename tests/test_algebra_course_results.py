"""The results that the later lessons derive: one small move to a line, and only fair provisos."""

import pytest

from linreg_helpers import check_step, derive

STORY = "y[i] = w*x[i] + b + epsilon[i]"
WEIGHTS = ["S = sum((x[i] - xbar)^2)", "c[i] = (x[i] - xbar)/S"]
SLOPE = [STORY, *WEIGHTS, "w_hat = sum(c[i]*y[i])"]
RIVAL = [*SLOPE, "w_other = sum((c[i] + d[i])*y[i])"]
UNBIASED = [*RIVAL, "sum(d[i]) = 0", "sum(d[i]*x[i]) = 0"]
FITTED = [
    *SLOPE,
    "b_hat = ybar - w_hat*xbar",
    "r[i] = y[i] - w_hat*x[i] - b_hat",
    "E = sum(r[i]^2)",
]
GUESS = ["y[i] = f[i] + epsilon[i]", "y_hat = sum(a[i]*y[i])", "y_new = f_new + epsilon_new"]
BEST = ["w = S_xy/S_xx", "b = ybar - w*xbar", "r[i] = y[i] - w*x[i] - b", "E = sum(r[i]^2)"]
SUMS = [
    "S_xx = sum((x[i] - xbar)^2)",
    "S_yy = sum((y[i] - ybar)^2)",
    "S_xy = sum((x[i] - xbar)*(y[i] - ybar))",
]
BELLS = "L = prod(1/(sigma*sqrt(2*pi))*exp(-r[i]^2/(2*sigma^2)))"
COIN = ["p[i] = 1/(1 + exp(-z[i]))", "L = prod(p[i]^y[i]*(1 - p[i])^(1 - y[i]))"]
ONE_POINT = [
    "z[i] = w*x[i] + b",
    COIN[0],
    "l[i] = -y[i]*log(p[i]) - (1 - y[i])*log(1 - p[i])",
    "J = sum(l[i])/m",
]
NEEDS_S = ["S is not zero"]

# Each result: its lines, its `where`, and the provisos that it should state.
RESULTS = {
    "the slope is the truth plus weighted noise": (
        """
        w_hat
        = sum(c[i]*y[i])                                           # write out the slope
        = sum(c[i]*(w*x[i] + b + epsilon[i]))                      # the story of each y
        = w*sum(c[i]*x[i]) + b*sum(c[i]) + sum(c[i]*epsilon[i])    # split the sum
        = w + sum(c[i]*epsilon[i])                                 # the first sum is 1, the next 0
        """,
        SLOPE,
        NEEDS_S,
    ),
    "the slope is unbiased": (
        """
        expect(w_hat)
        = expect(w + sum(c[i]*epsilon[i]))            # from above
        = expect(w) + expect(sum(c[i]*epsilon[i]))    # the average of a sum
        = w + sum(expect(c[i]*epsilon[i]))            # w has no noise in it
        = w + sum(c[i]*expect(epsilon[i]))            # nor has any weight
        = w + sum(c[i]*0)                             # the noise averages 0
        = w
        """,
        SLOPE,
        NEEDS_S,
    ),
    "the slope's variance": (
        """
        expect((w_hat - w)^2)
        = expect(sum(c[i]*epsilon[i])^2)                                     # from above
        = expect(Sum(Sum(c[i]*c[j]*epsilon[i]*epsilon[j], (j, 1, m)), (i, 1, m)))    # multiply out
        = Sum(Sum(c[i]*c[j]*expect(epsilon[i]*epsilon[j]), (j, 1, m)), (i, 1, m))
        = sum(c[i]^2*expect(epsilon[i]^2))    # different points' noise is independent
        = sum(c[i]^2*sigma^2)                 # every point has the same spread
        = sigma^2*sum(c[i]^2)                 # a shared factor moves out
        = sigma^2/S                           # the squared weights add up to 1/S
        """,
        SLOPE,
        NEEDS_S,
    ),
    "what other weights average": (
        """
        expect(w_other)
        = expect(sum(c[i]*y[i])) + expect(sum(d[i]*y[i]))    # split the sum
        = w + sum(d[i]*expect(y[i]))                         # ours is unbiased
        = w + sum(d[i]*(w*x[i] + b))                         # the noise averages 0
        = w + w*sum(d[i]*x[i]) + b*sum(d[i])                 # so both sums have to be 0
        """,
        RIVAL,
        NEEDS_S,
    ),
    "no other unbiased weights are steadier": (
        """
        expect((w_other - w)^2)
        = expect(sum((c[i] + d[i])*epsilon[i])^2)                     # only the noise is left
        = sigma^2*sum((c[i] + d[i])^2)                                # as for our own weights
        = sigma^2*(sum(c[i]^2) + 2*sum(c[i]*d[i]) + sum(d[i]^2))      # multiply out
        = sigma^2*(1/S + 2*(sum(d[i]*x[i]) - xbar*sum(d[i]))/S + sum(d[i]^2))    # write out c
        = sigma^2*(1/S + sum(d[i]^2))                                 # both sums are 0
        = sigma^2/S + sigma^2*sum(d[i]^2)
        """,
        UNBIASED,
        NEEDS_S,
    ),
    "a residual is the noise, less what the fit took": (
        """
        r[i]
        = y[i] - w_hat*x[i] - b_hat
        = (y[i] - ybar) - w_hat*(x[i] - xbar)                              # replace the intercept
        = w*(x[i] - xbar) + (epsilon[i] - epsilonbar) - w_hat*(x[i] - xbar)    # the story
        = (epsilon[i] - epsilonbar) - (w_hat - w)*(x[i] - xbar)
        """,
        FITTED,
        NEEDS_S,
    ),
    "E in terms of the noise": (
        """
        E
        = sum(((epsilon[i] - epsilonbar) - (w_hat - w)*(x[i] - xbar))^2)
        = sum((epsilon[i] - epsilonbar)^2) - 2*(w_hat - w)*sum((x[i] - xbar)*epsilon[i]) + (w_hat - w)^2*S
        = sum((epsilon[i] - epsilonbar)^2) - 2*(w_hat - w)^2*S + (w_hat - w)^2*S
        = sum((epsilon[i] - epsilonbar)^2) - (w_hat - w)^2*S
        = sum(epsilon[i]^2) - m*epsilonbar^2 - (w_hat - w)^2*S
        """,  # noqa: E501
        FITTED,
        NEEDS_S,
    ),
    "the noise's mean": (
        """
        expect(m*epsilonbar^2)
        = m*expect((sum(epsilon[i])/m)^2)
        = expect(sum(epsilon[i])^2)/m
        = sum(expect(epsilon[i]^2))/m
        = m*sigma^2/m
        = sigma^2
        """,
        [],
        [],
    ),
    "why m - 2": (
        """
        expect(E)
        = expect(sum(epsilon[i]^2) - m*epsilonbar^2 - S*(w_hat - w)^2)
        = expect(sum(epsilon[i]^2)) - expect(m*epsilonbar^2) - S*expect((w_hat - w)^2)
        = m*sigma^2 - expect(m*epsilonbar^2) - S*expect((w_hat - w)^2)
        = m*sigma^2 - sigma^2 - S*expect((w_hat - w)^2)
        = m*sigma^2 - sigma^2 - S*sigma^2/S
        = (m - 2)*sigma^2
        """,
        FITTED,
        NEEDS_S,
    ),
    "bias squared plus variance": (
        """
        expect((y_hat - f_new)^2)
        = expect(((y_hat - mu) + (mu - f_new))^2)
        = expect((y_hat - mu)^2 + 2*(mu - f_new)*(y_hat - mu) + (mu - f_new)^2)
        = expect((y_hat - mu)^2) + 2*(mu - f_new)*expect(y_hat - mu) + (mu - f_new)^2
        = expect((y_hat - mu)^2) + (mu - f_new)^2
        = Var(y_hat) + (expect(y_hat) - f_new)^2
        """,
        [*GUESS, "mu = expect(y_hat)"],
        [],
    ),
    "a new point adds its own noise": (
        """
        expect((y_new - y_hat)^2)
        = expect((epsilon_new - (y_hat - f_new))^2)
        = expect(epsilon_new^2) - 2*expect(epsilon_new*(y_hat - f_new)) + expect((y_hat - f_new)^2)
        = sigma^2 + expect((y_hat - f_new)^2)
        """,
        GUESS,
        [],
    ),
    "E at the best line": (
        """
        E
        = sum(((y[i] - ybar) - w*(x[i] - xbar))^2)
        = S_yy - 2*w*S_xy + w^2*S_xx
        = S_yy - 2*S_xy^2/S_xx + S_xy^2/S_xx
        = S_yy - S_xy^2/S_xx
        """,
        [*BEST, *SUMS],
        ["S_xx is not zero"],
    ),
    "R squared is the correlation squared": (
        """
        1 - E/S_yy
        = 1 - (S_yy - S_xy^2/S_xx)/S_yy
        = (S_xy^2/S_xx)/S_yy
        = S_xy^2/(S_xx*S_yy)
        = (S_xy/sqrt(S_xx*S_yy))^2
        = rho^2
        """,
        [*BEST, *SUMS, "rho = cov(x, y)/sqrt(var(x)*var(y))"],
        ["S_xx is not zero", "S_yy is not zero"],
    ),
    "the slope of log L in sigma": (
        """
        diff(log(L), sigma)
        = diff(-m*log(sigma*sqrt(2*pi)) - E/(2*sigma^2), sigma)
        = diff(-m*log(sigma) - m*log(sqrt(2*pi)) - (E/2)*sigma^-2, sigma)
        = -m*diff(log(sigma), sigma) - (E/2)*diff(sigma^-2, sigma)
        = -m*(1/sigma) - (E/2)*(-2*sigma^-3)
        = E/sigma^3 - m/sigma
        """,
        ["r[i] = y[i] - w*x[i] - b", "E = sum(r[i]^2)", BELLS],
        [],
    ),
    "the best sigma": (
        """
        E/sigma^3 - m/sigma = 0
        E = m*sigma^2
        sigma^2 = E/m
        sigma = sqrt(E/m)
        """,
        [],
        [],
    ),
    "the sigmoid's slope": (
        """
        diff(p, z)
        = diff((1 + exp(-z))^-1, z)
        = -(1 + exp(-z))^-2*diff(1 + exp(-z), z)
        = exp(-z)/(1 + exp(-z))^2
        = (1/(1 + exp(-z)))*(exp(-z)/(1 + exp(-z)))
        = p*(1 - p)
        """,
        ["p = 1/(1 + exp(-z))"],
        [],
    ),
    "the cross-entropy": (
        """
        -log(L)
        = -log(prod(p[i]^y[i]*(1 - p[i])^(1 - y[i])))
        = -sum(log(p[i]^y[i]*(1 - p[i])^(1 - y[i])))
        = -sum(log(p[i]^y[i]) + log((1 - p[i])^(1 - y[i])))
        = -sum(y[i]*log(p[i]) + (1 - y[i])*log(1 - p[i]))
        """,
        COIN,
        [],
    ),
    "one point's logistic slope": (
        """
        diff(l[i], w)
        = diff(l[i], p[i])*diff(p[i], z[i])*diff(z[i], w)
        = (-y[i]/p[i] + (1 - y[i])/(1 - p[i]))*diff(p[i], z[i])*diff(z[i], w)
        = (-y[i]/p[i] + (1 - y[i])/(1 - p[i]))*p[i]*(1 - p[i])*diff(z[i], w)
        = (-y[i]*(1 - p[i]) + (1 - y[i])*p[i])*diff(z[i], w)
        = (p[i] - y[i])*diff(z[i], w)
        = -x[i]*(y[i] - p[i])
        """,
        ONE_POINT,
        [],
    ),
    "the logistic gradient": (
        """
        diff(J, w)
        = (1/m)*sum(diff(l[i], w))
        = (1/m)*sum(diff(l[i], p[i])*diff(p[i], z[i])*diff(z[i], w))
        = (1/m)*sum(-x[i]*(y[i] - p[i]))
        = -(1/m)*sum(x[i]*(y[i] - p[i]))
        = (sum(x[i]*p[i]) - sum(x[i]*y[i]))/m
        """,
        ONE_POINT,
        [],
    ),
    "a slope on logs is a percentage": (
        """
        exp(w*log(1.01*x) + b)/exp(w*log(x) + b)
        = exp(w*log(1.01*x) + b - (w*log(x) + b))
        = exp(w*(log(1.01*x) - log(x)))
        = exp(w*log(1.01))
        = 1.01^w
        """,
        [],
        ["x is positive"],
    ),
}


@pytest.mark.parametrize("result", RESULTS)
def test_it_is_proved_line_by_line_with_only_these_provisos(result):
    lines, where, provisos = RESULTS[result]
    said = [part.strip() for part in repr(derive(lines, where)).split("provided ")[1:]]
    assert sorted(part.split("\n")[0].rstrip(";") for part in said) == provisos


@pytest.mark.parametrize(
    ("before", "after", "where"),
    [
        ("expect(E)", "(m - 1)*sigma^2", FITTED),
        ("expect((w_hat - w)^2)", "sigma^2/m", SLOPE),
        ("expect(w_other)", "w", RIVAL),  # unbiased only if the two sums are 0
        ("expect((w_other - w)^2)", "sigma^2/S", UNBIASED),
        ("diff(J, w)", "(1/m)*sum(x[i]*(y[i] - p[i]))", ONE_POINT),
    ],
)
def test_a_near_miss_is_refuted(before, after, where):
    assert check_step(before, after, where).status == "refuted"


@pytest.mark.parametrize(
    ("before", "after", "where"),
    [("expect(E)", "(m - 2)*sigma^2", FITTED), ("expect((w_hat - w)^2)", "sigma^2/S", SLOPE)],
)
def test_a_result_may_be_taken_in_one_step(before, after, where):
    assert check_step(before, after, where)
