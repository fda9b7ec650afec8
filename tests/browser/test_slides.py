"""The lessons as slides on a 1280 x 720 projector, driven by a clicker."""

from contextlib import closing
from dataclasses import dataclass

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from playwright.sync_api import expect

from tests.browser.harness import command, open_notebook, run_all, write_notebook
from tools.execute import NOTEBOOKS, lessons

DECKS = [
    path.relative_to(NOTEBOOKS).as_posix() for path in lessons() if "01" <= path.name[:2] <= "10"
]
ON_SCREEN = ".jp-deck-mod-onscreen"
MEASURE = """async () => {
  const cells = [...document.querySelectorAll(".jp-deck-mod-onscreen")];
  const inside = (selector) => cells.flatMap((cell) => [...cell.querySelectorAll(selector)]);
  const frame = () => new Promise(requestAnimationFrame);
  const waiting = () => inside(".jp-RenderedLatex").some((e) => !e.querySelector("mjx-container"));
  for (let tries = 0; tries < 300 && waiting(); tries++) await frame();
  await document.fonts.ready;
  for (let k = 0; k < 4; k++) await frame();
  const boxes = cells.map((cell) => cell.getBoundingClientRect());
  const parts = inside(".jp-RenderedHTMLCommon, .jp-OutputArea-output, .cm-scroller");
  const pictures = inside("img, mjx-container").filter((e) => e.getBoundingClientRect().height);
  const text = cells.map((cell) => cell.innerText).join(" ").replace(/\\s+/g, " ").trim();
  return {
    cell: cells[0]?.dataset.windowedListIndex,
    words: text.slice(0, 50),
    empty: !text && !pictures.length,
    height: Math.round(boxes.at(-1)?.bottom - boxes[0]?.top) || 0,
    tall: boxes.some((box) => box.top < 0 || box.bottom > innerHeight),
    wide: boxes.some((box) => box.left < 0 || box.right > innerWidth) ||
      parts.some((part) => part.scrollWidth > part.clientWidth + 2),
    scrolls: parts.some((part) => part.scrollHeight > part.clientHeight + 20 &&
      getComputedStyle(part).overflowY != "visible"),
  };
}"""


@dataclass(frozen=True)
class Slide:
    words: str
    height: int
    fault: str


def start(page):
    command(page, "deck:start")
    page.locator(".jp-Deck").wait_for()
    page.wait_for_timeout(1200)  # jupyterlab-deck rearranges the window a second after it starts


def stop(page):
    """jupyterlab-deck remembers that it was presenting, and would resume in the next test."""
    with page.expect_response(lambda r: "jupyterlab-deck" in r.url and r.request.method == "PUT"):
        command(page, "deck:stop")


def hidden_lines(page):
    return page.locator(f"{ON_SCREEN} mjx-mtr:not(mjx-mtr mjx-mtr)").evaluate_all(
        "rows => rows.filter((row) => getComputedStyle(row).visibility == 'hidden').length"
    )


def slides(page):
    """Press PageDown through the deck, pausing at each slide once all its lines are showing."""
    start(page)
    try:
        previous = None
        while (seen := page.evaluate(MEASURE))["cell"] != previous:
            previous = seen["cell"]
            for _press in range(hidden_lines(page)):
                page.keyboard.press("PageDown")
            faults = [name for name in ("empty", "tall", "wide", "scrolls") if seen[name]]
            yield Slide(seen["words"], seen["height"], ", ".join(faults))
            page.keyboard.press("PageDown")
    finally:
        stop(page)


@pytest.mark.parametrize("name", DECKS)
def test_every_slide_fits(browser, lab, name):
    with open_notebook(browser, lab, name) as page:
        run_all(page)
        deck = list(slides(page))
    report = [
        f"slide {number} is {slide.fault} ({slide.height} px): {slide.words}"
        for number, slide in enumerate(deck, 1)
        if slide.fault
    ]
    assert not report, "\n".join(report)
    cells = nbformat.read(NOTEBOOKS / name, as_version=4).cells
    kinds = [cell.metadata.get("slideshow", {}).get("slide_type") for cell in cells]
    assert len(deck) == kinds.count("slide") > 0


def marked(cell, kind=None, tags=()):
    cell.metadata.update(tags=list(tags), slideshow={"slide_type": kind} if kind else {})
    return cell


