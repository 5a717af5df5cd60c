"""A place at one of the page's games, with no browser and no server."""

from puzzles._core.control import Control
from puzzles._play.requests import Act, Builtin, Context, Upload
from puzzles._play.shelf import Shelf
from puzzles._protocol.position import Gesture


class Seat:
    def __init__(self, puzzle, text=None, *, builtin=""):
        self._context = Context(puzzle, Shelf(None), Control())
        opening = Builtin(builtin) if text is None else Upload("card.txt", text.encode())
        self._take(opening.answer(self._context))

    @property
    def game(self):
        return self._context.game(self.position)

    def do(self, *parts, **named):
        """Makes a gesture, and returns the notice."""
        return self._take(Act(self.position, Gesture(*parts, **named)).answer(self._context))

    def hint(self):
        """Asks on past the smaller hints."""
        while "Hint again" in (notice := self.do("hint")).text:
            pass
        return notice

    def go(self, position):
        self.position = position
        self.do("look")

    def generate(self, level, seed):
        game = self.game
        self.go(game.at(game.generated(level, seed)).position)

    def survey(self):
        return self.game.survey()

    def file(self, label):
        return next(file.text for file in self.game.files() if file.label == label)

    def widget(self, action):
        return next(each for row in self.view.controls for each in row if each.action == action)

    def edit_a_little(self):
        """Changes the challenge, in whichever editor this is."""
        item = self.view.trays[-1 if self.view.keys else 0].items[0].id if self.view.trays else ""
        for cell in (2, 2), (0, 0), (1, 1):
            self.do("tap" if self.view.paints else "drop", item, cell)
            if self.reply.effect == "edit":
                return
        raise AssertionError(self.said)

    def _take(self, reply):
        self.reply = reply
        self.position, self.view, self.selected = reply.position, reply.view, reply.select
        self.said = reply.notice.text if reply.notice else ""
        return reply.notice
