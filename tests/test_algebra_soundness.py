"""Whatever is proved is true, and whatever is refuted is false, by an independent oracle.

Right and wrong rules are filled with random formulas. The oracle is Python itself, run on the
text that this file generates, so it shares no code with the checker.
"""

import random
import re
from collections import Counter

import mpmath
import numpy as np
import pytest

from linreg_helpers import check_step

mp = mpmath.mp.clone()
mp.dps = 80

# {…} is a sum over j and <…> is a derivative by w.
LEAVES = ["w", "b", "2", "-1", "m", "sigma", "x[i]", "y[i]", "x[j]", "p[i]", "xbar", "x[1]"]
FORMS = ["(A + B)", "(A - B)", "(A*B)", "(A/B)", "(A)^2", "sum(A)", "{A}", "abs(A)", "log(A)",
         "sqrt(A)", "exp(A)", "prod(A)"]  # fmt: skip
RULES = [
    ("sum(A + B)", "sum(A) + sum(B)"), ("sum(A*B)", "A*sum(B)"), ("sum(A)", "m*A"),
    ("sum(A/B)", "sum(A)/B"), ("sum({A})", "{sum(A)}"), ("sum({A*B})", "sum(A)*{B}"),
    ("sum(A)", "{A}"), ("sum(abs({A*B}))", "{abs(sum(A*B))}"), ("sum(A*sum(B))", "sum(A*B)"),
    ("log(A*B)", "log(A) + log(B)"), ("log(A^2)", "2*log(abs(A))"), ("exp(log(A))", "A"),
    ("sqrt(A^2)", "A"), ("sqrt(A^2*B)", "abs(A)*sqrt(B)"), ("abs(A*B)", "A*abs(B)"),
    ("exp(A - B)", "exp(A)/exp(B)"), ("prod(A*B)", "prod(A)*prod(B)"), ("prod(A)", "A^m"),
    ("log(prod(A))", "sum(log(A))"), ("(A^2)^(m/2)", "A^m"), ("A*B/A", "B"),
    ("<A*B>", "<A>*B + A*<B>"), ("<A/B>", "<A>/B"), ("<sum(A*w)>", "sum(A)"),
    ("<prod(A + w)>", "prod(A + w)*sum(1/(A + w))"), ("<sqrt(A*w)>", "A/(2*sqrt(A*w))"),
    ("<abs(A - w)>", "(w - A)/abs(A - w)"), ("<exp(A*w)>", "A*exp(A*w)"), ("<log(A*w)>", "1/w"),
]  # fmt: skip


def fill(template, parts):
    return re.sub("[AB]", lambda letter: parts[letter[0]], template)


def formula(chance, depth):
    if depth == 0:
        return f"({chance.choice(LEAVES)})"
    parts = {letter: formula(chance, chance.randrange(depth)) for letter in "AB"}
    return f"({fill(chance.choice(FORMS), parts)})"


def typed(text):
    spelling = {"{": "Sum(", "}": ", (j, 1, m))", "<": "diff(", ">": ", w)"}
    return text.translate(str.maketrans(spelling))


def real(function):
    def checked(value):
        result = function(value)
        if isinstance(result, mp.mpc) or not abs(result) < 1e12:
            raise ArithmeticError
        return result

    return checked


def oracle(text, chance):
    """The value at a random point, or None where there is none."""
    m = chance.randint(2, 4)
    points = range(1, m + 1)
    names = {k: {i: mp.mpf(chance.uniform(-2, 3)) for i in points} for k in "xy"}
    names |= {k: mp.mpf(chance.uniform(-2, 3)) for k in "wb"}
    names |= {
        "m": mp.mpf(m), "i": 1, "j": 2, "sigma": mp.mpf(chance.uniform(0.5, 2)),
        "p": {i: mp.mpf(chance.uniform(0.5, 2)) for i in points},
        "xbar": sum(names["x"].values()) / m,
        "log": real(mp.log), "sqrt": real(mp.sqrt), "exp": real(lambda v: mp.exp(min(v, 99))),
        "sum": lambda f: mp.fsum(map(f, points)), "prod": lambda f: mp.fprod(map(f, points)),
        "slope": lambda f, at: (f(at + mp.mpf(1e-25)) - f(at - mp.mpf(1e-25))) / 2e-25,
    }  # fmt: skip
    code = re.sub(r"(sum|prod)\(", r"\1(lambda i: ", text).replace("^", "**")
    spelling = {"{": "sum(lambda j: ", "}": ")", "<": "slope(lambda w: ", ">": ", w)"}
    try:
        return eval(code.translate(str.maketrans(spelling)), names)
    except ArithmeticError:
        return None


