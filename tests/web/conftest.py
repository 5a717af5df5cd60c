import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.player import Player
from tests.web.serving import server_thread

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def address():
    with server_thread() as address:
        yield address


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        give_up = pytest.fail if os.environ.get("REQUIRE_BROWSER") == "1" else pytest.skip
        give_up("the page's tests need chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])


@pytest.fixture
def new_player(browser, address, tmp_path):
    """Makes players with empty storage. Any error in their pages fails the test."""
    pages, errors = [], []

    def make(address=address, **options):
        defaults = {"viewport": {"width": 1130, "height": 720}, "reduced_motion": "reduce"}
        page = browser.new_page(**defaults | options)
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.on("console", lambda line: "Security Policy" in line.text and errors.append(line.text))
        pages.append(page)
        return Player(page, address, tmp_path)

    yield make
    for page in pages:
        page.close()
    assert not errors


@pytest.fixture
def player(new_player):
    return new_player()
