"""The site as a book, before any Python has loaded: its pages, its search and its paper."""

import io
import re
from urllib.parse import urldefrag

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.website.hosting import (
    CUT_OFF,
    LESSONS,
    SIDEWAYS,
    barriers,
    visitor,
)
from web.build import NOTEBOOKS

PAGES = ["index", "practice", "working", "formulas", "answers", "search"]
PAGES += [each.name for each in LESSONS]
PROSE = """() => {
  const copy = document.querySelector("main").cloneNode(true);
  copy.querySelectorAll("pre, code, textarea, script, .katex").forEach((part) => part.remove());
  return copy.textContent;
}"""


@pytest.mark.parametrize("name", PAGES)
@pytest.mark.parametrize("edition", ["", "zh/"])
def test_every_page_reads_well_at_both_widths(reader, host, edition, name):
    """The accessibility check takes turns, to cover both widths and themes in half the time."""
    widths, theme = ((1280, 390), "dark") if edition else ((390, 1280), "light")
    reader.emulate_media(color_scheme=theme)
    reader.set_viewport_size({"width": widths[0], "height": 800})
    reader.goto(f"{edition}{name}.html")
    reader.evaluate("document.querySelectorAll('details').forEach((part) => part.open = true)")
    reader.evaluate("document.fonts.ready")
    for width in widths:
        reader.set_viewport_size({"width": width, "height": 800})
        assert reader.evaluate(SIDEWAYS) == 0
        assert reader.evaluate(CUT_OFF) == []
    assert reader.evaluate("[...document.images].every((image) => image.naturalWidth)")
    leftovers = r"\$|\\[(\[]|\*\*|`|Shift ?\+ ?Enter|[Rr]un (the|this) cell|\bKernel\b"
    assert re.findall(leftovers, reader.evaluate(PROSE)) == []
    code = "".join(reader.locator(".taught").all_text_contents())
    assert re.findall(r"derive\(|with figure|labs\.|from linreg_helpers", code) == []
    links = reader.evaluate("[...document.links].map((link) => link.href)")
    files = {urldefrag(link).url.removeprefix(host.address) for link in links}
    assert [file for file in files if not (host.folder / file.split("?")[0]).is_file()] == []
    assert barriers(reader) == []


def test_what_is_too_wide_for_a_phone_says_so(reader):
    reader.goto(f"{LESSONS[12].name}.html")
    summary = reader.locator(".printed", has_text="std err")
    reader.set_viewport_size({"width": 390, "height": 800})
    expect(summary).to_have_attribute("data-wide", re.compile("Scroll sideways"))
    reader.set_viewport_size({"width": 1280, "height": 800})
    expect(summary).not_to_have_attribute("data-wide", re.compile(""))


def test_the_still_shows_while_the_lab_says_that_it_is_loading(reader):
    reader.goto("index.html")
    expect(reader.locator(".lab-status")).to_contain_text("Loading the lab")
    expect(reader.locator(".lab-marks path").first).to_be_attached()
    expect(reader.locator(".lab-sentence")).to_contain_text("steps")
    expect(reader.get_by_role("slider").first).to_be_disabled()


def test_the_lab_that_needs_pandas_is_a_still_that_offers_its_notebook(reader):
    reader.goto("11_your_own_data.html")
    expect(reader.locator("div.lab img")).to_be_visible()
    with reader.expect_download() as download:
        reader.locator("div.lab").get_by_role("link", name="notebook").click()
    assert download.value.path().read_bytes() == (NOTEBOOKS / "11_your_own_data.ipynb").read_bytes()


def test_a_phone_finds_its_way_by_keyboard_and_keeps_its_theme(reader):
    reader.set_viewport_size({"width": 390, "height": 800})
    reader.goto("index.html")
    expect(reader.locator("#contents-list")).to_be_hidden()
    for key in ["Tab", "Tab", "Enter", "Tab", "Tab", "Tab", "Enter"]:  # the menu's second lesson
        reader.keyboard.press(key)
    expect(reader.locator("h1")).to_have_text(LESSONS[1].title)
    reader.get_by_role("button", name="Dark theme").press("Enter")
    reader.locator("footer [rel=next]").press("Enter")
    expect(reader.locator("h1")).to_have_text(LESSONS[2].title)
    reader.get_by_role("link", name="简体中文").press("Enter")
    expect(reader.locator("h1")).to_contain_text("高斯噪声")
    expect(reader.locator("body")).to_have_css("background-color", "rgb(23, 25, 28)")


