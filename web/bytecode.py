"""Compile the page's Python beforehand, which more than halves a reader's wait for it."""

import marshal
import warnings
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZipFile, ZipInfo


def compile_archives(folder: str, optimize: int) -> None:
    """Replace each .py file in each of the folder's archives by its .pyc."""
    warnings.simplefilter("ignore", SyntaxWarning)
    for path in Path(folder).iterdir():
        with ZipFile(path) as archive:
            files = {name: archive.read(name) for name in archive.namelist()}
        with ZipFile(path, "w") as archive:
            for name, data in files.items():
                if name.endswith(".py"):
                    level = 0 if "pyodide" in name else optimize  # it reads its own docstrings
                    code = marshal.dumps(compile(data, name, "exec", optimize=level))
                    name, data = f"{name}c", MAGIC_NUMBER + bytes(12) + code
                archive.writestr(ZipInfo(name), data)
