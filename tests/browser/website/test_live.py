"""Labs and exercises, run by the page's own Python."""

from collections import Counter

import numpy as np
import pytest
from playwright.sync_api import expect

from linreg_helpers.checks import Choice, Code, all_exercises, check, slips
from linreg_helpers.drawing.running import Running
from linreg_helpers.lessons import every_lab
from tests.browser.website.hosting import (
    LESSONS,
    LIVE,
    answer,
    barriers,
    solution,
    turn_to,
    visitor,
)

HOSTILE = '<img src=x onerror="alert(1)">\\(\\href{javascript:1}{a}\\)'


def swipe(page, start, end):
    screen = page.context.new_cdp_session(page)
    for kind, points in [("Start", [start]), ("Move", [end]), ("End", [])]:
        touches = [{"x": x, "y": y} for x, y in points]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})
    screen.detach()


@pytest.mark.parametrize("name", every_lab())
def test_every_lab_moves_by_key_and_by_touch_as_it_does_in_a_notebook(page, name):
    [lesson] = [each for each in LESSONS if f"labs.{name}()" in str(each.cells)]
    turn_to(page, f"{lesson.name}.html")
    lab, twin = page.locator(f"{LIVE}[data-lab={name}]"), Running(every_lab()[name]())
    sentence = lab.locator(".lab-sentence")
    expect(sentence).to_have_text(twin.view.sentence)
    first = lab.locator(".lab-panels").inner_html()
    for control in lab.locator("[data-event=slide], [data-event=press], [data-event=choose]").all():
        key, kind = control.get_attribute("data-control"), control.get_attribute("data-event")
        if kind == "slide":
            notch = int(control.input_value())
            control.press("ArrowLeft" if notch else "ArrowRight")
            frame = twin.respond(kind, key, notch - 1 if notch else 1)
        elif kind == "press":
            control.press("Enter")
            frame = twin.respond(kind, key)
        elif control.get_attribute("type") == "checkbox":
            control.press("Space")
            frame = twin.respond(kind, key, control.is_checked())
        elif not control.is_checked():
            control.tap()
            frame = twin.respond(kind, key, int(control.get_attribute("value")))
        else:
            continue
        expect(lab).to_have_attribute("data-frame", str(frame["count"]))
        expect(sentence).to_have_text(frame["sentence"])
    for layer in lab.locator(".lab-grab").all():
        layer.evaluate("(layer) => layer.scrollIntoView({block: 'center'})")
        box, scrolled = layer.bounding_box(), page.evaluate("scrollY")
        ends = [(box["x"] + box["width"] * k, box["y"] + box["height"] * k) for k in (0.3, 0.6)]
        swipe(page, *ends)
        twin.count += 2
        expect(lab).to_have_attribute("data-frame", str(twin.count))
        assert page.evaluate("scrollY") == scrolled
    assert lab.locator(".lab-panels").inner_html() != first


@pytest.fixture
def newcomer(browser, host):
    """A phone with a Python of its own, in which no lab has been moved."""
    with visitor(browser, host, 390, has_touch=True) as page:
        yield page


def test_a_lab_takes_typed_numbers_and_drags_and_plays(newcomer):
    page = newcomer
    page.goto("index.html")
    lab = page.locator(LIVE)
    rate, step = (lab.get_by_role("textbox", name=name) for name in ("learning rate", "step"))
    rate.click()
    page.keyboard.type("0,27\n")
    expect(rate).to_have_value("0.27")
    expect(lab.locator(".lab-sentence")).to_contain_text("Diverg")
    rate.click()
    page.keyboard.type("<b>9</b>\n")
    expect(lab.locator(".lab-refusal")).to_contain_text("“<b>9</b>” was not used")
    expect(rate).to_have_value("0.27")
    lab.locator(".lab-grab").tap()
    expect(lab.get_by_role("textbox", name="starting w")).not_to_have_value("0")
    rate.fill("0.01")
    box = lab.locator(".lab-grab").bounding_box()
    swipe(page, *[(box["x"] + box["width"] * k, box["y"] + box["height"] * k) for k in (0.3, 0.7)])
    lab.get_by_role("button", name="Play").tap()  # a quick drag must not swallow the next tap
    page.wait_for_function("(box) => box.value > 2 && box.value < 400", arg=step.element_handle())
    lab.get_by_role("button", name="Pause").click()
    expect(lab.get_by_role("button", name="Play")).to_be_visible()


def a_slip(name, right):
    """A wrong answer, and the words that should name it."""
    match all_exercises()[name]:
        case Choice(replies=replies):
            return next((letter, reply) for letter, reply in replies.items() if letter != right)
        case Code(right=function):
            called = right.split("def ")[-1].partition("(")[0]
            flipped = f"{right}\nit = {called}\n{called} = lambda *given: -np.array(it(*given))"
            return flipped, check(name, lambda *given: -np.array(function(*given))).message
        case exercise:
            text, reply = next(iter(exercise.slips.items()), (f"-({right})", slips.sign()))
            return str(text), reply


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
def test_every_exercise_names_a_slip_and_accepts_its_solution(page, lesson):
    turn_to(page, f"{lesson.name}.html")
    expect(page.locator(".exercise")).to_have_count(len(lesson.exercises))
    for name in lesson.exercises:
        right = solution(page, name)
        wrong, words = a_slip(name, right)
        status, reply = answer(page, name, wrong)
        assert status == "wrong" and words and words in reply, (name, wrong, reply)
        status, reply = answer(page, name, right)
        assert status == "correct", (name, right, reply)
    for cell in page.locator("[data-kind=cell]").all():
        stored = cell.locator(".reply").inner_text()
        assert (
            answer(page, cell.get_attribute("data-name"), cell.locator("textarea").input_value())[1]
            == stored
        )
    count = len(lesson.exercises)
    expect(page.locator(f'.toctree-l1 > [href^="{lesson.name}"] .tally')).to_have_text(
        f"{count}/{count}"
    )


