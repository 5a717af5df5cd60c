"""Picture files: what people type, what goes wrong, and the way to and from maps."""

from dataclasses import replace

import pytest
from hypothesis import assume, given, settings

from puzzles import InputError, tile
from puzzles._tile.commands.export_command import exported
from puzzles._tile.formats.files import read
from puzzles._tile.model.challenge import stock_of
from tests.support import DATA, needs_data, run, run_json
from tests.tile.maps import drawn, small_maps, small_puzzles

MONTHS = ["Jan Feb Mar Apr May Jun", "Jul Aug Sep Oct Nov Dec"]
DAYS = [" ".join(map(str, range(first, min(first + 7, 32)))) for first in range(1, 32, 7)]
CALENDAR = "board:/" + "/".join(MONTHS + DAYS) + "/pieces: L"
PICTURES = DATA / "tile/pictures"


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ("grid: hex/board:/. . ./ . ../pieces: size 2", (4, 5), "off the lattice"),
        ("grid: hex/board: 3x3/piece:/# #/#", (5, 1), "off the lattice"),
        ("grid: triangle/board:/^v^^/pieces: size 2", (3, 4), "points the wrong way"),
        ("board:/^v^/pieces: I3", (2, 1), "'grid: triangle'"),
        ("board: 6x10/pieces: L pentaminoes", (2, 11), "no piece or set"),
        ("board: 6x10/pieces: tetrahexes", (2, 9), "'grid: hex'"),
        ("board: 6x10/pieces: size 30", (2, 9), "from 1 to 8"),
        ("board: 6x10/pieces: Y x1000000000", (2, 11), "at most 4,096 copies"),
        ("board: 6x10/pieces: Y x4000 Y x4000", (2, 17), "at most 4,096 copies"),
        ("board: 6x10/pieces: Y x3-2", (2, 11), "smaller number first"),
        ("board: 6x10/pieces: Yx10", (2, 9), "as in 'Y x10'"),
        ("board: 6x10/pieces:/F I L", (3, 1), "on the line of 'pieces:'"),
        ("board: 6x10/piece: L", (2, 8), "write 'pieces:'"),
        ("board: 6x10/piece:/#X", (3, 2), "drawn in #"),
        ("board: 6x10/# my pieces/pieces: Y", (2, 1), "no comments"),
        ("board 6x10/pieces: Y", (1, 1), "such as 'board:'"),
        ("gaps: perhaps/board: 3x3/pieces: Y", (1, 7), "yes or no"),
        ("board: 100x100/pieces: Y", (1, 8), "1 to 4,096 cells"),
        ("board:/###./###./pieces: L3 x2", (1, 1), "suits the board's #"),
        ("board:/A1 A2/area die: A1 A3/pieces: I1", (3, 14), "no label 'A3'"),
        (CALENDAR.replace(" 31", ""), (1, 1), "has no 31"),
        (CALENDAR.replace("31", "30"), (8, 7), "on line 8 already, and the calendar has no 31"),
        (CALENDAR.replace("Oct", "Okt"), (3, 13), "'language: de'"),
        pytest.param("board: 2x1/a" + " " * 100_000 + "b", (2, 1), "belongs under", id="spaces"),
        pytest.param("board:" + ("/" + "a " * 500) * 500, (2, 1), "65,536 cells", id="huge"),
    ],
)
def test_a_mistake_gets_its_place_and_cause(text, place, cause):
    with pytest.raises(InputError) as refusal:
        drawn(text)
    assert (refusal.value.line, refusal.value.column) == place
    assert cause in refusal.value.message


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("board:/. . ./ . ./pieces: I1", 3, "'grid: hex'"),
        ("board: 4x2/piece:/##/##//####", 6, "start another with 'piece:'"),
        (CALENDAR.replace("31", "31 Hi"), 8, "'Hi' is no date"),
    ],
)
def test_a_likely_slip_gets_a_warning(text, line, words):
    (warning,) = read(text.replace("/", "\n")).warnings
    assert (warning.line, words in warning.message) == (line, True)


