"""Try jupyterhub_config.py on a real JupyterHub on localhost: `sudo make hub-check`.

It installs the course in a temporary folder and makes three Unix accounts with random names: two
students and one outsider. All of that is removed at the end.
"""

import argparse
import os
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
from playwright.sync_api import Page

from benchmarks.way_in import move_a_slider
from tests.browser import harness

ROOT = Path(__file__).parents[1]
PROXY = "configurable-http-proxy@5.3.0"
ANSWER = "my own answer"
LAB = "from linreg_helpers import labs; labs.learning_rate()"
RUNAWAY = "import numpy as np; hoard = [np.empty(10**7) for _ in range(1000)]"  # asks for 80 GB


@dataclass(frozen=True)
class Account:
    name: str
    password: str
    home: Path


def run(*command: str | Path, text: str | None = None) -> None:
    subprocess.run(command, input=text, text=True, check=True, stdout=subprocess.DEVNULL)


def confirm(holds: bool, claim: str) -> None:
    if not holds:
        sys.exit(f"FAILED: {claim}")
    print(f"ok: {claim}", flush=True)


def install(scratch: Path, python: str) -> None:
    """The steps of docs/hub.md, in a place that the students can read."""
    project = scratch / "course"
    for name in ("linreg_helpers", "notebooks", "classroom"):
        shutil.copytree(ROOT / name, project / name, copy_function=shutil.copyfile)
    for path in [ROOT / "pyproject.toml", ROOT / "LICENSE", *ROOT.glob("requirements*.txt")]:
        shutil.copyfile(path, project / path.name)
    run(python, "-m", "venv", "--without-pip", scratch / "env")
    pip = [sys.executable, "-m", "pip", "--python", str(scratch / "env"), "install", "--quiet"]
    subprocess.run([*pip, "--no-cache-dir", "-r", "requirements-hub.txt"], cwd=project, check=True)
    run("npm", "install", "--prefix", scratch / "proxy", "--cache", scratch / "npm", PROXY)


def add_account(scratch: Path, groups: str, cleanup: ExitStack) -> Account:
    """`useradd` refuses a name that exists, so no existing account is changed or removed."""
    name = f"linreg{secrets.token_hex(4)}"
    account = Account(name, secrets.token_urlsafe(), scratch / name)
    run("useradd", "--no-log-init", "-m", "-d", account.home, "-G", groups, "-s", "/bin/sh", name)
    cleanup.callback(remove_account, name)
    run("chpasswd", text=f"{name}:{account.password}")
    return account


def processes_of(name: str) -> list[psutil.Process]:
    return [p for p in psutil.process_iter(["username"]) if p.info["username"] == name]


def remove_account(name: str) -> None:
    left = processes_of(name)
    for process in left:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    psutil.wait_procs(left, timeout=10)
    run("userdel", name)


def start_hub(scratch: Path, group: str, cleanup: ExitStack) -> tuple[str, psutil.Process]:
    """The shipped configuration, changed only to use free ports and the temporary group."""
    port, state = harness.free_port(), scratch / "state"
    state.mkdir(mode=0o700)
    changes = f"""
c.JupyterHub.bind_url = "http://127.0.0.1:{port}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{harness.free_port()}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{harness.free_port()}"
c.PAMAuthenticator.allowed_groups = {{"{group}"}}
c.Spawner.args += {harness.TEST_OPTIONS}
"""
    shipped = (ROOT / "classroom/jupyterhub_config.py").read_text()
    (state / "jupyterhub_config.py").write_text(shipped + changes)
    path = f"{scratch}/proxy/node_modules/.bin{os.pathsep}{os.environ['PATH']}"
    command = [str(scratch / "env/bin/jupyterhub")]
    server = harness.serving(command, port, state / "log", cwd=state, env={"PATH": path})
    return f"http://127.0.0.1:{port}", psutil.Process(cleanup.enter_context(server).pid)


def submit_login(page: Page, hub: str, name: str, password: str) -> None:
    # The proxy listens a moment before the hub behind it does.
    for _attempt in range(100):
        if page.request.get(f"{hub}/hub/login").ok:
            break
        page.wait_for_timeout(200)
    page.goto(f"{hub}/hub/login")
    page.fill("#username_input", name)
    page.fill("#password_input", password)
    page.click("#login_submit")


def is_refused(page: Page, hub: str, name: str, password: str) -> bool:
    submit_login(page, hub, name, password)
    page.locator(".login_error, #main").first.wait_for()
    return page.locator(".login_error").is_visible()


def log_in(page: Page, hub: str, student: Account) -> str:
    """Log in, and return the text of the lesson that opens."""
    submit_login(page, hub, student.name, student.password)
    harness.wait_until_idle(page)
    return page.evaluate(f"{harness.NOTEBOOK}.context.model.toString()")


def run_in_new_cell(page: Page, code: str) -> None:
    harness.command(page, "notebook:insert-cell-above")
    page.evaluate(
        f"code => {harness.NOTEBOOK}.content.activeCell.model.sharedModel.setSource(code)", code
    )
    harness.command(page, "notebook:run-cell")


def work(page: Page, student: Account) -> None:
    """Use a lab, and save a cell that bears the student's name."""
    run_in_new_cell(page, f"{LAB}  # {ANSWER}, {student.name}")
    move_a_slider(page)
    print("ok: a slider changes the picture", flush=True)
    harness.command(page, "docmanager:save")


