"""Make the course's environment, or bring it up to date: `python -m tools.install [VENV [PINS]]`.

It runs before anything is installed, so it uses the standard library alone, and nothing that would
stop an old Python from reaching the message that it is too old.
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
OLDEST, NEWEST = (3, 11), (3, 15)  # the Pythons for which every pin has a wheel
UV = "uv==0.14.0"  # it downloads and unpacks side by side, in a fraction of pip's time
WHICH_PYTHON = "import os, sys; print(ascii(os.path.realpath(sys.base_prefix)), sys.version[:4])"


def python_in(venv: Path) -> Path:
    return venv / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def output_of(*command: object) -> str:
    return subprocess.run(list(map(str, command)), capture_output=True).stdout.decode("latin-1")


def succeeds(*command: object) -> bool:
    return subprocess.call(list(map(str, command)), cwd=ROOT) == 0


def says(note: Path, text: str) -> bool:
    return note.exists() and note.read_text("utf-8") == text


def make_environment(venv: Path) -> None:
    """See that `venv` runs the Python that runs this. Only one that we made is ever replaced."""
    wanted = output_of(sys.executable, "-c", WHICH_PYTHON)
    # An environment holds its own path in many places, so one that has moved is spoilt too.
    note, origin = venv / ".course", f"{wanted}{venv.as_uri()}"
    runs_it = python_in(venv).exists() and output_of(python_in(venv), "-c", WHICH_PYTHON) == wanted
    if runs_it and (says(note, origin) or not note.exists()):
        return
    if note.exists():
        print(f"{venv} was made for another Python, folder or release, so it is being made anew.")
    elif venv.exists() and any(venv.iterdir()):
        sys.exit(
            f"{venv} is not an environment of {sys.executable}, and the course did not make it. "
            "Delete it, or name another folder, as in: make lab VENV=.venv2"
        )
    made = False
    try:
        made = succeeds(sys.executable, "-m", "venv", "--clear", venv)
    finally:  # even half an environment is ours to replace next time
        if venv.is_dir():
            note.write_text(origin if made else "", "utf-8")
    if not made:
        sys.exit(f"Could not make {venv}. See docs/troubleshooting.md.")


def fingerprint() -> str:
    """Changes with the pins, and with the files that an editable install copies."""
    files = [
        ROOT / "pyproject.toml",
        *ROOT.glob("requirements*.txt"),
        *ROOT.glob("classroom/*.json"),
    ]
    files += [path for path in ROOT.glob("classroom/slides/**/*") if path.is_file()]
    return hashlib.sha256(bytes(ROOT) + b"".join(map(Path.read_bytes, sorted(files)))).hexdigest()


def mirror(settings: str) -> str:
    """The package index that `pip config list` names, if any. uv does not read pip's settings."""
    chosen = dict(line.split("=", 1) for line in settings.splitlines() if "=" in line)
    found = (chosen.get(f"{section}.index-url") for section in (":env:", "install", "global"))
    return next(filter(None, found), "").strip("'")


def install(venv: Path, pins: str) -> None:
    python = python_in(venv)
    pip = [python, "-m", "pip", "--disable-pip-version-check"]
    uv = [python, "-m", "uv", "pip", "install", "--python", python, "--system-certs"]
    uv += ["--reinstall-package", "linreg-course"]
    index = mirror(output_of(*pip, "config", "list"))
    if index:
        os.environ.setdefault("UV_DEFAULT_INDEX", index)
    has_uv = succeeds(*pip, "install", "--quiet", "--only-binary", ":all:", UV)
    if has_uv and succeeds(*uv, "-r", pins):
        return
    print("Trying pip, which is slower but knows your proxy and certificates.", flush=True)
    if not succeeds(*pip, "install", "--no-compile", "-r", pins):
        sys.exit("The install did not finish. See docs/troubleshooting.md.")


def main(venv: str = ".venv", pins: str = "requirements.txt") -> None:
    if not OLDEST <= sys.version_info[:2] <= NEWEST:
        sys.exit(
            "The course needs Python {}.{} to {}.{}, and this is {}.{}. ".format(
                *OLDEST, *NEWEST, *sys.version_info[:2]
            )
            + "Name another, as in: make lab PYTHON=python3.13"
        )
    folder = Path(venv).resolve()
    make_environment(folder)
    note = folder / f".installed-{Path(pins).stem}"
    if not says(note, fingerprint()):
        install(folder, pins)
        note.write_text(fingerprint(), "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
