"""A Sphinx extension that makes Chinese searchable, though it has no spaces between its words."""

import re

from sphinx.application import Sphinx
from sphinx.search.en import SearchEnglish


class Pairs(SearchEnglish):
    """Index each character and each pair of neighbours. A phrase is found by all of its pairs."""

    lang = "pairs"
    js_splitter_code = r"""
        var splitQuery = (query) => [
          ...query.matchAll(/(?=([一-鿿]{2}))|(?<![一-鿿])[一-鿿](?![一-鿿])|[^\P{L}一-鿿][\w]*/gu),
        ].map((found) => found[1] ?? found[0]);"""

    def split(self, input: str) -> list[str]:
        return re.findall(r"[^\W一-鿿]+|[一-鿿]", input) + re.findall("(?=([一-鿿]{2}))", input)


def setup(app: Sphinx) -> None:
    app.add_search_language(Pairs)
