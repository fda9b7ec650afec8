"""The lessons as slides on a 1280 x 720 projector, driven by a clicker. Cells count from 0."""

from contextlib import contextmanager

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from playwright.sync_api import expect

from tests.browser.harness import (
    NOTEBOOK,
    command,
    open_notebook,
    run_all,
    wait_until_idle,
    write_notebook,
)
from tools.execute import NOTEBOOKS, lessons

SLIDE = ".linreg-current"
BOX = "input"  # the number beside a slider
LINES = f"""[...document.querySelectorAll("{SLIDE} table.derivation > tbody > tr")]
  .filter((row) => getComputedStyle(row).visibility == "visible").length"""
# Waits for formulas, pictures and labs, and then for the slide to stop changing size.
MEASURE = """async () => {
  const slide = document.querySelector(".linreg-current"), page = slide.firstChild;
  const all = (selector) => [...page.querySelectorAll(selector)];
  const raw = (part) => !part.matches(":has(mjx-container, code, .mathjax_ignore)") &&
    /\\$.+\\$|\\\\\\(/s.test(part.textContent);
  const busy = () => all(".jp-RenderedMarkdown:empty").length ||
    document.fonts.status != "loaded" ||
    all(".jp-RenderedMarkdown, .jp-RenderedLatex, td:not(.mathjax_ignore)").some(raw) ||
    all("img[src]").some((picture) => !picture.complete) ||
    all(".lab-style").length > all(".lab-live").length;
  for (let tries = 0, still = 0, last; tries < 600 && still < 3; tries++) {
    await new Promise(requestAnimationFrame);
    const size = page.getBoundingClientRect().height;
    [still, last] = [size == last && !busy() ? still + 1 : 0, size];
  }
  const parts = all(".jp-RenderedHTMLCommon, .jp-OutputArea-output, pre");
  const words = all(".jp-RenderedMarkdown, .jp-OutputArea-output").map((part) => part.innerText);
  const height = Math.round(page.getBoundingClientRect().height);
  const faults = {
    "is empty": !height,
    [`is too tall (${height} px)`]: slide.scrollHeight > slide.clientHeight + 1,
    "is too wide": [slide, ...parts].some((part) => part.scrollWidth > part.clientWidth + 2),
    "has a part that scrolls": parts.some((part) => part.scrollHeight > part.clientHeight + 20 &&
      getComputedStyle(part).overflowY != "visible"),
    "has a derivation with no lines to reveal":
      all(".linreg-derivation:not(:has(table.derivation > tbody > tr))").length,
  };
  return {
    cells: [...new Set([page.firstChild, page.lastChild])].map((c) => c.dataset.cell).join(" to "),
    words: words.join(" ").replace(/\\s+/g, " ").trim().slice(0, 50),
    lines: all(".linreg-derivation table.derivation > tbody > tr").length,
    faults: Object.keys(faults).filter((fault) => faults[fault]),
  };
}"""

# Run All takes twice as long, and only labs differ from what is stored. False if they need more.
RUN_LABS = """async () => {
  const notebook = jupyterapp.shell.currentWidget.content;
  const code = notebook.widgets.filter((cell) => cell.model.type == "code");
  const outputs = (cell) => JSON.stringify(cell.model.outputs.toJSON());
  for (const cell of code) {
    cell.model.trusted = true;
    if (cell != code[0] && !outputs(cell).includes("widget-view")) continue;
    notebook.activeCellIndex = notebook.widgets.indexOf(cell);
    await jupyterapp.commands.execute("notebook:run-cell");
  }
  notebook.activeCellIndex = 0;
  return !code.some((cell) => outputs(cell).includes('"output_type":"error"'));
}"""
CUT_OFF = """jupyterapp.shell.currentWidget.content.widgets.flatMap((cell, number) =>
  cell.model.getMetadata("tags")?.includes("derivation") &&
  [...cell.node.querySelectorAll(".jp-OutputArea-output:has(mjx-container)")]
    .some((part) => part.scrollWidth > part.clientWidth + 2) ? [number] : [])"""


@pytest.fixture(scope="module")
def window(browser, lab):
    """One page for all these tests, since JupyterLab takes seconds to load."""
    write_notebook(lab.folder / "blank.ipynb", "")
    with open_notebook(browser, lab, "blank.ipynb") as page:
        page.set_default_timeout(30_000)
        page.on("dialog", lambda dialog: dialog.accept())  # "Reload this page?"
        yield page


