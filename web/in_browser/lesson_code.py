"""What a lesson has defined above a box. Only the statements that an answer needs are run."""

import ast
import io
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import lru_cache
from importlib import import_module
from typing import Any

from linreg_helpers.language import _

ALWAYS = "import numpy as np\nfrom linreg_helpers import least_squares"
SCOPES = (ast.FunctionDef, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


class OnlyInTheNotebook(Exception):
    """The code uses something of the lesson's that the page cannot make."""


@dataclass(frozen=True)
class Statement:
    tree: ast.stmt
    reads: set[str]
    writes: set[str]
    changes: set[str]  # what it may alter in place, as `path.append(w)` and `rng.normal()` do


def namespace(code: str, cells: tuple[str, ...]) -> dict[str, Any]:
    """The names that this code starts from. They are made afresh, whatever the last try did."""
    try:
        tree = ast.parse(code)
    except (SyntaxError, ValueError):  # running it will say what is wrong
        return {}
    if "import sympy" in code or "from sympy" in code:
        import_module("sympy")
    wanted = _reads(tree)
    names: dict[str, Any] = {}
    lost: dict[str, str] = {}  # each name that could not be made, and the library that it needs
    for statement in _needed(wanted, _statements(cells)):
        library = next((lost[name] for name in statement.reads if name in lost), "")
        library = library or _lacking(statement, names)
        for name in statement.writes:
            lost.pop(name, None)
            if library:
                lost[name] = library
                names.pop(name, None)
    for name in sorted((wanted - _writes(tree)) & lost.keys()):
        message = _("Your code uses {name}, which needs {library}. Only the notebook has that.")
        raise OnlyInTheNotebook(message.format(name=name, library=lost[name]))
    return names


def _lacking(statement: Statement, names: dict[str, Any]) -> str:
    """Run it. If it cannot run here, name the library that it needs."""
    try:
        with redirect_stdout(io.StringIO()):
            exec(compile(ast.Module([statement.tree], []), "<the lesson>", "exec"), names)
    except ModuleNotFoundError as error:
        if error.name in ("sympy", "mpmath"):  # the page can fetch these
            raise
        return str(error.name).partition(".")[0]
    except NameError:  # it was defined among the drawing code
        return "matplotlib"
    return ""


def _needed(wanted: set[str], statements: list[Statement]) -> list[Statement]:
    found = [each for each in statements if wanted & (each.writes | each.changes)]
    more = wanted.union(*(each.reads for each in found))
    return found if more == wanted else _needed(more, statements)


@lru_cache(maxsize=1)
def _statements(cells: tuple[str, ...]) -> list[Statement]:
    """Each name is imported on its own, so that `figure` cannot take `least_squares` with it."""
    trees: list[ast.stmt] = []
    for tree in (tree for cell in (ALWAYS, *cells) for tree in ast.parse(cell).body):
        if isinstance(tree, ast.ImportFrom):
            trees += [
                ast.copy_location(ast.ImportFrom(tree.module, [n], 0), tree) for n in tree.names
            ]
        else:
            trees.append(tree)
    imports = (tree for tree in trees if isinstance(tree, ast.Import | ast.ImportFrom))
    modules = set().union(*map(_writes, imports))
    return [
        Statement(tree, _reads(tree), _writes(tree), _changes(tree) - modules) for tree in trees
    ]


def _reads(tree: ast.AST) -> set[str]:
    """The names used, other than a function's own."""
    match tree:
        case ast.Name(id=name, ctx=ast.Load()):
            return {name}
        case ast.AugAssign(target=ast.Name(id=name), value=value):
            return {name} | _reads(value)
    parts = list(ast.iter_child_nodes(tree))
    own = set().union(*map(_writes, parts)) if isinstance(tree, SCOPES) else set()
    return set().union(*map(_reads, parts)) - own


def _writes(tree: ast.AST) -> set[str]:
    match tree:
        case ast.Name(id=name, ctx=ast.Store()) | ast.FunctionDef(name=name) | ast.arg(arg=name):
            return {name}
        case ast.alias(name=name, asname=other):
            return {other or name.partition(".")[0]}
    inside = [] if isinstance(tree, SCOPES) else ast.iter_child_nodes(tree)
    return set().union(*map(_writes, inside))


def _changes(tree: ast.AST) -> set[str]:
    match tree:
        case ast.FunctionDef():
            return set()
        case ast.Call(func=ast.Attribute(value=ast.Name(id=name))):
            found = {name}
        case ast.Subscript(value=ast.Name(id=name), ctx=ast.Store()):
            found = {name}
        case _:
            found = set()
    return found.union(*map(_changes, ast.iter_child_nodes(tree)))
