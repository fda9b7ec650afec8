"""nbgrader runs one student's code and adds up the points, in a course folder of their own.

The notebook that it runs is built here, and holds no right answer. Each answer leaves the kernel as
JSON, and is checked outside it. So code that tampers with `check`, or with nbgrader's cells, can
change nothing but the answer that it gives.
"""

import json
import logging
import os
import pickle
import sysconfig
import tempfile
import warnings
from dataclasses import replace
from pathlib import Path
from typing import Any

import nbformat
from nbclient.exceptions import DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook, new_output
from nbgrader.api import Gradebook
from nbgrader.converters import Autograde, GenerateAssignment
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import Execute, SaveAutoGrades
from traitlets import Unicode

from classroom.homework.sheets import KERNEL, first_cell
from linreg_helpers.checks import Algebra, Code, Verdict, slips
from linreg_helpers.checks.handing_in import wording
from linreg_helpers.checks.questions import Question
from linreg_helpers.language import _

SECONDS_TO_START = 120
QUIET = """
import os, sys, linreg_helpers.checks.handing_in
sys.stdout = sys.stderr = open(os.devnull, "w", errors="replace")
exit = quit = sys.exit
"""
HAND_OVER = """
import pickle as _pickle, linreg_helpers.checks.handing_in as _handing, IPython.display as _show
_answer, answer = globals().get("answer", ...), ...
_show.display({{"text/plain": _handing.as_json(_answer, _pickle.loads({calls!r}))}}, raw=True)
"""


def empty_gradebook() -> bytes:
    """Making one takes longer than marking a sheet, so each student gets a copy of this."""
    # nbgrader runs alembic by its name, and this environment need not have been activated.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as root:
        Gradebook(CourseDirectory(root=root).db_url, "course").close()
        return Path(root, "gradebook.db").read_bytes()


class Run(Execute):
    """If a cell hangs or kills the kernel, start again without it, so that the rest still count."""

    folder = Unicode(help="A private place for the kernel's sockets.")

    def preprocess(self, notebook: NotebookNode, resources: Any = None, km: Any = None) -> Any:
        self.interrupt_on_timeout, self.shutdown_kernel = False, "immediate"
        self.timeout_func = lambda cell: (
            self.timeout if cell and cell.metadata else SECONDS_TO_START
        )
        while True:
            self.running = notebook.cells[0]
            try:
                return super().preprocess(notebook, resources)
            except (TimeoutError, DeadKernelError):
                if not self.running.metadata or not self.running.source:  # it is not the student's
                    raise
                self.running.source, self.running.metadata.stuck = "", True

    def preprocess_cell(self, cell: NotebookNode, resources: Any, index: int) -> Any:
        self.running = cell
        return super().preprocess_cell(cell, resources, index)

    def create_kernel_manager(self) -> Any:
        manager = super().create_kernel_manager()
        manager.kernel_spec_manager.kernel_dirs = []  # so that "python3" means this Python
        if os.name == "nt":
            manager.transport_encryption = "auto"
        else:  # kernels that start side by side can be given the same port, so use none
            manager.transport, manager.ip = "ipc", str(Path(self.folder, "kernel"))
        return manager


def guarded(question: Question, verdict: Verdict) -> Verdict:
    """For a teacher's own question: name the slip, but work no case, which shows the answer."""
    exercise = question.exercise
    if isinstance(exercise, Code):
        introduces_case = verdict.message == _("Here is a small case to work through by hand.")
        return Verdict(verdict.status, "" if introduces_case else verdict.message)
    if isinstance(exercise, Algebra) and verdict.read:
        lead = _("This does not hold for the right answer. {example}").format(example="").strip()
        line, lead, case = verdict.message.partition(lead)
        named = [said for said in (*exercise.slips.values(), slips.sign()) if said in case]
        return Verdict("wrong", " ".join([line + lead, *named]), read=verdict.read)
    return verdict


def judged(question: Question, cells: list[NotebookNode]) -> Verdict:
    """The last of the cells is the one that hands the answer over."""
    words = wording()
    try:
        answer = json.loads(cells[-1].outputs[-1].data["text/plain"])
    except (ValueError, LookupError, AttributeError):
        answer = ""
    if isinstance(answer, list) and isinstance(question.exercise, Code):
        results = iter(answer)
        verdict = question.check(lambda *_arguments: next(results))
    else:
        verdict = question.check(answer)
    if verdict.status != "untouched":
        verdict = verdict if question.skill else guarded(question, verdict)
        is_bare = verdict.status == "wrong" and not verdict.message
        return replace(verdict, message=words["wrong"]) if is_bare else verdict
    if any(cell.metadata.get("stuck") for cell in cells):
        return Verdict("wrong", words["stuck"])
    errors = [f"{o.ename}: {o.evalue}" for cell in cells for o in cell.outputs if "ename" in o]
    if errors:
        return Verdict("wrong", words["error"], errors[0][:300])
    return replace(verdict, message=words["blank"])


def points_for(verdict: Verdict) -> int:
    """An answer that agrees on numbers has its point, though it could not be proved."""
    return int(verdict.status in ("correct", "unsure"))


def grade(
    questions: list[Question], code: dict[int, list[str]], language: str, seconds: int, book: bytes
) -> tuple[float, list[Verdict]]:
    """The total, and the verdict on each question."""
    cells, verdicts = [new_code_cell(first_cell(language) + QUIET)], list[Verdict]()
    for number, question in enumerate([None, *questions]):
        cells += [new_code_cell(s, metadata={"question": number}) for s in code.get(number, [])]
        if question:
            trials = question.exercise.trials() if isinstance(question.exercise, Code) else []
            calls = pickle.dumps([tuple(trial.values()) for trial in trials])
            marks = {"grade": True, "solution": False, "locked": True, "points": 1}
            label = {"grade_id": f"q{number}", "schema_version": 3}
            metadata = {"question": number, "nbgrader": {**marks, **label}}
            cells.append(new_code_cell(HAND_OVER.format(calls=calls), metadata=metadata))

    def judge(notebook: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        """Leave each graded cell showing its points, which is what nbgrader reads."""
        for number, question in enumerate(questions, start=1):
            own = [cell for cell in notebook.cells if cell.metadata.get("question") == number]
            verdicts.append(judged(question, own))
            points = {"text/plain": str(points_for(verdicts[-1]))}
            for cell in own:
                cell.outputs = []
            own[-1].outputs = [new_output("execute_result", points)]
        return notebook, resources

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as root:
        ours = [cell for cell in cells if "nbgrader" in cell.metadata]
        for place, held in [("source", ours), ("submitted/student", cells)]:
            Path(root, place, "work").mkdir(parents=True)
            nbformat.write(
                new_notebook(cells=held, metadata=KERNEL), Path(root, place, "work/sheet.ipynb")
            )
        course = CourseDirectory(root=root, assignment_id="work", course_id="course")
        Path(root, "gradebook.db").write_bytes(book)
        warnings.filterwarnings("ignore", module="nbgrader")  # about its own use of SQLAlchemy
        faults, quiet = (logging.Logger("nbgrader", level) for level in ("ERROR", "CRITICAL"))
        GenerateAssignment(course, log=faults).start()
        steps = [Run(timeout=seconds, folder=root, log=quiet), judge, SaveAutoGrades]
        Autograde(course, autograde_preprocessors=steps, log=faults).start()
        with Gradebook(course.db_url, course.course_id) as gradebook:
            return gradebook.find_submission("work", "student").score, verdicts
