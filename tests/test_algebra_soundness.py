"""Whatever is proved is true, and whatever is refuted is false, by independent oracles.

Right and wrong rules are filled with random formulas. A proof is tried on random numbers, and a
refutation on the very numbers that it quotes. Each test counts what its oracle confirmed, so an
oracle that returns nothing fails it. Set SOUNDNESS_SEED to try other formulas.
"""

import os
import random
import re
from collections import Counter

import numpy as np
import pytest

from linreg_helpers import check_step
from tests import oracle

SEED = int(os.environ.get("SOUNDNESS_SEED", 0))
LEAVES = ["w", "b", "2", "-1", "m", "sigma", "x[i]", "y[i]", "x[j]", "p[i]", "xbar", "x[1]"]
FORMS = ["(A + B)", "(A - B)", "(A*B)", "(A/B)", "(A)^2", "sum(A)", "{A}", "abs(A)", "log(A)",
         "sqrt(A)", "exp(A)", "prod(A)"]  # fmt: skip
TRUE_RULES = [
    ("sum(A + B)", "sum(A) + sum(B)"), ("sum({A})", "{sum(A)}"), ("exp(log(A))", "A"),
    ("log(A*B)", "log(A) + log(B)"), ("log(A^2)", "2*log(abs(A))"), ("A*B/A", "B"),
    ("sqrt(A^2*B)", "abs(A)*sqrt(B)"), ("exp(A - B)", "exp(A)/exp(B)"),
    ("prod(A*B)", "prod(A)*prod(B)"), ("log(prod(A))", "sum(log(A))"),
    ("<A*B|w>", "<A|w>*B + A*<B|w>"), ("<<A*B|w>|b>", "<<A*B|b>|w>"),
]  # fmt: skip
RULES = TRUE_RULES + [
    ("sum(A*B)", "A*sum(B)"), ("sum(A)", "m*A"), ("sum(A/B)", "sum(A)/B"), ("sum(A)", "{A}"),
    ("sum({A*B})", "sum(A)*{B}"), ("sum(abs({A*B}))", "{abs(sum(A*B))}"),
    ("sum(A*sum(B))", "sum(A*B)"), ("sqrt(A^2)", "A"), ("abs(A*B)", "A*abs(B)"),
    ("prod(A)", "A^m"), ("(A^2)^(m/2)", "A^m"), ("<A/B|w>", "<A|w>/B"), ("<sum(A*w)|w>", "sum(A)"),
    ("<prod(A + w)|w>", "prod(A + w)*sum(1/(A + w))"), ("<sqrt(A*w)|w>", "A/(2*sqrt(A*w))"),
    ("<abs(A - w)|w>", "(w - A)/abs(A - w)"), ("<exp(A*w)|w>", "A*exp(A*w)"), ("<A|b>", "0"),
    ("sum(A/(1 + B^2))", "sum(A) - sum(A*B^2/(1 + B^2))"),
]  # fmt: skip
COURSE = ["r[i] = y[i] - w*x[i] - b", "E = sum(r[i]^2)", "J = E/m"]


def fill(template, parts):
    return re.sub("[AB]", lambda letter: parts[letter[0]], template)


def formula(chance, depth, leaves=LEAVES, forms=FORMS):
    if depth == 0:
        return f"({chance.choice(leaves)})"
    parts = {letter: formula(chance, chance.randrange(depth), leaves, forms) for letter in "AB"}
    return f"({fill(chance.choice(forms), parts)})"


def judged(before, after, where=(), unsaid=()):
    """The verdict's status, once the oracle has confirmed it. It knows what is `unsaid` too."""
    try:
        verdict = check_step(
            oracle.typed(before),
            oracle.typed(after),
            [*map(oracle.typed, where), "m: count; w, b: number"],
        )
    except ValueError:
        return "asked"
    definitions, step = [*unsaid, *where], (before, after, where, verdict.message)
    if verdict.status == "proved":
        draws = [oracle.draw(random.Random(k)) for k in range(6)]
        pairs = [[oracle.value(side, at, definitions) for side in (before, after)] for at in draws]
        pairs = [pair for pair in pairs if None not in pair]
        assert all(abs(left - right) < 1e-12 * (1 + abs(left)) for left, right in pairs), step
        return "proved" if pairs else "unconfirmed"
    if verdict.status == "refuted":
        numbers, claimed = oracle.quoted(verdict.message)
        at = oracle.draw(random.Random(0)) | numbers
        at |= {
            name: (given * 9)[: int(at["m"])]
            for name, given in at.items()
            if isinstance(given, list)
        }
        pair = [oracle.value(side, at, definitions) for side in (before, after)]
        if None in pair or "xbar" in numbers:
            return "unconfirmed"
        assert abs(pair[0] - pair[1]) > 1e-30, step
        assert not claimed or np.allclose(np.array(pair, dtype=float), claimed, rtol=1e-4), step
    return verdict.status