@contextmanager
def presenting(page, name):
    """Open a notebook, bring its labs to life, and click the toolbar's button."""
    command(page, "docmanager:open", path=name)
    page.wait_for_function(f"name => {NOTEBOOK}.context.path == name", arg=name)
    wait_until_idle(page)
    if not page.evaluate(RUN_LABS):
        run_all(page)
    try:
        start(page)
        yield page
    finally:
        page.evaluate(
            f"""async () => {{
              const panel = {NOTEBOOK};
              document.querySelector("dialog")?.close();
              await panel.sessionContext.shutdown();
              panel.dispose();
              sessionStorage.clear();
            }}"""
        )
        page.set_viewport_size({"width": 1280, "height": 720})


def start(page):
    page.locator("[data-command='linreg-slides:start']:visible").click()
    page.locator(SLIDE).wait_for()


def position(page):
    """The slide's number, and how many lines of derivations show on it."""
    return int(page.locator("dialog output").text_content().split("/")[0]), page.evaluate(LINES)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    return position(page)


def content(page):
    return page.evaluate(f"{NOTEBOOK}.context.model.toJSON().cells")


def faults(page):
    """Press PageDown through the whole deck, and say what is wrong with each slide."""
    count = int(page.locator("dialog output").text_content().split("/")[1])
    for number in range(1, count + 1):
        seen = page.evaluate(MEASURE)
        shown = [position(page)[1], *(press(page, "PageDown")[1] for _ in range(seen["lines"] - 1))]
        if seen["lines"] and shown != list(range(1, seen["lines"] + 1)):
            seen["faults"].append(f"reveals its lines as {shown}")
        for fault in seen["faults"]:
            yield f"slide {number} (cells {seen['cells']}) {fault}: {seen['words']}"
        page.evaluate(f"document.querySelector('{SLIDE}').scrollTop = 1e6")
        assert press(page, "PageDown")[0] == min(number + 1, count)


def fidget(page):
    """What a clicker, a sleeve or a habit might send."""
    page.mouse.dblclick(640, 360)
    for key in [*"bbxddam", "Space", "Enter", "Shift+Enter", "Control+Enter", "Control+z"]:
        page.keyboard.press(key)


@pytest.mark.parametrize("name", [path.relative_to(NOTEBOOKS).as_posix() for path in lessons()])
def test_every_slide_fits_and_reveals_its_lines_in_turn(window, name):
    with presenting(window, name) as page:
        before = content(page)
        found = list(faults(page))
        press(page, "Home")
        fidget(page)
        page.keyboard.press("Escape")
        assert content(page) == before
        page.set_viewport_size({"width": 1024, "height": 768})
        page.wait_for_function(f"{NOTEBOOK}.node.getBoundingClientRect().right <= 1024")
        found += [f"cell {n} is cut off in the notebook at 1024 px" for n in page.evaluate(CUT_OFF)]
    assert not found, "\n".join(found)


def marked(cell, kind=None, tags=(), **more):
    cell.metadata.update(tags=list(tags), slideshow={"slide_type": kind} if kind else {}, **more)
    return cell


def test_bad_slides_are_all_noticed_and_a_tall_one_can_still_be_read(window, lab):
    write_notebook(
        lab.folder / "bad.ipynb",
        marked(new_markdown_cell("A line.\n\n" * 15), "slide"),  # fits once it has shrunk
        marked(new_markdown_cell("A line.\n\n" * 30 + "The foot."), "slide"),
        marked(new_code_cell("x = 1"), "slide", ["hide-input"]),
        marked(new_markdown_cell("$$" + "x + " * 80 + "x$$"), "slide"),
        marked(new_code_cell(f"x = '{'x' * 200}'"), "slide", ["derivation"]),
    )
    with presenting(window, "bad.ipynb") as page:
        found = list(faults(page))
        expected = ["2 (cells 1) is too tall", "3 (cells 2) is empty", "4 (cells 3) is too wide"]
        expected += ["5 (cells 4) is too wide", "5 (cells 4) has a derivation with no lines"]
        assert all(part in fault for part, fault in zip(expected, found, strict=True)), found
        press(page, "Home", "PageDown", "PageUp", "PageUp", "PageDown", "PageDown")
        expect(page.locator(SLIDE).get_by_text("The foot.")).to_be_in_viewport()


