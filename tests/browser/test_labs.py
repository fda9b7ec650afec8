"""Labs in real JupyterLab: the controls work, and a still stands in when there is no kernel."""

import re

import pytest
from playwright.sync_api import expect

from linreg_helpers import labs
from tests.browser.harness import command, open_notebook, run_all, write_notebook

expect.set_options(timeout=30_000)
CELL = "from linreg_helpers import labs\nlabs.{}()"
PICTURE, SENTENCE, STILL = ".lab-live > img", ".lab-sentence", ".jp-RenderedImage img"


@pytest.fixture(scope="module")
def page(browser, lab):
    write_notebook(lab.folder / "rate_lab.ipynb", CELL.format("learning_rate"))
    with open_notebook(browser, lab, "rate_lab.ipynb", density=2) as page:
        yield page


def show(page, name):
    page.evaluate(
        "text => jupyterapp.shell.currentWidget.model.cells.get(0).sharedModel.setSource(text)",
        CELL.format(name),
    )
    run_all(page)
    expect(page.locator(PICTURE)).to_be_visible()


def type_value(page, index, text):
    """As the lessons say to do it: click the number, and type."""
    page.locator(".widget-readout:visible, .lab-readout input").nth(index).click()
    page.keyboard.type(text + "\n")


def test_an_arrow_key_changes_the_picture_which_is_sharp_and_described(page):
    show(page, "learning_rate")
    picture = page.locator(PICTURE)
    before = picture.screenshot(), picture.get_attribute("src")
    page.locator(".noUi-handle").first.press("ArrowRight")
    expect(picture).not_to_have_attribute("src", before[1])
    assert picture.screenshot() != before[0]
    assert picture.evaluate("image => image.naturalWidth >= 2 * image.clientWidth")
    assert "Three views of one" in page.locator(".lab-live").aria_snapshot()
    expect(page.locator(STILL)).to_be_hidden()


def test_typed_rates_give_the_four_verdicts_and_nothing_jumps(page):
    show(page, "learning_rate")
    heights = set()
    verdicts = {"0.1": "Converged", "0.25": "Zig-zagging", "0.27": "Diverged", "0.001": "Too slow"}
    for rate, verdict in verdicts.items():
        type_value(page, 0, rate)
        expect(page.locator(SENTENCE)).to_contain_text(verdict)
        shown = float(page.locator(".widget-readout").first.inner_text())
        assert shown == float(rate)
        heights.add(page.locator(".lab-live").bounding_box()["height"])
    assert len(heights) == 1


def test_a_typed_penalty_moves_its_slider(page):
    show(page, "overfitting")
    type_value(page, 0, "14")
    type_value(page, 1, "0.01")
    expect(page.locator(SENTENCE)).to_contain_text("held-out J is 0.112")
    page.locator(".noUi-handle").last.press("ArrowRight")
    expect(page.locator(".lab-readout input")).to_have_value("0.1")


def test_play_starts_again_from_the_first_step(page):
    show(page, "learning_rate")
    page.locator(".widget-play button").first.click()
    expect(page.locator(".widget-readout").nth(1)).to_have_text(re.compile(r"^[1-9]\d$"))
    page.locator(".widget-play button").first.click()


@pytest.mark.parametrize("name", [name for name in labs.__all__ if name != "own_data"])
def test_a_lab_fits_a_slide_with_nothing_clipped(page, name):
    show(page, name)
    assert page.locator(".lab-live").bounding_box()["height"] <= 510
    clipped = page.locator(".lab-live, .lab-live .widget-label, .lab-sentence").evaluate_all(
        """all => all.filter(e => e.scrollWidth > e.clientWidth + 1
            || e.scrollHeight > e.clientHeight + 1).map(e => e.innerText)"""
    )
    assert clipped == []


def test_the_still_stands_in_after_saving_and_reopening(browser, lab):
    write_notebook(lab.folder / "saved_lab.ipynb", CELL.format("learning_rate"))
    with open_notebook(browser, lab, "saved_lab.ipynb") as page:
        show(page, "learning_rate")
        command(page, "docmanager:save")
    with open_notebook(browser, lab, "saved_lab.ipynb") as page:
        expect(page.locator(STILL)).to_be_visible()
        expect(page.get_by_text("model not found")).to_be_attached()
        expect(page.get_by_text("model not found")).to_be_hidden()
        show(page, "learning_rate")
        expect(page.locator(STILL)).to_be_hidden()


def test_the_still_stands_in_when_the_kernel_restarts(page):
    show(page, "learning_rate")
    page.evaluate(
        "async () => { await jupyterapp.shell.currentWidget.sessionContext.restartKernel() }"
    )
    expect(page.locator(STILL)).to_be_visible()
    expect(page.locator(PICTURE)).to_be_hidden()