@pytest.mark.parametrize("seed", range(3))
def test_scalar_verdicts_agree_with_the_oracle(seed):
    chance, statuses = random.Random(seed), Counter()
    for rule in RULES * 3:
        parts = {letter: formula(chance, chance.randrange(3)) for letter in "AB"}
        before, after = (fill(side, parts) for side in rule)
        try:
            status = check_step(typed(before), typed(after)).status
        except ValueError as error:
            assert "too big" in str(error)
            continue
        statuses[status] += 1
        if status == "proved":
            pairs = [[oracle(s, random.Random(k)) for s in (before, after)] for k in range(12)]
            for left, right in (pair for pair in pairs if None not in pair):
                assert abs(left - right) < 1e-12 * (1 + abs(left)), (before, after)
    assert statuses["proved"] > 25 and statuses["refuted"] > 5


@pytest.mark.parametrize("rule", [RULES[k] for k in (0, 4, 9, 10, 13, 15, 16, 20, 21)])
def test_a_true_rule_is_never_refuted(rule):
    chance = random.Random(0)
    for _attempt in range(6):
        parts = {letter: formula(chance, 1) for letter in "AB"}
        before, after = (typed(fill(side, parts)) for side in rule)
        assert check_step(before, after).status != "refuted", (before, after)


def test_a_proved_equation_holds_at_every_solution_that_meets_its_provisos():
    chance, proved = random.Random(0), 0
    pieces = ["w", "b", "(w - 1)", "(w + b)", "(b - 2)", "2", "w^2", "abs(w)"]
    steps = [("A*B = A*C", "B = C"), ("A = B", "A*C = B*C"), ("A^2 = B^2", "A = B"),
             ("A*B = C", "B = C/A"), ("A + B = C", "A = C + B"), ("A*B = 0", "A*C = 0"),
             ("A = B", "A^2 = B^2"), ("A/B = C", "A = B*C")]  # fmt: skip
    for step in steps * 8:
        parts = str.maketrans({letter: f"({chance.choice(pieces)})" for letter in "ABC"})
        before, after = (side.translate(parts) for side in step)
        result = check_step(before, after)
        if result.status != "proved":
            continue
        proved += 1
        divisors = re.findall("provided (.*?) is not zero", result.message)
        for w, b in np.ndindex(9, 9):

            def value(text, at={"w": w - 4, "b": b - 4}):  # noqa: B006, B008
                return eval(text.replace("^", "**").replace("=", "=="), dict(at))

            if all(map(value, divisors)) and value(before):
                assert value(after), (before, after, result.message)
    assert proved > 25


def test_matrix_verdicts_agree_with_numpy():
    chance, rng, statuses = random.Random(0), np.random.default_rng(0), Counter()
    squares = ["A", "B", "D", "(X.T@X)", "inv(A)", "(A + B.T)", "inv(X.T@X + 2*D)", "(A@B)",
               "(theta@delta.T)", "(X.T@X + 2*D)", "inv(A + B.T)"]  # fmt: skip
    rules = [("(P@Q).T", "Q.T@P.T"), ("(P@Q).T", "P.T@Q.T"), ("P@Q", "Q@P"), ("P.T", "P"),
             ("theta.T@P@delta", "delta.T@P.T@theta"), ("theta.T@P@delta", "delta.T@P@theta"),
             ("inv(P + A)@(P + A)@Q", "Q"), ("inv(P + A)@Q@(P + A)", "Q"),
             ("(P + Q)@(P - Q)", "P@P - Q@Q"), ("inv(P@A + D).T", "inv(D + A.T@P.T)")]  # fmt: skip
    names = {"X": rng.normal(size=(5, 3)), "inv": np.linalg.inv, "D": np.diag([0, 1, 1])}
    names |= {name: rng.normal(size=(3, 3)) for name in "AB"}
    names |= {name: rng.normal(size=(3, 1)) for name in ("theta", "delta")}
    for rule in rules * 6:
        parts = str.maketrans({letter: chance.choice(squares) for letter in "PQ"})
        before, after = (side.translate(parts) for side in rule)
        status = check_step(before, after).status
        statuses[status] += 1
        if status != "unproved":
            assert np.allclose(eval(before, names), eval(after, names)) == (status == "proved")
    assert statuses["proved"] > 20 and statuses["refuted"] > 15
