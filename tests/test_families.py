"""Every family, on hundreds of seeds. Each distinct question is checked once.

Python itself checks every question's slips and working, on numbers. The checker is far slower, so
it gets those of each family's first question, or of as many as PROVE says: PROVE=300 make test
"""

import ast
import math
import os
import re
from collections import Counter
from functools import cache
from random import Random

import nbformat
import numpy as np
import pytest
from scipy import stats

from linreg_helpers import Algebra, Number, check_step, derive, set_language
from linreg_helpers.checks.families import all_families, family, number
from linreg_helpers.checks.questions import tidy
from linreg_helpers.lessons import every_lesson
from linreg_helpers.updating.stamps import checked_name
from tools.execute import NOTEBOOKS

SEEDS, PROVE = 300, int(os.environ.get("PROVE", 1))
FAMILIES = all_families()
every_family = pytest.mark.parametrize("name", FAMILIES)
derived = cache(derive)


@cache
def draws(name):
    found = [FAMILIES[name].draw(Random(seed), []) for seed in range(SEEDS)]
    return list({str(numbers): numbers for numbers in found}.values())


def example(name):
    return FAMILIES[name].ask(FAMILIES[name].draw(Random(0), []))


@cache
def status(before, after):
    return check_step(before.strip("`= "), after.strip("`= ")).status


def arithmetic(side):
    """Python's own value for one side of a line, or None if it has letters in it."""
    try:
        return eval(side.replace("^", "**"), {"__builtins__": {}, **vars(math), "e": None})
    except (NameError, SyntaxError, TypeError):
        return None


def end_of_working(working):
    """Check each = and ≈ that stands between numbers, and give the last number."""
    value = None
    for line in (tidy(maths) for maths, _reason in working if maths):
        for sign, side in re.findall("([=≈]?)([^=≈]+)", line):
            before, value = value, arithmetic(side.strip())
            if sign and None not in (before, value):
                assert value == pytest.approx(before, rel=1e-9 if sign == "=" else 3e-3), line
    return value


def check_number(question):
    right, slips = question.exercise.right, question.exercise.slips
    assert end_of_working(question.working) == pytest.approx(right, rel=5e-4)
    assert question.check(right)
    assert isinstance(right, int) or question.check(float(f"{right:.3g}"))
    assert slips
    for slip, message in slips.items():
        verdict = question.check(slip)
        assert (verdict.status, verdict.message) == ("wrong", message)


def slope_at(f, at):
    return (f(at + 1e-5) - f(at - 1e-5)) / 2e-5


class Nudged(ast.NodeTransformer):
    def visit_Call(self, call):
        if self.generic_visit(call).func.id != "diff":
            return call
        body, letter = map(ast.unparse, call.args)
        return ast.parse(f"slope(lambda {letter}: {body}, {letter})", mode="eval").body


def made_up(seed):
    """The data are the same for every seed, and the letters that might be solved for are not."""
    data, free = np.random.default_rng(0), np.random.default_rng(seed)
    x, y, r, k = data.uniform(0.5, 2, (4, 5))
    names = {"x": x, "y": y, "r": r, "k": k, "xbar": x.mean(), "ybar": y.mean(), "m": 5, "lam": 0.7}
    names |= {"X": data.normal(size=(5, 2)), "theta": free.random(2), "epsilon": free.random(5)}
    names |= {name: free.uniform(1, 2) for name in (*"bcdsvwz", "eta", "sigma")}
    return names | {
        "sum": lambda terms: np.sum(terms * np.ones(5)), "prod": np.prod,
        "log": np.log, "exp": np.exp, "slope": slope_at,
    }  # fmt: skip


MADE_UP = [made_up(seed) for seed in (1, 2, 3)]


@cache
def values(side):
    python = side.replace("X^T*", "X.T@").replace("X*", "X@").replace("^", "**").replace("[i]", "")
    tree = Nudged().visit(ast.parse(python.replace("lambda", "lam").strip()))
    code = compile(ast.unparse(tree), side, "eval")
    return np.array([np.resize(eval(code, names), 10) for names in MADE_UP])


def follows(before, after):
    """Expressions are equal. Equations, which are all linear, are multiples of one another."""
    one, other = ([*map(values, line.strip("`= ").split("="))] for line in (before, after))
    if len(one) == len(other) == 2:
        one, other = ([(left - right) / (left - right)[0, 0]] for left, right in (one, other))
    return np.allclose(one, other, rtol=1e-6, atol=1e-6)


