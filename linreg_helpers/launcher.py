"""`linreg-course`: copy the lessons to a working folder and open them in JupyterLab."""

import argparse
import io
import os
import sys
from difflib import get_close_matches
from pathlib import Path
from urllib.parse import quote

from linreg_helpers.language import _, set_language
from linreg_helpers.updating.folder import (
    OLD_COPIES,
    Lesson,
    copy_lessons,
    lesson_names,
    read_copies,
    read_course,
    update,
)
from linreg_helpers.updating.report import report

PACKAGE = Path(__file__).parent
# A wheel carries the notebooks inside the package; a checkout keeps them beside it.
NOTEBOOKS = (PACKAGE if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent) / "notebooks"
FIRST_LESSON = "00_start_here.ipynb"


def jupyter_options() -> tuple[dict[str, str], dict[str, str]]:
    """JupyterLab's short options, with and without a value, and the setting that each changes."""
    from jupyterlab.labapp import LabApp  # slow to import, and --copy-only does not need it

    switches = {"help-all": "", "version": ""}
    for name, (changes, _help) in LabApp.flags.items():
        switches[name] = next((key for settings in changes.values() for key in settings), "")
    return LabApp.serverapp_class().aliases | LabApp.aliases, switches


def setting_of(option: str) -> str:
    """One name for all the spellings of an option: "root_dir" for `--notebook-dir=x`."""
    name = option.partition("=")[0].lstrip("-")
    if "." not in name:
        valued, switches = jupyter_options()
        name = switches[name] if name in switches else valued[name]
    return name.rpartition(".")[2].replace("notebook_dir", "root_dir")


def split_words(words: list[str]) -> tuple[list[str], list[str]]:
    """The folders, and JupyterLab's options with each joined to its value: `--port=9000`."""
    folders, options, waiting = [], [], list(words)
    while waiting:
        word = waiting.pop(0)
        if not word.startswith("-"):
            folders.append(word)
            continue
        valued, switches = jupyter_options()
        name, equals, _value = word.lstrip("-").partition("=")
        if "." not in name and name not in valued | switches:
            close = get_close_matches(name, ["copy-only", "language", "update", *valued, *switches])
            guess = " " + _("Did you mean --{option}?").format(option=close[0]) if close else ""
            raise ValueError(_("There is no option {option}.").format(option=word) + guess)
        if not equals and name not in switches:
            if not waiting or waiting[0].startswith("--"):
                raise ValueError(_("{option} needs a value after it.").format(option=word))
            word = f"{word}={waiting.pop(0)}"
        options.append(word)
    return folders, options


def choose_folders(folders: list[str], roots: list[str]) -> tuple[Path, Path]:
    """Where the lessons go, and what JupyterLab shows. Either one, given alone, is both."""
    if len(folders) > 1 or len(roots) > 1:
        raise ValueError(_("Give one folder. If its name has spaces, put it in quotes."))
    given = [Path(name).expanduser().resolve() for name in [*folders, *roots] or ["my-course"]]
    folder, root = given[0], given[-1]
    if not folder.is_relative_to(root):
        message = _("JupyterLab would show {root}, but the lessons are in {folder}. Give only one.")
        raise ValueError(message.format(root=root, folder=folder))
    return folder, root


def parse(arguments: list[str]) -> tuple[argparse.Namespace, list[str]]:
    """Split the command line into our options and JupyterLab's."""
    parser = argparse.ArgumentParser(
        prog="linreg-course",
        usage="%(prog)s [FOLDER] [--copy-only] [--update] [--language CODE] [JupyterLab options]",
        description="Copy the lessons to FOLDER (default: my-course) and open them in JupyterLab. "
        "Without --update, files that are already there are kept as they are.",
        allow_abbrev=False,
    )
    editions = ["en", *sorted(path.parent.name for path in NOTEBOOKS.glob(f"*/{FIRST_LESSON}"))]
    renew = f"renew old lessons with your work in them, keep the old in {OLD_COPIES}/, and stop"
    parser.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    parser.add_argument("--update", action="store_true", help=renew)
    parser.add_argument("--language", choices=editions, default="en", help="edition to open")
    ours, rest = parser.parse_known_args(arguments)
    set_language(ours.language)
    try:
        folders, options = split_words([word for word in rest if word != "--"])
        roots = [option for option in options if setting_of(option) == "root_dir"]
        ours.folder, ours.root = choose_folders(folders, [r.partition("=")[2] for r in roots])
    except ValueError as error:
        parser.error(str(error))
    return ours, [option for option in options if option not in roots]


