"""The practice box in real JupyterLab, and what it leaves in the saved notebook."""

import nbformat
from playwright.sync_api import expect

from linreg_helpers import practice
from linreg_helpers.checks.saved import read_saved
from tests.browser.harness import command, open_notebook, run_all, write_notebook

expect.set_options(timeout=30_000)


def test_a_slip_is_named_and_a_right_answer_is_saved(browser, lab):
    twin = practice("one-point-slope", seed=1)
    slip, said = next(iter(twin.question.exercise.slips.items()))
    path = lab.folder / "practising/box.ipynb"
    path.parent.mkdir()
    write_notebook(path, 'from linreg_helpers import practice\npractice("one-point-slope", seed=1)')
    with open_notebook(browser, lab, "practising/box.ipynb") as page:
        run_all(page)
        box = page.locator(".practice")
        field, verdict = box.locator("input"), box.locator(".verdict")
        field.fill(str(slip))
        field.press("Enter")
        expect(verdict).to_contain_text(said)
        expect(page.locator(".lab-words")).to_be_hidden()
        box.get_by_role("button", name="Show the solution").click()
        expect(box.locator(".derivation mjx-container").first).to_be_visible()
        box.get_by_role("button", name="Another like this").click()
        expect(field).to_have_value("")
        field.fill(str(twin.another().exercise.right))
        box.get_by_role("button", name="Check").click()
        expect(verdict).to_contain_text("Correct.")
        page.wait_for_function(
            "jupyterapp.shell.currentWidget.model.toString().includes('\"correct\"')"
        )
        command(page, "docmanager:save")
    assert read_saved(path.parent).statuses()["practice:one-point-slope"] == "correct"
    assert "widgets" not in nbformat.read(path, as_version=4).metadata
