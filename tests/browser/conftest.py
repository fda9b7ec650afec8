"""One JupyterLab and one Chromium for all the browser tests."""

import shutil
from pathlib import Path

import pytest

from tests.browser.harness import chromium, jupyterlab

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"


@pytest.fixture(scope="session")
def lab(tmp_path_factory):
    """JupyterLab on a scratch copy of the notebooks. Tests may add files to `lab.folder`."""
    folder = tmp_path_factory.mktemp("course")
    shutil.copytree(NOTEBOOKS, folder, dirs_exist_ok=True)
    with jupyterlab(folder) as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    with chromium() as running:
        yield running