def test_scalar_verdicts_agree_with_the_oracle():
    chance, confirmed = random.Random(SEED), Counter()
    for rule in RULES * 4:
        parts = {letter: formula(chance, chance.randrange(3)) for letter in "AB"}
        status = judged(*(fill(side, parts) for side in rule))
        assert status != "refuted" or rule not in TRUE_RULES, (rule, parts)
        confirmed[status] += 1
    assert confirmed["proved"] > 45 and confirmed["refuted"] > 12 and confirmed["asked"] < 12


def test_verdicts_through_definitions_agree_with_the_oracle():
    """The course's r, E and J go unsaid. Other names are defined by random formulas."""
    chance, confirmed = random.Random(SEED), Counter()
    smooth = ["(A + B)", "(A - B)", "(A*B)", "(A)^2", "sum(A)", "(A/(1 + B^2))"]
    rules = [rule for rule in RULES if "|" in rule[0] or rule[0].startswith("sum(A")]
    for rule in rules * 4:
        where = [
            f"z[i] = x[i]*{formula(chance, 1, ['w', 'b', 'x[i]', 'r[i]', '2'], smooth)}",
            f"Q = sum({formula(chance, 1, ['w', 'z[i]', 'y[i]'], smooth[:4])})",
            f"h(u) = u*{formula(chance, 1, ['u', 'w', 'b', '2'], smooth[:4])}",
        ]
        leaves = ["r[i]", "E", "J", "z[i]", "z[j]", "Q", "h(x[i])", "h(w)", "h(h(b))", "w", "y[i]"]
        parts = {
            letter: formula(chance, chance.randrange(2), leaves, smooth[:3]) for letter in "AB"
        }
        status = judged(*(fill(side, parts) for side in rule), where, COURSE)
        assert status != "refuted" or rule not in TRUE_RULES, (rule, parts, where)
        confirmed[status] += 1
    assert confirmed["proved"] > 12 and confirmed["refuted"] > 15


def test_expect_agrees_with_going_through_every_pattern_of_noise():
    chance, confirmed = random.Random(SEED), Counter()
    where = ["y[i] = w*x[i] + b + epsilon[i]", "v = sum(c[i]*y[i])"]
    leaves = [
        "epsilon[i]",
        "epsilon[j]",
        "epsilon[1]",
        "epsilonbar",
        "y[i]",
        "ybar",
        "v",
        "x[i]",
        "w",
    ]
    linear = ["(A + B)", "(A - B)", "(c[i]*A)", "sum(A)", "{x[j]*A}", "(A/2)"]
    rules = [
        ("expect(A*B)", "expect(A)*expect(B)"), ("expect(A)", "0"), ("expect(A)", "A"),
        ("expect((A - expect(A))^2)", "expect(A^2) - expect(A)^2"), ("expect(A^2)", "sigma^2"),
        ("expect(sum(A*B))", "sum(expect(A*B))"), ("expect(A*B) - expect(A)*expect(B)", "sigma^2"),
        ("expect(A*epsilon[i])", "expect(epsilon[i]*(A - expect(A)))"), ("expect(A*B*A)", "0"),
        ("expect(sum(c[i]*epsilon[i])*A)", "sigma^2*sum(c[i])"),
        ("expect(abs(A))", "abs(expect(A))"),
    ]  # fmt: skip
    for rule in rules * 5:
        parts = {letter: formula(chance, chance.randrange(2), leaves, linear) for letter in "AB"}
        confirmed[judged(*(fill(side, parts) for side in rule), where)] += 1
    assert confirmed["proved"] > 12 and confirmed["refuted"] > 8


def test_equations_are_judged_rightly_at_every_solution_that_meets_the_provisos():
    chance, confirmed = random.Random(SEED), Counter()
    pieces = ["w", "b", "(w - 1)", "(w + b)", "(b - 2)", "2", "w^2", "abs(w)"]
    steps = [("A*B = A*C", "B = C"), ("A = B", "A*C = B*C"), ("A^2 = B^2", "A = B"),
             ("A*B = C", "B = C/A"), ("A + B = C", "A = C + B"), ("A*B = 0", "A*C = 0"),
             ("A = B", "A^2 = B^2"), ("A/B = C", "A = B*C"), ("A*B = 0", "A = 0"),
             ("A = B", "A^2 + C = A*B + C"), ("A^2 = B", "A = sqrt(B)")]  # fmt: skip

    def gap(equation, at):
        return oracle.value(equation.replace(" = ", " - (") + ")", {"m": 1, "i": 1, "j": 1} | at)

    for step in steps * 5:
        parts = str.maketrans({letter: f"({chance.choice(pieces)})" for letter in "ABC"})
        before, after = (side.translate(parts) for side in step)
        verdict = check_step(before, after)
        if verdict.status == "refuted":
            at = {"w": 1, "b": 1} | oracle.quoted(verdict.message)[0]
            assert abs(gap(before, at)) < 1e-3 < abs(gap(after, at)), (before, after, verdict)
            confirmed["refuted"] += 1
        elif verdict.status == "proved":
            divisors = re.findall("provided (.*?) is not zero", verdict.message)
            grid = [{"w": w - 4, "b": b - 4} for w, b in np.ndindex(9, 9)]
            solutions = [at for at in grid if gap(before, at) == 0 and gap(after, at) is not None]
            solutions = [at for at in solutions if all(gap(f"{d} = 0", at) for d in divisors)]
            assert all(abs(gap(after, at)) < 1e-30 for at in solutions), (before, after, verdict)
            confirmed["proved"] += bool(solutions)
    assert confirmed["proved"] > 15 and confirmed["refuted"] > 8


