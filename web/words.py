"""The words of the page's frame and of its scripts, in the current language."""

from linreg_helpers.language import _


def frame() -> dict[str, str]:
    return {
        "code": _("en"),  # the language, as a browser names it
        "language": _("English"),  # and as its readers do
        "brand": _("Linear regression"),
        "skip": _("Skip to the text"),
        "contents": _("Contents"),
        "search": _("Search"),
        "dark": _("Dark theme"),
        "previous": _("Previous"),
        "next": _("Next"),
        "turn": _("Previous and next"),
        "licences": _("Licences"),
        "noscript": _("Search needs JavaScript."),
    }


def scripts() -> dict[str, str]:
    return {
        "progress": _("{right} of {all} right"),
        "loadingLab": _("Loading the lab… {percent}%"),
        "startingLab": _("Starting the lab…"),
        "loading": _("Loading the checker… {percent}%"),
        "checking": _("Checking…"),
        "wait": _("One moment…"),
        "wide": _("Scroll sideways for the rest →"),
        "retry": _("Try again"),
        "stillReads": _("The text, figures and solutions are all still here."),
        "fromDisk": _(
            "Python cannot start in a page opened straight from a disk. Put the site on a web "
            "host, or use make serve."
        ),
        "noDownload": _("Python could not be downloaded ({cause})."),
        "noStart": _("Python could not start in this browser ({cause}). Try a newer one."),
        "crashed": _("Python stopped unexpectedly ({cause})."),
        "tooLong": _("I stopped that after {seconds} seconds. Is there a loop that never ends?"),
        "tooBig": _("I stopped that after {seconds} seconds. Split it into smaller pieces."),
        "correct": _("✓ This was right when you last checked it."),
        "wrong": _("✗ This was not right yet. Check it again to see why."),
        "unsure": _("? This was very likely right when you last checked it."),
        "notKept": _("This browser will not store your answer, so it will be gone when you leave."),
        "saved": _("Answers saved: {count}."),
        "loaded": _("Answers loaded: {count}."),
        "forgotten": _("This browser now holds none of your answers."),
        "notOurs": _("That is not a file of answers from this course. Nothing has changed."),
        "tooNew": _("That file is from a newer version of this site. Nothing has changed."),
        "noRoom": _("This browser would not store them all. Keep the file."),
    }
