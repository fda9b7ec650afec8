"""The course, installed away from the checkout. Dependencies are borrowed, so no network."""

import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from pathlib import Path

import pytest

from tools.execute import NOTEBOOKS, lessons

ROOT = Path(__file__).parents[1]


def run(*command, cwd):
    result = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def files(folder):
    found = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc")
    return {path.relative_to(folder) for path in found}


@pytest.fixture
def project(tmp_path):
    """A copy of the project as it is now, with the litter that working in it leaves."""
    copy = tmp_path / "project"
    for name in ("linreg_helpers", "notebooks", "classroom"):
        shutil.copytree(ROOT / name, copy / name)
    for name in ("pyproject.toml", "LICENSE"):
        shutil.copy(ROOT / name, copy)
    (copy / "notebooks/.ipynb_checkpoints").mkdir(exist_ok=True)
    (copy / "notebooks/.ipynb_checkpoints/old.ipynb").write_text("{}")
    return copy


def wheel(project):
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", cwd=project)
    return str(next(project.glob("dist/*.whl")))


def git_url(project):
    run("git", "init", cwd=project)
    run("git", "add", ".", cwd=project)
    settings = ["-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    run("git", *settings, "commit", "-m", "Test", cwd=project)
    return f"git+{project.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_an_installed_course_is_complete_and_runs(package, project, tmp_path):
    home = tmp_path / "environment"
    venv.create(home)
    paths = sysconfig.get_paths("venv", vars={"base": home, "platbase": home})
    site, scripts = Path(paths["purelib"]), Path(paths["scripts"])
    (site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--ignore-installed"]
    run(scripts / "python", "-m", "pip", "install", *offline, package(project), cwd=tmp_path)

    installed = site / "linreg_helpers"
    expected = {path.relative_to(NOTEBOOKS) for path in lessons()}
    assert files(installed) >= files(project / "linreg_helpers")
    assert not (installed / "notebooks/.ipynb_checkpoints").exists()
    slides = home / "share/jupyter/labextensions/linreg-slides"
    assert files(slides) == files(ROOT / "classroom/slides")

    run(scripts / "linreg-course", "mine", "--copy-only", cwd=tmp_path)
    assert files(tmp_path / "mine") == expected
    where = "import linreg_helpers; print(linreg_helpers.__file__)"
    assert Path(run(scripts / "python", "-c", where, cwd=tmp_path).strip()).parent == installed
    if package is wheel:  # both routes install the same files, so one lesson run covers them
        lesson = ["--nbval", "--nbval-current-env", "00_start_here.ipynb"]
        run(scripts / "python", "-m", "pytest", *lesson, cwd=tmp_path / "mine")


def test_every_dependency_is_pinned():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    pins = (ROOT / "requirements.txt").read_text()
    for needed, text in [
        (project["dependencies"], pins),
        (
            project["optional-dependencies"]["dev"],
            pins + (ROOT / "requirements-dev.txt").read_text(),
        ),
    ]:
        names = {re.match(r"[\w-]+", requirement)[0] for requirement in needed}
        assert names <= set(re.findall(r"^([\w-]+)==", text, flags=re.M))


@pytest.mark.parametrize(
    "page", [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")], ids=lambda p: p.name
)
def test_links_in_the_docs_resolve(page):
    for link in re.findall(r'(?:\]\(|src=")([^)"#]+)', page.read_text("utf-8")):
        assert (page.parent / link).is_file(), link
