"""Text to tokens. Plain typing, Unicode, NumPy and LaTeX all come out in one spelling."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from linreg_helpers.algebra.notation.names import GREEK, Spelling

FUNCTIONS = frozenset(
    [
        "sum",
        "prod",
        "mean",
        "var",
        "cov",
        "Var",
        "Cov",
        "expect",
        "log",
        "ln",
        "exp",
        "sqrt",
        "abs",
        "inv",
        "pinv",
        "det",
        "trace",
        "diag",
        "norm",
        "dot",
        "diff",
        "grad",
        "transpose",
        "solve",
        "square",
        "power",
        "eye",
        "len",
        "sigmoid",
        "logit",
        "softplus",
        "tanh",
        "sign",
        "sin",
        "cos",
        "max",
        "min",
        "std",
    ]
)
SPELLINGS = {
    "**": "^", "×": "*", "∗": "*", "⋅": "·", "∙": "·", "•": "·", "−": "-", "–": "-", "—": "-",
    "÷": "/", "⁄": "/", "==": "=", "≡": "=", "←": ":=", "<-": ":=", "≔": ":=", "∑": "Σ", "∏": "Π",
    "′": "'", "’": "'", ".T": "'", "||": "‖", "∥": "‖", "∣": "|", "∘": "⊙", ".*": "⊙", ".^": "^",
    "⊤": "T", "\u0302": "\\hat", "\u0304": "\\bar", "\u0305": "\\bar", "\u0303": "\\tilde",
    "\u20d7": "\\vec", "Sum": "sum", "Product": "prod", "product": "prod", "Derivative": "diff",
    "Abs": "abs", "tr": "trace", "Tr": "trace", "sgn": "sign", "expit": "sigmoid", "pow": "power",
    "inverse": "inv", "matmul": "dot", "average": "mean", "avg": "mean", "lam": "lambda",
    "lmbda": "lambda", "lambd": "lambda", "eps": "epsilon", "sig": "sigma", "th": "theta",
    "nabla": "∇", "partial": "∂", "SUM": "sum", "AVERAGE": "mean", "LN": "ln", "EXP": "exp",
    "SQRT": "sqrt",
}  # fmt: skip
COMMANDS = {
    "sum": "Σ", "prod": "Π", "Pi": "Π", "cdot": "·", "times": "*", "ast": "*", "star": "*",
    "div": "/", "odot": "⊙", "circ": "⊙", "top": "T", "intercal": "T", "prime": "'",
    "dagger": "†", "|": "‖", "Vert": "‖", "lVert": "‖", "rVert": "‖", "vert": "|", "lvert": "|",
    "rvert": "|", "mid": "|", "langle": "⟨", "rangle": "⟩", "leftarrow": ":=", "gets": ":=",
    "coloneqq": ":=", "equiv": "=", "in": "∈", "sqrt": "√", "varepsilon": "epsilon",
    "varphi": "phi", "vartheta": "theta", "dfrac": "\\frac", "tfrac": "\\frac", "lbrack": "[",
    "rbrack": "]", "lbrace": "\\{", "rbrace": "\\}", "widehat": "\\hat", "overline": "\\bar",
    "widetilde": "\\tilde", "boldsymbol": "\\mathbf", "bm": "\\mathbf", "bf": "\\mathbf",
    "pmb": "\\mathbf", "textbf": "\\mathbf", "mathscr": "\\mathcal", "_": "_",
    "Pr": "Pr",
}  # fmt: skip
# Short words that are one name, though they could be read as a product of letters.
WORDS = frozenset(
    ["lr", "se", "sd", "ll", "SE", "SD", "SS", "MS", "LL", "CI", "AIC", "BIC", "MAP", "pay", "cap"]
)
# A longer word is a product only if it is made of these, which spell almost nothing.
ALGEBRA_LETTERS = frozenset("abckmnpqruvwxyzABCDHIMNPQUVWXY")
SKIPPED = (
    r"(?:\\(?:left|right|middle)\.?|\\[bB]igg?[lr]?|\\q?quad|\\(?:no)?limits|\\(?:display|text)style"
    r"|\\rm|\\math(?:rm|sf)(?= \w))(?![A-Za-z])"
    r"|\\[,;:! ()\[\]\\]|\b(?:np|numpy|math|torch|linalg)\.(?=[a-z])|[$&~\u200b]"
)
TOKEN = re.compile(
    rf"(?P<space>\s+|[.,]\s*\$*$)|(?P<skipped>{SKIPPED})"
    r"|\\(?:text|textrm|textit|mathrm|mathit|mathsf|operatorname)"
    r"\s*\{\s*(?P<upright>\\?[A-Za-z ]+)\}"
    r"|\\(?P<command>[A-Za-z]+|.)"
    r"|(?P<number>(?:[0-9]+\.(?![*^A-Za-z])[0-9]*|\.?[0-9]+)(?:[eE][-+]?[0-9]+)?)"
    r"|(?P<word>(?<![A-Za-z])[A-Za-z]+)|\*\*|==|:=|<-|\|\||\.T(?![a-z])|\.[*^]|\S"
)
SCRIPTS = {"<super>": "^", "<sub>": "_"}
# What Python makes of \frac, \beta, \theta and so on, in a string with no r before its quote.
MANGLED = re.compile(
    r"[\a\b\f\v]|\t(?=heta|op\b|imes|ext|au(?![a-z])|ilde|frac|anh)|\r(?=ight|ho|angle|[vV]ert)"
    r"|\n(?=abla)"
)


@dataclass(frozen=True)
class Token:
    text: str
    column: int
    spaced: bool  # whether a space comes before it

    @property
    def is_word(self) -> bool:
        return self.text.isascii() and self.text.isalpha()

    @property
    def is_number(self) -> bool:
        return bool(re.match(r"\.?[0-9]", self.text))


def unmangled(text: str) -> str:
    return MANGLED.sub(lambda found: "\\" + "abtnvfr"[ord(found[0]) - 7], text)


def tokenise(text: str, words: Collection[str] = ()) -> list[Token]:
    """The tokens of one line, and an empty one at its end. The given `words` are never split."""
    plain, columns = _plain(text)
    plain = re.sub(r"\(([d∂] ?/ ?[d∂] ?\w+)\)", r" \1 ", plain)  # (d/dw)
    plain = re.sub(r"(?<=[0-9] )x(?= [0-9])", "*", plain)  # 3 x 4
    names_sigma = "Sigma" in words or re.search(r"Σ\s*(\^[{(]?-1|[)|:=]|$)", plain)
    tokens: list[Token] = []
    spaced = False
    for found in TOKEN.finditer(plain):
        if found["space"] or found["skipped"]:
            spaced = spaced or bool(found["space"]) or found[0] in ("\\,", "\\;", "\\ ")
            continue
        before, after = tokens[-1].text if tokens else "", plain[found.end() :]
        if found["word"] and before == "_":
            pieces = _subscript(found[0], after, words)
        elif (
            found["word"]
            and found[0][0] == "T"
            and (before == "^" or (before == ")" and not spaced and after[:1] != "}"))
        ):
            pieces = [
                "T" if before == "^" else "'",
                *(_word(found[0][1:], words) if found[0][1:] else []),
            ]
        elif found[0] == "pi" and before not in ("2", "*") and re.search(r"\b[xy]i\b", plain):
            pieces = ["p", "i"]  # among xi and yi
        elif found["word"]:
            pieces = _word(found[0], words)
        elif found[0] == "Σ" and not (names_sigma and not re.match(r"_\{?[a-z]", after)):
            pieces = ["Σ"]
        else:
            pieces = [_symbol(found)]
        at = found.start()
        for piece in pieces:
            tokens.append(Token(piece, columns[min(at, found.end() - 1)], spaced))
            at, spaced = at + len(piece), False
        spaced = bool(found["command"]) and after[:1].isdigit()
    return [*tokens, Token("", len(text), False)]


def _plain(text: str) -> tuple[str, list[int]]:
    """The text with xᵢ² spelt x_{i}^{2}, and the column that each character came from."""
    plain, columns, opened = "", list[int](), ""
    for column, character in enumerate(text + " "):
        script = SCRIPTS.get(unicodedata.decomposition(character).partition(" ")[0], "")
        letters = character if character == "ℓ" else unicodedata.normalize("NFKD", character)
        if "⁄" in letters:  # ½
            letters = f"({letters})"
        elif not script and "BOLD" in unicodedata.name(character, ""):
            letters = f"\\mathbf{{{letters}}}"
        elif character == "𝔼":
            letters = "\\mathbb{E}"
        apart = script != opened or "ᵀ" in (character, text[column - 1 : column])
        if apart or (script and text[column - 1 : column] == "⁾"):
            letters = "}" * bool(opened) + (script and script + "{") + letters
        plain, opened = plain + letters, script
        columns += [column] * len(letters)
    return plain, columns


def _symbol(found: re.Match[str]) -> str:
    word = (found["upright"] or found["command"] or "").replace(" ", "").removeprefix("\\")
    if found["command"] or "\\" in (found["upright"] or ""):
        known = word in (*GREEK.values(), *FUNCTIONS, *SPELLINGS)
        return COMMANDS.get(word) or (SPELLINGS.get(word, word) if known else "\\" + word)
    word = word or found[0]
    return GREEK.get(word) or SPELLINGS.get(word, word)


def _subscript(word: str, after: str, words: Collection[str]) -> list[str]:
    """The letters after a _ are one label, unless they run on, as in x_iy_i."""
    before_another = len(word) == 2 and re.match(r"_(\{|[a-z](?![a-z]{2}))", after)
    if before_another or word[1:] in FUNCTIONS or re.fullmatch("[ij][a-hmo-su-z]|[kn][xywt]", word):
        return [word[0], *_word(word[1:], words)]
    return [word]


def _word(word: str, words: Collection[str]) -> list[str]:
    """A run of letters as the names in it: wxi is w, x and i, but wage is one name."""
    if word in words or word in WORDS or len(word) == 1:
        return [word]
    if found := re.fullmatch("(SS?|s)([xy][xy]|(?<=[Ss])[xy])", word):
        return [found[1], "_", found[2]]
    if word[0] == "d" and word not in (*FUNCTIONS, "delta"):  # dw, dthetahat, dRSS or dlogL
        first, *more = rest = _word(word[1:], words)
        named = not Spelling(first).is_word or first in (*words, "loss", "cost") or first.isupper()
        if first in ("log", "ln") or (named and set(more) <= {"i", "j", "hat", "bar"}):
            return ["d", *rest]
    pieces = list(_pieces(word, words))
    letters = re.sub(r"(?<=[A-Za-z])[ij](?=$|[A-Za-z][ij]|[wb]$)", "", "".join(
        piece if len(piece) == 1 else " " for piece in pieces
    )).replace(" ", "").replace("'", "")  # fmt: skip
    likely = ALGEBRA_LETTERS | set(words) | ({"e"} if re.search("ei$|^ehat", word) else set())
    if len(letters) < 2 and len(pieces) < 4 or len(word) == 2:
        return pieces
    return (
        pieces
        if set(letters) <= likely and len(letters) <= 3 + 2 * (not word.islower())
        else [word]
    )


def _pieces(word: str, words: Collection[str]) -> Iterator[str]:
    greek = set(GREEK.values()) - {"xi", "nu", "ell", "chi", "psi"} | {word} & {"nu", "ell", "psi"}
    known = {*words, *greek, *FUNCTIONS, "hat", "bar", "tilde", "star", "RSS", "SSE"}
    known |= {word} & {*SPELLINGS} | {"lam", "eps"}
    options = "|".join(sorted(known, key=len, reverse=True))
    for found in re.finditer(rf"{options}|(?P<turned>(?<=X)[tT]|(?<=[a-zA])T(?=.))|.", word):
        yield "'" if found["turned"] else SPELLINGS.get(found[0], found[0])
