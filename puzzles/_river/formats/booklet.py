"""Answers as text: booklet strings, and steps spelled out."""

import re

from puzzles._core.arguments import require_type
from puzzles._core.errors import InputError, quote
from puzzles._core.text import Line, content_lines, resembles, without_title
from puzzles._river.formats.lettering import LABEL, NUMBER, Lettering, Translator
from puzzles._river.model import Answer, Board, Move, MoveType, PlankMove, after, grid_of
from puzzles._river.rules import are_steps, as_answer, plank_moves, replay

MAX_MOVES = 20_000
HAND = "hand"  # In place of the lifted plank, where the hiker holds one from the start.

_PLANK = f"{NUMBER},{NUMBER}|{LABEL}"
_DASH = r"(?:->|[\u2192\u2010-\u2015\u2212-])"
_END = r"(?u:(?![^\s,;]))"
_PLANK_MOVE = re.compile(rf"({_PLANK})\s*{_DASH}\s*({_PLANK}){_END}")
_STEP = re.compile(rf"(walk|grab|place)(?u:\s+)({NUMBER}|[A-Z]){_END}", re.IGNORECASE | re.ASCII)
_LIST_OR_OBJECT = re.compile(r"""[\[{]|\(\s*(?:[(\['")]|\w*Move\(|$)""")
_STEP_WORDS = ("walk", "grab", "place", "move", "go", "take", "lift", "lay", "put", "drop")
_BETWEEN_MOVES = re.compile(r"[\s,;]*(?:[0-9]+[.)]\s+)?")  # Moves may be numbered.


def parse_answer(
    board: Board, source: str | bytes, *, translator: Translator | None = None
) -> Answer:
    """Reads a booklet string, steps or JSON. Whether the moves are legal is for `check` to say."""
    lines = without_title(content_lines(source), _could_be_moves)
    if lines and _LIST_OR_OBJECT.match(lines[0].text):
        from puzzles._river.formats.json import parse_json_answer  # msgspec is slow to import.

        answer = parse_json_answer(lines)
    elif lines and _STEP.search(lines[0].text):
        example = "a step like 'walk 22'"
        answer = [_step(*found) for found in _scan(lines, _STEP, example)]
    else:
        lettering = Lettering(grid_of(board), translator)
        example = "a move like UX-IX or 15,30-12,15"
        answer = [_plank_move(lettering, *found) for found in _scan(lines, _PLANK_MOVE, example)]
    if len(answer) > MAX_MOVES:
        raise lines[0].error(f"an answer has at most {MAX_MOVES:,} moves")
    return answer


def format_answer(board: Board, answer: Answer) -> str:
    """Plank moves as a booklet string, or steps spelled out. `parse_answer` reads either back."""
    answer = as_answer(answer)
    if are_steps(answer):
        return ", ".join(map(str, answer)) + "\n"
    return to_booklet(board, answer) + "\n"


def to_booklet(board: Board, moves: Answer, *, translator: Translator | None = None) -> str:
    """The booklet string of legal steps, or of any plank moves."""
    require_type(board, Board)
    moves = as_answer(moves)
    if are_steps(moves):
        _legal_steps(board, moves)
    write = Lettering(grid_of(board), translator).write
    return " ".join(
        f"{write(lifted) if lifted else HAND}-{write(laid)}"
        for lifted, laid in plank_moves(board, moves)
    )


def from_booklet(board: Board, booklet: str, *, translator: Translator | None = None) -> list[Move]:
    """Every step of a booklet string, with the fewest walks, and to the finish if it is open."""
    require_type(board, Board)
    return _legal_steps(board, read_answer(board, booklet, translator))


def step_through(
    board: Board, booklet: Answer | str, *, translator: Translator | None = None
) -> list[Board]:
    """The board after 0, 1, 2... plank moves. On the last, the hiker has made any walks left."""
    require_type(board, Board)
    boards = [board]
    for step in _legal_steps(board, read_answer(board, booklet, translator)):
        board = after(board, step)
        if step.type is MoveType.PLACE:
            boards.append(board)
    return [*boards[:-1], board] if len(boards) > 1 else boards


def read_answer(board: Board, given: Answer | str, translator: Translator | None = None) -> Answer:
    if isinstance(given, str):
        return parse_answer(board, given, translator=translator)
    return as_answer(given)


def _legal_steps(board: Board, answer: Answer) -> list[Move]:
    steps, _, fault = replay(board, answer)
    if fault:
        raise InputError(fault.message)
    return steps


def _could_be_moves(text: str) -> bool:
    """A title has a word of some length, and nothing that looks like a move."""
    text = text[:200]
    looks_like_move = rf"^(walk|grab|place)\b|\b(\w\w|{HAND}|\d)\s*{_DASH}\s*\w\w?\b"
    # Such as "UXX-IX", "UX into IX" and "1. wlak to 22".
    bad_plank_move = rf"[A-Z]{{2}}\s*{_DASH}\s*[A-Z\d]+\b|\b[A-Z]{{2}}\b.*\b[A-Z]{{2}}\b"
    bad_step = re.match(r"[\W\d]*([^\W\d]+)\W*(?:to\W+)?(?:\d+|[A-Z])\b", text)
    has_word = re.search(r"[^\W\d_]{3}", text) and not re.fullmatch(r"[A-Z\d]{3,4}", text)
    return bool(
        not has_word
        or _LIST_OR_OBJECT.match(text)
        or _STEP.search(text)
        or re.search(looks_like_move, text, re.IGNORECASE)
        or re.search(bad_plank_move, text)
        or (bad_step and resembles(bad_step[1], _STEP_WORDS))
    )


def _scan(
    lines: list[Line], pattern: re.Pattern[str], example: str
) -> list[tuple[Line, re.Match[str]]]:
    """The moves in the lines, up to one more than an answer may have."""
    moves: list[tuple[Line, re.Match[str]]] = []
    for line in lines:
        offset = 0
        while len(moves) <= MAX_MOVES and (gap := _BETWEEN_MOVES.match(line.text, offset)):
            if gap.end() == len(line.text):
                break
            if not (found := pattern.match(line.text, gap.end())):
                word = line.text[gap.end() :].split(maxsplit=1)[0]
                raise line.error(f"expected {example}, not {quote(word)}", gap.end())
            moves.append((line, found))
            offset = found.end()
    return moves


def _plank_move(lettering: Lettering, line: Line, found: re.Match[str]) -> PlankMove:
    side = 1
    try:
        lifted = None if found[1].lower() == HAND else lettering.read(found[1])
        side = 2
        return PlankMove(lifted, lettering.read(found[2]))
    except InputError as error:
        raise line.error(error.message, found.start(side)) from None


def _step(line: Line, found: re.Match[str]) -> Move:
    kind, word = MoveType(found[1].lower()), found[2].upper()
    if word.isdigit():
        return Move(kind, int(word))
    raise line.error(f"a step names its peg by number, not as {quote(word)}", found.start(2))
