import json
import sys
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest

from linreg_helpers import launcher
from tests.browser.harness import free_port, private_environment, serving


@pytest.fixture
def source(tmp_path, monkeypatch):
    """A stand-in for notebooks/, with two editions and some litter."""
    folder = tmp_path / "source"
    first = launcher.FIRST_LESSON
    for name in (first, "01.ipynb", f"zh/{first}", ".ipynb_checkpoints/a.ipynb", "saved.csv"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(name)
    monkeypatch.setattr(launcher, "NOTEBOOKS", folder)
    return folder


def test_copying_restores_what_is_missing_and_keeps_what_is_there(source, tmp_path):
    mine = tmp_path / "my work"
    assert launcher.copy_lessons(source, mine) == 3
    assert {path.name for path in mine.iterdir()} == {launcher.FIRST_LESSON, "01.ipynb", "zh"}
    (mine / "01.ipynb").write_text("my answers")
    (mine / launcher.FIRST_LESSON).unlink()
    assert launcher.copy_lessons(source, mine) == 1
    assert (mine / "01.ipynb").read_text() == "my answers"
    assert launcher.copy_lessons(source, source) == 0


@pytest.mark.parametrize(
    ("line", "folder", "options"),
    [
        ("", "my-course", ""),
        ("--port 9000", "my-course", "--port 9000"),
        ("here --port 9000 --copy-only", "here", "--port 9000"),
        ("--port 9000 here", "here", "--port 9000"),
        ("--port=9000 here", "here", "--port=9000"),
        ("--no-browser --language zh here", "here", "--no-browser"),
    ],
)
def test_the_folder_is_told_from_jupyterlabs_options(source, line, folder, options):
    ours, theirs = launcher.parse(line.split())
    assert (ours.folder, theirs) == (Path(folder).resolve(), options.split())


@pytest.mark.parametrize(
    ("line", "advice"), [("my work", "put it in quotes"), ("--language xx", "zh")]
)
def test_a_bad_command_line_is_explained(source, capsys, line, advice):
    with pytest.raises(SystemExit):
        launcher.parse(line.split())
    assert advice in capsys.readouterr().err


def test_a_folder_that_cannot_be_made_is_explained(source, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["linreg-course", str(source / "saved.csv"), "--copy-only"])
    with pytest.raises(SystemExit, match="Choose another folder"):
        launcher.main()


def test_the_users_option_replaces_ours():
    assert "--ServerApp.ip=127.0.0.1" in launcher.lab_arguments(Path(), "en", [])
    arguments = launcher.lab_arguments(Path(), "en", ["--ip", "localhost", "--allow-root"])
    assert not any("127.0.0.1" in argument for argument in arguments)
    assert arguments.count("--allow-root") == 1


def test_another_language_opens_its_own_first_lesson():
    expected = "--LabApp.default_url=/lab/tree/zh/00_start_here.ipynb"
    assert expected in launcher.lab_arguments(Path(), "zh", [])


def test_jupyterlab_starts_at_lesson_00_with_a_token_and_our_kernel(tmp_path):
    stranger = tmp_path / "other/kernels/python3/kernel.json"
    stranger.parent.mkdir(parents=True)
    stranger.write_text(json.dumps({"argv": ["no-such-python"], "display_name": "Another"}))
    environment = private_environment(tmp_path) | {"JUPYTER_PATH": str(tmp_path / "other")}
    port, log = free_port(), tmp_path / "log"
    command = [sys.executable, "-m", "linreg_helpers.launcher", "--no-browser", "--port", str(port)]

    def get(path):
        return build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}/{path}")

    with serving(command, port, log, env=environment, cwd=tmp_path):
        with pytest.raises(HTTPError, match="403"):
            get("api/contents")
        (details,) = (tmp_path / "RUNTIME").glob("jpserver-*.json")
        server = json.loads(details.read_text())
        token = f"?token={server['token']}"
        assert server["hostname"] == "127.0.0.1"
        assert "/lab/tree/00_start_here.ipynb" in get(token).url
        assert get(f"api/contents/00_start_here.ipynb{token}").status == 200
        kernel = json.load(get(f"api/kernelspecs/python3{token}"))
        assert "ipykernel_launcher" in kernel["spec"]["argv"]
    assert (tmp_path / "my-course/00_start_here.ipynb").is_file()
