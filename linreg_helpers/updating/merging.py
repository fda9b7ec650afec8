"""Make a learner's changes to a cell again in the course's new version of it."""

from difflib import SequenceMatcher

from linreg_helpers.updating.stamps import digest, without_comments


def _compare(first: list[str], second: list[str]) -> SequenceMatcher[str]:
    return SequenceMatcher(None, first, second, autojunk=False)


def merged(original: list[str], mine: list[str], new: list[str]) -> list[str] | None:
    """The lines of `new` with my changes, or None if the course changed the lines that I did.

    `original` holds the digests of the lines from which both versions began.
    """
    kept = _compare(without_comments(original), without_comments([digest(line) for line in new]))
    now_at = {
        was + k: now + k for was, now, size in kept.get_matching_blocks() for k in range(size)
    }
    changes = _compare(original, [digest(line) for line in mine]).get_opcodes()
    result = list(new)
    for kind, start, end, my_start, my_end in reversed(changes):  # so that `now_at` stays true
        if kind == "equal":
            continue
        if start in now_at:
            place = now_at[start]
        elif start == end and start - 1 in now_at:  # added below a line that is still there
            place = now_at[start - 1] + 1
        else:
            return None
        if any(now_at.get(start + k) != place + k for k in range(end - start)):
            return None
        result[place : place + end - start] = mine[my_start:my_end]
    return result