def test_a_link_leaves_the_slides_for_its_lesson(window, lab):
    write_notebook(lab.folder / "link.ipynb", new_markdown_cell("[Next](blank.ipynb)"))
    with presenting(window, "link.ipynb") as page:
        page.locator(f"{SLIDE} a").click()
        page.wait_for_function(f"{NOTEBOOK}.context.path == 'blank.ipynb'")
        assert not page.locator("dialog").count()
        command(page, "docmanager:open", path="link.ipynb")
        page.wait_for_function(f"{NOTEBOOK}.context.path == 'link.ipynb'")


SET_UP = r"""from IPython.display import HTML
from linreg_helpers import labs
import ipywidgets as widgets

def table(name):
    lines = "".join(f"<tr><td>${name}_{k}$</td></tr>" for k in range(3))
    return HTML(f'<table class="derivation"><tbody>{lines}</tbody>'
                f'<tfoot><tr><td>{name} is checked</td></tr></tfoot></table>')"""
# Writes where it was clicked, in its own units, as a lab's panel must be able to.
PANEL = '''HTML("""<svg class="panel" viewBox="0 0 100 20" width="400" onclick="
const at = new DOMPoint(event.x, event.y).matrixTransform(this.getScreenCTM().inverse());
this.dataset.at = Math.round(at.x)"><rect x="70" width="10" height="20"/></svg>""")'''


@pytest.fixture(scope="module")
def running_talk(browser, lab):
    write_notebook(
        lab.folder / "talk.ipynb",
        marked(new_code_cell(SET_UP), "skip"),
        marked(new_markdown_cell("## A lab"), "slide"),
        marked(new_code_cell("labs.learning_rate()"), tags=["hide-input"]),
        marked(new_markdown_cell("Prose for reading at home.\n\n" * 40), "skip"),
        marked(new_markdown_cell("## Two derivations"), "slide"),
        marked(new_code_cell("table('a')"), None, ["derivation"], jupyter={"source_hidden": True}),
        marked(new_markdown_cell("And another.")),
        marked(new_code_cell("table('b')"), tags=["derivation"]),
        marked(new_markdown_cell("The conclusion.")),
        marked(new_markdown_cell("More prose.\n\n" * 40), "skip"),
        marked(new_markdown_cell("<details><summary>Guess</summary>\n\nSeven.</details>"), "slide"),
        marked(new_code_cell("widgets.Text()")),
        marked(new_code_cell(PANEL), tags=["hide-input"]),
        marked(new_markdown_cell("A solution.\n\n" * 40), "skip"),
    )
    with open_notebook(browser, lab, "talk.ipynb") as page:
        page.set_default_timeout(30_000)
        run_all(page)
        command(page, "docmanager:save")
        start(page)
        assert position(page) == (1, 0)  # though Run All selected the last cell
        yield page


@pytest.fixture
def talk(running_talk):
    """Three slides: a lab, two derivations, and things to click."""
    page = running_talk
    page.set_viewport_size({"width": 1280, "height": 720})
    if not page.locator("dialog").count():
        start(page)
    page.locator("dialog").evaluate("dialog => { dialog.click(); dialog.focus() }")
    press(page, "Home")
    page.evaluate(MEASURE)
    return page


@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080)])
def test_the_pointer_works_at_any_scale(talk, size):
    talk.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    assert not talk.evaluate(MEASURE)["faults"]
    handle = talk.locator(f"{SLIDE} .noUi-handle").first
    words = talk.locator(f"{SLIDE} .lab-live").inner_text()
    track = talk.locator(f"{SLIDE} .noUi-base").first.bounding_box()
    goal = track["x"] + track["width"] * size[0] / 2200
    handle.hover()
    talk.mouse.down()
    talk.mouse.move(goal, track["y"], steps=3)
    talk.mouse.up()
    expect(talk.locator(f"{SLIDE} .lab-live")).not_to_have_text(words, use_inner_text=True)
    box = handle.bounding_box()
    assert box["x"] < goal < box["x"] + box["width"]

    press(talk, "PageDown", "End")
    talk.locator(f"{SLIDE} .panel rect").click()
    expect(talk.locator(f"{SLIDE} .panel")).to_have_attribute("data-at", "75")
    answer = talk.locator(SLIDE).get_by_text("Seven.")
    was_open = answer.is_visible()
    talk.locator(f"{SLIDE} summary").click()
    assert answer.is_visible() != was_open
    assert press(talk, "ArrowLeft")[0] == 2  # some clickers send arrows


