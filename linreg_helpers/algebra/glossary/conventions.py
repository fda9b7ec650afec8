"""What letters usually stand for, in this course and in the books."""

from functools import cache

from linreg_helpers.algebra.notation.declarations import Definition, Key, key
from linreg_helpers.algebra.notation.parsing import Notation, parse
from linreg_helpers.algebra.tree import Node


def letters(text: str) -> frozenset[str]:
    return frozenset(text.split())


COEFFICIENTS = letters("w b theta beta")
DATA = letters("x y X Y r e epsilon")  # inside a sum, each point has its own
CONSTANTS = COEFFICIENTS | letters("a c k m n N A B C I alpha gamma eta lambda mu pi s sigma tau")
ALWAYS_NUMBERS = letters("k m n N s eta lambda pi sigma tau")
MATRICES = letters("X Phi A B C D H")
OFTEN_SYMMETRIC = letters("W V S K H Sigma Omega Lambda")
LIKELY_COLUMNS = [
    "theta",
    "beta",
    "w",
    "y",
    "x",
    "phi",
    "delta",
    "r",
    "e",
    "epsilon",
    "t",
    "mu",
    "u",
    "v",
    "b",
    "a",
    "z",
]
FUNCTIONS = letters("f g h l p q ell sigma phi psi C E F G J L P Q R S")
FUNCTIONS_OF_A_LETTER = letters("y u v z s")  # y(x) is a function, but y(x + 1) is a product
SPREADS = letters("s sigma tau SE se SD sd")
SUMS_OF_SQUARES = letters("E J RSS SSE SSR ESS TSS SST MSE SS")
RESULTS = letters("e r f g l ell loss cost error err pred")  # these hide a formula, as capitals do
SOLUTIONS = letters("ml mle map ols ls ridge best opt min")
NOISY = letters("y Y t u e r")
# Letters that nobody uses as the name of a formula without saying so.
ANONYMOUS = letters("a c d k m n q u v N A B C D I Phi alpha gamma delta eta lambda")

BUILT_IN = (
    "sigmoid(u) = 1/(1 + exp(-u))",
    "logit(u) = log(u/(1 - u))",
    "softplus(u) = log(1 + exp(u))",
    "tanh(u) = (exp(u) - exp(-u))/(exp(u) + exp(-u))",
    "sign(u) = u/abs(u)",
    "N(u, mu, v) = exp(-(u - mu)^2/(2*v))/sqrt(2*pi*v)",
)
# The course's own names, and those that every book defines in one way. Here m is the count.
COURSE = ("r[i] = y[i] - w*x[i] - b", "E = sum(r[i]^2)", "J = E/m")
COURSE_IN_MATRICES = ("r = y - X*theta", "E = r^T*r", "J = E/m")
STANDARD = (
    *(f"{S} = sum((x[i] - xbar)^2)" for S in ("S_xx", "SS_xx", "SS_x", "SST_x")),
    *(f"{S} = sum((y[i] - ybar)^2)" for S in ("S_yy", "SS_yy", "SS_y", "SST", "TSS", "SS_tot")),
    *(f"{S} = sum((x[i] - xbar)*(y[i] - ybar))" for S in ("S_xy", "SS_xy")),
)
# What a name most likely means. That never proves a step, but a refutation has to survive it.
_SLOPE = "sum((x[i] - xbar)*y[i])/sum((x[i] - xbar)^2)"
_FIT = "inv(X^T*X)*X^T*y"
LIKELY = (
    *(f"{w} = {_SLOPE}" for w in ("w_hat", "w_hat_1", "beta_hat", "beta_hat_1", "theta_hat_1")),
    *(
        f"{b} = ybar - xbar*{_SLOPE}"
        for b in ("b_hat", "w_hat_0", "alpha_hat", "beta_hat_0", "theta_hat_0")
    ),
    f"y_hat[i] = ybar + (x[i] - xbar)*{_SLOPE}",
    *(f"{e}[i] = y[i] - y_hat[i]" for e in ("e", "e_hat", "u_hat", "epsilon_hat")),
    *(f"{S} = sum((y[i] - y_hat[i])^2)" for S in ("RSS", "SSE")),
    "mu = xbar",
)
LIKELY_IN_MATRICES = (
    *(f"{w} = {_FIT}" for w in ("w_hat", "beta_hat", "theta_hat")),
    f"y_hat = X*{_FIT}",
    *(f"{e} = y - y_hat" for e in ("e", "e_hat", "u_hat", "epsilon_hat")),
    "H = X*inv(X^T*X)*X^T",
)


@cache
def definitions(table: tuple[str, ...]) -> dict[Key, Definition]:
    def counted(node: Node) -> Node:
        return Node("sum", node.args, "i") if node.kind == "sum" else node

    found = (Definition(*parse(text, Notation()).rebuilt(counted).args) for text in table)
    return {key(definition.name): definition for definition in found}
