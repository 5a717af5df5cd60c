"""`puzzles tile export`."""

from argparse import Namespace

from puzzles._core.errors import InputError
from puzzles._core.files import blaming
from puzzles._core.text import Oddity
from puzzles._protocol.options import JSON, Option
from puzzles._protocol.output import load
from puzzles._protocol.puzzle import Command
from puzzles._protocol.report import Console
from puzzles._tile.commands.options import NO_FLIP, SUNDAY_FIRST, with_sunday_first
from puzzles._tile.formats.files import format_picture, read
from puzzles._tile.formats.map_writer import as_map, is_map, write_map
from puzzles._tile.model.challenge import Challenge, as_played


def exported(challenge: Challenge, form: str | None, flip: bool = True) -> tuple[str, list[str]]:
    """The text in that form, or else in the other one, and what it leaves out."""
    from puzzles._tile.formats.picture_writer import picture_losses  # Slow to import.

    is_solid = challenge.lattice.dimensions == 3  # It has no other form.
    if form == "picture" or (form is None and (is_map(challenge) or is_solid)):
        if not (challenge.board and challenge.pieces):
            raise InputError("a picture file cannot hold a puzzle with no cells or no pieces")
        losses = picture_losses(challenge) if is_map(challenge) else []
        return format_picture(as_played(challenge, flip)), losses
    plain, losses = as_map(challenge, flip)
    return write_map(plain), losses


def _run(arguments: Namespace, console: Console) -> int:
    challenge = load(read, "tile", arguments.file, console).challenge
    with blaming(arguments.file):
        if arguments.sunday_first:
            challenge = with_sunday_first(challenge)
        text, losses = exported(challenge, arguments.to, arguments.flip)
    for loss in losses:
        console.warn(Oddity(loss).warning(arguments.file))
    if arguments.json:
        console.json({"file": arguments.file, "challenge": text, "losses": losses})
    else:
        console.say(text)
    return 0


EXPORT = Command(
    "export",
    "print a map as a picture file, or a picture file as a map",
    "a-puzzle-a-day > my-calendar.tiling",
    (
        Option("file", metavar="FILE", help="a file, -, or a name from the list command"),
        Option("--to", type=str.lower, choices=("map", "picture"), help="default: the other form"),
        SUNDAY_FIRST,
        NO_FLIP,
        JSON,
    ),
    _run,
)
