"""Make the sheets. Their numbers come from the system's own randomness, and are kept in a key."""

import json
import re
import runpy
import secrets
import shutil
import unicodedata
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from random import Random, SystemRandom
from typing import Any

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from linreg_helpers import set_language
from linreg_helpers.checks import Code, Exercise, Number, check
from linreg_helpers.checks.families import Family, all_families, families_on
from linreg_helpers.checks.handing_in import wording
from linreg_helpers.checks.questions import Question, marked_up

KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
KEY, OWN = "private/key.json", "private/questions.py"


@dataclass(frozen=True)
class Homework:
    title: str
    language: str
    skills: list[str]
    students: dict[str, Any]  # by name: each skill's numbers, and a seed for the teacher's own

    def file_name(self, name: str) -> str:
        return re.sub(r'[<>:"/\\|?*]', "_", f"{self.title} - {name}.ipynb")

    def questions(self, name: str, own: Path) -> list[Question]:
        set_language(self.language)
        families, drawn = all_families(), self.students[name]
        asked = zip(self.skills, drawn["numbers"], strict=True)
        found = [families[skill].ask(numbers) for skill, numbers in asked]
        return found + (own_questions(own, drawn["seed"]) if own.exists() else [])


def load(folder: Path) -> Homework:
    if not (folder / KEY).exists():
        raise ValueError(f"{folder} has no {KEY}. Name the folder in which the sheets were made.")

    def with_tuples(found: dict[str, Any]) -> dict[str, Any]:
        return {k: tuple(v) if isinstance(v, list) else v for k, v in found.items()}

    return Homework(**json.loads((folder / KEY).read_bytes(), object_hook=with_tuples))


def own_questions(path: Path, seed: int) -> list[Question]:
    define = runpy.run_path(str(path)).get("questions")
    found = define(Random(seed)) if callable(define) else None
    if not isinstance(found, dict) or not all(isinstance(e, Exercise) for e in found.values()):
        raise ValueError(
            f"{path} needs a function questions(rng), which returns a dictionary from each "
            "question's words to its Number, Choice, Algebra or Code."
        )
    return [Question(text, exercise) for text, exercise in found.items()]


