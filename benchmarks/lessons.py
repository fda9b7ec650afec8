"""What a learner waits for and what a hub pays for: imports, Run All, and memory per kernel."""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
from playwright.sync_api import Browser, Page

from tests.browser import harness
from tools.execute import NOTEBOOKS

IMPORTS = [
    "import linreg_helpers",
    "from linreg_helpers import least_squares",
    "from linreg_helpers import check_step",
    "from linreg_helpers import labs",
    "from sklearn.linear_model import LinearRegression",
    "import statsmodels.api",
]
KERNEL_PID = f"""async () => {{
  const request = {{code: "", user_expressions: {{pid: "__import__('os').getpid()"}}}};
  const reply = await {harness.KERNEL}.requestExecute(request).done;
  return Number(reply.content.user_expressions.pid.data["text/plain"]);
}}"""
# Ten steps up, ten steps down, and so on, waiting for each picture.
MOVES = """async (count) => {
  const handle = document.querySelector(".noUi-handle");
  const picture = document.querySelectorAll(".lab-marks")[1];
  for (let move = 0; move < count; move++) {
    const before = picture.innerHTML, deadline = Date.now() + 30000;
    const key = move % 20 < 10 ? "ArrowRight" : "ArrowLeft";
    for (const type of ["keydown", "keyup"])
      handle.dispatchEvent(new KeyboardEvent(type, {key, bubbles: true, cancelable: true}));
    while (picture.innerHTML === before) {
      if (Date.now() > deadline) throw new Error("The picture did not change.");
      await new Promise(requestAnimationFrame);
    }
  }
}"""


def import_seconds(statement: str) -> float:
    code = f"from time import perf_counter as now; t = now(); {statement}; print(now() - t)"
    return statistics.median(
        float(subprocess.check_output([sys.executable, "-c", code])) for _run in range(3)
    )


def megabytes(page: Page) -> str:
    """The kernel's resident memory."""
    return f"{psutil.Process(page.evaluate(KERNEL_PID)).memory_info().rss / 1e6:.0f}"


def run_all_table(browser: Browser, lab: harness.Lab) -> None:
    print("\n| Notebook | Run All in JupyterLab (s) | Kernel afterwards (MB) |\n|---|---:|---:|")
    harness.write_notebook(lab.folder / "baseline.ipynb", "import pandas, matplotlib.pyplot, sympy")
    for path in sorted(lab.folder.glob("*.ipynb")):
        with harness.open_notebook(browser, lab, path.name) as page:
            start = time.perf_counter()
            harness.run_all(page)
            seconds = time.perf_counter() - start
            if page.locator(".jp-RenderedText[data-mime-type$='stderr']").count():
                raise RuntimeError(f"{path.name} did not run cleanly, so its time means nothing.")
            name = path.stem.replace("baseline", "Only importing pandas, pyplot and SymPy")
            print(f"| {name} | {seconds:.1f} | {megabytes(page)} |", flush=True)


def flatness_table(browser: Browser, lab: harness.Lab) -> None:
    print("\n| Learning-rate lab, after | Kernel (MB) |\n|---|---:|")
    cell = "from linreg_helpers import labs; labs.learning_rate()"
    harness.write_notebook(lab.folder / "lab.ipynb", cell)
    with harness.open_notebook(browser, lab, "lab.ipynb") as page:
        harness.run_all(page)
        page.locator(".lab-picture").wait_for()
        print(f"| its first run | {megabytes(page)} |")
        for total, more in [(100, 100), (500, 400), (1000, 500)]:
            page.evaluate(MOVES, more)
            print(f"| {total:,} slider moves | {megabytes(page)} |", flush=True)
        for reruns in range(1, 21):
            harness.run_all(page)
            if reruns in (5, 10, 20):
                print(f"| then {reruns} re-runs of its cell | {megabytes(page)} |", flush=True)


def main() -> None:
    print("| Import, in a fresh Python | Seconds (median of 3) |\n|---|---:|")
    for statement in IMPORTS:
        print(f"| `{statement}` | {import_seconds(statement):.2f} |", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        for lesson in NOTEBOOKS.glob("*.ipynb"):
            shutil.copy(lesson, folder)
        with harness.jupyterlab(Path(folder)) as lab, harness.chromium() as browser:
            run_all_table(browser, lab)
            flatness_table(browser, lab)


if __name__ == "__main__":
    main()