def in_numpy(text, names):
    """A formula's value, or None if its shapes do not fit. grad(…) is by nudging theta."""

    def grad(formula):
        steps = 1e-6 * np.eye(3)[:, :, None]
        at = names["theta"]
        return np.array([[(formula(at + d) - formula(at - d)).item() / 2e-6] for d in steps])

    functions = {"inv": np.linalg.inv, "trace": np.trace, "det": np.linalg.det, "exp": np.exp}
    functions |= {"grad": grad, "sum": lambda f: sum(map(f, range(5)))}
    text = text.replace("grad(", "grad(lambda theta: ").replace(", theta)", ")")
    return eval(text.replace("sum(", "sum(lambda i: "), names | functions)


@pytest.fixture
def matrices():
    rng = np.random.default_rng(SEED)
    shapes = {"X": (5, 3), "A": (3, 3), "B": (3, 3), "G": (5, 5), "y": (5, 1)}
    names = {
        k: rng.normal(size=v) for k, v in (shapes | {"theta": (3, 1), "delta": (3, 1)}).items()
    }
    return names | {"D": np.diag([0.5, 1, 2]), "x": names["X"][:, :, None]}


SHAPES = ["X: m×n", "A, B: n×n", "G: m×m", "y: m×1", "theta, delta: n×1"]


def test_matrix_verdicts_agree_with_numpy(matrices):
    chance, confirmed = random.Random(SEED), Counter()
    squares = ["A", "B", "D", "(X.T@X)", "inv(A)", "(A + B.T)", "inv(X.T@X + 2*D)", "(A@B)",
               "(theta@delta.T)", "(X.T@G@X)", "sum(x[i]@x[i].T)",
               "sum(y[i]*x[i]@delta.T)"]  # fmt: skip
    rules = [("(P@Q).T", "Q.T@P.T"), ("(P@Q).T", "P.T@Q.T"), ("P@Q", "Q@P"), ("P.T", "P"),
             ("theta.T@P@delta", "delta.T@P.T@theta"), ("theta.T@P@delta", "delta.T@P@theta"),
             ("inv(P + A)@(P + A)@Q", "Q"), ("inv(P + A)@Q@(P + A)", "Q"),
             ("(P + Q)@(P - Q)", "P@P - Q@Q"), ("trace(P@Q@A)", "trace(A@P@Q)"),
             ("trace(P@Q@A)", "trace(Q@P@A)"),
             ("grad(theta.T@P@theta, theta)", "(P + P.T)@theta"),
             ("det((P + A)@B)", "det(B)*det(P + A)"), ("sum(x[i].T@P@x[i])", "trace(X@P@X.T)"),
             ("grad(sum(exp(x[i].T@P@theta/9)), theta)", "sum(exp(x[i].T@P@theta/9)*P.T@x[i])/9"),
             ("inv(B + P@Q)@P", "P@inv(B + Q@P)")]  # fmt: skip
    for rule in rules * 3:
        parts = str.maketrans({letter: chance.choice(squares) for letter in "PQ"})
        before, after = (side.translate(parts) for side in rule)
        status = check_step(before, after, SHAPES).status
        if status != "unproved":
            same = np.allclose(in_numpy(before, matrices), in_numpy(after, matrices), atol=1e-6)
            assert same == (status == "proved"), (before, after)
        confirmed[status] += 1
    assert confirmed["proved"] > 18 and confirmed["refuted"] > 12


def test_a_product_is_refused_exactly_when_numpy_refuses_it(matrices):
    chance, confirmed = random.Random(SEED), Counter()
    factors = ["X", "X.T", "X", "X.T", "G", "A", "y", "theta"]
    for _attempt in range(60):
        text = "@".join(chance.choice(factors) for _factor in range(chance.choice([2, 3])))
        try:
            fits = in_numpy(text, matrices) is not None
        except ValueError:
            fits = False
        try:
            accepted = bool(check_step(*[text.replace("@", "*")] * 2, SHAPES))
        except ValueError:
            accepted = False
        assert accepted == fits, text
        confirmed[fits] += 1
    assert confirmed[True] > 4 and confirmed[False] > 10
