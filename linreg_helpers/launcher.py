"""`linreg-course`: copy the lessons to a working folder and open them in JupyterLab."""

import argparse
import os
import sys
from contextlib import suppress
from pathlib import Path

from linreg_helpers.language import _, set_language

PACKAGE = Path(__file__).parent
# A wheel carries the notebooks inside the package; a checkout keeps them beside it.
NOTEBOOKS = (PACKAGE if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent) / "notebooks"
FIRST_LESSON = "00_start_here.ipynb"
# JupyterLab's usual options that take no value, so that a word after one is the folder.
SWITCHES = {"--no-browser", "--allow-root", "--debug", "-y"}


def copy_lessons(source: Path, folder: Path) -> int:
    """Copy the notebooks that `folder` lacks, and count them. Existing files are never touched."""
    copied = 0
    for lesson in [*source.glob("*.ipynb"), *source.glob("[!.]*/*.ipynb")]:
        target = folder / lesson.relative_to(source)
        target.parent.mkdir(parents=True, exist_ok=True)
        content = lesson.read_bytes()
        with suppress(FileExistsError), target.open("xb") as file:  # "x" refuses to overwrite
            file.write(content)
            copied += 1
    return copied


def parse(arguments: list[str]) -> tuple[argparse.Namespace, list[str]]:
    """Split the command line into our options and JupyterLab's."""
    parser = argparse.ArgumentParser(
        prog="linreg-course",
        usage="%(prog)s [FOLDER] [--copy-only] [--language CODE] [JupyterLab options]",
        description="Copy the lessons to FOLDER (default: my-course) and open them in JupyterLab. "
        "Files that are already there are kept as they are.",
        allow_abbrev=False,
    )
    editions = ["en", *sorted(path.parent.name for path in NOTEBOOKS.glob(f"*/{FIRST_LESSON}"))]
    parser.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    parser.add_argument("--language", choices=editions, default="en", help="edition to open")
    ours, rest = parser.parse_known_args(arguments)

    # argparse would take the 9000 of `--port 9000` for the folder.
    folders, options, awaits_value = [], [], False
    for word in rest:
        is_option = word.startswith("-")
        if is_option or awaits_value:
            options.append(word)
        else:
            folders.append(word)
        awaits_value = is_option and "=" not in word and word not in SWITCHES
    if len(folders) > 1:
        parser.error("Give one folder. If its name has spaces, put it in quotes.")
    ours.folder = Path(folders[0] if folders else "my-course").expanduser().resolve()
    return ours, options


def lab_arguments(folder: Path, language: str, options: list[str]) -> list[str]:
    """JupyterLab's command line: our settings, except those that `options` sets itself."""
    lesson = FIRST_LESSON if language == "en" else f"{language}/{FIRST_LESSON}"
    settings = [
        "--ServerApp.ip=127.0.0.1",
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url=/lab/tree/{lesson}",
        "--MappingKernelManager.transport_encryption=auto",
    ]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        settings.append("--allow-root")
    has_screen = any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
    if sys.platform == "linux" and not has_screen:
        settings.append("--no-browser")

    def name(option: str) -> str:
        return option.partition("=")[0].rpartition(".")[2].lstrip("-")

    given = {name(option) for option in options if option.startswith("-")}
    return [setting for setting in settings if name(setting) not in given] + options


def main() -> None:
    ours, options = parse(sys.argv[1:])
    set_language(ours.language)
    try:
        copied = copy_lessons(NOTEBOOKS, ours.folder)
    except OSError as error:
        message = _("Cannot copy the lessons to {folder}: {reason}. Choose another folder.")
        sys.exit(message.format(folder=ours.folder, reason=error.strerror))
    message = _("Your lessons are in {folder}. Notebooks added just now: {copied}.")
    print(message.format(folder=ours.folder, copied=copied), flush=True)
    if ours.copy_only:
        return

    # Jupyter looks here first, so "python3" is this environment's kernel and not another one.
    search = [str(Path(sys.prefix, "share", "jupyter")), os.environ.get("JUPYTER_PATH", "")]
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, search))
    from jupyterlab.labapp import LabApp  # slow to import, and --copy-only does not need it

    LabApp.launch_instance(lab_arguments(ours.folder, ours.language, options))


if __name__ == "__main__":
    main()