def check_algebra(question, prove, is_new):
    exercise, lines = question.exercise, [tidy(maths) for maths, _reason in question.working]
    assert all(map(follows, lines, lines[1:])) and lines[-1].endswith(exercise.right)
    assert exercise.slips and not any(follows(exercise.right, slip) for slip in exercise.slips)
    if prove or is_new or not exercise.given:  # marking a next line is the slowest check of all
        assert question.check(exercise.right).status == "correct"
    if prove:
        derived("\n".join(lines), exercise.where)  # raises at a line that is not proved
        assert not question.check(tidy(question.rows[-1].strip("`= ")))  # the question, typed back
        for slip, message in exercise.slips.items():
            verdict = question.check(slip)
            assert (verdict.status, verdict.message) == ("wrong", message), slip


def check_choice(question, prove):
    letters = [letter for letter, _row in question.labelled() if letter]
    assert len(set(question.rows)) == len(letters) >= 3
    assert [letter for letter in letters if question.check(letter)] == [question.exercise.right]
    assert all(question.check(letter).message for letter in letters)
    if question.start:  # a derivation, in which exactly one line is false
        lines = [tidy(row.strip("`")) for row in (question.start, *question.rows)]
        sound = [each != question.exercise.right for each in letters]
        true = [tidy(maths) for maths, _reason in question.working]
        assert list(map(follows, lines, lines[1:])) == sound
        assert true[0] == lines[0] and all(map(follows, true, true[1:]))
        if prove:
            wanted = ["proved" if each else "refuted" for each in sound]
            assert list(map(status, lines, lines[1:])) == wanted
            assert set(map(status, true, true[1:])) == {"proved"}


@every_family
def test_the_right_answer_passes_no_slip_does_and_the_working_is_true(name):
    questions = list(map(FAMILIES[name].ask, draws(name)))
    assert len({repr(question) for question in questions}) >= 10
    met = set()
    for at, (numbers, question) in enumerate(zip(draws(name), questions, strict=True)):
        fresh = {(numbers.get("at"), *each) for each in numbers.items()} - met  # for this move
        met |= fresh
        try:
            if isinstance(question.exercise, Number):
                check_number(question)
            elif isinstance(question.exercise, Algebra):
                check_algebra(question, prove=at < PROVE, is_new=bool(fresh))
            else:
                check_choice(question, prove=at < PROVE)
        except Exception as error:
            raise AssertionError(f"{question}\n{question.working}") from error


def loss_slope(x, y, w, b, moving, total=np.sum):
    def loss(nudge):
        line = (w + nudge, b) if moving == "w" else (w, b + nudge)
        return total((np.array(y) - np.polyval(line, x)) ** 2)

    return slope_at(loss, 0)


def rise_of_line(x, lift):
    return np.polyval(np.polyfit(x, [0, 0, 0, lift], 1), x[-1])


def cross_entropy(x, y, w):
    return -np.mean(stats.bernoulli.logpmf(y, 1 / (1 + np.exp(-w * np.array(x)))))


def least(f):
    grid = np.arange(0, 50, 0.25)
    return grid[np.argmin([f(value) for value in grid])]


# The answer by another route, for the families whose formula could be wrong in two places alike.
ORACLES = {
    "one-point-slope": loss_slope,
    "gradient-by-hand": loss_slope,
    "columns-and-residuals": lambda **n: loss_slope(moving="w", **n) / -2,
    "step-of-a-line": lambda **n: n[n["moving"]] - 0.1 * loss_slope(**n, total=np.mean),
    "slope-by-hand": lambda x, y: np.polyfit(x, y, 1)[0],
    "best-constant": lambda y: least(lambda b: np.sum((np.array(y) - b) ** 2)),
    "laplace-median": lambda y, wild, place: least(lambda b: np.abs(np.r_[y, wild] - b).sum()),
    "density-by-hand": lambda spreads, sigma, **n: stats.norm.pdf(spreads * sigma, 0, sigma),
    "estimate-sigma": lambda sizes, signs: stats.norm.fit(sizes, floc=0)[1],
    "weighted-mean": lambda y, spreads: np.polyfit([0, 1], y, 0, w=1 / np.array(spreads))[0],
    "leverage-by-hand": rise_of_line,
    "standard-error": lambda low, half, sigma: (
        sigma * np.polyfit([low, low + 2 * half] * 2, [0] * 4, 1, cov="unscaled")[1][0, 0] ** 0.5
    ),
    "turning-point": lambda b, bend, top: least(lambda x: bend * x**2 - 2 * bend * top * x),
    "coin-likelihood": lambda p, y: np.prod(stats.bernoulli.pmf(y, p)),
    "logistic-step": lambda x, y, rate: -rate * slope_at(lambda w: cross_entropy(x, y, w), 0),
}


