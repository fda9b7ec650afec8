"""Re-execute notebooks in place: `python -m tools.execute [FILES]`.

A notebook whose results have not changed comes out byte for byte the same.
"""

import argparse
import os
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from linreg_helpers.updating.stamps import add_stamp

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
KERNELSPEC = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
WIDGET = "application/vnd.jupyter.widget-view+json"


def lessons() -> list[Path]:
    """Every lesson of every edition, English first."""
    return [*sorted(NOTEBOOKS.glob("*.ipynb")), *sorted(NOTEBOOKS.glob("[!.]*/*.ipynb"))]


def client(notebook: nbformat.NotebookNode, folder: str) -> NotebookClient:
    """A runner whose kernel is this Python, working in `folder`."""
    runner = NotebookClient(
        notebook,
        kernel_name="python3",
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,  # where printed text is split depends on timing
        resources={"metadata": {"path": folder}},
    )
    runner.km = runner.create_kernel_manager()
    # With nowhere to look, "python3" means this Python and never a kernel of the user's.
    runner.km.kernel_spec_manager.kernel_dirs = []
    runner.km.transport_encryption = "auto"  # the kernel prints a warning without it
    return runner


def remove_noise(notebook: nbformat.NotebookNode) -> None:
    """Drop whatever differs between two runs or two machines."""
    notebook.metadata.pop("widgets", None)
    notebook.metadata["kernelspec"] = KERNELSPEC
    notebook.metadata["language_info"] = {"name": "python", "pygments_lexer": "ipython3"}
    for cell in notebook.cells:
        for key in ("execution", "trusted"):
            cell.metadata.pop(key, None)
        for position, output in enumerate(cell.get("outputs", [])):
            if WIDGET in output.get("data", {}):
                output.data[WIDGET]["model_id"] = f"{cell.id}-{position}"


def execute(path: Path) -> str | None:
    """Run one notebook and save it. If a cell fails, leave the file alone and say what failed."""
    notebook = nbformat.read(path, as_version=4)
    with tempfile.TemporaryDirectory() as scratch:
        try:
            client(notebook, scratch).execute(cleanup_kc=True)
        except CellExecutionError as error:
            return str(error)
    remove_noise(notebook)
    add_stamp(notebook)  # by which `linreg-course --update` knows a learner's copy
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
    return None


def execute_all(paths: list[Path]) -> bool:
    """Run and save several notebooks at once. True if they all ran."""
    errors = []
    with ProcessPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
        for path, error in zip(paths, pool.map(execute, paths), strict=True):
            print(f"{os.path.relpath(path)}: " + (f"FAILED\n{error}" if error else "done"))
            errors.append(error)
    return not any(errors)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="default: every English lesson")
    sys.exit(not execute_all(parser.parse_args().files or sorted(NOTEBOOKS.glob("*.ipynb"))))


if __name__ == "__main__":
    main()
