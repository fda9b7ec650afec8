"""practice(), progress() and a teacher's own exercises, outside a browser."""

import os
import re
import shutil
from collections import Counter
from pathlib import Path
from random import Random

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from linreg_helpers import Algebra, Choice, Code, Number, check, practice, progress
from linreg_helpers.checks import saved
from linreg_helpers.checks.families import families_on
from linreg_helpers.checks.practice import choose, mix
from linreg_helpers.checks.practice_box import stand_in
from linreg_helpers.updating.stamps import checked_name

ROOT = Path(__file__).parents[1]


@pytest.fixture(autouse=True)
def a_new_learner(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(saved, "unsaved", {})


def save(path, *shown, when=1000):
    """A notebook with these outputs, each of which is its data and its metadata."""
    outputs = [new_output("display_data", data, metadata=metadata) for data, metadata in shown]
    Path(path).parent.mkdir(exist_ok=True)
    nbformat.write(new_notebook(cells=[new_code_cell(outputs=outputs)]), path)
    os.utime(path, (when, when))


def verdict(name, answer):
    return check(name, answer)._repr_mimebundle_()


def test_practice_asks_every_skill_of_its_lesson_before_any_twice():
    session = practice(4, seed=0)
    skills = [each.name for each in families_on([4])]
    asked = [session.question.skill, *(session.next().skill for _skill in skills[1:])]
    assert sorted(asked) == sorted(skills)


def test_each_call_has_fresh_numbers_unless_it_has_a_seed():
    assert len({repr(practice("gradient-by-hand")) for _call in range(5)}) == 5
    assert repr(practice(4, 5, seed=3)) == repr(practice(4, 5, seed=3))


@pytest.mark.parametrize("topics", [(4,), ()])
def test_what_a_notebook_stores_does_not_depend_on_the_question(topics):
    assert stand_in(practice(*topics, seed=1)) == stand_in(practice(*topics, seed=2))


@pytest.mark.parametrize("topic", [99, -1, "chain rule", 4.5])
def test_an_unknown_topic_is_named(topic):
    with pytest.raises(ValueError, match=f"no practice on {topic}"):
        practice(topic)


def test_only_a_first_try_before_the_solution_counts():
    def standing():
        return progress().lessons[4].skills["one-point-slope"]

    session = practice("one-point-slope", seed=0)
    assert session.check("").status == standing() == "untouched"
    slip, said = next(iter(session.question.exercise.slips.items()))
    assert session.check(slip).message == said
    assert session.check(session.question.exercise.right) and standing() == "wrong"
    assert 'practice("one-point-slope")' in repr(progress())
    assert session.check(session.another().exercise.right) and standing() == "correct"
    right = session.another().exercise.right
    assert repr(session.solution()).count(f"= {right}") and session.check(right)
    assert standing() == "wrong"


def test_practice_is_remembered_by_the_saved_notebook_alone():
    session = practice("chain-rule")
    session.check("0")
    save("mine.ipynb", ({"text/plain": ""}, session.record()))
    saved.unsaved.clear()
    assert progress().lessons[4].skills["chain-rule"] == "wrong"
    assert practice(4).record() == session.record()  # running the cell again keeps it
    assert os.listdir() == ["mine.ipynb"]


def test_a_mix_keeps_to_the_lessons_begun_and_leans_to_what_was_wrong():
    assert {each.lesson for each in mix({})} == set(range(7))
    assert {each.lesson for each in mix({"sum-by-hand": "correct"})} == {0}
    statuses, asked, rng = {"one-point-slope": "wrong"}, [], Random(0)
    families = mix(statuses)
    for _turn in range(400):
        asked.append(choose(families, statuses, asked, rng).name)
    [(name, times)] = Counter(asked).most_common(1)
    assert name == "one-point-slope" and times > 3 * 400 / len(families)
    assert set(asked) == {each.name for each in families}


def test_progress_takes_the_latest_answer_in_any_edition_and_says_what_is_next():
    save("a.ipynb", verdict("sum-by-hand", 14), verdict("one-point-slope", -24))
    save("zh/a.ipynb", verdict("one-point-slope", 1), verdict("sum-by-hand", ...), when=2000)
    save("b.ipynb", check(Number(1), 1, called="mine")._repr_mimebundle_())
    Path("broken.ipynb").write_text("{")
    found = progress()
    tried = {k: v for each in found.lessons for k, v in each.exercises.items() if v != "untouched"}
    assert tried == {"0.1": "correct", "4.2": "wrong"}
    assert re.search(
        r"Try exercise 4.2 again.*practice\(4\).*\n.*next exercise is 4.1", repr(found)
    )
    assert "broken.ipynb cannot be read" in found._repr_html_()
    assert progress("zh").advice == found.advice


@pytest.mark.parametrize("edition", ["", "zh"])
def test_progress_reads_notebooks_that_the_first_release_saved(edition):
    shutil.copytree(ROOT / "tests/released", "my-course")
    assert progress().advice == ["Your next exercise is 0.1."]
    path = Path("my-course", edition, "04_partial_derivatives.ipynb")
    notebook = nbformat.read(path, as_version=4)
    cells = {checked_name(cell): cell for cell in notebook.cells}
    for name, text in [("downhill", "✓ Correct."), ("derive-tilt", "✗ Not yet.")]:
        cells[name].outputs = [new_output("execute_result", {"text/plain": text})]
    nbformat.write(notebook, path)
    found = progress()
    assert list(found.lessons[4].exercises.values())[:3] == ["correct", "untouched", "wrong"]
    assert 'href="my-course/04_partial_derivatives.ipynb"' in found._repr_html_()


def test_progress_says_when_it_has_nothing_to_read():
    assert "I found no notebooks" in repr(progress())
    with pytest.raises(ValueError, match="no folder called elsewhere"):
        progress("elsewhere")


@pytest.mark.parametrize(
    ("exercise", "right", "slip"),
    [
        (Number(36, {216: "Named."}), 36, 216),
        (Choice("b", {"a": "Named."}), "B", "a"),
        (Algebra("2*(w - 3)", slips={"w - 3": "Named."}), "2w - 6", "-3 + w"),
        (Code(lambda x: x @ x, slips={sum: "Named."}), lambda x: sum(x**2), lambda x: x.sum()),
    ],
)
def test_a_teachers_own_exercise_of_each_kind(exercise, right, slip):
    assert check(exercise, right).status == "correct"
    assert (check(exercise, slip).status, check(exercise, slip).message) == ("wrong", "Named.")
    assert check(exercise, ...).status == "untouched"


def test_the_examples_in_the_docs_run():
    names = {}
    for page in ("practice.md", "teaching.md"):
        text = (ROOT / "docs" / page).read_text("utf-8")
        for example in re.findall(r"```python\n(.*?)```", text, flags=re.S):
            exec(example.replace("\ncheck(", "\nassert check("), names)
    [each] = names["families"]().values()
    question = each.ask(each.draw(Random(0), []))
    exercises = [question.exercise, *names["questions"](Random(0)).values()]
    assert all(check(exercise, exercise.right) for exercise in exercises)
