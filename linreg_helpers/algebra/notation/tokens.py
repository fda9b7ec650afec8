"""Text to tokens. Plain typing, Unicode, NumPy and LaTeX all come out in one spelling."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass, replace

from linreg_helpers.algebra.notation.names import GREEK, Spelling, listed

FUNCTIONS = listed(
    "sum prod mean var cov Var Cov std expect log ln exp sqrt abs inv det trace norm dot diff grad "
    "transpose sigmoid logit tanh sign pinv solve diag square"
)
SPELLINGS = {
    "**": "^", "×": "*", "∗": "*", "⋅": "·", "∙": "·", "−": "-", "–": "-", "÷": "/", "⁄": "/",
    "==": "=", "←": ":=", "∑": "Σ", "∏": "Π", "′": "'", "’": "'", ".T": "'", "⊤": "T", "||": "‖",
    "∥": "‖", "∣": "|", ".*": "⊙", ".^": "^", "\u0302": "hat", "\u0304": "bar", "\u0305": "bar",
    "\u0303": "tilde", "Product": "prod", "Derivative": "diff",
    "tr": "trace", "Tr": "trace", "sgn": "sign", "lam": "lambda", "eps": "epsilon",
    "nabla": "∇", "partial": "∂", "SUM": "sum", "AVERAGE": "mean", "matmul": "dot",
} | {name.title(): name for name in listed("sum prod mean diff log ln exp sqrt abs")}  # fmt: skip
COMMANDS = {
    "sum": "Σ", "prod": "Π", "cdot": "·", "times": "*", "ast": "*", "star": "*", "div": "/",
    "odot": "⊙", "top": "T", "intercal": "T", "prime": "'", "|": "‖", "Vert": "‖", "lVert": "‖",
    "rVert": "‖", "vert": "|", "lvert": "|", "rvert": "|", "mid": "|", "leftarrow": ":=",
    "gets": ":=", "in": "∈", "sqrt": "√", "varepsilon": "epsilon", "varphi": "phi", "_": "_",
    "dfrac": "\\frac", "tfrac": "\\frac", "widehat": "\\hat", "overline": "\\bar", "Pr": "Pr",
    "widetilde": "\\tilde", "boldsymbol": "\\mathbf", "bm": "\\mathbf", "bf": "\\mathbf",
    "langle": "⟨", "rangle": "⟩", "dagger": "†",
}  # fmt: skip
FONTS, MARKS = listed(r"\mathbf \vec \mathbb \mathcal"), listed(r"\hat \bar \tilde")
# Short words that are one name, though they could be read as a product of letters.
WORDS = listed("lr se sd ll SE SD SS MS LL CI AIC BIC MAP max pay")
# A longer word is a product only if it is made of these, which spell almost nothing.
ALGEBRA_LETTERS = frozenset("abckmnpqruvwxyzABCDHIMNPQUVWXY")
# What may run together with other letters, as in logx, betahat and lamw.
SYLLABLES = {*GREEK.values(), *FUNCTIONS, *listed("hat bar tilde star lam eps RSS SSE")}
SYLLABLES -= listed("xi nu ell chi psi")
SKIPPED = (
    r"(?:\\(?:left|right|middle)\.?|\\[bB]igg?[lr]?|\\q?quad|\\(?:no)?limits|\\(?:display|text)style"
    r"|\\rm|\\math(?:rm|sf)(?= \w))(?![A-Za-z])"
    r"|\\[,;:! ()\[\]\\]|\b(?:np|numpy|math|torch|linalg)\.(?=[a-z])|[$&~\u200b]"
)
TOKEN = re.compile(
    rf"(?P<space>\s+|[.,]\s*\$*$|\\[,; ])|(?P<skipped>{SKIPPED})"
    r"|\\(?:text|textrm|textit|mathrm|mathit|mathsf|operatorname)"
    r"\s*\{\s*(?P<upright>\\?[A-Za-z ]+)\}"
    r"|\\(?P<command>[A-Za-z]+|.)"
    r"|(?<=frac)[0-9]|(?:[0-9]+\.(?![.*^A-Za-z])[0-9]*|\.?[0-9]+)(?:[eE][-+]?[0-9]+)?"
    r"|(?P<word>(?<![A-Za-z])[A-Za-z]+)|\.\.+|\*\*|==|:=|\|\||\.T(?![a-z])|\.[*^]|\S"
)
SCRIPTS = {"<super>": "^", "<sub>": "_"}
# What Python makes of \frac, \beta, \theta and so on, in a string with no r before its quote.
MANGLED = re.compile(
    r"[\a\b\f\v]|\t(?=heta|op\b|imes|ext|au(?![a-z])|ilde|frac|anh)|\r(?=ight|ho|[vV]ert)"
    r"|\n(?=abla)"
)


@dataclass(frozen=True)
class Token:
    text: str
    column: int
    spaced: bool = False  # whether a space comes before it
    font: str = ""

    @property
    def is_word(self) -> bool:
        return self.text.isascii() and self.text.isalpha()

    @property
    def is_number(self) -> bool:
        return self.text.isascii() and self.text.lstrip(".")[:1].isdigit()


def unmangled(text: str) -> str:
    return MANGLED.sub(lambda found: "\\" + "abtnvfr"[ord(found[0]) - 7], text)


def tokenise(text: str, words: Collection[str] = ()) -> list[Token]:
    """The tokens of one line, and an empty one at its end. The given `words` are never split."""
    plain, columns = _plain(re.sub(r"\b([d∂])2(\w+ ?/ ?[d∂]\w)2\b", r"\1²\2²", text))  # d2E/dw2
    plain = re.sub(r"\(([d∂] ?/ ?[d∂] ?\w+)\)", r" \1 ", plain)  # (d/dw)
    tokens, spaced = list[Token](), False
    for found in TOKEN.finditer(plain):
        if found["space"] or found["skipped"]:
            spaced = spaced or bool(found["space"])
            continue
        before, after = tokens[-1].text if tokens else "", plain[found.end() :]
        if found["word"]:
            pieces = _in_place(found[0], before, after, words)
        elif found[0] == "Σ" and ("Sigma" not in words or re.match(r"_\{?[a-z]", after)):
            pieces = ["Σ"]
        else:
            pieces = [_symbol(found)]
        at = found.start()
        for piece in pieces:
            tokens.append(Token(piece, columns[min(at, found.end() - 1)], spaced))
            at, spaced = at + len(piece), False
        spaced = bool(found["command"]) and after[:1].isdigit()
    return [*_without_marks(_one_script_each(tokens)), Token("", len(text))]


def _plain(text: str) -> tuple[str, list[int]]:
    """The text with xᵢ² spelt x_{i}^{2}, and the column that each character came from."""
    plain, columns, opened = "", list[int](), ""
    for column, character in enumerate(text + " "):
        script = SCRIPTS.get(unicodedata.decomposition(character).partition(" ")[0], "")
        letters = character if character == "ℓ" else unicodedata.normalize("NFKD", character)
        previous = text[column - 1 : column]
        if "⁄" in letters:  # ½
            letters = f"({letters})"
            if whole := re.search(r"(?<![\w.^])\d+$", plain):  # 2½ is no product
                plain, letters = f"{plain[: whole.start()]}({whole[0]}", f"+{letters})"
                columns.append(column)
        if script != opened or "ᵀ" in (character, previous) or previous == "⁾":
            letters = "}" * bool(opened) + (script and script + "{") + letters
        plain, opened = plain + letters, script
        columns += [column] * len(letters)
    return plain, columns


def _symbol(found: re.Match[str]) -> str:
    word = (found["upright"] or found["command"] or "").replace(" ", "").removeprefix("\\")
    if found["command"] or "\\" in (found["upright"] or ""):
        known = word in FUNCTIONS or word in SPELLINGS or word in GREEK.values()
        return COMMANDS.get(word) or (SPELLINGS.get(word, word) if known else "\\" + word)
    word = word or found[0]
    return GREEK.get(word) or SPELLINGS.get(word, word)


def _in_place(word: str, before: str, after: str, words: Collection[str]) -> list[str]:
    """A script may run on into the next name, as in X^TX and x_iy_i. If not, it is one label."""
    if (before, word, after[:1]) == (")", "T", "("):  # (Xw − y)T(Xw − y)
        return ["'"]
    if before == "_":
        runs_on = len(word) == 2 and re.match(r"_(\{|[a-z](?![a-z]{2}))", after)
        if not (runs_on or re.fullmatch("[ij][a-hmo-su-z]|[kn][xywt]", word)):
            return [word]
    elif before != "^" or word[0] != "T" or not word[1:]:
        return _names_in(word, words)
    return [word[0], *_names_in(word[1:], words)]


def _names_in(word: str, words: Collection[str]) -> list[str]:
    """A run of letters as the names in it: wxi is w, x and i, but wage is one name."""
    if word in words or word in WORDS or len(word) == 1 or word in ("nu", "ell", "psi"):
        return [word]
    if word in SPELLINGS or word in SYLLABLES:
        return [SPELLINGS.get(word, word)]
    if found := re.fullmatch("(SS?|s)([xy][xy]|(?<=[Ss])[xy])", word):
        return [found[1], "_", found[2]]
    if found := re.fullmatch("([A-Za-z])(max|min)", word):
        return [found[1], "_", found[2]]
    if word[0] == "d":  # dw, dthetahat, dRSS or dlogL
        first, *more = rest = _names_in(word[1:], words)
        named = not Spelling(first).is_word or first in (*words, "loss", "cost") or first.isupper()
        if first in ("log", "ln") or (named and set(more) <= {"i", "j", "hat", "bar"}):
            return ["d", *rest]
    known = "|".join(sorted({*words, *SYLLABLES}, key=lambda each: (-len(each), each)))
    if len(turned := re.split("(?<=X)[tT]|(?<=[wy])T", word)) > 1:  # XtX and wTx
        parts = (["'", *(_names_in(part, words) if part else ())] for part in turned)
        return [piece for part in parts for piece in part][1:]
    pieces = [SPELLINGS.get(piece, piece) for piece in re.findall(f"{known}|.", word)]
    single = "".join(piece if len(piece) == 1 else " " for piece in pieces)
    letters = re.sub(r"(?<=\w)[ij](?=$|\w[ij])| ", "", single)  # all but indices and syllables
    if len(word) == 2 or (len(letters) < 2 and len(pieces) < 4):
        return pieces
    is_short = len(letters) <= (3 if word.islower() else 5)
    return pieces if is_short and set(letters) <= {*ALGEBRA_LETTERS, *words} else [word]


def _one_script_each(tokens: list[Token]) -> list[Token]:
    """x^{(i)T} is x^{(i)}^T."""
    for at in reversed(range(len(tokens) - 6)):
        texts = [token.text for token in tokens[at : at + 7]]
        if re.fullmatch(r"\^ \{ \( [a-z]+ \) [T2] \}", " ".join(texts)):
            tokens[at + 5 : at + 7] = [tokens[at + 6], tokens[at], tokens[at + 5]]
    return tokens


def _without_marks(tokens: list[Token]) -> list[Token]:
    r"""\mathbf{Xw} is X and w in a font, \hat{y} is y and hat, and \bar{xy} is mean(xy)."""
    done: list[Token] = []  # those to the right, so that inner marks are dealt with first
    for token in reversed(tokens):
        if token.text not in FONTS | MARKS or not done:
            done.insert(0, token)
            continue
        inside, rest = _argument(done)
        is_a_name = len(inside) == 1 or (len(inside) == 3 and inside[1].text == "_")
        if token.text in FONTS:
            inside = [replace(each, font=token.text) for each in inside]
        elif is_a_name:
            inside.insert(1, Token(token.text[1:], token.column))
        elif token.text == "\\bar":
            around = [Token(text, token.column) for text in ("mean", "(", ")")]
            inside = [*around[:2], *inside, around[2]]
        else:
            inside, rest = [token], done
        done = [replace(first, spaced=token.spaced) for first in inside[:1]] + inside[1:] + rest
    return done


def _argument(tokens: list[Token]) -> tuple[list[Token], list[Token]]:
    """What a LaTeX command acts on, without its braces, and all that comes after."""
    depth = 0
    for at, token in enumerate(tokens):
        depth += (token.text == "{") - (token.text == "}")
        if depth <= 0:
            return tokens[1:at] if at else [token], tokens[at + 1 :]
    return tokens[:1], tokens[1:]
