import pytest
from playwright.sync_api import expect

from tests.browser.website.hosting import hosted, visitor, without_python
from web.build import build

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def host(tmp_path_factory):
    site = tmp_path_factory.mktemp("built") / "site"
    build(site)
    with hosted(site) as running:
        yield running


@pytest.fixture
def reader(browser, host):
    """A page whose Python never arrives."""
    with visitor(browser, host) as page:
        without_python(page)
        yield page
