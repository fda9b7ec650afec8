"""Build the website into site/: `python -m web.build`."""

import shutil
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sphinx.application import Sphinx

from linreg_helpers.language import LOCALE, set_language
from web import lessons, node, pages, runtime, typesetting, words
from web.node import MODULES, WEB

ROOT, DRAWING = WEB.parent, LOCALE.parent / "drawing"
NOTEBOOKS = ROOT / "notebooks"
KATEX, SERIF = MODULES / "katex", MODULES / "@fontsource-variable/source-serif-4"
SETTINGS = {
    "extensions": ["myst_parser", "web.search"],
    "myst_enable_extensions": ["dollarmath"],
    "myst_dmath_double_inline": True,
    "myst_update_mathjax": False,
    "html_theme": "basic",
    "templates_path": [str(WEB / "templates")],
    "html_search_language": "pairs",
    "html_copy_source": False,
    "html_use_index": False,
    "html_permalinks": False,
}


def build(site: Path, notebooks: Path = NOTEBOOKS) -> None:
    """Make `site`, which must not exist yet."""
    node.install()
    _assets(site)
    python = runtime.publish(site / "python")
    folders = {
        "en": "",
        **{p.parent.name: p.parent.name + "/" for p in notebooks.glob("[!.]*/*.ipynb")},
    }
    editions = []
    for language, folder in sorted(folders.items()):
        set_language(language)
        editions.append({"name": language, "folder": folder, **words.frame()})
    set_language("en")
    with ProcessPoolExecutor(max_tasks_per_child=1) as pool:  # Sphinx keeps to its first language
        jobs = [pool.submit(_edition, site, notebooks, e, editions, python) for e in editions]
        for job in jobs:
            job.result()
    typesetting.typeset(list(site.rglob("*.html")))
    (site / ".nojekyll").touch()  # or GitHub Pages may leave out _static/


def _assets(site: Path) -> None:
    assets = Path(shutil.copytree(WEB / "assets", site / "assets"))
    scripts = [KATEX / "dist/katex.min.js", KATEX / "dist/contrib/auto-render.min.js"]
    for path in [*DRAWING.glob("stage.*"), KATEX / "dist/katex.min.css", *scripts]:
        shutil.copy(path, assets)
    (assets / "fonts").mkdir()
    for path in [*KATEX.glob("dist/fonts/*.woff2"), *SERIF.glob("files/*-latin-wght-*")]:
        shutil.copy(path, assets / "fonts")
    shutil.copy(SERIF / "files/source-serif-4-greek-wght-normal.woff2", assets / "fonts")
    terms = [WEB / "credits.txt", ROOT / "LICENSE", LOCALE.parent / "datasets/README.md"]
    terms += [KATEX / "LICENSE", SERIF / "LICENSE"]
    text = f"\n\n{'-' * 80}\n\n".join(path.read_text("utf-8").strip() for path in terms)
    (site / "licences.txt").write_text(text, "utf-8-sig")


def _edition(
    site: Path, notebooks: Path, edition: dict[str, str], editions: list[Any], python: Any
) -> None:
    set_language(edition["name"])
    folder = site / edition["folder"]
    folder.mkdir(exist_ok=True)
    found = [lessons.read(path) for path in sorted((notebooks / edition["folder"]).glob("*.ipynb"))]
    sources = {lesson.name: lessons.page(lesson, folder) for lesson in found}
    for lesson in found:
        shutil.copy(lesson.path, folder)
    root = "../" * bool(edition["folder"])
    exercises = {f"{lesson.name}.html": lesson.exercises for lesson in found}
    for_scripts = {"language": edition["name"], "words": words.scripts(), "root": root}
    for_scripts |= {"python": python, "exercises": exercises}
    context = {"edition": edition, "editions": editions, "root": root, "for_scripts": for_scripts}
    settings = SETTINGS | {"project": pages.title(), "html_context": context}
    settings["language"] = edition["code"].replace("-", "_")
    with TemporaryDirectory() as scratch:
        source, made = Path(scratch, "source"), Path(scratch, "made")
        source.mkdir()
        for name, markdown in (sources | pages.every_page(found)).items():
            (source / f"{name}.md").write_text(markdown, "utf-8")
        sphinx = Sphinx(
            source,
            None,
            made,
            Path(scratch, "trees"),
            "html",
            settings,
            status=None,
            warningiserror=True,
        )
        sphinx.build()
        if sphinx.statuscode:
            raise ValueError("Sphinx gave the warnings above, so the site was not built.")
        unused = shutil.ignore_patterns(".*", "*.inv", "*.css", "*.png", "*-stemmer.js", "_sources")
        shutil.copytree(made, folder, ignore=unused, dirs_exist_ok=True)


def main() -> None:
    with TemporaryDirectory() as scratch:  # so that a failed build leaves the last one standing
        build(Path(scratch, "site"))
        shutil.rmtree(ROOT / "site", ignore_errors=True)
        shutil.move(Path(scratch, "site"), ROOT / "site")
    print("The site is in site/. To see it: make serve")


if __name__ == "__main__":
    main()
