"""The site in Firefox and in WebKit, with the host gone after the first visit."""

import time

import pytest

from tests.web import webdrivers
from tests.web.player import CHALLENGES, until
from tests.web.test_other_browsers import GAMES, do, element, settle
from tools.site.host import hosting

_LONG_BOOK = f"""(
  {element("#print-what")}.value = "New ones",
  {element("#print-level")}.value = "expert",
  {element("#print-count")}.value = 200
)"""
_WATCH_WORKERS = "(Worker.prototype.terminate = () => (window.hasEnded = true), true)"


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def home(request, tmp_path_factory):
    return tmp_path_factory.mktemp(request.param, numbered=False)


@pytest.fixture(scope="module")
def driver(home, files):
    with hosting(files) as host, getattr(webdrivers, home.name)(home) as driver:
        driver.goto(f"{host.address}#fold")
        until(lambda: text(driver, "#site-offline") == "Works offline", 90)
        host.is_reachable = False
        driver.goto("about:blank")
        driver.goto(f"{host.address}#fold")
        until(lambda: driver.evaluate(f"{element('#game')}.dataset.state") == "ready", 90)
        yield driver


def text(driver, selector):
    return driver.evaluate(f"{element(selector)}?.textContent ?? ''")


def is_won(driver):
    return driver.evaluate(f"!{element('#won')}.hidden")


def show(driver, game):
    do(driver, f"nav [href='#{game}']")
    until(lambda: driver.evaluate(f"{element('nav [aria-current]')}.hash") == f"#{game}")
    settle(driver)


def open_file(driver, file):
    driver.choose("#file", file)
    until(lambda: not driver.evaluate(f"{element('#file')}.value"))
    settle(driver)


def save(driver, label):
    do(driver, "#save")
    labels = driver.evaluate(
        "[...document.querySelectorAll('#files strong')].map(e => e.innerText)"
    )
    do(driver, f"#files .entry:nth-child({labels.index(label) + 1})")


def downloaded(home, pattern):
    def found():
        paths = (*home.glob(pattern), *home.glob(f"Downloads/{pattern}"))
        return next((path for path in paths if path.stat().st_size), None)

    path = until(found, 60)
    time.sleep(1)  # WebKit's list of downloads slides in, and moves the page.
    return path


@pytest.mark.parametrize("game", GAMES)
def test_a_game_is_won(driver, game, tmp_path):
    (file := tmp_path / f"small-{game}.txt").write_text(CHALLENGES[game])
    show(driver, game)
    open_file(driver, file)
    for step in GAMES[game]:
        do(driver, step)
    assert is_won(driver)


def test_cancel_reaches_a_busy_worker(driver):
    """If it did not, the page would have to end the worker."""
    show(driver, "fold")
    do(driver, "#print")
    driver.evaluate(f"[{_WATCH_WORKERS}, {_LONG_BOOK}]")
    do(driver, "#print-make")
    time.sleep(1)
    for step in ("#print-cancel", "#print-dialog .heading button", "#hint"):
        do(driver, step)
    assert "cancelled" in text(driver, "#print-news")
    assert not driver.evaluate("'hasEnded' in window")


def test_an_answer_is_saved_and_opened_again_and_is_drawn_and_printed(driver, home):
    show(driver, "tile")
    do(driver, "#generate")
    do(driver, "#solve")
    save(driver, "Answer")
    answer = downloaded(home, "*-answer.txt")
    do(driver, "#reset")
    assert not is_won(driver)
    open_file(driver, answer)
    assert is_won(driver)

    save(driver, "Picture (PNG)")
    assert downloaded(home, "*.png").read_bytes().startswith(b"\x89PNG")
    do(driver, "#print")
    do(driver, "#print-make")
    assert downloaded(home, "*.pdf").read_bytes().startswith(b"%PDF")
