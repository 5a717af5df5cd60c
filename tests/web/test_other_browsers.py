"""One game of each puzzle in Firefox and in WebKit, won with real pointer and key events."""

import json

import pytest

from tests.web import webdrivers
from tests.web.player import CHALLENGES, until
from tests.web.serving import server_thread

pytestmark = [pytest.mark.browser, pytest.mark.other_browsers]

UP = "\ue013"
# A step is a drag (a list), a click (a cell, or an element's selector) or keys (after "type ").
GAMES = {
    "fillit": [["[title='piece A'] text", (0, 0)], "[title='piece B']", (0, 2)],
    "tile": ["[title='piece A']", "type rf", (0, 0), ["[title='piece B'] text", (0, 1)]],
    "fold": [[(0, 2), (2, 2)], [(0, 0), (2, 0)], [(0, 0), (0, 2)], (3, 0)],
    "river": [(2, 4), (2, 5), (2, 3), (2, 2), f"type sw{UP}"],
    "laser": [
        *(["[title='beam splitter']", (3, 0)], ["[title='double mirror']", (3, 4)], "type d"),
        *((4, 0), "type a"),
    ],
}


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    folder = tmp_path_factory.mktemp("challenges")
    for game, text in CHALLENGES.items():
        (folder / f"small.{'map' if game == 'tile' else game}").write_text(text)
    with server_thread(folder) as address:
        yield address


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def driver(request, tmp_path_factory):
    with getattr(webdrivers, request.param)(tmp_path_factory.mktemp(request.param)) as driver:
        yield driver


def element(selector):
    return f"document.querySelector({json.dumps(selector)})"


def settle(driver):
    until(lambda: driver.evaluate(f"{element('#game')}?.ariaBusy === 'false'"))


def point(driver, place):
    selector = place if isinstance(place, str) else "#board"
    box = driver.evaluate(f"{element(selector)}.getBoundingClientRect().toJSON()")
    x, y = box["width"] / 2, box["height"] / 2
    if isinstance(place, tuple):
        columns = driver.evaluate(f"{element('#board')}.style.getPropertyValue('--columns')")
        x, y = ((at + 0.5) * box["width"] / int(columns) for at in place)
    return {"type": "pointerMove", "x": round(box["x"] + x), "y": round(box["y"] + y)}


def do(driver, step):
    if isinstance(step, str) and step.startswith("type "):
        keys = [{"type": way, "value": key} for key in step[5:] for way in ("keyDown", "keyUp")]
        driver.perform({"type": "key", "id": "keys", "actions": keys})
    else:
        start, *path = (point(driver, at) for at in (step if isinstance(step, list) else [step]))
        down, up = ({"type": way, "button": 0} for way in ("pointerDown", "pointerUp"))
        driver.perform({"type": "pointer", "id": "mouse", "actions": [start, down, *path, up]})
    settle(driver)


@pytest.mark.parametrize("game", GAMES)
def test_a_game_is_won_and_remembered(driver, address, game):
    def visit():
        driver.goto(address.replace("/?", "/icon.svg?"))
        driver.goto(f"{address}#{game}")
        settle(driver)

    visit()
    for step in ["#challenge", "[data-source=folder] .entry", *GAMES[game]]:
        do(driver, step)
    assert driver.evaluate(f"{element('#won.own')}?.hidden === false")

    visit()
    assert driver.evaluate(f"{element('#challenge.solved')}?.innerText").startswith("small.")
    do(driver, "#teach")
    assert driver.evaluate(f"{element('#lessons svg')}.getBoundingClientRect().height") > 40