def words_of(name: str) -> str:
    """The same for "Ana-Maria" and "ana_maria". Each Chinese character is a word."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return " " + " ".join(re.findall(r"[一-鿿]|[^\W_一-鿿]+", plain)) + " "


def read_names(path: Path) -> list[str]:
    try:
        lines = path.read_text("utf-8-sig").splitlines()
    except UnicodeDecodeError:
        raise ValueError(
            f"Save {path} as plain text in UTF-8, with one name on each line."
        ) from None
    if path.suffix.lower() != ".txt":  # or a table's heading would become a student
        raise ValueError(f"Give a .txt file in place of {path}, with one name on each line.")
    names: dict[str, str] = {}
    for name in filter(None, (" ".join(line.split()) for line in lines)):
        if not words_of(name).strip() or len(name.encode()) > 150 or "\0" in name:
            raise ValueError(f"{name!r} cannot name a file. Use letters or digits, and be brief.")
        if twin := names.get(words_of(name)):
            raise ValueError(f"{twin!r} and {name!r} are too alike. Add something to each.")
        names[words_of(name)] = name
    if not names:
        raise ValueError(f"{path} has no names in it.")
    return list(names.values())


def make(
    folder: Path,
    names: Sequence[str],
    topics: Sequence[str],
    count: int | None = None,
    own: Path | None = None,
    language: str = "en",
) -> Homework:
    if folder.exists() and any(folder.iterdir()):
        raise ValueError(f"{folder} is not empty. Name a new folder, so that no key is lost.")
    if own and not own.is_file():
        raise ValueError(f"There is no file called {own}.")
    families = families_on(topics)
    if not families and not own:
        raise ValueError("Choose some --lessons, or give --questions of your own.")
    if count is not None:
        if not 0 < count <= len(families):
            raise ValueError(
                f"Those lessons have {len(families)} skills, so --count cannot be {count}."
            )
        families = spread_over_lessons(families, count)
    homework = Homework(folder.resolve().name, language, [each.name for each in families], {})
    sheets = deal(homework, names, own or folder / OWN)
    (folder / KEY).parent.mkdir(mode=0o700, parents=True)
    (folder / ".gitignore").write_text("*\n")  # or the key and the marks could be published
    if own:
        shutil.copyfile(own, folder / OWN)
    save(folder, homework, sheets)
    return homework


def spread_over_lessons(families: list[Family], count: int) -> list[Family]:
    """Pick at random, but take one from every lesson before a second from any."""
    mixed = SystemRandom().sample(families, len(families))
    turns = [
        sum(other.lesson == each.lesson for other in mixed[:at]) for at, each in enumerate(mixed)
    ]
    picked = [mixed[at] for at in sorted(range(len(mixed)), key=turns.__getitem__)[:count]]
    return [each for each in families if each in picked]


def add(folder: Path, names: Sequence[str]) -> list[str]:
    """Make sheets for those who have none yet."""
    homework = load(folder)
    known = set(map(words_of, homework.students))
    new = [name for name in names if words_of(name) not in known]
    save(folder, homework, deal(homework, new, folder / OWN))
    return new


def deal(homework: Homework, names: Sequence[str], own: Path) -> dict[str, Any]:
    """No two students get the same numbers for a skill, until it has no more to give."""
    families, sheets = all_families(), {}
    seen = [
        [each["numbers"][at] for each in homework.students.values()]
        for at in range(len(homework.skills))
    ]
    for name in names:
        numbers = [
            families[skill].draw(SystemRandom(), used)
            for skill, used in zip(homework.skills, seen, strict=True)
        ]
        homework.students[name] = {"numbers": numbers, "seed": secrets.randbits(128)}
        questions = homework.questions(name, own)
        for question in questions[len(numbers) :]:
            if not check(question.exercise, question.exercise.right):
                raise ValueError(f"The right answer is not accepted for: {question.text}")
        sheets[name] = sheet(homework, name, questions)
    return sheets


def save(folder: Path, homework: Homework, sheets: dict[str, Any]) -> None:
    (folder / KEY).write_text(json.dumps(asdict(homework), ensure_ascii=False), "utf-8")
    (folder / "sheets").mkdir(exist_ok=True)
    for name, notebook in sheets.items():
        nbformat.write(notebook, folder / "sheets" / homework.file_name(name))


def as_text(name: str) -> str:
    """Markdown that shows exactly this."""
    coded = re.sub(r"[^\w ]|_", lambda found: f"&#{ord(found[0])};", name)
    return f'<span class="mathjax_ignore">{coded}</span>'


def markdown(number: int, question: Question, to_answer: bool = True) -> str:
    """A teacher's own question is Markdown already."""
    parts = [question.text]
    if question.skill:
        rows = (f"**{letter}.** " * bool(letter) + row for letter, row in question.labelled())
        parts = [marked_up(part, "$", "$") for part in (question.text, *rows)]
        advice = question.advice()
        parts += [f"<small>{as_text(advice) if '*' in advice else advice}</small>"] * to_answer
    return "\n\n".join(["## " + wording()["question"].format(number=number), *parts])


def stub(exercise: Exercise) -> str:
    if isinstance(exercise, Code):
        return f"def answer({', '.join(exercise.trials()[0])}):\n    return ..."
    return "answer = ..." if isinstance(exercise, Number) else 'answer = "..."'


def first_cell(language: str) -> str:
    lines = "import numpy as np\n\nfrom linreg_helpers import hand_in"
    return lines if language == "en" else f'{lines}, set_language\n\nset_language("{language}")'


def sheet(homework: Homework, name: str, questions: list[Question]) -> nbformat.NotebookNode:
    words = wording()
    title = words["sheet"].format(title=as_text(homework.title))
    opening = f"# {title}\n\n{words['for'].format(name=as_text(name))}\n\n{words['how']}"
    cells = [new_markdown_cell(opening), new_code_cell(first_cell(homework.language))]
    for number, question in enumerate(questions, start=1):
        for part, cell in [
            ("text", new_markdown_cell(markdown(number, question))),
            ("answer", new_code_cell(stub(question.exercise))),
            ("check", new_code_cell("hand_in(answer)")),
        ]:
            cell.metadata.update(editable=part == "answer", deletable=False)
            cell.metadata["linreg"] = {"question": number, "part": part}
            cells.append(cell)
    return new_notebook(cells=cells, metadata=KERNEL)
