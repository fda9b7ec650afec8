"""Model-written and model-labelled steps, in the manner of textbooks, courses and students.

first.jsonl to seventh.jsonl were written without sight of the code, and so was tempting.jsonl.
textbooks.jsonl was written while the checker was, and doubtful.jsonl to tempt it into guessing, so
there a question is a fair answer.
"""

from pathlib import Path

import pytest

from benchmarks.checks import outcomes

SETS = sorted((Path(__file__).parent / "steps").glob("*.jsonl"))


@pytest.mark.parametrize("path", SETS, ids=lambda path: path.stem)
def test_no_verdict_is_wrong_and_most_true_steps_are_proved(path):
    found = outcomes(path)
    assert [
        step for step, outcome in found if outcome == ("refuted" if step["true"] else "proved")
    ] == []
    true = [outcome for step, outcome in found if step["true"]]
    false = [outcome for step, outcome in found if not step["true"]]
    assert true.count("proved") >= len(true) * (0.5 if path.stem == "doubtful" else 0.9)
    assert false.count("refuted") >= len(false) * (0.3 if path.stem == "doubtful" else 0.6)
