import json
import sys
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest

from linreg_helpers import launcher, set_language
from tests.browser.harness import free_port, private_environment, serving, write_notebook


@pytest.fixture(autouse=True)
def back_to_english():
    yield
    set_language("en")


@pytest.fixture
def source(tmp_path, monkeypatch):
    """A stand-in for notebooks/, with two editions and some litter."""
    folder = tmp_path / "source"
    first = launcher.FIRST_LESSON
    for name in (first, "01.ipynb", f"zh/{first}", ".ipynb_checkpoints/a.ipynb", "saved.csv"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_notebook(folder / name, repr(name))
    monkeypatch.setattr(launcher, "NOTEBOOKS", folder)
    return folder


def test_copying_restores_what_is_missing_and_keeps_what_is_there(source, tmp_path, capsys):
    mine = tmp_path / "my work"
    (source / "02.ipynb").write_text("<<<<<<< a merge that went wrong")
    launcher.prepare_folder(mine)
    assert {path.name for path in mine.iterdir()} == {launcher.FIRST_LESSON, "01.ipynb", "zh"}
    assert "02.ipynb cannot be read, so it is not copied" in capsys.readouterr().out
    (mine / "01.ipynb").write_text("my answers")
    (mine / launcher.FIRST_LESSON).unlink()
    launcher.prepare_folder(mine)
    assert "added just now: 1." in capsys.readouterr().out
    assert (mine / "01.ipynb").read_text() == "my answers"
    assert launcher.prepare_folder(source) == []


@pytest.mark.parametrize(
    ("line", "folder", "options"),
    [
        ("", "my-course", ""),
        ("--port 9000", "my-course", "--port=9000"),
        ("here --port 9000 --copy-only", "here", "--port=9000"),
        ("--port 9000 here", "here", "--port=9000"),
        ("--port=9000 here", "here", "--port=9000"),
        ("--no-browser --language zh here", "here", "--no-browser"),
        ("--custom-css here", "here", "--custom-css"),
        ("-y --collaborative here --debug", "here", "-y --collaborative --debug"),
        ("--ServerApp.port_retries 0 here", "here", "--ServerApp.port_retries=0"),
        ("--notebook-dir=here", "here", ""),
        ("--notebook-dir here here", "here", ""),
        ("--ServerApp.root_dir here", "here", ""),
        ("--NotebookApp.notebook_dir=here", "here", ""),
    ],
)
def test_the_folder_is_told_from_jupyterlabs_options(source, line, folder, options):
    ours, theirs = launcher.parse(line.split())
    assert (ours.folder, theirs) == (Path(folder).resolve(), options.split())


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("my work", "put it in quotes"),
        ("--language xx", "zh"),
        ("here --notebook-dir=there", "Give only one"),
        ("--updte here", "Did you mean --update?"),
        ("--port --no-browser", "--port needs a value"),
    ],
)
def test_a_bad_command_line_is_explained(source, capsys, line, advice):
    with pytest.raises(SystemExit):
        launcher.parse(line.split())
    assert advice in capsys.readouterr().err


def test_a_folder_that_cannot_be_made_is_explained(source, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["linreg-course", str(source / "saved.csv"), "--copy-only"])
    with pytest.raises(SystemExit, match="Choose another folder"):
        launcher.main()


def arguments(line):
    return launcher.lab_arguments(*launcher.parse(line.split()))


@pytest.mark.parametrize(
    ("line", "ours"),
    [
        ("--ip localhost", "--ServerApp.ip=127.0.0.1"),
        ("--ServerApp.default_url=/lab", "--LabApp.default_url=/lab/tree/00_start_here.ipynb"),
        ("--ServerApp.open_browser=True", "--no-browser"),
        ("--browser firefox", "--no-browser"),
    ],
)
def test_the_users_option_replaces_ours(monkeypatch, line, ours):
    monkeypatch.setattr(sys, "platform", "linux")
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"):
        monkeypatch.delenv(name, raising=False)
    assert ours in arguments("") and ours not in arguments(line)
    assert arguments(f"{line} --allow-root").count("--allow-root") == 1


def test_the_first_lesson_is_opened_wherever_it_is():
    assert "--LabApp.default_url=/lab/tree/zh/00_start_here.ipynb" in arguments("--language zh")
    found = arguments("课#1 --notebook-dir .")
    assert "--LabApp.default_url=/lab/tree/%E8%AF%BE%231/00_start_here.ipynb" in found
    assert f"--ServerApp.root_dir={Path.cwd()}" in found


def test_jupyterlab_starts_at_lesson_00_with_a_token_and_our_kernel(tmp_path):
    stranger = tmp_path / "other/kernels/python3/kernel.json"
    stranger.parent.mkdir(parents=True)
    stranger.write_text(json.dumps({"argv": ["no-such-python"], "display_name": "Another"}))
    environment = private_environment(tmp_path) | {"JUPYTER_PATH": str(tmp_path / "other")}
    port, log = free_port(), tmp_path / "log"
    command = [sys.executable, "-m", "linreg_helpers.launcher", "--no-browser", "--port", str(port)]
    command += ["--custom-css", "--notebook-dir=mine"]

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
        news = json.load(
            get(f"lab/api/settings/@jupyterlab/apputils-extension:notification{token}")
        )
        assert news["schema"]["properties"]["fetchNews"]["default"] == "false"  # so no pop-up asks
        kernel = json.load(get(f"api/kernelspecs/python3{token}"))
        assert "ipykernel_launcher" in kernel["spec"]["argv"]
    assert (tmp_path / "mine/00_start_here.ipynb").is_file()
