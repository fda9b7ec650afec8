"""Run a learner's code as if it were the next cell of the lesson."""

import ast
import io
import linecache
import traceback
from collections.abc import Iterator
from contextlib import redirect_stdout
from functools import lru_cache
from importlib import import_module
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


class OnlyInTheNotebook(Exception):
    """The code uses something of the lesson's that the page could not make."""


@lru_cache(maxsize=1)
def defined_by(cells: tuple[str, ...]) -> tuple[dict[str, Any], dict[str, str]]:
    """The names that these cells define. Then those that they cannot, with the library lacking."""
    names: dict[str, Any] = {}
    lost: dict[str, str] = {}
    for statement in _statements(cells):
        library = next((lost[name] for name in _read(statement) if name in lost), "")
        if not library:
            try:
                with redirect_stdout(Printed()):
                    exec(compile(ast.Module([statement], []), "<the lesson>", "exec"), names)
            except ModuleNotFoundError as error:
                library = str(error.name).partition(".")[0]
            except NameError:  # it was defined among the drawing code
                library = "matplotlib"
        for name in _written(statement):
            if library:
                lost[name] = library
                names.pop(name, None)
            else:
                lost.pop(name, None)
    return names, lost


def namespace(code: str, cells: tuple[str, ...]) -> dict[str, Any]:
    """What the code starts from. The lesson's names are fresh each time, whatever it did before."""
    names, lost = defined_by(cells)
    try:
        tree = ast.parse(code)
    except (SyntaxError, ValueError):  # `run` will say what is wrong
        return {}
    wanted = {name: lost[name] for name in _read(tree) - _written(tree) if name in lost}
    if "import sympy" in code or "from sympy" in code or {"sympy", "mpmath"} & {*wanted.values()}:
        import_module("sympy")
        if {"sympy", "mpmath"} & {*wanted.values()}:  # it has arrived since the cells were run
            defined_by.cache_clear()
            return namespace(code, cells)
    for name, library in sorted(wanted.items()):
        message = _("Your code uses {name}, which needs {library}. Only the notebook has that.")
        raise OnlyInTheNotebook(message.format(name=name, library=library))
    return {k: v.copy() if type(v).__name__ in ("ndarray", "list") else v for k, v in names.items()}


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


def _statements(cells: tuple[str, ...]) -> Iterator[ast.stmt]:
    """Each name is imported on its own, so that `figure` cannot take `least_squares` with it."""
    for cell in cells:
        for statement in ast.parse(cell).body:
            if isinstance(statement, ast.ImportFrom):
                for alias in statement.names:
                    yield ast.copy_location(ast.ImportFrom(statement.module, [alias], 0), statement)
            elif not isinstance(statement, ast.Expr):  # which would only show something
                yield statement


def _read(tree: ast.AST) -> set[str]:
    """The names used, other than a function's own."""
    if isinstance(tree, ast.Name):
        return {tree.id} if isinstance(tree.ctx, ast.Load) else set()
    inside = set().union(*map(_read, ast.iter_child_nodes(tree)))
    if isinstance(tree, ast.FunctionDef | ast.Lambda | ast.For | ast.ListComp | ast.GeneratorExp):
        own = [tree.target] if isinstance(tree, ast.For) else ast.iter_child_nodes(tree)
        return inside - set().union(*map(_written, own))
    return inside


def _written(tree: ast.AST) -> set[str]:
    match tree:
        case ast.Name(id=name, ctx=ast.Store()) | ast.FunctionDef(name=name) | ast.arg(arg=name):
            return {name}
        case ast.alias(name=name, asname=other):
            return {other or name.partition(".")[0]}
        case ast.Lambda() | ast.ListComp() | ast.GeneratorExp():
            return set()
    return set().union(*map(_written, ast.iter_child_nodes(tree)))
