"""Make homework sheets, and mark them: `python -m classroom.homework make|add|mark --help`."""

import argparse
import sys
from importlib.util import find_spec
from pathlib import Path

from classroom.homework import sheets


def parse() -> argparse.Namespace:
    def path(text: str) -> Path:
        return Path(text).expanduser().resolve()

    parser = argparse.ArgumentParser(prog="python -m classroom.homework", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    make = commands.add_parser("make", help="make a sheet for each student")
    add = commands.add_parser("add", help="make sheets for students who have joined since")
    mark = commands.add_parser("mark", help="mark returned sheets; this runs the students' code")
    for command in (make, add, mark):
        command.add_argument("folder", type=path, help="the homework's own folder")
    for command in (make, add):
        command.add_argument("--students", type=path, required=True, help="one name on each line")
    make.add_argument("--lessons", nargs="+", default=[], help="their numbers, or skills' names")
    make.add_argument("--count", type=int, help="how many skills to ask; default: all")
    make.add_argument("--questions", type=path, help="a Python file with questions of your own")
    make.add_argument("--language", default="en", help="such as zh")
    mark.add_argument("returned", type=path, help="the folder of returned sheets")
    mark.add_argument("--seconds", type=int, default=20, help="how long one cell may run")
    options = parser.parse_args()
    if getattr(options, "seconds", 1) < 1:
        parser.error("--seconds must be at least 1.")
    return options


def run(options: argparse.Namespace) -> None:
    folder = options.folder
    if options.command == "mark":
        if not find_spec("nbgrader"):
            sys.exit("Marking needs nbgrader. Use make marks, which installs it.")
        from classroom.homework.results import mark

        table, rows = mark(folder, options.returned, options.seconds)
        for row in (row for row in rows if row.flags):
            print(f"{row.name or row.files[0]}: {' '.join(row.flags)}")
        print(
            f"Sheets marked: {sum(row.mark is not None for row in rows)}. The marks are in {table}"
        )
        print(f"Each student's feedback is in {folder / 'feedback'}")
        return
    names = sheets.read_names(options.students)
    if options.command == "add":
        names = sheets.add(folder, names)
    else:
        sheets.make(
            folder, names, options.lessons, options.count, options.questions, options.language
        )
    print(f"Sheets made: {len(names)}. Give each student their own from {folder / 'sheets'}")
    print(f"Keep {folder / 'private'} to yourself. Marking needs it.")


if __name__ == "__main__":
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        run(parse())
    except (ValueError, OSError) as problem:
        sys.exit(str(problem))
