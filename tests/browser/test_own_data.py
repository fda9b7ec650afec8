"""Uploading files to lesson 11's lab in real JupyterLab, whose server drops messages over 10 MB."""

import numpy as np
import pandas as pd
from playwright.sync_api import expect

from linreg_helpers import read_table
from tests.browser.harness import TIMEOUT, open_notebook, run_all, write_notebook

COST, SIZE = "cost ($) per $100", "<b>size</b> in $ or $"


def upload(page, path):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload a file").click()
    chooser.value.set_files(path)


def test_a_large_upload_is_fitted_and_saved_with_its_names_intact(lab, browser, tmp_path):
    size = np.random.default_rng(0).uniform(1, 9, 360_000)
    pd.DataFrame({SIZE: size, COST: 2 * size + 1}).to_csv(tmp_path / "big.csv", index=False)
    assert (tmp_path / "big.csv").stat().st_size > 13e6
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(200_000_001)
    (tmp_path / "doubtful.csv").write_text("day,y\n01/02/2024,1\n02/02/2024,3\n03/02/2024,5\n")
    (lab.folder / "upload").mkdir()
    write_notebook(
        lab.folder / "upload/own.ipynb", "from linreg_helpers import labs\nlabs.own_data()"
    )

    with open_notebook(browser, lab, "upload/own.ipynb") as page:
        run_all(page)
        live = page.locator(".lab-live")

        def shows(text):
            expect(live).to_contain_text(text, timeout=TIMEOUT * 1000)

        shows("342 rows fitted")
        upload(page, tmp_path / "huge.csv")
        shows("huge.csv holds more than the limit of 200 MB")
        expect(live).not_to_contain_text("Least squares")

        upload(page, tmp_path / "doubtful.csv")
        shows("could have the day or the month first")
        live.get_by_role("button", name="day_first=True").click()
        shows("y = 2 × day + 1")

        upload(page, tmp_path / "big.csv")
        shows("big.csv: 360,000 rows fitted")
        shows(f"Least squares: {COST} = 2 × {SIZE} + 1")
        live.locator(".widget-hbox", has_text=SIZE).get_by_role("textbox").fill("20")
        page.keyboard.press("Enter")
        shows(f"Predicted '{COST}': 41.")
        live.get_by_role("button", name="Save a prediction").click()
        shows("Saved as predictions.csv")
        assert live.locator("mjx-container").count() == 0

    assert (lab.folder / "upload/uploads/big.csv").read_bytes() == (
        tmp_path / "big.csv"
    ).read_bytes()
    saved = read_table(lab.folder / "upload/predictions.csv")
    np.testing.assert_allclose(saved["prediction"], saved[COST])
