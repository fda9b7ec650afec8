"""Each lesson as its reader first sees it: stored outputs, file browser open, 1280 px wide."""

import time

import pytest
from nbformat.v4 import new_markdown_cell

from tests.browser.harness import open_notebook, write_notebook
from tools.execute import NOTEBOOKS, lessons

FAULTS = """async () => {
  document.querySelectorAll(".jp-Notebook details").forEach((fold) => { fold.open = true; });
  document.body.offsetHeight;  // lay the page out, so that it asks for its fonts
  await document.fonts.ready;
  const faults = [];
  jupyterapp.shell.currentWidget.content.widgets.forEach((cell, index) => {
    const all = (selector) => [...cell.node.querySelectorAll(selector)];
    const source = cell.model.sharedModel.getSource();
    const say = (fault, detail) => faults.push([index, fault, detail ?? source.slice(0, 60)]);
    if (cell.isPlaceholder()) return say("not shown");
    if (cell.model.type == "markdown" && !all(".jp-RenderedMarkdown > *").length) say("not shown");
    // MathJax boxes a syntax error, and prints an unknown command in red.
    if (all("mjx-merror, mjx-mtext[style*='red']").length) say("bad formula");
    if (all(".jp-RenderedLatex:not(:has(mjx-container))").length) say("bad formula");
    for (const formula of all("mjx-container > mjx-math")) {
      const column = formula.closest(".jp-RenderedHTMLCommon, .jp-OutputArea-output");
      const over = formula.getBoundingClientRect().right - column.getBoundingClientRect().right;
      if (over > 1) say("wide formula", `by ${Math.round(over)} px: ${source.slice(0, 60)}`);
    }
    for (const prose of all(".jp-RenderedMarkdown")) {
      const words = prose.cloneNode(true);
      words.querySelectorAll("code, pre, mjx-container").forEach((part) => part.remove());
      const raw = words.textContent.match(/.{0,30}(\\$|\\*\\*).{0,30}/);
      if (raw) say("raw markup", raw[0]);
    }
  });
  return faults;
}"""


def faults(page, patience=15):
    """What is still wrong once JupyterLab and MathJax, which work in the background, are done."""
    page.add_style_tag(content=".jp-Cell { content-visibility: visible !important }")
    deadline = time.monotonic() + patience
    while (found := page.evaluate(FAULTS)) and time.monotonic() < deadline:
        page.wait_for_timeout(300)
    return found


@pytest.mark.parametrize("name", [path.relative_to(NOTEBOOKS).as_posix() for path in lessons()])
def test_lesson_is_typeset(browser, lab, name):
    with open_notebook(browser, lab, name) as page:
        found = faults(page)
    assert not found, "\n".join(f"cell {index}: {fault}: {text}" for index, fault, text in found)


def test_each_kind_of_fault_is_noticed(browser, lab):
    cells = {
        "Good: $x^2$, **bold** and `a ** b`.": None,
        r"$\frac{1}$": "bad formula",
        r"$\nosuchcommand x$": "bad formula",
        "$$" + "x + " * 80 + "x$$": "wide formula",
        "A formula left $open": "raw markup",
        "<details><summary>Hint</summary>\n\n**斜率：**是\n\n</details>": "raw markup",
    }
    write_notebook(lab.folder / "faults.ipynb", *map(new_markdown_cell, cells))
    with open_notebook(browser, lab, "faults.ipynb") as page:
        page.locator("mjx-merror").first.wait_for()
        found = [(index, fault) for index, fault, _text in faults(page, patience=2)]
    assert found == [(index, fault) for index, fault in enumerate(cells.values()) if fault]
