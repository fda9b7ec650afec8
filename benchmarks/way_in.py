"""From a clone to a moving slider by `make lab`: `python -m benchmarks way_in [COMMIT ...]`.

Each run clones a commit (default: HEAD) and starts with empty download caches, so it needs git and
the network. Several commits take turns, so that a busy minute does not count against one of them.
"""

import os
import secrets
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
from playwright.sync_api import Browser, Page

from tests.browser import harness

ROOT = Path(__file__).parents[1]
RUNS = 3
PICTURE = """[...document.querySelector(".lab-live").querySelectorAll("img, svg")]
  .map((part) => part.outerHTML).join()"""


def move_a_slider(page: Page) -> None:
    """Press a key on the first lab's first slider, and wait until the picture answers."""
    page.locator(".lab-live :is(img, svg)").first.wait_for(state="attached")
    page.locator(".lab-live").first.evaluate("lab => lab.scrollIntoView()")
    before = page.evaluate(PICTURE)
    page.locator(".lab-live .noUi-handle").first.press("ArrowRight")
    page.wait_for_function(f"before => {PICTURE} != before", arg=before)


def megabytes_on_disk(*folders: Path) -> float:
    """A file that is linked into two of the folders counts once."""
    found = [path.lstat() for folder in folders for path in folder.rglob("*")]
    return sum({stat.st_ino: stat.st_blocks for stat in found}.values()) * 512 / 1e6


def way_in(browser: Browser, commit: str, scratch: Path) -> list[float]:
    """Seconds until JupyterLab listens and until a slider moves; MB of .venv, and with caches."""
    lab = harness.Lab(scratch / "course", harness.free_port(), secrets.token_hex(16))
    subprocess.run(["git", "clone", "--quiet", ROOT, lab.folder], check=True)
    subprocess.run(["git", "checkout", "--quiet", commit], cwd=lab.folder, check=True)
    caches = {f"{tool}_CACHE_DIR": str(scratch / "caches" / tool) for tool in ("PIP", "UV")}
    environment = harness.private_environment(scratch) | caches | {"JUPYTER_TOKEN": lab.token}
    environment.pop("MAKEFLAGS", None)  # or `make bench VENV=…` would reach the clone
    options = ["--no-browser", f"--port={lab.port}", *harness.TEST_OPTIONS]
    command = ["make", "lab", f"ARGS={' '.join(options)}"]
    where = {"cwd": lab.folder, "env": environment}

    start = time.perf_counter()
    with harness.serving(command, lab.port, scratch / "log", **where) as make:
        listening = time.perf_counter() - start
        servers = psutil.Process(make.pid).children()
        with harness.offline_page(browser) as page:
            page.goto(lab.url("00_start_here.ipynb"))
            harness.wait_until_idle(page)
            harness.run_all(page)
            move_a_slider(page)
            moving = time.perf_counter() - start
    psutil.wait_procs(servers, timeout=harness.TIMEOUT)
    venv = lab.folder / ".venv"
    return [listening, moving, megabytes_on_disk(venv), megabytes_on_disk(venv, scratch / "caches")]


def main() -> None:
    harness.TIMEOUT = 900  # an install on a slow network
    names = sys.argv[1:] or ["HEAD"]
    runs = {name: [] for name in names}
    with harness.chromium() as browser:
        for name in names * RUNS:
            commit = subprocess.check_output(["git", "rev-parse", name], cwd=ROOT, text=True)
            with tempfile.TemporaryDirectory() as scratch:
                runs[name].append(way_in(browser, commit.strip(), Path(scratch)))
            print(f"{name}: {runs[name][-1][1]:.0f} s", file=sys.stderr)
    print(f"The median of {RUNS} runs, with a load average of {os.getloadavg()[1]:.1f}.\n")
    print(
        "| Commit | JupyterLab listens (s) | A slider moves (s) | .venv (MB) | With caches (MB) |"
    )
    print("|---|---:|---:|---:|---:|")
    for name, rows in runs.items():
        medians = [f"{statistics.median(column):.0f}" for column in zip(*rows, strict=True)]
        print(f"| {name} | {' | '.join(medians)} |")


if __name__ == "__main__":
    main()