def lab_arguments(ours: argparse.Namespace, options: list[str]) -> list[str]:
    """JupyterLab's command line: our settings, except those that `options` sets itself."""
    lesson = ours.folder / ("" if ours.language == "en" else ours.language) / FIRST_LESSON
    settings = [
        "--ServerApp.ip=127.0.0.1",
        f"--ServerApp.root_dir={ours.root}",
        f"--LabApp.default_url=/lab/tree/{quote(lesson.relative_to(ours.root).as_posix())}",
        "--MappingKernelManager.transport_encryption=auto",
    ]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        settings.append("--allow-root")
    given = {setting_of(option) for option in options}
    has_screen = any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
    if sys.platform == "linux" and not has_screen and "browser" not in given:
        settings.append("--no-browser")
    return [setting for setting in settings if setting_of(setting) not in given] + options


def say_what_is_newer(folder: Path, old: list[str]) -> None:
    message = _(
        "The course has newer versions of these lessons:\n{lessons}\n"
        "To renew them, with your answers carried across and your old copies kept, run:\n"
        '  linreg-course "{folder}" --update\n'
        "or, if you start the course with make, add ARGS=--update"
    )
    lessons = "\n".join(f"  {name}" for name in old)
    print(message.format(lessons=lessons, folder=folder), end="\n\n")


def renew(folder: Path, lessons: list[Lesson], language: str) -> None:
    try:
        outcomes, kept = update(folder, lessons, language)
        words = report(outcomes, kept)
        print(words)
        (kept / "report.txt").write_text(f"{words}\n", encoding="utf-8")
    except OSError as error:
        message = _(
            "The update stopped: {reason}. Nothing is lost: each lesson is either as it was, or "
            "has its old copy in {folder}."
        )
        sys.exit(message.format(reason=error, folder=folder / OLD_COPIES))


def prepare_folder(folder: Path) -> list[Lesson]:
    """Add the lessons that are missing, and read the learner's copies."""
    course = read_course(NOTEBOOKS)
    for name in sorted(set(lesson_names(NOTEBOOKS)) - set(course)):
        print(_("{path} cannot be read, so it is not copied.").format(path=NOTEBOOKS / name))
    try:
        copied = copy_lessons(course, folder)
    except OSError as error:
        message = _("Cannot copy the lessons to {folder}: {reason}. Choose another folder.")
        sys.exit(message.format(folder=folder, reason=error.strerror))
    message = _("Your lessons are in {folder}. Notebooks added just now: {copied}.")
    print(message.format(folder=folder, copied=copied))
    if folder == NOTEBOOKS.resolve():  # the originals are never out of date
        return []
    lessons = read_copies(course, folder)
    for name in sorted(set(course) - {lesson.name for lesson in lessons}):
        message = _("{lesson} cannot be read, and is left as it is. Rename it to get a new one.")
        print(message.format(lesson=name))
    return lessons


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # it quotes the learner's text, in any script
        sys.stdout.reconfigure(errors="replace", line_buffering=True)
    ours, options = parse(sys.argv[1:])
    if ours.update and not any((ours.folder / name).exists() for name in lesson_names(NOTEBOOKS)):
        message = _("There are no lessons to update in {folder}. Name the folder that has yours.")
        sys.exit(message.format(folder=ours.folder))
    lessons = prepare_folder(ours.folder)
    old = [lesson.name for lesson in lessons if lesson.is_old]
    if old and ours.update:
        renew(ours.folder, lessons, ours.language)
    elif old:
        say_what_is_newer(ours.folder, old)
    elif ours.update:
        print(_("No lesson needs renewing."))
    if ours.copy_only or ours.update:
        return

    # Jupyter looks here first, so "python3" is this environment's kernel and not another one.
    search = [str(Path(sys.prefix, "share", "jupyter")), os.environ.get("JUPYTER_PATH", "")]
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, search))
    from jupyterlab.labapp import LabApp

    LabApp.launch_instance(lab_arguments(ours, options))


if __name__ == "__main__":
    main()