@pytest.mark.parametrize("name", ORACLES)
def test_the_answer_agrees_with_another_method(name):
    for numbers in draws(name)[:40]:
        right = FAMILIES[name].ask(numbers).exercise.right
        assert right == pytest.approx(ORACLES[name](**numbers), rel=1e-3), numbers


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_family_can_be_shown_and_reads_cleanly(language):
    set_language(language)
    try:
        for name, each in all_families().items():
            for numbers in draws(name)[: PROVE if example(name).is_algebra else 3]:
                question = each.ask(numbers)
                solution = question.solution()
                assert question._repr_html_() and solution.html
                said = getattr(question.exercise, "slips", {}).values()
                text = "\n".join([repr(question), solution.text, *said])
                assert not re.search(
                    r"[`{}]|[-+] -|\d{7}\d*[1-9]\b|\de-|np\.", text.replace("0.000000000", "")
                ), text
                assert bool(re.search("[一-龥]", question.text)) == (language == "zh"), name
    finally:
        set_language("en")


def test_the_core_lessons_have_each_kind_of_question_and_every_lesson_has_some():
    kinds = Counter()
    for name, each in FAMILIES.items():
        kind = name[-10:].lstrip("-") if name.endswith("-line") else ""
        kinds[each.lesson, kind] += 1
        kinds[each.lesson, type(example(name).exercise)] += 1
    for lesson in range(7):
        assert all(kinds[lesson, kind] for kind in ("next-line", "false-line", Number, Algebra))
    assert all(kinds[lesson, ""] >= 3 for lesson in range(len(every_lesson())))


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        ("(y - 4)(y - 4)", "wrong"),
        ("y^2 - 8y + (-4)*(-4)", "wrong"),
        ("(y - 4)^2 = y^2 - 8y + 16", "correct"),
        ("(y - 4)(y - 4) \n y^2 - 8y + 16  # (done)", "correct"),
    ],
)
def test_multiplying_out_is_finished_only_when_no_bracket_is_left(answer, status):
    assert FAMILIES["square-a-bracket"].ask({"d": 4, "sign": "-"}).check(answer).status == status


def test_a_lessons_own_exercise_is_never_drawn():
    each = FAMILIES["square-a-bracket"]
    assert each.ask({"d": 3, "sign": "-"}).exercise == each.fixed["square-a-bracket"]
    assert {"d": 3, "sign": "-"} not in draws("square-a-bracket")
    assert len(draws("square-a-bracket")) == 21


def test_numbers_are_not_repeated_until_they_are_used_up():
    each, seen, rng = FAMILIES["square-a-bracket"], [], Random(0)
    drawn = [str(each.draw(rng, seen)) for _turn in range(100)]
    assert len(set(drawn[:21])) == 21
    assert all(one != other for one, other in zip(drawn, drawn[1:], strict=False))


def test_numbers_that_hide_a_slip_are_not_drawn():
    each = family("", lambda x: number("", x * x, {"doubled": x + x}, []), x=[0, 2, 3])
    assert {each.draw(Random(seed), [])["x"] for seed in range(20)} == {3}
    with pytest.raises(ValueError, match="Hardly any"):
        family("", each.build, x=[2]).draw(Random(0), [])


@pytest.mark.parametrize(
    ("careless", "tidied"),
    [
        ("7 - -3*-2", "7 - (-3)*(-2)"),
        ("-3^2 + x-3^2", "(-3)^2 + x-3^2"),
        ("1*x[i]^1 + 21*y + 1*4 + x^12 + 0.1*x", "x[i] + 21*y + 1*4 + x^12 + 0.1*x"),
        (f"0.1 + 0.2 = {0.1 + 0.2}", "0.1 + 0.2 = 0.3"),
        (f"-20/14 = {-20 / 14}", "-20/14 ≈ -1.429"),
        ("2.0 + -0.0 + 5e-05", "2 + 0 + 0.00005"),
    ],
)
def test_typed_maths_is_tidied(careless, tidied):
    assert tidy(careless) == tidied


@pytest.mark.parametrize("name", every_lesson())
def test_exercises_are_listed_in_their_notebooks_order_which_numbers_them(name):
    cells = nbformat.read(NOTEBOOKS / f"{name}.ipynb", as_version=4).cells
    asked = [checked_name(c) for c in cells if "exercise" in c.metadata.get("tags", [])]
    assert asked == list(every_lesson()[name].exercises())
