"""Run a learner's code as a notebook runs a cell, and say in few words where it went wrong."""

import ast
import io
import linecache
import traceback
from typing import Any

from linreg_helpers.language import _

FILE = "<your code>"
MOST_PRINTED = 2000  # characters


class Printed(io.StringIO):
    """Keeps only the start of what is printed, since an endless loop may print."""

    def write(self, text: str) -> int:
        room = max(0, MOST_PRINTED - self.tell())
        super().write(text[:room] + "…" * (0 < room < len(text)))
        return len(text)


def run(code: str, names: dict[str, Any]) -> Any:
    """The value of its last line, as in a notebook."""
    linecache.cache[FILE] = (len(code), None, code.splitlines(keepends=True), FILE)
    tree = ast.parse(code, FILE)
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, FILE, "exec"), names)
    if isinstance(last, ast.Expr):
        return eval(compile(ast.Expression(last.value), FILE, "eval"), names)
    return None


def complaint(error: BaseException) -> tuple[str, str]:
    """A sentence that says where the code stopped, and the error with its line."""
    detail = "".join(traceback.format_exception_only(error)).rstrip()
    if isinstance(error, SyntaxError):
        sentence = _("Python could not read line {line}.").format(line=error.lineno or 1)
        return sentence, detail.removeprefix(f'  File "{FILE}", line {error.lineno}\n')
    own = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == FILE]
    if not own:
        return _("Your code stopped with an error."), detail
    sentence = _("Your code stopped with an error on line {line}.").format(line=own[-1].lineno)
    return sentence, f"{own[-1].line}\n{detail}"
