"""The Python that the page runs: Pyodide, NumPy, SymPy and our own package, packed for the web.

Each file is compressed here, since not every host would do it, and is named for its contents, so
that a browser may keep it for ever.
"""

import gzip
import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile

import polib

from linreg_helpers.language import LOCALE
from web import node
from web.node import CACHE, MODULES, WEB

Files = dict[str, bytes]
PLATFORM = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"]
NOT_RUN = re.compile(r"/(tests|benchmarks|f2py|_examples)/|(\.pyi|\.pxd|\.h|\.a|/)$")


def publish(folder: Path) -> dict[str, Any]:
    """Write the files, and give each one's address from the site's root, and its size."""
    folder.mkdir()
    ours = _compiled({"course.zip": _course()}, optimize=0)
    ours["worker.js"] = (WEB / "in_browser/worker.js").read_bytes()
    packed = _libraries() | {name: gzip.compress(data, mtime=0) for name, data in ours.items()}
    listing = {}
    for name, data in packed.items():
        # Not ".gz", which some hosts tell the browser to unpack before we do.
        path = folder / f"{name.replace('.', '-')}-{node.fingerprint(data)}.bin"
        path.write_bytes(data)
        listing[name] = {"url": f"{folder.name}/{path.name}", "size": len(data)}
    return listing


def _libraries() -> Files:
    """These take half a minute to fetch and compile, so they are kept until a pin changes."""
    recipe = ["package-lock.json", "wheels.txt", "runtime.py", "bytecode.py"]
    kept = CACHE / f"python-{node.fingerprint(*((WEB / name).read_bytes() for name in recipe))}"
    if not kept.exists():
        CACHE.mkdir(exist_ok=True)
        with TemporaryDirectory(dir=CACHE) as scratch:
            fresh = Path(scratch, "fresh")
            fresh.mkdir()
            for name, data in _fetched(Path(scratch)).items():
                (fresh / name).write_bytes(gzip.compress(data, mtime=0))
            for old in CACHE.glob("python-*"):
                shutil.rmtree(old)
            fresh.rename(kept)
    return {path.name: path.read_bytes() for path in sorted(kept.iterdir())}


def _fetched(scratch: Path) -> Files:
    node.pip("download", "--dest", scratch, *PLATFORM, "--requirement", WEB / "wheels.txt")
    wheel = {path.name.split("-")[0]: _unzipped(path) for path in scratch.glob("*.whl")}
    pyodide = MODULES / "pyodide"
    archives = {
        "python_stdlib.zip": _unzipped(pyodide / "python_stdlib.zip"),
        "numpy.zip": wheel["numpy"] | wheel["polib"],
        "sympy.zip": wheel["sympy"] | wheel["mpmath"],
    }
    names = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"]
    return {name: (pyodide / name).read_bytes() for name in names} | _compiled(archives, optimize=2)


def _course() -> Files:
    package = LOCALE.parent
    paths = [*package.rglob("*.py"), *package.glob("datasets/*.csv"), WEB / "__init__.py"]
    paths += WEB.glob("in_browser/*.py")
    files = {path.relative_to(WEB.parent).as_posix(): path.read_bytes() for path in sorted(paths)}
    for path in sorted(LOCALE.glob("*/*.po")):  # without the notebooks' own text, which is most
        catalogue = polib.pofile(str(path), wrapwidth=0)
        catalogue[:] = [e for e in catalogue if any(f.endswith(".py") for f, _ in e.occurrences)]
        files[path.relative_to(WEB.parent).as_posix()] = str(catalogue).encode()
    return files


def _unzipped(path: Path) -> Files:
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not NOT_RUN.search(name)}


def _compiled(archives: dict[str, Files], optimize: int) -> Files:
    with TemporaryDirectory() as folder:
        for name, files in archives.items():
            with ZipFile(Path(folder, name), "w") as archive:
                for inner, data in files.items():
                    archive.writestr(inner, data)
        node.run("bytecode.mjs", {"folder": folder, "optimize": optimize})
        return {name: Path(folder, name).read_bytes() for name in archives}