def test_bad_slides_are_all_noticed(browser, lab):
    write_notebook(
        lab.folder / "bad.ipynb",
        marked(new_markdown_cell("A line.\n\n" * 15), "slide"),  # fits once it has shrunk
        marked(new_markdown_cell("A line.\n\n" * 30), "slide"),
        marked(new_code_cell("x = 1"), "slide", ["hide-input"]),
        marked(new_markdown_cell("$$" + "x + " * 80 + "x$$"), "slide"),
    )
    with open_notebook(browser, lab, "bad.ipynb") as page:
        assert [slide.fault for slide in slides(page)] == ["", "tall", "empty", "wide"]


DERIVATION = r"""from IPython.display import Latex
Latex(r"$$\begin{aligned} a &= \begin{bmatrix}1\\2\end{bmatrix} \\ &= b \\ &= c \end{aligned}$$")"""


@pytest.fixture
def talk(browser, lab):
    """Three slides (a lab, a derivation, an ending), presented straight after Run All."""
    write_notebook(
        lab.folder / "talk.ipynb",
        marked(new_code_cell("from linreg_helpers import labs"), "skip"),
        marked(new_markdown_cell("## A lab"), "slide"),
        marked(new_code_cell("labs.learning_rate()"), tags=["hide-input"]),
        marked(new_markdown_cell("Prose for reading at home."), "skip"),
        marked(new_markdown_cell("## A derivation"), "slide"),
        marked(new_code_cell(DERIVATION), tags=["hide-input", "derivation"]),
        marked(new_markdown_cell("The conclusion.")),
        marked(new_markdown_cell("## The end"), "slide"),
        marked(new_code_cell("6 * 7")),
        marked(new_markdown_cell("A solution."), "skip"),
    )
    with open_notebook(browser, lab, "talk.ipynb") as page:
        run_all(page)
        with closing(slides(page)) as deck:
            next(deck)
            yield page


def title(page):
    return page.locator(f"{ON_SCREEN} h2")


def test_clicker_works_after_a_slider_and_leaves_it_alone(talk):
    handle = talk.locator(f"{ON_SCREEN} .noUi-handle").first
    picture = talk.locator(f"{ON_SCREEN} .lab-live img")
    before = picture.get_attribute("src")
    box = handle.bounding_box()
    handle.hover()
    talk.mouse.down()
    talk.mouse.move(box["x"] - 40, box["y"], steps=3)
    talk.mouse.up()
    expect(picture).not_to_have_attribute("src", before, timeout=30_000)

    handle.focus()
    position = handle.locator("..").get_attribute("style")
    talk.keyboard.press("PageDown")
    expect(title(talk)).to_contain_text("A derivation")
    talk.keyboard.press("PageUp")
    expect(title(talk)).to_contain_text("A lab")
    assert handle.locator("..").get_attribute("style") == position


def test_a_derivation_appears_one_line_at_a_time(talk):
    conclusion = talk.locator("p", has_text="The conclusion.")
    talk.keyboard.press("PageDown")
    talk.evaluate(MEASURE)
    assert (hidden_lines(talk), conclusion.is_visible()) == (2, False)
    talk.keyboard.press("PageDown")
    assert (hidden_lines(talk), conclusion.is_visible()) == (1, False)
    talk.locator(".jp-deck-mod-direction-forward").click()
    assert (hidden_lines(talk), conclusion.is_visible()) == (0, True)
    talk.keyboard.press("ArrowRight")
    expect(title(talk)).to_contain_text("The end")
    talk.keyboard.press("PageUp")
    assert hidden_lines(talk) == 0
    talk.keyboard.press("PageUp")
    assert hidden_lines(talk) == 1


def test_code_and_pop_ups_are_hidden_on_slides_only(talk):
    lab_code = talk.locator(".jp-CodeCell .jp-InputArea-editor").nth(1)
    command(talk, "apputils:notify", message="Some news", options={"autoClose": False})
    pop_up = talk.get_by_text("Some news")
    pop_up.wait_for(state="attached")
    assert (lab_code.is_visible(), pop_up.is_visible()) == (False, False)
    stop(talk)
    expect(lab_code).to_be_visible()
    expect(pop_up).to_be_visible()

    # Started again, the deck opens at the selected cell, whose code is not tagged to be hidden.
    talk.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 8")
    command(talk, "deck:start")
    expect(title(talk)).to_contain_text("The end")
    expect(talk.locator(f"{ON_SCREEN}.jp-CodeCell .cm-editor")).to_be_visible()
