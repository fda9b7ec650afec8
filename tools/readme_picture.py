"""Photograph the learning-rate lab for the READMEs: `python -m tools.readme_picture`."""

import tempfile
from pathlib import Path

from tests.browser import harness

DOCS = Path(__file__).parents[1] / "docs"
CELL = "from linreg_helpers import labs, set_language\nset_language({!r})\nlabs.learning_rate()"


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        harness.jupyterlab(Path(folder)) as server,
        harness.chromium() as browser,
    ):
        for language in ("en", "zh"):
            name = f"{language}.ipynb"
            harness.write_notebook(server.folder / name, CELL.format(language))
            with harness.open_notebook(browser, server, name, height=900, density=2) as page:
                harness.run_all(page)
                rate = page.locator(".lab-slider input").first
                rate.fill("0.25")
                rate.press("Enter")
                rate.blur()
                page.wait_for_timeout(1000)
                page.locator(".lab-live").screenshot(path=DOCS / f"learning-rate-{language}.png")


if __name__ == "__main__":
    main()
