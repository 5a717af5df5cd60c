"""Plays the page with real pointer and key events. Each action waits for the server's reply."""

import json
import os
import re
import time
from contextlib import contextmanager

import pytest

from puzzles._registry import game_type

# A small challenge of each puzzle. The tiling is an L of four cells and a domino, on 3 by 2.
CHALLENGES = {
    "fillit": "##..\n##..\n....\n....\n\n####\n....\n....\n....\n",
    "tile": (
        "3,2\nmap\nend map\npieces\npiece\n0,0-0,2\n1,2\nend piece\npiece\n0,0-1,0\nend piece\n"
        "end pieces\n"
    ),
    "fold": "A...\n....\nBB..\n",
    "river": "pegs: 3 13 23 33\nplanks: 23,33\nstart: 33\nfinish: 3\n",
    "laser": (
        "targets: 2\nhand: S M\nL>  .   .   .   T?*\n.   .   .   .   .\n.   .   .   X   .\n"
        ".   .   .   .   .\nT>  .   C-  .   .\n"
    ),
}
PHONE = {"has_touch": True, "is_mobile": True, "viewport": {"width": 390, "height": 844}}
IN_MENU = (
    "Generate",
    "Open file…",
    "Save…",
    "Print…",
    "Share…",
    "Back up everything",
    "Start screen",
)

_HOLD = """() => {
  const [real, held] = [fetch, new Promise((resolve) => (window.letGo = resolve))];
  window.fetch = (...request) => held.then(() => real(...request));
}"""


def missing(tool):
    give_up = pytest.fail if os.environ.get("REQUIRE_BROWSER") == "1" else pytest.skip
    give_up(f"this test of the page needs {tool}")


def until(ask, seconds=30):
    """The first answer that is true."""
    deadline = time.monotonic() + seconds
    while not (answer := ask()):
        assert time.monotonic() < deadline, "the browser never got there"
        time.sleep(0.02)
    return answer


class Player:
    def __init__(self, page, address, folder):
        self.page = page
        self.address = address
        self.folder = folder
        self.game = None
        self.score, self.notice, self.survey, self.won, self.name = (
            page.locator(f"#{id}") for id in ("score", "notice", "survey", "won", "challenge-name")
        )
        self.news = page.locator("#news")
        self.faults = page.locator("#picture .stroke-fault")

    def visit(self, game, text=None):
        self.game = game
        self.page.goto(f"{self.address}#{game}")
        self.page.locator(f"nav [href='#{game}'][aria-current]").wait_for()
        self.settle()
        if text is not None:
            self.open(text)

    def settle(self):
        self.page.wait_for_function("() => document.querySelector('#game')?.ariaBusy === 'false'")

    def open(self, text, name="test.txt", encoding="utf-8"):
        with self.page.expect_file_chooser() as chooser:
            self.button("Open file…").click()
        chooser.value.set_files({"name": name, "mimeType": "", "buffer": text.encode(encoding)})
        # The page empties the chooser once it has sent the file.
        self.page.wait_for_function("() => !document.querySelector('#file').value")
        self.settle()

    def save(self, label):
        """The path of the downloaded file."""
        self.button("Save…").click()
        with self.page.expect_download() as download:
            self.page.locator("#files").get_by_text(label, exact=True).click()
        path = self.folder / download.value.suggested_filename
        download.value.save_as(path)
        return path

    def pick(self, name):
        """Chooses a challenge from the list."""
        self.page.locator("#challenge").click()
        self.click(self.entry(name))

    def entry(self, name):
        """In the open list of challenges."""
        name = self.title(name)
        return self.page.locator("#list .entry", has=self.page.get_by_text(name, exact=True))

    def title(self, name):
        """What the page calls a challenge."""
        return game_type(self.game).titles().get(name, name)

    def generate(self, level):
        self.button("Generate")
        self.page.select_option("#level", level)
        self.click("Generate")

    @property
    def position(self):
        """What the browser keeps of the challenge that is showing."""
        script = """game => localStorage.getItem(
          `puzzles.v3.${game}.${JSON.parse(sessionStorage.getItem(`puzzles.v2.${game}`))}`)"""
        return json.loads(self.page.evaluate(script, self.game))["position"]

    def listed(self, group):
        """The text of each entry, from a look at the list."""
        self.click(self.name)
        texts = self.page.get_by_label(group, exact=True).locator(".entry").all_text_contents()
        self.press("Escape")
        return texts

    def button(self, name):
        """On a phone, the menu is opened if the button is in it."""
        if name in IN_MENU and not self.page.locator("#menu").is_visible():
            self.page.locator("#more").click()
        if name == "Next":  # Whatever the game calls it.
            return self.page.locator("#next")
        return self.page.get_by_role("button", name=name, exact=True).first

    def tray(self, name):
        return self.page.locator(f"[data-tray={name}]")

    def item(self, tray, label):
        name = re.compile(f"^{re.escape(label)}( any| \u00d7.*)?$")  # With or without its copies.
        return self.tray(tray).get_by_role("button", name=name).first

    def point(self, place):
        """Where a cell, an element, or the first cell of a piece in a tray is in the window."""
        if isinstance(place, tuple):
            board = self.page.locator("#board")
            box = board.bounding_box()
            size = box["width"] / board.evaluate("e => +e.style.getPropertyValue('--columns')")
            return box["x"] + (place[0] + 0.5) * size, box["y"] + (place[1] + 0.5) * size
        letters = place.locator("text")
        box = (letters.first if letters.count() else place).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def hover(self, place):
        self.page.mouse.move(*self.point(place))

    def click(self, *places):
        """Each is a cell, an element, or a button's name."""
        for place in places:
            if isinstance(place, tuple):
                self.page.mouse.click(*self.point(place))
            else:
                (self.button(place) if isinstance(place, str) else place).click()
            self.settle()

    def hint(self):
        """Asks on past the smaller hints, and gives the position before the move."""
        while True:
            before = self.position
            self.click("Hint")
            if "Hint again" not in self.notice.text_content():
                return before

    def tap(self, *places):
        """With a finger. Each is a cell, an element, or a button's name."""
        for place in places:
            target = self.button(place) if isinstance(place, str) else place
            self.page.touchscreen.tap(*self.point(target))
            self.settle()

    def slide(self, *places):
        """A finger's drag through these places."""
        touch = self.page.context.new_cdp_session(self.page)
        for index, (x, y) in enumerate([self.point(place) for place in places]):
            kind = "touchMove" if index else "touchStart"
            touch.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            )
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        self.settle()

    def reload(self):
        self.page.reload()
        self.settle()

    @contextmanager
    def replies_held(self):
        """No request reaches the server until the block ends."""
        self.page.evaluate(_HOLD)
        yield
        self.page.evaluate("letGo()")
        self.settle()

    @contextmanager
    def failing(self, kind="", **response):
        """Requests of this kind get the response or, without one, a broken connection."""

        def fail(route):
            if kind and f'"type":"{kind}"' not in (route.request.post_data or ""):
                return route.fallback()
            return route.fulfill(**response) if response else route.abort()

        self.page.route("**/api/**", fail)
        yield
        self.page.unroute("**/api/**", fail)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.settle()

    def carry(self, source, destination):
        """A drag that is not released yet."""
        self.hover(source)
        self.page.mouse.down()
        self.page.mouse.move(*self.point(destination), steps=3)

    def release(self):
        self.page.mouse.up()
        self.settle()

    def drag(self, source, destination):
        self.carry(source, destination)
        self.release()

    def cursor_over(self, cell):
        self.hover(cell)
        return self.page.locator("#board").evaluate("e => getComputedStyle(e).cursor")
