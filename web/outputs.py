"""A cell's code and stored outputs as HTML."""

import re
from base64 import b64decode
from html import escape
from io import BytesIO
from pathlib import Path

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from nbformat import NotebookNode
from PIL import Image
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from web.in_browser.markup import Html, tag
from web.node import fingerprint

MARKDOWN = MarkdownIt("commonmark", {"typographer": True}).enable(["table", "smartquotes"])
MARKDOWN.use(dollarmath_plugin, renderer=lambda latex, _options: rf"\({escape(latex)}\)")


def inline(markdown: str) -> Html:
    return Html(MARKDOWN.renderInline(markdown))


def code(source: str) -> Html:
    """Each line knows its indent, so that on a phone it wraps further in, and never further out."""
    lines = highlight(source, PythonLexer(), HtmlFormatter(nowrap=True)).splitlines(keepends=True)
    indents = (len(line) - len(line.lstrip()) for line in source.strip("\n").splitlines())
    spans = (
        tag("span.line", Html(line), style=f"--indent: {indent + 2}ch")
        for line, indent in zip(lines, indents, strict=True)
    )
    return tag("div.highlight", tag("pre", *spans))


def shown(outputs: list[NotebookNode], folder: Path) -> Html:
    """Pictures are saved under `folder`. Markdown straight after a picture is its caption."""
    parts, waiting = [], list(outputs)
    while waiting:
        output = waiting.pop(0)
        data = output.get("data", {})
        if "image/png" in data:
            captioned = waiting and "text/markdown" in waiting[0].get("data", {})
            caption = waiting.pop(0).data["text/markdown"] if captioned else ""
            words = [tag("figcaption", inline(caption))] * bool(caption)
            parts.append(tag("figure", _picture(output, folder), *words))
        elif "text/html" in data:
            parts.append(tag("div.result", Html(data["text/html"])))
        elif "text/latex" in data:
            parts.append(tag("div.result", rf"\[{data['text/latex'].strip('$')}\]"))
        elif "text/markdown" in data:
            parts.append(tag("div.result", Html(MARKDOWN.render(data["text/markdown"]))))
        else:
            text = output.text if output.output_type == "stream" else data["text/plain"]
            in_columns = re.search(r"\S  +\S|^array", text)  # and so must not be wrapped
            parts.append(tag("pre.printed" + ".words" * (not in_columns), text.rstrip()))
    return Html("".join(parts))


def _picture(output: NotebookNode, folder: Path) -> Html:
    """It links to itself, so that a tap enlarges it on a phone."""
    png, about = b64decode(output.data["image/png"]), output.metadata.get("image/png", {})
    address = f"pictures/{fingerprint(png)}.png"
    (folder / "pictures").mkdir(parents=True, exist_ok=True)
    (folder / address).write_bytes(png)
    across, down = Image.open(BytesIO(png)).size
    width = about.get("width", across)
    size = {"width": width, "height": round(width * down / across)}
    image = tag("img", src=address, alt=about.get("alt", output.data["text/plain"]), **size)
    return tag("a", image, href=address)
