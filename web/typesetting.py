"""Typeset the finished pages' formulas now, so that reading them needs no script."""

import re
from html import unescape
from pathlib import Path

from web import node

MATHS = re.compile(
    r"<(pre|code|textarea|script|title)\b.*?</\1>"
    r'|<(\w+) class="[^"]*mathjax_ignore.*?</\2>|<[^>]*>'
    r"|\\\((?P<inline>.*?)\\\)|\\\[(?P<displayed>.*?)\\\]",  # the lines above are passed over
    re.DOTALL,
)

# A browser would begin a line with the comma that follows a formula. book.css prevents it.
STOP = re.compile(r"(?<=\\\)</span>)[.,;:?!)”，。；：？！、）]+")


def typeset(paths: list[Path]) -> None:
    marked = r'<span class="stop">\g<0></span>'
    pages = {path: STOP.sub(marked, path.read_text("utf-8")) for path in paths}
    formulas = {
        found[0]: (unescape(found["inline"] or found["displayed"]), not found["inline"])
        for page in pages.values()
        for found in MATHS.finditer(page)
        if found["inline"] or found["displayed"]
    }
    html = dict(zip(formulas, node.run("typesetting.mjs", list(formulas.values())), strict=True))
    for path, page in pages.items():
        path.write_text(MATHS.sub(lambda found: html.get(found[0], found[0]), page), "utf-8")