@pytest.mark.parametrize("control", [".noUi-handle", BOX])
def test_the_clicker_works_from_a_slider_or_its_box_and_leaves_them_alone(talk, control):
    def setting():
        handle = talk.locator(f"{SLIDE} .noUi-handle").first
        return handle.get_attribute("aria-valuenow"), box.input_value()

    box, before = talk.locator(f"{SLIDE} {BOX}").first, None
    for keys in (["b", "b"], ["PageDown", "PageUp"]):
        talk.locator(f"{SLIDE} {control}").first.focus()
        before = before or setting()
        talk.keyboard.press(keys[0])
        expect(talk.locator("dialog h2", has_text="A lab")).to_be_hidden()
        assert press(talk, keys[1]) == (1, 0)
        assert setting() == before
    talk.locator(f"{SLIDE} {control}").first.focus()
    assert press(talk, "ArrowRight", "End", "Space") == (1, 0)


def test_words_can_be_typed_into_a_lab_that_takes_them(talk):
    press(talk, "End")
    talk.locator(f"{SLIDE} input").press_sequentially("B b.")
    expect(talk.locator(f"{SLIDE} input")).to_have_value("B b.")
    assert press(talk, "Escape", "Home") == (1, 0)  # the first Escape only leaves the box


@pytest.mark.parametrize("key", ["b", "B", "."])
def test_a_blank_screen_is_black_and_the_next_key_only_brings_the_slide_back(talk, key):
    press(talk, key)
    expect(talk.locator("dialog")).to_have_css("background-color", "rgb(0, 0, 0)")
    assert not talk.locator("dialog :visible").count()
    assert press(talk, "PageDown", "F5") == (1, 0)
    expect(talk.locator(f"{SLIDE} h2")).to_be_visible()


def test_nothing_after_the_next_line_is_given_away(talk):
    texts = ["a is checked", "And another.", "table('b')", "b is checked", "The conclusion."]

    def step(key):
        lines = press(talk, key)[1]
        return lines, sum(talk.locator(SLIDE).get_by_text(text).is_visible() for text in texts)

    press(talk, "PageDown")
    talk.evaluate(MEASURE)
    forward = [(2, 0), (3, 2), (4, 3), (5, 3), (6, 5)]
    assert [
        step(key) for key in ["PageDown", "Space", "ArrowRight", "ArrowDown", "PageDown"]
    ] == forward
    assert not talk.locator(SLIDE).get_by_text("table('a')").count()  # its code is folded
    talk.get_by_title("Next (PageDown)").click()
    assert [step("PageUp") for _press in forward] == forward[::-1]


def test_leaving_comes_back_to_that_cell_in_the_window_as_it_was(talk):
    press(talk, "PageDown", "PageDown")
    talk.keyboard.press("Escape")
    expect(talk.locator(".jp-Cell.jp-mod-active h2")).to_have_text("Two derivations¶")
    expect(talk.locator(".jp-Cell.jp-mod-active")).to_be_in_viewport()
    expect(talk.locator("#filebrowser")).to_be_visible()
    start(talk)
    assert position(talk) == (2, 2)
    talk.get_by_title("Leave (Escape)").click()
    expect(talk.locator("dialog")).to_have_count(0)


def test_a_reload_comes_back_to_the_same_line(talk):
    talk.on("dialog", lambda dialog: dialog.accept())  # "Reload this page?"
    press(talk, "PageDown", "PageDown", "PageDown")
    talk.reload()
    talk.locator(SLIDE).wait_for()
    wait_until_idle(talk)
    assert press(talk, "PageDown") == (2, 4)


def test_the_arrows_can_be_seen_in_the_dark_theme(talk):
    def brightness(selector, part):
        colour = talk.locator(selector).first.evaluate(f"e => getComputedStyle(e).{part}")
        return int(colour.partition("(")[2].split(",")[0])

    command(talk, "apputils:change-theme", theme="JupyterLab Dark")
    try:
        expect(talk.locator("body")).to_have_attribute("data-jp-theme-light", "false")
        assert brightness("dialog nav button", "color") > 200
        assert brightness("dialog", "backgroundColor") < 50
    finally:  # the server remembers it
        command(talk, "apputils:change-theme", theme="JupyterLab Light")
        expect(talk.locator("body")).to_have_attribute("data-jp-theme-light", "true")
