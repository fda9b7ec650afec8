"""Each lab in JupyterLab: key press to picture, frames a second in a drag, and the cost of a move.

Every figure is taken in turn with the floor, on one high-density page.

    python -m benchmarks.labs [LAB ...]
"""

import json
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from playwright.sync_api import Page

from linreg_helpers.drawing.running import Running
from linreg_helpers.lessons import every_lab
from tests.browser import harness

MOVES = 60
SCREEN = {"width": 1400, "height": 2200, "density": 2}
PICTURE = ".lab-marks, .echo, .bqplot svg, img"

# A move ends at the first animation frame after the picture's last change, once it has loaded.
TIME_ONE_MOVE = """async ([cell, index, key, selector]) => {
  const area = document.querySelectorAll(".jp-Cell-outputArea")[cell];
  const pause = (ms) => new Promise(done => setTimeout(done, ms));
  await pause(60 + 17 * Math.random());
  let end = 0;
  const watcher = new MutationObserver(async (changes) => {
    const inPicture = (node) => node.closest?.(selector) || node.querySelector?.("img");
    if (!changes.some(c => inPicture(c.target) && (c.addedNodes.length || c.attributeName))) return;
    const loading = [...area.querySelectorAll("img")].filter(image => !image.complete);
    await Promise.allSettled(loading.map(image => image.decode()));
    requestAnimationFrame(() => { end = performance.now() });
  });
  const attributeFilter = ["d", "src", "transform"];
  watcher.observe(area, {subtree: true, childList: true, attributeFilter});
  const start = performance.now();
  area.querySelectorAll(".noUi-handle")[index].dispatchEvent(
    new KeyboardEvent("keydown", {key, bubbles: true, cancelable: true}));
  while (!end || performance.now() - end < 100) {
    if (performance.now() - start > 20000) throw new Error("The picture did not change.");
    await pause(20);
  }
  watcher.disconnect();
  return end - start;
}"""

# The pointer circles for two seconds. A frame counts if the marks have changed since the last.
COUNT_FRAMES = """async () => {
  const layer = document.querySelector(".lab-grab"), box = layer.getBoundingClientRect();
  let changed = false, frames = 0;
  const watcher = new MutationObserver(() => { changed = true });
  watcher.observe(layer.closest(".lab-panels"), {subtree: true, childList: true});
  for (const start = performance.now(); performance.now() - start < 2000; changed = false) {
    const turn = performance.now() / 120;
    layer.dispatchEvent(new PointerEvent("pointermove", {pointerId: 1, isPrimary: true,
      clientX: box.left + box.width * (0.5 + 0.2 * Math.cos(turn)),
      clientY: box.top + box.height * (0.5 + 0.15 * Math.sin(turn))}));
    await new Promise(requestAnimationFrame);
    frames += changed;
  }
  watcher.disconnect();
  return frames / 2;
}"""


@contextmanager
def notebook() -> Iterator[Page]:
    with tempfile.TemporaryDirectory() as folder:
        start = f"%cd -q {Path(__file__).parents[1]}\nfrom benchmarks import lab_peers"
        harness.write_notebook(Path(folder, "labs.ipynb"), start, *[""] * 4)
        with (
            harness.jupyterlab(Path(folder)) as server,
            harness.chromium() as browser,
            harness.open_notebook(browser, server, "labs.ipynb", **SCREEN) as page,
        ):
            harness.run_all(page)
            yield page


def show(page: Page, *sources: str) -> None:
    page.evaluate(
        f"""sources => [...{harness.NOTEBOOK}.model.cells].forEach((cell, place) =>
            cell.sharedModel.setSource(sources[place] ?? ""))""",
        sources,
    )
    harness.run_all(page)
    for cell in range(len(sources)):
        area = page.locator(".jp-Cell-outputArea").nth(cell)
        area.locator(PICTURE).first.wait_for(state="attached")
    page.wait_for_timeout(1000)


def time_moves(page: Page, sliders: list[int], at_top: bool = False) -> list[float]:
    """The median milliseconds per move of one slider in each cell, one notch away and back."""
    keys = ["ArrowLeft", "ArrowRight"] if at_top else ["ArrowRight", "ArrowLeft"]
    times = [
        [page.evaluate(TIME_ONE_MOVE, [cell, at, key, PICTURE]) for cell, at in enumerate(sliders)]
        for key in keys * (MOVES // 2)
    ]
    return [median(column) for column in zip(*times, strict=True)]


def frames_a_second(page: Page) -> str:
    if not page.locator(".lab-grab").count():
        return ""
    page.locator(".lab-grab").first.hover()
    page.mouse.down()
    frames = page.evaluate(COUNT_FRAMES)
    page.mouse.up()
    page.mouse.move(0, 0)  # or it would hover over the next lab, and not over the floor
    return f"{frames:.0f}"


def dearest_move(name: str) -> tuple[float, int, int, bool]:
    """For the dearest slider: Python's ms, a frame's bytes, its place, and if it starts full."""
    costs = []
    for place, key in enumerate(Running(every_lab()[name]()).sliders):
        running, times, sizes = Running(every_lab()[name]()), [], []
        slider = running.sliders[key]
        last, first = len(slider.notches) - 1, slider.notch(slider.start)
        for notch in [n for n in range(first - 5, first + 6) if 0 <= n <= last and n != first]:
            start = time.perf_counter()
            sizes.append(len(json.dumps(running.respond("slide", key, notch))))
            times.append(1000 * (time.perf_counter() - start))
        costs.append((median(times), int(median(sizes)), place, first == last))
    return max(costs)


def main(names: list[str] | None = None) -> None:
    ours = "from linreg_helpers import labs\nlabs.{}()"
    peers = ["floor", "with_bqplot", "with_interact"]
    with notebook() as page:
        show(page, ours.format("learning_rate"), *(f"lab_peers.{peer}()" for peer in peers))
        print(
            "| The learning-rate scene | Key press to picture (ms) | Times ours |\n|---|---:|---:|"
        )
        times = time_moves(page, [0] * 4)
        for label, taken in zip(["Ours", "The floor", "bqplot", "`interact`"], times, strict=True):
            print(f"| {label} | {taken:.0f} | {taken / times[0]:.1f} |")

        print("\n| Lab | Key press (ms) | Floor (ms) | Drag (frames/s) | Python (ms) | Sent (KB) |")
        print("|---" + "|---:" * 5 + "|")
        for name in names or every_lab():
            python, size, place, at_top = dearest_move(name)
            show(page, ours.format(name), "lab_peers.floor()")
            taken, floor = time_moves(page, [place, 0], at_top)
            row = f"{taken:.0f} | {floor:.0f} | {frames_a_second(page)} | {python:.1f}"
            print(f"| `{name}` | {row} | {size / 1000:.1f} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
