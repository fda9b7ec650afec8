import os
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.website.hosting import hosted, visitor, without_python
from web.build import build

expect.set_options(timeout=30_000)


def built(folder):
    """Of the processes that `pytest -n` starts, the first builds the site and the rest wait."""
    try:
        (folder / "building").mkdir()
    except FileExistsError:
        while not (folder / "ended").exists():
            time.sleep(0.2)
    else:
        try:
            build(folder / "building/site")
            (folder / "building/site").rename(folder / "site")
        finally:
            (folder / "ended").touch()
    return folder / "site"


@pytest.fixture(scope="session")
def host(tmp_path_factory):
    """`SITE=site pytest …` tests what `make site` has just built."""
    scratch = tmp_path_factory.getbasetemp()
    shared = scratch.parent if "PYTEST_XDIST_WORKER" in os.environ else scratch
    site = Path(os.environ.get("SITE") or built(shared)).resolve()
    assert (site / "index.html").is_file(), f"No site was built in {site}."
    with hosted(site) as running:
        yield running


def no_faults(page):
    faults, page.faults[:] = page.faults[:], []
    assert faults == []


@pytest.fixture(scope="session")
def window(browser, host):
    with visitor(browser, host, has_touch=True) as page:
        page.goto("answers.html")
        yield page


@pytest.fixture
def reader(window):
    """A page whose Python never arrives. It is a new tab, which is quicker than a new profile."""
    window.evaluate("localStorage.clear()")
    page = window.context.new_page()
    without_python(page)
    yield page
    for tab in window.context.pages[1:]:
        tab.close()
    no_faults(window)


@pytest.fixture(scope="session")
def phone(browser, host):
    with visitor(browser, host, 390, has_touch=True) as page:
        page.goto("index.html")
        yield page


@pytest.fixture
def page(phone):
    """One phone for many tests, since Python takes seconds to start. Use `turn_to`, not `goto`."""
    phone.evaluate("localStorage.clear(), sessionStorage.clear()")
    yield phone
    no_faults(phone)