@pytest.mark.parametrize(
    ("edition", "query", "lesson"),
    [
        ("", "diverges", "06"),
        ("", "Dummy trap", "11"),
        ("zh/", "学习率", "06"),
        ("zh/", "岭", "10"),
    ],
)
def test_search_shows_the_passage(reader, edition, query, lesson):
    reader.goto(f"{edition}index.html")
    reader.get_by_role("searchbox").fill(query)
    reader.keyboard.press("Enter")
    found = reader.locator("ul.search > li", has=reader.locator(f'> a[href^="{lesson}"]'))
    expect(found.locator("p").first).to_contain_text(query[:6], ignore_case=True)
    expect(reader.locator('ul.search > li > a[href^="02"]')).to_have_count(0)


def printed(page, paper="A4"):
    return [sheet.extract_text() for sheet in PdfReader(io.BytesIO(page.pdf(format=paper))).pages]


def test_a_handout_has_room_for_answers_and_gives_none_away(reader):
    reader.goto("00_start_here.html")
    reader.locator("[data-kind=number] input").first.fill("987654")
    reader.evaluate("document.querySelectorAll('details').forEach((part) => part.open = true)")
    given_away = ["Hint", "Solution", "Square each number first", "should have seen", "987654"]
    assert all(words in reader.inner_text("main") for words in given_away[:-1])
    text = " ".join(" ".join(printed(reader)).split())
    assert "Exercise 0.1" in text and "def my_slope" in text and "Worth remembering" in text
    assert "Lesson 0 · " in text  # a practice question
    assert [
        words for words in [*given_away, "Download", "Loading", "Next question"] if words in text
    ] == []
    reader.emulate_media(media="print")
    assert reader.locator("[data-kind=number]").first.bounding_box()["height"] > 60


@pytest.mark.parametrize("edition", ["", "zh/"])
def test_the_formula_sheet_has_every_lesson_on_one_page(reader, edition):
    reader.goto(f"{edition}formulas.html")
    expect(reader.locator(".sheet .entry:has(li)")).to_have_count(len(LESSONS))
    assert [len(printed(reader, paper)) for paper in ("A4", "Letter")] == [1, 1]


@pytest.mark.parametrize("fault", ["not found", "no WebAssembly", "from a disk", "no JavaScript"])
def test_with_no_python_the_lesson_reads_and_says_why(browser, host, fault):
    address, why = "00_start_here.html", "JavaScript"
    with visitor(browser, host, java_script_enabled=fault != "no JavaScript") as page:
        if fault == "not found":
            page.route("**/python/*", lambda route: route.fulfill(status=404))
            why = "Python could not be downloaded (HTTP 404)"
        elif fault == "no WebAssembly":
            page.add_init_script("delete window.WebAssembly")
            why = "Python could not start in this browser (WebAssembly)"
        elif fault == "from a disk":
            address, why = (host.folder / address).as_uri(), "opened straight from a disk"
        page.goto(address)
        expect(page.locator(".lab").first).to_contain_text(why, use_inner_text=True)
        exercise = page.locator(".exercise").first
        exercise.get_by_text("Solution").click()
        expect(exercise.locator(".solution .katex").first).to_be_visible()
        if fault != "no JavaScript":
            exercise.get_by_role("textbox").fill("14")
            exercise.get_by_role("textbox").press("Enter")
            expect(exercise.locator(".reply")).to_contain_text(why)
        if fault == "not found":
            page.unroute("**/python/*")
            page.get_by_role("button", name="Try again").click()
            expect(page.get_by_role("slider").first).to_be_enabled()
        page.faults[:] = [
            each for each in page.faults if not re.search("404|CORS|ERR_FAILED", each)
        ]
