"""The value of typed maths according to Python itself. It shares no code with the checker.

It reads only what the soundness tests write: {…} is a sum over j, and <…|w> a derivative by w.
A derivative is a tiny nudge, and expect(…) goes through every pattern of noise in turn.
"""

import itertools
import re

import mpmath

mp = mpmath.mp.clone()
mp.dps = 90
NUDGE = mp.mpf("1e-20")
# Noise with mean 0 and spread 1 that is lopsided, so that no third moment vanishes by symmetry.
NOISE = [(mp.mpf(2), mp.mpf(1) / 5), (mp.mpf(-1) / 2, mp.mpf(4) / 5)]


def typed(text):
    """The same formula as the checker takes it."""
    text = re.sub(r"\b(sum|prod)\(", r"\1⟦(", text)
    pieces, closers = [], []
    for character in text.replace("⟦(", "⟦"):
        closers += {"(": [")"], "⟦": [", (i, 1, m))" if "j" in text else ")"]}.get(character, [])
        pieces.append(closers.pop() if character == ")" else character)
    spelling = {"⟦": "(", "{": "Sum(", "}": ", (j, 1, m))", "<": "diff(", "|": ", ", ">": ")"}
    return "".join(pieces).translate(str.maketrans(spelling))


def draw(chance):
    """Random numbers for every letter that the tests use."""
    m = chance.randint(2, 3)
    values = {
        name: [chance.uniform(-2, 3) for _ in range(m)] for name in ("x", "y", "c", "epsilon")
    }
    values |= {name: chance.uniform(-2, 3) for name in "wbuv"}
    positive = {"sigma": chance.uniform(0.5, 2), "p": [chance.uniform(0.5, 2) for _ in range(m)]}
    return values | positive | {"m": m, "i": 1, "j": 2}


def quoted(message):
    """The numbers that a refutation gives, and the two values that it claims for them."""
    listed = r"\[[^\]]*\]|[-\d.e+]*\d"
    given, _, claimed = message.partition(" Assumed")[0].rpartition(", the first")
    values = {name: eval(value) for name, value in re.findall(rf"(\w+) = ({listed})", given)}
    for name, at, number in re.findall(rf"(\w+)\[(\d)\] = ({listed})", given):
        values.setdefault(name, [1] * 4)[int(at) - 1] = eval(number)
    return values, [
        float(value) for value in re.findall(r"-?\d[\d.]*(?:e[-+]?\d+)?(?<!\.)", claimed)
    ][-2:]


def value(text, values, where=()):
    """The value of a formula, or None where it has none."""
    text = re.sub(r"\b(x|y|epsilon)bar\b", r"(sum(\1[i])/m)", text)
    for definition in reversed(where):  # each may use those before it
        name, body = definition.split(" = ")
        if name.endswith("[i]"):
            text = re.sub(
                rf"\b{name[:-3]}\[(\w)\]", lambda at, b=body: f"at({at[1]}, lambda i: {b})", text
            )
        elif name.endswith("(u)"):
            text = re.sub(rf"\b{name[:-3]}\(", f"(lambda u: {body})(", text)
        else:
            text = re.sub(rf"\b{name}\b", f"({body})", text)
    text = text.replace("^", "**")
    text = re.sub(
        r"\b(sum|prod)\(", r"\1(lambda i: ", text.replace("expect(", "expect(lambda epsilon: ")
    )
    while "<" in text:
        text = re.sub(r"<([^<>|]*)\|(\w+)>", r"slope(lambda \2: \1, \2)", text)
    try:
        return eval(text.replace("{", "sum(lambda j: ").replace("}", ")"), _names(values))
    except ArithmeticError:
        return None


def _names(values):
    names = {
        name: dict(enumerate(map(_exact, given), start=1))
        if isinstance(given, list)
        else _exact(given)
        for name, given in values.items()
    }
    points = range(1, int(values["m"]) + 1)

    def expect(formula):
        return mp.fsum(
            mp.fprod(chance for _size, chance in pattern)
            * formula({i: names["sigma"] * size for i, (size, _) in enumerate(pattern, start=1)})
            for pattern in itertools.product(NOISE, repeat=len(points))
        )

    return names | {
        "i": values["i"], "j": values["j"], "expect": expect,
        "at": lambda i, formula: formula(i),
        "log": _real(mp.log), "sqrt": _real(mp.sqrt), "exp": _real(lambda v: mp.exp(min(v, 999))),
        "sum": lambda f: mp.fsum(map(f, points)), "prod": lambda f: mp.fprod(map(f, points)),
        "slope": lambda f, at: (f(at + NUDGE) - f(at - NUDGE)) / (2 * NUDGE),
    }  # fmt: skip


def _exact(number):
    return mp.mpf(repr(number))


def _real(function):
    def checked(argument):
        result = function(argument)
        if isinstance(result, mp.mpc) or not abs(result) < 1e45:
            raise ArithmeticError
        return result

    return checked
