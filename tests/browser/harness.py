"""Real JupyterLab in Chromium, for the browser tests and the benchmarks.

Example:
    with jupyterlab(folder) as lab, chromium() as browser:
        with open_notebook(browser, lab, "06_gradient_descent.ipynb") as page:
            run_all(page)
"""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlparse

import nbformat
from playwright.sync_api import Browser, Page, ViewportSize, sync_playwright

TIMEOUT = 120  # seconds; generous, because it only matters when something is broken
NOTEBOOK = "window.jupyterapp?.shell.currentWidget"
KERNEL = f"{NOTEBOOK}?.sessionContext?.session?.kernel"
TEST_OPTIONS = [
    "--LabApp.expose_app_in_browser=True",
    # The server would otherwise look on the internet for extensions, news and updates.
    "--LabApp.extension_manager=readonly",
    "--LabApp.news_url=",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
]


@dataclass(frozen=True)
class Lab:
    """A running JupyterLab and the folder that it serves."""

    folder: Path
    port: int
    token: str

    def url(self, notebook: str) -> str:
        """A fresh workspace each time, so that no earlier tab is restored."""
        path = f"lab/workspaces/w{secrets.token_hex(4)}/tree/{quote(notebook)}"
        return f"http://127.0.0.1:{self.port}/{path}?token={self.token}"


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def private_environment(home: Path) -> dict[str, str]:
    """Environment variables that keep Jupyter away from the user's own settings and kernels."""
    inherited = {key: value for key, value in os.environ.items() if not key.startswith("JUPYTER")}
    folders = {f"JUPYTER_{kind}_DIR": str(home / kind) for kind in ("CONFIG", "DATA", "RUNTIME")}
    return inherited | folders | {"IPYTHONDIR": str(home / "ipython")}


@contextmanager
def serving(command: list[str], port: int, log: Path, **options: Any) -> Iterator[subprocess.Popen]:
    """Start a server, wait until it listens on `port`, and stop it afterwards."""
    with log.open("w") as output:
        process = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, **options
        )
    try:
        deadline = time.monotonic() + TIMEOUT
        while True:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"The server did not start:\n{log.read_text()}")
            time.sleep(0.1)
        yield process
    finally:
        process.terminate()
        process.wait(TIMEOUT)


@contextmanager
def jupyterlab(folder: Path) -> Iterator[Lab]:
    """Serve `folder` on loopback. JupyterLab saves into it, so give it a scratch copy."""
    lab = Lab(Path(folder), free_port(), secrets.token_hex(16))
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"),
        *("--ip=127.0.0.1", f"--port={lab.port}", "--ServerApp.port_retries=0"),
        f"--ServerApp.root_dir={folder}",
        *TEST_OPTIONS,
    ]
    with tempfile.TemporaryDirectory() as home:
        environment = private_environment(Path(home)) | {"JUPYTER_TOKEN": lab.token}
        with serving(command, lab.port, Path(home) / "log", env=environment):
            yield lab


@contextmanager
def chromium() -> Iterator[Browser]:
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        raise RuntimeError("Chromium is not on PATH. On Debian: apt-get install chromium")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=quiet)
        with closing(browser):
            yield browser


@contextmanager
def offline_page(
    browser: Browser, width: int = 1280, height: int = 720, density: float = 1
) -> Iterator[Page]:
    """A page with its own cookies that reaches nothing but this machine."""
    size = ViewportSize(width=width, height=height)
    with closing(browser.new_context(viewport=size, device_scale_factor=density)) as context:
        context.set_default_timeout(TIMEOUT * 1000)
        context.route(
            lambda url: url.startswith("http") and urlparse(url).hostname != "127.0.0.1",
            lambda route: route.abort(),
        )
        yield context.new_page()


@contextmanager
def open_notebook(browser: Browser, lab: Lab, notebook: str, **screen: Any) -> Iterator[Page]:
    """Open a notebook with an idle kernel, and shut that kernel down afterwards.

    `screen` takes `width`, `height` and `density`, as in `offline_page`.
    """
    with offline_page(browser, **screen) as page:
        page.goto(lab.url(notebook))
        wait_until_idle(page)
        yield page
        page.evaluate(f"async () => {{ await {NOTEBOOK}?.sessionContext?.shutdown() }}")


def command(page: Page, name: str, **arguments: Any) -> None:
    """Run a JupyterLab command, such as "docmanager:save", and wait until it has finished."""
    page.evaluate(
        "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }",
        [name, arguments],
    )


def wait_until_idle(page: Page) -> None:
    page.wait_for_function(f"{KERNEL}?.status === 'idle'", polling=50)
    page.locator("#jupyterlab-splash").wait_for(state="detached")


def run_all(page: Page) -> None:
    command(page, "notebook:run-all-cells")
    wait_until_idle(page)


def write_notebook(path: Path, *cells: str | nbformat.NotebookNode) -> None:
    """Write a scratch notebook. A string stands for a code cell."""
    nodes = [nbformat.v4.new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    nbformat.write(nbformat.v4.new_notebook(cells=nodes, metadata={"kernelspec": kernel}), path)
