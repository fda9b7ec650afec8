"""The language of the helpers' messages and labels. Catalogues are gettext files in locale/."""

from pathlib import Path

LOCALE = Path(__file__).parent / "locale"
_translations: dict[str, str] = {}


def set_language(language: str) -> None:
    """Show messages and labels in this language from now on: `set_language("zh")`."""
    import polib

    known = ["en", *sorted({path.parent.name for path in LOCALE.glob("*/*.po")})]
    if language not in known:
        raise ValueError(f"There is no {language!r} edition. Choose from: {', '.join(known)}.")
    _translations.clear()
    for path in sorted(LOCALE.glob(f"{language}/*.po")):
        for entry in polib.pofile(str(path)).translated_entries():
            if any(file.endswith(".py") for file, _line in entry.occurrences):  # not a notebook's
                _translations[entry.msgid] = entry.msgstr


def _(message: str) -> str:
    """The message in the chosen language. Call it when the text is shown, not at import."""
    return _translations.get(message, message)
