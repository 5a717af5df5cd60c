"""These tests need build/site: run them with `make site-test`."""

import pytest
from playwright.sync_api import expect

from tests.site.visitor import Visitor
from tests.support import ROOT
from tests.web.conftest import browser  # noqa: F401
from tools.site.host import SUB_PATH, hosting, read_site

expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def files():
    return read_site(ROOT / "build/site") or pytest.fail("there is no site: run 'make site'")


@pytest.fixture(scope="module")
def host(files):
    with hosting(files) as host:
        yield host
    assert all(path.startswith(SUB_PATH) for path in host.asked)


@pytest.fixture(scope="module")
def new_visitor(browser, host, tmp_path_factory):  # noqa: F811
    """Python is slow to start, so a file's tests share a visitor where they can.

    An error in a page, or a request to another place, fails the file's last test.
    """
    errors, addresses = [], []

    def make(beside=None, **options):
        defaults = {"viewport": {"width": 1130, "height": 720}, "reduced_motion": "reduce"}
        context = beside.page.context if beside else browser.new_context(**defaults | options)
        context.set_default_timeout(60_000)
        context.on("request", lambda request: addresses.append(request.url))
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.on("console", lambda line: "Security Policy" in line.text and errors.append(line.text))
        return Visitor(page, host.address, tmp_path_factory.mktemp("downloads"))

    yield make
    assert not errors
    assert not [each for each in addresses if not each.startswith((host.address, "blob:"))]
