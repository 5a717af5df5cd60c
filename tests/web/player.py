"""Plays the page with real pointer and key events. Each action waits for the server's reply."""

import json


class Player:
    def __init__(self, page, address, folder):
        self.page = page
        self.address = address
        self.folder = folder
        self.game = None
        self.score, self.notice, self.survey, self.won = (
            page.locator(f"#{id}") for id in ("score", "notice", "survey", "won")
        )
        self.faults = page.locator("#picture .stroke-fault")

    def visit(self, game, text=None):
        self.game = game
        self.page.goto(f"{self.address}#{game}")
        self.settle()
        if text is not None:
            self.open(text)

    def settle(self):
        self.page.wait_for_function("() => document.querySelector('#game').ariaBusy === 'false'")

    def open(self, text, name="test.txt"):
        with self.page.expect_file_chooser() as chooser:
            self.button("Open file…").click()
        chooser.value.set_files({"name": name, "mimeType": "", "buffer": text.encode()})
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

    @property
    def position(self):
        key = f"puzzles.position.{self.game}"
        return json.loads(self.page.evaluate("key => localStorage.getItem(key)", key))

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True).first

    def tray(self, name):
        return self.page.locator(f"[data-tray={name}]")

    def item(self, tray, label):
        return self.tray(tray).get_by_role("button", name=label, exact=True).first

    def point(self, place):
        """Where a cell, an element, or the first cell of a piece in a tray is in the window."""
        if isinstance(place, tuple):
            board = self.page.locator("#board")
            box = board.bounding_box()
            size = box["width"] / int(board.evaluate("e => e.style.getPropertyValue('--columns')"))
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
