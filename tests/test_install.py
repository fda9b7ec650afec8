"""The course, installed away from the checkout. Dependencies are borrowed, so no network."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from pathlib import Path

import pytest

from tools import install
from tools.execute import NOTEBOOKS, lessons

ROOT = Path(__file__).parents[1]


def run(*command, **where):
    result = subprocess.run(command, capture_output=True, text=True, errors="replace", **where)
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


OFFLINE = ["--no-index", "--no-deps", "--no-build-isolation", "--ignore-installed"]


def borrowing_environment(home):
    venv.create(home)
    paths = sysconfig.get_paths("venv", vars={"base": home, "platbase": home})
    site, scripts = Path(paths["purelib"]), Path(paths["scripts"])
    (site / "_borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return site, scripts


@pytest.mark.parametrize("package", [wheel, git_url])
def test_an_installed_course_is_complete_and_runs(package, project, tmp_path):
    home = tmp_path / "environment"
    site, scripts = borrowing_environment(home)
    run(scripts / "python", "-m", "pip", "install", *OFFLINE, package(project), cwd=tmp_path)

    installed = site / "linreg_helpers"
    expected = {path.relative_to(NOTEBOOKS) for path in lessons()}
    assert files(installed) >= files(project / "linreg_helpers")
    assert not (installed / "notebooks/.ipynb_checkpoints").exists()
    slides = home / "share/jupyter/labextensions/linreg-slides"
    assert files(slides) == files(ROOT / "classroom/slides")

    [licences] = site.glob("linreg_course-*.dist-info/licenses")
    assert {path.name for path in files(licences)} == {"LICENSE", "OFL.txt", "README.md"}

    run(scripts / "linreg-course", "mine", "--copy-only", cwd=tmp_path)
    assert files(tmp_path / "mine") == expected
    where = "import linreg_helpers; print(linreg_helpers.__file__)"
    assert Path(run(scripts / "python", "-c", where, cwd=tmp_path).strip()).parent == installed
    if package is wheel:  # both routes install the same files, so one lesson run covers them
        lesson = ["--nbval", "--nbval-current-env", "00_start_here.ipynb"]
        run(scripts / "python", "-m", "pytest", *lesson, cwd=tmp_path / "mine")


@pytest.mark.skipif(not Path("/usr/share/i18n").is_dir(), reason="needs Linux's locale sources")
def test_an_editable_install_in_a_chinese_folder_works_under_gbk(project, tmp_path):
    """As on Chinese Windows, where Python 3.11 reads .pth files as GBK."""
    run("localedef", "-f", "GBK", "-i", "C", tmp_path / "C.GBK")
    gbk = os.environ | {"LOCPATH": str(tmp_path), "LC_ALL": "C.GBK", "PYTHONUTF8": "0"}
    project = project.rename(tmp_path / os.fsdecode("张三的课程".encode("gbk")))
    _site, scripts = borrowing_environment(tmp_path / "environment")
    run(scripts / "python", "-m", "pip", "install", *OFFLINE, "-e", ".", cwd=project, env=gbk)
    where = "import linreg_helpers; print(ascii(linreg_helpers.__file__))"
    assert ascii("张三的课程")[1:-1] in run(scripts / "python", "-c", where, cwd=tmp_path, env=gbk)
    run(scripts / "linreg-course", project / "mine", "--copy-only", "--language=zh", env=gbk)


@pytest.fixture
def made(monkeypatch):
    """The environments made and the pins installed, with pip and the network left out."""
    done = []

    def make(*command):
        done.append("environment")
        venv.create(command[-1], clear=True, symlinks=os.name != "nt")
        return True

    monkeypatch.setattr(install, "succeeds", make)
    monkeypatch.setattr(install, "install", lambda _venv, pins: done.append(pins))
    return done


def test_an_environment_is_renewed_only_when_something_has_changed(made, tmp_path, monkeypatch):
    def steps(folder):
        made.clear()
        install.main(str(tmp_path / folder))
        return made

    afresh = ["environment", "requirements.txt"]
    assert steps("a") == afresh
    assert steps("a") == []
    monkeypatch.setattr(install, "fingerprint", lambda: "new pins")
    assert steps("a") == ["requirements.txt"]
    (tmp_path / "a").rename(tmp_path / "moved")
    assert steps("moved") == afresh
    monkeypatch.setattr(install, "WHICH_PYTHON", "print('another Python')")
    assert steps("moved") == afresh


def test_a_folder_that_we_did_not_make_is_never_cleared(made, tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    with pytest.raises(SystemExit, match="did not make it"):
        install.main(str(tmp_path))
    venv.create(tmp_path)
    install.main(str(tmp_path))
    assert made == ["requirements.txt"] and (tmp_path / "thesis.txt").exists()


@pytest.mark.parametrize("version", [(3, 10), (3, 16)])
def test_a_python_with_no_wheels_is_refused_first(made, tmp_path, monkeypatch, version):
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="3.11 to 3.15, and this"):
        patch.setattr(sys, "version_info", version)
        install.main(str(tmp_path))
    assert not made


def test_pips_mirror_is_handed_on():
    extra = "global.extra-index-url='file:///extra'\n"
    assert install.mirror(extra) == ""
    assert install.mirror(f"{extra}global.index-url='file:///a=b'\r\n") == "file:///a=b"
    assert install.mirror(":env:.index-url='file:///e'\nglobal.index-url='x'") == "file:///e"


def test_every_dependency_is_pinned():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    pins = (ROOT / "requirements.txt").read_text()
    homework = (ROOT / "requirements-homework.txt").read_text()
    for needed, text in [
        (project["dependencies"], pins),
        (
            project["optional-dependencies"]["dev"],
            pins + homework + (ROOT / "requirements-dev.txt").read_text(),
        ),
        (project["optional-dependencies"]["homework"], homework),
    ]:
        names = {re.match(r"[\w-]+", requirement)[0] for requirement in needed}
        assert names <= set(re.findall(r"^([\w-]+)==", text, flags=re.M))


@pytest.mark.parametrize(
    "page", [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")], ids=lambda p: p.name
)
def test_links_in_the_docs_resolve(page):
    for link in re.findall(r'(?:\]\(|src=")([^)"#]+)', page.read_text("utf-8")):
        assert (page.parent / link).is_file(), link
