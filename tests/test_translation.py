"""Each other edition says what the English says now, and its labels can be drawn."""

import ast
import logging

import nbformat
import pytest
from fontTools.ttLib import TTFont
from matplotlib.font_manager import findfont
from nbformat.v4 import new_code_cell, new_markdown_cell

from linreg_helpers import check, figure, plots, set_language
from linreg_helpers.drawing.backdrop import still
from linreg_helpers.drawing.running import Running
from linreg_helpers.drawing.style import CHINESE_FONT_FILE
from linreg_helpers.language import LOCALE
from linreg_helpers.lessons import every_lab
from tools import catalogues, translate
from tools.execute import NOTEBOOKS, lessons
from tools.phrases import phrases

LANGUAGES = [path.name for path in LOCALE.iterdir()]
every_translated_lesson = pytest.mark.parametrize(
    "path",
    [path for path in lessons() if path.parent != NOTEBOOKS],
    ids=lambda path: path.relative_to(NOTEBOOKS).as_posix(),
)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_phrase_is_translated_with_its_formulas_and_numbers(language):
    wanted = catalogues.wanted()
    assert {path.stem for path in (LOCALE / language).glob("*.po")} == set(wanted)
    found = [
        problem
        for part, phrases in wanted.items()
        for problem in catalogues.problems(
            phrases, catalogues.read(LOCALE / language / f"{part}.po")
        )
    ]
    assert not found, "\n".join([*found, "Run `make translate`, and fill in the catalogue."])


@every_translated_lesson
def test_the_stored_lesson_is_what_the_catalogue_makes(path):
    made = translate.edition(NOTEBOOKS / path.name, path.parent.name).cells
    stored = nbformat.read(path, as_version=4).cells
    for number, (one, other) in enumerate(zip(made, stored, strict=True), start=1):
        same = (one.source, one.metadata) == (other.source, other.metadata)
        assert same, f"{path.name} cell {number} is out of date. Run `make translate`."


def skeleton(cell):
    """The code with its strings blanked, beside the fields of its f-strings."""
    tree = ast.parse(cell.source)
    for node in ast.walk(tree):
        if isinstance(node, ast.JoinedStr):
            fields = (part for part in node.values if isinstance(part, ast.FormattedValue))
            node.values = sorted(fields, key=ast.dump)
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            node.value = ""
    return [ast.dump(statement) for statement in tree.body]


@every_translated_lesson
def test_the_code_differs_only_in_its_words_and_its_language(path):
    english, theirs = (
        [skeleton(c) for c in nbformat.read(each, as_version=4).cells if c.cell_type == "code"]
        for each in (NOTEBOOKS / path.name, path)
    )
    assert "set_language" in theirs[0].pop()
    for first in (english[0], theirs[0]):
        first[:] = [statement for statement in first if "module='linreg_helpers'" not in statement]
    assert english == theirs


@pytest.mark.parametrize(
    ("english", "chinese", "complaint"),
    [
        ("Now $w = 2$ for 3 birds.", "现在 3 只企鹅的 $w = 2$。", None),
        ("Now $w = 2$ for three birds.", "现在 3 只企鹅的 $w = 2$。", "not translated"),
        ("Now $w = 2$ for 3 birds.", "现在 3 只企鹅的 $w = 1$。", "loses ['$w = 2$']"),
        ("Now $w = 2$ for 3 birds.", "现在 4 只企鹅的 $w = 2$。", "adds ['4']"),
    ],
)
def test_drift_is_noticed_and_its_cell_named(tmp_path, english, chinese, complaint):
    cells = [new_code_cell("x = 1"), new_markdown_cell(english)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "a.ipynb")
    wanted = catalogues.wanted(notebooks=tmp_path, package=tmp_path)["a"]
    found = list(catalogues.problems(wanted, {"Now $w = 2$ for 3 birds.": chinese}))
    assert len(found) == bool(complaint)
    assert all(line.startswith("a.ipynb cell 2") and complaint in line for line in found)


def test_words_that_are_shown_are_found_and_column_names_are_not():
    cell = new_code_cell('print(f"mean: {t[\'mass\']}", t["body mass"])  # in grams')
    assert phrases(cell) == ["mean: {t['mass']}", "in grams"]


def test_the_bundled_fonts_hold_every_character_that_may_be_drawn():
    chinese = set(TTFont(CHINESE_FONT_FILE).getBestCmap())
    either = chinese | set(TTFont(findfont("DejaVu Sans")).getBestCmap())
    text = "".join("".join(catalogues.read(path).values()) for path in LOCALE.glob("zh/*.po"))
    assert {letter for letter in text if ord(letter) not in either} <= {"\n"}
    assert {letter for letter in text if letter >= "\u3000" and ord(letter) not in chinese} == set()
    assert set(map(ord, "房价面积年龄收入销售额温度身高（万元）")) <= chinese


@pytest.fixture
def missing_glyphs(caplog, recwarn):
    """matplotlib warns about a glyph that plain text lacks, and logs one that $…$ lacks."""
    caplog.set_level(logging.WARNING)
    yield lambda: [*caplog.messages, *(str(warning.message) for warning in recwarn)]
    set_language("en")


@pytest.mark.parametrize(
    ("language", "label", "drawn"),
    [("zh", "斜率 $w_1$ 的估计", True), ("en", "房价（万元）", True), ("zh", "龘 $w$", False)],
)
def test_chinese_labels_need_no_system_font(missing_glyphs, language, label, drawn):
    set_language(language)
    with figure("面积与房价", "面积", "房价", "") as ax:
        plots.points(ax, [1, 2], [3, 4], label=label)
    assert (missing_glyphs() == []) == drawn


@pytest.mark.parametrize("name", every_lab())
def test_every_lab_speaks_chinese(missing_glyphs, name):
    english = Running(every_lab()[name]())
    set_language("zh")
    chinese = Running(every_lab()[name]())
    assert chinese.view.sentence.endswith("。")
    assert still(chinese.lab, chinese.view) != still(english.lab, english.view)
    assert missing_glyphs() == []


def test_feedback_follows_the_language(missing_glyphs):
    set_language("zh")
    assert "答对了" in repr(check("sum-by-hand", 14))
    set_language("en")
    assert "Correct" in repr(check("sum-by-hand", 14))
    with pytest.raises(ValueError, match="Choose from: en, zh"):
        set_language("xx")
