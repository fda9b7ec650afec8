"""Time from a key press to the new picture, in JupyterLab, for each lab's slowest control.

The baseline is `interact` with an inline figure of the same scene, at its default density. The labs
send 2.6 times as many pixels. Both are on one high-density page and are moved in turn.

    python -m benchmarks.sliders [LAB ...]
"""

import sys
import tempfile
from pathlib import Path
from statistics import median

import ipywidgets as widgets
import matplotlib.pyplot as plt
from playwright.sync_api import Page

from linreg_helpers import labs
from linreg_helpers.drawing.style import style
from linreg_helpers.labs.live import Lab
from linreg_helpers.labs.picture import SIZE, add_key
from tests.browser import harness

MOVES = 12
SCREEN = {"width": 1400, "height": 1400, "density": 2}

# A picture counts as shown at the first animation frame after it has loaded.
TIME_ONE_MOVE = """async ([cell, index, key]) => {
  const area = document.querySelectorAll(".jp-Cell-outputArea")[cell];
  const control = area.querySelectorAll(".noUi-handle, input[type=checkbox]")[index];
  const picture = () => {
    const image = area.querySelector("img");
    return image?.complete && image.naturalWidth ? image.src : null;
  };
  await new Promise(done => setTimeout(done, 120 + 17 * Math.random()));
  const old = picture(), start = performance.now();
  if (control.type === "checkbox") control.click();
  else control.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true, cancelable: true}));
  while (performance.now() - start < 20000) {
    await new Promise(requestAnimationFrame);
    if (picture() && picture() !== old) return performance.now() - start;
  }
  throw new Error("The picture did not change.");
}"""


def definition(name: str) -> Lab:
    return getattr(labs, name).__wrapped__()


def with_interact(name: str) -> None:
    """The same lab, written the usual way."""
    lab = definition(name)

    def draw(**values: float) -> None:
        with plt.rc_context(style()):
            figure = plt.figure(figsize=SIZE, layout="constrained")
            sentence = lab.scene(figure)(**values)
            add_key(figure)
            plt.show()
        print(sentence)

    widgets.interact(draw, **lab.controls)


def show_both(page: Page, name: str) -> None:
    sources = [
        f"from linreg_helpers import labs\nlabs.{name}()",
        f"from benchmarks.sliders import with_interact\nwith_interact({name!r})",
    ]
    page.evaluate(
        f"""sources => sources.forEach((source, cell) =>
            {harness.NOTEBOOK}.model.cells.get(cell).sharedModel.setSource(source))""",
        sources,
    )
    harness.run_all(page)
    for picture in (".lab-live > img", ".widget-interact img"):
        page.locator(picture).wait_for()


def time_moves(page: Page, cells: list[int], index: int, control: widgets.Widget) -> list[float]:
    """The median milliseconds per move in each cell, going one notch away and back again."""
    at_top = control.value == (control.options[-1][1] if control.has_trait("options") else None)
    at_top = at_top or (isinstance(control, widgets.IntSlider) and control.value == control.max)
    keys = ["ArrowLeft", "ArrowRight"] if at_top else ["ArrowRight", "ArrowLeft"]
    times = [
        [page.evaluate(TIME_ONE_MOVE, [cell, index, key]) for cell in cells]
        for key in keys * (MOVES // 2)
    ]
    return [median(column) for column in zip(*times, strict=True)]


def main(names: list[str] | None = None) -> None:
    # The upload lab has no slider, and redraws its axes for every choice.
    names = names or [name for name in labs.__all__ if name != "own_data"]
    print(
        "| Lab | Slowest control | Lab (ms) | `interact` (ms) | Times faster |\n" + "|---" * 5 + "|"
    )
    with tempfile.TemporaryDirectory() as folder:
        root = Path(__file__).parents[1]
        harness.write_notebook(Path(folder, "sliders.ipynb"), f"%cd -q {root}", "")
        with (
            harness.jupyterlab(Path(folder)) as server,
            harness.chromium() as browser,
            harness.open_notebook(browser, server, "sliders.ipynb", **SCREEN) as page,
        ):
            harness.run_all(page)
            for name in names:
                show_both(page, name)
                controls = list(enumerate(definition(name).controls.values()))
                index, control = max(controls, key=lambda each: time_moves(page, [0], *each))
                ours, theirs = time_moves(page, [0, 1], index, control)
                row = f"{ours:.0f} | {theirs:.0f} | {theirs / ours:.1f}"
                print(f"| {name} | {control.description} | {row} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
