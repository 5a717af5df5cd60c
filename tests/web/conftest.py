import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.player import Player, missing
from tests.web.serving import server_thread

expect.set_options(timeout=20_000)

# The first has the same engine but no windows of its own, so its tests take a quarter less time.
PROGRAMS = "chromium-headless-shell", "chromium", "chromium-browser"

# Chromium would start these for every new window, which doubles the cost of a test.
UNUSED = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,"
    "InitialWebUI,SpareRendererForSitePerProcess"
)
FLAGS = ["--disable-gpu", f"--disable-features={UNUSED}"]


@pytest.fixture(scope="module")
def address():
    with server_thread() as address:
        yield address


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, PROGRAMS)), None) or missing("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS)


@pytest.fixture
def new_player(browser, address, tmp_path):
    """Makes players with empty storage. Any error in their pages fails the test."""
    contexts, errors = [], []

    def make(address=address, beside=None, **options):
        """`beside` is a player whose browser gets another tab."""
        defaults = {"viewport": {"width": 1130, "height": 720}, "reduced_motion": "reduce"}
        if not beside:
            contexts.append(browser.new_context(**defaults | options))
        page = (beside.page.context if beside else contexts[-1]).new_page()
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.on("console", lambda line: "Security Policy" in line.text and errors.append(line.text))
        return Player(page, address, tmp_path)

    yield make
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def player(new_player):
    return new_player()
