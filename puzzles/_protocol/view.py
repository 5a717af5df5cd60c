"""What a game tells the page to show. puzzles/_web/static/types.d.ts mirrors these."""

from collections.abc import Sequence
from itertools import product
from typing import Literal

from msgspec import Struct

from puzzles._core.cells import Cell
from puzzles._drawing.geometry import PERIOD, Point
from puzzles._drawing.model import Drawing

Tone = Literal["plain", "good", "bad", "error"]


class Picture:
    """A drawing on its way to the page, which gets it as SVG with its `pattern_of`."""

    def __init__(self, drawing: Drawing) -> None:
        self.drawing = drawing

    def marked(self, notice: "Notice") -> "Picture":
        drawing = self.drawing._replace(cited=notice.cited)
        if notice.tone == "bad":
            return Picture(drawing._replace(faults=notice.cells))
        return Picture(drawing._replace(highlight=notice.cells))


class Face(Struct, frozen=True):
    """A cell's polygon, clockwise, from the top left of its picture."""

    cell: Cell
    corners: Sequence[Point]


class Pattern(Struct, frozen=True):
    """Where all cells lie: the `faces` repeat every `period` in x and in y, a `step` further on."""

    faces: Sequence[Face]
    period: int
    step: Point


def pattern_of(drawing: Drawing) -> Pattern:
    geometry, (left, top, _, _) = drawing.geometry, drawing.frame
    faces = [
        Face((x, y), [(across - left, down - top) for across, down in geometry.corners((x, y))])
        for x, y in product(range(PERIOD), repeat=2)
        if geometry.has((x, y))
    ]
    (x0, y0), (x1, y1) = geometry.centre((0, 0)), geometry.centre((PERIOD, PERIOD))
    return Pattern(faces, PERIOD, (x1 - x0, y1 - y0))


class Notice(Struct, frozen=True):
    """A message, and the cells that it is about: at fault if the tone is bad, or else news.

    The page shows a `remedy` beside it. `cited` cells are those of a hint's reason.
    """

    text: str
    tone: Tone = "plain"
    cells: Sequence[Cell] = ()
    remedy: "Button | None" = None
    cited: Sequence[Cell] = ()


class Preview(Struct, frozen=True):
    """The cells that an action on an item would fill or, if it is not legal, those at fault."""

    action: str
    cells: Sequence[Cell]
    legal: bool


class Item(Struct, frozen=True):
    """Something to take hold of. `cells` are on the board or, in a tray, start from (0, 0).

    To `carry` an item ends in the gesture "drop"; to `swipe` it, in "up", "down", "left" or
    "right". Any item can be tapped, and one to `pick` is then laid by tapping cells. Typing its
    `key` selects it. A tray shows its `name` and its `badge`.
    """

    id: str
    label: str
    cells: Sequence[Cell]
    grip: Literal["carry", "swipe", "pick", "tap", "fixed"]
    picture: Picture | None = None
    key: str = ""
    colour: str = ""
    previews: Sequence[Preview] = ()
    badge: str = ""
    name: str = ""


class Tray(Struct, frozen=True):
    id: str
    title: str
    items: Sequence[Item]


class Target(Struct, frozen=True):
    """A legal place to click, from one cell's centre to another's. It sends `action` and `value`.

    An `open` target is a place to fill, and is always shown. Others show under the pointer.
    """

    label: str
    action: str
    value: str
    start: Cell
    end: Cell
    open: bool = False


class Stop(Struct, frozen=True):
    """A cell for the keyboard's cursor, and what a screen reader calls it."""

    cell: Cell
    name: str


class Key(Struct, frozen=True):
    """A key for an action on the item in focus. The page shows it as a button too, though on a
    touch screen only if it is `for_fingers`, which have no simpler way."""

    key: str
    label: str
    action: str
    for_fingers: bool = True


class Button(Struct, frozen=True, tag="button"):
    label: str
    action: str
    enabled: bool = True
    value: str = ""


class Choice(Struct, frozen=True, tag="choice"):
    """`options` are the labels, by their values."""

    label: str
    action: str
    value: str
    options: dict[str, str]


class Field(Struct, frozen=True, tag="field"):
    """Sends its text once that is committed. An `input` of "lines" takes several lines."""

    label: str
    action: str
    value: str = ""
    input: Literal["text", "number", "date", "lines"] = "text"
    example: str = ""


class Switch(Struct, frozen=True, tag="switch"):
    """Sends the value "on" or "off"."""

    label: str
    action: str
    on: bool


Row = Sequence[Button | Choice | Field | Switch]


class Result(Struct, frozen=True):
    """A win that is the player's own. Of two on one challenge, the lower `cost` is the better."""

    cost: int
    text: str


class Next(Struct, frozen=True):
    """What the page's one Next does: it sends the gesture "next", generates a challenge of this
    kind, opens the built-in challenge `name`, or goes on down the list."""

    label: str = "Next"
    way: Literal["gesture", "generate", "builtin", "list"] = "list"
    name: str = ""


class View(Struct, frozen=True):
    """A position as the page shows it. On a board that `paints`, a drag is one "stroke".

    `help` is for a mouse and keys, and `touch_help` for fingers. A position that is `won` has a
    `result` only if it was not assisted. If there are `stops`, the cursor visits only those.
    The first row of `controls` is always in sight.
    """

    board: Picture
    help: str
    score: str = ""
    won: bool = False
    items: Sequence[Item] = ()
    trays: Sequence[Tray] = ()
    targets: Sequence[Target] = ()
    keys: Sequence[Key] = ()
    controls: Sequence[Row] = ()
    paints: bool = False
    touch_help: str = ""
    editing: bool = False
    result: Result | None = None
    stops: Sequence[Stop] = ()
    is_calendar: bool = False  # Then Print offers a leaflet of its answers.
    next: Next = Next()


class Survey(Struct, frozen=True):
    """What a search in the background found out about a position, and perhaps a better board."""

    text: str
    tone: Tone = "plain"
    board: Picture | None = None


class File(Struct, frozen=True):
    """Something to save."""

    label: str
    name: str
    text: str


ARROWS = (
    Key("ArrowUp", "Up", "up", for_fingers=False),
    Key("ArrowDown", "Down", "down", for_fingers=False),
    Key("ArrowLeft", "Left", "left", for_fingers=False),
    Key("ArrowRight", "Right", "right", for_fingers=False),
)
