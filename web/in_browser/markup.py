"""HTML from plain functions. Text stays text unless it is marked as `Html`."""

from html import escape


class Html(str):
    """Markup that we made ourselves."""


def tag(element: str, /, *children: str, **attributes: object) -> Html:
    """`tag("p.note", "a < b", data_id=1)` is `<p class="note" data-id="1">a &lt; b</p>`."""
    name, *classes = element.split(".")
    written = "".join(
        f' {key.replace("_", "-")}="{"" if value is True else escape(str(value))}"'
        for key, value in {"class": " ".join(classes) or None, **attributes}.items()
        if value is not None and value is not False
    )
    if name in ("img", "input"):
        return Html(f"<{name}{written}>")
    inside = "".join(child if isinstance(child, Html) else escape(child) for child in children)
    return Html(f"<{name}{written}>{inside}</{name}>")