def test_typed_maths_is_typeset_as_it_is_typed(page):
    turn_to(page, "00_start_here.html")
    form = page.locator('[data-name="split-a-sum"]')
    form.get_by_role("textbox").fill("")
    page.keyboard.type("sum(y[i]")
    expect(form.locator(".preview")).to_contain_text("^")
    page.keyboard.type(") - m b\n")
    expect(form.locator(".preview .katex-html")).to_contain_text("∑")
    expect(form).to_have_attribute("data-status", "correct")


def test_any_working_is_checked_line_by_line(page):
    turn_to(page, "working.html")
    example = page.locator(".highlight-text pre").inner_text()
    assert answer(page, "working", example)[0] == "proved"
    status, reply = answer(page, "working", example.replace("m*xbar", "xbar"))
    assert status == "wrong" and "Line 3" in reply
    step = "(X^T*W*X)^T\n= X^T*W*X"
    assert answer(page, "working", step)[0] != "proved"
    page.fill("[name=where]", "W: m×m symmetric")
    assert answer(page, "working", step)[0] == "proved"


def test_a_slow_device_is_not_refused_by_the_checkers_own_time_limit(page):
    turn_to(page, "00_start_here.html")
    hurried = "with time_limit(0):\n    said = check_step('sum(x[i] - xbar)', '0')\nsaid"
    text = f"from linreg_helpers.algebra.limits import time_limit\n{hurried}"
    assert answer(page, page.get_attribute("[data-kind=cell]", "data-name"), text)[0] == "proved"


def test_what_is_typed_stays_text(page):
    turn_to(page, "00_start_here.html")
    cell = page.get_attribute("[data-kind=cell]", "data-name")
    printing = f"print({HOSTILE!r})\ndef my_slope(u, h):\n    raise ValueError({HOSTILE!r})"
    for name, text in [
        ("sum-by-hand", HOSTILE),
        ("split-a-sum", HOSTILE),
        ("slope-by-nudge", printing),
        (cell, repr(HOSTILE)),
    ]:
        assert "<img src=x" in answer(page, name, text)[1]
    assert page.locator(".answer :is(img, a)").count() == 0


def test_a_page_with_live_labs_and_replies_is_accessible_too(page):
    turn_to(page, "00_start_here.html")
    for name, text in [("sum-by-hand", "14"), ("split-a-sum", "b"), ("slope-by-nudge", "print(1)")]:
        answer(page, name, text)
    assert barriers(page) == []


def test_an_endless_loop_is_stopped_and_nothing_else_is(newcomer):
    page = newcomer
    page.goto("zh/06_gradient_descent.html")
    form, lab = page.locator('[data-name="code-a-step"]'), page.locator(LIVE).first
    form.get_by_role("textbox").fill("")
    page.keyboard.type("def my_step(*given):\nwhile True:\nprint(1)")  # Enter keeps the indent
    page.keyboard.press("Control+Enter")
    lab.get_by_role("slider").first.press("ArrowRight")
    expect(lab).to_have_attribute("data-frame", "1")
    expect(form.locator(".reply")).to_contain_text("停不下来的循环")
    assert "答对了" in answer(page, "code-a-step", solution(page, "code-a-step"))[1]
    expect(lab.locator(".lab-sentence")).to_contain_text("。")


def test_a_lesson_can_be_worked_through_by_keyboard_alone(browser, host):
    with visitor(browser, host) as page:
        page.goto("02_gaussian_noise.html")
        page.locator(LIVE).wait_for()
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")  # skip to the text
        focus, done = page.locator(":focus"), set()
        while not focus.evaluate_all("([part]) => part?.matches('footer a')"):
            page.keyboard.press("Tab")
            name, value, typed = focus.evaluate(
                "(e) => [e.closest('.exercise form')?.dataset.name, e.value, e.name === 'text']"
            )
            if name and name not in done and (typed or value == solution(page, name)):
                done.add(name)
                if typed:
                    page.keyboard.press("Control+A")
                    page.keyboard.insert_text(solution(page, name))
                    page.keyboard.press("Tab")
                page.keyboard.press("Enter")
        assert len(done) >= 3
        expect(page.locator("a.current .tally")).to_have_text(f"{len(done)}/{len(done)}")


def test_little_is_fetched_and_nothing_twice(browser, host):
    with visitor(browser, host) as page:
        host.sent.clear()
        page.goto("00_start_here.html")
        page.locator(LIVE).wait_for()
        assert host.megabytes() < 13
        for name in ("sum-by-hand", "slope-by-nudge"):
            assert answer(page, name, solution(page, name))[0] == "correct"
        assert not any("sympy" in name for name in host.sent)
        assert answer(page, "split-a-sum", solution(page, "split-a-sum"))[0] == "correct"
        assert any("sympy" in name for name in host.sent)
        page.goto("01_fitting_a_line.html")
        page.locator(LIVE).first.wait_for()
        assert [name for name, times in Counter(host.sent).items() if times > 1] == []