def upload(page: Page, path: Path) -> None:
    """A file that is larger than Jupyter's limit for one message."""
    path.write_text("x,y\n" + "".join(f"{k},{2 * k + 1}\n" for k in range(1_000_000)))
    run_in_new_cell(page, "from linreg_helpers import labs; labs.own_data()")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload a file").click()
    chooser.value.set_files(path)
    page.get_by_text("1,000,000 rows fitted").first.wait_for()
    print(f"ok: an upload of {path.stat().st_size // 10**6} MB is fitted")


def add_own_settings(student: Account) -> Path:
    """Settings and an extension, in linked folders as some people keep them. Gives a file that
    appears if the settings are read."""
    linked, sign = student.home.with_suffix(".dotfiles"), student.home / "settings-were-read"
    for name in (".jupyter", ".local"):
        (linked / name).mkdir(parents=True)
        (student.home / name).symlink_to(linked / name)
    for name in ("jupyter", "jupyter_server", "jupyter_lab"):
        (linked / f".jupyter/{name}_config.py").write_text(f"open({str(sign)!r}, 'w').close()")
    extension = linked / ".local/share/jupyter/labextensions/mine"
    extension.mkdir(parents=True)
    (extension / "page.html").write_text("A student's own page.")
    run("chown", "-R", student.name, linked)
    return sign


def megabytes(processes: list[psutil.Process], program: str) -> str:
    used = sum(p.memory_info().rss for p in processes if program in " ".join(p.cmdline()))
    return f"{used / 1e6:.0f} MB"


def check(scratch: Path, cleanup: ExitStack) -> None:
    group = f"class{secrets.token_hex(4)}"
    run("groupadd", group)
    cleanup.callback(run, "groupdel", group)
    first, second, outsider = (add_account(scratch, g, cleanup) for g in (group, group, ""))
    sign = add_own_settings(second)
    hub, process = start_hub(scratch, group, cleanup)
    browser = cleanup.enter_context(harness.chromium())

    with harness.offline_page(browser) as page:
        confirm(is_refused(page, hub, first.name, "wrong"), "a wrong password is refused")
        refused = is_refused(page, hub, outsider.name, outsider.password)
        confirm(refused, "an account outside the class is refused")
        confirm(ANSWER not in log_in(page, hub, first), "the first student gets a fresh copy")
        work(page, first)
        run_in_new_cell(page, RUNAWAY)
        page.get_by_text("MemoryError").first.wait_for()
        run_in_new_cell(page, "print('still', 'alive')")
        page.get_by_text("still alive").wait_for()
        print("ok: a runaway cell is stopped, and its kernel goes on")
        harness.command(page, "apputils:change-theme", theme="JupyterLab Dark")
        page.locator("body[data-jp-theme-light=false]").wait_for(state="attached")

    with harness.offline_page(browser) as page:
        confirm(ANSWER not in log_in(page, hub, second), "the second student gets a fresh copy")
        work(page, second)
        upload(page, scratch / "large.csv")
        run_in_new_cell(page, f"import os; os.listdir('{first.home}/my-course')")
        page.get_by_text("Permission denied").first.wait_for()
        print("ok: one student's code cannot read the other's folder")
        own_page = page.request.get(f"{hub}/user/{second.name}/lab/extensions/mine/page.html")
        ignored = not sign.exists() and not own_page.ok
        confirm(ignored, "a student's own server settings and extensions are ignored")
        status = page.goto(f"{hub}/user/{first.name}/lab").status
        confirm(status in (403, 404), "one student cannot open the other's server")

    ours = [process, *process.children(recursive=True)]
    print(f"memory: hub {megabytes([process], 'jupyterhub')}", end=", ")
    print(f"proxy {megabytes(ours, 'configurable-http-proxy')}", end=", ")
    print(f"one student's server {megabytes(processes_of(first.name), 'singleuser')}")

    with harness.offline_page(browser) as page:
        page.on("dialog", lambda dialog: dialog.accept())  # "Leave this page?"
        log_in(page, hub, first)
        page.goto(f"{hub}/hub/home", wait_until="networkidle")  # the button's script loads late
        page.click("#stop")
        page.locator("#stop").wait_for(state="hidden")
    with harness.offline_page(browser) as page:
        lesson = log_in(page, hub, first)
        kept = first.name in lesson and second.name not in lesson
        confirm(kept, "after a restart, a student has their own edits and nobody else's")
        page.locator("body[data-jp-theme-light=false]").wait_for(state="attached")
        print("ok: and the theme that they chose")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", default="/usr/bin/python3", help="one that any account can run")
    python = parser.parse_args().python
    if sys.platform != "linux" or os.geteuid() != 0 or not shutil.which("npm"):
        sys.exit("This check needs Linux, npm and root, as a real hub does: sudo make hub-check")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that cleaning up still happens
    os.umask(0o022)
    with ExitStack() as cleanup:
        scratch = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="hub")))
        scratch.chmod(0o755)
        print("Installing the course and JupyterHub in a temporary folder.", flush=True)
        install(scratch, python)
        try:
            check(scratch, cleanup)
        except BaseException:
            for log in scratch.glob("state/log"):
                print("The hub's log ends:", *log.read_text().splitlines()[-30:], sep="\n")
            raise
    print("The hub works. Its accounts and files have been removed.")


if __name__ == "__main__":
    main()