@pytest.mark.parametrize("align", [str.ljust, str.rjust, str.center])
@pytest.mark.parametrize("name", ["calendarium", "hex-calendar"])
def test_labels_line_up_by_either_end_or_the_middle(name, align):
    board = tile.builtin(name)
    pitch = 3 if board.grid == "hex" else 6
    rows = [""] * board.height
    for x, y in sorted(board.board):
        rows[y] = rows[y].ljust(x * pitch) + align(dict(board.labels).get((x, y), "."), 5)
    typed = tile.parse("\n".join([f"grid: {board.grid}", "board:", *rows, "pieces: size 1"]))
    assert (typed.board, typed.areas) == (board.board, board.areas)


@pytest.mark.parametrize("label", ["\u6708\u66dc", "e\u0301te\u0301s"])
def test_labels_line_up_as_an_editor_shows_them(label):
    board = drawn(f"grid: hex/board:/{label}  {label}2 ./   a     b/area die: a b/pieces: size 1")
    assert board.board == {(0, 0), (2, 0), (4, 0), (1, 1), (3, 1)}
    assert tile.parse(tile.format(board)) == board


def test_weekdays_of_two_letters():
    board = drawn(CALENDAR.replace("31", "31 Su Mo Tu We/Th Fr Sa"))
    assert board.areas[2].cells[::6] == ((4, 6), (3, 6))


def essence(challenge):
    """All but the margin, where pieces were drawn, and the labels that a file must add."""
    left = min(challenge.board)[0]
    pieces = [(p.name, p.least, p.most or 4096, len(p.placed)) for p in stock_of(challenge)]
    areas = [[(x - left, y) for x, y in area.cells] for area in challenge.areas]
    board = {(x - left, y) for x, y in challenge.board}
    return board, challenge.moves, areas, pieces, tile.count_by_selection(challenge)


@settings(max_examples=300)
@given(small_puzzles())
def test_what_is_written_is_read_back(challenge):
    try:
        once = tile.parse(tile.format(challenge))
    except InputError as error:
        assume("suits the board's #" not in error.message)  # An impossible board can look inverted.
        raise
    assert essence(once) == essence(challenge)
    assert tile.parse(tile.format(once)) == once


@settings(max_examples=150)
@given(small_maps())
def test_a_map_as_a_picture_has_the_same_counts(challenge):
    try:
        text, _ = exported(challenge, None)
    except InputError as error:
        text = error.message
        assert text.startswith("a picture file cannot hold")
    else:
        counts = tile.count_by_selection(tile.parse(text))
        assert list(counts.values()) == list(tile.count_by_selection(challenge).values())


@settings(max_examples=150)
@given(small_puzzles().filter(lambda challenge: challenge.grid == "square"))
def test_a_picture_as_a_map_has_the_same_counts_or_is_refused(challenge):
    challenge = replace(challenge, gaps=False, moves=challenge.moves.replace("slide", "turn"))
    for flip in (True, False):
        try:
            text, _ = exported(challenge, "map", flip)
        except InputError as error:
            text = error.message
            assert "another puzzle" in text
        else:
            assert tile.count(tile.parse(text), flip=flip) == tile.count(challenge, flip=flip)


def test_export_goes_there_and_back():
    picture = run("tile", "export", "a-puzzle-a-day")
    assert (picture.stdout.splitlines()[1][:7], picture.stderr) == ("Jan Feb", "")
    again = run("tile", "export", "-", stdin=picture.stdout)
    assert again.stdout == tile.format(tile.builtin("a-puzzle-a-day"))
    assert "-: warning: a map cannot hold labels" in again.stderr
    refused = run("tile", "export", "hexiamonds")
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "cannot hold any cells but squares" in refused.stderr


def outside_rows():
    lines = (PICTURES / "expected.tsv").read_text().splitlines()[1:] if DATA.is_dir() else []
    rows = [line.split("\t") for line in lines]
    too_slow = ["hex-calendar.tiling", "count"]  # The benchmark checks it.
    return [pytest.param(*row, id=" ".join(row[:2])) for row in rows if row[:2] != too_slow]


@needs_data
@pytest.mark.parametrize(("file", "words", "status", "result"), outside_rows())
def test_outside_pictures(file, words, status, result):
    code, (found,) = run_json("tile", *words.split(), PICTURES / file)
    figure = found.get("count", len(found.get("placements", ())) or "")
    assert (code, str(figure)) == (int(status), result)
