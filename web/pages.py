"""The pages that are not lessons, as Markdown for Sphinx."""

from linreg_helpers.language import _
from web import labs, outputs, practice
from web.in_browser import boxes
from web.in_browser.markup import Html, tag
from web.lessons import Lesson, raw, within

EXAMPLE = "sum((x[i] - xbar)*b)\n= b*sum(x[i] - xbar)\n= b*(sum(x[i]) - m*xbar)\n= 0"
TYPED = {
    "w*x[i] + b": r"w x_i + b",
    "sum(r[i]^2)/m": r"\frac{1}{m}\sum r_i^2",
    "xbar": r"\bar{x}",
    "diff(E, w)": r"\partial E / \partial w",
    "log(sigma*sqrt(2*pi))": r"\log(\sigma\sqrt{2\pi})",
    "inv(X^T*X)*X^T*y": r"(X^\mathsf{T} X)^{-1} X^\mathsf{T} y",
}


def every_page(lessons: list[Lesson]) -> dict[str, str]:
    tools = {"practice": mix(), "working": working()}
    tools |= {"formulas": formulas(lessons), "answers": answers(lessons)}
    trees = [
        "\n".join(["```{toctree}", ":hidden:", f":caption: {caption}", "", *names, "```"])
        for caption, names in [(_("Lessons"), [each.name for each in lessons]), (_("Tools"), tools)]
    ]
    pages = {"index": [*front(lessons), *trees], **tools}
    return {name: "\n\n".join(blocks) for name, blocks in pages.items()}


def title() -> str:
    return _("Linear regression, with no step skipped")


def front(lessons: list[Lesson]) -> list[str]:
    promise = _(
        "A course for people who think they are bad at maths. It goes from noise and likelihood to "
        "a fitted line, and on to your own data. You need school algebra and a little Python."
    )
    start = tag("a.main", _("Start the course"), href=f"{lessons[0].name}.html")
    return [
        f"# {title()}",
        within("lead", promise),
        raw(tag("p.start", start, tag("span", _("Nothing to install. It all runs in this page.")))),
        _(
            "Here a line learns to fit some points by walking downhill. Raise the learning rate, "
            "and it gets there sooner. How far can you raise it?"
        ),
        raw(labs.live("learning_rate")),
        "## " + _("Contents"),
        raw(_contents(lessons)),
        "## " + _("How it works"),
        _(
            "The computer has proved each line of every derivation from the line before. The "
            "exercises check themselves and name your slip, and you can [check any working of your "
            "own](working.md). [Your answers](answers.md) stay in this browser."
        ),
        _(
            "Every lesson ends with practice on fresh numbers, and [mixed practice](practice.md) "
            "brings back what you got wrong."
        ),
        _(
            "Each lesson prints as a handout, and there is a [formula sheet](formulas.md). Each is "
            "also a Jupyter notebook. To run one, install the course from its source, with "
            "`make lab`."
        ),
    ]


def mix() -> list[str]:
    how = _(
        "Fresh questions, up to the lesson that you have reached. A skill comes back more often "
        "if your first try was wrong, or if you opened the solution first."
    )
    return ["# " + _("Mixed practice"), how, raw(practice.box())]


def working() -> list[str]:
    table = [" | ".join([_("You type"), _("It means")]), "---|---"]
    table += [f"| `{typed}` | ${latex}$ |" for typed, latex in TYPED.items()]
    return [
        "# " + _("Check your working"),
        _(
            "Type any algebra of the course's kind. Each line is proved from the one before, or "
            "you are shown numbers for which it fails."
        ),
        raw(boxes.working("working")),
        "## " + _("How to type it"),
        _("Write an equation on each line, or carry a formula on with `=`, like this:"),
        f"```text\n{EXAMPLE}\n```",
        "\n".join(table),
        _(
            "LaTeX pasted from your notes works too. If a letter could mean two things, you are "
            "asked."
        ),
    ]


def formulas(lessons: list[Lesson]) -> list[str]:
    heading = '<h2><a href="{0.name}.html">{0.title}</a></h2>'.format
    recaps = [within("entry", heading(each), each.recap) for each in lessons if each.recap]
    printer = tag("button.link.print", _("Print it on one page"), type="button")
    return ["# " + _("Formula sheet"), raw(tag("div.offers", printer)), within("sheet", *recaps)]


def answers(lessons: list[Lesson]) -> list[str]:
    def button(action: str, words: str) -> Html:
        return tag("button", words, type="button", name=action)

    def question(name: str, words: str, *buttons: Html) -> Html:
        return tag(f"div.question.{name}", tag("p", words), tag("div.row", *buttons), hidden=True)

    form = tag(
        "form",
        tag(
            "div.row",
            button("save", _("Save to a file")),
            button("load", _("Load from a file")),
            button("forget", _("Forget them all")),
        ),
        tag("input", type="file", name="file", accept=".json", hidden=True),
        tag("p.reply", role="status"),
        question(
            "clash",
            _("Some exercises have one answer here and another in the file. Which do you want?"),
            button("mine", _("Keep those here")),
            button("theirs", _("Use the file's")),
        ),
        question(
            "sure",
            _("Forget every answer in this browser? Only a saved file can bring them back."),
            button("keep", _("Keep them")),
            button("erase", _("Forget them")),
        ),
        id="keeping",
    )
    return [
        "# " + _("Your answers"),
        _(
            "They are kept in this browser, and are never sent anywhere. To carry them to another "
            "device, save them to a file here, and load it there."
        ),
        raw(form),
        "## " + _("How far you are"),
        raw(_contents(lessons)),
    ]


def _contents(lessons: list[Lesson]) -> Html:
    def entry(lesson: Lesson) -> Html:
        words = tag("b", lesson.title), tag("span.about", outputs.inline(lesson.question))
        return tag("li", tag("a", *words, href=f"{lesson.name}.html"))

    return tag("ul.contents", *map(entry, lessons))
