"""What each kind of cell becomes on the website."""

import re

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from linreg_helpers.language import LOCALE
from tools import catalogues
from web import lessons, typesetting
from web.in_browser.markup import tag

FOLDED = "<details><summary>Solution</summary>\n\n```python\nanswer = {}\n```\n\n</details>"


def code(source, *tags, printed=""):
    outputs = [new_output("stream", text=printed)] * bool(printed)
    return new_code_cell(source, metadata={"tags": list(tags)}, outputs=outputs)


def prose(source, *tags):
    return new_markdown_cell(source, metadata={"tags": list(tags)})


@pytest.fixture
def page(tmp_path):
    def made(*cells, first="import numpy as np"):
        every = [prose("# 1. A title"), code(first), *cells]
        return lessons.page(lessons.Lesson(tmp_path / "01_a.ipynb", every), tmp_path)

    return lambda *cells, **first: made(*cells, **first).partition("<script")[0]


def test_tags_decide_what_is_shown(page):
    text = page(
        prose("Press Shift + Enter.", "notebook-only"),
        code("taught = 1", printed="<one>"),
        code("drawn = 2", "hide-input", printed="two"),
        prose("See [lesson 2](02_b.ipynb)."),
        first='from linreg_helpers import (\n    b,\n)\n\nx = [1]  # data\n\nset_language("zh")',
    )
    text = re.sub(r"</?span[^>]*>", "", text)
    wanted = [
        "taught = 1",
        "&lt;one&gt;",
        "two",
        "(02_b.md)",
        "x = [1]  # data",
        '"01_a.ipynb"',
    ]
    assert [part for part in wanted if part not in text] == []
    assert [part for part in ["Shift", "drawn", "import", "set_language"] if part in text] == []


def test_a_first_cell_that_only_imports_is_left_out(page):
    assert "numpy" not in page()


def test_a_solution_shows_what_to_type(page):
    text = page(
        prose("## A heading\n\n**Exercise 1.1** (practice). Rewrite it."),
        code('answer = """\n    ...\n"""\ncheck("split-a-sum", answer)', "exercise"),
        prose(FOLDED.format('"""\n    a\n    = b\n"""'), "solution"),
    )
    assert "```text\na\n= b\n```" in text and 'rows="3"' in text
    assert text.index("## A heading") < text.index('<div class="exercise">')


@pytest.mark.parametrize(
    ("question", "complaint"),
    [("**Exercise 1.1** Which?\n\n- **a.** This.", "each of its options"), ("Which?", "no title")],
)
def test_a_question_that_the_page_cannot_ask_stops_the_build(page, question, complaint):
    cell = code('answer = "..."\ncheck("bigger-rate", answer)', "exercise")
    with pytest.raises(ValueError, match=complaint):
        page(prose(question), cell, prose(FOLDED.format('"c"'), "solution"))


def test_a_stubs_comments_stand_above_its_editor(page):
    stub = "def my_slope(u, h):\n    # So `f(2)`\n    # gives 19.\n    return ...\n\n"
    text = page(
        prose("**Exercise 1.1** Code it."),
        code(f'{stub}check("slope-by-nudge", my_slope)', "exercise"),
        prose("", "solution"),
    )
    assert "So <code>f(2)</code> gives 19.</p>" in text
    assert ">def my_slope(u, h):\n    return ...</textarea>" in text


@pytest.mark.parametrize("lead", ["More:", "## Practice\n\nMore:"])
def test_a_practice_cell_is_a_section_with_a_solved_question(page, lead):
    text = page(prose(lead), code("practice(4)", "practice", printed="Run this cell."))
    assert text.count("## Practice") == 1 and "More:" in text and "Lesson 4 · " in text
    assert '<div class="result">' in text and "cell" not in text and "practice(4)" not in text


def test_only_formulas_are_typeset():
    html = r'<pre>\(a\)</pre><img alt="\(b\)"><span class="mathjax_ignore">\(c\)</span>\(d\) \[e\]'
    found = [each["inline"] or each["displayed"] for each in typesetting.MATHS.finditer(html)]
    assert list(filter(None, found)) == ["d", "e"]


def test_text_stays_text():
    made = tag("p.a", "<i>", tag("input", value='"><i>', checked=False, hidden=True))
    assert made == '<p class="a">&lt;i&gt;<input value="&quot;&gt;&lt;i&gt;" hidden=""></p>'


@pytest.mark.parametrize("path", sorted(LOCALE.glob("*/web.po")), ids=lambda path: path.parent.name)
def test_the_sites_words_do_not_change_the_notebooks(path):
    """All the catalogues are loaded into one table, and this one is the last."""
    ours = catalogues.read(path)
    for other in path.parent.glob("*.po"):
        shared = {key: words for key, words in catalogues.read(other).items() if key in ours}
        assert shared == {key: ours[key] for key in shared}, other.name
