"""The committed notebooks: they run, they match their stored outputs, and they are clean."""

import json
import re
import shutil
import subprocess
import sys
from urllib.parse import unquote

import nbformat
import pytest

from linreg_helpers import lessons as lesson_files
from tests.browser.harness import private_environment, write_notebook
from tools.execute import NOTEBOOKS, execute, lessons

every_lesson = pytest.mark.parametrize(
    "path", lessons(), ids=lambda path: path.relative_to(NOTEBOOKS).as_posix()
)
MACHINE_PATH = re.compile(r"(?<![\w.])/(home|root|Users|tmp|work|var|opt)/|\b[A-Z]:\\+Users")


def read(path):
    return nbformat.read(path, as_version=4)


def nbval(path, scratch):
    """Strict nbval on a copy, because a lesson may save files beside itself."""
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "--color=no"]
    return subprocess.run(
        [*command, shutil.copy(path, scratch)],
        cwd=scratch,
        env=private_environment(scratch),
        capture_output=True,
        encoding="utf-8",
    )


def test_lessons_are_numbered_in_a_row_and_each_has_its_file_and_its_editions():
    english = sorted(path.name for path in NOTEBOOKS.glob("*.ipynb"))
    assert [name[:2] for name in english] == [f"{number:02}" for number in range(len(english))]
    assert english == [f"{name}.ipynb" for name in lesson_files.every_lesson()]
    for folder in {path.parent for path in lessons()}:
        assert sorted(path.name for path in folder.glob("*.ipynb")) == english


@every_lesson
def test_stored_outputs_are_what_the_code_gives(path, tmp_path):
    result = nbval(path, tmp_path)
    assert result.returncode == 0, result.stdout + result.stderr


@every_lesson
def test_cells_were_run_in_order_and_none_escapes_nbval(path):
    cells = [cell for cell in read(path).cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    for cell in cells:
        marks = " ".join([cell.source, *cell.metadata.get("tags", [])])
        assert not re.search("nbval|pytest_validate|raises-exception", marks, re.I), cell.source


@every_lesson
def test_nothing_unwanted_is_stored(path):
    notebook = read(path)
    nbformat.validate(notebook)
    assert "widgets" not in notebook.metadata
    assert notebook.metadata.kernelspec.name == "python3"
    for cell in notebook.cells:
        texts = [cell.source]
        for output in cell.get("outputs", []):
            assert output.output_type != "error", cell.source
            assert output.get("name") != "stderr", cell.source
            texts.append(output.get("text", ""))
            texts += [v for kind, v in output.get("data", {}).items() if kind.startswith("text/")]
        assert not MACHINE_PATH.search("\n".join(texts)), cell.source


@pytest.mark.parametrize("path", sorted(NOTEBOOKS.glob("*.ipynb")), ids=lambda path: path.name)
def test_a_lesson_has_the_courses_shape(path):
    cells = read(path).cells
    tags = [set(cell.metadata.get("tags", [])) for cell in cells]
    assert sum("recap" in each for each in tags) == 1
    numbers = re.findall(r"\*\*Exercise (\d+)\.(\d+)", prose(path))
    count = sum("exercise" in each for each in tags)
    assert numbers == [(str(int(path.name[:2])), str(k + 1)) for k in range(count)]
    for number, cell in enumerate(cells):
        if "Predict first" in cell.source:  # a guess to commit to, a lab, and the answer folded
            lab = next(k for k in range(number, len(cells)) if cells[k].source.startswith("labs."))
            assert "guess" in tags[lab - 1] and "seen" in tags[lab + 1], cell.source
    unfolded = [c for c in cells if "derive(" in c.source and "jupyter" not in c.metadata]
    assert len(unfolded) == path.name.startswith("00")


def test_every_lab_is_in_a_lesson():
    sources = "".join(c.source for p in NOTEBOOKS.glob("*.ipynb") for c in read(p).cells)
    assert [name for name in lesson_files.every_lab() if f"labs.{name}()" not in sources] == []


def prose(path):
    text = "\n".join(cell.source for cell in read(path).cells if cell.cell_type == "markdown")
    return re.sub(r"```.*?```", "", text, flags=re.S)


@every_lesson
def test_links_resolve_inside_a_learners_copy(path):
    text = re.sub(r"`[^`]*`|\$\$.*?\$\$|\$[^$]*\$", "", prose(path), flags=re.S)
    links = re.findall(r'(?:\]\(|href="|src=")([^)"\s]+)', text)
    local = [unquote(link) for link in links if not link.startswith(("https:", "attachment:"))]
    assert local, "A lesson links to at least one other."
    for link in local:
        file, _hash, anchor = link.partition("#")
        target = (path.parent / file).resolve() if file else path.resolve()
        assert target in [lesson.resolve() for lesson in lessons()], link
        headings = re.findall(r"^#+ (.*)", prose(target), flags=re.M)
        assert anchor in ["", *(heading.replace(" ", "-") for heading in headings)], link


def test_executing_is_repeatable_and_nbval_notices_a_changed_number(tmp_path, monkeypatch):
    stranger = tmp_path / "data/kernels/python3/kernel.json"
    stranger.parent.mkdir(parents=True)
    stranger.write_text(json.dumps({"argv": ["no-such-python"], "display_name": "Another"}))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "data"))
    path = tmp_path / "lessons/a.ipynb"
    path.parent.mkdir()
    slider = "import ipywidgets; ipywidgets.IntSlider()"
    write_notebook(path, slider, "open('saved.csv', 'w').close()", "6 * 7")

    assert execute(path) is None
    first = path.read_bytes()
    assert execute(path) is None
    assert path.read_bytes() == first
    assert list(path.parent.iterdir()) == [path]

    path.write_bytes(first.replace(b"6 * 7", b"6 * 8"))
    assert "1 failed, 2 passed" in nbval(path, tmp_path).stdout


def test_a_notebook_that_fails_is_left_as_it_was(tmp_path):
    path = tmp_path / "a.ipynb"
    write_notebook(path, "1 / 0")
    before = path.read_bytes()
    assert "ZeroDivisionError" in execute(path)
    assert path.read_bytes() == before
