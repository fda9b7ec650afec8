"""Labs in real JupyterLab: they can be grabbed and typed in, and each has a still."""

import re

import pytest
from playwright.sync_api import expect

from linreg_helpers.lessons import every_lab
from tests.browser.harness import command, open_notebook, run_all, write_notebook

expect.set_options(timeout=30_000)
CELL = "from linreg_helpers import labs\nlabs.{}()"
PICTURE, SENTENCE, STILL = ".lab-picture", ".lab-sentence", ".jp-RenderedImage img"


@pytest.fixture(scope="module")
def page(browser, lab):
    write_notebook(lab.folder / "rate_lab.ipynb", CELL.format("learning_rate"))
    with open_notebook(browser, lab, "rate_lab.ipynb", density=2) as page:
        errors = []
        page.on("pageerror", lambda error: errors.append(error.message))
        yield page
        assert errors == []


def show(page, name):
    page.evaluate(
        "text => jupyterapp.shell.currentWidget.model.cells.get(0).sharedModel.setSource(text)",
        CELL.format(name),
    )
    run_all(page)
    expect(page.locator(PICTURE)).to_be_visible()


def box(page, index):
    return page.locator(".lab-slider input").nth(index)


def type_value(page, index, text):
    """As the lessons say to do it: click the number, and type."""
    box(page, index).click()
    page.keyboard.type(text)


def on_screen(page, name, panel, x, y):
    axes, frame = every_lab()[name]().panels[panel], page.locator(".lab-marks").nth(panel)
    place = frame.bounding_box()
    across, down = (float(pixels) * place["width"] / axes.box[2] for pixels in axes.pixels(x, y))
    return place["x"] + across, place["y"] + down


def test_an_arrow_key_moves_a_named_slider_and_only_the_marks_change(page):
    show(page, "learning_rate")
    backdrop = page.locator(".lab-panel img").first.element_handle()
    before = page.locator(PICTURE).screenshot()
    page.locator(".noUi-handle").first.press("ArrowRight")
    expect(box(page, 0)).to_have_value("0.011")
    assert page.locator(PICTURE).screenshot() != before
    assert backdrop.evaluate("image => image.isConnected && image.src.includes('image/svg')")
    expect(page.get_by_role("slider", name="learning rate η")).to_have_attribute(
        "aria-valuetext", "0.011"
    )
    assert "Three views of one" in page.locator(".lab-live").aria_snapshot()
    expect(page.locator(STILL)).to_be_hidden()
    expect(page.locator(".lab-words")).to_be_hidden()


def test_the_mouse_drags_the_line_and_the_sliders_follow(page):
    show(page, "squares")
    page.mouse.move(*on_screen(page, "squares", 0, 3.5, 3.5))
    page.mouse.down()
    page.mouse.move(*on_screen(page, "squares", 0, 3.5, 5.25), steps=20)
    page.mouse.up()
    expect(page.locator(SENTENCE)).to_contain_text("E = 0.25 + 1 + 0.25 = 1.5")
    expect(box(page, 0)).to_have_value("1.5")
    page.mouse.move(*on_screen(page, "squares", 0, 3.5, 1))  # with no button held, nothing moves
    page.locator(".noUi-handle").first.press("ArrowRight")
    expect(box(page, 0)).to_have_value("1.55")


def test_a_finger_drags_a_spot_across_the_map(page):
    show(page, "slices")
    screen = page.context.new_cdp_session(page)
    for kind, spots in [
        ("Start", [(1, 0)]),
        ("Move", [(2, 2)]),
        ("Move", [(1.5, 0.67)]),
        ("End", []),
    ]:
        points = [
            dict(zip("xy", on_screen(page, "slices", 0, *spot), strict=True)) for spot in spots
        ]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    expect(page.locator(SENTENCE)).to_contain_text("this is the bottom")
    expect(box(page, 1)).to_have_value("2/3")


def test_typed_rates_are_applied_exactly_and_nothing_jumps(page):
    show(page, "learning_rate")
    heights = set()
    for typed, shown, verdict in [
        ("0,1", "0.1", "Converged"),
        ("0。25", "0.25", "Zig-zagging"),
        ("0.2609", "0.2609", "Diverged"),
        ("0.06", "0.06", "Nearly there"),
    ]:
        type_value(page, 0, typed + "\n")
        expect(page.locator(SENTENCE)).to_contain_text(verdict)
        expect(box(page, 0)).to_have_value(shown)
        heights.add(page.locator(".lab-live").bounding_box()["height"])
    assert len(heights) == 1


def test_a_number_counts_when_you_click_elsewhere_or_is_visibly_refused(page):
    show(page, "resample")
    type_value(page, 0, "80")
    page.locator(SENTENCE).click()
    expect(page.locator(SENTENCE)).to_contain_text("predicts 0.255")
    type_value(page, 0, "8000")
    page.locator(SENTENCE).click()
    expect(page.locator(".lab-refusal")).to_contain_text("“8000” was not used")
    expect(box(page, 0)).to_have_value("80")


def test_running_a_lab_again_while_it_plays_is_clean(page):
    for _run in range(3):
        show(page, "learning_rate")
        expect(box(page, 1)).to_have_value("500")
        page.get_by_role("button", name="Play").click()
        expect(box(page, 1)).to_have_value(re.compile(r"^([3-9]|\d\d)$"))
    page.get_by_role("button", name="Pause").click()
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    expect(page.locator(".jp-OutputArea-child")).to_have_count(4)


@pytest.mark.parametrize("name", every_lab())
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
        expect(page.get_by_text("bring it to life")).to_be_visible()
        expect(page.get_by_text("Three views of one")).to_be_visible()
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
