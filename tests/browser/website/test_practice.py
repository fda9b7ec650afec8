"""Practice questions, asked and judged by the page's own Python."""

import pytest
from playwright.sync_api import expect

from linreg_helpers.checks import Choice
from linreg_helpers.checks.families import families_on
from tests.browser.website.hosting import (
    CUT_OFF,
    LESSONS,
    SIDEWAYS,
    answer,
    barriers,
    stored,
    turn_to,
    visitor,
)
from web.in_browser import practising


def asked(page):
    """The name of the open question, once it has come."""
    page.locator(".practice[aria-busy=false]").wait_for()
    return page.get_attribute(".practice form", "data-name")


def pick(page, skill):
    page.get_by_role("combobox", name="Skill").select_option(skill)
    return asked(page)


def press(page, button):
    page.get_by_role("button", name=button).press("Enter")
    return asked(page)


def right(name):
    return str(practising.named(name).exercise.right)


def slip(name):
    exercise = practising.named(name).exercise
    if isinstance(exercise, Choice):
        return next(each for each in exercise.replies.items() if each[0] != exercise.right)
    text, words = next(iter(exercise.slips.items()))
    return str(text), words


def solve(page):
    page.locator(".practice summary").press("Enter")
    expect(page.locator(".worked .result")).to_be_visible()


@pytest.mark.parametrize("skill", ["one-step", "derive-tilt", "solving-false-line", "downhill"])
def test_each_kind_names_a_slip_accepts_the_answer_and_shows_the_working(page, skill):
    turn_to(page, "practice.html")
    name = pick(page, skill)
    wrong, words = slip(name)
    status, reply = answer(page, name, wrong)
    assert status == "wrong" and words in reply, (name, reply)
    assert answer(page, name, right(name))[0] == "correct", name
    if skill == "derive-tilt":
        expect(page.locator(".practice .preview .katex-html")).to_contain_text("∑")
    solve(page)
    assert page.evaluate(SIDEWAYS) == 0 and page.evaluate(CUT_OFF) == [], name
    assert stored(page) == {f"practice:{skill}": "wrong"}  # the first try is the one that counts
    if skill == "solving-false-line":
        expect(page.locator(".worked")).to_contain_text("every line checked")
        assert barriers(page) == []


def test_the_next_line_can_start_from_the_one_above(page):
    turn_to(page, "practice.html")
    given = practising.named(pick(page, "solving-next-line")).exercise.given
    page.get_by_role("button", name="Start from the line above").tap()
    expect(page.locator(".practice textarea")).to_have_value(given)
    expect(page.locator(".practice .preview .katex")).to_be_visible()


def test_a_lesson_asks_its_own_skills_and_only_a_first_try_counts(page):
    turn_to(page, f"{LESSONS[9].name}.html")
    skills = {each.name for each in families_on([9])}
    names = [asked(page), *(press(page, "Next question") for _again in range(2 * len(skills)))]
    assert {name.split(":")[1] for name in names} == skills and len(set(names)) == len(names)
    expect(page.locator(".practice .skill")).to_be_focused()
    result = names[-1].rpartition(":")[0]
    assert answer(page, names[-1], " ")[0] == "" and stored(page) == {}
    solve(page)
    answer(page, names[-1], right(names[-1]))
    assert stored(page) == {result: "wrong"}
    another = press(page, "Another like this")
    assert another.startswith(f"{result}:") and another != names[-1]
    expect(page.locator(".practice input")).to_have_value("")
    expect(page.locator(".worked")).to_be_hidden()
    answer(page, another, right(another))
    solve(page)
    assert stored(page) == {result: "correct"}


def test_the_mix_brings_back_what_was_got_wrong(page):
    turn_to(page, f"{LESSONS[0].name}.html")
    answer(page, "sum-by-hand", "14")
    turn_to(page, f"{LESSONS[14].name}.html")
    answer(page, pick(page, "odds-by-hand"), "-1")
    turn_to(page, "practice.html")
    expect(page.locator(".practice .note")).to_have_text(
        "Lessons in this mix: 0, 14. It leans towards what you got wrong in: 14."
    )
    assert any("odds-by-hand" in press(page, "Next question") for _again in range(25))


def test_the_open_question_outlasts_a_change_of_language_and_sympy_waits_its_turn(browser, host):
    with visitor(browser, host) as page:
        host.sent.clear()
        page.goto("practice.html")
        name = pick(page, "sums-false-line")
        wrong, _words = slip(name)
        answer(page, name, wrong)
        page.get_by_role("link", name="简体中文").click()
        expect(page.locator("h1")).to_have_text("混合练习")
        assert asked(page) == name
        expect(page.locator(".option[aria-pressed=true]")).to_have_attribute("value", wrong)
        assert "答对了" in answer(page, name, right(name))[1]
        assert stored(page) == {"practice:sums-false-line": "wrong"}
        assert not any("sympy" in each for each in host.sent)
        solve(page)
        assert any("sympy" in each for each in host.sent)


def test_a_question_that_is_being_read_is_not_taken_away(page):
    turn_to(page, f"{LESSONS[9].name}.html", scroll_to=".card")
    first = page.locator(".card").element_handle()
    name = asked(page)
    assert first.is_visible() and answer(page, name, right(name))[0] == "correct"


def test_without_python_there_is_one_question_and_its_solution(browser, host):
    with visitor(browser, host) as page:
        page.add_init_script("delete window.WebAssembly")
        page.goto("practice.html")
        expect(page.locator(".practice-status")).to_contain_text("Python could not start")
        solve(page)
        expect(page.locator(".worked .katex").first).to_be_visible()
