"""Answers stay in the browser, and travel by file. None of this needs Python."""

import json

import pytest
from playwright.sync_api import expect

NUMBER, GUESS = '[data-name="sum-by-hand"] input', '[data-name="guess:tangent"] input'
# A file as version 1 writes it. Every later version must still load this.
SAVED = {
    "format": "linreg-course answers",
    "version": 1,
    "answers": {
        "sum-by-hand": {"text": "14", "status": "correct"},
        "guess:tangent": {"text": "</textarea><img src=x onerror=alert(1)> 零", "status": ""},
        "from-another-release": {"text": "7", "status": "wrong"},
    },
}


def load(page, contents):
    page.goto("answers.html")
    text = contents if isinstance(contents, str) else json.dumps(contents, ensure_ascii=False)
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Load from a file").click()
    chooser.value.set_files({"name": "a.json", "mimeType": "text/plain", "buffer": text.encode()})


def save(page):
    page.goto("answers.html")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save to a file").click()
    return json.loads(download.value.path().read_bytes())


def test_a_file_comes_back_whole_and_fills_the_boxes_and_the_contents(reader):
    load(reader, "\ufeff" + json.dumps(SAVED))
    expect(reader.locator(".reply")).to_have_text("Answers loaded: 3.")
    expect(reader.locator(".contents .tally").first).to_contain_text("1/")
    reader.goto("zh/00_start_here.html")
    expect(reader.locator(NUMBER)).to_have_value("14")
    expect(reader.locator(GUESS)).to_have_value(SAVED["answers"]["guess:tangent"]["text"])
    expect(reader.locator(".exercise .reply").first).to_contain_text("✓")
    expect(reader.locator("a.current .tally")).to_contain_text("1/")
    assert save(reader) == SAVED


def test_typing_is_kept_at_once_and_a_changed_answer_is_no_longer_right(reader):
    load(reader, SAVED)
    expect(reader.locator(".reply")).to_contain_text("loaded")
    other = reader.context.new_page()
    for tab in (other, reader):
        tab.route("**/python/*", lambda route: None)
        tab.goto("00_start_here.html")
    reader.fill(NUMBER, "15")
    other.fill(GUESS, "at the bottom")
    expect(other.locator(NUMBER)).to_have_value("15")
    reader.reload()
    expect(reader.locator(NUMBER)).to_have_value("15")
    expect(reader.locator(GUESS)).to_have_value("at the bottom")
    expect(reader.locator("a.current .tally")).to_contain_text("0/")


@pytest.mark.parametrize(("choice", "kept"), [("Keep those here", "15"), ("Use the file", "14")])
def test_a_file_never_replaces_an_answer_without_asking(reader, choice, kept):
    reader.goto("00_start_here.html")
    reader.fill(NUMBER, "15")
    load(reader, SAVED)
    reader.get_by_role("button", name=choice).click()
    answers = save(reader)["answers"]
    assert answers["sum-by-hand"]["text"] == kept and answers.keys() == SAVED["answers"].keys()


def test_a_wrong_file_changes_nothing_and_forgetting_asks_first(reader):
    load(reader, SAVED)
    expect(reader.locator(".reply")).to_contain_text("loaded")
    damaged = {"new": {"text": "1", "status": ""}, "sum-by-hand": {"text": 5}}
    for contents in ["", "x,y\n1,2", "null", {"cells": []}, SAVED | {"answers": damaged}]:
        load(reader, contents)
        expect(reader.locator(".reply")).to_contain_text("not a file of answers")
    load(reader, SAVED | {"version": 2})
    expect(reader.locator(".reply")).to_contain_text("newer version")
    for button, left in [("Keep them", SAVED["answers"]), ("Forget them", {})]:
        reader.get_by_role("button", name="Forget them all").click()
        reader.get_by_role("button", name=button, exact=True).click()
        assert save(reader)["answers"] == left


def test_a_browser_that_stores_nothing_says_so(reader):
    reader.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw 1 }})")
    reader.goto("00_start_here.html")
    reader.locator(NUMBER).press_sequentially("14")
    expect(reader.locator(".exercise .reply").first).to_have_text(
        "This browser will not store your answer, so it will be gone when you leave."
    )
